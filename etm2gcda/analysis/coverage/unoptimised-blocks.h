/* The flow graph of the statements of an unoptimised function: the one that
   GCC would have instrumented, recovered from the machine's.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_UNOPTIMISED_BLOCKS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_UNOPTIMISED_BLOCKS_H

#include "etm2gcda/analysis/coverage/body.h"

/* A node has code of LINE in FILE at LINK_ADDR, which ran COUNT times.  */
struct place
{
  const char *file;
  uint32_t line;
  uint64_t link_addr, count;
  bool stands_alone; /* The compiler had a block for this alone.  */
};

struct edge
{
  size_t to; /* A node, or CFG_NOWHERE.  */
  uint64_t count;
  enum cfg_arc_kind kind;
};

/* A node has the index of the block with which it starts.  */
struct node
{
  /* The block is padding, or has become part of another node.  */
  bool is_gone;
  const struct cfg_block *call; /* The block of a call that ends it.  */
  size_t n_entries;             /* How many edges lead here.  */
  VEC (struct edge) edges;
  VEC (struct place) places;
};

struct unoptimised_graph
{
  const struct body *body;
  struct node *nodes;
  size_t n_nodes;
};

void unoptimised_init (struct unoptimised_graph *graph,
                       const struct body *body);
void unoptimised_fini (struct unoptimised_graph *graph);

/* Add to the report the branches and calls of BODY, which is optimised, as the
   machine has them.  */
void unoptimised_add_machine_arcs (const struct body *body);

/* Make GRAPH's nodes and edges.  This is a step of unoptimised_init.  */
void unoptimised_shape (struct unoptimised_graph *graph,
                        const struct body *body);

/* Give GRAPH's nodes their places.  This is a step of unoptimised_init.  */
void unoptimised_add_places (struct unoptimised_graph *graph);

/* Add to the report the lines, branches and calls that gcov would find in
   GRAPH.  */
void unoptimised_count (const struct unoptimised_graph *graph);

#endif
