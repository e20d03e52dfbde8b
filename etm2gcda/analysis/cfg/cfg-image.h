/* What the flow graphs of one image share: its counts, its symbols, its stubs
   and its exception tables.  Once made it does not change, so threads may
   share it.  */

#ifndef ETM2GCDA_ANALYSIS_CFG_CFG_IMAGE_H
#define ETM2GCDA_ANALYSIS_CFG_CFG_IMAGE_H

#include "etm2gcda/image/landing-pads.h"
#include "etm2gcda/image/plt.h"
#include "etm2gcda/profile/profile.h"

struct cfg_image
{
  const struct image_profile *part; /* What ran of the image.  */
  const struct image *image;
  struct symbols symbols;
  struct plt plt;
  struct landing_pads pads;
};

/* Return the shared data of PART's image.  PART is sealed, and must outlast
   the result.  */
struct cfg_image *cfg_image_new (const struct image_profile *part);
void cfg_image_free (struct cfg_image *image);

/* Return IMAGE's symbols, which last as long as it does.  */
const struct symbols *cfg_image_symbols (const struct cfg_image *image);

/* Return the instruction set of the code at LINK_ADDR.  */
enum isa cfg_image_isa_at (const struct cfg_image *image, uint64_t link_addr);

#endif
