/* The outputs: one function for each format.  */

#ifndef ETM2GCDA_OUTPUT_OUTPUT_H
#define ETM2GCDA_OUTPUT_OUTPUT_H

#include "etm2gcda/analysis/notes/notes-files.h"
#include "etm2gcda/analysis/path-filter.h"
#include "etm2gcda/image/image-set.h"
#include "etm2gcda/output/staging.h"
#include "etm2gcda/profile/profile.h"
#include "gcov-io/support/json.h"
#include "gcov-io/support/paths.h"

/* The graph checksum of each function that --gcov writes, which tells its
   files from a compiler's.  */
#define OUTPUT_GCOV_MARK NOTES_OWN_CHECKSUM

struct gcc_version
{
  unsigned major, minor;
};

/* What the user said about outputs.  The strings are borrowed.  */
struct output_options
{
  unsigned gcc_major, gcc_minor; /* --gcc; GCC_MAJOR is 0 without it.  */
  bool has_gcc_minor;
  struct path_filter filter; /* --include and --exclude.  */
  bool strict, linked_only;  /* --strict and --linked-only.  */
  bool conditions;           /* --conditions.  */
  const char *event;         /* --event, or NULL.  */
  /* --afdo-inline: by what percentage inlining may grow the code that ran.  */
  unsigned afdo_inline;
  bool has_afdo_inline;
  /* Set *VERSION to that of the user's gcov, or of their gcov-MAJOR if MAJOR
     is not 0, and return whether there is one.  May be NULL.  */
  bool (*find_gcov) (unsigned major, struct gcc_version *version);
};

/* Everything that an output works with.  */
struct output
{
  const struct output_options *options;
  /* The profile is sealed.  It has a part for each given image, even one that
     never ran.  */
  const struct profile *profile;
  char *const *inputs; /* The paths of the captures and profiles.  */
  size_t n_inputs;
  struct source_set *sources; /* The images' debug information.  */
  struct staging *staging;    /* Every file is written through this.  */
  unsigned n_threads;         /* How many threads an output may use.  */
  /* An object to which an output may add a member under its own name.  It
     becomes part of --stats, which is written last.  */
  json_t *stats;
  bool has_stats; /* False if nothing will read the long lists of STATS.  */
  /* The coverage model that every report reads, or NULL until one needs it. */
  struct coverage *coverage;
  /* The object-code coverage, or NULL until an output needs it.  */
  struct object_code *object_code;
};

/* The outputs, in the order in which they are written.  */
enum output_kind
{
  OUTPUT_PROFILE,
  OUTPUT_GCOV,
  OUTPUT_NOTES,
  OUTPUT_AFDO,
  OUTPUT_PROFILE_USE,
  OUTPUT_LLVM,
  OUTPUT_BOLT,
  OUTPUT_RANGES,
  OUTPUT_ORDER,
  OUTPUT_COUNTS,
  OUTPUT_BRANCHES,
  OUTPUT_HTML,
  OUTPUT_STATS,
  N_OUTPUTS
};

/* How much of an image's debug information an output reads.  */
enum source_need
{
  NEEDS_NO_SOURCE,
  NEEDS_LINES,
  PREFERS_SCOPES, /* It reads scopes, and works without them too.  */
  NEEDS_SCOPES    /* Functions and inlined instances, as well as lines.  */
};

/* What the value of an output's option names.  */
enum output_target
{
  TARGET_FILE,
  TARGET_NEW_FOLDER,     /* A folder that is made if it does not exist.  */
  TARGET_EXISTING_FOLDER /* A folder that holds the compiler's files.  */
};

struct output_format
{
  const char *option; /* The long option that asks for it, without "--".  */
  /* Stage the output at PATH, a file or a folder.  */
  bool (*write) (struct output *out, const char *path, struct diag *diag);
  enum source_need source_need;
  enum output_target target;
};

extern const struct output_format output_formats[N_OUTPUTS];

/* Each of these stages its format at PATH, a file or a folder.  */
bool output_trace_profile (struct output *out, const char *path,
                           struct diag *diag);
bool output_gcov (struct output *out, const char *path, struct diag *diag);
bool output_notes (struct output *out, const char *path, struct diag *diag);
bool output_afdo (struct output *out, const char *path, struct diag *diag);
bool output_profile_use (struct output *out, const char *path,
                         struct diag *diag);
bool output_order (struct output *out, const char *path, struct diag *diag);
bool output_llvm (struct output *out, const char *path, struct diag *diag);
bool output_bolt (struct output *out, const char *path, struct diag *diag);
bool output_ranges (struct output *out, const char *path, struct diag *diag);
bool output_counts (struct output *out, const char *path, struct diag *diag);
bool output_branches (struct output *out, const char *path, struct diag *diag);
bool output_html (struct output *out, const char *path, struct diag *diag);
bool output_stats (struct output *out, const char *path, struct diag *diag);

#endif
