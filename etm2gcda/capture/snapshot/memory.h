/* The memory of a core in a snapshot: its dumps, under the given images.  */

#ifndef ETM2GCDA_CAPTURE_SNAPSHOT_MEMORY_H
#define ETM2GCDA_CAPTURE_SNAPSHOT_MEMORY_H

#include "etm2gcda/capture/snapshot/ini-file.h"
#include "etm2gcda/image/image-set.h"
#include "gcov-io/support/string-table.h"

enum
{
  /* Four exception levels, each secure or not.  */
  N_CORE_STATES = 8
};

struct snapshot_dump
{
  const struct image *image;
  unsigned states; /* A bit for each state whose memory it shows.  */
};

/* All zeros is a memory without dumps.  */
struct snapshot_memory
{
  struct memory_view view; /* Made by snapshot_memory_seal.  */
  VEC (struct snapshot_dump) dumps;
  struct address_space spaces[N_CORE_STATES];
};

/* Add the dumps of the device FILE to MEMORY, and their images to IMAGES.  A
   dump that cannot be read is passed over with a warning, unless WARNED
   holds the same warning already.  */
bool snapshot_memory_add (struct snapshot_memory *memory,
                          const struct ini_file *file,
                          struct image_set *images,
                          struct string_table *warned, struct diag *diag);

/* Make MEMORY's view, with the given images of IMAGES on top.  MEMORY must not
   move from then on.  */
void snapshot_memory_seal (struct snapshot_memory *memory,
                           const struct image_set *images);

void snapshot_memory_fini (struct snapshot_memory *memory);

#endif
