/* Going through the sections of an ELF file.  */

#include "config.h"

#include "etm2gcda/image/elf-section.h"

#include <string.h>

bool
elf_section_next (Elf *elf, struct elf_section *section)
{
  section->scn = elf_nextscn (elf, section->scn);
  if (!section->scn || !gelf_getshdr (section->scn, &section->header))
    return false;
  size_t names;
  const char *name = elf_getshdrstrndx (elf, &names) == 0
                         ? elf_strptr (elf, names, section->header.sh_name)
                         : NULL;
  section->name = name ? name : "";
  return true;
}

bool
elf_section_of_type (Elf *elf, unsigned type, struct elf_section *section)
{
  for (*section = (struct elf_section){ 0 }; elf_section_next (elf, section);)
    if (section->header.sh_type == type)
      return true;
  return false;
}

bool
elf_section_named (Elf *elf, const char *name, struct elf_section *section)
{
  for (*section = (struct elf_section){ 0 }; elf_section_next (elf, section);)
    if (strcmp (section->name, name) == 0)
      return true;
  return false;
}
