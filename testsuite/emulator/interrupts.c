/* Find the exceptions of a Cortex-M in the sequence of blocks that ran.  */

#include "config.h"

#include "testsuite/emulator/interrupts.h"

/* Return whether STEP, which is part of HANDLER, is its return.  */
static bool
follow_calls (struct active_handler *handler, const struct step *step)
{
  const struct block *block = step->block;
  if (step->n_insns < block->n_insns
      || (block->last.conditional && step->next->place == block->end_place))
    return false;
  if (block->last.returns && handler->n_calls == 0)
    return true;
  handler->n_calls += block->last.links - block->last.returns;
  return false;
}

/* The run ends inside a handler.  Nothing tells where the interrupted code
   would have gone on, so the trace has a gap there.  */
static void
abandon_handlers (struct interrupts *interrupts)
{
  while (interrupts->n_active)
    {
      size_t index = interrupts->active[--interrupts->n_active].interrupted;
      struct step *step = &interrupts->steps[index];
      const struct block *block = step->block;
      if (step->n_insns == block->n_insns
          && block->last.effect == EFFECT_INDIRECT)
        step->n_insns--;
      step->next = step->handler;
      step->handler = NULL;
    }
}

void
interrupts_step (struct interrupts *interrupts, struct step step,
                 struct tracer *tracer)
{
  const struct block *next = step.next;
  bool enters = next && next->exception
                && !(step.block->last.effect == EFFECT_DIRECT
                     && step.block->target_place == next->place);
  if (!enters && interrupts->n_active == 0)
    {
      tracer_step (tracer, &step);
      return;
    }

  size_t n_active = interrupts->n_active;
  step.leaves_handler
      = n_active && next
        && follow_calls (&interrupts->active[n_active - 1], &step);
  if (enters)
    {
      step.handler = next;
      step.next = NULL;
      if (!step.leaves_handler)
        EMU_PUSH (interrupts->active, interrupts->n_active,
                  (struct active_handler){ interrupts->n_steps, 0 });
    }
  else if (step.leaves_handler)
    {
      size_t index = interrupts->active[--interrupts->n_active].interrupted;
      interrupts->steps[index].next = next;
    }
  EMU_PUSH (interrupts->steps, interrupts->n_steps, step);

  if (!next)
    abandon_handlers (interrupts);
  if (interrupts->n_active)
    return;
  for (size_t i = 0; i < interrupts->n_steps; i++)
    tracer_step (tracer, &interrupts->steps[i]);
  interrupts->n_steps = 0;
}
