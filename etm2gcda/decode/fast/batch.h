/* A batch: a few kilobytes of the common packets of any protocol, parsed
   apart from the code.  Those are atoms, addresses, and "asides", which leave
   the flow alone: timestamps, cycle counts, events and commits.  What remains
   of a batch is a list of atom packets, and a list of the addresses between
   them.  The hot loops take those.  */

#ifndef ETM2GCDA_DECODE_FAST_BATCH_H
#define ETM2GCDA_DECODE_FAST_BATCH_H

#include <stddef.h>

#include "etm2gcda/decode/fast/atoms.h"
#include "etm2gcda/decode/fast/dialect.h"

enum
{
  BATCH_SIZE = 4096,
  BATCH_PACKET_MAX = 16,   /* A longer packet ends a batch.  */
  BATCH_TIMESTAMP_MAX = 5, /* A timestamp of more bytes ends a batch.  */
  BATCH_WORD_BITS = 64,
  BATCH_WORDS = BATCH_SIZE / BATCH_WORD_BITS + 1,
  BATCH_ROOM = BATCH_WORDS * BATCH_WORD_BITS
};

/* Which packets start at each of 64 bytes, as a bit for each byte.  PTM's
   branch packet is in both ATOMS and ADDRESSES.  */
struct batch_word
{
  uint64_t starts, atoms, addresses, timestamps;
};

struct batch
{
  const uint8_t *bytes;
  size_t limit; /* The packets end at or before this offset.  */

  /* The protocol's survey fills these in.  The packets have SIZE bytes.  Where
     one starts, CODES_AT has the code of its atoms, and FORMS_AT the
     protocol's number for the form of its address.  */
  size_t size;
  struct batch_word words[BATCH_WORDS];
  uint8_t codes_at[BATCH_ROOM], forms_at[BATCH_ROOM];

  /* The codes of the atom packets, in order.  */
  size_t n_codes;
  uint8_t codes[BATCH_ROOM + 8];

  /* The code addresses, in order, after HISTORY_SIZE earlier ones.  Address N
     of the batch comes after ENDS[N] atom packets.  */
  size_t n_addrs;
  uint64_t addrs[HISTORY_SIZE + BATCH_ROOM];
  uint16_t ends[BATCH_ROOM];

  /* The rest is the same for every batch.  */
  bool has_avx2;
  /* For each set of the bits of a byte,
     ORDERS lists their numbers.  */
  uint8_t orders[UINT8_MAX + 1][8];
  /* For each code of an atom packet, COUNTS has the number of its atoms, and
     TOPS has the atoms themselves in the top bits of a word.  */
  struct batch_atoms
  {
    uint64_t tops[N_ATOM_CODES];
    uint8_t counts[N_ATOM_CODES];
  } atoms[N_ATOM_FORMATS];
};

/* Return room for one thread's batches, which the caller frees; or NULL if
   this processor lacks the vector instructions that they need.  */
struct batch *batch_new (void);

/* Make BATCH start with the packet at BYTES, and end no later than END.  */
void batch_begin (struct batch *batch, const uint8_t *bytes,
                  const uint8_t *end);

/* End BATCH before its last packet that starts at or before OFFSET.  */
void batch_end_at (struct batch *batch, size_t offset);

/* End BATCH before its last atom packet, if it has one.  */
void batch_drop_last_atoms (struct batch *batch);

/* Advance *TIME over BATCH's timestamps, and return true.  If one goes back or
   reaches LIMIT, end BATCH before it instead, and return false.  */
bool batch_take_timestamps (struct batch *batch, uint64_t *time,
                            uint64_t limit);

/* Fill in the CODES of BATCH, which has its final size.  */
void batch_gather_codes (struct batch *batch);

/* Set HISTORY to BATCH's latest addresses, newest first.  */
void batch_update_history (const struct batch *batch,
                           uint64_t history[HISTORY_SIZE]);

/* Return how many of BATCH's words hold its packets.  */
static inline size_t
batch_n_words (const struct batch *batch)
{
  return (batch->size + BATCH_WORD_BITS - 1) / BATCH_WORD_BITS;
}

/* Return the number in the five low bytes of GROUPS, which have seven bits of
   it each, the lowest first.  All other bits of GROUPS are 0.  */
static inline uint64_t
batch_join_groups (uint64_t groups)
{
  groups -= (groups & 0x7f007f00) >> 1;
  return (groups & 0x3fff) | (groups >> 2 & 0xfffc000) | groups >> 32 << 28;
}

#endif
