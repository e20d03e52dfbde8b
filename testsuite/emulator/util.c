/* What the emulator's modules share.  */

#include "config.h"

#include "testsuite/emulator/util.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void
emu_die (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  fputs ("emulator: ", stderr);
  vfprintf (stderr, format, args);
  fputc ('\n', stderr);
  va_end (args);
  /* QEMU's exit handlers would call the plugin again.  */
  _exit (EXIT_FAILURE);
}

static void *
allocated (void *memory)
{
  if (!memory)
    emu_die ("out of memory");
  return memory;
}

void *
emu_alloc (size_t size)
{
  return allocated (calloc (1, size ? size : 1));
}

char *
emu_strdup (const char *text)
{
  return allocated (strdup (text));
}

void *
emu_grow (void *items, size_t n, size_t size)
{
  bool perhaps_full = (n & (n - 1)) == 0;
  if (items && !perhaps_full)
    return items;
  return allocated (reallocarray (items, n ? 2 * n : 1, size));
}

FILE *
emu_open (const char *prefix, const char *suffix, const char *mode)
{
  char path[PATH_MAX];
  snprintf (path, sizeof path, "%s%s", prefix, suffix);
  FILE *file = fopen (path, mode);
  if (!file)
    emu_die ("%s: %s", path, strerror (errno));
  return file;
}

void
emu_close (FILE *file)
{
  bool failed = ferror (file);
  if (fclose (file) != 0 || failed)
    emu_die ("cannot read or write a file: %s", strerror (errno));
}

uint8_t *
emu_read_file (const char *path, size_t *size)
{
  FILE *in = emu_open (path, "", "rb");
  off_t length = fseeko (in, 0, SEEK_END) == 0 ? ftello (in) : -1;
  if (length < 0)
    emu_die ("%s: not a regular file", path);
  rewind (in);
  uint8_t *bytes = emu_alloc (length);
  *size = fread (bytes, 1, length, in);
  emu_close (in);
  return bytes;
}

uint64_t
emu_number (const char *text)
{
  if (strcmp (text, "on") == 0 || strcmp (text, "off") == 0)
    return text[1] == 'n';

  static const char units[] = "KMG";
  char *end;
  uint64_t value = strtoull (text, &end, 0);
  const char *unit = *end ? strchr (units, *end) : NULL;
  if (end == text || end[unit != NULL] != '\0')
    emu_die ("'%s' is not a number", text);
  return unit ? value << 10 * (unit - units + 1) : value;
}

const char *
emu_option_value (const char *option, const char *name)
{
  size_t length = strlen (name);
  return strncmp (option, name, length) == 0 && option[length] == '='
             ? option + length + 1
             : NULL;
}
