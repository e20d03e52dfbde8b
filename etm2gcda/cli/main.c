/* etm2gcda: read every input into one profile, and write every output from
   it.  */

#include "config.h"

#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <string.h>

#include "etm2gcda/cli/given.h"
#include "etm2gcda/cli/inputs.h"
#include "etm2gcda/cli/summary.h"
#include "etm2gcda/profile/load.h"
#include "gcov-io/support/paths.h"

static bool
is_wanted_image (const struct options *options, const char *path)
{
  for (size_t i = 0; i < options->image_patterns.n; i++)
    {
      const char *pattern = options->image_patterns.items[i];
      if (fnmatch (pattern, path, 0) == 0
          || fnmatch (pattern, paths_base_name (path), 0) == 0)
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
                        .n_threads = options->n_threads,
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
  if (!given_open (&run->images, options, diag) || !inputs_read (run, diag))
    return false;
  if (!options_want_profile (options))
    return true;

  if (!profile_check_given (&run->profile, &run->images, diag))
    return false;
  select_images (run);
  if (!summary_check_run (&run->profile, options, diag)
      || !write_outputs (run, diag))
    return false;
  summary_print (&run->profile, options, diag);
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
