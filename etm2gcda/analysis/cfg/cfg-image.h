/* What the flow graphs of one image share.  Private to this folder.  */

#ifndef ETM2GCDA_ANALYSIS_CFG_CFG_IMAGE_H
#define ETM2GCDA_ANALYSIS_CFG_CFG_IMAGE_H

#include "etm2gcda/analysis/cfg/cfg.h"
#include "etm2gcda/image/landing-pads.h"
#include "etm2gcda/image/symbols.h"

/* A word of the global offset table that a PLT entry jumps through.  */
struct plt_slot
{
  uint64_t link_addr;
  const char *name;
};

struct cfg_image
{
  const struct image_profile *part;
  const struct image *image;
  struct symbols symbols;
  struct landing_pads pads;
  VEC (struct plt_slot) slots; /* Ascending.  */
};

/* Return the instruction set of the code at LINK_ADDR.  */
enum isa cfg_image_isa_at (const struct cfg_image *image, uint64_t link_addr);

/* Return the name of the function that BRANCH reaches, or NULL.  */
const char *cfg_image_callee (const struct cfg_image *image,
                              const struct insn *branch);

#endif
