/* Write the true counts of a run.  */

#ifndef TESTSUITE_EMULATOR_TRUTH_H
#define TESTSUITE_EMULATOR_TRUTH_H

#include "testsuite/emulator/block.h"

/* Print the counts of NEWEST and the blocks before it, as etm2gcda's --counts
   does.  Code that is in no file is left out.  */
void truth_print_counts (const struct block *newest, FILE *out);

/* Likewise, but "0xFROM 0xTO COUNT" for each branch that was taken.  TO is 0
   if it is in another file or none.  */
void truth_print_branches (const struct block *newest, FILE *out);

#endif
