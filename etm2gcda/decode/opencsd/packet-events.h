/* Make marks of the packets that OpenCSD parses.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_PACKET_EVENTS_H
#define ETM2GCDA_DECODE_OPENCSD_PACKET_EVENTS_H

#include "etm2gcda/decode/opencsd/element.h"

struct mark
{
  enum element_type type;
  uint64_t value; /* The address, or the number of atoms.  */
  bool is_late;   /* It goes after the elements that its packet releases.  */
};

/* What one packet says.  */
struct packet_marks
{
  struct mark marks[3];
  size_t n_marks;
  bool has_timestamp;
  uint64_t timestamp;
  /* If the packet completes an exception, nothing from this address up has
     run on the way there; else UINT64_MAX.  */
  uint64_t range_limit;
  bool is_halt; /* ETMv3: the core entered debug state.  */
  bool is_isync, is_periodic;
  bool is_exception_return; /* ETMv4.  */
  bool is_ite; /* An Instrumentation packet that OpenCSD does not know.  */
};

/* What carries over from packet to packet.  All zeros at the start.  */
struct marks_state
{
  bool return_addr_due; /* The next address belongs to an exception.  */
  bool is_reset;        /* Whose address may then be anything.  */
};

/* Set *OUT from PACKET, which is OpenCSD's struct for UNIT's protocol and
   opens with the byte HEADER.  */
void marks_of_packet (struct marks_state *state, const struct trace_unit *unit,
                      const void *packet, uint8_t header,
                      struct packet_marks *out);

#endif
