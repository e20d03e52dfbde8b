/* The hottest loop.  It first cuts the whole batch and starts to fetch the
   slot of every chunk, so that the waits for memory overlap.  */

#include "config.h"

#include "etm2gcda/decode/fast/chunk-loop.h"

#include "etm2gcda/decode/fast/lesson.h"
#include "etm2gcda/decode/fast/vector.h"
#include "gcov-io/support/cursor.h"

/* These numbers change only the speed.  "make bench" set them.  */
enum
{
  /* A chunk that the memo lacks loses as much time as it saves on this many
     bytes that it knows.  */
  MISS_COST = 192,
  /* This is the loss if the chunk is taken with no attempt to learn it.  */
  SKIP_COST = 32,
  /* Among asides a miss is no investment, since the chunk seldom returns.  */
  ASIDE_PENALTY = 8,
  /* It saves so many times as much where there is a return stack.  */
  STACK_GAIN = 5,
  /* The memo may run up this much debt while it learns.  */
  MAX_DEBT = 16384 * MISS_COST,
  /* While another loop is used instead, so many bytes repay one.  */
  BYTES_PER_REPAYMENT = 32,
  /* A full memo that does not pay is emptied after this many bytes.  */
  LIFETIME = 2048 * N_CHUNK_SLOTS,
  /* A chunk's first slot depends on this many bytes before it.  */
  ETMV4_BYTES_BEFORE = 5,
  ETMV3_BYTES_BEFORE = 3,
  /* A chunk is compared with at most this many slots.  */
  MAX_PROBES = 6,
  /* This many of those go by no more than the brief number of its state.  */
  BRIEF_PROBES = 4
};

/* One chunk of a batch.  */
struct cut
{
  uint64_t bytes[2]; /* As in a struct chunk.  */
  uint32_t hash;     /* It has CHUNK_HASH_BITS.  */
  uint32_t end;      /* The offset in the batch after it.  */
};

/* Return the index of the first slot to look in for CUT.  */
static inline size_t
first_slot (const struct cut *cut)
{
  return cut->hash >> (CHUNK_HASH_BITS - CHUNK_INDEX_BITS);
}

bool
chunk_loop_pays (struct walk *walk, const struct batch *batch)
{
  struct chunks *chunks = &walk->tables->chunks;
  if (!chunks->slots)
    return false;
  if (chunks->debt < MAX_DEBT)
    return true;
  chunks->debt -= batch->size / BYTES_PER_REPAYMENT;
  if (chunks_are_full (chunks) && chunks->age > LIFETIME)
    {
      tables_settle_chunks (walk->tables);
      chunks_forget (chunks);
    }
  return false;
}

/* For each offset of a batch, a bit that says whether a packet starts there,
   and one that says whether an address ends there.  */
struct bitmaps
{
  uint8_t starts[BATCH_ROOM / 8 + 8], ends[BATCH_ROOM / 8 + 8];
};

static TUNED_INLINE void
store_bits (uint8_t *bitmap, uint64_t bits)
{
#pragma GCC unroll 8
  for (unsigned i = 0; i < sizeof bits; i++)
    bitmap[i] = (uint8_t)(bits >> 8 * i);
}

static TUNED_INLINE void
make_bitmaps (struct bitmaps *maps, const struct batch *batch)
{
  size_t last = batch->size / BATCH_WORD_BITS;
  uint64_t carry = 0;
  for (size_t i = 0; i <= last; i++)
    {
      /* A bit that is added after an address runs on to the next start.  */
      uint64_t starts = batch->words[i].starts;
      uint64_t addresses = batch->words[i].addresses;
      uint64_t sum = ~starts + (addresses << 1 | carry);
      carry = addresses >> 63 | (sum < ~starts);
      store_bits (maps->starts + 8 * i, starts);
      store_bits (maps->ends + 8 * i, sum & starts);
    }
  store_bits (maps->starts + 8 * last + 8, 0);
  store_bits (maps->ends + 8 * last + 8, 0);
}

/* Return the bits of BITMAP for the CHUNK_MAX offsets after OFFSET.  */
static TUNED_INLINE uint32_t
bits_after (const uint8_t *bitmap, size_t offset)
{
  return (uint16_t)(load_le32 (bitmap + offset / 8) >> 1 >> offset % 8);
}

/* Cut BATCH into CUTS, and return their number.  A chunk ends at an address if
   it can, so that the same trace is mostly cut in the same places.  */
