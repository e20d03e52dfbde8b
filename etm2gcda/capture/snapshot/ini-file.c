/* The ini files of a snapshot, in memory.  */

#include "config.h"

#include "etm2gcda/capture/snapshot/ini-file.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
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

/* Return the line at *NEXT as a new string, without its comment or the blanks
   at its ends, and move *NEXT past it.  The text ends at LIMIT.  A line may
   end in LF, CRLF or CR.  A comment starts the line or follows a blank.  */
static char *
next_line (const char **next, const char *limit)
{
  const char *start = *next, *end = start, *comment = NULL;
  for (; end < limit && *end != '\n' && *end != '\r'; end++)
    if (!comment && strchr (";#", *end)
        && (end == start || strchr (BLANKS, end[-1])))
      comment = end;
  bool is_crlf = limit - end >= 2 && end[0] == '\r' && end[1] == '\n';
  *next = end + (end < limit) + is_crlf;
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

/* Add LINE, which is not empty and has the number LINE_NUMBER, to FILE.
   Return false if it is neither a section's name nor an entry.  */
static bool
add_line (struct ini_file *file, const char *line, unsigned line_number)
{
  if (*line == '[')
    {
      size_t length = strcspn (line + 1, "]");
      VEC_PUSH (&file->sections,
                (struct ini_section){ .name = trimmed (line + 1, length) });
      return line[1 + length] == ']';
    }

  /* A colon may stand for "=", but not the one in "NAME(id:0x22)=VALUE".  */
  size_t key_length = strcspn (line, "(=:");
  const char *separator = line + key_length;
  if (*separator == '(')
    separator += strcspn (separator, "=");
  if (*separator == '\0')
    return false;
  if (file->sections.n == 0)
    VEC_PUSH (&file->sections, (struct ini_section){ .name = xstrdup ("") });
  struct ini_section *section = &file->sections.items[file->sections.n - 1];
  VEC_PUSH (&section->entries,
            (struct ini_entry){ trimmed (line, key_length),
                                unquoted (separator + 1), line_number });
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
  const char *limit = text + size;
  size_t mark = strlen (BYTE_ORDER_MARK);
  if (size >= mark && memcmp (text, BYTE_ORDER_MARK, mark) == 0)
    text += mark;
  for (unsigned line_number = 1; text < limit; line_number++)
    {
      char *line = next_line (&text, limit);
      bool ok = *line == '\0' || add_line (file, line, line_number);
      free (line);
      if (!ok)
        return diag_error_in (diag, file->path,
                              "line %u: expected [SECTION] or KEY=VALUE",
                              line_number);
    }
  return true;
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
    if (file->sections.items[i].entries.n
        && strcasecmp (file->sections.items[i].name, name) == 0)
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
