/* What each irregularity costs in the search for a match.  They weigh
   evidence against each other, and against BEAM_MARGIN.

   The order of the costs is what matters.  With these values,
   etm2gcda.notes/instrumented.sh, gcc-versions.sh and the notes-O0 rows of
   testsuite/bench/coverage give the counters of an instrumented run.  No
   program was kept apart.  Run those after changing one.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_COSTS_H
#define ETM2GCDA_ANALYSIS_NOTES_COSTS_H

#include "etm2gcda/analysis/notes/beam.h"

enum
{
  /* The code has a line that the notes lack on that route; or have only before
     the decision that it leaves.  */
  COST_FOREIGN_LINE = 8,
  COST_EARLIER_LINE = 3,
  /* A call or decision is on another line than its block.  */
  COST_WRONG_LINE = 6,

  /* The notes have a call that the code lacks: a volatile asm, say.  */
  COST_LOST_CALL = 1,
  /* It costs more if the edge has no code of that call's line either.  */
  COST_UNSEEN_CALL = 5,
  /* The code has a call that the notes do not end a block at: to a pure
     function or a library helper.  These return once, and do not throw.  */
  COST_INNER_CALL = 2,
  COST_INNER_CALL_ESCAPES = 3,

  /* The notes have a decision that the code lacks, or one outcome more.  */
  COST_LOST_DECISION = 7,
  COST_LOST_ASSERTION = 1, /* Its other arm is a dead end.  */
  COST_LOST_OUTCOME = 3,
  /* A line of the arm that is assumed there has no code on the edge.  */
  COST_UNSEEN_LINE = 2,
  /* The code has a branch that the notes lack.  One statement may expand to
     several, but then they share a row of the line table.  */
  COST_INNER_BRANCH = 1,
  COST_INNER_ROW = 6,
  COST_INNER_ROW_OF_SWITCH = 2,
  /* A branch stands for a block with a fake arc, as in an endless loop.  */
  COST_BRANCH_FOR_CALL = 3,
  /* The arms of a branch lie in another order than in the notes.  */
  COST_REVERSED = 2,

  /* Up to this, a difference in cost is a hint rather than evidence.  */
  COST_MAX_WEAK = 4,

  /* An edge that never ran is left out, with all that only it leads to.  */
  COST_GIVE_UP = 20,
  COST_GIVE_UP_THROW = 4,
  /* Leaving it out costs less where the notes soon end.  If no code has the
     line of that end, it is a __builtin_unreachable, and the code may go
     anywhere.  */
  COST_GIVE_UP_DEAD_END = 10,
  COST_GIVE_UP_UNREACHABLE = 0
};

/* What a match had to assume about code that ran.  */
enum doubt
{
  /* The code does not show which of two routes in the notes was taken.  */
  DOUBT_HIDDEN_CHOICE = BEAM_DOUBT_TIE,
  DOUBT_FOREIGN_LINE = 2,  /* The code has a line that its route lacks.  */
  DOUBT_LOST_DECISION = 4, /* The notes have a decision that the code lacks. */
  DOUBT_INNER_ROW = 8      /* The code has a decision that the notes lack.  */
};

#endif
