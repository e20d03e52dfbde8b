/* Tell at which exit a group of branches is true.  A branch does not say
   whether its condition is the source's or the inverse, but GCC without
   optimisation lays the code out in the order of the source.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/true-exit.h"

#include "etm2gcda/source/library-functions.h"

/* The code for a true condition follows the last branch, so the answer is exit
   0 but for the forms below.  The examples are in conditions/programs/forms.c,
   which the test conditions/forms.sh compares with GCC's instrumentation.  */

/* The last branch of a group.  */
struct test
{
  const struct placed_code *code;
  size_t block; /* The branch ends this block.  */
  struct position position;
  size_t skipped, taken; /* Exit 0 and exit 1 lead to these blocks.  */
};

/* Return whether the first instruction of block INDEX is in the expression of
   TEST.  */
static bool
is_in_expression (const struct test *test, size_t index)
{
  return placed_row_position (test->code, placed_first_row (test->code, index))
             .expression
         == test->position.expression;
}

/* Return whether TEST's way that is not taken is only a branch that GCC added,
   since it could let neither outcome fall through.

     if (x >= 2.0)              cannot be inverted, since x may be a NaN.  */
static bool
has_second_branch (const struct test *test)
{
  const struct cfg_block *block = placed_block (test->code, test->skipped);
  const struct source_row *row = placed_first_row (test->code, test->skipped);
  return block->n_insns == 1 && block->ends == CFG_END_JUMP && row
         && row_place (row) == row_place (test->position.row);
}

/* Return whether block INDEX begins with the NOP or the branch that GCC makes
   to give a jump a row.  It stands just before the target of the jump.  */
static bool
is_jump_stub (const struct placed_code *code, size_t index)
{
  const struct cfg *graph = &code->view.graph;
  return short_circuit_is_forwarder (graph, index)
         || cfg_insn_is_nop (
             &graph->insns.items[placed_block (code, index)->first_insn]);
}

/* Return the first position from block INDEX on that is not in straight code
   of TEST's expression.  An operand with a constant value leaves such code.

     if (!(a && (x = 1, 1)))  */
static struct position
past_condition (const struct test *test, size_t index)
{
  const struct function_view *view = &test->code->view;
  for (;;)
    {
      const struct cfg_block *block = placed_block (test->code, index);
      struct position position = { 0 };
      for (size_t i = 0; i < block->n_insns; i++)
        {
          position = placed_row_position (
              test->code, view->insns[block->first_insn + i].covering_row);
          if (position.expression != test->position.expression)
            return position;
        }
      size_t next = short_circuit_successor (&view->graph, index);
      if (next == CFG_NOWHERE || next <= index)
        return position;
      index = next;
    }
}

/* Return a number that orders block INDEX by how soon after TEST's condition
   it stands in the source.  The head of a loop around TEST comes last.  Return
   0 for any other code that does not follow the condition.  */
static uint64_t
place_after (const struct test *test, size_t index)
{
  struct position position = past_condition (test, index);
  if (!position.expression || position.file != test->position.file)
    return 0;
  if (position.expression > test->position.expression)
    return row_place (position.row);
  return position.expression->kind == EXPRESSION_LOOP ? UINT64_MAX : 0;
}

/* If the statement that TEST governs is a jump, return its expression.
   Otherwise return NULL.  */
static const struct expression *
governed_jump (const struct test *test)
{
  const struct expressions *file = test->position.file;
  for (const struct expression *next = test->position.expression + 1;
       next < file->all.items + file->all.n; next++)
    {
      const char *text = expressions_text (file, next);
      if (*text != '{')
        return source_text_starts (text, "break")
                       || source_text_starts (text, "continue")
                       || source_text_starts (text, "goto")
                   ? next
                   : NULL;
    }
  return NULL;
}

/* Return the true exit of TEST, which is the condition of an "if".  */
static bool
true_exit_of_if (const struct test *test)
{
  if (has_second_branch (test)
      && (short_circuit_successor (&test->code->view.graph, test->skipped)
              <= test->block
          || is_jump_stub (test->code, test->taken)))
    return true;
  uint64_t to_skipped = place_after (test, test->skipped);
  uint64_t to_taken = place_after (test, test->taken);

  /* if (a)                     branches to the stub of the jump, and falls
       break;                   through to the next statement.  */
  if ((is_jump_stub (test->code, test->taken)
       || is_in_expression (test, test->skipped))
      && to_taken && to_taken < to_skipped)
    return true;
  /* do { if (a) break;         may have no stub, and then too falls through to
          f (); } while (0);    a later statement.  */
  const struct expression *jump = governed_jump (test);
  if (jump && test->taken > test->block && to_skipped != UINT64_MAX
      && to_skipped > jump->place
      && past_condition (test, test->skipped).expression != jump)
    return true;
  /* if (a) ;                   has code only for a false condition.
     else f ();  */
  return to_skipped != UINT64_MAX
         && expressions_else_precedes (test->position.file,
                                       test->position.expression, to_skipped);
}

/* Return whether TEST's way that is not taken calls the C library to report a
   failed assertion.

     assert (a);                is "a ? (void) 0 : __assert_fail (...)".  */
static bool
fails_assertion (const struct test *test)
{
  const char *callee = placed_block (test->code, test->skipped)->callee;
  return callee && strncmp (callee, "__assert", strlen ("__assert")) == 0;
}

/* Return whether a brace follows the expression of TEST.  If that is a macro,
   it is then only the head of a statement.  */
static bool
heads_block (const struct test *test)
{
  const struct expressions *file = test->position.file;
  const struct expression *next = test->position.expression + 1;
  return next < file->all.items + file->all.n && next->depth > next[-1].depth;
}

/* Return whether TEST, which a macro holds, jumps out of that macro.  If the
   code for a true condition followed it, that code would end at the target of
   TEST, and not fall into the next statement.

     #define CHECK(a) if (a) goto out  */
static bool
jumps_out_of_macro (const struct test *test)
{
  const struct cfg *graph = &test->code->view.graph;
  size_t end = test->skipped;
  while (end < graph->blocks.n && end != test->taken
         && is_in_expression (test, end)
         && placed_position (test->code, end).expression
                == test->position.expression)
    end++;
  if (end == graph->blocks.n || end == test->taken)
    return false;
  if (is_in_expression (test, end))
    return true;
  const struct cfg_block *before = placed_block (test->code, end - 1);
  return before->ends != CFG_END_JUMP && before->ends != CFG_END_RETURN
         && !(before->ends == CFG_END_CALL
              && callee_never_returns (before->callee))
         && short_circuit_successor (graph, end) != test->taken;
}

bool
true_exit_of (const struct placed_code *code, const struct branch_group *group)
{
  size_t block = group->members.items[group->members.n - 1].block;
  struct test test = { code, block, placed_position (code, block),
                       group->exits[0].block, group->exits[1].block };
  if (!test.position.file || test.skipped == CFG_NOWHERE
      || test.taken == CFG_NOWHERE)
    return false;
  if (test.position.expression->kind == EXPRESSION_IF)
    return true_exit_of_if (&test);

  /* while (a)                  is tested below its body.  */
  if (test.taken <= block
      && (test.position.expression->kind == EXPRESSION_LOOP
          || is_in_expression (&test, test.taken) || heads_block (&test)))
    return true;
  if (fails_assertion (&test))
    return true;
  if (has_second_branch (&test))
    return test.taken
               < short_circuit_successor (&code->view.graph, test.skipped)
           || is_jump_stub (code, test.taken);
  return position_begins_statement (&test.position) && !heads_block (&test)
         && jumps_out_of_macro (&test);
}
