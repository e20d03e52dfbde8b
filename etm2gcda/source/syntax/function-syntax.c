/* The syntax of a function.  */

#include "config.h"

#include "etm2gcda/source/syntax/function-syntax.h"

static void
find_joins (struct function_syntax *syntax, const bool *is_reached)
{
  /* For each node, how many ways meet at it or on the straight way to it.  */
  size_t *n_ways = xcalloc (syntax->n_nodes, sizeof *n_ways);
  for (size_t i = 0; i < syntax->links.n; i++)
    if (!syntax->links.items[i].is_hidden)
      n_ways[syntax->links.items[i].to]
          += is_reached[syntax->links.items[i].from];
  for (size_t i = 1; i < syntax->statements.n; i++)
    {
      struct statement_syntax *statement = &syntax->statements.items[i];
      statement->follows_join = n_ways[statement->from] > 1;
      if (!function_syntax_is_fork (syntax, statement->to))
        n_ways[statement->to] = n_ways[statement->from];
    }
  free (n_ways);
}

void
function_syntax_seal (struct function_syntax *syntax, const bool *is_reached)
{
  size_t n_arcs = function_syntax_n_arcs (syntax);
  uint32_t *first = xcalloc (syntax->n_nodes + 2, sizeof *first);
  syntax->first_out = first;
  syntax->out_arcs = xcalloc (n_arcs, sizeof *syntax->out_arcs);
  for (size_t arc = 0; arc < n_arcs; arc++)
    first[function_syntax_arc (syntax, arc).from + 2]++;
  for (size_t node = 0; node < syntax->n_nodes; node++)
    first[node + 2] += first[node + 1];
  for (size_t arc = 0; arc < n_arcs; arc++)
    syntax->out_arcs[first[function_syntax_arc (syntax, arc).from + 1]++]
        = arc;

  for (size_t i = 1; i < syntax->statements.n; i++)
    {
      struct statement_syntax *statement = &syntax->statements.items[i];
      statement->n_forks_before
          = statement[-1].n_forks_before
            + (statement->kind == STATEMENT_LABEL
               || function_syntax_is_fork (syntax, statement[-1].to));
    }
  find_joins (syntax, is_reached);
}

bool
function_syntax_is_fork (const struct function_syntax *syntax, uint32_t node)
{
  size_t n_ways = 0;
  for (size_t i = syntax->first_out[node];
       i < syntax->first_out[node + 1] && n_ways < 2; i++)
    n_ways += !function_syntax_arc (syntax, syntax->out_arcs[i]).is_hidden;
  return n_ways == 2;
}

void
function_syntax_free (struct function_syntax *syntax)
{
  if (!syntax)
    return;
  VEC_FINI (&syntax->statements);
  VEC_FINI (&syntax->links);
  VEC_FINI (&syntax->notes.calls);
  VEC_FINI (&syntax->notes.continuations);
  free (syntax->first_out);
  free (syntax->out_arcs);
  free (syntax);
}

/* Sort ITEM before KEY unless it starts after KEY does.  */
static int
compare_starts (const void *item, const void *key)
{
  const struct statement_syntax *a = item, *b = key;
  return a->line < b->line || (a->line == b->line && a->column <= b->column)
             ? -1
             : 1;
}

size_t
function_syntax_find (const struct function_syntax *syntax, uint32_t line,
                      uint32_t column)
{
  if (line > syntax->end_line
      || (line == syntax->end_line && column > syntax->end_column))
    return NO_INDEX;

  struct statement_syntax key = { .line = line, .column = column };
  size_t next = VEC_LOWER_BOUND (&syntax->statements, &key, compare_starts);
  if (column == 0 && next < syntax->statements.n
      && syntax->statements.items[next].line == line)
    {
      const struct statement_syntax *first = &syntax->statements.items[next];
      return next
             + (first->kind == STATEMENT_TEST
                && first[1].kind == STATEMENT_LOOP_TEST
                && first[1].line == line);
    }
  return next == 0 ? NO_INDEX : next - 1;
}
