/* Models of an ETMv3 and of a PTM: which packets they write, and when.  An
   ETMv3 has an atom for every instruction, and a PTM one for each waypoint. */

#include "config.h"

#include "testsuite/emulator/etm3-packets.h"
#include "testsuite/emulator/unit.h"

/* Linux's exception vectors, which are not traced.  */
#define SVC_VECTOR 0xffff0008U
#define IRQ_VECTOR 0xffff0018U

struct etm3_unit
{
  struct encoder base;
  struct etm3_packets packets;
  /* The latest instruction, if one has run since the latest event.  Its atom
     is held back, since only what follows says whether it is a waypoint.  */
  bool has_insn, passed;
  uint32_t insn;
  bool has_async; /* The A-sync of the sync that is due has been written.  */
};

static struct etm3_unit *
unit_of (struct encoder *encoder)
{
  return (struct etm3_unit *)encoder;
}

static void
init (struct encoder *encoder)
{
  const struct encoder_config *config = &encoder->config;
  bool is_m = config->core == ENCODER_CORTEX_M;
  bool is_ptm = config->protocol == ENCODER_PTM;
  unit_of (encoder)->packets = (struct etm3_packets){
    .sink = &encoder->sink,
    .is_ptm = is_ptm,
    .cycle_accurate = config->cycle_counts,
    .non_secure = !is_m,
    .has_context_id = config->context_id != 0,
    .alternative_branches = is_m || is_ptm,
    .long_timestamps = !is_m,
    .random = &encoder->random,
  };
  /* OpenCSD takes the top bit of an ETMv3 timestamp for a continuation bit. */
  if (!is_ptm && !config->beyond_opencsd)
    encoder->time &= INT64_MAX;
}

static void
write_timestamp (struct encoder *encoder)
{
  if (encoder->config.timestamps)
    etm3_put_timestamp (&unit_of (encoder)->packets, unit_tick (encoder));
}

/* Write an I-sync for PLACE, after an A-sync if one is due.  */
static void
write_isync (struct encoder *encoder, enum etm3_sync_reason reason,
             uint32_t place)
{
  struct etm3_packets *packets = &unit_of (encoder)->packets;
  if (unit_sync_is_due (encoder))
    {
      unit_begin_sync (encoder);
      if (!unit_of (encoder)->has_async)
        etm3_put_async (packets);
      unit_of (encoder)->has_async = false;
    }
  etm3_put_isync (packets, reason, place, encoder->context_id);
  if (encoder->config.vmid)
    etm3_put_vmid (packets, encoder->config.vmid);
  write_timestamp (encoder);
  encoder->n_returns = 0;
}

static void
start (struct encoder *encoder)
{
  unit_of (encoder)->has_insn = false;
  write_isync (encoder,
               encoder->overflowed ? ETM3_AFTER_OVERFLOW : ETM3_TRACE_ON,
               encoder->here);
}

static void
stop (struct encoder *encoder)
{
  etm3_put_waiting_atoms (&unit_of (encoder)->packets);
}

/* Write a periodic sync.  Real units time the A-sync and the I-sync apart, so
   in an untidy stream some trace may come between the two.  */
static void
write_sync (struct encoder *encoder)
{
  struct etm3_unit *unit = unit_of (encoder);
  bool untidy = encoder->config.untidy;
  if (untidy && !unit->has_async && unit_roll (encoder, 2))
    {
      etm3_put_async (&unit->packets);
      unit->has_async = true;
    }
  else if (!untidy || unit_roll (encoder, 3) == 0)
    write_isync (encoder, ETM3_PERIODIC, encoder->here);
}

static void
write_context_id (struct encoder *encoder)
{
  etm3_put_context_id (&unit_of (encoder)->packets, encoder->context_id);
}

/* Return the number that ETMv3 and PTM have for ETMv4's exception TYPE.  */
static unsigned
exception_number (const struct encoder *encoder, unsigned type)
{
  enum
  {
    SVC = 10,
    IRQ = 14,
    M_TYPE_IRQ8 = 0x208,
    M_IRQ8 = 24
  };
  static const uint8_t m_numbers[M_IRQ8]
      = { 0,  17, 10, 19, 13, 21, 9, [11] = 11, 12, 0,
          14, 15, 8,  1,  2,  3,  4, 5,         6,  7 };
  if (encoder->config.core != ENCODER_CORTEX_M)
    return type == EXCEPTION_CALL ? SVC : IRQ;
  return type < M_IRQ8 ? m_numbers[type] : type - M_TYPE_IRQ8 + M_IRQ8;
}

/* Write the packet of an exception of TYPE.  A hidden HANDLER
   is Linux's, or else a Cortex-M's trace just stops.  */
