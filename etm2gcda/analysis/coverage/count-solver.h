/* Counts on the arcs of a graph, worked out from incomplete and partly wrong
   evidence.

   Each piece of evidence puts a price on straying from a count.  The solver
   finds the cheapest counts with which as much enters each node as leaves it:
   a circulation of least cost.  It then tells how much dearer the cheapest
   counts are with which an arc has the opposite verdict.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_COUNT_SOLVER_H
#define ETM2GCDA_ANALYSIS_COVERAGE_COUNT_SOLVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As a capacity, this means that there is no limit.  No count exceeds it.  */
#define COUNT_UNLIMITED (UINT64_C (1) << 56)

struct count_solver;

/* Return a solver for a graph of N_NODES nodes, which has no arcs yet.  */
struct count_solver *count_solver_new (size_t n_nodes);
void count_solver_free (struct count_solver *solver);

/* Add an arc whose count is at most CAPACITY, and return its number.  Arcs are
   numbered from 0.  */
size_t count_solver_add_arc (struct count_solver *solver, uint32_t from,
                             uint32_t to, uint64_t capacity);

/* Charge PRICE for each run by which ARC falls short of COUNT.  */
void count_solver_at_least (struct count_solver *solver, size_t arc,
                            uint64_t count, unsigned price);

/* Charge PRICE for each run by which ARC exceeds COUNT.  */
void count_solver_at_most (struct count_solver *solver, size_t arc,
                           uint64_t count, unsigned price);

/* Work out the counts.  Return false if that takes unreasonably long for the
   size of the graph; the counts then mean nothing.  */
bool count_solver_solve (struct count_solver *solver);

uint64_t count_solver_count (const struct count_solver *solver, size_t arc);

/* Return the extra cost of one run of ARC if its count is 0, or else of taking
   away its last run.  Return LIMIT if it is that or more.  */
unsigned count_solver_margin (struct count_solver *solver, size_t arc,
                              unsigned limit);

#endif
