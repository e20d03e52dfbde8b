/* The fuzz target that takes the samples of a perf.data all the way to
   estimated counts.  Its seeds map a program in the scratch folder.  */

#include "config.h"

#include "etm2gcda/analysis/samples/estimates.h"
#include "etm2gcda/analysis/samples/events.h"
#include "etm2gcda/capture/capture.h"
#include "etm2gcda/decode/decoder.h"
#include "testsuite/fuzz/targets.h"

static bool
read_samples (struct profile *profile, struct image_set *images,
              struct diag *diag)
{
  const struct capture_options options = { .format = "perf", .trace_id = -1 };
  struct capture capture = { .options = &options, .images = images };
  capture.sink = decoder_new ((struct decoder_options){
      .profile = profile, .images = images, .n_threads = 1 });
  struct input in;
  fuzz_require (input_init (&in, "input", diag), "the input opens");
  bool ok = capture_read_file (&capture, &in, diag);
  input_fini (&in);
  capture.sink->destroy (capture.sink);
  free (capture.report.host_cpu);
  free (capture.report.hostname);
  free (capture.report.kernel_version);
  return ok;
}

/* Return whether PART is an estimate that has counts.  */
static bool
check_estimate (const struct image_profile *part)
{
  if (!part->is_estimate)
    return false;
  for (size_t i = 0; i < part->ranges.n; i++)
    fuzz_require (part->ranges.items[i].count <= INT64_MAX,
                  "no estimate is negative");
  for (size_t i = 0; i < part->branches.n; i++)
    fuzz_require (part->branches.items[i].count <= INT64_MAX,
                  "no estimate of a branch is negative");
  return part->spans.n > 0;
}

FUZZ_TARGET (samples)
{
  struct diag diag = { 0 };
  struct profile profile = { 0 };
  struct image_set images = { 0 };
  struct estimates estimates = { 0 };
  bool has_counts = false;
  fuzz_write_file ("input", data, size);
  if (read_samples (&profile, &images, &diag))
    {
      profile_seal (&profile);
      fuzz_require (
          events_report (&profile, NULL, &diag)
              && estimates_init (&estimates, &profile, NULL, NULL, &diag),
          "any samples give an estimate");
      for (size_t i = 0; i < estimates.parts.n; i++)
        has_counts |= check_estimate (estimates.parts.items[i]);
    }
  estimates_fini (&estimates);
  profile_fini (&profile);
  image_set_fini (&images);
  return has_counts;
}
