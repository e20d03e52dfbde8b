/* The relocations of a module's branches.  */

#include "config.h"

#include "etm2gcda/image/kernel-module/branches.h"

#include "etm2gcda/arch/branch-field.h"
#include "etm2gcda/image/kernel-module/linker.h"

/* Make the branch of RELOCATION go to TARGET, whose bit 0 is set if it is
   Thumb.  If that is not IS_KNOWN, or takes a veneer, go to the dead end.  */
static void
aim (struct linker *linker, const struct relocation *relocation, enum isa isa,
     bool is_known, uint64_t target)
{
  unsigned machine = linker->header.e_machine;
  uint8_t *code
      = linker->bytes.items + relocation_place (relocation, BRANCH_FIELD_SIZE);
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
         && relocation_place (relocation, BRANCH_FIELD_SIZE);
}

static void
link_branch (struct linker *linker, const struct relocation *relocation,
             void *data)
{
  const GElf_Sym *symbol = &relocation->symbol;
  const struct linker_section *home = linker_section_of (linker, symbol);
  enum isa isa;
  struct insn insn;
  (void)data;
  if (!is_branch (linker, relocation, &isa))
    return;
  uint64_t addend = relocation->addend;
  if (!relocation->has_addend
      && insn_decode (&insn, isa, 0,
                      linker->bytes.items
                          + relocation_place (relocation, BRANCH_FIELD_SIZE),
                      BRANCH_FIELD_SIZE))
    addend = (uint64_t)(int32_t)insn.target;
  /* Only a function's symbol tells its instruction set.  */
  uint64_t target
      = (home ? home->header.sh_addr : 0) + symbol->st_value + addend;
  if (GELF_ST_TYPE (symbol->st_info) != STT_FUNC)
    target |= isa == ISA_T32;
  aim (linker, relocation, isa, home && home->is_loaded, target);
}

void
module_branches_link (struct linker *linker)
{
  linker_for_relocations (linker, link_branch, NULL);
}

struct module_binding
{
  uint64_t base;
  module_symbol_finder *find;
  void *data;
};

static void
bind_branch (struct linker *linker, const struct relocation *relocation,
             void *data)
{
  const struct module_binding *binding = data;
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

void
module_branches_bind (struct linker *linker, uint64_t base,
                      module_symbol_finder *find, void *data)
{
  linker_for_relocations (linker, bind_branch,
                          &(struct module_binding){ base, find, data });
}
