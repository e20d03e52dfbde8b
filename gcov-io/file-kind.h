/* Telling GCC's profile files apart.  Three of the four share one magic.  */

#ifndef GCOV_IO_FILE_KIND_H
#define GCOV_IO_FILE_KIND_H

#include <stddef.h>

enum gcov_file_kind
{
  GCOV_FILE_UNKNOWN,
  GCOV_FILE_NOTES,
  GCOV_FILE_DATA,
  GCOV_FILE_AFDO,
  GCOV_FILE_TRACE_PROFILE /* A PMU file of Google's GCC is this kind too.  */
};

enum
{
  GCOV_FILE_KIND_BYTES = 16
};

/* Return the kind of the file that starts with the SIZE bytes of DATA.  The
   first GCOV_FILE_KIND_BYTES decide.  */
enum gcov_file_kind gcov_file_kind (const void *data, size_t size);

#endif
