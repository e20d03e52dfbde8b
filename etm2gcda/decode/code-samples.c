/* Add the samples of one capture to the sampled counts of a profile.  */

#include "config.h"

#include "etm2gcda/decode/code-samples.h"

#include <inttypes.h>

#include "etm2gcda/decode/stack-check.h"
#include "gcov-io/support/phrase.h"

/* A longer period is cut to this, which is minutes of cycles.  No sum of
   periods then wraps before a capture has 2^24 samples of that kind.  */
#define PERIOD_MAX (UINT64_C (1) << 40)

enum
{
  /* An interrupt that the stack does not flag spoils a range now and then.
     Fewer than this percentage of ranges are not worth a warning.  */
  DROPPED_PERCENT_QUIET = 1
};

struct sampled_image
{
  struct image_profile *part;
  /* How many of its ranges, or of its branches that SPE sampled, were checked
     against the code, and how many of them were dropped.  FIRST_DROPPED is the
     address of the first of those.  */
  uint64_t n_checked, n_dropped, first_dropped;
};

/* Adds one sample, whose addresses are mostly in the image of the one before.
 */
struct adder
{
  struct code_samples *samples;
  struct sample_event event;
  uint64_t period;
  uint64_t runs; /* What each range of the sample adds to SAMPLED_RUNS.  */
  /* The latest image, and what belongs to it.  */
  const struct image *image;
  struct sampled_image *sampled;
  struct sampled_counts *counts;
};

void
code_samples_fini (struct code_samples *samples)
{
  VEC_FINI (&samples->images);
  index_map_fini (&samples->image_index);
}

/* Return the item for IMAGE, which lasts until another is added.  */
static struct sampled_image *
find_image (struct code_samples *samples, const struct image *image)
{
  size_t index = index_map_intern (&samples->image_index, pointer_key (image),
                                   samples->images.n);
  if (index == samples->images.n)
    VEC_PUSH (&samples->images,
              (struct sampled_image){
                  .part = profile_image (samples->profile, image) });
  return &samples->images.items[index];
}

void
code_samples_add_pmu (struct code_samples *samples,
                      const struct pmu_sample *sample)
{
  struct image_profile *part = find_image (samples, sample->image)->part;
  if (sample->kind == SAMPLE_LOAD)
    profile_add_load (part, sample->link_addr, sample->latency);
  else
    profile_add_mispredict (part, sample->link_addr);
}

static void
move_to (struct adder *adder, const struct image *image)
{
  if (adder->counts && image == adder->image)
    return;
  adder->image = image;
  adder->sampled = find_image (adder->samples, image);
  adder->counts
      = sampled_counts_for (&adder->sampled->part->sampled, adder->event);
}

/* Return the sum under FIRST and SECOND in TABLE of the latest image.  If it
   is not 0, that pair has already been checked against the code.  */
static uint64_t *
sum_at (struct adder *adder, enum sampled_table table, uint64_t first,
        uint64_t second)
{
  return pair_map_at (&adder->counts->tables[table], first, second);
}

static void
add_saturating (uint64_t *sum, uint64_t value)
{
  *sum += MIN (value, UINT64_MAX - *sum);
}

/* Add the period to SUM, which is in a table of the latest image.  */
static void
observe (struct adder *adder, uint64_t *sum)
{
  add_saturating (sum, adder->period);
  adder->counts->n_observations++;
}

/* Count the branch at FROM to TO, unless the code has no such branch.  Return
   whether it was counted.  */
static bool
add_branch (struct adder *adder, struct image_address from,
            struct image_address to)
{
  uint64_t target = to.image == from.image ? to.link_addr : PROFILE_OUTSIDE;
  move_to (adder, from.image);
  uint64_t *sum = sum_at (adder, SAMPLED_BRANCHES, from.link_addr, target);
  if (*sum == 0
      && !stack_check_branch (from.image, from.link_addr,
                              target != PROFILE_OUTSIDE ? &target : NULL))
    return false;
  observe (adder, sum);
  return true;
}

/* Note that what a sample showed at LINK_ADDR of the latest image was checked
   against the code, and whether it IS_SOUND.  */
