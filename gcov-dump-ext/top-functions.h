/* --top: the hottest functions of a trace profile, as perf report ranks
   them.  */

#ifndef GCOV_DUMP_EXT_TOP_FUNCTIONS_H
#define GCOV_DUMP_EXT_TOP_FUNCTIONS_H

#include "gcov-dump-ext/binaries.h"

/* Print the functions of BINARIES by the instructions that were traced in
   them, and then by each event that was sampled.  Print nothing if none of the
   ELF files was found.  */
void top_functions_print (const struct dump *dump,
                          const struct binaries *binaries);

#endif
