/* The files and rows of a unit's line table.  */

#include "config.h"

#include "etm2gcda/source/line-table.h"

#include <string.h>

#include "etm2gcda/source/line-opcodes.h"

struct reading
{
  struct dwarf_image *dwarf;
  struct dwarf_unit *unit;
  struct line_table *table;
  size_t first_row; /* Where the current sequence starts in the rows.  */
  /* The address at which the current sequence starts if that is a tombstone,
     and else 0.  It is taken from each address, so that none wraps.  */
  uint64_t tombstone;
  struct line_opcodes opcodes;
  bool has_bad_file;
};

static void
add_file (void *data, struct line_file file)
{
  struct reading *reading = data;
  struct dwarf_unit *unit = reading->unit;
  if (unit->files.is_loaded)
    return;
  const char *path = NULL;
  if (file.name)
    {
      /* The first folder of DWARF 5 repeats the unit's, and does not lie in it
         even if it is relative.  */
      bool repeats
          = file.is_in_first_dir && file.dir && *file.dir
            && (!unit->comp_dir || !strcmp (unit->comp_dir, file.dir));
      char *name = paths_join (repeats ? NULL : file.dir, file.name);
      path = dwarf_image_path (reading->dwarf,
                               repeats ? file.dir : unit->comp_dir, name);
      free (name);
    }
  VEC_PUSH (&unit->files.paths, path);

  static const struct checksum none;
  if (path && memcmp (&file.sum, &none, sizeof none) != 0)
    {
      index_map_set (&unit->files.sum_of_path, pointer_key (path),
                     unit->files.sums.n);
      VEC_PUSH (&unit->files.sums, file.sum);
    }
}

static const char *
file_path (const struct file_table *files, uint64_t number)
{
  return number < files->paths.n ? files->paths.items[number] : NULL;
}

/* Finish the sequence that is being read, with the row END.  */
static void
end_sequence (struct reading *reading, struct source_row end)
{
  struct line_table *table = reading->table;
  size_t first = reading->first_row;
  if (table->rows.n > first)
    end.link_addr
        = live_code_fit (
              &reading->dwarf->live, &reading->unit->shown,
              (struct source_range){ table->rows.items[first].link_addr,
                                     end.link_addr })
              .end;
  while (table->rows.n > first
         && table->rows.items[table->rows.n - 1].link_addr >= end.link_addr)
    table->rows.n--;
  if (table->rows.n == first)
    return;
  end.file = table->rows.items[table->rows.n - 1].file;
  VEC_PUSH (&table->rows, end);
  struct source_range range
      = { table->rows.items[first].link_addr, end.link_addr };
  if (reading->tombstone)
    range.start = range.end = UINT64_MAX;
  VEC_PUSH (&table->sequences,
            (struct line_sequence){ range, table->sequences.n + 1, first,
                                    table->rows.n - first });
  reading->first_row = table->rows.n;
}

static void
add_row (void *data, const struct source_row *stored, uint64_t file)
{
  struct reading *reading = data;
  struct line_table *table = reading->table;
  struct source_row row = *stored;
  /* A linker may put discarded code at -1 or -2.  */
  if (table->rows.n == reading->first_row)
    reading->tombstone = row.link_addr >= UINT64_MAX - 1 ? row.link_addr : 0;
  row.link_addr
      = (row.link_addr - reading->tombstone) & reading->dwarf->live.addr_mask;
  line_opcodes_correct_row (&reading->opcodes, &file, &row.end_sequence);
  row.file = file_path (&reading->unit->files, file);
  if (row.end_sequence)
    end_sequence (reading, row);
  else if (!row.file)
    reading->has_bad_file = true;
  else if (table->rows.n == reading->first_row
           || table->rows.items[table->rows.n - 1].link_addr <= row.link_addr)
    VEC_PUSH (&table->rows, row);
}

/* Read UNIT's files, and its rows too unless TABLE is NULL.  */
static bool
read_table (struct line_table *table, struct dwarf_image *dwarf,
            struct dwarf_unit *unit, struct diag *diag)
{
  struct reading reading = { .dwarf = dwarf, .unit = unit, .table = table };
  struct line_visitor visitor = { add_file, table ? add_row : NULL, &reading };
  line_opcodes_init (&reading.opcodes, &unit->file->sections,
                     unit->line_offset);
  if (!unit->files.is_loaded)
    unit->files.paths.n = 0;
  if (unit->has_lines
      && !dwarf_reader_lines (unit->file->reader, unit->number, &visitor,
                              diag))
    return false;
  unit->files.is_loaded = true;
  return !reading.has_bad_file
         || debug_section_fail (&unit->file->sections, DEBUG_LINE,
                                unit->line_offset,
                                "a row's file is not in the table", diag);
}

