/* The contents of ELF sections that images and debug files both have.  */

#ifndef ETM2GCDA_IMAGE_ELF_SECTIONS_H
#define ETM2GCDA_IMAGE_ELF_SECTIONS_H

#include <libelf.h>

#include "etm2gcda/image/image.h"

/* Make the SIZE bytes at BYTES the build ID of ID.  */
void elf_sections_set_build_id (struct image_id *id, const uint8_t *bytes,
                                size_t size);

/* If NOTES, which may be NULL, hold a build ID, make it that of ID.  */
void elf_sections_read_build_id (struct image_id *id, Elf_Data *notes);

/* Return whether METHOD, a ch_type, is one that we decompress.  */
bool elf_sections_can_decompress (uint64_t method);

/* Decompress PACKED into PLAIN.  Return false unless it fills that exactly. */
bool elf_sections_decompress (uint64_t method, const uint8_t *packed,
                              size_t packed_size, uint8_t *plain,
                              size_t plain_size);

#endif
