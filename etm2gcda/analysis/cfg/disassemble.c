/* The instructions of a function, found in one sweep over its addresses.

   The sweep reads each jump table as it meets it, since a table may lie among
   the code.  Compilers have many forms of table, but all begin with a range
   check and end in an indirect branch.  So no form is matched here: the
   instructions between the two are evaluated once for each index that the
   check lets through.  */

#include "config.h"

#include "etm2gcda/analysis/cfg/disassemble.h"

#include <string.h>

#include "etm2gcda/image/register-values.h"
#include "gcov-io/support/maps.h"

/* These are bounds with room to spare; no case is known to come near them.  */
enum
{
  WINDOW_MAX = 16, /* Instructions between a range check and its branch.  */
  CHECK_DISTANCE_MAX = 6, /* Instructions from a comparison to its branch.  */
  ENTRIES_MAX = 1 << 16   /* Entries of one table.  */
};

struct sweep
{
  const struct cfg_image *image;
  const struct cfg_extent *extent;
  cfg_insns *insns;
  struct pair_map *table_targets;
  /* Holds 1 under the address of each halfword that the code reads as data.
     This stands in for the mapping symbols of a stripped image.  */
  struct u64_map data;
  /* From the target of a conditional branch to that branch in INSNS.  */
  struct index_map guards;
  /* The constants that the first N_EVALUATED instructions leave.  */
  struct register_values constants;
  size_t n_evaluated;
};

/* The code that takes a branch through a table.  */
struct dispatch
{
  size_t first, branch;  /* The instructions to evaluate, both included.  */
  struct operation last; /* What the branch does.  */
  uint64_t n_entries; /* The size of the table, or 0 if nothing checks it. */
};

bool
cfg_extent_covers (const struct cfg_extent *extent, uint64_t link_addr)
{
  size_t n
      = count_up_to (extent->ranges, extent->n_ranges, sizeof *extent->ranges,
                     offsetof (struct source_range, start), link_addr);
  return n > 0 && link_addr < extent->ranges[n - 1].end;
}

static struct operation
operation_at (const struct cfg_insn *at)
{
  return operation_of (&at->insn, at->isa, at->link_addr);
}

/* Record that the SIZE bytes at LINK_ADDR are data.  */
static void
mark_data (struct sweep *sweep, uint64_t link_addr, unsigned size)
{
  for (unsigned i = 0; i < size; i += 2)
    *u64_map_at (&sweep->data, (link_addr + i) & ~UINT64_C (1)) = 1;
}

/* If the 32-bit Arm instruction AT loads a literal, mark that as data.  */
static void
mark_literal (struct sweep *sweep, const struct cfg_insn *at)
{
  uint64_t link_addr;
  unsigned size
      = operands_literal (&at->insn, at->isa, at->link_addr, &link_addr);
  mark_data (sweep, link_addr, size);
}

/* If AT calls one of libgcc's Thumb-1 helpers, which branch through the table
   that follows the call, set *OP to what that does.  */
