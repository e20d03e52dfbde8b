/* What trace profiles say of an image, beside its counts.  It lets profiles
   merge to the same bytes in any order, whether or not the ELF is at hand. */

#ifndef ETM2GCDA_PROFILE_STORED_H
#define ETM2GCDA_PROFILE_STORED_H

#include "etm2gcda/image/image.h"
#include "gcov-io/support/maps.h"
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
  char *path; /* The path is owned.  It is NULL until a name is added.  */
  struct image_id id;
};

/* All zeros stands for an image that no trace profile has named.  */
struct stored_image
{
  struct stored_name name;
  /* The share of image_profile_events that came from profiles.  What the image
     has beyond it came from captures.  */
  uint64_t events;
  /* The sums of the counts of all ranges, and of all branches, that came from
     profiles.  They are kept to see that no count can wrap.  */
  uint64_t range_total, branch_total;

  /* These are in no order.  No two have the same start.  */
  VEC (struct stored_row) rows;
  struct index_map row_index; /* The index in ROWS for each start address.  */
  /* The index in ROWS of the row after the one that was given last.  The next
     row is most often that one, which saves a look in ROW_INDEX.  */
  size_t expected_row;
  struct string_table files; /* The file names of ROWS.  */
  /* Two profiles gave one address different lines.  */
  bool has_conflict;
  bool has_anonymous_build; /* A profile named the image without a build ID. */

  /* If the file is absent, the missing image that stands for it, which is
     owned.  */
  struct image *placeholder;
  char *sought_path; /* Where the file was last looked for.  */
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

/* Merge into NAME another name of the same build: PATH and ID.  Each field
   keeps the lesser of the two values, so the order of the calls does not
   matter.  */
void stored_name_add (struct stored_name *name, const char *path,
                      const struct image_id *id);

#endif
