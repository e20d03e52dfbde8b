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
  struct unread_parts *unread; /* This reads the rest of BYTES, or is NULL. */
  bool owns_bytes; /* False if BYTES and UNREAD are those of an image.  */
  struct Elf *elf;
  struct image_id id; /* Only its build ID is set.  */
  bool has_dwarf;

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

  /* debug_file_load fills these.  */
  struct debug_sections sections;
  VEC (uint8_t *) copies; /* These hold the decompressed sections.  */
};

/* Open PATH and read its section headers.  Return NULL on failure.  MODEL is
   NULL, or the relocatable image whose debug file this may be.  */
struct debug_file *debug_file_open (const char *path,
                                    const struct image *model,
                                    struct diag *diag);

/* Read the section headers of the ELF file IMAGE, whose bytes stay borrowed.
   Return NULL on failure.  */
struct debug_file *debug_file_of_image (const struct image *image,
                                        struct diag *diag);

void debug_file_free (struct debug_file *file);

/* Return whether FILE, as it is stored, has CRC.  */
bool debug_file_has_crc (const struct debug_file *file, uint32_t crc);

/* Read and decompress FILE's DWARF: the .dwo sections if IS_SPLIT, else
   the others.  */
bool debug_file_load (struct debug_file *file, bool is_split,
                      struct diag *diag);

#endif
