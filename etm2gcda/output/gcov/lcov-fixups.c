/* Agreement among the copies of a function, and of a line.  */

#include "config.h"

#include "etm2gcda/output/gcov/lcov-fixups.h"

#include <inttypes.h>
#include <string.h>

/* Each map's first key is a file.  */
struct survey
{
  struct pair_map starts;        /* Name -> first line.  */
  struct pair_map ends;          /* First line -> last line.  */
  struct pair_map ran, branched; /* Line -> not 0 if it did.  */
};

/* Return the end of the branch or call whose first way is FIRST.  */
static size_t
ways_end (const struct report_function *function, size_t first)
{
  size_t end = first + 1;
  while (end < function->ways.n && !function->ways.items[end].is_first)
    end++;
  return end;
}

/* Return whether the N WAYS are a branch, or a call that may throw.  */
static bool
is_branch (const struct report_way *ways, size_t n)
{
  return n > (ways->flags & GCNO_ARC_FAKE ? 2 : 1);
}

static void
survey_function (struct survey *survey, const struct report_function *function)
{
  uintptr_t file = (uintptr_t)function->file;
  uint64_t *start
      = pair_map_at (&survey->starts, file, (uintptr_t)function->name);
  *start = *start ? MIN (*start, function->line) : function->line;
  uint64_t *last = pair_map_at (&survey->ends, file, function->line);
  *last = MAX (*last, function->end_line);

  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct report_line *line = &function->lines.items[i];
      *pair_map_at (&survey->ran, (uintptr_t)line->file, line->line)
          |= line->count;
    }

  const struct report_way *ways = function->ways.items;
  for (size_t first = 0, end; first < function->ways.n; first = end)
    {
      end = ways_end (function, first);
      for (size_t i = first; i < end; i++)
        if (is_branch (&ways[first], end - first)
            && !(ways[i].flags & GCNO_ARC_FAKE))
          *pair_map_at (&survey->branched, (uintptr_t)ways[i].file,
                        ways[i].line)
              |= ways[i].count;
    }
}

static void
mend_function (const struct survey *survey, struct report_function *function,
               struct string_table *names)
{
  /* An optimised copy may have lost the code of its last lines.  */
  uintptr_t file = (uintptr_t)function->file;
  function->end_line = pair_map_get (&survey->ends, file, function->line);

  /* Names clash where the DWARF has no linkage name, as for a lambda.  */
  if (pair_map_get (&survey->starts, file, (uintptr_t)function->name)
      != function->line)
    {
      char *name = xasprintf ("%s:%" PRIu32, function->name, function->line);
      function->name = string_table_intern (names, name);
      free (name);
    }

  struct report_way *ways = function->ways.items;
  size_t n = 0;
  for (size_t first = 0, end; first < function->ways.n; first = end)
    {
      end = ways_end (function, first);
      file = (uintptr_t)ways[first].file;
      if (is_branch (&ways[first], end - first)
          && !pair_map_get (&survey->ran, file, ways[first].line)
                 != !pair_map_get (&survey->branched, file, ways[first].line))
        continue;
      memmove (&ways[n], &ways[first], (end - first) * sizeof *ways);
      n += end - first;
    }
  function->ways.n = n;
}

void
lcov_fixups_apply (struct report *reports, size_t n_reports,
                   struct string_table *names)
{
  struct survey survey = { 0 };
  for (size_t i = 0; i < n_reports; i++)
    for (size_t j = 0; j < reports[i].functions.n; j++)
      survey_function (&survey, &reports[i].functions.items[j]);
  for (size_t i = 0; i < n_reports; i++)
    for (size_t j = 0; j < reports[i].functions.n; j++)
      mend_function (&survey, &reports[i].functions.items[j], names);
  pair_map_fini (&survey.starts);
  pair_map_fini (&survey.ends);
  pair_map_fini (&survey.ran);
  pair_map_fini (&survey.branched);
}
