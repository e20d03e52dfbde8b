/* The coverage of one compilation unit.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_UNIT_H
#define ETM2GCDA_ANALYSIS_COVERAGE_UNIT_H

#include "etm2gcda/analysis/coverage/observations.h"

/* What is known of a unit before its functions are counted.  */
struct unit_survey
{
  struct body_context context; /* Without texts or a report.  */
  const struct source_image *source;
  bool is_optimised; /* As a whole.  */
  struct pair_map code_lines;
  struct learnt_names learnt;
  struct evidence_survey evidence;
};

/* Survey CONTEXT's unit, which is one of SOURCE's and has its rows and scopes
   loaded.  Only PART, FLOW, UNIT and SYMBOLS of CONTEXT need be set.  */
void unit_survey_init (struct unit_survey *survey, struct body_context context,
                       const struct source_image *source);
void unit_survey_fini (struct unit_survey *survey);

/* The figures of a slice: some scopes of a unit, which follow each other.
   Slices can be counted at once, and where they part makes no difference.  */
struct unit_slice
{
  const struct unit_survey *survey;
  struct body_context context;
  struct unit_report report;
  struct evidence evidence;
  /* Lines that are left out since the trace does not tell whether they ran. */
  size_t n_undecided;
  bool has_estimates;
};

/* Count in SLICE the scopes [FIRST, END) of SURVEY's unit.  */
void unit_slice_init (struct unit_slice *slice,
                      const struct unit_survey *survey,
                      struct text_finder *texts, size_t first, size_t end);
void unit_slice_fini (struct unit_slice *slice);

/* Make the first of the N SLICES of a unit that of the whole unit.  */
void unit_finish (struct unit_slice *slices, size_t n,
                  struct text_finder *texts);

#endif
