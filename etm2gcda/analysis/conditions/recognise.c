/* Recognise the decisions of the source in a function that GCC compiled
   without optimisation.  doc/internals/conditions.md has a worked example.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/recognise.h"

#include "etm2gcda/analysis/conditions/implicit-branches.h"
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

/* Return the comparison with which block INDEX ends, a jump aside; or NULL. */
static const struct cfg_insn *
unused_compare (const struct placed_code *code, size_t index)
{
  const struct cfg_block *block = placed_block (code, index);
  const struct cfg_insn *insn = cfg_last_insn (&code->view.graph, block);
  insn -= block->ends == CFG_END_JUMP && block->n_insns > 1;
  return compare_sets_only_flags (&insn->insn, insn->isa) ? insn : NULL;
}

/* Return the block that ends with the comparison of a term which follows
   GROUP's way that is not taken, and which has no branch; or CFG_NOWHERE.

     (void) (a || f ());        compares the result of f, and goes on.  */
static size_t
find_lost_term (const struct placed_code *code,
                const struct branch_group *group)
{
  const struct cfg *graph = &code->view.graph;
  size_t first = group->members.items->block;
  size_t join = short_circuit_past_forwarders (graph, group->exits[1].block);
  for (size_t at = group->exits[0].block, next;
       at != join && at != CFG_NOWHERE
       && in_one_expression ((void *)code, first, at)
       && (next = short_circuit_successor (graph, at)) > at;
       at = next)
    if (short_circuit_past_forwarders (graph, next) == join
        && unused_compare (code, at))
      return at;
  return CFG_NOWHERE;
}

/* Return the row on whose line gcov shows a decision that begins in block
   INDEX: the highest line that its function has in that block.  Where C++
   works a condition out before it tests it, GCC's block also has a copy of the
   value, without code, on the line of the block before.

     if (a.f () ||
         b.f () || c.f ())      tests the value on this line.  */
