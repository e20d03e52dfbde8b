/* Adding up the copies of a function, and conserving the sum.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/tally.h"

#include "etm2gcda/analysis/arcs/circulation.h"
#include "etm2gcda/analysis/arcs/counted-loops.h"
#include "etm2gcda/analysis/arcs/unseen-arcs.h"

/* What it costs to change an arc's count by 1.  Only the order matters.  */
enum
{
  CHANGE_INFERRED = 2, /* The arc was taken between two events.  */
  RAISE_UNUSED = 3,    /* It has no count, but may have run.  */
  RAISE_IDLE = 8,      /* It seems not to have run.  */
  RAISE_SEEN = 10,     /* A branch of the code was seen to take it.  */
  LOWER_SEEN = 40,
  RAISE_IDLE_CALL = 60, /* It follows a call that was not seen.  */
  RAISE_FAKE = 200      /* It would make up calls that never returned.  */
};

void
tally_fini (struct tally *tally)
{
  free (tally->arcs);
  free (tally->may_have_run);
  VEC_FINI (&tally->targets);
}

void
tally_add (struct tally *tally, const struct side_instance *instance,
           struct carried_counts *counts)
{
  const struct side_graph *graph = instance->graph;
  struct instance_evidence evidence = { graph,
                                        counts->arcs + instance->first_arc,
                                        counts->points + instance->first_point,
                                        counts->alignment,
                                        counts,
                                        instance->first_point };
  bool has_run = false;
  for (size_t i = 0; i < graph->arcs.n; i++)
    has_run |= evidence.arcs[i].count > 0;
  if (!has_run)
    return;
  if (!tally->arcs)
    {
      tally->arcs = xcalloc (graph->arcs.n, sizeof *tally->arcs);
      tally->may_have_run = xcalloc (graph->arcs.n, sizeof (bool));
    }
  /* Samples tell how often a loop turned better than how often it began.  */
  if (!tally->is_sampled)
    counted_loops_complete (graph, evidence.arcs);
  unseen_arcs_share (evidence);
  unseen_arcs_find (evidence, tally->may_have_run);
  for (size_t i = 0; i < graph->arcs.n; i++)
    {
      tally->arcs[i].count += evidence.arcs[i].count;
      tally->arcs[i].seen += evidence.arcs[i].seen;
    }
}

static bool
has_call (const struct side_graph *graph, size_t number)
{
  const struct side_block *block = &graph->blocks[number];
  for (size_t i = 0; i < block->n_events; i++)
    if (graph->events.items[block->first_event + i].is_ordinary_call)
      return true;
  return false;
}

/* Return, for each block of GRAPH, whether arcs lead to it from the entry; or,
   if BACKWARDS, from it to the exit.  Only arcs that IS_USABLE marks are
   followed, unless it is NULL.  */
static bool *
find_connected (const struct side_graph *graph, const bool *is_usable,
                bool backwards)
{
  bool *is_reached = xcalloc (graph->n_blocks, sizeof *is_reached);
  VEC (size_t) work = { 0 };
  VEC_PUSH (&work, backwards ? GCNO_EXIT_BLOCK : GCNO_ENTRY_BLOCK);
  is_reached[work.items[0]] = true;
  while (work.n > 0)
    {
      const struct side_block *block = &graph->blocks[work.items[--work.n]];
      for (size_t i = 0; i < (backwards ? block->n_preds : block->n_arcs); i++)
        {
          size_t arc = backwards ? graph->preds[block->first_pred + i]
                                 : block->first_arc + i;
          size_t next = backwards ? graph->arcs.items[arc].from
                                  : graph->arcs.items[arc].to;
          if (is_reached[next] || (is_usable && !is_usable[arc]))
            continue;
          is_reached[next] = true;
          VEC_PUSH (&work, next);
        }
    }
  VEC_FINI (&work);
  return is_reached;
}

/* Return, for each arc of GRAPH, whether it may have run although TALLY gives
   it no count.  Samples rule out no arc.  Runs that left no sign rule out only
   calls, since those would have left one.  */
