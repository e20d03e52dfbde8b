/* A model of an ETMv4 trace unit: which packets it writes, and when.  */

#include "config.h"

#include "testsuite/emulator/etm4-packets.h"
#include "testsuite/emulator/unit.h"

enum
{
  MAX_LATE_ATOMS = 12, /* Between a Trace Info and its address.  */
  /* With speculation, one waypoint in so many has each of these packets.  */
  COMMIT_PERIOD = 64,
  MISPREDICT_PERIOD = 50
};

struct etm4_unit
{
  struct encoder base;
  struct etm4_packets packets;
  /* What the decoder must be told of HERE before the next event.  */
  bool address_due, context_due;
  /* How many more atoms may pass before the address that a Trace Info needs;
     0 once that has been written.  */
  unsigned late_atoms;
  bool uncommitted; /* The newest element is speculative.  */
};

static struct etm4_unit *
unit_of (struct encoder *encoder)
{
  return (struct etm4_unit *)encoder;
}

static void
init (struct encoder *encoder)
{
  unit_of (encoder)->packets.sink = &encoder->sink;
}

static bool
is_64bit (const struct etm4_unit *unit)
{
  return unit->base.config.core == ENCODER_AARCH64;
}

static struct etm4_context
context_of (const struct etm4_unit *unit)
{
  const struct encoder_config *config = &unit->base.config;
  return (struct etm4_context){
    .is_64bit = is_64bit (unit),
    .non_secure = config->core != ENCODER_CORTEX_M,
    .has_context_id = config->context_id != 0,
    .context_id = unit->base.context_id,
    .has_vmid = config->vmid != 0,
    .vmid = config->vmid,
  };
}

static void
write_context (struct etm4_unit *unit)
{
  struct etm4_context context = context_of (unit);
  etm4_put_context (&unit->packets, &context);
}

/* Write the address of HERE, if the decoder is owed it.  */
static inline void
settle (struct etm4_unit *unit)
{
  if (!unit->address_due)
    return;
  if (unit->context_due)
    {
      struct etm4_context context = context_of (unit);
      etm4_put_address_with_context (&unit->packets, unit->base.here,
                                     &context);
    }
  else
    etm4_put_address (&unit->packets, unit->base.here, is_64bit (unit));
  unit->address_due = unit->context_due = unit->base.just_popped = false;
  unit->late_atoms = 0;
}

/* Write the address of HERE if it is owed, be it only to a Trace Info.  */
static void
settle_sync (struct etm4_unit *unit)
{
  unit->address_due |= unit->late_atoms != 0;
  settle (unit);
}

static void
commit (struct etm4_unit *unit)
{
  if (unit->uncommitted)
    etm4_put_commit (&unit->packets);
  unit->uncommitted = false;
}

static void
write_timestamp (struct encoder *encoder)
{
  if (!encoder->config.timestamps)
    return;
  uint64_t time = unit_tick (encoder);
  etm4_put_timestamp (
      &unit_of (encoder)->packets, time,
      encoder->config.cycle_counts ? 1 + unit_roll (encoder, 300) : 0);
}

/* Write a count of CYCLES, which is 0 if it is unknown.  */
static void
write_cycles (struct etm4_unit *unit, unsigned cycles)
{
  const struct encoder_config *config = &unit->base.config;
  bool commits = unit->uncommitted && config->beyond_opencsd;
  if (config->speculation)
    etm4_put_committing_cycle_count (&unit->packets, cycles, commits);
  else
    etm4_put_cycle_count (&unit->packets, cycles);
  unit->uncommitted &= !commits;
}

static void
write_cycle_count (struct encoder *encoder)
{
  write_cycles (unit_of (encoder),
                ETM4_CYCLE_THRESHOLD + unit_roll_length (encoder, 11));
}

static void
write_trace_info (struct etm4_unit *unit)
{
  if (!unit->base.config.beyond_opencsd)
    commit (unit);
  unit_begin_sync (&unit->base);
  etm4_put_async (&unit->packets);
  etm4_put_trace_info (&unit->packets, unit->base.config.cycle_counts,
                       unit->uncommitted);
  unit->base.n_returns = 0;
}

static void
start (struct encoder *encoder)
{
  struct etm4_unit *unit = unit_of (encoder);
  if (encoder->overflowed || unit_sync_is_due (encoder))
    write_trace_info (unit);
  etm4_put_trace_on (&unit->packets);
  unit->address_due = unit->context_due = true;
  settle (unit);
  write_timestamp (encoder);
  if (encoder->config.cycle_counts)
    write_cycles (unit, 0);
}

static void
stop (struct encoder *encoder)
{
  struct etm4_unit *unit = unit_of (encoder);
  settle (unit);
  commit (unit);
  etm4_put_waiting_atoms (&unit->packets);
}

static void
write_overflow (struct encoder *encoder)
{
  etm4_put_overflow (&unit_of (encoder)->packets);
}

static void
write_tidy_sync (struct etm4_unit *unit)
{
  settle_sync (unit);
  write_trace_info (unit);
  unit->address_due = unit->context_due = true;
  settle (unit);
  write_timestamp (&unit->base);
}

