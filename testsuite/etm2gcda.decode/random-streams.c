/* Both engines turn random valid streams, over random code, into the ranges
   and branches that really ran.  RANDOM_RUNS in the environment asks for a
   longer search.  */

#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "etm2gcda/decode/engines.h"
#include "testsuite/emulator/random-run.h"
#include "testsuite/lib/check.h"

enum
{
  DEFAULT_RUNS = 60,
  SHORT_RUN = 4000,   /* Events.  */
  LONG_RUN = 1500000, /* Enough for several threads.  */
};

/* A run, as the product sees it.  */
struct scene
{
  struct random_run *run;
  struct image *images[RANDOM_N_REGIONS];
  struct address_space space;
  struct stream_info info;
  struct profile truth;
};

static void
set_registers (struct trace_unit *unit, const struct encoder_config *config)
{
  char text[512];
  FILE *out = fmemopen (text, sizeof text, "w");
  encoder_config_print_registers (config, out);
  fclose (out);
  enum trace_reg reg;
  for (char *name = strtok (text, "="); name && trace_reg_named (name, &reg);
       name = strtok (NULL, "="))
    {
      unit->regs[reg] = strtoul (strtok (NULL, "\n"), NULL, 0);
      unit->stated_regs |= 1U << reg;
    }
}

static struct image *
open_region (const struct random_region *region, const char *path)
{
  struct diag diag = { 0 };
  FILE *out = emu_open (path, "", "wb");
  fwrite (region->bytes, 1, region->size, out);
  emu_close (out);
  struct image *image
      = image_open_flat (path, 0, UINT64_MAX, region->address, &diag);
  if (!image)
    emu_die ("%s", diag.message);
  return image;
}

