/* The command line of etm2gcda.  */

#ifndef ETM2GCDA_CLI_OPTIONS_H
#define ETM2GCDA_CLI_OPTIONS_H

#include "etm2gcda/conversion/state.h"

enum
{
  EXIT_MISUSE = 2
};

enum options_outcome
{
  OPTIONS_RUN,
  OPTIONS_DONE,   /* Help or a list was printed.  */
  OPTIONS_MISUSE, /* The command line is wrong, and DIAG says how.  */
  OPTIONS_FAILED  /* A list of inputs is unreadable, and DIAG says why.  */
};

/* Fill in SETTINGS, which need options_fini whatever the outcome.  */
enum options_outcome options_parse (struct settings *settings, int argc,
                                    char **argv, struct diag *diag);
void options_fini (struct settings *settings);

/* Warn of each option that none of the outputs in SETTINGS uses.  */
void options_warn_of_unused (const struct settings *settings,
                             struct diag *diag);

/* Warn of each option that none of the inputs of CONVERSION had a use for.  */
void options_warn_of_inputs (const struct conversion *conversion,
                             struct diag *diag);

#endif
