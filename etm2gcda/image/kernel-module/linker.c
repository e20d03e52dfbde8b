/* A copy of a relocatable ELF file, which is being made into a linked one.  */

#include "config.h"

#include "etm2gcda/image/kernel-module/linker.h"

enum
{
  LINKED_SIZE_MAX = INT32_MAX
};

bool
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
      struct linker_section section = { 0 };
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

void
linker_fini (struct linker *linker)
{
  VEC_FINI (&linker->sections);
  VEC_FINI (&linker->bytes);
}

uint64_t
linker_get (const struct linker *linker, uint64_t offset, size_t size)
{
  uint64_t value = 0;
  for (size_t i = 0; i < size; i++)
    value |= (uint64_t)linker->bytes
                 .items[offset + (is_big_endian (linker) ? size - 1 - i : i)]
             << 8 * i;
  return value;
}

void
linker_put (struct linker *linker, uint64_t offset, size_t size,
            uint64_t value)
{
  for (size_t i = 0; i < size; i++)
    linker->bytes.items[offset + (is_big_endian (linker) ? size - 1 - i : i)]
        = (uint8_t)(value >> 8 * i);
}

uint64_t
linker_extend (struct linker *linker, uint64_t size)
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

struct whole_file
linker_take_copy (struct linker *linker)
{
  struct whole_file file = { linker->bytes.items, linker->bytes.n, false };
  linker->bytes.items = NULL;
  return file;
}

const struct linker_section *
linker_section_of (const struct linker *linker, const GElf_Sym *symbol)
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

void
linker_for_relocations (struct linker *linker, relocation_visitor *visit,
                        void *data)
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

uint64_t
relocation_place (const struct relocation *relocation, size_t size)
{
  const GElf_Shdr *header = &relocation->section->header;
  return header->sh_size >= size
                 && relocation->offset <= header->sh_size - size
             ? header->sh_offset + relocation->offset
             : 0;
}
