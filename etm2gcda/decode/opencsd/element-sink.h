/* A trace sink that decodes each stream with OpenCSD, for a consumer of its
   elements.  It first infers the settings of each unit that nobody stated, and
   it warns of OpenCSD's known bugs.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_ELEMENT_SINK_H
#define ETM2GCDA_DECODE_OPENCSD_ELEMENT_SINK_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/decode/opencsd/block-cache.h"
#include "etm2gcda/decode/opencsd/element.h"

/* A receiver of the elements of streams.  Embed it in a larger struct.  */
struct element_consumer
{
  /* The ELEMENT_BIT of each type that it needs.  It may be given others.  */
  uint64_t mask;
  /* It looks up every range in the block cache.  Otherwise the sink does so,
     for the blocks that show OpenCSD's bugs.  */
  bool finds_blocks;
  /* Return a state for the stream INFO.  INFO and BLOCKS, a cache for all to
     share, last until the stream is closed.  */
  void *(*open) (struct element_consumer *consumer,
                 const struct stream_info *info, struct block_cache *blocks);
  /* Take the stream's next N ELEMENTS.  */
  bool (*take) (void *state, const struct element *elements, size_t n,
                struct diag *diag);
  /* The sink is being flushed, and has passed on all that it can.  This may be
     NULL.  */
  void (*flush) (void *state);
  /* Release STATE.  IS_WHOLE says that its stream was decoded to the end.  */
  bool (*close) (void *state, bool is_whole, struct diag *diag);
  void (*destroy) (struct element_consumer *consumer);
};

/* Return a sink that feeds CONSUMER, and owns it.  */
struct trace_sink *element_sink_new (struct element_consumer *consumer);

#endif
