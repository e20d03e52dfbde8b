/* The figures of one compilation unit.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/unit-report.h"

#include <string.h>

#include "etm2gcda/source/names.h"

void
unit_report_fini (struct unit_report *report)
{
  index_map_fini (&report->function_at);
  index_map_fini (&report->inlined);
  index_map_fini (&report->line_at);
  coverage_unit_fini (&report->unit);
  string_table_fini (&report->names);
  VEC_FINI (&report->origins);
  VEC_FINI (&report->calls);
}

/* Return the mangled name of the symbol of the out-of-line SCOPE, for the
   caller to free; or NULL if the DWARF has a name, or the symbol is not
   mangled.  GCC gives a C++ function of internal linkage no linkage name.  */
static char *
name_from_symbol (const struct source_scope *scope)
{
  return scope->linkage_name || !names_is_mangled (names_symbol (scope))
             ? NULL
             : names_without_suffix (names_symbol (scope));
}

void
learnt_names_init (struct learnt_names *learnt, const struct source_unit *unit)
{
  *learnt = (struct learnt_names){ 0 };
  for (size_t i = 0; i < unit->scopes.n; i++)
    {
      char *name = name_from_symbol (unit->scopes.items[i]);
      if (name)
        ptr_map_set (&learnt->of_function,
                     pointer_key (unit->scopes.items[i]->function),
                     string_table_intern (&learnt->names, name));
      free (name);
    }
}

void
learnt_names_fini (struct learnt_names *learnt)
{
  string_table_fini (&learnt->names);
  ptr_map_fini (&learnt->of_function);
}

/* Return the number in REPORT's names of FUNCTION's name.  LINKAGE_NAME may be
   NULL.  */
static size_t
name_number (struct unit_report *report,
             const struct source_function *function, const char *linkage_name)
{
  if (!linkage_name && report->learnt)
    linkage_name
        = ptr_map_get (&report->learnt->of_function, pointer_key (function));

  /* lcov 2 lets a function that was never called start on a line that ran only
     if its name is that of a lambda.  */
  const char *given = linkage_name ? linkage_name : function->name;
  if (!linkage_name && function->is_artificial
      && names_is_call_operator (function))
    given = "{lambda()}::operator()";

  /* lcov's files keep a name on one line, between commas.  */
  char *name = xstrdup (*given ? given : "unnamed");
  for (char *c = name; *c; c++)
    if (*c == ',' || (unsigned char)*c < ' ')
      *c = '_';
  size_t number = string_table_add (&report->names, name);
  free (name);
  return number;
}

/* Return the index of the function that has the number NAME in REPORT's names
   and the place of LIKE, adding it without figures if it is new.  */
static size_t
find_like (struct unit_report *report, size_t name,
           const struct coverage_function *like,
           const struct source_function *origin)
{
  size_t index = index_map_intern_pair (
      &report->function_at, pointer_key (like->file),
      (uint64_t)name << 32 | like->line, report->unit.functions.n);
  if (index < report->unit.functions.n)
    return index;
  VEC_PUSH (&report->origins, origin);
  VEC_PUSH (
      &report->unit.functions,
      (struct coverage_function){ .name = report->names.strings.items[name],
                                  .file = like->file,
                                  .line = like->line,
                                  .column = like->column,
                                  .end_line = like->line,
                                  .end_column = like->column,
                                  .is_artificial = like->is_artificial });
  return index;
}

/* Return whether the compiler made FUNCTION up.  GCC also says that of the
   function that it moves the body of a coroutine to.  */
static bool
is_artificial (const struct source_function *function, const char *name)
{
  return names_is_compiler_made (function)
         && !(name && strstr (name, ".actor"));
}

size_t
unit_report_codeless_function (struct unit_report *report,
                               const struct source_function *function,
                               const char *linkage_name)
{
  struct coverage_function like
      = { .file = function->decl_file,
          .line = function->decl_line,
          .column = function->decl_column,
          .is_artificial = is_artificial (function, linkage_name) };
  return find_like (report, name_number (report, function, linkage_name),
                    &like, function);
}

size_t
unit_report_function (struct unit_report *report,
                      const struct source_scope *scope)
{
  if (!scope->parent)
    {
      char *name = name_from_symbol (scope);
      if (name && strstr (names_symbol (scope), ".actor"))
        {
          free (name);
          name = xstrdup (names_symbol (scope));
        }
      size_t index = unit_report_codeless_function (
          report, scope->function, name ? name : scope->linkage_name);
      free (name);
      return index;
    }

  /* Inlined copies are many, and C++ names are long.  */
  uint64_t function = pointer_key (scope->function);
  uint64_t name = pointer_key (scope->linkage_name);
  size_t index = index_map_get_pair (&report->inlined, function, name);
  if (index == NO_INDEX)
    {
      index = unit_report_codeless_function (report, scope->function,
                                             scope->linkage_name);
      index_map_set_pair (&report->inlined, function, name, index);
    }
  return index;
}

