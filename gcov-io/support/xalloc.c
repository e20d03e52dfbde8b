/* Allocation that does not fail.  */

#include "config.h"

#include "gcov-io/support/xalloc.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void
xalloc_die (void)
{
  fprintf (stderr, "%s: out of memory\n", program_invocation_short_name);
  exit (EXIT_FAILURE);
}

static void *
checked (void *memory)
{
  if (!memory)
    xalloc_die ();
  return memory;
}

void *
xmalloc (size_t size)
{
  return checked (malloc (size ? size : 1));
}

void *
xcalloc (size_t count, size_t size)
{
  return checked (calloc (count ? count : 1, size ? size : 1));
}

void *
xcalloc_aligned (size_t count, size_t size)
{
  enum
  {
    PAGE = 4096
  };
  void *memory;
  if (__builtin_mul_overflow (count, size, &size)
      || posix_memalign (&memory, PAGE, size ? size : 1) != 0)
    xalloc_die ();
  return memset (memory, 0, size);
}

void *
xreallocarray (void *old, size_t count, size_t size)
{
  return checked (reallocarray (old, count ? count : 1, size ? size : 1));
}

char *
xstrdup (const char *text)
{
  return checked (strdup (text));
}

char *
xstrndup (const char *text, size_t length)
{
  return checked (strndup (text, length));
}

char *
xvasprintf (const char *format, va_list args)
{
  char *text;
  if (vasprintf (&text, format, args) < 0)
    xalloc_die ();
  return text;
}

char *
xasprintf (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  char *text = xvasprintf (format, args);
  va_end (args);
  return text;
}
