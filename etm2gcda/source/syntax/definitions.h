/* Finding the functions that a source file defines, for those that the debug
   information does not list.  */

#ifndef ETM2GCDA_SOURCE_SYNTAX_DEFINITIONS_H
#define ETM2GCDA_SOURCE_SYNTAX_DEFINITIONS_H

#include "etm2gcda/source/syntax/scanner.h"

struct text_definition
{
  struct token name; /* The name is without its class and namespace.  */
  bool returns_void;
};

typedef VEC (struct text_definition) text_definitions;

/* Append to DEFINITIONS the functions that are defined, outside any class,
   from SCANNER's place to the end of its text.  Leave out those that have code
   only if they are used, which are templates and inline functions; and those
   whose name a macro makes.  */
void definitions_find (text_definitions *definitions, struct scanner scanner);

#endif
