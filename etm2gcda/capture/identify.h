/* Tell from a stream's own bytes what kind of trace unit wrote it.  */

#ifndef ETM2GCDA_CAPTURE_IDENTIFY_H
#define ETM2GCDA_CAPTURE_IDENTIFY_H

#include "etm2gcda/capture/reader.h"

enum stream_kind
{
  STREAM_UNKNOWN, /* It has shown no sync.  */
  STREAM_INSTRUCTIONS,
  STREAM_PC_SAMPLES,    /* ITM that is read for its PC samples.  */
  STREAM_OTHER_SAMPLES, /* ITM whose PC samples are not of the given code.  */
  STREAM_ITM,           /* ITM that has shown no PC sample.  */
  STREAM_STM,
  STREAM_OTHER_CORE /* Instruction trace, but not in the stated protocol.  */
};

/* Return the kind of the stream that has the SIZE bytes at BYTES.  For
   instruction trace, set *UNIT from those, and from CAPTURE's options and
   given images.  IS_ALL says that no more bytes can be had.  Without it, weak
   evidence gives STREAM_UNKNOWN.  */
enum stream_kind identify_stream (const struct capture *capture,
                                  const uint8_t *bytes, size_t size,
                                  bool is_all, struct trace_unit *unit,
                                  struct diag *diag);

#endif
