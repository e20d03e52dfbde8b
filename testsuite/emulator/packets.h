/* Write ETMv4 packets, each in the shortest form that will do.  The formats
   are those of Arm IHI 0064, chapter 6.

   A "place" is an instruction's address, with bit 0 set if it is Thumb.  */

#ifndef TESTSUITE_EMULATOR_PACKETS_H
#define TESTSUITE_EMULATOR_PACKETS_H

#include "testsuite/emulator/util.h"

enum
{
  PACKETS_BUFFER_SIZE = 1 << 16,
  PACKETS_HISTORY = 3,
  PACKETS_MAX_ATOMS = 24, /* In one packet.  */
  PACKETS_CYCLE_THRESHOLD = 16
};

/* The state of a core that a Context packet gives.  */
struct packet_context
{
  unsigned exception_level;
  bool is_64bit, non_secure;
  bool has_context_id, has_vmid;
  uint32_t context_id;
  uint8_t vmid;
};

/* To begin, set OUT in one that is all zeros.  */
struct packets
{
  FILE *out;
  uint64_t n_bytes; /* Written so far, BUFFER included.  */
  uint32_t atoms;   /* Not yet in a packet.  Bit 0 is the oldest; 1 is E.  */
  unsigned n_atoms;
  uint64_t history[PACKETS_HISTORY]; /* The latest places, newest first.  */
  unsigned n_history;
  uint64_t timestamp; /* The latest, or 0 after a Trace Info.  */
  uint8_t buffer[PACKETS_BUFFER_SIZE];
};

void packets_atom (struct packets *packets, bool executed);
void packets_async (struct packets *packets);
void packets_trace_info (struct packets *packets, bool counts_cycles);
void packets_trace_on (struct packets *packets);
void packets_overflow (struct packets *packets);
void packets_exception_return (struct packets *packets);
void packets_context (struct packets *packets,
                      const struct packet_context *context);

/* Write PLACE, which IS_64BIT if the core is in AArch64.  */
void packets_address (struct packets *packets, uint64_t place, bool is_64bit);
void packets_address_with_context (struct packets *packets, uint64_t place,
                                   const struct packet_context *context);

/* Begin an Exception packet; an address must follow.  AFTER_BRANCH says that
   this address is also the target of the branch before.  */
void packets_exception (struct packets *packets, unsigned type,
                        bool after_branch);

/* Write TIME, with a count of CYCLES unless that is 0.  */
void packets_timestamp (struct packets *packets, uint64_t time,
                        unsigned cycles);

/* Write CYCLES, which is at least the threshold, or 0 for unknown.  The form
   is that of a unit with TRCIDR0.COMMOPT set.  */
void packets_cycle_count (struct packets *packets, unsigned cycles);

/* Pass all that is waiting to OUT.  Nothing may be written after this.  */
void packets_finish (struct packets *packets);

#endif
