/* What it costs, for each run, to contradict each kind of evidence.

   Only the ratios matter.  They were set on the tuning programs of
   testsuite/bench/coverage and on others, and never on the held-out ones. Each
   comment names the case that bounds its price.  After a change, run
   `make gate-coverage`.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_PRICES_H
#define ETM2GCDA_ANALYSIS_COVERAGE_PRICES_H

enum
{
  /* A verdict stands if its opposite costs this much more.  At half of this,
     the false verdicts in C rise by a half, and the undecided fall by a fifth.
   */
  MARGIN_DECIDED = 13,
  /* A statement counts as observed to run only if the opposite costs as much
     as a marker does.  At half of this, shared code passes for observed.  */
  MARGIN_OBSERVED = 80,

  /* The entry count of an out-of-line function is exact.  */
  PRICE_CERTAIN = 10000,
  /* This only chooses among counts that are otherwise equally good.  */
  PRICE_HINT = 1,

  /* A marker that was passed is the best evidence.  One that was not is less
     sure, since jump threading loses copies; and those of tests most often. */
  PRICE_BELOW_MARKER = 80,
  PRICE_ABOVE_MARKER = 50,
  PRICE_ABOVE_TEST_MARKER = 30,
  /* A statement whose twin has lost its marker may have the twin's runs.  */
  PRICE_BELOW_TWIN = 30,
  /* A run that a succession explains by a lost marker is nearly free.  */
  PRICE_SKIP = 2,

  /* The caller's verdict outweighs the entry marker of an inlined function
     that was not passed, since whole copies vanish; but not one that was.  */
  PRICE_BELOW_CALLERS = 60,
  PRICE_ABOVE_CALLERS = 20,
  /* Without a marker, an inlined entry is merely its first instruction, which
     may have been hoisted.  It decides nothing alone.  */
  PRICE_INLINE_ENTRY = 8,

  /* These are for a statement without a marker, as all of Clang's are.  Calls
     never move off their path, branches are threaded, and other code moves. */
  PRICE_CALL = 60,
  PRICE_BRANCH = 30,
  PRICE_INLINED_CALL = 25,
  PRICE_CODE = 15,
  PRICE_IDLE_BRANCH = 25,
  PRICE_IDLE_CODE = 20,
  /* Code at a join may be shared by cross-jumping.  It decides nothing alone.
   */
  PRICE_JOINED_CODE = 6,

  /* These are for a statement that has a marker too.  Together they do not
     outweigh it, since a shared call has the runs of several statements.  */
  PRICE_MARKED_CALL = 20,
  PRICE_MARKED_BRANCH = 10,
  PRICE_MARKED_CODE = 3,

  /* A statement with neither marker nor code was most likely dead.  A call
     that cannot have been inlined decides that alone.  The others need further
     evidence, and more of it in a function without markers, where they vanish
     more often.  */
  PRICE_ABSENT_CALL = 14,
  PRICE_ABSENT_MARKED_CALL = 14,
  PRICE_ABSENT_MARKED_TEST = 7,
  PRICE_ABSENT_MARKED_ASSIGNMENT = 2,
  PRICE_ABSENT_INLINED_CALL = 7,
  PRICE_ABSENT_TEST = 2,
  PRICE_ABSENT_ASSIGNMENT = 1,

  /* A loop's branch tells its trips against an absent assignment or two, as in
     the sort of the public STM32F105 capture.  It decides no verdict.  */
  PRICE_TRIPS = 3,
  /* A loop can go round in the flow without being entered.  This decides that
     it was, and yields to a marker.  */
  PRICE_LOOP_ENTRY = 20,

  /* A run ends at a call that did not return, unless a marker shows that an
     inlined handler caught its exception.  */
  PRICE_UNRETURNED = 25,
  /* A macro that has a branch is more likely to have jumped than a marker is
     to be lost.  A macro without a branch is less likely to.  */
  PRICE_ESCAPE = 25,
  PRICE_BLIND_ESCAPE = 60
};

#endif
