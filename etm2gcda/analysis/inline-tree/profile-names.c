/* Naming functions as GCC and Clang do when they read a profile.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/profile-names.h"

#include <string.h>

#include "etm2gcda/source/names.h"

/* Return whether SYMBOL is NAME and a number, as a nested function's is.  */
static bool
is_numbered (const char *symbol, const char *name)
{
  size_t length = strlen (name);
  return strncmp (symbol, name, length) == 0 && symbol[length] == '.'
         && symbol[length + 1] >= '0' && symbol[length + 1] <= '9';
}

const char *
profile_name_of_scope (const struct source_scope *scope,
                       enum discriminator_scheme reader)
{
  /* Before 16, GCC does not find a function by its asm label.  */
  if (names_is_mangled (scope->linkage_name)
      || (scope->linkage_name
          && (reader == DISCRIMINATOR_LLVM
              || (scope->unit->language != SOURCE_C
                  && scope->unit->language != SOURCE_CXX))))
    return scope->linkage_name;
  /* GCC gives no linkage name to a C++ function that is local to its unit, nor
     to a nested function.  */
  const char *symbol = scope->parent ? "" : names_symbol (scope);
  if (!scope->linkage_name
      && (names_is_mangled (symbol)
          || is_numbered (symbol, scope->function->name)))
    return symbol;
  return scope->function->name;
}

/* Return the length of NAME up to the suffix of a clone or a part.  Other
   suffixes belong to functions that exist before the profile is read:

       #pragma omp parallel for         <- its body is main._omp_fn.0
       for (i = 0; i < n; i++)
         ...

   So do nested functions (NAME.0), and those that Clang has given a unique
   name (NAME.__uniq.N).  */
static size_t
length_before_clone (const char *name)
{
  static const char *const suffixes[]
      = { "cold",       "constprop", "isra", "llvm",
          "localalias", "lto_priv",  "part", "specialized" };
  for (const char *dot = strchr (name, '.'); dot; dot = strchr (dot + 1, '.'))
    {
      size_t length = strcspn (dot + 1, ".");
      for (size_t i = 0; i < ARRAY_SIZE (suffixes); i++)
        if (strlen (suffixes[i]) == length
            && strncmp (dot + 1, suffixes[i], length) == 0)
          return (size_t)(dot - name);
    }
  return strlen (name);
}

char *
profile_name_trim (const char *name, enum discriminator_scheme reader)
{
  /* GCC up to 15 cuts every name at its first dot.  */
  bool keeps_dots
      = reader == DISCRIMINATOR_GCC_16 || reader == DISCRIMINATOR_LLVM;
  char *plain = xstrndup (name, keeps_dots ? length_before_clone (name)
                                           : strcspn (name, "."));
  if (structor_variant (plain) != STRUCTOR_ORIGIN)
    return plain;
  char *base = structor_rename (plain, STRUCTOR_BASE);
  free (plain);
  return base;
}
