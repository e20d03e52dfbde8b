/* The names of C++ and Rust functions, through libiberty.  Only its entry
   points with a callback are used.  The others would bring in its xmalloc,
   which has the same name as ours.  */

#include "config.h"

#include "gcov-io/support/demangle.h"

/* Without this, libiberty.h declares basename in its own way.  */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>
#undef ARRAY_SIZE
#include <setjmp.h>

#include "gcov-io/support/vec.h"

enum
{
  /* Substitutions can make a name grow exponentially.  */
  MAX_NAME_SIZE = 1 << 16
};

struct name_buffer
{
  VEC (char) text;
  jmp_buf too_long;
};

static void
append (const char *text, size_t length, void *data)
{
  struct name_buffer *buffer = data;
  /* A callback has no other way to stop the demangler.  */
  if (length > MAX_NAME_SIZE - buffer->text.n)
    longjmp (buffer->too_long, 1);
  VEC_RESERVE (&buffer->text, buffer->text.n + length);
  memcpy (buffer->text.items + buffer->text.n, text, length);
  buffer->text.n += length;
}

/* Put NAME in BUFFER demangled, or return 0.  Rust goes first, since its
   older names are valid C++ names too, with a hash on the end.  */
static int
demangle_into (struct name_buffer *buffer, const char *name)
{
  if (setjmp (buffer->too_long))
    return 0;
  if (rust_demangle_callback (name, 0, append, buffer))
    return 1;
  buffer->text.n = 0;
  return cplus_demangle_v3_callback (name, DMGL_PARAMS | DMGL_ANSI, append,
                                     buffer);
}

char *
demangle (const char *name)
{
  struct name_buffer buffer = { .text = { 0 } };
  char *result = demangle_into (&buffer, name) && buffer.text.n
                     ? xstrndup (buffer.text.items, buffer.text.n)
                     : xstrdup (name);
  VEC_FINI (&buffer.text);
  return result;
}
