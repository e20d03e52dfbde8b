/* Draw samples from a run, as a PMU would, and write them as text.
   doc/internals/emulator.md has the formats.  */

#ifndef TESTSUITE_EMULATOR_SAMPLER_H
#define TESTSUITE_EMULATOR_SAMPLER_H

#include "testsuite/emulator/block.h"

enum sample_kind
{
  SAMPLE_BRANCH_STACK,
  SAMPLE_OPERATION, /* As the Statistical Profiling Extension gives.  */
  SAMPLE_PC,
  N_SAMPLE_KINDS
};

struct sampler_config
{
  /* The mean period of each kind, or 0 for none.  That of branch stacks is in
     taken branches, and the others are in instructions.  */
  uint32_t periods[N_SAMPLE_KINDS];
};

/* If OPTION is NAME=VALUE for a field of CONFIG, set it and return true.  */
bool sampler_config_set (struct sampler_config *config, const char *option);

struct sampler;

/* Return a sampler whose files' names begin with PREFIX, or NULL if CONFIG
   asks for no samples.  SEED chooses the jitter of the periods.  */
struct sampler *sampler_new (const struct sampler_config *config,
                             uint32_t seed, const char *prefix);

/* Close the files, and release SAMPLER, which may be NULL.  */
void sampler_free (struct sampler *sampler);

/* The first N_INSNS instructions of BLOCK ran, and then NEXT did, unless that
   is NULL.  If BRANCHED, the last of them was a branch that was taken.  */
void sampler_step (struct sampler *sampler, const struct block *block,
                   unsigned n_insns, bool branched, const struct block *next);

#endif
