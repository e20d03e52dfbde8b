/* Follow one segment of a stream through the code.

   A segment starts at a sync sequence, but counts only from the first address
   after its Trace Info packet: the atoms before that belong to the segment
   before, which runs on to the same address and checks that it got there.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_WALK_H
#define ETM2GCDA_DECODE_FAST_ETM4_WALK_H

#include "etm2gcda/decode/fast/etm4/packet-loop.h"

/* The parts of a walk's state that outlive a sync sequence.  */
enum inheritance
{
  INHERIT_MODE = 1, /* All of the context but its IDs.  */
  INHERIT_CONTEXT_ID = 2,
  INHERIT_VMID = 4,
  INHERIT_TIMESTAMP = 8,
  INHERIT_STACK = 16
};

enum walk_phase
{
  WALK_STOPPED, /* Until the next sync sequence.  */
  WALK_SEEK_INFO,
  WALK_SEEK_ADDRESS,
  WALK_BODY,
  WALK_TAIL_INFO, /* Past the next sync sequence.  */
  WALK_TAIL_ADDRESS
};

/* All zeros is the state at the start of a fragment.  It refers to no tables,
   so one thread can go on from where another stopped.  */
struct walk_state
{
  struct trace_context context;
  bool has_context, is_64_bit;
  uint64_t timestamp;
  struct return_stack stack;

  /* Masks of enum inheritance: what the trace has said since the caller
     cleared these, and what was used before it did.  The spaces chosen by an
     inherited timestamp hold for any below RELIED_UNTIL.  */
  unsigned stated, relied;
  uint64_t relied_until;

  /* The rest starts afresh at a sync sequence.  */
  enum walk_phase phase;
  uint64_t
      history[HISTORY_SIZE]; /* The latest code addresses, newest first.  */
  bool timestamp_is_whole;
  bool in_exception, exception_at_target, exception_is_reset;
  struct spot spot; /* In WALK_BODY.  */
};

/* The bytes of one segment.  PACKET_MAX more can be read after DATA_END.  */
struct segment
{
  const uint8_t *start;
  /* The next sync sequence, if AT_SYNC.  Else the walk pauses at the first
     packet that starts at or after it.  */
  const uint8_t *end;
  const uint8_t *data_end;
  bool at_sync;
};

/* What does not change along a fragment.  */
struct walk_setting
{
  struct dialect dialect;
  const struct memory_view *view;
  struct tables *tables;
};

struct walk_result
{
  const uint8_t *stop;       /* The first byte that was not followed.  */
  const char *contradiction; /* Why, as a static string; or NULL.  */
  size_t n_blind;            /* Bytes that were followed without a context.  */
  /* Returns that the stack supplied, less those that it could have but that
     came with an address.  Only a walk with a DELTA of 0 sees them all.  */
  int64_t stack_evidence;
  bool overflowed;
};

/* Follow SEGMENT from *STATE, and add DELTA, which is 1, 0 or -1, to the count
   of all that it executes.  For a segment that starts at a sync sequence, set
   the phase to WALK_SEEK_INFO first.  The same call with the same state always
   does the same, so one with -DELTA undoes it.  */
struct walk_result walk_segment (const struct walk_setting *setting,
                                 struct walk_state *state,
                                 struct segment segment, int delta);

/* Return whether the segment before the sync sequence at SYNC ends before
   DATA_END, so that a job can be cut there.  */
bool walk_tail_ends (const struct dialect *dialect, const uint8_t *sync,
                     const uint8_t *data_end);

#endif
