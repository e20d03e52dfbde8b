/* Reading the statements of a function, without a preprocessor.  */

#ifndef ETM2GCDA_SOURCE_SYNTAX_STATEMENTS_H
#define ETM2GCDA_SOURCE_SYNTAX_STATEMENTS_H

#include "etm2gcda/source/syntax/function-syntax.h"

/* Read a function from SCANNER, which is at the name in its definition or at
   its body.  Return its syntax, for function_syntax_free; or NULL if the text
   there cannot be followed.  */
struct function_syntax *statements_read (struct scanner scanner);

#endif
