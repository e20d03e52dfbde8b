/* The coverage model: the lines, branches and functions of a run's sources,
   how often each ran, and how that is known.  Every report reads this one
   structure.  gather.h builds it.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_COVERAGE_H
#define ETM2GCDA_ANALYSIS_COVERAGE_COVERAGE_H

#include "etm2gcda/image/image.h"
#include "gcov-io/gcno.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/string-table.h"

/* How it is known whether a line, a branch or a function ran.  */
enum certainty
{
  /* Code that is its alone ran, or none of the code that could be its own
     did.  */
  CERTAINTY_OBSERVED,
  /* It was worked out from markers and from the statements around it.  */
  CERTAINTY_INFERRED,
  /* The trace cannot tell.  The count is 0, and means nothing.  */
  CERTAINTY_UNDECIDED,
  /* It was compiled, and the binary has no code for its function.  The count
     is 0.  */
  CERTAINTY_NOT_LINKED,
  N_CERTAINTIES
};

struct coverage_line
{
  const char *file;
  uint32_t line;
  uint64_t count;
  enum certainty certainty;
  bool has_unrun_code; /* Part of it never ran; gcov prints a star.  */
  bool is_exceptional; /* Only an exception leads to it.  */
};

/* One way out of a branch or a call.  The arcs of one branch or call follow
   each other.  */
struct coverage_arc
{
  const char *file;
  uint32_t line;
  uint64_t count;
  /* GCNO_ARC_FALLTHROUGH, or GCNO_ARC_FAKE for a call's failures to return,
     which come first.  The arc with neither, after a fake one, is a throw.  */
  uint32_t flags;
  bool is_first; /* It is the first arc of its branch or call.  */
  enum certainty certainty;
};

/* A Boolean expression of one or more terms, which && and || join.  A term has
   two outcomes, true and false.  An outcome is covered if the term had that
   value in an evaluation whose result depended on it (masking MC/DC).  */
struct coverage_decision
{
  const char *file;
  uint32_t line;    /* This is the line of the first term.  */
  unsigned n_terms; /* A decision has 1 to 64 terms.  */
  uint64_t count;   /* How often it was evaluated, as far as that is known.  */
  /* Bit N of each mask stands for term N from the left.  */
  uint64_t covered_true, covered_false;
  /* These outcomes are not among the covered ones, but the trace cannot tell
     whether they should be.  */
  uint64_t undecided_true, undecided_false;
};

/* The link addresses [START, END) of IMAGE hold code of a function, and of
   whatever is inlined into that.  */
struct coverage_range
{
  const struct image *image;
  uint64_t start, end;
  bool is_inlined; /* The code is a copy inside another function.  */
};

/* A function of the source.  Its clones, its parts and its inlined copies in
   one unit add up.  Each instance of a template is a function of its own.  */
struct coverage_function
{
  const char *name; /* The linkage name, where there is one.  */
  const char *file;
  uint32_t line, column, end_line, end_column;
  uint64_t calls;
  uint64_t unreturned; /* How many of the calls did not return.  */
  enum certainty certainty;
  bool is_artificial; /* The compiler made it up; no finished model has it.  */
  VEC (struct coverage_line) lines;         /* Each line once, in no order.  */
  VEC (struct coverage_arc) arcs;           /* Each is on one of LINES.  */
  VEC (struct coverage_decision) decisions; /* Each is on one of LINES.  */
  VEC (struct coverage_range) ranges;
};

/* The functions of the compilation units that have one main source file.  */
struct coverage_unit
{
  const char *path;     /* The main source file.  */
  const char *comp_dir; /* The folder in which it was compiled.  */
  VEC (struct coverage_function) functions;
};

/* How many lines, branch arcs or functions the model has, by certainty.  */
struct coverage_total
{
  uint64_t all[N_CERTAINTIES];
  /* Those of ALL that ran, by the best estimate: --strict does not lower
     these.  */
  uint64_t ran[N_CERTAINTIES];
};

