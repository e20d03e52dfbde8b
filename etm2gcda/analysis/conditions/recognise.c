/* Recognise the decisions of the source in a function that GCC compiled
   without optimisation.  doc/internals/conditions.md has a worked example.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/recognise.h"

#include "etm2gcda/analysis/conditions/short-circuit.h"
#include "etm2gcda/analysis/conditions/true-exit.h"
#include "etm2gcda/arch/compare.h"

/* The examples in this file are in conditions/programs/forms.c, which the test
   conditions/forms.sh compares with GCC's own instrumentation.  */

void
decision_list_fini (decision_list *list)
{
  for (size_t i = 0; i < list->n; i++)
    decision_fini (&list->items[i]);
  VEC_FINI (list);
}

bool
recognise_is_possible (const struct source_scope *scope)
{
  return scope->unit->compiler.family == COMPILER_GCC
         && !source_unit_is_optimised (scope->unit)
         && !source_scope_has_markers (scope);
}

/* This is a may_group_branches.  Without the text, all that the graph allows
   is grouped, and no outcome is claimed.  */
static bool
in_one_expression (void *data, size_t first, size_t second)
{
  struct position a = placed_position (data, first),
                  b = placed_position (data, second);
  return !a.file || !b.file || a.expression == b.expression;
}

/* Return whether block SECOND goes on with the operation that ends block
   FIRST. GCC gives an operation one row, and each term a row of its own, if
   only by a discriminator.

     if (wide_a < wide_b)       takes three branches on a Cortex-M0.  */
static bool
continues_operation (const struct placed_code *code, size_t first,
                     size_t second)
{
  return second == first + 1 && second < code->view.graph.blocks.n
         && placed_first_row (code, second) == placed_last_row (code, first)
         && placed_last_row (code, second) == placed_last_row (code, first);
}

/* Return whether a block near block INDEX, in the direction STEP, chooses
   between ways under the same row as INDEX does.  */
static bool
row_chooses_again (const struct placed_code *code, size_t index, int step)
{
  const struct source_row *row = placed_last_row (code, index);
  while ((index += (size_t)step) < code->view.graph.blocks.n
         && placed_last_row (code, index) == row)
    if (placed_block (code, index)->ends == CFG_END_CONDITION
        || placed_block (code, index)->ends == CFG_END_TABLE)
      return true;
  return false;
}

/* Return whether GROUP comes of no expression in the source, but of a
   prologue, an epilogue, a switch, or the choice of a catch clause.  Where a
   macro hides a switch or va_arg, that shows as one operation with more than
   two ends.  */
static bool
is_compilers_own (const struct placed_code *code,
                  const struct branch_group *group)
{
  size_t first = group->members.items[0].block;
  size_t last = group->members.items[group->members.n - 1].block;
  const char *text = placed_position (code, first).text;
  return *text == '{' || *text == '}' || source_text_starts (text, "switch")
         || placed_block (code, first)->is_landing_pad
         || row_chooses_again (code, first, -1)
         || row_chooses_again (code, last, 1);
}

/* Return the block that ends with the comparison of a term which follows
   GROUP's way that is not taken, and which has no branch; or CFG_NOWHERE.

     (void) (a || f ());        compares the result of f, and goes on.  */
static size_t
find_lost_term (const struct placed_code *code,
                const struct branch_group *group)
{
  size_t first = group->members.items->block, taken = group->exits[1].block;
  for (size_t at = group->exits[0].block;
       at < taken && in_one_expression ((void *)code, first, at)
       && short_circuit_successor (&code->view.graph, at) == at + 1;
       at++)
    {
      const struct cfg_insn *last
          = cfg_last_insn (&code->view.graph, placed_block (code, at));
      if (at + 1 == taken && compare_sets_only_flags (&last->insn, last->isa))
        return at;
    }
  return CFG_NOWHERE;
}

/* Return the row on whose line gcov shows a decision that begins in block
   INDEX: the highest line of that block.  */
static const struct source_row *
listed_row (const struct placed_code *code, size_t index)
{
  const struct cfg_block *block = placed_block (code, index);
  const struct source_row *highest = placed_last_row (code, index);
  for (size_t i = block->n_insns; i-- > 0;)
    {
      const struct source_row *row
          = code->view.insns[block->first_insn + i].covering_row;
      if (row && row->file != highest->file)
        break;
      if (row && row->line > highest->line)
        highest = row;
    }
  return highest;
}

static enum decision_doubt
doubt_of (const struct placed_code *code, const struct branch_group *group)
{
  enum decision_doubt doubt = DOUBT_NONE;
  for (size_t i = 0; i < group->members.n; i++)
    {
      struct position position
          = placed_position (code, group->members.items[i].block);
      if (!position.file)
        return DOUBT_ALL;
      if (i > 0 && position_begins_statement (&position))
        doubt = DOUBT_GROUPING;
    }
  return doubt;
}

