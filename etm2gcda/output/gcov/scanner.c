/* The tokens of C and C++.  */

#include "config.h"

#include "etm2gcda/output/gcov/scanner.h"

#include <ctype.h>
#include <string.h>

/* Return the line of the #else or #endif that ends the part which the
   directive on LINE opens, if that part has statements but no code.  Else
   return LINE.  */
static uint32_t
end_of_dead_part (const struct scanner *scanner, uint32_t line)
{
  unsigned depth = 0;
  bool has_statement = false;
  for (uint32_t at = line + 1; at <= source_text_lines (scanner->text); at++)
    {
      const char *code = source_text_at (scanner->text, at, 0);
      if (pair_map_get (scanner->code_lines, (uintptr_t)scanner->file, at))
        break;
      if (strcmp (code, SOURCE_TEXT_IF) == 0)
        depth++;
      else if (*code == '#' && depth == 0)
        return has_statement ? at : line;
      else if (strcmp (code, SOURCE_TEXT_ENDIF) == 0)
        depth--;
      has_statement |= strpbrk (code, ";(") != NULL;
    }
  return line;
}

static size_t
token_length (const char *code)
{
  size_t length = 0;
  while (source_text_is_word_character (code[length]))
    length++;
  if (length > 0)
    return length;
  const struct token pair = { .text = code, .length = 2 };
  return ispunct ((unsigned char)code[1])
                 && token_is_in (&pair, " :: == != <= >= && || ++ -- -> ")
             ? 2
             : 1;
}

/* Make the current token the first one from CODE on, which is in LINE.  */
static void
find_token (struct scanner *scanner, uint32_t line, const char *code)
{
  for (code += strspn (code, " \t\f\r"); *code == '\0' || *code == '#';
       code = source_text_at (scanner->text, line, 0))
    {
      uint32_t end = *code == '#' && strcmp (code, SOURCE_TEXT_ENDIF) != 0
                         ? end_of_dead_part (scanner, line)
                         : line;
      line = end > line ? end : line + 1;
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
token_is (const struct token *token, const char *text)
{
  return token->text[0] == text[0]
         && strncmp (token->text, text, token->length) == 0
         && text[token->length] == '\0';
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
