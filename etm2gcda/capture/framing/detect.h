/* Tell how a dump from a buffer or a probe is wrapped.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_DETECT_H
#define ETM2GCDA_CAPTURE_FRAMING_DETECT_H

#include "etm2gcda/capture/framing/unwrap.h"
#include "etm2gcda/capture/input.h"

/* Set *WRAPPING to that of IN, by looking ahead; only a long run of zeros or
   of erased memory at its start is consumed.  If KIND is not NULL it is taken
   for granted, and only the other fields are found.  If another wrapping is
   nearly as likely, a note says so.  A live input is waited for only until its
   wrapping is clear.  */
bool detect_wrapping (struct input *in, const enum wrapping_kind *kind,
                      struct wrapping *wrapping, struct diag *diag);

/* Act as detect_wrapping, for an input that is known to hold ITM.  It is bare
   unless another wrapping yields more samples.  */
bool detect_itm_wrapping (struct input *in, struct wrapping *wrapping,
                          struct diag *diag);

/* Return an unwrapper for RECEIVER of a WRAPPING that detect_wrapping gave.
   Beyond what unwrapper_new does, it realigns frames after lost bytes, and
   looks inside OFLOW.  */
struct unwrapper *detect_unwrapper_new (struct wrapping wrapping,
                                        struct frame_receiver receiver);

#endif
