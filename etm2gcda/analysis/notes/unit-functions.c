/* The functions that a unit of an image defines.  */

#include "config.h"

#include "etm2gcda/analysis/notes/unit-functions.h"

#include "etm2gcda/source/names.h"
#include "gcov-io/support/maps.h"

static int
compare_by_function (const void *left, const void *right)
{
  const struct source_scope *a = *(const struct source_scope *const *)left;
  const struct source_scope *b = *(const struct source_scope *const *)right;
  return a->function != b->function
             ? COMPARE (pointer_key (a->function), pointer_key (b->function))
             : COMPARE (a->entry_pc, b->entry_pc);
}

bool
link_time_code_init (struct link_time_code *code, struct source_image *source,
                     struct diag *diag)
{
  *code = (struct link_time_code){ 0 };
  for (size_t i = 0; i < source->units.n; i++)
    {
      const struct source_unit *unit = source->units.items[i];
      if (!source_unit_is_link_time (unit))
        continue;
      if (!source_load_rows (source, unit, diag)
          || !source_load_scopes (source, unit, diag))
        return false;
      VEC_PUSH (&code->units, unit);
      for (size_t j = 0; j < unit->scopes.n; j++)
        VEC_PUSH (&code->scopes, unit->scopes.items[j]);
    }
  VEC_SORT (&code->scopes, compare_by_function);
  return true;
}

void
link_time_code_fini (struct link_time_code *code)
{
  VEC_FINI (&code->scopes);
  VEC_FINI (&code->units);
}

static int
compare_with_function (const void *item, const void *function)
{
  return COMPARE (
      pointer_key ((*(const struct source_scope *const *)item)->function),
      pointer_key (function));
}

static void
add_link_time_scopes (struct unit_functions *functions,
                      const struct link_time_code *code,
                      const struct source_function *function)
{
  size_t low
      = VEC_LOWER_BOUND (&code->scopes, function, compare_with_function);
  for (; low < code->scopes.n && code->scopes.items[low]->function == function;
       low++)
    VEC_PUSH (&functions->scopes, code->scopes.items[low]);
}

/* Give SCOPE the name NAME, unless another has it.  */
static void
add_name (struct unit_functions *functions, const struct source_scope *scope,
          const char *name)
{
  /* The linker renames local functions after the notes are written.  */
  char *plain = names_before_lto (name);
  if (string_table_add (&functions->names, plain) == functions->named.n)
    VEC_PUSH (&functions->named, scope);
  free (plain);
}

static void
add_symbol_names (struct unit_functions *functions,
                  const struct source_scope *scope,
                  const struct symbols *symbols)
{
  const struct symbol *last = symbols_function_at (symbols, scope->entry_pc);
  for (size_t n = last ? last - symbols->all.items + 1 : 0; n > 0; n--)
    {
      const struct symbol *symbol = &symbols->all.items[n - 1];
      if (symbol->link_addr != scope->entry_pc || !symbol->is_function)
        break;
      add_name (functions, scope, symbol->name);
    }
}

bool
unit_functions_init (struct unit_functions *functions,
                     struct source_image *source,
                     const struct source_unit *unit,
                     const struct symbols *symbols,
                     const struct link_time_code *link_time, struct diag *diag)
{
  *functions = (struct unit_functions){ .unit = unit, .symbols = symbols };
  if (!source_load_rows (source, unit, diag)
      || !source_load_scopes (source, unit, diag))
    return false;
  functions->is_optimised = source_unit_is_optimised (unit);

  /* The linker keeps one copy of an inline function, but it may
     point the debug information of the others at that one too.  */
  for (size_t i = 0; i < unit->scopes.n; i++)
    if (source_find_unit (source, unit->scopes.items[i]->entry_pc) == unit)
      VEC_PUSH (&functions->scopes, unit->scopes.items[i]);
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    add_link_time_scopes (functions, link_time,
                          unit->abstract_functions.items[i]);

  /* Symbols go first, since a clone has its origin's name in the DWARF.  */
  for (size_t i = 0; i < functions->scopes.n; i++)
    add_symbol_names (functions, functions->scopes.items[i], symbols);
  for (size_t i = 0; i < functions->scopes.n; i++)
    {
      const struct source_scope *scope = functions->scopes.items[i];
      add_name (functions, scope,
                scope->linkage_name ? scope->linkage_name
                                    : scope->function->name);
    }
  return true;
}

void
unit_functions_fini (struct unit_functions *functions)
{
  VEC_FINI (&functions->scopes);
  string_table_fini (&functions->names);
  VEC_FINI (&functions->named);
}

bool
unit_functions_lacks_name (const struct unit_functions *functions,
                           const struct source_scope *scope)
{
  return !scope->linkage_name && functions->unit->language != SOURCE_C
         && !symbols_function_at (functions->symbols, scope->entry_pc);
}

const struct source_scope *
unit_functions_find (const struct unit_functions *functions, const char *name)
{
  size_t number;
  /* An asm label is written with a star before it.  */
  return string_table_find (&functions->names, name + (*name == '*'), &number)
             ? functions->named.items[number]
             : NULL;
}
