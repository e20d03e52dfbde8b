/* The packets of an ITM, among which a Cortex-M's DWT sends PC samples.

   Most set-ups send no sync, so a reader starts at any byte and relies on
   falling into step.  That can fail in a steady run of samples: from the third
   byte of "17 1c 03 00 08", each 03 is taken for a header with four bytes of
   data.  So a packet is a fault if a run of samples starts inside it.  */

#include "config.h"

#include "etm2gcda/capture/itm/packet.h"

#include "etm2gcda/capture/code-address.h"
#include "etm2gcda/capture/syncs.h"
#include "gcov-io/support/cursor.h"

enum
{
  HEADER_OVERFLOW = 0x70,
  HEADER_PC_SAMPLE = 0x17,
  HEADER_SLEEP_SAMPLE = 0x15,
  HEADER_GLOBAL_TIME_LOW = 0x94,
  HEADER_GLOBAL_TIME_HIGH = 0xb4,
  /* These are the fields of other headers.  */
  PAYLOAD_SIZE_CODE = 0x03,
  FROM_HARDWARE = 0x04,
  SOURCE_SHIFT = 3,
  IS_EXTENSION = 0x08,
  LOCAL_TIME_ZEROS = 0x0f,
  LONG_LOCAL_TIME = 0xc0,
  CONTINUES = 0x80, /* Another byte of the packet follows this one.  */

  PC_SAMPLE_SIZE = 5,
  LONGEST_PACKET = 7,
  /* This has a bit for each hardware source: 0 to 3, and 8 to 23.  */
  DWT_SOURCES = 0x00ffff0f,
  /* This many samples in a row show where packets start.  */
  RUN_SAMPLES = 3,
  /* A reader may meet this many faults before it is in step.  */
  FAULTS_AT_START = 2,
  /* A census stops if it is not sound after this many faults.  */
  HOPELESS_FAULTS = 64
};

/* Return the size of the packet at BYTES whose bytes say whether another
   follows.  It is more than SIZE if the packet is cut.  */
static size_t
varying_size (const uint8_t *bytes, size_t size)
{
  size_t length = 1;
  while (length <= size && length < LONGEST_PACKET
         && bytes[length - 1] & CONTINUES)
    length++;
  return length;
}

/* Parse the packet at BYTES, which has no payload of a fixed size.  */
static struct itm_packet
parse_protocol (const uint8_t *bytes, size_t size)
{
  uint8_t header = *bytes;
  if (header == HEADER_OVERFLOW)
    return (struct itm_packet){ .type = ITM_OVERFLOW, .size = 1 };
  if (header == 0)
    return (struct itm_packet){ .type = ITM_FRAMING,
                                .size
                                = 1 + (size > 1 && bytes[1] == SYNC_END) };
  bool is_local_time = !(header & LOCAL_TIME_ZEROS)
                       && (!(header & CONTINUES)
                           || (header & LONG_LOCAL_TIME) == LONG_LOCAL_TIME);
  if (is_local_time || header & IS_EXTENSION
      || header == HEADER_GLOBAL_TIME_LOW || header == HEADER_GLOBAL_TIME_HIGH)
    return (struct itm_packet){ .type = ITM_FRAMING,
                                .size = varying_size (bytes, size) };
  return (struct itm_packet){ .type = ITM_FAULT, .size = 1 };
}

/* Parse the packet at BYTES, without regard to those after it.  */
static struct itm_packet
parse_alone (const uint8_t *bytes, size_t size)
{
  static const uint8_t sizes[] = { 0, 2, 3, 5 };
  static const struct itm_packet fault = { .type = ITM_FAULT, .size = 1 };
  uint8_t header = *bytes;
  struct itm_packet packet
      = { .type = ITM_DATA, .size = sizes[header & PAYLOAD_SIZE_CODE] };
  if (packet.size == 0)
    packet = parse_protocol (bytes, size);
  else if (header & FROM_HARDWARE
           && !(DWT_SOURCES >> (header >> SOURCE_SHIFT) & 1))
    return fault;

  if (packet.size > size)
    return (struct itm_packet){ .type = ITM_FRAMING, .size = size };
  if (header == HEADER_SLEEP_SAMPLE && bytes[1] == 0)
    packet.type = ITM_SLEEP_SAMPLE;
  if (header != HEADER_PC_SAMPLE)
    return packet;
  packet.type = ITM_PC_SAMPLE;
  packet.pc = load_le32 (bytes + 1);
  return packet.pc % 2 ? fault : packet;
}

/* Return whether the PC_SAMPLE_SIZE bytes at BYTES are very likely a sample.
   Without SPACE, rule out an address that ends in the header of a next
   packet of the same size.  */
static bool
is_sure_sample (const uint8_t *bytes, const struct address_space *space)
{
  if (bytes[0] != HEADER_PC_SAMPLE || bytes[1] % 2)
    return false;
  return space ? code_address_is_in (space, load_le32 (bytes + 1))
               : (bytes[4] & PAYLOAD_SIZE_CODE) != PAYLOAD_SIZE_CODE;
}

/* Return whether the SIZE bytes at BYTES start with a run of samples whose
   addresses have the same top half.  */
static bool
starts_run (const uint8_t *bytes, size_t size,
            const struct address_space *space)
{
  if (size < (size_t)RUN_SAMPLES * PC_SAMPLE_SIZE)
    return false;
  for (size_t i = 0; i < RUN_SAMPLES; i++)
    {
      const uint8_t *sample = bytes + i * PC_SAMPLE_SIZE;
      if (!is_sure_sample (sample, space)
          || load_le16 (sample + 3) != load_le16 (bytes + 3))
        return false;
    }
  return true;
}

struct itm_packet
itm_packet_parse (const uint8_t *bytes, size_t size,
                  const struct address_space *space)
{
  struct itm_packet packet = parse_alone (bytes, size);
  for (size_t at = 1; at < packet.size; at++)
    if (starts_run (bytes + at, size - at, space)
        && !(packet.type == ITM_PC_SAMPLE && is_sure_sample (bytes, space)))
      return (struct itm_packet){ .type = ITM_FAULT, .size = at };
  return packet;
}

void
itm_census_add (struct itm_census *census, struct itm_packet packet,
                const struct address_space *space)
{
  census->n_packets++;
  census->of[packet.type]++;
  census->n_in_code += packet.type == ITM_PC_SAMPLE
                       && (!space || code_address_is_in (space, packet.pc));
}

bool
itm_census_is_sound (const struct itm_census *census)
{
  return census->of[ITM_FAULT]
         <= census->n_packets / ITM_PACKETS_PER_FAULT + FAULTS_AT_START;
}

struct itm_census
itm_census_take (const uint8_t *bytes, size_t size,
                 const struct address_space *space)
{
  struct itm_census census = { 0 };
  for (size_t at = 0; at < size;)
    {
      struct itm_packet packet
          = itm_packet_parse (bytes + at, size - at, space);
      itm_census_add (&census, packet, space);
      at += packet.size;
      if (census.of[ITM_FAULT] >= HOPELESS_FAULTS
          && !itm_census_is_sound (&census))
        break;
    }
  return census;
}
