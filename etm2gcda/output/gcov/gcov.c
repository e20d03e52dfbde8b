/* --gcov: a .gcno and a .gcda for each compilation unit, from the binary
   alone.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/parallel.h"
#include "etm2gcda/analysis/coverage/selection.h"
#include "etm2gcda/output/gcc-version.h"
#include "etm2gcda/output/gcov/folder.h"
#include "etm2gcda/output/gcov/lcov-fixups.h"
#include "etm2gcda/output/images-with-dwarf.h"

struct coverage
{
  struct output *out;
  struct images_with_dwarf images;
  struct selection selection;
  struct source_texts texts;
  struct string_table names;

  /* One for each path.  Units of one path, in one image or several, share.  */
  VEC (struct report) reports;
  struct pair_map report_of; /* An absolute path and 0 -> 1 + index.  */

  size_t n_functions, n_functions_run, n_undecided, n_optimised_units;
};

/* A toolchain's libraries name sources that few users have, and on which
   genhtml and gcovr would stop.  They are left out, unless the user chose the
   files or has no sources at all.  */
static bool
should_drop_absent (struct coverage *c)
{
  if (c->out->options->filter.includes.n > 0)
    return false;
  for (size_t i = 0; i < c->images.all.n; i++)
    {
      const struct source_image *source = c->images.all.items[i].source;
      for (size_t j = 0; j < source->units.n; j++)
        {
          const char *path = source->units.items[j]->path;
          if (selection_keeps (&c->selection, path)
              && selection_is_present (&c->selection, path))
            return true;
        }
    }
  return false;
}

static struct report *
report_for (struct coverage *c, const char *path, const char *comp_dir)
{
  uint64_t *slot = pair_map_at (&c->report_of, (uintptr_t)path, 0);
  if (*slot == 0)
    {
      VEC_PUSH (&c->reports, (struct report){ .path = path,
                                              .comp_dir = selection_absolute (
                                                  &c->selection, comp_dir) });
      *slot = c->reports.n;
    }
  return &c->reports.items[*slot - 1];
}

/* Move FUNCTION, of UNIT, to its report, or release it.  */
static void
file_function (struct coverage *c, const struct source_unit *unit,
               struct report_function *function)
{
  if (function->is_made_up || !selection_apply (&c->selection, function))
    {
      report_function_fini (function);
      return;
    }

  function->name = string_table_intern (&c->names, function->name);
  c->n_functions++;
  c->n_functions_run += function->calls > 0;

  /* A unit of link-time optimisation has code of many sources.  */
  const char *path = source_unit_is_link_time (unit)
                         ? function->file
                         : selection_absolute (&c->selection, unit->path);
  struct report *report = report_for (c, path, unit->comp_dir);
  VEC_PUSH (&report->functions, *function);
}

static bool
has_kept_row (struct coverage *c, const struct source_unit *unit)
{
  for (size_t i = 0; i < unit->rows.n; i++)
    if (selection_keeps (&c->selection, unit->rows.items[i].file))
      return true;
  return false;
}

/* Move COVERAGE's functions to their reports, and release the rest of it.  */
static void
file_unit (struct coverage *c, struct unit_coverage *coverage)
{
  size_t n_before = c->n_functions;
  for (size_t i = 0; i < coverage->report.functions.n; i++)
    file_function (c, coverage->unit, &coverage->report.functions.items[i]);
  if (c->n_functions > n_before)
    {
      c->n_undecided += coverage->n_undecided;
      c->n_optimised_units += coverage->has_estimates;
    }
  VEC_FINI (&coverage->report.functions);
  string_table_fini (&coverage->names);
}

static bool
add_image (struct coverage *c, const struct image_with_dwarf *image,
           struct diag *diag)
{
  struct source_image *source = image->source;
  VEC (struct unit_coverage) units = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < source->units.n; i++)
    {
      const struct source_unit *unit = source->units.items[i];
      ok = source_load_rows (source, unit, diag);
      if (ok && has_kept_row (c, unit))
        {
          ok = source_load_scopes (source, unit, diag);
          VEC_PUSH (&units, (struct unit_coverage){ .unit = unit });
        }
    }

  if (ok)
    crew_count (units.items, units.n, image, &c->texts, c->out->n_threads);
  for (size_t i = 0; i < units.n; i++)
    file_unit (c, &units.items[i]);
  VEC_FINI (&units);
  return ok;
}

static bool
write_reports (struct coverage *c, const char *folder,
               struct gcc_version version, struct diag *diag)
{
  if (c->reports.n == 0)
    return diag_error (diag, c->out->options->filter.includes.n
                                     || c->out->options->filter.excludes.n
                                 ? "--include and --exclude leave no source "
                                   "file that has code"
                                 : "the debug information has no line with "
                                   "code; rebuild with -g");

  lcov_fixups_apply (c->reports.items, c->reports.n, &c->names);
  size_t n_absent = selection_warn (&c->selection, diag);
  if (c->n_undecided > 0)
    diag_note (diag,
               "optimised code does not tell whether %zu line%s ran; the "
               "coverage leaves %s out",
               c->n_undecided, c->n_undecided == 1 ? "" : "s",
               c->n_undecided == 1 ? "it" : "them");
  json_t *stats = json_object ();
  json_object_set_new (stats, "units", json_count (c->reports.n));
  json_object_set_new (stats, "optimised_units",
                       json_count (c->n_optimised_units));
  json_object_set_new (stats, "functions", json_count (c->n_functions));
  json_object_set_new (stats, "functions_run",
                       json_count (c->n_functions_run));
  json_object_set_new (stats, "undecided_lines", json_count (c->n_undecided));
  json_object_set_new (stats, "absent_sources", json_count (n_absent));
  json_object_set_new (c->out->stats, "gcov", stats);
  return folder_write (c->out->staging, folder, c->reports.items, c->reports.n,
                       gcov_version_word (version.major, version.minor), diag);
}

bool
output_gcov (struct output *out, const char *path, struct diag *diag)
{
  struct coverage c
      = { .out = out, .selection.filter = &out->options->filter };
  struct gcc_version version;
  bool ok = images_with_dwarf_open (&c.images, out, diag)
            && gcc_version_choose (out, true, &version, diag);
  c.selection.drops_absent = ok && should_drop_absent (&c);
  for (size_t i = 0; ok && i < c.images.all.n; i++)
    ok = add_image (&c, &c.images.all.items[i], diag);
  ok = ok && write_reports (&c, path, version, diag);

  for (size_t i = 0; i < c.reports.n; i++)
    report_fini (&c.reports.items[i]);
  VEC_FINI (&c.reports);
  VEC_FINI (&c.images.all);
  pair_map_fini (&c.report_of);
  selection_fini (&c.selection);
  source_texts_fini (&c.texts);
  string_table_fini (&c.names);
  return ok;
}
