/* A profile for a compiler or for BOLT describes one binary.  This decides
   which images get a file, and names the files.  */

#ifndef ETM2GCDA_OUTPUT_PER_IMAGE_H
#define ETM2GCDA_OUTPUT_PER_IMAGE_H

#include "etm2gcda/output/output.h"

struct per_image_format
{
  const char *option; /* The option as messages name it, such as "--afdo".  */
  bool needs_source;
  /* Stage PART's profile as PATH.  PART may be an estimate from samples; see
     analysis/samples/estimates.h.  Only then, and without NEEDS_SOURCE, may
     its image be missing or of another architecture.  */
  bool (*write) (struct output *out, const struct image_profile *part,
                 const char *path, struct diag *diag);
};

/* Stage a file of FORMAT for each image of OUT that ran and that FORMAT can
   describe.  If there is one, its file is PATH; if there are several, each is
   PATH.NAME after the image's base name.  Fail if there is none.  */
bool per_image_write (struct output *out,
                      const struct per_image_format *format, const char *path,
                      struct diag *diag);

#endif
