/* Finding a profile's part by its image or its build, among many thousands.
   The index only names candidates, which the caller tests, so an entry that is
   out of date does no harm.  */

#ifndef ETM2GCDA_PROFILE_PART_INDEX_H
#define ETM2GCDA_PROFILE_PART_INDEX_H

#include "etm2gcda/image/image.h"
#include "gcov-io/support/maps.h"

struct image_profile;

struct part_entry
{
  struct image_profile *part;
  size_t older; /* The entry before this under the same key, or NO_INDEX.  */
};

/* All zeros is an empty index.  */
struct part_index
{
  VEC (struct part_entry) entries;
  struct index_map newest; /* The latest entry under each key.  */
  /* This is not 0 for each key and part that have an entry, so that none is
     added twice.  */
  struct pair_map listed;
  struct ptr_map by_image; /* The part of each image's pointer.  */
};

/* Return whether PART is the one for the build ID.  */
typedef bool part_test (const struct image_profile *part,
                        const struct image_id *id);

void part_index_fini (struct part_index *index);

/* Make PART a candidate for the build ID.  */
void part_index_add (struct part_index *index, struct image_profile *part,
                     const struct image_id *id);

/* Return the earliest of the candidates for the build ID that passes TEST, or
   NULL.  */
struct image_profile *part_index_find (const struct part_index *index,
                                       const struct image_id *id,
                                       part_test *test);

#endif
