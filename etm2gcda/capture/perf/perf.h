/* Read perf.data, as Linux perf and Android's simpleperf write it.  */

#ifndef ETM2GCDA_CAPTURE_PERF_PERF_H
#define ETM2GCDA_CAPTURE_PERF_PERF_H

#include "etm2gcda/capture/input.h"
#include "etm2gcda/capture/reader.h"

/* Return whether a file that starts with the SIZE bytes at HEAD is a
   perf.data.  Eight bytes are enough to tell.  */
bool perf_detect (const uint8_t *head, size_t size);

/* Read the perf.data IN, of which nothing has been consumed, into CAPTURE's
   sink, and finish the sink.  */
bool perf_read (struct capture *capture, struct input *in, struct diag *diag);

#endif
