/* The coverage model that the outputs of a run share, and its summary.  */

#include "config.h"

#include "etm2gcda/output/gcov/model.h"

#include <inttypes.h>

#include "etm2gcda/analysis/coverage/gather.h"
#include "etm2gcda/output/gcov/conditions.h"
#include "etm2gcda/output/images-with-dwarf.h"
#include "gcov-io/support/phrase.h"

static json_t *
total_to_json (const struct coverage *coverage,
               const struct coverage_total *total)
{
  static const char *const members[N_CERTAINTIES]
      = { "observed", "inferred", "undecided", "not_linked" };
  json_t *object = json_object ();
  json_object_set_new (object, "total", json_count (coverage_n_all (total)));
  json_object_set_new (object, "listed",
                       json_count (coverage_n_listed (coverage, total)));
  json_object_set_new (object, "run",
                       json_count (coverage_n_run (coverage, total)));
  json_object_set_new (object, "run_at_least",
                       json_count (total->ran[CERTAINTY_OBSERVED]));
  json_object_set_new (object, "run_at_most",
                       json_count (coverage_n_run_at_most (total)));
  for (int i = 0; i < N_CERTAINTIES; i++)
    json_object_set_new (object, members[i], json_count (total->all[i]));
  return object;
}

/* Note TOTAL, which counts the things that PLURAL names, as in "lines: 63.6%
   of 1,200 ran (58.0% to 66.1%); 88.0% observed, 9.5% inferred, ...".  */
static void
note_total (const struct coverage *coverage, const char *plural,
            const struct coverage_total *total, struct diag *diag)
{
  uint64_t all = coverage_n_all (total);
  if (all == 0)
    return;

  struct phrase range = { "" }, shares = { "" };
  if (coverage_n_run_at_most (total) > total->ran[CERTAINTY_OBSERVED])
    snprintf (range.text, sizeof range.text, " (truly %.1f%% to %.1f%%)",
              percent (total->ran[CERTAINTY_OBSERVED], all),
              percent (coverage_n_run_at_most (total), all));
  for (int i = 0, length = 0; i < N_CERTAINTIES; i++)
    if (total->all[i] > 0)
      length += snprintf (shares.text + length, sizeof shares.text - length,
                          "%s%.1f%% %s", length ? ", " : "",
                          percent (total->all[i], all), certainty_name (i));
  diag_note (diag, "%s: %" PRIu64 " of %" PRIu64 " ran, %.1f%%%s; %s", plural,
             coverage_n_run (coverage, total),
             coverage_n_listed (coverage, total),
             percent (coverage_n_run (coverage, total),
                      coverage_n_listed (coverage, total)),
             range.text, shares.text);
}

static void
summarise (const struct coverage *coverage, json_t *stats, struct diag *diag)
{
  json_t *object = json_object ();
  json_object_set_new (object, "strict", json_boolean (coverage->is_strict));
  json_object_set_new (object, "lines",
                       total_to_json (coverage, &coverage->lines));
  json_object_set_new (object, "branches",
                       total_to_json (coverage, &coverage->branches));
  json_object_set_new (object, "functions",
                       total_to_json (coverage, &coverage->functions));
  json_t *changed = json_array ();
  for (size_t i = 0; i < coverage->files.n; i++)
    if (coverage->files.items[i].is_changed)
      json_array_append_new (changed,
                             json_text (coverage->files.items[i].path));
  json_object_set_new (object, "changed_sources", changed);
  json_object_set_new (stats, "coverage", object);

  note_total (coverage, "lines", &coverage->lines, diag);
  note_total (coverage, "branches", &coverage->branches, diag);
  note_total (coverage, "functions", &coverage->functions, diag);
}

const struct coverage *
output_coverage (struct output *out, struct diag *diag)
{
  if (out->coverage)
    return out->coverage;

  const struct path_filter *filter = &out->options->filter;
  struct coverage_options options = { .filter = filter,
                                      .strict = out->options->strict,
                                      .linked_only = out->options->linked_only,
                                      .n_threads = out->n_threads };
  struct images_with_dwarf images = { 0 };
  struct coverage *coverage
      = images_with_dwarf_open (&images, out, diag)
            ? coverage_gather (images.all.items, images.all.n, &options, diag)
            : NULL;
  struct undecided_outcomes undecided;
  if (coverage && out->options->conditions
      && !conditions_add (coverage, images.all.items, images.all.n, &undecided,
                          diag))
    {
      coverage_free (coverage);
      coverage = NULL;
    }
  VEC_FINI (&images.all);
  if (coverage && coverage->units.n == 0)
    {
      diag_error (diag, filter->includes.n || filter->excludes.n
                            ? "--include and --exclude leave no source file "
                              "that has code"
                            : "the debug information has no line with code; "
                              "rebuild with -g");
      coverage_free (coverage);
      return NULL;
    }
  if (coverage)
    summarise (coverage, out->stats, diag);
  if (coverage && coverage->has_conditions)
    conditions_summarise (coverage, &undecided, out->stats, diag);
  return out->coverage = coverage;
}
