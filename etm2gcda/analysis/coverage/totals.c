/* The sums of the coverage model over its units.  They are counted as lcov
   counts them: a line once however many functions have it, and a function once
   however many units do.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/totals.h"

#include <string.h>

/* Return COVERAGE's file that has PATH, adding it if it is new.  */
static struct coverage_file *
file_at (struct coverage *coverage, const char *path)
{
  size_t index = index_map_intern (&coverage->file_of, pointer_key (path),
                                   coverage->files.n);
  if (index == coverage->files.n)
    VEC_PUSH (&coverage->files, (struct coverage_file){ .path = path });
  return &coverage->files.items[index];
}

/* Add LINE to its file.  LINE_OF leads from a file's pointer and a line's
   number to an index into that file's lines.  */
static void
add_line (struct coverage *coverage, struct index_map *line_of,
          const struct coverage_line *line)
{
  struct coverage_file *file = file_at (coverage, line->file);
  size_t index = index_map_intern_pair (line_of, pointer_key (line->file),
                                        line->line, file->lines.n);
  if (index == file->lines.n)
    VEC_PUSH (&file->lines, *line);
  else
    coverage_line_add (&file->lines.items[index], line);
}

/* Add FUNCTION to its file.  FUNCTION_OF leads from the pointers of a file and
   a name to an index into that file's functions.  */
static void
add_function (struct coverage *coverage, struct index_map *function_of,
              const struct coverage_function *function)
{
  struct coverage_file *file = file_at (coverage, function->file);
  size_t index = index_map_intern_pair (
      function_of, pointer_key (function->file), pointer_key (function->name),
      file->functions.n);
  if (index == file->functions.n)
    VEC_PUSH (&file->functions,
              (struct coverage_file_function){ function->name, function->line,
                                               0, CERTAINTY_NOT_LINKED });

  /* The copies of a function add up as those of a line do.  */
  struct coverage_file_function *entry = &file->functions.items[index];
  struct coverage_line sum
      = { .count = entry->calls, .certainty = entry->certainty };
  coverage_line_add (
      &sum, &(struct coverage_line){ .count = function->calls,
                                     .certainty = function->certainty });
  entry->calls = sum.count;
  entry->certainty = sum.certainty;
}

static void
add_ways (struct coverage *coverage, const struct coverage_function *function)
{
  const struct coverage_arc *arcs = function->arcs.items;
  for (size_t first = 0, end; first < function->arcs.n; first = end)
    {
      end = coverage_arcs_end (function, first);
      if (!coverage_arcs_branch (&arcs[first], end - first))
        continue;
      struct coverage_file *file = file_at (coverage, arcs[first].file);
      size_t start = file->ways.n;
      for (size_t i = first; i < end; i++)
        if (!(arcs[i].flags & GCNO_ARC_FAKE))
          VEC_PUSH (&file->ways, arcs[i]);
      file->ways.items[start].is_first = true;
    }
}

static int
compare_lines (const void *left, const void *right)
{
  const struct coverage_line *a = left, *b = right;
  return COMPARE (a->line, b->line);
}

static int
compare_functions (const void *left, const void *right)
{
  const struct coverage_file_function *a = left, *b = right;
  return a->line != b->line ? COMPARE (a->line, b->line)
                            : strcmp (a->name, b->name);
}

static int
compare_way_pointers (const void *left, const void *right)
{
  const struct coverage_arc *const *a = left, *const *b = right;
  return (*a)->line != (*b)->line ? COMPARE ((*a)->line, (*b)->line)
                                  : COMPARE (*a, *b);
}

/* Sort FILE's ways by line, and keep the order of those of one line.  */
static void
sort_ways (struct coverage_file *file)
{
  size_t n = file->ways.n;
  const struct coverage_arc **order = xcalloc (n, sizeof *order);
  for (size_t i = 0; i < n; i++)
    order[i] = &file->ways.items[i];
  sort_items (order, n, sizeof *order, compare_way_pointers);

  struct coverage_arc *sorted = xcalloc (n, sizeof *sorted);
  for (size_t i = 0; i < n; i++)
    sorted[i] = *order[i];
  free (order);
  free (file->ways.items);
  file->ways.items = sorted;
  file->ways.capacity = n;
}

