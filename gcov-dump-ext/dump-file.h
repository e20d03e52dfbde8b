/* Printing one profile file: finding its kind, and choosing the view.  */

#ifndef GCOV_DUMP_EXT_DUMP_FILE_H
#define GCOV_DUMP_EXT_DUMP_FILE_H

#include "gcov-dump-ext/dump.h"

/* Print DUMP's file, whatever its kind.  If it is damaged, print what is
   sound and fail.  */
bool dump_file (const struct dump *dump);

#endif
