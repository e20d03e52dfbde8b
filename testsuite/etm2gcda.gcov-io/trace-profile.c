/* Trace profiles survive a round trip, and no cut or changed bit goes
   unnoticed.  */

#include "config.h"

#include "etm2gcda/profile/profile.h"
#include "gcov-io/support/whole-file.h"
#include "gcov-io/trace-profile.h"
#include "testsuite/etm2gcda.gcov-io/property.h"

enum
{
  /* The magic, version and stamp, which hold no counts.  */
  HEADER_SIZE = 12,
  MORE_THAN_A_RECORD_HOLDS = 70000
};

static struct trace_source
make_source (struct trace_profile *profile, uint64_t *seed)
{
  struct trace_source source = { 0 };
  if (random_below (seed, 4))
    source.file_tag = trace_profile_add_file (
        profile, random_text (seed, &profile->texts));
  source.line = random_number (seed);
  source.discriminator = random_number (seed);
  return source;
}

static void
make_image (struct trace_profile *profile, uint64_t *seed)
{
  struct trace_image *image
      = trace_profile_add_image (profile, random_text (seed, &profile->texts));
  image->build_id_size = random_below (seed, TRACE_BUILD_ID_MAX + 1);
  for (size_t i = 0; i < image->build_id_size; i++)
    image->build_id[i] = random_next (seed);
  image->code_hash = random_next (seed);
  image->instructions = random_number (seed);
  image->unmapped_atoms = random_number (seed);
  image->missing = random_below (seed, 2);

  uint64_t start = random_number (seed) / 2;
  FEWER_THAN (4, seed)
  VEC_PUSH (&image->ranges,
            (struct trace_range){ start, start + left_, random_number (seed),
                                  left_ % TRACE_N_ISAS });
  FEWER_THAN (4, seed)
  VEC_PUSH (&image->branches,
            (struct trace_branch){ start, ~start, random_number (seed) });
  FEWER_THAN (4, seed)
  VEC_PUSH (&image->failed_conditions,
            (struct trace_failed_condition){ start, random_number (seed) });
  FEWER_THAN (4, seed)
  VEC_PUSH (&image->samples,
            (struct trace_sample){ start, random_number (seed), 5 * left_ });
  FEWER_THAN (4, seed)
  VEC_PUSH (&image->rows,
            (struct trace_row){ start, start + left_,
                                make_source (profile, seed), left_ });

  image->instructions_with_conditions = random_number (seed);
  FEWER_THAN (4, seed)
  VEC_PUSH (&image->paths,
            (struct trace_path){ start, random_number (seed) | 2,
                                 random_number (seed) });
  FEWER_THAN (3, seed)
  {
    const char *name = random_text (seed, &profile->texts);
    VEC_PUSH (&image->events, (struct trace_event){ name, left_, start,
                                                    random_number (seed) });
    VEC_PUSH (&image->sampled_counts,
              (struct trace_sampled_count){ image->events.n - 1, 3 * left_,
                                            start, ~start,
                                            random_number (seed) });
  }
}

static void
make_pmu_records (struct trace_profile *profile, uint64_t *seed)
{
  FEWER_THAN (3, seed)
  {
    uint32_t n = random_next (seed);
    struct pmu_load_latency load
        = { n,    n + 1, n + 2, { 1, 2, 3, 4, 5, n }, ~n, random_next (seed),
            { 0 } };
    load.source = make_source (profile, seed);
    VEC_PUSH (&profile->loads, load);
  }
  FEWER_THAN (3, seed)
  {
    uint64_t n = random_next (seed);
    VEC_PUSH (&profile->mispredicts,
              (struct pmu_branch_mispredict){ n, n + 1, n + 2, ~n,
                                              make_source (profile, seed) });
  }
}

