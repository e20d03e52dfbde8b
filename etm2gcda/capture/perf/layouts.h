/* The address spaces of processes, and merged ones for trace that may belong
   to any of several processes.  */

#ifndef ETM2GCDA_CAPTURE_PERF_LAYOUTS_H
#define ETM2GCDA_CAPTURE_PERF_LAYOUTS_H

#include "etm2gcda/image/image-set.h"
#include "gcov-io/support/maps.h"

enum
{
  /* The most mappings that all layouts of a recording may have together.  */
  LAYOUT_MAPPINGS_MAX = 1 << 24
};

/* What one process maps at one time, or several such maps merged.  */
struct layout
{
  struct address_space space;
  /* While the layout grows, the mappings that are not yet in SPACE.  A process
     maps files at falling addresses, so that putting each in SPACE at once
     would take quadratic time.  Where the two overlap, they agree.  */
  struct address_space recent;
  /* The first code of a file that was mapped, which is the program's own.  Its
     image is NULL until there is some.  */
  struct mapping program;
  /* In a merged layout, these two mappings claim one address.  Their images
     are NULL if no address is in dispute.  */
  struct mapping conflict[2];
};

struct layouts
{
  VEC (struct layout *) all; /* The set owns these.  */
  /* The results of layouts_merge and layouts_mask so far, as indices in
     RESULTS, by the pointer_key of their arguments.  */
  struct index_map result_index;
  VEC (const struct layout *) results;
  struct layout *empty; /* The layout that maps nothing but the kernel.  */
  /* Missing images, which a merged layout shows where it cannot tell whose
     code ran, and where the code is that of a process that was left out.  */
  const struct image *disputed, *unwanted;
  /* The mappings made so far, which count towards LAYOUT_MAPPINGS_MAX.  */
  size_t n_mappings;
};

/* Start SET, whose layouts have KERNEL below them.  */
void layouts_init (struct layouts *set, const struct address_space *kernel,
                   struct image_set *images);
void layouts_fini (struct layouts *set);

/* Return a new layout that maps what the sealed ORIGINAL does.  It lasts as
   long as SET.  Once SET is past its limit, the copy is empty.  */
struct layout *layouts_copy (struct layouts *set,
                             const struct layout *original);

/* Add MAPPING to LAYOUT, in place of whatever it overlaps.  */
void layout_map (struct layout *layout, const struct mapping *mapping);

/* Bring LAYOUT's space up to date with the calls of layout_map.  */
void layout_seal (struct layout *layout);

/* Return LAYOUT's own mapping of LOAD_ADDR, or NULL.  It is borrowed until
   LAYOUT changes.  */
const struct mapping *layout_find (const struct layout *layout,
                                   uint64_t load_addr);

/* Return whether MAPPING would change what an address of LAYOUT shows.  */
bool layout_clashes (const struct layout *layout,
                     const struct mapping *mapping);

/* Return a layout with all that A or B maps, save where they differ.  Either
   may be NULL, for none.  Neither may change afterwards.  */
const struct layout *layouts_merge (struct layouts *set,
                                    const struct layout *a,
                                    const struct layout *b);

/* Return a layout that shows the unwanted image wherever LAYOUT has one.  */
const struct layout *layouts_mask (struct layouts *set,
                                   const struct layout *layout);

static inline bool
layout_is_disputed (const struct layout *layout)
{
  return layout->conflict[0].image != NULL;
}

#endif
