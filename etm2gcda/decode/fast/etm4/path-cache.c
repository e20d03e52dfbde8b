/* The hottest loop: a cache of whole legs.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm4/path-cache.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum
{
  BLOCK = 64,
  /* A leg that is in the cache gives way to one miss in this many.  */
  EVICTION_PERIOD = 16
};

typedef uint8_t byte_vector __attribute__ ((vector_size (16)));

/* What each byte of a block would be if a packet started there.  The next
   packet cannot be found before the size of this one is known, and a vector
   works out all the sizes in the time that a table takes for one.  */
struct survey
{
  uint8_t sizes[BLOCK]; /* Of an address packet; else 0.  */
  uint8_t forms[BLOCK]; /* Its index for packet_forms.  */
};

/* Return the top bit of each byte of VECTOR.  */
static inline uint64_t
top_bits (byte_vector vector)
{
#ifdef __SSE2__
  return (unsigned)_mm_movemask_epi8 ((__m128i)vector);
#else
  /* The product gathers the top bit of each byte in its own top byte.  */
  const uint64_t tops = 0x8080808080808080U, gather = 0x0002040810204081U;
  const uint8_t *bytes = (const uint8_t *)&vector;
  return (load_le64 (bytes) & tops) * gather >> 56
         | ((load_le64 (bytes + 8) & tops) * gather >> 56) << 8;
#endif
}

/* Fill in SURVEY for the block at BYTES.  Return a bit for each byte that is
   no header of atoms.  */
static ALWAYS_INLINE uint64_t
survey_block (struct survey *survey, const uint8_t *bytes)
{
  uint64_t atoms = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < BLOCK; i += sizeof (byte_vector))
    {
      byte_vector header, payload;
      memcpy (&header, bytes + i, sizeof header);
      memcpy (&payload, bytes + i + 1, sizeof payload);
      byte_vector more = (byte_vector)(payload >= 0x80);
      byte_vector size
          = ((byte_vector)(header - HEADER_MATCH < HISTORY_SIZE) & 1)
            | ((byte_vector)(header - HEADER_SHORT < 2) & (2 - more))
            | ((byte_vector)(header - HEADER_LONG_32 < 2) & 5)
            | ((byte_vector)(header == HEADER_LONG_64) & 9);
      byte_vector form = (header & 15) | (more & 16);
      memcpy (survey->sizes + i, &size, sizeof size);
      memcpy (survey->forms + i, &form, sizeof form);
      atoms |= top_bits (header & (header + header)) << i;
    }
  return ~atoms;
}

/* Follow, packet by packet, the leg from RUN's place to the address ADDR,
   whose packet is at END.  Return false, with RUN where the tables gave out,
   if they did.  Unless SLOT is NULL, the leg may go there, under ATOMS.  */
static __attribute__ ((noinline)) bool
miss_leg (struct run *run, struct tables *tables, const uint8_t *end,
          uint64_t addr, struct leg *slot, uint64_t atoms)
{
  const uint8_t *bytes = run->bytes;
  size_t node = run->node;
  for (; bytes < end; bytes++)
    {
      struct step *step = &tables->rows[*bytes - (size_t)HEADER_ATOMS][node];
      if (!LIKELY (step->next))
        break;
      node = (uint32_t)step->next;
      step->count++;
    }
  struct arrival *arrival = tables_arrival_slot (tables, node, addr);
  run->bytes = bytes;
  if (bytes < end || !arrival->from)
    {
      run->node = (uint32_t)node;
      return false;
    }

  arrival->count++;
  if (slot && (!slot->from || ++tables->n_leg_misses % EVICTION_PERIOD == 0))
    {
      tables_settle_leg (tables, slot);
      *slot = (struct leg){ atoms, addr, run->node, arrival->to, 0 };
    }
  run->node = arrival->to;
  return true;
}

/* The state of the loop, which the compiler keeps in registers.  */
struct runner
{
  const uint8_t *bytes; /* The start of the leg.  */
  uint64_t newest;      /* The address before it.  */
  uint32_t node;
};

/* Follow the leg from AT to the address ADDR, whose packet is at END.  Return
   false, with RUN where the tables gave out, if they did.  */
static ALWAYS_INLINE bool
take_leg (struct runner *at, struct run *run, struct tables *tables,
          const uint8_t *end, uint64_t addr)
{
  size_t length = end - at->bytes;
  struct leg *slot = NULL;
  uint64_t atoms = 0;
  if (LIKELY (length <= LEG_MAX_ATOMS))
    {
      /* The address before stands in for the node, so that no look-up has to
         wait for the one before.  */
      atoms = load_le64 (at->bytes) & ((UINT64_C (1) << 8 * length) - 1);
      slot = &tables->legs[(atoms + addr + (at->newest << 21))
                               * 0x9e3779b97f4a7c15U
                           >> (64 - LEG_BITS)];
      if (LIKELY (slot->atoms == atoms) && LIKELY (slot->addr == addr)
          && LIKELY (slot->from == at->node))
        {
          slot->count++;
          at->node = slot->to;
          return true;
        }
    }
  run->bytes = at->bytes;
  run->node = at->node;
  bool is_known = miss_leg (run, tables, end, addr, slot, atoms);
  at->bytes = run->bytes;
  at->node = run->node;
  return is_known;
}

static ALWAYS_INLINE void
run_legs (struct run *run, struct tables *tables, const uint8_t *end)
{
  const struct address_form *forms = packet_forms (run->is_64_bit);
  struct runner at = { run->bytes, run->history[0], run->node };
  struct survey survey;
  /* The history grows downwards, so that no entry has to move.  */
  uint64_t addrs[BLOCK + HISTORY_SIZE], *history = run->history;

  for (const uint8_t *block = at.bytes; block < end; block += BLOCK)
    {
      uint64_t headers = survey_block (&survey, block);
      headers &= UINT64_MAX << (at.bytes > block ? at.bytes - block : 0);
      if (end - block < BLOCK)
        headers &= ~(UINT64_MAX << (end - block));
      /* The loop is slower with a call of memmove in it.  */
      uint64_t second = history[1], third = history[2];
      history = addrs + BLOCK;
      history[0] = at.newest;
      history[1] = second;
      history[2] = third;

      while (headers)
        {
          size_t bit = (unsigned)__builtin_ctzll (headers);
          size_t size = survey.sizes[bit];
          const struct address_form *form = &forms[survey.forms[bit]];
          if (!LIKELY (size))
            goto out;
          uint64_t addr
              = packet_apply_form (form, block + bit, history[form->base]);
          if (!take_leg (&at, run, tables, block + bit, addr))
            goto out;
          *--history = at.newest = addr;
          at.bytes = block + bit + size;
          headers &= UINT64_MAX << bit << size;
        }
    }
out:
  memmove (run->history, history, HISTORY_SIZE * sizeof *history);
  run->bytes = at.bytes;
  run->node = at.node;
}

/* Three-operand shifts and vectors make the loop shorter.  */
#if defined __x86_64__
static __attribute__ ((target ("avx2,bmi,bmi2"))) void
run_legs_v3 (struct run *run, struct tables *tables, const uint8_t *end)
{
  run_legs (run, tables, end);
}
#endif

void
legs_run (struct run *run, struct tables *tables, const uint8_t *end)
{
#if defined __x86_64__
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2"))
    run_legs_v3 (run, tables, end);
  else
#endif
    run_legs (run, tables, end);
}
