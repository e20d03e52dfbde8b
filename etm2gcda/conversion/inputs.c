/* Read every input of a conversion into its profile.  */

#include "config.h"

#include "etm2gcda/conversion/inputs.h"

#include <pthread.h>

#include "etm2gcda/capture/perf/folder.h"
#include "etm2gcda/capture/perf/perf.h"
#include "etm2gcda/analysis/conditions/watch.h"
#include "etm2gcda/conversion/loss.h"
#include "etm2gcda/conversion/merge-lock.h"
#include "etm2gcda/conversion/outputs.h"
#include "etm2gcda/conversion/preflight.h"
#include "etm2gcda/decode/decoder.h"
#include "etm2gcda/decode/fast/pool.h"
#include "etm2gcda/output/elements/elements.h"
#include "etm2gcda/profile/load.h"

enum
{
  /* Dumps up to this size share what the decoder has learnt.  A larger one
     gains little, and would cost much if it had to be read twice.  */
  SMALL_DUMP_MAX = 16 << 20
};

struct reading
{
  struct conversion *conversion;
  struct trace_sink *elements; /* The printer of --elements, or NULL.  */
  struct path_watch *watch;    /* The decisions of --conditions, or NULL.  */
  pthread_t preloader;
  bool is_preloading;
  /* The decoder of the capture that is being read, and its counts so far.  */
  struct trace_sink *decoder;
  const struct profile *so_far;
  /* The small dumps are decoded here, where their counts wait.  It is NULL
     until there is one.  */
  struct pool *shared_pool;
};

static void *
preload_sources (void *data)
{
  struct conversion *conversion = data;
  for (size_t i = 0; i < conversion->images.given.n; i++)
    source_set_preload (
        conversion->sources, conversion->images.given.items[i].image,
        settings_source_need (conversion->settings) >= PREFERS_SCOPES);
  return NULL;
}

/* Read the debug information beside the decode, if it will be needed.  */
static void
start_preload (void *data)
{
  struct reading *reading = data;
  const struct settings *settings = reading->conversion->settings;
  if (settings_source_need (settings) != NEEDS_NO_SOURCE
      && settings->n_threads > 1 && !settings->elements && !reading->watch
      && !reading->is_preloading)
    reading->is_preloading
        = pthread_create (&reading->preloader, NULL, preload_sources,
                          reading->conversion)
          == 0;
}

static void
stop_preload (struct reading *reading)
{
  if (!reading->is_preloading)
    return;
  source_set_stop_preload (reading->conversion->sources);
  pthread_join (reading->preloader, NULL);
  reading->is_preloading = false;
}

/* Write the outputs from all that has been read, for --every.  */
static bool
checkpoint (void *data, struct diag *diag)
{
  struct reading *reading = data;
  if (!reading->decoder->flush (reading->decoder, diag))
    return false;
  stop_preload (reading);
  const char *subject = diag_set_file (diag, NULL);
  outputs_write_interim (reading->conversion, reading->so_far, diag);
  diag_set_file (diag, subject);
  return true;
}

static bool
should_stop (void *data)
{
  const struct conversion_watcher *watcher
      = &((struct reading *)data)->conversion->watcher;
  return watcher->should_stop && watcher->should_stop (watcher->data);
}

/* Decode the capture PATH as HOW says.  It is the file IN, or a snapshot if
   that is NULL.  */
static bool
decode (struct reading *reading, struct decoder_options how, const char *path,
        struct input *in, struct diag *diag)
{
  struct conversion *conversion = reading->conversion;
  struct capture capture = { .options = &conversion->settings->capture,
                             .images = &conversion->images,
                             .sink = decoder_new (how) };
  struct capture_report *report = &capture.report;
  reading->decoder = capture.sink;
  reading->so_far = how.profile;
  bool ok = in ? capture_read_file (&capture, in, diag)
               : capture_read_snapshot (&capture, path, diag);
  capture.sink->destroy (capture.sink);
  reading->decoder = NULL;
  reading->so_far = NULL;
  diag_set_file (diag, path);

