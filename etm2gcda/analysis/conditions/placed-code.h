/* The blocks of a function, and where each stands in the text of its source.
 */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_PLACED_CODE_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_PLACED_CODE_H

#include "etm2gcda/analysis/conditions/expressions.h"
#include "etm2gcda/analysis/function.h"

struct placed_code
{
  struct function_view view;
  struct expression_files *files; /* The source files, which are borrowed.  */
};

/* Where an instruction stands in the source.  */
struct position
{
  const struct source_row *row; /* This is NULL if it has no line.  */
  /* These two are NULL if the text or the column is not known.  */
  const struct expressions *file;
  const struct expression *expression;
  const char *text; /* This is its line from the row's column on, or "".  */
};

static inline const struct cfg_block *
placed_block (const struct placed_code *code, size_t index)
{
  return &code->view.graph.blocks.items[index];
}

/* Return the row of the first instruction of CODE's block INDEX, or that of
   its last; or NULL.  INDEX may be CFG_NOWHERE.  */
const struct source_row *placed_first_row (const struct placed_code *code,
                                           size_t index);
const struct source_row *placed_last_row (const struct placed_code *code,
                                          size_t index);

/* Return the position of ROW, one of CODE's or NULL.  */
struct position placed_row_position (const struct placed_code *code,
                                     const struct source_row *row);

/* Return the position of the last instruction of CODE's block INDEX.  */
static inline struct position
placed_position (const struct placed_code *code, size_t index)
{
  return placed_row_position (code, placed_last_row (code, index));
}

/* Return whether block SECOND goes on with the operation that ends block
   FIRST. GCC gives an operation one row, and each term a row of its own, if
   only by a discriminator.

     if (wide_a < wide_b)       takes three branches on a Cortex-M0.  */
bool placed_continues_operation (const struct placed_code *code, size_t first,
                                 size_t second);

static inline uint64_t
row_place (const struct source_row *row)
{
  return text_place (row->line, row->column);
}

/* Return whether POSITION is the name with which a statement begins.  A branch
   stands there if the name is a macro, which may hold whole statements.  */
bool position_begins_statement (const struct position *position);

#endif