/* Count one thing in the total of its FILE, and in that of the MODEL.  */
static void
count_in (struct coverage_total *file, struct coverage_total *model,
          enum certainty certainty, uint64_t count)
{
  file->all[certainty]++;
  file->ran[certainty] += count > 0;
  model->all[certainty]++;
  model->ran[certainty] += count > 0;
}

static void
finish_file (struct coverage *coverage, struct coverage_file *file)
{
  VEC_SORT (&file->lines, compare_lines);
  VEC_SORT (&file->functions, compare_functions);
  sort_ways (file);
  for (size_t i = 0; i < file->lines.n; i++)
    count_in (&file->line_total, &coverage->lines,
              file->lines.items[i].certainty, file->lines.items[i].count);
  for (size_t i = 0; i < file->ways.n; i++)
    count_in (&file->branch_total, &coverage->branches,
              file->ways.items[i].certainty, file->ways.items[i].count);
  for (size_t i = 0; i < file->functions.n; i++)
    count_in (&file->function_total, &coverage->functions,
              file->functions.items[i].certainty,
              file->functions.items[i].calls);
}

/* Make COVERAGE's files and totals from its units.  */
static void
add_up (struct coverage *coverage)
{
  struct index_map line_of = { 0 }, function_of = { 0 };
  for (size_t i = 0; i < coverage->units.n; i++)
    for (size_t j = 0; j < coverage->units.items[i].functions.n; j++)
      {
        const struct coverage_function *function
            = &coverage->units.items[i].functions.items[j];
        for (size_t k = 0; k < function->lines.n; k++)
          add_line (coverage, &line_of, &function->lines.items[k]);
        add_ways (coverage, function);
        add_function (coverage, &function_of, function);
      }
  for (size_t i = 0; i < coverage->files.n; i++)
    finish_file (coverage, &coverage->files.items[i]);
  index_map_fini (&line_of);
  index_map_fini (&function_of);
}

static void
zero_unobserved (struct coverage_function *function)
{
  for (size_t i = 0; i < function->lines.n; i++)
    if (function->lines.items[i].certainty != CERTAINTY_OBSERVED)
      {
        function->lines.items[i].count = 0;
        function->lines.items[i].has_unrun_code = false;
      }
  for (size_t i = 0; i < function->arcs.n; i++)
    if (function->arcs.items[i].certainty != CERTAINTY_OBSERVED)
      function->arcs.items[i].count = 0;
  if (function->certainty != CERTAINTY_OBSERVED)
    function->calls = function->unreturned = 0;
}

/* Give FILE the counts of STRICT, which has the same lines, ways and
   functions.  */
static void
take_counts (struct coverage_file *file, const struct coverage_file *strict)
{
  for (size_t i = 0; i < file->lines.n; i++)
    file->lines.items[i].count = strict->lines.items[i].count;
  for (size_t i = 0; i < file->ways.n; i++)
    file->ways.items[i].count = strict->ways.items[i].count;
  for (size_t i = 0; i < file->functions.n; i++)
    file->functions.items[i].calls = strict->functions.items[i].calls;
}

void
totals_add_up (struct coverage *coverage)
{
  add_up (coverage);
  if (!coverage->is_strict)
    return;

  for (size_t i = 0; i < coverage->units.n; i++)
    for (size_t j = 0; j < coverage->units.items[i].functions.n; j++)
      zero_unobserved (&coverage->units.items[i].functions.items[j]);

  /* The certainties and the totals remain those of the best estimate.  */
  struct coverage strict = { .units = coverage->units };
  add_up (&strict);
  for (size_t i = 0; i < strict.files.n; i++)
    {
      take_counts (&coverage->files.items[i], &strict.files.items[i]);
      coverage_file_fini (&strict.files.items[i]);
    }
  VEC_FINI (&strict.files);
  index_map_fini (&strict.file_of);
}
