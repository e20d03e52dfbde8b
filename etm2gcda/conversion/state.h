/* What the stages of a conversion share.  */

#ifndef ETM2GCDA_CONVERSION_STATE_H
#define ETM2GCDA_CONVERSION_STATE_H

#include "etm2gcda/conversion/settings.h"
#include "gcov-io/support/maps.h"

/* How a conversion keeps in touch with the program.  Any function may be NULL,
   and each is given DATA.  */
struct conversion_watcher
{
  /* Called after each read from an input.  */
  void (*progress) (void *data, const struct input *in);
  /* Called with a few words on the results so far, each time that --every has
     written the outputs.  */
  void (*interim) (void *data, const char *results);
  /* Called when the reading of a live input begins, and when it ends.  */
  void (*set_live) (void *data, bool is_live);
  /* Return whether the user wants the live input to end.  */
  bool (*should_stop) (void *data);
  void *data;
};

/* What lasts from the first input to the last output.  */
struct conversion
{
  const struct settings *settings;
  struct conversion_watcher watcher;
  struct image_set images;
  struct source_set *sources;
  struct profile profile;
  /* The index of the input that -o will replace, or NO_INDEX.  */
  size_t in_place_input;
  struct merge_lock *lock; /* Held on that input once it is read, or NULL.  */

  /* How many of the inputs so far were captures, and how many were live.  */
  size_t n_captures, n_live_inputs;
  VEC (char *) written; /* The files and folders that were written; owned.  */
};

#endif
