/* Where exceptions land: the call-site tables of the Itanium C++ ABI, found
   through .eh_frame or through the Arm EHABI's index.  */

#ifndef ETM2GCDA_IMAGE_LANDING_PADS_H
#define ETM2GCDA_IMAGE_LANDING_PADS_H

#include "etm2gcda/image/image.h"

/* An exception from a call in [START, END) goes to PAD.  */
struct call_site
{
  uint64_t start, end, pad;
};

/* All zeros is an empty table.  */
struct landing_pads
{
  VEC (struct call_site) sites; /* They are sorted by address.  */
};

void landing_pads_fini (struct landing_pads *pads);

/* Add the sites of the section of IMAGE that has SIZE bytes at LINK_ADDR.
   An entry that cannot be read is passed over: its calls then look as if they
   had not returned, and no line's count depends on that.  */
void landing_pads_read_eh_frame (struct landing_pads *pads,
                                 const struct image *image, uint64_t link_addr,
                                 uint64_t size);
void landing_pads_read_exidx (struct landing_pads *pads,
                              const struct image *image, uint64_t link_addr,
                              uint64_t size);

/* Return the site that holds the call at LINK_ADDR, or NULL.  */
const struct call_site *landing_pads_find (const struct landing_pads *pads,
                                           uint64_t link_addr);

#endif
