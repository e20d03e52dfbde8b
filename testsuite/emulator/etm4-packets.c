/* Write ETMv4 packets.  */

#include "config.h"

#include "testsuite/emulator/etm4-packets.h"

enum header
{
  HEADER_EXTENSION = 0x00,
  HEADER_TRACE_INFO = 0x01,
  HEADER_TIMESTAMP = 0x02,
  HEADER_TRACE_ON = 0x04,
  HEADER_EXCEPTION = 0x06,
  HEADER_EXCEPTION_RETURN = 0x07,
  HEADER_CYCLES_2 = 0x0c,
  HEADER_CYCLES_1 = 0x0e,
  HEADER_CYCLES_3 = 0x10,
  HEADER_COMMIT = 0x2d,
  HEADER_CANCEL = 0x2e,
  HEADER_MISPREDICT = 0x30,
  HEADER_CONTEXT = 0x81,
  /* An address header is followed by its twin for Thumb.  */
  HEADER_CONTEXT_ADDRESS_32 = 0x82,
  HEADER_CONTEXT_ADDRESS_64 = 0x85,
  HEADER_EXACT_MATCH = 0x90,
  HEADER_SHORT_ADDRESS = 0x95,
  HEADER_ADDRESS_32 = 0x9a,
  HEADER_ADDRESS_64 = 0x9d,
  HEADER_ATOMS_6 = 0xc0,
  HEADER_ATOMS_2 = 0xd8,
  HEADER_ATOMS_1 = 0xf6,
  HEADER_ATOMS_3 = 0xf8
};

enum
{
  MORE = 0x80, /* Another byte of this field follows.  */
  ASYNC_ZEROS = 11,
  ASYNC_END = 0x80,
  EXTENSION_OVERFLOW = 0x05,
  INFO_SECTION = 0x01,
  SPEC_SECTION = 0x04,
  CYCT_SECTION = 0x08,
  ATOMS_6_ENDS_IN_N = 0x20
};

/* Formats 5 and 4, by their atoms; 0 where there is no such packet.  */
static const uint8_t five_atoms[32]
    = { [0x1e] = 0xf5, [0x00] = 0xd5, [0x0a] = 0xd6, [0x15] = 0xd7 };
static const uint8_t four_atoms[16]
    = { [0xe] = 0xdc, [0x0] = 0xdd, [0xa] = 0xde, [0x5] = 0xdf };

static inline void
put (struct etm4_packets *packets, uint8_t byte)
{
  byte_sink_put (packets->sink, byte);
}

/* Write the packet that takes most of the waiting atoms.  */
static void
put_atoms (struct etm4_packets *packets)
{
  uint32_t atoms = packets->atoms;
  unsigned n = packets->n_atoms;
  unsigned run = __builtin_ctz (~atoms);
  uint8_t header;

  if (run >= 3 && n >= 4)
    {
      bool ends_in_n = run < n;
      n = run + ends_in_n;
      header = HEADER_ATOMS_6 | (ends_in_n ? ATOMS_6_ENDS_IN_N : 0) | (n - 4);
    }
  else if (n >= 5 && five_atoms[atoms & 0x1f])
    n = 5, header = five_atoms[atoms & 0x1f];
  else if (n >= 4 && four_atoms[atoms & 0xf])
    n = 4, header = four_atoms[atoms & 0xf];
  else if (n >= 3)
    n = 3, header = HEADER_ATOMS_3 | (atoms & 7);
  else
    header = (n == 2 ? HEADER_ATOMS_2 : HEADER_ATOMS_1) | atoms;

  put (packets, header);
  packets->atoms >>= n;
  packets->n_atoms -= n;
}

void
etm4_put_waiting_atoms (struct etm4_packets *packets)
{
  while (packets->n_atoms)
    put_atoms (packets);
}

static void
begin_packet (struct etm4_packets *packets, uint8_t header)
{
  etm4_put_waiting_atoms (packets);
  put (packets, header);
}

void
etm4_put_atom (struct etm4_packets *packets, bool executed)
{
  packets->atoms |= (uint32_t)executed << packets->n_atoms;
  if (++packets->n_atoms == ETM4_MAX_ATOMS)
    put_atoms (packets);
}

void
etm4_put_async (struct etm4_packets *packets)
{
  for (int i = 0; i < ASYNC_ZEROS; i++)
    begin_packet (packets, HEADER_EXTENSION);
  put (packets, ASYNC_END);
}

void
etm4_put_trace_info (struct etm4_packets *packets, bool counts_cycles,
                     unsigned n_uncommitted)
{
  begin_packet (packets, HEADER_TRACE_INFO);
  put (packets, INFO_SECTION | (n_uncommitted ? SPEC_SECTION : 0)
                    | (counts_cycles ? CYCT_SECTION : 0));
  put (packets, counts_cycles);
  if (n_uncommitted)
    byte_sink_put_continued (packets->sink, n_uncommitted);
  if (counts_cycles)
    byte_sink_put_continued (packets->sink, ETM4_CYCLE_THRESHOLD);
  packets->n_history = 0;
  packets->timestamp = 0;
}

void
etm4_put_trace_on (struct etm4_packets *packets)
{
  begin_packet (packets, HEADER_TRACE_ON);
}

void
etm4_put_overflow (struct etm4_packets *packets)
{
  begin_packet (packets, HEADER_EXTENSION);
  put (packets, EXTENSION_OVERFLOW);
}

void
etm4_put_exception_return (struct etm4_packets *packets)
{
  begin_packet (packets, HEADER_EXCEPTION_RETURN);
}

