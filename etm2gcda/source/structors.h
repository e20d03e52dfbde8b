/* The variants of C++ constructors and destructors.  One source function has
   several mangled names that differ in a digit: C1 and D1 for a complete
   object, C2 and D2 for a base, and in GCC C4 and D4 for their common
   origin.  */

#ifndef ETM2GCDA_SOURCE_STRUCTORS_H
#define ETM2GCDA_SOURCE_STRUCTORS_H

enum structor_variant
{
  STRUCTOR_NONE = 0,
  STRUCTOR_COMPLETE = '1',
  STRUCTOR_BASE = '2',
  STRUCTOR_ORIGIN = '4'
};

/* Return which of those variants NAME, which may be NULL, is.  */
enum structor_variant structor_variant (const char *name);

/* Return a copy of NAME, which is one of them, as VARIANT.  */
char *structor_rename (const char *name, enum structor_variant variant);

#endif
