/* The fuzz target for the readers of C and C++ text.  */

#include "config.h"

#include "etm2gcda/source/syntax/definitions.h"
#include "etm2gcda/source/syntax/statements.h"
#include "testsuite/fuzz/targets.h"

/* Read the function at SCANNER, and return whether that succeeds.  */
static bool
read_function (struct scanner scanner)
{
  struct function_syntax *syntax = statements_read (scanner);
  if (!syntax)
    return false;
  const struct statement_syntax *statements = syntax->statements.items;
  for (size_t i = 1; i < syntax->statements.n; i++)
    fuzz_require (statements[i - 1].line <= statements[i].line
                      && statements[i].line <= syntax->end_line,
                  "statements are in order");
  for (size_t i = 0; i < syntax->notes.continuations.n; i++)
    fuzz_require (syntax->notes.continuations.items[i].line
                      <= syntax->end_line,
                  "a continuation line is in its function");
  function_syntax_free (syntax);
  return true;
}

FUZZ_TARGET (text)
{
  struct source_texts texts = { 0 };
  struct pair_map code_lines = { 0 };
  text_definitions found = { 0 };
  fuzz_write_file ("input.c", data, size);
  struct scanner scanner = { .text = source_texts_get (&texts, "input.c"),
                             .code_lines = &code_lines,
                             .file = "input.c",
                             .guesses = size % 2 };
  scanner_start (&scanner, 1, 0);
  definitions_find (&found, scanner);

  bool any_read = false;
  for (size_t i = 0; i < found.n; i++)
    {
      scanner_start (&scanner, found.items[i].name.line,
                     found.items[i].name.column);
      any_read |= read_function (scanner);
    }
  VEC_FINI (&found);
  source_texts_fini (&texts);
  return any_read;
}
