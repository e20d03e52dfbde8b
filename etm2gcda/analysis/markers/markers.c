/* A function's markers, grouped into statements.  */

#include "config.h"

#include "etm2gcda/analysis/markers/markers.h"

/* A place in the source of one frame.  */
struct position
{
  size_t frame;
  uint32_t line, column;
};

static struct position
place_position (struct function_row place)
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

/* Return a negative number if the statement ITEM starts no later than the
   position KEY.  */
static int
starts_by (const void *item, const void *key)
{
  const struct statement *statement = item;
  const struct position *at = key;
  return compare_positions (place_position (statement->place), *at) <= 0 ? -1
                                                                         : 1;
}

/* Return the last statement of AT's frame that starts no later than AT, or
   NO_INDEX.  */
static size_t
statement_at (const struct marker_set *set, struct position at)
{
  size_t n = VEC_LOWER_BOUND (&set->statements, &at, starts_by);
  return n > 0 && markers_frame (set, n - 1) == at.frame ? n - 1 : NO_INDEX;
}

/* Return where the frame that holds AT, which is not frame 0, is called.  */
static struct position
call_position (const struct function_view *view, struct position at)
{
  const struct function_frame *frame = &view->frames.items[at.frame];
  return (struct position){ frame->parent, frame->scope->call_line,
                            frame->scope->call_column };
}

size_t
markers_statement_of (const struct marker_set *set, size_t insn, size_t frame)
{
  const struct function_view *view = set->view;
  struct function_row place = markers_insn_place (set, insn);
  if (!place.row || !function_view_frame_within (view, place.frame, frame))
    return NO_INDEX;
  struct position at = place_position (place);
  while (at.frame != frame)
    at = call_position (view, at);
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

size_t
markers_last_insn (const struct marker_set *set, size_t block)
{
  const struct cfg_block *code = markers_block (set, block);
  return code->first_insn + code->n_insns - 1;
}

bool
markers_opens_function (const struct marker_set *set, size_t statement)
{
  struct function_row place = set->statements.items[statement].place;
  const struct source_function *function
      = set->view->frames.items[place.frame].scope->function;
  return place.row->line == function->decl_line
         && place.row->column == function->decl_column;
}

bool
markers_is_part_of (const struct marker_set *set, size_t insn,
                    size_t statement)
{
  size_t frame = markers_frame (set, statement);
  if (markers_opens_function (set, statement))
    return function_view_frame_within (set->view, set->view->insns[insn].frame,
                                       frame);
  return markers_statement_of (set, insn, frame) == statement;
}

bool
markers_has_code_in (const struct marker_set *set, size_t block,
                     size_t statement)
{
  const struct cfg_block *code = markers_block (set, block);
  for (size_t i = 0; i < code->n_insns; i++)
    if (markers_is_part_of (set, code->first_insn + i, statement))
      return true;
  return false;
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

void
markers_reindex (struct marker_set *set)
{
  VEC_SORT (&set->markers, compare_markers);
  size_t marker = 0;
  for (size_t block = 0; block <= set->view->graph.blocks.n; block++)
    {
      while (marker < set->markers.n
             && set->markers.items[marker].block < block)
        marker++;
      set->first_marker[block] = marker;
    }
}

size_t
markers_leading_end (const struct marker_set *set, size_t block)
{
  size_t end = set->first_marker[block];
  while (end < set->first_marker[block + 1]
         && set->markers.items[end].row->link_addr
                == markers_block (set, block)->start)
    end++;
  return end;
}

bool
markers_follows_test (const struct marker_set *set, size_t block,
                      size_t statement)
{
  const struct function_view *view = set->view;
  const struct cfg_block *code = markers_block (set, block);
  struct function_row place
      = markers_insn_place (set, code->first_insn + code->n_insns - 1);
  if (!place.row)
    return false;
  struct position test = place_position (place);
  struct position at = place_position (set->statements.items[statement].place);
  while (test.frame != at.frame)
    if (test.frame > at.frame)
      test = call_position (view, test);
    else
      at = call_position (view, at);
  return compare_positions (at, test) > 0;
}

void
markers_init (struct marker_set *set, const struct function_view *view)
{
  *set = (struct marker_set){
    .view = view, .scheme = discriminator_scheme_of_unit (view->scope->unit)
  };
  set->first_marker
      = xcalloc (view->graph.blocks.n + 1, sizeof *set->first_marker);
  for (size_t i = 0; i < view->markers.n; i++)
    VEC_PUSH (&set->statements,
              (struct statement){ .place = view->markers.items[i] });
  VEC_SORT (&set->statements, compare_statements);
  struct statement *all = set->statements.items;
  size_t kept = 0;
  for (size_t i = 0; i < set->statements.n; i++)
    if (kept == 0
        || compare_positions (place_position (all[kept - 1].place),
                              place_position (all[i].place)))
      all[kept++] = all[i];
  set->statements.n = kept;

  for (size_t i = 0; i < view->markers.n; i++)
    {
      struct function_row place = view->markers.items[i];
      size_t block = cfg_block_at (&view->graph, place.row->link_addr);
      size_t insn = cfg_insn_from (&view->graph, place.row->link_addr);
      if (block != CFG_NOWHERE && insn < view->graph.insns.n)
        VEC_PUSH (&set->markers,
                  (struct marker){
                      .row = place.row,
                      .statement = statement_at (set, place_position (place)),
                      .block = block,
                      .factor = discriminator_decode (set->scheme,
                                                      place.row->discriminator)
                                    .multiplicity,
                      .count = view->graph.insns.items[insn].count });
    }
  markers_reindex (set);
}

void
markers_fini (struct marker_set *set)
{
  VEC_FINI (&set->statements);
  VEC_FINI (&set->markers);
  free (set->first_marker);
}
