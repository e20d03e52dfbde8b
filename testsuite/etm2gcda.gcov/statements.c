/* The syntax of a function gives the counts of a run from a few of them, and
   no text can upset its reader.  */

#include "config.h"

#include <stdio.h>
#include <string.h>

#include "etm2gcda/analysis/coverage/count-solver.h"
#include "etm2gcda/source/syntax/statements.h"
#include "testsuite/lib/check.h"

enum
{
  N_MUTANTS = 2000
};

/* The counts are those of f (5).  */
static const struct
{
  const char *text;
  uint64_t count;
  bool is_observed;
} lines[] = {
  { "int f (int n) /* { */", 1, true },
  { "{", 0, false },
  { "  int i = '}';", 1, false },
  { "#if 0", 0, false },
  { "  return 0;", 0, false },
  { "#endif", 0, false },
  { "  for (i = 0; i < n; i++)", 1, false },
  { "    switch (i) {", 5, true },
  { "      case 0: case 1:", 2, false },
  { "        g (\"break;\");", 2, true },
  { "      case 2:", 3, false },
  { "        continue;", 3, true },
  { "      default:", 2, false },
  { "        if (i == 4)", 2, false },
  { "          goto out;", 1, true },
  { "        else", 0, false },
  { "          break;", 1, false },
  { "    }", 5, false },
  { "  h ();", 0, false },
  { "out:", 1, false },
  { "  return i;", 1, false },
  { "}", 1, false },
};

/* Read a function from TEXT, by way of a file.  Its lines that have a $ have
   code.  */
static struct function_syntax *
read_text (struct source_texts *texts, const char *text)
{
  FILE *file = fopen ("f.c", "w");
  if (!file || fputs (text, file) < 0 || fclose (file) != 0)
    abort ();
  struct pair_map code_lines = { 0 };
  struct scanner scanner = { .text = source_texts_get (texts, "f.c"),
                             .code_lines = &code_lines,
                             .file = "f.c" };
  for (uint32_t line = 1; *text; line += *text++ == '\n')
    if (*text == '$')
      *pair_map_at (&code_lines, pointer_key (scanner.file), line) = 1;
  scanner_start (&scanner, 1, 5);
  struct function_syntax *syntax = statements_read (scanner);
  pair_map_fini (&code_lines);
  return syntax;
}

/* Return the line on which a function with the lines BODY ends, or 0 if it is
   refused.  Another function follows it.  */
static uint32_t
end_of (const char *body)
{
  char *text = xasprintf ("int f () {\n%s\n}\nint g () {\n}\nint x;}", body);
  struct source_texts texts = { 0 };
  struct function_syntax *syntax = read_text (&texts, text);
  uint32_t line = syntax ? syntax->end_line : 0;
  function_syntax_free (syntax);
  source_texts_fini (&texts);
  free (text);
  return line;
}

static void
check_conditional_braces (void)
{
  check ("an #if opens a block that its #else opens too",
         end_of ("#if A\n if ($) {\n#else\n {\n#endif\n }") == 8);
  check ("an #else opens a block that its #if opens too",
         end_of ("#if A\n try {\n#else\n if ($) {\n#endif\n }") == 8);
  check ("parts that open a block all lack code",
         end_of ("#if A\n if (a) {\n#else\n if (b) {\n#endif\n }") == 8);
  check ("a part without code closes a block that was read",
         end_of ("#if A\n if ($) {\n#endif\n#if A\n a (); }\n#endif") == 8);
  check ("a part without code closes a block that was passed over",
         end_of ("#if A\n if (a) {\n#endif\n#if A\n a (); }\n#endif") == 8);
  check ("a block that stays open does not take in the next function",
         end_of (" if ($) {") == 0);
}

/* Return whether the lines that are observed settle the counts of the others
   in SYNTAX, if no macro jumps.  */
