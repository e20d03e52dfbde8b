/* Draw samples from a run.  */

#include "config.h"

#include "testsuite/emulator/sampler.h"

#include <inttypes.h>
#include <stdlib.h>

enum
{
  STACK_DEPTH = 32
};

static const struct
{
  const char *option, *suffix;
} kinds[N_SAMPLE_KINDS] = {
  [SAMPLE_BRANCH_STACK] = { "branch-stacks", ".stacks" },
  [SAMPLE_OPERATION] = { "spe", ".spe" },
  [SAMPLE_PC] = { "pc-samples", ".pcs" },
};

/* Each kind has its own seed, so that its samples do not depend on which
   other kinds are drawn.  */
struct counter
{
  FILE *out;
  uint32_t period;
  uint64_t seed;
  uint64_t due; /* The number of the branch or instruction to sample next.  */
};

struct sampler
{
  struct counter counters[N_SAMPLE_KINDS];
  uint64_t n_insns, n_branches;
  struct
  {
    uint64_t from, to;
  } stack[STACK_DEPTH]; /* A ring of the latest taken branches.  */
};

bool
sampler_config_set (struct sampler_config *config, const char *option)
{
  for (enum sample_kind kind = 0; kind < N_SAMPLE_KINDS; kind++)
    {
      const char *value = emu_option_value (option, kinds[kind].option);
      if (value)
        {
          config->periods[kind] = emu_number (value);
          return true;
        }
    }
  return false;
}

/* Choose the next sample.  The gap before it is
   within a quarter of the period, so that it cannot lock onto a loop.  */
static void
plan_sample (struct counter *counter)
{
  uint32_t jitter = counter->period / 4;
  counter->due += counter->period - jitter
                  + (uint64_t)emu_random (&counter->seed, 2 * jitter + 1);
}

static void
end_sample (struct counter *counter)
{
  fputc ('\n', counter->out);
  plan_sample (counter);
}

struct sampler *
sampler_new (const struct sampler_config *config, uint32_t seed,
             const char *prefix)
{
  struct sampler *sampler = emu_alloc (sizeof *sampler);
  bool is_wanted = false;
  for (enum sample_kind kind = 0; kind < N_SAMPLE_KINDS; kind++)
    {
      struct counter *counter = &sampler->counters[kind];
      counter->period = config->periods[kind];
      counter->seed = (uint64_t)seed * N_SAMPLE_KINDS + kind;
      counter->due = UINT64_MAX;
      if (counter->period == 0)
        continue;
      is_wanted = true;
      counter->out = emu_open (prefix, kinds[kind].suffix, "w");
      plan_sample (counter); /* This wraps, as the numbers begin at 0.  */
    }
  if (is_wanted)
    return sampler;
  free (sampler);
  return NULL;
}

void
sampler_free (struct sampler *sampler)
{
  for (enum sample_kind kind = 0; sampler && kind < N_SAMPLE_KINDS; kind++)
    if (sampler->counters[kind].out)
      emu_close (sampler->counters[kind].out);
  free (sampler);
}

static uint64_t
address_of (uint64_t place)
{
  return place & ~UINT64_C (1);
}

static void
note_branch (struct sampler *sampler, uint64_t from, uint64_t to)
{
  struct counter *counter = &sampler->counters[SAMPLE_BRANCH_STACK];
  uint64_t number = sampler->n_branches++;
  sampler->stack[number % STACK_DEPTH].from = from;
  sampler->stack[number % STACK_DEPTH].to = to;
  if (number != counter->due)
    return;
  fprintf (counter->out, "0x%" PRIx64, to);
  for (uint64_t age = 0; age < STACK_DEPTH && age <= number; age++)
    fprintf (counter->out, " 0x%" PRIx64 "/0x%" PRIx64,
             sampler->stack[(number - age) % STACK_DEPTH].from,
             sampler->stack[(number - age) % STACK_DEPTH].to);
  end_sample (counter);
}

void
sampler_step (struct sampler *sampler, const struct block *block,
              unsigned n_insns, bool branched, const struct block *next)
{
  uint64_t first = sampler->n_insns;
  sampler->n_insns += n_insns;
  if (branched)
    note_branch (sampler, address_of (block->insns[n_insns - 1].place),
                 address_of (next->place));

  struct counter *counter = &sampler->counters[SAMPLE_PC];
  for (; counter->due < sampler->n_insns; end_sample (counter))
    fprintf (counter->out, "0x%" PRIx64,
             address_of (block->insns[counter->due - first].place));

  counter = &sampler->counters[SAMPLE_OPERATION];
  for (; counter->due < sampler->n_insns; end_sample (counter))
    {
      unsigned index = counter->due - first;
      fprintf (counter->out, "0x%" PRIx64,
               address_of (block->insns[index].place));
      if (index + 1 == block->n_insns && block_branches (block) && next)
        fprintf (counter->out, " branch %s %s %s 0x%" PRIx64,
                 next->place != block->end_place || branched ? "taken"
                                                             : "not-taken",
                 block->last.conditional ? "conditional" : "always",
                 block->last.effect == EFFECT_DIRECT ? "direct" : "indirect",
                 address_of (next->place));
      else
        fputs (" other", counter->out);
    }
}
