/* Counting the statements of a function, and the parts of statements.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/points.h"

#include <string.h>

#include "etm2gcda/analysis/markers/region.h"
#include "etm2gcda/analysis/markers/statement-counts.h"
#include "etm2gcda/analysis/markers/vector-factor.h"
#include "etm2gcda/source/names.h"

enum
{
  /* How many blocks back an earlier part of an expression is looked for.  It
     bounds the cost of the search, and was not tuned.  */
  LOOK_BACK = 8
};

/* Where the points of one function go.  */
struct destination
{
  enum discriminator_scheme scheme; /* How to read their discriminators.  */
  struct tree_body *const *bodies;  /* The body of each frame.  */
};

/* An instruction, as evidence for a point.  */
struct observation
{
  size_t frame;
  uint32_t line;
  struct tree_point point; /* Its count is that of this copy alone.  */
  /* The whole discriminator if there are no markers to tell the copies of a
     statement apart; else 0.  */
  uint32_t copy;
  size_t block, statement;
};

struct tree_location
points_location (const struct tree_function *function,
                 enum discriminator_scheme scheme,
                 const struct source_row *row)
{
  return (struct tree_location){
    (uint16_t)(row->line - function->line),
    discriminator_decode (scheme, row->discriminator).base
  };
}

static struct tree_point
point_at (const struct destination *to, struct function_row place,
          enum tree_evidence evidence, uint64_t count)
{
  const struct tree_function *function = to->bodies[place.frame]->function;
  return (struct tree_point){
    .location = points_location (function, to->scheme, place.row),
    .column = place.row->column,
    .evidence = evidence,
    .is_included
    = !function->file || strcmp (place.row->file, function->file) != 0,
    .count = count,
  };
}

/* Order by point, so that those which compare equal are copies of one.  */
static int
compare_observed (const struct observation *a, const struct observation *b)
{
  const uint64_t keys[][2] = {
    { a->frame, b->frame },
    { a->line, b->line },
    { a->point.is_included, b->point.is_included },
    { a->point.column, b->point.column },
    { a->point.location.discriminator, b->point.location.discriminator },
    { a->point.evidence, b->point.evidence },
    { a->point.is_test, b->point.is_test },
    { a->copy, b->copy },
  };
  for (size_t i = 0; i < ARRAY_SIZE (keys); i++)
    if (keys[i][0] != keys[i][1])
      return COMPARE (keys[i][0], keys[i][1]);
  return 0;
}

static int
compare_observations (const void *left, const void *right)
{
  const struct observation *a = left, *b = right;
  int order = compare_observed (a, b);
  if (order == 0)
    order = COMPARE (a->block, b->block);
  return order ? order : COMPARE (b->point.count, a->point.count);
}

/* Return whether INSN only sets a register to a constant or to another.  */
static bool
is_move (const struct cfg_insn *insn)
{
  static const struct
  {
    enum isa isa;
    uint32_t mask, value;
  } moves[] = {
    { ISA_A64, 0x1f800000, 0x12800000 }, /* MOVN, MOVZ, MOVK */
    { ISA_A64, 0x7fe0ffe0, 0x2a0003e0 }, /* MOV (register) */
    { ISA_A32, 0x0fe00000, 0x03a00000 }, /* MOV (immediate) */
    { ISA_A32, 0x0fe00ff0, 0x01a00000 }, /* MOV (register) */
    { ISA_T32, 0xfffff800, 0x00002000 }, /* MOVS (immediate) */
    { ISA_T32, 0xffffff00, 0x00004600 }, /* MOV (register) */
    { ISA_T32, 0xfbcf8000, 0xf04f0000 }, /* MOV.W, MVN (immediate) */
  };
  for (size_t i = 0; i < ARRAY_SIZE (moves); i++)
    if (insn->isa == moves[i].isa
        && (insn->insn.opcode & moves[i].mask) == moves[i].value)
      return true;
  return false;
}

/* Return whether BLOCK of GRAPH selects a value by a condition.  */
static bool
has_select (const struct cfg *graph, const struct cfg_block *block)
{
  for (size_t i = 0; i < block->n_insns; i++)
    {
      const struct cfg_insn *insn = &graph->insns.items[block->first_insn + i];
      uint32_t opcode = insn->insn.opcode;
      bool is_csel
          = (opcode & 0x3fe00800) == 0x1a800000; /* Or CSINC, CSINV, CSNEG.  */
      bool is_fcsel = (opcode & 0xff200c00) == 0x1e200c00;
      if (insn->isa == ISA_A64
              ? is_csel || is_fcsel
              : !insn_is_branch (&insn->insn)
                    && (insn->insn.it_length > 0 || insn->insn.is_conditional))
        return true;
    }
  return false;
}

