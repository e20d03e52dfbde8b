/* The sink that hands each stream of a capture to the right engine.  */

#ifndef ETM2GCDA_DECODE_DECODER_H
#define ETM2GCDA_DECODE_DECODER_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/decode/paths.h"
#include "etm2gcda/image/image-set.h"
#include "etm2gcda/profile/profile.h"

/* The pointers are borrowed.  */
struct decoder_options
{
  struct profile *profile; /* NULL to count nothing.  */
  const struct image_set *images;
  bool only_opencsd;
  bool no_retract; /* For every stream, as in struct stream_info.  */
  unsigned n_threads;
  struct pool *shared_pool; /* NULL, or as for fast_engine_new_in.  */
  /* If not NULL, this is given all instruction trace as well.  */
  struct trace_sink *observer;
  /* If not NULL, PROFILE also gets the paths through these decisions.  */
  struct path_watch *path_watch;
  /* If not NULL, this is called before the fast engine's first stream.  */
  void (*on_fast_engine) (void *data);
  void *data;
};

struct trace_sink *decoder_new (struct decoder_options options);

#endif
