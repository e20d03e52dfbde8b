/* An image, as the owner of notes: which of its units each file belongs to,
   and the counts that follow.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_NOTES_OWNER_H
#define ETM2GCDA_ANALYSIS_NOTES_NOTES_OWNER_H

#include "etm2gcda/analysis/notes/counters.h"
#include "gcov-io/gcda.h"

/* A notes file on its way to a data file.  */
struct notes_file
{
  const char *path;
  struct gcno notes;
  /* This has arc counters for each function of NOTES, in the same order.  */
  struct gcda counts;
  enum verdict *verdicts; /* For each function, its worst in any image.  */
  bool *is_kept; /* For each function, whether the user's filters keep it.  */
  /* False if --include or --exclude drops all of the file.  It then has no
     COUNTS, and is never refused.  */
  bool is_wanted;

  bool is_linked; /* It is the notes of a unit of some image.  */
  /* The path of other notes that agree with the same unit and have taken its
     counts, or NULL.  */
  const char *twin;
  /* The message that says why it does not fit an image that has its source, or
     NULL.  It is owned.  */
  char *refusal;
};

struct notes_owner;

/* Return the owner for the image of PART.  SET, PART and SOURCE are borrowed.
   Return NULL on failure.  */
struct notes_owner *notes_owner_new (const struct source_set *set,
                                     const struct image_profile *part,
                                     struct source_image *source,
                                     struct diag *diag);
void notes_owner_free (struct notes_owner *image);

/* If FILE is of a unit of IMAGE, add the unit's counts to it.  Its path must
   last as long as IMAGE.  */
bool notes_owner_claim (struct notes_owner *image, struct notes_file *file,
                        struct diag *diag);

/* After the last claim, return the path of the notes that UNIT has, or NULL.
   If it has none, set *REFUSAL to a message about notes that seem to be meant
   for it but differ, or to NULL.  */
const char *notes_owner_notes_of (const struct notes_owner *image,
                                  const struct source_unit *unit,
                                  const char **refusal);

#endif
