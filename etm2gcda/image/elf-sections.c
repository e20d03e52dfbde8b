/* The contents of ELF sections that images and debug files both have.  */

#include "config.h"

#include "etm2gcda/image/elf-sections.h"

#include <gelf.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum
{
  COMPRESS_ZSTD = 2 /* ELFCOMPRESS_ZSTD, which older headers lack.  */
};

void
elf_sections_set_build_id (struct image_id *id, const uint8_t *bytes,
                           size_t size)
{
  id->build_id_size = MIN (size, BUILD_ID_MAX);
  memcpy (id->build_id, bytes, id->build_id_size);
}

void
elf_sections_read_build_id (struct image_id *id, Elf_Data *notes)
{
  GElf_Nhdr note;
  size_t name, payload;
  for (size_t next = 0;
       notes && (next = gelf_getnote (notes, next, &note, &name, &payload));)
    {
      const uint8_t *bytes = notes->d_buf;
      if (note.n_type == NT_GNU_BUILD_ID
          && note.n_namesz == sizeof ELF_NOTE_GNU
          && memcmp (bytes + name, ELF_NOTE_GNU, note.n_namesz) == 0)
        elf_sections_set_build_id (id, bytes + payload, note.n_descsz);
    }
}

bool
elf_sections_can_decompress (uint64_t method)
{
  return method == ELFCOMPRESS_ZLIB || method == COMPRESS_ZSTD;
}

bool
elf_sections_decompress (uint64_t method, const uint8_t *packed,
                         size_t packed_size, uint8_t *plain, size_t plain_size)
{
  uLongf done = plain_size;
  if (method == COMPRESS_ZSTD)
    return ZSTD_decompress (plain, plain_size, packed, packed_size)
           == plain_size;
  return uncompress (plain, &done, packed, packed_size) == Z_OK
         && done == plain_size;
}
