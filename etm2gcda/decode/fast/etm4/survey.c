/* Read the common packets of ETMv4 and ETE into a batch.  What this makes of a
   packet must be what packet.c does.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm4/survey.h"

#include "etm2gcda/decode/fast/etm4/guess.h"

TUNED void
etm4_survey (struct batch *batch, const struct dialect *dialect,
             bool has_asides)
{
  if (MAY_HAVE_AVX2 && batch->has_avx2)
    etm4_survey_avx2 (batch, dialect, has_asides);
  else
    survey_batch (batch, dialect, has_asides);
}

TUNED void
etm4_read_addresses (struct batch *batch, const struct walk_state *state)
{
  const struct address_form *forms = etm4_address_forms (state->is_64_bit);
  size_t n = 0, n_codes = 0;
  survey_recall (batch, state->history);
  for (size_t i = 0, n_words = batch_n_words (batch); i < n_words; i++)
    {
      const uint8_t *bytes = batch->bytes + i * BATCH_WORD_BITS;
      const uint8_t *forms_at = batch->forms_at + i * BATCH_WORD_BITS;
      uint64_t atoms = batch->words[i].atoms;
      for (uint64_t left = batch->words[i].addresses; left; left &= left - 1)
        {
          size_t bit = (unsigned)__builtin_ctzll (left);
          const struct address_form *form = &forms[forms_at[bit]];
          uint64_t *newest = &batch->addrs[n + HISTORY_SIZE - 1];
          newest[1]
              = etm4_apply_form (form, bytes + bit, *(newest - form->base));
          batch->ends[n++] = n_codes + survey_count_atoms (atoms, left);
        }
      n_codes += (unsigned)__builtin_popcountll (atoms);
    }
  batch->n_addrs = n;
}

uint64_t
etm4_address_at (const struct batch *batch, size_t offset,
                 const struct walk_state *state, size_t *base)
{
  const struct address_form *form
      = &etm4_address_forms (state->is_64_bit)[batch->forms_at[offset]];
  *base = form->base;
  return etm4_apply_form (form, batch->bytes + offset,
                          state->history[form->base]);
}
