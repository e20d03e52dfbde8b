/* The flow graph of a function in the compiler's notes, indexed for walking.

   A block that ends in a call has a fake arc to the exit, which stands for
   the calls that did not return.  GCC never gives such an arc a counter, so
   here it is only a mark on the block.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_NOTES_GRAPH_H
#define ETM2GCDA_ANALYSIS_NOTES_NOTES_GRAPH_H

#include "etm2gcda/analysis/notes/line-set.h"
#include "gcov-io/gcno.h"

#define NO_ARC UINT32_MAX

struct notes_arc
{
  uint32_t from, to;
  /* Its place among the function's counters, or NO_ARC if it has none.  */
  uint32_t counter;
  /* If the arc leaves a call, this is true of the return and false of an
     exception.  */
  bool falls_through;
};

struct notes_block
{
  uint32_t first_arc, n_arcs;   /* The slice of ARCS that leave it.  */
  uint32_t first_pred, n_preds; /* The slice of PREDS that enter it.  */
  uint32_t first_line, n_lines; /* Its slice of LINES.  */
  /* It has a fake arc, as it ends in a call or a volatile asm; or it closes an
     endless loop.  */
  bool may_stop;
};

struct notes_graph
{
  const struct gcno_function *function; /* It is borrowed.  */
  struct notes_block *blocks;
  uint32_t n_blocks;
  VEC (struct notes_arc) arcs; /* They are ordered by FROM, and then by TO.  */
  uint32_t *preds; /* Indices into ARCS, by the block that they enter.  */
  struct line_key *lines;    /* The lines of one block stand together.  */
  struct line_set all_lines; /* The same lines, as a set.  */
};

/* Make the GRAPH of FUNCTION, which has at least an entry and an exit
   block.  */
void notes_graph_init (struct notes_graph *graph,
                       const struct gcno_function *function);
void notes_graph_fini (struct notes_graph *graph);

/* Return the arc by which the call that ends BLOCK returns, if RETURNS, or
   else throws; NO_ARC if there is none.  */
uint32_t notes_graph_call_arc (const struct notes_graph *graph, uint32_t block,
                               bool returns);

bool notes_graph_has_loop (const struct notes_graph *graph);

bool notes_graph_has_line (const struct notes_graph *graph, uint32_t block,
                           struct line_key line);

/* Return whether ARC leads to a block with lines that no other arc does.  */
static inline bool
notes_graph_has_own_block (const struct notes_graph *graph, uint32_t arc)
{
  const struct notes_block *to = &graph->blocks[graph->arcs.items[arc].to];
  return to->n_preds == 1 && to->n_lines > 0;
}

/* Return whether BLOCK does more than pass control to a single successor.  */
static inline bool
notes_graph_is_call_or_branch (const struct notes_graph *graph, uint32_t block)
{
  return graph->blocks[block].may_stop || graph->blocks[block].n_arcs != 1;
}

#endif
