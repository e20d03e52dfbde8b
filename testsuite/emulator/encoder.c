/* A model of an ETMv4 trace unit: which packets it writes, and when.  */

#include "config.h"

#include "testsuite/emulator/encoder.h"

#include <stdlib.h>

#include "testsuite/emulator/packets.h"

enum
{
  DEFAULT_SYNC_PERIOD = 4096,
  RETURN_STACK_DEPTH = 8,
  MAX_EVENTS_DROPPED = 200, /* By one overflow.  */
  MAX_LATE_ATOMS = 12,      /* Between a Trace Info and its address.  */
  /* Mean numbers of events from one of these packets to the next.  */
  TIMESTAMP_PERIOD = 300,
  CYCLE_COUNT_PERIOD = 8
};

/* The clock starts high enough that a full timestamp has all nine bytes.  */
#define FIRST_TIMESTAMP UINT64_C (0x8123456789abcdef)

struct encoder
{
  struct encoder_config config;
  struct packet_context context;
  uint64_t random;

  bool on;
  bool synced;        /* A sync sequence is in force.  */
  uint64_t next_sync; /* The size at which another is due.  */
  uint32_t events_to_overflow, events_to_drop;

  uint64_t here; /* Where the latest event led.  */
  /* What the decoder must be told of HERE before the next event.  */
  bool address_due, context_due;
  bool just_popped; /* The return stack is all that tells of HERE.  */
  /* How many more atoms may pass before the address that a Trace Info needs;
     0 once that has been written.  */
  unsigned late_atoms;

  uint64_t returns[RETURN_STACK_DEPTH]; /* A ring.  */
  unsigned return_top, n_returns;

  uint64_t time;
  struct packets packets;
};

static uint32_t
roll (struct encoder *encoder, uint32_t limit)
{
  return emu_random (&encoder->random, limit);
}

static void
plan_overflow (struct encoder *encoder)
{
  uint32_t period = encoder->config.overflow_period;
  encoder->events_to_overflow = period ? 1 + roll (encoder, 2 * period) : 0;
}

struct encoder *
encoder_new (const struct encoder_config *config, FILE *out)
{
  if (config->core == ENCODER_CORTEX_M && (config->context_id || config->vmid))
    emu_die ("a Cortex-M has no context ID or VMID");

  struct encoder *encoder = emu_alloc (sizeof *encoder);
  encoder->config = *config;
  if (config->sync_period == 0)
    encoder->config.sync_period = DEFAULT_SYNC_PERIOD;
  encoder->context = (struct packet_context){
    .is_64bit = config->core == ENCODER_AARCH64,
    .non_secure = config->core != ENCODER_CORTEX_M,
    .has_context_id = config->context_id != 0,
    .context_id = config->context_id,
    .has_vmid = config->vmid != 0,
    .vmid = config->vmid,
  };
  encoder->random = config->seed;
  encoder->time = FIRST_TIMESTAMP;
  encoder->packets.out = out;
  plan_overflow (encoder);
  return encoder;
}

/* Write the address of HERE, if the decoder is owed it.  */
static inline void
settle (struct encoder *encoder)
{
  if (!encoder->address_due)
    return;
  if (encoder->context_due)
    packets_address_with_context (&encoder->packets, encoder->here,
                                  &encoder->context);
  else
    packets_address (&encoder->packets, encoder->here,
                     encoder->context.is_64bit);
  encoder->address_due = encoder->context_due = encoder->just_popped = false;
  encoder->late_atoms = 0;
}

/* Likewise, and do not put off the address for a Trace Info any longer.  */
static void
settle_sync (struct encoder *encoder)
{
  encoder->address_due |= encoder->late_atoms != 0;
  settle (encoder);
}

static void
write_timestamp (struct encoder *encoder)
{
  if (!encoder->config.timestamps)
    return;
  encoder->time += 1 + roll (encoder, 1U << roll (encoder, 24));
  packets_timestamp (&encoder->packets, encoder->time,
                     encoder->config.cycle_counts ? 1 + roll (encoder, 300)
                                                  : 0);
}

