/* The handling of signals.

   While a live input is read, the first SIGINT or SIGTERM asks for its end,
   and the second kills the program.  At other times the first one kills
   it.  */

#ifndef ETM2GCDA_CLI_SIGNALS_H
#define ETM2GCDA_CLI_SIGNALS_H

#include <stdbool.h>

/* Say whether a live input is being read.  */
void signals_set_live (bool is_live);

/* Return whether a signal has asked for the end of the live inputs.  */
bool signals_should_stop (void);

/* Catch the SIGBUS that comes when a mapped file is cut short, and exit with a
   message.  */
void signals_catch_cut_files (void);

#endif
