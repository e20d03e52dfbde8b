/* Read perf.data, as Linux perf and Android's simpleperf write it.  */

#include "config.h"

#include "etm2gcda/capture/perf/perf.h"

#include <string.h>

bool
perf_detect (const uint8_t *head, size_t size)
{
  return size >= 8
         && (memcmp (head, "PERFILE2", 8) == 0
             || memcmp (head, "2ELIFREP", 8) == 0);
}

bool
perf_read (struct capture *capture, struct input *in, struct diag *diag)
{
  capture->sink->finish (capture->sink, diag);
  return diag_error (diag, "%s: perf.data cannot be read yet", in->path);
}
