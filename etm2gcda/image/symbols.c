/* The symbols of an ELF image, and its mapping symbols.  */

#include "config.h"

#include "etm2gcda/image/symbols.h"

#include <gelf.h>
#include <string.h>

#include "etm2gcda/image/elf-section.h"

/* If NAME is a mapping symbol such as "$t" or "$d.1", add it.  */
static bool
add_marker (struct symbols *symbols, const char *name, uint64_t link_addr)
{
  if (name[0] != '$' || !name[1] || !strchr ("atxd", name[1])
      || (name[2] && name[2] != '.'))
    return false;
  enum isa isa = name[1] == 'a' ? ISA_A32 : name[1] == 't' ? ISA_T32 : ISA_A64;
  VEC_PUSH (&symbols->markers,
            (struct code_marker){ link_addr, isa, name[1] == 'd' });
  return true;
}

static void
add_symbol (struct symbols *symbols, unsigned machine, const char *name,
            const GElf_Sym *entry, uint64_t section_end)
{
  unsigned type = GELF_ST_TYPE (entry->st_info);
  if (type == STT_SECTION || type == STT_FILE || type == STT_TLS
      || add_marker (symbols, name, entry->st_value))
    return;
  /* TI's armcl gives its local labels, such as $C$L1, the type of a function.
   */
  if (!strncmp (name, "$C$", strlen ("$C$")))
    return;

  struct symbol symbol
      = { .name = name,
          .link_addr = entry->st_value,
          .size = entry->st_size,
          .section_end = section_end,
          .isa = machine == EM_ARM ? ISA_A32 : ISA_A64,
          .is_function = type == STT_FUNC || type == STT_GNU_IFUNC,
          .is_global = GELF_ST_BIND (entry->st_info) != STB_LOCAL };
  if (symbol.isa == ISA_A32 && symbol.is_function && symbol.link_addr % 2)
    {
      symbol.isa = ISA_T32;
      symbol.link_addr--;
    }
  VEC_PUSH (&symbols->all, symbol);
}

/* Return whether ENTRY is defined, and not in a section such as .debug_frame,
   whose mapping symbols would land on the code at address 0.  Set *SECTION_END
   as in a symbol.  */
static bool
is_in_memory (Elf *elf, const GElf_Sym *entry, uint64_t *section_end)
{
  GElf_Shdr header;
  *section_end = 0;
  if (entry->st_shndx >= SHN_LORESERVE)
    return true;
  if (!gelf_getshdr (elf_getscn (elf, entry->st_shndx), &header))
    return false;
  *section_end = header.sh_addr + header.sh_size;
  return header.sh_flags & SHF_ALLOC;
}

static int
compare_symbols (const void *left, const void *right)
{
  const struct symbol *a = left, *b = right;
  if (a->link_addr != b->link_addr)
    return COMPARE (a->link_addr, b->link_addr);
  int rank = COMPARE (2 * a->is_function + a->is_global,
                      2 * b->is_function + b->is_global);
  return rank ? rank : strcmp (b->name, a->name);
}

/* At one address code goes last, so that it wins over empty data.  */
static int
compare_markers (const void *left, const void *right)
{
  const struct code_marker *a = left, *b = right;
  if (a->link_addr != b->link_addr)
    return COMPARE (a->link_addr, b->link_addr);
  return a->is_data != b->is_data ? COMPARE (b->is_data, a->is_data)
                                  : COMPARE (a->isa, b->isa);
}

void
symbols_read (struct symbols *symbols, Elf *elf)
{
  GElf_Ehdr file;
  struct elf_section table;
  *symbols = (struct symbols){ 0 };
  if (!gelf_getehdr (elf, &file)
      || (!elf_section_of_type (elf, SHT_SYMTAB, &table)
          && !elf_section_of_type (elf, SHT_DYNSYM, &table)))
    return;

  Elf_Data *data = elf_getdata (table.scn, NULL);
  GElf_Sym entry;
  for (int i = 1; data && gelf_getsym (data, i, &entry); i++)
    {
      const char *name = elf_strptr (elf, table.header.sh_link, entry.st_name);
      uint64_t section_end;
      if (name && *name && is_in_memory (elf, &entry, &section_end))
        add_symbol (symbols, file.e_machine, name, &entry, section_end);
    }
  VEC_SORT (&symbols->all, compare_symbols);
  VEC_SORT (&symbols->markers, compare_markers);
}

void
symbols_fini (struct symbols *symbols)
{
  VEC_FINI (&symbols->all);
  VEC_FINI (&symbols->markers);
}

const struct symbol *
symbols_named (const struct symbols *symbols, const char *name)
{
  for (size_t i = 0; i < symbols->all.n; i++)
    if (strcmp (symbols->all.items[i].name, name) == 0)
      return &symbols->all.items[i];
  return NULL;
}

const struct symbol *
symbols_function_at (const struct symbols *symbols, uint64_t link_addr)
{
  size_t above = count_up_to (VEC_KEYS (&symbols->all, link_addr), link_addr);
  bool has_passed_data = false;
  for (size_t i = above; i-- > 0;)
    {
      const struct symbol *symbol = &symbols->all.items[i];
      if (!symbol->is_function)
        has_passed_data |= symbol->size > 0;
      else if (symbol->size)
        return link_addr - symbol->link_addr < symbol->size ? symbol : NULL;
      else if (i + 1 == above
               || (!has_passed_data && link_addr < symbol->section_end))
        return symbol;
    }
  return NULL;
}

const struct code_marker *
symbols_marker_at (const struct symbols *symbols, uint64_t link_addr)
{
  size_t above
      = count_up_to (VEC_KEYS (&symbols->markers, link_addr), link_addr);
  return above ? &symbols->markers.items[above - 1] : NULL;
}
