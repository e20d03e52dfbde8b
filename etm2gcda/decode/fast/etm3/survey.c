/* Read the common packets of ETMv3 and PTM into a batch.  What this makes of a
   packet must be what packet.c does.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm3/survey.h"

#include "etm2gcda/decode/fast/etm3/guess.h"
#include "gcov-io/support/cursor.h"

TUNED void
etm3_survey (struct batch *batch, const struct dialect *dialect,
             bool has_asides)
{
  if (MAY_HAVE_AVX2 && batch->has_avx2)
    etm3_survey_avx2 (batch, dialect, has_asides);
  else
    survey_batch (batch, dialect, has_asides);
}

/* While a batch is read, an address is kept as its five bytes would have it,
   without their top bits.  A short address then replaces the low bits of that
   in either instruction set.  Bit 0 is set, and bit 32 says that it is T32. */

static inline uint64_t
sent_of_code_addr (uint64_t addr)
{
  return addr & 1 ? addr | UINT64_C (1) << 32 : addr >> 1 | 0x80000001;
}

static inline uint64_t
code_addr_of_sent (uint64_t sent)
{
  return (uint32_t)(sent >> 32 ? sent : 2 * sent - 2);
}

/* For each form: the bits of its bytes that count, and the bits that stay.  */
#define FORM(size, n_bits)                                                    \
  {                                                                           \
    UINT64_C (0x7f7f7f7f7f) >> 8 * (ETM3_ADDRESS_MAX - (size)),               \
        UINT64_MAX << (n_bits)                                                \
  }
static const struct
{
  uint64_t given, kept;
} forms[N_FORMS]
    = { [1] = FORM (1, 7), FORM (2, 14), FORM (3, 21),
        FORM (4, 28),      FORM (5, 35), [FORM_HAS_FLAG + 1] = FORM (1, 7),
        FORM (2, 13),      FORM (3, 20), FORM (4, 27),
        FORM (5, 35) };
#undef FORM

/* Return the address of FORM at BYTES, which comes after SENT.  */
static inline uint64_t
apply_form (size_t form, const uint8_t *bytes, uint64_t sent)
{
  return (sent & forms[form].kept)
         | batch_join_groups (load_le64 (bytes) & forms[form].given);
}

uint64_t
etm3_address_at (const struct batch *batch, size_t offset,
                 const struct walk_state *state, size_t *base)
{
  *base = 0;
  return code_addr_of_sent (
      apply_form (batch->forms_at[offset], batch->bytes + offset,
                  sent_of_code_addr (state->history[0])));
}

TUNED void
etm3_read_addresses (struct batch *batch, const struct walk_state *state)
{
  uint64_t sent = sent_of_code_addr (state->history[0]);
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
          sent = apply_form (forms_at[bit], bytes + bit, sent);
          batch->addrs[HISTORY_SIZE + n] = code_addr_of_sent (sent);
          batch->ends[n++] = n_codes + survey_count_atoms (atoms, left);
        }
      n_codes += (unsigned)__builtin_popcountll (atoms);
    }
  batch->n_addrs = n;
}
