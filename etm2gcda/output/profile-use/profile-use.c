/* --profile-use: a .gcda for gcc -fprofile-use beside each .gcno of a side
   build.  */

#include "config.h"

#include "etm2gcda/analysis/notes/notes-files.h"
#include "etm2gcda/analysis/samples/estimates.h"
#include "etm2gcda/output/output.h"
#include "etm2gcda/output/profile-use/outcomes.h"
#include "gcov-io/gcda.h"

enum
{
  /* Earlier releases lay the counters of indirect calls out otherwise.  */
  GCC_FIRST_WITH_CALLEE_LISTS = 11
};

/* Add to SURVEY each of PARTS that ran and has debug information.  */
static bool
survey_images (struct survey *survey, struct output *out,
               const struct estimates *parts, struct diag *diag)
{
  bool has_counts = false, has_source = false;
  for (size_t i = 0; i < parts->parts.n; i++)
    {
      const struct image_profile *part = parts->parts.items[i];
      if (part->spans.n == 0)
        continue;
      has_counts = true;
      if (part->is_estimate && !estimate_is_smoothed (part))
        {
          diag_error_in (diag, part->path,
                         "--profile-use needs the Arm code of this image");
          continue;
        }
      bool is_absent = false;
      struct image_with_dwarf image
          = { part,
              source_set_open (out->sources, part->image, &is_absent, diag) };
      if (image.source ? !survey_add_image (survey, &image, diag) : !is_absent)
        return false;
      has_source |= image.source != NULL;
    }
  if (!has_counts)
    return diag_error (diag, "--profile-use: the profile would be empty, "
                             "because no instruction was counted");
  return has_source;
}

/* Fail unless something of SURVEY's side build, which is in FOLDER, ran.  */
static bool
check_something_ran (const struct survey *survey, const char *folder,
                     struct diag *diag)
{
  if (survey->n_aligned > 0)
    return true;
  if (survey->n_unaligned > 0)
    return diag_error_in (diag, folder,
                          "the traced program has no statement markers, which "
                          "--profile-use needs; build it with GCC, "
                          "optimisation and -g");
  return diag_error_in (diag, folder,
                        "the side build has none of the functions that ran%s%s"
                        "; make it from the sources of the traced program",
                        survey->hottest_foreign ? ", such as " : "",
                        survey->hottest_foreign ? survey->hottest_foreign
                                                : "");
}

static void
add_counters (struct gcda_function *function, unsigned kind,
              const uint64_t *values, size_t n)
{
  uint64_t *counters = gcda_add_counters (function, kind, n);
  for (size_t i = 0; i < n; i++)
    counters[i] = values[i];
}

/* Fill in DATA, the data file of UNIT.  */
static void
fill_data (struct gcda *data, const struct side_unit *unit,
           const struct arc_counts *counts)
{
  /* GCC calls a block hot by its share of the whole program's SUM_MAX.  */
  *data = (struct gcda){ .version = unit->version,
                         .stamp = unit->stamp,
                         .checksum = unit->checksum,
                         .big_endian = unit->big_endian,
                         .has_summary = true,
                         .runs = 1,
                         .sum_max = counts->largest };
  for (size_t i = 0; i < unit->graphs.n; i++)
    {
      const struct side_graph *graph = unit->graphs.items[i];
      const struct function_counts *own = &counts->functions[graph->index];
      if (own->outcome > OUTCOME_NEVER_RAN)
        continue;
      struct gcda_function *function = gcda_add_function (
          data, graph->ident, unit->line_checksums.items[i],
          graph->cfg_checksum);
      add_counters (function, GCDA_COUNTER_ARCS, own->arcs.items, own->arcs.n);
      if (own->indirect_calls.n == 0
          || gcov_version_major (unit->version) < GCC_FIRST_WITH_CALLEE_LISTS)
        continue;
      /* GCC 12 crashes if it has callees, and no list of the commonest values
         for two divisions.  So each gets an empty list, which is two 0s.  */
      if (graph->n_other_counters > 0)
        gcda_add_counters (function, gcda_counter_kind (unit->version, "topn"),
                           2 * graph->n_other_counters);
      add_counters (function,
                    gcda_counter_kind (unit->version, "indirect_call"),
                    own->indirect_calls.items, own->indirect_calls.n);
    }
}

/* Stage the data file of UNIT.  */
static bool
write_unit (struct output *out, const struct side_unit *unit,
            const struct arc_counts *counts, struct diag *diag)
{
  struct gcda data;
  size_t size;
  fill_data (&data, unit, counts);
  uint8_t *bytes = gcda_write (&data, &size);
  char *path = notes_files_data_path (unit->path);
  bool ok = staging_write_within (out->staging, path, bytes, size, diag);
  free (path);
  free (bytes);
  gcda_fini (&data);
  return ok;
}

static bool
write_units (struct output *out, struct survey *survey, struct diag *diag)
{
  const struct side_build *build = survey->build;
  struct arc_counts counts;
  arc_counts_init (&counts, survey);
  bool ok = true;
  size_t n_files = 0;
  for (size_t i = 0; ok && i < build->units.n; i++)
    if (survey_has_unit (survey, &build->units.items[i]))
      {
        ok = write_unit (out, &build->units.items[i], &counts, diag);
        n_files++;
      }
  if (ok)
    json_object_set_new (out->stats, "profile_use",
                         outcomes_report (survey, &counts, n_files, diag));
  arc_counts_fini (&counts);
  return ok;
}

bool
output_profile_use (struct output *out, const char *path, struct diag *diag)
{
  struct side_build build = { 0 };
  struct estimates parts = { 0 };
  struct survey survey;
  bool ok = side_build_read (&build, path, diag);
  survey_init (&survey, &build);
  ok = ok
       && estimates_init (&parts, out->profile, out->sources,
                          out->options->event, diag)
       && survey_images (&survey, out, &parts, diag)
       && check_something_ran (&survey, path, diag)
       && write_units (out, &survey, diag);
  survey_fini (&survey);
  estimates_fini (&parts);
  side_build_fini (&build);
  return ok;
}
