/* Try trace against code, without counting it.  */

#ifndef ETM2GCDA_DECODE_DRY_RUN_H
#define ETM2GCDA_DECODE_DRY_RUN_H

#include "etm2gcda/capture/trace-sink.h"

/* Return how many atoms of the SIZE BYTES, as a fragment of the stream INFO,
   fall where VIEW maps nothing; or UINT64_MAX if they contradict its code.
   This serves as a trace sink's COUNT_UNMAPPED.  */
uint64_t dry_run_count_unmapped (const struct stream_info *info,
                                 const struct memory_view *view,
                                 const uint8_t *bytes, size_t size);

#endif
