/* --gcov: a .gcno and a .gcda for each unit of the coverage model.  */

#include "config.h"

#include "etm2gcda/output/gcc-version.h"
#include "etm2gcda/output/gcov/conditions.h"
#include "etm2gcda/output/gcov/folder.h"
#include "etm2gcda/output/gcov/lcov-fixups.h"
#include "etm2gcda/output/gcov/model.h"

static void
add_stats (const struct coverage *coverage, const struct listing *listing,
           json_t *all_stats)
{
  size_t n_functions = 0, n_run = 0;
  for (size_t i = 0; i < listing->units.n; i++)
    for (size_t j = 0; j < listing->units.items[i].functions.n; j++)
      {
        n_functions++;
        n_run += listing->units.items[i].functions.items[j].calls > 0;
      }

  json_t *stats = json_object ();
  json_object_set_new (stats, "units", json_count (listing->units.n));
  json_object_set_new (stats, "optimised_units",
                       json_count (coverage->n_optimised_units));
  json_object_set_new (stats, "functions", json_count (n_functions));
  json_object_set_new (stats, "functions_run", json_count (n_run));
  json_object_set_new (
      stats, "lines",
      json_count (coverage_n_listed (coverage, &coverage->lines)));
  json_object_set_new (
      stats, "lines_run",
      json_count (coverage_n_run (coverage, &coverage->lines)));
  json_object_set_new (stats, "undecided_lines",
                       json_count (coverage->lines.all[CERTAINTY_UNDECIDED]));
  json_object_set_new (stats, "absent_sources",
                       json_count (coverage->n_absent_sources));
  json_object_set_new (all_stats, "gcov", stats);
}

bool
output_gcov (struct output *out, const char *path, struct diag *diag)
{
  const struct coverage *coverage = output_coverage (out, diag);
  struct gcc_version version;
  if (!coverage || !gcc_version_choose (out, true, &version, diag)
      || !conditions_check_version (coverage, version, diag))
    return false;

  struct listing listing;
  listing_init (&listing, coverage);
  add_stats (coverage, &listing, out->stats);
  bool ok
      = folder_write (out->staging, path, listing.units.items, listing.units.n,
                      gcov_version_word (version.major, version.minor), diag);
  listing_fini (&listing);
  return ok;
}
