/* Write ETMv4 packets, each in the shortest form that will do.  The formats
   are those of Arm IHI 0064, chapter 6.

   A "place" is an instruction's address, with bit 0 set if it is Thumb.  */

#ifndef TESTSUITE_EMULATOR_ETM4_PACKETS_H
#define TESTSUITE_EMULATOR_ETM4_PACKETS_H

#include "testsuite/emulator/byte-sink.h"

enum
{
  ETM4_HISTORY = 3,
  ETM4_MAX_ATOMS = 24, /* In one packet.  */
  ETM4_CYCLE_THRESHOLD = 16
};

/* The state of a core that a Context packet gives.  */
struct etm4_context
{
  unsigned exception_level;
  bool is_64bit, non_secure;
  bool has_context_id, has_vmid;
  uint32_t context_id;
  uint8_t vmid;
};

/* To begin, set SINK in one that is all zeros.  */
struct etm4_packets
{
  struct byte_sink *sink;
  uint32_t atoms; /* Not yet in a packet.  Bit 0 is the oldest; 1 is E.  */
  unsigned n_atoms;
  uint64_t history[ETM4_HISTORY]; /* The latest places, newest first.  */
  unsigned n_history;
  uint64_t timestamp; /* The latest, or 0 after a Trace Info.  */
};

void etm4_put_atom (struct etm4_packets *packets, bool executed);
void etm4_put_async (struct etm4_packets *packets);
void etm4_put_trace_info (struct etm4_packets *packets, bool counts_cycles,
                          unsigned n_uncommitted);
void etm4_put_trace_on (struct etm4_packets *packets);
void etm4_put_overflow (struct etm4_packets *packets);
void etm4_put_exception_return (struct etm4_packets *packets);
void etm4_put_context (struct etm4_packets *packets,
                       const struct etm4_context *context);

/* Write PLACE, which IS_64BIT if the core is in AArch64.  */
void etm4_put_address (struct etm4_packets *packets, uint64_t place,
                       bool is_64bit);
void etm4_put_address_with_context (struct etm4_packets *packets,
                                    uint64_t place,
                                    const struct etm4_context *context);

/* Begin an Exception packet; an address must follow.  AFTER_BRANCH says that
   this address is also the target of the branch before.  */
void etm4_put_exception (struct etm4_packets *packets, unsigned type,
                         bool after_branch);

/* Write TIME, with a count of CYCLES unless that is 0.  */
void etm4_put_timestamp (struct etm4_packets *packets, uint64_t time,
                         unsigned cycles);

/* Write CYCLES, which is at least the threshold, or 0 for unknown.  The form
   is that of a unit with TRCIDR0.COMMOPT set.  */
void etm4_put_cycle_count (struct etm4_packets *packets, unsigned cycles);

/* Write CYCLES in the form of a unit with TRCIDR0.COMMOPT clear, and commit
   one element with it if COMMITS.  */
void etm4_put_committing_cycle_count (struct etm4_packets *packets,
                                      unsigned cycles, bool commits);

/* Commit, cancel or invert the newest speculative element.  */
void etm4_put_commit (struct etm4_packets *packets);
void etm4_put_cancel (struct etm4_packets *packets);
void etm4_put_mispredict (struct etm4_packets *packets);

/* Write the atoms that are not yet in a packet.  */
void etm4_put_waiting_atoms (struct etm4_packets *packets);

#endif
