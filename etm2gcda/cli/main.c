/* etm2gcda: parse the command line, run a conversion, and report on it.  */

#include "config.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>

#include "etm2gcda/cli/console.h"
#include "etm2gcda/cli/gcov-lookup.h"
#include "etm2gcda/cli/options.h"
#include "etm2gcda/cli/signals.h"
#include "etm2gcda/cli/summary.h"

static bool
execute (struct settings *settings, struct diag *diag)
{
  const char *home = getenv ("HOME");
  char *perf_cache = home ? xasprintf ("%s/.debug", home) : NULL;
  if (!settings->build_id_dir)
    settings->build_id_dir = perf_cache;
  settings->output.find_gcov = gcov_lookup;

  struct console console;
  struct conversion conversion;
  console_init (&console, settings->quiet, diag);
  options_warn_of_unused (settings, diag);
  conversion_init (&conversion, settings, console_watcher (&console));
  bool ok = conversion_run (&conversion, diag);
  console_clear (&console);
  if (ok)
    options_warn_of_inputs (&conversion, diag);
  if (ok && settings_want_profile (settings))
    summary_print (&conversion, diag);
  diag->report = NULL;
  diag->report_data = NULL;

  conversion_fini (&conversion);
  free (perf_cache);
  return ok;
}

int
main (int argc, char **argv)
{
#ifdef M_TOP_PAD
  /* A heap that grows and shrinks in small steps spends its time in page
     faults.  */
  mallopt (M_TOP_PAD, 4 << 20);
#endif
  struct settings settings;
  struct diag diag = { 0 };
  /* A limit on file size is then an error like a full disk.  */
  signal (SIGXFSZ, SIG_IGN);
  signals_catch_cut_files ();

  enum options_outcome outcome = options_parse (&settings, argc, argv, &diag);
  bool ok = outcome == OPTIONS_DONE
            || (outcome == OPTIONS_RUN && execute (&settings, &diag));
  options_fini (&settings);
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