static void
write_sync (struct encoder *encoder)
{
  encoder->next_sync = encoder->packets.n_bytes + encoder->config.sync_period;
  packets_async (&encoder->packets);
  packets_trace_info (&encoder->packets, encoder->config.cycle_counts);
  encoder->synced = true;
  encoder->n_returns = 0;
}

/* Tell the decoder that trace starts afresh at HERE.  */
static void
write_trace_on (struct encoder *encoder)
{
  if (!encoder->synced || encoder->packets.n_bytes >= encoder->next_sync)
    write_sync (encoder);
  packets_trace_on (&encoder->packets);
  encoder->n_returns = 0;
  encoder->address_due = encoder->context_due = true;
  settle (encoder);
  write_timestamp (encoder);
  if (encoder->config.cycle_counts)
    packets_cycle_count (&encoder->packets, 0);
}

static void
write_tidy_sync (struct encoder *encoder)
{
  settle_sync (encoder);
  write_sync (encoder);
  encoder->address_due = encoder->context_due = true;
  settle (encoder);
  write_timestamp (encoder);
}

/* Return whether a Context packet may stand here without an address.  */
static bool
allows_lone_context (const struct encoder *encoder)
{
  return encoder->config.beyond_opencsd
         || ((encoder->packets.history[0] ^ encoder->here) & 1) == 0;
}

/* Write a sync in one of the forms that real cores use.  */
static void
write_untidy_sync (struct encoder *encoder)
{
  /* The address after the sync may double as a branch's target.  */
  if (encoder->late_atoms || encoder->context_due || roll (encoder, 2))
    settle_sync (encoder);
  write_sync (encoder);

  /* The context comes with the address, before it, or not at all.  */
  unsigned form = roll (encoder, 3);
  encoder->context_due = form == 0;
  if (form == 1 && allows_lone_context (encoder))
    packets_context (&encoder->packets, &encoder->context);
  write_timestamp (encoder);

  /* A Trace Info empties the decoder's return stack, so a return that it has
     yet to follow needs its address at once.  */
  if (encoder->address_due || encoder->just_popped || roll (encoder, 3) == 0)
    {
      encoder->address_due = true;
      settle (encoder);
    }
  else
    encoder->late_atoms = 1 + roll (encoder, MAX_LATE_ATOMS);
}

static void
write_timing (struct encoder *encoder)
{
  if (encoder->config.cycle_counts && roll (encoder, CYCLE_COUNT_PERIOD) == 0)
    packets_cycle_count (&encoder->packets,
                         PACKETS_CYCLE_THRESHOLD
                             + roll (encoder, 1U << roll (encoder, 11)));
  if (encoder->config.timestamps && roll (encoder, TIMESTAMP_PERIOD) == 0)
    write_timestamp (encoder);
}

static void
overflow (struct encoder *encoder)
{
  settle (encoder);
  packets_overflow (&encoder->packets);
  encoder->synced = false;
  encoder->events_to_drop = 1 + roll (encoder, MAX_EVENTS_DROPPED);
  plan_overflow (encoder);
}

/* Write whatever falls due between events.  */
static inline void
end_event (struct encoder *encoder)
{
  if (encoder->config.cycle_counts || encoder->config.timestamps)
    write_timing (encoder);
  if (encoder->events_to_overflow && --encoder->events_to_overflow == 0)
    overflow (encoder);
  else if (encoder->packets.n_bytes < encoder->next_sync)
    return;
  else if (encoder->config.untidy)
    write_untidy_sync (encoder);
  else
    write_tidy_sync (encoder);
}

/* Return whether the event that leads to NEXT goes untraced.  */
static inline bool
drops_event (struct encoder *encoder, uint64_t next)
{
  if (!encoder->on)
    return true;
  if (encoder->events_to_drop == 0)
    return false;
  if (next != ENCODER_TAIL_CHAIN && --encoder->events_to_drop == 0)
    encoder_on (encoder, next);
  return true;
}

void
encoder_on (struct encoder *encoder, uint64_t place)
{
  encoder_off (encoder);
  encoder->on = true;
  encoder->events_to_drop = 0;
  encoder->here = place;
  write_trace_on (encoder);
}

