/* The profile of one image by source function, as trees of inlined bodies.
   It is what --afdo and --llvm share, before either compiler's rules.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_TREE_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_TREE_H

#include "gcov-io/support/string-table.h"

/* The callee of indirect calls that left the image.  No function has this
   name, and no compiler promotes a call to it.  */
#define TREE_UNKNOWN_CALLEE "<unknown>"

/* A place in a function, as compilers look it up.  */
struct tree_location
{
  uint16_t offset;        /* Lines from the declaration, modulo 2^16.  */
  uint32_t discriminator; /* Its base alone; 0 if the producer's mean none. */
};

/* What a count was taken from, the least trustworthy first.  */
enum tree_evidence
{
  /* No count of the point's own, but that of a loop that it is in and that
     GCC might vectorize.  */
  TREE_IN_LOOP,
  TREE_MOVE,     /* A copy or a jump, which need be no statement to GCC.  */
  TREE_INSN,     /* An instruction, which the compiler may have moved.  */
  TREE_TRANSFER, /* A conditional branch or a call.  */
  TREE_STATEMENT /* The markers of a statement.  */
};

/* Something on a line that ran COUNT times, all its copies together.  */
struct tree_point
{
  struct tree_location location;
  uint32_t column;
  enum tree_evidence evidence;
  bool is_included; /* Its line is one of another file than the function's. */
  bool is_test;     /* A conditional branch.  */
  bool is_call;
  uint64_t count;
  uint64_t doubt; /* COUNT may be too low by this much.  */
};

struct tree_call
{
  struct tree_location location;
  uint32_t column;
  struct tree_function *callee;
  bool is_indirect;
  bool is_inlined; /* A site has the callee's counts.  */
  uint64_t count;  /* May be 0.  */
};

struct tree_site
{
  struct tree_location location;
  struct tree_body *body; /* Owned.  */
};

/* The code of FUNCTION, out of line or inlined at one place.  */
struct tree_body
{
  struct tree_function *function;
  uint64_t entries;
  /* After tree_body_tidy these are ordered by location, without repeats.  */
  VEC (struct tree_point) points;
  VEC (struct tree_call) calls;
  VEC (struct tree_site) sites;
};

struct tree_function
{
  const char *name; /* As the compiler knows it, with no clone's suffix.  */
  const char *file; /* Where it is defined, or NULL.  */
  size_t index;     /* In the tree's functions.  */
  /* Its out-of-line code, clones included.  Owned, or NULL.  */
  struct tree_body *body;
  uint64_t size; /* The instructions of its largest out-of-line copy.  */
  const struct source_unit *unit; /* Of an out-of-line copy that ran.  */
  bool is_everywhere; /* Other units that call it may have its source.  */
  bool has_origin;    /* Inlined, it goes by its STRUCTOR_ORIGIN name.  */
  bool is_lto;        /* It may have been inlined into other units.  */
  bool is_outlined;   /* BODY is the sum of the inlined copies.  */
  /* It was built by a compiler whose discriminators the reader does not
     share, so its locations have none.  */
  bool is_foreign;
  /* If this is a part that GCC split off, NAME.part.N: the function that it
     is a part of.  */
  struct tree_function *whole;
};

/* All zeros is an empty tree.  */
struct tree
{
  VEC (struct tree_function *) functions; /* Owned.  */
  struct string_table strings;
  struct pair_map index; /* Name, and file and line -> 1 + an index.  */
};

/* The share PART / WHOLE of a count.  WHOLE is not 0.  */
struct tree_share
{
  uint64_t part, whole;
};

#define TREE_ALL ((struct tree_share){ 1, 1 })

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

/* Return the body of CALLEE that is inlined at LOCATION of BODY.  If there is
   none the first gives NULL, and the second adds an empty one.  */
struct tree_body *tree_body_find_site (const struct tree_body *body,
                                       struct tree_location location,
                                       const struct tree_function *callee);
struct tree_body *tree_body_site (struct tree_body *body,
                                  struct tree_location location,
                                  struct tree_function *callee);

/* Add SHARE of all that FROM holds, but not its entries, to BODY.  Neither
   may contain the other.  */
void tree_body_add (struct tree_body *body, const struct tree_body *from,
                    struct tree_share share);

/* Put BODY and those within it in order, and add up repeated items.  */
void tree_body_tidy (struct tree_body *body);

/* Return whether COUNT is near enough the truth, if DOUBT may be missing.  */
bool tree_count_is_sure (uint64_t count, uint64_t doubt);

/* Drop the points of TREE whose counts, with all copies added, are not.  */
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

/* Return the sum of the points of BODY and of those within it.  */
uint64_t tree_body_weight (const struct tree_body *body);

/* Order by offset, then discriminator.  */
int tree_location_compare (struct tree_location a, struct tree_location b);

/* Order by name, then by age.  */
int tree_function_compare (const struct tree_function *a,
                           const struct tree_function *b);

#endif
