/* The names of functions, as compilers and linkers spell them.

   A compiler may make several symbols of one function.  A clone, or a part
   that was split off, has the function's name and a suffix that starts with a
   dot: f.isra.0, f.constprop.1, f.part.0, f.cold, f.lto_priv.0.  */

#ifndef ETM2GCDA_SOURCE_NAMES_H
#define ETM2GCDA_SOURCE_NAMES_H

#include "etm2gcda/source/unit.h"

/* Return whether NAME, which may be NULL, is a mangled C++ name.  */
bool names_is_mangled (const char *name);

/* Return a copy of the symbol NAME without the suffixes of clones and parts.
   The suffix of Clang's -funique-internal-linkage-names is part of the name,
   and stays.  The caller owns the result.  */
char *names_without_suffix (const char *name);

/* Return a copy of the symbol NAME as it was before link-time optimisation
   renamed it.  The caller owns the result.  */
char *names_before_lto (const char *name);

/* Return whether the symbol NAME, which may be NULL, is the rest of a function
   whose start GCC split off in order to inline it.  */
bool names_is_split_part (const char *name);

/* Return whether FUNCTION is an operator(), as the body of a lambda is.  */
bool names_is_call_operator (const struct source_function *function);

/* Return whether the compiler made FUNCTION up, as it does an implicit
   constructor.  GCC calls a lambda artificial too, but a programmer wrote
   it.  */
bool names_is_compiler_made (const struct source_function *function);

/* Return the name of the symbol of the out-of-line SCOPE, with its suffix, or
   "" if the image has none.  It lasts as long as the image.  */
const char *names_symbol (const struct source_scope *scope);

/* Return the name by which the linker knows SCOPE's function, or else its name
   in the source.  GCC gives a C++ function of internal linkage no linkage
   name, so an out-of-line scope may take that of its symbol, which may have a
   suffix.  The result lasts as long as the image and SCOPE.  */
const char *names_linkage (const struct source_scope *scope);

/* The variants of a C++ constructor or destructor.  One source function has
   several mangled names that differ in a digit.  */
enum structor_variant
{
  STRUCTOR_NONE = 0,
  STRUCTOR_COMPLETE = '1', /* C1 and D1 are for a complete object.  */
  STRUCTOR_BASE = '2',     /* C2 and D2 are for a base of another.  */
  STRUCTOR_ORIGIN = '4'    /* GCC's C4 and D4 are the others' origin.  */
};

/* Return which variant NAME, which may be NULL, is.  A deleting destructor,
   D0, has a body of its own, so it gives STRUCTOR_NONE here.  */
enum structor_variant structor_variant (const char *name);

/* Return whether NAME, which may be NULL, is any variant of a constructor or
   destructor, the deleting one included.  */
bool names_is_structor (const char *name);

/* Return a copy of NAME, which structor_variant knows, as VARIANT.  The caller
   owns the result.  */
char *structor_rename (const char *name, enum structor_variant variant);

#endif
