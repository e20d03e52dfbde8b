/* What etm2gcda shows on standard error while it runs.  */

#ifndef ETM2GCDA_CLI_CONSOLE_H
#define ETM2GCDA_CLI_CONSOLE_H

#include "etm2gcda/capture/input.h"

struct console
{
  bool quiet, shows_progress;
  bool bar_is_up;
  uint64_t next_draw_ms; /* On the monotonic clock.  */
};

/* Make CONSOLE the receiver of DIAG's notes and warnings.  */
void console_init (struct console *console, bool quiet, struct diag *diag);

/* Have IN report its progress to CONSOLE.  */
void console_watch (struct console *console, struct input *in);

/* Take the progress bar down, if it is up.  */
void console_clear (struct console *console);

#endif
