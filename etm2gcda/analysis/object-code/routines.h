/* Dividing the code of an image into routines, with no debug information.

   A routine is the code of one function symbol, or a stretch of code that no
   function symbol covers, such as a PLT or all of a stripped image.  */

#ifndef ETM2GCDA_ANALYSIS_OBJECT_CODE_ROUTINES_H
#define ETM2GCDA_ANALYSIS_OBJECT_CODE_ROUTINES_H

#include "etm2gcda/profile/profile.h"

struct routine_extent
{
  uint64_t start, end; /* Its link addresses.  */
  /* The symbol at START, borrowed from the image; or NULL if there is none. */
  const char *name;
  /* True if nothing marks this as code: it follows a function, and has no
     symbol of its own.  It is most often padding or string constants.  */
  bool is_doubtful;
};

typedef VEC (struct routine_extent) routine_extents;

/* Return the routines of the sealed PART's image, ascending and disjoint.
   They may have data within them, such as literal pools.  The caller owns the
   vector.  */
routine_extents routines_find (const struct image_profile *part);

#endif
