/* Counting the units of an image on several threads.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_PARALLEL_H
#define ETM2GCDA_ANALYSIS_COVERAGE_PARALLEL_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/analysis/image-with-dwarf.h"
#include "etm2gcda/source/syntax/text.h"

/* The coverage of UNIT, which has its rows and scopes loaded.  */
struct unit_result
{
  const struct source_unit *unit;
  struct coverage_unit report;
  struct string_table names; /* Those of REPORT's functions.  */
  /* Lines that are left out since the trace does not tell whether they ran. */
  size_t n_undecided;
  bool has_estimates;
};

/* Fill in the N UNITS of IMAGE, of which only UNIT is set, with the help of
   TEXTS.  The result is the same for any N_THREADS.  */
void parallel_count_units (struct unit_result *units, size_t n,
                           const struct image_with_dwarf *image,
                           struct source_texts *texts, unsigned n_threads);

#endif
