/* Choose the sampled event that profiles are made from.  */

#include "config.h"

#include "etm2gcda/analysis/samples/events.h"

#include <math.h>
#include <stdio.h>

#include "gcov-io/support/cursor.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/phrase.h"

/* The scale is held within these bounds.  The lower one leaves room
   below a single sample for the blocks that have none.  */
#define SCALE_MIN 64.0
#define SCALE_MAX 0x1p24

static const struct
{
  const char *noun;
  /* With fewer samples than this, code that does 0.01% of the work, and which
     compilers still take to be hot, expects less than one.  A branch stack has
     ten entries or more.  */
  uint64_t enough;
} methods[N_SAMPLE_METHODS]
    = { [METHOD_BRANCH_STACKS] = { "branch stack", 1000 },
        [METHOD_SPE] = { "SPE sample", 10000 },
        [METHOD_PCS] = { "PC sample", 10000 } };

static bool
is_same_event (struct sample_event a, struct sample_event b)
{
  return a.method == b.method && strcmp (a.name, b.name) == 0;
}

const struct sampled_counts *
events_counts_in (const struct image_profile *part, struct sample_event event)
{
  for (size_t i = 0; i < part->sampled.n; i++)
    if (is_same_event (part->sampled.items[i]->event, event))
      return part->sampled.items[i];
  return NULL;
}

/* Return whether EVENT happens in some code far more often than in other code
   that runs as often.  */
static bool
is_biased (struct sample_event event)
{
  static const char *const marks[]
      = { "miss",  "mis_pred", "misp", "refill", "fault",   "stall",
          "cache", "mem-",     "mem_", "switch", "filtered" };
  for (size_t i = 0; i < ARRAY_SIZE (marks); i++)
    if (strcasestr (event.name, marks[i]))
      return true;
  return false;
}

/* Return whether A makes the better profile than B.  */
static bool
is_better (const struct sampled_counts *a, const struct sampled_counts *b)
{
  if (is_biased (a->event) != is_biased (b->event))
    return is_biased (b->event);
  if (a->event.method != b->event.method)
    return a->event.method < b->event.method;
  return a->n_samples > b->n_samples;
}

/* Fill TOTALS with the number of samples of each event of PROFILE.  */
static void
count_events (const struct profile *profile, sampled_set *totals)
{
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const sampled_set *set = &profile->images.items[i]->sampled;
      for (size_t j = 0; j < set->n; j++)
        sampled_counts_for (totals, set->items[j]->event)->n_samples
            += set->items[j]->n_samples;
    }
  sampled_set_sort (totals);
}

static double
table_sum (const struct pair_map *table)
{
  double sum = 0;
  for (size_t i = 0; i < table->n; i++)
    sum += (double)table->entries[i].value;
  return sum;
}

static struct event_total
total_of (const struct profile *profile, struct sample_event event)
{
  struct event_total total = { 0 };
  double sums[N_SAMPLED_TABLES] = { 0 }, n_observations = 0;
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct sampled_counts *counts
          = events_counts_in (profile->images.items[i], event);
      if (!counts)
        continue;
      total.event = counts->event;
      total.n_samples += counts->n_samples;
      if (profile->images.items[i]->image->kind == IMAGE_MISSING)
        total.n_missing += counts->n_samples;
      n_observations += (double)counts->n_observations;
      for (size_t table = 0; table < N_SAMPLED_TABLES; table++)
        sums[table] += table_sum (&counts->tables[table]);
    }
  double periods = sums[SAMPLED_HITS] + sums[SAMPLED_RANGES]
                   + sums[SAMPLED_BRANCHES] + sums[SAMPLED_NOT_TAKEN];
  total.mean_period = fmax (periods / fmax (n_observations, 1), 1);
  double n_ranges = sums[SAMPLED_RANGES] / total.mean_period;
  total.mean_runs = n_ranges > 0 ? fmax (sums[SAMPLED_RUNS] / n_ranges, 1) : 1;

  total.scale = event.method == METHOD_BRANCH_STACKS
                    ? total.mean_runs / SAMPLED_RUN
                    : total.mean_period;
  total.scale = fmin (fmax (total.scale, SCALE_MIN), SCALE_MAX);
  return total;
}

