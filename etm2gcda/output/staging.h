/* Output files that appear together and whole, or not at all.  */

#ifndef ETM2GCDA_OUTPUT_STAGING_H
#define ETM2GCDA_OUTPUT_STAGING_H

#include <stdio.h>

#include "gcov-io/support/diag.h"

struct staging;

struct staging *staging_new (void);

/* Free STAGING, and remove whatever was not committed.  */
void staging_free (struct staging *staging);

/* Return a stream for the file that will be PATH, or NULL on failure; "-" is
   standard output.  STAGING owns the stream and checks it for errors.  It
   lasts until the next call on STAGING.  Two files of one PATH are an
   error.  */
FILE *staging_open (struct staging *staging, const char *path,
                    struct diag *diag);

/* Stage the SIZE bytes of DATA as PATH.  */
bool staging_write (struct staging *staging, const char *path,
                    const void *data, size_t size, struct diag *diag);

/* Stage a file of an output folder, whose name the user did not give.  A
   link at PATH is replaced, so that it leads nothing out of the folder.  */
bool staging_write_within (struct staging *staging, const char *path,
                           const void *data, size_t size, struct diag *diag);

/* Make the folder PATH and its parents.  Without a commit, those that this
   made are removed again.  */
bool staging_make_folder (struct staging *staging, const char *path,
                          struct diag *diag);

/* Return how many files have been staged, and the path of one of them.  */
size_t staging_count (const struct staging *staging);
const char *staging_path (const struct staging *staging, size_t index);

/* Return whether PATH names a descriptor that the caller passed to us.  The
   file behind it may have other writers, so it is never replaced.  */
bool staging_is_descriptor (const char *path);

/* Return PATH with its links followed, so that one file has one name, whether
   or not it exists yet.  A link at its end is followed only if FOLLOW.  The
   caller owns the result.  */
char *staging_find_target (const char *path, bool follow);

/* Give every staged file its name.  */
bool staging_commit (struct staging *staging, struct diag *diag);

#endif
