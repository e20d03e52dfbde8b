/* Estimate the ranges and branches of an image from its samples.  */

#include "config.h"

#include "etm2gcda/analysis/samples/estimates.h"

#include <elf.h>

#include "etm2gcda/analysis/samples/events.h"
#include "etm2gcda/analysis/samples/smooth.h"

struct estimator
{
  struct image_profile *estimate;
  const struct event_total *event;
  struct weights weights;
  struct cfg_image *code; /* NULL if the image has no Arm code.  */
  /* The debug information of a stripped image, or NULL.  */
  struct source_image *source;
  /* This numbers the functions that have been smoothed, by their entries.  */
  struct index_map functions;
  /* The sums over all samples, and over those that are taken as they are. */
  double seen, unsmoothed;
};

const struct sampled_counts *
estimate_samples (const struct image_profile *part)
{
  return part->is_estimate ? part->sampled.items[0] : NULL;
}

bool
estimate_is_smoothed (const struct image_profile *part)
{
  return part->image->machine == EM_AARCH64 || part->image->machine == EM_ARM;
}

/* Set *EXTENT to the function at LINK_ADDR, and return whether there is one.
   It may point to *RANGE.  */
static bool
find_function (const struct estimator *estimator, uint64_t link_addr,
               struct source_range *range, struct cfg_extent *extent)
{
  const struct symbol *symbol = symbols_function_at (
      image_symbols (estimator->estimate->image), link_addr);
  if (symbol && symbol->size)
    {
      *range = (struct source_range){ symbol->link_addr,
                                      symbol->link_addr + symbol->size };
      *extent = (struct cfg_extent){ range, 1, symbol->link_addr };
      return true;
    }

  /* An output that needs the debug information reports its faults.  */
  struct diag quiet = { 0 };
  const struct source_scope *scope = NULL;
  if (!estimator->source
      || !source_find_scope (estimator->source, link_addr, &scope, &quiet)
      || !scope)
    return false;
  while (scope->parent)
    scope = scope->parent;
  *extent = (struct cfg_extent){ scope->ranges.items, scope->ranges.n,
                                 scope->entry_pc };
  return true;
}

/* Smooth the function at LINK_ADDR, unless that has been done.  Return false
   if none is known to be there.  */
static bool
smooth_at (struct estimator *estimator, uint64_t link_addr)
{
  struct source_range range;
  struct cfg_extent extent;
  if (!estimator->code
      || !find_function (estimator, link_addr, &range, &extent))
    return false;
  size_t next = estimator->functions.pairs.n;
  if (index_map_intern (&estimator->functions, extent.entry_addr, next)
      == next)
    {
      struct cfg graph;
      cfg_init (&graph, estimator->code, &extent);
      smooth_function (&graph, &estimator->weights, estimator->event->scale,
                       estimator->estimate);
      cfg_fini (&graph);
    }
  return true;
}

/* Return the count for SUM, in a table to which a sample adds MEAN.  */
static uint64_t
count_of (const struct estimator *estimator, uint64_t sum, double mean)
{
  return smooth_count ((double)sum / mean, estimator->event->scale);
}

/* Add the code from START to the instruction at LAST, with COUNT.  */
static void
add_range_as_seen (struct estimator *estimator, uint64_t start, uint64_t last,
                   uint64_t count)
{
  struct profile_range range = { start, last + 1, count, ISA_A64 };
  uint64_t n_insns = 1;
  if (estimator->code)
    {
      struct insn insn;
      range.isa = cfg_image_isa_at (estimator->code, start);
      range.end = start;
      for (n_insns = 0; range.end <= last
                        && image_insn (estimator->estimate->image, range.end,
                                       range.isa, &insn);
           n_insns++)
        range.end += insn.size;
    }
  profile_add_range (estimator->estimate, range, n_insns);
}

