/* The packets of ETMv4 and ETE instruction trace (Arm IHI 0064, chapter 6;
   the Arm ARM, chapter D5).  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_PACKET_H
#define ETM2GCDA_DECODE_FAST_ETM4_PACKET_H

#include <stddef.h>

#include "etm2gcda/decode/fast/atoms.h"
#include "etm2gcda/decode/fast/dialect.h"
#include "gcov-io/support/cursor.h"

enum
{
  /* Headers.  The IS1 form of an address follows its IS0 form.  */
  HEADER_TIMESTAMP = 0x02, /* The next one adds a cycle count.  */
  HEADER_FUNCTION_RETURN = 0x05,
  HEADER_CYCLES_2 = 0x0c,
  HEADER_CYCLES_1 = 0x0e, /* The next one has no count.  */
  HEADER_CYCLES_3 = 0x10,
  HEADER_COMMIT = 0x2d,
  HEADER_EVENT = 0x70,
  HEADER_SAME_CONTEXT = 0x80,
  HEADER_TIMESTAMP_MARKER = 0x88,
  HEADER_MATCH = 0x90,
  HEADER_SHORT = 0x95,
  HEADER_LONG_32 = 0x9a,
  HEADER_LONG_64 = 0x9d,
  HEADER_ATOMS = 0xc0 /* This and all above it.  */
};

enum etm4_packet_type
{
  PACKET_ATOMS,
  PACKET_ADDRESS,
  PACKET_SOURCE_ADDRESS,
  PACKET_EXCEPTION, /* Its return address is the next address packet.  */
  PACKET_EXCEPTION_RETURN,
  PACKET_RESTART, /* Trace On, a reset or a failed transaction.  */
  PACKET_TRACE_INFO,
  PACKET_TIMESTAMP,
  PACKET_OVERFLOW,
  PACKET_DISCARD,
  PACKET_ZEROS,       /* The first byte of a sync sequence, or of padding.  */
  PACKET_OTHER,       /* It has no bearing on counts, but for its context.  */
  PACKET_CANCEL,      /* The newest atom or exception did not happen.  */
  PACKET_MISPREDICT,  /* The newest atom was of the other kind.  */
  PACKET_SPECULATION, /* It belongs to deeper speculation than the unit's.  */
  PACKET_IMPOSSIBLE
};

/* The bits of a context's first byte.  */
enum
{
  CONTEXT_LEVEL = 0x03,
  CONTEXT_64_BIT = 0x10,
  CONTEXT_NON_SECURE = 0x20,
  CONTEXT_HAS_VMID = 0x40,
  CONTEXT_HAS_ID = 0x80
};

struct etm4_packet
{
  enum etm4_packet_type type;
  unsigned size;
  /* A code address or a timestamp is sent as the bits that changed: those of
     VALUE under MASK.  The rest come from the latest timestamp, or from the
     address at index BASE of the history.  */
  uint64_t value, mask;
  unsigned base;
  struct atoms atoms; /* A PACKET_MISPREDICT adds these first.  */
  bool at_target;     /* The exception came before any instruction had run.  */
  bool is_reset;      /* It is a reset of the core.  */
  bool has_context;
  uint8_t context;           /* The first byte of the context.  */
  uint32_t vmid, context_id; /* These are valid if that byte says so.  */
};

/* Parse the packet at BYTES into *PACKET.  */
void etm4_packet_parse (struct etm4_packet *packet, const uint8_t *bytes,
                        const struct dialect *dialect);

/* How an address packet makes a code address.  Tables of these let a batch
   decode every form without a branch.  */
struct address_form
{
  /* The bits of the payload that move up by two places, by one, and by none.
   */
  _Alignas(64) uint64_t by_2;
  uint64_t by_1, by_0;
  uint64_t kept; /* The bits that come from the history.  */
  uint64_t is_t32;
  uint64_t base; /* The index of that entry of the history.  */
  uint64_t size;
};

/* Return the table of forms for AArch64 if IS_64_BIT, else for AArch32.  Its
   index is the low four bits of the header, with the top bit of the next byte
   above them.  A form that does not exist has the size 0.  */
const struct address_form *etm4_address_forms (bool is_64_bit);

/* Return the code address of the packet of FORM at BYTES.  EARLIER is the
   entry of the history that FORM names.  */
static inline uint64_t
etm4_apply_form (const struct address_form *form, const uint8_t *bytes,
                 uint64_t earlier)
{
  uint64_t payload = load_le64 (bytes + 1);
  return (payload & form->by_2) * 4 + (payload & form->by_1) * 2
         + (payload & form->by_0) + form->is_t32 + (earlier & form->kept);
}

#endif
