/* The targets of jump tables, read without running the program.

   Compilers have many forms of table, but all begin with a range check and
   end in an indirect branch.  So no form is matched here: the instructions
   between the two are evaluated once for each index that the check lets
   through.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/analysis/cfg/disassemble.h"

enum
{
  WINDOW_MAX = 16,        /* Instructions between the check and the branch.  */
  CHECK_DISTANCE_MAX = 6, /* From a comparison to its branch.  */
  ENTRIES_MAX = 1 << 16,
  CONDITION_CS = 2,
  CONDITION_CC = 3
};

struct dispatch
{
  size_t first, branch;  /* The instructions to evaluate, both included.  */
  struct operation last; /* What the branch does.  */
  uint64_t n_entries;    /* 0 if no check was found.  */
};

/* If AT calls one of libgcc's Thumb-1 helpers, which branch through the table
   that follows the call, set *OP to what that does.  */
static bool
case_helper_operation (const struct sweep *sweep, const struct cfg_insn *at,
                       struct operation *op)
{
  static const char prefix[] = "__gnu_thumb1_case_";
  if (at->isa != ISA_T32)
    return false;
  const char *name = cfg_image_callee (sweep->image, &at->insn);
  if (!name || strncmp (name, prefix, strlen (prefix)) != 0)
    return false;

  /* The names end in sqi, uqi, shi, uhi or si.  */
  const char *form = name + strlen (prefix);
  unsigned shift = strstr (form, "qi") ? 0 : strstr (form, "hi") ? 1 : 2;
  uint64_t table = at->link_addr + at->insn.size;
  if (shift == 2)
    table = (table + 2) & ~UINT64_C (3);
  *op = (struct operation){ .kind = OPERATION_SUM,
                            .dest = REGISTER_PC,
                            .base = REGISTER_NONE,
                            .index = 0,
                            .shift = shift,
                            .offset = table,
                            .load_size = 1u << shift,
                            .is_signed = form[0] == 's',
                            .scale = shift < 2,
                            .addend = table };
  return true;
}

/* Return whether the conditional branch AT divides the numbers below a limit
   from the rest, so that the limit itself is out of range.  */
static bool
excludes_limit (const struct cfg_insn *at)
{
  uint32_t w = at->insn.opcode;
  unsigned condition;
  if (at->isa == ISA_A64)
    condition = w >> 24 == 0x54 ? w & 0xf : 0;
  else if (at->isa == ISA_A32)
    condition = w >> 28;
  else
    condition = (at->insn.size == 2 ? w >> 8 : w >> 22) & 0xf;
  return condition == CONDITION_CS || condition == CONDITION_CC;
}

/* Return how many indices the check that ends in instruction GUARD allows, or
   0.  Forget the constant in the register that it checks.  */
static uint64_t
checked_entries (struct sweep *sweep, size_t guard)
{
  const struct cfg_insn *insns = sweep->graph->insns.items;
  for (size_t i = guard; i-- > 0 && guard - i <= CHECK_DISTANCE_MAX;)
    {
      if (insn_is_branch (&insns[i].insn))
        break;
      struct operation op = operation_of (&insns[i]);
      if (op.kind == OPERATION_LIMIT)
        {
          machine_apply (&sweep->constants, &op);
          return op.offset + !excludes_limit (&insns[guard]);
        }
    }
  return 0;
}

/* Bring SWEEP's constants up to instruction END.  An optimiser may have moved
   the table's address out of a loop.  */
static void
evaluate_constants (struct sweep *sweep, size_t end)
{
  struct machine *machine = &sweep->constants;
  for (; sweep->n_evaluated < end; sweep->n_evaluated++)
    {
      struct operation op
          = operation_of (&sweep->graph->insns.items[sweep->n_evaluated]);
      /* What a load gives may be a variable's first value.  */
      if (op.load_size && op.base != REGISTER_NONE)
        op.kind = OPERATION_CLOBBER;
      machine_apply (machine, &op);
    }
  for (size_t i = 0; i < N_REGISTERS; i++)
    if (machine->registers[i].varies || i == REGISTER_PC)
      machine->registers[i].is_set = false;
}

