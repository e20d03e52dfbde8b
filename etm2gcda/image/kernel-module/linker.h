/* A copy of a relocatable ELF file, which is being made into a linked one.  */

#ifndef ETM2GCDA_IMAGE_KERNEL_MODULE_LINKER_H
#define ETM2GCDA_IMAGE_KERNEL_MODULE_LINKER_H

#include <gelf.h>
#include <string.h>

#include "etm2gcda/image/image.h"

struct linker_section
{
  GElf_Shdr header;
  const char *name;
  bool is_loaded; /* It is code that lies at the base plus its address.  */
};

struct linker
{
  Elf *elf; /* This reads the original file, and not BYTES.  */
  GElf_Ehdr header;
  VEC (struct linker_section) sections;
  Elf_Data *symbols;
  size_t symbols_index;
  VEC (uint8_t) bytes; /* The copy of the file.  */
  uint64_t dead_end;   /* See relocatable_dead_end.  */
};

struct relocation
{
  const struct linker_section *section; /* The section that it changes.  */
  uint64_t offset, addend;
  unsigned type;
  bool has_addend;
  size_t symbol_index;
  GElf_Sym symbol;
};

typedef void relocation_visitor (struct linker *, const struct relocation *,
                                 void *data);

#define BY_CLASS(linker, what, type, field)                                   \
  (is_64_bit (linker) ? what (Elf64_##type, field)                            \
                      : what (Elf32_##type, field))
#define SIZE_OF_FIELD(type, field) sizeof ((type *)0)->field
#define SIZE_OF_TYPE(type, field) sizeof (type)
#define ENTRY_SIZE(linker, type) BY_CLASS (linker, SIZE_OF_TYPE, type, )

/* The offset and the size of FIELD in entry INDEX of the table of TYPE that
   lies at OFFSET, as arguments for linker_get and linker_put.  */
#define FIELD(linker, offset, type, index, field)                             \
  (offset) + (index)*ENTRY_SIZE (linker, type)                                \
      + BY_CLASS (linker, offsetof, type, field),                             \
      BY_CLASS (linker, SIZE_OF_FIELD, type, field)
#define PUT(linker, offset, type, index, field, value)                        \
  linker_put (linker, FIELD (linker, offset, type, index, field), value)

static inline bool
starts_with (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

static inline bool
is_big_endian (const struct linker *linker)
{
  return linker->header.e_ident[EI_DATA] == ELFDATA2MSB;
}

static inline bool
is_64_bit (const struct linker *linker)
{
  return linker->header.e_ident[EI_CLASS] == ELFCLASS64;
}

static inline bool
has_contents (const GElf_Shdr *header)
{
  return header->sh_type != SHT_NOBITS && header->sh_type != SHT_NULL
         && header->sh_size;
}

static inline bool
is_core_code (const struct linker_section *section)
{
  return (~section->header.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) == 0
         && !starts_with (section->name, ".init");
}

static inline uint64_t
round_up (uint64_t value, uint64_t alignment)
{
  return alignment ? (value + alignment - 1) / alignment * alignment : value;
}

/* Copy FILE, which LINKER's ELF handle already reads, and read its sections.
   Return false if they do not lie within it.  */
bool linker_init (struct linker *linker, const struct whole_file *file);
void linker_fini (struct linker *linker);

/* Read or write the number of SIZE bytes at OFFSET in the copy.  */
uint64_t linker_get (const struct linker *linker, uint64_t offset,
                     size_t size);

void linker_put (struct linker *linker, uint64_t offset, size_t size,
                 uint64_t value);

/* Add SIZE zeros to the copy, and return their offset; or 0 if too many.  */
uint64_t linker_extend (struct linker *linker, uint64_t size);

/* Return the copy, which LINKER then no longer has.  */
struct whole_file linker_take_copy (struct linker *linker);

/* Return the section that holds SYMBOL, or NULL.  */
const struct linker_section *linker_section_of (const struct linker *linker,
                                                const GElf_Sym *symbol);

/* Call VISIT with DATA for each relocation of a section with contents.  */
void linker_for_relocations (struct linker *linker, relocation_visitor *visit,
                             void *data);

/* Return where the SIZE bytes that RELOCATION changes lie, or 0 if they are
   not in its section.  */
uint64_t relocation_place (const struct relocation *relocation, size_t size);

#endif
