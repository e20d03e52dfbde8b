/* Open the images that the user gives.  */

#ifndef ETM2GCDA_CONVERSION_IMAGES_H
#define ETM2GCDA_CONVERSION_IMAGES_H

#include "etm2gcda/conversion/settings.h"

/* Add to SET the images of --elf and --bin, and lay them out with --copy.  */
bool images_open_given (struct image_set *set, const struct settings *settings,
                        struct diag *diag);

/* Return whether the user gave IMAGE, which is in SET.  */
bool images_is_given (const struct image_set *set, const struct image *image);

#endif
