/* The addresses and address ranges of debugging entries.

   These do not go through libdwarf.  Its release 20210528 gets the ranges of
   split units wrong, and each release searches all units for each list.
   The first reason lapses when the oldest supported release rises.  */

#ifndef ETM2GCDA_SOURCE_DIE_ADDRESS_H
#define ETM2GCDA_SOURCE_DIE_ADDRESS_H

#include "etm2gcda/source/dwarf-reader.h"

/* What the addresses in one unit are relative to.  */
struct address_bases
{
  const struct unit_header *header;
  /* OWN is the file that holds the unit.  LINKED is the file of its skeleton
     if the unit is split, and else the same as OWN.  */
  const struct debug_sections *own, *linked;
  uint64_t low_pc, addr_base, ranges_base, rnglists_base;
};

/* Set *ADDR to VALUE, an address or the index of one.  */
bool die_address (const struct address_bases *bases,
                  const struct die_value *value, uint64_t *addr,
                  struct diag *diag);

/* Replace RANGES with those of DIE, as they are listed: empty and discarded
   ones too.  */
bool die_ranges (const struct address_bases *bases, const struct die *die,
                 source_ranges *ranges, struct diag *diag);

/* If DIE has a list in .debug_ranges, and another range follows the marks that
   end it, set *ADDR to where that starts and return true.  */
bool die_range_after_list (const struct address_bases *bases,
                           const struct die *die, uint64_t *addr);

#endif
