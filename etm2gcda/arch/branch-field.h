/* The target fields of the Arm branches that relocations name.  */

#ifndef ETM2GCDA_ARCH_BRANCH_FIELD_H
#define ETM2GCDA_ARCH_BRANCH_FIELD_H

#include "etm2gcda/arch/insn.h"

enum
{
  BRANCH_FIELD_SIZE = 4
};

/* If relocation TYPE of MACHINE is that of a branch, set *ISA to the branch's
   and return true.  */
bool branch_field_isa (unsigned machine, unsigned type, enum isa *isa);

/* Make the branch at CODE, whose relocation is TYPE of MACHINE, go DISTANCE
   bytes from its own address.  If it cannot reach, make it an indirect branch,
   which no trace will match if it is taken, and return false.  */
bool branch_field_set (unsigned machine, unsigned type, uint8_t *code,
                       int64_t distance);

#endif