/* Find the start of DISPATCH and its range check.  */
static void
find_check (struct sweep *sweep, struct dispatch *dispatch)
{
  const struct cfg_insn *insns = sweep->graph->insns.items;
  size_t first = dispatch->branch, guard = 0;
  if (insns[first].insn.is_conditional)
    guard = first + 1;
  while (!guard && first > 0 && dispatch->branch - first < WINDOW_MAX)
    {
      const struct insn *before = &insns[first - 1].insn;
      if (insn_is_branch (before) && before->is_conditional)
        guard = first;
      else
        guard = pair_map_get (&sweep->guards, insns[first].link_addr, 0);
      if (guard || insn_is_branch (before))
        break;
      first--;
    }

  dispatch->first = first;
  evaluate_constants (sweep, first);
  if (guard)
    dispatch->n_entries = checked_entries (sweep, guard - 1);

  /* A mask can stand in for the check.  */
  for (size_t i = first; i < dispatch->branch && !dispatch->n_entries; i++)
    {
      struct operation op = operation_of (&insns[i]);
      if (op.kind == OPERATION_LIMIT)
        dispatch->n_entries = op.offset + 1;
    }
}

/* Run DISPATCH on MACHINE for INDEX, and set *TARGET to where it goes.  */
static bool
evaluate_target (const struct sweep *sweep, const struct dispatch *dispatch,
                 uint64_t index, struct machine *machine, uint64_t *target)
{
  *machine = sweep->constants;
  machine->unknown = index;
  machine->load_varies = false;
  for (size_t i = dispatch->first; i < dispatch->branch; i++)
    {
      struct operation op = operation_of (&sweep->graph->insns.items[i]);
      machine_apply (machine, &op);
    }
  machine_apply (machine, &dispatch->last);

  *target = machine->registers[REGISTER_PC].number & ~UINT64_C (1);
  if (sweep->graph->insns.items[dispatch->branch].isa != ISA_A64)
    *target &= UINT32_MAX;
  return machine->registers[REGISTER_PC].is_set
         && machine->registers[REGISTER_PC].is_anchored
         && machine->registers[REGISTER_PC].varies
         && source_scope_covers (sweep->scope, *target);
}

static void
read_targets (struct sweep *sweep, const struct dispatch *dispatch)
{
  uint64_t from = sweep->graph->insns.items[dispatch->branch].link_addr;
  uint64_t code_resumes = UINT64_MAX; /* The first target after the branch. */
  uint64_t limit = dispatch->n_entries ? dispatch->n_entries : ENTRIES_MAX;

  for (uint64_t index = 0; index < MIN (limit, ENTRIES_MAX); index++)
    {
      struct machine machine;
      uint64_t target;
      if (!evaluate_target (sweep, dispatch, index, &machine, &target))
        return;

      /* A table among the code ends where its cases begin.  Nothing but the
         check tells where any other ends.  */
      if (machine.load_varies && machine.load_addr > from
          && source_scope_covers (sweep->scope, machine.load_addr))
        {
          if (machine.load_addr >= code_resumes
              || (target > from && target <= machine.load_addr))
            return;
          sweep_mark_data (sweep, machine.load_addr, machine.load_size);
        }
      else if (!dispatch->n_entries)
        return;

      if (target > from)
        code_resumes = MIN (code_resumes, target);
      *pair_map_at (&sweep->table_targets, from, target) = 1;
    }
}

void
jump_table_read (struct sweep *sweep)
{
  struct dispatch dispatch = { .branch = sweep->graph->insns.n - 1 };
  const struct cfg_insn *at = &sweep->graph->insns.items[dispatch.branch];

  if (at->insn.is_call)
    {
      if (!case_helper_operation (sweep, at, &dispatch.last))
        return;
    }
  else if (at->insn.kind == INSN_INDIRECT && !at->insn.is_return)
    dispatch.last = operation_of (at);
  else
    return;

  find_check (sweep, &dispatch);
  read_targets (sweep, &dispatch);
}
