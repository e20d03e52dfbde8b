/* The model of a notes file, and its writer.  */

#include "config.h"

#include "gcov-io/gcno.h"

#include <assert.h>
#include <string.h>

#include "gcov-io/tags.h"

void
gcno_fini (struct gcno *notes)
{
  for (size_t i = 0; i < notes->functions.n; i++)
    {
      struct gcno_function *function = &notes->functions.items[i];
      VEC_FINI (&function->arcs);
      VEC_FINI (&function->lines);
      VEC_FINI (&function->conditions);
    }
  VEC_FINI (&notes->functions);
  string_table_fini (&notes->strings);
}

struct gcno_function *
gcno_add_function (struct gcno *notes)
{
  VEC_PUSH (&notes->functions, (struct gcno_function){ 0 });
  return &notes->functions.items[notes->functions.n - 1];
}

size_t
gcno_count_counters (const struct gcno_function *function)
{
  size_t count = 0;
  for (size_t i = 0; i < function->arcs.n; i++)
    count += !(function->arcs.items[i].flags & GCNO_ARC_ON_TREE);
  return count;
}

static void
write_announcement (struct gcov_writer *out,
                    const struct gcno_function *function)
{
  size_t start = gcov_begin_record (out, GCOV_TAG_FUNCTION);
  gcov_write_u32 (out, function->ident);
  gcov_write_u32 (out, function->line_checksum);
  gcov_write_u32 (out, function->cfg_checksum);
  gcov_write_string (out, function->name);
  gcov_write_u32 (out, function->artificial);
  gcov_write_string (out, function->file);
  gcov_write_u32 (out, function->start_line);
  gcov_write_u32 (out, function->start_column);
  gcov_write_u32 (out, function->end_line);
  gcov_write_u32 (out, function->end_column);
  gcov_end_record (out, start);
}

static void
write_arcs (struct gcov_writer *out, const struct gcno_function *function)
{
  const struct gcno_arc *arcs = function->arcs.items;
  for (size_t i = 0; i < function->arcs.n;)
    {
      uint32_t source = arcs[i].source;
      size_t start = gcov_begin_record (out, GCOV_TAG_ARCS);
      gcov_write_u32 (out, source);
      for (; i < function->arcs.n && arcs[i].source == source; i++)
        {
          gcov_write_u32 (out, arcs[i].destination);
          gcov_write_u32 (out, arcs[i].flags);
        }
      gcov_end_record (out, start);
    }
}

static void
write_lines (struct gcov_writer *out, const struct gcno_function *function)
{
  const struct gcno_line *lines = function->lines.items;
  for (size_t i = 0; i < function->lines.n;)
    {
      uint32_t block = lines[i].block;
      const char *file = NULL;
      size_t start = gcov_begin_record (out, GCOV_TAG_LINES);
      gcov_write_u32 (out, block);
      for (; i < function->lines.n && lines[i].block == block; i++)
        {
          assert (lines[i].line != 0);
          if (!file || strcmp (file, lines[i].file) != 0)
            {
              file = lines[i].file;
              gcov_write_u32 (out, 0);
              gcov_write_string (out, file);
            }
          gcov_write_u32 (out, lines[i].line);
        }
      gcov_write_u32 (out, 0);
      gcov_write_string (out, NULL);
      gcov_end_record (out, start);
    }
}

static void
write_conditions (struct gcov_writer *out,
                  const struct gcno_function *function)
{
  size_t start = gcov_begin_record (out, GCOV_TAG_CONDITIONS);
  for (size_t i = 0; i < function->conditions.n; i++)
    {
      gcov_write_u32 (out, function->conditions.items[i].block);
      gcov_write_u32 (out, function->conditions.items[i].n_terms);
    }
  gcov_end_record (out, start);
}

uint8_t *
gcno_write (const struct gcno *notes, size_t *size)
{
  assert (gcov_version_major (notes->version) >= GCC_OLDEST_WRITTEN);
  struct gcov_writer out = { .big_endian = notes->big_endian };
  gcov_write_unit_header (&out, GCOV_NOTE_MAGIC, notes->version, notes->stamp,
                          notes->checksum);
  gcov_write_string (&out, notes->cwd ? notes->cwd : "");
  gcov_write_u32 (&out, notes->marks_unexecuted_blocks);

  for (size_t i = 0; i < notes->functions.n; i++)
    {
      const struct gcno_function *function = &notes->functions.items[i];
      write_announcement (&out, function);
      gcov_write_word_record (&out, GCOV_TAG_BLOCKS, function->n_blocks);
      write_arcs (&out, function);
      write_lines (&out, function);
      if (function->conditions.n)
        write_conditions (&out, function);
      if (function->n_prime_paths)
        gcov_write_word_record (&out, GCOV_TAG_PATHS, function->n_prime_paths);
    }
  return gcov_writer_finish (&out, size);
}
