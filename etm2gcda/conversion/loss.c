/* Warn of trace that was not counted, and fail if there is too much of it.  */

#include "config.h"

#include "etm2gcda/conversion/loss.h"

#include <elf.h>
#include <inttypes.h>
#include <string.h>

#include "etm2gcda/conversion/images.h"
#include "gcov-io/support/phrase.h"

enum
{
  /* Lists in messages stop after this many; --stats has the rest.  */
  MOST_NAMED = 3,
  MOST_MISSING = 10
};

static uint64_t
stream_bytes (const uint64_t stats[N_DECODE_STATS])
{
  return stats[STAT_BYTES_FAST] + stats[STAT_BYTES_OPENCSD];
}

/* Return whether IMAGE is a kernel or a module.  Linux patches those as it
   runs, so they may differ from their files through no fault of the user's. */
static bool
is_kernel (const struct image *image)
{
  return image->elf_type == ET_REL
         || (image->segments.n && image->segments.items[0].link_addr >> 63);
}

/* Return whether most of PART's share of PROFILE contradicts its code.  */
static bool
is_mismatched (const struct profile *profile, const struct image_profile *part)
{
  return part->retracted_segments > profile->stats[STAT_SEGMENTS] / 2
         || part->retracted_atoms > part->instructions;
}

/* Return the image of PROFILE that has most retractions, or NULL if none has
   any.  */
static const struct image_profile *
most_retracted (const struct profile *profile)
{
  const struct image_profile *worst = NULL;
  for (size_t i = 0; i < profile->images.n; i++)
    if (profile->images.items[i]->retracted_segments
        > (worst ? worst->retracted_segments : 0))
      worst = profile->images.items[i];
  return worst;
}

/* Return whether PROFILE is worth having in spite of its retractions, of which
   WORST has most.  */
static bool
is_usable (const struct profile *profile, const struct image_set *images,
           const struct image_profile *worst)
{
  bool has_sound = false, has_sound_given = false, has_wrong_given = false;
  for (size_t i = 0; worst && i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      bool is_given = images_is_given (images, part->image);
      if (is_mismatched (profile, part))
        has_wrong_given |= is_given && !is_kernel (part->image);
      /* The dumps of a snapshot are pieces of one memory, not programs that
         are right or wrong apart.  */
      else if (part->instructions && part != worst
               && (is_given || part->image->kind != IMAGE_FLAT))
        {
          has_sound = true;
          has_sound_given |= is_given;
        }
    }

  /* Another image's counts are kept, unless it is only a library that came
     with a stale program.  */
  if (has_sound)
    return has_sound_given || !has_wrong_given;
  const uint64_t *stats = profile->stats;
  return stats[STAT_BYTES_RETRACTED]
         <= (stream_bytes (stats) - stats[STAT_BYTES_SKIPPED]) / 2;
}

static void
warn_of_mismatches (const struct profile *profile, struct diag *diag)
{
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      if (is_mismatched (profile, part))
        diag_warn (diag,
                   "%s does not match the trace, and ITS COUNTS ARE NOT "
                   "RELIABLE; %s",
                   part->path,
                   is_kernel (part->image)
                       ? "give the build that was booted, or record with perf "
                         "record --kcore"
                       : "give the build that was traced");
    }
}

bool
loss_check_capture (const struct profile *profile,
                    const struct image_set *images, struct diag *diag)
{
  const uint64_t *stats = profile->stats;
  const struct stream_profile *first = NULL;
  for (size_t i = profile->streams.n; i-- > 0;)
    if (profile->streams.items[i].stats[STAT_SEGMENTS_RETRACTED]
        && profile->streams.items[i].retraction_cause)
      first = &profile->streams.items[i];
  if (!first)
    return true;

  char *what = xasprintf (
      "%" PRIu64 " of %s (%.1f%% of the trace) contradict the code, first at "
      "offset 0x%" PRIx64 " of stream %s, where %s",
      stats[STAT_SEGMENTS_RETRACTED],
      counted (stats[STAT_SEGMENTS], "segment").text,
      percent (stats[STAT_BYTES_RETRACTED], stream_bytes (stats)),
      first->retraction_offset, first->name, first->retraction_cause);
  const struct image_profile *worst = most_retracted (profile);
  bool ok = is_usable (profile, images, worst);
  const char *culprit = worst ? worst->path
                        : images->given.n == 1
                            ? images->given.items[0].image->path
                            : "the code";
  if (!ok)
    diag_error (diag,
                "%s does not match the trace: %s; give the build that was "
                "traced, and check its load address, --core and --reg; "
                "%scode that patches itself needs --no-retract",
                culprit, what,
                profile->streams.n > 1 ? "--trace-id picks one core, and "
                                       : "");
  else if (worst && profile->images.n > 1)
    diag_warn (diag, "%s; they are not counted, and most are in %s", what,
               culprit);
  else
    diag_warn (diag, "%s; they are not counted", what);
  if (ok)
    warn_of_mismatches (profile, diag);
  free (what);
  return ok;
}

/* Return the most frequent of PROFILE's unmapped addresses.  */
static struct phrase
list_unmapped (const struct profile *profile)
{
  struct phrase phrase = { "" };
  struct pair_entry *ranked = profile_rank_unmapped (profile);
  for (size_t i = 0; i < MIN (profile->unmapped.n, MOST_NAMED); i++)
    {
      size_t used = strlen (phrase.text);
      snprintf (phrase.text + used, sizeof phrase.text - used, "%s0x%" PRIx64,
                i ? ", " : ", at addresses such as ", ranked[i].first);
    }
  free (ranked);
  return phrase;
}