void
unit_report_extend (struct unit_report *report, size_t function,
                    const char *file, uint32_t line, uint32_t column)
{
  struct coverage_function *record = &report->unit.functions.items[function];
  if (file != record->file || line < record->end_line)
    return;
  if (line > record->end_line || column > record->end_column)
    record->end_column = column;
  record->end_line = line;
}

void
unit_report_add_line (struct unit_report *report, size_t function,
                      struct coverage_line line)
{
  struct coverage_function *record = &report->unit.functions.items[function];
  size_t index = index_map_intern_pair (
      &report->line_at, pointer_key (line.file),
      (uint64_t)function << 32 | line.line, record->lines.n);
  if (index == record->lines.n)
    VEC_PUSH (&record->lines, line);
  else
    coverage_line_add (&record->lines.items[index], &line);
}

/* Return LINE of FILE in function INDEX of REPORT, or NULL.  */
static const struct coverage_line *
find_line (const struct unit_report *report, size_t index, const char *file,
           uint32_t line)
{
  size_t found = index_map_get_pair (&report->line_at, pointer_key (file),
                                     (uint64_t)index << 32 | line);
  return found == NO_INDEX
             ? NULL
             : &report->unit.functions.items[index].lines.items[found];
}

size_t *
unit_report_merge (struct unit_report *report, const struct unit_report *later)
{
  size_t *indices = xcalloc (later->unit.functions.n, sizeof *indices);
  for (size_t i = 0; i < later->unit.functions.n; i++)
    {
      const struct coverage_function *from = &later->unit.functions.items[i];
      size_t index = indices[i]
          = find_like (report, string_table_add (&report->names, from->name),
                       from, later->origins.items[i]);
      struct coverage_function *to = &report->unit.functions.items[index];
      to->calls += from->calls;
      to->unreturned += from->unreturned;
      unit_report_extend (report, index, from->file, from->end_line,
                          from->end_column);
      for (size_t j = 0; j < from->lines.n; j++)
        unit_report_add_line (report, index, from->lines.items[j]);
      for (size_t j = 0; j < from->arcs.n; j++)
        VEC_PUSH (&to->arcs, from->arcs.items[j]);
      for (size_t j = 0; j < from->ranges.n; j++)
        VEC_PUSH (&to->ranges, from->ranges.items[j]);
    }
  for (size_t i = 0; i < later->calls.n; i++)
    VEC_PUSH (&report->calls, later->calls.items[i]);
  return indices;
}

/* Make each arc of function INDEX as certain as its line.  Drop those on no
   line, for which gcov would make up a line that never ran.  */
static void
reconcile_arcs (struct unit_report *report, size_t index)
{
  struct coverage_function *function = &report->unit.functions.items[index];
  size_t n = 0;
  for (size_t i = 0; i < function->arcs.n; i++)
    {
      struct coverage_arc arc = function->arcs.items[i];
      const struct coverage_line *line
          = find_line (report, index, arc.file, arc.line);
      if (!line)
        continue;
      arc.certainty = line->certainty;
      if (line->count == 0)
        arc.count = 0;
      function->arcs.items[n++] = arc;
    }
  function->arcs.n = n;
}

static void
reconcile_calls (struct unit_report *report, size_t index)
{
  struct coverage_function *function = &report->unit.functions.items[index];
  bool ran = false;
  struct coverage_line any = { .certainty = CERTAINTY_NOT_LINKED };
  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct coverage_line *line = &function->lines.items[i];
      coverage_line_add (&any, line);
      ran |= line->count > 0 && line->file == function->file
             && line->line >= function->line
             && line->line <= function->end_line;
    }

  function->certainty = any.certainty;

  /* What ran was called, if only before the trace began.  */
  bool has_first = find_line (report, index, function->file, function->line);
  if (ran || has_first)
    function->calls = ran ? MAX (function->calls, 1) : 0;
  if (function->lines.n > 0 && !has_first)
    unit_report_add_line (
        report, index,
        (struct coverage_line){ .file = function->file,
                                .line = function->line,
                                .count = function->calls,
                                .certainty = any.certainty });
}

void
unit_report_reconcile (struct unit_report *report)
{
  for (size_t i = 0; i < report->unit.functions.n; i++)
    {
      reconcile_calls (report, i);
      reconcile_arcs (report, i);
    }
}
