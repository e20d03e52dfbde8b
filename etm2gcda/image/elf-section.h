/* Going through the sections of an ELF file.  */

#ifndef ETM2GCDA_IMAGE_ELF_SECTION_H
#define ETM2GCDA_IMAGE_ELF_SECTION_H

#include <gelf.h>
#include <stdbool.h>

struct elf_section
{
  Elf_Scn *scn;
  GElf_Shdr header;
  const char *name; /* Borrowed from the file; "" if it cannot be read.  */
};

/* Move SECTION, which starts as all zeros, to the next section of ELF, which
   may be NULL.  Return false after the last one, and SECTION's SCN is then
   NULL; or if a header cannot be read, and SCN is then not NULL.

     for (struct elf_section at = { 0 }; elf_section_next (elf, &at);)  */
bool elf_section_next (Elf *elf, struct elf_section *section);

/* Set *SECTION to the first section of ELF that has TYPE, or that has NAME.
   Return false if there is none.  */
bool elf_section_of_type (Elf *elf, unsigned type,
                          struct elf_section *section);
bool elf_section_named (Elf *elf, const char *name,
                        struct elf_section *section);

#endif
