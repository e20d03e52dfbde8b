/* What instructions do with their operands.  Only the few are decoded with
   which compilers and linkers work out where a branch goes: address
   arithmetic, range checks, and loads from tables.  */

#ifndef ETM2GCDA_ARCH_OPERANDS_H
#define ETM2GCDA_ARCH_OPERANDS_H

#include "etm2gcda/arch/insn.h"

enum
{
  REGISTER_PC = 32, /* The PC has this number in every instruction set.  */
  REGISTER_NONE,
  N_REGISTERS = REGISTER_NONE
};

/* What one instruction does.  With SUM = BASE + (INDEX << SHIFT) + OFFSET,
   DEST becomes SUM, or (the LOAD_SIZE bytes at SUM << SCALE) + ADDEND.  */
struct operation
{
  enum
  {
    OPERATION_IGNORED,
    OPERATION_CLOBBER, /* DEST becomes unknown.  */
    OPERATION_SUM,
    OPERATION_MOVE_TOP, /* OFFSET replaces all but DEST's low 16 bits.  */
    OPERATION_LIMIT     /* DEST is compared with OFFSET, or masked by it.  */
  } kind;
  uint8_t dest, base, index, shift, load_size, scale;
  uint8_t index_size; /* How many of INDEX's bytes count; 0 for all.  */
  bool is_signed;     /* Whether a narrow index or load is sign-extended.  */
  uint64_t offset, addend;
};

/* Return what INSN, an instruction of ISA at ADDR, does.  */
struct operation operation_of (const struct insn *insn, enum isa isa,
                               uint64_t addr);

/* Act as operation_of, but also decode how a compiler checks an index against
   a limit that is too large for an immediate operand: it builds a small
   constant and compares two registers.  That comparison is an OPERATION_LIMIT
   whose INDEX is the register with the limit.  operation_of leaves these out,
   since it takes every constant for an address.  */
struct operation operation_of_range_check (const struct insn *insn,
                                           enum isa isa, uint64_t addr);

/* If INSN, an A32 or T32 instruction at ADDR, reads a literal from among the
   code, set *LITERAL_ADDR and return the literal's size.  Else return 0.  */
unsigned operands_literal (const struct insn *insn, enum isa isa,
                           uint64_t addr, uint64_t *literal_addr);

/* Return whether INSN is a NOP, or the MOV that stands for one.  */
bool operands_is_nop (const struct insn *insn, enum isa isa);

/* Return whether INSN is a BRK or a UDF, after which nothing runs.  */
bool operands_is_trap (const struct insn *insn, enum isa isa);

/* Return whether INSN is Thumb's BX PC, which goes on in A32 a word later.  */
bool operands_is_bx_pc (const struct insn *insn, enum isa isa);

/* If INSN is an IT whose condition can fail, return how many instructions it
   governs.  Else return 0.  */
unsigned operands_n_made_conditional (const struct insn *insn);

/* Return whether the conditional BRANCH tests only the carry flag.  After a
   comparison, it then divides the numbers below the limit from the rest.  */
bool operands_tests_carry (const struct insn *branch, enum isa isa);

/* How a comparison came out.  Opposites differ in their lowest bit.  */
enum comparison
{
  COMPARISON_UNKNOWN,
  COMPARISON_EQUAL = 2,
  COMPARISON_UNEQUAL,
  COMPARISON_LESS, /* Less, or less or equal; signed or not.  */
  COMPARISON_GREATER
};

static inline enum comparison
comparison_opposite (enum comparison comparison)
{
  return comparison == COMPARISON_UNKNOWN ? comparison : comparison ^ 1;
}

/* Return on which outcome BRANCH is taken.  A test of a register or of a bit
   is a comparison with 0.  A condition that an IT imposes is not known.  */
enum comparison operands_taken_when (const struct insn *branch, enum isa isa);

/* Return whether BRANCH is a CBZ or a CBNZ.  */
bool operands_is_zero_branch (const struct insn *branch, enum isa isa);

/* Return the low N_BITS of VALUE, extended with its sign or with zeros.  An
   N_BITS of 0 stands for all.  */
uint64_t operands_extend (uint64_t value, unsigned n_bits, bool is_signed);

#endif
