/* What each difference between the image's code and the side build's graph
   costs, when the two are aligned.  The alignment that costs least is taken.

   The optimiser moves and drops markers freely, and tests and calls far less
   often, which sets the order of the costs.  Their sizes were chosen by
   comparing our counters with the true ones on eleven of the programs that
   testsuite/bench/fdo calls "tuning".  Halving or doubling most of them
   changes that error by under a tenth; a comment names the program where one
   matters.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_COSTS_H
#define ETM2GCDA_ANALYSIS_ARCS_COSTS_H

enum
{
  /* The side build has an event, and the code passes none that matches it.
     That says little if the event is absent: the code has none like it
     anywhere.  */
  COST_MISSED_MARKER = 6,
  COST_ABSENT_MARKER = 1,
  COST_MISSED_TEST = 22,
  COST_ABSENT_TEST = 5,
  COST_MISSED_CALL = 100,
  COST_ABSENT_CALL = 25, /* The callee may have been inlined to nothing.  */
  COST_MISSED_BUILT_IN = 6,
  COST_MISSED_INLINED_CALL = 60, /* The copy of the callee is passed by.  */

  /* An arc that is taken unseen costs this, times the probability that GCC
     guessed against it.  It only breaks ties.  */
  COST_UNLIKELY_ARC = 3,
  COST_EXCEPTION_ARC = 50,

  /* The code has an event, and it is matched with none of the side build.  The
     cost is lower if the side build has none at that position, since the
     compiler then made it up.  */
  COST_EXTRA_MARKER = 6, /* At 10, hoisted markers outweigh lz4's tests.  */
  COST_EXTRA_TEST = 130, /* At 90, the loop of jpeg-decode's IDCT is lost.  */
  COST_MADE_UP_TEST = 25,
  COST_EXTRA_CALL = 130,
  COST_MADE_UP_CALL = 10,

  /* Two events are matched, although they differ.  Merged code has the
     position of one of its sources.  */
  COST_OTHER_COLUMN = 15,
  COST_INHERITED_POSITION = 5, /* The event has no position of its own.  */
  COST_OTHER_POSITION = 40,
  COST_OPPOSITE_CONDITION = 20,
  COST_OTHER_CONDITION = 3,
  COST_OTHER_OPERAND = 10, /* It tells apart the tests of lexer's macros.  */
  COST_OTHER_CALLEE = 30,
  COST_OTHER_DISCRIMINATOR = 20, /* At 2, the tests of a macro get swapped.  */
  COST_DISCRIMINATOR_ON_ONE_SIDE = 1,
  /* A branch leads to instructions of the block that its other arc leads
     to.  */
  COST_OTHER_ARM = 10,

  /* The alignment gives up its place in the side build, and starts again at a
     later event.  */
  COST_LOST = 240
};

#endif
