/* Try trace against code, without counting it.  */

#ifndef ETM2GCDA_DECODE_DRY_RUN_H
#define ETM2GCDA_DECODE_DRY_RUN_H

#include "etm2gcda/capture/trace-sink.h"

/* A trace sink's MISFIT.  */
uint64_t dry_run_count_unmapped (const struct stream_info *info,
                                 const struct memory_view *view,
                                 const uint8_t *bytes, size_t size);

#endif
