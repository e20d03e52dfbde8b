/* Building the coverage model from the images of a run: count each
   compilation unit, and keep what lies in the chosen source files.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/gather.h"

#include "etm2gcda/analysis/coverage/codeless.h"
#include "etm2gcda/analysis/coverage/parallel.h"
#include "etm2gcda/analysis/coverage/selection.h"
#include "etm2gcda/analysis/coverage/totals.h"

struct gatherer
{
  const struct coverage_options *options;
  struct coverage *coverage;
  struct selection selection;
  /* The index in the model's units for each absolute path's pointer.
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
  if (function->is_artificial
      || (g->options->linked_only
          && function->certainty == CERTAINTY_NOT_LINKED)
      || !selection_apply (&g->selection, function))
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
  struct coverage_unit *unit = &result->report.unit;
  bool any_kept = false;
  unit_report_reconcile (&result->report);
  for (size_t i = 0; i < unit->functions.n; i++)
    any_kept |= keep_function (g, result->unit, &unit->functions.items[i]);
  g->coverage->n_optimised_units += any_kept && result->has_estimates;
  unit->functions.n = 0;
  unit_report_fini (&result->report);
}

/* Return whether the report is to have a line of ROWS.  */
static bool
has_wanted_row (struct gatherer *g, const source_rows *rows)
{
  bool found = false;
  for (size_t i = 0; i < rows->n && !found; i++)
    if (i == 0 || rows->items[i].file != rows->items[i - 1].file)
      found = selection_wants (&g->selection, rows->items[i].file);
  return found;
}

/* Return whether UNIT, whose rows are loaded, may have lines for the report.
   With link-time optimisation, the unit of a source file has functions but no
   rows.  */
static bool
is_wanted (struct gatherer *g, const struct source_unit *unit)
{
  if (unit->rows.n == 0 && selection_keeps (&g->selection, unit->path)
      && selection_is_present (&g->selection, unit->path))
    return true;
  return has_wanted_row (g, &unit->rows)
         || (!g->options->linked_only
             && has_wanted_row (g, &unit->discarded_rows));
}

/* Count the N UNITS of IMAGE, and add them to the model.  */
static void
add_units (struct gatherer *g, const struct image_with_dwarf *image,
           const struct source_unit *const *units, size_t n)
{
  struct source_files files;
  struct unit_result *results = xcalloc (n, sizeof *results);
  for (size_t i = 0; i < n; i++)
    results[i].unit = units[i];
  source_files_init (&files, units, n);
  source_mark_folded (image->source);
  parallel_count_units (results, n, image, &files, g->options->n_threads);
  codeless_add (results, n, &files);
  for (size_t i = 0; i < n; i++)
    keep_unit (g, &results[i]);
  for (size_t i = 0; i < files.files.n; i++)
    if (files.files.items[i].is_changed)
      selection_note_changed (&g->selection, files.files.items[i].path);
  source_files_fini (&files);
  free (results);
}

static bool
add_image (struct gatherer *g, const struct image_with_dwarf *image,
           struct diag *diag)
{
  struct source_image *source = image->source;
  VEC (const struct source_unit *) units = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < source->units.n; i++)
    {
      const struct source_unit *unit = source->units.items[i];
      /* Its headers may be present, but it is no part of the user's program.
       */
      if (selection_drops_library (&g->selection, unit->path))
        continue;
      ok = source_load_rows (source, unit, diag);
      if (ok && is_wanted (g, unit))
        {
          ok = source_load_scopes (source, unit, diag);
          VEC_PUSH (&units, unit);
        }
    }
  if (ok)
    add_units (g, image, units.items, units.n);
  VEC_FINI (&units);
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
        {
          struct coverage_file *file = &coverage->files.items[i];
          file->is_present = selection_is_present (&g.selection, file->path);
          file->is_changed = selection_is_changed (&g.selection, file->path);
        }
      coverage->n_absent_sources = selection_warn (&g.selection, diag);
    }

  index_map_fini (&g.unit_of);
  selection_fini (&g.selection);
  if (ok)
    return coverage;
  coverage_free (coverage);
  return NULL;
}
