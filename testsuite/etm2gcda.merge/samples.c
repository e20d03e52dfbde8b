/* The PMU records against shares worked out here, and the merging of samples
   and of missing images.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/output/output.h"
#include "etm2gcda/profile/load.h"
#include "etm2gcda/source/source.h"
#include "gcov-io/trace-profile.h"
#include "testsuite/lib/check.h"

enum
{
  N_RANDOM_PROFILES = 6,
  N_RANDOM_ROUNDS = 40
};

struct run
{
  struct image_set images;
  struct profile profile;
  struct diag diag;
};

static struct image_profile *
missing_part (struct run *run, const char *path, const struct image_id *id)
{
  return profile_image (
      &run->profile,
      image_set_adopt (&run->images, image_new_missing (path, id)));
}

static bool
load (struct run *run, const char *path)
{
  struct input in;
  if (!input_init (&in, path, &run->diag))
    return false;
  bool ok = profile_load (&run->profile, &run->images, &in, &run->diag);
  input_fini (&in);
  return ok;
}

/* Write RUN's profile as PATH, and leave RUN empty.  */
static void
finish (struct run *run, const char *path)
{
  struct output out = { .profile = &run->profile,
                        .sources = source_set_new (NULL),
                        .staging = staging_new () };
  profile_seal (&run->profile);
  if (!output_trace_profile (&out, path, &run->diag)
      || !staging_commit (out.staging, &run->diag))
    check (run->diag.message, false);
  staging_free (out.staging);
  source_set_free (out.sources);
  profile_fini (&run->profile);
  image_set_fini (&run->images);
  *run = (struct run){ 0 };
}

static void
merge (const char *output, const char *first, const char *second)
{
  struct run run = { 0 };
  if (!load (&run, first) || !load (&run, second))
    check (run.diag.message, false);
  finish (&run, output);
}

static struct trace_profile
read_back (const char *path)
{
  struct diag diag = { 0 };
  struct whole_file bytes;
  struct trace_profile file;
  if (!whole_file_map (&bytes, path, &diag)
      || !trace_profile_read (&file, bytes.data, bytes.size, &diag))
    exit (!check (diag.message, false));
  whole_file_fini (&bytes);
  return file;
}

static bool
same_files (const char *first, const char *second)
{
  struct diag diag = { 0 };
  struct whole_file a = { 0 }, b = { 0 };
  bool same = whole_file_map (&a, first, &diag)
              && whole_file_map (&b, second, &diag) && a.size == b.size
              && !memcmp (a.data, b.data, a.size);
  whole_file_fini (&a);
  whole_file_fini (&b);
  return same;
}

static bool
load_is (const struct pmu_load_latency *a, struct pmu_load_latency b)
{
  return a->address == b.address && a->count == b.count && a->self == b.self
         && a->cum == b.cum && a->weighted_self == b.weighted_self
         && !memcmp (a->buckets, b.buckets, sizeof b.buckets)
         && a->source.file_tag == 0 && a->source.line == 0;
}

static void
test_shares (void)
{
  static const unsigned latencies[] = { 9, 10, 31, 32, 64, 256, 1024 };
  struct run run = { 0 };
  struct image_profile *part = missing_part (&run, "app", NULL);
  profile_add_host (&run.profile, "Neoverse", "board", "6.1");
  profile_add_load (part, 0x10, 287);
  profile_add_load (part, 0x10, 287);
  for (size_t i = 0; i < ARRAY_SIZE (latencies); i++)
    profile_add_load (part, 0x20, latencies[i]);
  profile_add_mispredict (part, 0x30);
  profile_add_mispredict (part, 0x40);
  profile_add_mispredict (part, 0x40);
  finish (&run, "shares.gcda");

  /* 7 and 2 of 9 loads; 1426 and 574 of 2000 cycles.  */
  struct trace_profile file = read_back ("shares.gcda");
  check ("loads by falling count, with truncated shares",
         file.loads.n == 2
             && load_is (&file.loads.items[0],
                         (struct pmu_load_latency){
                             7,
                             7777,
                             7777,
                             { 1428, 2857, 1428, 1428, 1428, 1428 },
                             7130,
                             0x20,
                             { 0 } })
             && load_is (&file.loads.items[1],
                         (struct pmu_load_latency){ 2,
                                                    2222,
                                                    10000,
                                                    { 0, 0, 0, 0, 10000, 0 },
                                                    2870,
                                                    0x10,
                                                    { 0 } }));
  const struct pmu_branch_mispredict *misses = file.mispredicts.items;
  check ("mispredicts likewise",
         file.mispredicts.n == 2 && misses[0].address == 0x40
             && misses[0].count == 2 && misses[0].self == 6666
             && misses[1].self == 3333 && misses[1].cum == 10000);
  check ("the tool header names the recording machine",
         !strcmp (file.header.host_cpu, "Neoverse")
             && !strcmp (file.header.hostname, "board")
             && !strcmp (file.header.kernel_version, "6.1"));
  check ("samples give no line counts", file.line_counts.n == 0);
  trace_profile_fini (&file);
}

