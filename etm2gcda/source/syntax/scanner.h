/* The tokens of C and C++, as far as the statements of a function need them.
 */

#ifndef ETM2GCDA_SOURCE_SYNTAX_SCANNER_H
#define ETM2GCDA_SOURCE_SYNTAX_SCANNER_H

#include <string.h>

#include "etm2gcda/source/syntax/text.h"

/* A word, a number or an operator.  At the end of the text LENGTH is 0.  */
struct token
{
  const char *text; /* Borrowed, and not terminated.  */
  size_t length;
  uint32_t line, column;
};

/* A copy of a scanner is a place to go back to.  */
struct scanner
{
  const struct source_text *text;
  /* The set of the lines that have code; the keys are FILE's pointer and a
     line.  By this the scanner tells which parts of an #if were compiled, and
     passes over the others.  */
  const struct pair_map *code_lines;
  const char *file;
  /* The conditions, as source_text_condition spells them, under which some
     code of the program was compiled.  It may be NULL.  */
  const struct string_table *true_conditions;
  /* Where nothing tells which part of a conditional was compiled, read the one
     that needs no macro to be defined: an #ifndef or an #else.  */
  bool guesses;
  struct token token, previous;
  /* How many braces were opened in the parts of an #if that were passed
     over.  */
  int unread_braces;
};

/* Make the first token at or after COLUMN of LINE the current one.  */
void scanner_start (struct scanner *scanner, uint32_t line, uint32_t column);
void scanner_next (struct scanner *scanner);

/* If the current token is TEXT, pass it and return true.  */
bool scanner_accept (struct scanner *scanner, const char *text);

static inline bool
token_is (const struct token *token, const char *text)
{
  return token->length == strlen (text)
         && memcmp (token->text, text, strlen (text)) == 0;
}

/* Return whether TOKEN is one of the tokens in LIST, which has a blank on both
   sides of each.  */
bool token_is_in (const struct token *token, const char *list);

/* Return HASH with VALUE added, by a step of FNV-1a.  */
static inline uint32_t
hash_mix (uint32_t hash, uint32_t value)
{
  return (hash ^ value) * UINT32_C (0x01000193);
}

/* Return a hash of the text of TOKEN.  */
uint32_t token_hash (const struct token *token);

/* Return whether TOKEN holds PART, in small letters or capitals.  */
bool token_has (const struct token *token, const char *part);

/* Return whether TOKEN is an identifier or a keyword.  */
bool token_is_name (const struct token *token);

/* Return whether TOKEN has no small letter, like a number or most macros.  */
bool token_is_upper (const struct token *token);

#endif
