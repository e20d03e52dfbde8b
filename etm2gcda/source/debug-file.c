/* An ELF file as a container of debug information.  */

#include "config.h"

#include "etm2gcda/source/debug-file.h"

#include <gelf.h>
#include <string.h>
#include <zlib.h>

#include "etm2gcda/image/elf-section.h"
#include "etm2gcda/image/elf-sections.h"
#include "etm2gcda/image/kernel-module/relocatable.h"

enum
{
  /* Neither method shrinks anything more than this: a zstd block of 4 bytes
     stands for 128 KiB.  */
  MAX_COMPRESSION_RATIO = 32768,
  DEBUG_SUP_NAME_OFFSET = 3
};

#define MAX_SECTION_SIZE UINT32_MAX

/* A section of a debug file, and its bytes.  */
struct stored_section
{
  struct elf_section elf;
  struct cursor bytes; /* This is empty if it takes no room in the file.  */
  bool is_cut;         /* The file ends before the section does.  */
};

/* Move SECTION, which starts as zeros, to the next of FILE's.  */
static bool
next_section (const struct debug_file *file, struct stored_section *section)
{
  if (!elf_section_next (file->elf, &section->elf))
    return false;
  uint64_t offset = section->elf.header.sh_offset,
           size = section->elf.header.sh_size;
  if (section->elf.header.sh_type == SHT_NOBITS)
    offset = size = 0;
  section->is_cut
      = offset > file->bytes.size || size > file->bytes.size - offset;
  if (section->is_cut)
    offset = size = 0;
  section->bytes = cursor_over (file->bytes.data + offset, size, offset);
  section->bytes.big_endian = file->sections.big_endian;
  return true;
}

static bool
has_gnu_compressed_name (const struct stored_section *section)
{
  return strncmp (section->elf.name, ".zdebug_", strlen (".zdebug_")) == 0;
}

/* Return whether SECTION is WHICH, with contents.  */
static bool
section_is (const struct stored_section *section, enum debug_section which,
            bool is_split)
{
  /* Type units lie in groups, under the same names.  */
  if (section->elf.header.sh_type == SHT_NOBITS || !section->elf.header.sh_size
      || section->elf.header.sh_flags & SHF_GROUP
      || section->elf.name[0] != '.')
    return false;
  return !strcmp (section->elf.name + 1 + has_gnu_compressed_name (section),
                  debug_section_name (which, is_split) + 1);
}

/* Return the string that comes next in IN, or NULL.  */
static const char *
read_string (struct cursor *in)
{
  const char *text = (const char *)in->data + in->position;
  if (!memchr (text, 0, cursor_left (in)))
    return NULL;
  in->position += strlen (text) + 1;
  return text;
}

/* Note what SECTION says of FILE's identity and of the files it needs.  */
static void
read_links (struct debug_file *file, const struct stored_section *section)
{
  struct cursor in = section->bytes;
  if (section->elf.header.sh_type == SHT_NOTE)
    elf_sections_read_build_id (&file->id,
                                elf_getdata (section->elf.scn, NULL));
  else if (!strcmp (section->elf.name, ".gnu_debuglink"))
    {
      uint64_t crc;
      file->link_name = read_string (&in);
      in.position = MIN ((in.position + 3) / 4 * 4, in.size);
      debug_read_number (&in, sizeof file->link_crc, &crc);
      file->link_crc = crc;
    }
  else if (!strcmp (section->elf.name, ".gnu_debugaltlink"))
    {
      file->supplement_name = read_string (&in);
      elf_sections_set_build_id (&file->supplement_id, in.data + in.position,
                                 cursor_left (&in));
    }
  else if (!strcmp (section->elf.name, ".debug_sup")
           && in.size > DEBUG_SUP_NAME_OFFSET)
    {
      /* The supplement itself has this section too, with a flag set.  A
         checksum follows the name in both.  */
      bool is_supplement = in.data[DEBUG_SUP_NAME_OFFSET - 1];
      in.position = DEBUG_SUP_NAME_OFFSET;
      const char *name = read_string (&in);
      uint64_t size;
      if (!is_supplement)
        file->supplement_name = name;
      if (cursor_uleb128 (&in, &size) && size <= cursor_left (&in))
        elf_sections_set_build_id (is_supplement ? &file->id
                                                 : &file->supplement_id,
                                   in.data + in.position, size);
    }
}

static struct debug_file *
read_headers (const char *path, struct whole_file bytes,
              struct unread_parts *unread, bool owns_bytes, struct diag *diag)
{
  struct debug_file *file = xcalloc (1, sizeof *file);
  file->sections.path = file->path = xstrdup (path);
  file->bytes = bytes;
  file->unread = unread;
  file->owns_bytes = owns_bytes;

  GElf_Ehdr header;
  elf_version (EV_CURRENT);
  file->elf = elf_memory ((char *)bytes.data, bytes.size);
  if (!file->elf || !gelf_getehdr (file->elf, &header))
    {
      diag_error_in (diag, path, "not an ELF file");
      debug_file_free (file);
      return NULL;
    }
  file->sections.big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
  file->sections.is_64_bit = header.e_ident[EI_CLASS] == ELFCLASS64;

