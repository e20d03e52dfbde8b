/* A memo of what whole chunks of trace do.  */

#include "config.h"

#include "etm2gcda/decode/fast/chunks.h"

#include <string.h>

#include "etm2gcda/decode/fast/cache-memory.h"

enum
{
  SLOTS_SIZE = N_CHUNK_SLOTS * sizeof (struct chunk),
  STACK_USES_SIZE = N_CHUNK_SLOTS * sizeof (struct chunk_stack_use),
  /* A shorter trace has too few repeats to pay for the learning.  */
  WORTHWHILE_BYTES = 4 * N_CHUNK_SLOTS
};

void
chunks_fini (struct chunks *chunks)
{
  cache_memory_free (chunks->slots, SLOTS_SIZE);
  cache_memory_free (chunks->stack_uses, STACK_USES_SIZE);
  VEC_FINI (&chunks->used);
  VEC_FINI (&chunks->effects);
  VEC_FINI (&chunks->states);
  index_map_fini (&chunks->state_index);
}

void
chunks_expect (struct chunks *chunks, size_t size)
{
  chunks->age += size;
  if (!chunks->slots && chunks->age > WORTHWHILE_BYTES)
    chunks->slots = cache_memory_dense (SLOTS_SIZE);
}

void
chunks_expect_stack (struct chunks *chunks)
{
  if (!chunks->stack_uses)
    chunks->stack_uses = cache_memory_dense (STACK_USES_SIZE);
}

uint32_t
chunks_find_state (struct chunks *chunks, const struct chunk_state *state)
{
  uint64_t hash = 0;
  for (size_t i = 0; i < HISTORY_SIZE; i++)
    hash = (hash ^ hash >> 32 ^ state->history[i]) * 0x9e3779b97f4a7c15U;
  size_t index = index_map_get_pair (&chunks->state_index, hash, state->node);
  if (index == NO_INDEX && !chunks_are_full (chunks))
    {
      index_map_set_pair (&chunks->state_index, hash, state->node,
                          chunks->states.n);
      VEC_PUSH (&chunks->states, *state);
      return (uint32_t)chunks->states.n;
    }

  /* If two states have the same key, only the first gets a number.  */
  const struct chunk_state *known
      = index == NO_INDEX ? NULL : &chunks->states.items[index];
  if (!known
      || memcmp (known->history, state->history, sizeof state->history) != 0
      || memcmp (&known->dialect, &state->dialect, sizeof state->dialect) != 0)
    return 0;
  return (uint32_t)index + 1;
}

void
chunks_add (struct chunks *chunks, struct chunk *slot, struct chunk chunk,
            const struct chunk_effect *effects, size_t n_effects)
{
  *slot = chunk;
  slot->first_effect = (uint32_t)chunks->effects.n;
  for (size_t i = 0; i < n_effects; i++)
    VEC_PUSH (&chunks->effects, effects[i]);
  VEC_PUSH (&chunks->effects, (struct chunk_effect){ .code = EFFECT_END });
  VEC_PUSH (&chunks->used, (uint32_t)(slot - chunks->slots));
}

void
chunks_forget (struct chunks *chunks)
{
  for (size_t i = 0; i < chunks->used.n; i++)
    chunks->slots[chunks->used.items[i]].from = 0;
  chunks->used.n = chunks->effects.n = chunks->states.n = 0;
  chunks->age = chunks->debt = 0;
  index_map_fini (&chunks->state_index);
}
