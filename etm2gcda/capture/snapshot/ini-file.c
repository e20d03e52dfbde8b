/* The ini files of a snapshot, in memory.  */

#include "config.h"

#include "etm2gcda/capture/snapshot/ini-file.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "gcov-io/support/whole-file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t"

enum
{
  /* Real ones have some kilobytes.  The limit keeps searches short.  */
  FILE_SIZE_MAX = 1 << 20
};

struct parser
{
  struct ini_file *file;
  const char *next, *end; /* What is left of the text.  */
  unsigned line_number;
  char *line; /* The current one, tidied and whole.  */
  bool line_was_cut, in_new_section;
};

/* Return a new copy of the LENGTH bytes at TEXT without blanks at its ends. */
static char *
trimmed (const char *text, size_t length)
{
  while (length && strchr (BLANKS, *text))
    text++, length--;
  while (length && strchr (BLANKS, text[length - 1]))
    length--;
  return xstrndup (text, length);
}

/* Return the next line as a new string, without blanks at its ends or a
   comment after a blank.  It may end in LF, CRLF or CR.  */
static char *
next_line (struct parser *parser)
{
  const char *start = parser->next, *end = start, *comment = NULL;
  for (; end < parser->end && *end != '\n' && *end != '\r'; end++)
    if (!comment && end > start && strchr (";#", *end)
        && strchr (BLANKS, end[-1]))
      comment = end;
  bool is_crlf = parser->end - end >= 2 && end[0] == '\r' && end[1] == '\n';
  parser->next = end + (end < parser->end) + is_crlf;
  return trimmed (start, (size_t)((comment ? comment : end) - start));
}

/* Return a new copy of VALUE without blanks at its ends, or quotes.  */
static char *
unquoted (const char *value)
{
  char *text = trimmed (value, strlen (value));
  size_t length = strlen (text);
  if (length >= 2 && text[0] == '"' && text[length - 1] == '"')
    {
      memmove (text, text + 1, length - 2);
      text[length - 2] = '\0';
    }
  return text;
}

/* Give inih the next line.  It would take an indented line for more of the
   value above, and the colon of "NAME(id:0x22)=" for the end of the key, so
   both go first.  */
static char *
read_line (char *buffer, int size, void *data)
{
  struct parser *parser = data;
  if (parser->next == parser->end)
    return NULL;
  free (parser->line);
  char *line = parser->line = next_line (parser);
  parser->line_number++;

  char *open = line + strcspn (line, "(=;#["), *equals = strchr (open, '=');
  if (*open == '(' && equals)
    memmove (open, equals, strlen (equals) + 1);
  parser->in_new_section |= *line == '[';
  /* A full buffer would make inih ask for the rest of the line.  */
  parser->line_was_cut
      = snprintf (buffer, (size_t)size - 1, "%s", line) >= size - 1;
  return buffer;
}

static int
take_entry (void *data, const char *section_name, const char *key,
            const char *value)
{
  struct parser *parser = data;
  struct ini_file *file = parser->file;
  if (parser->in_new_section || file->sections.n == 0)
    VEC_PUSH (&file->sections,
              (struct ini_section){
                  .name = trimmed (section_name, strlen (section_name)) });
  parser->in_new_section = false;

  if (parser->line_was_cut)
    value = parser->line + strcspn (parser->line, "=:") + 1;
  struct ini_section *section = &file->sections.items[file->sections.n - 1];
  VEC_PUSH (&section->entries,
            (struct ini_entry){ xstrdup (key), unquoted (value),
                                parser->line_number });
  return true;
}

static bool
parse (struct ini_file *file, const char *text, size_t size, struct diag *diag)
{
  if (size > FILE_SIZE_MAX)
    return diag_error_in (diag, file->path,
                          "too large for an ini file; the limit is 1 MiB");
  if (memchr (text, 0, size))
    return diag_error_in (diag, file->path,
                          "not an ini file in ASCII or UTF-8");
  struct parser parser = { .file = file, .next = text, .end = text + size };
  size_t mark = strlen (BYTE_ORDER_MARK);
  if (size >= mark && memcmp (text, BYTE_ORDER_MARK, mark) == 0)
    parser.next += mark;
  int bad_line = ini_parse_stream (read_line, &parser, take_entry, &parser);
  free (parser.line);
  return bad_line == 0
         || diag_error_in (diag, file->path,
                           "line %d: expected [SECTION] or KEY=VALUE",
                           bad_line);
}

