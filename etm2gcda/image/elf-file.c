/* The bytes of an ELF file, copied into memory.  */

#include "config.h"

#include "etm2gcda/image/elf-file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "etm2gcda/image/elf-section.h"

enum
{
  /* Smaller sections are copied at once.  Some, such as .debug_sup, are read
     along with the section headers.  */
  LEAST_UNREAD_SIZE = 1 << 16,
  /* Up to this size all of a file is copied, which takes milliseconds.  */
  MAX_WHOLE_COPY = 8 << 20
};

struct file_part
{
  uint64_t start, end;
};

struct unread_parts
{
  char *path;
  int fd;             /* This is -1 if the file is mapped.  */
  struct stat status; /* The file as it was when it was opened.  */
  uint8_t *data;      /* The copy, which is borrowed.  */
  /* The parts of the copy that are still zeros, ascending and disjoint.  */
  VEC (struct file_part) parts;
};

void
unread_parts_free (struct unread_parts *unread)
{
  if (!unread)
    return;
  if (unread->fd >= 0)
    close (unread->fd);
  VEC_FINI (&unread->parts);
  free (unread->path);
  free (unread);
}

/* Replace BYTES, a mapping of PATH, by as many zeros, which take no memory
   until they are written.  Return the open file, or fail with NULL.  */
static struct unread_parts *
replace_mapping (struct whole_file *bytes, const char *path, struct diag *diag)
{
  whole_file_fini (bytes);
  struct unread_parts *file = xcalloc (1, sizeof *file);
  file->path = xstrdup (path);
  file->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  void *data = file->fd >= 0 && fstat (file->fd, &file->status) == 0
                   ? mmap (NULL, file->status.st_size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                   : MAP_FAILED;
  if (data == MAP_FAILED)
    {
      diag_error_in (diag, path, "%s", strerror (errno));
      unread_parts_free (file);
      return NULL;
    }
  /* Page faults are most of the cost of a copy.  */
  madvise (data, file->status.st_size, MADV_HUGEPAGE);
  file->data = data;
  *bytes = (struct whole_file){ data, file->status.st_size, true };
  return file;
}

static bool
copy_part (const struct unread_parts *file, struct file_part part,
           struct diag *diag)
{
  return whole_file_read_at (file->fd, &file->status, file->data + part.start,
                             part.start, part.end - part.start, file->path,
                             diag);
}

static int
compare_parts (const void *left, const void *right)
{
  const struct file_part *a = left, *b = right;
  return COMPARE (a->start, b->start);
}

/* List in FILE's parts its large DWARF sections.  Those of a relocatable file
   are needed at once, to link it.  */
static void
list_debug_sections (struct unread_parts *file)
{
  uint64_t file_size = file->status.st_size;
  GElf_Ehdr header;
  elf_version (EV_CURRENT);
  Elf *elf = elf_begin (file->fd, ELF_C_READ, NULL);
  if (gelf_getehdr (elf, &header) && header.e_type != ET_REL)
    for (struct elf_section at = { 0 }; elf_section_next (elf, &at);)
      {
        uint64_t start = at.header.sh_offset, size = at.header.sh_size;
        if (strstr (at.name, "debug_") && at.header.sh_type == SHT_PROGBITS
            && !(at.header.sh_flags & SHF_ALLOC) && size >= LEAST_UNREAD_SIZE
            && start < file_size && size <= file_size - start)
          VEC_PUSH (&file->parts, (struct file_part){ start, start + size });
      }
  elf_end (elf);

  VEC_SORT (&file->parts, compare_parts);
  for (size_t i = 1; i < file->parts.n; i++)
    if (file->parts.items[i].start < file->parts.items[i - 1].end)
      file->parts.n = 0;
}

/* Copy all of FILE but its listed parts.  */
static bool
copy_the_rest (const struct unread_parts *file, struct diag *diag)
{
  uint64_t start = 0;
  for (size_t i = 0; i < file->parts.n; start = file->parts.items[i++].end)
    if (!copy_part (file,
                    (struct file_part){ start, file->parts.items[i].start },
                    diag))
      return false;
  return copy_part (file, (struct file_part){ start, file->status.st_size },
                    diag);
}

static bool
is_stripped_library (const struct whole_file *bytes)
{
  GElf_Ehdr header;
  struct elf_section unused;
  elf_version (EV_CURRENT);
  Elf *elf = elf_memory ((char *)bytes->data, bytes->size);
  bool result = gelf_getehdr (elf, &header) && header.e_type == ET_DYN
                && !elf_section_of_type (elf, SHT_SYMTAB, &unused)
                && !elf_section_named (elf, ".debug_info", &unused);
  elf_end (elf);
  return result;
}

bool
elf_file_read (struct whole_file *bytes, struct unread_parts **unread,
               const char *path, struct diag *diag)
{
  *unread = NULL;
  if (!whole_file_map (bytes, path, diag))
    return false;
  if (!bytes->mapped)
    return whole_file_decompress (bytes, path, diag);

  struct stat status;
  if (is_stripped_library (bytes) && stat (path, &status) == 0)
    {
      *unread = xmalloc (sizeof **unread);
      **unread = (struct unread_parts){ .path = xstrdup (path),
                                        .fd = -1,
                                        .status = status };
      return true;
    }

  struct unread_parts *file = replace_mapping (bytes, path, diag);
  if (!file)
    return false;
  if (bytes->size > MAX_WHOLE_COPY)
    list_debug_sections (file);
  bool ok = copy_the_rest (file, diag);
  if (ok && file->parts.n)
    {
      *unread = file;
      return true;
    }
  unread_parts_free (file);
  if (!ok)
    whole_file_fini (bytes);
  return ok && whole_file_decompress (bytes, path, diag);
}

bool
elf_file_read_part (struct whole_file *bytes, const char *path,
                    uint64_t offset, uint64_t size, struct diag *diag)
{
  if (!whole_file_map (bytes, path, diag))
    return false;
  if (!bytes->mapped)
    return true;
  struct unread_parts *file = replace_mapping (bytes, path, diag);
  offset = MIN (offset, bytes->size);
  size = MIN (size, bytes->size - offset);
  bool ok
      = file
        && copy_part (file, (struct file_part){ offset, offset + size }, diag);
  unread_parts_free (file);
  return ok;
}

bool
unread_parts_fill (struct unread_parts *unread, uint64_t offset, uint64_t size,
                   struct diag *diag)
{
  for (size_t i = 0; unread && i < unread->parts.n; i++)
    {
      struct file_part *part = &unread->parts.items[i];
      if (part->end <= offset || part->start >= offset + size
          || part->start == part->end)
        continue;
      if (!copy_part (unread, *part, diag))
        return false;
      part->start = part->end;
    }
  return true;
}

bool
unread_parts_check (const struct unread_parts *unread, struct diag *diag)
{
  /* If the path leads to another file or to none, the mapped one is intact. */
  struct stat now;
  return !unread || unread->fd >= 0 || stat (unread->path, &now) != 0
         || now.st_dev != unread->status.st_dev
         || now.st_ino != unread->status.st_ino
         || whole_file_check_status (&unread->status, &now, unread->path,
                                     diag);
}
