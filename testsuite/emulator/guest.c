/* The ELF files of the program under emulation.  QEMU's user mode maps them
   into its own process, so the host's list of mappings names them.  */

#include "config.h"

#include "testsuite/emulator/guest.h"

#include <fcntl.h>
#include <gelf.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum
{
  FIRST_HANDLER = 2 /* After the initial stack pointer and Reset.  */
};

/* A mapping symbol: code of one kind starts here.  */
struct mark
{
  uint64_t link_addr;
  bool is_a32;
};

struct guest_file
{
  char *path, *real_path;
  GElf_Phdr *segments; /* The executable ones.  */
  size_t n_segments;
  struct mark *marks; /* Ascending.  */
  size_t n_marks;
  uint32_t *vectors;
  size_t n_vectors;
};

struct guest
{
  bool is_firmware;
  struct guest_file **files; /* The main program is first.  */
  size_t n_files;
  struct guest_mapping **mappings;
  size_t n_mappings;
  /* The mappings known to be in force.  */
  const struct guest_mapping **current;
  size_t n_current;
};

static int
compare_marks (const void *left, const void *right)
{
  const struct mark *a = left, *b = right;
  return a->link_addr < b->link_addr ? -1 : a->link_addr > b->link_addr;
}

static void
read_marks (struct guest_file *file, Elf *elf, Elf_Data *symbols,
            size_t names_index)
{
  GElf_Sym symbol;
  for (int i = 0; gelf_getsym (symbols, i, &symbol); i++)
    {
      const char *name = elf_strptr (elf, names_index, symbol.st_name);
      if (name && name[0] == '$' && (name[1] == 'a' || name[1] == 't'))
        EMU_PUSH (file->marks, file->n_marks,
                  (struct mark){ symbol.st_value, name[1] == 'a' });
    }
  if (file->marks)
    qsort (file->marks, file->n_marks, sizeof *file->marks, compare_marks);
}

static void
read_sections (struct guest_file *file, Elf *elf)
{
  size_t names_index;
  if (elf_getshdrstrndx (elf, &names_index) != 0)
    return;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section));)
    {
      GElf_Shdr header;
      if (!gelf_getshdr (section, &header))
        continue;
      const char *name = elf_strptr (elf, names_index, header.sh_name);
      Elf_Data *data = elf_getdata (section, NULL);
      if (!name || !data || !data->d_buf)
        continue;
      if (header.sh_type == SHT_SYMTAB)
        read_marks (file, elf, data, header.sh_link);
      else if (!strcmp (name, ".vectors") || !strcmp (name, ".isr_vector"))
        {
          file->vectors
              = memcpy (emu_alloc (data->d_size), data->d_buf, data->d_size);
          file->n_vectors = data->d_size / sizeof *file->vectors;
        }
    }
}

/* Return the file PATH.  It has no segments if it is not ELF.  */
static const struct guest_file *
find_file (struct guest *guest, const char *path)
{
  for (size_t i = 0; i < guest->n_files; i++)
    if (strcmp (guest->files[i]->real_path, path) == 0)
      return guest->files[i];

  char real_path[PATH_MAX];
  struct guest_file *file = emu_alloc (sizeof *file);
  file->path = emu_strdup (path);
  file->real_path = emu_strdup (realpath (path, real_path) ? real_path : path);
  EMU_PUSH (guest->files, guest->n_files, file);

  int fd = open (path, O_RDONLY);
  if (fd < 0)
    return file;
  Elf *elf = elf_begin (fd, ELF_C_READ_MMAP, NULL);
  GElf_Phdr segment;
  for (int i = 0; gelf_getphdr (elf, i, &segment); i++)
    if (segment.p_type == PT_LOAD && segment.p_flags & PF_X)
      EMU_PUSH (file->segments, file->n_segments, segment);
  read_sections (file, elf);
  elf_end (elf);
  close (fd);
  return file;
}

