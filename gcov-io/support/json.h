/* Jansson values for data that Jansson alone would refuse or distort.  */

#ifndef GCOV_IO_SUPPORT_JSON_H
#define GCOV_IO_SUPPORT_JSON_H

#include <jansson.h>
#include <stdint.h>

/* Return a new string for TEXT, with U+FFFD for each byte that is not
   UTF-8; or null if TEXT is NULL.  */
json_t *json_text (const char *text);

/* Return a new string "0x..." for VALUE.  Addresses and masks take this
   form, because many readers round numbers above 2^53.  */
json_t *json_hex (uint64_t value);

/* Return a new integer for COUNT; from 2^63 up, a string of its digits.  */
json_t *json_count (uint64_t count);

#endif