static void
put_context (struct etm4_packets *packets, const struct etm4_context *context)
{
  put (packets, context->exception_level | context->is_64bit << 4
                    | context->non_secure << 5 | context->has_vmid << 6
                    | context->has_context_id << 7);
  if (context->has_vmid)
    put (packets, context->vmid);
  if (context->has_context_id)
    byte_sink_put_le (packets->sink, context->context_id, sizeof (uint32_t));
}

void
etm4_put_context (struct etm4_packets *packets,
                  const struct etm4_context *context)
{
  begin_packet (packets, HEADER_CONTEXT);
  put_context (packets, context);
}

static void
remember (struct etm4_packets *packets, uint64_t place)
{
  packets->history[2] = packets->history[1];
  packets->history[1] = packets->history[0];
  packets->history[0] = place;
  packets->n_history += packets->n_history < ETM4_HISTORY;
}

/* Write a packet with HEADER, or its twin, and SIZE bytes of PLACE.  */
static void
put_long_address (struct etm4_packets *packets, uint8_t header, uint64_t place,
                  unsigned size)
{
  bool thumb = place & 1;
  begin_packet (packets, header + thumb);
  put (packets, place >> (thumb ? 1 : 2) & 0x7f);
  put (packets, thumb ? place >> 8 : place >> 9 & 0x7f);
  byte_sink_put_le (packets->sink, place >> 16, size - 2);
}

void
etm4_put_address (struct etm4_packets *packets, uint64_t place, bool is_64bit)
{
  unsigned match = 0;
  while (match < packets->n_history && packets->history[match] != place)
    match++;

  bool thumb = place & 1;
  unsigned shift = thumb ? 1 : 2;
  uint64_t changed = packets->history[0] ^ place;
  if (packets->n_history == 0)
    changed = is_64bit ? UINT64_MAX : UINT32_MAX;

  if (match < packets->n_history)
    begin_packet (packets, HEADER_EXACT_MATCH + match);
  else if (changed >> shift >> 15 == 0)
    {
      bool two_bytes = changed >> shift >> 7;
      begin_packet (packets, HEADER_SHORT_ADDRESS + thumb);
      put (packets, (place >> shift & 0x7f) | (two_bytes ? MORE : 0));
      if (two_bytes)
        put (packets, place >> shift >> 7);
    }
  else if (changed >> 32 == 0)
    put_long_address (packets, HEADER_ADDRESS_32, place, sizeof (uint32_t));
  else
    put_long_address (packets, HEADER_ADDRESS_64, place, sizeof (uint64_t));
  remember (packets, place);
}

void
etm4_put_address_with_context (struct etm4_packets *packets, uint64_t place,
                               const struct etm4_context *context)
{
  if (context->is_64bit)
    put_long_address (packets, HEADER_CONTEXT_ADDRESS_64, place,
                      sizeof (uint64_t));
  else
    put_long_address (packets, HEADER_CONTEXT_ADDRESS_32, place,
                      sizeof (uint32_t));
  put_context (packets, context);
  remember (packets, place);
}

void
etm4_put_exception (struct etm4_packets *packets, unsigned type,
                    bool after_branch)
{
  const uint8_t e0 = 0x01, e1 = 0x40;
  unsigned high = type >> 5;
  begin_packet (packets, HEADER_EXCEPTION);
  put (packets,
       (after_branch ? e1 : e0) | (type & 0x1f) << 1 | (high ? MORE : 0));
  if (high)
    put (packets, high);
}

void
etm4_put_timestamp (struct etm4_packets *packets, uint64_t time,
                    unsigned cycles)
{
  begin_packet (packets, HEADER_TIMESTAMP + (cycles != 0));
  uint64_t changed = packets->timestamp ^ time;
  packets->timestamp = time;
  /* Eight bytes hold seven bits each, and the ninth holds eight.  */
  for (int i = 0; i < 8 && changed >= MORE; i++, changed >>= 7, time >>= 7)
    put (packets, time | MORE);
  put (packets, packets->timestamp >> 56 == time ? time : time & 0x7f);
  if (cycles)
    byte_sink_put_continued (packets->sink, cycles);
}

void
etm4_put_cycle_count (struct etm4_packets *packets, unsigned cycles)
{
  unsigned excess = cycles - ETM4_CYCLE_THRESHOLD;
  if (cycles == 0)
    begin_packet (packets, HEADER_CYCLES_1 + 1);
  else if (excess < 4)
    begin_packet (packets, HEADER_CYCLES_3 | excess);
  else
    {
      begin_packet (packets, excess < 16 ? HEADER_CYCLES_2 : HEADER_CYCLES_1);
      byte_sink_put_continued (packets->sink, excess);
    }
}

void
etm4_put_committing_cycle_count (struct etm4_packets *packets, unsigned cycles,
                                 bool commits)
{
  /* The short formats commit one more than their field says, which is 0.  */
  if (commits && cycles && cycles - ETM4_CYCLE_THRESHOLD < 16)
    {
      etm4_put_cycle_count (packets, cycles);
      return;
    }
  begin_packet (packets, HEADER_CYCLES_1 + (cycles == 0));
  put (packets, commits);
  if (cycles)
    byte_sink_put_continued (packets->sink, cycles - ETM4_CYCLE_THRESHOLD);
}

void
etm4_put_commit (struct etm4_packets *packets)
{
  begin_packet (packets, HEADER_COMMIT);
  put (packets, 1);
}

void
etm4_put_cancel (struct etm4_packets *packets)
{
  begin_packet (packets, HEADER_CANCEL);
  put (packets, 1);
}

void
etm4_put_mispredict (struct etm4_packets *packets)
{
  begin_packet (packets, HEADER_MISPREDICT);
}
