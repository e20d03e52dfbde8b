/* The inside of an encoder: the state that every protocol has, and the calls
   by which encoder.c drives the model of one protocol.  */

#ifndef TESTSUITE_EMULATOR_UNIT_H
#define TESTSUITE_EMULATOR_UNIT_H

#include "testsuite/emulator/byte-sink.h"
#include "testsuite/emulator/encoder.h"

enum
{
  UNIT_RETURN_STACK_DEPTH = 8
};

/* The place of a handler that is not traced.  */
#define UNIT_HIDDEN UINT64_MAX

/* A model's own structure begins with this one.  */
struct encoder
{
  const struct unit_model *model;
  struct encoder_config config; /* With the defaults filled in.  */
  uint64_t random;

  bool on;
  bool overflowed;    /* Trace has been lost since it last started.  */
  uint64_t next_sync; /* The size at which another sync is due.  */
  uint32_t events_to_overflow, events_to_drop;

  uint64_t here;    /* The place that the latest event led to.  */
  bool just_popped; /* A decoder must pop its return stack to find HERE.  */
  uint32_t context_id, exc_return;

  uint64_t returns[UNIT_RETURN_STACK_DEPTH]; /* A ring of return places.  */
  unsigned return_top, n_returns;

  uint64_t time;
  struct byte_sink sink;
};

/* The calls are made only while the unit is on and not overflowing.  In those
   for an event, HERE is still the place that the event before it led to.  A
   model leaves NULL the calls that it has no use for.  */
struct unit_model
{
  size_t size; /* The model's own structure has this many bytes.  */
  void (*init) (struct encoder *encoder);
  /* Trace starts afresh at HERE.  */
  void (*start) (struct encoder *encoder);
  /* Trace stops or overflows, so write all that is owed.  */
  void (*stop) (struct encoder *encoder);
  void (*overflow) (struct encoder *encoder);
  void (*insn) (struct encoder *encoder, uint64_t place, bool passed);
  /* These two return whether the stream shows what led up to the event.
     HANDLER may be UNIT_HIDDEN.  */
  bool (*waypoint) (struct encoder *encoder, enum waypoint kind, uint64_t next,
                    uint64_t link);
  bool (*exception) (struct encoder *encoder, unsigned type,
                     uint64_t preferred_return, uint64_t handler);
  /* These three come between events, when the packet is due.  */
  void (*sync) (struct encoder *encoder);
  void (*timestamp) (struct encoder *encoder);
  void (*cycle_count) (struct encoder *encoder);
  void (*context_id_changed) (struct encoder *encoder);
};

extern const struct unit_model etm4_model, etm3_model, ptm_model, mtb_model;

/* Return a random number below LIMIT.  */
static inline uint32_t
unit_roll (struct encoder *encoder, uint32_t limit)
{
  return emu_random (&encoder->random, limit);
}

/* Return a random number below 2 to the power of BITS, of any length.  */
static inline uint32_t
unit_roll_length (struct encoder *encoder, unsigned bits)
{
  return unit_roll (encoder, 1U << unit_roll (encoder, bits));
}

/* Move the clock on, and return the time.  */
static inline uint64_t
unit_tick (struct encoder *encoder)
{
  return encoder->time += 1 + unit_roll_length (encoder, 24);
}

static inline bool
unit_sync_is_due (const struct encoder *encoder)
{
  return encoder->sink.n_bytes >= encoder->next_sync;
}

/* Note that a sync begins here.  */
static inline void
unit_begin_sync (struct encoder *encoder)
{
  encoder->next_sync = encoder->sink.n_bytes + encoder->config.sync_period;
}

static inline void
unit_push_return (struct encoder *encoder, uint64_t place)
{
  if (!encoder->config.return_stack)
    return;
  encoder->returns[++encoder->return_top % UNIT_RETURN_STACK_DEPTH] = place;
  encoder->n_returns += encoder->n_returns < UNIT_RETURN_STACK_DEPTH;
}

/* If PLACE is on top of the return stack, remove it and return true.  */
static inline bool
unit_pop_return (struct encoder *encoder, uint64_t place)
{
  if (encoder->n_returns == 0 || encoder->config.branch_broadcast
      || encoder->returns[encoder->return_top % UNIT_RETURN_STACK_DEPTH]
             != place)
    return false;
  encoder->return_top--;
  encoder->n_returns--;
  return true;
}

#endif