/* Return the names of the events of TOTALS, as far as they fit.  */
static struct phrase
list_events (const sampled_set *totals)
{
  struct phrase phrase = { "" };
  for (size_t i = 0; i < totals->n; i++)
    {
      size_t used = strlen (phrase.text);
      snprintf (phrase.text + used, sizeof phrase.text - used, "%s%s",
                i ? ", " : "", totals->items[i]->event.name);
    }
  return phrase;
}

static bool
is_called (struct sample_event event, const char *name)
{
  size_t length = sample_event_name_length (name);
  return strlen (event.name) == length
         && strncmp (event.name, name, length) == 0;
}

/* Act as events_choose, given the TOTALS of PROFILE's events.  */
static bool
choose (const struct profile *profile, const sampled_set *totals,
        const char *name, struct event_total *chosen, struct diag *diag)
{
  const struct sampled_counts *best = NULL;
  *chosen = (struct event_total){ 0 };
  if (!name && profile_instructions (profile))
    return true;
  for (size_t i = 0; i < totals->n; i++)
    if ((!name || is_called (totals->items[i]->event, name))
        && (!best || is_better (totals->items[i], best)))
      best = totals->items[i];
  if (best)
    *chosen = total_of (profile, best->event);
  else if (name)
    return diag_error (diag, "--event: there are no samples of %s; %s%s", name,
                       totals->n ? "the events are " : "nothing was sampled",
                       list_events (totals).text);
  return true;
}

bool
events_choose (const struct profile *profile, const char *name,
               struct event_total *chosen, struct diag *diag)
{
  sampled_set totals = { 0 };
  count_events (profile, &totals);
  bool ok = choose (profile, &totals, name, chosen, diag);
  sampled_set_fini (&totals);
  return ok;
}

static void
warn_of_quality (const struct event_total *chosen, struct diag *diag)
{
  const char *noun = methods[chosen->event.method].noun;
  uint64_t enough = methods[chosen->event.method].enough;
  if (chosen->n_samples < enough)
    diag_warn (diag,
               "too few samples for a reliable profile: %s, where %s or more "
               "are needed; record for longer, or with a shorter period",
               counted (chosen->n_samples, noun).text,
               counted (enough, noun).text);
  if (chosen->n_missing)
    diag_note (diag, "%.3g%% of the samples are in code that has no image",
               percent (chosen->n_missing, chosen->n_samples));
  if (is_biased (chosen->event))
    diag_warn (
        diag,
        "the samples of %s show where that event happens, not how "
        "often code runs; for a compiler, sample branches, instructions "
        "or cycles",
        chosen->event.name);
}

/* Warn of each build that PROFILE has twice: with samples by file offset, from
   a run that lacked its file, and as that file.  */
static void
warn_of_late_images (const struct profile *profile, struct diag *diag)
{
  struct ptr_map found = { 0 };
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      if (part->image->kind == IMAGE_ELF && part->id.build_id_size)
        ptr_map_set (&found, load_le64 (part->id.build_id), part);
    }
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      const struct image_profile *twin
          = ptr_map_get (&found, load_le64 (part->id.build_id));
      if (part->image->kind == IMAGE_MISSING && part->sampled.n && twin
          && image_id_same (&part->id, &twin->id))
        diag_warn (diag,
                   "a trace profile was made without %s, so its samples there "
                   "cannot be placed now; convert that recording again",
                   part->path);
    }
  ptr_map_fini (&found);
}

bool
events_report (const struct profile *profile, const char *name,
               struct diag *diag)
{
  sampled_set totals = { 0 };
  struct event_total chosen;
  count_events (profile, &totals);
  bool ok = choose (profile, &totals, name, &chosen, diag);
  if (ok && !name && totals.n > (chosen.n_samples > 0))
    diag_note (
        diag, "profiles are made from %s%s alone; --event chooses among %s",
        chosen.n_samples ? "the samples of " : "the trace",
        chosen.n_samples ? chosen.event.name : "", list_events (&totals).text);
  if (ok && chosen.n_samples)
    {
      warn_of_quality (&chosen, diag);
      warn_of_late_images (profile, diag);
    }
  sampled_set_fini (&totals);
  return ok;
}
