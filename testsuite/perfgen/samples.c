/* Random samples and SPE records, with a list of what they measure.  */

#include "config.h"

#include "testsuite/perfgen/perfgen.h"

#include <inttypes.h>
#include <stdlib.h>

enum
{
  STACK_DEPTH = 4,
  WEIGHTS_IN_STRUCT = 2
};

/* A source of random operations in the SIZE bytes of code at START.  */
struct dice
{
  uint64_t seed, start, size;
};

static uint32_t
roll (struct dice *dice, uint32_t limit)
{
  return emu_random (&dice->seed, limit);
}

/* Low addresses are the more frequent.  */
static uint64_t
roll_address (struct dice *dice)
{
  return dice->start
         + 4 * (uint64_t)roll (dice, 1 + roll (dice, dice->size / 4));
}

/* Half of them lie at the edge of a bucket.  */
static uint64_t
roll_latency (struct dice *dice)
{
  static const unsigned edges[] = { 10, 32, 64, 256, 1024 };
  if (roll (dice, 2))
    return 1 + roll (dice, 4095);
  uint64_t edge = edges[roll (dice, EMU_COUNT_OF (edges))];
  return edge - roll (dice, 2);
}

static void
tell_load (uint64_t address, uint64_t latency)
{
  printf ("load %" PRIx64 " %" PRIu64 "\n", address, latency);
}

static void
tell_miss (uint64_t address)
{
  printf ("miss %" PRIx64 "\n", address);
}

uint64_t
samples_type (const struct gen *gen)
{
  /* The address, thread and identifier; with "odd", also a period, a call
     chain, raw data, and the user's registers and stack.  */
  const struct settings *set = &gen->set;
  uint64_t type = 0x10003 | has_times (gen) << 2 | has_cpus (gen) << 7;
  if (set->odd && !set->regs && !set->spe)
    type |= 1 << 8 | 1 << 5 | 1 << 10 | 1 << 12 | 1 << 13;
  if (set->periods)
    type |= 1 << 8;
  if (set->weights)
    type |= 1 << 15 | 1 << (set->weights == WEIGHTS_IN_STRUCT ? 24 : 14);
  return type | (set->stacks ? 1 << 11 : 0);
}

void
put_stack_header (const struct gen *gen, struct bytes *to, uint64_t depth)
{
  PUT_WORDS (gen, to, depth);
  if (gen->set.branch_type & GEN_BRANCH_HW_INDEX)
    PUT_WORDS (gen, to, 0);
}

static void
put_stack (const struct gen *gen, struct bytes *to, struct dice *dice)
{
  put_stack_header (gen, to, STACK_DEPTH);
  for (int i = 0; i < STACK_DEPTH; i++)
    {
      uint64_t from = roll_address (dice);
      bool missed = roll (dice, 3) == 0;
      PUT_WORDS (gen, to, from, dice->start, bit_field (gen, !missed));
      if (missed)
        tell_miss (from);
    }
}

static void
make_sample (struct gen *gen, struct dice *dice)
{
  const struct settings *set = &gen->set;
  struct bytes body = { 0 };
  uint64_t address = roll_address (dice), latency = roll_latency (dice);
  PUT_WORDS (gen, &body, GEN_MAIN_ID, address);
  put_origin (gen, &body, true);
  if (set->odd)
    {
      PUT_WORDS (gen, &body, 4000, 1, address);
      put_pair (gen, &body, 4, 0);
    }
  if (set->stacks)
    put_stack (gen, &body, dice);
  else if (set->misses)
    tell_miss (address);
  if (set->odd)
    PUT_WORDS (gen, &body, 2, 11, 22, 16, 33, 44, 16);
  if (set->weights)
    {
      bool is_store = roll (dice, 4) == 0;
      uint64_t rest
          = set->weights == WEIGHTS_IN_STRUCT ? UINT64_C (7) << 32 : 0;
      PUT_WORDS (gen, &body, latency | rest, is_store ? 4 : 2);
      if (!is_store)
        tell_load (address, latency);
    }
  put_record (gen, &record_ring (gen)->records, 9,
              address >> 63 ? GEN_MODE_KERNEL : GEN_MODE_USER, &body);
}

