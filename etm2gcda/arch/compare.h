/* The instructions that compare, as unoptimised code has them before a branch.
 */

#ifndef ETM2GCDA_ARCH_COMPARE_H
#define ETM2GCDA_ARCH_COMPARE_H

#include "etm2gcda/arch/insn.h"

/* Return whether INSN, of ISA, does nothing but set the flags.  */
bool compare_sets_only_flags (const struct insn *insn, enum isa isa);

/* Return whether INSN, of ISA, keeps only some low bits of a register, as code
   does before it compares a Boolean value.  */
bool compare_is_narrowing (const struct insn *insn, enum isa isa);

/* Return whether INSN, of ISA, compares a general register with 0.  */
bool compare_is_with_zero (const struct insn *insn, enum isa isa);

#endif
