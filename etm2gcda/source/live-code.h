/* Where an ELF file has code.  The DWARF of a function that the linker
   discarded stays, with an address such as 0, 1 or -1.  */

#ifndef ETM2GCDA_SOURCE_LIVE_CODE_H
#define ETM2GCDA_SOURCE_LIVE_CODE_H

#include "etm2gcda/source/unit.h"

struct live_code
{
  /* The executable sections, and the functions that lie in other sections,
     sorted and joined by ranges_tidy.  */
  source_ranges ranges;
  /* The function symbols that have a size, by address.  Only the linkers of
     32-bit Arm call for them, so other files have none here.  */
  VEC (struct symbol) functions;
  uint64_t addr_mask; /* This mask clears the Thumb bit.  */
};

/* Fill in LIVE for IMAGE from ELF, which is its own or its debug file.  LIVE
   borrows names from ELF.  */
void live_code_init (struct live_code *live, const struct image *image,
                     struct Elf *elf);
void live_code_fini (struct live_code *live);

/* Return RANGE, which UNIT's DWARF gives, without Thumb bits, and without a
   tail that the linker gave to the next function.  */
struct source_range live_code_fit (const struct live_code *live,
                                   const struct source_unit *unit,
                                   struct source_range range);

/* Return whether there is code at LINK_ADDR.  */
bool live_code_holds (const struct live_code *live, uint64_t link_addr);

/* Return whether a function, a sequence or a range of UNIT that starts at
   LINK_ADDR must be discarded code, though live code lies there.  */
bool live_code_is_misplaced (const struct live_code *live,
                             const struct source_unit *unit,
                             uint64_t link_addr);

/* If a function was linked at LINK_ADDR, but the file does not have its bytes
   there, return its name; else NULL.  IAR's __ramfunc makes such functions:
   start-up code unpacks them into a section that is empty in the file.  */
const char *live_code_unloaded (const struct live_code *live,
                                uint64_t link_addr);

#endif
