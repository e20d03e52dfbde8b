/* One view of a function: its flow graph, its rows and its inline frames.  */

#include "config.h"

#include "etm2gcda/analysis/function.h"

#include <string.h>

static void
add_frames (struct function_view *view, const struct source_scope *scope,
            size_t parent)
{
  size_t frame = view->frames.n;
  VEC_PUSH (&view->frames, (struct function_frame){ scope, parent, 0 });
  for (size_t i = 0; i < scope->children.n; i++)
    add_frames (view, scope->children.items[i], frame);
  view->frames.items[frame].end = view->frames.n;
}

/* Give each instruction the innermost frame that covers it.  */
static void
assign_insn_frames (struct function_view *view)
{
  const struct cfg *graph = &view->graph;
  for (size_t frame = 1; frame < view->frames.n; frame++)
    {
      const struct source_scope *scope = view->frames.items[frame].scope;
      for (size_t r = 0; r < scope->ranges.n; r++)
        {
          size_t end = cfg_insn_from (graph, scope->ranges.items[r].end);
          for (size_t i = cfg_insn_from (graph, scope->ranges.items[r].start);
               i < end; i++)
            view->insns[i].frame = frame;
        }
    }
}

static int
compare_definitions (const void *left, const void *right)
{
  const struct function_definition *a = left, *b = right;
  if (a->file != b->file)
    return COMPARE (pointer_key (a->file), pointer_key (b->file));
  return a->line != b->line ? COMPARE (a->line, b->line)
                            : COMPARE (a->frame, b->frame);
}

static void
list_definitions (struct function_view *view)
{
  for (size_t frame = 0; frame < view->frames.n; frame++)
    {
      const struct source_function *function
          = function_view_function (view, frame);
      VEC_PUSH (&view->definitions,
                (struct function_definition){ function->decl_file,
                                              function->decl_line, frame });
    }
  VEC_SORT (&view->definitions, compare_definitions);
}

/* Return 0 if SCOPE has its entry, code or an empty range at LINK_ADDR.  Else
   return one more than the distance to its nearest code.  */
static uint64_t
scope_distance (const struct source_scope *scope, uint64_t link_addr)
{
  if (scope->has_entry_pc && scope->entry_pc == link_addr)
    return 0;
  size_t n = count_up_to (scope->empty_ranges.items, scope->empty_ranges.n,
                          sizeof (uint64_t), 0, link_addr);
  if (n > 0 && scope->empty_ranges.items[n - 1] == link_addr)
    return 0;

  const struct source_range *ranges = scope->ranges.items;
  uint64_t distance = UINT64_MAX;
  n = count_up_to (VEC_KEYS (&scope->ranges, start), link_addr);
  if (n > 0)
    distance = link_addr < ranges[n - 1].end
                   ? 0
                   : link_addr - ranges[n - 1].end + 1;
  if (n < scope->ranges.n)
    distance = MIN (distance, ranges[n].start - link_addr + 1);
  return distance;
}

/* What is asked when the frame of a line is looked for.  */
struct frame_query
{
  const char *file;
  uint32_t line;
  uint64_t link_addr;
  /* For each frame, the row of its latest marker so far, or NULL.  The array
     itself is NULL if the line is not that of a marker.  */
  const struct source_row **latest;
};

/* Return how far the call of FRAME lies, in the source, after the latest
   marker of its caller.  */
static uint64_t
call_distance (const struct function_view *view,
               const struct frame_query *query, size_t frame)
{
  const struct function_frame *callee = &view->frames.items[frame];
  if (!query->latest || callee->parent == NO_INDEX
      || !query->latest[callee->parent])
    return UINT64_MAX;
  const struct source_row *latest = query->latest[callee->parent];
  return ((uint64_t)callee->scope->call_line << 32)
         + callee->scope->call_column
         - (((uint64_t)latest->line << 32) + latest->column);
}

/* Look at the definitions before *END that start where the last of them does.
   Return the frame nearest to QUERY's address, and set *DISTANCE as
   scope_distance does.  Move *END to the first of those definitions.

   Two instances are equally near when their code was merged or lost:

       if (ready (a)     <- the caller's latest marker
           && ready (b))
         ...

   The one whose call comes soonest after the caller's latest marker is taken.
   Test: etm2gcda.fdo/copied-code.sh.  */
static size_t
nearest_instance (const struct function_view *view,
                  const struct frame_query *query, size_t *end,
                  uint64_t *distance)
{
  const struct function_definition *all = view->definitions.items;
  const struct function_definition *last = &all[*end - 1];
  size_t best = NO_INDEX;
  for (; *end > 0 && all[*end - 1].file == last->file
         && all[*end - 1].line == last->line;
       --*end)
    {
      size_t frame = all[*end - 1].frame;
      uint64_t away
          = scope_distance (view->frames.items[frame].scope, query->link_addr);
      if (best == NO_INDEX || away < *distance
          || (away == *distance
              && call_distance (view, query, frame)
                     < call_distance (view, query, best)))
        {
          best = frame;
          *distance = away;
        }
    }
  return best;
}

/* Return the frame that QUERY's line belongs to, or NO_INDEX.  The scope that
   covers the address will not do: a statement that has lost its instructions
   keeps a row, at the address of whatever follows.  So the line must tell the
   function, which is the last that is defined before it.  */
