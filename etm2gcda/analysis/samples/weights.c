/* What the samples of one event say about each instruction of an image.  */

#include "config.h"

#include "etm2gcda/analysis/samples/weights.h"

#include <math.h>

static void
add_up_ranges (struct weights *weights)
{
  const struct pair_map *ranges = &weights->counts->tables[SAMPLED_RUNS];
  struct u64_map changes = { 0 };
  for (size_t i = 0; i < ranges->n; i++)
    {
      const struct pair_entry *range = &ranges->entries[i];
      *u64_map_at (&changes, range->first) += range->value;
      *u64_map_at (&changes, range->second + 1) -= range->value;
      *u64_map_at (&weights->range_ends, range->second) += range->value;
    }
  pair_map_sort (&changes.pairs);

  uint64_t sum = 0;
  for (size_t i = 0; i < changes.pairs.n; i++)
    {
      sum += changes.pairs.entries[i].value;
      VEC_PUSH (
          &weights->steps,
          (struct weights_step){ changes.pairs.entries[i].first,
                                 (double)sum / weights->event->mean_runs });
    }
  u64_map_fini (&changes);
}

static enum weights_kind
kind_of (struct sample_event event)
{
  if (event.method == METHOD_PCS)
    return WEIGHTS_OF_INSTRUCTIONS;
  return event.method == METHOD_BRANCH_STACKS
                 || strcmp (event.name, SPE_EVENT_BRANCHES) == 0
             ? WEIGHTS_OF_BRANCHES
             : WEIGHTS_OF_OPERATIONS;
}

void
weights_init (struct weights *weights, const struct sampled_counts *counts,
              const struct event_total *event)
{
  *weights = (struct weights){ .kind = kind_of (counts->event),
                               .counts = counts,
                               .event = event };
  add_up_ranges (weights);
}

void
weights_fini (struct weights *weights)
{
  VEC_FINI (&weights->steps);
  u64_map_fini (&weights->range_ends);
}

double
weights_ran (const struct weights *weights, uint64_t link_addr)
{
  const struct sampled_counts *counts = weights->counts;
  if (counts->event.method != METHOD_BRANCH_STACKS)
    return (double)pair_map_get (&counts->tables[SAMPLED_HITS], link_addr, 0)
           / weights->event->mean_period;
  size_t above
      = count_up_to (VEC_KEYS (&weights->steps, link_addr), link_addr);
  return above ? weights->steps.items[above - 1].weight : 0;
}

double
weights_taken (const struct weights *weights, uint64_t link_addr)
{
  if (weights->counts->event.method == METHOD_BRANCH_STACKS)
    return fmin ((double)u64_map_get (&weights->range_ends, link_addr)
                     / weights->event->mean_runs,
                 weights_ran (weights, link_addr));
  size_t count;
  double sum;
  weights_targets (weights, link_addr, &count, &sum);
  return fmin (sum / weights->event->mean_period,
               weights_ran (weights, link_addr));
}

const struct pair_entry *
weights_targets (const struct weights *weights, uint64_t link_addr,
                 size_t *count, double *sum)
{
  const struct pair_map *branches = &weights->counts->tables[SAMPLED_BRANCHES];
  size_t end
      = count_up_to (branches->entries, branches->n, sizeof *branches->entries,
                     offsetof (struct pair_entry, first), link_addr);
  size_t start = end;
  *sum = 0;
  while (start && branches->entries[start - 1].first == link_addr)
    *sum += (double)branches->entries[--start].value;
  *count = end - start;
  return *count ? &branches->entries[start] : NULL;
}
