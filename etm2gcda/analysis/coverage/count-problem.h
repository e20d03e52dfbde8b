/* The problem that the solver is set for one copy of a function: the graph of
   its syntax, with a price on each count that contradicts some evidence.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_COUNT_PROBLEM_H
#define ETM2GCDA_ANALYSIS_COVERAGE_COUNT_PROBLEM_H

#include "etm2gcda/analysis/coverage/count-solver.h"
#include "etm2gcda/analysis/coverage/function-copy.h"

/* Runs may begin at NODE by ARC, as they do in a handler.  */
struct beginning
{
  size_t arc;
  uint32_t node;
};

struct node_state
{
  uint32_t n_entering; /* How many arcs enter the node.  */
  /* How many of the runs that reach the node may have come through shared
     code, and how many may have come past lost markers.  */
  uint64_t shared, unsure;
};

struct count_problem
{
  const struct function_copy *copy;
  const struct function_syntax *syntax;
  struct evidence *evidence; /* One for each statement.  */
  struct count_solver *solver;
  struct node_state *nodes; /* One for each node of SYNTAX.  */
  bool has_gaps;    /* The trace starts or stops within a statement.  */
  bool has_markers; /* A statement other than the head has a marker.  */
  /* The set of the hashes of those statements that have code which ran.  */
  struct u64_map present;
  /* The gaps in the trace that no statement could be found for.  */
  uint64_t unplaced_gaps;
  /* The arcs by which runs begin within the function.  */
  VEC (struct beginning) beginnings;
};

/* Set up the PROBLEM of COPY, whose statements have EVIDENCE.  The arcs of its
   syntax have the same numbers in the solver.  Runs that may have been another
   statement's are taken off the lower bounds in EVIDENCE.  */
void count_problem_init (struct count_problem *problem,
                         const struct function_copy *copy,
                         struct evidence *evidence, uint64_t unplaced_gaps);
void count_problem_fini (struct count_problem *problem);

#endif
