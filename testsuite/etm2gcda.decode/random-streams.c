/* Both engines turn random valid streams of each protocol, over random code,
   into the ranges, branches and failed conditions that really ran.  */

#include "config.h"

#include "testsuite/etm2gcda.decode/scene.h"

enum
{
  USUAL_RUNS = 24,
  SHORT_RUN = 4000, /* Events.  */
  LONG_RUN = 600000 /* Enough for several jobs.  */
};

static void
add_range (struct profile *truth, const struct scene *scene,
           const struct random_range *range)
{
  static const enum isa isas[] = { ISA_A64, ISA_A32, ISA_T32 };
  const struct random_insn *last = range->end - 1, *target = range->target;
  struct image_profile *part = profile_image (
      truth, scene->images[last->region - scene->run->regions]);
  profile_add_range (part,
                     (struct profile_range){ range->first->address,
                                             last->address + last->size, 1,
                                             isas[last->region->isa] },
                     range->end - range->first);
  bool inside = target && target->region == last->region;
  if (range->branched)
    profile_add_branch (
        part,
        (struct profile_branch){
            last->address, inside ? target->address : PROFILE_OUTSIDE, 1 });
}

static struct profile
truth_of (const struct scene *scene)
{
  const struct random_run *run = scene->run;
  struct profile truth = { 0 };
  for (size_t i = 0; i < run->n_ranges; i++)
    add_range (&truth, scene, &run->ranges[i]);
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    {
      struct image_profile *part = profile_image (&truth, scene->images[i]);
      const struct random_insn *insns = run->regions[i].insns;
      for (size_t j = 0; j < RANDOM_REGION_INSNS; j++)
        *pair_map_at (&part->failed_conditions, insns[j].address, 0)
            += insns[j].n_failed;
      if (run->config.protocol == ENCODER_ETMV3)
        part->instructions_with_conditions = part->instructions;
    }
  profile_seal (&truth);
  return truth;
}

/* Return whether N_THREADS, as in scene_decode, find SCENE's truth.  */
static bool
finds_truth (const struct scene *scene, unsigned n_threads)
{
  const struct encoder_config *config = &scene->run->config;
  /* An I-sync in the middle of a block ends a range.  */
  bool may_split = config->protocol == ENCODER_ETMV3 && config->untidy;
  struct profile truth = truth_of (scene), got = { 0 };
  bool ok = scene_decode (scene, n_threads, &got)
            && profile_instructions (&truth) > 0
            && got.stats[STAT_SEGMENTS_RETRACTED] == 0
            && (!n_threads || got.stats[STAT_BYTES_SKIPPED] == 0);
  for (size_t i = 0; ok && i < RANDOM_N_REGIONS; i++)
    ok = same_counts (truth.images.items[i], got.images.items[i], may_split,
                      n_threads || opencsd_shows_targets (config));
  if (!ok)
    {
      const char *cause
          = got.streams.n ? got.streams.items->retraction_cause : NULL;
      printf ("seed %" PRIu32 ", %u threads, %" PRIu64
              " bytes skipped, retracted for: %s\n",
              config->seed, n_threads, got.stats[STAT_BYTES_SKIPPED],
              cause ? cause : "nothing");
    }
  profile_fini (&truth);
  profile_fini (&got);
  return ok;
}

static void
try_kind (const struct kind *kind, uint32_t n_runs)
{
  struct scene scene;
  struct encoder_config unit = kind->unit;
  bool fast = true, opencsd = true, threads = true;
  for (unit.seed = 0; unit.seed < n_runs; unit.seed++)
    {
      unit.beyond_opencsd = unit.seed % 2;
      scene_init (&scene, random_run_new_for (unit, SHORT_RUN));
      fast = fast && fast_engine_accepts (&scene.info.unit)
             && finds_truth (&scene, 1);
      opencsd = opencsd && (unit.beyond_opencsd || finds_truth (&scene, 0));
      scene_fini (&scene);
    }
  report (kind, "the fast engine finds the truth", fast);
  report (kind, "OpenCSD finds the truth", opencsd);

  unit.beyond_opencsd = true;
  for (uint32_t i = 0; threads && i * USUAL_RUNS < n_runs; i++)
    {
      unit.seed = i * ARRAY_SIZE (kinds) + (kind - kinds);
      scene_init (&scene, random_run_new_for (unit, LONG_RUN));
      threads = finds_truth (&scene, 3);
      scene_fini (&scene);
    }
  report (kind, "threads find the truth", threads);
}

int
main (void)
{
  for (size_t i = 0; i < ARRAY_SIZE (kinds); i++)
    try_kind (&kinds[i], scene_count (USUAL_RUNS));
  return 0;
}
