/* A trace sink that decodes each stream with OpenCSD, for a consumer of its
   elements.  It tunes each unit first, and warns of OpenCSD's faults.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_ELEMENT_SINK_H
#define ETM2GCDA_DECODE_OPENCSD_ELEMENT_SINK_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/decode/opencsd/block-cache.h"
#include "etm2gcda/decode/opencsd/element.h"

/* Embed it in a larger struct.  */
struct element_consumer
{
  uint64_t mask; /* Of the types that it takes.  */
  /* Return a state for the stream INFO.  INFO and PIECES, a cache for all to
     share, last until the stream is closed.  */
  void *(*open) (struct element_consumer *consumer,
                 const struct stream_info *info, struct pieces *pieces);
  bool (*take) (void *state, const struct element *element, struct diag *diag);
  /* Release STATE.  IS_WHOLE says that its stream was decoded to the end.  */
  bool (*close) (void *state, bool is_whole, struct diag *diag);
  void (*destroy) (struct element_consumer *consumer);
};

/* Return a sink that feeds CONSUMER, and owns it.  */
struct trace_sink *element_sink_new (struct element_consumer *consumer);

#endif
