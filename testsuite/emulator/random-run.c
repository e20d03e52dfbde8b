/* A random walk through random code.  */

#include "config.h"

#include "testsuite/emulator/random-run.h"

#include <stdlib.h>

enum
{
  CALL_DEPTH = 32,
  /* One event in so many is an exception, or a pause in the trace.  */
  EXCEPTION_PERIOD = 40,
  PAUSE_PERIOD = 1500,
  MOOD_PERIOD = 100,
  SYSTICK = 0x0f,
  HIGH_IRQ = 0x230
};

/* No region comes near this.  */
#define UNMAPPED_PLACE UINT64_C (0xf0000000)

struct walk
{
  struct random_run *run;
  struct encoder *encoder;
  uint64_t seed;
  const struct random_insn *at;
  const struct random_insn *calls[CALL_DEPTH]; /* A ring of return places.  */
  unsigned call_top;
  unsigned taken_percent;
  /* Only the return stack tells where the latest range led.  */
  bool target_is_implied;
  /* How many of the ranges the stream shows so far.  The rest end in
     waypoints that it omits.  */
  size_t n_shown;
  /* The instructions that have failed their conditions since the latest
     event.  */
  struct random_insn *failed[RANDOM_REGION_INSNS];
  size_t n_failed;
};

static bool
one_in (struct walk *walk, uint32_t n)
{
  return emu_random (&walk->seed, n) == 0;
}

static uint64_t
place_of (const struct random_insn *insn)
{
  return insn->address | (insn->region->isa == RANDOM_T32);
}

/* Return an instruction, often one of a few, so that addresses recur.  */
static const struct random_insn *
anywhere (struct walk *walk)
{
  uint32_t choices = one_in (walk, 3) ? 2 : RANDOM_REGION_INSNS;
  const struct random_region *region = &walk->run->regions[one_in (walk, 2)];
  return &region->insns[emu_random (&walk->seed, choices)];
}

static unsigned
exception_type (struct walk *walk)
{
  if (walk->run->config.core == ENCODER_CORTEX_M)
    return one_in (walk, 2) ? SYSTICK : HIGH_IRQ;
  return one_in (walk, 2) ? EXCEPTION_IRQ : EXCEPTION_CALL;
}

/* The trace breaks off.  */
static void
note_break (struct walk *walk)
{
  if (walk->target_is_implied)
    walk->run->ranges[walk->run->n_ranges - 1].target = NULL;
  walk->target_is_implied = false;
  walk->run->n_ranges = walk->n_shown;
}

static void
record (struct walk *walk, bool traced, struct random_range range)
{
  if (!traced)
    note_break (walk);
  else if (range.first != range.end)
    EMU_PUSH (walk->run->ranges, walk->run->n_ranges, range);
  walk->n_shown = walk->run->n_ranges;
  for (size_t i = 0; traced && i < walk->n_failed; i++)
    walk->failed[i]->n_failed++;
  walk->n_failed = 0;
  walk->target_is_implied
      = traced && encoder_target_is_implied (walk->encoder);
}

/* Run the instructions from the present one up to END.  */
static void
run_insns (struct walk *walk, const struct random_insn *end)
{
  if (!encoder_needs_insns (walk->encoder))
    return;
  struct random_region *region
      = &walk->run->regions[walk->at->region - walk->run->regions];
  for (struct random_insn *insn = &region->insns[walk->at - region->insns];
       insn < end; insn++)
    {
      bool fails = walk->run->config.protocol == ENCODER_ETMV3
                   && insn->role == ROLE_PLAIN && insn->conditional
                   && one_in (walk, 2);
      if (fails)
        walk->failed[walk->n_failed++] = insn;
      encoder_insn (walk->encoder, place_of (insn), !fails);
    }
}

static void
restart (struct walk *walk)
{
  note_break (walk);
  walk->at = anywhere (walk);
  encoder_on (walk->encoder, place_of (walk->at));
}

/* Take an exception somewhere before the waypoint LAST has run.  */
static void
take_exception (struct walk *walk, const struct random_insn *last)
{
  const struct random_insn *first = walk->at;
  const struct random_insn *end
      = first + emu_random (&walk->seed, last - first + 1);
  run_insns (walk, end);
  bool hidden = one_in (walk, 4);
  walk->at = hidden && one_in (walk, 2) ? end : anywhere (walk);
  bool traced = (hidden ? encoder_hidden_exception : encoder_exception) (
      walk->encoder, exception_type (walk), place_of (end),
      place_of (walk->at));
  record (walk, traced, (struct random_range){ first, end, false, NULL });
}

/* Run the indirect branch LAST into code that has no image, and come back.
   No decoder can keep a return stack through that.  */
static void
take_detour (struct walk *walk, const struct random_insn *last)
{
  uint64_t place = UNMAPPED_PLACE | (place_of (last) & 1);
  record (walk, encoder_waypoint (walk->encoder, WAYPOINT_INDIRECT, place, 0),
          (struct random_range){ walk->at, last + 1, true, NULL });
  while (!one_in (walk, 4))
    encoder_waypoint (walk->encoder,
                      one_in (walk, 2) ? WAYPOINT_DIRECT : WAYPOINT_NOT_TAKEN,
                      place += 8, 0);
  walk->at = anywhere (walk);
  encoder_waypoint (walk->encoder, WAYPOINT_INDIRECT, place_of (walk->at), 0);
}

