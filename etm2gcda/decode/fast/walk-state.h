/* What a walk is given, what it keeps from segment to segment, and what it
   finds.  walk.h says what a walk is.  */

#ifndef ETM2GCDA_DECODE_FAST_WALK_STATE_H
#define ETM2GCDA_DECODE_FAST_WALK_STATE_H

#include "etm2gcda/decode/contradiction.h"
#include "etm2gcda/decode/fast/batch.h"
#include "etm2gcda/decode/fast/dialect.h"
#include "etm2gcda/decode/fast/return-stack.h"
#include "etm2gcda/decode/fast/tables.h"
#include "etm2gcda/decode/infer-config.h"

enum
{
  /* No packet is longer, and no look ahead goes further.  This many bytes must
     be readable after the end of the trace.  */
  PACKET_MAX = 80
};

/* The parts of a walk's state that outlive a sync sequence.  */
enum inheritance
{
  INHERIT_MODE = 1, /* All of the context but its IDs.  */
  INHERIT_CONTEXT_ID = 2,
  INHERIT_VMID = 4,
  INHERIT_TIMESTAMP = 8,
  INHERIT_STACK = 16
};

/* Instructions are counted from WALK_BODY on.  */
enum walk_phase
{
  WALK_STOPPED,      /* Nothing is read until the next sync sequence.  */
  WALK_SEEK,         /* A Trace Info or an I-sync packet is awaited.  */
  WALK_SEEK_ADDRESS, /* ETMv4: the address after Trace Info is awaited.  */
  WALK_AT_ISYNC,     /* ETMv3: the next packet is the segment's I-sync.  */
  WALK_AT_WRAP,      /* ETMv3: the next packet is a ring buffer's oldest.  */
  WALK_HALTED,       /* ETMv3: the core has halted for a debugger.  */
  WALK_BODY,
  WALK_TAIL_INFO,   /* ETMv4: the next segment's Trace Info is awaited.  */
  WALK_TAIL_ADDRESS /* ETMv4: the address after that is awaited.  */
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

  /* The rest starts afresh with each segment.  */
  enum walk_phase phase;
  /* The code addresses of the latest packets, newest first.  */
  uint64_t history[HISTORY_SIZE];
  bool timestamp_is_whole; /* The next one inherits no bits.  */
  /* ETMv4: an Exception packet has come, and its address is due.  The two
     flags after that are the packet's.  */
  bool in_exception, exception_at_target, exception_is_reset;
  bool is_jazelle;  /* ETMv3: the core runs bytecode, which is not followed. */
  bool at_vector;   /* ETMv3: the next instruction is an exception vector.  */
  struct spot spot; /* Where a walk that paused in WALK_BODY stands.  */
  /* The packets in this many bytes after that pause were taken back.  */
  size_t n_revised;
};

/* Where a segment lies.  */
struct segment
{
  const uint8_t *start;
  /* The next sync sequence, if AT_SYNC.  Else the walk pauses at the first
     packet that starts at or after this.  */
  const uint8_t *end;
  const uint8_t *data_end; /* The trace that is at hand ends here.  */
  bool at_sync;
};

enum
{
  TRAIL_LENGTH = 64
};

/* The latest blocks that a walk has passed, or was contradicted in.  */
struct trail
{
  struct trail_block
  {
    const struct image *image;
    uint64_t start, end;  /* These are link addresses.  */
  } blocks[TRAIL_LENGTH]; /* This is a ring.  */
  size_t n;               /* This many have been added.  */
};

/* What does not change along a segment.  */
struct walk_setting
{
  struct dialect dialect;
  const struct memory_view *view;
  struct tables *tables;
  struct batch *batch; /* If this is NULL, packets are taken one at a time.  */
  /* Where the trace contradicts these images, go on from its next address.  */
  struct blamed blamed;
  const struct patching *patching;
  struct trail *trail; /* A walk without a batch adds to this, if not NULL. */
};

struct walk_result
{
  /* The first byte that was not followed.  After a contradiction, this is
     exact only for a walk without a batch.  */
  const uint8_t *stop;
  enum contradiction contradiction;
  const struct image *image; /* The image that it blames, or NULL.  */
  /* Unless this is WALK_STOPPED, another segment starts at STOP, in this
     phase.  It has the same END.  */
  enum walk_phase next_phase;
  size_t n_skipped; /* This many bytes before STOP could not be counted.  */
  /* This many were followed after the segment's END, and the walks from there
     will take them for skipped.  */
  size_t n_claimed;
  bool overflowed;
  struct config_score score; /* Only a walk without a batch fills this in.  */
};

#endif
