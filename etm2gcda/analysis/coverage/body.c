/* One out-of-line function, with its code, its rows and its source.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/body.h"

#include <string.h>

#include "etm2gcda/source/library-functions.h"

enum
{
  /* How far above a statement its case label is looked for.  */
  LABEL_DISTANCE_MAX = 200
};

/* Take in the rows of RANGE, and give its instructions theirs.  */
static void
read_rows (struct body *body, const struct source_range *range)
{
  const struct source_unit *unit = body->context->unit;
  const struct cfg *graph = &body->graph;
  size_t first = source_row_from (unit, range->start);
  size_t insn = cfg_insn_from (graph, range->start);

  /* A row is not repeated for a function that starts where the last ended. */
  if (first > 0 && first < unit->rows.n
      && unit->rows.items[first].link_addr > range->start)
    first--;

  for (size_t i = first;
       i + 1 < unit->rows.n && unit->rows.items[i].link_addr < range->end; i++)
    {
      const struct source_row *row = &unit->rows.items[i];
      bool has_line = !row->end_sequence && row->line != 0;
      for (uint64_t end = MIN (row[1].link_addr, range->end);
           insn < graph->insns.n && graph->insns.items[insn].link_addr < end;
           insn++)
        if (has_line && graph->insns.items[insn].link_addr >= row->link_addr)
          body->row_of[insn] = row;
      if (has_line)
        VEC_PUSH (&body->rows, row);
    }
}

static int
compare_places (const struct source_function *function, const char *file,
                uint32_t line)
{
  return function->decl_file != file ? strcmp (function->decl_file, file)
                                     : COMPARE (function->decl_line, line);
}

static int
compare_members (const void *left, const void *right)
{
  const struct body_member *a = left, *b = right;
  const struct source_function *other = b->scope->function;
  int order = compare_places (a->scope->function, other->decl_file,
                              other->decl_line);
  if (order == 0)
    order = COMPARE (a->scope->entry_pc, b->scope->entry_pc);
  return order ? order : strcmp (a->name, b->name);
}

static void
list_members (struct body *body)
{
  struct unit_report *report = body->context->report;
  VEC (const struct source_scope *) pending = { 0 };
  VEC_PUSH (&pending, body->scope);
  for (size_t i = 0; i < pending.n; i++)
    {
      const struct source_scope *scope = pending.items[i];
      for (size_t j = 0; j < scope->children.n; j++)
        VEC_PUSH (&pending, scope->children.items[j]);
      if (scope->function->decl_file && scope->function->decl_line)
        {
          size_t index = unit_report_function (report, scope);
          VEC_PUSH (&body->members,
                    (struct body_member){
                        scope, index, report->unit.functions.items[index].name,
                        NULL });
        }
    }
  VEC_FINI (&pending);
  VEC_SORT (&body->members, compare_members);

  struct body_member *members = body->members.items;
  struct pair_map numbers = { 0 };
  for (size_t i = 0; i < body->members.n; i++)
    *pair_map_at (&numbers, (uintptr_t)members[i].scope, 0) = i + 1;
  for (size_t i = 0; i < body->members.n; i++)
    {
      size_t number
          = pair_map_get (&numbers, (uintptr_t)members[i].scope->parent, 0);
      members[i].parent = number ? &members[number - 1] : NULL;
    }
  pair_map_fini (&numbers);
}

/* Return whether TEXT has FUNCTION's name, or a lambda, where the DWARF says.
 */
static bool
has_name (const struct source_text *text,
          const struct source_function *function)
{
  const char *code = source_text_at (text, function->decl_line, 0);
  return memmem (code, strlen (code), function->name,
                 strcspn (function->name, "<( "))
         || (function->is_artificial && strchr (code, '['));
}

const struct source_row *
body_last_row (const struct body *body, const struct cfg_block *block)
{
  for (size_t i = block->n_insns; i-- > 0;)
    if (body->row_of[block->first_insn + i])
      return body->row_of[block->first_insn + i];
  return NULL;
}

bool
body_same_position (const struct source_row *a, const struct source_row *b)
{
  return a && b && a->file == b->file && a->line == b->line
         && a->column == b->column;
}

const struct source_row *
body_opening_brace (const struct body *body)
{
  for (size_t i = 0; i < body->rows.n; i++)
    {
      const struct source_row *row = body->rows.items[i];
      if (row->link_addr == body->scope->entry_pc)
        return *source_text_at (
                   text_finder_get (body->context->texts, row->file),
                   row->line, row->column)
                       == '{'
                   ? row
                   : NULL;
    }
  return NULL;
}

/* Return whether the function's name or opening brace is in its place, which
   an edit since the build would most likely have upset.  */
static bool
check_text (const struct body *body)
{
  const struct source_function *function = body->scope->function;
  return body->context->unit->language != SOURCE_ASSEMBLY
         && (has_name (
                 text_finder_get (body->context->texts, function->decl_file),
                 function)
             || body_opening_brace (body));
}

