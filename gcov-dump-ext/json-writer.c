/* JSON written as it is made.  */

#include "config.h"

#include "gcov-dump-ext/json-writer.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-io/support/json.h"
#include "gcov-io/support/xalloc.h"

static void
begin_value (struct json_writer *json, const char *key)
{
  if (json->needs_comma)
    fputc (',', json->out);
  if (key)
    fprintf (json->out, "\"%s\":", key);
  json->needs_comma = true;
}

/* Put VALUE, and release it.  */
static void
put_value (struct json_writer *json, const char *key, json_t *value)
{
  if (!value)
    xalloc_die ();
  begin_value (json, key);
  /* The controls from U+0080 start with this byte, and JSON lets them by.  */
  const char *text = json_string_value (value);
  size_t flags = text && strchr (text, '\302') ? JSON_ENSURE_ASCII : 0;
  json_dumpf (value, json->out, JSON_ENCODE_ANY | flags);
  json_decref (value);
}

static void
open_with (struct json_writer *json, const char *key, char bracket)
{
  begin_value (json, key);
  fputc (bracket, json->out);
  json->needs_comma = false;
}

static void
close_with (struct json_writer *json, char bracket)
{
  fputc (bracket, json->out);
  json->needs_comma = true;
}

void
json_open_object (struct json_writer *json, const char *key)
{
  open_with (json, key, '{');
}

void
json_open_array (struct json_writer *json, const char *key)
{
  open_with (json, key, '[');
}

void
json_close_object (struct json_writer *json)
{
  close_with (json, '}');
}

void
json_close_array (struct json_writer *json)
{
  close_with (json, ']');
}

void
json_put_text (struct json_writer *json, const char *key, const char *text)
{
  put_value (json, key, json_text (text));
}

void
json_put_hex (struct json_writer *json, const char *key, uint64_t value)
{
  put_value (json, key, json_hex (value));
}

void
json_put_count (struct json_writer *json, const char *key, uint64_t count)
{
  put_value (json, key, json_count (count));
}

void
json_put_signed (struct json_writer *json, const char *key, int64_t value)
{
  begin_value (json, key);
  fprintf (json->out, "%" PRId64, value);
}

void
json_put_bool (struct json_writer *json, const char *key, bool value)
{
  put_value (json, key, json_boolean (value));
}

void
json_put_hundredths (struct json_writer *json, const char *key,
                     uint32_t hundredths)
{
  begin_value (json, key);
  fprintf (json->out, "%" PRIu32 ".%02" PRIu32, hundredths / 100,
           hundredths % 100);
}

void
json_put_kind (struct json_writer *json, const char *kind, bool big_endian)
{
  json_put_text (json, "kind", kind);
  json_put_text (json, "byte_order", big_endian ? "big" : "little");
}

void
json_put_unknown_record (struct json_writer *json, uint64_t offset,
                         uint32_t tag, uint32_t length)
{
  json_open_object (json, NULL);
  json_put_count (json, "offset", offset);
  json_put_hex (json, "tag", tag);
  json_put_count (json, "length", length);
  json_close_object (json);
}
