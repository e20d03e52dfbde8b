/* The fuzz targets: each gives any bytes to one of our parsers.  They write
   scratch files in the current folder.  */

#ifndef TESTSUITE_FUZZ_TARGETS_H
#define TESTSUITE_FUZZ_TARGETS_H

#include "gcov-io/support/diag.h"

/* Return whether the SIZE bytes of DATA were accepted and gave a result.
   Abort if the parser breaks a promise.  */
typedef bool fuzz_target (const uint8_t *data, size_t size);

fuzz_target fuzz_gcov, fuzz_merge;
fuzz_target fuzz_frames, fuzz_perf, fuzz_snapshot;
fuzz_target fuzz_fast, fuzz_jobs, fuzz_spe;

/* Return the target called NAME.  Exit if there is none.  */
fuzz_target *fuzz_find_target (const char *name);

/* Abort, saying what was PROMISED, unless it was KEPT.  */
void fuzz_require (bool kept, const char *promised);

/* Make the file NAME of the SIZE bytes of DATA.  */
void fuzz_write_file (const char *name, const void *data, size_t size);

#endif
