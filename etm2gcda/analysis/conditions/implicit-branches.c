/* The conditional branches that come of no expression in the source, and that
   GCC therefore does not count as decisions.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/implicit-branches.h"

#include "etm2gcda/arch/operands.h"
#include "etm2gcda/source/library-functions.h"

/* The examples are in conditions/programs/forms.c and forms.cc, which the test
   conditions/forms.sh compares with GCC's own instrumentation.  */

static bool
ends_unwinding (const struct cfg_block *block)
{
  return block->ends == CFG_END_CALL && block->callee
         && (callee_never_returns (block->callee)
             || strcmp (block->callee, "__cxa_begin_catch") == 0);
}

bool *
implicit_find_unwinding (const struct cfg *graph)
{
  bool *unwinds = xcalloc (graph->blocks.n, sizeof *unwinds);
  VEC (size_t) due = { 0 };
  for (size_t i = 0; i < graph->blocks.n; i++)
    if (graph->blocks.items[i].is_landing_pad)
      VEC_PUSH (&due, i);
  while (due.n)
    {
      size_t index = due.items[--due.n];
      if (index == CFG_NOWHERE || unwinds[index])
        continue;
      unwinds[index] = true;
      const struct cfg_block *block = &graph->blocks.items[index];
      for (size_t i = 0; i < block->n_arcs && !ends_unwinding (block); i++)
        VEC_PUSH (&due, cfg_succ (graph, block, i)->to);
    }
  VEC_FINI (&due);
  return unwinds;
}

/* Return whether a block near block INDEX, in the direction STEP, has a
   conditional branch under the same row as INDEX does.  */
static bool
row_chooses_again (const struct placed_code *code, size_t index, int step)
{
  const struct source_row *row = placed_last_row (code, index);
  while ((index += (size_t)step) < code->view.graph.blocks.n
         && placed_last_row (code, index) == row)
    if (placed_block (code, index)->ends == CFG_END_CONDITION)
      return true;
  return false;
}

/* Return whether block INDEX chooses where to go after the destructors of a
   scope.  It compares a register that the calls have kept with the number of
   a way out.  A term would first load its operand, or compare with 0.

     for (...) { Lock lock; if (a) return; }  */
static bool
leaves_scope (const struct placed_code *code, size_t index)
{
  enum
  {
    FIRST_KEPT_REGISTER_A64 = 19,
    FIRST_KEPT_REGISTER_A32 = 4
  };
  const struct cfg_block *block = placed_block (code, index);
  if (index == 0 || block[-1].ends != CFG_END_CALL || block->n_insns != 2)
    return false;
  const struct cfg_insn *insn
      = &code->view.graph.insns.items[block->first_insn];
  struct operation compare
      = operation_of (&insn->insn, insn->isa, insn->link_addr);
  return code->view.scope->unit->language == SOURCE_CXX
         && compare.kind == OPERATION_LIMIT && compare.offset != 0
         && compare.dest >= (insn->isa == ISA_A64 ? FIRST_KEPT_REGISTER_A64
                                                  : FIRST_KEPT_REGISTER_A32);
}

/* Return whether GROUP only skips a part of the operation that it belongs to.

     x = a < b;                 has a branch on a Cortex-M0.  */
static bool
computes_value (const struct placed_code *code,
                const struct branch_group *group)
{
  size_t last = group->members.items[group->members.n - 1].block;
  return placed_continues_operation (code, last, last + 1)
         && short_circuit_successor (&code->view.graph, last + 1)
                == group->exits[1].block;
}

/* A switch or va_arg in a macro shows as one operation with more than two
 * ends.
 */
bool
implicit_is_group (const struct placed_code *code,
                   const struct branch_group *group)
{
  size_t first = group->members.items[0].block;
  size_t last = group->members.items[group->members.n - 1].block;
  const char *text = placed_position (code, first).text;
  return *text == '{' || *text == '}' || source_text_starts (text, "switch")
         || leaves_scope (code, first) || computes_value (code, group)
         || row_chooses_again (code, first, -1)
         || row_chooses_again (code, last, 1)
         || (placed_continues_operation (code, last, last + 1)
             && placed_block (code, last + 1)->ends == CFG_END_TABLE);
}
