/* ETMv3 trace that goes on after a debug halt, with no I-sync between.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/etm3-wrap.h"

#include <string.h>

bool
etm3_wrap_take_packet (struct etm3_wrap *wrap, struct packet_events *packet,
                       uint64_t offset, const uint8_t *bytes, size_t size)
{
  if (!wrap->is_open)
    {
      if (packet->is_halt)
        {
          wrap->is_open = true;
          wrap->halt_offset = offset;
          wrap->end_offset = UINT64_MAX;
        }
      return false;
    }
  if (packet->is_isync)
    {
      wrap->is_open = false;
      wrap->end_offset = offset;
      return true;
    }

  if (wrap->size == 0)
    wrap->offset = offset;
  if (wrap->size
      || (packet->n_events
          && packet->events[packet->n_events - 1].type == EVENT_ADDRESS))
    {
      if (wrap->size + size <= ETM3_WRAP_MAX)
        memcpy (wrap->bytes + wrap->size, bytes, size);
      wrap->size += size;
    }
  packet->n_events = 0;
  return false;
}
