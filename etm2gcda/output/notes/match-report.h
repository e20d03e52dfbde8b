/* Telling the user what became of the functions in the notes.  */

#ifndef ETM2GCDA_OUTPUT_NOTES_MATCH_REPORT_H
#define ETM2GCDA_OUTPUT_NOTES_MATCH_REPORT_H

#include "etm2gcda/analysis/notes/notes-owner.h"
#include "gcov-io/support/json.h"

/* What became of the notes so far.  All zeros is an empty report.  */
struct match_report
{
  uint64_t n_files, n_unlinked_files;
  uint64_t n_functions[N_VERDICTS];
  json_t *problems; /* The array for --stats, or NULL while it is empty.  */
};

void match_report_fini (struct match_report *report);

/* Count FILE, and warn of its functions that lack true counts.  Those
   that the user's filters drop are passed over.  */
void match_report_add (struct match_report *report,
                       const struct notes_file *file, struct diag *diag);

/* Sum up REPORT in a message if there is a need, and return it as a new
   object for --stats.  */
json_t *match_report_conclude (const struct match_report *report,
                               struct diag *diag);

#endif
