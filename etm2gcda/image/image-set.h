/* The images of a run: those the user gave, and those that inputs name.  */

#ifndef ETM2GCDA_IMAGE_IMAGE_SET_H
#define ETM2GCDA_IMAGE_IMAGE_SET_H

#include "etm2gcda/image/address-space.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/string-table.h"

/* An image from the command line.  */
struct given_image
{
  const struct image *image;
  uint64_t bias;
  bool has_bias;
  bool is_claimed; /* The input being read has its name and build.  */
};

/* Return whether the user said where GIVEN lies.  */
static inline bool
given_image_has_address (const struct given_image *given)
{
  return given->has_bias || given->image->kind == IMAGE_FLAT;
}

/* All zeros is an empty set.  */
struct image_set
{
  VEC (struct image *) images; /* The set owns these.  */
  /* Indices in IMAGES.  The first key stands for a build ID, a code hash or a
     path.  Several images may have the same, so the second key numbers them
     from 0.  */
  struct index_map index;
  struct string_table paths; /* This numbers the paths that are keys.  */
  VEC (struct given_image) given;
  struct address_space given_space; /* Where the given images lie.  */
  /* Two given images whose main code overlaps in GIVEN_SPACE, or NULLs.  Such
     an overlap is allowed only with a capture that has its own memory
     maps.  */
  const struct image *clash[2];
  /* Where to look for the files that inputs name.  Borrowed, or NULL.  */
  const char *sysroot, *build_id_dir;
};

void image_set_fini (struct image_set *set);

/* Take IMAGE, which may be NULL, into SET.  Return it, or free it and return
   the equal one that SET has.  The result lasts as long as SET.  */
struct image *image_set_adopt (struct image_set *set, struct image *image);

/* Take IMAGE, a changed copy of one of SET's, into SET and return it.  No
   search finds it.  */
const struct image *image_set_keep (struct image_set *set,
                                    struct image *image);

/* Return the vDSO of build ID in perf's cache, which perf copied from memory;
   or NULL.  It lasts as long as SET.  */
const struct image *image_set_cached_vdso (struct image_set *set,
                                           const struct image_id *id);

/* Record that the user gave GIVEN, whose image is in SET.  */
void image_set_give (struct image_set *set, struct given_image given);

/* Fill in SET's GIVEN_SPACE and CLASH, once all images have been given.  */
void image_set_lay_out (struct image_set *set);

/* Record that the input being read has a file PATH of the build ID.  A given
   image of that name and build is then no stale copy of another file of that
   name.  Forget the claims before the next input.  */
void image_set_claim (struct image_set *set, const char *path,
                      const struct image_id *id);
void image_set_forget_claims (struct image_set *set);

/* Return the given image whose path ends most like PATH, or NULL if none has
   its base name.  Pass over the build OTHER_ID, unless that is NULL.  */
const struct image *image_set_given_named (const struct image_set *set,
                                           const char *path,
                                           const struct image_id *other_id);

/* Return the image that an input calls PATH and ID; ID may be NULL or
   partial.  Try the given images, by ID and else by base name, then the
   sysroot, PATH itself and the build-ID cache.  A file of another build is
   passed over.  A kernel module is found whether or not it is compressed. When
   none is found the result is an IMAGE_MISSING.  Fail, with NULL, if the given
   image of PATH's name is neither this build nor one that was claimed.  */
const struct image *image_set_locate (struct image_set *set, const char *path,
                                      const struct image_id *id,
                                      struct diag *diag);

/* Act as image_set_locate for a file that the run can do without.  Set *FOUND
   to it, or to NULL; its absence is neither reported nor recorded in SET.  */
bool image_set_find (struct image_set *set, const char *path,
                     const struct image_id *id, const struct image **found,
                     struct diag *diag);

#endif
