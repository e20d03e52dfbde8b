/* The blocks of a function, and where each stands in the text of its source.
 */

#include "config.h"

#include "etm2gcda/analysis/conditions/placed-code.h"

const struct source_row *
placed_first_row (const struct placed_code *code, size_t index)
{
  if (index == CFG_NOWHERE)
    return NULL;
  return code->view.insns[placed_block (code, index)->first_insn].covering_row;
}

const struct source_row *
placed_last_row (const struct placed_code *code, size_t index)
{
  if (index == CFG_NOWHERE)
    return NULL;
  const struct cfg_block *block = placed_block (code, index);
  return code->view.insns[block->first_insn + block->n_insns - 1].covering_row;
}

struct position
placed_row_position (const struct placed_code *code,
                     const struct source_row *row)
{
  struct position position = { .row = row, .text = "" };
  if (row && row->column)
    position.file = expression_files_get (code->files, row->file);
  if (position.file)
    {
      position.expression = expressions_at (position.file, row_place (row));
      position.text
          = source_text_at (position.file->text, row->line, row->column);
    }
  return position;
}

bool
position_begins_statement (const struct position *position)
{
  return position->file && position->expression->kind == EXPRESSION_PLAIN
         && position->expression->place == row_place (position->row)
         && source_text_is_word_character (*position->text)
         && !source_text_starts (position->text, "return");
}

bool
placed_continues_operation (const struct placed_code *code, size_t first,
                            size_t second)
{
  return second == first + 1 && second < code->view.graph.blocks.n
         && placed_first_row (code, second) == placed_last_row (code, first)
         && placed_last_row (code, second) == placed_last_row (code, first);
}