bool
line_table_read (struct line_table *table, struct dwarf_image *dwarf,
                 struct dwarf_unit *unit, struct diag *diag)
{
  *table = (struct line_table){ 0 };
  return read_table (table, dwarf, unit, diag);
}

void
line_table_fini (struct line_table *table)
{
  VEC_FINI (&table->rows);
  VEC_FINI (&table->sequences);
}

static int
compare_sequences (const void *a, const void *b)
{
  const struct line_sequence *x = a, *y = b;
  int order = COMPARE (x->range.start, y->range.start);
  return order ? order : COMPARE (x->number, y->number);
}

/* Return whether SEQUENCE describes code of UNIT that was linked.  */
static bool
is_live (const struct live_code *live, const struct dwarf_unit *unit,
         const struct line_sequence *sequence)
{
  uint64_t start = sequence->range.start;
  if (start == 0)
    return sequence->number == unit->sequence_at_zero;
  return ranges_find (&unit->shown.ranges, start)
         && !live_code_is_misplaced (live, &unit->shown, start);
}

/* Append the rows of SEQUENCE in TABLE to ROWS.  */
static void
append_rows (source_rows *rows, const struct line_table *table,
             const struct line_sequence *sequence)
{
  VEC_RESERVE (rows, rows->n + sequence->n_rows);
  memcpy (rows->items + rows->n, table->rows.items + sequence->first_row,
          sequence->n_rows * sizeof *rows->items);
  rows->n += sequence->n_rows;
}

/* Move the sequences of TABLE that are not live to UNIT's discarded rows.
   Return how many rows the others have.  */
static size_t
take_discarded (struct line_table *table, const struct live_code *live,
                struct dwarf_unit *unit)
{
  source_rows *discarded = &unit->shown.discarded_rows;
  size_t kept = 0, n_live_rows = 0;
  for (size_t i = 0; i < table->sequences.n; i++)
    {
      struct line_sequence sequence = table->sequences.items[i];
      if (is_live (live, unit, &sequence))
        {
          table->sequences.items[kept++] = sequence;
          n_live_rows += sequence.n_rows;
          continue;
        }
      if (live_code_unloaded (live, sequence.range.start))
        continue;
      append_rows (discarded, table, &sequence);
      uint64_t start = table->rows.items[sequence.first_row].link_addr;
      for (size_t r = discarded->n - sequence.n_rows; r < discarded->n; r++)
        discarded->items[r].link_addr -= start;
    }
  table->sequences.n = kept;
  return n_live_rows;
}

bool
line_table_load (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                 struct diag *diag)
{
  struct line_table table;
  unit->has_rows = line_table_read (&table, dwarf, unit, diag);
  if (unit->has_rows)
    {
      struct source_unit *shown = &unit->shown;
      size_t n_rows = take_discarded (&table, &dwarf->live, unit);
      VEC_RESERVE (&shown->rows, n_rows);

      /* Where sequences overlap, as after folding, the first has the code.  */
      VEC_SORT (&table.sequences, compare_sequences);
      uint64_t covered_to = 0;
      for (size_t i = 0; i < table.sequences.n; i++)
        if (table.sequences.items[i].range.start >= covered_to)
          {
            append_rows (&shown->rows, &table, &table.sequences.items[i]);
            covered_to = table.sequences.items[i].range.end;
          }
      dwarf->n_rows += shown->rows.n + shown->discarded_rows.n;
    }
  line_table_fini (&table);
  return unit->has_rows;
}

bool
line_table_file (struct dwarf_image *dwarf, const struct dwarf_unit *unit,
                 struct die_value value, const char **path, struct diag *diag)
{
  struct dwarf_unit *owner = unit->file_owner;
  *path = NULL;
  if (!value.kind)
    return true;
  if (!owner->files.is_loaded && !read_table (NULL, dwarf, owner, diag))
    return false;
  *path = file_path (&owner->files, value.number);
  return true;
}
