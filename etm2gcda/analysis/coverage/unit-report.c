/* The figures of one compilation unit.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/unit-report.h"

#include <string.h>

void
unit_report_fini (struct unit_report *report)
{
  pair_map_fini (&report->functions);
  pair_map_fini (&report->inlined);
  pair_map_fini (&report->lines);
  coverage_unit_fini (&report->unit);
  string_table_fini (&report->names);
}

void
learnt_names_init (struct learnt_names *learnt, const struct source_unit *unit,
                   const struct symbols *symbols)
{
  *learnt = (struct learnt_names){ 0 };
  /* GCC gives a C++ function of internal linkage no linkage name.  */
  for (size_t i = 0; i < unit->scopes.n; i++)
    {
      const struct source_scope *scope = unit->scopes.items[i];
      const struct symbol *symbol
          = symbols_function_at (symbols, scope->entry_pc);
      if (scope->linkage_name || !symbol
          || strncmp (symbol->name, "_Z", 2) != 0)
        continue;

      /* A clone has a suffix such as .isra.0.  */
      char *name = xstrndup (symbol->name, strcspn (symbol->name, "."));
      uint64_t number = 1 + string_table_add (&learnt->names, name);
      *pair_map_at (&learnt->numbers, 0, scope->entry_pc) = number;
      *pair_map_at (&learnt->numbers, (uintptr_t)scope->function, 0) = number;
      free (name);
    }
}

void
learnt_names_fini (struct learnt_names *learnt)
{
  string_table_fini (&learnt->names);
  pair_map_fini (&learnt->numbers);
}

/* Return the number in REPORT's names of SCOPE's name.  */
static size_t
name_of (struct unit_report *report, const struct source_scope *scope)
{
  const struct pair_map *numbers = &report->learnt->numbers;
  uint64_t learnt
      = scope->parent ? 0 : pair_map_get (numbers, 0, scope->entry_pc);
  if (!learnt && !scope->linkage_name)
    learnt = pair_map_get (numbers, (uintptr_t)scope->function, 0);
  if (learnt)
    return string_table_add (&report->names,
                             report->learnt->names.strings.items[learnt - 1]);

  /* lcov's files keep a name on one line, between commas.  */
  const char *given
      = scope->linkage_name ? scope->linkage_name : scope->function->name;
  char *name = xstrdup (*given ? given : "unnamed");
  for (char *c = name; *c; c++)
    if (*c == ',' || (unsigned char)*c < ' ')
      *c = '_';
  size_t number = string_table_add (&report->names, name);
  free (name);
  return number;
}

/* GCC calls a lambda artificial too, but gcov reports it.  */
static bool
is_artificial (const struct source_function *function)
{
  return function->is_artificial
         && strncmp (function->name, "operator()", strlen ("operator()")) != 0;
}

/* Return the index of the function that has the number NAME in REPORT's names
   and the place of LIKE, adding it without figures if it is new.  */
static size_t
find_like (struct unit_report *report, size_t name,
           const struct coverage_function *like)
{
  uint64_t *slot = pair_map_at (&report->functions, (uintptr_t)like->file,
                                (uint64_t)name << 32 | like->line);
  if (*slot == 0)
    {
      VEC_PUSH (&report->unit.functions,
                (struct coverage_function){
                    .name = report->names.strings.items[name],
                    .file = like->file,
                    .line = like->line,
                    .column = like->column,
                    .end_line = like->line,
                    .is_artificial = like->is_artificial });
      *slot = report->unit.functions.n;
    }
  return *slot - 1;
}

static size_t
find_by_name (struct unit_report *report, const struct source_scope *scope)
{
  const struct source_function *function = scope->function;
  struct coverage_function like
      = { .file = function->decl_file,
          .line = function->decl_line,
          .column = function->decl_column,
          .is_artificial = is_artificial (function) };
  size_t index = find_like (report, name_of (report, scope), &like);
  unit_report_extend (report, index, like.file, like.line, like.column);
  return index;
}

size_t
unit_report_function (struct unit_report *report,
                      const struct source_scope *scope)
{
  if (!scope->parent)
    return find_by_name (report, scope);

  /* Inlined copies are many, and C++ names are long.  */
  uint64_t *slot = pair_map_at (&report->inlined, (uintptr_t)scope->function,
                                (uintptr_t)scope->linkage_name);
  if (*slot == 0)
    *slot = 1 + find_by_name (report, scope);
  return *slot - 1;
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
  uint64_t *slot = pair_map_at (&report->lines, (uintptr_t)line.file,
                                (uint64_t)function << 32 | line.line);
  if (*slot == 0)
    {
      VEC_PUSH (&record->lines, line);
      *slot = record->lines.n;
      return;
    }

  coverage_line_add (&record->lines.items[*slot - 1], &line);
}

size_t *
unit_report_merge (struct unit_report *report, const struct unit_report *later)
{
  size_t *indices = xcalloc (later->unit.functions.n, sizeof *indices);
  for (size_t i = 0; i < later->unit.functions.n; i++)
    {
      const struct coverage_function *from = &later->unit.functions.items[i];
      size_t index = indices[i] = find_like (
          report, string_table_add (&report->names, from->name), from);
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
      size_t line = pair_map_get (&report->lines, (uintptr_t)arc.file,
                                  (uint64_t)index << 32 | arc.line);
      if (line == 0)
        continue;
      arc.certainty = function->lines.items[line - 1].certainty;
      if (arc.certainty == CERTAINTY_UNDECIDED)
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
  bool has_first = pair_map_get (&report->lines, (uintptr_t)function->file,
                                 (uint64_t)index << 32 | function->line);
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
