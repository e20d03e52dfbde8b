/* A decision as unoptimised code has it: a graph of conditional branches, the
   terms that they test, and the terms that each outcome masks.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_DECISION_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_DECISION_H

#include "etm2gcda/source/unit.h"

enum
{
  /* GCC's records have a bit for each term in a counter of 64 bits.  */
  DECISION_MAX_TERMS = 64,
  /* In place of the index of a branch or of a term, these two stand for the
     end of the decision.  */
  DECISION_FALSE = DECISION_MAX_TERMS,
  DECISION_TRUE
};

/* The index of each array is 1 for the way that is taken, and 0 for the other.
 */
struct decision_branch
{
  uint64_t link_addr;
  uint64_t counts[2];
  uint8_t next[2]; /* Control goes on to this later branch, or to an end.  */
  /* The branch tests this term.  Only a term such as a comparison of wide
     numbers has more than one branch.  */
  uint8_t term;
  /* The compiler has left out the branch of this term, whose value nothing
     uses.  Each of COUNTS is how often the term was evaluated.  */
  bool is_lost;
};

/* The index of each array is the term's value.  The first term of a ?: whose
   value is tested afterwards has the same NEXT for both; it is true where its
   branch is not taken.  */
struct decision_term
{
  uint8_t next[2]; /* This later term is evaluated next, or this is an end.  */
  /* A bit for each earlier term that this value masks: that term then has no
     effect on the decision.  */
  uint64_t masks[2];
};

/* How far a decision's graph can be trusted.  With DOUBT_LOST_GRAPH or a later
   value, it cannot be trusted at all.  */
enum decision_doubt
{
  DOUBT_NONE,
  /* The terms come from a macro that may hold nested "if" statements.  Those
     would be decisions of their own, and would not mask each other.  */
  DOUBT_GROUPING,
  /* A term has lost its branch; the graph is right all the same.  */
  DOUBT_LOST_TERM,
  /* A term has lost its branch, and the graph is not known.  */
  DOUBT_LOST_GRAPH,
  /* Without the source text, not even the values of the terms are known.  */
  DOUBT_TEXT
};

struct decision
{
  const struct source_row *row; /* gcov shows the decision on its line.  */
  /* A macro may put several decisions at ROW's line and column.  This many of
     those come earlier in the same copy of the function.  */
  unsigned ordinal;
  enum decision_doubt doubt;
  VEC (struct decision_branch) branches; /* They ascend by address.  */
  VEC (struct decision_term) terms;      /* They go from left to right.  */
};

void decision_fini (struct decision *decision);

/* Make DECISION's terms from its branches.  Return false if they do not form a
   graph in which each term has two outcomes.  */
bool decision_make_terms (struct decision *decision);

/* Return the index of the term or the end at which the way TAKEN of DECISION's
   branch INDEX arrives.  */
unsigned decision_next_term (const struct decision *decision, size_t index,
                             bool taken);

/* Return whether a branch of DECISION can be reached in two ways, so that the
   counts of its branches do not tell its paths.  */
bool decision_needs_paths (const struct decision *decision);

#endif
