/* What the fast engine needs to know of a trace unit.  */

#ifndef ETM2GCDA_DECODE_FAST_DIALECT_H
#define ETM2GCDA_DECODE_FAST_DIALECT_H

#include "etm2gcda/capture/trace-unit.h"

enum
{
  HISTORY_SIZE = 3 /* A packet can refer back to this many addresses.  */
};

/* Every member is one byte, so that memcmp compares two dialects.  */
struct dialect
{
  uint8_t protocol;    /* An enum trace_protocol.  */
  uint8_t atom_format; /* An enum atom_format.  */
  uint8_t block_rules; /* A mask of enum block_rule.  */
  bool is_m_profile;
  bool return_stack; /* A return to the latest call has no address.  */
  bool no_retract;   /* True with --no-retract; see struct stream_info.  */
  /* The newest atom may be taken back by a packet that follows it.  */
  bool revises_atoms;
  uint8_t vmid_size, context_id_size; /* Packets have this many bytes.  */

  /* In ETMv4, a cycle count packet also commits elements.  */
  bool cycles_have_commit;

  /* The rest is for ETMv3 and PTM.  */
  bool is_cycle_accurate;
  /* A short address can announce an exception.  */
  bool alternative_branches;
  bool long_timestamps; /* They have 64 bits, and not 48.  */
};

/* Return the dialect of UNIT, which the fast engine accepts.  */
struct dialect dialect_of_unit (const struct trace_unit *unit,
                                bool no_retract);

#endif