static void
add_counts (struct estimator *estimator, const struct sampled_counts *counts)
{
  bool has_ranges = counts->event.method == METHOD_BRANCH_STACKS;
  const struct pair_map *seen
      = &counts->tables[has_ranges ? SAMPLED_RUNS : SAMPLED_HITS];
  const struct event_total *event = estimator->event;
  double mean = has_ranges ? event->mean_runs : event->mean_period;
  for (size_t i = 0; i < seen->n; i++)
    {
      const struct pair_entry *entry = &seen->entries[i];
      uint64_t last = has_ranges ? entry->second : entry->first;
      /* Assembly code may run on from one function into the next.  */
      bool is_smoothed = smooth_at (estimator, entry->first);
      if (!smooth_at (estimator, last) && !is_smoothed)
        {
          add_range_as_seen (estimator, entry->first, last,
                             count_of (estimator, entry->value, mean));
          estimator->unsmoothed += (double)entry->value;
        }
      estimator->seen += (double)entry->value;
    }

  /* The branches that a filter chose are not on the scale of the hits.  */
  const struct pair_map *branches = &counts->tables[SAMPLED_BRANCHES];
  for (size_t i = 0; counts->event.method != METHOD_PCS && i < branches->n;
       i++)
    {
      const struct pair_entry *entry = &branches->entries[i];
      if (!smooth_at (estimator, entry->first))
        profile_add_branch (
            estimator->estimate,
            (struct profile_branch){
                entry->first, entry->second,
                count_of (estimator, entry->value, event->mean_period) });
    }
}

/* Give ESTIMATE a copy of COUNTS in which MEAN_PERIOD counts 1.  */
static void
keep_samples (struct image_profile *estimate,
              const struct sampled_counts *counts, double mean_period)
{
  struct sampled_counts *copy
      = sampled_counts_for (&estimate->sampled, counts->event);
  copy->n_samples = counts->n_samples;
  copy->n_observations = counts->n_observations;
  for (size_t table = 0; table < N_SAMPLED_TABLES; table++)
    for (size_t i = 0; i < counts->tables[table].n; i++)
      {
        const struct pair_entry *entry = &counts->tables[table].entries[i];
        *pair_map_at (&copy->tables[table], entry->first, entry->second)
            = smooth_count ((double)entry->value / mean_period, 1);
      }
}

/* Give ESTIMATOR, whose image has Arm code, what it needs to find functions.
 */
static void
open_code (struct estimator *estimator, struct source_set *sources,
           struct diag *diag)
{
  const struct image *image = estimator->estimate->image;
  /* The estimate has no spans until it is sealed, so the flow graphs come from
     the code alone.  */
  estimator->code = cfg_image_new (estimator->estimate);
  /* Mapping symbols go when an image is stripped.  */
  if (sources && image_symbols (image)->markers.n == 0)
    estimator->source = source_set_open (sources, image, NULL, diag);
}

/* Branch stacks show whole ranges, and lose little without smoothing.  */
static void
warn_of_unsmoothed (const struct estimator *estimator, struct diag *diag)
{
  if (estimator->code && estimator->event->event.method != METHOD_BRANCH_STACKS
      && estimator->unsmoothed > estimator->seen / 2)
    diag_warn (diag,
               "%s: %.0f%% of its samples are in no known function, and count "
               "only for their own instructions; give it unstripped",
               estimator->estimate->path,
               100 * estimator->unsmoothed / estimator->seen);
}

static struct image_profile *
estimate_new (const struct image_profile *part,
              const struct sampled_counts *counts,
              const struct event_total *event, struct source_set *sources,
              struct diag *diag)
{
  struct estimator estimator
      = { .estimate = image_profile_new (part->image), .event = event };
  struct image_profile *estimate = estimator.estimate;
  free (estimate->path);
  estimate->path = xstrdup (part->path);
  estimate->is_estimate = true;
  if (estimate_is_smoothed (estimate))
    open_code (&estimator, sources, diag);
  weights_init (&estimator.weights, counts, event);
  add_counts (&estimator, counts);
  keep_samples (estimate, counts, event->mean_period);
  pair_map_add (&estimate->samples, &part->samples);
  image_profile_seal (estimate);
  warn_of_unsmoothed (&estimator, diag);

  weights_fini (&estimator.weights);
  cfg_image_free (estimator.code);
  index_map_fini (&estimator.functions);
  return estimate;
}

bool
estimates_init (struct estimates *estimates, const struct profile *profile,
                struct source_set *sources, const char *event,
                struct diag *diag)
{
  struct event_total chosen;
  *estimates = (struct estimates){ 0 };
  if (!events_choose (profile, event, &chosen, diag))
    return false;
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      const struct sampled_counts *counts
          = chosen.n_samples ? events_counts_in (part, chosen.event) : NULL;
      VEC_PUSH (&estimates->parts,
                counts ? estimate_new (part, counts, &chosen, sources, diag)
                       : part);
    }
  return true;
}

void
estimates_fini (struct estimates *estimates)
{
  for (size_t i = 0; i < estimates->parts.n; i++)
    if (estimates->parts.items[i]->is_estimate)
      image_profile_free ((struct image_profile *)estimates->parts.items[i]);
  VEC_FINI (&estimates->parts);
}