static TUNED_INLINE size_t
cut_batch (struct cut *cuts, const struct batch *batch,
           const struct chunks *chunks, bool has_stack, unsigned n_before)
{
  static const uint8_t masks[2 * CHUNK_MAX]
      = { 255, 255, 255, 255, 255, 255, 255, 255,
          255, 255, 255, 255, 255, 255, 255, 255 };
  /* The last few bytes before a chunk stand in for its state, which is not
     known yet.  More of them would make one chunk be learnt in many slots.  */
  const unsigned n_unused_bits = 64 - 8 * n_before;
  struct bitmaps maps;
  make_bitmaps (&maps, batch);
  const uint8_t *bytes = batch->bytes;
  struct cut *cut = cuts;
  for (size_t offset = 0, end = batch->size; offset < end; cut++)
    {
      uint32_t ends = bits_after (maps.ends, offset);
      if (!LIKELY (ends))
        ends = bits_after (maps.starts, offset);
      size_t size = 32 - (unsigned)__builtin_clz (ends);
      const uint8_t *mask = masks + CHUNK_MAX - size;
      uint64_t first = load_le64 (bytes + offset) & load_le64 (mask);
      uint64_t second = load_le64 (bytes + offset + 8) & load_le64 (mask + 8);
      uint64_t before
          = load_le64 (bytes + MAX (offset, 8) - 8) >> n_unused_bits;
      uint64_t hash = first * 0x9e3779b97f4a7c15U
                      + second * 0xc2b2ae3d27d4eb4fU
                      + before * 0xd6e8feb86659fd93U;
      offset += size;
      *cut = (struct cut){ { first, second },
                           (uint32_t)(hash >> (64 - CHUNK_HASH_BITS)),
                           (uint32_t)offset };
      __builtin_prefetch (&chunks->slots[first_slot (cut)]);
      if (has_stack)
        __builtin_prefetch (&chunks->stack_uses[first_slot (cut)]);
    }
  return cut - cuts;
}

/* Return whether STACK has on top what USE takes off.  */
static TUNED_INLINE bool
stack_fits (const struct chunk_stack_use *use, struct return_stack *stack)
{
  bool fits = use->n_pops <= stack->depth;
  for (unsigned i = 0; i < use->n_pops; i++)
    fits &= *return_stack_entry (stack, i) == use->entries[i];
  return fits;
}

static TUNED_INLINE void
use_stack (const struct chunk_stack_use *use, struct return_stack *stack)
{
  stack->top -= use->n_pops;
  stack->depth = MIN (stack->depth + use->peak, RETURN_STACK_SIZE) - use->peak
                 + use->n_pushes - use->n_pops;
  for (unsigned i = 0; i < use->n_pushes; i++)
    stack->addrs[++stack->top % RETURN_STACK_SIZE]
        = use->entries[use->n_pops + i];
}

static TUNED_INLINE uint32_t
stack_hash (struct return_stack *stack)
{
  return stack->depth ? (uint32_t)*return_stack_entry (stack, 0) : 0;
}

/* Return whether CHUNK starts in the state FROM, without a branch.  */
static TUNED_INLINE bool
is_from (const struct chunk *chunk, struct chunk_numbers from)
{
  return (uint64_t)(chunk->from ^ from.whole) * (chunk->from ^ from.brief)
         == 0;
}

/* Return the index of the slot of CUT in the state FROM, or else of a free one
   where it could go, or else NO_INDEX.  STACK is NULL if there is none.  */
static TUNED_INLINE size_t
find_chunk (const struct chunks *chunks, const struct cut *cut,
            struct chunk_numbers from, struct return_stack *stack)
{
  for (unsigned probe = 0; probe < MAX_PROBES; probe++)
    {
      if (probe == 2 && !chunks_have_sighted (chunks, cut->hash))
        break;
      /* Slots are probed in pairs, which share a cache line.  The same bytes
         can come in many states, so the later pairs depend on that.  */
      size_t index = first_slot (cut) ^ probe;
      if (!LIKELY (probe < 2))
        index ^= ((probe < BRIEF_PROBES ? from.brief : from.whole)
                  + (stack ? stack_hash (stack) : 0))
                     * 0x9e3779b1U
                 >> (32 - CHUNK_INDEX_BITS);
      const struct chunk *slot = &chunks->slots[index];
      if ((LIKELY (is_from (slot, from))
           && LIKELY (slot->bytes[0] == cut->bytes[0])
           && LIKELY (slot->bytes[1] == cut->bytes[1])
           && (!stack
               || LIKELY (stack_fits (&chunks->stack_uses[index], stack))))
          || slot->from == 0)
        return index;
    }
  return NO_INDEX;
}

/* Return the numbers of WALK's state, as chunks_find_state does.  */
static struct chunk_numbers
save_state (struct walk *walk)
{
  struct chunk_state state = { .node = walk->node, .dialect = *walk->dialect };
  /* ETMv3 and PTM refer only to the latest address.  */
  size_t n_addrs
      = walk->dialect->atom_format == ATOMS_ETMV4 ? HISTORY_SIZE : 1;
  for (size_t i = 0; i < n_addrs; i++)
    state.history[i] = walk->state->history[i];
  return chunks_find_state (&walk->tables->chunks, &state);
}

static void
restore_state (struct walk *walk, uint32_t number)
{
  const struct chunk_state *state
      = &walk->tables->chunks.states.items[number - 1];
  memcpy (walk->state->history, state->history, sizeof state->history);
  walk->node = state->node;
}

/* Take the chunks from CUT up to END that CHUNKS knows, from the state *STATE
   and with STACK, which may be NULL.  Return the first that is left, and set
   *INDEX to what find_chunk says of it.  */
