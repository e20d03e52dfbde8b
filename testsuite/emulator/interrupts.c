/* Find the exceptions of a Cortex-M in the sequence of blocks that ran.  */

#include "config.h"

#include "testsuite/emulator/interrupts.h"

#include "testsuite/emulator/cpu.h"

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

/* Return a block that has nothing but the place PLACE and its mapping.  */
static const struct block *
stand_in (struct interrupts *interrupts, uint64_t place)
{
  struct block **chain
      = &interrupts->stand_ins[place / 2 % INTERRUPTS_N_CHAINS];
  for (const struct block *block = *chain; block; block = block->older)
    if (block->place == place)
      return block;
  struct block *block = emu_alloc (sizeof *block);
  block->place = place;
  block->mapping = guest_find (interrupts->guest, place, NULL);
  block->older = *chain;
  return *chain = block;
}

void
interrupts_step (struct interrupts *interrupts, struct step step,
                 struct tracer *tracer)
{
  const struct block *next = step.next;
  bool enters = next && next->exception
                && !(step.block->last.effect == EFFECT_DIRECT
                     && step.block->target_place == next->place);
  if (interrupts->n_active && next
      && follow_calls (&interrupts->active[interrupts->n_active - 1], &step))
    {
      step.leaves_handler = true;
      step.exc_return = interrupts->active[--interrupts->n_active].exc_return;
    }
  if (enters)
    {
      step.handler = next;
      step.next = step.leaves_handler
                      ? NULL
                      : stand_in (interrupts, cpu_stacked_return () | 1);
      EMU_PUSH (interrupts->active, interrupts->n_active,
                (struct active_handler){ cpu_exc_return (), 0 });
    }
  tracer_step (tracer, &step);
}