static void
write_exception (struct encoder *encoder, unsigned type, uint64_t handler,
                 bool cancels)
{
  if (handler == UNIT_HIDDEN && encoder->config.core == ENCODER_CORTEX_M)
    return;
  if (handler == UNIT_HIDDEN)
    handler = type == EXCEPTION_CALL ? SVC_VECTOR : IRQ_VECTOR;
  etm3_put_exception (&unit_of (encoder)->packets,
                      exception_number (encoder, type), handler, cancels);
}

static void
write_held_atom (struct etm3_unit *unit)
{
  if (unit->has_insn)
    etm3_put_atom (&unit->packets, unit->passed);
  unit->has_insn = false;
}

static void
etm3_insn (struct encoder *encoder, uint64_t place, bool passed)
{
  struct etm3_unit *unit = unit_of (encoder);
  write_held_atom (unit);
  if (encoder->config.untidy && unit_sync_is_due (encoder)
      && unit_roll (encoder, 16) == 0)
    write_isync (encoder, ETM3_PERIODIC, place);
  unit->has_insn = true;
  unit->passed = passed;
}

static bool
etm3_waypoint (struct encoder *encoder, enum waypoint kind, uint64_t next,
               uint64_t link)
{
  (void)link;
  struct etm3_unit *unit = unit_of (encoder);
  unit->has_insn = false;
  etm3_put_atom (&unit->packets, kind != WAYPOINT_NOT_TAKEN);
  if (kind == WAYPOINT_EXCEPTION_RETURN)
    etm3_put_exception_return (&unit->packets);

  bool exchanges = (encoder->here ^ next) & 1;
  bool needs_address = kind == WAYPOINT_INDIRECT
                       || kind == WAYPOINT_EXCEPTION_RETURN
                       || (kind == WAYPOINT_DIRECT
                           && (encoder->config.branch_broadcast || exchanges));
  if (needs_address && next != ENCODER_TAIL_CHAIN)
    etm3_put_branch (&unit->packets, next, false);
  return true;
}

static bool
etm3_exception (struct encoder *encoder, unsigned type,
                uint64_t preferred_return, uint64_t handler)
{
  struct etm3_unit *unit = unit_of (encoder);
  write_held_atom (unit);
  /* A tail chain cancels the exception return before it.  Another exception
     may cut an instruction short, which has had its atom by then.  */
  bool cancels = preferred_return == ENCODER_TAIL_CHAIN;
  if (!cancels && handler != UNIT_HIDDEN && encoder->config.untidy
      && unit_roll (encoder, 3) == 0)
    {
      /* OpenCSD cancels only an atom that is alone in its packet, with no
         atoms right before it.  */
      if (!encoder->config.beyond_opencsd)
        etm3_put_ignore (&unit->packets);
      etm3_put_atom (&unit->packets, true);
      cancels = true;
    }
  write_exception (encoder, type, handler, cancels);
  return true;
}

const struct unit_model etm3_model = {
  .size = sizeof (struct etm3_unit),
  .init = init,
  .start = start,
  .stop = stop,
  .insn = etm3_insn,
  .waypoint = etm3_waypoint,
  .exception = etm3_exception,
  .sync = write_sync,
  .timestamp = write_timestamp,
  .context_id_changed = write_context_id,
};

static void
ptm_insn (struct encoder *encoder, uint64_t place, bool passed)
{
  (void)passed;
  unit_of (encoder)->has_insn = true;
  unit_of (encoder)->insn = place;
}

static bool
ptm_waypoint (struct encoder *encoder, enum waypoint kind, uint64_t next,
              uint64_t link)
{
  struct etm3_unit *unit = unit_of (encoder);
  unit->has_insn = false;
  bool needs_address = kind == WAYPOINT_DIRECT
                           ? encoder->config.branch_broadcast
                           : kind == WAYPOINT_INDIRECT
                                 && (link || !unit_pop_return (encoder, next));
  if (link)
    unit_push_return (encoder, link);

  /* A branch packet stands for the E atom as well.  */
  if (needs_address)
    etm3_put_branch (&unit->packets, next, (encoder->here ^ next) & 1);
  else
    etm3_put_atom (&unit->packets, kind != WAYPOINT_NOT_TAKEN);
  return true;
}

static bool
ptm_exception (struct encoder *encoder, unsigned type,
               uint64_t preferred_return, uint64_t handler)
{
  (void)preferred_return;
  struct etm3_unit *unit = unit_of (encoder);
  if (unit->has_insn)
    etm3_put_waypoint_update (&unit->packets, unit->insn);
  unit->has_insn = false;
  write_exception (encoder, type, handler, false);
  return true;
}

const struct unit_model ptm_model = {
  .size = sizeof (struct etm3_unit),
  .init = init,
  .start = start,
  .stop = stop,
  .insn = ptm_insn,
  .waypoint = ptm_waypoint,
  .exception = ptm_exception,
  .sync = write_sync,
  .timestamp = write_timestamp,
  .context_id_changed = write_context_id,
};
