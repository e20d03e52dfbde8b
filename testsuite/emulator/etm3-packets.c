/* Write the packets of ETMv3 and PTM.  */

#include "config.h"

#include "testsuite/emulator/etm3-packets.h"

enum header
{
  HEADER_ISYNC = 0x08,
  HEADER_VMID = 0x3c,
  HEADER_TIMESTAMP = 0x42,
  HEADER_IGNORE = 0x66,
  HEADER_CONTEXT_ID = 0x6e,
  HEADER_ISYNC_WITH_CYCLES = 0x70,
  HEADER_WAYPOINT_UPDATE = 0x72,
  HEADER_EXCEPTION_RETURN = 0x76,
  HEADER_ATOMS = 0x80,
  HEADER_TWO_ATOMS = 0x82,
  HEADER_ATOM_WITHOUT_CYCLE = 0x92,
  HEADER_CYCLES = 0xa0
};

enum
{
  MORE = 0x80, /* Another byte of this field follows.  */
  ASYNC_ZEROS = 5,
  ASYNC_END = 0x80,
  ENDS_IN_N = 0x40,         /* In HEADER_ATOMS.  */
  ENDS_IN_E = 0x40,         /* In HEADER_CYCLES.  */
  MORE_CYCLES = 0x40,       /* In the first byte of a count of PTM's.  */
  EXCEPTION_FOLLOWS = 0x40, /* In the last byte of an address.  */
  CANCEL = 0x20,            /* In the first byte of an exception.  */
  MAX_ETM3_ATOMS = 16,
  MAX_PTM_ATOMS = 5
};

static inline void
put (struct etm3_packets *packets, uint8_t byte)
{
  byte_sink_put (packets->sink, byte);
}

static uint32_t
roll (struct etm3_packets *packets, uint32_t limit)
{
  return emu_random (packets->random, limit);
}

static uint32_t
draw_cycles (struct etm3_packets *packets)
{
  return 1 + roll (packets, 1U << roll (packets, roll (packets, 50) ? 7 : 30));
}

/* If PTM counts cycles, write a count, with FLAGS in its first byte.  */
static void
put_ptm_cycles (struct etm3_packets *packets, uint8_t flags)
{
  if (!packets->is_ptm || !packets->cycle_accurate)
    return;
  uint32_t cycles = draw_cycles (packets), high = cycles >> 4;
  put (packets, flags | (cycles & 0xf) << 2 | (high ? MORE_CYCLES : 0));
  if (high)
    byte_sink_put_continued (packets->sink, high);
}

/* Return the oldest N of ATOMS as a header has them: the oldest on top, and 1
   for an N atom.  */
static unsigned
atom_field (uint32_t atoms, unsigned n)
{
  unsigned field = 0;
  for (unsigned i = 0; i < n; i++)
    field = field << 1 | (~atoms >> i & 1);
  return field;
}

/* Each of these four writes a packet, and returns how many atoms it holds.  */

static unsigned
put_ptm_atoms (struct etm3_packets *packets)
{
  unsigned n = packets->n_atoms;
  uint8_t length_mark = n == 1 ? 0 : 2 << n;
  put (packets,
       HEADER_ATOMS | length_mark | atom_field (packets->atoms, n) << 1);
  return n;
}

static unsigned
put_timed_ptm_atom (struct etm3_packets *packets)
{
  put_ptm_cycles (packets, HEADER_ATOMS | atom_field (packets->atoms, 1) << 1);
  return 1;
}

static unsigned
put_etm3_atoms (struct etm3_packets *packets)
{
  unsigned longest = packets->cycle_accurate ? 7 : 15;
  unsigned run = __builtin_ctz (~packets->atoms);
  if (run == 0 && packets->n_atoms >= 2)
    {
      put (packets, HEADER_TWO_ATOMS | atom_field (packets->atoms, 2) << 2);
      return 2;
    }
  bool ends_in_n = run <= longest && run < packets->n_atoms;
  run = run < longest ? run : longest;
  put (packets, HEADER_ATOMS | run << 2 | (ends_in_n ? ENDS_IN_N : 0));
  return run + ends_in_n;
}

static unsigned
put_timed_etm3_atoms (struct etm3_packets *packets)
{
  bool takes_atom = packets->atoms & 1;
  switch (roll (packets, 6))
    {
    case 0:
      put (packets,
           HEADER_ATOM_WITHOUT_CYCLE | atom_field (packets->atoms, 1) << 2);
      return 1;
    case 1:
      put (packets, HEADER_CYCLES | roll (packets, 8) << 2
                        | (takes_atom ? ENDS_IN_E : 0));
      return takes_atom;
    default:
      return put_etm3_atoms (packets);
    }
}

static void
put_atoms (struct etm3_packets *packets)
{
  unsigned n;
  if (packets->is_ptm)
    n = packets->cycle_accurate ? put_timed_ptm_atom (packets)
                                : put_ptm_atoms (packets);
  else
    n = packets->cycle_accurate ? put_timed_etm3_atoms (packets)
                                : put_etm3_atoms (packets);
  packets->atoms >>= n;
  packets->n_atoms -= n;
}

void
etm3_put_waiting_atoms (struct etm3_packets *packets)
{
  while (packets->n_atoms)
    put_atoms (packets);
}

void
etm3_put_atom (struct etm3_packets *packets, bool executed)
{
  packets->atoms |= (uint32_t)executed << packets->n_atoms++;
  while (packets->n_atoms
         == (packets->is_ptm ? MAX_PTM_ATOMS : MAX_ETM3_ATOMS))
    put_atoms (packets);
}