void
spe_put_packet (struct bytes *to, uint8_t header, uint64_t payload)
{
  put_bytes (to, &header, 1);
  for (int i = 0; i < 1 << (header >> 4 & 3); i++, payload >>= 8)
    put_bytes (to, &(uint8_t){ payload }, 1);
}

void
spe_begin_record (const struct gen *gen, struct bytes *record,
                  uint64_t address)
{
  /* Non-secure, and at EL2 in the kernel.  */
  spe_put_packet (record, 0xb0,
                  (address & UINT64_MAX >> 8)
                      | (address >> 63 ? UINT64_C (0xc0) : 0x80) << 56);
  if (gen->set.spe > 1)
    spe_put_packet (record, 0x64 + gen->set.spe - 2, gen->tid);
}

void
spe_end_record (struct gen *gen, struct bytes *record)
{
  gen->time += GEN_TICK;
  if (has_times (gen))
    spe_put_packet (record, 0x71, (gen->time - GEN_TIME_ZERO) / GEN_TICK);
  else
    put_bytes (record, "\1", 1);
  trace_write (gen, record->data, record->size);
  free (record->data);
}

/* Append packets that no core has yet, full of bytes that look like ends.  */
static void
put_unknown_packets (struct bytes *to, struct dice *dice)
{
  static const uint8_t headers[]
      = { 0x4c, 0x5d, 0x6e, 0x7f, 0x9f, 0xb6, 0xf0 };
  const uint64_t bait = UINT64_C (0x0171b00101719801);
  spe_put_packet (to, headers[roll (dice, sizeof headers)], bait);
  /* The instruction's address and the latency, but for the index's top.  */
  put_bytes (to, &(uint8_t){ 0x21 + roll (dice, 3) }, 1);
  spe_put_packet (to, roll (dice, 2) ? 0xb0 : 0x98, bait);
}

static void
make_spe_record (struct gen *gen, struct dice *dice)
{
  enum
  {
    LOAD,
    STORE,
    BRANCH,
    OTHER,
    N_KINDS
  };
  struct bytes record = { 0 };
  uint64_t address = roll_address (dice), latency = roll_latency (dice);
  unsigned kind = roll (dice, N_KINDS);
  bool missed = kind == BRANCH && roll (dice, 2);
  spe_begin_record (gen, &record, address);
  spe_put_packet (&record,
                  kind == BRANCH  ? 0x4a
                  : kind == OTHER ? 0x48
                                  : 0x49,
                  kind == STORE || kind == BRANCH);
  /* Retired; and a load hits in the first cache, a branch may be not taken. */
  spe_put_packet (&record, roll (dice, 2) ? 0x52 : 0x62,
                  2 | (kind == LOAD) << 2 | missed << 7
                      | (kind == BRANCH && roll (dice, 2)) << 6);
  spe_put_packet (&record, 0x99, latency / 2);
  spe_put_packet (&record, 0x98, latency);
  if (gen->set.odd)
    put_unknown_packets (&record, dice);
  if (kind != OTHER)
    spe_put_packet (&record, kind == BRANCH ? 0xb1 : 0xb2, dice->start + 4);
  put_bytes (&record, NULL, roll (dice, 9));
  spe_end_record (gen, &record);

  if (kind == LOAD)
    tell_load (address, latency);
  if (missed)
    tell_miss (address);
}

void
samples_make (struct gen *gen, uint64_t count, uint64_t start, uint64_t size)
{
  struct dice dice = { gen->time ^ start, start, size };
  while (count--)
    (gen->set.spe ? make_spe_record : make_sample) (gen, &dice);
}
