/* The fuzz target for the reader of a source's expressions.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/expressions.h"
#include "testsuite/fuzz/targets.h"

FUZZ_TARGET (expressions)
{
  struct expression_files files = { 0 };
  fuzz_write_file ("source.c", data, size);
  const struct expressions *file = expression_files_get (&files, "source.c");
  for (size_t i = 1; file && i < file->all.n; i++)
    {
      const struct expression *expression = &file->all.items[i];
      fuzz_require (expression->place > expression[-1].place
                        && expressions_at (file, expression->place)
                               == expression,
                    "expressions are in order");
      fuzz_require (*expressions_text (file, expression),
                    "an expression begins with a token");
    }
  bool has_decisions = file && file->decisions.n > 0;
  expression_files_fini (&files);
  return has_decisions;
}
