/* Try trace against code, without counting it.  */

#include "config.h"

#include "etm2gcda/decode/dry-run.h"

#include "etm2gcda/decode/engines.h"

uint64_t
dry_run_count_unmapped (const struct stream_info *info,
                        const struct memory_view *view, const uint8_t *bytes,
                        size_t size)
{
  /* OpenCSD is too slow to decode everything several times.  */
  if (!fast_engine_accepts (&info->unit))
    return 0;
  struct profile scratch = { 0 };
  struct diag quiet = { 0 };
  struct trace_sink *engine = fast_engine_new (&scratch, 1);
  struct trace_stream *stream = engine->open (engine, info, &quiet);
  bool ok = stream && stream->begin (stream, view, &quiet)
            && stream->write (stream, bytes, size, &quiet);
  ok = engine->finish (engine, &quiet) && ok;
  engine->destroy (engine);

  uint64_t stray = scratch.stats[STAT_UNMAPPED_ATOMS];
  for (size_t i = 0; i < scratch.images.n; i++)
    stray -= MIN (stray, scratch.images.items[i]->unmapped_atoms);
  if (!ok || scratch.stats[STAT_SEGMENTS_RETRACTED])
    stray = UINT64_MAX;
  profile_fini (&scratch);
  return stray;
}
