/* Find where the packets of a batch start, a vector of bytes at a time.

   The next packet cannot be found before the size of this one is known.  So a
   protocol first says what each byte would be if a packet started there, which
   it can do for all at once.  Each byte then points to the next packet, and
   four rounds of following those pointers, twice as far in each round, give
   the packets that any byte of a lane leads to.  */

#ifndef ETM2GCDA_DECODE_FAST_SURVEY_H
#define ETM2GCDA_DECODE_FAST_SURVEY_H

#include "etm2gcda/decode/fast/batch.h"
#include "etm2gcda/decode/fast/vector.h"

/* What each of some bytes would be if a packet started there.  */
struct survey_guess
{
  byte_vector sizes; /* 0 for a packet that a batch cannot hold.  */
  byte_vector is_atoms, is_address, is_timestamp;
  /* These go into CODES_AT and FORMS_AT of the batch.  */
  byte_vector codes, forms;
};

/* A survey in progress.  It starts as all zeros.  */
struct survey
{
  size_t offset;          /* The current word starts here in the batch.  */
  size_t entry;           /* A packet starts this far into the next vector.  */
  struct batch_word word; /* What is known of the current word.  */
  uint64_t strangers;     /* The packets in WORD that a batch cannot hold.  */
};

/* Return a bit for each packet that starts in a vector whose bytes have SIZES.
   The first is at *ENTRY; set that for the next vector.  */
static TUNED_INLINE uint64_t
survey_find_starts (byte_vector sizes, size_t *entry)
{
  /* A pointer is offset so that its top bit is set if it leaves the lane.  */
  static const uint8_t selves[]
      = { 0x70, 0x71, 0x72, 0x73, 0x74, 0x75, 0x76, 0x77,
          0x78, 0x79, 0x7a, 0x7b, 0x7c, 0x7d, 0x7e, 0x7f };
  static const uint8_t bits[8 + LANE_SIZE]
      = { [8] = 1, 2, 4, 8, 16, 32, 64, 128 };
  byte_vector next
      = vector_table (selves) + vector_max (sizes, (byte_vector){ 0 } + 1);
  byte_vector low = vector_table (bits + 8), high = vector_table (bits);
#pragma GCC unroll 4
  for (unsigned reach = 1; reach < LANE_SIZE; reach *= 2)
    {
      low |= vector_look_up (low, next);
      high |= vector_look_up (high, next);
      next = vector_max (next, vector_look_up (next, next));
    }

  uint8_t lows[VECTOR_SIZE], highs[VECTOR_SIZE], exits[VECTOR_SIZE];
  vector_store (lows, low);
  vector_store (highs, high);
  vector_store (exits, next % LANE_SIZE);
  uint64_t starts = 0;
#pragma GCC unroll 2
  for (size_t lane = 0; lane < VECTOR_SIZE; lane += LANE_SIZE)
    {
      size_t at = lane + *entry;
      starts |= (lows[at] | (uint64_t)highs[at] << 8) << lane;
      *entry = exits[at];
    }
  return starts;
}

/* Add GUESS, for the vector at offset PART of the current word, to SURVEY.  */
static TUNED_INLINE void
survey_add (struct survey *survey, struct batch *batch, unsigned part,
            struct survey_guess guess)
{
  struct batch_word *word = &survey->word;
  vector_store (batch->codes_at + survey->offset + part, guess.codes);
  vector_store (batch->forms_at + survey->offset + part, guess.forms);
  word->starts |= survey_find_starts (guess.sizes, &survey->entry) << part;
  word->atoms |= (uint64_t)vector_bits (guess.is_atoms) << part;
  word->addresses |= (uint64_t)vector_bits (guess.is_address) << part;
  word->timestamps |= (uint64_t)vector_bits (guess.is_timestamp) << part;
  survey->strangers |= (uint64_t)vector_bits ((byte_vector)(guess.sizes == 0))
                       << part;
}

/* Every vector of the current word has been added.  Return whether BATCH goes
   on in the next word; if not, set its size.  */
static TUNED_INLINE bool
survey_next_word (struct survey *survey, struct batch *batch)
{
  struct batch_word word = survey->word;
  uint64_t strangers = survey->strangers & word.starts;
  batch->words[survey->offset / BATCH_WORD_BITS]
      = (struct batch_word){ word.starts, word.atoms & word.starts,
                             word.addresses & word.starts,
                             word.timestamps & word.starts };
  size_t end = survey->offset
               + (strangers ? (unsigned)__builtin_ctzll (strangers)
                            : BATCH_WORD_BITS);
  *survey = (struct survey){ .offset = survey->offset + BATCH_WORD_BITS,
                             .entry = survey->entry };
  if (!strangers && end <= batch->limit)
    return true;
  batch_end_at (batch, end < batch->limit ? end : batch->limit);
  return false;
}

/* Return for each byte at BYTES the size of a field that starts there, in
   which each byte but the last has its top bit set.  A field of more than
   LONGEST bytes is given as LONGEST + 1.  */
static TUNED_INLINE byte_vector
survey_field_sizes (const uint8_t *bytes, unsigned longest)
{
  byte_vector goes_on = ~(byte_vector){ 0 }, sizes = -goes_on;
#pragma GCC unroll 8
  for (unsigned i = 0; i < longest; i++)
    {
      goes_on &= vector_has_top (vector_load (bytes + i));
      sizes -= goes_on;
    }
  return sizes;
}

/* Return whether each of SIZES is at most LONGEST.  */
static TUNED_INLINE byte_vector
survey_fits (byte_vector sizes, int8_t longest)
{
  return (byte_vector)((signed_vector)sizes <= longest);
}

/* Start the addresses of BATCH with HISTORY, which has the newest first.  */
static inline void
survey_recall (struct batch *batch, const uint64_t history[HISTORY_SIZE])
{
  for (size_t i = 0; i < HISTORY_SIZE; i++)
    batch->addrs[HISTORY_SIZE - 1 - i] = history[i];
}

/* Return how many of ATOMS start at or before the lowest bit of ADDRESSES.  */
static TUNED_INLINE size_t
survey_count_atoms (uint64_t atoms, uint64_t addresses)
{
  return (unsigned)__builtin_popcountll (atoms
                                         & (addresses ^ (addresses - 1)));
}

#endif
