/* The packets of ETMv4 and ETE instruction trace.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm4/packet.h"

#include "gcov-io/support/vec.h"

/* Extend PACKET over a field of LIMIT bytes or fewer, each of which has its
   top bit set if another follows.  */
static void
skip_field (struct etm4_packet *packet, const uint8_t *bytes, unsigned limit)
{
  while (bytes[packet->size++] & 0x80)
    if (--limit == 0)
      {
        packet->type = PACKET_IMPOSSIBLE;
        return;
      }
}

static uint32_t
read_id (struct etm4_packet *packet, const uint8_t *bytes, unsigned size)
{
  uint32_t id = load_le32 (bytes + packet->size);
  packet->size += size;
  return id & ((UINT64_C (1) << 8 * size) - 1);
}

static void
parse_context (struct etm4_packet *packet, const uint8_t *bytes,
               const struct dialect *dialect)
{
  packet->has_context = true;
  packet->context = bytes[packet->size++];
  if (packet->context & CONTEXT_HAS_VMID)
    packet->vmid = read_id (packet, bytes, dialect->vmid_size);
  if (packet->context & CONTEXT_HAS_ID)
    packet->context_id = read_id (packet, bytes, dialect->context_id_size);
}

/* clang-format off */
#define LOW_32 UINT64_C (0xffffffff)
#define ROW(header, more) [((header) & 15) + 16 * (more)]
/* The forms whose first payload byte has MORE as its top bit.  A 32-bit
   address keeps the bits TOP of the one before.  */
#define FORMS(more, top)                                                      \
  ROW (HEADER_MATCH, more) = { 0, 0, 0, UINT64_MAX, 0, 0, 1 },                \
  ROW (HEADER_MATCH + 1, more) = { 0, 0, 0, UINT64_MAX, 0, 1, 1 },            \
  ROW (HEADER_MATCH + 2, more) = { 0, 0, 0, UINT64_MAX, 0, 2, 1 },            \
  ROW (HEADER_SHORT, more) = { 0x7f, 0xff00 * (more), 0,                      \
    UINT64_MAX << (9 + 8 * (more)), 0, 0, 2 + (more) },                       \
  ROW (HEADER_SHORT + 1, more) = { 0, 0x7f, 0xff00 * (more),                  \
    UINT64_MAX << (8 + 8 * (more)), 1, 0, 2 + (more) },                       \
  ROW (HEADER_LONG_32, more) = { 0x7f, 0x7f00, 0xffff0000, top, 0, 0, 5 },    \
  ROW (HEADER_LONG_32 + 1, more) = { 0, 0x7f, 0xffffff00, top, 1, 0, 5 },     \
  ROW (HEADER_LONG_64, more) = { 0x7f, 0x7f00, UINT64_MAX << 16, 0, 0, 0, 9 },\
  ROW (HEADER_LONG_64 + 1, more) = { 0, 0x7f, UINT64_MAX << 8, 0, 1, 0, 9 }
/* clang-format on */

const struct address_form *
etm4_address_forms (bool is_64_bit)
{
  static const struct address_form forms[2][32]
      = { { FORMS (0, 0), FORMS (1, 0) },
          { FORMS (0, ~LOW_32), FORMS (1, ~LOW_32) } };
  return forms[is_64_bit];
}

/* Parse the address at BYTES as if its header were HEADER.  */
static void
parse_address (struct etm4_packet *packet, const uint8_t *bytes,
               uint8_t header)
{
  const struct address_form *form
      = &etm4_address_forms (true)[(header & 15U) + (bytes[1] >> 7 << 4)];
  packet->type = header >> 4 == HEADER_MATCH >> 4 && form->size
                     ? PACKET_ADDRESS
                     : PACKET_IMPOSSIBLE;
  packet->size = MAX (form->size, 1);
  packet->value = etm4_apply_form (form, bytes, 0);
  packet->mask = ~form->kept;
  packet->base = form->base;
}

