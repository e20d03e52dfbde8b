/* Write the true counts of a run.  */

#ifndef TESTSUITE_EMULATOR_TRUTH_H
#define TESTSUITE_EMULATOR_TRUTH_H

#include "testsuite/emulator/block.h"

/* Print the counts of NEWEST and the blocks before it, as etm2gcda's --counts
   does.  Code that is in no file is left out.  */
void truth_print_counts (const struct block *newest, FILE *out);

/* Print "0xFROM 0xTO COUNT" for each branch of those blocks that was taken.
   TO is 0 if it is in another file or none.  */
void truth_print_branches (const struct block *newest, FILE *out);

/* Print "0xADDRESS PASSED FAILED KIND" for each conditional instruction of
   those blocks that ran.  KIND is "branch" or "other".  */
void truth_print_conditions (const struct block *newest, FILE *out);

#endif
