/* Finding the functions that were folded.  DWARF has no word for it, and each
   tool leaves other traces.  Given

     int a (int n) { return n * 3 + v; }
     int b (int n) { return n * 3 + v; }

   - gold's --icf gives both a and b a scope at one address;
   - lld's --icf describes b as discarded, but leaves its symbol on a's code;
   - GCC's -fipa-icf describes b with no code.  Its symbol lies on a's code, or
     on a jump to that, or on a copy of it that has no scope.

   The test is etm2gcda.source/folded.sh.  */

#include "config.h"

#include "etm2gcda/source/folding.h"

#include <string.h>

#include "etm2gcda/source/address-map.h"
#include "gcov-io/support/maps.h"

struct folding
{
  const struct image *image;
  /* The first out-of-line scope that has each entry address.  */
  struct ptr_map scope_at;
  /* The function symbols, sorted by name.  */
  VEC (const struct symbol *) by_name;
};

static bool
same_text (const char *a, const char *b)
{
  return a && b && strcmp (a, b) == 0;
}

/* Return whether A and B are different text of the source.  The copies of an
   inline function are not, nor the instances of a template, nor the variants
   of a constructor.  */
static bool
are_different (const struct source_function *a,
               const struct source_function *b)
{
  return (a->decl_file != b->decl_file || a->decl_line != b->decl_line
          || a->decl_column != b->decl_column)
         && !same_text (a->linkage_name, b->linkage_name);
}

/* Functions are made writable; only what the interface shows is constant.  */
static void
mark_function (const struct source_function *function)
{
  ((struct source_function *)function)->is_folded = true;
}

static void
mark_scope (struct source_scope *scope)
{
  scope->is_folded = true;
  mark_function (scope->function);
}

static void
note_scope (struct folding *folding, struct source_scope *scope)
{
  struct source_scope *first
      = ptr_map_get (&folding->scope_at, scope->entry_pc);
  if (!first)
    ptr_map_set (&folding->scope_at, scope->entry_pc, scope);
  else if (are_different (first->function, scope->function))
    {
      mark_scope (first);
      mark_scope (scope);
    }
}

/* Return the scope that SYMBOL's first instruction jumps to, or NULL.  */
static struct source_scope *
jump_target (const struct folding *folding, const struct symbol *symbol)
{
  struct insn insn;
  return image_insn (folding->image, symbol->link_addr, symbol->isa, &insn)
                 && insn.kind == INSN_DIRECT && !insn.is_call
                 && !insn.is_conditional
             ? ptr_map_get (&folding->scope_at, insn.target)
             : NULL;
}

/* Mark FUNCTION, which has no scope in UNIT, if SYMBOL, which has its name,
   shows that it was folded.  */
static void
examine_symbol (const struct folding *folding, const struct source_unit *unit,
                const struct source_function *function,
                const struct symbol *symbol)
{
  struct source_scope *kept
      = ptr_map_get (&folding->scope_at, symbol->link_addr);
  if (kept)
    {
      /* If the scope has the name too, the symbol is that scope's own: a
         static function of another unit, or one that overrides a weak one.  */
      if (!are_different (kept->function, function)
          || same_text (symbol->name, kept->linkage_name)
          || same_text (symbol->name, kept->function->name))
        return;
    }
  else if (ranges_find (&unit->ranges, symbol->link_addr))
    kept = jump_target (folding, symbol);
  else
    return;
  mark_function (function);
  if (kept)
    mark_scope (kept);
}

static int
compare_to_name (const void *item, const void *name)
{
  return strcmp ((*(const struct symbol *const *)item)->name, name);
}

static int
compare_names (const void *a, const void *b)
{
  return compare_to_name (a, (*(const struct symbol *const *)b)->name);
}

/* Examine each symbol of FUNCTION, which has no scope in UNIT.  LINKAGE_NAME
   may be NULL.  */
static void
examine_function (const struct folding *folding,
                  const struct source_unit *unit,
                  const struct source_function *function,
                  const char *linkage_name)
{
  const char *name = linkage_name ? linkage_name : function->name;
  for (size_t i = VEC_LOWER_BOUND (&folding->by_name, name, compare_to_name);
       i < folding->by_name.n
       && strcmp (folding->by_name.items[i]->name, name) == 0;
       i++)
    examine_symbol (folding, unit, function, folding->by_name.items[i]);
}

void
folding_mark (struct source_image *source)
{
  struct folding folding = { .image = source->image };
  const struct symbols *symbols = image_symbols (source->image);
  for (size_t i = 0; i < symbols->all.n; i++)
    if (symbols->all.items[i].is_function)
      VEC_PUSH (&folding.by_name, &symbols->all.items[i]);
  VEC_SORT (&folding.by_name, compare_names);

  for (size_t u = 0; u < source->units.n; u++)
    for (size_t i = 0; i < source->units.items[u]->scopes.n; i++)
      note_scope (&folding, source->units.items[u]->scopes.items[i]);

  for (size_t u = 0; u < source->units.n; u++)
    {
      const struct source_unit *unit = source->units.items[u];
      for (size_t i = 0; i < unit->abstract_functions.n; i++)
        {
          const struct source_function *function
              = unit->abstract_functions.items[i];
          examine_function (&folding, unit, function, function->linkage_name);
        }
      for (size_t i = 0; i < unit->discarded.n; i++)
        examine_function (&folding, unit, unit->discarded.items[i].function,
                          unit->discarded.items[i].linkage_name);
    }
  ptr_map_fini (&folding.scope_at);
  VEC_FINI (&folding.by_name);
}
