/* Printing text from an input so that it neither forges a line nor drives the
   terminal.  Control characters get C's escapes.  */

#ifndef GCOV_DUMP_EXT_ESCAPE_H
#define GCOV_DUMP_EXT_ESCAPE_H

#include <stdio.h>

/* Print NAME, such as a path or a symbol.  */
void escape_name (FILE *out, const char *name);

/* Print the LENGTH bytes of TEXT, a line of source or of prose in any
   encoding.  Its tabs and form feeds stay, as does a CR at its end.  */
void escape_line (FILE *out, const char *text, size_t length);

#endif
