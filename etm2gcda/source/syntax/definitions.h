/* Finding the functions that a source file defines, for those that the debug
   information does not list.  */

#ifndef ETM2GCDA_SOURCE_SYNTAX_DEFINITIONS_H
#define ETM2GCDA_SOURCE_SYNTAX_DEFINITIONS_H

#include "etm2gcda/source/syntax/scanner.h"

struct text_definition
{
  struct token name; /* The name is without its class and namespace.  */
  uint32_t end_line; /* The line of its closing brace.  */
  bool returns_void, is_inline, is_static;
};

typedef VEC (struct text_definition) text_definitions;

/* Append to DEFINITIONS the functions that are defined, outside any class,
   from SCANNER's place to the end of its text.  Leave out templates,
   operators, and those whose name a macro makes.  */
void definitions_find (text_definitions *definitions, struct scanner scanner);

#endif
