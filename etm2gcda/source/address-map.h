/* Sets of address ranges, and maps from addresses to what covers them.  */

#ifndef ETM2GCDA_SOURCE_ADDRESS_MAP_H
#define ETM2GCDA_SOURCE_ADDRESS_MAP_H

#include "etm2gcda/source/unit.h"

/* Make RANGES tidy: sort them, and join those that touch.  None is empty.  */
void ranges_tidy (source_ranges *ranges);

/* Return the one of the tidy RANGES that holds ADDR, or NULL.  */
const struct source_range *ranges_find (const source_ranges *ranges,
                                        uint64_t addr);

/* Return how many bytes the tidy RANGES hold.  */
uint64_t ranges_size (const source_ranges *ranges);

struct address_claim
{
  struct source_range range;
  const void *owner;
  uint64_t rank; /* Where claims overlap, the highest wins.  */
};

/* Push claims, seal the map, and then look addresses up.  */
typedef VEC (struct address_claim) address_map;

/* Make MAP's claims ascending and disjoint.  */
void address_map_seal (address_map *map);

/* Return the owner of ADDR, or NULL.  */
const void *address_map_find (const address_map *map, uint64_t addr);

#endif
