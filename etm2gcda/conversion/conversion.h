/* A conversion: read every input into one profile, and write every output
   from it.  */

#ifndef ETM2GCDA_CONVERSION_CONVERSION_H
#define ETM2GCDA_CONVERSION_CONVERSION_H

#include "etm2gcda/conversion/settings.h"

/* Receives the progress of reading.  */
struct progress_watcher
{
  /* Called after each read from an input.  May be NULL.  */
  void (*update) (void *data, const struct input *in);
  void *data;
};

/* What lasts from the first input to the last output.  */
struct conversion
{
  const struct settings *settings;
  struct progress_watcher watcher;
  struct image_set images;
  struct source_set *sources;
  struct profile profile;
};

/* SETTINGS must outlast CONVERSION.  */
void conversion_init (struct conversion *conversion,
                      const struct settings *settings,
                      struct progress_watcher watcher);
void conversion_fini (struct conversion *conversion);

/* Read the inputs and write the outputs.  A failure changes no output.  */
bool conversion_run (struct conversion *conversion, struct diag *diag);

#endif
