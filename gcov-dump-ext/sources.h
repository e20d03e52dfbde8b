/* The source files that a trace profile speaks of.  */

#ifndef GCOV_DUMP_EXT_SOURCES_H
#define GCOV_DUMP_EXT_SOURCES_H

#include "gcov-dump-ext/dump.h"
#include "gcov-io/support/whole-file.h"

/* A source file, as far as it has been read.  */
struct source_lines
{
  struct whole_file file;
  size_t position;  /* Where the next line starts.  */
  uint32_t n_lines; /* How many lines have been read.  */
};

/* Return whether --include lets through the file NAME, which is NULL for
   code without source.  */
bool sources_include (const struct dump_options *options, const char *name);

/* Return where OPTIONS say the file is that a profile calls NAME.  The caller
   owns the result.  */
char *sources_locate (const struct dump_options *options, const char *name);

/* Open the file PATH.  On failure *TEXT is empty.  Release TEXT->file either
   way.  */
bool source_lines_open (struct source_lines *text, const char *path,
                        struct diag *diag);

/* Point *LINE at the next line of TEXT, of *LENGTH bytes without its newline.
   Return false at the end.  */
bool source_lines_next (struct source_lines *text, const char **line,
                        size_t *length);

#endif
