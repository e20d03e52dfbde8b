/* Tell how a dump from a buffer or a probe is wrapped.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_DETECT_H
#define ETM2GCDA_CAPTURE_FRAMING_DETECT_H

#include "etm2gcda/capture/framing/unwrap.h"
#include "etm2gcda/capture/input.h"

/* Set *WRAPPING to that of IN, by looking ahead; only a long run of zeros at
   its start is consumed.  If KIND is not NULL it is
   taken for granted, and only the phase is found.  Close calls are noted.  */
bool detect_wrapping (struct input *in, const enum wrapping_kind *kind,
                      struct wrapping *wrapping, struct diag *diag);

#endif
