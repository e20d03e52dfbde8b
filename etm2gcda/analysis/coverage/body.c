/* One out-of-line function, with its code and its source.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/body.h"

#include <string.h>

#include "etm2gcda/source/library-functions.h"
#include "etm2gcda/source/names.h"

enum
{
  /* How far above a statement its case label is looked for.  */
  LABEL_DISTANCE_MAX = 200
};

const struct source_row *
body_last_row (const struct body *body, const struct cfg_block *block)
{
  for (size_t i = block->n_insns; i-- > 0;)
    if (body_row (body, block->first_insn + i))
      return body_row (body, block->first_insn + i);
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
  for (size_t i = 0; i < body->view.rows.n; i++)
    {
      const struct source_row *row = body->view.rows.items[i];
      if (row->link_addr != body->view.scope->entry_pc)
        continue;
      const struct source_text *text
          = source_files_text (body->context->files, row->file);
      return *source_text_at (text, row->line, row->column) == '{' ? row
                                                                   : NULL;
    }
  return NULL;
}

bool
body_is_library_function (const struct source_unit *unit,
                          const struct source_function *function)
{
  /* These are the mangled names of the classes after "_ZN" or "_ZNK".  */
  static const char *const classes[] = { "So",
                                         "Si",
                                         "Sd",
                                         "St9basic_iosIc",
                                         "St15basic_streambufIc",
                                         "St13basic_filebufIc",
                                         "St13basic_fstreamIc",
                                         "St14basic_ifstreamIc",
                                         "St14basic_ofstreamIc",
                                         "St7__cxx1115basic_stringbufIc",
                                         "St7__cxx1118basic_stringstreamIc",
                                         "St7__cxx1119basic_istringstreamIc",
                                         "St7__cxx1119basic_ostringstreamIc",
                                         "SaIcE",
                                         "St7__cxx1112basic_stringIc" };
  const char *name = function->linkage_name;
  /* These are the operators and manipulators of the streams.  */
  static const char *const others[]
      = { "_ZStlsISt11char_traitsIcEE", "_ZStlsIcSt11char_traitsIcESaIcEE",
          "_ZSt4endlIc", "_ZSt5flushIc", "_ZSt7getlineIc" };
  for (size_t i = 0; name && i < sizeof others / sizeof *others; i++)
    if (strncmp (name, others[i], strlen (others[i])) == 0)
      return true;

  /* An instance of a member template is the user's own.  */
  if (!name || strncmp (name, "_ZN", 3) != 0
      || (strchr (function->name, '<')
          && strncmp (function->name, "operator<", 9) != 0))
    return false;
  name += name[3] == 'K' ? 4 : 3;
  /* From C++20 on, the last class is not extern.  */
  size_t n = sizeof classes / sizeof *classes
             - (strstr (unit->producer, "C++2") != NULL);
  for (size_t i = 0; i < n; i++)
    if (strncmp (name, classes[i], strlen (classes[i])) == 0)
      return true;
  return false;
}

void
body_init (struct body *body, const struct body_context *context,
           const struct source_scope *scope)
{
  *body = (struct body){ .context = context };
  function_view_init (&body->view, context->image, scope);
  body->function_of = xcalloc (body->view.frames.n, sizeof *body->function_of);
  for (size_t i = 0, library_end = 0; i < body->view.frames.n; i++)
    {
      const struct function_frame *frame = &body->view.frames.items[i];
      const struct source_function *function = frame->scope->function;
      if (i > 0 && body_is_library_function (context->unit, function))
        library_end = MAX (library_end, frame->end);
      body->function_of[i]
          = i >= library_end && function->decl_file && function->decl_line
                ? unit_report_function (context->report, frame->scope)
                : NO_INDEX;
    }
  body->has_own_text
      = context->unit->language != SOURCE_ASSEMBLY
        && (source_files_has_definition (context->files, scope->function)
            || body_opening_brace (body));
}

void
body_fini (struct body *body)
{
  function_view_fini (&body->view);
  free (body->function_of);
}

size_t
body_owner (const struct body *body, const char *file, uint32_t line,
            uint64_t link_addr)
{
  size_t frame
      = function_view_frame_of_line (&body->view, file, line, link_addr);
  return frame == NO_INDEX || body->function_of[frame] == NO_INDEX
             ? body->function_of[0]
             : body->function_of[frame];
}

const struct source_text *
body_text (const struct body *body, const char *file)
{
  return body->has_own_text ? source_files_text (body->context->files, file)
                            : NULL;
}

bool
body_is_split_part (const struct source_scope *scope)
{
  const struct source_function *function = scope->function;
  if (!scope->parent)
    return names_is_split_part (names_symbol (scope));
  return scope->call_file == function->decl_file
         && scope->call_line == function->decl_line
         && scope->call_column == function->decl_column
         && scope->parent->function == function;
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
      if (pair_map_get (body->context->code_lines, pointer_key (file), above)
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
  size_t owner = body_owner (body, file, line, link_addr);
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
  const struct cfg *graph = &body->view.graph;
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
