/* Parse the records of Arm's Statistical Profiling Extension.  */

#ifndef ETM2GCDA_DECODE_SPE_RECORD_H
#define ETM2GCDA_DECODE_SPE_RECORD_H

#include "etm2gcda/image/address-space.h"

enum
{
  /* A two-byte header and a doubleword.  */
  SPE_PACKET_MAX = 10
};

/* What we use of one sampled operation.  All zeros is the start of one.  */
struct spe_record
{
  uint64_t load_addr, timestamp; /* The timestamp is 0 if there is none.  */
  struct trace_context context;
  uint64_t latency; /* The operation took this many cycles in all.  */
  uint64_t target;  /* The load address to which a branch went.  */
  bool has_addr, has_latency, has_target;
  /* Neither is set if the record does not say what the operation was.  */
  bool is_branch, is_other_than_branch;
  bool is_load, is_mispredicted, is_not_taken;
  bool is_abandoned; /* The record says that the operation did not retire.  */
  bool is_damaged;   /* Its end is missing: it has two addresses.  */
  bool is_complete;
};

/* Add to RECORD the packet that starts the SIZE bytes at BYTES, of which there
   is at least one.  Return its size, or 0 if it is cut.  */
size_t spe_record_add (struct spe_record *record, const uint8_t *bytes,
                       size_t size);

#endif
