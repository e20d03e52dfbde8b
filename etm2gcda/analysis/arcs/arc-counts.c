/* From the tallies of a survey to counters, or to the reason for having none.
 */

#include "config.h"

#include "etm2gcda/analysis/arcs/arc-counts.h"

enum
{
  /* libgcov keeps this many callees of an indirect call.  */
  MOST_CALLEES = 32
};

static int
compare_callees (const void *left, const void *right)
{
  const struct call_target *a = left, *b = right;
  if (a->event != b->event)
    return COMPARE (a->event, b->event);
  return COMPARE (a->callee ? a->callee->index : NO_INDEX,
                  b->callee ? b->callee->index : NO_INDEX);
}

static int
compare_target_counts (const void *left, const void *right)
{
  const struct call_target *a = left, *b = right;
  return a->event == b->event && a->count != b->count
             ? COMPARE (b->count, a->count)
             : compare_callees (a, b);
}

/* Add up the targets of TALLY that are alike, and order those of each call by
   falling count.  */
static void
merge_targets (struct tally *tally)
{
  struct call_target *targets = tally->targets.items;
  size_t kept = 0;
  VEC_SORT (&tally->targets, compare_callees);
  for (size_t i = 0; i < tally->targets.n; i++)
    if (kept > 0 && compare_callees (&targets[kept - 1], &targets[i]) == 0)
      targets[kept - 1].count += targets[i].count;
    else
      targets[kept++] = targets[i];
  tally->targets.n = kept;
  VEC_SORT (&tally->targets, compare_target_counts);
}

/* Return how often BLOCK of GRAPH ran, given the count of each of its ARCS. */
static uint64_t
block_count (const struct side_graph *graph, const uint64_t *arcs,
             size_t block)
{
  uint64_t sum = 0;
  for (size_t i = 0; i < graph->blocks[block].n_arcs; i++)
    sum += arcs[graph->blocks[block].first_arc + i];
  return sum;
}

/* Give RESULT the counters of GRAPH's indirect calls.  */
static void
count_indirect_calls (struct function_counts *result, struct tally *tally,
                      const struct side_graph *graph, const uint64_t *arcs)
{
  merge_targets (tally);
  const struct call_target *targets = tally->targets.items;
  size_t next = 0, n_calls = 0;
  bool has_callee = false;
  for (size_t i = 0; i < graph->events.n; i++)
    {
      const struct side_event *event = &graph->events.items[i];
      if (event->kind != EVENT_CALL || event->callee_name)
        continue;
      n_calls++;
      uint64_t left = block_count (graph, arcs, event->block);
      VEC_PUSH (&result->indirect_calls, left);
      size_t n_at = result->indirect_calls.n;
      VEC_PUSH (&result->indirect_calls, 0);
      for (; next < tally->targets.n && targets[next].event == i; next++)
        {
          uint64_t count
              = (uint64_t)MIN (targets[next].count + 0.5, (double)left);
          count = MIN (count, left);
          if (!targets[next].callee || count == 0
              || result->indirect_calls.items[n_at] == MOST_CALLEES)
            continue;
          left -= count;
          result->indirect_calls.items[n_at]++;
          VEC_PUSH (&result->indirect_calls, targets[next].callee->ident);
          VEC_PUSH (&result->indirect_calls, count);
          has_callee = true;
        }
    }
  /* Once a function has one kind of value counter, GCC takes the others for 0.
     It then calls the profile of a remainder corrupt.  Nor does it check how
     many counters of calls there are: it reads past their end.  */
  if (!has_callee || graph->n_remainder_counters > 0
      || n_calls != graph->n_callee_counters)
    VEC_FINI (&result->indirect_calls);
}

/* Solve GRAPH, whose tally has arcs.  Mark each function that it calls.  */
static void
count_function (struct function_counts *result, struct survey *survey,
                const struct side_graph *graph, bool *is_called)
{
  struct tally *tally = &survey->tallies[graph->index];
  uint64_t *arcs = tally_solve (tally, graph);
  result->outcome = arcs ? OUTCOME_COUNTED : OUTCOME_UNSOLVED;
  if (!arcs)
    return;
  for (size_t i = 0; i < graph->arcs.n; i++)
    if (graph->arcs.items[i].has_counter)
      VEC_PUSH (&result->arcs, arcs[i]);
  for (size_t i = 0; i < graph->events.n; i++)
    {
      const struct side_event *event = &graph->events.items[i];
      if (event->callee && block_count (graph, arcs, event->block) > 0)
        is_called[event->callee->index] = true;
    }
  count_indirect_calls (result, tally, graph, arcs);
  free (arcs);
}

