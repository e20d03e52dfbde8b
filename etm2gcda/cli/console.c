/* What etm2gcda shows on standard error while it runs.  */

#include "config.h"

#include "etm2gcda/cli/console.h"

#include <stdio.h>
#include <unistd.h>

#include "etm2gcda/cli/signals.h"
#include "gcov-io/support/clock.h"

enum
{
  BAR_WIDTH = 40,
  REDRAW_MS = 200
};

void
console_clear (struct console *console)
{
  if (console->bar_is_up)
    fputs ("\r\033[K", stderr);
  console->bar_is_up = false;
}

static void
report (void *data, enum diag_level level, const char *message)
{
  struct console *console = data;
  if (console->quiet && level == DIAG_NOTE)
    return;
  console_clear (console);
  fprintf (stderr, "etm2gcda: %s%s\n",
           level == DIAG_WARNING ? "warning: " : "", message);
}

/* Draw the progress line of an input whose size is not known.  */
static void
draw_count (struct console *console)
{
  console->bar_is_up = true;
  fprintf (stderr, "\r%.1f MB%s%s\033[K", (double)console->bytes_read / 1e6,
           *console->results ? ": " : "", console->results);
}

static void
draw_bar (void *data, const struct input *in)
{
  struct console *console = data;
  uint64_t now = clock_ms ();
  console->bytes_read = in->offset;
  if (now < console->next_draw_ms)
    return;
  console->next_draw_ms = now + REDRAW_MS;
  console->bar_is_up = true;

  double megabytes = (double)in->offset / 1e6;
  if (in->size == 0)
    {
      draw_count (console);
      return;
    }
  char bar[BAR_WIDTH + 1] = "";
  double share = (double)in->offset / (double)in->size;
  for (int i = 0; i < BAR_WIDTH; i++)
    bar[i] = i < share * BAR_WIDTH ? '#' : '.';
  fprintf (stderr, "\r[%s] %3.0f%%  %.0f MB\033[K", bar, 100 * share,
           megabytes);
}

void
console_init (struct console *console, bool quiet, struct diag *diag)
{
  *console
      = (struct console){ .quiet = quiet,
                          .shows_progress = !quiet && isatty (STDERR_FILENO),
                          .next_draw_ms = clock_ms () + REDRAW_MS };
  diag->report = report;
  diag->report_data = console;
}

static void
show_interim (void *data, const char *results)
{
  struct console *console = data;
  bool is_new = strcmp (results, console->results) != 0;
  snprintf (console->results, sizeof console->results, "%s", results);
  if (console->shows_progress)
    draw_count (console);
  else if (is_new && !console->quiet)
    fprintf (stderr, "etm2gcda: so far, %s\n", results);
}

static void
set_live (void *data, bool is_live)
{
  (void)data;
  signals_set_live (is_live);
}

static bool
should_stop (void *data)
{
  struct console *console = data;
  if (!signals_should_stop ())
    return false;
  if (!console->has_said_stop)
    report (console, DIAG_NOTE,
            "the input ends here; interrupt again to leave the outputs as "
            "they are");
  console->has_said_stop = true;
  return true;
}

struct conversion_watcher
console_watcher (struct console *console)
{
  return (struct conversion_watcher){ .progress = console->shows_progress
                                                      ? draw_bar
                                                      : NULL,
                                      .interim = show_interim,
                                      .set_live = set_live,
                                      .should_stop = should_stop,
                                      .data = console };
}
