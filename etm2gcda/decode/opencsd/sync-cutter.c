/* Cut a fragment's bytes at its sync sequences, however they arrive.  A sync
   ends whatever packet it falls in, and OpenCSD would not notice that.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/sync-cutter.h"

#include "etm2gcda/capture/syncs.h"
#include "gcov-io/support/xalloc.h"

static const uint8_t zeros[256];

/* Pass on those of the zeros in [START, END) that complete a packet.  Return
   whether the packet is still not complete.  */
static bool
complete_packet (const struct sync_cutter *cutter, uint64_t start,
                 uint64_t end)
{
  for (; start < end && cutter->is_in_packet (cutter->data, start); start++)
    cutter->take_bytes (cutter->data, start, zeros, 1);
  return cutter->is_in_packet (cutter->data, start);
}

/* The zeros that are held back end at OFFSET, where BYTE follows them.  Pass
   them on, and return whether BYTE is the end of a sync, and so passed on too.
 */
static bool
end_zeros (struct sync_cutter *cutter, uint64_t offset, uint8_t byte)
{
  uint64_t at = offset - cutter->n_held_zeros;
  bool is_sync
      = byte == SYNC_END && cutter->n_held_zeros >= cutter->sync_zeros;
  cutter->n_held_zeros = 0;
  if (is_sync)
    {
      uint64_t sync = offset - cutter->sync_zeros;
      cutter->take_sync (cutter->data, sync,
                         complete_packet (cutter, at, sync));
    }
  for (; !is_sync && at < offset; at += sizeof zeros)
    cutter->take_bytes (cutter->data, at, zeros,
                        (uint32_t)MIN (offset - at, sizeof zeros));
  return is_sync;
}

void
sync_cutter_write (struct sync_cutter *cutter, uint64_t offset,
                   const uint8_t *bytes, uint32_t size)
{
  for (uint32_t at = 0; at < size;)
    {
      for (; at < size && bytes[at] == 0; at++)
        cutter->n_held_zeros++;
      if (at < size && end_zeros (cutter, offset + at, bytes[at]))
        {
          at++;
          continue;
        }

      /* Go on up to the zeros of the next sync, or to those at the end.  */
      size_t past_sync
          = syncs_find (bytes + at, size - at, cutter->sync_zeros);
      uint32_t end = past_sync ? at + (uint32_t)past_sync - 1 : size;
      while (end > at && bytes[end - 1] == 0)
        end--;
      if (end > at)
        cutter->take_bytes (cutter->data, offset + at, bytes + at, end - at);
      at = end;
    }
}

void
sync_cutter_finish (struct sync_cutter *cutter, uint64_t offset)
{
  complete_packet (cutter, offset - cutter->n_held_zeros, offset);
  cutter->n_held_zeros = 0;
}
