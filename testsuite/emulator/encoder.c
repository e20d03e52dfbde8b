/* What the trace units of all protocols do alike: turning on and off,
   overflowing, and choosing when a sync or a timestamp is due.  */

#include "config.h"

#include <stdlib.h>

#include "testsuite/emulator/unit.h"

enum
{
  DEFAULT_SYNC_PERIOD = 4096,
  MAX_EVENTS_DROPPED = 200, /* By one overflow.  */
  /* Mean numbers of events from one of these packets to the next.  */
  DEFAULT_TIMESTAMP_PERIOD = 300,
  CYCLE_COUNT_PERIOD = 8
};

/* The clock starts high enough that a full timestamp has all nine bytes.  */
#define FIRST_TIMESTAMP UINT64_C (0x8123456789abcdef)
#define RETURN_TO_THREAD 0xfffffff9U

static void
plan_overflow (struct encoder *encoder)
{
  uint32_t period = encoder->config.overflow_period;
  encoder->events_to_overflow
      = period ? 1 + unit_roll (encoder, 2 * period) : 0;
}

static void
check_config (const struct encoder_config *config)
{
  bool is_m = config->core == ENCODER_CORTEX_M;
  enum encoder_protocol protocol = config->protocol;
  if (is_m && (config->context_id || config->vmid))
    emu_die ("a Cortex-M has no context ID or VMID");
  if (config->speculation && (!is_m || protocol != ENCODER_ETMV4))
    emu_die ("speculation needs a Cortex-M and ETMv4");
  if (protocol == ENCODER_ETMV3
      && (config->core == ENCODER_AARCH64 || config->return_stack))
    emu_die ("ETMv3 has neither AArch64 nor a return stack");
  if (protocol == ENCODER_PTM && config->core != ENCODER_AARCH32)
    emu_die ("PTM needs the target a32 or thumb");
  if (protocol == ENCODER_MTB
      && (!is_m || config->return_stack || config->timestamps
          || config->cycle_counts || config->branch_broadcast))
    emu_die ("an MTB needs a Cortex-M, and has none of an ETM's options");
}

struct encoder *
encoder_new (const struct encoder_config *config, FILE *out)
{
  static const struct unit_model *const models[]
      = { [ENCODER_ETMV4] = &etm4_model,
          [ENCODER_ETMV3] = &etm3_model,
          [ENCODER_PTM] = &ptm_model,
          [ENCODER_MTB] = &mtb_model };
  check_config (config);

  struct encoder *encoder = emu_alloc (models[config->protocol]->size);
  encoder->model = models[config->protocol];
  encoder->config = *config;
  if (config->sync_period == 0)
    encoder->config.sync_period = DEFAULT_SYNC_PERIOD;
  if (config->timestamp_period == 0)
    encoder->config.timestamp_period = DEFAULT_TIMESTAMP_PERIOD;
  encoder->context_id = config->context_id;
  encoder->exc_return = RETURN_TO_THREAD;
  encoder->random = config->seed;
  encoder->time = FIRST_TIMESTAMP;
  encoder->sink.out = out;
  if (encoder->model->init)
    encoder->model->init (encoder);
  plan_overflow (encoder);
  return encoder;
}

static bool
is_tracing (const struct encoder *encoder)
{
  return encoder->on && encoder->events_to_drop == 0;
}

static void
overflow (struct encoder *encoder)
{
  if (encoder->model->stop)
    encoder->model->stop (encoder);
  if (encoder->model->overflow)
    encoder->model->overflow (encoder);
  encoder->overflowed = true;
  encoder->events_to_drop = 1 + unit_roll (encoder, MAX_EVENTS_DROPPED);
  plan_overflow (encoder);
}

