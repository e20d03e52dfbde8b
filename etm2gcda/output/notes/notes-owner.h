/* An image, as the owner of notes: which of its units each file belongs to,
   and the counts that follow.  */

#ifndef ETM2GCDA_OUTPUT_NOTES_NOTES_OWNER_H
#define ETM2GCDA_OUTPUT_NOTES_NOTES_OWNER_H

#include "etm2gcda/analysis/notes/counters.h"
#include "gcov-io/gcda.h"

/* A notes file on its way to a data file.  */
struct notes_file
{
  const char *path;
  struct gcno notes;
  /* With arc counters for each function of NOTES, in order.  */
  struct gcda counts;
  enum verdict *verdicts; /* For each function, its worst in any image.  */
  /* If not, the user's filters leave it out.  It has no COUNTS, and it is
     never refused.  */
  bool is_wanted;

  bool is_linked;
  /* Other notes that agree with the same unit, and have its counts.  */
  const char *twin;
  /* Why it is not of an image that has its source.  Owned, or NULL.  */
  char *refusal;
};

struct linked;

/* All three are borrowed.  Return NULL on failure.  */
struct linked *linked_new (const struct source_set *set,
                           const struct image_profile *part,
                           struct source_image *source, struct diag *diag);
void linked_free (struct linked *image);

/* If FILE is of a unit of IMAGE, add the unit's counts to it.  Its path must
   last as long as IMAGE.  */
bool linked_claim (struct linked *image, struct notes_file *file,
                   struct diag *diag);

/* After the last claim, return the path of the notes that UNIT has, or NULL.
   In that case set *REFUSAL to a message about notes that seem to be meant
   for it but differ, or to NULL.  */
const char *linked_notes_of (const struct linked *image,
                             const struct source_unit *unit,
                             const char **refusal);

#endif
