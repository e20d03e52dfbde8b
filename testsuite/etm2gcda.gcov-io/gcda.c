/* Data files survive a round trip, and the reader any cut.  */

#include "config.h"

#include "gcov-io/gcda.h"
#include "testsuite/etm2gcda.gcov-io/property.h"

static void
make_function (struct gcda *counts, uint64_t *seed, unsigned n_kinds)
{
  struct gcda_function *f = gcda_add_function (counts, 0, 0, 0);
  f->placeholder = random_below (seed, 5) == 0;
  if (f->placeholder)
    return;
  f->ident = random_number (seed);
  f->line_checksum = random_number (seed);
  f->cfg_checksum = random_number (seed);
  for (unsigned kind = 0; kind < n_kinds; kind++)
    {
      size_t n = random_below (seed, 6);
      uint64_t *values = gcda_add_counters (f, 3 * kind, n);
      while (n--)
        values[n] = random_number (seed);
    }
}

static bool
same_counters (const struct gcda_counters *a, const struct gcda_counters *b)
{
  return SAME (kind) && SAME (n)
         && memcmp (a->values, b->values, a->n * sizeof *a->values) == 0;
}

static bool
same_function (const struct gcda_function *a, const struct gcda_function *b)
{
  bool ok = SAME (placeholder) && SAME (ident) && SAME (line_checksum)
            && SAME (cfg_checksum);
  COMPARE_ITEMS (ok, counters, same_counters);
  return ok;
}

static bool
same_counts (const struct gcda *a, const struct gcda *b)
{
  bool ok = SAME (version) && SAME (stamp) && SAME (checksum)
            && SAME (big_endian) && SAME (has_summary) && SAME (runs)
            && MIN (a->sum_max, UINT32_MAX) == b->sum_max;
  COMPARE_ITEMS (ok, functions, same_function);
  return ok;
}

static bool
read_counts (const uint8_t *data, size_t size, struct diag *diag)
{
  struct gcda counts;
  bool ok = gcda_read (&counts, data, size, diag);
  gcda_fini (&counts);
  return ok;
}

/* The end mark is optional, so a file may stop after a whole function; and
   the first has no other to show that more kinds of counter are due.  */
static size_t
count_possible_ends (const struct gcda *counts, unsigned n_kinds)
{
  size_t n = 0;
  for (size_t i = 0; i < counts->functions.n; i++)
    n += !counts->functions.items[i].placeholder;
  return n ? n + n_kinds - 1 : 0;
}

int
main (void)
{
  size_t n_changed = 0, n_miscut = 0, size;
  for (uint64_t round = 0; round < N_SEEDS; round++)
    {
      uint64_t seed = round;
      struct gcda counts
          = { .version = random_version (&seed), .big_endian = round & 1 },
          copy;
      counts.stamp = random_number (&seed);
      if (gcov_version_counts_bytes (counts.version))
        counts.checksum = random_number (&seed);
      unsigned n_kinds = 1 + random_below (&seed, 4);
      FEWER_THAN (6, &seed)
      make_function (&counts, &seed, n_kinds);
      if (round & 2)
        gcda_summarize (&counts);

      struct diag diag = { 0 };
      uint8_t *data = gcda_write (&counts, &size);
      n_changed += !gcda_read (&copy, data, size, &diag)
                   || !same_counts (&counts, &copy);
      if (round < N_SEEDS_CUT)
        n_miscut += count_unnoticed_cuts (read_counts, data, size)
                    != count_possible_ends (&counts, n_kinds);
      free (data);
      gcda_fini (&counts);
      gcda_fini (&copy);
    }
  check_equal ("a round trip changes nothing", 0, n_changed);
  check_equal ("every cut that the format can show is an error", 0, n_miscut);

  char text[GCOV_WORD_TEXT_SIZE];
  check ("the word of GCC 12.2",
         strcmp (gcov_word_text (gcov_version_word (12, 2), text), "B22*")
             == 0);
  check_equal ("the word of GCC 4.7", 0x3430372a, gcov_version_word (4, 7));
  return 0;
}
