/* A memo of what whole chunks of trace do.  */

#include "config.h"

#include "etm2gcda/decode/fast/chunks.h"

#include <string.h>

#include "etm2gcda/decode/fast/cache-memory.h"

enum
{
  SLOTS_SIZE = N_CHUNK_SLOTS * sizeof (struct chunk),
  STACK_USES_SIZE = N_CHUNK_SLOTS * sizeof (struct chunk_stack_use),
  SIGHTED_SIZE = (1 << CHUNK_HASH_BITS) / 8,
  /* A shorter trace has too few repeats to pay for the learning.  */
  WORTHWHILE_BYTES = 4 * N_CHUNK_SLOTS
};

void
chunks_fini (struct chunks *chunks)
{
  cache_memory_free (chunks->slots, SLOTS_SIZE);
  cache_memory_free (chunks->stack_uses, STACK_USES_SIZE);
  free (chunks->sighted);
  VEC_FINI (&chunks->used);
  VEC_FINI (&chunks->effects);
  VEC_FINI (&chunks->states);
  index_map_fini (&chunks->state_index);
  index_map_fini (&chunks->brief_index);
}

void
chunks_expect (struct chunks *chunks, size_t size)
{
  chunks->age += size;
  if (!chunks->slots && chunks->age > WORTHWHILE_BYTES)
    {
      chunks->slots = cache_memory_dense (SLOTS_SIZE);
      chunks->sighted = xcalloc (SIGHTED_SIZE, 1);
    }
}

void
chunks_sight (struct chunks *chunks, uint32_t hash)
{
  if (chunks_have_sighted (chunks, hash))
    return;
  /* Start afresh when one bit in eight is set.  */
  if (++chunks->n_sighted > SIGHTED_SIZE)
    {
      memset (chunks->sighted, 0, SIGHTED_SIZE);
      chunks->n_sighted = 1;
    }
  chunks->sighted[hash / 8] |= 1U << hash % 8;
}

void
chunks_expect_stack (struct chunks *chunks)
{
  if (!chunks->stack_uses)
    chunks->stack_uses = cache_memory_dense (STACK_USES_SIZE);
}

/* Return the brief number of STATE, whose whole number is WHOLE.  */
static uint32_t
brief_number (struct chunks *chunks, const struct chunk_state *state,
              uint32_t whole)
{
  /* It is made from the whole number of the first state that had it.  */
  size_t first = index_map_intern_pair (
      &chunks->brief_index, state->history[0], state->node, whole - 1);
  if (memcmp (&chunks->states.items[first].dialect, &state->dialect,
              sizeof state->dialect)
      != 0)
    return whole;
  return (uint32_t)first + 1 + N_CHUNK_SLOTS;
}

struct chunk_numbers
chunks_find_state (struct chunks *chunks, const struct chunk_state *state)
{
  uint64_t hash = 0;
  for (size_t i = 0; i < HISTORY_SIZE; i++)
    hash = (hash ^ hash >> 32 ^ state->history[i]) * 0x9e3779b97f4a7c15U;
  size_t index = index_map_get_pair (&chunks->state_index, hash, state->node);
  if (index == NO_INDEX && !chunks_are_full (chunks))
    {
      index = chunks->states.n;
      index_map_set_pair (&chunks->state_index, hash, state->node, index);
      VEC_PUSH (&chunks->states, *state);
      chunks->states.items[index].brief
          = brief_number (chunks, state, (uint32_t)index + 1);
    }

  /* If two states have the same key, only the first gets numbers.  */
  const struct chunk_state *known
      = index == NO_INDEX ? NULL : &chunks->states.items[index];
  if (!known
      || memcmp (known->history, state->history, sizeof state->history) != 0
      || memcmp (&known->dialect, &state->dialect, sizeof state->dialect) != 0)
    return (struct chunk_numbers){ 0 };
  return (struct chunk_numbers){ (uint32_t)index + 1, known->brief };
}

void
chunks_add (struct chunks *chunks, struct chunk *slot, struct chunk chunk,
            const struct chunk_effect *effects, size_t n_effects)
{
  *slot = chunk;
  VEC_PUSH (&chunks->used,
            (struct used_chunk){ (uint32_t)(slot - chunks->slots),
                                 (uint32_t)chunks->effects.n });
  for (size_t i = 0; i < n_effects; i++)
    VEC_PUSH (&chunks->effects, effects[i]);
  VEC_PUSH (&chunks->effects, (struct chunk_effect){ .code = EFFECT_END });
}

void
chunks_forget (struct chunks *chunks)
{
  for (size_t i = 0; i < chunks->used.n; i++)
    chunks->slots[chunks->used.items[i].slot].from = 0;
  chunks->used.n = chunks->effects.n = chunks->states.n = 0;
  chunks->age = chunks->debt = 0;
  index_map_fini (&chunks->state_index);
  index_map_fini (&chunks->brief_index);
}
