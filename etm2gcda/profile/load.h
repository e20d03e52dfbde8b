/* Trace profiles as inputs.  */

#ifndef ETM2GCDA_PROFILE_LOAD_H
#define ETM2GCDA_PROFILE_LOAD_H

#include "etm2gcda/capture/input.h"
#include "etm2gcda/image/image-set.h"
#include "etm2gcda/profile/profile.h"
#include "gcov-io/trace-profile.h"

/* Return whether the SIZE bytes of HEAD begin one of GCC's profile files.
   profile_load explains its refusal of those that are no trace profile.  */
bool profile_file_detect (const uint8_t *head, size_t size);

/* Add the trace profile in IN to PROFILE, and find its images in IMAGES.  */
bool profile_load (struct profile *profile, struct image_set *images,
                   struct input *in, struct diag *diag);

/* Act as profile_load, for a trace profile FILE that has been parsed.  */
bool profile_add_stored (struct profile *profile, struct image_set *images,
                         const struct trace_profile *file, struct diag *diag);

/* After the last input: fail if trace profiles were loaded and images were
   given, but nothing ran in any of those.  */
bool profile_check_given (const struct profile *profile,
                          const struct image_set *images, struct diag *diag);

#endif
