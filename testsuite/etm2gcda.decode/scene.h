/* A random run as the product sees it, and ways to decode it and to compare
   the results.  The C tests of this folder share this.  */

#ifndef TESTSUITE_DECODE_SCENE_H
#define TESTSUITE_DECODE_SCENE_H

#include <stdlib.h>
#include <string.h>

#include "etm2gcda/decode/engines.h"
#include "testsuite/emulator/random-run.h"
#include "testsuite/lib/check.h"

/* Each kind of trace unit that the fast engine decodes.  */
static const struct kind
{
  const char *name;
  struct encoder_config unit;
} kinds[] = {
  { "ETMv4, A64", { .core = ENCODER_AARCH64 } },
  { "ETMv4, dense timestamps",
    { .core = ENCODER_AARCH64, .timestamp_period = 3 } },
  { "ETMv4, A32 and T32", { .core = ENCODER_AARCH32 } },
  { "ETMv4, Cortex-M", { .core = ENCODER_CORTEX_M } },
  { "ETMv4, Cortex-M7", { .core = ENCODER_CORTEX_M, .speculation = true } },
  { "ETMv3, A32 and T32",
    { .core = ENCODER_AARCH32, .protocol = ENCODER_ETMV3 } },
  { "ETMv3, Cortex-M",
    { .core = ENCODER_CORTEX_M, .protocol = ENCODER_ETMV3 } },
  { "PTM", { .core = ENCODER_AARCH32, .protocol = ENCODER_PTM } },
};

struct scene
{
  struct random_run *run;
  struct image *images[RANDOM_N_REGIONS];
  struct address_space space;
  struct stream_info info;
};

/* Return how many runs of each kind to try: USUAL, unless RANDOM_RUNS in the
   environment asks for a longer search.  */
static inline uint32_t
scene_count (uint32_t usual)
{
  const char *wanted = getenv ("RANDOM_RUNS");
  return wanted ? emu_number (wanted) : usual;
}

static inline struct trace_unit
unit_of (const struct encoder_config *config)
{
  static const enum trace_protocol protocols[]
      = { [ENCODER_ETMV4] = PROTOCOL_ETMV4,
          [ENCODER_ETMV3] = PROTOCOL_ETMV3,
          [ENCODER_PTM] = PROTOCOL_PTM };
  bool is_m = config->core == ENCODER_CORTEX_M;
  struct trace_unit unit
      = { .protocol = protocols[config->protocol],
          .core_profile = is_m ? CORE_M : CORE_A,
          .arch = is_m || config->protocol != ENCODER_ETMV4 ? 7 : 8 };
  char text[512];
  FILE *out = fmemopen (text, sizeof text, "w");
  encoder_config_print_registers (config, out);
  fclose (out);
  enum trace_reg reg;
  for (char *name = strtok (text, "="); name && trace_reg_named (name, &reg);
       name = strtok (NULL, "="))
    {
      unit.regs[reg] = strtoul (strtok (NULL, "\n"), NULL, 0);
      unit.stated_regs |= 1U << reg;
    }
  return unit;
}

static inline struct image *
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

/* Make SCENE of RUN, which it takes over.  */
static inline void
scene_init (struct scene *scene, struct random_run *run)
{
  *scene = (struct scene){
    .run = run, .info = { "random", "stream", -1, -1, unit_of (&run->config) }
  };
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    {
      scene->images[i] = open_region (&run->regions[i], i ? "high" : "low");
      address_space_map_image (&scene->space, scene->images[i], 0);
    }
}

static inline void
scene_fini (struct scene *scene)
{
  address_space_fini (&scene->space);
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    image_free (scene->images[i]);
  random_run_free (scene->run);
}

/* Decode SCENE's stream, which is cut and flushed at random, into the sealed
 *PROFILE.  Use the fast engine on N_THREADS, or OpenCSD if that is 0.  */