static TUNED_INLINE const struct cut *
take_known (const struct chunks *chunks, const struct cut *cut,
            const struct cut *end, struct chunk_numbers *state,
            struct return_stack *stack, uint32_t delta, size_t *index)
{
  struct chunk_numbers from = *state;
  for (; cut < end; cut++)
    {
      size_t found = find_chunk (chunks, cut, from, stack);
      if (!LIKELY (found != NO_INDEX) || !LIKELY (chunks->slots[found].from))
        {
          *index = found;
          break;
        }
      from = chunks->slots[found].to;
      chunks->slots[found].count += delta;
      if (stack)
        use_stack (&chunks->stack_uses[found], stack);
    }
  *state = from;
  return cut;
}

/* Take CUT, which starts at START and is not known in the state *STATE, and
   set that to the next.  Put it in the slot INDEX if it can be learnt.  */
static bool
learn (struct walk *walk, const struct protocol *protocol,
       const struct cut *cut, size_t start, struct chunk_numbers *state,
       size_t index)
{
  struct chunks *chunks = &walk->tables->chunks;
  struct lesson lesson;
  if (!lesson_take (&lesson, walk, protocol, start, cut->end))
    return false;
  struct chunk chunk
      = { { cut->bytes[0], cut->bytes[1] },
          .from = lesson.needs_history ? state->whole : state->brief,
          .to = save_state (walk) };
  *state = chunk.to;
  if (!lesson.is_whole || !chunk.to.whole)
    return true;
  chunks_add (chunks, &chunks->slots[index], chunk, lesson.effects,
              lesson.n_effects);
  if (walk->dialect->return_stack)
    chunks->stack_uses[index] = lesson.stack_use;
  return true;
}

/* Act as learn, if INDEX is not NO_INDEX and the memo has a use for CUT.
   Otherwise only take it, and clear *STATE.  */
static bool
take_missed (struct walk *walk, const struct protocol *protocol,
             const struct cut *cut, size_t start, struct chunk_numbers *state,
             size_t index)
{
  struct chunks *chunks = &walk->tables->chunks;
  bool is_candidate = chunks_would_take (chunks, cut->hash);
  chunks_sight (chunks, cut->hash);
  chunks->debt += (is_candidate ? MISS_COST : SKIP_COST)
                  * (walk->has_asides ? ASIDE_PENALTY : 1);
  if (is_candidate && index != NO_INDEX && !chunks_are_full (chunks))
    return learn (walk, protocol, cut, start, state, index);
  *state = (struct chunk_numbers){ 0 };
  return lesson_skip (walk, protocol, start, cut->end);
}

static TUNED_INLINE bool
run_with (struct walk *walk, const struct protocol *protocol,
          const struct batch *batch, struct return_stack *stack)
{
  struct chunks *chunks = &walk->tables->chunks;
  struct cut cuts[BATCH_SIZE];
  unsigned n_before = walk->dialect->atom_format == ATOMS_ETMV4
                          ? ETMV4_BYTES_BEFORE
                          : ETMV3_BYTES_BEFORE;
  const struct cut *end
      = cuts + cut_batch (cuts, batch, chunks, stack, n_before);
  chunks->debt -= MIN (chunks->debt, batch->size * (stack ? STACK_GAIN : 1));
  /* This is all zeros if WALK's state has no numbers, or none were sought.  */
  struct chunk_numbers state = save_state (walk);
  for (const struct cut *cut = cuts; cut < end; cut++)
    {
      size_t index = NO_INDEX;
      if (!state.whole && chunks_would_take (chunks, cut->hash))
        state = save_state (walk);
      if (state.whole)
        {
          cut = take_known (chunks, cut, end, &state, stack,
                            (uint32_t)walk->delta, &index);
          restore_state (walk, state.whole);
        }
      if (cut == end)
        break;
      if (!take_missed (walk, protocol, cut, cut > cuts ? cut[-1].end : 0,
                        &state, index))
        return false;
    }
  return true;
}

static TUNED_INLINE bool
run (struct walk *walk, const struct protocol *protocol,
     const struct batch *batch)
{
  /* Each call becomes a loop of its own.  */
  if (!walk->dialect->return_stack)
    return run_with (walk, protocol, batch, NULL);
  chunks_expect_stack (&walk->tables->chunks);
  return run_with (walk, protocol, batch, &walk->state->stack);
}

static TUNED_FOR_AVX2 __attribute__ ((noinline)) bool
run_chunks_with_avx2 (struct walk *walk, const struct protocol *protocol,
                      const struct batch *batch)
{
  return run (walk, protocol, batch);
}

static TUNED __attribute__ ((noinline)) bool
run_chunks_without_avx2 (struct walk *walk, const struct protocol *protocol,
                         const struct batch *batch)
{
  return run (walk, protocol, batch);
}

bool
chunk_loop_run (struct walk *walk, const struct protocol *protocol,
                const struct batch *batch)
{
  return MAY_HAVE_AVX2 && batch->has_avx2
             ? run_chunks_with_avx2 (walk, protocol, batch)
             : run_chunks_without_avx2 (walk, protocol, batch);
}
