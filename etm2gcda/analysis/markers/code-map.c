/* Finding the inlined instance of each instruction and marker.  */

#include "config.h"

#include "etm2gcda/analysis/markers/code-map.h"

#include <string.h>

/* A frame under the start of its function's definition.  */
struct definition
{
  const char *file;
  uint32_t line;
  size_t frame;
};

/* What is needed while the markers are assigned.  */
struct assignment
{
  struct code_map *map;
  VEC (struct definition) definitions; /* By file, line and frame.  */
  /* For each frame, the row of its latest marker, or NULL.  */
  const struct source_row **latest;
};

static void
add_frames (struct code_map *map, const struct source_scope *scope,
            size_t parent)
{
  size_t frame = map->frames.n;
  VEC_PUSH (&map->frames, (struct code_frame){ scope, parent, 0 });
  for (size_t i = 0; i < scope->children.n; i++)
    add_frames (map, scope->children.items[i], frame);
  map->frames.items[frame].end = map->frames.n;
}

static void
index_arrivals (struct code_map *map)
{
  const struct cfg *graph = &map->graph;
  size_t *first = xcalloc (graph->blocks.n + 1, sizeof *first);
  for (size_t i = 0; i < graph->arcs.n; i++)
    if (graph->arcs.items[i].to != CFG_NOWHERE)
      first[graph->arcs.items[i].to]++;
  for (size_t block = 1; block <= graph->blocks.n; block++)
    first[block] += first[block - 1];

  map->arrivals = xcalloc (graph->arcs.n, sizeof *map->arrivals);
  for (size_t i = graph->arcs.n; i-- > 0;)
    if (graph->arcs.items[i].to != CFG_NOWHERE)
      map->arrivals[--first[graph->arcs.items[i].to]] = i;
  map->first_arrival = first;
}

/* Give each instruction the innermost frame that covers it.  */
static void
assign_insn_frames (struct code_map *map)
{
  const struct cfg *graph = &map->graph;
  for (size_t frame = 1; frame < map->frames.n; frame++)
    {
      const struct source_scope *scope = map->frames.items[frame].scope;
      for (size_t r = 0; r < scope->ranges.n; r++)
        {
          size_t end = cfg_insn_from (graph, scope->ranges.items[r].end);
          for (size_t i = cfg_insn_from (graph, scope->ranges.items[r].start);
               i < end; i++)
            map->insn_places[i].frame = frame;
        }
    }
}

static const struct source_function *
frame_function (const struct code_map *map, size_t frame)
{
  return map->frames.items[frame].scope->function;
}

static int
compare_definitions (const void *left, const void *right)
{
  const struct definition *a = left, *b = right;
  if (a->file != b->file)
    return COMPARE ((uintptr_t)a->file, (uintptr_t)b->file);
  return a->line != b->line ? COMPARE (a->line, b->line)
                            : COMPARE (a->frame, b->frame);
}

