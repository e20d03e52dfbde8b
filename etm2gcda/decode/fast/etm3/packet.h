/* The packets of ETMv3 (Arm IHI 0014, chapter 7) and of PTM (Arm IHI 0035,
   chapter 4), without data trace.  The two have most of them in common.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM3_PACKET_H
#define ETM2GCDA_DECODE_FAST_ETM3_PACKET_H

#include "etm2gcda/decode/fast/atoms.h"
#include "etm2gcda/decode/fast/dialect.h"

/* A header with its lowest bit set starts a branch address.  Any other with
   its top bit set holds atoms.  */
enum etm3_header
{
  ETM3_HEADER_ZERO = 0x00,
  ETM3_HEADER_CYCLES = 0x04,
  ETM3_HEADER_ISYNC = 0x08,
  ETM3_HEADER_TRIGGER = 0x0c,
  ETM3_HEADER_VMID = 0x3c,
  ETM3_HEADER_TIMESTAMP = 0x42,
  ETM3_HEADER_TIMESTAMP_NEW_CLOCK = 0x46,
  ETM3_HEADER_IGNORE = 0x66,
  ETM3_HEADER_CONTEXT_ID = 0x6e,
  ETM3_HEADER_TIMED_ISYNC = 0x70,
  ETM3_HEADER_WAYPOINT = 0x72,
  ETM3_HEADER_EXCEPTION_RETURN = 0x76,
  ETM3_HEADER_EXCEPTION_ENTRY = 0x7e
};

enum
{
  ETM3_ADDRESS_MAX = 5, /* A whole address has this many bytes.  */
  /* In the last byte of an address: exception bytes follow.  */
  ETM3_EXCEPTION_FOLLOWS = 0x40,
  /* In the first byte of a cycle count of PTM: more bytes follow.  */
  ETM3_MORE_CYCLES = 0x40
};

enum etm3_packet_type
{
  ETM3_ATOMS,
  ETM3_BRANCH,   /* Control went to ADDRESS.  */
  ETM3_WAYPOINT, /* PTM: the instruction at ADDRESS was the last to run.  */
  ETM3_ISYNC,
  ETM3_CONTEXT, /* It has only a context ID or a VMID.  */
  ETM3_TIMESTAMP,
  ETM3_EXCEPTION_RETURN,
  ETM3_ZEROS, /* The first byte of an A-sync, or of padding.  */
  ETM3_OTHER, /* It has no bearing on counts.  */
  ETM3_IMPOSSIBLE
};

/* Why an I-sync was sent.  */
enum etm3_reason
{
  ETM3_PERIODIC,
  ETM3_TRACE_ON,
  ETM3_AFTER_OVERFLOW,
  ETM3_AFTER_HALT
};

enum etm3_isa
{
  ETM3_SAME_ISA, /* The instruction set is that of the address before.  */
  ETM3_A32,
  ETM3_T32,
  ETM3_JAZELLE
};

/* An address is sent without the low bits that are always 0, and without the
   high bits that are those of the address before.  */
struct etm3_address
{
  uint32_t bits;
  unsigned n_bits; /* 0 if there is no address.  */
  enum etm3_isa isa;
};

struct etm3_packet
{
  enum etm3_packet_type type;
  unsigned size;
  struct atoms atoms;
  struct etm3_address address;
  /* An I-sync that came while a load or store was in progress has a second
     address, from which to go on.  */
  struct etm3_address resume;
  enum etm3_reason reason;
  uint64_t time, time_mask; /* A timestamp gives the bits under its mask.  */

  unsigned exception; /* The number of a branch's exception, or 0.  */
  bool is_halt;       /* That exception is a halt for a debugger.  */
  bool cancels;       /* It takes back the latest instruction.  */

  bool has_mode, non_secure, is_hyp;
  bool has_context_id, has_vmid;
  uint32_t context_id, vmid;
};

/* Parse the packet at BYTES into *PACKET.  */
void etm3_packet_parse (struct etm3_packet *packet, const uint8_t *bytes,
                        const struct dialect *dialect);

/* Return the code address that ADDRESS stands for after the code address
   LATEST.  ADDRESS is not one of Jazelle.  */
uint32_t etm3_expand_address (struct etm3_address address, uint32_t latest);

#endif
