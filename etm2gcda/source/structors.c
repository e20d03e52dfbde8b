/* Finding the variant's digit in a mangled name (Itanium C++ ABI, 5.1).  */

#include "config.h"

#include "etm2gcda/source/structors.h"

#include <string.h>

#include "gcov-io/support/xalloc.h"

#define DIGITS "0123456789"

static int
is_one_of (char c, const char *set)
{
  return c && strchr (set, c);
}

/* Return the offset of the digit in NAME, or 0.  This reads just enough of
   the grammar to pass over identifiers, which may hold any letters.  */
static size_t
find_digit (const char *name)
{
  if (!name || strncmp (name, "_Z", 2) != 0)
    return 0;
  for (const char *at = name + 2; *at;)
    if (is_one_of (at[0], "CD") && is_one_of (at[1], "124")
        && is_one_of (at[2], "BEI"))
      return (size_t)(at + 1 - name);
    else if (is_one_of (*at, DIGITS))
      {
        char *identifier;
        size_t length = strtoul (at, &identifier, 10);
        at = identifier + strnlen (identifier, length);
      }
    /* The numbers of substitutions, parameters, arrays and literals.  */
    else if (is_one_of (*at, "AST"))
      at += 1 + strspn (at + 1, DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    else if (at[0] == 'L' && at[1] >= 'a')
      at += 2 + strspn (at + 2, DIGITS "n");
    else
      at++;
  return 0;
}

enum structor_variant
structor_variant (const char *name)
{
  size_t digit = find_digit (name);
  return digit ? (enum structor_variant)name[digit] : STRUCTOR_NONE;
}

char *
structor_rename (const char *name, enum structor_variant variant)
{
  char *copy = xstrdup (name);
  copy[find_digit (name)] = (char)variant;
  return copy;
}
