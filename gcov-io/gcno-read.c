/* The reader of notes files.  */

#include "config.h"

#include "gcov-io/gcno.h"

#include <inttypes.h>

#include "gcov-io/tags.h"

/* Read a string into the keeping of NOTES.  The null string becomes "".  */
static bool
read_text (struct gcno *notes, struct gcov_reader *in, const char **text,
           struct diag *diag)
{
  if (!gcov_read_string (in, text, diag))
    return false;
  *text = string_table_intern (&notes->strings, *text ? *text : "");
  return true;
}

static bool
read_flag (struct gcov_reader *in, bool *flag, struct diag *diag)
{
  uint32_t word;
  if (!gcov_read_u32 (in, &word, diag))
    return false;
  *flag = word != 0;
  return true;
}

bool
gcno_read_header (struct gcno *notes, struct gcov_reader *reader,
                  const void *data, size_t size, struct diag *diag)
{
  *notes = (struct gcno){ .cwd = "", .file_size = size };
  if (!gcov_reader_init (reader, data, size, GCOV_NOTE_MAGIC, diag)
      || !gcov_read_unit_header (reader, &notes->version, &notes->stamp,
                                 &notes->checksum, diag))
    return false;
  notes->big_endian = reader->in.big_endian;

  unsigned major = gcov_version_major (notes->version);
  return (major < GCNO_FIRST_WITH_CWD
          || read_text (notes, reader, &notes->cwd, diag))
         && (major < GCNO_FIRST_WITH_COLUMNS
             || read_flag (reader, &notes->marks_unexecuted_blocks, diag));
}

static bool
read_function (struct gcno *notes, struct gcov_reader *in, struct diag *diag)
{
  unsigned major = gcov_version_major (notes->version);
  bool has_columns = major >= GCNO_FIRST_WITH_COLUMNS;
  struct gcno_function f = { 0 };
  if (!gcov_read_words (in, GCOV_WORDS (&f.ident, &f.line_checksum), diag)
      || (gcov_version_has_cfg_checksum (notes->version)
          && !gcov_read_u32 (in, &f.cfg_checksum, diag))
      || !read_text (notes, in, &f.name, diag)
      || (has_columns && !read_flag (in, &f.artificial, diag))
      || !read_text (notes, in, &f.file, diag)
      || !gcov_read_u32 (in, &f.start_line, diag)
      || (has_columns
          && !gcov_read_words (in, GCOV_WORDS (&f.start_column, &f.end_line),
                               diag))
      || (major >= GCNO_FIRST_WITH_CWD
          && !gcov_read_u32 (in, &f.end_column, diag)))
    return false;
  *gcno_add_function (notes) = f;
  return true;
}

static bool
read_blocks (struct gcno *notes, struct gcno_function *function,
             struct gcov_record *record, struct diag *diag)
{
  uint32_t n_blocks = record->length;
  if (gcov_version_major (notes->version) >= GCNO_FIRST_WITH_COLUMNS
      && !gcov_read_u32 (&record->payload, &n_blocks, diag))
    return false;
  if (function->n_blocks)
    return diag_error_at (
        diag, record->offset,
        "a function has two block counts; the file is corrupt");

  /* Each block has arcs, which take more than a byte.  */
  if (n_blocks >= notes->file_size - notes->n_blocks)
    return diag_error_at (diag, record->offset,
                          "the file is too short for %" PRIu32
                          " more blocks; it is cut or corrupt",
                          n_blocks);
  notes->n_blocks += n_blocks;
  function->n_blocks = n_blocks;
  return true;
}

static bool
read_block_number (const struct gcno_function *function,
                   struct gcov_reader *in, uint32_t *block, struct diag *diag)
{
  uint64_t offset = cursor_offset (&in->in);
  if (!gcov_read_u32 (in, block, diag))
    return false;
  if (*block >= function->n_blocks)
    return diag_error_at (diag, offset,
                          "block %" PRIu32
                          " is not among the function's %" PRIu32
                          "; the file is corrupt",
                          *block, function->n_blocks);
  return true;
}

static bool
read_arcs (struct gcno_function *function, struct gcov_reader *in,
           uint32_t source, struct diag *diag)
{
  while (gcov_reader_left (in))
    {
      struct gcno_arc arc = { .source = source };
      if (!read_block_number (function, in, &arc.destination, diag)
          || !gcov_read_u32 (in, &arc.flags, diag))
        return false;
      VEC_PUSH (&function->arcs, arc);
    }
  return true;
}

