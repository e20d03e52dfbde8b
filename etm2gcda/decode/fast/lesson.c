/* Take the packets of a chunk one at a time, and note what they count.  Only
   what the tables know can be noted, so a chunk that holds something new is
   learnt when it comes again.  */

#include "config.h"

#include "etm2gcda/decode/fast/lesson.h"

#include "etm2gcda/decode/fast/advance.h"
#include "etm2gcda/decode/fast/context.h"

static void
note (struct lesson *lesson, uint32_t node, unsigned code)
{
  lesson->is_whole &= lesson->n_effects < LESSON_MAX_EFFECTS;
  if (lesson->is_whole)
    lesson->effects[lesson->n_effects++] = (struct chunk_effect){ node, code };
}

/* Follow the atom packet CODE, which no step can hold.  */
static bool
give_up (struct lesson *lesson, struct walk *walk, unsigned code)
{
  lesson->is_whole = false;
  return advance_code (walk, code);
}

static bool
take_step (struct lesson *lesson, struct walk *walk, unsigned code)
{
  struct step *step = &walk->tables->steps[code][walk->node];
  if (!step->next && !tables_fill_step (walk->tables, walk->node, code, false))
    return give_up (lesson, walk, code);
  note (lesson, walk->node, code);
  step->count += (uint32_t)walk->delta;
  walk->node = step->next;
  return true;
}

/* Note that the code address ADDR is pushed, or popped if not IS_PUSH.  */
static void
note_entry (struct lesson *lesson, uint64_t addr, bool is_push)
{
  struct chunk_stack_use *use = &lesson->stack_use;
  if (!is_push && use->n_pushes)
    use->n_pushes--;
  else if (use->n_pops + use->n_pushes == CHUNK_MAX_ENTRIES)
    lesson->is_whole = false;
  else
    {
      use->entries[use->n_pops + use->n_pushes] = addr;
      use->n_pushes += is_push;
      use->n_pops += !is_push;
    }
}

/* Do what STEP does to the return stack, and go to the node after it.  */
static void
work_stack (struct lesson *lesson, struct walk *walk,
            const struct stack_step *step)
{
  struct graph *graph = &walk->tables->graph;
  struct return_stack *stack = &walk->state->stack;
  struct chunk_stack_use *use = &lesson->stack_use;
  use->peak = MAX (use->peak, use->n_pushes - use->n_pops + step->peak);
  stack->depth = MIN (stack->depth, RETURN_STACK_SIZE - (unsigned)step->peak);
  walk->node = step->next;
  if (step->growth > 0)
    {
      return_stack_push (stack, graph->nodes.items[step->pushed].start);
      note_entry (lesson, *return_stack_entry (stack, 0), true);
    }
  else if (step->pops)
    {
      uint64_t addr = *return_stack_entry (stack, 0);
      stack->top--;
      stack->depth--;
      note_entry (lesson, addr, false);
      walk->node = graph_block (graph, here (walk)->place, addr);
      tables_count_return (walk->tables, step->next, walk->node, walk->delta);
      note (lesson, step->next, EFFECT_RETURN);
      note (lesson, walk->node, EFFECT_TARGET);
    }
}

static bool
take_stack_steps (struct lesson *lesson, struct walk *walk, unsigned code)
{
  while (code != NO_REST)
    {
      struct stack_step *step = &walk->tables->stack_steps[code][walk->node];
      if ((!step->next
           && !tables_fill_step (walk->tables, walk->node, code, true))
          || step->pops > walk->state->stack.depth)
        return give_up (lesson, walk, code);
      note (lesson, walk->node, EFFECT_STACK_STEP + code);
      step->count += (uint32_t)walk->delta;
      work_stack (lesson, walk, step);
      code = step->rest;
    }
  return true;
}

static bool
take_address (struct lesson *lesson, struct walk *walk, uint64_t addr)
{
  struct arrival *arrival
      = arrivals_slot (&walk->tables->arrivals, walk->node, addr);
  context_add_address (walk->state, addr);
  if (!arrival->from)
    {
      lesson->is_whole = false;
      return advance_address (walk, addr);
    }
  note (lesson, arrival->from, EFFECT_ARRIVAL);
  note (lesson, arrival->to, EFFECT_TARGET);
  arrival->count += walk->delta;
  walk->node = arrival->to;
  return true;
}

