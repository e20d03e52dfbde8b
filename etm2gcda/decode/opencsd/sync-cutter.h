/* Cut a fragment's bytes at its sync sequences, however they arrive.  A sync
   ends whatever packet it falls in, and OpenCSD would not notice that.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_SYNC_CUTTER_H
#define ETM2GCDA_DECODE_OPENCSD_SYNC_CUTTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Set all but N_HELD_ZEROS, which starts as 0.  Each function is given DATA.
 */
struct sync_cutter
{
  size_t sync_zeros; /* A sync has this many zeros, or more.  */
  void *data;
  /* Take the SIZE BYTES at OFFSET, in which no sync begins.  */
  void (*take_bytes) (void *data, uint64_t offset, const uint8_t *bytes,
                      uint32_t size);
  /* Return whether the bytes up to OFFSET end inside a packet.  */
  bool (*is_in_packet) (void *data, uint64_t offset);
  /* Take the sync at OFFSET.  CUTS says that it cuts a packet short.  Any more
     zeros that stood between a packet and the sync have been left out.  */
  void (*take_sync) (void *data, uint64_t offset, bool cuts);
  /* The bytes so far end with this many zeros, which are not passed on yet. */
  uint64_t n_held_zeros;
};

/* Pass on the SIZE BYTES at OFFSET, which follow those of the call before.  */
void sync_cutter_write (struct sync_cutter *cutter, uint64_t offset,
                        const uint8_t *bytes, uint32_t size);

/* The fragment has ended at OFFSET.  Zeros after its last packet are left out.
 */
void sync_cutter_finish (struct sync_cutter *cutter, uint64_t offset);

#endif
