/* Taking the words of a statement in GCC's dump, one by one.  Each function
   moves *TEXT past what it takes, and returns whether that was there.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_DUMP_WORDS_H
#define ETM2GCDA_ANALYSIS_ARCS_DUMP_WORDS_H

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "etm2gcda/arch/operands.h"

/* If *TEXT starts with PREFIX, move it past that and return true.  */
static inline bool
take (const char **text, const char *prefix)
{
  size_t length = strlen (prefix);
  if (strncmp (*text, prefix, length) != 0)
    return false;
  *text += length;
  return true;
}

/* Move *TEXT past any positions, such as "[a.c:9:3] ".  */
static inline void
skip_positions (const char **text)
{
  for (const char *end; **text == '[' && (end = strstr (*text, "] "));)
    *text = end + strlen ("] ");
}

/* Take an SSA name from *TEXT, and set *VERSION.  */
static inline bool
take_name (const char **text, uint64_t *version)
{
  const char *end = *text;
  while (isalnum ((unsigned char)*end) || *end == '_' || *end == '.')
    end++;
  const char *digits = end;
  while (digits > *text && isdigit ((unsigned char)digits[-1]))
    digits--;
  if (digits == end || digits == *text || digits[-1] != '_')
    return false;
  *version = strtoull (digits, NULL, 10);
  *text = end;
  return true;
}

/* Take an integer of up to 32 bits from *TEXT.  An unsigned one with its top
   bit set is taken as negative, since GCC subtracts by adding such.  */
static inline bool
take_constant (const char **text, int64_t *constant)
{
  if (!isdigit ((unsigned char)(*text)[**text == '-']))
    return false;
  char *end;
  uint64_t value = strtoull (*text, &end, 10);
  *constant = (int64_t)operands_extend (value, 32, true);
  *text = end + (*end == 'B'); /* That ends a pointer.  */
  return value <= UINT32_MAX || value == (uint64_t)*constant;
}

/* Take the "(5)" that follows an argument of a PHI, and set *BLOCK.  */
static inline bool
take_block (const char **text, uint32_t *block)
{
  int64_t number;
  if (!take (text, "(") || !take_constant (text, &number))
    return false;
  *block = (uint32_t)number;
  return take (text, ")");
}

#endif
