/* Recognise code that a process moved to anonymous memory.

   Servers copy their text to huge pages, and map those at the old addresses.
   The recording then shows anonymous memory in place of the file.  But so it
   does when a JIT compiler is given the addresses of a library that was
   unloaded, since unmapping is not recorded.  Code is taken to have been moved
   if it is the program's own, which is never unloaded, or if the anonymous
   memory is whole huge pages.  The test is changed-files.sh.  */

#ifndef ETM2GCDA_CAPTURE_PERF_MOVED_TEXT_H
#define ETM2GCDA_CAPTURE_PERF_MOVED_TEXT_H

#include "etm2gcda/capture/perf/files.h"
#include "etm2gcda/capture/perf/layouts.h"

/* PLACED has one mapping, of anonymous memory, which is to be added to LAYOUT.
   Put over it the code that was moved there, and any image that the user gave
   an address there.  COMMAND is the name of the process, or NULL.  */
void moved_text_under_anonymous (struct perf_files *files,
                                 const struct layout *layout,
                                 const char *command,
                                 struct address_space *placed,
                                 struct diag *diag);

/* PLACED has code of a file, which is to be added to LAYOUT.  If that is only
   the tail that was left when the rest was moved, add the rest.  */
void moved_text_before_file (struct perf_files *files,
                             const struct layout *layout,
                             struct address_space *placed, struct diag *diag);

#endif
