/* Telling the user what became of the functions of a side build.  */

#include "config.h"

#include "etm2gcda/output/profile-use/outcomes.h"

#include "gcov-io/support/phrase.h"

/* Functions that the side build lacks get a warning if they ran this share of
   the instructions that have debug information, and else a note.  */
#define FOREIGN_SHARE_TO_WARN 0.1

/* The words for the outcomes in --stats.  */
static const char *const outcome_names[N_OUTCOMES] = {
  [OUTCOME_COUNTED] = "counted",         [OUTCOME_NEVER_RAN] = "never-ran",
  [OUTCOME_UNSOLVED] = "unsolved",       [OUTCOME_UNSEEN] = "unseen",
  [OUTCOME_NOT_SAMPLED] = "not-sampled", [OUTCOME_NOT_LINKED] = "not-linked",
};

/* The functions of one outcome.  */
struct group
{
  uint64_t n;
  const char *first; /* The symbol of one of them, or NULL.  */
};

static double
percent_of (double part, double whole)
{
  return whole > 0 ? 100 * part / whole : 100;
}

static void
explain (const struct survey *survey, const struct group *groups,
         struct diag *diag)
{
  double total = survey->n_aligned + survey->n_foreign + survey->n_unaligned;
  if (groups[OUTCOME_UNSOLVED].n > 0)
    diag_warn (diag,
               "--profile-use: left out %s, such as %s, whose code could not "
               "be aligned with the side build (%.1f%% of the instructions); "
               "the traced program needs GCC, optimisation and -g",
               counted (groups[OUTCOME_UNSOLVED].n, "function").text,
               groups[OUTCOME_UNSOLVED].first,
               percent_of (survey->n_unaligned, total));
  if (survey->hottest_foreign)
    (survey->n_foreign >= FOREIGN_SHARE_TO_WARN * total ? diag_warn
                                                        : diag_note) (
        diag,
        "--profile-use: %.1f%% of the instructions ran in functions that the "
        "side build lacks, such as %s",
        percent_of (survey->n_foreign, total), survey->hottest_foreign);
  if (groups[OUTCOME_UNSEEN].n > 0)
    diag_note (diag,
               "--profile-use: left out %s, such as %s, that ran with no code "
               "of their own",
               counted (groups[OUTCOME_UNSEEN].n, "function").text,
               groups[OUTCOME_UNSEEN].first);
  if (groups[OUTCOME_NOT_SAMPLED].n > 0)
    diag_note (diag,
               "--profile-use: left out %s in which no sample fell, since "
               "they may have run",
               counted (groups[OUTCOME_NOT_SAMPLED].n, "function").text);
  if (groups[OUTCOME_NOT_LINKED].n > 0)
    diag_note (diag,
               "--profile-use: left out %s, such as %s, that the debug "
               "information of the traced program lacks",
               counted (groups[OUTCOME_NOT_LINKED].n, "function").text,
               groups[OUTCOME_NOT_LINKED].first);
}

json_t *
outcomes_report (const struct survey *survey, const struct arc_counts *counts,
                 size_t n_files, struct diag *diag)
{
  const struct side_build *build = survey->build;
  struct group groups[N_OUTCOMES] = { { 0 } };
  json_t *left_out = json_array ();
  for (size_t i = 0; i < counts->n; i++)
    {
      const struct side_graph *graph = build->graphs.items[i];
      enum outcome outcome = counts->functions[i].outcome;
      if (groups[outcome].n++ == 0)
        groups[outcome].first = graph->name;
      if (outcome > OUTCOME_NEVER_RAN)
        json_array_append_new (
            left_out,
            json_pack (
                "{s:o, s:o, s:s}", "notes",
                json_text (build->units.items[graph->units.items[0]].path),
                "function", json_text (graph->name), "cause",
                outcome_names[outcome]));
    }

  double matched = percent_of (survey->n_matched_branches, survey->n_branches);
  explain (survey, groups, diag);
  diag_note (diag,
             "--profile-use: estimated the counters of %s, in %s; %.1f%% of "
             "their branches and calls were found in the side build.  Compile "
             "with -fprofile-use%s",
             counted (groups[OUTCOME_COUNTED].n, "function").text,
             counted (n_files, "file").text, matched,
             json_array_size (left_out) || n_files < build->units.n
                 ? " -fprofile-correction -Wno-missing-profile"
                 : "");
  return json_pack (
      "{s:o, s:o, s:o, s:o, s:o, s:f, s:f, s:o}", "files",
      json_count (n_files), "files_not_linked",
      json_count (build->units.n - n_files), "functions",
      json_count (counts->n), "functions_counted",
      json_count (groups[OUTCOME_COUNTED].n), "functions_never_run",
      json_count (groups[OUTCOME_NEVER_RAN].n), "instructions_aligned_percent",
      percent_of (survey->n_aligned,
                  survey->n_aligned + survey->n_foreign + survey->n_unaligned),
      "branches_matched_percent", matched, "left_out", left_out);
}