static void
note_check (struct adder *adder, uint64_t link_addr, bool is_sound)
{
  adder->sampled->n_checked++;
  if (!is_sound && adder->sampled->n_dropped++ == 0)
    adder->sampled->first_dropped = link_addr;
}

/* Count the code from START up to the branch at LAST.  If not IS_SOUND, that
   branch contradicts the code.  */
static void
add_range (struct adder *adder, struct image_address start,
           struct image_address last, bool is_sound)
{
  move_to (adder, start.image);
  uint64_t *sum
      = is_sound && start.image == last.image
            ? sum_at (adder, SAMPLED_RANGES, start.link_addr, last.link_addr)
            : NULL;
  is_sound = sum
             && (*sum
                 || stack_check_range (start.image, start.link_addr,
                                       last.link_addr));
  note_check (adder, start.link_addr, is_sound);
  adder->samples->profile->stats[STAT_STACK_RANGES]++;
  adder->samples->profile->stats[STAT_STACK_RANGES_DROPPED] += !is_sound;
  if (!is_sound)
    return;
  observe (adder, sum);
  add_saturating (
      sum_at (adder, SAMPLED_RUNS, start.link_addr, last.link_addr),
      adder->runs);
}

/* Nothing says exactly where an exception cut into the code, so the range
   before one is passed over.  The range after one is counted.  */
static void
add_stack (struct adder *adder, const struct stack_entry *stack, size_t depth)
{
  for (size_t i = 0; i < depth; i++)
    {
      if (stack[i].is_exception)
        continue;
      bool is_sound = add_branch (adder, stack[i].from, stack[i].to);
      if (adder->event.method == METHOD_BRANCH_STACKS && i > 0
          && stack[i - 1].to.image)
        add_range (adder, stack[i - 1].to, stack[i].from, is_sound);
    }
}

void
code_samples_add (struct code_samples *samples,
                  const struct code_sample *sample)
{
  struct adder adder = { .samples = samples,
                         .event = sample->event,
                         .period = MIN (MAX (sample->period, 1), PERIOD_MAX) };
  move_to (&adder, sample->pc.image);
  adder.counts->n_samples++;
  observe (&adder, sum_at (&adder, SAMPLED_HITS, sample->pc.link_addr, 0));
  if (sample->outcome == OUTCOME_NOT_TAKEN)
    observe (&adder,
             sum_at (&adder, SAMPLED_NOT_TAKEN, sample->pc.link_addr, 0));
  else if (sample->outcome == OUTCOME_TAKEN)
    note_check (&adder, sample->pc.link_addr,
                add_branch (&adder, sample->pc, sample->target));

  /* Samples of instructions or of cycles fall more often where branches are
     far apart, yet each shows as many ranges.  Dividing by the span undoes
     that. The test is inject.sh.  */
  uint64_t span = sample->span ? sample->span : MAX (sample->depth, 2) - 1;
  adder.runs = MAX (adder.period * SAMPLED_RUN / span, 1);
  add_stack (&adder, sample->stack, sample->depth);
}

static void
report_dropped (const struct sampled_image *sampled, struct diag *diag)
{
  struct image_profile *part = sampled->part;
  double share = percent (sampled->n_dropped, sampled->n_checked);
  /* Without its code an image is held only to the order of its addresses, and
     is not at fault.  */
  bool is_other_build = share > 50 && stack_check_has_code (part->image);
  if (share >= DROPPED_PERCENT_QUIET && part->image != image_unknown ())
    diag_warn (
        diag,
        "%" PRIu64 " of %s (%.1f%%) contradict the code of %s, first at "
        "0x%" PRIx64 "; %s",
        sampled->n_dropped, counted (sampled->n_checked, "sampled path").text,
        share, part->path, sampled->first_dropped,
        is_other_build ? "its samples give no profile; give the build "
                         "that was sampled"
                       : "they are not counted");
  if (is_other_build)
    sampled_set_fini (&part->sampled);
}

void
code_samples_finish (struct code_samples *samples, struct diag *diag)
{
  for (size_t i = 0; i < samples->images.n; i++)
    report_dropped (&samples->images.items[i], diag);
  code_samples_fini (samples);
}
