/* Undo what a trace buffer, a trace port or a probe wraps around streams.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_UNWRAP_H
#define ETM2GCDA_CAPTURE_FRAMING_UNWRAP_H

#include "etm2gcda/capture/framing/unwrapper.h"

/* Return an unwrapper of WRAPPING that passes the streams to RECEIVER, and
   reports a fault to it as a gap.  A bare stream has UNNAMED_ID.
   WRAPPING's OFLOW_TAG is not looked at.  */
struct unwrapper *unwrapper_new (struct wrapping wrapping,
                                 struct frame_receiver receiver);

/* Return the name that --input-format has for KIND.  */
const char *wrapping_name (enum wrapping_kind kind);

#endif
