/* Parse the records of Arm's Statistical Profiling Extension.  See
   "Statistical Profiling Extension Sample Record Specification" in the Arm
   ARM.  */

#include "config.h"

#include "etm2gcda/decode/spe/record.h"

/* Headers, with the bits that give an index or a size cleared.  */
enum
{
  HEADER_PADDING = 0x00,
  HEADER_END = 0x01,
  HEADER_EXTENDED = 0x20, /* Up to HEADER_SIZED.  */
  /* From here on, two bits of a header give the size of its payload.  */
  HEADER_SIZED = 0x40,
  HEADER_EVENTS = 0x42,
  HEADER_OPERATION = 0x48,
  HEADER_CONTEXT = 0x64,
  HEADER_TIMESTAMP = 0x71,
  HEADER_COUNTER = 0x98,
  HEADER_ADDRESS = 0xb0,
  SIZE_SHIFT = 4,
  SIZE_BITS = 3 << SIZE_SHIFT
};

enum
{
  ADDRESS_OF_INSTRUCTION = 0,
  ADDRESS_OF_TARGET = 1,
  COUNTER_TOTAL_LATENCY = 0,
  CONTEXT_EL1 = 0,
  CONTEXT_EL2 = 1,
  CLASS_LOAD_STORE = 1,
  CLASS_BRANCH = 2,
  SUBCLASS_STORE = 1 << 0,
  EVENT_RETIRED = 1 << 1,
  EVENT_NOT_TAKEN = 1 << 6,
  EVENT_MISPREDICTED = 1 << 7,
  /* The top byte of an instruction's address says where it ran.  */
  ADDRESS_BITS = 56,
  ADDRESS_LEVEL_SHIFT = 61,
  ADDRESS_NON_SECURE_SHIFT = 63
};

/* Return the code address in PAYLOAD, whose top byte is put to other use.  */
static uint64_t
code_address (uint64_t payload)
{
  const uint64_t top = UINT64_MAX << ADDRESS_BITS;
  return payload >> (ADDRESS_BITS - 1) & 1 ? payload | top : payload & ~top;
}

static void
set_address (struct spe_record *record, uint64_t payload)
{
  record->is_damaged |= record->has_addr;
  record->has_addr = true;
  record->load_addr = code_address (payload);
  record->context.exception_level = payload >> ADDRESS_LEVEL_SHIFT & 3;
  record->context.non_secure = payload >> ADDRESS_NON_SECURE_SHIFT;
}

/* Add the packet with the short form of HEADER, if we use its kind.  */
static void
add_payload (struct spe_record *record, uint8_t header, uint64_t payload)
{
  switch ((header & ~SIZE_BITS) == HEADER_EVENTS ? HEADER_EVENTS : header)
    {
    case HEADER_TIMESTAMP:
      record->timestamp = payload;
      record->is_complete = true;
      break;
    case HEADER_ADDRESS + ADDRESS_OF_INSTRUCTION:
      set_address (record, payload);
      break;
    case HEADER_ADDRESS + ADDRESS_OF_TARGET:
      record->target = code_address (payload);
      record->has_target = true;
      break;
    case HEADER_COUNTER + COUNTER_TOTAL_LATENCY:
      record->latency = payload;
      record->has_latency = true;
      break;
    case HEADER_CONTEXT + CONTEXT_EL1:
      record->context.context_id = (uint32_t)payload;
      record->context.has_context_id = true;
      break;
    case HEADER_CONTEXT + CONTEXT_EL2:
      record->context.vmid = (uint32_t)payload;
      record->context.has_vmid = true;
      break;
    case HEADER_EVENTS:
      record->is_mispredicted = payload & EVENT_MISPREDICTED;
      record->is_not_taken = payload & EVENT_NOT_TAKEN;
      record->is_abandoned = !(payload & EVENT_RETIRED);
      break;
    case HEADER_OPERATION + CLASS_BRANCH:
      record->is_branch = true;
      break;
    case HEADER_OPERATION + CLASS_LOAD_STORE:
      record->is_load = !(payload & SUBCLASS_STORE);
      record->is_other_than_branch = true;
      break;
    case HEADER_OPERATION:
      record->is_other_than_branch = true;
      break;
    default:
      break;
    }
}

size_t
spe_record_add (struct spe_record *record, const uint8_t *bytes, size_t size)
{
  if (bytes[0] < HEADER_EXTENDED)
    {
      /* The others of these are reserved, and have no payload either.  */
      record->is_complete = bytes[0] == HEADER_END;
      return 1;
    }
  size_t header_size = bytes[0] < HEADER_SIZED ? 2 : 1;
  if (size < header_size)
    return 0;
  uint8_t header = bytes[header_size - 1];
  /* An early form of alignment; padding follows it.  */
  if (header == HEADER_PADDING)
    return header_size;

  size_t payload_size = 1U << ((header & SIZE_BITS) >> SIZE_SHIFT);
  uint64_t payload = 0;
  if (size < header_size + payload_size)
    return 0;
  for (size_t i = payload_size; i-- > 0;)
    payload = payload << 8 | bytes[header_size + i];
  /* An extended header has more bits of an address's or a counter's index.  */
  if (header_size == 1
      || (bytes[0] == HEADER_EXTENDED && header >= HEADER_COUNTER))
    add_payload (record, header, payload);
  return header_size + payload_size;
}
