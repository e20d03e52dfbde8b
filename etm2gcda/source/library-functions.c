/* What GCC knows of library functions.  */

#include "config.h"

#include "etm2gcda/source/library-functions.h"

#include <fnmatch.h>
#include <string.h>

#include "etm2gcda/source/syntax/scanner.h"

/* Each list has a blank on both sides of every name.  */
static const char built_ins[]
    = " abs aligned_alloc atof atoi atol bcmp bcopy bzero calloc ffs free"
      " index isalnum isalpha isblank iscntrl isdigit isgraph islower isprint"
      " ispunct isspace isupper isxdigit labs llabs malloc memchr memcmp"
      " memcpy memmove mempcpy memset posix_memalign realloc rindex snprintf"
      " sprintf sscanf stpcpy stpncpy strcasecmp strcat strchr strcmp strcpy"
      " strcspn strdup strftime strlen strncasecmp strncat strncmp strncpy"
      " strndup strnlen strpbrk strrchr strspn strstr tolower toupper"
      " vsnprintf vsprintf ";

/* These also come with f or l at the end.  */
static const char mathematics[]
    = " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf"
      " erfc exp exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot"
      " ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint"
      " lround modf nearbyint nextafter pow remainder rint round scalbn sin"
      " sinh sqrt tan tanh tgamma trunc ";

static const char non_returning[]
    = " _Exit _Unwind_Resume _ZSt9terminatev __assert_fail __assert_func"
      " __cxa_end_cleanup __cxa_rethrow __cxa_throw __stack_chk_fail _exit"
      " _longjmp abort exit longjmp siglongjmp ";

/* What follows two underscores in the names of helpers, and of the constant
   functions behind errno and <ctype.h>.  */
static const char *const helpers[] = {
  "aarch64_*",       "aeabi_*",      "*[sdth][fic][234]", "*[sdt]f[sdt]i",
  "*[sdt]i[sdt]f",   "atomic_*",     "ctype_*_loc",       "errno_location",
  "cxa_end_cleanup", "gnu_thumb1_*", "stack_chk_fail",    "sync_*",
  "tls_get_addr",
};

/* Return whether LIST has the first LENGTH characters of NAME.  */
static bool
is_listed (const char *list, const char *name, size_t length)
{
  return token_is_in (&(struct token){ .text = name, .length = length }, list);
}

bool
callee_is_unseen (const char *name)
{
  if (!name || !*name)
    return false;
  if (strcmp (name, "_Unwind_Resume") == 0)
    return true;
  if (strncmp (name, "__", 2) == 0)
    {
      for (size_t i = 0; i < ARRAY_SIZE (helpers); i++)
        if (fnmatch (helpers[i], name + 2, 0) == 0)
          return strcmp (name, "__aeabi_atexit") != 0;
      /* The C library's own aliases.  */
      name += strncmp (name, "__libc_", 7) == 0 ? 7 : 2;
    }

  size_t length = strlen (name);
  return is_listed (built_ins, name, length)
         || is_listed (mathematics, name, length)
         || (length > 1 && strchr ("fl", name[length - 1])
             && is_listed (mathematics, name, length - 1));
}

bool
callee_never_returns (const char *name)
{
  return name
         && (is_listed (non_returning, name, strlen (name))
             || (strncmp (name, "_ZSt", 4) == 0 && strstr (name, "__throw_")));
}
