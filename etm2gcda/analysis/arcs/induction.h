/* Finding, among the statements of GCC's dump, the loops that count from one
   constant to another:

       # i_7 = PHI <0(2), i_18(5)>      <- I starts at 0
       if (i_7 != 40)                   <- so the loop turns 40 times
       i_18 = i_7 + 1;

   Test: etm2gcda.profile-use/loops.sh.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_INDUCTION_H
#define ETM2GCDA_ANALYSIS_ARCS_INDUCTION_H

#include "etm2gcda/analysis/arcs/side-graph.h"

/* How an SSA name gets its value.  SSA names are known by their versions,
   which are the numbers that end them.  */
struct ssa_definition
{
  /* A PHI starts as CONSTANT, and is OPERAND after each turn of its loop.  Any
     other is OPERAND plus CONSTANT.  */
  bool is_phi;
  uint64_t operand;
  int64_t constant;
  uint32_t header, latch; /* A PHI's block, and the one that loops to it.  */
};

/* A test that compares the SSA name OPERAND with LIMIT.  */
struct limit_test
{
  uint32_t block;
  uint64_t operand;
  int64_t limit;
  bool holds_if_less, holds_if_equal, holds_if_greater;
};

/* What has been read of one function.  All zeros is nothing.  */
struct induction
{
  VEC (struct ssa_definition) definitions;
  struct index_map by_version; /* From an SSA name to its definition.  */
  VEC (struct limit_test) tests;
};

/* Take in the statement TEXT of BLOCK, from after its position.  */
void induction_read (struct induction *induction, uint32_t block,
                     const char *text);

/* Add the counted loops to GRAPH, all of which has been read.  */
void induction_add_loops (const struct induction *induction,
                          struct side_graph *graph);

/* Release INDUCTION, and leave it ready for the next function.  */
void induction_fini (struct induction *induction);

#endif