/* An event has led to NEXT.  Write whatever falls due before another.  */
static inline void
end_event (struct encoder *encoder, uint64_t next)
{
  const struct unit_model *model = encoder->model;
  encoder->here = next;
  if (encoder->config.cycle_counts && model->cycle_count
      && unit_roll (encoder, CYCLE_COUNT_PERIOD) == 0)
    model->cycle_count (encoder);
  if (encoder->config.timestamps
      && unit_roll (encoder, encoder->config.timestamp_period) == 0)
    model->timestamp (encoder);
  if (encoder->events_to_overflow && --encoder->events_to_overflow == 0)
    overflow (encoder);
  else if (unit_sync_is_due (encoder) && model->sync)
    model->sync (encoder);
}

/* Return whether the event that leads to NEXT goes untraced.  */
static inline bool
drops_event (struct encoder *encoder, uint64_t next)
{
  if (is_tracing (encoder))
    return false;
  if (!encoder->on || next == ENCODER_TAIL_CHAIN)
    return true;
  if (encoder->events_to_drop == 1)
    encoder_on (encoder, next);
  else
    encoder->events_to_drop--;
  return true;
}

void
encoder_on (struct encoder *encoder, uint64_t place)
{
  encoder_off (encoder);
  encoder->on = true;
  encoder->events_to_drop = 0;
  encoder->here = place;
  encoder->n_returns = 0;
  encoder->model->start (encoder);
  encoder->overflowed = false;
}

void
encoder_off (struct encoder *encoder)
{
  if (is_tracing (encoder) && encoder->model->stop)
    encoder->model->stop (encoder);
  encoder->on = false;
}

bool
encoder_needs_insns (const struct encoder *encoder)
{
  return encoder->model->insn;
}

void
encoder_insn (struct encoder *encoder, uint64_t place, bool passed)
{
  if (is_tracing (encoder) && encoder->model->insn)
    encoder->model->insn (encoder, place, passed);
}

bool
encoder_omits (const struct encoder *encoder, enum waypoint kind)
{
  return encoder->config.protocol == ENCODER_MTB && is_tracing (encoder)
         && (kind == WAYPOINT_NOT_TAKEN
             || (kind == WAYPOINT_BARRIER && !encoder->config.untidy));
}

bool
encoder_waypoint (struct encoder *encoder, enum waypoint kind, uint64_t next,
                  uint64_t link)
{
  if (drops_event (encoder, next))
    return false;
  bool shown = encoder->model->waypoint (encoder, kind, next, link);
  if (next == ENCODER_TAIL_CHAIN)
    encoder->here = next;
  else
    end_event (encoder, next);
  return shown;
}

bool
encoder_exception (struct encoder *encoder, unsigned type,
                   uint64_t preferred_return, uint64_t handler)
{
  if (drops_event (encoder, handler))
    return false;
  bool shown
      = encoder->model->exception (encoder, type, preferred_return, handler);
  end_event (encoder, handler);
  return shown;
}

bool
encoder_hidden_exception (struct encoder *encoder, unsigned type,
                          uint64_t preferred_return, uint64_t resume)
{
  if (drops_event (encoder, resume))
    return false;
  bool shown = encoder->model->exception (encoder, type, preferred_return,
                                          UNIT_HIDDEN);
  if (resume)
    encoder_on (encoder, resume);
  else
    encoder_off (encoder);
  return shown;
}

void
encoder_set_context_id (struct encoder *encoder, uint32_t context_id)
{
  encoder->context_id = context_id;
  if (is_tracing (encoder))
    encoder->model->context_id_changed (encoder);
}

void
encoder_set_exc_return (struct encoder *encoder, uint32_t exc_return)
{
  encoder->exc_return = exc_return;
}

bool
encoder_target_is_implied (const struct encoder *encoder)
{
  return encoder->just_popped;
}

uint64_t
encoder_size (const struct encoder *encoder)
{
  return encoder->sink.n_bytes;
}

void
encoder_free (struct encoder *encoder)
{
  if (!encoder)
    return;
  encoder_off (encoder);
  byte_sink_finish (&encoder->sink);
  free (encoder);
}
