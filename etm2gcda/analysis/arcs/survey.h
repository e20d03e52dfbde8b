/* Going through the functions of an image, and tallying each that ran.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_SURVEY_H
#define ETM2GCDA_ANALYSIS_ARCS_SURVEY_H

#include "etm2gcda/analysis/arcs/tally.h"
#include "etm2gcda/analysis/image-with-dwarf.h"

/* What the images so far have shown of a side build.  */
struct survey
{
  const struct side_build *build; /* The side build, which is borrowed.  */
  struct tally *tallies;          /* One for each of BUILD's graphs.  */

  /* How many instructions ran in functions that have debug information: in
     those that were aligned, in those that the side build lacks, and in those
     that could not be aligned.  */
  double n_aligned, n_foreign, n_unaligned;
  /* The function that ran most of those that the side build lacks, or NULL,
     and its instructions.  The name lasts as long as its image.  */
  const char *hottest_foreign;
  double n_hottest_foreign;
  /* How many calls and tests the aligned functions ran, and how many of them
     were matched with one of the side build.  */
  double n_branches, n_matched_branches;
};

void survey_init (struct survey *survey, const struct side_build *build);
void survey_fini (struct survey *survey);

/* Return whether an image has UNIT of the side build.  A unit of another
   program has no function of its own in the images, though it may share inline
   functions with them.  */
bool survey_has_unit (const struct survey *survey,
                      const struct side_unit *unit);

/* Add what IMAGE shows.  Its counts may be an estimate.  Fail if its debug
   information is bad, or if the side build is of other sources.  */
bool survey_add_image (struct survey *survey,
                       const struct image_with_dwarf *image,
                       struct diag *diag);

#endif
