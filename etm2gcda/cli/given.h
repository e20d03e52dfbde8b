/* Open the images that the command line gives.  */

#ifndef ETM2GCDA_CLI_GIVEN_H
#define ETM2GCDA_CLI_GIVEN_H

#include "etm2gcda/cli/options.h"

/* Put the images of OPTIONS' --elf, --bin and --copy in SET.  */
bool given_open (struct image_set *set, const struct options *options,
                 struct diag *diag);

#endif