static bool
counts_follow (const struct function_syntax *syntax)
{
  struct count_solver *solver = count_solver_new (syntax->n_nodes);
  for (size_t arc = 0; arc < function_syntax_n_arcs (syntax); arc++)
    {
      struct syntax_link link = function_syntax_arc (syntax, arc);
      count_solver_add_arc (solver, link.from, link.to,
                            link.is_hidden ? 0 : COUNT_UNLIMITED);
    }
  for (size_t i = 0; i < ARRAY_SIZE (lines); i++)
    if (lines[i].is_observed)
      {
        size_t arc = function_syntax_find (syntax, i + 1, 0);
        count_solver_at_least (solver, arc, lines[i].count, 1);
        count_solver_at_most (solver, arc, lines[i].count, 1);
      }

  const struct statement_syntax *statements = syntax->statements.items;
  size_t n_right = 0, n_lines = 0;
  bool is_solved = count_solver_solve (solver);
  for (size_t i = 0; i < syntax->statements.n; i++)
    if ((i == 0 || statements[i].line != statements[i - 1].line)
        && statements[i].kind != STATEMENT_BRACE)
      {
        n_lines++;
        if (count_solver_count (solver, i)
            == lines[statements[i].line - 1].count)
          n_right++;
        else
          printf ("line %u is wrong\n", (unsigned)statements[i].line);
      }
  count_solver_free (solver);
  return is_solved && n_lines == 15 && n_right == n_lines;
}

/* Return whether TEXT is refused, or gives statements in order and arcs
   between its nodes.  Count those that are read in *N_READ.  */
static bool
is_sound (const char *text, size_t *n_read)
{
  struct source_texts texts = { 0 };
  struct function_syntax *syntax = read_text (&texts, text);
  bool sound = true;
  *n_read += syntax != NULL;
  for (size_t i = 0; syntax && i < function_syntax_n_arcs (syntax); i++)
    {
      struct syntax_link link = function_syntax_arc (syntax, i);
      sound &= link.from < syntax->n_nodes && link.to < syntax->n_nodes;
      if (i < syntax->statements.n)
        sound
            &= function_syntax_find (syntax, syntax->statements.items[i].line,
                                     syntax->statements.items[i].column)
               >= i;
    }
  function_syntax_free (syntax);
  source_texts_fini (&texts);
  return sound;
}

static bool
mutants_are_sound (const char *text)
{
  static const char marks[] = "{}()[];:#\"'/*\\\n a";
  uint64_t seed = 1;
  size_t n_read = 0;
  bool sound = true;
  for (int i = 0; i < N_MUTANTS; i++)
    {
      char *mutant = xstrdup (text);
      for (int j = 0; j <= i % 4 && *mutant; j++)
        {
          size_t at = random_below (&seed, strlen (mutant));
          mutant[at] = marks[random_below (&seed, sizeof marks)];
        }
      sound &= is_sound (mutant, &n_read);
      free (mutant);
    }
  return sound && n_read > 0 && n_read < N_MUTANTS;
}

static bool
deep_nest_is_refused (void)
{
  enum
  {
    DEPTH = 100000
  };
  char *text = xcalloc (2 * DEPTH + 16, 1);
  int length = sprintf (text, "int f () ");
  memset (text + length, '{', DEPTH);
  memset (text + length + DEPTH, '}', DEPTH);
  size_t n_read = 0;
  bool refused = is_sound (text, &n_read) && n_read == 0;
  free (text);
  return refused;
}

int
main (void)
{
  char *text = xstrdup ("");
  for (size_t i = 0; i < ARRAY_SIZE (lines); i++)
    {
      char *longer = xasprintf ("%s%s\n", text, lines[i].text);
      free (text);
      text = longer;
    }

  struct source_texts texts = { 0 };
  struct function_syntax *syntax = read_text (&texts, text);
  check ("the counts follow from five of them",
         syntax && counts_follow (syntax));
  function_syntax_free (syntax);
  source_texts_fini (&texts);

  check_conditional_braces ();
  check ("a raw string may hold braces", end_of (" a (R\"x(\n}\")x\");") == 4);
  check ("damaged text is refused or read soundly", mutants_are_sound (text));
  check ("a deep nest is refused", deep_nest_is_refused ());
  free (text);
  return 0;
}
