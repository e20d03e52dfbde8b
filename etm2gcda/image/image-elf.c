/* Make an image of an ELF file.  */

#include "config.h"

#include "etm2gcda/image/image.h"

#include <gelf.h>
#include <inttypes.h>
#include <string.h>

#include "etm2gcda/image/attributes.h"
#include "etm2gcda/image/elf-section.h"
#include "etm2gcda/image/elf-sections.h"
#include "etm2gcda/image/kernel-module/relocatable.h"

/* Check that WHAT, of SIZE bytes at FILE_OFFSET, is within IMAGE's file.  */
static bool
check_extent (const struct image *image, const char *what,
              uint64_t file_offset, uint64_t size, struct diag *diag)
{
  if (size == 0
      || (file_offset <= image->file.size
          && size <= image->file.size - file_offset))
    return true;
  return diag_error_at (
      diag, file_offset,
      "%s runs past the end of the file at 0x%zx; the ELF file "
      "is cut, so copy or link it again",
      what, image->file.size);
}

static bool
libelf_failed (struct diag *diag)
{
  return diag_error (diag,
                     "the ELF file is cut or corrupt (%s); copy or link it "
                     "again",
                     elf_errmsg (-1));
}

static int
compare_segments (const void *left, const void *right)
{
  const struct image_segment *a = left, *b = right;
  return a->link_addr != b->link_addr
             ? COMPARE (a->link_addr, b->link_addr)
             : COMPARE (a->file_offset, b->file_offset);
}

/* Sort IMAGE's segments.  Trace cannot tell overlays apart, so drop all that
   share an address: their code is then reported as unmapped.  */
static void
order_segments (struct image *image, struct diag *diag)
{
  struct image_segment *segments = image->segments.items;
  size_t kept = 0;
  VEC_SORT (&image->segments, compare_segments);
  for (size_t i = 0, next; i < image->segments.n; i = next)
    {
      uint64_t end = segments[i].link_addr + segments[i].size;
      for (next = i + 1;
           next < image->segments.n && segments[next].link_addr < end; next++)
        end = MAX (end, segments[next].link_addr + segments[next].size);
      if (next == i + 1)
        segments[kept++] = segments[i];
      else
        diag_warn (diag,
                   "overlays share the addresses from 0x%" PRIx64
                   " and are left out; give the one that ran with --bin",
                   segments[i].link_addr);
    }
  image->segments.n = kept;
}

/* Return whether the section HEADER has bytes in IMAGE's file that are put in
   memory.  */
static bool
is_loaded (const struct image *image, const GElf_Shdr *header)
{
  return header->sh_flags & SHF_ALLOC && header->sh_type != SHT_NOBITS
         && header->sh_size > 0 && header->sh_offset <= image->file.size
         && header->sh_size <= image->file.size - header->sh_offset
         && header->sh_size <= UINT64_MAX - header->sh_addr;
}

/* Return the one of the first N_SEGMENTS of IMAGE that has the byte at
   FILE_OFFSET, or NULL.  They are sorted by that offset.  */
static struct image_segment *
segment_with_offset (struct image *image, size_t n_segments,
                     uint64_t file_offset)
{
  struct image_segment *segments = image->segments.items;
  size_t after = count_up_to (segments, n_segments, sizeof *segments,
                              offsetof (struct image_segment, file_offset),
                              file_offset);
  return after
                 && file_offset - segments[after - 1].file_offset
                        < segments[after - 1].size
             ? &segments[after - 1]
             : NULL;
}

static int
compare_offsets (const void *left, const void *right)
{
  const struct image_segment *a = left, *b = right;
  return COMPARE (a->file_offset, b->file_offset);
}

/* Give a segment of its own to each section of code that runs at another
   address than its segment says.  armlink writes one segment for a load
   region, which holds any number of execution regions:

     LR_FLASH 0x08000000 {
       ER_FLASH 0x08000000 { *(+RO) }
       ER_RAM 0x20000000 { fast.o (+RO) } }

   Only the section header of ER_RAM has 0x20000000.  The segment is cut short
   before it, since the copy in flash is not run, and its addresses may be
   those of another region.  The test is etm2gcda.source/regions.sh.  */
