/* Where an ELF file has code.  */

#include "config.h"

#include "etm2gcda/source/live-code.h"

#include <gelf.h>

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
  GElf_Shdr header;
  for (Elf_Scn *scn = NULL; (scn = elf_nextscn (elf, scn));)
    if (gelf_getshdr (scn, &header) && header.sh_flags & SHF_ALLOC
        && header.sh_flags & SHF_EXECINSTR
        && header.sh_addr + header.sh_size > header.sh_addr)
      VEC_PUSH (&live->sections,
                (struct source_range){ header.sh_addr,
                                       header.sh_addr + header.sh_size });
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
