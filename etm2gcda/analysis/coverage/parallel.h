/* Counting the units of an image on several threads.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_PARALLEL_H
#define ETM2GCDA_ANALYSIS_COVERAGE_PARALLEL_H

#include "etm2gcda/analysis/coverage/source-files.h"
#include "etm2gcda/analysis/coverage/unit-report.h"
#include "etm2gcda/analysis/image-with-dwarf.h"

/* The coverage of UNIT, which has its rows and scopes loaded.  */
struct unit_result
{
  const struct source_unit *unit;
  struct unit_report report;
  bool has_estimates; /* One of its functions is optimised.  */
};

/* Fill in the N UNITS of IMAGE, of which only UNIT is set, with the help of
   FILES.  The result is the same for any N_THREADS.  */
void parallel_count_units (struct unit_result *units, size_t n,
                           const struct image_with_dwarf *image,
                           const struct source_files *files,
                           unsigned n_threads);

#endif