/* Return the bits for the offsets from START up to END, which lie in the word
   LOW and perhaps in the word HIGH after it.  */
static uint64_t
bits_between (uint64_t low, uint64_t high, size_t start, size_t end)
{
  size_t shift = start % BATCH_WORD_BITS;
  return (low >> shift | high << 1 << (BATCH_WORD_BITS - 1 - shift))
         & ((UINT64_C (1) << (end - start)) - 1);
}

bool
lesson_take (struct lesson *lesson, struct walk *walk,
             const struct protocol *protocol, size_t start, size_t end)
{
  const struct batch *batch = walk->setting->batch;
  lesson->n_effects = 0;
  lesson->stack_use = (struct chunk_stack_use){ 0 };
  const struct batch_word *low = &batch->words[start / BATCH_WORD_BITS];
  const struct batch_word *high = &batch->words[(end - 1) / BATCH_WORD_BITS];
  uint64_t atoms = bits_between (low->atoms, high->atoms, start, end);
  uint64_t addresses
      = bits_between (low->addresses, high->addresses, start, end);
  /* The same timestamp does not come again.  */
  lesson->is_whole
      = !bits_between (low->timestamps, high->timestamps, start, end);
  lesson->needs_history = false;
  size_t n_addrs = 0;
  bool ok = true;
  for (uint64_t left = atoms | addresses; ok && left; left &= left - 1)
    {
      size_t at = start + (unsigned)__builtin_ctzll (left);
      if (atoms & left & -left)
        ok = walk->dialect->return_stack
                 ? take_stack_steps (lesson, walk, batch->codes_at[at])
                 : take_step (lesson, walk, batch->codes_at[at]);
      if (ok && addresses & left & -left)
        {
          size_t base;
          ok = take_address (
              lesson, walk,
              protocol->address_at (batch, at, walk->state, &base));
          lesson->needs_history |= base > n_addrs++;
        }
    }
  lesson->needs_history |= n_addrs < HISTORY_SIZE - 1;
  return ok;
}

bool
lesson_skip (struct walk *walk, const struct protocol *protocol, size_t start,
             size_t end)
{
  const struct batch *batch = walk->setting->batch;
  const struct batch_word *low = &batch->words[start / BATCH_WORD_BITS];
  const struct batch_word *high = &batch->words[(end - 1) / BATCH_WORD_BITS];
  uint64_t atoms = bits_between (low->atoms, high->atoms, start, end);
  uint64_t addresses
      = bits_between (low->addresses, high->addresses, start, end);
  struct step *const *rows = walk->tables->steps;
  const uint8_t *codes = batch->codes_at + start;
  const uint32_t delta = (uint32_t)walk->delta;
  struct lesson unused;
  if (walk->dialect->return_stack)
    return lesson_take (&unused, walk, protocol, start, end);
  for (;; addresses &= addresses - 1)
    {
      /* The atoms up to the next address, or all if there is none.  */
      uint64_t run = atoms & (addresses ^ (addresses - 1));
      size_t node = walk->node;
      for (atoms ^= run; run; run &= run - 1)
        {
          size_t at = (unsigned)__builtin_ctzll (run);
          struct step *step = &rows[codes[at]][node];
          if (!LIKELY (step->next))
            {
              walk->node = (uint32_t)node;
              return lesson_take (&unused, walk, protocol, start + at, end);
            }
          step->count += delta;
          node = step->next;
        }
      walk->node = (uint32_t)node;
      if (!addresses)
        return true;
      size_t base, at = start + (unsigned)__builtin_ctzll (addresses);
      uint64_t addr = protocol->address_at (batch, at, walk->state, &base);
      unused.is_whole = false;
      unused.n_effects = 0;
      if (!take_address (&unused, walk, addr))
        return false;
    }
}
