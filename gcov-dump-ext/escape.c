/* Printing text from an input safely.  */

#include "config.h"

#include "gcov-dump-ext/escape.h"

#include <stdbool.h>
#include <string.h>

/* Return whether the LENGTH bytes of TEXT start with one of U+0080 to U+009F,
   which terminals obey too.  */
static bool
is_c1_control (const unsigned char *text, size_t length)
{
  return length > 1 && text[0] == 0xc2 && text[1] >= 0x80 && text[1] <= 0x9f;
}

/* Print the LENGTH bytes of TEXT.  The controls in KEPT are not escaped.  */
static void
escape (FILE *out, const char *text, size_t length, const char *kept)
{
  const unsigned char *at = (const unsigned char *)text, *end = at + length;
  for (; at < end; at++)
    if (is_c1_control (at, end - at))
      fprintf (out, "\\302\\%03o", *++at);
    else if ((*at >= ' ' && *at != '\177') || (*at && strchr (kept, *at)))
      putc_unlocked (*at, out);
    else if (*at == '\n')
      fputs ("\\n", out);
    else
      fprintf (out, "\\%03o", *at);
}

void
escape_name (FILE *out, const char *name)
{
  escape (out, name, strlen (name), "");
}

void
escape_line (FILE *out, const char *text, size_t length)
{
  bool ends_in_cr = length && text[length - 1] == '\r';
  escape (out, text, length - ends_in_cr, "\t\f");
  if (ends_in_cr)
    fputc ('\r', out);
}
