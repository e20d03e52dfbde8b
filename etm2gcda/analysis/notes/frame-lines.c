/* The lines of a function's prologue and epilogue.  */

#include "config.h"

#include "etm2gcda/analysis/notes/frame-lines.h"

void
frame_lines_rows (const struct source_scope *scope, size_t *first, size_t *end)
{
  const struct source_unit *unit = scope->unit;
  size_t i = source_row_from (unit, scope->entry_pc);
  while (i < unit->rows.n && unit->rows.items[i].end_sequence)
    i++;
  *first = i;
  while (i < unit->rows.n && !unit->rows.items[i].end_sequence
         && source_scope_covers (scope, unit->rows.items[i].link_addr))
    i++;
  *end = i;
}

struct frame_lines
frame_lines_find (const struct gcno_function *noted,
                  const struct source_scope *scope)
{
  struct line_key name = line_key_of (noted->file, noted->start_line);
  struct frame_lines frame
      = { name, name, line_key_of (noted->file, noted->end_line) };
  size_t first, end;
  frame_lines_rows (scope, &first, &end);
  if (first == end)
    return frame;

  const struct source_row *rows = scope->unit->rows.items;
  frame.opening_brace = line_key_of (rows[first].file, rows[first].line);
  /* GCC may place a function at its declaration in a system header, and then
     has it end where it starts.  Its last line in the code stands in.  */
  if (noted->end_line == noted->start_line
      && noted->end_column == noted->start_column)
    {
      frame.closing_brace = frame.opening_brace;
      for (size_t i = first; i < end; i++)
        if (rows[i].file == rows[first].file)
          frame.closing_brace.line
              = MAX (frame.closing_brace.line, rows[i].line);
    }
  return frame;
}

bool
frame_lines_have (const struct frame_lines *frame, struct line_key line)
{
  return line_key_same (line, frame->name)
         || line_key_same (line, frame->opening_brace)
         || line_key_same (line, frame->closing_brace);
}
