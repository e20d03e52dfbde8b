/* Building the coverage model from the images of a run: count each
   compilation unit, and keep what lies in the chosen source files.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/gather.h"

#include "etm2gcda/analysis/coverage/parallel.h"
#include "etm2gcda/analysis/coverage/selection.h"
#include "etm2gcda/analysis/coverage/totals.h"

struct gatherer
{
  const struct coverage_options *options;
  struct coverage *coverage;
  struct selection selection;
  struct source_texts texts;
  /* An absolute path's pointer -> an index into the model's units.
     Compilation units of one path, in one image or several, share one.  */
  struct index_map unit_of;
};

/* A toolchain's libraries name sources that few users have, and on which
   genhtml and gcovr would stop.  They are left out, unless the user chose the
   files or has no sources at all.  */
static bool
should_drop_absent (struct gatherer *g, const struct image_with_dwarf *images,
                    size_t n_images)
{
  if (g->options->keeps_absent || g->options->filter->includes.n > 0)
    return false;
  for (size_t i = 0; i < n_images; i++)
    for (size_t j = 0; j < images[i].source->units.n; j++)
      {
        const char *path = images[i].source->units.items[j]->path;
        if (selection_keeps (&g->selection, path)
            && selection_is_present (&g->selection, path))
          return true;
      }
  return false;
}

/* Move FUNCTION, of UNIT, into the model, or release it.  Return whether it
   was kept.  */
static bool
keep_function (struct gatherer *g, const struct source_unit *unit,
               struct coverage_function *function)
{
  struct coverage *coverage = g->coverage;
  if (function->is_artificial || !selection_apply (&g->selection, function))
    {
      coverage_function_fini (function);
      return false;
    }
  function->name = string_table_intern (&coverage->names, function->name);

  /* A unit of link-time optimisation has code of many sources.  */
  const char *path = source_unit_is_link_time (unit)
                         ? function->file
                         : selection_absolute (&g->selection, unit->path);
  size_t index
      = index_map_intern (&g->unit_of, pointer_key (path), coverage->units.n);
  if (index == coverage->units.n)
    VEC_PUSH (&coverage->units,
              (struct coverage_unit){ .path = path,
                                      .comp_dir = selection_absolute (
                                          &g->selection, unit->comp_dir) });
  VEC_PUSH (&coverage->units.items[index].functions, *function);
  return true;
}

/* Move RESULT's functions into the model, and release the rest of it.  */
static void
keep_unit (struct gatherer *g, struct unit_result *result)
{
  bool any_kept = false;
  for (size_t i = 0; i < result->report.functions.n; i++)
    any_kept
        |= keep_function (g, result->unit, &result->report.functions.items[i]);
  g->coverage->n_optimised_units += any_kept && result->has_estimates;
  VEC_FINI (&result->report.functions);
  string_table_fini (&result->names);
}

static bool
has_kept_row (struct gatherer *g, const struct source_unit *unit)
{
  for (size_t i = 0; i < unit->rows.n; i++)
    if (selection_keeps (&g->selection, unit->rows.items[i].file))
      return true;
  return false;
}

static bool
add_image (struct gatherer *g, const struct image_with_dwarf *image,
           struct diag *diag)
{
  struct source_image *source = image->source;
  VEC (struct unit_result) results = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < source->units.n; i++)
    {
      const struct source_unit *unit = source->units.items[i];
      ok = source_load_rows (source, unit, diag);
      if (ok && has_kept_row (g, unit))
        {
          ok = source_load_scopes (source, unit, diag);
          VEC_PUSH (&results, (struct unit_result){ .unit = unit });
        }
    }

  if (ok)
    parallel_count_units (results.items, results.n, image, &g->texts,
                          g->options->n_threads);
  for (size_t i = 0; i < results.n; i++)
    keep_unit (g, &results.items[i]);
  VEC_FINI (&results);
  return ok;
}

struct coverage *
coverage_gather (const struct image_with_dwarf *images, size_t n_images,
                 const struct coverage_options *options, struct diag *diag)
{
  struct coverage *coverage = xcalloc (1, sizeof *coverage);
  struct gatherer g = { .options = options, .coverage = coverage };
  selection_init (&g.selection, options->filter, &coverage->paths);
  g.selection.drops_absent = should_drop_absent (&g, images, n_images);

  bool ok = true;
  for (size_t i = 0; ok && i < n_images; i++)
    ok = add_image (&g, &images[i], diag);
  if (ok)
    {
      coverage->is_strict = options->strict;
      totals_add_up (coverage);
      for (size_t i = 0; i < coverage->files.n; i++)
        coverage->files.items[i].is_present = selection_is_present (
            &g.selection, coverage->files.items[i].path);
      coverage->n_absent_sources = selection_warn (&g.selection, diag);
    }

  index_map_fini (&g.unit_of);
  selection_fini (&g.selection);
  source_texts_fini (&g.texts);
  if (ok)
    return coverage;
  coverage_free (coverage);
  return NULL;
}
