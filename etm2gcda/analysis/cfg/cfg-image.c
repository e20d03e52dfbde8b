/* What the flow graphs of one image share, and the names of callees.  */

#include "config.h"

#include "etm2gcda/analysis/cfg/cfg-image.h"

#include <gelf.h>
#include <string.h>

#include "etm2gcda/analysis/cfg/operands.h"

enum
{
  STUB_INSNS_MAX = 6,
  THUMB_BX_PC = 0x4778 /* Enters the A32 code of a stub, a word further.  */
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
read_slots (struct cfg_image *image, Elf_Scn *section, const GElf_Shdr *header)
{
  Elf_Data *data = elf_getdata (section, NULL);
  GElf_Rela entry;
  for (int i = 0; get_relocation (data, header->sh_type, i, &entry); i++)
    {
      unsigned type = GELF_R_TYPE (entry.r_info);
      const char *name = NULL;
      if (type == R_AARCH64_JUMP_SLOT || type == R_ARM_JUMP_SLOT)
        name = symbol_name (image->image->elf, header->sh_link,
                            GELF_R_SYM (entry.r_info));
      else if (type == R_AARCH64_IRELATIVE)
        {
          const struct symbol *resolver
              = symbols_function_at (&image->symbols, entry.r_addend);
          name = resolver ? resolver->name : NULL;
        }
      if (name)
        VEC_PUSH (&image->slots, (struct plt_slot){ entry.r_offset, name });
    }
}

static void
read_sections (struct cfg_image *image)
{
  Elf *elf = image->image->elf;
  size_t names;
  if (!elf || elf_getshdrstrndx (elf, &names) != 0)
    return;

  GElf_Shdr header;
  for (Elf_Scn *section = elf_nextscn (elf, NULL);
       section && gelf_getshdr (section, &header);
       section = elf_nextscn (elf, section))
    {
      const char *name = elf_strptr (elf, names, header.sh_name);
      if (!(header.sh_flags & SHF_ALLOC))
        continue;
      if (header.sh_type == SHT_REL || header.sh_type == SHT_RELA)
        read_slots (image, section, &header);
      else if (header.sh_type == SHT_ARM_EXIDX
               && image->image->machine == EM_ARM)
        landing_pads_read_exidx (&image->pads, image->image, header.sh_addr,
                                 header.sh_size);
      else if (name && strcmp (name, ".eh_frame") == 0)
        landing_pads_read_eh_frame (&image->pads, image->image, header.sh_addr,
                                    header.sh_size);
    }
  VEC_SORT (&image->slots, compare_slots);
}

struct cfg_image *
cfg_image_new (const struct image_profile *part)
{
  struct cfg_image *image = xcalloc (1, sizeof *image);
  image->part = part;
  image->image = part->image;
  symbols_init (&image->symbols, part->image);
  read_sections (image);
  return image;
}

void
cfg_image_free (struct cfg_image *image)
{
  if (!image)
    return;
  symbols_fini (&image->symbols);
  landing_pads_fini (&image->pads);
  VEC_FINI (&image->slots);
  free (image);
}

const struct symbols *
cfg_image_symbols (const struct cfg_image *image)
{
  return &image->symbols;
}

enum isa
cfg_image_isa_at (const struct cfg_image *image, uint64_t link_addr)
{
  if (image->image->machine != EM_ARM)
    return ISA_A64;

  const struct code_marker *marker
      = symbols_marker_at (&image->symbols, link_addr);
  if (marker && !marker->is_data)
    return marker->isa;
  const struct symbol *symbol
      = symbols_function_at (&image->symbols, link_addr);
  if (symbol)
    return symbol->isa;

  /* In a stripped image, go by the nearest code that ran.  */
  const struct image_profile *part = image->part;
  if (part->spans.n == 0)
    return ISA_T32;
  size_t span = profile_span_from (part, link_addr);
  return part->spans.items[MIN (span, part->spans.n - 1)].isa;
}

/* Return the name of the function that starts at LINK_ADDR, or NULL.  */
static const char *
function_named_at (const struct cfg_image *image, uint64_t link_addr)
{
  const struct symbol *symbol
      = symbols_function_at (&image->symbols, link_addr);
  return symbol && symbol->link_addr == link_addr ? symbol->name : NULL;
}

/* Return the name of the function to which the PLT entry or veneer that
   starts at AT leads, or NULL.  */
static const char *
follow_stub (const struct cfg_image *image, struct cfg_insn at)
{
  struct machine machine = { .image = image->image };
  for (int i = 0; i < STUB_INSNS_MAX; i++, at.link_addr += at.insn.size)
    {
      if (!image_insn (image->image, at.link_addr, at.isa, &at.insn))
        return NULL;
      if (at.isa == ISA_T32 && at.insn.opcode == THUMB_BX_PC)
        {
          at.isa = ISA_A32;
          at.insn.size = 4;
          continue;
        }
      if (at.insn.kind == INSN_DIRECT)
        return function_named_at (image, at.insn.target);
      struct operation op = operation_of (&at);
      machine_apply (&machine, &op);
      if (at.insn.kind == INSN_INDIRECT)
        break;
    }

  struct plt_slot key = { .link_addr = machine.load_addr };
  const struct plt_slot *slot
      = image->slots.n ? bsearch (&key, image->slots.items, image->slots.n,
                                  sizeof key, compare_slots)
                       : NULL;
  if (slot)
    return slot->name;
  if (!machine.registers[REGISTER_PC].is_set)
    return NULL;
  return function_named_at (image, machine.registers[REGISTER_PC].number
                                       & ~UINT64_C (1));
}

const char *
cfg_image_callee (const struct cfg_image *image, const struct insn *branch)
{
  if (branch->kind != INSN_DIRECT)
    return NULL;

  /* These are the names that GNU ld and LLD give their stubs.  */
  const char *name = function_named_at (image, branch->target);
  if (name
      && (strncmp (name, "__", 2) != 0
          || !(strstr (name, "_veneer") || strstr (name, "Thunk_")
               || strstr (name, "_from_"))))
    return name;

  const char *behind
      = follow_stub (image, (struct cfg_insn){ .link_addr = branch->target,
                                               .isa = branch->target_isa });
  return behind ? behind : name;
}
