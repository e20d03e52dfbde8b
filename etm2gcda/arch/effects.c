/* What tells whether an instruction can run to no purpose.  The encodings are
   those of the Arm Architecture Reference Manual, chapters C4, F3 and F4.  */

#include "config.h"

#include "etm2gcda/arch/effects.h"

enum
{
  A64_FRAME_POINTER = 29,
  A64_STACK_POINTER = 31,
  ARM_STACK_POINTER = 13
};

bool
effects_depend_on_flags (const struct insn *insn, enum isa isa)
{
  if (isa != ISA_A64)
    return insn->it_length > 0
           || (insn->is_conditional && !insn_is_branch (insn));
  return (insn->opcode & 0x1fe00000) == 0x1a400000     /* CCMP, CCMN.  */
         || (insn->opcode & 0x1fe00000) == 0x1a800000  /* CSEL and its kin.  */
         || (insn->opcode & 0x5f200c00) == 0x1e200c00; /* FCSEL.  */
}

bool
effects_store_off_stack (const struct insn *insn, enum isa isa)
{
  uint32_t opcode = insn->opcode;
  if (isa == ISA_A64)
    {
      unsigned base = opcode >> 5 & 31;
      return ((opcode & 0x3ec00000) == 0x38000000     /* STR, STRB, STRH.  */
              || (opcode & 0x3e400000) == 0x28000000) /* STP.  */
             && base != A64_FRAME_POINTER && base != A64_STACK_POINTER;
    }
  if (insn->size == 2)
    return (opcode >= 0x5000 && opcode < 0x5600) /* By a register's offset.  */
           || (opcode & 0xe800) == 0x6000        /* STR, STRB.  */
           || (opcode & 0xf800) == 0x8000;       /* STRH.  */
  if ((opcode >> 16 & 15) == ARM_STACK_POINTER)
    return false;
  if (isa == ISA_A32)
    return (opcode & 0x0e100000) == 0x04000000;  /* STR, STRB.  */
  return (opcode & 0xff100000) == 0xf8000000     /* STR, STRB, STRH.  */
         || (opcode & 0xff500000) == 0xe9400000; /* STRD.  */
}
