/* What etm2gcda shows on standard error while it runs.  */

#ifndef ETM2GCDA_CLI_CONSOLE_H
#define ETM2GCDA_CLI_CONSOLE_H

#include "etm2gcda/conversion/conversion.h"

struct console
{
  bool quiet, shows_progress;
  bool bar_is_up;
  /* The time, by clock_ms, at which the bar may next be drawn.  */
  uint64_t next_draw_ms;
  uint64_t bytes_read;
  char results[100]; /* What --every last wrote, or "".  */
  /* The user has been told that the live input is being stopped.  */
  bool has_said_stop;
};

/* Make CONSOLE the receiver of DIAG's notes and warnings.  */
void console_init (struct console *console, bool quiet, struct diag *diag);

/* Return the watcher that shows progress on CONSOLE and listens for Ctrl-C. */
struct conversion_watcher console_watcher (struct console *console);

/* Take the progress bar down, if it is up.  */
void console_clear (struct console *console);

#endif
