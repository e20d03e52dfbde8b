/* Read every input of a conversion into its profile.  */

#include "config.h"

#include "etm2gcda/conversion/inputs.h"

#include <pthread.h>
#include <sys/stat.h>

#include "etm2gcda/conversion/loss.h"
#include "etm2gcda/decode/decoder.h"
#include "etm2gcda/output/elements/elements.h"
#include "etm2gcda/profile/load.h"

struct reading
{
  struct conversion *conversion;
  struct trace_sink *elements; /* Or NULL.  */
  pthread_t preloader;
  bool is_preloading;
};

/* Fail if an output from FIRST on would replace PATH, which cannot be made
   again.  */
static bool
check_not_output (const struct settings *settings, const char *path,
                  enum output_kind first, struct diag *diag)
{
  struct stat input, output;
  if (stat (path, &input) != 0 || !S_ISREG (input.st_mode))
    return true;
  for (size_t i = first; i < N_OUTPUTS; i++)
    if (settings->outputs[i] && stat (settings->outputs[i], &output) == 0
        && output.st_dev == input.st_dev && output.st_ino == input.st_ino)
      return diag_error_in (diag, path,
                            "an output would overwrite this input; give the "
                            "output another name");
  return true;
}

/* Return the most that an output of SETTINGS needs of the source.  */
static enum source_need
source_need (const struct settings *settings)
{
  enum source_need need = NEEDS_NO_SOURCE;
  for (size_t kind = 0; kind < N_OUTPUTS; kind++)
    if (settings->outputs[kind])
      need = MAX (need, output_formats[kind].source_need);
  return need;
}

static void *
preload_sources (void *data)
{
  struct conversion *conversion = data;
  for (size_t i = 0; i < conversion->images.given.n; i++)
    source_set_preload (conversion->sources,
                        conversion->images.given.items[i].image,
                        source_need (conversion->settings) == NEEDS_SCOPES);
  return NULL;
}

/* Read the debug information beside the decode, if it will be needed.  */
static void
start_preload (void *data)
{
  struct reading *reading = data;
  const struct settings *settings = reading->conversion->settings;
  if (source_need (settings) != NEEDS_NO_SOURCE && settings->n_threads > 1
      && !settings->elements && !reading->is_preloading)
    reading->is_preloading
        = pthread_create (&reading->preloader, NULL, preload_sources,
                          reading->conversion)
          == 0;
}

/* Decode the capture PATH as HOW says.  It is the file IN, or a snapshot if
   that is NULL.  */
static bool
decode (struct conversion *conversion, struct decoder_options how,
        const char *path, struct input *in, struct diag *diag)
{
  struct capture capture = { .options = &conversion->settings->capture,
                             .images = &conversion->images,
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
  profile_add_host (&conversion->profile, report->host_cpu, report->hostname,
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
decode_on_trust (struct conversion *conversion, struct decoder_options how,
                 const char *path, struct diag *diag)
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
  return decode (conversion, how, path, NULL, &quiet)
         || diag_error_in (diag, NULL, "%s", quiet.message);
}

static bool
read_capture (struct reading *reading, const char *path, struct input *in,
              struct diag *diag)
{
  struct conversion *conversion = reading->conversion;
  const struct settings *settings = conversion->settings;
  struct profile profile = { 0 };
  struct decoder_options how
      = { .profile = settings_want_profile (settings) ? &profile : NULL,
          .images = &conversion->images,
          .only_opencsd = settings->only_opencsd,
          .no_retract = settings->no_retract,
          .n_threads = settings->n_threads,
          .observer = reading->elements,
          .on_fast_engine = start_preload,
          .data = reading };

  bool ok = check_not_output (settings, path, OUTPUT_PROFILE, diag)
            && decode (conversion, how, path, in, diag);
  if (ok && !loss_check_capture (&profile, &conversion->images, diag))
    ok = !in && conversion->images.given.n == 0
         && decode_on_trust (conversion, how, path, diag);
  profile_add (&conversion->profile, &profile);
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
  struct conversion *conversion = reading->conversion;
  struct input in;
  const uint8_t *head;
  size_t size;
  if (capture_is_snapshot (path))
    return read_capture (reading, path, NULL, diag);
  if (!input_init (&in, path, diag))
    return false;

  in.progress = conversion->watcher.update;
  in.progress_data = conversion->watcher.data;
  bool ok = input_decompress (&in, diag)
            && input_peek (&in, HEAD_SIZE, &head, &size, diag);
  if (ok && !profile_file_detect (head, size))
    ok = read_capture (reading, path, &in, diag);
  else if (ok && conversion->settings->elements)
    ok = diag_error (diag, "a trace profile holds counts, not elements; give "
                           "--elements the capture");
  else if (ok) /* Only a sum that includes a profile may replace it.  */
    ok = check_not_output (conversion->settings, path, OUTPUT_PROFILE + 1,
                           diag)
         && profile_load (&conversion->profile, &conversion->images, &in,
                          diag);
  input_fini (&in);
  return ok;
}

bool
inputs_read (struct conversion *conversion, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  struct reading reading = { .conversion = conversion };
  if (settings->elements)
    reading.elements
        = elements_sink_new (stdout, settings->element_mask,
                             settings->list_instructions, conversion->sources);

  bool ok = true;
  for (size_t i = 0; ok && i < settings->images.n; i++)
    ok = check_not_output (settings, settings->images.items[i].path,
                           OUTPUT_PROFILE, diag);
  for (size_t i = 0; ok && i < settings->inputs.n; i++)
    {
      diag_set_file (diag, settings->inputs.items[i]);
      image_set_forget_claims (&conversion->images);
      ok = read_input (&reading, settings->inputs.items[i], diag);
    }
  diag_set_file (diag, NULL);

  if (reading.is_preloading)
    {
      source_set_stop_preload (conversion->sources);
      pthread_join (reading.preloader, NULL);
    }
  if (reading.elements)
    reading.elements->destroy (reading.elements);
  return ok;
}