bool
ini_file_read (struct ini_file *file, const char *path, struct diag *diag)
{
  struct whole_file text;
  *file = (struct ini_file){ .path = xstrdup (path) };
  if (!whole_file_map (&text, path, diag))
    return false;
  bool ok = parse (file, (const char *)text.data, text.size, diag);
  whole_file_fini (&text);
  return ok;
}

void
ini_file_fini (struct ini_file *file)
{
  for (size_t i = 0; i < file->sections.n; i++)
    {
      struct ini_section *section = &file->sections.items[i];
      for (size_t k = 0; k < section->entries.n; k++)
        {
          free (section->entries.items[k].key);
          free (section->entries.items[k].value);
        }
      VEC_FINI (&section->entries);
      free (section->name);
    }
  VEC_FINI (&file->sections);
  free (file->path);
  file->path = NULL;
}

const struct ini_section *
ini_file_section (const struct ini_file *file, const char *name)
{
  static const struct ini_section empty;
  for (size_t i = 0; i < file->sections.n; i++)
    if (strcasecmp (file->sections.items[i].name, name) == 0)
      return &file->sections.items[i];
  return &empty;
}

static const struct ini_entry *
find_entry (const struct ini_section *section, const char *key)
{
  for (size_t i = 0; i < section->entries.n; i++)
    if (strcasecmp (section->entries.items[i].key, key) == 0)
      return &section->entries.items[i];
  return NULL;
}

const char *
ini_file_text (const struct ini_section *section, const char *key)
{
  const struct ini_entry *entry = find_entry (section, key);
  return entry ? entry->value : NULL;
}

bool
ini_file_number (const struct ini_file *file, const struct ini_entry *entry,
                 uint64_t *number, struct diag *diag)
{
  const char *text = entry->value;
  char *end;
  errno = 0;
  *number = strtoull (text, &end, strncasecmp (text, "0x", 2) == 0 ? 16 : 10);
  return (isdigit ((unsigned char)*text) && *end == '\0' && errno == 0)
         || diag_error_in (diag, file->path,
                           "line %u: %s is not a 64-bit number", entry->line,
                           entry->key);
}

bool
ini_file_optional (const struct ini_file *file,
                   const struct ini_section *section, const char *key,
                   uint64_t *number, struct diag *diag)
{
  const struct ini_entry *entry = find_entry (section, key);
  return !entry || ini_file_number (file, entry, number, diag);
}

char *
ini_file_next_item (const char **list)
{
  if (!*list)
    return NULL;
  const char *item = *list + strspn (*list, "," BLANKS);
  size_t length = strcspn (item, ",");
  *list = item + length;
  return length ? trimmed (item, length) : NULL;
}

/* If PATH does not exist, give NAME, its last part, the case of a file that
   does.  */
static void
mend_case (char *path, char *name)
{
  if (access (path, F_OK) == 0)
    return;
  char *folder = xasprintf ("%.*s.", (int)(name - path), path);
  DIR *listing = opendir (folder);
  free (folder);
  if (!listing)
    return;
  /* The least match is taken, so that the listing's order does not matter.  */
  bool found = false;
  for (const struct dirent *entry; (entry = readdir (listing));)
    if (strcasecmp (entry->d_name, name) == 0
        && (!found || strcmp (entry->d_name, name) < 0))
      {
        memcpy (name, entry->d_name, strlen (name) + 1);
        found = true;
      }
  closedir (listing);
}

char *
ini_file_resolve (const struct ini_file *file, const char *name)
{
  const char *slash = strrchr (file->path, '/');
  int folder_length
      = slash && *name != '/' ? (int)(slash + 1 - file->path) : 0;
  char *path = xasprintf ("%.*s%s", folder_length, file->path, name);
  if (access (path, F_OK) == 0)
    return path;
  for (char *part = path + folder_length; *part;)
    {
      char *end = part + strcspn (part, "/\\");
      bool is_last = *end == '\0';
      *end = '\0';
      mend_case (path, part);
      if (is_last)
        break;
      *end = '/';
      part = end + 1;
    }
  return path;
}
