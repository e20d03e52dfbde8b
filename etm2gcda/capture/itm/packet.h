/* The packets of an ITM, among which a Cortex-M's DWT sends PC samples.  See
   "Debug ITM and DWT Packet Protocol" in the Armv7-M Architecture Reference
   Manual.  */

#ifndef ETM2GCDA_CAPTURE_ITM_PACKET_H
#define ETM2GCDA_CAPTURE_ITM_PACKET_H

#include "etm2gcda/image/address-space.h"

enum
{
  /* itm_packet_parse looks at no more than this many bytes.  */
  ITM_LOOKAHEAD = 24,
  /* A noisy line gives one fault in this many packets, at most.  */
  ITM_PACKETS_PER_FAULT = 10
};

enum itm_packet_type
{
  ITM_PC_SAMPLE,
  ITM_SLEEP_SAMPLE, /* The core was asleep when a sample was due.  */
  ITM_OVERFLOW,     /* Some packets were lost.  */
  ITM_DATA,         /* A write by software, or some other hardware event.  */
  ITM_FRAMING,      /* A sync, a timestamp or an extension.  */
  ITM_FAULT,        /* Bytes that are no packet.  */
  N_ITM_PACKET_TYPES
};

struct itm_packet
{
  enum itm_packet_type type;
  size_t size; /* It has this many bytes, and at least one.  */
  uint32_t pc; /* The address in an ITM_PC_SAMPLE.  */
};

/* Return the packet that starts the SIZE bytes at BYTES, of which there is at
   least one.  A packet that is cut is an ITM_FRAMING.  SPACE has the code that
   ran, or is NULL; it helps to get back in step after a fault.  */
struct itm_packet itm_packet_parse (const uint8_t *bytes, size_t size,
                                    const struct address_space *space);

/* What some bytes hold if they are read as ITM.  */
struct itm_census
{
  uint64_t of[N_ITM_PACKET_TYPES]; /* The number of packets of each type.  */
  uint64_t n_packets;
  /* How many of the PC samples lie in the code; all, if that is not known. */
  uint64_t n_in_code;
};

/* Add PACKET to *CENSUS.  SPACE is as for itm_packet_parse.  */
void itm_census_add (struct itm_census *census, struct itm_packet packet,
                     const struct address_space *space);

/* Return whether CENSUS has no more faults than a noisy line would cause.  */
bool itm_census_is_sound (const struct itm_census *census);

/* Return how many of CENSUS's packets are samples, of the PC or of sleep.  */
static inline uint64_t
itm_census_samples (const struct itm_census *census)
{
  return census->of[ITM_PC_SAMPLE] + census->of[ITM_SLEEP_SAMPLE];
}

/* Return the census of the SIZE bytes at BYTES, or of as many as show that
   they are not ITM.  SPACE is as for itm_packet_parse.  */
struct itm_census itm_census_take (const uint8_t *bytes, size_t size,
                                   const struct address_space *space);

#endif
