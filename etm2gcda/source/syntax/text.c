/* The text of C and C++ sources.  */

#include "config.h"

#include "etm2gcda/source/syntax/text.h"

#include <ctype.h>
#include <string.h>

#include "gcov-io/support/maps.h"
#include "gcov-io/support/whole-file.h"

enum
{
  TEXT_SIZE_MAX = 64 << 20 /* A larger file is taken as absent.  */
};

struct source_text
{
  char *bytes;
  VEC (const char *) lines;
  /* For the number of each line of a directive, the string of its condition,
     or "" if it has none.  */
  struct ptr_map directives;
  struct string_table conditions;
};

/* Return the end of the line at AT, past any that a backslash continues.  */
static char *
line_end (char *at)
{
  while (
      *at
      && (*at != '\n' || at[-1] == '\\' || (at[-1] == '\r' && at[-2] == '\\')))
    at++;
  return at;
}

/* Return the closing quote of the literal that opens at AT.  */
static char *
literal_end (char *at)
{
  char quote = *at++;
  for (; *at && *at != quote && *at != '\n'; at++)
    if (*at == '\\' && at[1])
      at++;
  return at;
}

static char *
blank (char *at, const char *end)
{
  for (char *stop; (stop = memchr (at, '\n', end - at)); at = stop + 1)
    memset (at, ' ', stop - at);
  memset (at, ' ', end - at);
  return at + (end - at);
}

/* Return the closing quote of the raw string whose first quote is at AT.  */
static char *
raw_string_end (char *at)
{
  size_t length = strcspn (at + 1, "( \n");
  if (at[1 + length] != '(')
    return literal_end (at);
  char *closer = xasprintf (")%.*s\"", (int)MIN (length, 16), at + 1);
  char *end = strstr (at, closer);
  end = end ? end + strlen (closer) - 1 : at + strlen (at);
  free (closer);
  return end;
}

static void
blank_comments_and_literals (char *start)
{
  for (char *at = start; (at = strpbrk (at, "/\"'"));)
    if (at[0] == '/' && at[1] == '/')
      at = blank (at, line_end (at + 2));
    else if (at[0] == '/' && at[1] == '*')
      {
        const char *end = strstr (at + 2, "*/");
        at = blank (at, end ? end + 2 : at + strlen (at));
      }
    else if (*at == '"' && at > start && at[-1] == 'R')
      {
        at = blank (at + 1, raw_string_end (at));
        at += *at != '\0';
      }
    /* An apostrophe after a digit separates the digits of a number.  */
    else if (*at == '"'
             || (*at == '\''
                 && (at == start || !isdigit ((unsigned char)at[-1]))))
      {
        at = blank (at + 1, literal_end (at));
        at += *at != '\0';
      }
    else
      at++;
}

/* Return what is to stand for LINE, which is a directive or goes on with one.
 */
static const char *
directive_mark (const char *line)
{
  const char *name = line + strspn (line, " \t");
  if (*name != '#')
    return "";
  name += strspn (name, "# \t");
  if (strncmp (name, "if", 2) == 0)
    return SOURCE_TEXT_IF;
  if (strncmp (name, "el", 2) == 0)
    return SOURCE_TEXT_ELSE;
  return strncmp (name, "endif", 5) == 0 ? SOURCE_TEXT_ENDIF : "";
}

/* The conditions of the conditionals that are open, the innermost last.  */
typedef VEC (const char *) open_conditions;

/* Return the string for the condition of the DIRECTIVE, whose mark is MARK,
   and update OPEN.  An #else has that of its #if with "#else" before it.  */
static const char *
condition_of (struct source_text *text, open_conditions *open, char *directive,
              const char *mark)
{
  if (strcmp (mark, SOURCE_TEXT_IF) != 0
      && strcmp (mark, SOURCE_TEXT_ELSE) != 0)
    {
      /* Any other mark is that of an #endif.  */
      open->n -= *mark && open->n > 0;
      return "";
    }

  char *end = directive;
  for (const char *at = directive; *at; at++)
    if (!isspace ((unsigned char)*at))
      *end++ = *at;
  *end = '\0';
  if (strcmp (mark, SOURCE_TEXT_IF) == 0)
    VEC_PUSH (open, directive);
  if (strcmp (mark, SOURCE_TEXT_IF) == 0 || open->n == 0)
    return directive;

  char *both = xasprintf ("%s%.200s", directive, open->items[open->n - 1]);
  const char *condition = string_table_intern (&text->conditions, both);
  free (both);
  return condition;
}

static void
split_lines (struct source_text *text)
{
  open_conditions open = { 0 };
  bool in_directive = false;
  for (char *at = text->bytes; *at;)
    {
      char *end = strchrnul (at, '\n'), *next = end + (*end != '\0');
      while (end > at && isspace ((unsigned char)end[-1]))
        end--;
      *end = '\0';
      const char *line = at;
      if (in_directive || at[strspn (at, " \t")] == '#')
        {
          line = in_directive ? "" : directive_mark (at);
          in_directive = source_text_last (at) == '\\';
          ptr_map_set (&text->directives, text->lines.n + 1,
                       condition_of (text, &open, at, line));
        }
      VEC_PUSH (&text->lines, line);
      at = next;
    }
  VEC_FINI (&open);
}

