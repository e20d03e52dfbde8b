/* A memo of what whole chunks of trace do.  A chunk is up to sixteen bytes of
   common packets, which most often hold two or three paths.  Programs repeat
   themselves so much that most chunks have come before, in the same state.
   Then their addresses need not even be decoded.  */

#ifndef ETM2GCDA_DECODE_FAST_CHUNKS_H
#define ETM2GCDA_DECODE_FAST_CHUNKS_H

#include "etm2gcda/decode/fast/atoms.h"
#include "etm2gcda/decode/fast/dialect.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/vec.h"

enum
{
  CHUNK_MAX = 16,
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  CHUNK_INDEX_BITS = 7, /* So that short inputs fill the memo too.  */
#else
  CHUNK_INDEX_BITS = 17,
#endif
  N_CHUNK_SLOTS = 1 << CHUNK_INDEX_BITS,
  /* A chunk goes by a hash of this many bits, which start with its slot.  */
  CHUNK_HASH_BITS = CHUNK_INDEX_BITS + 3
};

/* A state has two numbers.  WHOLE is its index in the memo's STATES plus 1, or
   0 if it has none.  BRIEF is shared by the states that differ only in their
   older addresses, on which most chunks do not depend.  */
struct chunk_numbers
{
  uint32_t whole, brief;
};

/* All that decides what the common packets do, but for a return stack.  */
struct chunk_state
{
  uint64_t history[HISTORY_SIZE];
  uint32_t node;
  uint32_t brief; /* Its brief number, which the memo fills in.  */
  struct dialect dialect;
};

/* The packets BYTES, which zeros follow, lead to the state TO from any state
   that has FROM as one of its numbers.  FROM is 0 in a free slot.  */
struct chunk
{
  uint64_t bytes[CHUNK_MAX / sizeof (uint64_t)];
  uint32_t from;
  /* How often the chunk came.  It is signed, and is moved to its effects
     before it can wrap.  */
  uint32_t count;
  struct chunk_numbers to;
};

enum
{
  CHUNK_MAX_ENTRIES = 7
};

/* What a chunk does to a return stack.  It takes N_POPS entries off, which
   must be the first of ENTRIES, and puts the next N_PUSHES on.  */
struct chunk_stack_use
{
  uint64_t entries[CHUNK_MAX_ENTRIES];
  uint8_t n_pops, n_pushes;
  uint8_t peak; /* By how much the stack has grown at its highest.  */
};

enum
{
  /* The code of an atom packet stands for its step, and this plus the code for
     its stack step.  */
  EFFECT_STACK_STEP = N_ATOM_CODES,
  /* An arrival or a return leads from the node of such an effect to that of
     the EFFECT_TARGET after it.  */
  EFFECT_ARRIVAL = EFFECT_STACK_STEP + N_ATOM_CODES,
  EFFECT_RETURN,
  EFFECT_TARGET,
  EFFECT_END /* The chunk has no more.  */
};

/* One thing that a chunk counts at NODE.  The constants above say what.  */
struct chunk_effect
{
  uint32_t node : 24, code : 8;
};

/* A slot that is not free.  */
struct used_chunk
{
  uint32_t slot;         /* An index into the memo's SLOTS.  */
  uint32_t first_effect; /* An index into the memo's EFFECTS.  */
};

/* All zeros is a memo that is not in use yet.  */
struct chunks
{
  struct chunk *slots; /* A hash table with open addressing, or NULL.  */
  /* One for each slot, or NULL until there is a return stack.  */
  struct chunk_stack_use *stack_uses;
  VEC (struct used_chunk) used;
  VEC (struct chunk_effect) effects;
  VEC (struct chunk_state) states;
  /* These give an index in STATES: for a state, and for the first that had its
     node and its latest address.  */
  struct index_map state_index, brief_index;

  /* A bit for the hash of each chunk that has lately been missed, of which
     N_SIGHTED are set.  This is allocated with SLOTS.  */
  uint8_t *sighted;
  size_t n_sighted;

  uint64_t age; /* This many bytes have been announced since it was empty.  */
  /* What the memo's misses have cost, less what it has saved. chunk-loop.c
     leaves the memo alone while this is high.  */
  uint64_t debt;
};

void chunks_fini (struct chunks *chunks);

/* Announce that SIZE more bytes will be walked.  CHUNKS gets its slots once
   the trace is long enough to repay them.  */
void chunks_expect (struct chunks *chunks, size_t size);

/* Give CHUNKS its STACK_USES, unless it has them.  */
void chunks_expect_stack (struct chunks *chunks);

/* Return whether CHUNKS must forget before it takes more.  */
static inline bool
chunks_are_full (const struct chunks *chunks)
{
  return MAX (chunks->used.n, chunks->states.n) >= N_CHUNK_SLOTS / 4 * 3;
}

/* Return whether a chunk with HASH has lately been missed.  */
static inline bool
chunks_have_sighted (const struct chunks *chunks, uint32_t hash)
{
  return chunks->sighted[hash / 8] >> hash % 8 & 1;
}

/* Note that a chunk with HASH was missed.  */
void chunks_sight (struct chunks *chunks, uint32_t hash);

/* Return whether CHUNKS would take a chunk with HASH.  Once slots grow scarce,
   none is spent on a chunk that comes for the first time, since atoms that
   follow random data make many that never come again.  */
static inline bool
chunks_would_take (const struct chunks *chunks, uint32_t hash)
{
  return chunks->used.n < N_CHUNK_SLOTS / 8
         || chunks_have_sighted (chunks, hash);
}

/* Return the numbers of STATE.  If it has none, give it some unless CHUNKS is
   full; or return zeros.  */
struct chunk_numbers chunks_find_state (struct chunks *chunks,
                                        const struct chunk_state *state);

/* Put CHUNK, which has the N_EFFECTS EFFECTS, in the free SLOT.  */
void chunks_add (struct chunks *chunks, struct chunk *slot, struct chunk chunk,
                 const struct chunk_effect *effects, size_t n_effects);

/* Forget every chunk and state.  Their counts have been settled.  */
void chunks_forget (struct chunks *chunks);

#endif
