/* Notes files survive a round trip, and the reader any cut.  */

#include "config.h"

#include "gcov-io/gcno.h"
#include "testsuite/etm2gcda.gcov-io/property.h"

/* Fill FUNCTION, and return how many records it will take.  */
static size_t
make_function (struct gcno_function *f, uint64_t *seed,
               struct string_table *pool)
{
  uint32_t *const words[]
      = { &f->ident,      &f->line_checksum, &f->cfg_checksum,
          &f->start_line, &f->start_column,  &f->end_line,
          &f->end_column, &f->n_prime_paths };
  for (size_t i = 0; i < ARRAY_SIZE (words); i++)
    *words[i] = random_number (seed);
  f->name = random_text (seed, pool);
  f->file = random_text (seed, pool);
  f->artificial = random_below (seed, 2);
  f->n_blocks = 2 + random_below (seed, 5);

  size_t n_records = 2 + (f->n_prime_paths != 0);
  for (uint32_t block = 0; block < f->n_blocks; block++)
    {
      size_t n_lines = f->lines.n;
      for (uint64_t n = 1 + random_below (seed, 3); n; n--)
        VEC_PUSH (&f->arcs,
                  (struct gcno_arc){ block, random_below (seed, f->n_blocks),
                                     random_below (seed, 32) });
      FEWER_THAN (4, seed)
      VEC_PUSH (&f->lines,
                (struct gcno_line){ block, random_number (seed) | 1,
                                    random_below (seed, 3)
                                        ? f->file
                                        : random_text (seed, pool) });
      n_records += 1 + (f->lines.n > n_lines);
    }
  FEWER_THAN (3, seed)
  VEC_PUSH (&f->conditions,
            (struct gcno_condition){ random_below (seed, f->n_blocks),
                                     random_number (seed) });
  return n_records + (f->conditions.n != 0);
}

static bool
same_arc (const struct gcno_arc *a, const struct gcno_arc *b)
{
  return SAME (source) && SAME (destination) && SAME (flags);
}

static bool
same_line (const struct gcno_line *a, const struct gcno_line *b)
{
  return SAME (block) && SAME (line) && SAME_TEXT (file);
}

static bool
same_condition (const struct gcno_condition *a, const struct gcno_condition *b)
{
  return SAME (block) && SAME (n_terms);
}

static bool
same_function (const struct gcno_function *a, const struct gcno_function *b)
{
  bool ok = SAME (ident) && SAME (line_checksum) && SAME (cfg_checksum)
            && SAME_TEXT (name) && SAME_TEXT (file) && SAME (artificial)
            && SAME (start_line) && SAME (start_column) && SAME (end_line)
            && SAME (end_column) && SAME (n_blocks) && SAME (n_prime_paths);
  COMPARE_ITEMS (ok, arcs, same_arc);
  COMPARE_ITEMS (ok, lines, same_line);
  COMPARE_ITEMS (ok, conditions, same_condition);
  return ok;
}

static bool
same_notes (const struct gcno *a, const struct gcno *b)
{
  bool ok = SAME (version) && SAME (stamp) && SAME (checksum)
            && SAME (big_endian) && SAME_TEXT (cwd)
            && SAME (marks_unexecuted_blocks);
  COMPARE_ITEMS (ok, functions, same_function);
  return ok;
}

static bool
read_notes (const uint8_t *data, size_t size, struct diag *diag)
{
  struct gcno notes;
  bool ok = gcno_read (&notes, data, size, diag);
  gcno_fini (&notes);
  return ok;
}

int
main (void)
{
  size_t n_changed = 0, n_miscut = 0;
  for (uint64_t round = 0; round < N_SEEDS; round++)
    {
      uint64_t seed = round;
      struct gcno notes = { .version = random_version (&seed),
                            .big_endian = round & 1,
                            .marks_unexecuted_blocks = round & 2 },
                  copy;
      notes.stamp = random_number (&seed);
      notes.cwd = random_text (&seed, &notes.strings);
      if (gcov_version_counts_bytes (notes.version))
        notes.checksum = random_number (&seed);
      size_t size, n_records = 0;
      FEWER_THAN (4, &seed)
      n_records
          += make_function (gcno_add_function (&notes), &seed, &notes.strings);

      struct diag diag = { 0 };
      uint8_t *data = gcno_write (&notes, &size);
      n_changed += !gcno_read (&copy, data, size, &diag)
                   || !same_notes (&notes, &copy);
      /* The format has no end mark, so a cut before a record goes unnoticed,
         except before a function's blocks or first arcs.  */
      if (round < N_SEEDS_CUT)
        n_miscut += count_unnoticed_cuts (read_notes, data, size)
                    != n_records - 2 * notes.functions.n;
      free (data);
      gcno_fini (&notes);
      gcno_fini (&copy);
    }
  check_equal ("a round trip changes nothing", 0, n_changed);
  check_equal ("every cut within a record is an error", 0, n_miscut);
  return 0;
}
