/* Linked into an instrumented program on a board, where libgcov cannot write
   files: at exit, print each .gcda as its path, and then one line of
   hexadecimal digits.  */

#include <stdio.h>
#include <stdlib.h>

#include <gcov.h>

extern const struct gcov_info *const __start_gcov_info[];
extern const struct gcov_info *const __stop_gcov_info[];

static void
print_name (const char *name, void *data)
{
  (void) data;
  printf ("gcda:%s\n", name);
}

static void
print_bytes (const void *bytes, unsigned size, void *data)
{
  (void) data;
  for (unsigned i = 0; i < size; i++)
    printf ("%02x", ((const unsigned char *) bytes)[i]);
}

static void *
allocate (unsigned size, void *data)
{
  (void) data;
  return malloc (size);
}

static void
dump (void)
{
  for (const struct gcov_info *const *info = __start_gcov_info;
       info != __stop_gcov_info; info++)
    {
      __gcov_info_to_gcda (*info, print_name, print_bytes, allocate, NULL);
      printf ("\n");
    }
  fflush (stdout);
}

/* The first handler to be registered runs last.  */
__attribute__ ((constructor (101))) static void
register_dump (void)
{
  atexit (dump);
}
