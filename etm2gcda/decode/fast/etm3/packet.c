/* The packets of ETMv3 and of PTM.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm3/packet.h"

#include "gcov-io/support/cursor.h"

enum
{
  MORE = 0x80 /* In a byte of a field: another byte follows.  */
};

/* A packet that is being parsed.  */
struct parser
{
  struct etm3_packet *packet;
  const uint8_t *bytes;
  const struct dialect *dialect;
  bool is_ptm;
};

static unsigned
next_byte (struct parser *in)
{
  return in->bytes[in->packet->size++];
}

static uint32_t
next_number (struct parser *in, unsigned size)
{
  uint32_t word = load_le32 (in->bytes + in->packet->size);
  in->packet->size += size;
  return word & ((UINT64_C (1) << 8 * size) - 1);
}

/* Pass a field that ends with a byte that lacks MORE, or after LIMIT bytes. */
static void
skip_field (struct parser *in, unsigned limit)
{
  while (next_byte (in) & MORE && --limit)
    continue;
}

/* Pass the cycle count that a cycle-accurate PTM puts here.  */
static void
skip_ptm_cycles (struct parser *in)
{
  if (in->is_ptm && in->dialect->is_cycle_accurate
      && next_byte (in) & ETM3_MORE_CYCLES)
    skip_field (in, 4);
}

/* Add the fifth BYTE to ADDRESS.  It says what the instruction set is.  */
static void
add_last_byte (struct parser *in, struct etm3_address *address, unsigned byte)
{
  unsigned n_bits = byte & 0x20 ? 5 : byte & 0x10 ? 4 : 3;
  address->isa = n_bits == 5   ? ETM3_JAZELLE
                 : n_bits == 4 ? ETM3_T32
                               : ETM3_A32;
  /* ETMv3 has an older form for exceptions in A32, with the top bit set.  */
  if (!in->is_ptm && byte & MORE)
    {
      enum
      {
        OLD_HALT = 7
      };
      n_bits = 3;
      address->isa = ETM3_A32;
      in->packet->exception = (byte >> 3 & 7) + 1;
      in->packet->is_halt = (byte >> 3 & 7) == OLD_HALT;
      in->packet->cancels = byte & 0x40;
    }
  else if (!in->is_ptm && !(byte & 0x38))
    in->packet->type = ETM3_IMPOSSIBLE;
  address->bits |= (byte & ((1U << n_bits) - 1)) << address->n_bits;
  address->n_bits += n_bits;
}

/* Parse an address into *ADDRESS.  Return whether it announces more bytes.  */
static bool
parse_address (struct parser *in, struct etm3_address *address)
{
  unsigned byte = next_byte (in);
  *address = (struct etm3_address){ byte >> 1 & 0x3f, 6, ETM3_SAME_ISA };
  for (unsigned size = 2; byte & MORE; size++)
    {
      byte = next_byte (in);
      if (size == ETM3_ADDRESS_MAX)
        {
          add_last_byte (in, address, byte);
          return byte & ETM3_EXCEPTION_FOLLOWS && !in->packet->exception;
        }
      bool has_flag = in->dialect->alternative_branches && !(byte & MORE);
      address->bits |= (byte & (has_flag ? 0x3f : 0x7f)) << address->n_bits;
      address->n_bits += has_flag ? 6 : 7;
      if (has_flag)
        return byte & ETM3_EXCEPTION_FOLLOWS;
    }
  return false;
}

static void
parse_exception (struct parser *in)
{
  enum
  {
    HALT = 1,         /* On M-profile this number is an interrupt's.  */
    IS_RESUME = 0x40, /* In a later byte.  */
  };
  struct etm3_packet *packet = in->packet;
  unsigned byte = next_byte (in);
  packet->has_mode = true;
  packet->non_secure = byte & 1;
  packet->exception = byte >> 1 & 0xf;
  packet->cancels = !in->is_ptm && byte & 0x20;
  if (byte & MORE)
    {
      byte = next_byte (in);
      if (in->is_ptm || !(byte & IS_RESUME))
        {
          packet->is_hyp = byte & 0x20;
          if (in->is_ptm || in->dialect->is_m_profile)
            packet->exception |= (byte & 0x1f) << 4;
          packet->size += !in->is_ptm && byte & MORE;
        }
    }
  packet->is_halt
      = !in->is_ptm && !in->dialect->is_m_profile && packet->exception == HALT;
}

static void
parse_branch (struct parser *in)
{
  in->packet->type = ETM3_BRANCH;
  if (parse_address (in, &in->packet->address))
    parse_exception (in);
  skip_ptm_cycles (in);
}

static void
parse_waypoint (struct parser *in)
{
  struct etm3_address *address = &in->packet->address;
  in->packet->type = ETM3_WAYPOINT;
  /* The byte that a whole address may announce only tells of ThumbEE.  */
  if (parse_address (in, address) && address->isa != ETM3_SAME_ISA)
    next_byte (in);
}

static void
parse_context_id (struct parser *in)
{
  in->packet->has_context_id = in->dialect->context_id_size;
  in->packet->context_id = next_number (in, in->dialect->context_id_size);
}

