/* Printing one profile file, in any of the views.  */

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
  size_t top;               /* How many rows each ranking has; 0 for none.  */
  const char *source_dir;   /* Or NULL.  */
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

/* Print DUMP's file, whatever its kind.  If it is damaged, print what is
   sound and fail.  */
bool dump_file (const struct dump *dump);

/* The views.  Those that take a model print whatever it holds, so they suit
   one whose reading failed.  */

/* gcov-dump's listing of a notes or data file.  */
bool list_notes (const struct dump *dump);
bool list_data (const struct dump *dump);

/* Listings in its manner.  */
void list_afdo (const struct dump *dump, const struct afdo *profile);
void list_trace_profile (const struct dump *dump,
                         const struct trace_profile *profile);

/* The members of a file's JSON document.  */
struct json_writer;
bool describe_notes (const struct dump *dump, struct json_writer *json);
bool describe_data (const struct dump *dump, struct json_writer *json);
void describe_afdo (const struct afdo *profile, struct json_writer *json);
void describe_trace_profile (const struct trace_profile *profile,
                             struct json_writer *json);

/* --annotate and --top.  */
void annotate_sources (const struct dump *dump,
                       const struct trace_profile *profile);
void print_rankings (const struct dump *dump,
                     const struct trace_profile *profile);

#endif
