/* Arm instructions, classified by how they change the flow of control.  */

#ifndef ETM2GCDA_ARCH_INSN_H
#define ETM2GCDA_ARCH_INSN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The values are stored in trace profiles.  */
enum isa
{
  ISA_A64,
  ISA_A32,
  ISA_T32
};

enum insn_kind
{
  INSN_PLAIN,
  INSN_DIRECT,   /* A branch whose target is in the instruction.  */
  INSN_INDIRECT, /* Any other write to the program counter.  */
  INSN_BARRIER,  /* ISB or TSTART: no branch, but trace has an atom for it.  */
  INSN_WAIT      /* WFI, WFE and the like: an atom on some trace units.  */
};

struct insn
{
  uint64_t target; /* An INSN_DIRECT goes to this address.  */
  uint32_t opcode; /* A 32-bit T32 has its first halfword on top.  */
  enum insn_kind kind;
  enum isa target_isa; /* The code at TARGET has this instruction set.  */
  uint8_t size;        /* The instruction has 2 or 4 bytes.  */
  uint8_t it_length;   /* An IT governs this many instructions; else 0.  */
  bool is_call;        /* It is a branch with link.  */
  bool is_return; /* It is RET, ERET, BX LR, MOV PC, LR, or a pop into PC.  */
  /* Its own encoding has a condition.  An IT before it is not seen.  */
  bool is_conditional;
};

/* Classify into *INSN the little-endian instruction of ISA that starts the
   SIZE bytes at CODE and lies at ADDR.  Return false if it is cut.  */
bool insn_decode (struct insn *insn, enum isa isa, uint64_t addr,
                  const uint8_t *code, size_t size);

static inline bool
insn_is_branch (const struct insn *insn)
{
  return insn->kind == INSN_DIRECT || insn->kind == INSN_INDIRECT;
}

/* Return whether INSN, of ISA, is a DMB or a DSB of A32 or T32.  */
bool insn_is_fence (const struct insn *insn, enum isa isa);

/* Return "A64", "A32" or "T32".  */
const char *isa_name (enum isa isa);

#endif
