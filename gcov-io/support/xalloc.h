/* Allocation that does not fail.  */

#ifndef GCOV_IO_SUPPORT_XALLOC_H
#define GCOV_IO_SUPPORT_XALLOC_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define PRINTF_LIKE(format_index, first_index)                                \
  __attribute__ ((format (printf, format_index, first_index)))
#define NEVER_NULL __attribute__ ((returns_nonnull))

#define ARRAY_SIZE(array) (sizeof (array) / sizeof (array)[0])
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

/* -1, 0 or 1 as the number A is below, equal to or above B.  */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Say that memory ran out, and exit 1.  */
_Noreturn void xalloc_die (void);

/* These act as the C library's functions without the x, but call xalloc_die in
   place of returning NULL.  The caller owns the result.  */
void *xmalloc (size_t size) NEVER_NULL;
void *xcalloc (size_t count, size_t size) NEVER_NULL;
void *xreallocarray (void *old, size_t count, size_t size) NEVER_NULL;
char *xstrdup (const char *text) NEVER_NULL;
char *xstrndup (const char *text, size_t length) NEVER_NULL;
char *xasprintf (const char *format, ...) PRINTF_LIKE (1, 2) NEVER_NULL;
char *xvasprintf (const char *format, va_list args)
    PRINTF_LIKE (1, 0) NEVER_NULL;

/* Like xcalloc, but the memory starts on a page.  */
void *xcalloc_aligned (size_t count, size_t size) NEVER_NULL;

#endif