/* Mark in MAY_HAVE_RUN each function that has no code, if one that ran has its
   position and its graph.  GCC may have folded two instances of a template:

       template <class T> void fill (T *first, T *last) { ... }
       fill<char> (a, b);
       fill<const char> (c, d);    <- calls the other instance

   Nothing in the image need show that.  */
static void
mark_folded_instances (const struct survey *survey, bool *may_have_run)
{
  const side_graphs *graphs = &survey->build->graphs;
  struct pair_map has_run = { 0 }; /* Holds 1 under a key and a checksum.  */
  for (size_t i = 0; i < graphs->n; i++)
    if (survey->tallies[i].arcs && survey->tallies[i].has_code)
      *pair_map_at (&has_run, graphs->items[i]->key,
                    graphs->items[i]->cfg_checksum)
          = 1;
  for (size_t i = 0; i < graphs->n; i++)
    may_have_run[i] |= survey->tallies[i].is_defined
                       && !survey->tallies[i].has_code
                       && !survey->tallies[i].is_inlined
                       && pair_map_get (&has_run, graphs->items[i]->key,
                                        graphs->items[i]->cfg_checksum);
  pair_map_fini (&has_run);
}

/* Return the outcome of a function whose TALLY has no arcs.  IS_CALLED says
   that it may have been called all the same.  */
static enum outcome
outcome_without_arcs (const struct tally *tally, bool is_called)
{
  if (tally->thunk_calls > 0)
    return OUTCOME_COUNTED;
  if (tally->is_sampled)
    return OUTCOME_NOT_SAMPLED;
  if (tally->ran_unseen || is_called)
    return OUTCOME_UNSEEN;
  return tally->is_defined ? OUTCOME_NEVER_RAN : OUTCOME_NOT_LINKED;
}

void
arc_counts_init (struct arc_counts *counts, struct survey *survey)
{
  const side_graphs *graphs = &survey->build->graphs;
  *counts = (struct arc_counts){
    .n = graphs->n, .functions = xcalloc (graphs->n, sizeof *counts->functions)
  };
  bool *is_called = xcalloc (graphs->n, sizeof *is_called);
  for (size_t i = 0; i < graphs->n; i++)
    if (survey->tallies[i].is_unsolved)
      counts->functions[i].outcome = OUTCOME_UNSOLVED;
    else if (survey->tallies[i].arcs)
      count_function (&counts->functions[i], survey, graphs->items[i],
                      is_called);
  mark_folded_instances (survey, is_called);

  for (size_t i = 0; i < graphs->n; i++)
    {
      struct function_counts *result = &counts->functions[i];
      const struct tally *tally = &survey->tallies[i];
      const struct side_graph *graph = graphs->items[i];
      if (!tally->is_unsolved && !tally->arcs)
        {
          result->outcome = outcome_without_arcs (tally, is_called[i]);
          if (result->outcome <= OUTCOME_NEVER_RAN && graph->is_thunk)
            VEC_PUSH (&result->arcs, tally->thunk_calls);
          else if (result->outcome == OUTCOME_NEVER_RAN)
            for (size_t j = 0; j < graph->arcs.n; j++)
              if (graph->arcs.items[j].has_counter)
                VEC_PUSH (&result->arcs, 0);
        }
      for (size_t j = 0; j < result->arcs.n; j++)
        counts->largest = MAX (counts->largest, result->arcs.items[j]);
    }
  free (is_called);
}

void
arc_counts_fini (struct arc_counts *counts)
{
  for (size_t i = 0; i < counts->n; i++)
    {
      VEC_FINI (&counts->functions[i].arcs);
      VEC_FINI (&counts->functions[i].indirect_calls);
    }
  free (counts->functions);
}
