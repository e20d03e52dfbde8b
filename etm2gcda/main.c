/* etm2gcda: read every input into one profile, and write every output from
   it.  */

#include "config.h"

#include <errno.h>
#include <fnmatch.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "etm2gcda/console.h"
#include "etm2gcda/decode/decoder.h"
#include "etm2gcda/given.h"
#include "etm2gcda/options.h"
#include "etm2gcda/pending.h"
#include "etm2gcda/profile/load.h"
#include "etm2gcda/verdict.h"

struct run
{
  const struct options *options;
  struct console console;
  struct image_set images;
  struct source_set *sources;
  struct profile profile;
  struct trace_sink *decoder;
};

/* Fail if an output would replace PATH, which cannot be made again.  */
static bool
check_not_output (const struct options *options, const char *path,
                  struct diag *diag)
{
  struct stat input, output;
  if (stat (path, &input) != 0 || !S_ISREG (input.st_mode))
    return true;
  for (size_t i = 0; i < N_OUTPUTS; i++)
    if (options->outputs[i] && stat (options->outputs[i], &output) == 0
        && output.st_dev == input.st_dev && output.st_ino == input.st_ino)
      return diag_error_in (diag, path,
                            "an output would overwrite this input; give the "
                            "output another name");
  return true;
}

/* Read the capture PATH: the file IN, or a snapshot if that is NULL.  */
static bool
read_capture (struct run *run, const char *path, struct input *in,
              struct diag *diag)
{
  struct profile *profile = &run->profile;
  struct capture capture = { .options = &run->options->capture,
                             .images = &run->images,
                             .sink = run->decoder };
  struct capture_report *report = &capture.report;
  size_t first_stream = profile->streams.n;
  bool ok = check_not_output (run->options, path, diag)
            && (in ? capture_read_file (&capture, in, diag)
                   : capture_read_snapshot (&capture, path, diag));

  profile->stats[STAT_BYTES_READ] += report->bytes_read;
  profile->stats[STAT_GAPS] += report->gaps;
  profile_add_host (profile, report->host_cpu, report->hostname,
                    report->kernel_version);
  free (report->host_cpu);
  free (report->hostname);
  free (report->kernel_version);
  diag_set_file (diag, path);
  return ok && verdict_on_capture (profile, first_stream, &run->images, diag);
}

static bool
read_input (struct run *run, const char *path, struct diag *diag)
{
  enum
  {
    HEAD_SIZE = 16
  };
  struct input in;
  const uint8_t *head;
  size_t size;
  if (capture_is_snapshot (path))
    return read_capture (run, path, NULL, diag);
  if (!input_init (&in, path, diag))
    return false;

  console_watch (&run->console, &in);
  bool ok = input_peek (&in, HEAD_SIZE, &head, &size, diag);
  if (ok && !profile_file_detect (head, size))
    ok = read_capture (run, path, &in, diag);
  else if (ok && run->options->elements)
    ok = diag_error (diag, "a trace profile holds counts, not elements; give "
                           "--elements the capture");
  else if (ok)
    ok = profile_load (&run->profile, &run->images, &in, diag);
  input_fini (&in);
  return ok;
}

static void *
preload_sources (void *data)
{
  struct run *run = data;
  for (size_t i = 0; i < run->images.given.n; i++)
    source_set_preload (run->sources, run->images.given.items[i].image);
  return NULL;
}

/* Start THREAD on the debug information, if that can be read beside the
   decode and will be needed after it.  */
static bool
start_preload (struct run *run, pthread_t *thread)
{
  const struct options *options = run->options;
  bool needed = false;
  for (size_t kind = 0; kind <= OUTPUT_LLVM; kind++)
    needed |= options->outputs[kind] != NULL;
  return needed && options->n_threads > 1 && !options->elements
         && pthread_create (thread, NULL, preload_sources, run) == 0;
}

static bool
read_inputs (struct run *run, struct diag *diag)
{
  const struct options *options = run->options;
  struct trace_sink *elements
      = options->elements
            ? elements_sink_new (stdout, options->element_mask,
                                 options->list_instructions, run->sources)
            : NULL;
  run->decoder = decoder_new ((struct decoder_options){
      .profile = options_want_profile (options) ? &run->profile : NULL,
      .images = &run->images,
      .only_opencsd = options->only_opencsd,
      .n_threads = options->n_threads,
      .observer = elements });
  pthread_t preloader;
  bool is_preloading = start_preload (run, &preloader);

  bool ok = true;
  for (size_t i = 0; ok && i < options->inputs.n; i++)
    {
      diag_set_file (diag, options->inputs.items[i]);
      ok = read_input (run, options->inputs.items[i], diag);
    }
  diag_set_file (diag, NULL);
  console_clear (&run->console);

  if (is_preloading)
    {
      source_set_stop_preload (run->sources);
      pthread_join (preloader, NULL);
    }
  run->decoder->destroy (run->decoder);
  if (elements)
    elements->destroy (elements);
  return ok;
}