static void
make_profile (struct trace_profile *profile, uint64_t seed)
{
  *profile = (struct trace_profile){ .big_endian = seed & 1 };
  struct pmu_tool_header *h = &profile->header;
  const char **const texts[]
      = { &h->hostname,       &h->host_cpu,      &h->full_header,
          &h->kernel_version, &h->column_header, &h->column_description };
  for (size_t i = 0; i < ARRAY_SIZE (texts); i++)
    *texts[i] = random_text (&seed, &profile->texts);
  FEWER_THAN (4, &seed)
  VEC_PUSH (&profile->stats,
            (struct trace_stat){ 7 * left_, random_number (&seed) });
  FEWER_THAN (3, &seed)
  make_image (profile, &seed);
  FEWER_THAN (4, &seed)
  {
    struct trace_source source = make_source (profile, &seed);
    VEC_PUSH (&profile->line_counts,
              (struct trace_line_count){ source, random_number (&seed) });
  }
  make_pmu_records (profile, &seed);
}

/* For things without padding.  */
#define SAME_BYTES(a, b) (memcmp (a, b, sizeof *(a)) == 0)
#define SAME_SOURCE SAME_BYTES (&a->source, &b->source)

static bool
same_range (const struct trace_range *a, const struct trace_range *b)
{
  return SAME (start) && SAME (end) && SAME (count) && SAME (isa);
}

static bool
same_sample (const struct trace_sample *a, const struct trace_sample *b)
{
  return SAME (address) && SAME (field) && SAME (sum);
}

static bool
same_event (const struct trace_event *a, const struct trace_event *b)
{
  return SAME_TEXT (name) && SAME (method) && SAME (n_samples)
         && SAME (n_observations);
}

static bool
same_image (const struct trace_image *a, const struct trace_image *b)
{
  bool ok = SAME_TEXT (path) && SAME (build_id_size)
            && SAME_BYTES (&a->build_id, &b->build_id) && SAME (code_hash)
            && SAME (instructions) && SAME (unmapped_atoms) && SAME (missing)
            && SAME (instructions_with_conditions);
  COMPARE_ITEMS (ok, events, same_event);
  COMPARE_ITEMS (ok, sampled_counts, SAME_BYTES);
  COMPARE_ITEMS (ok, paths, SAME_BYTES);
  COMPARE_ITEMS (ok, ranges, same_range);
  COMPARE_ITEMS (ok, branches, SAME_BYTES);
  COMPARE_ITEMS (ok, failed_conditions, SAME_BYTES);
  COMPARE_ITEMS (ok, samples, same_sample);
  COMPARE_ITEMS (ok, rows, SAME_BYTES);
  return ok;
}

static bool
same_stat (const struct trace_stat *a, const struct trace_stat *b)
{
  return SAME (field) && SAME (value);
}

static bool
same_line (const struct trace_line_count *a, const struct trace_line_count *b)
{
  return SAME_SOURCE && SAME (count);
}

static bool
same_load (const struct pmu_load_latency *a, const struct pmu_load_latency *b)
{
  return SAME (count) && SAME (self) && SAME (cum)
         && SAME_BYTES (&a->buckets, &b->buckets) && SAME (weighted_self)
         && SAME (address) && SAME_SOURCE;
}

static bool
same_mispredict (const struct pmu_branch_mispredict *a,
                 const struct pmu_branch_mispredict *b)
{
  return SAME (count) && SAME (self) && SAME (cum) && SAME (address)
         && SAME_SOURCE;
}

static bool
same_profile (const struct trace_profile *a, const struct trace_profile *b)
{
  bool ok = SAME (big_endian) && SAME_TEXT (header.host_cpu)
            && SAME_TEXT (header.hostname) && SAME_TEXT (header.kernel_version)
            && SAME_TEXT (header.column_header)
            && SAME_TEXT (header.column_description)
            && SAME_TEXT (header.full_header);
  COMPARE_ITEMS (ok, files, same_string);
  COMPARE_ITEMS (ok, stats, same_stat);
  COMPARE_ITEMS (ok, images, same_image);
  COMPARE_ITEMS (ok, line_counts, same_line);
  COMPARE_ITEMS (ok, loads, same_load);
  COMPARE_ITEMS (ok, mispredicts, same_mispredict);
  return ok;
}

