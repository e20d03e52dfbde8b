/* Numbers as they stand in messages.  */

#include "config.h"

#include "gcov-io/support/phrase.h"

#include <inttypes.h>
#include <stdio.h>

struct phrase
phrase_of (const char *format, ...)
{
  struct phrase phrase;
  va_list args;
  va_start (args, format);
  vsnprintf (phrase.text, sizeof phrase.text, format, args);
  va_end (args);
  return phrase;
}

struct phrase
with_commas (uint64_t count)
{
  struct phrase phrase;
  char digits[24], *out = phrase.text;
  int length = snprintf (digits, sizeof digits, "%" PRIu64, count);
  for (int i = 0; i < length; i++)
    {
      if (i > 0 && (length - i) % 3 == 0)
        *out++ = ',';
      *out++ = digits[i];
    }
  *out = '\0';
  return phrase;
}

struct phrase
counted (uint64_t count, const char *noun)
{
  return phrase_of ("%s %s%s", with_commas (count).text, noun,
                    count == 1 ? "" : "s");
}

double
percent (uint64_t part, uint64_t whole)
{
  return 100.0 * (double)part / (double)MAX (whole, 1);
}
