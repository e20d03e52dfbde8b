/* The notes under one folder, and their counts in all the images of a run.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_NOTES_SET_H
#define ETM2GCDA_ANALYSIS_NOTES_NOTES_SET_H

#include "etm2gcda/analysis/image-with-dwarf.h"
#include "etm2gcda/analysis/notes/notes-owner.h"
#include "etm2gcda/analysis/path-filter.h"

struct notes_set
{
  /* The caller sets these, and zeroes the rest.  They are borrowed.  */
  const char *folder;
  const struct source_set *sources;
  const struct path_filter *filter;
  const struct image_with_dwarf *images;
  size_t n_images;

  VEC (struct notes_owner *) owners; /* One for each of IMAGES.  */
  const char *first_path;            /* The first file that was read.  */
  /* How many files a compiler wrote for some code, how many of those the
     filter keeps, and how many are of a unit in an image.  */
  size_t n_files, n_wanted_files, n_linked_files;
};

/* Make SET ready for its files.  Call notes_set_fini even on failure.  */
bool notes_set_open (struct notes_set *set, struct diag *diag);
void notes_set_fini (struct notes_set *set);

/* Read the notes PATH into *FILE, and give it counts if it is wanted.  PATH
   must last as long as SET.  Fail if the notes are stale.  Call
   notes_file_fini even on failure.  */
bool notes_set_count (struct notes_set *set, const char *path,
                      struct notes_file *file, struct diag *diag);
void notes_file_fini (struct notes_file *file);

/* After the last file, fail unless some were of use, and warn of units whose
   notes are missing.  */
bool notes_set_check (const struct notes_set *set, struct diag *diag);

#endif
