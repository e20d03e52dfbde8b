/* Turn the packets that OpenCSD parses into the packet events of element.h. */

#ifndef ETM2GCDA_DECODE_OPENCSD_PACKET_EVENTS_H
#define ETM2GCDA_DECODE_OPENCSD_PACKET_EVENTS_H

#include "etm2gcda/decode/opencsd/element.h"

struct packet_event
{
  enum element_type type;
  uint64_t value; /* This is the element's START, or its NUMBER.  */
  bool is_late;   /* It goes after the elements that its packet releases.  */
};

/* What one packet says.  */
struct packet_events
{
  struct packet_event events[3];
  size_t n_events;
  bool has_timestamp;
  uint64_t timestamp;
  /* If the packet completes an exception, nothing from this address up has
     run on the way there.  Otherwise this is UINT64_MAX.  */
  uint64_t range_limit;
  bool is_halt;  /* An ETMv3 packet says that the core entered debug state.  */
  bool cancels;  /* An ETMv3 exception takes back the latest instruction.  */
  bool is_isync; /* It is an I-sync of ETMv3 or PTM.  */
  bool is_periodic;         /* That I-sync follows no gap in the trace.  */
  bool is_exception_return; /* It is an Exception Return packet.  */
  bool is_ite; /* It is an Instrumentation packet, unknown to OpenCSD.  */
};

/* What carries over from packet to packet.  It is all zeros at the start.  */
struct packet_state
{
  bool return_addr_due; /* The next address belongs to an exception.  */
  bool is_reset; /* That exception is a reset, so any address may come.  */
  /* The latest packets were A-syncs of ETMv3 or PTM, of this many bytes.  */
  uint32_t async_size;
};

/* Set *OUT from PACKET, which is OpenCSD's struct for UNIT's protocol and was
   parsed from the SIZE BYTES.  */
void packet_events_of (struct packet_state *state,
                       const struct trace_unit *unit, const void *packet,
                       const uint8_t *bytes, uint32_t size,
                       struct packet_events *out);

#endif
