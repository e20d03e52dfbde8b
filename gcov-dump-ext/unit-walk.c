/* A walk over the records of a notes or data file.  */

#include "config.h"

#include "gcov-dump-ext/unit-walk.h"

#include "gcov-io/tags.h"

bool
unit_walk_init (struct unit_walk *walk, const struct dump *dump, bool is_notes)
{
  *walk = (struct unit_walk){ .dump = dump, .is_notes = is_notes };
  bool ok = is_notes ? gcno_read_header (&walk->notes, &walk->reader,
                                         dump->data, dump->size, dump->diag)
                     : gcda_read_header (&walk->counts, &walk->reader,
                                         dump->data, dump->size, dump->diag);
  walk->failed = !ok;
  return ok;
}

bool
unit_walk_fini (struct unit_walk *walk)
{
  gcno_fini (&walk->notes);
  gcda_fini (&walk->counts);
  return !walk->failed;
}

static const char *
notes_tag_name (uint32_t tag)
{
  switch (tag)
    {
    case GCOV_TAG_FUNCTION:
      return "FUNCTION";
    case GCOV_TAG_BLOCKS:
      return "BLOCKS";
    case GCOV_TAG_ARCS:
      return "ARCS";
    case GCOV_TAG_LINES:
      return "LINES";
    case GCOV_TAG_CONDITIONS:
      return "CONDITIONS";
    case GCOV_TAG_PATHS:
      return "PATHS";
    default:
      return NULL;
    }
}

static const char *
data_tag_name (uint32_t tag)
{
  switch (tag)
    {
    case GCOV_TAG_FUNCTION:
      return "FUNCTION";
    case GCOV_TAG_OBJECT_SUMMARY:
      return "OBJECT_SUMMARY";
    case GCOV_TAG_PROGRAM_SUMMARY:
      return "PROGRAM_SUMMARY";
    default:
      return gcov_tag_is_counters (tag) ? "COUNTERS" : NULL;
    }
}

/* Check the end of WALK's file, which had an end mark if MARKED.  */
static bool
check_end (struct unit_walk *walk, bool marked)
{
  struct diag *diag = walk->dump->diag;
  gcov_read_end_padding (&walk->reader);
  size_t left = gcov_reader_left (&walk->reader);
  if (walk->is_notes)
    return gcno_read_end (&walk->notes, &walk->reader, diag);
  if (!marked
      && !gcda_read_unmarked_end (&walk->counts, walk->dump->size, diag))
    return false;
  if (!marked)
    diag_warn (diag, "offset 0x%zx: no end mark; the file may be cut",
               walk->dump->size);

  /* A program that overwrites a longer file leaves the rest of it.  */
  if (left)
    diag_warn (diag, "offset 0x%zx: %zu bytes after the end mark are ignored",
               walk->dump->size - left, left);
  return true;
}

static bool
take_notes_record (struct unit_walk *walk, struct gcov_record *raw,
                   struct unit_record *record)
{
  struct gcno *notes = &walk->notes;
  record->name = notes_tag_name (raw->tag);
  if (notes->functions.n)
    {
      const struct gcno_function *function
          = &notes->functions.items[notes->functions.n - 1];
      record->first_arc = function->arcs.n;
      record->first_line = function->lines.n;
      record->first_condition = function->conditions.n;
    }
  return gcno_read_record (notes, raw, &record->block, walk->dump->diag);
}

bool
unit_walk_next (struct unit_walk *walk, struct unit_record *record)
{
  struct diag *diag = walk->dump->diag;
  struct gcov_record raw = { .tag = GCOV_TAG_END };
  bool has_more = gcov_reader_left (&walk->reader) > 0;
  walk->failed = has_more && !gcov_read_record (&walk->reader, &raw, diag);
  if (walk->failed)
    return false;
  if (raw.tag == GCOV_TAG_END)
    {
      walk->failed = !check_end (walk, has_more);
      return false;
    }

  *record = (struct unit_record){ .offset = raw.offset,
                                  .payload_offset
                                  = cursor_offset (&raw.payload.in),
                                  .tag = raw.tag,
                                  .length = raw.length,
                                  .name = data_tag_name (raw.tag) };
  walk->failed = walk->is_notes
                     ? !take_notes_record (walk, &raw, record)
                     : !gcda_read_record (&walk->counts, &raw, diag);
  return !walk->failed;
}
