/* Telling the user what became of the functions in the notes.  */

#ifndef ETM2GCDA_OUTPUT_NOTES_MATCH_REPORT_H
#define ETM2GCDA_OUTPUT_NOTES_MATCH_REPORT_H

#include "etm2gcda/output/notes/notes-owner.h"
#include "gcov-io/support/json.h"

/* All zeros is an empty one.  */
struct verdicts
{
  uint64_t n_files, n_unlinked_files;
  uint64_t n_functions[N_VERDICTS];
  json_t *problems; /* An array, or NULL.  */
};

void verdicts_fini (struct verdicts *verdicts);

/* Count FILE, and warn of its functions that lack true counts.  KEPT says for
   each function whether the user's filters keep it; the others are passed
   over.  */
void verdicts_add (struct verdicts *verdicts, const struct notes_file *file,
                   const bool *kept, struct diag *diag);

/* Sum up VERDICTS in a message if there is a need, and return them as a new
   object for --stats.  */
json_t *verdicts_conclude (const struct verdicts *verdicts, struct diag *diag);

#endif
