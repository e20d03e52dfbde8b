/* Placing statement markers in blocks, and counting statements.  */

#include "config.h"

#include "etm2gcda/output/fdo/markers.h"

#include "etm2gcda/output/fdo/region.h"
#include "etm2gcda/output/fdo/vector-factor.h"

enum
{
  /* How many blocks back the marker before a marker is looked for.  */
  LOOK_BACK = 4,
  /* A count is known if it could be no more than this part larger.  */
  TOLERATED_DOUBT = 16,
  /* GCC's max-sched-region-insns, with room for spill code.  */
  SCHEDULED_INSNS = 128
};

struct position
{
  size_t frame;
  uint32_t line, column;
};

static struct position
place_position (struct code_place place)
{
  return (struct position){ place.frame, place.row->line, place.row->column };
}

static int
compare_positions (struct position a, struct position b)
{
  if (a.frame != b.frame)
    return COMPARE (a.frame, b.frame);
  return a.line != b.line ? COMPARE (a.line, b.line)
                          : COMPARE (a.column, b.column);
}

static int
compare_statements (const void *left, const void *right)
{
  const struct statement *a = left, *b = right;
  int order = compare_positions (place_position (a->place),
                                 place_position (b->place));
  return order ? order : COMPARE (a->place.row, b->place.row);
}