static void
test_saturation (void)
{
  const uint64_t many = UINT64_C (1) << 60;
  struct run run = { 0 };
  struct image_profile *part = missing_part (&run, "app", NULL);
  *pair_map_at (&part->samples, 0x10, SAMPLE_MISPREDICTS) = many;
  *pair_map_at (&part->samples, 0x20, SAMPLE_MISPREDICTS) = 2 * many;
  finish (&run, "many.gcda");
  merge ("more.gcda", "many.gcda", "many.gcda");

  struct trace_profile file = read_back ("more.gcda");
  const struct pmu_branch_mispredict *misses = file.mispredicts.items;
  check_equal ("a count saturates", UINT32_MAX, misses[0].count);
  check_equal ("the order follows the true counts", 0x20, misses[0].address);
  check_equal ("and so do the shares", 6666, misses[0].self);
  check_equal ("which merge exactly", 2 * many,
               file.images.items[0].samples.items[0].sum);
  trace_profile_fini (&file);
}

/* Write a profile of a few images: told by path or by build ID, padded or not,
   at various paths, and counted by address or by file offset.  */
static void
write_random (const char *path, uint64_t *seed)
{
  static const char *const names[] = { "/none/a", "/none/b", "/none/c" };
  struct run run = { 0 };
  for (int i = 0; i < 3; i++)
    {
      uint8_t build = random_below (seed, 3);
      struct image_id id = { .build_id = { build } };
      id.build_id_size = build ? 8 + 12 * random_below (seed, 2) : 0;
      id.code_hash = random_below (seed, 2) * (build + 1);
      struct image_profile *part
          = missing_part (&run, names[random_below (seed, 3)], &id);
      uint64_t addr = 4 * random_below (seed, 4);
      profile_add_load (part, addr, random_below (seed, 2000));
      if (id.code_hash)
        profile_add_range (
            part, (struct profile_range){ addr, addr + 8, 3, ISA_A64 }, 2);
      else
        part->unmapped_atoms += random_below (seed, 9);
    }
  profile_add_host (&run.profile, "cpu", names[random_below (seed, 2)], NULL);
  finish (&run, path);
}

static bool
groupings_agree (uint64_t *seed)
{
  char names[N_RANDOM_PROFILES][2] = { 0 };
  struct run run = { 0 };
  bool ok = true;
  for (int i = 0; i < N_RANDOM_PROFILES; i++)
    {
      names[i][0] = 'a' + i;
      write_random (names[i], seed);
      ok &= load (&run, names[i]);
    }
  finish (&run, "flat");

  /* Merge one at random into the last, until one is left.  */
  for (size_t n = N_RANDOM_PROFILES; n > 1; n--)
    {
      const char *other = names[random_below (seed, n - 1)];
      merge (other, names[n - 1], other);
    }
  return ok && same_files ("flat", "a");
}

int
main (void)
{
  test_shares ();
  test_saturation ();
  uint64_t seed = 1;
  bool ok = true;
  for (int round = 0; ok && round < N_RANDOM_ROUNDS; round++)
    ok = groupings_agree (&seed);
  check ("random profiles merge alike in any tree", ok);
  return 0;
}
