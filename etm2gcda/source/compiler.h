/* What a unit's DW_AT_producer says about the compiler that made it.  */

#ifndef ETM2GCDA_SOURCE_COMPILER_H
#define ETM2GCDA_SOURCE_COMPILER_H

#include <stdbool.h>

enum compiler_family
{
  COMPILER_UNNAMED, /* The unit names no producer.  */
  COMPILER_GCC,
  /* Clang, and what is built on LLVM: armclang, TI's Clang, rustc.  */
  COMPILER_LLVM,
  COMPILER_OTHER /* An assembler, IAR, armcc or any other.  */
};

struct compiler
{
  enum compiler_family family;
  /* The release of GCC.  Both are 0 for any other family.  */
  unsigned major, minor;
  /* True if GCC made the code at link time, from its intermediate form.  */
  bool is_link_time;
  /* True if the producer lists the switches of the compilation.  GCC does so
     unless it is told not to; Clang only if it is told to.  */
  bool lists_switches;
  /* The character after the last -O that is listed: '0' to '3', 's', 'z', 'g',
     or 'f' for -Ofast.  A bare -O gives '1'.  It is 0 if none is listed.  */
  char level;
  /* True if -ftest-coverage is listed, so that GCC wrote a .gcno file.  */
  bool writes_notes;
  /* True if a listed switch keeps some files' functions out of the .gcno.  */
  bool filters_notes;
};

/* Return what PRODUCER, which may be empty, says.  */
struct compiler compiler_parse (const char *producer);

#endif
