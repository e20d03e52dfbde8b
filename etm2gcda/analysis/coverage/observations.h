/* What optimised code shows of how often its source ran.

   An optimiser moves a statement's instructions about, so that they no longer
   run when the statement does.  But GCC keeps a marker where each statement
   began, and copies it with the code; and calls and branches stay on their own
   paths.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_OBSERVATIONS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_OBSERVATIONS_H

#include "etm2gcda/analysis/coverage/source-map.h"

enum observation_kind
{
  OBSERVED_ENTRY, /* The entry of an out-of-line copy of the function. */
  OBSERVED_INLINE_ENTRY, /* The entry of an inlined copy.  */
  OBSERVED_MARKER,
  OBSERVED_CALL,
  OBSERVED_INLINED_CALL,
  OBSERVED_BRANCH,
  OBSERVED_CODE, /* Any other instruction.  */
  /* An instruction with a condition, whose outcomes the trace has.  */
  OBSERVED_CONDITIONAL,

  /* The remaining kinds stand for no instruction.  They say how far the counts
     of the code may mislead.  The first four are the findings of
     successions.h.  */
  OBSERVED_SKIP,
  OBSERVED_SHARING,
  OBSERVED_UNSURE,
  OBSERVED_ESCAPE,
  OBSERVED_UNRETURNED, /* A call of the statement did not come back to it.  */
  OBSERVED_GAP,        /* The trace starts or stops within the statement.  */
  N_OBSERVATION_KINDS
};

struct observation
{
  enum observation_kind kind;
  size_t function;  /* The index of the function in the report.  */
  size_t statement; /* An index into the function's syntax, or NO_INDEX.  */
  /* The place is not set for the kinds that stand for no instruction.  */
  const char *file;
  uint32_t line, column;
  /* The code ran MOST times.  LEAST of those are known to have been for this
     statement; in the others, it may have run ahead of a test.  */
  uint64_t least, most;
  /* It may be another statement's too: it is an instruction that several paths
     lead to, or a marker whose statement has a twin, one of the same text,
     that has lost its own marker.  */
  bool may_be_shared;
  /* It rests on an assumption; see IS_ASSUMED of struct counted_marker.  */
  bool is_assumed;
  const struct source_scope *instance; /* The copy of the function.  */

  /* For a call, the name or the symbol of the callee; NULL if it is indirect.
     For an inlined call, also the callee's copy and its index in the report.
   */
  const char *callee_name;
  const struct source_scope *callee_instance;
  size_t callee;
};

typedef VEC (struct observation) observations;

static inline bool
observation_is_call (const struct observation *observation)
{
  return observation->kind == OBSERVED_CALL
         || observation->kind == OBSERVED_INLINED_CALL;
}

/* Return whether the observed CALL may be of the function NAME.  A symbol
   holds the name among other text, if it is mangled or that of a clone.  */
bool observation_may_call (const struct observation *call,
                           const struct token *name);

/* Append to ALL what the code of MAP's body shows.  */
void observations_add (observations *all, const struct source_map *map);

#endif
