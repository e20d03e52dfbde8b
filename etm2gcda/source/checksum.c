/* Whether a source file is the one that was compiled.  */

#include "config.h"

#include "etm2gcda/source/checksum.h"

#include <md5.h>
#include <string.h>

/* Return whether TEXT has SUM when each of its line ends is LINE_END.  If that
   is NULL, leave them as they are.  */
static bool
matches_with (const struct checksum *sum, const uint8_t *text, size_t size,
              const char *line_end)
{
  MD5_CTX context;
  MD5Init (&context);
  for (const uint8_t *feed; line_end && (feed = memchr (text, '\n', size));)
    {
      size_t length = feed - text;
      MD5Update (&context, text, length - (length > 0 && feed[-1] == '\r'));
      MD5Update (&context, (const uint8_t *)line_end, strlen (line_end));
      text += length + 1;
      size -= length + 1;
    }
  MD5Update (&context, text, size);
  struct checksum found;
  MD5Final (found.md5, &context);
  return memcmp (found.md5, sum->md5, sizeof found.md5) == 0;
}

bool
checksum_matches (const struct checksum *sum, const uint8_t *text, size_t size)
{
  return matches_with (sum, text, size, NULL)
         || matches_with (sum, text, size, "\n")
         || matches_with (sum, text, size, "\r\n");
}
