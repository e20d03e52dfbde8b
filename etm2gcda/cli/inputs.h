/* Read every input of a run into its profile.  */

#ifndef ETM2GCDA_CLI_INPUTS_H
#define ETM2GCDA_CLI_INPUTS_H

#include "etm2gcda/cli/console.h"
#include "etm2gcda/cli/options.h"

/* What lasts from the first input to the last output.  */
struct run
{
  const struct options *options;
  struct console console;
  struct image_set images;
  struct source_set *sources;
  struct profile profile;
};

/* Read the inputs that RUN's options name, and print --elements.  */
bool inputs_read (struct run *run, struct diag *diag);

#endif
