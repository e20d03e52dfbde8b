/* The coverage of the code of one compilation unit.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_UNIT_H
#define ETM2GCDA_ANALYSIS_COVERAGE_UNIT_H

#include "etm2gcda/analysis/coverage/estimate.h"

/* What is known of a unit before its functions are counted.  */
struct unit_survey
{
  struct body_context context; /* It has no report.  */
  const struct source_image *source;
  bool is_optimised;          /* The unit as a whole was optimised.  */
  struct pair_map code_lines; /* CONTEXT points to this.  */
  struct learnt_names learnt;
  /* The functions that GCC split; see struct estimator.  */
  struct u64_map split_functions;
};

/* Survey CONTEXT's unit, which is one of SOURCE's and has its rows and scopes
   loaded.  Only IMAGE, FILES and UNIT of CONTEXT need be set.  */
void unit_survey_init (struct unit_survey *survey, struct body_context context,
                       const struct source_image *source);
void unit_survey_fini (struct unit_survey *survey);

/* The figures of a slice: some scopes of a unit, which follow each other.
   Several threads can each count a slice, and the result does not depend on
   where the slices are cut.  */
struct unit_slice
{
  const struct unit_survey *survey;
  struct body_context context;
  struct unit_report report;
  struct estimator estimator;
  bool has_estimates; /* One of its functions is optimised.  */
};

/* Count in SLICE the scopes [FIRST, END) of SURVEY's unit.  */
void unit_slice_init (struct unit_slice *slice,
                      const struct unit_survey *survey, size_t first,
                      size_t end);
void unit_slice_fini (struct unit_slice *slice);

/* Merge the N SLICES of a unit into the first, which then has the figures of
   the whole unit.  */
void unit_finish (struct unit_slice *slices, size_t n);

#endif
