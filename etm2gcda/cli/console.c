/* What etm2gcda shows on standard error while it runs.  */

#include "config.h"

#include "etm2gcda/cli/console.h"

#include <stdio.h>
#include <unistd.h>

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

static void
draw_bar (void *data, const struct input *in)
{
  struct console *console = data;
  uint64_t now = clock_ms ();
  if (now < console->next_draw_ms)
    return;
  console->next_draw_ms = now + REDRAW_MS;
  console->bar_is_up = true;

  double megabytes = (double)in->offset / 1e6;
  if (in->size == 0)
    {
      fprintf (stderr, "\r%.0f MB\033[K", megabytes);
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

struct progress_watcher
console_watcher (struct console *console)
{
  return (struct progress_watcher){ console->shows_progress ? draw_bar : NULL,
                                    console };
}