static void
add_truth (struct scene *scene, const struct random_range *range)
{
  static const enum isa isas[] = { ISA_A64, ISA_A32, ISA_T32 };
  const struct random_insn *last = range->end - 1, *target = range->target;
  struct image_profile *part = profile_image (
      &scene->truth, scene->images[last->region - scene->run->regions]);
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

static void
scene_init (struct scene *scene, struct random_run *run)
{
  bool is_m = run->config.core == ENCODER_CORTEX_M;
  *scene = (struct scene){
    .run = run,
    .info
    = { "random", "stream", -1, -1,
        .unit = { PROTOCOL_ETMV4, is_m ? CORE_M : CORE_A, is_m ? 7 : 8 } }
  };
  set_registers (&scene->info.unit, &run->config);
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    {
      scene->images[i] = open_region (&run->regions[i], i ? "high" : "low");
      address_space_map_image (&scene->space, scene->images[i], 0);
    }
  for (size_t i = 0; i < run->n_ranges; i++)
    add_truth (scene, &run->ranges[i]);
  profile_seal (&scene->truth);
}

static void
scene_fini (struct scene *scene)
{
  profile_fini (&scene->truth);
  address_space_fini (&scene->space);
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    image_free (scene->images[i]);
  random_run_free (scene->run);
}

/* Pass SCENE's stream to SINK, cut and flushed at random, and destroy SINK.
 */
static bool
feed (const struct scene *scene, struct trace_sink *sink)
{
  struct diag diag = { 0 };
  struct memory_view view = { .space = &scene->space };
  struct trace_stream *stream = sink->open (sink, &scene->info, &diag);
  bool ok = stream && stream->begin (stream, &view, &diag);
  uint64_t seed = scene->run->config.seed;
  const uint8_t *bytes = (const uint8_t *)scene->run->stream;
  for (size_t left = scene->run->stream_size, size; ok && left; left -= size)
    {
      size = 1 + random_below (&seed, 1U << random_below (&seed, 14));
      size = MIN (size, left);
      ok = stream->write (stream, bytes, size, &diag);
      bytes += size;
      if (ok && sink->flush && seed % 256 == 0)
        ok = sink->flush (sink, &diag);
    }
  ok &= sink->finish (sink, &diag);
  sink->destroy (sink);
  if (!ok)
    puts (diag.message);
  return ok;
}

static bool
same (const char *what, const uint64_t want[3], const uint64_t got[3])
{
  if (memcmp (want, got, 3 * sizeof *want) == 0)
    return true;
  printf ("expected the %s %#" PRIx64 " %#" PRIx64 " %" PRIu64
          " times, not %#" PRIx64 " %#" PRIx64 " %" PRIu64 " times\n",
          what, want[0], want[1], want[2], got[0], got[1], got[2]);
  return false;
}

static bool
same_part (const struct image_profile *want, const struct image_profile *got)
{
  bool ok = true;
  for (size_t i = 0; ok && i < MIN (want->ranges.n, got->ranges.n); i++)
    {
      struct profile_range a = want->ranges.items[i], b = got->ranges.items[i];
      ok = same ("range", (uint64_t[]){ a.start, a.end, a.count },
                 (uint64_t[]){ b.start, b.end, b.count })
           && a.isa == b.isa;
    }
  for (size_t i = 0; ok && i < MIN (want->branches.n, got->branches.n); i++)
    {
      struct profile_branch a = want->branches.items[i];
      struct profile_branch b = got->branches.items[i];
      ok = same ("branch", (uint64_t[]){ a.from, a.to, a.count },
                 (uint64_t[]){ b.from, b.to, b.count });
    }
  return ok && want->ranges.n == got->ranges.n
         && want->branches.n == got->branches.n
         && want->instructions == got->instructions;
}

/* Return whether the fast engine on N_THREADS, or OpenCSD if that is 0, finds
   SCENE's truth.  */
static bool
finds_truth (const struct scene *scene, unsigned n_threads)
{
  struct profile got = { 0 };
  bool ok = feed (scene, n_threads ? fast_engine_new (&got, n_threads)
                                   : opencsd_engine_new (&got));
  profile_seal (&got);
  ok = ok && got.images.n == scene->truth.images.n && got.images.n > 0;
  for (size_t i = 0; ok && i < got.images.n; i++)
    ok = same_part (scene->truth.images.items[i], got.images.items[i]);
  if (!ok || got.stats[STAT_SEGMENTS_RETRACTED])
    {
      const char *cause
          = got.streams.n ? got.streams.items->retraction_cause : NULL;
      printf ("seed %" PRIu32 ", %u threads, retracted for: %s\n",
              scene->run->config.seed, n_threads, cause ? cause : "nothing");
      ok = false;
    }
  profile_fini (&got);
  return ok;
}

static void
report (const char *core, const char *what, bool ok)
{
  char *name = xasprintf ("%s: %s", core, what);
  check (name, ok);
  free (name);
}

static void
try_core (enum encoder_core core, const char *name, uint32_t n_runs)
{
  struct scene scene;
  bool fast = true, opencsd = true;
  for (uint32_t seed = 0; seed < n_runs; seed++)
    {
      bool beyond_opencsd = seed % 2;
      scene_init (&scene,
                  random_run_new (core, seed, SHORT_RUN, beyond_opencsd));
      fast = fast && fast_engine_accepts (&scene.info.unit)
             && finds_truth (&scene, 1);
      opencsd = opencsd && (beyond_opencsd || finds_truth (&scene, 0));
      scene_fini (&scene);
    }
  report (name, "the fast engine finds the truth", fast);
  report (name, "OpenCSD finds the truth", opencsd);

  bool threads = true;
  for (uint32_t seed = 0; threads && seed * DEFAULT_RUNS < n_runs; seed++)
    {
      scene_init (&scene,
                  random_run_new (core, 3 * seed + core, LONG_RUN, true));
      threads = finds_truth (&scene, 3);
      scene_fini (&scene);
    }
  report (name, "threads find the truth", threads);
}

int
main (void)
{
  const char *wanted = getenv ("RANDOM_RUNS");
  uint32_t n_runs = wanted ? emu_number (wanted) : DEFAULT_RUNS;
  try_core (ENCODER_AARCH64, "A64", n_runs);
  try_core (ENCODER_AARCH32, "A32 and T32", n_runs);
  try_core (ENCODER_CORTEX_M, "Cortex-M", n_runs);
  return 0;
}