static void
chain_tail (struct walk *walk, const struct random_insn *last)
{
  record (walk,
          encoder_waypoint (walk->encoder, WAYPOINT_EXCEPTION_RETURN,
                            ENCODER_TAIL_CHAIN, 0),
          (struct random_range){ walk->at, last + 1, true, NULL });
  walk->at = anywhere (walk);
  encoder_exception (walk->encoder, exception_type (walk), ENCODER_TAIL_CHAIN,
                     place_of (walk->at));
}

static void
take_branch (struct walk *walk, const struct random_insn *last)
{
  const struct random_insn *next = last->target;
  enum waypoint kind = next ? WAYPOINT_DIRECT : WAYPOINT_INDIRECT;
  if (last->role == ROLE_EXCEPTION_RETURN)
    kind = WAYPOINT_EXCEPTION_RETURN;
  if (last->role == ROLE_RETURN && !one_in (walk, 16))
    next = walk->calls[walk->call_top-- % CALL_DEPTH];
  if (!next)
    next = anywhere (walk);

  uint64_t link = 0;
  if (last->role == ROLE_CALL || last->role == ROLE_INDIRECT_CALL)
    {
      walk->calls[++walk->call_top % CALL_DEPTH] = last + 1;
      link = place_of (last + 1);
    }
  record (walk, encoder_waypoint (walk->encoder, kind, place_of (next), link),
          (struct random_range){ walk->at, last + 1, true, next });
  walk->at = next;
}

static void
pass (struct walk *walk, const struct random_insn *last, enum waypoint kind)
{
  struct random_range range = { walk->at, last + 1, false, NULL };
  if (encoder_omits (walk->encoder, kind))
    EMU_PUSH (walk->run->ranges, walk->run->n_ranges, range);
  else
    record (walk,
            encoder_waypoint (walk->encoder, kind, place_of (last + 1), 0),
            range);
  walk->at = last + 1;
  if (kind == WAYPOINT_BARRIER && walk->run->config.context_id)
    encoder_set_context_id (walk->encoder, emu_random (&walk->seed, 1000));
}

/* Run up to the waypoint LAST, and through it.  */
static void
run_waypoint (struct walk *walk, const struct random_insn *last)
{
  const struct encoder_config *config = &walk->run->config;
  bool may_chain
      = config->core == ENCODER_CORTEX_M
        && (config->beyond_opencsd || config->protocol != ENCODER_ETMV4);
  run_insns (walk, last + 1);
  if (last->role == ROLE_BARRIER)
    pass (walk, last, WAYPOINT_BARRIER);
  else if (last->conditional
           && emu_random (&walk->seed, 100) >= walk->taken_percent)
    pass (walk, last, WAYPOINT_NOT_TAKEN);
  else if (last->role == ROLE_INDIRECT_JUMP && !config->return_stack
           && config->protocol != ENCODER_MTB && one_in (walk, 4))
    take_detour (walk, last);
  else if (last->role == ROLE_EXCEPTION_RETURN && may_chain
           && one_in (walk, 2))
    chain_tail (walk, last);
  else
    take_branch (walk, last);
}

static void
walk_one_event (struct walk *walk)
{
  const struct random_insn *last = walk->at;
  while (last->role == ROLE_PLAIN)
    last++;
  if (one_in (walk, MOOD_PERIOD))
    walk->taken_percent = 25 * emu_random (&walk->seed, 5);

  if (one_in (walk, PAUSE_PERIOD))
    restart (walk);
  else if (one_in (walk, EXCEPTION_PERIOD))
    take_exception (walk, last);
  else
    run_waypoint (walk, last);
}

static void
choose_options (struct walk *walk, struct encoder_config *config)
{
  config->return_stack = one_in (walk, 2);
  config->branch_broadcast = one_in (walk, 5);
  config->timestamps = one_in (walk, 3);
  config->cycle_counts = one_in (walk, 3);
  config->untidy = one_in (walk, 2);
  config->sync_period = 64 << emu_random (&walk->seed, 7);
  config->overflow_period = one_in (walk, 3) ? 1000 : 0;
  if (config->core != ENCODER_CORTEX_M)
    {
      config->context_id = one_in (walk, 2);
      config->vmid = one_in (walk, 3);
    }
  config->timestamps |= config->timestamp_period != 0;
  if (config->protocol == ENCODER_ETMV3 || config->protocol == ENCODER_MTB)
    config->return_stack = false;
  if (config->protocol == ENCODER_MTB)
    config->branch_broadcast = config->timestamps = config->cycle_counts
        = false;
}

struct random_run *
random_run_new_for (struct encoder_config unit, size_t n_events)
{
  struct random_run *run = emu_alloc (sizeof *run);
  struct walk walk = { .run = run,
                       .seed = unit.seed * UINT64_C (0x9e3779b97f4a7c15),
                       .taken_percent = 50 };
  run->config = unit;
  choose_options (&walk, &run->config);
  random_code_make (run->regions, unit.core, &walk.seed);

  FILE *out = open_memstream (&run->stream, &run->stream_size);
  if (!out)
    emu_die ("out of memory");
  walk.encoder = encoder_new (&run->config, out);
  restart (&walk);
  for (size_t i = 0; i < n_events; i++)
    walk_one_event (&walk);
  note_break (&walk);
  encoder_free (walk.encoder);
  emu_close (out);
  return run;
}

struct random_run *
random_run_new (enum encoder_core core, uint32_t seed, size_t n_events,
                bool beyond_opencsd)
{
  struct encoder_config unit
      = { .core = core, .seed = seed, .beyond_opencsd = beyond_opencsd };
  return random_run_new_for (unit, n_events);
}

void
random_run_free (struct random_run *run)
{
  if (!run)
    return;
  free (run->stream);
  free (run->ranges);
  free (run);
}
