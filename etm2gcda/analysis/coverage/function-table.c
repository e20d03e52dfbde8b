/* All the functions that the sources of an image define.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/function-table.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/body.h"
#include "etm2gcda/source/names.h"
#include "etm2gcda/source/syntax/statements.h"

enum
{
  /* No function has so many lines in a row without code.  */
  LINE_GAP_MAX = 1000
};

static void
add_name (struct function_table *table, size_t index)
{
  struct table_definition *definition = &table->definitions.items[index];
  const char *full = definition->function->name;
  char *name = xstrndup (full, strcspn (full, "<"));
  size_t number = string_table_add (&table->names, name);
  free (name);
  if (number == table->first_named.n)
    VEC_PUSH (&table->first_named, NO_INDEX);
  definition->next_namesake = table->first_named.items[number];
  table->first_named.items[number] = index;
}

/* Return the definition of FUNCTION, adding it if it is new.  The pointer
   lasts until the next call.  */
static struct table_definition *
definition_of (struct function_table *table,
               const struct source_function *function)
{
  size_t index = index_map_intern_pair (
      &table->definition_at, pointer_key (function->decl_file),
      (uint64_t)function->decl_line << 32 | function->decl_column,
      table->definitions.n);
  if (index == table->definitions.n)
    {
      VEC_PUSH (&table->definitions,
                (struct table_definition){ .function = function,
                                           .first_instance = NO_INDEX });
      add_name (table, index);
      index_map_set_pair (&table->definition_on,
                          pointer_key (function->decl_file),
                          function->decl_line, index);
    }
  table->definitions.items[index].is_folded |= function->is_folded;
  table->definitions.items[index].was_inlined |= function->was_inlined;
  return &table->definitions.items[index];
}

static void
add_instance (struct function_table *table,
              struct table_definition *definition,
              struct table_instance instance)
{
  if (definition->first_instance == NO_INDEX)
    definition->first_instance = table->instances.n;
  else
    table->instances.items[definition->last_instance].next
        = table->instances.n;
  definition->last_instance = table->instances.n;
  instance.next = NO_INDEX;
  VEC_PUSH (&table->instances, instance);
}

static void
add_counted (struct function_table *table, struct unit_result *unit)
{
  const struct unit_report *report = &unit->report;
  for (size_t i = 0; i < report->unit.functions.n; i++)
    {
      const struct coverage_function *counted
          = &report->unit.functions.items[i];
      const struct source_function *function = report->origins.items[i];
      if (!function)
        continue;
      struct table_definition *definition = definition_of (table, function);
      definition->has_code = true;
      for (size_t j = 0; j < counted->lines.n; j++)
        definition->ran |= counted->lines.items[j].count > 0;
      add_instance (table, definition,
                    (struct table_instance){ unit, function, NULL, i, 0 });
    }
}

/* Add FUNCTION of UNIT, which has no out-of-line code there.  */
static void
add_codeless (struct function_table *table, struct unit_result *unit,
              const struct source_function *function, const char *linkage_name,
              bool is_discarded)
{
  if (!function->decl_file || !function->decl_line
      || names_is_compiler_made (function)
      || body_is_library_function (unit->unit, function))
    return;
  struct table_definition *definition = definition_of (table, function);
  definition->is_discarded |= is_discarded;
  if (!definition->has_code)
    add_instance (
        table, definition,
        (struct table_instance){ unit, function, linkage_name, NO_INDEX, 0 });
}

static void
add_described (struct function_table *table, struct unit_result *result)
{
  const struct source_unit *unit = result->unit;
  struct u64_map added = { 0 };
  for (size_t i = 0; i < unit->discarded.n; i++)
    {
      const struct source_discarded *code = &unit->discarded.items[i];
      add_codeless (table, result, code->function, code->linkage_name, true);
      *u64_map_at (&added, pointer_key (code->function)) = 1;
    }
  for (size_t i = 0; i < unit->discarded.n; i++)
    for (size_t j = 0; j < unit->discarded.items[i].inlined.n; j++)
      {
        const struct source_function *function
            = unit->discarded.items[i].inlined.items[j];
        if ((*u64_map_at (&added, pointer_key (function)))++ == 0)
          add_codeless (table, result, function, function->linkage_name, true);
      }

  /* The others are each inlined, dropped or folded.  A function of which the
     DWARF has scopes in other units only is among them.  */
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    {
      const struct source_function *function
          = unit->abstract_functions.items[i];
      if (!u64_map_get (&added, pointer_key (function)))
        add_codeless (table, result, function, function->linkage_name, false);
    }
  /* The linker may give two functions one address.  */
  for (size_t i = 0; i < unit->scopes.n; i++)
    if (unit->scopes.items[i]->is_folded)
      add_codeless (table, result, unit->scopes.items[i]->function,
                    unit->scopes.items[i]->linkage_name, false);
  u64_map_fini (&added);
}

