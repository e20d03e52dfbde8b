/* The text of C and C++ sources.  */

#include "config.h"

#include "etm2gcda/source/syntax/text.h"

#include <ctype.h>
#include <string.h>

#include "gcov-io/support/whole-file.h"

enum
{
  TEXT_SIZE_MAX = 64 << 20 /* A larger file is taken as absent.  */
};

struct source_text
{
  char *bytes;
  VEC (const char *) lines;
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

static void
split_lines (struct source_text *text)
{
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
          in_directive = source_text_last (at) == '\\';
          line = directive_mark (at);
        }
      VEC_PUSH (&text->lines, line);
      at = next;
    }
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
      text->bytes = xstrndup ((const char *)file.data, file.size);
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
        free (set->texts.items[i]);
      }
  VEC_FINI (&set->texts);
  string_table_fini (&set->paths);
}

void
text_finder_fini (struct text_finder *finder)
{
  pair_map_fini (&finder->places);
  VEC_FINI (&finder->found);
}

const struct source_text *
text_finder_get (struct text_finder *finder, const char *path)
{
  uint64_t *place = pair_map_at (&finder->places, (uintptr_t)path, 0);
  if (*place == 0)
    {
      pthread_mutex_lock (finder->lock);
      VEC_PUSH (&finder->found, source_texts_get (finder->set, path));
      pthread_mutex_unlock (finder->lock);
      *place = finder->found.n;
    }
  return finder->found.items[*place - 1];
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
  return text->lines.n;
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
