/* The functions that calls reach through PLT entries and veneers.  */

#include "config.h"

#include "etm2gcda/image/plt.h"

#include <gelf.h>
#include <string.h>

#include "etm2gcda/image/register-values.h"

enum
{
  /* The longest stub is an A64 PLT entry with BTI and authentication.  */
  STUB_INSNS_MAX = 6
};

static int
compare_slots (const void *left, const void *right)
{
  const struct plt_slot *a = left, *b = right;
  return COMPARE (a->link_addr, b->link_addr);
}

/* Return the name of symbol INDEX of the table in section TABLE, or NULL.  */
static const char *
symbol_name (Elf *elf, size_t table, size_t index)
{
  Elf_Scn *section = elf_getscn (elf, table);
  GElf_Shdr header;
  GElf_Sym symbol;
  if (!gelf_getshdr (section, &header)
      || !gelf_getsym (elf_getdata (section, NULL), (int)index, &symbol))
    return NULL;
  return elf_strptr (elf, header.sh_link, symbol.st_name);
}

static bool
get_relocation (Elf_Data *data, unsigned section_type, int index,
                GElf_Rela *entry)
{
  GElf_Rel plain;
  if (section_type == SHT_RELA)
    return gelf_getrela (data, index, entry);
  if (!gelf_getrel (data, index, &plain))
    return false;
  *entry = (GElf_Rela){ .r_offset = plain.r_offset, .r_info = plain.r_info };
  return true;
}

static void
read_slots (struct plt *plt, Elf_Scn *section, const GElf_Shdr *header)
{
  Elf_Data *data = elf_getdata (section, NULL);
  GElf_Rela entry;
  for (int i = 0; get_relocation (data, header->sh_type, i, &entry); i++)
    {
      unsigned type = GELF_R_TYPE (entry.r_info);
      const char *name = NULL;
      if (type == R_AARCH64_JUMP_SLOT || type == R_ARM_JUMP_SLOT)
        name = symbol_name (plt->image->elf, header->sh_link,
                            GELF_R_SYM (entry.r_info));
      else if (type == R_AARCH64_IRELATIVE)
        {
          const struct symbol *resolver
              = symbols_function_at (plt->symbols, entry.r_addend);
          name = resolver ? resolver->name : NULL;
        }
      if (name)
        VEC_PUSH (&plt->slots, (struct plt_slot){ entry.r_offset, name });
    }
}

void
plt_init (struct plt *plt, const struct image *image,
          const struct symbols *symbols)
{
  *plt = (struct plt){ .image = image, .symbols = symbols };
  GElf_Shdr header;
  for (Elf_Scn *section = elf_nextscn (image->elf, NULL);
       section && gelf_getshdr (section, &header);
       section = elf_nextscn (image->elf, section))
    if ((header.sh_flags & SHF_ALLOC)
        && (header.sh_type == SHT_REL || header.sh_type == SHT_RELA))
      read_slots (plt, section, &header);
  VEC_SORT (&plt->slots, compare_slots);
}

void
plt_fini (struct plt *plt)
{
  VEC_FINI (&plt->slots);
}

/* Return the name of the function that starts at LINK_ADDR, or NULL.  */
static const char *
function_named_at (const struct plt *plt, uint64_t link_addr)
{
  const struct symbol *symbol = symbols_function_at (plt->symbols, link_addr);
  return symbol && symbol->link_addr == link_addr ? symbol->name : NULL;
}

/* Return the name of the function to which the PLT entry or veneer that
   starts at LINK_ADDR, in code of ISA, leads; or NULL.  */
static const char *
follow_stub (const struct plt *plt, uint64_t link_addr, enum isa isa)
{
  struct register_values values;
  struct insn insn;
  register_values_init (&values, plt->image);
  for (int i = 0; i < STUB_INSNS_MAX; i++, link_addr += insn.size)
    {
      if (!image_insn (plt->image, link_addr, isa, &insn))
        return NULL;
      if (operands_is_bx_pc (&insn, isa))
        {
          isa = ISA_A32;
          insn.size = 4;
          continue;
        }
      if (insn.kind == INSN_DIRECT)
        return function_named_at (plt, insn.target);
      struct operation op = operation_of (&insn, isa, link_addr);
      register_values_apply (&values, &op);
      if (insn.kind == INSN_INDIRECT)
        break;
    }

  struct plt_slot key = { .link_addr = values.load_addr };
  const struct plt_slot *slot
      = plt->slots.n ? bsearch (&key, plt->slots.items, plt->slots.n,
                                sizeof key, compare_slots)
                     : NULL;
  if (slot)
    return slot->name;
  if (!values.registers[REGISTER_PC].is_set)
    return NULL;
  return function_named_at (plt, values.registers[REGISTER_PC].number
                                     & ~UINT64_C (1));
}

const char *
plt_callee (const struct plt *plt, const struct insn *branch)
{
  if (branch->kind != INSN_DIRECT)
    return NULL;

  /* These are the names that GNU ld and LLD give their stubs.  */
  const char *name = function_named_at (plt, branch->target);
  if (name
      && (strncmp (name, "__", 2) != 0
          || !(strstr (name, "_veneer") || strstr (name, "Thunk_")
               || strstr (name, "_from_"))))
    return name;

  const char *behind = follow_stub (plt, branch->target, branch->target_isa);
  return behind ? behind : name;
}