static void
parse_source_address (struct etm4_packet *packet, const uint8_t *bytes)
{
  static const uint8_t forms[16] = { HEADER_MATCH,     HEADER_MATCH + 1,
                                     HEADER_MATCH + 2, 0,
                                     HEADER_SHORT,     HEADER_SHORT + 1,
                                     HEADER_LONG_32,   HEADER_LONG_32 + 1,
                                     HEADER_LONG_64,   HEADER_LONG_64 + 1 };
  parse_address (packet, bytes, forms[*bytes & 0xf]);
  if (packet->type == PACKET_ADDRESS)
    packet->type = PACKET_SOURCE_ADDRESS;
}

static void
parse_trace_info (struct etm4_packet *packet, const uint8_t *bytes)
{
  enum
  {
    N_SECTIONS = 5
  };
  packet->type = PACKET_TRACE_INFO;
  skip_field (packet, bytes, 2);
  for (unsigned section = 0; section < N_SECTIONS; section++)
    if (bytes[1] >> section & 1)
      skip_field (packet, bytes, 5);
}

static void
parse_timestamp (struct etm4_packet *packet, const uint8_t *bytes)
{
  packet->type = PACKET_TIMESTAMP;
  for (unsigned shift = 0;; shift += 7)
    {
      /* The ninth byte has eight bits of the value.  */
      uint64_t byte = bytes[packet->size++], bits = shift < 56 ? 0x7f : 0xff;
      packet->value |= (byte & bits) << shift;
      packet->mask |= bits << shift;
      if (byte <= bits)
        break;
    }
  if (*bytes & 1)
    skip_field (packet, bytes, 3);
}

static void
parse_exception (struct etm4_packet *packet, const uint8_t *bytes,
                 const struct dialect *dialect)
{
  enum
  {
    RESET = 0,
    M_RESET = 1,
    TRANSACTION_FAILED = 0x18,
    ADDRESS_BITS = 0x41,
    ADDRESS_IS_TARGET = 0x40
  };
  unsigned number = bytes[1] >> 1 & 0x1f;
  packet->type = PACKET_EXCEPTION;
  packet->size = bytes[1] & 0x80 ? 3 : 2;
  packet->at_target = (bytes[1] & ADDRESS_BITS) == ADDRESS_IS_TARGET;
  packet->is_reset = number == (dialect->is_m_profile ? M_RESET : RESET)
                     && (packet->size == 2 || (bytes[2] & 0x1f) == 0);
  if (dialect->protocol == PROTOCOL_ETE
      && (number == RESET || number == TRANSACTION_FAILED))
    {
      /* An unknown address follows, and goes into the history as 0.  */
      packet->type = PACKET_RESTART;
      packet->size = 3;
      packet->mask = UINT64_MAX;
    }
}

static void
parse_extension (struct etm4_packet *packet, const uint8_t *bytes)
{
  packet->size = bytes[1] ? 2 : 1;
  packet->type = bytes[1] == 0   ? PACKET_ZEROS
                 : bytes[1] == 3 ? PACKET_DISCARD
                 : bytes[1] == 5 ? PACKET_OVERFLOW
                                 : PACKET_IMPOSSIBLE;
}

/* Parse the packets whose header is below 0x10.  */
static void
parse_control (struct etm4_packet *packet, const uint8_t *bytes,
               const struct dialect *dialect)
{
  switch (*bytes)
    {
    case 0x00:
      parse_extension (packet, bytes);
      break;
    case 0x01:
      parse_trace_info (packet, bytes);
      break;
    case HEADER_TIMESTAMP:
    case HEADER_TIMESTAMP + 1:
      parse_timestamp (packet, bytes);
      break;
    case 0x04:
      packet->type = PACKET_RESTART;
      break;
    case HEADER_FUNCTION_RETURN:
      packet->type = dialect->is_m_profile ? PACKET_OTHER : PACKET_IMPOSSIBLE;
      break;
    case 0x06:
      parse_exception (packet, bytes, dialect);
      break;
    case 0x07:
      packet->type = PACKET_EXCEPTION_RETURN;
      break;
    case 0x09: /* Instrumentation.  */
      packet->size = 10;
      break;
    case 0x0a: /* Transaction start and commit.  */
    case 0x0b:
      break;
    case HEADER_CYCLES_2:
    case HEADER_CYCLES_2 + 1:
      packet->size = 2;
      break;
    case HEADER_CYCLES_1: /* With a count, and without.  */
    case HEADER_CYCLES_1 + 1:
      if (dialect->cycles_have_commit)
        skip_field (packet, bytes, 5);
      if (*bytes == HEADER_CYCLES_1)
        skip_field (packet, bytes, 3);
      break;
    default:
      packet->type = PACKET_IMPOSSIBLE;
    }
}

