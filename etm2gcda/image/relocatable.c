/* Relocatable ELF files, which is what kernel modules are.  The layout is that
   of layout_sections in Linux's kernel/module/main.c.  */

#include "config.h"

#include "etm2gcda/image/relocatable.h"

#include <gelf.h>
#include <string.h>

#include "etm2gcda/image/branch-field.h"
#include "etm2gcda/image/elf-sections.h"
#include "gcov-io/support/pair-map.h"

enum
{
  /* What arm64 makes room for: veneers, aligned to a cache line.  */
  VENEER_SIZE = 12,
  VENEER_ALIGNMENT = 64,
  N_FTRACE_VENEERS = 2,
  /* Keeps init code and data clear of the dead end.  */
  PART_ALIGNMENT = 4096,
  LINKED_SIZE_MAX = INT32_MAX
};

struct section
{
  GElf_Shdr header;
  const char *name;
  bool is_loaded; /* It is code that lies at the base plus its address.  */
};

struct linker
{
  Elf *elf; /* Over the file that BYTES began as a copy of.  */
  GElf_Ehdr header;
  VEC (struct section) sections;
  Elf_Data *symbols;
  size_t symbols_index;
  VEC (uint8_t) bytes;
  uint64_t dead_end;
};

struct relocation
{
  const struct section *section; /* That it applies to.  */
  uint64_t offset, addend;
  unsigned type;
  bool has_addend;
  size_t symbol_index;
  GElf_Sym symbol;
};

typedef void visitor (struct linker *, const struct relocation *, void *data);

