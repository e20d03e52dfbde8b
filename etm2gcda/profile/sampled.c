/* The counts that samples give of an image.  */

#include "config.h"

#include "etm2gcda/profile/sampled.h"

void
sampled_set_fini (sampled_set *set)
{
  for (size_t i = 0; i < set->n; i++)
    {
      for (size_t table = 0; table < N_SAMPLED_TABLES; table++)
        pair_map_fini (&set->items[i]->tables[table]);
      free ((char *)set->items[i]->event.name);
      free (set->items[i]);
    }
  VEC_FINI (set);
}

static int
compare_events (struct sample_event a, struct sample_event b)
{
  return a.method != b.method ? COMPARE (a.method, b.method)
                              : strcmp (a.name, b.name);
}

struct sampled_counts *
sampled_counts_for (sampled_set *set, struct sample_event event)
{
  for (size_t i = 0; i < set->n; i++)
    if (compare_events (set->items[i]->event, event) == 0)
      return set->items[i];
  struct sampled_counts *counts = xcalloc (1, sizeof *counts);
  counts->event = (struct sample_event){ event.method, xstrdup (event.name) };
  VEC_PUSH (set, counts);
  return counts;
}

void
sampled_set_add (sampled_set *set, const sampled_set *other)
{
  for (size_t i = 0; i < other->n; i++)
    {
      const struct sampled_counts *from = other->items[i];
      struct sampled_counts *counts = sampled_counts_for (set, from->event);
      counts->n_samples += from->n_samples;
      counts->n_observations += from->n_observations;
      for (size_t table = 0; table < N_SAMPLED_TABLES; table++)
        pair_map_add (&counts->tables[table], &from->tables[table]);
    }
}

uint64_t
sampled_set_count (const sampled_set *set)
{
  uint64_t count = 0;
  for (size_t i = 0; i < set->n; i++)
    count += set->items[i]->n_samples;
  return count;
}

static int
compare_counts (const void *left, const void *right)
{
  return compare_events ((*(struct sampled_counts *const *)left)->event,
                         (*(struct sampled_counts *const *)right)->event);
}

void
sampled_set_sort (sampled_set *set)
{
  VEC_SORT (set, compare_counts);
  for (size_t i = 0; i < set->n; i++)
    for (size_t table = 0; table < N_SAMPLED_TABLES; table++)
      pair_map_sort (&set->items[i]->tables[table]);
}