/* Return the index in GROUP of the member that ends BLOCK.  */
static uint8_t
member_index (const struct branch_group *group, size_t block)
{
  uint8_t index = 0;
  while (group->members.items[index].block != block)
    index++;
  return index;
}

/* Give DECISION the branches of GROUP, which are few enough.  It is true
   at GROUP's exit TRUE_EXIT.  */
static void
copy_branches (const struct placed_code *code, struct decision *decision,
               const struct branch_group *group, bool true_exit)
{
  const struct group_member *members = group->members.items;
  uint8_t term = 0;
  for (size_t i = 0; i < group->members.n; i++)
    {
      const struct cfg_block *block = placed_block (code, members[i].block);
      term += i > 0
              && !continues_operation (code, members[i - 1].block,
                                       members[i].block);
      struct decision_branch branch
          = { cfg_last_insn (&code->view.graph, block)->link_addr,
              .term = term };
      for (size_t taken = 0; taken < 2; taken++)
        {
          const struct cfg_arc *arc
              = cfg_succ (&code->view.graph, block, taken);
          struct group_way way = members[i].ways[taken];
          branch.counts[taken] = arc->count + arc->clamped;
          branch.next[taken] = way.block != CFG_NOWHERE
                                   ? member_index (group, way.block)
                               : way.exit == true_exit ? DECISION_TRUE
                                                       : DECISION_FALSE;
        }
      VEC_PUSH (&decision->branches, branch);
    }
}

/* Give DECISION the branches of GROUP, and after them a term without a branch,
   which is compared in block LOST.  Only the operator in the text tells
   whether the short circuit is that of || or of &&.  */
static void
copy_with_lost_term (const struct placed_code *code, struct decision *decision,
                     const struct branch_group *group, size_t lost)
{
  const char *operator= placed_position (code, lost).text;
  bool is_and = strncmp (operator, "&&", 2) == 0;
  if (!is_and && strncmp (operator, "||", 2) != 0)
    decision->doubt = DOUBT_ALL;
  copy_branches (code, decision, group, !is_and);
  for (size_t i = 0; i < decision->branches.n; i++)
    for (int taken = 0; taken < 2; taken++)
      if (decision->branches.items[i].next[taken]
          == (is_and ? DECISION_TRUE : DECISION_FALSE))
        decision->branches.items[i].next[taken]
            = (uint8_t)decision->branches.n;

  const struct cfg_insn *compare
      = cfg_last_insn (&code->view.graph, placed_block (code, lost));
  struct decision_branch branch
      = { .link_addr = compare->link_addr,
          .counts = { compare->count, compare->count },
          .next = { DECISION_FALSE, DECISION_TRUE },
          .term = decision->branches.items[decision->branches.n - 1].term + 1,
          .is_lost = true };
  VEC_PUSH (&decision->branches, branch);
}

/* Make DECISION stand for GROUP, whose graph cannot be used: it keeps only the
   first branch, and has a term for each, as far as GCC's records allow.  */
static void
give_up (const struct placed_code *code, struct decision *decision,
         const struct branch_group *group)
{
  const struct cfg_block *block
      = placed_block (code, group->members.items->block);
  const struct cfg_insn *insn = cfg_last_insn (&code->view.graph, block);
  decision_fini (decision);
  decision->doubt = DOUBT_ALL;
  VEC_PUSH (
      &decision->branches,
      (struct decision_branch){ .link_addr = insn->link_addr,
                                .counts = { insn->count, 0 },
                                .next = { DECISION_FALSE, DECISION_TRUE } });
  while (decision->terms.n < MIN (group->members.n, DECISION_MAX_TERMS))
    VEC_PUSH (&decision->terms, (struct decision_term){ 0 });
}

void
recognise_decisions (decision_list *list, const struct cfg_image *image,
                     const struct source_scope *scope,
                     struct expression_files *files)
{
  struct placed_code code = { .files = files };
  function_view_init (&code.view, image, scope);
  struct branch_group *groups
      = short_circuit_groups (&code.view.graph, in_one_expression, &code);
  for (size_t i = 0; i < code.view.graph.blocks.n; i++)
    {
      const struct branch_group *group = &groups[i];
      if (group->members.n == 0 || !placed_last_row (&code, i)
          || is_compilers_own (&code, group))
        continue;
      struct decision decision
          = { .row = listed_row (&code, i), .doubt = doubt_of (&code, group) };
      size_t lost = find_lost_term (&code, group);
      bool fits
          = group->members.n + (lost != CFG_NOWHERE) <= DECISION_MAX_TERMS;
      if (fits && lost != CFG_NOWHERE)
        copy_with_lost_term (&code, &decision, group, lost);
      else if (fits)
        copy_branches (&code, &decision, group, true_exit_of (&code, group));
      if (!fits || !decision_make_terms (&decision))
        give_up (&code, &decision, group);
      VEC_PUSH (list, decision);
    }
  short_circuit_free (groups, &code.view.graph);
  function_view_fini (&code.view);
}
