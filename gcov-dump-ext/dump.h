/* A profile file that is to be printed, and the views of its records.  */

#ifndef GCOV_DUMP_EXT_DUMP_H
#define GCOV_DUMP_EXT_DUMP_H

#include <stdio.h>

#include "gcov-io/afdo.h"
#include "gcov-io/gcda.h"
#include "gcov-io/gcno.h"
#include "gcov-io/trace-profile.h"
#include "gcov-io/support/paths.h"

/* What the user asked for.  The strings are borrowed.  */
struct dump_options
{
  bool contents, positions, raw, stable; /* gcov-dump's -l, -p, -r and -s.  */
  bool json, annotate;
  size_t top; /* How many rows each ranking has; 0 for none.  */
  const char *source_dir, *sysroot; /* Either may be NULL.  */
  path_options elf_files, debug_dirs;
  path_options prefix_maps; /* Each is "OLD=NEW".  */
  path_options includes;    /* Patterns of source paths.  */
};

/* One file on its way to OUT.  */
struct dump
{
  const struct dump_options *options;
  const char *name;
  const uint8_t *data;
  size_t size;
  FILE *out;
  struct diag *diag;
};

/* The functions below print the views.  Those that take a parsed file print
   whatever it holds, so they work even if it was read only in part.  */

/* Print gcov-dump's listing of a notes or data file.  */
bool list_notes (const struct dump *dump);
bool list_data (const struct dump *dump);

/* List the other kinds of file in gcov-dump's manner.  */
void list_afdo (const struct dump *dump, const struct afdo *profile);
void list_trace_profile (const struct dump *dump,
                         const struct trace_profile *profile);

/* Write the members of a file's JSON document to JSON.  */
struct json_writer;
bool describe_notes (const struct dump *dump, struct json_writer *json);
bool describe_data (const struct dump *dump, struct json_writer *json);
void describe_afdo (const struct afdo *profile, struct json_writer *json);
void describe_trace_profile (const struct trace_profile *profile,
                             struct json_writer *json);

#endif
