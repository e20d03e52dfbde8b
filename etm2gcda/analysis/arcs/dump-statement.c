/* The parts of a statement, as GCC's dump writes it.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/dump-statement.h"

#include <ctype.h>

/* Return whether the LENGTH characters at NAME are an SSA name, such as _5,
   p_12(D) or f.0_3(ab).  */
static bool
is_ssa_name (const char *name, size_t length)
{
  while (length > 0 && name[length - 1] == ')')
    while (length > 0 && name[--length] != '(')
      ;
  size_t end = length;
  while (length > 0 && isdigit ((unsigned char)name[length - 1]))
    length--;
  return length > 0 && length < end && name[length - 1] == '_'
         && !memchr (name, ' ', length);
}

uint64_t
dump_cut_direct_call (char *text)
{
  for (char *at = text; (at = strstr (at, "D.")); at += 2)
    {
      char *end;
      uint64_t uid = strtoull (at + 2, &end, 10);
      /* A cast to a pointer to a function has "(*" after its result's type. */
      if (uid && after (end, " (") && end[2] != '*')
        {
          *at = '\0';
          return uid;
        }
    }
  return 0;
}

bool
dump_may_be_expanded (const char *name)
{
  static const char *const prefixes[]
      = { "__builtin", "__atomic", "__sync", "mem",  "str",   "abs",
          "fabs",      "sqrt",     "floor",  "ceil", "trunc", "round",
          "fm",        "copysign", "rint",   "lrint" };
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    if (strncmp (name, prefixes[i], strlen (prefixes[i])) == 0)
      return true;
  return false;
}

char *
dump_cut_to_last_word (char *name)
{
  char *word = name;
  size_t depth = 0;
  for (char *at = name; *at && !after (word, "operator"); at++)
    if (*at == '<' || *at == '>')
      depth += *at == '<' ? 1 : -1;
    else if (depth == 0 && after (at, "::"))
      word = at + strlen ("::");
  word += *word == '~';
  char *end = word;
  while (isalnum ((unsigned char)*end) || *end == '_')
    end++;
  if (end > word)
    *end = '\0';
  return word;
}

char *
dump_right_side (char *text)
{
  text[strcspn (text, "\"")] = '\0';
  char *value = strstr (text, " = ");
  return value ? value + strlen (" = ") : text;
}

bool
dump_is_indirect_call (char *value)
{
  const char *arguments = strstr (value, " (");
  return after (value, "OBJ_TYPE_REF(")
         || (arguments && is_ssa_name (value, arguments - value));
}

bool
dump_read_comparison (const char *text, struct condition *condition)
{
  static const struct
  {
    const char *sign;
    enum comparison when;
  } signs[]
      = { { " == ", COMPARISON_EQUAL },  { " != ", COMPARISON_UNEQUAL },
          { " < ", COMPARISON_LESS },    { " <= ", COMPARISON_LESS },
          { " > ", COMPARISON_GREATER }, { " >= ", COMPARISON_GREATER } };
  for (size_t i = 0; i < ARRAY_SIZE (signs); i++)
    {
      const char *found = strstr (text, signs[i].sign);
      if (!found)
        continue;
      char *end;
      const char *operand = found + strlen (signs[i].sign);
      long long constant = strtoll (operand, &end, 10);
      *condition = (struct condition){ signs[i].when, WITH_VARIABLE, 0 };
      if (end == operand && signs[i].when >= COMPARISON_LESS)
        condition->when = COMPARISON_UNKNOWN;
      if (end > operand)
        condition->with = *end != '.' && constant >= 0 && constant <= INT32_MAX
                              ? WITH_CONSTANT
                              : WITH_UNKNOWN;
      if (condition->with == WITH_CONSTANT)
        condition->constant = constant;
      return true;
    }
  return false;
}
