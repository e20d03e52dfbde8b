/* Where an ELF file has code.  */

#include "config.h"

#include "etm2gcda/source/live-code.h"

#include "etm2gcda/image/elf-section.h"
#include "etm2gcda/source/address-map.h"

void
live_code_init (struct live_code *live, Elf *elf)
{
  GElf_Ehdr file = { 0 };
  gelf_getehdr (elf, &file);
  *live = (struct live_code){ .addr_mask
                              = UINT64_MAX - (file.e_machine == EM_ARM) };

  /* Segments would not do: the first of a shared object often starts at 0,
     and is executable.  */
  for (struct elf_section at = { 0 }; elf_section_next (elf, &at);)
    {
      struct source_range range
          = { at.header.sh_addr, at.header.sh_addr + at.header.sh_size };
      if (at.header.sh_flags & SHF_ALLOC && at.header.sh_flags & SHF_EXECINSTR
          && range.start < range.end)
        VEC_PUSH (&live->sections, range);
    }
  ranges_tidy (&live->sections);
}

void
live_code_fini (struct live_code *live)
{
  VEC_FINI (&live->sections);
}

struct source_range
live_code_align (const struct live_code *live, struct source_range range)
{
  return (struct source_range){ range.start & live->addr_mask,
                                range.end & live->addr_mask };
}

bool
live_code_holds (const struct live_code *live, uint64_t link_addr)
{
  return ranges_find (&live->sections, link_addr) != NULL;
}
