/* The functions that a unit of an image defines.  */

#include "config.h"

#include "etm2gcda/analysis/notes/unit-functions.h"

#include <string.h>

static int
compare_by_function (const void *left, const void *right)
{
  const struct source_scope *a = *(const struct source_scope *const *)left;
  const struct source_scope *b = *(const struct source_scope *const *)right;
  return a->function != b->function
             ? COMPARE ((uintptr_t)a->function, (uintptr_t)b->function)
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

static void
add_link_time_scopes (struct inventory *inventory,
                      const struct link_time_code *code,
                      const struct source_function *function)
{
  size_t low = 0;
  for (size_t n = code->scopes.n; n > 0; n /= 2)
    while (low + n <= code->scopes.n
           && (uintptr_t)code->scopes.items[low + n - 1]->function
                  < (uintptr_t)function)
      low += n;
  for (; low < code->scopes.n && code->scopes.items[low]->function == function;
       low++)
    VEC_PUSH (&inventory->scopes, code->scopes.items[low]);
}

/* Give SCOPE the name NAME, unless another has it.  */
static void
add_name (struct inventory *inventory, const struct source_scope *scope,
          const char *name)
{
  /* The linker renames local functions after the notes are written.  */
  const char *suffix = strstr (name, ".lto_priv.");
  char *plain = suffix ? xstrndup (name, suffix - name) : xstrdup (name);
  if (string_table_add (&inventory->names, plain) == inventory->named.n)
    VEC_PUSH (&inventory->named, scope);
  free (plain);
}

static void
add_symbol_names (struct inventory *inventory,
                  const struct source_scope *scope,
                  const struct symbols *symbols)
{
  const struct symbol *last = symbols_function_at (symbols, scope->entry_pc);
  for (size_t n = last ? last - symbols->all.items + 1 : 0; n > 0; n--)
    {
      const struct symbol *symbol = &symbols->all.items[n - 1];
      if (symbol->link_addr != scope->entry_pc || !symbol->is_function)
        break;
      add_name (inventory, scope, symbol->name);
    }
}

bool
inventory_init (struct inventory *inventory, struct source_image *source,
                const struct source_unit *unit, const struct symbols *symbols,
                const struct link_time_code *link_time, struct diag *diag)
{
  *inventory = (struct inventory){ .unit = unit, .symbols = symbols };
  if (!source_load_rows (source, unit, diag)
      || !source_load_scopes (source, unit, diag))
    return false;
  inventory->is_optimised = source_unit_is_optimised (unit);

  /* Of the copies of an inline function the linker keeps one, but it may
     point the debug information of the others at that one too.  */
  for (size_t i = 0; i < unit->scopes.n; i++)
    if (source_find_unit (source, unit->scopes.items[i]->entry_pc) == unit)
      VEC_PUSH (&inventory->scopes, unit->scopes.items[i]);
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    add_link_time_scopes (inventory, link_time,
                          unit->abstract_functions.items[i]);

  /* Symbols go first, since a clone has its origin's name in the DWARF.  */
  for (size_t i = 0; i < inventory->scopes.n; i++)
    add_symbol_names (inventory, inventory->scopes.items[i], symbols);
  for (size_t i = 0; i < inventory->scopes.n; i++)
    {
      const struct source_scope *scope = inventory->scopes.items[i];
      add_name (inventory, scope,
                scope->linkage_name ? scope->linkage_name
                                    : scope->function->name);
    }
  return true;
}

void
inventory_fini (struct inventory *inventory)
{
  VEC_FINI (&inventory->scopes);
  string_table_fini (&inventory->names);
  VEC_FINI (&inventory->named);
}

bool
inventory_lacks_name (const struct inventory *inventory,
                      const struct source_scope *scope)
{
  return !scope->linkage_name && inventory->unit->language != SOURCE_C
         && !symbols_function_at (inventory->symbols, scope->entry_pc);
}

const struct source_scope *
inventory_find (const struct inventory *inventory, const char *name)
{
  size_t number;
  /* An asm label is written with a star before it.  */
  return string_table_find (&inventory->names, name + (*name == '*'), &number)
             ? inventory->named.items[number]
             : NULL;
}
