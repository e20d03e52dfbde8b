/* Read the dump of a Micro Trace Buffer.  */

#ifndef ETM2GCDA_CAPTURE_MTB_H
#define ETM2GCDA_CAPTURE_MTB_H

#include "etm2gcda/capture/framing/unwrapper.h"
#include "etm2gcda/capture/reader.h"

/* Return whether OPTIONS state a register of an MTB.  The input is then its
   ring, as that lies in memory.  */
bool mtb_is_ring (const struct capture_options *options);

/* Give UNWRAPPER the records of the ring in the file IN, oldest first.  The
   registers are in CAPTURE's options.  */
bool mtb_read_ring (struct capture *capture, struct input *in,
                    struct unwrapper *unwrapper, struct diag *diag);

/* Return whether most of the SIZE bytes at HEAD are pairs of addresses in the
   code of SPACE, as an MTB's records are.  */
bool mtb_detect (const struct address_space *space, const uint8_t *head,
                 size_t size);

#endif