static bool
read_profile (const uint8_t *data, size_t size, struct diag *diag)
{
  struct trace_profile profile;
  bool ok = trace_profile_read (&profile, data, size, diag);
  trace_profile_fini (&profile);
  return ok;
}

static size_t
count_unnoticed_flips (uint8_t *data, size_t size, uint64_t seed)
{
  size_t unnoticed = 0;
  for (size_t i = HEADER_SIZE; i < size; i++)
    {
      uint8_t bit = 1 << random_below (&seed, 8);
      data[i] ^= bit;
      unnoticed += read_profile (data, size, &(struct diag){ 0 });
      data[i] ^= bit;
    }
  return unnoticed;
}

static void
check_round_trips (void)
{
  size_t n_changed = 0, n_cuts = 0, n_flips = 0, size;
  for (uint64_t seed = 0; seed < N_SEEDS; seed++)
    {
      struct trace_profile profile, copy;
      struct diag diag = { 0 };
      make_profile (&profile, seed);
      for (size_t i = 0; seed == N_SEEDS - 1 && i < MORE_THAN_A_RECORD_HOLDS;
           i++)
        VEC_PUSH (&profile.line_counts,
                  (struct trace_line_count){ .count = i });
      uint8_t *data = trace_profile_write (&profile, &size);
      n_changed += !trace_profile_read (&copy, data, size, &diag)
                   || !same_profile (&profile, &copy);
      if (seed < N_SEEDS_CUT)
        {
          n_cuts += count_unnoticed_cuts (read_profile, data, size);
          n_flips += count_unnoticed_flips (data, size, seed);
        }
      free (data);
      trace_profile_fini (&profile);
      trace_profile_fini (&copy);
    }
  check_equal ("a round trip changes nothing", 0, n_changed);
  check_equal ("every cut is an error", 0, n_cuts);
  check_equal ("a changed bit in any byte is an error", 0, n_flips);
}

/* The sample was made from the manual, without our code.  */
static void
check_sample (void)
{
  struct diag diag = { 0 };
  struct whole_file file = { 0 };
  struct trace_profile profile = { 0 };
  size_t size;
  char *path
      = xasprintf ("%s/../etm2gcda.dump/data/format-1.gcda", getenv ("HERE"));
  bool ok = whole_file_map (&file, path, &diag)
            && trace_profile_read (&profile, file.data, file.size, &diag);
  uint8_t *data = trace_profile_write (&profile, &size);
  check ("the sample of format 1 is written back as it was",
         ok && size == file.size && memcmp (data, file.data, size) == 0);
  free (data);
  free (path);
  trace_profile_fini (&profile);
  whole_file_fini (&file);
}

static bool
is_named (const char *name, const char *expected)
{
  return name && strcmp (name, expected) == 0;
}

/* etm2gcda stores the values of its own enums.  */
static void
check_field_numbers (void)
{
  check ("statistics keep their numbers, and each has a name",
         is_named (trace_stat_name (STAT_OVERFLOWS), "overflows")
             && is_named (trace_stat_name (STAT_UNMAPPED), "unmapped")
             && trace_stat_name (N_DECODE_STATS - 1)
             && !trace_stat_name (N_DECODE_STATS));
  check ("so do the sums of samples",
         is_named (trace_sample_name (SAMPLE_LOADS_LT_10), "loads_lt_10")
             && trace_sample_name (N_SAMPLE_FIELDS - 1)
             && !trace_sample_name (N_SAMPLE_FIELDS));
  check ("and the instruction sets",
         is_named (trace_isa_name (ISA_A32), "A32")
             && is_named (trace_isa_name (ISA_T32), "T32"));
}

int
main (void)
{
  check_round_trips ();
  check_sample ();
  check_field_numbers ();
  return 0;
}