/* Return a copy of FILE as compilers read it: without a byte order mark, and
   with a line feed for each carriage return that ends a line alone.  */
static char *
copy_bytes (const struct whole_file *file)
{
  size_t skip
      = file->size >= 3 && memcmp (file->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  char *bytes = xstrndup ((const char *)file->data + skip, file->size - skip);
  for (char *at = bytes; (at = strchr (at, '\r')); at++)
    if (at[1] != '\n')
      *at = '\n';
  return bytes;
}

static struct source_text *
read_text (const char *path)
{
  struct diag dropped = { 0 };
  struct whole_file file = { 0 };
  struct source_text *text = NULL;
  if (whole_file_map (&file, path, &dropped) && file.size <= TEXT_SIZE_MAX)
    {
      text = xcalloc (1, sizeof *text);
      text->bytes = copy_bytes (&file);
      blank_comments_and_literals (text->bytes);
      split_lines (text);
    }
  whole_file_fini (&file);
  return text;
}

const struct source_text *
source_texts_get (struct source_texts *set, const char *path)
{
  size_t number = string_table_add (&set->paths, path);
  if (number == set->texts.n)
    VEC_PUSH (&set->texts, read_text (path));
  return set->texts.items[number];
}

void
source_texts_fini (struct source_texts *set)
{
  for (size_t i = 0; i < set->texts.n; i++)
    if (set->texts.items[i])
      {
        free (set->texts.items[i]->bytes);
        VEC_FINI (&set->texts.items[i]->lines);
        ptr_map_fini (&set->texts.items[i]->directives);
        string_table_fini (&set->texts.items[i]->conditions);
        free (set->texts.items[i]);
      }
  VEC_FINI (&set->texts);
  string_table_fini (&set->paths);
}

const char *
source_text_at (const struct source_text *text, uint32_t line, uint32_t column)
{
  if (!text || line == 0 || line > text->lines.n)
    return "";
  const char *code = text->lines.items[line - 1];
  code += strnlen (code, column ? column - 1 : 0);
  return code + strspn (code, " \t\f");
}

uint32_t
source_text_lines (const struct source_text *text)
{
  return text ? text->lines.n : 0;
}

const char *
source_text_condition (const struct source_text *text, uint32_t line)
{
  const char *condition = ptr_map_get (&text->directives, line);
  return condition && *condition ? condition : NULL;
}

bool
source_text_has_token (const struct source_text *text, uint32_t line,
                       uint32_t column)
{
  if (line > text->lines.n)
    return false;
  /* A pragma, as of OpenMP, may have code.  */
  if (ptr_map_get (&text->directives, line))
    return true;
  const char *code = text->lines.items[line - 1];
  if (column == 0)
    return *code;
  if (strnlen (code, column) < column)
    return false;
  code += column - 1;
  return !isspace ((unsigned char)*code)
         && !(column > 1 && source_text_is_word_character (code[0])
              && source_text_is_word_character (code[-1]));
}

uint32_t
source_text_column (const struct source_text *text, uint32_t line,
                    const char *code)
{
  return 1 + (code - text->lines.items[line - 1]);
}

bool
source_text_starts (const char *code, const char *word)
{
  size_t length = strlen (word);
  return strncmp (code, word, length) == 0
         && !source_text_is_word_character (code[length]);
}

bool
source_text_is_case (const char *code)
{
  return source_text_starts (code, "case")
         || (source_text_starts (code, "default") && strchr (code, ':'));
}

/* Return what follows the label that CODE starts with, or NULL.  */
static const char *
after_label (const char *code)
{
  const char *colon = code;
  if (source_text_is_case (code))
    while ((colon = strchr (colon, ':')) && colon[1] == ':')
      colon += 2;
  else
    while (source_text_is_word_character (*colon) || *colon == ' ')
      colon++;
  return colon && colon[0] == ':' && colon[1] != ':' ? colon + 1 : NULL;
}

const char *
source_text_labelled (const struct source_text *text, uint32_t line)
{
  for (; text && line <= text->lines.n; line++)
    for (const char *code = source_text_at (text, line, 0);
         *code && *code != '#';)
      {
        const char *rest
            = strchr ("{; \t", *code) ? code + 1 : after_label (code);
        if (!rest)
          return code;
        code = rest;
      }
  return "";
}

bool
source_text_is_loop (const char *code)
{
  return source_text_starts (code, "for") || source_text_starts (code, "while")
         || source_text_starts (code, "do");
}

char
source_text_last (const char *code)
{
  return *code ? code[strlen (code) - 1] : '\0';
}
