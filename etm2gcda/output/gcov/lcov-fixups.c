/* The coverage model as the .gcno and .gcda files list it.  */

#include "config.h"

#include "etm2gcda/output/gcov/lcov-fixups.h"

#include <inttypes.h>

/* What all the copies of a function, or of a line, say together.  The first
   key of each map is a file.  */
struct survey
{
  const struct coverage *coverage;
  /* For each function's name, its lowest first line.  */
  struct pair_map starts;
  struct pair_map ends; /* For each first line, the highest last line.  */
  /* For each first line, this is not 0 if a function that starts there
     ran.  */
  struct pair_map called;
  /* For each line, this is not 0 if a branch on it ran.  */
  struct pair_map branched;
};

static void
survey_function (struct survey *survey,
                 const struct coverage_function *function)
{
  uint64_t file = pointer_key (function->file);
  uint64_t *start
      = pair_map_at (&survey->starts, file, pointer_key (function->name));
  *start = *start ? MIN (*start, function->line) : function->line;
  uint64_t *last = pair_map_at (&survey->ends, file, function->line);
  *last = MAX (*last, function->end_line);
  *pair_map_at (&survey->called, file, function->line) |= function->calls;

  const struct coverage_arc *arcs = function->arcs.items;
  for (size_t first = 0, end; first < function->arcs.n; first = end)
    {
      end = coverage_arcs_end (function, first);
      if (coverage_arcs_branch (&arcs[first], end - first))
        for (size_t i = first; i < end; i++)
          if (!(arcs[i].flags & GCNO_ARC_FAKE)
              && coverage_lists (survey->coverage, arcs[i].certainty))
            *pair_map_at (&survey->branched, pointer_key (arcs[i].file),
                          arcs[i].line)
                |= arcs[i].count;
    }
}

/* Return the sum of LINE of FILE over all functions, or NULL if a copy of it
   that has CERTAINTY is not listed.  If one copy is undecided and none ran,
   the 0 of the others would pass for the line's verdict.  */
static const struct coverage_line *
listed_sum (const struct coverage *coverage, const char *file, uint32_t line,
            enum certainty certainty)
{
  const struct coverage_line *sum
      = coverage_find_line (coverage_find_file (coverage, file), line);
  return coverage_lists (coverage, certainty)
                 && coverage_lists (coverage, sum->certainty)
             ? sum
             : NULL;
}

static void
copy_arcs (const struct survey *survey, struct coverage_function *copy,
           const struct coverage_function *function)
{
  const struct coverage_arc *arcs = function->arcs.items;
  for (size_t first = 0, end; first < function->arcs.n; first = end)
    {
      end = coverage_arcs_end (function, first);
      const struct coverage_arc *arc = &arcs[first];
      const struct coverage_line *sum = listed_sum (
          survey->coverage, arc->file, arc->line, arc->certainty);
      if (!sum
          || (coverage_arcs_branch (arc, end - first)
              && !sum->count
                     != !pair_map_get (&survey->branched,
                                       pointer_key (arc->file), arc->line)))
        continue;
      for (size_t i = first; i < end; i++)
        VEC_PUSH (&copy->arcs, arcs[i]);
    }
}

/* Return the first line in the extent of FUNCTION that ran, or 0.  */
static uint32_t
first_line_run (const struct coverage *coverage,
                const struct coverage_function *function)
{
  const struct coverage_file *file
      = coverage_find_file (coverage, function->file);
  for (size_t i = coverage_line_from (file, function->line);
       i < file->lines.n && file->lines.items[i].line <= function->end_line;
       i++)
    if (file->lines.items[i].count > 0)
      return file->lines.items[i].line;
  return 0;
}

/* Make the calls and the extent of COPY agree with the lines that ran, which
   may be those of another function: a lambda within it, or one that starts on
   its last line.  */
static void
fit_to_lines (const struct survey *survey, struct coverage_function *copy)
{
  uint32_t first_run = first_line_run (survey->coverage, copy);
  if (first_run == 0)
    copy->calls = copy->unreturned = 0;
  else if (!pair_map_get (&survey->called, pointer_key (copy->file),
                          copy->line))
    copy->end_line = MAX (copy->line, first_run - 1);
}

/* Add FUNCTION to UNIT, one of LISTING's, if it has a line to list.  */
static void
list_function (struct listing *listing, struct coverage_unit *unit,
               const struct survey *survey,
               const struct coverage_function *function)
{
  uint64_t file = pointer_key (function->file);
  struct coverage_function copy = {
    .name = function->name,
    .file = function->file,
    .line = function->line,
    .column = function->column,
    /* An optimised copy may have lost the code of its last lines.  */
    .end_line = pair_map_get (&survey->ends, file, function->line),
    .end_column = function->end_column,
    .calls = function->calls,
    .unreturned = function->unreturned,
  };
  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct coverage_line *line = &function->lines.items[i];
      if (listed_sum (survey->coverage, line->file, line->line,
                      line->certainty))
        VEC_PUSH (&copy.lines, *line);
    }
  if (copy.lines.n == 0)
    return;
  fit_to_lines (survey, &copy);
  copy_arcs (survey, &copy, function);
  for (size_t i = 0; i < function->decisions.n; i++)
    {
      const struct coverage_decision *decision = &function->decisions.items[i];
      if (listed_sum (survey->coverage, decision->file, decision->line,
                      CERTAINTY_OBSERVED))
        VEC_PUSH (&copy.decisions, *decision);
    }

  /* Names clash where the DWARF has no linkage name, as for a lambda.  */
  if (pair_map_get (&survey->starts, file, pointer_key (function->name))
      != function->line)
    {
      char *name = xasprintf ("%s:%" PRIu32, function->name, function->line);
      copy.name = string_table_intern (&listing->names, name);
      free (name);
    }
  VEC_PUSH (&unit->functions, copy);
}

void
listing_init (struct listing *listing, const struct coverage *coverage)
{
  const struct coverage_unit *units = coverage->units.items;
  struct survey survey = { .coverage = coverage };
  for (size_t i = 0; i < coverage->units.n; i++)
    for (size_t j = 0; j < units[i].functions.n; j++)
      survey_function (&survey, &units[i].functions.items[j]);

  *listing = (struct listing){ 0 };
  for (size_t i = 0; i < coverage->units.n; i++)
    {
      struct coverage_unit unit
          = { .path = units[i].path, .comp_dir = units[i].comp_dir };
      for (size_t j = 0; j < units[i].functions.n; j++)
        list_function (listing, &unit, &survey, &units[i].functions.items[j]);
      if (unit.functions.n > 0)
        VEC_PUSH (&listing->units, unit);
    }
  pair_map_fini (&survey.starts);
  pair_map_fini (&survey.ends);
  pair_map_fini (&survey.called);
  pair_map_fini (&survey.branched);
}

void
listing_fini (struct listing *listing)
{
  for (size_t i = 0; i < listing->units.n; i++)
    coverage_unit_fini (&listing->units.items[i]);
  VEC_FINI (&listing->units);
  string_table_fini (&listing->names);
}