/* Note that SEGMENT of FILE is in force with BIAS, and return its mapping. */
static const struct guest_mapping *
add_mapping (struct guest *guest, const struct guest_file *file,
             const GElf_Phdr *segment, uint64_t bias)
{
  uint64_t start = segment->p_vaddr + bias;
  struct guest_mapping *mapping = NULL;
  for (size_t i = 0; i < guest->n_mappings; i++)
    if (guest->mappings[i]->file == file && guest->mappings[i]->start == start)
      mapping = guest->mappings[i];
  if (!mapping)
    {
      mapping = emu_alloc (sizeof *mapping);
      *mapping = (struct guest_mapping){ .start = start,
                                         .end = start + segment->p_filesz,
                                         .file_offset = segment->p_offset,
                                         .bias = bias,
                                         .path = file->path,
                                         .file = file };
      EMU_PUSH (guest->mappings, guest->n_mappings, mapping);
    }
  EMU_PUSH (guest->current, guest->n_current, mapping);
  return mapping;
}

struct guest *
guest_new (const char *path, bool is_firmware)
{
  elf_version (EV_CURRENT);
  struct guest *guest = emu_alloc (sizeof *guest);
  guest->is_firmware = is_firmware;
  const struct guest_file *file = find_file (guest, path);
  if (file->n_segments == 0)
    emu_die ("%s: not an ELF file with code", path);
  for (size_t i = 0; is_firmware && i < file->n_segments; i++)
    add_mapping (guest, file, &file->segments[i], 0);
  return guest;
}

/* Return the file that this process has at HOST_ADDR, or NULL, and set
 *FILE_OFFSET.  */
static const struct guest_file *
find_host_file (struct guest *guest, uintptr_t host_addr,
                uint64_t *file_offset)
{
  const struct guest_file *file = NULL;
  char line[2 * PATH_MAX];
  FILE *maps = emu_open ("/proc/self/maps", "", "r");
  while (!file && fgets (line, sizeof line, maps))
    {
      /* START-END PERMISSIONS OFFSET DEVICE INODE PATH  */
      char *field, *path = strchr (line, '/');
      uint64_t start = strtoull (line, &field, 16);
      uint64_t end = strtoull (field + 1, &field, 16);
      if (!path || host_addr < start || host_addr >= end)
        continue;
      *file_offset
          = strtoull (field + strlen (" r-xp "), NULL, 16) + host_addr - start;
      path[strcspn (path, "\n")] = '\0';
      file = find_file (guest, path);
    }
  emu_close (maps);
  return file;
}

const struct guest_mapping *
guest_find (struct guest *guest, uint64_t load_addr, const void *host_addr)
{
  for (size_t i = 0; i < guest->n_current; i++)
    if (load_addr >= guest->current[i]->start
        && load_addr < guest->current[i]->end)
      return guest->current[i];
  if (guest->is_firmware)
    return NULL;

  uint64_t file_offset = 0;
  const struct guest_file *file
      = find_host_file (guest, (uintptr_t)host_addr, &file_offset);
  for (size_t i = 0; file && i < file->n_segments; i++)
    {
      const GElf_Phdr *segment = &file->segments[i];
      uint64_t within = file_offset - segment->p_offset;
      if (within < segment->p_filesz)
        return add_mapping (guest, file, segment,
                            load_addr - within - segment->p_vaddr);
    }
  return NULL;
}

void
guest_forget_mappings (struct guest *guest)
{
  guest->n_current = 0;
}

bool
guest_is_a32 (const struct guest_mapping *mapping, uint64_t load_addr)
{
  const struct guest_file *file = mapping->file;
  size_t low = 0, high = file->n_marks;
  while (low < high)
    {
      size_t middle = (low + high) / 2;
      if (file->marks[middle].link_addr <= load_addr - mapping->bias)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 && file->marks[low - 1].is_a32;
}

unsigned
guest_exception_at (const struct guest *guest, uint64_t place)
{
  const struct guest_file *file = guest->files[0];
  for (size_t i = FIRST_HANDLER; i < file->n_vectors; i++)
    if (file->vectors[i] == place)
      return i;
  return 0;
}

void
guest_print_mappings (const struct guest *guest, FILE *out)
{
  for (size_t i = 0; i < guest->n_mappings; i++)
    {
      const struct guest_mapping *mapping = guest->mappings[i];
      fprintf (out,
               "0x%" PRIx64 " 0x%" PRIx64 " 0x%" PRIx64 " 0x%" PRIx64 " %s\n",
               mapping->start, mapping->end, mapping->file_offset,
               mapping->bias, mapping->path);
    }
}
