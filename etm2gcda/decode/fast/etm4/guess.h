/* Say what each byte of ETMv4 and ETE would be if a packet started there, and
   survey a batch by that.  What this makes of a packet must be what packet.c
   does.  It is compiled once for each size of vector.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_GUESS_H
#define ETM2GCDA_DECODE_FAST_ETM4_GUESS_H

#include "etm2gcda/decode/fast/etm4/packet.h"
#include "etm2gcda/decode/fast/survey.h"

/* Return what the bytes at BYTES would be, of atoms and addresses.  */
static TUNED_INLINE struct survey_guess
guess_flow (const uint8_t *bytes)
{
  /* By the header's low bits.  A short address may have one byte more.  */
  static const uint8_t sizes[]
      = { 1, 1, 1, 0, 0, 2, 2, 0, 0, 0, 5, 5, 0, 9, 9, 0 };
  byte_vector header = vector_load (bytes), low = header & 15;
  byte_vector has_more = vector_has_top (vector_load (bytes + 1));
  byte_vector is_address = vector_matches (header, 0xf0, HEADER_MATCH);
  byte_vector is_atoms = vector_matches (header, HEADER_ATOMS, HEADER_ATOMS);
  byte_vector size = vector_look_up (vector_table (sizes), low) & is_address;
  size -= (byte_vector)(size == 2) & has_more;
  return (struct survey_guess){ .sizes = size - is_atoms,
                                .is_atoms = is_atoms,
                                .is_address = is_address,
                                .codes = header % N_ATOM_CODES,
                                .forms = low | (has_more & 16) };
}

/* The asides that a dialect has, by the low bits of a header below 0x10.  */
struct aside_tables
{
  byte_vector fixed_sizes; /* The size, apart from fields.  */
  byte_vector n_fields;    /* The number of fields of varying size.  */
  byte_vector has_commits;
};

static TUNED_INLINE struct aside_tables
aside_tables_of (const struct dialect *dialect)
{
  const uint8_t commit = dialect->cycles_have_commit;
  const uint8_t fixed_sizes[LANE_SIZE]
      = { [HEADER_TIMESTAMP] = 1,
          [HEADER_TIMESTAMP + 1] = 1,
          [HEADER_FUNCTION_RETURN] = dialect->is_m_profile,
          [HEADER_CYCLES_2] = 2,
          [HEADER_CYCLES_2 + 1] = 2,
          [HEADER_CYCLES_1] = 1,
          [HEADER_CYCLES_1 + 1] = 1 };
  const uint8_t n_fields[LANE_SIZE] = { [HEADER_TIMESTAMP] = 1,
                                        [HEADER_TIMESTAMP + 1] = 2,
                                        [HEADER_CYCLES_1] = 1 + commit,
                                        [HEADER_CYCLES_1 + 1] = commit };
  return (struct aside_tables){ vector_table (fixed_sizes),
                                vector_table (n_fields),
                                (byte_vector){ 0 }
                                    - (uint8_t)dialect->revises_atoms };
}

/* Add to GUESS the asides that could start at BYTES.  */
static TUNED_INLINE void
guess_asides (struct survey_guess *guess, const uint8_t *bytes,
              const struct aside_tables *tables)
{
  enum
  {
    /* No count is longer, and a batch takes no longer pair of fields.  */
    LONGEST_COUNT = 3,
    LONGEST_FIELDS = BATCH_TIMESTAMP_MAX + 1
  };
  /* The sizes of the first field, and of the first two.  */
  byte_vector in_one = ~(byte_vector){ 0 }, in_two = in_one;
  byte_vector one = -in_one, two = one;
#pragma GCC unroll 8
  for (unsigned i = 1; i <= LONGEST_FIELDS; i++)
    {
      byte_vector has_more = vector_has_top (vector_load (bytes + i));
      in_two = in_one | (in_two & has_more);
      in_one &= has_more;
      one -= in_one;
      two -= in_two;
    }

  byte_vector header = vector_load (bytes);
  /* This index has its top bit set unless the header is below 0x10.  */
  byte_vector index = vector_max (header, header + 0x70);
  byte_vector is_commit
      = (byte_vector)(header == HEADER_COMMIT) & tables->has_commits;
  byte_vector n_fields = vector_look_up (tables->n_fields, index) - is_commit;
  byte_vector has_one = (byte_vector)(n_fields == 1);
  byte_vector has_two = (byte_vector)(n_fields == 2);
  byte_vector is_timestamp = vector_matches (header, 0xfe, HEADER_TIMESTAMP);
  byte_vector is_long
      = ((has_one | has_two)
         & ~(survey_fits (one, LONGEST_COUNT)
             | (is_timestamp & survey_fits (one, BATCH_TIMESTAMP_MAX))))
        | (has_two & (in_two | ~survey_fits (two - one, LONGEST_COUNT)));
  byte_vector is_one_byte
      = vector_matches (header, 0xf0, HEADER_CYCLES_3)
        | vector_matches (header, 0xf0, HEADER_EVENT)
        | vector_matches (header, 0xf7, HEADER_SAME_CONTEXT);
  guess->sizes
      |= (vector_look_up (tables->fixed_sizes, index)
          - (is_commit | is_one_byte) + (one & has_one) + (two & has_two))
         & ~is_long;
  guess->is_timestamp = is_timestamp;
}

static TUNED_INLINE void
survey_with (struct batch *batch, const struct aside_tables *tables)
{
  struct survey survey = { 0 };
  do
#pragma GCC unroll 4
    for (unsigned part = 0; part < BATCH_WORD_BITS; part += VECTOR_SIZE)
      {
        const uint8_t *bytes = batch->bytes + survey.offset + part;
        struct survey_guess guess = guess_flow (bytes);
        if (tables)
          guess_asides (&guess, bytes, tables);
        survey_add (&survey, batch, part, guess);
      }
  while (survey_next_word (&survey, batch));
}

/* Act as the SURVEY of struct protocol.  */
static TUNED_INLINE void
survey_batch (struct batch *batch, const struct dialect *dialect,
              bool has_asides)
{
  /* Each call becomes a loop of its own.  */
  if (has_asides)
    {
      struct aside_tables tables = aside_tables_of (dialect);
      survey_with (batch, &tables);
    }
  else
    survey_with (batch, NULL);
}

#endif
