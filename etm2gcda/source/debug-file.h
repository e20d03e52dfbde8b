/* An ELF file as a container of debug information: an image itself, its
   separate debug file, a dwz supplement, a .dwo or a .dwp.  */

#ifndef ETM2GCDA_SOURCE_DEBUG_FILE_H
#define ETM2GCDA_SOURCE_DEBUG_FILE_H

#include "etm2gcda/image/image.h"
#include "etm2gcda/source/debug-sections.h"

struct debug_file
{
  char *path;
  struct whole_file bytes;
  bool owns_bytes;
  struct Elf *elf;
  struct image_id id; /* The build ID alone.  */
  bool has_dwarf, has_split_dwarf;

  /* Whether BYTES are a relocated copy, and then the CRC of the original. */
  bool is_relocated;
  uint32_t original_crc;

  /* From .gnu_debuglink: the separate debug file, or NULL, and its CRC.  */
  const char *link_name;
  uint32_t link_crc;
  /* From .gnu_debugaltlink or .debug_sup: the file that holds what dwz found
     in common, or NULL, and its ID.  */
  const char *supplement_name;
  struct image_id supplement_id;

  /* Filled by debug_file_load.  */
  struct debug_sections sections;
  VEC (uint8_t *) copies; /* Owned bytes of SECTIONS.  */
};

/* Open PATH and read its section headers.  Return NULL on failure.  MODEL is
   NULL, or the relocatable image whose debug file this may be.  */
struct debug_file *debug_file_open (const char *path,
                                    const struct image *model,
                                    struct diag *diag);

/* Likewise for the bytes of the ELF file IMAGE, which stay borrowed.  */
struct debug_file *debug_file_of_image (const struct image *image,
                                        struct diag *diag);

void debug_file_free (struct debug_file *file);

/* Return the CRC of FILE as it is stored.  */
uint32_t debug_file_crc (const struct debug_file *file);

/* Decompress FILE's DWARF: the .dwo sections if IS_SPLIT, else
   the others.  */
bool debug_file_load (struct debug_file *file, bool is_split,
                      struct diag *diag);

#endif