static size_t
find_frame (const struct function_view *view, const struct frame_query *query)
{
  struct function_definition key = { query->file, query->line, NO_INDEX };
  size_t end = VEC_LOWER_BOUND (&view->definitions, &key, compare_definitions);
  while (end > 0 && view->definitions.items[end - 1].file == query->file)
    {
      uint64_t distance = 0;
      size_t frame = nearest_instance (view, query, &end, &distance);
      /* The function around a lambda goes on after it.  */
      if (distance == 0
          || strncmp (function_view_function (view, frame)->name, "operator()",
                      strlen ("operator()"))
                 != 0)
        return frame;
    }
  return NO_INDEX;
}

size_t
function_view_frame_of_line (const struct function_view *view,
                             const char *file, uint32_t line,
                             uint64_t link_addr)
{
  return find_frame (view,
                     &(struct frame_query){ file, line, link_addr, NULL });
}

/* Return the frame that the marker ROW belongs to, or NO_INDEX.  LATEST is as
   in a frame_query.  */
static size_t
marker_frame (const struct function_view *view, const struct source_row *row,
              const struct source_row **latest)
{
  size_t frame
      = find_frame (view, &(struct frame_query){ row->file, row->line,
                                                 row->link_addr, latest });
  if (frame != NO_INDEX)
    return frame;

  /* An #include within a function brings lines of another file.  */
  size_t insn = cfg_insn_from (&view->graph, row->link_addr);
  if (insn == view->graph.insns.n)
    return NO_INDEX;
  frame = view->insns[insn].frame;
  return function_view_function (view, frame)->decl_file != row->file
             ? frame
             : NO_INDEX;
}

/* Give ROW, which is a line of OWNER's function, to the instructions that it
   covers.  GCC writes no row for an instruction without a location, so one
   of another function has merely inherited it.  */
static void
cover_insns (struct function_view *view, const struct source_row *row,
             size_t owner)
{
  size_t first = cfg_insn_from (&view->graph, row->link_addr);
  size_t end = cfg_insn_from (&view->graph, row[1].link_addr);
  if (first < end && owner == NO_INDEX)
    owner = view->insns[first].frame;
  for (size_t i = first; i < end; i++)
    if (function_view_function (view, view->insns[i].frame)
            == function_view_function (view, owner)
        && !cfg_insn_is_nop (&view->graph.insns.items[i]))
      view->insns[i].row = row;
}

/* Take in the markers of RANGE, and give its instructions their own rows.  */
static void
assign_own_rows (struct function_view *view, struct source_range range,
                 const struct source_row **latest)
{
  const struct source_unit *unit = view->scope->unit;
  for (size_t i = source_row_from (unit, range.start);
       i + 1 < unit->rows.n && unit->rows.items[i].link_addr < range.end; i++)
    {
      const struct source_row *row = &unit->rows.items[i];
      if (row->end_sequence || row->line == 0)
        continue;
      size_t frame = view->has_markers && row->is_stmt
                         ? marker_frame (view, row, latest)
                         : NO_INDEX;
      if (frame != NO_INDEX)
        {
          VEC_PUSH (&view->markers, (struct function_row){ row, frame });
          latest[frame] = row;
        }
      cover_insns (view, row, frame);
    }
}

/* Take in the rows of RANGE, and give its instructions their covering rows. */
static void
assign_covering_rows (struct function_view *view, struct source_range range)
{
  const struct source_unit *unit = view->scope->unit;
  const struct cfg *graph = &view->graph;
  size_t first = source_row_from (unit, range.start);
  size_t insn = cfg_insn_from (graph, range.start);

  /* A row is not repeated for a function that starts where the last ended. */
  if (first > 0 && first < unit->rows.n
      && unit->rows.items[first].link_addr > range.start)
    first--;

  for (size_t i = first;
       i + 1 < unit->rows.n && unit->rows.items[i].link_addr < range.end; i++)
    {
      const struct source_row *row = &unit->rows.items[i];
      bool has_line = !row->end_sequence && row->line != 0;
      for (uint64_t end = MIN (row[1].link_addr, range.end);
           insn < graph->insns.n && graph->insns.items[insn].link_addr < end;
           insn++)
        if (has_line && graph->insns.items[insn].link_addr >= row->link_addr)
          view->insns[insn].covering_row = row;
      if (has_line)
        VEC_PUSH (&view->rows, row);
    }
}

void
function_view_init (struct function_view *view, const struct cfg_image *image,
                    const struct source_scope *scope)
{
  *view = (struct function_view){ .scope = scope,
                                  .has_markers
                                  = source_scope_has_markers (scope) };
  cfg_init_scope (&view->graph, image, scope);
  add_frames (view, scope, NO_INDEX);
  list_definitions (view);
  view->insns = xcalloc (view->graph.insns.n, sizeof *view->insns);
  assign_insn_frames (view);

  const struct source_row **latest = xcalloc (view->frames.n, sizeof *latest);
  for (size_t i = 0; i < scope->ranges.n; i++)
    {
      assign_covering_rows (view, scope->ranges.items[i]);
      assign_own_rows (view, scope->ranges.items[i], latest);
    }
  free (latest);
}

void
function_view_fini (struct function_view *view)
{
  cfg_fini (&view->graph);
  VEC_FINI (&view->frames);
  VEC_FINI (&view->rows);
  VEC_FINI (&view->markers);
  VEC_FINI (&view->definitions);
  free (view->insns);
}
