/* The fuzz targets: each gives any bytes to one of our parsers.  They write
   scratch files in the current folder.  */

#ifndef TESTSUITE_FUZZ_TARGETS_H
#define TESTSUITE_FUZZ_TARGETS_H

#include "gcov-io/support/diag.h"

/* Return whether the SIZE bytes of DATA were accepted and gave a result.
   Abort if the parser breaks a promise.  */
typedef bool fuzz_target (const uint8_t *data, size_t size);

/* Begin the definition of the target NAME, whose parameters are DATA and SIZE.
   A file in seeds/ must define the shell function seeds_NAME.  */
#define FUZZ_TARGET(name)                                                     \
  static fuzz_target fuzz_##name;                                             \
  __attribute__ ((constructor)) static void register_##name (void)            \
  {                                                                           \
    fuzz_register (#name, fuzz_##name);                                       \
  }                                                                           \
  static bool fuzz_##name (const uint8_t *data, size_t size)

void fuzz_register (const char *name, fuzz_target *run);

/* Print the name of each target on a line.  */
void fuzz_list_targets (void);

/* Return the target called NAME.  Exit if there is none.  */
fuzz_target *fuzz_find_target (const char *name);

/* Abort, saying what was PROMISED, unless it was KEPT.  */
void fuzz_require (bool kept, const char *promised);

/* Make the file NAME of the SIZE bytes of DATA.  */
void fuzz_write_file (const char *name, const void *data, size_t size);

#endif
