/* The instructions that compare, as unoptimised code has them before a branch.
 */

#include "config.h"

#include "etm2gcda/arch/compare.h"

#include "gcov-io/support/xalloc.h"

static const struct
{
  enum isa isa;
  uint32_t mask, bits;
  /* If these bits are 0 too, it compares with 0.  If it never does, they are
     all ones.  */
  uint32_t immediate;
} compares[] = {
  { ISA_A64, 0x3f80001f, 0x3100001f, 0x003ffc00 }, /* CMP, CMN immediate.  */
  { ISA_A64, 0x3f00001f, 0x2b00001f, UINT32_MAX }, /* CMP, CMN register.  */
  { ISA_A64, 0xff20fc07, 0x1e202000, UINT32_MAX }, /* FCMP, FCMPE.  */
  { ISA_A32, 0x0fd0f000, 0x03500000, 0x00000fff }, /* CMP, CMN immediate.  */
  { ISA_A32, 0x0fd0f010, 0x01500000, UINT32_MAX }, /* CMP, CMN register.  */
  { ISA_A32, 0x0fffffff, 0x0ef1fa10, UINT32_MAX }, /* VMRS APSR_nzcv.  */
  { ISA_T32, 0xfffff800, 0x00002800, 0x000000ff }, /* CMP immediate.  */
  { ISA_T32, 0xffffff80, 0x00004280, UINT32_MAX }, /* CMP, CMN register.  */
  { ISA_T32, 0xffffff00, 0x00004500, UINT32_MAX }, /* CMP high register.  */
  { ISA_T32, 0xfbf08f00, 0xf1b00f00, 0x040070ff }, /* CMP.W immediate.  */
  { ISA_T32, 0xfbf08f00, 0xf1100f00, UINT32_MAX }, /* CMN immediate.  */
  { ISA_T32, 0xffffffff, 0xeef1fa10, UINT32_MAX }, /* VMRS APSR_nzcv.  */
};

/* Return the index of INSN's encoding in COMPARES, or the size of that.  */
static size_t
find_encoding (const struct insn *insn, enum isa isa)
{
  size_t i = 0;
  while (i < ARRAY_SIZE (compares)
         && (compares[i].isa != isa
             || (insn->opcode & compares[i].mask) != compares[i].bits))
    i++;
  return i;
}

bool
compare_sets_only_flags (const struct insn *insn, enum isa isa)
{
  return find_encoding (insn, isa) < ARRAY_SIZE (compares);
}

bool
compare_is_with_zero (const struct insn *insn, enum isa isa)
{
  size_t i = find_encoding (insn, isa);
  return i < ARRAY_SIZE (compares) && !(insn->opcode & compares[i].immediate);
}

bool
compare_is_narrowing (const struct insn *insn, enum isa isa)
{
  uint32_t opcode = insn->opcode;
  if (isa == ISA_A64) /* AND with 1 or with 255.  */
    return (opcode & 0xfffffc00) == 0x12000000
           || (opcode & 0xfffffc00) == 0x12001c00;
  if (isa == ISA_A32) /* UXTB.  */
    return (opcode & 0x0fff0ff0) == 0x06ef0070;
  return (opcode & 0xffffffc0) == 0xb2c0; /* UXTB.  */
}
