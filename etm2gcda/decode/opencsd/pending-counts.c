/* Counts by block that are not in the profile yet, such as those of a segment
   that has still to prove sound.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/pending-counts.h"

void
pending_counts_clear (struct pending_counts *pending)
{
  while (pending->reached.n)
    pending->blocks.items[pending->reached.items[--pending->reached.n]]
        = (struct block_counts){ 0 };
  pair_map_fini (&pending->branches);
  u64_map_fini (&pending->arrivals);
  u64_map_fini (&pending->missing);
  pending->unmapped_atoms = 0;
}

void
pending_counts_fini (struct pending_counts *pending)
{
  pending_counts_clear (pending);
  VEC_FINI (&pending->blocks);
  VEC_FINI (&pending->reached);
}

void
pending_counts_add_block (struct pending_counts *pending,
                          const struct cached_block *block)
{
  while (pending->blocks.n <= block->number)
    VEC_PUSH (&pending->blocks, (struct block_counts){ 0 });
  pending->blocks.items[block->number].block = block;
  VEC_PUSH (&pending->reached, block->number);
}

uint64_t
pending_counts_drop_image (struct pending_counts *pending,
                           const struct image *image)
{
  uint64_t atoms = 0;
  size_t n_kept = 0;
  for (size_t i = 0; i < pending->reached.n; i++)
    {
      size_t number = pending->reached.items[i];
      struct block_counts *counts = &pending->blocks.items[number];
      if (counts->block->image != image)
        pending->reached.items[n_kept++] = number;
      else
        {
          atoms += counts->atoms;
          *counts = (struct block_counts){ 0 };
        }
    }
  pending->reached.n = n_kept;
  u64_map_fini (&pending->arrivals);
  u64_map_fini (&pending->missing);
  pending->unmapped_atoms = 0;
  return atoms;
}

void
pending_counts_add (struct pending_counts *sum,
                    const struct pending_counts *pending)
{
  for (size_t i = 0; i < pending->reached.n; i++)
    {
      const struct block_counts *from
          = &pending->blocks.items[pending->reached.items[i]];
      struct block_counts *to = pending_counts_of (sum, from->block);
      to->runs += from->runs;
      to->atoms += from->atoms;
      to->taken += from->taken;
      to->failures += from->failures;
    }
  for (size_t i = 0; i < pending->branches.n; i++)
    {
      const struct pair_entry *branch = &pending->branches.entries[i];
      /* A block whose image was dropped has no place any more.  */
      if (pending->blocks.items[branch->first].block)
        *pair_map_at (&sum->branches, branch->first, branch->second)
            += branch->value;
    }
  pair_map_add (&sum->arrivals.pairs, &pending->arrivals.pairs);
  pair_map_add (&sum->missing.pairs, &pending->missing.pairs);
  sum->unmapped_atoms += pending->unmapped_atoms;
}

static void
post_block (const struct block_counts *counts, bool has_conditions,
            struct profile *profile)
{
  const struct cached_block *block = counts->block;
  struct image_profile *part = profile_image (profile, block->image);
  uint64_t last_addr = cached_block_last_addr (block);
  if (counts->runs)
    profile_add_range (part,
                       (struct profile_range){ block->start - block->bias,
                                               block->end - block->bias,
                                               counts->runs, block->isa },
                       block->n_insns);
  if (counts->taken)
    profile_add_branch (part,
                        (struct profile_branch){ last_addr, block->link_target,
                                                 counts->taken });
  if (counts->failures)
    *pair_map_at (&part->failed_conditions, last_addr, 0) += counts->failures;
  if (has_conditions)
    part->instructions_with_conditions += counts->runs * block->n_insns;
  profile->stats[STAT_ATOMS] += counts->atoms;
}

static void
post_unmapped (const struct pending_counts *pending, struct profile *profile)
{
  for (size_t i = 0; i < pending->arrivals.pairs.n; i++)
    {
      const struct pair_entry *arrival = &pending->arrivals.pairs.entries[i];
      *pair_map_at (&profile->unmapped, arrival->first, 0) += arrival->value;
      profile->stats[STAT_UNMAPPED] += arrival->value;
    }
  for (size_t i = 0; i < pending->missing.pairs.n; i++)
    {
      const struct pair_entry *atoms = &pending->missing.pairs.entries[i];
      const struct image *image = (const void *)(uintptr_t)atoms->first;
      profile_image (profile, image)->unmapped_atoms += atoms->value;
    }
  profile->stats[STAT_UNMAPPED_ATOMS] += pending->unmapped_atoms;
  profile->stats[STAT_ATOMS] += pending->unmapped_atoms;
}

void
pending_counts_post (const struct pending_counts *pending, bool has_conditions,
                     struct profile *profile)
{
  for (size_t i = 0; i < pending->reached.n; i++)
    post_block (&pending->blocks.items[pending->reached.items[i]],
                has_conditions, profile);
  for (size_t i = 0; i < pending->branches.n; i++)
    {
      const struct pair_entry *branch = &pending->branches.entries[i];
      const struct cached_block *block
          = pending->blocks.items[branch->first].block;
      profile_add_branch (
          profile_image (profile, block->image),
          (struct profile_branch){ cached_block_last_addr (block),
                                   branch->second, branch->value });
    }
  post_unmapped (pending, profile);
}