void
body_init (struct body *body, const struct body_context *context,
           const struct source_scope *scope)
{
  *body = (struct body){ .context = context, .scope = scope };
  body->function = unit_report_function (context->report, scope);
  cfg_init_scope (&body->graph, context->flow, scope);
  body->row_of = xcalloc (body->graph.insns.n, sizeof *body->row_of);
  for (size_t i = 0; i < scope->ranges.n; i++)
    read_rows (body, &scope->ranges.items[i]);
  list_members (body);
  body->text_fits = check_text (body);
}

void
body_fini (struct body *body)
{
  cfg_fini (&body->graph);
  VEC_FINI (&body->rows);
  VEC_FINI (&body->members);

  free (body->row_of);
}

/* The scope that covers a row's address will not do: a statement that has lost
   its instructions keeps a row, at the address of whatever follows.  So go by
   the function that begins last before the line.  */
const struct body_member *
body_owner (const struct body *body, const char *file, uint32_t line,
            uint64_t link_addr)
{
  const struct body_member *members = body->members.items;
  size_t low = 0, high = body->members.n;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (compare_places (members[middle].scope->function, file, line) <= 0)
        low = middle + 1;
      else
        high = middle;
    }

  if (low == 0 || members[low - 1].scope->function->decl_file != file)
    {
      size_t i = 0;
      while (members[i].scope != body->scope)
        i++;
      return &members[i];
    }

  /* Of several copies, take the one that was entered last.  */
  size_t i = low - 1;
  uint32_t decl_line = members[i].scope->function->decl_line;
  while (i > 0 && members[i].scope->entry_pc > link_addr
         && !source_scope_covers (members[i].scope, link_addr)
         && compare_places (members[i - 1].scope->function, file, decl_line)
                == 0)
    i--;
  return &members[i];
}

const struct source_text *
body_text (const struct body *body, const char *file)
{
  return body->text_fits ? text_finder_get (body->context->texts, file) : NULL;
}

const struct source_text *
body_function_text (const struct body *body,
                    const struct source_function *function)
{
  if (function == body->scope->function)
    return body_text (body, function->decl_file);
  const struct source_text *text
      = text_finder_get (body->context->texts, function->decl_file);
  return has_name (text, function) ? text : NULL;
}

bool
body_is_split_part (const struct body_context *context,
                    const struct source_scope *scope)
{
  const struct source_function *function = scope->function;
  if (scope->parent)
    return scope->call_file == function->decl_file
           && scope->call_line == function->decl_line
           && scope->call_column == function->decl_column
           && scope->parent->function == function;
  const struct symbol *symbol
      = symbols_function_at (context->symbols, scope->entry_pc);
  return symbol && strstr (symbol->name, ".part.");
}

uint32_t
body_case_line (const struct body *body, const char *file, uint32_t line)
{
  const struct source_text *text = body_text (body, file);
  uint32_t found
      = source_text_is_case (source_text_at (text, line, 0)) ? line : 0;
  for (uint32_t above = line - 1;
       text && above > 0 && line - above < LABEL_DISTANCE_MAX; above--)
    {
      const char *code = source_text_at (text, above, 0);
      bool is_case = source_text_is_case (code);
      if (pair_map_get (body->context->code_lines, (uintptr_t)file, above)
          || strchr (code, '}') || source_text_starts (code, "switch")
          || (found && *code && !is_case))
        break;
      if (is_case)
        found = above;
    }
  return found;
}

void
body_add_arcs (const struct body *body, const char *file, uint32_t line,
               uint64_t link_addr, const struct coverage_arc *arcs,
               size_t n_arcs)
{
  size_t owner = body_owner (body, file, line, link_addr)->function;
  struct coverage_function *function
      = &body->context->report->unit.functions.items[owner];
  for (size_t i = 0; i < n_arcs; i++)
    VEC_PUSH (&function->arcs, (struct coverage_arc){ .file = file,
                                                      .line = line,
                                                      .count = arcs[i].count,
                                                      .flags = arcs[i].flags,
                                                      .is_first = i == 0 });
}

void
body_add_call (const struct body *body, const char *file, uint32_t line,
               const struct cfg_block *block)
{
  const struct cfg *graph = &body->graph;
  struct coverage_arc arcs[] = {
    { .count = block->unreturned, .flags = GCNO_ARC_FAKE },
    { .flags = GCNO_ARC_FALLTHROUGH },
    { .flags = 0 },
  };
  size_t n_arcs = 2;
  bool resumes = false;
  for (size_t i = 0; i < block->n_arcs; i++)
    {
      const struct cfg_arc *arc = &graph->arcs.items[block->first_arc + i];
      if (arc->kind == CFG_ARC_RESUME)
        {
          arcs[1].count = arc->count;
          resumes = !graph->blocks.items[arc->to].is_landing_pad
                    && !callee_never_returns (block->callee);
        }
      else if (arc->kind == CFG_ARC_THROW)
        arcs[n_arcs++].count = arc->count;
    }
  if (n_arcs == 3 && !resumes)
    arcs[--n_arcs - 1] = arcs[2];
  body_add_arcs (body, file, line, cfg_last_insn (graph, block)->link_addr,
                 arcs, n_arcs);
}