static void
parse_isync (struct parser *in)
{
  enum
  {
    IN_PROGRESS = 0x80,
    JAZELLE = 0x10
  };
  struct etm3_packet *packet = in->packet;
  uint32_t word = in->is_ptm ? next_number (in, sizeof word) : 0;
  if (!in->is_ptm)
    parse_context_id (in);
  unsigned info = next_byte (in);
  packet->type = ETM3_ISYNC;
  packet->reason = info >> 5 & 3;
  packet->has_mode = true;
  packet->non_secure = info & 8;
  packet->is_hyp = info & 2;
  if (in->is_ptm && packet->reason != ETM3_PERIODIC)
    skip_ptm_cycles (in);
  if (in->is_ptm)
    parse_context_id (in);
  else
    word = next_number (in, sizeof word);

  packet->address = word & 1
                        ? (struct etm3_address){ word >> 1, 31, ETM3_T32 }
                        : (struct etm3_address){ word >> 2, 30, ETM3_A32 };
  if (!in->is_ptm && info & JAZELLE)
    packet->address.isa = ETM3_JAZELLE;
  if (!in->is_ptm && info & IN_PROGRESS)
    parse_address (in, &packet->resume);
}

static void
parse_timestamp (struct parser *in)
{
  struct etm3_packet *packet = in->packet;
  /* The last byte of a whole timestamp has no MORE bit.  */
  unsigned last_shift = in->dialect->long_timestamps ? 56 : 42;
  packet->type = ETM3_TIMESTAMP;
  for (unsigned shift = 0;; shift += 7)
    {
      uint64_t byte = next_byte (in);
      bool is_whole = shift == last_shift;
      packet->time |= (is_whole ? byte : byte & ~MORE) << shift;
      packet->time_mask |= is_whole ? UINT64_MAX : UINT64_C (0x7f) << shift;
      if (is_whole || !(byte & MORE))
        break;
    }
  skip_ptm_cycles (in);
}

static void
parse_atoms (struct parser *in)
{
  struct etm3_packet *packet = in->packet;
  unsigned header = *in->bytes;
  bool is_timed = in->dialect->is_cycle_accurate;
  if (in->is_ptm && is_timed)
    {
      skip_ptm_cycles (in);
      header &= 0x82;
    }
  else
    next_byte (in);
  packet->atoms
      = atoms_of_code (in->dialect->atom_format, header / 2 % N_ATOM_CODES);
  packet->type = packet->atoms.count ? ETM3_ATOMS : ETM3_OTHER;
  if (!in->is_ptm && is_timed && (header == 0x80 || (header & 0x22) == 0x22))
    packet->type = ETM3_IMPOSSIBLE;
}

/* Return whether IN's protocol lacks HEADER, although the other has it.  */
static bool
is_foreign (const struct parser *in, unsigned header)
{
  return in->is_ptm ? header == ETM3_HEADER_CYCLES
                          || header == ETM3_HEADER_TIMED_ISYNC
                          || header == ETM3_HEADER_EXCEPTION_ENTRY
                    : header == ETM3_HEADER_WAYPOINT;
}

/* Parse a packet that is neither atoms nor a branch.  */
static void
parse_control (struct parser *in)
{
  struct etm3_packet *packet = in->packet;
  unsigned header = next_byte (in);
  switch (is_foreign (in, header) ? UINT8_MAX : header)
    {
    case ETM3_HEADER_ZERO:
      packet->type = ETM3_ZEROS;
      break;
    case ETM3_HEADER_CYCLES:
      skip_field (in, 5);
      break;
    case ETM3_HEADER_TIMED_ISYNC:
      skip_field (in, 5);
      parse_isync (in);
      break;
    case ETM3_HEADER_ISYNC:
      parse_isync (in);
      break;
    case ETM3_HEADER_VMID:
      packet->type = ETM3_CONTEXT;
      packet->has_vmid = true;
      packet->vmid = next_byte (in);
      break;
    case ETM3_HEADER_CONTEXT_ID:
      packet->type = ETM3_CONTEXT;
      parse_context_id (in);
      break;
    case ETM3_HEADER_TIMESTAMP:
    case ETM3_HEADER_TIMESTAMP_NEW_CLOCK:
      parse_timestamp (in);
      break;
    case ETM3_HEADER_WAYPOINT:
      parse_waypoint (in);
      break;
    case ETM3_HEADER_EXCEPTION_RETURN:
      packet->type = ETM3_EXCEPTION_RETURN;
      break;
    case ETM3_HEADER_TRIGGER:
    case ETM3_HEADER_IGNORE:
    case ETM3_HEADER_EXCEPTION_ENTRY:
      break;
    default:
      packet->type = ETM3_IMPOSSIBLE;
    }
}

void
etm3_packet_parse (struct etm3_packet *packet, const uint8_t *bytes,
                   const struct dialect *dialect)
{
  struct parser in
      = { packet, bytes, dialect, dialect->protocol == PROTOCOL_PTM };
  *packet = (struct etm3_packet){ .type = ETM3_OTHER };
  if (*bytes & 1)
    parse_branch (&in);
  else if (*bytes & 0x80)
    parse_atoms (&in);
  else
    parse_control (&in);
}

uint32_t
etm3_expand_address (struct etm3_address address, uint32_t latest)
{
  bool is_t32
      = address.isa == ETM3_SAME_ISA ? latest & 1 : address.isa == ETM3_T32;
  unsigned shift = is_t32 ? 1 : 2;
  uint64_t kept = UINT64_MAX << (address.n_bits + shift);
  return (latest & kept) | address.bits << shift | is_t32;
}
