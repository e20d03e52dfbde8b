/* ETMv3 trace that goes on after a debug halt, with no I-sync between.

   A trace unit does not do that.  It is the seam of a ring buffer that was
   dumped from its first address after the core had halted: the newest trace
   ends there, and the oldest follows.  OpenCSD would complete the short
   addresses after the seam from the last one before it, and walk through code
   that never ran.  So that stretch is held back, and decoded as a segment of
   its own with the upper bits of the next I-sync, which then checks it.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_ETM3_WRAP_H
#define ETM2GCDA_DECODE_OPENCSD_ETM3_WRAP_H

#include "etm2gcda/decode/opencsd/fragment-decoder.h"
#include "etm2gcda/decode/opencsd/packet-events.h"

enum
{
  /* The longest sync period of ETMv3.  */
  SEAM_MAX = 4096
};

/* All zeros at the start of a fragment.  */
struct seam
{
  bool is_open;
  uint64_t halt_offset, end_offset; /* The stretch lies between these.  */
  /* Its packets from the first address on.  SIZE may exceed what is kept.  */
  uint64_t offset;
  size_t size;
  uint8_t bytes[SEAM_MAX];
};

/* Look at the next packet, which has MARKS and is the SIZE BYTES at OFFSET. If
   it is in the stretch, take its marks away.  Return whether it is the I-sync
   that ends a stretch.  */
bool seam_take_packet (struct seam *seam, struct packet_marks *marks,
                       uint64_t offset, const uint8_t *bytes, size_t size);

/* Return whether ELEMENT is OpenCSD's own reading of the latest stretch.  */
bool seam_hides (const struct seam *seam, const struct element *element);

/* Decode what SEAM holds, if anything, as trace of UNIT in SPACE.  ISYNC is
   the SIZE bytes of the periodic I-sync after it.  If that is NULL nothing can
   check the stretch, and it is reported as damage.  */
void seam_decode (struct seam *seam, const struct trace_unit *unit,
                  const struct address_space *space,
                  struct fragment_decoder_output output, const uint8_t *isync,
                  size_t size);

#endif
