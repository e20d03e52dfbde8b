/* Say what each byte of ETMv3 and PTM would be if a packet started there, and
   survey a batch by that.  What this makes of a packet must be what packet.c
   does.  It is compiled once for each size of vector.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM3_GUESS_H
#define ETM2GCDA_DECODE_FAST_ETM3_GUESS_H

#include "etm2gcda/decode/fast/etm3/packet.h"
#include "etm2gcda/decode/fast/survey.h"

enum
{
  /* The form of an address is its size, plus this if its last byte has the
     flag that can announce an exception.  */
  FORM_HAS_FLAG = 8,
  N_FORMS = FORM_HAS_FLAG + ETM3_ADDRESS_MAX + 1,
  /* A batch takes no longer cycle count.  */
  LONGEST_COUNT = 4
};

/* The facts of a dialect, each as all ones or all zeros.  */
struct facts
{
  byte_vector is_ptm, is_timed_etm3, alternative_branches;
};

/* Return what the bytes at BYTES would be, of atoms and plain branches, if a
   PTM had no cycle counts.  */
static TUNED_INLINE struct survey_guess
guess_flow (const uint8_t *bytes, const struct facts *facts)
{
  byte_vector header = vector_load (bytes);
  byte_vector is_branch = vector_matches (header, 1, 1);

  /* Find the size of an address, and whether it ends in the flag.  */
  byte_vector goes_on = vector_has_top (header);
  byte_vector size = 1 - goes_on, has_flag = { 0 };
#pragma GCC unroll 4
  for (unsigned i = 1; i < ETM3_ADDRESS_MAX - 1; i++)
    {
      byte_vector byte = vector_load (bytes + i);
      has_flag
          |= goes_on & vector_matches (byte, 0xc0, ETM3_EXCEPTION_FOLLOWS);
      goes_on &= vector_has_top (byte);
      size -= goes_on;
    }
  byte_vector fifth = vector_load (bytes + ETM3_ADDRESS_MAX - 1);
  byte_vector is_special = (has_flag & facts->alternative_branches)
                           | (goes_on
                              & ~(vector_matches (fifth, 0xf8, 0x08)
                                  | vector_matches (fifth, 0xf0, 0x10)));

  /* Some of ETMv3's headers of atoms have none, and some are reserved.  */
  byte_vector is_header = vector_has_top (header) & ~is_branch;
  byte_vector is_bare = (byte_vector)(header == 0x80);
  byte_vector is_empty
      = (is_bare & ~facts->is_ptm)
        | (vector_matches (header, 0x62, 0x20) & facts->is_timed_etm3);
  is_header &= ~((is_bare | vector_matches (header, 0x22, 0x22))
                 & facts->is_timed_etm3);

  /* PTM's branch stands for an E atom as well, whose code is 0.  */
  return (struct survey_guess){
    .sizes = (size & is_branch & ~is_special) - is_header,
    .is_atoms = (is_header & ~is_empty) | (is_branch & facts->is_ptm),
    .is_address = is_branch,
    .codes = (header >> 1) % N_ATOM_CODES & is_header,
    .forms = size | (facts->alternative_branches & FORM_HAS_FLAG)
  };
}

/* Add to GUESS the asides that could start at BYTES.  */
static TUNED_INLINE void
guess_asides (struct survey_guess *guess, const uint8_t *bytes,
              const struct facts *facts)
{
  byte_vector header = vector_load (bytes);
  byte_vector field = survey_field_sizes (bytes + 1, BATCH_TIMESTAMP_MAX);
  byte_vector is_timestamp
      = vector_matches (header, 0xfb, ETM3_HEADER_TIMESTAMP);
  byte_vector has_field
      = is_timestamp
        | ((byte_vector)(header == ETM3_HEADER_CYCLES) & ~facts->is_ptm);
  byte_vector is_one_byte
      = (byte_vector)((header == ETM3_HEADER_TRIGGER)
                      | (header == ETM3_HEADER_IGNORE)
                      | (header == ETM3_HEADER_EXCEPTION_RETURN));
  guess->sizes
      |= ((field + 1) & has_field & survey_fits (field, BATCH_TIMESTAMP_MAX))
         - is_one_byte;
  guess->is_timestamp = is_timestamp;
}

/* Add to GUESS the cycle counts of a cycle-accurate PTM.  One follows each
   branch and timestamp, and one shares the header of each atom.  */
static TUNED_INLINE void
guess_ptm_cycles (struct survey_guess *guess, const uint8_t *bytes)
{
  byte_vector is_atom = guess->is_atoms & ~guess->is_address;
  byte_vector has_count = (guess->is_atoms | guess->is_timestamp)
                          & (byte_vector)(guess->sizes != 0);
  byte_vector start = guess->sizes & ~is_atom, count = { 0 };
#pragma GCC unroll 8
  for (unsigned i = 0; i <= 1 + BATCH_TIMESTAMP_MAX; i++)
    count |= (byte_vector)(start == (uint8_t)i)
             & vector_matches (vector_load (bytes + i), ETM3_MORE_CYCLES,
                               ETM3_MORE_CYCLES)
             & survey_field_sizes (bytes + i + 1, LONGEST_COUNT - 1);
  guess->sizes = (guess->sizes & ~has_count)
                 | ((start + 1 + count) & has_count
                    & survey_fits (count, LONGEST_COUNT - 1));
  guess->codes &= 1;
}

static TUNED_INLINE void
survey_with (struct batch *batch, const struct facts *facts, bool has_asides,
             bool is_timed_ptm)
{
  struct survey survey = { 0 };
  do
#pragma GCC unroll 4
    for (unsigned part = 0; part < BATCH_WORD_BITS; part += VECTOR_SIZE)
      {
        const uint8_t *bytes = batch->bytes + survey.offset + part;
        struct survey_guess guess = guess_flow (bytes, facts);
        if (has_asides)
          guess_asides (&guess, bytes, facts);
        if (is_timed_ptm)
          guess_ptm_cycles (&guess, bytes);
        survey_add (&survey, batch, part, guess);
      }
  while (survey_next_word (&survey, batch));
}

static TUNED_INLINE byte_vector
fact (bool truth)
{
  return (byte_vector){ 0 } - (uint8_t)truth;
}

/* Act as the SURVEY of struct protocol.  */
static TUNED_INLINE void
survey_batch (struct batch *batch, const struct dialect *dialect,
              bool has_asides)
{
  bool is_ptm = dialect->protocol == PROTOCOL_PTM;
  const struct facts facts
      = { fact (is_ptm), fact (dialect->atom_format == ATOMS_ETMV3_TIMED),
          fact (dialect->alternative_branches) };
  /* Each call becomes a loop of its own.  */
  if (is_ptm && dialect->is_cycle_accurate)
    survey_with (batch, &facts, true, true);
  else if (has_asides)
    survey_with (batch, &facts, true, false);
  else
    survey_with (batch, &facts, false, false);
}

#endif