static bool
is_wanted_image (const struct options *options, const char *path)
{
  for (size_t i = 0; i < options->image_patterns.n; i++)
    {
      const char *pattern = options->image_patterns.items[i];
      if (fnmatch (pattern, path, 0) == 0
          || fnmatch (pattern, basename (path), 0) == 0)
        return true;
    }
  return options->image_patterns.n == 0;
}

/* Leave in the profile the images that the outputs are for, and seal it.  */
static void
select_images (struct run *run)
{
  struct profile *profile = &run->profile;
  for (size_t i = 0; i < run->images.given.n; i++)
    profile_image (profile, run->images.given.items[i].image);
  for (size_t i = profile->images.n; i-- > 0;)
    if (!is_wanted_image (run->options, profile->images.items[i]->path))
      profile_drop_image (profile, i);
  profile_seal (profile);
}

static bool
write_outputs (struct run *run, struct diag *diag)
{
  static bool (*const writers[N_OUTPUTS]) (struct output *, const char *,
                                           struct diag *)
      = { [OUTPUT_PROFILE] = output_trace_profile,
          [OUTPUT_GCOV] = output_gcov,
          [OUTPUT_NOTES] = output_notes,
          [OUTPUT_AFDO] = output_afdo,
          [OUTPUT_LLVM] = output_llvm,
          [OUTPUT_BOLT] = output_bolt,
          [OUTPUT_RANGES] = output_ranges,
          [OUTPUT_COUNTS] = output_counts,
          [OUTPUT_STATS] = output_stats };
  const struct options *options = run->options;
  struct output out = { .options = &options->output,
                        .profile = &run->profile,
                        .sources = run->sources,
                        .staging = staging_new (),
                        .stats = json_object () };
  bool ok = true;
  for (size_t kind = 0; ok && kind < N_OUTPUTS; kind++)
    if (options->outputs[kind])
      {
        ok = writers[kind](&out, options->outputs[kind], diag);
        diag_set_file (diag, NULL);
      }
  ok = ok && staging_commit (out.staging, diag);
  json_decref (out.stats);
  staging_free (out.staging);
  return ok;
}

static bool
convert (struct run *run, struct diag *diag)
{
  const struct options *options = run->options;
  for (size_t i = 0; i < options->images.n; i++)
    if (!check_not_output (options, options->images.items[i].path, diag))
      return false;
  if (!given_open (&run->images, options, diag) || !read_inputs (run, diag))
    return false;
  if (!options_want_profile (options))
    return true;

  select_images (run);
  if (!verdict_on_run (&run->profile, options, diag)
      || !write_outputs (run, diag))
    return false;
  verdict_summarize (&run->profile, options, diag);
  return true;
}

static bool
execute (const struct options *options, struct diag *diag)
{
  const char *home = getenv ("HOME");
  char *perf_cache = home ? xasprintf ("%s/.debug", home) : NULL;
  struct run run = {
    .options = options,
    .images.sysroot = options->source.sysroot,
    .images.build_id_dir
    = options->build_id_dir ? options->build_id_dir : perf_cache,
    .sources = source_set_new (&options->source),
  };
  console_init (&run.console, options->quiet, diag);
  bool ok = convert (&run, diag);
  diag->report = NULL;
  diag->report_data = NULL;

  profile_fini (&run.profile);
  source_set_free (run.sources);
  image_set_fini (&run.images);
  free (perf_cache);
  return ok;
}

int
main (int argc, char **argv)
{
  struct options options;
  struct diag diag = { 0 };
  /* A limit on file size is then an error like a full disk.  */
  signal (SIGXFSZ, SIG_IGN);

  enum options_outcome outcome = options_parse (&options, argc, argv, &diag);
  bool ok = outcome == OPTIONS_DONE
            || (outcome == OPTIONS_RUN && execute (&options, &diag));
  options_fini (&options);
  if (ok && (fflush (stdout) != 0 || ferror (stdout)))
    ok = diag_error (&diag, "standard output: cannot write: %s",
                     strerror (errno));
  if (ok)
    return EXIT_SUCCESS;

  fprintf (stderr, "etm2gcda: %s\n", diag.message);
  if (outcome != OPTIONS_MISUSE)
    return EXIT_FAILURE;
  fputs ("Try 'etm2gcda --help' for more information.\n", stderr);
  return EXIT_MISUSE;
}
