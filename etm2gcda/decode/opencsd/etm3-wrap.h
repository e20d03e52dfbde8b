/* ETMv3 trace that goes on after a debug halt, with no I-sync between.

   A trace unit does not do that.  It happens where a ring buffer was dumped
   from its first address after the core had halted: the newest trace ends at
   the point of the wrap, and the oldest follows.  OpenCSD would complete the
   short addresses after that point from the last one before it, and walk
   through code that never ran.  So that stretch is held back here.  The
   fragment's decoder decodes it as a segment of its own, with the upper bits
   of the next I-sync, which then checks it.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_ETM3_WRAP_H
#define ETM2GCDA_DECODE_OPENCSD_ETM3_WRAP_H

#include "etm2gcda/decode/opencsd/packet-events.h"

enum
{
  /* The longest sync period of ETMv3.  */
  ETM3_WRAP_MAX = 4096
};

/* The stretch from a halt to the next I-sync.  It is all zeros at the start of
   a fragment.  */
struct etm3_wrap
{
  bool is_open;                     /* The I-sync is still to come.  */
  uint64_t halt_offset, end_offset; /* The stretch lies between these.  */
  /* BYTES has the stretch's packets from its first address on, which lies at
     OFFSET.  If SIZE is above ETM3_WRAP_MAX, not all of them are kept.  */
  uint64_t offset;
  size_t size;
  uint8_t bytes[ETM3_WRAP_MAX];
};

/* The types of element that depend on where control is.  */
#define FLOW_ELEMENTS                                                         \
  (ELEMENT_BIT (ELEMENT_RANGE) | ELEMENT_BIT (ELEMENT_UNMAPPED)               \
   | ELEMENT_BIT (ELEMENT_ADDRESS_UNKNOWN) | ELEMENT_BIT (ELEMENT_EXCEPTION)  \
   | ELEMENT_BIT (ELEMENT_EXCEPTION_RETURN))

/* Look at the next PACKET, which is the SIZE BYTES at OFFSET.  If it is in the
   stretch, take its events away.  Return whether it is the I-sync that ends a
   stretch.  */
bool etm3_wrap_take_packet (struct etm3_wrap *wrap,
                            struct packet_events *packet, uint64_t offset,
                            const uint8_t *bytes, size_t size);

/* Return whether ELEMENT is OpenCSD's own reading of the latest stretch.  */
static inline bool
etm3_wrap_hides (const struct etm3_wrap *wrap, const struct element *element)
{
  return element->offset < wrap->end_offset
         && element->offset > wrap->halt_offset
         && FLOW_ELEMENTS & ELEMENT_BIT (element->type);
}

#endif
