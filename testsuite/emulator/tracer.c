/* Turn the steps of a run into the encoder's events.  An instruction is
   counted when the event after it is traced, as that is when a decoder learns
   of it.  */

#include "config.h"

#include "testsuite/emulator/tracer.h"

enum
{
  /* Cortex-M exception numbers, and their types in trace.  */
  NUMBER_IRQ8 = 24,
  TYPE_IRQ8 = 0x208
};

static bool
is_at (const struct block *block, uint64_t link_addr)
{
  return block->mapping
         && ((block->place - block->mapping->bias) | 1) == (link_addr | 1);
}

/* An event has led to NEXT: start or stop tracing if it is time.  */
static inline void
check_window (struct tracer *tracer, const struct block *next)
{
  if (!next)
    return;
  if (tracer->started)
    tracer->stopped
        |= (tracer->stop && tracer->n_insns >= tracer->stop)
           || (tracer->stop_at && is_at (next, tracer->stop_at))
           || (tracer->byte_limit && tracer->encoder
               && encoder_size (tracer->encoder) >= tracer->byte_limit);
  else if (tracer->n_insns >= tracer->start
           && (!tracer->start_at || is_at (next, tracer->start_at)))
    {
      tracer->started = true;
      if (tracer->encoder)
        encoder_on (tracer->encoder, next->place);
    }
}

void
tracer_begin (struct tracer *tracer, const struct block *first)
{
  check_window (tracer, first);
}

/* Add one to *COUNTER if the next event is traced.  */
static inline void
count_later (struct tracer *tracer, uint64_t *counter)
{
  if (tracer->n_pending == tracer->max_pending)
    EMU_PUSH (tracer->pending, tracer->max_pending, NULL);
  tracer->pending[tracer->n_pending++] = counter;
}

/* The first N_INSNS instructions of BLOCK ran.  */
static inline void
add_pending (struct tracer *tracer, struct block *block, unsigned n_insns)
{
  if (n_insns == 0)
    return;
  tracer->n_insns += n_insns;
  count_later (tracer, &block->insns[n_insns - 1].stops);
  for (unsigned i = 0; block->has_conditions && i < n_insns; i++)
    if (block->insns[i].failed)
      count_later (tracer, &block->insns[i].failures);
  if (tracer->encoder && encoder_needs_insns (tracer->encoder))
    for (unsigned i = 0; i < n_insns; i++)
      encoder_insn (tracer->encoder, block->insns[i].place,
                    !block->insns[i].failed);
}

static inline void
sample (struct tracer *tracer, const struct step *step, unsigned n_insns,
        bool branched)
{
  if (tracer->sampler && tracer->started)
    sampler_step (tracer->sampler, step->block, n_insns, branched, step->next);
}

/* An event, TRACED or not, has led to NEXT, which may be NULL.  */
static inline void
end_event (struct tracer *tracer, bool traced, const struct block *next)
{
  for (size_t i = 0; traced && i < tracer->n_pending; i++)
    ++*tracer->pending[i];
  tracer->n_pending = 0;
  check_window (tracer, next);
}

static void
count_edge (struct block *from, const struct block *to)
{
  for (size_t i = 0; i < from->n_edges; i++)
    if (from->edges[i].to == to)
      {
        from->edges[i].count++;
        return;
      }
  EMU_PUSH (from->edges, from->n_edges, (struct block_edge){ to, 1 });
}

static inline void
trace_waypoint (struct tracer *tracer, const struct step *step,
                enum waypoint kind)
{
  struct block *block = step->block;
  bool branches = kind == WAYPOINT_DIRECT || kind == WAYPOINT_INDIRECT;
  uint64_t next = step->next ? step->next->place : ENCODER_TAIL_CHAIN;
  uint64_t link = branches && block->last.links ? block->end_place : 0;
  sample (tracer, step, step->n_insns, branches);
  if (tracer->counts_conditions && kind == WAYPOINT_NOT_TAKEN)
    count_later (tracer, &block->insns[block->n_insns - 1].failures);
  if (tracer->encoder && encoder_omits (tracer->encoder, kind))
    {
      check_window (tracer, step->next);
      return;
    }
  if (tracer->encoder && step->leaves_handler)
    encoder_set_exc_return (tracer->encoder, step->exc_return);

