/* A whole file in memory.  */

#ifndef GCOV_IO_SUPPORT_WHOLE_FILE_H
#define GCOV_IO_SUPPORT_WHOLE_FILE_H

#include <sys/stat.h>

#include "gcov-io/support/diag.h"

struct whole_file
{
  /* This is never NULL after success.  No NUL is added to it.  */
  const uint8_t *data;
  size_t size;
  /* True if DATA is from mmap, and false if it is from malloc.  */
  bool mapped;
};

/* Read the regular file PATH into *FILE, or map it if it has over 256 KiB.
   Anything else is refused without blocking, so this is safe for a path that
   an input names.  */
bool whole_file_map (struct whole_file *file, const char *path,
                     struct diag *diag);

/* Act as whole_file_map for a path from the user, which may also be a pipe, or
   "-" for standard input.  A pipe may hold 1 GiB at most.  */
bool whole_file_read (struct whole_file *file, const char *path,
                      struct diag *diag);

/* Read into BUFFER the SIZE bytes at OFFSET in the open file FD, which is
   called PATH.  Fail if its size or time is no longer that in STATUS.  */
bool whole_file_read_at (int fd, const struct stat *status, uint8_t *buffer,
                         uint64_t offset, uint64_t size, const char *path,
                         struct diag *diag);

/* Fail unless NOW has the size and the time of BEFORE.  Both are the status of
   the file PATH.  */
bool whole_file_check_status (const struct stat *before,
                              const struct stat *now, const char *path,
                              struct diag *diag);

/* If FILE, which is called PATH, is compressed, replace it by its contents, of
   1 GiB at most.  On failure FILE is released.  */
bool whole_file_decompress (struct whole_file *file, const char *path,
                            struct diag *diag);

/* Release FILE, which may be all zeros.  */
void whole_file_fini (struct whole_file *file);

#endif
