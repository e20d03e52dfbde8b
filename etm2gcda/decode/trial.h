/* Try trace against code, without counting it.  */

#ifndef ETM2GCDA_DECODE_TRIAL_H
#define ETM2GCDA_DECODE_TRIAL_H

#include "etm2gcda/capture/trace-sink.h"

/* A trace sink's MISFIT.  */
uint64_t trial_misfit (const struct stream_info *info,
                       const struct memory_view *view, const uint8_t *bytes,
                       size_t size);

#endif