static void
place_execution_regions (struct image *image)
{
  size_t n_segments = image->segments.n;
  VEC_SORT (&image->segments, compare_offsets);
  /* The second pass places the sections that follow a cut.  */
  for (int pass = 0; pass < 2; pass++)
    for (struct elf_section at = { 0 }; elf_section_next (image->elf, &at);)
      {
        const GElf_Shdr *header = &at.header;
        if (!is_loaded (image, header) || !(header->sh_flags & SHF_EXECINSTR))
          continue;
        struct image_segment *home
            = segment_with_offset (image, n_segments, header->sh_offset);
        uint64_t distance = home ? header->sh_offset - home->file_offset : 0;
        if (pass == 0 && home && home->link_addr + distance != header->sh_addr)
          home->size = distance;
        else if (pass == 1 && !home && n_segments > 0)
          VEC_PUSH (&image->segments,
                    (struct image_segment){ .link_addr = header->sh_addr,
                                            .size = header->sh_size,
                                            .file_offset = header->sh_offset,
                                            .bytes = image->file.data
                                                     + header->sh_offset,
                                            .executable = true });
      }

  size_t kept = 0;
  for (size_t i = 0; i < image->segments.n; i++)
    if (image->segments.items[i].size)
      image->segments.items[kept++] = image->segments.items[i];
  image->segments.n = kept;
}

static bool
read_segments (struct image *image, struct diag *diag)
{
  size_t count;
  if (elf_getphdrnum (image->elf, &count) != 0)
    return libelf_failed (diag);
  for (size_t i = 0; i < count; i++)
    {
      GElf_Phdr header;
      if (!gelf_getphdr (image->elf, (int)i, &header))
        return libelf_failed (diag);
      if (header.p_type == PT_NOTE)
        elf_sections_read_build_id (
            &image->id,
            elf_getdata_rawchunk (image->elf, (int64_t)header.p_offset,
                                  header.p_filesz, ELF_T_NHDR));
      if (header.p_type != PT_LOAD || header.p_filesz == 0)
        continue;
      if (!check_extent (image, "a segment", header.p_offset, header.p_filesz,
                         diag))
        return false;
      VEC_PUSH (&image->segments,
                (struct image_segment){
                    .link_addr = header.p_vaddr,
                    .size = MIN (header.p_filesz, UINT64_MAX - header.p_vaddr),
                    .file_offset = header.p_offset,
                    .bytes = image->file.data + header.p_offset,
                    .executable = header.p_flags & PF_X,
                    .header_size = UINT64_MAX });
    }
  place_execution_regions (image);
  order_segments (image, diag);
  return true;
}

/* Take note of the allocated section HEADER.  Hashing sections, and not
   segments, makes a stripped file the same build as its original.  */
static void
note_contents (struct image *image, const GElf_Shdr *header)
{
  if (header->sh_flags & SHF_EXECINSTR)
    image_id_add_code (&image->id, header->sh_addr,
                       image->file.data + header->sh_offset, header->sh_size);
  for (size_t i = 0; i < image->segments.n; i++)
    {
      struct image_segment *segment = &image->segments.items[i];
      uint64_t distance = header->sh_addr - segment->link_addr;
      if (distance < segment->size)
        segment->header_size = MIN (segment->header_size, distance);
    }
}

static bool
read_sections (struct image *image, struct diag *diag)
{
  struct elf_section section = { 0 };
  while (elf_section_next (image->elf, &section))
    {
      GElf_Shdr header = section.header;
      if (header.sh_type == SHT_NOBITS || header.sh_size == 0)
        continue;
      if (!check_extent (image, "a section", header.sh_offset, header.sh_size,
                         diag))
        return false;
      if (header.sh_type == SHT_NOTE)
        elf_sections_read_build_id (&image->id,
                                    elf_getdata (section.scn, NULL));
      if (header.sh_flags & SHF_ALLOC)
        note_contents (image, &header);
      if (image->machine == EM_ARM && header.sh_type == SHT_ARM_ATTRIBUTES)
        {
          struct cursor in = cursor_over (image->file.data + header.sh_offset,
                                          header.sh_size, header.sh_offset);
          in.big_endian = image->big_endian;
          attributes_read (image, in);
        }
    }
  if (section.scn)
    return libelf_failed (diag);

  bool hashed = image->id.code_hash != 0;
  for (size_t i = 0; i < image->segments.n; i++)
    {
      struct image_segment *segment = &image->segments.items[i];
      if (segment->header_size == UINT64_MAX)
        segment->header_size = 0;
      if (!hashed && segment->executable)
        image_id_add_code (&image->id, segment->link_addr, segment->bytes,
                           segment->size);
    }
  return true;
}

