/* Counting the statements of a function, and the parts of statements.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/points.h"

#include <string.h>

#include "etm2gcda/analysis/markers/region.h"
#include "etm2gcda/analysis/markers/statement-counts.h"
#include "etm2gcda/analysis/markers/vector-factor.h"

enum
{
  /* How many blocks back an earlier part of an expression is looked for.  */
  LOOK_BACK = 8
};

/* An instruction, as evidence for a point.  */
struct sighting
{
  size_t frame;
  uint32_t line;
  struct tree_point point; /* With the count of this copy.  */
  /* The whole discriminator where only that tells copies apart, else 0.  */
  uint32_t copy;
  size_t block, statement;
};

struct tree_location
points_location (const struct code_map *map, struct code_place place)
{
  const struct source_scope *scope = map->frames.items[place.frame].scope;
  return (struct tree_location){
    (uint16_t)(place.row->line - scope->function->decl_line),
    code_map_discriminator (map, place.row->discriminator)
  };
}

static struct tree_point
point_at (const struct code_map *map, struct code_place place,
          enum tree_evidence evidence, uint64_t count)
{
  const struct source_scope *scope = map->frames.items[place.frame].scope;
  return (struct tree_point){
    .location = points_location (map, place),
    .column = place.row->column,
    .evidence = evidence,
    .is_included = place.row->file != scope->function->decl_file,
    .count = count,
  };
}

