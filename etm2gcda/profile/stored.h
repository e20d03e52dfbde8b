/* What trace profiles say of an image, beside its counts.  It lets profiles
   merge to the same bytes in any order, whether or not the ELF is at hand. */

#ifndef ETM2GCDA_PROFILE_STORED_H
#define ETM2GCDA_PROFILE_STORED_H

#include "etm2gcda/image/image.h"
#include "gcov-io/support/string-table.h"

/* The code in [START, END) comes from this place in the source.  */
struct stored_row
{
  uint64_t start, end;
  const char *file;
  uint32_t line, discriminator, flags;
};

/* How a trace profile names an image.  */
struct stored_name
{
  char *path; /* Owned.  NULL until a name is added.  */
  struct image_id id;
};

/* All zeros is that of an image which no profile has named.  */
struct stored_image
{
  struct stored_name name;
  /* The share of image_profile_events that came from profiles.  What the image
     has beyond it came from captures.  */
  uint64_t events;
  /* The sums of the counts of all ranges, and of all branches, that came from
     profiles.  They are kept to see that no count can wrap.  */
  uint64_t range_total, branch_total;

  VEC (struct stored_row) rows; /* In no order; one for each start.  */
  struct pair_map row_index; /* Maps a start and 0 to 1 + its row's index.  */
  size_t last_row;           /* 1 + the index of the row added last.  */
  struct string_table files; /* The file names of ROWS.  */
  /* Two profiles gave one address different lines.  */
  bool has_conflict;
  bool has_anonymous_build; /* A profile named the image without a build ID. */

  struct image *placeholder; /* Owned; stands for a file that is absent.  */
  char *sought_path;         /* Where the file was last looked for.  */
};

void stored_image_fini (struct stored_image *stored);

/* Make COPY, which is all zeros, say what STORED does.  It borrows STORED's
   file names and placeholder.  */
void stored_image_copy (struct stored_image *copy,
                        const struct stored_image *stored);

/* Forget STORED's rows, so that the image's own debug information is used.  */
void stored_image_drop_rows (struct stored_image *stored);

/* Add ROW, whose file is one of STORED's.  Of two rows with one start the
   lesser stays, whichever came first.  */
void stored_image_add_row (struct stored_image *stored, struct stored_row row);

/* Make NAME the least of itself and of PATH and ID, another name of the same
   build, field by field.  */
void stored_name_add (struct stored_name *name, const char *path,
                      const struct image_id *id);

#endif