/* A function of a file, summed over the units that have it.  */
struct coverage_file_function
{
  const char *name;
  uint32_t line;
  uint64_t calls;
  enum certainty certainty;
};

/* A source file, with each line summed over all the functions that have it. */
struct coverage_file
{
  const char *path;
  bool is_present; /* The file is on this machine.  */
  bool is_changed; /* Its text is not what was compiled, and was not used.  */
  VEC (struct coverage_line) lines;              /* These ascend by line.  */
  VEC (struct coverage_file_function) functions; /* By line.  */
  /* The arcs on its lines that gcov counts as branches, by line.  IS_FIRST
     starts each branch.  */
  VEC (struct coverage_arc) ways;
  /* The totals of the files add up to those of the model.  */
  struct coverage_total line_total, branch_total, function_total;
};

/* Paths are absolute, and equal paths are equal pointers.  All the strings
   last as long as the model.  */
struct coverage
{
  /* --strict: whatever is not observed has the count 0.  */
  bool is_strict;
  VEC (struct coverage_unit) units; /* In the order of the DWARF.  */
  VEC (struct coverage_file) files; /* In the order of their first lines.  */
  struct coverage_total lines, branches, functions;
  /* With --conditions, the functions have their decisions, and CONDITIONS
     counts the outcomes of their terms.  None of those is inferred.  */
  bool has_conditions;
  struct coverage_total conditions;
  size_t n_optimised_units; /* Compilation units that have estimates.  */
  size_t n_absent_sources;  /* Files that have lines and were not found.  */

  struct string_table paths, names;
  struct index_map file_of; /* The index in FILES for each path's pointer.  */
};

void coverage_function_fini (struct coverage_function *function);
void coverage_unit_fini (struct coverage_unit *unit);
void coverage_file_fini (struct coverage_file *file);
void coverage_free (struct coverage *coverage);

/* Return the word for CERTAINTY in reports, such as "not linked".  */
const char *certainty_name (enum certainty certainty);

/* Add to SUM another copy of its line, as of an inlined function or of a
   template.  The line ran if any copy did, and did not if no copy can have. */
void coverage_line_add (struct coverage_line *sum,
                        const struct coverage_line *copy);

/* Return the end of the branch or call whose first arc has the index FIRST in
   FUNCTION.  */
size_t coverage_arcs_end (const struct coverage_function *function,
                          size_t first);

/* Return whether the N ARCS of one branch or call are what gcov counts as
   branches: they are not those of a call, or the call may throw.  */
bool coverage_arcs_branch (const struct coverage_arc *arcs, size_t n);

/* Return the file that has the absolute PATH, or NULL.  */
const struct coverage_file *
coverage_find_file (const struct coverage *coverage, const char *path);

/* Return the index of the first line of FILE from the number LINE on.  */
size_t coverage_line_from (const struct coverage_file *file, uint32_t line);

/* Return the line of FILE that has the number LINE, or NULL.  FILE may be
   NULL.  */
const struct coverage_line *
coverage_find_line (const struct coverage_file *file, uint32_t line);

/* Return how many things TOTAL counts, of any certainty.  */
uint64_t coverage_n_all (const struct coverage_total *total);

/* Return how many of TOTAL, one of COVERAGE's, a format that has only counts
   lists; and how many it shows as run.  */
uint64_t coverage_n_listed (const struct coverage *coverage,
                            const struct coverage_total *total);
uint64_t coverage_n_run (const struct coverage *coverage,
                         const struct coverage_total *total);

/* Return how many of TOTAL ran if all that is inferred or undecided did.  */
uint64_t coverage_n_run_at_most (const struct coverage_total *total);

/* Return whether a format that has only counts is to list something of
   CERTAINTY.  It leaves out what is undecided, unless COVERAGE is strict.  */
static inline bool
coverage_lists (const struct coverage *coverage, enum certainty certainty)
{
  return coverage->is_strict || certainty != CERTAINTY_UNDECIDED;
}

#endif