/* Order by point, so that those which compare equal are copies of one.  */
static int
compare_sighted (const struct sighting *a, const struct sighting *b)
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
compare_sightings (const void *left, const void *right)
{
  const struct sighting *a = left, *b = right;
  int order = compare_sighted (a, b);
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

static enum tree_evidence
evidence_of (const struct cfg_insn *insn, const struct cfg_block *block)
{
  if (!insn_is_branch (&insn->insn))
    return is_move (insn) ? TREE_MOVE : TREE_INSN;
  /* The call of a split-off part is none of the source's.  */
  if (block->callee && strstr (block->callee, ".part."))
    return TREE_MOVE;
  return insn->insn.is_conditional || insn->insn.is_call || block->callee
             ? TREE_TRANSFER
             : TREE_MOVE;
}

static struct sighting
sight (const struct marker_set *set, size_t block, size_t index)
{
  const struct code_map *map = set->map;
  const struct cfg_insn *insn = &map->graph.insns.items[index];
  struct code_place place = map->insn_places[index];
  bool is_test = insn_is_branch (&insn->insn) && insn->insn.is_conditional;
  size_t statement = markers_statement_of (set, index, place.frame);
  uint32_t factor
      = MAX (markers_factor (set, block, statement),
             discriminator_decode (map->scheme, place.row->discriminator)
                 .multiplicity);
  struct sighting sighting = {
    .frame = place.frame,
    .line = place.row->line,
    .point = point_at (map, place,
                       evidence_of (insn, &map->graph.blocks.items[block]),
                       insn->count * factor),
    .block = block,
    .statement = statement,
  };
  sighting.point.is_test = is_test;
  sighting.point.is_call
      = !is_test && sighting.point.evidence == TREE_TRANSFER;
  if (set->statements.n == 0 && map->scheme != DISCRIMINATOR_NONE)
    sighting.copy = place.row->discriminator;
  return sighting;
}

static int
compare_block_to_sighting (const void *key, const void *item)
{
  return COMPARE (*(const size_t *)key,
                  ((const struct sighting *)item)->block);
}

/* Return whether SIGHTING, one of the N of GROUP, goes on with what a block
   before it began, and so is no copy of that.  */
static bool
is_continuation (const struct marker_set *set, const struct sighting *group,
                 size_t n, const struct sighting *sighting)
{
  size_t block = sighting->block;
  for (unsigned step = 0; step < LOOK_BACK; step++)
    {
      if (markers_in_block (set, block, sighting->statement)
          || code_map_n_arrivals (set->map, block) != 1)
        return false;
      block = code_map_arrival (set->map, block, 0)->from;
      if (bsearch (&block, group, n, sizeof *group, compare_block_to_sighting))
        return true;
    }
  return false;
}

/* Return STATEMENT, which may be CODE_NONE, if its count is sure.  */
static const struct statement *
sure_statement (const struct marker_set *set, size_t statement)
{
  if (statement == CODE_NONE)
    return NULL;
  const struct statement *found = &set->statements.items[statement];
  return tree_count_is_sure (found->count, found->doubt) ? found : NULL;
}

/* Return how often the point ran of which GROUP has the N sightings.  Copies
   add up, but only to the count of their statement.  Without that bound,
   copies cannot be told from pieces, and the largest must do.  */
static uint64_t
count_group (const struct marker_set *set, const struct sighting *group,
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

/* Return whether a marker of SIGHTING's statement comes shortly before it.  */
static bool
follows_its_marker (const struct marker_set *set,
                    const struct sighting *sighting)
{
  size_t block = sighting->block;
  for (unsigned step = 0; step < LOOK_BACK; step++)
    {
      if (markers_in_block (set, block, sighting->statement))
        return true;
      if (code_map_n_arrivals (set->map, block) == 0)
        break;
      block = code_map_arrival (set->map, block, 0)->from;
    }
  return false;
}

/* Return whether the N sightings of GROUP, of COUNT in all, show a part of
   their statement that ran more or less often than the whole.  The tests that
   GCC adds before an unrolled loop merely borrow a row.  */
static bool
tells_more (const struct marker_set *set, const struct sighting *group,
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
add_insn_points (const struct marker_set *set, struct tree_body *const *bodies)
{
  const struct code_map *map = set->map;
  VEC (struct sighting) all = { 0 };
  for (size_t b = 0; b < map->graph.blocks.n; b++)
    {
      const struct cfg_block *block = &map->graph.blocks.items[b];
      for (size_t i = 0; i < block->n_insns; i++)
        if (map->insn_places[block->first_insn + i].row)
          VEC_PUSH (&all, sight (set, b, block->first_insn + i));
    }
  VEC_SORT (&all, compare_sightings);

  for (size_t first = 0, end = 0; first < all.n; first = end)
    {
      const struct sighting *group = &all.items[first];
      while (end < all.n && compare_sighted (group, &all.items[end]) == 0)
        end++;
      struct tree_point point = group->point;
      point.count = count_group (set, group, end - first);
      if (point.evidence == TREE_TRANSFER
          && !tells_more (set, group, end - first, point.count))
        point.evidence = TREE_INSN;
      VEC_PUSH (&bodies[group->frame]->points, point);
    }
  VEC_FINI (&all);
}

/* Note the lines of BLOCK if GCC might vectorize it.  */
static void
add_loop_points (const struct marker_set *set, size_t block,
                 struct tree_body *const *bodies)
{
  const struct code_map *map = set->map;
  const struct cfg_block *code = markers_block (set, block);
  uint64_t count = code->count;
  if (!region_in_plain_loop (map, block, &count)
      && !vector_is_in_block (map, block))
    return;

  for (size_t i = set->first_marker[block]; i < set->first_marker[block + 1];
       i++)
    {
      struct code_place place
          = set->statements.items[set->markers.items[i].statement].place;
      VEC_PUSH (&bodies[place.frame]->points,
                point_at (map, place, TREE_IN_LOOP, count));
    }
  const struct source_row *previous = NULL;
  for (size_t i = 0; i < code->n_insns; i++)
    {
      struct code_place place = map->insn_places[code->first_insn + i];
      if (place.row && place.row != previous)
        VEC_PUSH (&bodies[place.frame]->points,
                  point_at (map, place, TREE_IN_LOOP, count));
      previous = place.row;
    }
}

/* Return how often the first instruction of the inlined SCOPE ran.  */
static uint64_t
count_first_insn (const struct code_map *map, const struct source_scope *scope)
{
  size_t insn = cfg_insn_from (&map->graph, scope->entry_pc);
  return scope->ranges.n > 0 && insn < map->graph.insns.n
             ? map->graph.insns.items[insn].count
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
             : bodies[frame] == bodies[set->map->frames.items[frame].parent];
}

void
points_add (const struct code_map *map, struct tree_body *const *bodies,
            uint64_t *entries)
{
  struct marker_set set;
  markers_init (&set, map);
  statement_counts_sum (&set);
  add_insn_points (&set, bodies);
  for (size_t block = 0; block < map->graph.blocks.n; block++)
    add_loop_points (&set, block, bodies);

  for (size_t frame = 0; frame < map->frames.n; frame++)
    entries[frame] = count_first_insn (map, map->frames.items[frame].scope);
  /* Backwards, so that a frame is left with its first statement's count.  */
  for (size_t i = set.statements.n; i-- > 0;)
    {
      const struct statement *statement = &set.statements.items[i];
      struct tree_point point
          = point_at (map, statement->place, TREE_STATEMENT, statement->count);
      point.doubt = statement->doubt;
      if (!opens_part (&set, i, bodies))
        VEC_PUSH (&bodies[statement->place.frame]->points, point);
      if (!point.is_included && sure_statement (&set, i))
        entries[statement->place.frame] = statement->count;
    }

  /* The trace may have started inside the function.  */
  entries[0] = MAX (map->graph.entry_count, map->graph.exit_count);
  markers_fini (&set);
}
