/* Which groups of a kernel's patch sites are taken to differ from its image.
   A patching never changes, so threads may share one, and its address can
   stand for it.  NULL is the patching in which none differs.  */

#ifndef ETM2GCDA_DECODE_FAST_PATCHING_H
#define ETM2GCDA_DECODE_FAST_PATCHING_H

#include "etm2gcda/arch/block.h"
#include "etm2gcda/image/address-space.h"
#include "etm2gcda/image/patch-sites.h"

/* The group GROUP of SITES is the other way round than in BEFORE.  */
struct patching
{
  const struct patching *before;
  const struct patch_sites *sites;
  uint32_t group;
};

/* Act as block_scan on the A64 CODE of MAPPING, as PATCHING has it.  */
struct block patching_scan (const struct patching *patching,
                            const struct mapping *mapping,
                            const struct code_window *code, unsigned rules);

#endif
