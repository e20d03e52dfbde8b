/* The names of functions, as compilers and linkers spell them.  */

#include "config.h"

#include "etm2gcda/source/names.h"

#include <string.h>

#define DIGITS "0123456789"

bool
names_is_mangled (const char *name)
{
  return name && strncmp (name, "_Z", 2) == 0;
}

char *
names_without_suffix (const char *name)
{
  static const char unique[] = ".__uniq.";
  size_t length = strcspn (name, ".");
  if (strncmp (name + length, unique, strlen (unique)) == 0)
    length += strlen (unique) + strcspn (name + length + strlen (unique), ".");
  return xstrndup (name, length);
}

char *
names_before_lto (const char *name)
{
  const char *suffix = strstr (name, ".lto_priv.");
  return suffix ? xstrndup (name, suffix - name) : xstrdup (name);
}

bool
names_is_split_part (const char *name)
{
  return name && strstr (name, ".part.");
}

bool
names_is_call_operator (const struct source_function *function)
{
  static const char name[] = "operator()";
  return function->name && !strncmp (function->name, name, strlen (name));
}

bool
names_is_compiler_made (const struct source_function *function)
{
  return function->is_artificial && !names_is_call_operator (function);
}

const char *
names_symbol (const struct source_scope *scope)
{
  const struct symbol *symbol = symbols_function_at (
      image_symbols (scope->unit->image), scope->entry_pc);
  return symbol ? symbol->name : "";
}

const char *
names_linkage (const struct source_scope *scope)
{
  if (scope->linkage_name)
    return scope->linkage_name;
  const char *symbol = scope->parent ? NULL : names_symbol (scope);
  return names_is_mangled (symbol) ? symbol : scope->function->name;
}

static bool
is_one_of (char c, const char *set)
{
  return c && strchr (set, c);
}

/* Return the offset in NAME of a constructor's or destructor's digit, if that
   is one of VARIANTS; else 0.  This reads just enough of the grammar (Itanium
   C++ ABI, 5.1) to pass over identifiers, which may hold any letters.  */
static size_t
find_digit (const char *name, const char *variants)
{
  if (!names_is_mangled (name))
    return 0;
  for (const char *at = name + 2; *at;)
    if (is_one_of (at[0], "CD") && is_one_of (at[1], variants)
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
  size_t digit = find_digit (name, "124");
  return digit ? (enum structor_variant)name[digit] : STRUCTOR_NONE;
}

bool
names_is_structor (const char *name)
{
  return find_digit (name, "0124") != 0;
}

char *
structor_rename (const char *name, enum structor_variant variant)
{
  char *copy = xstrdup (name);
  copy[find_digit (name, "124")] = (char)variant;
  return copy;
}
