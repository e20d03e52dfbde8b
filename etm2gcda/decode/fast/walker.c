/* What the protocols share in taking a packet.  */

#include "config.h"

#include "etm2gcda/decode/fast/walker.h"

#include "etm2gcda/capture/syncs.h"

const uint8_t *
walk_skip_zeros (const uint8_t *bytes, const uint8_t *data_end, size_t n_zeros)
{
  const uint8_t *last = bytes;
  while (last < data_end && *last == 0)
    last++;
  if (last == data_end)
    return last;
  return *last == SYNC_END && (size_t)(last - bytes) >= n_zeros ? last + 1
                                                                : NULL;
}

const uint8_t *
walk_stopped_by (struct walk *walk, const uint8_t *bytes, const uint8_t *next)
{
  const uint8_t *data_end = walk->segment.data_end;
  if (!walk->result.contradiction)
    return walk->is_handing_over ? bytes : next;
  /* Perhaps the trace was cut off, and its padding has ended the packet.  */
  if (next[-1] == 0 && walk_skip_zeros (next, data_end, SIZE_MAX))
    walk->result.contradiction = CONTRADICTION_NONE;
  return bytes;
}
