/* Numbers as they stand in messages.  */

#ifndef GCOV_IO_SUPPORT_PHRASE_H
#define GCOV_IO_SUPPORT_PHRASE_H

#include "gcov-io/support/xalloc.h"

/* A few words, returned by value so that a message can hold several.  */
struct phrase
{
  char text[160];
};

/* Return what printf would print, cut short if it does not fit.  */
struct phrase phrase_of (const char *format, ...) PRINTF_LIKE (1, 2);

/* Return COUNT with its commas: "12,345".  */
struct phrase with_commas (uint64_t count);

/* Return COUNT with its commas, then NOUN: "1 image" or "12,345 images".  */
struct phrase counted (uint64_t count, const char *noun);

/* Return PART as a percentage of WHOLE, or 0 if both are 0.  */
double percent (uint64_t part, uint64_t whole);

#endif
