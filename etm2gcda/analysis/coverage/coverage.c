/* The coverage model.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/coverage.h"

void
coverage_function_fini (struct coverage_function *function)
{
  VEC_FINI (&function->lines);
  VEC_FINI (&function->arcs);
  VEC_FINI (&function->decisions);
  VEC_FINI (&function->ranges);
}

void
coverage_unit_fini (struct coverage_unit *unit)
{
  for (size_t i = 0; i < unit->functions.n; i++)
    coverage_function_fini (&unit->functions.items[i]);
  VEC_FINI (&unit->functions);
}

void
coverage_file_fini (struct coverage_file *file)
{
  VEC_FINI (&file->lines);
  VEC_FINI (&file->functions);
  VEC_FINI (&file->ways);
}

void
coverage_free (struct coverage *coverage)
{
  if (!coverage)
    return;
  for (size_t i = 0; i < coverage->units.n; i++)
    coverage_unit_fini (&coverage->units.items[i]);
  for (size_t i = 0; i < coverage->files.n; i++)
    coverage_file_fini (&coverage->files.items[i]);
  VEC_FINI (&coverage->units);
  VEC_FINI (&coverage->files);
  string_table_fini (&coverage->paths);
  string_table_fini (&coverage->names);
  index_map_fini (&coverage->file_of);
  free (coverage);
}

const char *
certainty_name (enum certainty certainty)
{
  static const char *const names[N_CERTAINTIES]
      = { "observed", "inferred", "undecided", "not linked" };
  return names[certainty];
}

/* Return the rank of LINE among its copies.  The copy with the highest rank
 says how the verdict on their sum is known.  */
static int
verdict_rank (const struct coverage_line *line)
{
  if (line->count > 0)
    return line->certainty == CERTAINTY_OBSERVED ? 5 : 4;
  return line->certainty == CERTAINTY_NOT_LINKED ? 0
                                                 : 1 + (int)line->certainty;
}

void
coverage_line_add (struct coverage_line *sum, const struct coverage_line *copy)
{
  if (verdict_rank (copy) > verdict_rank (sum))
    sum->certainty = copy->certainty;
  sum->count += MIN (copy->count, UINT64_MAX - sum->count);
  sum->has_unrun_code |= copy->has_unrun_code;
  sum->is_exceptional &= copy->is_exceptional;
}

size_t
coverage_arcs_end (const struct coverage_function *function, size_t first)
{
  size_t end = first + 1;
  while (end < function->arcs.n && !function->arcs.items[end].is_first)
    end++;
  return end;
}

bool
coverage_arcs_branch (const struct coverage_arc *arcs, size_t n)
{
  return n > (arcs->flags & GCNO_ARC_FAKE ? 2 : 1);
}

const struct coverage_file *
coverage_find_file (const struct coverage *coverage, const char *path)
{
  size_t index = index_map_get (&coverage->file_of, pointer_key (path));
  size_t number;
  if (index == NO_INDEX && string_table_find (&coverage->paths, path, &number))
    index
        = index_map_get (&coverage->file_of,
                         pointer_key (coverage->paths.strings.items[number]));
  return index == NO_INDEX ? NULL : &coverage->files.items[index];
}

static int
compare_line_with (const void *item, const void *key)
{
  return COMPARE (((const struct coverage_line *)item)->line,
                  *(const uint32_t *)key);
}

size_t
coverage_line_from (const struct coverage_file *file, uint32_t line)
{
  return VEC_LOWER_BOUND (&file->lines, &line, compare_line_with);
}

const struct coverage_line *
coverage_find_line (const struct coverage_file *file, uint32_t line)
{
  if (!file)
    return NULL;
  size_t index = coverage_line_from (file, line);
  return index < file->lines.n && file->lines.items[index].line == line
             ? &file->lines.items[index]
             : NULL;
}

uint64_t
coverage_n_all (const struct coverage_total *total)
{
  uint64_t sum = 0;
  for (int i = 0; i < N_CERTAINTIES; i++)
    sum += total->all[i];
  return sum;
}

uint64_t
coverage_n_listed (const struct coverage *coverage,
                   const struct coverage_total *total)
{
  return coverage_n_all (total)
         - (coverage->is_strict ? 0 : total->all[CERTAINTY_UNDECIDED]);
}

uint64_t
coverage_n_run (const struct coverage *coverage,
                const struct coverage_total *total)
{
  return total->ran[CERTAINTY_OBSERVED]
         + (coverage->is_strict ? 0 : total->ran[CERTAINTY_INFERRED]);
}

uint64_t
coverage_n_run_at_most (const struct coverage_total *total)
{
  return total->ran[CERTAINTY_OBSERVED] + total->all[CERTAINTY_INFERRED]
         + total->all[CERTAINTY_UNDECIDED];
}
