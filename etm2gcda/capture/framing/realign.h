/* Find the frames again after bytes were lost from a stream that has no full
   syncs, such as SWO.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_REALIGN_H
#define ETM2GCDA_CAPTURE_FRAMING_REALIGN_H

#include "etm2gcda/capture/framing/unwrapper.h"

/* Return an unwrapper of WRAPPING, whose kind is WRAPPING_FRAMES, that passes
   the streams to RECEIVER.  Where the frames shift, it drops those that are in
   doubt, and reports a gap.  */
struct unwrapper *realigner_new (struct wrapping wrapping,
                                 struct frame_receiver receiver);

#endif
