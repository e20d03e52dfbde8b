/* Pass on a stream that has no wrapping, less the erased memory in it.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_BARE_H
#define ETM2GCDA_CAPTURE_FRAMING_BARE_H

#include "etm2gcda/capture/framing/unwrapper.h"

/* Return an unwrapper that gives its input to RECEIVER as UNNAMED_ID.  */
struct unwrapper *bare_new (struct frame_receiver receiver);

#endif
