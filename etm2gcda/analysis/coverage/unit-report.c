/* The figures of one compilation unit.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/unit-report.h"

#include <string.h>

void
tally_fini (struct tally *tally)
{
  pair_map_fini (&tally->functions);
  pair_map_fini (&tally->inlined);
  pair_map_fini (&tally->lines);
  report_fini (&tally->report);
  string_table_fini (&tally->names);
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

/* Return the number in TALLY's names of SCOPE's name.  */
static size_t
name_of (struct tally *tally, const struct source_scope *scope)
{
  const struct pair_map *numbers = &tally->learnt->numbers;
  uint64_t learnt
      = scope->parent ? 0 : pair_map_get (numbers, 0, scope->entry_pc);
  if (!learnt && !scope->linkage_name)
    learnt = pair_map_get (numbers, (uintptr_t)scope->function, 0);
  if (learnt)
    return string_table_add (&tally->names,
                             tally->learnt->names.strings.items[learnt - 1]);

  /* lcov's files keep a name on one line, between commas.  */
  const char *given
      = scope->linkage_name ? scope->linkage_name : scope->function->name;
  char *name = xstrdup (*given ? given : "unnamed");
  for (char *c = name; *c; c++)
    if (*c == ',' || (unsigned char)*c < ' ')
      *c = '_';
  size_t number = string_table_add (&tally->names, name);
  free (name);
  return number;
}

/* GCC calls a lambda artificial too, but gcov reports it.  */
static bool
is_made_up (const struct source_function *function)
{
  return function->is_artificial
         && strncmp (function->name, "operator()", strlen ("operator()")) != 0;
}

/* Return the index of the function that has the number NAME in TALLY's names
   and the place of LIKE, adding it without figures if it is new.  */
static size_t
find_like (struct tally *tally, size_t name,
           const struct report_function *like)
{
  uint64_t *slot = pair_map_at (&tally->functions, (uintptr_t)like->file,
                                (uint64_t)name << 32 | like->line);
  if (*slot == 0)
    {
      VEC_PUSH (
          &tally->report.functions,
          (struct report_function){ .name = tally->names.strings.items[name],
                                    .file = like->file,
                                    .line = like->line,
                                    .column = like->column,
                                    .end_line = like->line,
                                    .is_made_up = like->is_made_up });
      *slot = tally->report.functions.n;
    }
  return *slot - 1;
}

static size_t
find_by_name (struct tally *tally, const struct source_scope *scope)
{
  const struct source_function *function = scope->function;
  struct report_function like = { .file = function->decl_file,
                                  .line = function->decl_line,
                                  .column = function->decl_column,
                                  .is_made_up = is_made_up (function) };
  size_t index = find_like (tally, name_of (tally, scope), &like);
  tally_extend (tally, index, like.file, like.line, like.column);
  return index;
}

size_t
tally_function (struct tally *tally, const struct source_scope *scope)
{
  if (!scope->parent)
    return find_by_name (tally, scope);

  /* Inlined copies are many, and C++ names are long.  */
  uint64_t *slot = pair_map_at (&tally->inlined, (uintptr_t)scope->function,
                                (uintptr_t)scope->linkage_name);
  if (*slot == 0)
    *slot = 1 + find_by_name (tally, scope);
  return *slot - 1;
}

void
tally_extend (struct tally *tally, size_t function, const char *file,
              uint32_t line, uint32_t column)
{
  struct report_function *record = &tally->report.functions.items[function];
  if (file != record->file || line < record->end_line)
    return;
  if (line > record->end_line || column > record->end_column)
    record->end_column = column;
  record->end_line = line;
}

void
tally_add_line (struct tally *tally, size_t function, struct report_line line)
{
  struct report_function *record = &tally->report.functions.items[function];
  uint64_t *slot = pair_map_at (&tally->lines, (uintptr_t)line.file,
                                (uint64_t)function << 32 | line.line);
  if (*slot == 0)
    {
      VEC_PUSH (&record->lines, line);
      *slot = record->lines.n;
      return;
    }

  struct report_line *sum = &record->lines.items[*slot - 1];
  sum->count += line.count;
  sum->has_unrun_code |= line.has_unrun_code;
  sum->is_exceptional &= line.is_exceptional;
}

size_t *
tally_merge (struct tally *tally, const struct tally *later)
{
  size_t *indices = xcalloc (later->report.functions.n, sizeof *indices);
  for (size_t i = 0; i < later->report.functions.n; i++)
    {
      const struct report_function *from = &later->report.functions.items[i];
      size_t index = indices[i] = find_like (
          tally, string_table_add (&tally->names, from->name), from);
      struct report_function *to = &tally->report.functions.items[index];
      to->calls += from->calls;
      to->unreturned += from->unreturned;
      tally_extend (tally, index, from->file, from->end_line,
                    from->end_column);
      for (size_t j = 0; j < from->lines.n; j++)
        tally_add_line (tally, index, from->lines.items[j]);
      for (size_t j = 0; j < from->ways.n; j++)
        VEC_PUSH (&to->ways, from->ways.items[j]);
    }
  return indices;
}

/* For a way on no line, gcov would make up a line that never ran.  */
static void
drop_stray_ways (struct tally *tally, size_t index)
{
  struct report_function *function = &tally->report.functions.items[index];
  struct report_way *ways = function->ways.items;
  size_t n = 0;
  for (size_t i = 0; i < function->ways.n; i++)
    if (pair_map_get (&tally->lines, (uintptr_t)ways[i].file,
                      (uint64_t)index << 32 | ways[i].line))
      ways[n++] = ways[i];
  function->ways.n = n;
}

static void
reconcile_calls (struct tally *tally, size_t index)
{
  struct report_function *function = &tally->report.functions.items[index];
  bool ran = false;
  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct report_line *line = &function->lines.items[i];
      ran |= line->count > 0 && line->file == function->file
             && line->line >= function->line
             && line->line <= function->end_line;
    }

  /* What ran was called, if only before the trace began.  */
  bool has_first = pair_map_get (&tally->lines, (uintptr_t)function->file,
                                 (uint64_t)index << 32 | function->line);
  if (ran || has_first)
    function->calls = ran ? MAX (function->calls, 1) : 0;
  if (function->lines.n > 0 && !has_first)
    tally_add_line (tally, index,
                    (struct report_line){ .file = function->file,
                                          .line = function->line,
                                          .count = function->calls });
}

void
tally_reconcile (struct tally *tally)
{
  for (size_t i = 0; i < tally->report.functions.n; i++)
    {
      reconcile_calls (tally, i);
      drop_stray_ways (tally, i);
    }
}
