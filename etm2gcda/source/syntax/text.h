/* The text of C and C++ sources, for what the line table leaves out.  */

#ifndef ETM2GCDA_SOURCE_SYNTAX_TEXT_H
#define ETM2GCDA_SOURCE_SYNTAX_TEXT_H

#include <ctype.h>
#include <stdint.h>

#include "gcov-io/support/string-table.h"

/* One file, with blanks in place of its comments, its directives and the
   insides of its literals.  Conditional directives become one of these.  */
#define SOURCE_TEXT_IF "#if"
#define SOURCE_TEXT_ELSE "#else"
#define SOURCE_TEXT_ENDIF "#endif"
struct source_text;

/* All zeros is an empty set.  */
struct source_texts
{
  struct string_table paths;
  VEC (struct source_text *) texts; /* By the number of the path.  */
};

void source_texts_fini (struct source_texts *set);

/* Return the text of PATH, which lasts as long as SET, or NULL if the file
   cannot be read.  */
const struct source_text *source_texts_get (struct source_texts *set,
                                            const char *path);

/* Return LINE of TEXT from COLUMN on, both counted from 1, without leading or
   trailing blanks.  It is "" if there is no such place, or TEXT is NULL.  */
const char *source_text_at (const struct source_text *text, uint32_t line,
                            uint32_t column);

uint32_t source_text_lines (const struct source_text *text);

/* If LINE of TEXT is an #if, an #else or the like, return a string that stands
   for its condition: equal conditions have equal strings.  Else return NULL.
 */
const char *source_text_condition (const struct source_text *text,
                                   uint32_t line);

/* Return whether a compiler could have placed code at COLUMN of LINE in TEXT:
   a token starts there.  A COLUMN of 0 stands for any.  */
bool source_text_has_token (const struct source_text *text, uint32_t line,
                            uint32_t column);

/* Return the column of CODE, which points into LINE of TEXT.  */
uint32_t source_text_column (const struct source_text *text, uint32_t line,
                             const char *code);

static inline bool
source_text_is_word_character (char c)
{
  return isalnum ((unsigned char)c) || c == '_' || (unsigned char)c > 0x7f;
}

/* Return the code that follows the label, or the labels, that LINE of TEXT
   starts with, on that line or a later one.  Opening braces are passed over.
 */
const char *source_text_labelled (const struct source_text *text,
                                  uint32_t line);

/* Return whether CODE starts with the whole word WORD.  */
bool source_text_starts (const char *code, const char *word);

/* Return whether CODE starts with a case or default label.  */
bool source_text_is_case (const char *code);

/* Return whether CODE starts with a loop's keyword.  */
bool source_text_is_loop (const char *code);

/* Return the last character of CODE, or NUL.  */
char source_text_last (const char *code);

#endif