/* Return whether TABLE has a function that may be FOUND, a function of UNIT
   that the text shows.  GCC may give the place of a prototype instead.  */
static bool
is_known (const struct function_table *table, const struct source_unit *unit,
          const struct source_function *found)
{
  for (size_t i
       = function_table_named (table, found->name, strlen (found->name));
       i != NO_INDEX && unit->language == SOURCE_C;
       i = table->definitions.items[i].next_namesake)
    {
      const struct source_function *function
          = table->definitions.items[i].function;
      if (function->decl_file == found->decl_file || function->is_external)
        return true;
    }
  return false;
}

/* Add the functions that only the text shows to the N UNITS that they were
   found for.  */
static void
add_from_text (struct function_table *table, struct unit_result *units,
               size_t n)
{
  struct index_map index_of = { 0 };
  for (size_t i = 0; i < n; i++)
    index_map_set (&index_of, pointer_key (units[i].unit), i);
  for (size_t i = 0; i < table->files->undescribed.n; i++)
    {
      const struct text_function *found = &table->files->undescribed.items[i];
      if (is_known (table, found->unit, &found->function))
        continue;
      add_codeless (
          table, &units[index_map_get (&index_of, pointer_key (found->unit))],
          &found->function, NULL, false);
      definition_of (table, &found->function)->is_optional
          = found->function.is_declared_inline;
    }
  index_map_fini (&index_of);
}

void
function_table_init (struct function_table *table, struct unit_result *units,
                     size_t n, const struct source_files *files)
{
  *table = (struct function_table){ .files = files, .knows_inlined = true };
  for (size_t i = 0; i < n; i++)
    table->knows_inlined &= !units[i].has_estimates
                            || (units[i].unit->compiler.family == COMPILER_GCC
                                && !units[i].unit->compiler.is_link_time);
  for (size_t i = 0; i < n; i++)
    add_counted (table, &units[i]);
  for (size_t i = 0; i < n; i++)
    add_described (table, &units[i]);
  add_from_text (table, units, n);
}

void
function_table_fini (struct function_table *table)
{
  for (size_t i = 0; i < table->definitions.n; i++)
    function_syntax_free (table->definitions.items[i].syntax);
  VEC_FINI (&table->definitions);
  VEC_FINI (&table->instances);
  VEC_FINI (&table->first_named);
  index_map_fini (&table->definition_at);
  index_map_fini (&table->definition_on);
  string_table_fini (&table->names);
}

size_t
function_table_named (const struct function_table *table, const char *name,
                      size_t length)
{
  char *text = xstrndup (name, length);
  size_t number;
  bool found = string_table_find (&table->names, text, &number);
  free (text);
  return found ? table->first_named.items[number] : NO_INDEX;
}

const struct function_syntax *
function_table_syntax (struct function_table *table, size_t index)
{
  struct table_definition *definition = &table->definitions.items[index];
  const struct source_function *function = definition->function;
  if (!definition->is_read
      && source_files_has_definition (table->files, function))
    {
      struct scanner scanner = source_files_scan (
          table->files, &table->files->code_lines, function->decl_file,
          function->decl_line, function->decl_column);
      scanner.guesses = !definition->has_code && !definition->is_discarded;
      definition->syntax = statements_read (scanner);
    }
  definition->is_read = true;
  return definition->syntax;
}

bool
function_table_starts_within (const struct function_table *table,
                              const char *file, uint32_t after, uint32_t last)
{
  for (uint32_t line = last; line > after; line--)
    if (last - after > LINE_GAP_MAX
        || index_map_get_pair (&table->definition_on, pointer_key (file), line)
               != NO_INDEX)
      return true;
  return false;
}