static bool
case_helper_operation (const struct sweep *sweep, const struct cfg_insn *at,
                       struct operation *op)
{
  static const char prefix[] = "__gnu_thumb1_case_";
  if (at->isa != ISA_T32)
    return false;
  const char *name = plt_callee (&sweep->image->plt, &at->insn);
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

static struct operation
range_check_at (const struct cfg_insn *at)
{
  return operation_of_range_check (&at->insn, at->isa, at->link_addr);
}

/* Set *LIMIT to the constant that the few instructions before COMPARISON leave
   in the register NUMBER, if they do.  A switch of many cases has its limit
   there:

       movw r2, #4199
       cmp  r3, r2
       bhi  default

   Test: etm2gcda.notes/large.sh.  */
static bool
find_limit (const struct sweep *sweep, size_t comparison, unsigned number,
            uint64_t *limit)
{
  struct register_values values;
  register_values_init (&values, sweep->image->image);
  for (size_t i = comparison - MIN (comparison, CHECK_DISTANCE_MAX);
       i < comparison; i++)
    {
      struct operation op = range_check_at (&sweep->insns->items[i]);
      /* What a load gives may be a variable's first value.  */
      if (op.load_size && op.base != REGISTER_NONE)
        op.kind = OPERATION_CLOBBER;
      register_values_apply (&values, &op);
    }
  *limit = values.registers[number].number;
  return values.registers[number].is_set && !values.registers[number].varies
         && *limit < ENTRIES_MAX;
}

/* Return how many indices the check that ends in instruction GUARD allows, or
   0.  Forget the constant in the register that it checks.  */
static uint64_t
checked_entries (struct sweep *sweep, size_t guard)
{
  const struct cfg_insn *insns = sweep->insns->items;
  for (size_t i = guard; i-- > 0 && guard - i <= CHECK_DISTANCE_MAX;)
    {
      if (insn_is_branch (&insns[i].insn))
        break;
      struct operation op = range_check_at (&insns[i]);
      if (op.kind != OPERATION_LIMIT)
        continue;
      uint64_t limit = op.offset;
      if (op.index != REGISTER_NONE
          && !find_limit (sweep, i, op.index, &limit))
        break;
      register_values_apply (&sweep->constants, &op);
      return limit
             + !operands_tests_carry (&insns[guard].insn, insns[guard].isa);
    }
  return 0;
}

/* Bring SWEEP's constants up to instruction END.  An optimiser may have moved
   the table's address out of a loop.  */
static void
evaluate_constants (struct sweep *sweep, size_t end)
{
  struct register_values *values = &sweep->constants;
  for (; sweep->n_evaluated < end; sweep->n_evaluated++)
    {
      struct operation op
          = operation_at (&sweep->insns->items[sweep->n_evaluated]);
      /* What a load gives may be a variable's first value.  */
      if (op.load_size && op.base != REGISTER_NONE)
        op.kind = OPERATION_CLOBBER;
      register_values_apply (values, &op);
    }
  for (size_t i = 0; i < N_REGISTERS; i++)
    if (values->registers[i].varies || i == REGISTER_PC)
      values->registers[i].is_set = false;
}

/* Find the start of DISPATCH and its range check.  */
static void
find_check (struct sweep *sweep, struct dispatch *dispatch)
{
  const struct cfg_insn *insns = sweep->insns->items;
  size_t first = dispatch->branch;
  size_t guard = insns[first].insn.is_conditional ? first : NO_INDEX;
  while (guard == NO_INDEX && first > 0
         && dispatch->branch - first < WINDOW_MAX)
    {
      const struct insn *before = &insns[first - 1].insn;
      if (insn_is_branch (before) && before->is_conditional)
        guard = first - 1;
      else
        guard = index_map_get (&sweep->guards, insns[first].link_addr);
      if (guard != NO_INDEX || insn_is_branch (before))
        break;
      first--;
    }

  dispatch->first = first;
  evaluate_constants (sweep, first);
  if (guard != NO_INDEX)
    dispatch->n_entries = checked_entries (sweep, guard);

  /* A mask can stand in for the check.  */
  for (size_t i = first; i < dispatch->branch && !dispatch->n_entries; i++)
    {
      struct operation op = operation_at (&insns[i]);
      if (op.kind == OPERATION_LIMIT)
        dispatch->n_entries = op.offset + 1;
    }
}

/* Run DISPATCH on VALUES for INDEX, and set *TARGET to where it goes.  */
static bool
evaluate_target (const struct sweep *sweep, const struct dispatch *dispatch,
                 uint64_t index, struct register_values *values,
                 uint64_t *target)
{
  *values = sweep->constants;
  values->unknown = index;
  values->load_varies = false;
  for (size_t i = dispatch->first; i < dispatch->branch; i++)
    {
      struct operation op = operation_at (&sweep->insns->items[i]);
      register_values_apply (values, &op);
    }
  register_values_apply (values, &dispatch->last);

  *target = values->registers[REGISTER_PC].number & ~UINT64_C (1);
  if (sweep->insns->items[dispatch->branch].isa != ISA_A64)
    *target &= UINT32_MAX;
  return values->registers[REGISTER_PC].is_set
         && values->registers[REGISTER_PC].is_anchored
         && values->registers[REGISTER_PC].varies
         && cfg_extent_covers (sweep->extent, *target);
}

static void
read_targets (struct sweep *sweep, const struct dispatch *dispatch)
{
  uint64_t from = sweep->insns->items[dispatch->branch].link_addr;
  uint64_t code_resumes = UINT64_MAX; /* The first target after the branch. */
  uint64_t limit = dispatch->n_entries ? dispatch->n_entries : ENTRIES_MAX;

  for (uint64_t index = 0; index < MIN (limit, ENTRIES_MAX); index++)
    {
      struct register_values values;
      uint64_t target;
      if (!evaluate_target (sweep, dispatch, index, &values, &target))
        return;

      /* A table among the code ends where its cases begin.  Nothing but the
         check tells where any other ends.  */
      if (values.load_varies && values.load_addr > from
          && cfg_extent_covers (sweep->extent, values.load_addr))
        {
          if (values.load_addr >= code_resumes
              || (target > from && target <= values.load_addr))
            return;
          mark_data (sweep, values.load_addr, values.load_size);
        }
      else if (!dispatch->n_entries)
        return;

      if (target > from)
        code_resumes = MIN (code_resumes, target);
      *pair_map_at (sweep->table_targets, from, target) = 1;
    }
}

/* If the latest instruction of SWEEP branches through a table, record the
   table's targets.  */
static void
read_jump_table (struct sweep *sweep)
{
  struct dispatch dispatch = { .branch = sweep->insns->n - 1 };
  const struct cfg_insn *at = &sweep->insns->items[dispatch.branch];

  if (at->insn.is_call)
    {
      if (!case_helper_operation (sweep, at, &dispatch.last))
        return;
    }
  else if (at->insn.kind == INSN_INDIRECT && !at->insn.is_return)
    dispatch.last = operation_at (at);
  else
    return;

  find_check (sweep, &dispatch);
  read_targets (sweep, &dispatch);
}

/* Return whether data lies at AT's address.  If not, set AT's ISA.  */
static bool
is_data (const struct sweep *sweep, struct cfg_insn *at)
{
  if (at->isa == ISA_A64 && at->count)
    return false;
  const struct code_marker *marker
      = symbols_marker_at (&sweep->image->symbols, at->link_addr);
  if (marker && !marker->is_data)
    at->isa = marker->isa;
  if (at->count)
    return false;
  return marker ? marker->is_data : u64_map_get (&sweep->data, at->link_addr);
}

static void
add_insn (struct sweep *sweep, const struct cfg_insn *at)
{
  VEC_PUSH (sweep->insns, *at);
  if (at->isa != ISA_A64 && sweep->image->symbols.markers.n == 0)
    mark_literal (sweep, at);
  if (at->insn.kind == INSN_DIRECT && at->insn.is_conditional)
    index_map_set (&sweep->guards, at->insn.target, sweep->insns->n - 1);
  if (insn_is_branch (&at->insn))
    read_jump_table (sweep);
}

static void
sweep_range (struct sweep *sweep, struct source_range range)
{
  const struct cfg_image *image = sweep->image;
  struct cfg_insn at = { .link_addr = range.start,
                         .isa = cfg_image_isa_at (image, range.start) };
  const struct profile_range *spans = image->part->spans.items;
  size_t span = profile_span_from (image->part, range.start);
  unsigned governed = 0; /* How many instructions an IT still governs.  */

  while (at.link_addr < range.end)
    {
      while (span < image->part->spans.n && spans[span].end <= at.link_addr)
        span++;
      at.count
          = span < image->part->spans.n && spans[span].start <= at.link_addr
                ? spans[span].count
                : 0;
      bool skip = is_data (sweep, &at);
      if (!image_insn (image->image, at.link_addr, at.isa, &at.insn))
        return;
      if (skip)
        {
          at.link_addr += at.isa == ISA_T32 ? 2 : 4;
          governed = 0;
          continue;
        }

      if (governed > 0)
        {
          at.insn.is_conditional = true;
          governed--;
        }
      if (operands_n_made_conditional (&at.insn))
        governed = operands_n_made_conditional (&at.insn);
      add_insn (sweep, &at);
      at.link_addr += at.insn.size;
    }
}

void
disassemble (const struct cfg_image *image, const struct cfg_extent *extent,
             cfg_insns *insns, struct pair_map *table_targets)
{
  struct sweep sweep = { .image = image,
                         .extent = extent,
                         .insns = insns,
                         .table_targets = table_targets };
  register_values_init (&sweep.constants, image->image);
  for (size_t i = 0; i < extent->n_ranges; i++)
    {
      struct source_range range = extent->ranges[i];
      if (insns->n > 0)
        {
          const struct cfg_insn *last = &insns->items[insns->n - 1];
          range.start = MAX (range.start, last->link_addr + last->insn.size);
        }
      sweep_range (&sweep, range);
    }
  u64_map_fini (&sweep.data);
  index_map_fini (&sweep.guards);
}
