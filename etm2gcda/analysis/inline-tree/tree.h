/* The profile of one image by source function, as trees of inlined bodies.
   It is what --afdo and --llvm share, before either compiler's rules.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_TREE_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_TREE_H

#include <limits.h>

#include "gcov-io/support/maps.h"
#include "gcov-io/support/string-table.h"

/* The callee of indirect calls that left the image.  No function has this
   name, and no compiler promotes a call to it.  */
#define TREE_UNKNOWN_CALLEE "<unknown>"

struct source_unit;

/* A place in a function, as compilers look it up.  */
struct tree_location
{
  uint16_t offset; /* Lines from the function's definition, modulo 2^16.  */
  /* The base of the discriminator, or 0 if the reader would not match it.  */
  uint32_t discriminator;
};

/* What a count was taken from, the least trustworthy first.  */
enum tree_evidence
{
  /* The count is not the point's own.  It is that of a loop around the point
     which GCC might vectorise.  */
  TREE_IN_LOOP,
  TREE_MOVE,     /* A copy or a jump, which may be no statement to GCC.  */
  TREE_INSN,     /* An instruction, which the compiler may have moved.  */
  TREE_TRANSFER, /* A conditional branch or a call.  */
  TREE_STATEMENT /* The markers of a statement.  */
};

/* A statement or an instruction of a line, all its copies together.  */
struct tree_point
{
  struct tree_location location;
  uint32_t column;
  enum tree_evidence evidence;
  bool is_included; /* Its line is in another file than the function is.  */
  bool is_test;     /* It is a conditional branch.  */
  bool is_call;     /* It is a call.  */
  /* Its block selects a value by a condition, and its line has no marker.  So
     it may be an arm of a branch that the compiler removed.  */
  bool may_be_arm;
  uint64_t count; /* How often it ran.  */
  uint64_t doubt; /* COUNT may be too low by this much.  */
};

/* The calls of one function from one place.  */
struct tree_call
{
  struct tree_location location;
  uint32_t column;
  struct tree_function *callee;
  bool is_indirect;
  bool is_inlined; /* One of the body's sites has the callee's counts.  */
  uint64_t count;  /* How many calls were made, which may be none.  */
};

/* A place where a function is inlined.  */
struct tree_site
{
  struct tree_location location;
  struct tree_body *body; /* The inlined body, which the site owns.  */
};

/* The code of FUNCTION, out of line or inlined at one place.  */
struct tree_body
{
  struct tree_function *function;
  uint64_t entries; /* How often the body was entered.  */
  /* After tree_body_tidy these are ordered by location, without repeats.  */
  VEC (struct tree_point) points;
  VEC (struct tree_call) calls;
  VEC (struct tree_site) sites;
};

struct tree_function
{
  const char *name; /* The name that the compiler looks up.  */
  const char *file; /* The file in which it is defined, or NULL.  */
  uint32_t line;    /* The line from which its offsets count.  */
  size_t index;     /* Its place among the tree's functions.  */
  /* Its out-of-line code, clones included, which it owns; or NULL.  */
  struct tree_body *body;
  /* The instructions of its largest out-of-line copy that ran, or 0.  */
  uint64_t size;
  const struct source_unit *unit; /* The unit of such a copy, or NULL.  */
  /* True if it is static or C++, so that other units which call it may have
     its source.  */
  bool is_everywhere;
  /* True if it is a constructor or destructor whose inlined copies go by the
     name of its STRUCTOR_ORIGIN variant.  */
  bool has_origin;
  bool is_lto;      /* True if it may have been inlined into other units.  */
  bool is_outlined; /* True if BODY is only the sum of its inlined copies.  */
  /* True if it was built by a compiler whose discriminators the reader does
     not share, so that its locations have none.  */
  bool is_foreign;
  /* If this is a part that GCC split off, NAME.part.N, the function that it is
     a part of; else NULL.  */
  struct tree_function *whole;
};

/* All zeros is an empty tree.  */
struct tree
{
  VEC (struct tree_function *) functions; /* The tree owns these.  */
  /* How many of the run's instructions were in those functions.  */
  uint64_t instructions;
  /* A unit that ran and was left out, as it has line tables only; or NULL.  */
  const struct source_unit *line_tables_only;
  struct string_table strings; /* The names and files of the functions.  */
  /* From a name, and a file and line, to an index into FUNCTIONS.  */
  struct index_map index;
};

/* The share PART / WHOLE of a count.  WHOLE is not 0.  */
struct tree_share
{
  uint64_t part, whole;
};

#define TREE_ALL ((struct tree_share){ 1, 1 })

/* Return SHARE of COUNT, rounded to the nearest.  */
uint64_t tree_share_of (struct tree_share share, uint64_t count);

void tree_fini (struct tree *tree);

/* Return the function NAME that is defined at LINE of FILE, adding it if it
   is new.  FILE may be NULL.  */
struct tree_function *tree_function (struct tree *tree, const char *name,
                                     const char *file, uint32_t line);

/* Return the function that stands for the parts split off WHOLE.  */
struct tree_function *tree_part (struct tree *tree,
                                 struct tree_function *whole);

/* Return FUNCTION's out-of-line body, which starts empty.  */
struct tree_body *tree_function_body (struct tree_function *function);

struct tree_body *tree_body_new (struct tree_function *function);
void tree_body_free (struct tree_body *body);

/* Return the body of CALLEE that is inlined at LOCATION of BODY, or NULL.  */
struct tree_body *tree_body_find_site (const struct tree_body *body,
                                       struct tree_location location,
                                       const struct tree_function *callee);

/* Return the same body as tree_body_find_site, adding it if there is none.  */
struct tree_body *tree_body_site (struct tree_body *body,
                                  struct tree_location location,
                                  struct tree_function *callee);

#define TREE_ANY_DEPTH UINT_MAX

/* Add to BODY SHARE of the points and calls of FROM, and of the bodies that
   are inlined into FROM up to DEPTH levels deep.  BODY's own entries do not
   change. Neither may contain the other.  */
void tree_body_add (struct tree_body *body, const struct tree_body *from,
                    struct tree_share share, unsigned depth);

/* Make BODY and those within it tidy: put their items in order, and add up
   repeated ones.  */
void tree_body_tidy (struct tree_body *body);

/* Return whether COUNT is near enough the truth, if DOUBT may be missing.  */
bool tree_count_is_sure (uint64_t count, uint64_t doubt);

/* Drop the points of TREE for which tree_count_is_sure is false.  */
void tree_drop_doubted (struct tree *tree);

/* Return the calls that the tidy BODY makes at LOCATION, and set *COUNT to
   their number.  */
const struct tree_call *tree_body_calls_at (const struct tree_body *body,
                                            struct tree_location location,
                                            size_t *count);

/* Return whether CALL, of the tidy BODY, is indirect in the source.  A direct
   call at the very place of an indirect one was promoted from it.  */
bool tree_call_is_indirect (const struct tree_body *body,
                            const struct tree_call *call);

/* Return the sum of the counts of BODY's own points.  */
uint64_t tree_body_own_weight (const struct tree_body *body);

/* Return the sum of the counts of BODY and of the bodies within it.  */
uint64_t tree_body_weight (const struct tree_body *body);

/* Return the largest count among BODY's own points.  */
uint64_t tree_body_largest_count (const struct tree_body *body);

/* Order by offset, then discriminator.  */
int tree_location_compare (struct tree_location a, struct tree_location b);

/* Order by name, then by index.  */
int tree_function_compare (const struct tree_function *a,
                           const struct tree_function *b);

#endif