  for (struct stored_section section = { 0 }; next_section (file, &section);)
    {
      read_links (file, &section);
      file->has_dwarf |= section_is (&section, DEBUG_INFO, false);
    }
  return file;
}

struct debug_file *
debug_file_open (const char *path, const struct image *model,
                 struct diag *diag)
{
  struct whole_file bytes;
  struct unread_parts *unread;
  if (!elf_file_read (&bytes, &unread, path, diag))
    return NULL;
  /* A relocatable file has no unread parts.  */
  if (!model || unread)
    return read_headers (path, bytes, unread, true, diag);

  uint32_t crc = crc32_z (0, bytes.data, bytes.size);
  const char *subject = diag_set_file (diag, path);
  bool ok = relocatable_link (&bytes, model, diag);
  diag_set_file (diag, subject);
  if (!ok)
    whole_file_fini (&bytes);
  struct debug_file *file
      = ok ? read_headers (path, bytes, NULL, true, diag) : NULL;
  if (file)
    {
      file->is_relocated = true;
      file->original_crc = crc;
    }
  return file;
}

struct debug_file *
debug_file_of_image (const struct image *image, struct diag *diag)
{
  return read_headers (image->path, image->file, image->unread, false, diag);
}

void
debug_file_free (struct debug_file *file)
{
  if (!file)
    return;
  elf_end (file->elf);
  if (file->owns_bytes)
    {
      unread_parts_free (file->unread);
      whole_file_fini (&file->bytes);
    }
  for (size_t i = 0; i < file->copies.n; i++)
    free (file->copies.items[i]);
  VEC_FINI (&file->copies);
  free (file->path);
  free (file);
}

bool
debug_file_has_crc (const struct debug_file *file, uint32_t crc)
{
  struct diag unheard = { 0 };
  if (file->is_relocated)
    return crc == file->original_crc;
  return unread_parts_fill (file->unread, 0, file->bytes.size, &unheard)
         && crc == crc32_z (0, file->bytes.data, file->bytes.size);
}

/* Return SIZE bytes that last as long as FILE.  */
static uint8_t *
new_copy (struct debug_file *file, size_t size)
{
  VEC_PUSH (&file->copies, xmalloc (size));
  return file->copies.items[file->copies.n - 1];
}

/* Read the header of the compressed SECTION from IN.  */
static bool
read_compression (const struct debug_file *file,
                  const struct stored_section *section, struct cursor *in,
                  uint64_t *method, uint64_t *size)
{
  uint64_t unused;
  if (!(section->elf.header.sh_flags & SHF_COMPRESSED))
    {
      /* A .zdebug section has "ZLIB" and a big-endian size.  */
      *method = ELFCOMPRESS_ZLIB;
      in->big_endian = true;
      return debug_read_number (in, 4, &unused)
             && debug_read_number (in, 8, size);
    }
  unsigned word = file->sections.is_64_bit ? 8 : 4;
  return debug_read_number (in, 4, method)
         && debug_read_number (in, word - 4, &unused)
         && debug_read_number (in, word, size)
         && debug_read_number (in, word, &unused);
}

/* Decompress SECTION into *BYTES.  Return NULL, or what is wrong.  */
static const char *
decompress (struct debug_file *file, const struct stored_section *section,
            struct section_bytes *bytes)
{
  struct cursor in = section->bytes;
  uint64_t method, size;
  if (!read_compression (file, section, &in, &method, &size))
    return "the compression header is cut";
  if (!elf_sections_can_decompress (method))
    return "the compression method is neither zlib nor zstd";
  if (size > MAX_SECTION_SIZE
      || size / MAX_COMPRESSION_RATIO > cursor_left (&in))
    return "the uncompressed size is impossible, or over 4 GiB";

  const uint8_t *packed = in.data + in.position;
  uint8_t *plain = new_copy (file, size);
  *bytes = (struct section_bytes){ plain, size };
  return elf_sections_decompress (method, packed, cursor_left (&in), plain,
                                  size)
             ? NULL
             : "the compressed data is corrupt";
}

static bool
load_section (struct debug_file *file, const struct stored_section *section,
              enum debug_section which, struct diag *diag)
{
  struct section_bytes bytes = { section->bytes.data, section->bytes.size };
  const char *problem = NULL;
  if (!unread_parts_fill (file->unread, section->bytes.file_offset, bytes.size,
                          diag))
    return false;
  if (section->is_cut)
    problem = "the section lies beyond the end of the file";
  else if (section->elf.header.sh_flags & SHF_COMPRESSED
           || has_gnu_compressed_name (section))
    problem = decompress (file, section, &bytes);
  if (problem)
    return debug_section_fail (&file->sections, which, 0, problem, diag);
  file->sections.of[which] = bytes;
  return true;
}

bool
debug_file_load (struct debug_file *file, bool is_split, struct diag *diag)
{
  file->sections.is_split = is_split;
  /* Of several sections with one name the last wins: GCC puts the type units
     of a .dwo first.  */
  for (struct stored_section section = { 0 }; next_section (file, &section);)
    for (int which = 0; which < N_DEBUG_SECTIONS; which++)
      if (section_is (&section, which, is_split)
          && !load_section (file, &section, which, diag))
        return false;
  return true;
}
