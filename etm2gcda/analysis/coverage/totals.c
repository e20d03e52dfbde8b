/* The sums of the coverage model over its units.  They are counted as lcov
   counts them: a line once however many functions have it, and a function once
   however many units do.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/totals.h"

static void
count_in (struct coverage_total *total, enum certainty certainty,
          uint64_t count)
{
  total->all[certainty]++;
  total->ran[certainty] += count > 0;
}

/* Add LINE to its file.  LINE_OF leads from a file's pointer and a line's
   number to an index into that file's lines.  */
static void
add_to_file (struct coverage *coverage, struct index_map *line_of,
             const struct coverage_line *line)
{
  size_t index = index_map_intern (
      &coverage->file_of, pointer_key (line->file), coverage->files.n);
  if (index == coverage->files.n)
    VEC_PUSH (&coverage->files, (struct coverage_file){ .path = line->file });

  struct coverage_file *file = &coverage->files.items[index];
  index = index_map_intern_pair (line_of, pointer_key (line->file), line->line,
                                 file->lines.n);
  if (index == file->lines.n)
    VEC_PUSH (&file->lines, *line);
  else
    coverage_line_add (&file->lines.items[index], line);
}

static int
compare_lines (const void *left, const void *right)
{
  const struct coverage_line *a = left, *b = right;
  return COMPARE (a->line, b->line);
}

static void
count_branches (struct coverage *coverage,
                const struct coverage_function *function)
{
  const struct coverage_arc *arcs = function->arcs.items;
  for (size_t first = 0, end; first < function->arcs.n; first = end)
    {
      end = coverage_arcs_end (function, first);
      if (coverage_arcs_branch (&arcs[first], end - first))
        for (size_t i = first; i < end; i++)
          if (!(arcs[i].flags & GCNO_ARC_FAKE))
            count_in (&coverage->branches, arcs[i].certainty, arcs[i].count);
    }
}

void
totals_add_up (struct coverage *coverage)
{
  struct index_map line_of = { 0 }, function_of = { 0 };
  /* The calls of each function, in the form of a line.  */
  VEC (struct coverage_line) calls = { 0 };
  for (size_t i = 0; i < coverage->units.n; i++)
    for (size_t j = 0; j < coverage->units.items[i].functions.n; j++)
      {
        const struct coverage_function *function
            = &coverage->units.items[i].functions.items[j];
        for (size_t k = 0; k < function->lines.n; k++)
          add_to_file (coverage, &line_of, &function->lines.items[k]);
        count_branches (coverage, function);

        struct coverage_line copy
            = { .count = function->calls, .certainty = function->certainty };
        size_t index = index_map_intern_pair (
            &function_of, pointer_key (function->file),
            pointer_key (function->name), calls.n);
        if (index == calls.n)
          VEC_PUSH (&calls, copy);
        else
          coverage_line_add (&calls.items[index], &copy);
      }

  for (size_t i = 0; i < calls.n; i++)
    count_in (&coverage->functions, calls.items[i].certainty,
              calls.items[i].count);
  for (size_t i = 0; i < coverage->files.n; i++)
    {
      struct coverage_file *file = &coverage->files.items[i];
      VEC_SORT (&file->lines, compare_lines);
      for (size_t j = 0; j < file->lines.n; j++)
        count_in (&coverage->lines, file->lines.items[j].certainty,
                  file->lines.items[j].count);
    }
  VEC_FINI (&calls);
  index_map_fini (&line_of);
  index_map_fini (&function_of);
}

static void
zero_unobserved (struct coverage_line *lines, size_t n)
{
  for (size_t i = 0; i < n; i++)
    if (lines[i].certainty != CERTAINTY_OBSERVED)
      {
        lines[i].count = 0;
        lines[i].has_unrun_code = false;
      }
}

void
totals_make_strict (struct coverage *coverage)
{
  coverage->is_strict = true;
  for (size_t i = 0; i < coverage->files.n; i++)
    {
      struct coverage_file *file = &coverage->files.items[i];
      for (size_t j = 0; j < file->lines.n; j++)
        file->lines.items[j].count = 0;
    }

  for (size_t i = 0; i < coverage->units.n; i++)
    for (size_t j = 0; j < coverage->units.items[i].functions.n; j++)
      {
        struct coverage_function *function
            = &coverage->units.items[i].functions.items[j];
        zero_unobserved (function->lines.items, function->lines.n);
        for (size_t k = 0; k < function->lines.n; k++)
          {
            const struct coverage_line *line = &function->lines.items[k];
            struct coverage_file *file = &coverage->files.items[index_map_get (
                &coverage->file_of, pointer_key (line->file))];
            file->lines
                .items[VEC_LOWER_BOUND (&file->lines, line, compare_lines)]
                .count
                += line->count;
          }
        for (size_t k = 0; k < function->arcs.n; k++)
          if (function->arcs.items[k].certainty != CERTAINTY_OBSERVED)
            function->arcs.items[k].count = 0;
        if (function->certainty != CERTAINTY_OBSERVED)
          function->calls = function->unreturned = 0;
      }
}
