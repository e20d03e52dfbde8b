/* A whole file in memory.  */

#ifndef GCOV_IO_SUPPORT_WHOLE_FILE_H
#define GCOV_IO_SUPPORT_WHOLE_FILE_H

#include "gcov-io/support/diag.h"

struct whole_file
{
  const uint8_t *data; /* Never NULL after success; not NUL-terminated.  */
  size_t size;
  bool mapped;
};

/* Map the regular file PATH into *FILE.  Anything else is refused without
   blocking, so this is safe for a path that an input names.  */
bool whole_file_map (struct whole_file *file, const char *path,
                     struct diag *diag);

/* Likewise for a path from the user, which may also be a pipe, or "-" for
   standard input.  A pipe may hold 1 GiB at most.  */
bool whole_file_read (struct whole_file *file, const char *path,
                      struct diag *diag);

/* Release FILE, which may be all zeros.  */
void whole_file_fini (struct whole_file *file);

#endif