static enum tree_evidence
evidence_of (const struct cfg_insn *insn, const struct cfg_block *block)
{
  if (!insn_is_branch (&insn->insn))
    return is_move (insn) ? TREE_MOVE : TREE_INSN;
  /* The call of a split-off part is none of the source's.  */
  if (names_is_split_part (block->callee))
    return TREE_MOVE;
  return insn->insn.is_conditional || insn->insn.is_call || block->callee
             ? TREE_TRANSFER
             : TREE_MOVE;
}

static struct observation
observe (const struct marker_set *set, const struct destination *to,
         size_t block, size_t index)
{
  const struct function_view *view = set->view;
  const struct cfg_insn *insn = &view->graph.insns.items[index];
  struct function_row place = markers_insn_place (set, index);
  bool is_test = insn_is_branch (&insn->insn) && insn->insn.is_conditional;
  size_t statement = markers_statement_of (set, index, place.frame);
  uint32_t factor
      = MAX (markers_factor (set, block, statement),
             discriminator_decode (set->scheme, place.row->discriminator)
                 .multiplicity);
  struct observation observation = {
    .frame = place.frame,
    .line = place.row->line,
    .point = point_at (to, place,
                       evidence_of (insn, &view->graph.blocks.items[block]),
                       insn->count * factor),
    .block = block,
    .statement = statement,
  };
  observation.point.is_test = is_test;
  observation.point.is_call
      = !is_test && observation.point.evidence == TREE_TRANSFER;
  if (set->statements.n == 0 && set->scheme != DISCRIMINATOR_NONE)
    observation.copy = place.row->discriminator;
  return observation;
}

static int
compare_block_to_observation (const void *key, const void *item)
{
  return COMPARE (*(const size_t *)key,
                  ((const struct observation *)item)->block);
}

/* Return whether OBSERVATION, one of the N of GROUP, only continues code that
   an earlier block began, and so is no second copy of that code:

       #define IS_NEW(x) (a != x && b != x && c != x)
       if (i % 4 == 0
           && IS_NEW (i))      <- three tests at one column, but one run

   Test: etm2gcda.fdo/fitted-to-gcc.sh.  */
static bool
is_continuation (const struct marker_set *set, const struct observation *group,
                 size_t n, const struct observation *observation)
{
  size_t block = observation->block;
  for (unsigned step = 0; step < LOOK_BACK; step++)
    {
      if (markers_in_block (set, block, observation->statement)
          || markers_n_preds (set, block) != 1)
        return false;
      block = markers_pred (set, block, 0)->from;
      if (bsearch (&block, group, n, sizeof *group,
                   compare_block_to_observation))
        return true;
    }
  return false;
}

/* Return STATEMENT, which may be NO_INDEX, if its count is sure.  */
static const struct statement *
sure_statement (const struct marker_set *set, size_t statement)
{
  if (statement == NO_INDEX)
    return NULL;
  const struct statement *found = &set->statements.items[statement];
  return tree_count_is_sure (found->count, found->doubt) ? found : NULL;
}

/* Return how often a point ran, given its N observations in GROUP.  Copies add
   up, but only to the count of their statement.  Where that count is unknown,
   copies cannot be told from pieces of one copy, so the largest is taken.  */
static uint64_t
count_group (const struct marker_set *set, const struct observation *group,
             size_t n)
{
  uint64_t largest = 0, sum = 0;
  for (size_t i = 0; i < n; i++)
    if (i == 0 || group[i].block != group[i - 1].block)
      {
        largest = MAX (largest, group[i].point.count);
        if (!is_continuation (set, group, n, &group[i]))
          sum += group[i].point.count;
      }

  const struct statement *statement = sure_statement (set, group->statement);
  if (!statement)
    return largest;
  uint64_t bounded = MIN (MAX (sum, largest), statement->count);
  /* A test is never moved, and may be that of a loop in a macro.  */
  return group->point.is_test ? MAX (bounded, largest) : bounded;
}

/* Return whether a marker of OBSERVATION's statement comes shortly before it.
 */
static bool
follows_its_marker (const struct marker_set *set,
                    const struct observation *observation)
{
  size_t block = observation->block;
  for (unsigned step = 0; step < LOOK_BACK; step++)
    {
      if (markers_in_block (set, block, observation->statement))
        return true;
      if (markers_n_preds (set, block) == 0)
        break;
      block = markers_pred (set, block, 0)->from;
    }
  return false;
}

/* Return whether the N observations of GROUP, of COUNT in all, show a part of
   their statement that ran more or less often than the whole.  The tests that
   GCC adds before an unrolled loop merely borrow a row.  */
static bool
tells_more (const struct marker_set *set, const struct observation *group,
            size_t n, uint64_t count)
{
  const struct statement *statement = sure_statement (set, group->statement);
  if (!statement || count > statement->count)
    return true;
  if (count == statement->count)
    return statement->place.row->line != group->line;
  for (size_t i = 0; i < n; i++)
    if (follows_its_marker (set, &group[i]))
      return true;
  return false;
}

