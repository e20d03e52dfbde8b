/* Building the coverage model from the images of a run.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_GATHER_H
#define ETM2GCDA_ANALYSIS_COVERAGE_GATHER_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/analysis/image-with-dwarf.h"
#include "etm2gcda/analysis/path-filter.h"

struct coverage_options
{
  const struct path_filter *filter; /* --include and --exclude.  */
  bool strict;                      /* --strict.  */
  bool linked_only;                 /* --linked-only.  */
  /* Keep the lines of source files that are not on this machine, as any
     --include also does.  */
  bool keeps_absent;
  unsigned n_threads; /* The result is the same for any number.  */
};

/* Return the coverage of the N_IMAGES IMAGES, for coverage_free.  It has no
   unit if no line is left.  Warn in DIAG of sources that are absent or have
   changed.  Fail with NULL if debug information cannot be read.  */
struct coverage *coverage_gather (const struct image_with_dwarf *images,
                                  size_t n_images,
                                  const struct coverage_options *options,
                                  struct diag *diag);

#endif