/* Parse the packets whose header is 0x80 to 0x8f.  */
static void
parse_with_context (struct etm4_packet *packet, const uint8_t *bytes,
                    const struct dialect *dialect)
{
  enum
  {
    NEW_CONTEXT = 0x81,
    FIRST_WITH_ADDRESS = 0x82,
    LAST_WITH_ADDRESS = 0x86
  };
  if (*bytes >= FIRST_WITH_ADDRESS && *bytes <= LAST_WITH_ADDRESS)
    parse_address (packet, bytes,
                   *bytes - FIRST_WITH_ADDRESS + HEADER_LONG_32);
  else if (*bytes > LAST_WITH_ADDRESS && *bytes != HEADER_TIMESTAMP_MARKER)
    packet->type = PACKET_IMPOSSIBLE;
  if (*bytes == NEW_CONTEXT || packet->type == PACKET_ADDRESS)
    parse_context (packet, bytes, dialect);
}

/* Parse the packets of speculation, whose header is 0x2d to 0x3f.  With a
   depth of 1, each element commits the one before, so a commit changes no
   count, and only the newest element can be revised.  */
static void
parse_speculation (struct etm4_packet *packet, const uint8_t *bytes,
                   const struct dialect *dialect)
{
  enum
  {
    CANCEL = 0x2e,
    MISPREDICT = 0x30
  };
  static const struct atoms added[]
      = { { 0, 0 }, { 1, 1 }, { 3, 2 }, { 0, 1 } };
  packet->type = PACKET_SPECULATION;
  if (!dialect->revises_atoms)
    return;
  if (*bytes == HEADER_COMMIT)
    {
      packet->type = PACKET_OTHER;
      skip_field (packet, bytes, 5);
    }
  else if (*bytes == CANCEL && bytes[1] <= 1)
    {
      packet->type = bytes[1] ? PACKET_CANCEL : PACKET_OTHER;
      packet->size = 2;
    }
  else if ((*bytes & ~3) == MISPREDICT)
    {
      packet->type = PACKET_MISPREDICT;
      packet->atoms = added[*bytes & 3];
    }
}

void
etm4_packet_parse (struct etm4_packet *packet, const uint8_t *bytes,
                   const struct dialect *dialect)
{
  enum
  {
    FIRST_CONDITIONAL = 0x40
  };
  *packet = (struct etm4_packet){ .type = PACKET_OTHER, .size = 1 };
  switch (*bytes >> 4)
    {
    case 0x0:
      parse_control (packet, bytes, dialect);
      break;
    case 0x1: /* Cycle count format 3.  */
    case 0x7: /* Ignore, and events.  */
      break;
    case 0x8:
      parse_with_context (packet, bytes, dialect);
      break;
    case 0x9:
      parse_address (packet, bytes, *bytes);
      break;
    case 0xb:
      parse_source_address (packet, bytes);
      break;
    default:
      if (*bytes >= HEADER_ATOMS)
        {
          packet->type = PACKET_ATOMS;
          packet->atoms = atoms_of_code (ATOMS_ETMV4, *bytes - HEADER_ATOMS);
        }
      else if (*bytes >= HEADER_COMMIT && *bytes < FIRST_CONDITIONAL)
        parse_speculation (packet, bytes, dialect);
      else
        packet->type = PACKET_IMPOSSIBLE;
    }
}