static void
add_insn_points (const struct marker_set *set, const struct destination *to)
{
  const struct function_view *view = set->view;
  VEC (struct observation) all = { 0 };
  for (size_t b = 0; b < view->graph.blocks.n; b++)
    {
      const struct cfg_block *block = &view->graph.blocks.items[b];
      bool selects = view->has_markers && has_select (&view->graph, block);
      for (size_t i = 0; i < block->n_insns; i++)
        if (view->insns[block->first_insn + i].row)
          {
            struct observation seen
                = observe (set, to, b, block->first_insn + i);
            seen.point.may_be_arm
                = selects && seen.statement != NO_INDEX
                  && set->statements.items[seen.statement].place.row->line
                         != seen.line;
            VEC_PUSH (&all, seen);
          }
    }
  VEC_SORT (&all, compare_observations);

  for (size_t first = 0, end = 0; first < all.n; first = end)
    {
      const struct observation *group = &all.items[first];
      while (end < all.n && compare_observed (group, &all.items[end]) == 0)
        end++;
      struct tree_point point = group->point;
      point.count = count_group (set, group, end - first);
      if (point.evidence == TREE_TRANSFER
          && !tells_more (set, group, end - first, point.count))
        point.evidence = TREE_INSN;
      VEC_PUSH (&to->bodies[group->frame]->points, point);
    }
  VEC_FINI (&all);
}

/* Give each line of BLOCK a TREE_IN_LOOP point if GCC might vectorise it.  */
static void
add_loop_points (const struct marker_set *set, size_t block,
                 const struct destination *to)
{
  const struct function_view *view = set->view;
  const struct cfg_block *code = markers_block (set, block);
  uint64_t count = code->count;
  if (!region_in_plain_loop (&view->graph, block, &count)
      && !vector_is_in_block (view, block))
    return;

  for (size_t i = set->first_marker[block]; i < set->first_marker[block + 1];
       i++)
    {
      struct function_row place
          = set->statements.items[set->markers.items[i].statement].place;
      VEC_PUSH (&to->bodies[place.frame]->points,
                point_at (to, place, TREE_IN_LOOP, count));
    }
  const struct source_row *previous = NULL;
  for (size_t i = 0; i < code->n_insns; i++)
    {
      struct function_row place
          = markers_insn_place (set, code->first_insn + i);
      if (place.row && place.row != previous)
        VEC_PUSH (&to->bodies[place.frame]->points,
                  point_at (to, place, TREE_IN_LOOP, count));
      previous = place.row;
    }
}

/* Return how often the first instruction of the inlined SCOPE ran.  */
static uint64_t
count_first_insn (const struct function_view *view,
                  const struct source_scope *scope)
{
  size_t insn = cfg_insn_from (&view->graph, scope->entry_pc);
  return scope->ranges.n > 0 && insn < view->graph.insns.n
             ? view->graph.insns.items[insn].count
             : 0;
}

/* Return whether STATEMENT only marks the entry of a part that GCC split off,
   which is no second entry into the function.  */
static bool
opens_part (const struct marker_set *set, size_t statement,
            struct tree_body *const *bodies)
{
  size_t frame = set->statements.items[statement].place.frame;
  if (statement > 0
      && set->statements.items[statement - 1].place.frame == frame)
    return false;
  return frame == 0
             ? bodies[0]->function->whole != NULL
             : bodies[frame] == bodies[set->view->frames.items[frame].parent];
}

void
points_add (const struct function_view *view, enum discriminator_scheme scheme,
            struct tree_body *const *bodies, uint64_t *entries)
{
  const struct destination *to = &(struct destination){ scheme, bodies };
  struct marker_set set;
  markers_init (&set, view);
  statement_counts_sum (&set);
  add_insn_points (&set, to);
  for (size_t block = 0; block < view->graph.blocks.n; block++)
    add_loop_points (&set, block, to);

  for (size_t frame = 0; frame < view->frames.n; frame++)
    entries[frame] = count_first_insn (view, view->frames.items[frame].scope);
  /* Backwards, so that a frame is left with its first statement's count.  */
  for (size_t i = set.statements.n; i-- > 0;)
    {
      const struct statement *statement = &set.statements.items[i];
      struct tree_point point
          = point_at (to, statement->place, TREE_STATEMENT, statement->count);
      point.doubt = statement->doubt;
      if (!opens_part (&set, i, bodies))
        VEC_PUSH (&to->bodies[statement->place.frame]->points, point);
      if (!point.is_included && sure_statement (&set, i))
        entries[statement->place.frame] = statement->count;
    }

  /* The trace may have started inside the function.  */
  entries[0] = MAX (view->graph.entry_count, view->graph.exit_count);
  markers_fini (&set);
}
