/* What tells whether an instruction can run to no purpose, ahead of the test
   that guards its statement.  */

#ifndef ETM2GCDA_ARCH_EFFECTS_H
#define ETM2GCDA_ARCH_EFFECTS_H

#include "etm2gcda/arch/insn.h"

/* Return whether what INSN does depends on the flags, although it is no
   branch: it is an IT, has a condition, or is a CSEL or the like.
   IS_CONDITIONAL of INSN must include what an IT imposes.  */
bool effects_depend_on_flags (const struct insn *insn, enum isa isa);

/* Return whether INSN is one of the common stores of integer registers, and
   its base is not the stack pointer or A64's frame pointer.  */
bool effects_store_off_stack (const struct insn *insn, enum isa isa);

#endif
