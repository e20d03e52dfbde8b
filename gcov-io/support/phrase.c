/* Numbers as they stand in messages.  */

#include "config.h"

#include "gcov-io/support/phrase.h"

#include <inttypes.h>
#include <stdio.h>

#include "gcov-io/support/xalloc.h"

struct phrase
counted (uint64_t count, const char *noun)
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
  snprintf (out, sizeof phrase.text - (size_t)(out - phrase.text), " %s%s",
            noun, count == 1 ? "" : "s");
  return phrase;
}

double
percent (uint64_t part, uint64_t whole)
{
  return 100.0 * (double)part / (double)MAX (whole, 1);
}
