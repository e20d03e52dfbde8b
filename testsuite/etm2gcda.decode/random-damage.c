/* The two engines give the same result for streams of each protocol that have
   lost packets or have wrong atoms, and for code that is not what ran.  One
   thread and several do so for any noise.  The engines need not: OpenCSD makes
   other packets of noise than the fast engine does.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm3/packet.h"
#include "etm2gcda/decode/fast/etm4/packet.h"
#include "etm2gcda/decode/fast/walk-state.h"
#include "testsuite/etm2gcda.decode/scene.h"

enum
{
  USUAL_RUNS = 18,
  SHORT_RUN = 3000,  /* Events.  */
  LONG_RUN = 600000, /* Enough for several jobs.  */
  PACKETS_PER_FAULT = 400,
  BYTES_PER_FAULT = 6000,
  LONGEST_HOLE = 40,
  STALE_INSNS = 6
};

enum damage
{
  DAMAGE_PACKETS,
  DAMAGE_ATOMS,
  DAMAGE_CODE,
  DAMAGE_NOISE /* Flipped bits, and holes that cut packets.  */
};

/* Return the size of the packet at BYTES, and set *IS_ATOMS.  */
static size_t
read_packet (const uint8_t *bytes, const struct dialect *dialect,
             bool *is_atoms)
{
  /* The last byte of a sync sequence could pass for a packet.  */
  size_t n_zeros = 0;
  while (bytes[n_zeros] == 0 && n_zeros < PACKET_MAX - 1)
    n_zeros++;
  struct etm3_packet etm3;
  struct etm4_packet etm4;
  etm3_packet_parse (&etm3, bytes, dialect);
  etm4_packet_parse (&etm4, bytes, dialect);
  bool is_v4 = dialect->protocol == PROTOCOL_ETMV4;
  *is_atoms = is_v4 ? etm4.type == PACKET_ATOMS : etm3.type == ETM3_ATOMS;
  return n_zeros > 1 ? n_zeros + 1 : is_v4 ? etm4.size : etm3.size;
}

/* Now and then, leave out the packets of RUN from one that has atoms up to
   another, or give one of them the atoms of the one before.  */
static void
damage_packets (struct random_run *run, enum damage damage, uint64_t *seed)
{
  struct trace_unit unit = unit_of (&run->config);
  struct dialect dialect = dialect_of_unit (&unit, false);
  size_t end = run->stream_size, hole_end = 0;
  uint8_t *bytes = memcpy (xcalloc (end + PACKET_MAX, 1), run->stream, end);
  uint8_t header = 0;
  run->stream_size = 0;
  for (size_t at = 0, size; at < end; at += size)
    {
      bool is_atoms;
      size = read_packet (bytes + at, &dialect, &is_atoms);
      bool is_hit = is_atoms && random_below (seed, PACKETS_PER_FAULT) == 0;
      if (is_atoms && at >= hole_end)
        hole_end = is_hit && damage == DAMAGE_PACKETS
                       ? at + 1 + random_below (seed, LONGEST_HOLE)
                       : 0;
      if (is_hit && damage == DAMAGE_ATOMS && size == 1 && header)
        bytes[at] = header;
      if (is_atoms && size == 1)
        header = bytes[at];
      for (size_t i = 0; !hole_end && i < size; i++)
        run->stream[run->stream_size++] = (char)bytes[at + i];
    }
  free (bytes);
}

static void
add_noise (struct random_run *run, uint64_t *seed)
{
  size_t kept = 0;
  for (size_t at = 0; at < run->stream_size; at++)
    {
      uint64_t roll = random_below (seed, BYTES_PER_FAULT);
      run->stream[kept++] = (char)(run->stream[at] ^ (roll == 0) << at % 8);
      if (roll == 1)
        at += random_below (seed, LONGEST_HOLE);
    }
  run->stream_size = kept;
}