static bool
starts_with (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

static bool
is_big_endian (const struct linker *linker)
{
  return linker->header.e_ident[EI_DATA] == ELFDATA2MSB;
}

static bool
is_64_bit (const struct linker *linker)
{
  return linker->header.e_ident[EI_CLASS] == ELFCLASS64;
}

/* Read or write the number of SIZE bytes at OFFSET in the copy.  */
static uint64_t
get (const struct linker *linker, uint64_t offset, size_t size)
{
  uint64_t value = 0;
  for (size_t i = 0; i < size; i++)
    value |= (uint64_t)linker->bytes
                 .items[offset + (is_big_endian (linker) ? size - 1 - i : i)]
             << 8 * i;
  return value;
}

static void
put (struct linker *linker, uint64_t offset, size_t size, uint64_t value)
{
  for (size_t i = 0; i < size; i++)
    linker->bytes.items[offset + (is_big_endian (linker) ? size - 1 - i : i)]
        = (uint8_t)(value >> 8 * i);
}

#define BY_CLASS(linker, what, type, field)                                   \
  (is_64_bit (linker) ? what (Elf64_##type, field)                            \
                      : what (Elf32_##type, field))
#define SIZE_OF_FIELD(type, field) sizeof ((type *)0)->field
#define SIZE_OF_TYPE(type, field) sizeof (type)
#define ENTRY_SIZE(linker, type) BY_CLASS (linker, SIZE_OF_TYPE, type, )

/* The offset and the size of FIELD in entry INDEX of the table of TYPE that
   lies at OFFSET, as arguments for get and put.  */
#define FIELD(linker, offset, type, index, field)                             \
  (offset) + (index)*ENTRY_SIZE (linker, type)                                \
      + BY_CLASS (linker, offsetof, type, field),                             \
      BY_CLASS (linker, SIZE_OF_FIELD, type, field)
#define PUT(linker, offset, type, index, field, value)                        \
  put (linker, FIELD (linker, offset, type, index, field), value)

static bool
has_contents (const GElf_Shdr *header)
{
  return header->sh_type != SHT_NOBITS && header->sh_type != SHT_NULL
         && header->sh_size;
}

static void
linker_fini (struct linker *linker)
{
  VEC_FINI (&linker->sections);
  VEC_FINI (&linker->bytes);
}

/* Copy FILE, over which LINKER's handle is, and read its sections.  Return
   false if they do not lie within it.  */
static bool
linker_init (struct linker *linker, const struct whole_file *file)
{
  size_t count, names;
  uint64_t table = linker->header.e_shoff;
  if (file->size > LINKED_SIZE_MAX || elf_getshdrnum (linker->elf, &count) != 0
      || elf_getshdrstrndx (linker->elf, &names) != 0 || count >= SHN_LORESERVE
      || table > file->size
      || count > (file->size - table) / ENTRY_SIZE (linker, Shdr))
    return false;
  for (size_t i = 0; i < count; i++)
    {
      struct section section = { 0 };
      const GElf_Shdr *header = &section.header;
      if (!gelf_getshdr (elf_getscn (linker->elf, i), &section.header)
          || (has_contents (header)
              && (header->sh_offset > file->size
                  || header->sh_size > file->size - header->sh_offset)))
        return false;
      section.name = elf_strptr (linker->elf, names, header->sh_name);
      section.name = section.name ? section.name : "";
      if (header->sh_type == SHT_SYMTAB)
        {
          linker->symbols = elf_getdata (elf_getscn (linker->elf, i), NULL);
          linker->symbols_index = i;
        }
      VEC_PUSH (&linker->sections, section);
    }
  VEC_RESERVE (&linker->bytes, file->size);
  memcpy (linker->bytes.items, file->data, linker->bytes.n = file->size);
  return true;
}

/* Return the section that holds SYMBOL, or NULL.  */
static const struct section *
section_of (const struct linker *linker, const GElf_Sym *symbol)
{
  return symbol->st_shndx != SHN_UNDEF && symbol->st_shndx < linker->sections.n
             ? &linker->sections.items[symbol->st_shndx]
             : NULL;
}

static bool
read_relocation (Elf_Data *table, int index, struct relocation *relocation)
{
  GElf_Rela entry = { 0 };
  GElf_Rel plain;
  if (relocation->has_addend ? !gelf_getrela (table, index, &entry)
                             : !gelf_getrel (table, index, &plain))
    return false;
  if (!relocation->has_addend)
    entry = (GElf_Rela){ plain.r_offset, plain.r_info, 0 };
  relocation->offset = entry.r_offset;
  relocation->addend = (uint64_t)entry.r_addend;
  relocation->type = GELF_R_TYPE (entry.r_info);
  relocation->symbol_index = GELF_R_SYM (entry.r_info);
  return true;
}

/* Call VISIT with DATA for each relocation of a section with contents.  */
static void
for_relocations (struct linker *linker, visitor *visit, void *data)
{
  for (size_t i = 0; linker->symbols && i < linker->sections.n; i++)
    {
      const GElf_Shdr *header = &linker->sections.items[i].header;
      if ((header->sh_type != SHT_REL && header->sh_type != SHT_RELA)
          || header->sh_info >= linker->sections.n)
        continue;
      Elf_Data *table = elf_getdata (elf_getscn (linker->elf, i), NULL);
      struct relocation relocation
          = { .section = &linker->sections.items[header->sh_info],
              .has_addend = header->sh_type == SHT_RELA };
      for (int j = 0; table && has_contents (&relocation.section->header)
                      && read_relocation (table, j, &relocation);
           j++)
        {
          if (!gelf_getsym (linker->symbols, (int)relocation.symbol_index,
                            &relocation.symbol))
            relocation.symbol = (GElf_Sym){ 0 };
          visit (linker, &relocation, data);
        }
    }
}

/* Return where the SIZE bytes that RELOCATION changes lie, or 0 if they are
   not in its section.  */
static uint64_t
place_of (const struct relocation *relocation, size_t size)
{
  const GElf_Shdr *header = &relocation->section->header;
  return header->sh_size >= size
                 && relocation->offset <= header->sh_size - size
             ? header->sh_offset + relocation->offset
             : 0;
}

static bool
is_core_code (const struct section *section)
{
  return (~section->header.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) == 0
         && !starts_with (section->name, ".init");
}

/* Add to the pair_map DATA each veneer that a kernel with KASLR allows for:
   one for each function that a section calls outside itself.  */
static void
count_veneer (struct linker *linker, const struct relocation *relocation,
              void *data)
{
  if ((relocation->type == R_AARCH64_CALL26
       || relocation->type == R_AARCH64_JUMP26)
      && is_core_code (relocation->section)
      && section_of (linker, &relocation->symbol) != relocation->section)
    pair_map_at (data, (uintptr_t)relocation->section + relocation->type % 2,
                 relocation->addend ? ~relocation->offset
                                    : relocation->symbol_index);
}

/* If the kernel fills SECTION with veneers, put their room in *HEADER.  */
static bool
size_veneers (struct linker *linker, const struct section *section,
              GElf_Shdr *header)
{
  struct pair_map veneers = { 0 };
  bool is_plt = strcmp (section->name, ".plt") == 0;
  if (linker->header.e_machine != EM_AARCH64
      || !(is_plt || strcmp (section->name, ".text.ftrace_trampoline") == 0))
    return false;
  if (is_plt)
    for_relocations (linker, count_veneer, &veneers);
  header->sh_addralign = is_plt ? VENEER_ALIGNMENT : BRANCH_FIELD_SIZE;
  header->sh_size = VENEER_SIZE * (is_plt ? veneers.n + 1 : N_FTRACE_VENEERS);
  pair_map_fini (&veneers);
  return true;
}

static uint64_t
round_up (uint64_t value, uint64_t alignment)
{
  return alignment ? (value + alignment - 1) / alignment * alignment : value;
}

static void
lay_out (struct linker *linker, struct diag *diag)
{
  uint64_t next = 0;
  bool after_veneers = false, is_estimate = false;
  for (size_t i = 0; i < linker->sections.n; i++)
    {
      struct section *section = &linker->sections.items[i];
      GElf_Shdr room = section->header;
      bool is_veneers = size_veneers (linker, section, &room);
      if (!is_veneers && !is_core_code (section))
        continue;
      section->header.sh_addr = round_up (next, room.sh_addralign);
      next = section->header.sh_addr + room.sh_size;
      section->is_loaded = !is_veneers && has_contents (&room);
      if (section->is_loaded)
        linker->dead_end = round_up (next, BRANCH_FIELD_SIZE);
      is_estimate |= section->is_loaded && after_veneers;
      after_veneers |= is_veneers;
    }
  if (is_estimate)
    diag_note (diag, "code that follows the module's veneers is placed as a "
                     "kernel with KASLR and without erratum 843419 would");

  next = round_up (next + 1, PART_ALIGNMENT);
  for (size_t i = 0; i < linker->sections.n; i++)
    {
      GElf_Shdr *header = &linker->sections.items[i].header;
      if (header->sh_flags & SHF_ALLOC
          && !is_core_code (&linker->sections.items[i]))
        {
          header->sh_addr = round_up (next, header->sh_addralign);
          next = header->sh_addr + header->sh_size;
        }
    }
}

/* Give each section the address of MODEL's of that name.  Stripping keeps
   their order.  */
static void
copy_layout (struct linker *linker, const struct image *model)
{
  size_t names, at = 0;
  GElf_Shdr header;
  elf_getshdrstrndx (model->elf, &names);
  for (Elf_Scn *scn = NULL; (scn = elf_nextscn (model->elf, scn));)
    {
      const char *name = gelf_getshdr (scn, &header) && header.sh_addr
                             ? elf_strptr (model->elf, names, header.sh_name)
                             : NULL;
      for (size_t i = at; name && i < linker->sections.n; i++)
        if (strcmp (linker->sections.items[i].name, name) == 0)
          {
            linker->sections.items[i].header.sh_addr = header.sh_addr;
            at = i + 1;
            break;
          }
    }
}

/* Make the branch of RELOCATION go to TARGET, whose bit 0 is set if it is
   Thumb.  If that is not IS_KNOWN, or takes a veneer, go to the dead end.  */
static void
aim (struct linker *linker, const struct relocation *relocation, enum isa isa,
     bool is_known, uint64_t target)
{
  unsigned machine = linker->header.e_machine;
  uint8_t *code
      = linker->bytes.items + place_of (relocation, BRANCH_FIELD_SIZE);
  uint8_t trial[BRANCH_FIELD_SIZE];
  uint64_t from = relocation->section->header.sh_addr + relocation->offset;
  memcpy (trial, code, sizeof trial);
  if (is_known && target % 2 == (isa == ISA_T32)
      && branch_field_set (machine, relocation->type, trial,
                           (int64_t)(target - target % 2 - from)))
    memcpy (code, trial, sizeof trial);
  else
    branch_field_set (machine, relocation->type, code,
                      (int64_t)(linker->dead_end - from));
}

static bool
is_branch (const struct linker *linker, const struct relocation *relocation,
           enum isa *isa)
{
  return is_core_code (relocation->section)
         && branch_field_isa (linker->header.e_machine, relocation->type, isa)
         && place_of (relocation, BRANCH_FIELD_SIZE);
}

static void
link_branch (struct linker *linker, const struct relocation *relocation,
             void *data)
{
  const GElf_Sym *symbol = &relocation->symbol;
  const struct section *home = section_of (linker, symbol);
  enum isa isa;
  struct insn insn;
  (void)data;
  if (!is_branch (linker, relocation, &isa))
    return;
  uint64_t addend = relocation->addend;
  if (!relocation->has_addend
      && insn_decode (&insn, isa, 0,
                      linker->bytes.items
                          + place_of (relocation, BRANCH_FIELD_SIZE),
                      BRANCH_FIELD_SIZE))
    addend = (uint64_t)(int32_t)insn.target;
  /* Only a function's symbol tells its instruction set.  */
  uint64_t target
      = (home ? home->header.sh_addr : 0) + symbol->st_value + addend;
  if (GELF_ST_TYPE (symbol->st_info) != STT_FUNC)
    target |= isa == ISA_T32;
  aim (linker, relocation, isa, home && home->is_loaded, target);
}

/* Return the size of the address or offset that relocation TYPE sets, or 0. */
static size_t
absolute_size (unsigned machine, unsigned type)
{
  if (machine == EM_AARCH64)
    return type == R_AARCH64_ABS64 ? 8 : type == R_AARCH64_ABS32 ? 4 : 0;
  if (machine == EM_X86_64)
    return type == R_X86_64_64 ? 8 : type == R_X86_64_32 ? 4 : 0;
  return (machine == EM_ARM && type == R_ARM_ABS32)
                 || (machine == EM_386 && type == R_386_32)
             ? 4
             : 0;
}

/* Apply a relocation of debug information, or clear the bool at DATA.  */
static void
link_debug (struct linker *linker, const struct relocation *relocation,
            void *data)
{
  const struct section *home = section_of (linker, &relocation->symbol);
  size_t size = absolute_size (linker->header.e_machine, relocation->type);
  uint64_t place = place_of (relocation, size);
  if (!strstr (relocation->section->name, "debug_") || relocation->type == 0
      || relocation->section->header.sh_flags & SHF_ALLOC)
    return;
  if (!size || !place || starts_with (relocation->section->name, ".zdebug_"))
    *(bool *)data = false;
  else
    put (linker, place, size,
         (home ? home->header.sh_addr : 0) + relocation->symbol.st_value
             + (relocation->has_addend ? relocation->addend
                                       : get (linker, place, size)));
}

/* Add SIZE zeros to the copy, and return their offset; or 0 if too many.  */
static uint64_t
extend (struct linker *linker, uint64_t size)
{
  uint64_t offset = round_up (linker->bytes.n, sizeof (uint64_t));
  if (offset > LINKED_SIZE_MAX || size > LINKED_SIZE_MAX - offset)
    return 0;
  VEC_RESERVE (&linker->bytes, offset + size);
  memset (linker->bytes.items + linker->bytes.n, 0,
          offset + size - linker->bytes.n);
  linker->bytes.n = offset + size;
  return offset;
}

/* Replace the compressed section HEADER by its contents.  */
static bool
expand (struct linker *linker, GElf_Shdr *header)
{
  enum
  {
    RATIO_MAX = 1024
  };
  size_t skip = ENTRY_SIZE (linker, Chdr);
  if (header->sh_size < skip)
    return false;
  uint64_t from = header->sh_offset;
  uint64_t method = get (linker, FIELD (linker, from, Chdr, 0, ch_type));
  uint64_t size = get (linker, FIELD (linker, from, Chdr, 0, ch_size));
  uint64_t to = size / RATIO_MAX < header->sh_size ? extend (linker, size) : 0;
  uint8_t *out = linker->bytes.items + to;
  const uint8_t *in = linker->bytes.items + from + skip;
  if (!to
      || !elf_sections_decompress (method, in, header->sh_size - skip, out,
                                   size))
    return false;
  header->sh_flags &= ~(uint64_t)SHF_COMPRESSED;
  header->sh_offset = to;
  header->sh_size = size;
  return true;
}

/* Relocate the debug information.  If that fails, hide it, since it would put
   all code at the same addresses.  */
static void
link_debug_sections (struct linker *linker, struct diag *diag)
{
  bool ok = true;
  for (size_t i = 0; ok && i < linker->sections.n; i++)
    {
      GElf_Shdr *header = &linker->sections.items[i].header;
      if (has_contents (header) && header->sh_flags & SHF_COMPRESSED)
        ok = expand (linker, header);
    }
  if (ok)
    for_relocations (linker, link_debug, &ok);
  if (ok)
    return;
  diag_warn (diag, "its debug information cannot be relocated, and is not "
                   "used");
  for (size_t i = 0; i < linker->sections.n; i++)
    if (strstr (linker->sections.items[i].name, "debug_")
        && !(linker->sections.items[i].header.sh_flags & SHF_ALLOC))
      linker->sections.items[i].header.sh_type = SHT_NOBITS;
}

static void
write_sections_and_symbols (struct linker *linker)
{
  uint64_t table = linker->header.e_shoff;
  GElf_Sym symbol;
  for (size_t i = 1; i < linker->sections.n; i++)
    {
      const GElf_Shdr *header = &linker->sections.items[i].header;
      PUT (linker, table, Shdr, i, sh_type, header->sh_type);
      PUT (linker, table, Shdr, i, sh_flags, header->sh_flags);
      PUT (linker, table, Shdr, i, sh_addr, header->sh_addr);
      PUT (linker, table, Shdr, i, sh_offset, header->sh_offset);
      PUT (linker, table, Shdr, i, sh_size, header->sh_size);
    }
  for (int i = 1; linker->symbols && gelf_getsym (linker->symbols, i, &symbol);
       i++)
    {
      const GElf_Shdr *header
          = &linker->sections.items[linker->symbols_index].header;
      const struct section *home = section_of (linker, &symbol);
      if (home && (size_t)i < header->sh_size / ENTRY_SIZE (linker, Sym))
        PUT (linker, header->sh_offset, Sym, (size_t)i, st_value,
             home->header.sh_addr + symbol.st_value);
    }
}

static bool
write_segments (struct linker *linker)
{
  size_t count = 0;
  uint64_t table
      = extend (linker, linker->sections.n * ENTRY_SIZE (linker, Phdr));
  for (size_t i = 0; table && i < linker->sections.n; i++)
    if (linker->sections.items[i].is_loaded)
      {
        const GElf_Shdr *header = &linker->sections.items[i].header;
        PUT (linker, table, Phdr, count, p_type, PT_LOAD);
        PUT (linker, table, Phdr, count, p_flags, PF_R | PF_X);
        PUT (linker, table, Phdr, count, p_offset, header->sh_offset);
        PUT (linker, table, Phdr, count, p_vaddr, header->sh_addr);
        PUT (linker, table, Phdr, count, p_filesz, header->sh_size);
        PUT (linker, table, Phdr, count, p_memsz, header->sh_size);
        count++;
      }
  PUT (linker, 0, Ehdr, 0, e_type, ET_EXEC);
  PUT (linker, 0, Ehdr, 0, e_phoff, count ? table : 0);
  PUT (linker, 0, Ehdr, 0, e_phentsize, ENTRY_SIZE (linker, Phdr));
  PUT (linker, 0, Ehdr, 0, e_phnum, count);
  return table != 0;
}

/* Return the copy, which LINKER then no longer has.  */
static struct whole_file
take_copy (struct linker *linker)
{
  struct whole_file file = { linker->bytes.items, linker->bytes.n, false };
  linker->bytes.items = NULL;
  return file;
}

static bool
link_file (struct linker *linker, const struct whole_file *file,
           const struct image *model, struct diag *diag)
{
  if (linker->header.e_machine == EM_ARM && is_big_endian (linker))
    return diag_error (diag, "modules for big-endian 32-bit Arm are not read");
  if (linker_init (linker, file))
    {
      if (model && model->elf)
        copy_layout (linker, model);
      else
        lay_out (linker, diag);
      for_relocations (linker, link_branch, NULL);
      link_debug_sections (linker, diag);
      write_sections_and_symbols (linker);
      if (write_segments (linker))
        return true;
    }
  return diag_error (diag, "the relocatable ELF file is cut, corrupt or over "
                           "2 GiB; copy or build it again");
}

bool
relocatable_link (struct whole_file *file, const struct image *model,
                  struct diag *diag)
{
  elf_version (EV_CURRENT);
  struct linker linker
      = { .elf = elf_memory ((char *)file->data, file->size) };
  bool applies = linker.elf && gelf_getehdr (linker.elf, &linker.header)
                 && linker.header.e_type == ET_REL;
  bool ok = !applies || link_file (&linker, file, model, diag);
  elf_end (linker.elf);
  if (applies && ok)
    {
      whole_file_fini (file);
      *file = take_copy (&linker);
    }
  linker_fini (&linker);
  return ok;
}

uint64_t
relocatable_dead_end (const struct image *image)
{
  size_t n = image->segments.n;
  const struct image_segment *last = n ? &image->segments.items[n - 1] : NULL;
  return last ? round_up (last->link_addr + last->size, BRANCH_FIELD_SIZE) : 0;
}

struct binding
{
  uint64_t base;
  relocatable_finder *find;
  void *data;
};

static void
bind_branch (struct linker *linker, const struct relocation *relocation,
             void *data)
{
  const struct binding *binding = data;
  const char *name = elf_strptr (
      linker->elf,
      linker->sections.items[linker->symbols_index].header.sh_link,
      relocation->symbol.st_name);
  uint64_t load_addr;
  enum isa isa;
  if (relocation->symbol.st_shndx == SHN_UNDEF && name
      && is_branch (linker, relocation, &isa)
      && binding->find (binding->data, name, &load_addr))
    aim (linker, relocation, isa, true,
         load_addr + relocation->addend - binding->base);
}

struct image *
relocatable_bind (const struct image *image, uint64_t base,
                  relocatable_finder *find, void *data)
{
  struct linker linker
      = { .elf = image->elf, .dead_end = relocatable_dead_end (image) };
  struct image *bound = image_new_missing (image->path, &image->id);
  if (gelf_getehdr (linker.elf, &linker.header)
      && linker_init (&linker, &image->file))
    {
      for_relocations (&linker, bind_branch,
                       &(struct binding){ base, find, data });
      bound->kind = image->kind;
      bound->name = image->name ? xstrdup (image->name) : NULL;
      bound->machine = image->machine;
      bound->elf_type = image->elf_type;
      bound->big_endian = image->big_endian;
      bound->core_profile = image->core_profile;
      bound->cpu_arch = image->cpu_arch;
      bound->file = take_copy (&linker);
      bound->elf = elf_memory ((char *)bound->file.data, bound->file.size);
      for (size_t i = 0; i < image->segments.n; i++)
        {
          struct image_segment segment = image->segments.items[i];
          segment.bytes = bound->file.data + segment.file_offset;
          VEC_PUSH (&bound->segments, segment);
        }
    }
  linker_fini (&linker);
  return bound;
}
