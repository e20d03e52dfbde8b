/* Read every input of a run into its profile.  */

#include "config.h"

#include "etm2gcda/cli/inputs.h"

#include <pthread.h>
#include <sys/stat.h>

#include "etm2gcda/cli/summary.h"
#include "etm2gcda/decode/decoder.h"
#include "etm2gcda/output/elements/elements.h"
#include "etm2gcda/profile/load.h"

struct reading
{
  struct run *run;
  struct trace_sink *elements; /* Or NULL.  */
  pthread_t preloader;
  bool is_preloading;
};

/* Fail if an output from FIRST on would replace PATH, which cannot be made
   again.  */
static bool
check_not_output (const struct options *options, const char *path,
                  enum output_kind first, struct diag *diag)
{
  struct stat input, output;
  if (stat (path, &input) != 0 || !S_ISREG (input.st_mode))
    return true;
  for (size_t i = first; i < N_OUTPUTS; i++)
    if (options->outputs[i] && stat (options->outputs[i], &output) == 0
        && output.st_dev == input.st_dev && output.st_ino == input.st_ino)
      return diag_error_in (diag, path,
                            "an output would overwrite this input; give the "
                            "output another name");
  return true;
}

/* Return whether OPTIONS name an output from FIRST on that needs source.  */
static bool
needs_source (const struct options *options, enum output_kind first)
{
  for (size_t kind = first; kind <= OUTPUT_LLVM; kind++)
    if (options->outputs[kind])
      return true;
  return false;
}

static void *
preload_sources (void *data)
{
  struct run *run = data;
  for (size_t i = 0; i < run->images.given.n; i++)
    source_set_preload (run->sources, run->images.given.items[i].image,
                        needs_source (run->options, OUTPUT_GCOV));
  return NULL;
}

/* Read the debug information beside the decode, if it will be needed.  */
static void
start_preload (void *data)
{
  struct reading *reading = data;
  const struct options *options = reading->run->options;
  if (needs_source (options, OUTPUT_PROFILE) && options->n_threads > 1
      && !options->elements && !reading->is_preloading)
    reading->is_preloading = pthread_create (&reading->preloader, NULL,
                                             preload_sources, reading->run)
                             == 0;
}

/* Decode the capture PATH as HOW says.  It is the file IN, or a snapshot if
   that is NULL.  */
static bool
decode (struct run *run, struct decoder_options how, const char *path,
        struct input *in, struct diag *diag)
{
  struct capture capture = { .options = &run->options->capture,
                             .images = &run->images,
                             .sink = decoder_new (how) };
  struct capture_report *report = &capture.report;
  bool ok = in ? capture_read_file (&capture, in, diag)
               : capture_read_snapshot (&capture, path, diag);
  capture.sink->destroy (capture.sink);
  diag_set_file (diag, path);

  if (how.profile)
    {
      how.profile->stats[STAT_BYTES_READ] += report->bytes_read;
      how.profile->stats[STAT_GAPS] += report->gaps;
    }
  profile_add_host (&run->profile, report->host_cpu, report->hostname,
                    report->kernel_version);
  free (report->host_cpu);
  free (report->hostname);
  free (report->kernel_version);
  return ok;
}

/* The memory dumps of the snapshot PATH contradict its trace, as DIAG says.
   They were taken after the trace, and the user has no better code to give, so
   decode it again the way a debugger would.  */
static bool
decode_on_trust (struct run *run, struct decoder_options how, const char *path,
                 struct diag *diag)
{
  struct diag quiet = { .file = path };
  diag_set_file (diag, NULL);
  diag_warn (diag, "%s", diag->message);
  diag_set_file (diag, path);
  diag_warn (diag,
             "its only code is its own dumps, so nothing is retracted and "
             "THE COUNTS ARE NOT RELIABLE; give the code with --elf");
  profile_fini (how.profile);
  how.no_retract = true;
  how.observer = NULL;
  return decode (run, how, path, NULL, &quiet)
         || diag_error_in (diag, NULL, "%s", quiet.message);
}

static bool
read_capture (struct reading *reading, const char *path, struct input *in,
              struct diag *diag)
{
  struct run *run = reading->run;
  const struct options *options = run->options;
  struct profile profile = { 0 };
  struct decoder_options how
      = { .profile = options_want_profile (options) ? &profile : NULL,
          .images = &run->images,
          .only_opencsd = options->only_opencsd,
          .no_retract = options->no_retract,
          .n_threads = options->n_threads,
          .observer = reading->elements,
          .on_fast_engine = start_preload,
          .data = reading };

  bool ok = check_not_output (options, path, OUTPUT_PROFILE, diag)
            && decode (run, how, path, in, diag);
  if (ok && !summary_check_capture (&profile, &run->images, diag))
    ok = !in && run->images.given.n == 0
         && decode_on_trust (run, how, path, diag);
  profile_add (&run->profile, &profile);
  profile_fini (&profile);
  return ok;
}

static bool
read_input (struct reading *reading, const char *path, struct diag *diag)
{
  enum
  {
    HEAD_SIZE = 16
  };
  struct run *run = reading->run;
  struct input in;
  const uint8_t *head;
  size_t size;
  if (capture_is_snapshot (path))
    return read_capture (reading, path, NULL, diag);
  if (!input_init (&in, path, diag))
    return false;

  console_watch (&run->console, &in);
  bool ok = input_peek (&in, HEAD_SIZE, &head, &size, diag);
  if (ok && !profile_file_detect (head, size))
    ok = read_capture (reading, path, &in, diag);
  else if (ok && run->options->elements)
    ok = diag_error (diag, "a trace profile holds counts, not elements; give "
                           "--elements the capture");
  else if (ok) /* Only a sum that includes a profile may replace it.  */
    ok = check_not_output (run->options, path, OUTPUT_PROFILE + 1, diag)
         && profile_load (&run->profile, &run->images, &in, diag);
  input_fini (&in);
  return ok;
}

bool
inputs_read (struct run *run, struct diag *diag)
{
  const struct options *options = run->options;
  struct reading reading = { .run = run };
  if (options->elements)
    reading.elements
        = elements_sink_new (stdout, options->element_mask,
                             options->list_instructions, run->sources);

  bool ok = true;
  for (size_t i = 0; ok && i < options->images.n; i++)
    ok = check_not_output (options, options->images.items[i].path,
                           OUTPUT_PROFILE, diag);
  for (size_t i = 0; ok && i < options->inputs.n; i++)
    {
      diag_set_file (diag, options->inputs.items[i]);
      image_set_forget_claims (&run->images);
      ok = read_input (&reading, options->inputs.items[i], diag);
    }
  diag_set_file (diag, NULL);
  console_clear (&run->console);

  if (reading.is_preloading)
    {
      source_set_stop_preload (run->sources);
      pthread_join (reading.preloader, NULL);
    }
  if (reading.elements)
    reading.elements->destroy (reading.elements);
  return ok;
}
