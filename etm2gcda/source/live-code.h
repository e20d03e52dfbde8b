/* Where an ELF file has code.  The DWARF of a function that the linker
   discarded stays, with an address such as 0, 1 or -1.  */

#ifndef ETM2GCDA_SOURCE_LIVE_CODE_H
#define ETM2GCDA_SOURCE_LIVE_CODE_H

#include "etm2gcda/source/unit.h"

struct live_code
{
  source_ranges sections; /* The executable sections, made tidy.  */
  uint64_t addr_mask;     /* This mask clears the Thumb bit.  */
};

void live_code_init (struct live_code *live, struct Elf *elf);
void live_code_fini (struct live_code *live);

/* Return RANGE without Thumb bits.  */
struct source_range live_code_align (const struct live_code *live,
                                     struct source_range range);

/* Return whether LINK_ADDR lies in an executable section.  */
bool live_code_holds (const struct live_code *live, uint64_t link_addr);

#endif
