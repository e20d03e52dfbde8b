/* The names under which compilers look functions up in a profile.  Each
   compiler is known by the scheme of its discriminators. Test:
   etm2gcda.fdo/names.sh.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_PROFILE_NAMES_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_PROFILE_NAMES_H

#include "etm2gcda/source/discriminator.h"

/* Return the name of SCOPE for the compiler READER, perhaps with the suffix of
   a clone.  The result lasts as long as SCOPE and its image.  */
const char *profile_name_of_scope (const struct source_scope *scope,
                                   enum discriminator_scheme reader);

/* Return NAME without the suffixes that READER ignores, and with a constructor
   or destructor as its base variant.  The caller frees the result.  */
char *profile_name_trim (const char *name, enum discriminator_scheme reader);

#endif
