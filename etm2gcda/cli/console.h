/* What etm2gcda shows on standard error while it runs.  */

#ifndef ETM2GCDA_CLI_CONSOLE_H
#define ETM2GCDA_CLI_CONSOLE_H

#include "etm2gcda/conversion/conversion.h"

struct console
{
  bool quiet, shows_progress;
  bool bar_is_up;
  uint64_t next_draw_ms; /* On the monotonic clock.  */
};

/* Make CONSOLE the receiver of DIAG's notes and warnings.  */
void console_init (struct console *console, bool quiet, struct diag *diag);

/* Return the watcher that draws CONSOLE's progress bar.  */
struct progress_watcher console_watcher (struct console *console);

/* Take the progress bar down, if it is up.  */
void console_clear (struct console *console);

#endif
