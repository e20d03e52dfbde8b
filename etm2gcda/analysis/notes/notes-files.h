/* Finding and reading the .gcno files that a compiler left in a build.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_NOTES_FILES_H
#define ETM2GCDA_ANALYSIS_NOTES_NOTES_FILES_H

#include "gcov-io/gcno.h"

#define NOTES_SUFFIX ".gcno"

/* The graph checksum of each function that --gcov writes, which tells its
   files from a compiler's.  */
#define NOTES_OWN_CHECKSUM UINT32_C (0x326d7465) /* "etm2".  */

/* A list of paths, which it owns.  All zeros is an empty one.  */
typedef VEC (char *) file_paths;

void file_paths_fini (file_paths *paths);

/* Return whether NAME is that of a notes file.  */
bool notes_files_is_notes (const char *name);

/* Fill the empty PATHS, in ascending order, with the files under FOLDER whose
   base names IS_WANTED accepts.  Links to folders are not followed, so that
   none is visited twice.  */
bool notes_files_find (file_paths *paths, const char *folder,
                       bool (*is_wanted) (const char *name),
                       struct diag *diag);

/* Read *NOTES from PATH, and check that counters can be written for them.
   OPTION is the output that asks, for messages.  Call gcno_fini even on
   failure.  */
bool notes_files_read (struct gcno *notes, const char *path,
                       const char *option, struct diag *diag);

/* Return false if NOTES are of a unit without functions, or if --gcov wrote
   them.  */
bool notes_files_has_compiled_code (const struct gcno *notes);

/* Return the path of the data file that goes with the notes file PATH.  The
   caller owns it.  */
char *notes_files_data_path (const char *path);

#endif
