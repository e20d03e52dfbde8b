/* Jansson values for data that Jansson alone would refuse or distort.  */

#include "config.h"

#include "gcov-io/support/json.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-io/support/xalloc.h"

/* Return the length of the UTF-8 character at TEXT, or 0 if it is none.  */
static size_t
character_length (const char *text)
{
  unsigned char lead = (unsigned char)*text;
  if (lead < 0x80)
    return 1;
  size_t length = strnlen (text, lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2);
  json_t *valid = json_stringn (text, length);
  if (!valid)
    return 0;
  json_decref (valid);
  return length;
}

json_t *
json_text (const char *text)
{
  static const char replacement[] = "\xef\xbf\xbd";
  json_t *value = text ? json_string (text) : json_null ();
  if (value || !text)
    return value;

  char *mended = xcalloc (strlen (text) + 1, sizeof replacement);
  for (char *out = mended; *text;)
    {
      size_t length = character_length (text);
      out = length ? mempcpy (out, text, length) : stpcpy (out, replacement);
      text += length ? length : 1;
    }
  value = json_string (mended);
  free (mended);
  return value;
}

json_t *
json_hex (uint64_t value)
{
  return json_sprintf ("0x%" PRIx64, value);
}

json_t *
json_count (uint64_t count)
{
  return count > INT64_MAX ? json_sprintf ("%" PRIu64, count)
                           : json_integer ((json_int_t)count);
}