  bool traced = tracer->encoder
                    ? encoder_waypoint (tracer->encoder, kind, next, link)
                    : tracer->started;
  if (tracer->counts_branches && traced && branches)
    count_edge (block, step->next);
  end_event (tracer, traced, step->next);
}

/* An exception of TYPE took the core out of the traced code before the
   instruction at PLACE.  It came back to NEXT, unless that is NULL.  */
static void
trace_absence (struct tracer *tracer, unsigned type, uint64_t place,
               const struct block *next)
{
  bool traced = tracer->encoder ? encoder_hidden_exception (
                    tracer->encoder, type, place, next ? next->place : 0)
                                : tracer->started;
  end_event (tracer, traced, next);
}

static void
trace_handler (struct tracer *tracer, const struct step *step)
{
  unsigned number = step->handler->exception;
  unsigned type
      = number < NUMBER_IRQ8 ? number : TYPE_IRQ8 + number - NUMBER_IRQ8;
  uint64_t place = step->next ? step->next->place : ENCODER_TAIL_CHAIN;
  bool traced = tracer->encoder ? encoder_exception (
                    tracer->encoder, type, place, step->handler->place)
                                : tracer->started;
  end_event (tracer, traced, step->handler);
}

/* If the last instruction of STEP's block is a waypoint that can have led to
   the next block, set *KIND and return true.  */
static inline bool
explain (const struct step *step, enum waypoint *kind)
{
  const struct block *block = step->block;
  uint64_t next = step->next ? step->next->place : 0;
  bool falls = next == block->end_place;
  if (step->leaves_handler)
    *kind = WAYPOINT_EXCEPTION_RETURN;
  else if (block->last.effect == EFFECT_DIRECT && next == block->target_place)
    *kind = WAYPOINT_DIRECT;
  else if (block->last.effect == EFFECT_INDIRECT && next
           && !(falls && block->last.conditional))
    *kind = WAYPOINT_INDIRECT;
  else if (!falls)
    return false;
  else if (block->last.effect == EFFECT_BARRIER)
    *kind = WAYPOINT_BARRIER;
  else
    *kind = WAYPOINT_NOT_TAKEN;
  return true;
}

/* Trace STEP, which ran no waypoint and stopped before PLACE.  */
static void
trace_straight (struct tracer *tracer, const struct step *step, uint64_t place)
{
  add_pending (tracer, step->block, step->n_insns);
  sample (tracer, step, step->n_insns, false);
  if (step->block->last.effect == EFFECT_SVC && !step->handler
      && place == step->block->end_place
      && !step->block->insns[step->n_insns - 1].failed)
    trace_absence (tracer, EXCEPTION_CALL, place, step->next);
  else if (!step->next || step->next->place != place)
    trace_absence (tracer, EXCEPTION_IRQ, place, step->next);
}

void
tracer_step (struct tracer *tracer, const struct step *step)
{
  struct block *block = step->block;
  enum waypoint kind;
  if (tracer->stopped)
    return;

  if (step->n_insns < block->n_insns)
    trace_straight (tracer, step, block->insns[step->n_insns].place);
  else if (block->last.effect == EFFECT_NONE
           || block->last.effect == EFFECT_SVC)
    trace_straight (tracer, step, block->end_place);
  else if (explain (step, &kind))
    {
      add_pending (tracer, block, step->n_insns);
      trace_waypoint (tracer, step, kind);
    }
  else
    {
      /* A signal hides what the branch did, so the trace stops short of it. */
      add_pending (tracer, block, step->n_insns - 1);
      sample (tracer, step, step->n_insns - 1, false);
      trace_absence (tracer, EXCEPTION_IRQ,
                     block->insns[step->n_insns - 1].place, step->next);
    }

  if (step->handler && !tracer->stopped)
    trace_handler (tracer, step);
}
