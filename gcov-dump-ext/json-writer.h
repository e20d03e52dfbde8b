/* JSON written as it is made, so that a document of any size takes no
   memory.  */

#ifndef GCOV_DUMP_EXT_JSON_WRITER_H
#define GCOV_DUMP_EXT_JSON_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A document on its way to OUT.  NEEDS_COMMA starts as false.  */
struct json_writer
{
  FILE *out;
  bool needs_comma;
};

/* Begin or end an object or an array.  Here and below, KEY is the name of the
   member within an object, which needs no escapes, and NULL elsewhere.  */
void json_open_object (struct json_writer *json, const char *key);
void json_open_array (struct json_writer *json, const char *key);
void json_close_object (struct json_writer *json);
void json_close_array (struct json_writer *json);

/* Put one value, in the form that support/json.h gives it.  A TEXT of NULL is
   put as null.  */
void json_put_text (struct json_writer *json, const char *key,
                    const char *text);
void json_put_hex (struct json_writer *json, const char *key, uint64_t value);
void json_put_count (struct json_writer *json, const char *key,
                     uint64_t count);
void json_put_signed (struct json_writer *json, const char *key,
                      int64_t value);
void json_put_bool (struct json_writer *json, const char *key, bool value);

/* Put a number with two decimals: 2406 is 24.06.  */
void json_put_hundredths (struct json_writer *json, const char *key,
                          uint32_t hundredths);

/* Put what every document starts with: the KIND of file, and its byte
   order.  */
void json_put_kind (struct json_writer *json, const char *kind,
                    bool big_endian);

/* Put in an array the record at OFFSET, whose TAG is not known.  */
void json_put_unknown_record (struct json_writer *json, uint64_t offset,
                              uint32_t tag, uint32_t length);

#endif