/* Return whether a Context packet may stand here without an address.  */
static bool
allows_lone_context (const struct etm4_unit *unit)
{
  return unit->base.config.beyond_opencsd
         || ((unit->packets.history[0] ^ unit->base.here) & 1) == 0;
}

/* Write a sync in one of the forms that real cores use.  */
static void
write_untidy_sync (struct etm4_unit *unit)
{
  struct encoder *encoder = &unit->base;
  /* The address after the sync may double as a branch's target.  */
  if (unit->late_atoms || unit->context_due || unit_roll (encoder, 2))
    settle_sync (unit);
  write_trace_info (unit);

  /* The context comes with the address, before it, or not at all.  */
  unsigned form = unit_roll (encoder, 3);
  unit->context_due = form == 0;
  if (form == 1 && allows_lone_context (unit))
    write_context (unit);
  write_timestamp (encoder);

  /* A Trace Info empties the decoder's return stack, so a return that it has
     yet to follow needs its address at once.  */
  if (unit->address_due || encoder->just_popped || unit_roll (encoder, 3) == 0)
    {
      unit->address_due = true;
      settle (unit);
    }
  else
    unit->late_atoms = 1 + unit_roll (encoder, MAX_LATE_ATOMS);
}

static void
write_sync (struct encoder *encoder)
{
  if (encoder->config.untidy)
    write_untidy_sync (unit_of (encoder));
  else
    write_tidy_sync (unit_of (encoder));
}

/* Write the atom of a waypoint of KIND as a unit that speculates does.  */
static void
write_speculative_atom (struct etm4_unit *unit, enum waypoint kind)
{
  struct encoder *encoder = &unit->base;
  bool mispredicts = encoder->config.untidy && kind == WAYPOINT_NOT_TAKEN
                     && unit_roll (encoder, MISPREDICT_PERIOD) == 0;
  if (unit_roll (encoder, COMMIT_PERIOD) == 0)
    commit (unit);
  etm4_put_atom (&unit->packets, kind != WAYPOINT_NOT_TAKEN || mispredicts);
  if (mispredicts)
    etm4_put_mispredict (&unit->packets);
  unit->uncommitted = true;
}

static bool
write_waypoint (struct encoder *encoder, enum waypoint kind, uint64_t next,
                uint64_t link)
{
  struct etm4_unit *unit = unit_of (encoder);
  settle (unit);
  if (encoder->config.speculation)
    write_speculative_atom (unit, kind);
  else
    etm4_put_atom (&unit->packets, kind != WAYPOINT_NOT_TAKEN);
  encoder->just_popped
      = kind == WAYPOINT_INDIRECT && !link && unit_pop_return (encoder, next);
  /* A decoder that starts at the Trace Info cannot see the calls that come
     before its address.  */
  if (link && !unit->late_atoms)
    unit_push_return (encoder, link);

  if (kind == WAYPOINT_EXCEPTION_RETURN)
    etm4_put_exception_return (&unit->packets);
  if (next == ENCODER_TAIL_CHAIN)
    return true;

  unit->address_due
      = (kind == WAYPOINT_DIRECT && encoder->config.branch_broadcast)
        || (kind == WAYPOINT_INDIRECT && !encoder->just_popped)
        || kind == WAYPOINT_EXCEPTION_RETURN || unit->late_atoms == 1;
  unit->late_atoms -= unit->late_atoms > 1;
  return true;
}

/* Trace the next waypoint, and take it back because an exception came before
   it was done.  */
static void
write_cancelled_atom (struct etm4_unit *unit)
{
  settle_sync (unit);
  etm4_put_atom (&unit->packets, unit_roll (&unit->base, 2));
  etm4_put_cancel (&unit->packets);
  unit->uncommitted = false;
}

static bool
write_exception (struct encoder *encoder, unsigned type,
                 uint64_t preferred_return, uint64_t handler)
{
  struct etm4_unit *unit = unit_of (encoder);
  const struct encoder_config *config = &encoder->config;
  bool is_chained = preferred_return == ENCODER_TAIL_CHAIN;
  if (config->speculation && !is_chained && unit_roll (encoder, 3) == 0)
    write_cancelled_atom (unit);

  bool implies_target = unit->address_due && preferred_return == encoder->here
                        && !unit->context_due && !unit->late_atoms
                        && (!config->return_stack || config->beyond_opencsd);
  if (!implies_target && !is_chained)
    settle_sync (unit);
  etm4_put_exception (&unit->packets, type, implies_target);
  etm4_put_address (&unit->packets, preferred_return, is_64bit (unit));
  unit->uncommitted = config->speculation;
  unit->address_due = handler != UNIT_HIDDEN;
  encoder->just_popped = false;
  return true;
}

static void
write_context_id (struct encoder *encoder)
{
  struct etm4_unit *unit = unit_of (encoder);
  if (unit->address_due || !allows_lone_context (unit))
    unit->address_due = unit->context_due = true;
  else
    write_context (unit);
}

const struct unit_model etm4_model = {
  .size = sizeof (struct etm4_unit),
  .init = init,
  .start = start,
  .stop = stop,
  .overflow = write_overflow,
  .waypoint = write_waypoint,
  .exception = write_exception,
  .sync = write_sync,
  .timestamp = write_timestamp,
  .cycle_count = write_cycle_count,
  .context_id_changed = write_context_id,
};
