/* The counts of one segment, held back until the segment proves sound.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/pending-counts.h"

static uint64_t
last_link_addr (const struct piece *piece)
{
  return piece->end - piece->last.size - piece->bias;
}

static void
post_code (const struct ledger *ledger, const struct piece *pieces,
           struct profile *profile)
{
  for (size_t i = 0; i < ledger->runs.n; i++)
    {
      const struct pair_entry *run = &ledger->runs.entries[i];
      const struct piece *piece = &pieces[run->first];
      profile_add_range (profile_image (profile, piece->image),
                         (struct profile_range){ piece->start - piece->bias,
                                                 piece->end - piece->bias,
                                                 run->value, piece->isa },
                         piece->n_insns);
    }
  for (size_t i = 0; i < ledger->branches.n; i++)
    {
      const struct pair_entry *branch = &ledger->branches.entries[i];
      const struct piece *piece = &pieces[branch->first];
      profile_add_branch (profile_image (profile, piece->image),
                          (struct profile_branch){ last_link_addr (piece),
                                                   branch->second,
                                                   branch->value });
    }
  for (size_t i = 0; i < ledger->failures.n; i++)
    {
      const struct pair_entry *failure = &ledger->failures.entries[i];
      const struct piece *piece = &pieces[failure->first];
      *pair_map_at (&profile_image (profile, piece->image)->failed_conditions,
                    last_link_addr (piece), 0)
          += failure->value;
    }
}

static void
post_unmapped (const struct ledger *ledger, struct profile *profile)
{
  for (size_t i = 0; i < ledger->arrivals.n; i++)
    {
      const struct pair_entry *arrival = &ledger->arrivals.entries[i];
      *pair_map_at (&profile->unmapped, arrival->first, 0) += arrival->value;
      profile->stats[STAT_UNMAPPED] += arrival->value;
    }
  for (size_t i = 0; i < ledger->missing.n; i++)
    {
      const struct pair_entry *atoms = &ledger->missing.entries[i];
      const struct image *image = (const void *)(uintptr_t)atoms->first;
      profile_image (profile, image)->unmapped_atoms += atoms->value;
    }
  profile->stats[STAT_UNMAPPED_ATOMS] += ledger->unmapped_atoms;
}

void
ledger_post (struct ledger *ledger, const struct pieces *pieces,
             struct profile *profile)
{
  post_code (ledger, pieces->all.items, profile);
  post_unmapped (ledger, profile);
  profile->stats[STAT_ATOMS] += ledger->atoms + ledger->unmapped_atoms;
  ledger_fini (ledger);
}

void
ledger_fini (struct ledger *ledger)
{
  pair_map_fini (&ledger->runs);
  pair_map_fini (&ledger->failures);
  pair_map_fini (&ledger->branches);
  pair_map_fini (&ledger->arrivals);
  pair_map_fini (&ledger->missing);
  ledger->atoms = ledger->unmapped_atoms = 0;
}