static bool *
find_open (const struct tally *tally, const struct side_graph *graph)
{
  bool *is_open = xcalloc (graph->arcs.n, sizeof *is_open);
  for (size_t i = 0; i < graph->arcs.n; i++)
    is_open[i] = tally->arcs[i].count > 0
                 || (side_arc_is_ordinary (&graph->arcs.items[i])
                     && !has_call (graph, graph->arcs.items[i].from));
  bool *is_after_entry = find_connected (graph, is_open, false);
  bool *is_before_exit = find_connected (graph, is_open, true);
  for (size_t i = 0; i < graph->arcs.n; i++)
    {
      const struct side_arc *arc = &graph->arcs.items[i];
      is_open[i] = tally->may_have_run[i]
                   || (side_arc_is_ordinary (arc)
                       && (tally->is_sampled
                           || (tally->ran_unseen && is_open[i]
                               && is_after_entry[arc->from]
                               && is_before_exit[arc->to])));
    }
  free (is_after_entry);
  free (is_before_exit);
  return is_open;
}

/* Return the arc NUMBER of GRAPH as the solver takes it.  IS_OPEN says that it
   may have run.  */
static struct circulation_arc
solver_arc (const struct tally *tally, const struct side_graph *graph,
            size_t number, bool is_open)
{
  const struct side_arc *arc = &graph->arcs.items[number];
  const struct arc_evidence *evidence = &tally->arcs[number];
  double most = (double)(INT64_MAX / 4) / (double)graph->arcs.n;
  struct circulation_arc result
      = { .from = arc->from,
          .to = arc->to,
          .target = (int64_t)(MIN (MAX (evidence->count, 0), most) + 0.5) };
  bool is_seen = evidence->seen > evidence->count / 2
                 || (arc->from == GCNO_ENTRY_BLOCK && !arc->is_fake);
  result.least = is_open || (evidence->count >= 0.01 && !arc->is_fake);
  result.cost_below = is_seen ? LOWER_SEEN : CHANGE_INFERRED;
  if (evidence->count > 0 && !(arc->is_fake && evidence->seen > 0))
    result.cost_above = is_seen ? RAISE_SEEN : CHANGE_INFERRED;
  else if (arc->is_fake)
    result.cost_above = RAISE_FAKE;
  else if (is_open)
    result.cost_above = RAISE_UNUSED;
  else
    result.cost_above
        = has_call (graph, arc->from) ? RAISE_IDLE_CALL : RAISE_IDLE;
  return result;
}

uint64_t *
tally_solve (const struct tally *tally, const struct side_graph *graph)
{
  size_t n = graph->arcs.n;
  struct circulation_arc *arcs = xcalloc (n + 1, sizeof *arcs);
  bool *is_open = find_open (tally, graph);
  bool *is_after_entry = find_connected (graph, NULL, false);
  bool *is_before_exit = find_connected (graph, NULL, true);
  /* A last arc leads back from the exit.  A function that ran was entered,
     even if that was before the trace starts.  */
  arcs[n]
      = (struct circulation_arc){ .from = GCNO_EXIT_BLOCK,
                                  .to = GCNO_ENTRY_BLOCK,
                                  .least = is_before_exit[GCNO_ENTRY_BLOCK],
                                  .cost_above = 1,
                                  .cost_below = 1 };
  for (size_t i = 0; i < n; i++)
    {
      arcs[i] = solver_arc (tally, graph, i, is_open[i]);
      if (!is_after_entry[arcs[i].from] || !is_before_exit[arcs[i].to])
        arcs[i].least = 0;
      if (arcs[i].from == GCNO_ENTRY_BLOCK)
        arcs[n].target += arcs[i].target;
    }
  free (is_after_entry);
  free (is_before_exit);
  free (is_open);

  uint64_t *counts = NULL;
  if (circulation_solve (arcs, n + 1, graph->n_blocks))
    {
      counts = xcalloc (n, sizeof *counts);
      for (size_t i = 0; i < n; i++)
        counts[i] = arcs[i].flow;
    }
  free (arcs);
  return counts;
}
