/* The tokens of C and C++.  */

#include "config.h"

#include "etm2gcda/source/syntax/scanner.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* The lines from a conditional directive to the next one of its level.  */
struct part
{
  bool has_code; /* If this is true, the other members are not set.  */
  bool has_statement, is_last;
  int open_braces; /* Those that it opens, less those that it closes.  */
  uint32_t end;
};

/* Return the part that the directive on LINE opens.  One that never ends is
   taken to have code.  */
static struct part
read_part (const struct scanner *scanner, uint32_t line)
{
  struct part part = { 0 };
  unsigned depth = 0;
  for (part.end = line + 1;
       part.end <= source_text_lines (scanner->text)
       && !pair_map_get (scanner->code_lines, (uintptr_t)scanner->file,
                         part.end);
       part.end++)
    {
      const char *code = source_text_at (scanner->text, part.end, 0);
      if (*code == '#')
        {
          part.is_last = strcmp (code, SOURCE_TEXT_ENDIF) == 0;
          if (strcmp (code, SOURCE_TEXT_IF) == 0)
            depth++;
          else if (depth == 0)
            return part;
          depth -= part.is_last;
        }
      for (; *code; code++)
        {
          part.has_statement |= *code == ';' || *code == '(';
          part.open_braces += (*code == '{') - (*code == '}');
        }
    }
  return (struct part){ .has_code = true };
}

/* Return whether one of the parts that follow PART has code.  */
static bool
has_code_after (const struct scanner *scanner, struct part part)
{
  while (!part.has_code && !part.is_last)
    part = read_part (scanner, part.end);
  return part.has_code;
}

/* Return whether to pass over PART, which has no code, and before which no
   part of its conditional was read.  It IS_ALONE if it is the only one.  Of
   parts that open or close a block, as many are read as the braces need.  */
static bool
is_dead (struct scanner *scanner, struct part part, bool is_alone)
{
  if (!is_alone)
    return part.is_last ? part.has_statement && part.open_braces == 0
                        : part.has_statement || has_code_after (scanner, part);
  if (part.open_braces < 0 ? scanner->unread_braces < -part.open_braces
                           : !part.has_statement)
    return false;
  scanner->unread_braces += part.open_braces;
  return true;
}

/* Return whether the part that the directive on LINE opens is taken to have
   been compiled, although it has no code.  */
static bool
is_true (const struct scanner *scanner, uint32_t line)
{
  const char *condition = source_text_condition (scanner->text, line);
  size_t number;
  return condition
         && ((scanner->true_conditions
              && string_table_find (scanner->true_conditions, condition,
                                    &number))
             || strcmp (condition, "#if1") == 0
             || (scanner->guesses
                 && (strncmp (condition, "#else", strlen ("#else")) == 0
                     || strncmp (condition, "#ifndef", strlen ("#ifndef"))
                            == 0)));
}

/* Return the line at which to go on from the directive on LINE.  */
static uint32_t
pass_directive (struct scanner *scanner, uint32_t line)
{
  const char *mark = source_text_at (scanner->text, line, 0);
  if (strcmp (mark, SOURCE_TEXT_ENDIF) == 0)
    return line + 1;

  /* Reading has come to an #else through the part before it.  */
  bool is_decided = strcmp (mark, SOURCE_TEXT_ELSE) == 0;
  for (bool is_first = true;; is_first = false)
    {
      struct part part = read_part (scanner, line);
      if (part.has_code
          || (!is_decided && is_true (scanner, line)
              && !has_code_after (scanner, part))
          || !(is_decided
               || is_dead (scanner, part, is_first && part.is_last)))
        return line + 1;
      line = part.end;
      if (part.is_last)
        return line + 1;
    }
}

static size_t
token_length (const char *code)
{
  size_t length = 0;
  while (source_text_is_word_character (code[length]))
    length++;
  if (length > 0)
    return length;
  switch (code[0])
    {
    case ':':
    case '&':
    case '|':
    case '+':
      return 1 + (code[1] == code[0]);
    case '=':
    case '!':
    case '<':
    case '>':
      return 1 + (code[1] == '=');
    case '-':
      return 1 + (code[1] == '-' || code[1] == '>');
    default:
      return 1;
    }
}

/* Make the current token the first one from CODE on, which is in LINE.  */
static void
find_token (struct scanner *scanner, uint32_t line, const char *code)
{
  while (*code == ' ' || *code == '\t' || *code == '\f' || *code == '\r')
    code++;
  for (; *code == '\0' || *code == '#';
       code = source_text_at (scanner->text, line, 0))
    {
      line = *code && *source_text_at (scanner->text, line, 0) == '#'
                 ? pass_directive (scanner, line)
                 : line + 1;
      if (line > source_text_lines (scanner->text))
        {
          scanner->token = (struct token){ "", 0, line, 0 };
          return;
        }
    }
  scanner->token
      = (struct token){ code, token_length (code), line,
                        source_text_column (scanner->text, line, code) };
}

void
scanner_start (struct scanner *scanner, uint32_t line, uint32_t column)
{
  scanner->previous = (struct token){ "", 0, line, column };
  find_token (scanner, line, source_text_at (scanner->text, line, column));
}

void
scanner_next (struct scanner *scanner)
{
  struct token token = scanner->previous = scanner->token;
  if (token.length > 0)
    find_token (scanner, token.line, token.text + token.length);
}

bool
scanner_accept (struct scanner *scanner, const char *text)
{
  if (!token_is (&scanner->token, text))
    return false;
  scanner_next (scanner);
  return true;
}

bool
token_is_in (const struct token *token, const char *list)
{
  if (token->length == 0)
    return false;
  for (const char *at = list; (at = strchr (at + 1, token->text[0]));)
    if (at[-1] == ' ' && strncmp (at, token->text, token->length) == 0
        && at[token->length] == ' ')
      return true;
  return false;
}

uint32_t
token_hash (const struct token *token)
{
  uint32_t hash = 0;
  for (size_t i = 0; i < token->length; i++)
    hash = hash_mix (hash, (unsigned char)token->text[i]);
  return hash;
}

bool
token_has (const struct token *token, const char *part)
{
  size_t length = strlen (part);
  for (size_t i = 0; i + length <= token->length; i++)
    if (strncasecmp (token->text + i, part, length) == 0)
      return true;
  return false;
}

bool
token_is_name (const struct token *token)
{
  return source_text_is_word_character (token->text[0])
         && !isdigit ((unsigned char)token->text[0]);
}

bool
token_is_upper (const struct token *token)
{
  for (size_t i = 0; i < token->length; i++)
    if (islower ((unsigned char)token->text[i]))
      return false;
  return true;
}
