/* Find the frames among the syncs that a trace port puts between them.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_TPIU_H
#define ETM2GCDA_CAPTURE_FRAMING_TPIU_H

#include "etm2gcda/capture/framing/unwrapper.h"

/* Return an unwrapper of the frames of WRAPPING, with syncs or without.  Four
   full syncs in a row are a barrier in WRAPPING_FRAMES, and else an idle
   port.  */
struct unwrapper *tpiu_new (struct wrapping wrapping,
                            struct frame_receiver receiver);

#endif