static int
compare_unmapped_atoms (const void *left, const void *right)
{
  const struct image_profile *a = *(const struct image_profile *const *)left;
  const struct image_profile *b = *(const struct image_profile *const *)right;
  return a->unmapped_atoms != b->unmapped_atoms
             ? COMPARE (b->unmapped_atoms, a->unmapped_atoms)
             : strcmp (a->path, b->path);
}

static void
warn_of_unmapped (const struct profile *profile, struct diag *diag)
{
  const uint64_t *stats = profile->stats;
  VEC (const struct image_profile *) missing = { 0 };
  uint64_t elsewhere = stats[STAT_UNMAPPED_ATOMS];
  for (size_t i = 0; i < profile->images.n; i++)
    if (profile->images.items[i]->unmapped_atoms)
      VEC_PUSH (&missing, profile->images.items[i]);
  VEC_SORT (&missing, compare_unmapped_atoms);

  for (size_t i = 0; i < MIN (missing.n, MOST_MISSING); i++)
    {
      /* Names such as "[heap]" and "//anon" are of memory, not of files.  */
      const char *path = missing.items[i]->path;
      bool is_file = (*path != '[' || strcmp (path, "[vdso]") == 0)
                     && strncmp (path, "//", 2) != 0;
      diag_warn (diag, "%s %s, so %.3g%% of the trace is not counted%s", path,
                 is_file ? "was not found" : "has no code to follow",
                 percent (missing.items[i]->unmapped_atoms, stats[STAT_ATOMS]),
                 is_file ? "; give it with --elf or --sysroot"
                 : strcmp (path, "[patched kernel code]") == 0
                     ? "; record with perf record --kcore"
                     : "");
      elsewhere -= MIN (elsewhere, missing.items[i]->unmapped_atoms);
    }
  for (size_t i = 0; i < profile->images.n; i++)
    if (profile->images.items[i]->image->why_missing)
      diag_warn (diag, "%s; it is not used",
                 profile->images.items[i]->image->why_missing);
  if (elsewhere)
    diag_warn (diag, "%.3g%% of the trace has no image and is not counted%s",
               percent (elsewhere, stats[STAT_ATOMS]),
               missing.n ? "" : list_unmapped (profile).text);
  VEC_FINI (&missing);
}

/* Fail with the reason why PROFILE holds nothing.  */
static bool
explain_empty (const struct profile *profile, const struct settings *settings,
               struct diag *diag)
{
  const uint64_t *stats = profile->stats;
  const char *input
      = settings->inputs.n == 1 ? settings->inputs.items[0] : NULL;
  uint64_t missing_atoms = 0;
  for (size_t i = 0; i < profile->images.n; i++)
    missing_atoms += profile->images.items[i]->unmapped_atoms;

  const char *cause = "the trace shows no instruction being executed";
  if (settings->image_patterns.n
      && stats[STAT_ATOMS] > stats[STAT_UNMAPPED_ATOMS])
    cause = "no image that --image matches has run";
  else if (stats[STAT_SLEEP_SAMPLES])
    cause = "the core was asleep at every sample";
  else if (stream_bytes (stats) == 0)
    cause = "there is neither instruction trace nor a sample";
  else if (stats[STAT_SEGMENTS] == 0)
    cause = "the trace has no sync sequence; capture more of it, shorten the "
            "sync period, or check --input-format";
  else if (missing_atoms > stats[STAT_UNMAPPED_ATOMS] / 2)
    cause = "the images that ran were not found; give them with --elf or "
            "--sysroot";
  else if (stats[STAT_UNMAPPED_ATOMS] || profile->unmapped.n)
    return diag_error_in (
        diag, input,
        "nothing was counted: no image has the code that ran%s; %s",
        list_unmapped (profile).text,
        settings->images.n
            ? "the ELF file does not match the trace, or was loaded elsewhere "
              "and needs --elf=FILE@BIAS"
            : "give it with --elf or --sysroot");
  else if (settings->capture.processes.n)
    cause = "no process that --process names was traced";
  return diag_error_in (diag, input, "nothing was counted: %s", cause);
}

bool
loss_check_run (const struct profile *profile, const struct settings *settings,
                struct diag *diag)
{
  const uint64_t *stats = profile->stats;
  bool is_empty = !profile_instructions (profile) && !profile_samples (profile)
                  && !profile_code_samples (profile);
  if (!is_empty || profile->images.n > settings->images.n)
    warn_of_unmapped (profile, diag);
  if (is_empty)
    return explain_empty (profile, settings, diag);

  if (stats[STAT_OVERFLOWS])
    diag_warn (diag, "the trace has %s; what ran during them is not counted",
               counted (stats[STAT_OVERFLOWS], "overflow").text);
  if (stats[STAT_GAPS])
    diag_warn (diag, "the capture has %s; what ran during them is not counted",
               counted (stats[STAT_GAPS], "gap").text);
  double loss = profile_loss (stats);
  if (loss > settings->max_loss)
    return diag_error (diag,
                       "%.3g%% of the trace was lost, more than --max-loss=%g "
                       "allows: %s skipped, %s retracted, %s and %s",
                       loss, settings->max_loss,
                       counted (stats[STAT_BYTES_SKIPPED], "byte").text,
                       counted (stats[STAT_BYTES_RETRACTED], "byte").text,
                       counted (stats[STAT_OVERFLOWS], "overflow").text,
                       counted (stats[STAT_GAPS], "gap").text);
  return true;
}