/* Swap some instructions of the first region with others of their size.  */
static void
damage_code (struct random_run *run, uint64_t *seed)
{
  struct random_region *region = &run->regions[0];
  for (unsigned n = 0; n < STALE_INSNS; n++)
    {
      const struct random_insn *a
          = &region->insns[random_below (seed, RANDOM_REGION_INSNS)];
      const struct random_insn *b
          = &region->insns[random_below (seed, RANDOM_REGION_INSNS)];
      if (a->size == b->size && b->role == ROLE_PLAIN)
        memmove (region->bytes + (a->address - region->address),
                 region->bytes + (b->address - region->address), a->size);
    }
}

static void
make_scene (struct scene *scene, struct encoder_config unit, size_t n_events,
            enum damage damage)
{
  struct random_run *run = random_run_new_for (unit, n_events);
  uint64_t seed = unit.seed;
  if (damage == DAMAGE_CODE)
    damage_code (run, &seed);
  else if (damage == DAMAGE_NOISE)
    add_noise (run, &seed);
  else
    damage_packets (run, damage, &seed);
  scene_init (scene, run);
}

static void
print_retractions (const struct profile *profile)
{
  for (size_t i = 0; i < profile->streams.n; i++)
    {
      const struct stream_profile *stream = &profile->streams.items[i];
      printf ("%" PRIu64 " retracted, first at %" PRIu64 ": %s\n",
              stream->stats[STAT_SEGMENTS_RETRACTED],
              stream->retraction_offset,
              stream->retraction_cause ? stream->retraction_cause : "none");
    }
}

/* Return whether one thread of the fast engine agrees on SCENE with N_THREADS,
   which is as in scene_decode.  Add its retracted segments to *N_RETRACTED. */
static bool
agree (const struct scene *scene, unsigned n_threads, uint64_t *n_retracted)
{
  struct profile want = { 0 }, got = { 0 };
  bool ok = scene_decode (scene, 1, &want)
            && scene_decode (scene, n_threads, &got)
            && want.stats[STAT_SEGMENTS_RETRACTED]
                   == got.stats[STAT_SEGMENTS_RETRACTED];
  for (size_t i = 0; ok && i < RANDOM_N_REGIONS; i++)
    ok = same_counts (want.images.items[i], got.images.items[i], false,
                      n_threads
                          || opencsd_shows_targets (&scene->run->config));
  if (!ok)
    {
      printf ("seed %" PRIu32 " differs\n", scene->run->config.seed);
      print_retractions (&want);
      print_retractions (&got);
    }
  *n_retracted += want.stats[STAT_SEGMENTS_RETRACTED];
  profile_fini (&want);
  profile_fini (&got);
  return ok;
}

/* Return whether OpenCSD goes on after a contradiction in the trace of UNIT as
   the fast engine does.  In ETMv4 it keeps a stale return stack, which its
   interface cannot empty.  With speculation its ranges come too late to tell
   which segment or image they belong to.  */
static bool
opencsd_recovers (const struct encoder_config *unit)
{
  return unit->protocol != ENCODER_ETMV4
         || (!unit->return_stack && !unit->speculation);
}

static void
try_kind (const struct kind *kind, uint32_t n_runs)
{
  struct scene scene;
  struct encoder_config unit = kind->unit;
  uint64_t n_retracted = 0, n_compared = 0;
  bool engines = true;
  for (unit.seed = 0; unit.seed < n_runs; unit.seed++)
    {
      make_scene (&scene, unit, SHORT_RUN, unit.seed % DAMAGE_NOISE);
      bool is_compared = opencsd_recovers (&scene.run->config);
      engines &= agree (&scene, is_compared ? 0 : 2, &n_retracted);
      n_compared += is_compared;
      scene_fini (&scene);
    }
  if (unit.speculation)
    report (kind, "pieces and threads agree", engines);
  else
    report (kind, "the engines agree", engines && n_compared >= n_runs / 4);
  report (kind, "most damage is found", n_retracted >= n_runs / 2);

  unit.seed = kind - kinds;
  make_scene (&scene, unit, LONG_RUN, DAMAGE_NOISE);
  report (kind, "threads agree", agree (&scene, 3, &n_retracted));
  scene_fini (&scene);
}

int
main (void)
{
  for (size_t i = 0; i < ARRAY_SIZE (kinds); i++)
    try_kind (&kinds[i], scene_count (USUAL_RUNS));
  return 0;
}
