/* Where the sections of a module lie.  See layout_sections in Linux's
   kernel/module/main.c.  */

#include "config.h"

#include "etm2gcda/image/kernel-module/layout.h"

#include "etm2gcda/arch/branch-field.h"
#include "gcov-io/support/maps.h"

enum
{
  /* What arm64 makes room for: veneers, aligned to a cache line.  */
  VENEER_SIZE = 12,
  VENEER_ALIGNMENT = 64,
  N_FTRACE_VENEERS = 2,
  /* Keeps init code and data clear of the dead end.  */
  PART_ALIGNMENT = 4096
};

/* Add to the pair_map DATA each veneer that a kernel with KASLR allows for:
   one for each function that a section calls outside itself.  */
static void
count_veneer (struct linker *linker, const struct relocation *relocation,
              void *data)
{
  if ((relocation->type == R_AARCH64_CALL26
       || relocation->type == R_AARCH64_JUMP26)
      && is_core_code (relocation->section)
      && linker_section_of (linker, &relocation->symbol)
             != relocation->section)
    pair_map_at (
        data, pointer_key (relocation->section) + relocation->type % 2,
        relocation->addend ? ~relocation->offset : relocation->symbol_index);
}

/* If the kernel fills SECTION with veneers, put their room in *HEADER.  */
static bool
size_veneers (struct linker *linker, const struct linker_section *section,
              GElf_Shdr *header)
{
  struct pair_map veneers = { 0 };
  bool is_plt = strcmp (section->name, ".plt") == 0;
  if (linker->header.e_machine != EM_AARCH64
      || !(is_plt || strcmp (section->name, ".text.ftrace_trampoline") == 0))
    return false;
  if (is_plt)
    linker_for_relocations (linker, count_veneer, &veneers);
  header->sh_addralign = is_plt ? VENEER_ALIGNMENT : BRANCH_FIELD_SIZE;
  header->sh_size = VENEER_SIZE * (is_plt ? veneers.n + 1 : N_FTRACE_VENEERS);
  pair_map_fini (&veneers);
  return true;
}

void
module_layout_as_kernel (struct linker *linker, struct diag *diag)
{
  uint64_t next = 0;
  bool after_veneers = false, is_estimate = false;
  for (size_t i = 0; i < linker->sections.n; i++)
    {
      struct linker_section *section = &linker->sections.items[i];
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

void
module_layout_as_model (struct linker *linker, const struct image *model)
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