static void
begin_packet (struct etm3_packets *packets, uint8_t header)
{
  etm3_put_waiting_atoms (packets);
  put (packets, header);
}

void
etm3_put_ignore (struct etm3_packets *packets)
{
  begin_packet (packets, HEADER_IGNORE);
}

void
etm3_put_async (struct etm3_packets *packets)
{
  for (int i = 0; i < ASYNC_ZEROS; i++)
    begin_packet (packets, 0);
  put (packets, ASYNC_END);
}

void
etm3_put_isync (struct etm3_packets *packets, enum etm3_sync_reason reason,
                uint32_t place, uint32_t context_id)
{
  uint8_t info = reason << 5 | packets->non_secure << 3 | 1;
  unsigned id_size = packets->has_context_id ? sizeof context_id : 0;
  bool has_cycles = packets->cycle_accurate && reason != ETM3_PERIODIC;
  if (packets->is_ptm)
    {
      begin_packet (packets, HEADER_ISYNC);
      byte_sink_put_le (packets->sink, place, sizeof place);
      put (packets, info);
      if (has_cycles)
        put_ptm_cycles (packets, 0);
      byte_sink_put_le (packets->sink, context_id, id_size);
    }
  else
    {
      begin_packet (packets,
                    has_cycles ? HEADER_ISYNC_WITH_CYCLES : HEADER_ISYNC);
      if (has_cycles)
        byte_sink_put_continued (packets->sink, draw_cycles (packets));
      byte_sink_put_le (packets->sink, context_id, id_size);
      put (packets, info);
      byte_sink_put_le (packets->sink, place, sizeof place);
    }
  packets->place = place;
  packets->timestamp = 0;
}

/* Return how many bytes it takes to give an address, of which the bits in
   CHANGED differ from the latest.  */
static unsigned
address_size (const struct etm3_packets *packets, uint32_t changed,
              bool has_exception)
{
  if (has_exception && !packets->alternative_branches)
    return 5;
  if (!has_exception && changed >> 6 == 0)
    return 1;
  unsigned size = 2;
  while (size < 5 && changed >> (7 * size - 1 - packets->alternative_branches))
    size++;
  return size;
}

static void
put_address (struct etm3_packets *packets, uint32_t place, bool in_full,
             bool has_exception)
{
  bool thumb = place & 1;
  unsigned shift = thumb ? 1 : 2;
  uint32_t changed = packets->place ^ place;
  unsigned size
      = in_full || changed & 1
            ? 5
            : address_size (packets, changed >> shift, has_exception);
  uint8_t flag = has_exception ? EXCEPTION_FOLLOWS : 0;
  uint8_t last_mask = packets->alternative_branches ? 0x3f : 0x7f;
  uint32_t bits = place >> shift;
  packets->place = place;

  begin_packet (packets, (bits & 0x3f) << 1 | 1 | (size > 1 ? MORE : 0));
  bits >>= 6;
  for (unsigned i = 2; i < size; i++, bits >>= 7)
    put (packets, bits | MORE);
  if (size == 5)
    put (packets, bits | (thumb ? 0x10 : 0x08) | flag);
  else if (size > 1)
    put (packets, (bits & last_mask) | flag);
}

void
etm3_put_branch (struct etm3_packets *packets, uint32_t place, bool in_full)
{
  put_address (packets, place, in_full, false);
  put_ptm_cycles (packets, 0);
}

void
etm3_put_exception (struct etm3_packets *packets, unsigned number,
                    uint32_t handler, bool cancels)
{
  unsigned high = number >> 4;
  put_address (packets, handler, false, true);
  put (packets, packets->non_secure | (number & 0xf) << 1
                    | (cancels ? CANCEL : 0) | (high ? MORE : 0));
  if (high)
    put (packets, high);
  put_ptm_cycles (packets, 0);
}

void
etm3_put_waypoint_update (struct etm3_packets *packets, uint32_t place)
{
  begin_packet (packets, HEADER_WAYPOINT_UPDATE);
  put_address (packets, place, false, false);
}

void
etm3_put_exception_return (struct etm3_packets *packets)
{
  begin_packet (packets, HEADER_EXCEPTION_RETURN);
}

void
etm3_put_context_id (struct etm3_packets *packets, uint32_t context_id)
{
  begin_packet (packets, HEADER_CONTEXT_ID);
  byte_sink_put_le (packets->sink, context_id, sizeof context_id);
}

void
etm3_put_vmid (struct etm3_packets *packets, uint8_t vmid)
{
  begin_packet (packets, HEADER_VMID);
  put (packets, vmid);
}

void
etm3_put_timestamp (struct etm3_packets *packets, uint64_t time)
{
  /* The last byte of a whole timestamp has no continuation bit.  */
  unsigned n_continued = packets->long_timestamps ? 8 : 6, i = 0;
  if (!packets->long_timestamps)
    time &= (UINT64_C (1) << 48) - 1;
  uint64_t changed = packets->timestamp ^ time;
  packets->timestamp = time;

  begin_packet (packets, HEADER_TIMESTAMP);
  for (; i < n_continued && changed >= MORE; i++, changed >>= 7, time >>= 7)
    put (packets, time | MORE);
  put (packets, i == n_continued ? time : time & 0x7f);
  put_ptm_cycles (packets, 0);
}