static inline bool
scene_decode (const struct scene *scene, unsigned n_threads,
              struct profile *profile)
{
  struct diag diag = { 0 };
  struct memory_view view = { .space = &scene->space };
  struct trace_sink *sink = n_threads ? fast_engine_new (profile, n_threads)
                                      : opencsd_engine_new (profile);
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
      if (ok && sink->flush && random_below (&seed, 4 + left / 4096) == 0)
        ok = sink->flush (sink, &diag);
    }
  ok &= sink->finish (sink, &diag);
  sink->destroy (sink);
  if (!ok)
    puts (diag.message);
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    profile_image (profile, scene->images[i]);
  profile_seal (profile);
  return ok;
}

/* Return whether the sorted maps WANT and GOT, which hold WHAT, are the same.
   If not, print the first difference.  */
static inline bool
same_map (const char *what, const struct pair_map *want,
          const struct pair_map *got)
{
  for (size_t i = 0; i < MAX (want->n, got->n); i++)
    {
      const struct pair_entry none = { 0 };
      struct pair_entry a = i < want->n ? want->entries[i] : none;
      struct pair_entry b = i < got->n ? got->entries[i] : none;
      if (memcmp (&a, &b, sizeof a) == 0)
        continue;
      printf ("expected the %s %#" PRIx64 " %#" PRIx64 " %" PRIu64
              " times, not %#" PRIx64 " %#" PRIx64 " %" PRIu64 " times\n",
              what, a.first, a.second, a.value, b.first, b.second, b.value);
      return false;
    }
  return true;
}

/* Return whether the sealed parts WANT and GOT have taken each branch equally
   often, to whatever targets.  */
static inline bool
same_sources (const struct image_profile *want,
              const struct image_profile *got)
{
  struct pair_map sums[2] = { 0 };
  const struct image_profile *parts[] = { want, got };
  for (size_t i = 0; i < ARRAY_SIZE (parts); i++)
    {
      for (size_t j = 0; j < parts[i]->branches.n; j++)
        *pair_map_at (&sums[i], parts[i]->branches.items[j].from, 0)
            += parts[i]->branches.items[j].count;
      pair_map_sort (&sums[i]);
    }
  bool ok = same_map ("branch source", &sums[0], &sums[1]);
  pair_map_fini (&sums[0]);
  pair_map_fini (&sums[1]);
  return ok;
}

/* Return whether OpenCSD shows every target in the trace of UNIT.  For PTM and
   with speculation, it keeps that of an indirect branch to itself if the trace
   goes off right after.  */
static inline bool
opencsd_shows_targets (const struct encoder_config *unit)
{
  return unit->protocol != ENCODER_PTM && !unit->speculation;
}

/* Return whether the sealed parts WANT and GOT have the same counts.  Their
   ranges must be the same too, unless MAY_SPLIT, and the targets of their
   branches if HAS_TARGETS.  */
static inline bool
same_counts (const struct image_profile *want, const struct image_profile *got,
             bool may_split, bool has_targets)
{
  bool ok
      = may_split || same_map ("range", &want->range_sums, &got->range_sums);
  for (size_t i = 0; ok && i < MAX (want->spans.n, got->spans.n); i++)
    {
      const struct image_profile *part = i < want->spans.n ? want : got;
      struct profile_range span = part->spans.items[i];
      for (uint64_t at = span.start; ok && at < span.end; at += 2)
        if (!(ok = profile_count_at (want, at) == profile_count_at (got, at)))
          printf ("the count at %#" PRIx64 " differs\n", at);
    }
  return ok
         && (has_targets
                 ? same_map ("branch", &want->branch_sums, &got->branch_sums)
                 : same_sources (want, got))
         && same_map ("failed condition", &want->failed_conditions,
                      &got->failed_conditions)
         && want->instructions == got->instructions
         && want->instructions_with_conditions
                == got->instructions_with_conditions;
}

static inline void
report (const struct kind *kind, const char *what, bool ok)
{
  char *name = xasprintf ("%s: %s", kind->name, what);
  check (name, ok);
  free (name);
}

#endif
