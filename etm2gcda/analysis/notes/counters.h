/* The arc counters of a function in the notes, from the code that ran.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_COUNTERS_H
#define ETM2GCDA_ANALYSIS_NOTES_COUNTERS_H

#include "etm2gcda/analysis/cfg/cfg.h"
#include "etm2gcda/analysis/notes/unit-functions.h"
#include "gcov-io/gcno.h"
#include "gcov-io/support/maps.h"

/* What became of a function, from best to worst.  */
enum verdict
{
  /* It did not run, or was not linked, or its code is another unit's copy.  */
  VERDICT_NOT_RUN,
  VERDICT_EXACT,
  VERDICT_TRIMMED,   /* Trace starts or stops inside it.  */
  VERDICT_UNCERTAIN, /* The counts of a branch rest on an assumption.  */
  /* From here on the function is unmatched: it ran, and has no counts.  */
  VERDICT_INLINED,     /* It ran inlined or as a clone.  */
  VERDICT_FOLDED,      /* It shares its code with another function.  */
  VERDICT_OPTIMISED,   /* Optimisation may have changed its branches.  */
  VERDICT_OTHER_SHAPE, /* Its code does not fit the notes.  */
  VERDICT_NO_SYMBOL,   /* The image is stripped of its only name.  */
  N_VERDICTS
};

/* A unit that has notes, with what ran of it.  */
struct counted_unit
{
  const struct unit_functions *functions;
  const struct image_profile *part;
  const struct cfg_image *code;
  /* The code that ran and that the name of a function may fail to find, by the
     line of its declaration.  In an optimised unit that is any function or
     inlined instance.  */
  VEC (const struct source_scope *) copies;
  /* From the pointer_key of a source's path to its enum optimisation.  */
  struct index_map optimisations;
};

/* Start UNIT, which borrows the other arguments.  */
void counted_unit_init (struct counted_unit *unit,
                        const struct unit_functions *functions,
                        const struct link_time_code *link_time,
                        const struct image_profile *part,
                        const struct cfg_image *code);
void counted_unit_fini (struct counted_unit *unit);

/* Add to COUNTERS what UNIT's run gives the arc counters of FUNCTION.  */
enum verdict counters_add (struct counted_unit *unit,
                           const struct gcno_function *function,
                           uint64_t *counters);

#endif
