/* Recognise the files that are given by mistake for a capture, or for a flat
   binary.  */

#ifndef ETM2GCDA_CAPTURE_FILE_KIND_H
#define ETM2GCDA_CAPTURE_FILE_KIND_H

#include "gcov-io/support/diag.h"

enum
{
  /* A file is judged by this many of its first bytes, or by all it has.  */
  FILE_KIND_HEAD_SIZE = 512,
  /* Fewer bytes of code or of trace than this can be text by chance.  */
  FILE_KIND_SURE_SIZE = 64
};

/* If a file that starts with the SIZE bytes at HEAD looks like something other
   than a capture, return a static message that says what, with the remedy.
   Else return NULL.  */
const char *file_kind_why_no_capture (const uint8_t *head, size_t size);

/* Fail if the file PATH, which starts with the SIZE bytes at HEAD, holds a
   program in some form other than the flat bytes of its memory.  */
bool file_kind_check_flat (const char *path, const uint8_t *head, size_t size,
                           struct diag *diag);

#endif