  if (how.profile)
    {
      how.profile->stats[STAT_BYTES_READ] += report->bytes_read;
      how.profile->stats[STAT_GAPS] += report->gaps;
      how.profile->stats[STAT_SLEEP_SAMPLES] += report->sleep_samples;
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
decode_on_trust (struct reading *reading, struct decoder_options how,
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
  return decode (reading, how, path, NULL, &quiet)
         || diag_error_in (diag, NULL, "%s", quiet.message);
}

/* Add the counts that wait in READING's shared pool to the profile, and free
   that pool.  */
static void
end_sharing (struct reading *reading)
{
  if (!reading->shared_pool)
    return;
  pool_empty (reading->shared_pool, &reading->conversion->profile);
  pool_free (reading->shared_pool);
  reading->shared_pool = NULL;
}

/* The dump IN, which was decoded as HOW says, has contradictions.  Whether it
   is usable depends on its own counts, which a shared pool has mixed with
   others.  So decode it alone, and check that.  */
static bool
check_alone (struct reading *reading, struct decoder_options how,
             struct input *in, struct diag *diag)
{
  struct diag quiet = { .file = in->path };
  struct profile alone = { 0 };
  how.profile = &alone;
  how.shared_pool = NULL;
  how.observer = NULL;
  how.path_watch = NULL;
  bool ok = input_seek (in, 0, diag)
            && (decode (reading, how, in->path, in, &quiet)
                || diag_error (diag, "%s", quiet.message))
            && loss_check_capture (&alone, how.images, diag);
  profile_fini (&alone);
  return ok;
}

/* Read the capture PATH, which is the file IN, or a snapshot if that is NULL.
   Decode it in READING's shared pool if SHARES.  */
static bool
read_capture (struct reading *reading, const char *path, struct input *in,
              bool shares, struct diag *diag)
{
  struct conversion *conversion = reading->conversion;
  const struct settings *settings = conversion->settings;
  struct profile profile = { 0 };
  if (shares && !reading->shared_pool)
    reading->shared_pool = pool_new (settings->n_threads);
  struct decoder_options how
      = { .profile = settings_want_profile (settings) ? &profile : NULL,
          .images = &conversion->images,
          .only_opencsd = settings->only_opencsd,
          .no_retract = settings->no_retract,
          .n_threads = settings->n_threads,
          .shared_pool = shares ? reading->shared_pool : NULL,
          .observer = reading->elements,
          .path_watch = reading->watch,
          .on_fast_engine = start_preload,
          .data = reading };

  conversion->n_captures++;
  bool ok = decode (reading, how, path, in, diag);
  if (ok && shares && profile.stats[STAT_SEGMENTS_RETRACTED])
    ok = check_alone (reading, how, in, diag);
  else if (ok && !loss_check_capture (&profile, &conversion->images, diag))
    ok = !in && conversion->images.given.n == 0
         && decode_on_trust (reading, how, path, diag);
  profile_add (&conversion->profile, &profile);
  profile_fini (&profile);
  return ok;
}

/* Return whether the capture IN, which starts with the SIZE bytes at HEAD, is
   a small dump among other inputs.  Every dump has the same address space.  */
static bool
is_small_dump (const struct settings *settings, const struct input *in,
               const uint8_t *head, size_t size)
{
  return settings->inputs.n > 1 && !settings->every_ms && in->seekable
         && in->size <= SMALL_DUMP_MAX && !perf_detect (head, size)
         && !capture_format_is (&settings->capture, "perf");
}

/* Read the open file IN, which is a capture or a trace profile.  */
static bool
read_file (struct reading *reading, struct input *in, struct diag *diag)
{
  enum
  {
    HEAD_SIZE = 16
  };
  struct conversion *conversion = reading->conversion;
  const struct settings *settings = conversion->settings;
  const uint8_t *head;
  size_t size;
  if (!input_decompress (in, diag)
      || !input_peek (in, HEAD_SIZE, &head, &size, diag))
    return false;

  if (profile_file_detect (head, size))
    return settings->elements ? diag_error (
               diag, "a trace profile holds counts, not elements; give "
                     "--elements the capture")
                              : profile_load (&conversion->profile,
                                              &conversion->images, in, diag);
  if (perf_detect (head, size))
    {
      if (settings->every_ms && in->is_live)
        diag_warn (diag, "--every has no effect on perf.data; the outputs are "
                         "written at its end");
    }
  else if (settings->inputs.n == 1
           && !preflight_check_debug_info (conversion, diag))
    return false;
  return read_capture (reading, in->path, in,
                       is_small_dump (settings, in, head, size), diag);
}

static bool
read_path (struct reading *reading, const char *path, struct diag *diag)
{
  struct conversion *conversion = reading->conversion;
  const struct conversion_watcher *watcher = &conversion->watcher;
  uint64_t every_ms = conversion->settings->every_ms;
  diag_set_file (diag, path);
  image_set_forget_claims (&conversion->images);
  if (capture_is_snapshot (path))
    return read_capture (reading, path, NULL, false, diag);

  struct input in;
  if (!input_init (&in, path, diag))
    return false;
  in.progress = watcher->progress;
  in.progress_data = watcher->data;
  in.watcher
      = (struct input_watcher){ .checkpoint = every_ms ? checkpoint : NULL,
                                .period_ms = every_ms,
                                .should_stop = should_stop,
                                .data = reading };
  conversion->n_live_inputs += in.is_live;
  if (in.is_live && watcher->set_live)
    watcher->set_live (watcher->data, true);
  bool ok = read_file (reading, &in, diag);
  if (in.is_live && watcher->set_live)
    watcher->set_live (watcher->data, false);
  input_fini (&in);
  return ok;
}

static bool
read_input (struct reading *reading, const char *path, struct diag *diag)
{
  char *perf_data = perf_folder_data (path);
  bool ok = read_path (reading, perf_data ? perf_data : path, diag);
  diag_set_file (diag, NULL);
  free (perf_data);
  return ok;
}

/* Lock and read the trace profile that -o will replace, if there is one.  */
static bool
read_in_place_input (struct reading *reading, struct diag *diag)
{
  struct conversion *conversion = reading->conversion;
  const struct settings *settings = conversion->settings;
  if (conversion->in_place_input == NO_INDEX)
    return true;
  conversion->lock = merge_lock_take (settings->outputs[OUTPUT_PROFILE], diag);
  return conversion->lock
         && read_input (reading,
                        settings->inputs.items[conversion->in_place_input],
                        diag);
}

bool
inputs_read (struct conversion *conversion, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  struct reading reading = { .conversion = conversion };
  if (settings->output.conditions)
    reading.watch = watch_new (conversion->sources);
  if (settings->elements)
    reading.elements
        = elements_sink_new (stdout, settings->element_mask,
                             settings->list_instructions, conversion->sources);

  /* The profile that is replaced comes last, so that jobs which add to it can
     decode at the same time.  But --every replaces it early.  */
  bool ok = !settings->every_ms || read_in_place_input (&reading, diag);
  for (size_t i = 0; ok && i < settings->inputs.n; i++)
    ok = i == conversion->in_place_input
         || read_input (&reading, settings->inputs.items[i], diag);
  end_sharing (&reading);
  ok = ok && (settings->every_ms || read_in_place_input (&reading, diag));

  stop_preload (&reading);
  watch_free (reading.watch);
  if (reading.elements)
    reading.elements->destroy (reading.elements);
  return ok;
}