/* Reverse each unit of WIDTH bytes in the SIZE bytes of CODE.  */
static void
swap_units (uint8_t *code, size_t size, size_t width)
{
  for (; size >= width; code += width, size -= width)
    for (size_t i = 0; i < width / 2; i++)
      {
        uint8_t byte = code[i];
        code[i] = code[width - 1 - i];
        code[width - 1 - i] = byte;
      }
}

/* Unlike BE8, a BE32 file has big-endian instructions.  Turn them round.  */
static bool
convert_be32 (struct image *image, struct diag *diag)
{
  const struct symbols *symbols = image_symbols (image);
  image->patched = xmalloc (image->file.size);
  memcpy (image->patched, image->file.data, image->file.size);
  for (size_t i = 0; i < image->segments.n; i++)
    image->segments.items[i].bytes
        = image->patched + image->segments.items[i].file_offset;

  size_t count = symbols->markers.n, size;
  for (size_t i = 0; i < count; i++)
    {
      const struct code_marker *marker = &symbols->markers.items[i];
      const uint8_t *code = image_bytes (image, marker->link_addr, &size);
      if (i + 1 < count)
        size = MIN (size, marker[1].link_addr - marker->link_addr);
      if (code && !marker->is_data)
        swap_units (image->patched + (code - image->patched), size,
                    marker->isa == ISA_T32 ? 2 : 4);
    }
  return count > 0
         || diag_error (diag, "BE32 code cannot be read without its mapping "
                              "symbols; give the file before it is stripped");
}

static bool
read_elf (struct image *image, struct diag *diag)
{
  GElf_Ehdr header;
  if (image->file.size < SELFMAG
      || memcmp (image->file.data, ELFMAG, SELFMAG) != 0)
    return diag_error (diag, "not an ELF file; give a flat binary with "
                             "--bin=FILE@ADDRESS");
  const uint8_t *original = image->file.data;
  if (!relocatable_link (&image->file, NULL, diag))
    return false;
  elf_version (EV_CURRENT);
  image->elf = elf_memory ((char *)image->file.data, image->file.size);
  if (!image->elf || !gelf_getehdr (image->elf, &header))
    return libelf_failed (diag);

  image->machine = header.e_machine;
  image->elf_type = image->file.data != original ? ET_REL : header.e_type;
  image->big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
  if (image->machine == EM_AARCH64)
    image->core_profile = CORE_A;
  /* libelf would take a file with a cut table for one that has none.  */
  if (!check_extent (image, "the program header table", header.e_phoff,
                     (uint64_t)header.e_phnum * header.e_phentsize, diag)
      || !check_extent (image, "the section header table", header.e_shoff,
                        (uint64_t)header.e_shnum * header.e_shentsize, diag)
      || !read_segments (image, diag) || !read_sections (image, diag))
    return false;

  bool be32 = image->machine == EM_ARM && image->big_endian
              && !(header.e_flags & EF_ARM_BE8) && image->segments.n;
  return !be32 || convert_be32 (image, diag);
}

struct image *
image_open_elf (const char *path, struct diag *diag)
{
  struct image *image = image_new_missing (path, NULL);
  image->kind = IMAGE_ELF;
  const char *former = diag_set_file (diag, path);
  bool ok = elf_file_read (&image->file, &image->unread, path, diag)
            && read_elf (image, diag);
  diag_set_file (diag, former);
  if (ok)
    return image;
  image_free (image);
  return NULL;
}
