/* Errors and warnings, on their way from library code to the program.  */

#include "config.h"

#include "gcov-io/support/diag.h"

#include <inttypes.h>
#include <stdio.h>

/* Put "FILE: PLACE" and the formatted text in MESSAGE, which the arguments
   may point into.  Names from an input must not steer the terminal, so
   control characters other than newline become question marks.  */
PRINTF_LIKE (4, 0)
static void
compose (char message[DIAG_MESSAGE_SIZE], const char *file, const char *place,
         const char *format, va_list args)
{
  char *text = xvasprintf (format, args);
  snprintf (message, DIAG_MESSAGE_SIZE, "%s%s%s%s", file ? file : "",
            file ? ": " : "", place, text);
  free (text);
  for (char *c = message; *c; c++)
    if (((unsigned char)*c < ' ' && *c != '\n') || *c == '\177')
      *c = '?';
}

const char *
diag_set_file (struct diag *diag, const char *file)
{
  const char *former = diag->file;
  diag->file = file;
  return former;
}

bool
diag_error_at (struct diag *diag, uint64_t offset, const char *format, ...)
{
  char place[32];
  snprintf (place, sizeof place, "offset 0x%" PRIx64 ": ", offset);
  va_list args;
  va_start (args, format);
  compose (diag->message, diag->file, place, format, args);
  va_end (args);
  return false;
}

bool
diag_error (struct diag *diag, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  compose (diag->message, diag->file, "", format, args);
  va_end (args);
  return false;
}

bool
diag_error_in (struct diag *diag, const char *file, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  compose (diag->message, file, "", format, args);
  va_end (args);
  return false;
}

PRINTF_LIKE (3, 0)
static void
report (struct diag *diag, enum diag_level level, const char *format,
        va_list args)
{
  char message[DIAG_MESSAGE_SIZE];
  if (!diag->report)
    return;
  compose (message, diag->file, "", format, args);
  diag->report (diag->report_data, level, message);
}

void
diag_warn (struct diag *diag, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  report (diag, DIAG_WARNING, format, args);
  va_end (args);
}

void
diag_note (struct diag *diag, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  report (diag, DIAG_NOTE, format, args);
  va_end (args);
}