/* Return the last statement of AT's frame that starts no later than AT.  */
static size_t
statement_at (const struct marker_set *set, struct position at)
{
  const struct statement *all = set->statements.items;
  size_t low = 0, high = set->statements.n;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (compare_positions (place_position (all[middle].place), at) <= 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 && all[low - 1].place.frame == at.frame ? low - 1 : CODE_NONE;
}

/* Return where the frame that holds AT, which is not frame 0, is called.  */
static struct position
call_position (const struct code_map *map, struct position at)
{
  const struct code_frame *frame = &map->frames.items[at.frame];
  return (struct position){ frame->parent, frame->scope->call_line,
                            frame->scope->call_column };
}

size_t
markers_statement_of (const struct marker_set *set, size_t insn, size_t frame)
{
  const struct code_map *map = set->map;
  struct code_place place = map->insn_places[insn];
  if (!place.row || !code_map_frame_within (map, place.frame, frame))
    return CODE_NONE;
  struct position at = place_position (place);
  while (at.frame != frame)
    at = call_position (map, at);
  return statement_at (set, at);
}

uint32_t
markers_factor (const struct marker_set *set, size_t block, size_t statement)
{
  for (size_t i = set->first_marker[block]; i < set->first_marker[block + 1];
       i++)
    if (set->markers.items[i].statement == statement)
      return set->markers.items[i].factor;
  return 0;
}

static const struct flow_block *
block_of (const struct marker_set *set, size_t block)
{
  return &set->map->graph.blocks.items[block];
}

static size_t
frame_of (const struct marker_set *set, size_t statement)
{
  return set->statements.items[statement].place.frame;
}

static size_t
last_insn_of (const struct marker_set *set, size_t block)
{
  const struct flow_block *code = block_of (set, block);
  return code->first_insn + code->n_insns - 1;
}

/* Return whether STATEMENT is the marker at the name of an inlined function,
   which stands for all of it.  */
static bool
opens_function (const struct marker_set *set, size_t statement)
{
  struct code_place place = set->statements.items[statement].place;
  const struct source_function *function
      = set->map->frames.items[place.frame].scope->function;
  return place.row->line == function->decl_line
         && place.row->column == function->decl_column;
}

static bool
is_part_of (const struct marker_set *set, size_t insn, size_t statement)
{
  size_t frame = frame_of (set, statement);
  if (opens_function (set, statement))
    return code_map_frame_within (set->map, set->map->insn_places[insn].frame,
                                  frame);
  return markers_statement_of (set, insn, frame) == statement;
}

static bool
has_code_in (const struct marker_set *set, size_t block, size_t statement)
{
  const struct flow_block *code = block_of (set, block);
  for (size_t i = 0; i < code->n_insns; i++)
    if (is_part_of (set, code->first_insn + i, statement))
      return true;
  return false;
}

/* Return whether BLOCK ends in a test that STATEMENT makes.  */
static bool
has_test_in (const struct marker_set *set, size_t block, size_t statement)
{
  const struct flow_block *code = block_of (set, block);
  return code->n_arcs > 1 && code->ends != FLOW_END_CALL
         && is_part_of (set, last_insn_of (set, block), statement);
}

static int
compare_markers (const void *left, const void *right)
{
  const struct marker *a = left, *b = right;
  if (a->block != b->block)
    return COMPARE (a->block, b->block);
  return a->is_on_arc != b->is_on_arc ? COMPARE (a->is_on_arc, b->is_on_arc)
                                      : COMPARE (a->row, b->row);
}

static void
index_markers (struct marker_set *set)
{
  VEC_SORT (&set->markers, compare_markers);
  size_t marker = 0;
  for (size_t block = 0; block <= set->map->graph.blocks.n; block++)
    {
      while (marker < set->markers.n
             && set->markers.items[marker].block < block)
        marker++;
      set->first_marker[block] = marker;
    }
}

/* List the statements, and put each marker where its address is.  */
static void
read_markers (struct marker_set *set)
{
  const struct code_map *map = set->map;
  for (size_t i = 0; i < map->markers.n; i++)
    VEC_PUSH (&set->statements,
              (struct statement){ .place = map->markers.items[i] });
  VEC_SORT (&set->statements, compare_statements);
  struct statement *all = set->statements.items;
  size_t kept = 0;
  for (size_t i = 0; i < set->statements.n; i++)
    if (kept == 0
        || compare_positions (place_position (all[kept - 1].place),
                              place_position (all[i].place)))
      all[kept++] = all[i];
  set->statements.n = kept;

  for (size_t i = 0; i < map->markers.n; i++)
    {
      struct code_place place = map->markers.items[i];
      size_t block = flow_block_at (&map->graph, place.row->link_addr);
      size_t insn = flow_insn_from (&map->graph, place.row->link_addr);
      if (block != FLOW_NOWHERE && insn < map->graph.insns.n)
        VEC_PUSH (&set->markers,
                  (struct marker){
                      .row = place.row,
                      .statement = statement_at (set, place_position (place)),
                      .block = block,
                      .factor = discriminator_decode (map->scheme,
                                                      place.row->discriminator)
                                    .multiplicity,
                      .count = map->graph.insns.items[insn].count });
    }
  index_markers (set);
}

/* Return the index after the markers at the very start of BLOCK.  */
static size_t
end_of_leading_markers (const struct marker_set *set, size_t block)
{
  size_t end = set->first_marker[block];
  while (end < set->first_marker[block + 1]
         && set->markers.items[end].row->link_addr
                == block_of (set, block)->start)
    end++;
  return end;
}

/* Return the last marker that is passed on the way to the end of BLOCK, or
   CODE_NONE if that depends on the way.  */
static size_t
last_marker_by (const struct marker_set *set, size_t block)
{
  for (unsigned step = 0; step < LOOK_BACK; step++)
    {
      if (set->first_marker[block] < set->first_marker[block + 1])
        return set->first_marker[block + 1] - 1;
      if (code_map_n_arrivals (set->map, block) != 1)
        break;
      block = code_map_arrival (set->map, block, 0)->from;
    }
  return CODE_NONE;
}

/* Return whether a jump to BLOCK, unlike the arc FALL, has just passed
   another copy of MARKER, as the end of a loop passes its condition.  */
static bool
is_passed_before_jump (const struct marker_set *set, size_t block,
                       const struct flow_arc *fall, size_t marker)
{
  const struct marker *markers = set->markers.items;
  for (size_t i = 0; i < code_map_n_arrivals (set->map, block); i++)
    {
      const struct flow_arc *arc = code_map_arrival (set->map, block, i);
      size_t last = arc == fall ? CODE_NONE : last_marker_by (set, arc->from);
      if (last != CODE_NONE && last != marker
          && markers[last].statement == markers[marker].statement)
        return true;
    }
  return false;
}

/* Return whether a jump to BLOCK, unlike the arc FALL, comes from within an
   inlined function that STATEMENT calls or opens.  */
static bool
is_jumped_to_from_callee (const struct marker_set *set, size_t block,
                          const struct flow_arc *fall, size_t statement)
{
  const struct code_map *map = set->map;
  for (size_t i = 0; i < code_map_n_arrivals (map, block); i++)
    {
      const struct flow_arc *arc = code_map_arrival (map, block, i);
      size_t jump = last_insn_of (set, arc->from);
      if (arc != fall && is_part_of (set, jump, statement)
          && (opens_function (set, statement)
              || map->insn_places[jump].frame != frame_of (set, statement)))
        return true;
    }
  return false;
}

/* Return the arc that falls into BLOCK if others reach it too, else NULL.  */
static const struct flow_arc *
fall_into_join (const struct code_map *map, size_t block)
{
  size_t n_arrivals = code_map_n_arrivals (map, block);
  for (size_t i = 0; n_arrivals > 1 && i < n_arrivals; i++)
    {
      const struct flow_arc *arc = code_map_arrival (map, block, i);
      if (arc->from + 1 == block && arc->kind != FLOW_ARC_TAKEN
          && arc->kind != FLOW_ARC_THROW)
        return arc;
    }
  return NULL;
}

/* The markers that end one block have the address of those that start the
   next.  Find where BLOCK's label was among them, and flag those before.  */
static void
split_at_label (struct marker_set *set, size_t block,
                const struct flow_arc *fall)
{
  struct marker *markers = set->markers.items;
  size_t first = set->first_marker[block];
  size_t end = end_of_leading_markers (set, block);
  /* The markers before SURE are before the label, those from LABEL after.  */
  size_t sure = first, label = end;
  size_t before = last_marker_by (set, fall->from);
  bool is_loop = before != CODE_NONE
                 && is_passed_before_jump (set, block, fall, before);
  if (is_loop)
    label = first;
  for (size_t i = first; i < end && !is_loop; i++)
    if (is_passed_before_jump (set, block, fall, i))
      {
        sure = label = i + 1;
        is_loop = true;
      }
  for (size_t i = first; i + 1 < end && !is_loop; i++)
    if (is_jumped_to_from_callee (set, block, fall, markers[i].statement))
      sure = i + 1;
  for (size_t i = sure; i < label && !is_loop; i++)
    if (has_code_in (set, block, markers[i].statement)
        || markers[i].row[1].link_addr != markers[i].row->link_addr)
      label = i;
    else if (has_code_in (set, fall->from, markers[i].statement))
      sure = i + 1;
  /* The step of a "for" stays with the condition that follows it.  */
  if (sure < label && label < end && !is_loop
      && markers[label - 1].row->line == markers[label].row->line
      && markers[label - 1].row->column > markers[label].row->column)
    label--;

  for (size_t i = first; i < label; i++)
    {
      markers[i].is_on_arc = true;
      markers[i].is_doubtful = i >= sure;
      markers[i].count = fall->count;
    }
}

/* Nothing falls into the entry, but a loop may start there.  */
static void
split_at_entry (struct marker_set *set)
{
  const struct flow_graph *graph = &set->map->graph;
  if (graph->entry == FLOW_NOWHERE
      || code_map_n_arrivals (set->map, graph->entry) == 0)
    return;
  size_t first = set->first_marker[graph->entry];
  size_t end = end_of_leading_markers (set, graph->entry);
  size_t label = MIN (first + 1, end);
  for (size_t i = first; i < end; i++)
    if (is_passed_before_jump (set, graph->entry, NULL, i))
      {
        label = i + 1;
        break;
      }
  for (size_t i = first; i < label; i++)
    set->markers.items[i].count = graph->entry_count;
}

static void
split_at_labels (struct marker_set *set)
{
  const struct code_map *map = set->map;
  split_at_entry (set);
  for (size_t block = 0; block < map->graph.blocks.n; block++)
    {
      const struct flow_arc *fall = fall_into_join (map, block);
      if (fall)
        split_at_label (set, block, fall);
    }
  for (size_t i = 0; i < set->markers.n; i++)
    if (set->markers.items[i].is_on_arc)
      set->markers.items[i].block--;
  index_markers (set);
}

/* Return whether STATEMENT comes, in the source, after the instruction that
   ends BLOCK.  */
static bool
follows_test (const struct marker_set *set, size_t block, size_t statement)
{
  const struct code_map *map = set->map;
  const struct flow_block *code = block_of (set, block);
  struct code_place place
      = map->insn_places[code->first_insn + code->n_insns - 1];
  if (!place.row)
    return false;
  struct position test = place_position (place);
  struct position at = place_position (set->statements.items[statement].place);
  while (test.frame != at.frame)
    if (test.frame > at.frame)
      test = call_position (map, test);
    else
      at = call_position (map, at);
  return compare_positions (at, test) > 0;
}

/* Return the block of LOOP that MARKER was hoisted from, or
   CODE_NONE.  */
static size_t
home_of_marker (const struct marker_set *set, const struct marker *marker,
                const struct region *loop)
{
  bool follows = follows_test (set, marker->block, marker->statement);
  struct region after = { { marker->block }, 1 };
  size_t home = CODE_NONE;
  for (size_t i = 0; i < after.n; i++)
    {
      size_t block = after.blocks[i];
      const struct flow_block *code = block_of (set, block);
      if (i > 0
          && (!region_has (loop, block) || block == loop->blocks[0]
              || code->count > marker->count
              || markers_in_block (set, block, marker->statement)))
        continue;
      if (has_test_in (set, block, marker->statement))
        return i > 0 ? block : CODE_NONE;
      if (i > 0 && follows && has_code_in (set, block, marker->statement))
        home = block;
      region_add_successors (&after, set->map, block);
    }
  return home;
}

static bool
is_scheduled_whole (const struct code_map *map, const struct region *loop)
{
  size_t n_insns = 0;
  for (size_t i = 0; i < loop->n; i++)
    n_insns += map->graph.blocks.items[loop->blocks[i]].n_insns;
  return loop->n > 1 && n_insns <= SCHEDULED_INSNS;
}

/* Move the markers at the top of BLOCK, of LOOP, to their homes.  */
static void
lower_from_block (struct marker_set *set, const struct region *loop,
                  size_t block)
{
  const struct flow_block *code = block_of (set, block);
  if (code->count == 0 || code->ends != FLOW_END_CONDITION)
    return;
  size_t end = end_of_leading_markers (set, block);
  for (size_t i = set->first_marker[block]; i < end; i++)
    {
      struct marker *marker = &set->markers.items[i];
      size_t home = marker->block == block ? home_of_marker (set, marker, loop)
                                           : CODE_NONE;
      if (home != CODE_NONE)
        {
          marker->block = home;
          marker->count = block_of (set, home)->count;
        }
    }
}

/* When GCC schedules a small loop as a whole, the markers that open its later
   blocks depend on nothing, and rise as far as a call lets them.  */
static void
lower_hoisted_markers (struct marker_set *set)
{
  const struct code_map *map = set->map;
  for (size_t header = 0; header < map->graph.blocks.n; header++)
    {
      if (block_of (set, header)->count == 0)
        continue;
      struct region loop = region_loop (map, header);
      if (is_scheduled_whole (map, &loop))
        for (size_t i = 0; i < loop.n; i++)
          lower_from_block (set, &loop, loop.blocks[i]);
    }
  index_markers (set);
}

/* Return the share of the ways to the marker END of BLOCK, or to its end by a
   JUMP, on which STATEMENT is still running.  */
static double
share_continuing (const struct marker_set *set, size_t statement, size_t block,
                  size_t end, bool jump, unsigned depth)
{
  const struct code_map *map = set->map;
  size_t frame = frame_of (set, statement);
  for (size_t i = end; i-- > set->first_marker[block];)
    {
      const struct marker *marker = &set->markers.items[i];
      size_t inner = frame_of (set, marker->statement);
      if (!(jump && marker->is_on_arc)
          && (inner == frame || !code_map_frame_within (map, inner, frame)))
        return marker->statement == statement;
    }

  double continuing = 0, total = 0;
  for (size_t i = 0; depth > 0 && i < code_map_n_arrivals (map, block); i++)
    {
      const struct flow_arc *arc = code_map_arrival (map, block, i);
      total += (double)arc->count;
      if (arc->count > 0)
        continuing
            += (double)arc->count
               * share_continuing (set, statement, arc->from,
                                   set->first_marker[arc->from + 1],
                                   arc->kind == FLOW_ARC_TAKEN, depth - 1);
    }
  return total > 0 ? continuing / total : 0;
}

/* Add up the copies of each statement.  The statements of a macro all have
   one place too, so a marker that follows its like does not count.  */
static void
sum_markers (struct marker_set *set)
{
  uint64_t *largest = xcalloc (set->statements.n, sizeof *largest);
  uint64_t *doubt = xcalloc (set->statements.n, sizeof *doubt);
  for (size_t i = 0; i < set->markers.n; i++)
    {
      const struct marker *marker = &set->markers.items[i];
      struct statement *statement = &set->statements.items[marker->statement];
      uint64_t count = marker->count * marker->factor;
      if (marker->is_doubtful && marker->block + 1 < set->map->graph.blocks.n)
        {
          uint64_t if_after = block_of (set, marker->block + 1)->count;
          doubt[marker->statement] += if_after - MIN (if_after, marker->count);
        }
      if (count == 0)
        continue;
      double repeats = (double)count
                       * share_continuing (set, marker->statement,
                                           marker->block, i, false, LOOK_BACK);
      if (repeats < (double)count)
        statement->count += count - (uint64_t)(repeats + 0.5);
      largest[marker->statement] = MAX (largest[marker->statement], count);
    }
  for (size_t i = 0; i < set->statements.n; i++)
    {
      struct statement *statement = &set->statements.items[i];
      statement->count = MAX (statement->count, largest[i]);
      statement->is_known = doubt[i] <= statement->count / TOLERATED_DOUBT;
    }
  free (doubt);
  free (largest);
}

void
markers_init (struct marker_set *set, const struct code_map *map)
{
  *set = (struct marker_set){ .map = map };
  set->first_marker
      = xcalloc (map->graph.blocks.n + 1, sizeof *set->first_marker);
  read_markers (set);
  split_at_labels (set);
  lower_hoisted_markers (set);
  if (map->scheme != DISCRIMINATOR_GCC_16)
    vector_factors_find (set);
  sum_markers (set);
}

void
markers_fini (struct marker_set *set)
{
  VEC_FINI (&set->statements);
  VEC_FINI (&set->markers);
  free (set->first_marker);
}
