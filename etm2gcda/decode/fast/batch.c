/* A batch of the common packets of any protocol.  */

#include "config.h"

#include "etm2gcda/decode/fast/batch.h"

#include "etm2gcda/decode/fast/vector.h"
#include "gcov-io/support/cursor.h"
#include "gcov-io/support/vec.h"

struct batch *
batch_new (void)
{
  if (!vector_is_usable ())
    return NULL;
  struct batch *batch = xcalloc (1, sizeof *batch);
  batch->has_avx2 = vector_has_avx2 ();
  for (unsigned set = 0; set <= UINT8_MAX; set++)
    for (unsigned left = set, n = 0; left; left &= left - 1)
      batch->orders[set][n++] = __builtin_ctz (left);
  for (unsigned format = 0; format < N_ATOM_FORMATS; format++)
    for (unsigned code = 0; code < N_ATOM_CODES; code++)
      {
        struct atoms atoms = atoms_of_code (format, code);
        batch->atoms[format].counts[code] = atoms.count;
        batch->atoms[format].tops[code] = atoms.bits << 1
                                                     << (63 - atoms.count);
      }
  return batch;
}

void
batch_begin (struct batch *batch, const uint8_t *bytes, const uint8_t *end)
{
  batch->bytes = bytes;
  batch->limit = MIN ((size_t)(end - bytes), BATCH_SIZE);
}

static size_t
top_bit (uint64_t bits)
{
  return BATCH_WORD_BITS - 1 - (unsigned)__builtin_clzll (bits);
}

void
batch_end_at (struct batch *batch, size_t offset)
{
  struct batch_word *word = &batch->words[offset / BATCH_WORD_BITS];
  word->starts &= UINT64_MAX >> (~offset % BATCH_WORD_BITS);
  while (!word->starts)
    word--;
  size_t bit = top_bit (word->starts);
  uint64_t kept = (UINT64_C (1) << bit) - 1;
  word->atoms &= kept;
  word->addresses &= kept;
  word->timestamps &= kept;
  batch->size = (size_t)(word - batch->words) * BATCH_WORD_BITS + bit;
}

void
batch_drop_last_atoms (struct batch *batch)
{
  for (size_t i = batch_n_words (batch); i-- > 0;)
    if (batch->words[i].atoms)
      {
        batch_end_at (batch,
                      i * BATCH_WORD_BITS + top_bit (batch->words[i].atoms));
        return;
      }
}

TUNED bool
batch_take_timestamps (struct batch *batch, uint64_t *time, uint64_t limit)
{
  const uint64_t more_bits = 0x8080808080808080U;
  uint64_t now = *time;
  for (size_t i = 0; i < batch_n_words (batch); i++)
    for (uint64_t left = batch->words[i].timestamps; left; left &= left - 1)
      {
        size_t offset = i * BATCH_WORD_BITS + (unsigned)__builtin_ctzll (left);
        uint64_t payload = load_le64 (batch->bytes + offset + 1);
        uint64_t lasts = ~payload & more_bits;
        unsigned n_bits = ((unsigned)__builtin_ctzll (lasts) + 1) / 8 * 7;
        uint64_t next = now >> n_bits << n_bits
                        | batch_join_groups (payload & ~more_bits
                                             & (lasts ^ (lasts - 1)));
        if (next < now || next >= limit)
          {
            batch_end_at (batch, offset);
            return false;
          }
        now = next;
      }
  *time = now;
  return true;
}

TUNED void
batch_gather_codes (struct batch *batch)
{
  uint8_t *to = batch->codes;
  for (size_t i = 0, n_words = batch_n_words (batch); i < n_words; i++)
    {
      const uint8_t *from = batch->codes_at + i * BATCH_WORD_BITS;
      uint64_t atoms = batch->words[i].atoms;
#pragma GCC unroll 8
      for (unsigned bit = 0; bit < BATCH_WORD_BITS; bit += 8)
        {
          uint64_t set = atoms >> bit & UINT8_MAX;
          vector_permute_8 (to, from + bit, batch->orders[set]);
          to += __builtin_popcountll (set);
        }
    }
  batch->n_codes = to - batch->codes;
}

void
batch_update_history (const struct batch *batch,
                      uint64_t history[HISTORY_SIZE])
{
  for (size_t i = 0; i < HISTORY_SIZE; i++)
    history[i] = batch->addrs[batch->n_addrs + HISTORY_SIZE - 1 - i];
}