static const struct source_row *
listed_row (const struct placed_code *code, size_t index)
{
  const struct cfg_block *block = placed_block (code, index);
  size_t frame
      = code->view.insns[block->first_insn + block->n_insns - 1].frame;
  const struct source_row *highest = placed_last_row (code, index);
  for (size_t i = block->n_insns; i-- > 0;)
    {
      const struct source_row *row
          = code->view.insns[block->first_insn + i].covering_row;
      if (code->view.insns[block->first_insn + i].frame != frame
          || (row && row->file != highest->file))
        break;
      if (row && row->line > highest->line)
        highest = row;
    }
  if (code->view.scope->unit->language == SOURCE_CXX && index > 0
      && block->n_preds > 1
      && short_circuit_tests_value (&code->view.graph, index)
      && placed_position (code, index).file
      && placed_position (code, index).expression
             == placed_position (code, index - 1).expression
      && placed_last_row (code, index - 1)->line > highest->line)
    return placed_last_row (code, index - 1);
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
        return DOUBT_TEXT;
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
              && !placed_continues_operation (code, members[i - 1].block,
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
  if (decision->doubt != DOUBT_TEXT)
    decision->doubt = is_and || strncmp (operator, "||", 2) == 0
                          ? DOUBT_LOST_TERM
                          : DOUBT_LOST_GRAPH;
  copy_branches (code, decision, group, !is_and);
  for (size_t i = 0; i < decision->branches.n; i++)
    for (int taken = 0; taken < 2; taken++)
      if (decision->branches.items[i].next[taken]
          == (is_and ? DECISION_TRUE : DECISION_FALSE))
        decision->branches.items[i].next[taken]
            = (uint8_t)decision->branches.n;

  const struct cfg_insn *compare = unused_compare (code, lost);
  struct decision_branch branch
      = { .link_addr = compare->link_addr,
          .counts = { compare->count, compare->count },
          .next = { DECISION_FALSE, DECISION_TRUE },
          .term = decision->branches.items[decision->branches.n - 1].term + 1,
          .is_lost = true };
  VEC_PUSH (&decision->branches, branch);
}

/* Return a decision at ROW whose graph is not known.  It has N_TERMS terms, as
   far as GCC's records allow, and was evaluated whenever INSN ran.  */
static struct decision
unknown_decision (const struct source_row *row, const struct cfg_insn *insn,
                  size_t n_terms)
{
  struct decision decision = { .row = row, .doubt = DOUBT_LOST_GRAPH };
  VEC_PUSH (
      &decision.branches,
      (struct decision_branch){ .link_addr = insn->link_addr,
                                .counts = { insn->count, 0 },
                                .next = { DECISION_FALSE, DECISION_TRUE } });
  while (decision.terms.n < MIN (n_terms, DECISION_MAX_TERMS))
    VEC_PUSH (&decision.terms, (struct decision_term){ 0 });
  return decision;
}

/* Return the decision that GROUP stands for.  LOST is as find_lost_term gives
   it.  */
static struct decision
group_decision (const struct placed_code *code,
                const struct branch_group *group, size_t lost)
{
  size_t first = group->members.items->block;
  size_t n_branches = group->members.n + (lost != CFG_NOWHERE);
  struct decision decision
      = { .row = listed_row (code, first), .doubt = doubt_of (code, group) };
  if (n_branches <= DECISION_MAX_TERMS)
    {
      if (lost != CFG_NOWHERE)
        copy_with_lost_term (code, &decision, group, lost);
      else
        copy_branches (code, &decision, group, true_exit_of (code, group));
      if (decision_make_terms (&decision))
        return decision;
    }
  decision_fini (&decision);
  return unknown_decision (
      decision.row,
      cfg_last_insn (&code->view.graph, placed_block (code, first)),
      n_branches);
}

/* Append to LIST each "if" in block INDEX that has lost its only branch.  The
   comparison LOST_TERM, which may be NULL, belongs to another decision.

     for (...)
       if (a) continue;         compares, and goes on either way.  */
static void
add_lost_decisions (decision_list *list, const struct placed_code *code,
                    size_t index, const struct cfg_insn *lost_term)
{
  const struct cfg_block *block = placed_block (code, index);
  const struct function_insn *sources = code->view.insns;
  for (size_t i = block->first_insn; i < block->first_insn + block->n_insns
                                     && i + 1 < code->view.graph.insns.n;
       i++)
    {
      const struct cfg_insn *insn = &code->view.graph.insns.items[i];
      if (insn == lost_term || insn[1].insn.is_conditional
          || !compare_sets_only_flags (&insn->insn, insn->isa))
        continue;
      struct position position
          = placed_row_position (code, sources[i].covering_row);
      if (position.file && position.expression->kind == EXPRESSION_IF
          && placed_row_position (code, sources[i + 1].covering_row).expression
                 != position.expression)
        VEC_PUSH (list, unknown_decision (position.row, insn, 1));
    }
}

/* Set the ordinals of LIST's decisions from FIRST on, which are CODE's.  */
static void
number_decisions (decision_list *list, size_t first,
                  const struct placed_code *code)
{
  struct pair_map n_seen = { 0 }; /* The keys are a frame and a place.  */
  for (size_t i = first; i < list->n; i++)
    {
      struct decision *decision = &list->items[i];
      size_t insn = cfg_insn_from (&code->view.graph,
                                   decision->branches.items->link_addr);
      decision->ordinal = (unsigned)(*pair_map_at (
          &n_seen, code->view.insns[insn].frame, row_place (decision->row)))++;
    }
  pair_map_fini (&n_seen);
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
  bool *unwinds = implicit_find_unwinding (&code.view.graph);
  size_t lost = CFG_NOWHERE, first = list->n;
  for (size_t i = 0; i < code.view.graph.blocks.n; i++)
    {
      add_lost_decisions (list, &code, i,
                          i == lost ? unused_compare (&code, i) : NULL);
      if (groups[i].members.n == 0 || unwinds[i] || !placed_last_row (&code, i)
          || implicit_is_group (&code, &groups[i]))
        continue;
      size_t own_lost = find_lost_term (&code, &groups[i]);
      VEC_PUSH (list, group_decision (&code, &groups[i], own_lost));
      if (own_lost != CFG_NOWHERE)
        lost = own_lost;
    }
  number_decisions (list, first, &code);
  free (unwinds);
  short_circuit_free (groups, &code.view.graph);
  function_view_fini (&code.view);
}
