/* The functions that GCC folded into another without leaving a symbol.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/hidden-folds.h"

#include <string.h>

#include "etm2gcda/source/names.h"

enum
{
  /* From this many statements on, their kinds are enough to tell functions
     apart.  */
  LONG_FUNCTION = 8
};

/* Return a number that the functions have in common into which the function of
   SYNTAX may have been folded.  The shorter they are, the more must agree.  */
static uint64_t
likeness (const struct function_syntax *syntax)
{
  const struct statement_syntax *statements = syntax->statements.items;
  uint32_t hash = 0;
  if (function_syntax_is_one_statement (syntax))
    hash = statements[SYNTAX_HEAD + 1].hash;
  else if (syntax->statements.n < LONG_FUNCTION)
    hash = syntax->shape;
  else
    for (size_t i = 0; i < syntax->statements.n; i++)
      hash = hash_mix (hash, statements[i].kind);
  return (uint64_t)syntax->statements.n << 32 | hash;
}

/* Mark the functions called NAME that have as many statements as LOST.  */
static void
mark_stand_in (struct function_table *table, const char *name,
               const struct function_syntax *lost)
{
  for (size_t i = function_table_named (table, name, strcspn (name, ".<"));
       i != NO_INDEX; i = table->definitions.items[i].next_namesake)
    {
      const struct function_syntax *syntax = function_table_syntax (table, i);
      if (syntax && syntax->statements.n == lost->statements.n)
        table->definitions.items[i].is_folded = true;
    }
}

/* Return the syntax of definition INDEX of TABLE if it may have been folded
   into another function, or else NULL.  An empty one has nothing to be
   mistaken.  */
static const struct function_syntax *
syntax_if_lost (struct function_table *table, size_t index)
{
  const struct table_definition *definition = &table->definitions.items[index];
  if (definition->has_code || definition->was_inlined
      || (definition->is_discarded && !definition->is_folded)
      || names_is_structor (definition->function->linkage_name))
    return NULL;
  const struct function_syntax *syntax = function_table_syntax (table, index);
  return syntax
                 && syntax->statements.items[SYNTAX_HEAD + 1].kind
                        != STATEMENT_END
             ? syntax
             : NULL;
}

/* If CALL may have run and may be of a function that was folded away, put that
   function's likeness in LOST, and mark what the code calls instead.  The
   function that took its place may have the same name, in another class.  */
static void
examine_call (struct function_table *table, const struct judged_call *call,
              struct u64_map *lost)
{
  if ((call->has_code && !table->knows_inlined)
      || (call->verdict.count == 0
          && call->verdict.certainty != CERTAINTY_UNDECIDED))
    return;
  for (size_t i = function_table_named (table, call->name, call->name_length);
       i != NO_INDEX; i = table->definitions.items[i].next_namesake)
    {
      const struct function_syntax *syntax = syntax_if_lost (table, i);
      if (syntax)
        *u64_map_at (lost, likeness (syntax)) = 1;
      if (syntax && call->stand_in)
        mark_stand_in (table, call->stand_in, syntax);
    }
}

void
hidden_folds_mark (struct function_table *table,
                   const struct unit_result *units, size_t n)
{
  struct u64_map lost = { 0 };
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < units[i].report.calls.n; j++)
      if (units[i].unit->compiler.family == COMPILER_GCC)
        examine_call (table, &units[i].report.calls.items[j], &lost);

  /* Where the two calls were merged too, no code shows the other function.  */
  for (size_t i = 0; i < table->definitions.n && lost.pairs.n > 0; i++)
    {
      struct table_definition *definition = &table->definitions.items[i];
      if (definition->ran && function_table_syntax (table, i)
          && u64_map_get (&lost, likeness (definition->syntax)))
        definition->is_folded = true;
    }
  u64_map_fini (&lost);
}
