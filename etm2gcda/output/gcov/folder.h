/* The output folder of --gcov: the names of its files, and what an earlier
   run or a compiler left there.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_FOLDER_H
#define ETM2GCDA_OUTPUT_GCOV_FOLDER_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/output/staging.h"

/* Stage a .gcno and a .gcda of the version word VERSION in FOLDER for each of
   the N_REPORTS REPORTS, whose paths differ.  Fail rather than replace a file
   that a compiler wrote.  Warn of coverage files that would stay beside the
   new ones.  */
bool folder_write (struct staging *staging, const char *folder,
                   const struct coverage_unit *reports, size_t n_reports,
                   uint32_t version, struct diag *diag);

#endif