void
encoder_off (struct encoder *encoder)
{
  if (encoder->on)
    settle (encoder);
  encoder->on = false;
}

static void
push_return (struct encoder *encoder, uint64_t place)
{
  /* A decoder that starts at the Trace Info cannot see these calls.  */
  if (!encoder->config.return_stack || encoder->late_atoms)
    return;
  encoder->returns[++encoder->return_top % RETURN_STACK_DEPTH] = place;
  encoder->n_returns += encoder->n_returns < RETURN_STACK_DEPTH;
}

/* If PLACE is on top of the return stack, remove it and return true.  */
static bool
pop_return (struct encoder *encoder, uint64_t place)
{
  if (encoder->n_returns == 0 || encoder->config.branch_broadcast
      || encoder->returns[encoder->return_top % RETURN_STACK_DEPTH] != place)
    return false;
  encoder->return_top--;
  encoder->n_returns--;
  return true;
}

bool
encoder_waypoint (struct encoder *encoder, enum waypoint kind, uint64_t next,
                  uint64_t link)
{
  if (drops_event (encoder, next))
    return false;
  settle (encoder);
  packets_atom (&encoder->packets, kind != WAYPOINT_NOT_TAKEN);
  encoder->here = next;
  encoder->just_popped
      = kind == WAYPOINT_INDIRECT && !link && pop_return (encoder, next);
  if (link)
    push_return (encoder, link);

  if (kind == WAYPOINT_EXCEPTION_RETURN)
    packets_exception_return (&encoder->packets);
  if (next == ENCODER_TAIL_CHAIN)
    return true;

  encoder->address_due
      = (kind == WAYPOINT_DIRECT && encoder->config.branch_broadcast)
        || (kind == WAYPOINT_INDIRECT && !encoder->just_popped)
        || kind == WAYPOINT_EXCEPTION_RETURN || encoder->late_atoms == 1;
  encoder->late_atoms -= encoder->late_atoms > 1;
  end_event (encoder);
  return true;
}

static void
write_exception (struct encoder *encoder, unsigned type,
                 uint64_t preferred_return)
{
  bool implies_target
      = encoder->address_due && preferred_return == encoder->here
        && !encoder->context_due && !encoder->late_atoms
        && (!encoder->config.return_stack || encoder->config.beyond_opencsd);
  if (!implies_target && preferred_return != ENCODER_TAIL_CHAIN)
    settle_sync (encoder);
  packets_exception (&encoder->packets, type, implies_target);
  packets_address (&encoder->packets, preferred_return,
                   encoder->context.is_64bit);
  encoder->address_due = encoder->just_popped = false;
}

bool
encoder_exception (struct encoder *encoder, unsigned type,
                   uint64_t preferred_return, uint64_t handler)
{
  if (drops_event (encoder, handler))
    return false;
  write_exception (encoder, type, preferred_return);
  encoder->here = handler;
  encoder->address_due = true;
  end_event (encoder);
  return true;
}

bool
encoder_hidden_exception (struct encoder *encoder, unsigned type,
                          uint64_t preferred_return, uint64_t resume)
{
  if (drops_event (encoder, resume))
    return false;
  write_exception (encoder, type, preferred_return);
  if (resume)
    encoder_on (encoder, resume);
  else
    encoder_off (encoder);
  return true;
}

void
encoder_set_context_id (struct encoder *encoder, uint32_t context_id)
{
  encoder->context.context_id = context_id;
  if (!encoder->on || encoder->events_to_drop)
    return;
  if (encoder->address_due || !allows_lone_context (encoder))
    encoder->address_due = encoder->context_due = true;
  else
    packets_context (&encoder->packets, &encoder->context);
}

bool
encoder_target_is_implied (const struct encoder *encoder)
{
  return encoder->just_popped;
}

uint64_t
encoder_size (const struct encoder *encoder)
{
  return encoder->packets.n_bytes;
}

void
encoder_free (struct encoder *encoder)
{
  if (!encoder)
    return;
  encoder_off (encoder);
  packets_finish (&encoder->packets);
  free (encoder);
}
