/* Write the packets of ETMv3 (Arm IHI 0014, chapter 7) and of PTM (Arm IHI
   0035, chapter 4), which share most of their formats.

   A "place" is an instruction's address, with bit 0 set if it is Thumb.  */

#ifndef TESTSUITE_EMULATOR_ETM3_PACKETS_H
#define TESTSUITE_EMULATOR_ETM3_PACKETS_H

#include "testsuite/emulator/byte-sink.h"

/* To begin, set the members up to RANDOM in one that is all zeros.  */
struct etm3_packets
{
  struct byte_sink *sink;
  bool is_ptm, cycle_accurate, non_secure, has_context_id;
  bool alternative_branches; /* Addresses have the alternative encoding.  */
  bool long_timestamps;      /* Timestamps have 64 bits, not 48.  */
  uint64_t *random;          /* The seed from which cycle counts are drawn.  */

  uint32_t
      atoms; /* Those not yet in a packet.  Bit 0 is the oldest; 1 is E.  */
  unsigned n_atoms;
  uint32_t place;     /* The latest that a packet gave.  */
  uint64_t timestamp; /* The latest, or 0 after an I-sync.  */
};

enum etm3_sync_reason
{
  ETM3_PERIODIC,
  ETM3_TRACE_ON,
  ETM3_AFTER_OVERFLOW
};

void etm3_put_atom (struct etm3_packets *packets, bool executed);

/* Write the atoms that are not yet in a packet.  */
void etm3_put_waiting_atoms (struct etm3_packets *packets);

void etm3_put_ignore (struct etm3_packets *packets);
void etm3_put_async (struct etm3_packets *packets);
void etm3_put_isync (struct etm3_packets *packets,
                     enum etm3_sync_reason reason, uint32_t place,
                     uint32_t context_id);

/* Write a branch to PLACE.  It is given whole if IN_FULL, or if its
   instruction set is not that of the latest packet.  */
void etm3_put_branch (struct etm3_packets *packets, uint32_t place,
                      bool in_full);

/* Write the exception NUMBER, which led to HANDLER.  If it CANCELS, the latest
   instruction or exception return did not complete.  */
void etm3_put_exception (struct etm3_packets *packets, unsigned number,
                         uint32_t handler, bool cancels);

/* Write PTM's Waypoint Update: the instruction at PLACE was the last to run.
 */
void etm3_put_waypoint_update (struct etm3_packets *packets, uint32_t place);

void etm3_put_exception_return (struct etm3_packets *packets);
void etm3_put_context_id (struct etm3_packets *packets, uint32_t context_id);
void etm3_put_vmid (struct etm3_packets *packets, uint8_t vmid);
void etm3_put_timestamp (struct etm3_packets *packets, uint64_t time);

#endif
