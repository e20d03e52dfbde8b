/* The source files and lines that a trace profile speaks of.  */

#ifndef GCOV_DUMP_EXT_SOURCES_H
#define GCOV_DUMP_EXT_SOURCES_H

#include "gcov-dump-ext/dump.h"
#include "gcov-io/support/whole-file.h"

/* A source file, as far as it has been read.  */
struct source_text
{
  struct whole_file file;
  size_t position;  /* Of the next line.  */
  uint32_t n_lines; /* Before POSITION.  */
};

/* Return whether --include lets through the file NAME, which is NULL for
   code without source.  */
bool sources_include (const struct dump_options *options, const char *name);

/* Open the file that a profile calls NAME, wherever OPTIONS say it is now.
   On failure *TEXT is empty.  Release TEXT->file either way.  */
bool source_text_open (struct source_text *text,
                       const struct dump_options *options, const char *name,
                       struct diag *diag);

/* Point *LINE at the next line of TEXT, of *LENGTH bytes without its newline.
   False at the end.  */
bool source_text_next (struct source_text *text, const char **line,
                       size_t *length);

/* Fill the empty TOTALS with file tag and line -> 1 + how often the line ran,
   in the order of the keys.  That is the highest count among the line's
   discriminators, since a pass through it may visit any of them.  */
void sources_total_lines (const struct trace_profile *profile,
                          struct pair_map *totals);

#endif