static bool
read_lines (struct gcno *notes, struct gcno_function *function,
            struct gcov_reader *in, uint32_t block, struct diag *diag)
{
  /* Old releases name a file only where it changes within the function.  */
  struct gcno_line line = { .block = block, .file = function->file };
  if (function->lines.n)
    line.file = function->lines.items[function->lines.n - 1].file;

  while (gcov_read_u32 (in, &line.line, diag))
    {
      if (line.line == 0)
        {
          const char *file;
          if (!gcov_read_string (in, &file, diag))
            return false;
          if (!file)
            return true;
          line.file = string_table_intern (&notes->strings, file);
        }
      VEC_PUSH (&function->lines, line);
    }
  return false;
}

static bool
read_conditions (struct gcno_function *function, struct gcov_reader *in,
                 struct diag *diag)
{
  while (gcov_reader_left (in))
    {
      struct gcno_condition condition;
      if (!read_block_number (function, in, &condition.block, diag)
          || !gcov_read_u32 (in, &condition.n_terms, diag))
        return false;
      VEC_PUSH (&function->conditions, condition);
    }
  return true;
}

static bool
is_part_of_function (uint32_t tag)
{
  return tag == GCOV_TAG_BLOCKS || tag == GCOV_TAG_ARCS
         || tag == GCOV_TAG_LINES || tag == GCOV_TAG_CONDITIONS
         || tag == GCOV_TAG_PATHS;
}

bool
gcno_read_record (struct gcno *notes, struct gcov_record *record,
                  uint32_t *block, struct diag *diag)
{
  struct gcov_reader *in = &record->payload;
  if (record->tag == GCOV_TAG_FUNCTION)
    return read_function (notes, in, diag);
  if (!is_part_of_function (record->tag))
    return true;
  if (notes->functions.n == 0)
    return diag_error_at (diag, record->offset,
                          "a flow graph has no function; the file is corrupt");

  struct gcno_function *function
      = &notes->functions.items[notes->functions.n - 1];
  switch (record->tag)
    {
    case GCOV_TAG_BLOCKS:
      return read_blocks (notes, function, record, diag);
    case GCOV_TAG_ARCS:
      return read_block_number (function, in, block, diag)
             && read_arcs (function, in, *block, diag);
    case GCOV_TAG_LINES:
      return read_block_number (function, in, block, diag)
             && read_lines (notes, function, in, *block, diag);
    case GCOV_TAG_CONDITIONS:
      return read_conditions (function, in, diag);
    default:
      return gcov_read_u32 (in, &function->n_prime_paths, diag);
    }
}

bool
gcno_read_end (const struct gcno *notes, struct gcov_reader *reader,
               struct diag *diag)
{
  gcov_read_end_padding (reader);
  uint64_t offset = cursor_offset (&reader->in);
  size_t n = notes->functions.n;
  if (gcov_reader_left (reader))
    return diag_error_at (diag, offset - GCOV_WORD_SIZE,
                          "a tag is 0; the file is corrupt");
  if (n && notes->functions.items[n - 1].arcs.n == 0)
    return diag_error_at (diag, offset,
                          "the last function has no arcs; the file is cut");
  return true;
}

/* Drop the lines numbered 0, which only name a file.  */
static void
drop_file_names (struct gcno_function *function)
{
  size_t kept = 0;
  for (size_t i = 0; i < function->lines.n; i++)
    if (function->lines.items[i].line != 0)
      function->lines.items[kept++] = function->lines.items[i];
  function->lines.n = kept;
}

bool
gcno_read (struct gcno *notes, const void *data, size_t size,
           struct diag *diag)
{
  struct gcov_reader reader;
  if (!gcno_read_header (notes, &reader, data, size, diag))
    return false;
  while (gcov_reader_left (&reader))
    {
      struct gcov_record record;
      uint32_t block;
      if (!gcov_read_record (&reader, &record, diag)
          || !gcno_read_record (notes, &record, &block, diag))
        return false;
      if (record.tag == GCOV_TAG_END)
        break;
    }
  for (size_t i = 0; i < notes->functions.n; i++)
    drop_file_names (&notes->functions.items[i]);
  return gcno_read_end (notes, &reader, diag);
}