/* Return the index after the last definition that is not after ROW.  */
static size_t
definitions_up_to (const struct assignment *work, const struct source_row *row)
{
  struct definition key = { row->file, row->line, SIZE_MAX };
  size_t low = 0, high = work->definitions.n;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (compare_definitions (&work->definitions.items[middle], &key) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Return 0 if SCOPE has code or an empty range at LINK_ADDR, else 1 more than
   the distance to the nearest.  */
static uint64_t
scope_distance (const struct source_scope *scope, uint64_t link_addr)
{
  if (scope->has_entry_pc && scope->entry_pc == link_addr)
    return 0;
  for (size_t i = 0; i < scope->empty_ranges.n; i++)
    if (scope->empty_ranges.items[i] == link_addr)
      return 0;

  uint64_t distance = UINT64_MAX;
  for (size_t i = 0; i < scope->ranges.n; i++)
    {
      struct source_range range = scope->ranges.items[i];
      if (link_addr < range.start)
        return MIN (distance, range.start - link_addr + 1);
      if (link_addr < range.end)
        return 0;
      distance = link_addr - range.end + 1;
    }
  return distance;
}

/* Return how far the call of FRAME lies, in the source, after the latest
   marker of its caller.  */
static uint64_t
call_distance (const struct assignment *work, size_t frame)
{
  const struct code_frame *callee = &work->map->frames.items[frame];
  const struct source_row *latest
      = callee->parent == CODE_NONE ? NULL : work->latest[callee->parent];
  if (!latest)
    return UINT64_MAX;
  return ((uint64_t)callee->scope->call_line << 32)
         + callee->scope->call_column
         - (((uint64_t)latest->line << 32) + latest->column);
}

/* Of the definitions before *END that start where the last of them does,
   return the frame nearest to LINK_ADDR, and set *DISTANCE as scope_distance
   does.  Move *END to the first of them.  */
static size_t
nearest_instance (const struct assignment *work, size_t *end,
                  uint64_t link_addr, uint64_t *distance)
{
  const struct definition *all = work->definitions.items;
  const struct definition *last = &all[*end - 1];
  size_t best = CODE_NONE;
  for (; *end > 0 && all[*end - 1].file == last->file
         && all[*end - 1].line == last->line;
       --*end)
    {
      size_t frame = all[*end - 1].frame;
      uint64_t away
          = scope_distance (work->map->frames.items[frame].scope, link_addr);
      if (best == CODE_NONE || away < *distance
          || (away == *distance
              && call_distance (work, frame) < call_distance (work, best)))
        {
          best = frame;
          *distance = away;
        }
    }
  return best;
}

/* Return the frame that the marker ROW belongs to, or CODE_NONE.  A marker
   covers no address, so its line must tell the function: the last that is
   defined before it.  */
static size_t
marker_frame (const struct assignment *work, const struct source_row *row)
{
  const struct code_map *map = work->map;
  size_t end = definitions_up_to (work, row);
  while (end > 0 && work->definitions.items[end - 1].file == row->file)
    {
      uint64_t distance = 0;
      size_t frame = nearest_instance (work, &end, row->link_addr, &distance);
      /* The function around a lambda goes on after it.  */
      if (distance == 0
          || strncmp (frame_function (map, frame)->name, "operator()",
                      strlen ("operator()"))
                 != 0)
        return frame;
    }

  /* An #include within a function brings lines of another file.  */
  size_t insn = cfg_insn_from (&map->graph, row->link_addr);
  if (insn == map->graph.insns.n)
    return CODE_NONE;
  size_t frame = map->insn_places[insn].frame;
  return frame_function (map, frame)->decl_file != row->file ? frame
                                                             : CODE_NONE;
}

/* Give ROW, which is a line of OWNER's function, to the instructions that it
   covers.  GCC writes no row for an instruction without a location, so one
   of another function has merely inherited it.  */
static void
cover_insns (struct code_map *map, const struct source_row *row, size_t owner)
{
  size_t first = cfg_insn_from (&map->graph, row->link_addr);
  size_t end = cfg_insn_from (&map->graph, row[1].link_addr);
  if (first < end && owner == CODE_NONE)
    owner = map->insn_places[first].frame;
  for (size_t i = first; i < end; i++)
    if (frame_function (map, map->insn_places[i].frame)
            == frame_function (map, owner)
        && !cfg_insn_is_nop (&map->graph.insns.items[i]))
      map->insn_places[i].row = row;
}

static void
assign_range (struct assignment *work, const struct source_unit *unit,
              struct source_range range, bool with_markers)
{
  for (size_t i = source_row_from (unit, range.start);
       i + 1 < unit->rows.n && unit->rows.items[i].link_addr < range.end; i++)
    {
      const struct source_row *row = &unit->rows.items[i];
      if (row->end_sequence || row->line == 0)
        continue;
      size_t frame = with_markers && row->is_stmt ? marker_frame (work, row)
                                                  : CODE_NONE;
      if (frame != CODE_NONE)
        {
          VEC_PUSH (&work->map->markers, (struct code_place){ row, frame });
          work->latest[frame] = row;
        }
      cover_insns (work->map, row, frame);
    }
}

static void
assign_rows (struct code_map *map, const struct source_scope *scope)
{
  struct assignment work = { .map = map };
  work.latest = xcalloc (map->frames.n, sizeof *work.latest);
  for (size_t frame = 0; frame < map->frames.n; frame++)
    {
      const struct source_function *function = frame_function (map, frame);
      VEC_PUSH (&work.definitions,
                (struct definition){ function->decl_file, function->decl_line,
                                     frame });
    }
  VEC_SORT (&work.definitions, compare_definitions);

  bool with_markers = source_scope_has_markers (scope);
  for (size_t i = 0; i < scope->ranges.n; i++)
    assign_range (&work, scope->unit, scope->ranges.items[i], with_markers);
  VEC_FINI (&work.definitions);
  free (work.latest);
}

void
code_map_init (struct code_map *map, const struct cfg_image *image,
               const struct source_scope *scope)
{
  *map = (struct code_map){ 0 };
  map->scheme = discriminator_scheme_of_unit (scope->unit);
  cfg_init_scope (&map->graph, image, scope);
  index_arrivals (map);
  add_frames (map, scope, CODE_NONE);
  map->insn_places = xcalloc (map->graph.insns.n, sizeof *map->insn_places);
  assign_insn_frames (map);
  assign_rows (map, scope);
}

void
code_map_fini (struct code_map *map)
{
  cfg_fini (&map->graph);
  VEC_FINI (&map->frames);
  VEC_FINI (&map->markers);
  free (map->insn_places);
  free (map->arrivals);
  free (map->first_arrival);
}
