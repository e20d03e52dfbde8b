/* The observations of one statement, or of one line, added up by kind.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_EVIDENCE_H
#define ETM2GCDA_ANALYSIS_COVERAGE_EVIDENCE_H

#include "etm2gcda/analysis/coverage/observations.h"

struct observation_sum
{
  bool is_present; /* There is an observation of the kind.  */
  /* The bounds on its runs, as struct observation defines them.  */
  uint64_t least, most;
  uint64_t unshared; /* This is LEAST without what may be shared.  */
  bool is_proven;    /* Some of UNSHARED rests on no assumption.  */
};

struct evidence
{
  struct observation_sum of[N_OBSERVATION_KINDS];
  /* Some code has a line but no column, so it may be that of any statement on
     the line.  */
  bool lacks_columns;
  bool is_for_size; /* The code was compiled with -Os or -Oz.  */
};

/* Sort the N observations of ALL by function, then by statement, and then by
   line.  Those without a statement come last in their function.  */
void evidence_sort (struct observation *all, size_t n);

/* Add up in *EVIDENCE those of the N sorted observations of ALL that have the
   function, the statement and the line of the first.  Return their number.  */
size_t evidence_of_line (struct evidence *evidence,
                         const struct observation *all, size_t n);

/* Add to the evidence of a STATEMENT that of one of its lines.  */
void evidence_add_line (struct evidence *statement,
                        const struct evidence *line);

/* Return whether there is a call, out of line or inlined.  */
bool evidence_has_call (const struct evidence *evidence);

/* Return whether there is an instruction or an inlined call.  */
bool evidence_has_code (const struct evidence *evidence);

/* Return whether any code or marker ran, for whichever statement.  */
bool evidence_any_ran (const struct evidence *evidence);

#endif
