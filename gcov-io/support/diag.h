/* Errors and warnings, on their way from library code to the program.  */

#ifndef GCOV_IO_SUPPORT_DIAG_H
#define GCOV_IO_SUPPORT_DIAG_H

#include <stdbool.h>
#include <stdint.h>

#include "gcov-io/support/vec.h"

enum diag_level
{
  DIAG_NOTE,   /* Worth knowing; the results are not in doubt.  */
  DIAG_WARNING /* The results are incomplete or may be wrong.  */
};

enum
{
  DIAG_MESSAGE_SIZE = 2048
};

/* All zeros is a valid diag that drops notes and warnings.  A diag belongs
   to one thread.  */
struct diag
{
  /* The file being read, borrowed, or NULL.  It opens every message.  */
  const char *file;
  /* Receives each note and warning at once.  May be NULL.  */
  void (*report) (void *data, enum diag_level level, const char *message);
  void *report_data;
  /* The latest error, which the program prints.  */
  char message[DIAG_MESSAGE_SIZE];
};

/* Make FILE, which may be NULL, the subject of DIAG's messages.  Return the
   former subject, for the caller to restore.  */
const char *diag_set_file (struct diag *diag, const char *file);

/* Record the error "FILE: offset 0xOFFSET: ...", and return false.  */
bool diag_error_at (struct diag *diag, uint64_t offset, const char *format,
                    ...) PRINTF_LIKE (3, 4);

/* Record the error "FILE: ...", and return false.  */
bool diag_error (struct diag *diag, const char *format, ...)
    PRINTF_LIKE (2, 3);

/* Act as diag_error, but about FILE in place of DIAG's subject.  */
bool diag_error_in (struct diag *diag, const char *file, const char *format,
                    ...) PRINTF_LIKE (3, 4);

/* Report "FILE: ..." as a warning, or as a note.  */
void diag_warn (struct diag *diag, const char *format, ...) PRINTF_LIKE (2, 3);
void diag_note (struct diag *diag, const char *format, ...) PRINTF_LIKE (2, 3);

#endif
