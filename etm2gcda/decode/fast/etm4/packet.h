/* The packets of ETMv4 and ETE instruction trace (Arm IHI 0064, chapter 6;
   the Arm ARM, chapter D5).  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_PACKET_H
#define ETM2GCDA_DECODE_FAST_ETM4_PACKET_H

#include "etm2gcda/capture/trace-unit.h"
#include "gcov-io/support/cursor.h"

/* A "code address" in this engine has its lowest bit set for T32, as the
   target of a BX does.  */

enum
{
  SYNC_SIZE = 12, /* Eleven zeros and 0x80.  */
  /* No packet is longer.  This many bytes must be readable at any packet.  */
  PACKET_MAX = 80,
  HISTORY_SIZE = 3, /* The addresses that a packet can refer back to.  */

  /* Headers.  The IS1 form of an address follows its IS0 form.  */
  HEADER_CYCLES_2 = 0x0c,
  HEADER_CYCLES_1 = 0x0e,
  HEADER_CYCLES_3 = 0x10,
  HEADER_MATCH = 0x90,
  HEADER_SHORT = 0x95,
  HEADER_LONG_32 = 0x9a,
  HEADER_LONG_64 = 0x9d,
  HEADER_ATOMS = 0xc0, /* It and all above it.  */
  HEADER_ONE_N = 0xf6,
  HEADER_ONE_E = 0xf7,
  N_ATOM_HEADERS = 0x100 - HEADER_ATOMS
};

/* What decoding needs to know of a trace unit.  */
struct dialect
{
  bool is_ete, is_m_profile;
  bool return_stack;
  bool no_retract;         /* As in struct stream_info.  */
  bool wait_has_atom;      /* WFI and WFE are P0 instructions.  */
  bool cycles_have_commit; /* TRCIDR0.COMMOPT is 0.  */
  bool may_commit;         /* It may be a Cortex-M7, whose TRCIDR8 is 1.  */
  uint8_t vmid_size, context_id_size; /* In bytes.  */
};

enum packet_type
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
  PACKET_ZEROS, /* The first byte of a sync sequence, or of padding.  */
  PACKET_OTHER, /* It has no bearing on counts, but for its context.  */
  PACKET_SPECULATION,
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

struct packet
{
  enum packet_type type;
  unsigned size;
  /* A code address or a timestamp is sent as the bits that changed: those of
     VALUE under MASK.  The rest come from the latest timestamp, or from the
     address at index BASE of the history.  */
  uint64_t value, mask;
  unsigned base;
  bool at_target; /* The exception came before any instruction had run.  */
  bool is_reset;  /* It is a reset of the core.  */
  bool has_context;
  uint8_t context;
  uint32_t vmid, context_id;
};

/* COUNT atoms, oldest in the lowest bit; 1 is E.  */
struct atoms
{
  uint32_t bits;
  unsigned count;
};

struct dialect dialect_of_unit (const struct trace_unit *unit);

/* Parse the packet at BYTES into *PACKET.  */
void packet_parse (struct packet *packet, const uint8_t *bytes,
                   const struct dialect *dialect);

/* Return the atoms of HEADER, which is HEADER_ATOMS or above.  */
struct atoms packet_atoms (unsigned header);

/* Return the header for ATOMS, which are the last ones of some packet.  */
unsigned packet_header_of (struct atoms atoms);

/* Return the first whole sync sequence in [START, END), or END.  */
const uint8_t *packet_find_sync (const uint8_t *start, const uint8_t *end);

/* How an address packet makes a code address.  Tables of these let the hot
   loops decode every form without a branch.  */
struct address_form
{
  /* The bits of the payload that move up by two places, by one, and by none.
   */
  _Alignas(64) uint64_t by_2;
  uint64_t by_1, by_0;
  uint64_t kept; /* The bits that come from the history.  */
  uint64_t is_t32, base, size;
};

/* Return the table of forms for AArch64 if IS_64_BIT, else for AArch32.  */
const struct address_form *packet_forms (bool is_64_bit);

/* Return whether HEADER is that of an address without a context.  */
static inline bool
packet_has_form (size_t header)
{
  enum
  {
    MEMBERS = 7 | 3 << (HEADER_SHORT & 15) | 3 << (HEADER_LONG_32 & 15)
              | 3 << (HEADER_LONG_64 & 15)
  };
  return header - HEADER_MATCH < 16 && MEMBERS >> (header & 15) & 1;
}

/* Return the one of FORMS that such a packet at BYTES has.  */
static inline const struct address_form *
packet_form (const struct address_form *forms, const uint8_t *bytes)
{
  return &forms[(bytes[0] & 15U) + (bytes[1] >> 7 << 4)];
}

/* Return the code address of the packet of FORM at BYTES.  EARLIER is the
   entry of the history that FORM names.  */
static inline uint64_t
packet_apply_form (const struct address_form *form, const uint8_t *bytes,
                   uint64_t earlier)
{
  uint64_t payload = load_le64 (bytes + 1);
  return (payload & form->by_2) * 4 + (payload & form->by_1) * 2
         + (payload & form->by_0) + form->is_t32 + (earlier & form->kept);
}

#endif
