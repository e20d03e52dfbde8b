/* Telling the user what became of the functions in the notes.  */

#include "config.h"

#include "etm2gcda/output/notes/match-report.h"

#include <inttypes.h>
#include <string.h>

enum
{
  /* A warning takes no further name once its list is this long.  */
  NAMES_LENGTH = 600
};

static const struct
{
  const char *cause;   /* The word for it in --stats.  */
  const char *warning; /* The names of the functions follow.  */
} problems[N_VERDICTS] = {
  [VERDICT_UNCERTAIN]
  = { "uncertain", "the code does not show which way a branch of the notes "
                   "went, so the counts of that branch may be wrong, in" },
  [VERDICT_INLINED] = { "inlined", "not matched, since it ran inlined or as a "
                                   "clone, and so shown as never run:" },
  [VERDICT_FOLDED]
  = { "folded", "not matched, since it shares its code with "
                "another function, and so shown as never run:" },
  [VERDICT_OPTIMISED]
  = { "optimised", "not matched, since optimisation changed its branches, and "
                   "so shown as never run:" },
  [VERDICT_OTHER_SHAPE]
  = { "other-shape", "not matched, since its code branches otherwise than the "
                     "notes say, and so shown as never run:" },
  [VERDICT_NO_SYMBOL]
  = { "no-symbol", "not matched, since the image is stripped of its symbol, "
                   "and so shown as never run:" },
};

void
match_report_fini (struct match_report *report)
{
  json_decref (report->problems);
}

static void
add_problem (struct match_report *report, const struct notes_file *file,
             size_t function)
{
  if (!report->problems)
    report->problems = json_array ();
  json_array_append_new (
      report->problems,
      json_pack ("{s:o, s:o, s:s}", "notes", json_text (file->path),
                 "function",
                 json_text (file->notes.functions.items[function].name),
                 "cause", problems[file->verdicts[function]].cause));
}

/* Warn of the functions in NAMES, if there are any, and free it.  */
static void
flush_names (char **names, enum verdict verdict, struct diag *diag)
{
  if (*names)
    diag_warn (diag, "%s %s", problems[verdict].warning, *names);
  free (*names);
  *names = NULL;
}

static void
report_problem (struct match_report *report, const struct notes_file *file,
                enum verdict verdict, struct diag *diag)
{
  char *names = NULL;
  for (size_t i = 0; i < file->notes.functions.n; i++)
    {
      if (!file->is_kept[i] || file->verdicts[i] != verdict)
        continue;
      add_problem (report, file, i);
      char *before = names;
      names = xasprintf ("%s%s%s", before ? before : "", before ? ", " : "",
                         file->notes.functions.items[i].name);
      free (before);
      if (strlen (names) > NAMES_LENGTH)
        flush_names (&names, verdict, diag);
    }
  flush_names (&names, verdict, diag);
}

void
match_report_add (struct match_report *report, const struct notes_file *file,
                  struct diag *diag)
{
  report->n_files++;
  report->n_unlinked_files += !file->is_linked;
  for (size_t i = 0; i < file->notes.functions.n; i++)
    report->n_functions[file->verdicts[i]] += file->is_kept[i];

  const char *subject = diag_set_file (diag, file->path);
  if (file->twin && !file->is_linked)
    diag_warn (diag, "shown as never run, since %s is of the same code",
               file->twin);
  for (enum verdict verdict = 0; verdict < N_VERDICTS; verdict++)
    if (problems[verdict].cause)
      report_problem (report, file, verdict, diag);
  diag_set_file (diag, subject);
}

json_t *
match_report_conclude (const struct match_report *report, struct diag *diag)
{
  const uint64_t *n = report->n_functions;
  uint64_t n_optimised
      = n[VERDICT_INLINED] + n[VERDICT_FOLDED] + n[VERDICT_OPTIMISED];
  uint64_t n_unmatched
      = n_optimised + n[VERDICT_OTHER_SHAPE] + n[VERDICT_NO_SYMBOL];
  uint64_t n_matched
      = n[VERDICT_EXACT] + n[VERDICT_TRIMMED] + n[VERDICT_UNCERTAIN];
  if (n_unmatched > 0)
    diag_warn (diag,
               "%" PRIu64 " of the %" PRIu64 " functions that ran could not "
               "be matched with their notes%s",
               n_unmatched, n_matched + n_unmatched,
               n_optimised > 0 ? "; build with -O0, or use --gcov, which "
                                 "follows optimised code"
                               : "; --gcov can count them");
  if (n[VERDICT_TRIMMED] > 0)
    diag_note (diag,
               "trace starts or stops inside %" PRIu64 " of the functions "
               "that have notes; their counts leave out what ran between "
               "there and the nearest call",
               n[VERDICT_TRIMMED]);

  return json_pack (
      "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "files",
      json_count (report->n_files), "files_not_linked",
      json_count (report->n_unlinked_files), "functions",
      json_count (n[VERDICT_NOT_RUN] + n_matched + n_unmatched),
      "functions_matched", json_count (n_matched), "functions_unmatched",
      json_count (n_unmatched), "functions_trimmed",
      json_count (n[VERDICT_TRIMMED]), "functions_uncertain",
      json_count (n[VERDICT_UNCERTAIN]), "problems",
      report->problems ? json_incref (report->problems) : json_array ());
}
