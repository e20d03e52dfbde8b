/* Finding the blocks of each counted loop, and scaling their arcs.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/counted-loops.h"

enum
{
  /* A nest of loops that left no sign is completed to this depth.  */
  DEEPEST_NEST = 4
};

/* One counted loop of one copy of a graph.  */
struct body
{
  const struct side_graph *graph;
  const struct counted_loop *loop;
  struct arc_evidence *arcs;
  VEC (size_t) blocks;
  /* From each of BLOCKS to the arc that starts its shortest way round to the
     header.  */
  struct index_map way_round;
};

static bool
has_block (const struct body *body, size_t block)
{
  return index_map_get (&body->way_round, block) != NO_INDEX;
}

/* Add to BODY the blocks that lead straight to BLOCK.  Of those that lead to
   the header, only the latch is in the loop.  */
static void
add_preds (struct body *body, size_t block)
{
  const struct side_graph *graph = body->graph;
  for (size_t i = 0; i < graph->blocks[block].n_preds; i++)
    {
      size_t arc = graph->preds[graph->blocks[block].first_pred + i];
      size_t from = graph->arcs.items[arc].from;
      if (!has_block (body, from)
          && (block != body->loop->header || from == body->loop->latch))
        {
          index_map_set (&body->way_round, from, arc);
          VEC_PUSH (&body->blocks, from);
        }
    }
}

/* Find the blocks of BODY.  Return whether the loop is entered only at its
   header, and is left only by its test or by a call that does not return.  */
static bool
find_blocks (struct body *body)
{
  const struct side_graph *graph = body->graph;
  const struct counted_loop *loop = body->loop;
  add_preds (body, loop->header);
  for (size_t i = 0; i < body->blocks.n; i++)
    add_preds (body, body->blocks.items[i]);
  for (size_t i = 0; i < body->blocks.n; i++)
    {
      const struct side_block *block = &graph->blocks[body->blocks.items[i]];
      for (size_t j = block->first_arc; j < block->first_arc + block->n_arcs;
           j++)
        if (side_arc_is_ordinary (&graph->arcs.items[j])
            && has_block (body, graph->arcs.items[j].to) == (j == loop->leave))
          return false;
    }
  return has_block (body, loop->header)
         && has_block (body, graph->arcs.items[loop->stay].from)
         && has_block (body, graph->arcs.items[loop->stay].to)
         && !has_block (body, GCNO_ENTRY_BLOCK);
}

static double
count_entries (const struct body *body)
{
  const struct side_graph *graph = body->graph;
  const struct side_block *header = &graph->blocks[body->loop->header];
  double sum = 0;
  for (size_t i = 0; i < header->n_preds; i++)
    {
      size_t arc = graph->preds[header->first_pred + i];
      if (!has_block (body, graph->arcs.items[arc].from))
        sum += body->arcs[arc].count;
    }
  return sum;
}

/* Multiply by FACTOR the counts of the arcs that lead from the block FIRST,
   and stay in the loop, up to the block END.  */
static void
scale_between (struct body *body, size_t first, size_t end, double factor)
{
  const struct side_graph *graph = body->graph;
  struct index_map reached = { 0 };
  VEC (size_t) work = { 0 };
  VEC_PUSH (&work, first);
  while (work.n > 0)
    {
      size_t number = work.items[--work.n];
      if (number == end || index_map_get (&reached, number) != NO_INDEX)
        continue;
      index_map_set (&reached, number, number);
      const struct side_block *block = &graph->blocks[number];
      for (size_t i = block->first_arc; i < block->first_arc + block->n_arcs;
           i++)
        if (has_block (body, graph->arcs.items[i].to))
          {
            body->arcs[i].count *= factor;
            body->arcs[i].seen *= factor;
            VEC_PUSH (&work, graph->arcs.items[i].to);
          }
    }
  VEC_FINI (&work);
  index_map_fini (&reached);
}

/* Add COUNT along the shortest way from BLOCK round to the header.  */
static void
add_round (struct body *body, size_t block, double count)
{
  while (block != body->loop->header)
    {
      size_t arc = index_map_get (&body->way_round, block);
      body->arcs[arc].count += count;
      block = body->graph->arcs.items[arc].to;
    }
}

/* Give BODY the turns that it lacks, and return whether it lacked any.  A run
   counts only if the trace has both its ends.  */
static bool
complete (struct body *body)
{
  const struct counted_loop *loop = body->loop;
  const struct side_arc *stay = &body->graph->arcs.items[loop->stay];
  double had = body->arcs[loop->stay].count;
  double n_left = body->arcs[loop->leave].count;
  double due = n_left * (double)loop->turns;
  if (due < had + 1 || !find_blocks (body))
    return false;
  due = MIN (due, count_entries (body) * (double)loop->turns);
  if (due < had + 1)
    return false;

  /* The blocks before the test run once more each time than those after.  */
  scale_between (body, loop->header, stay->from,
                 (due + n_left) / (had + n_left));
  if (had > 0)
    scale_between (body, stay->to, loop->header, due / had);
  else
    add_round (body, stay->to, due);
  body->arcs[loop->stay] = (struct arc_evidence){ due, due };
  return true;
}

void
counted_loops_complete (const struct side_graph *graph,
                        struct arc_evidence *arcs)
{
  /* An inner loop may get its first entries from the loop around it.  */
  bool has_changed = true;
  for (unsigned round = 0; has_changed && round < DEEPEST_NEST; round++)
    {
      has_changed = false;
      for (size_t i = 0; i < graph->loops.n; i++)
        {
          struct body body = { .graph = graph,
                               .loop = &graph->loops.items[i],
                               .arcs = arcs };
          has_changed |= complete (&body);
          VEC_FINI (&body.blocks);
          index_map_fini (&body.way_round);
        }
    }
}
