/* Object-code coverage: each instruction of an image, whether it ran, and
   which ways each conditional branch went.  It is exact at any optimisation
   level, and needs no debug information.  */

#ifndef ETM2GCDA_ANALYSIS_OBJECT_CODE_OBJECT_CODE_H
#define ETM2GCDA_ANALYSIS_OBJECT_CODE_OBJECT_CODE_H

#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/source.h"

enum object_insn_kind
{
  OBJECT_INSN_PLAIN,
  /* A conditional branch, call or return.  The trace shows each outcome.  */
  OBJECT_INSN_BRANCH,
  /* A conditional instruction that is no branch, where the trace shows each
     outcome.  Only ETMv3 does that.  */
  OBJECT_INSN_CONDITIONAL,
  /* A conditional instruction that is no branch, where the trace shows only
     that control reached it.  */
  OBJECT_INSN_UNDECIDED
};

struct object_insn
{
  uint64_t link_addr;
  uint64_t count; /* How often control reached it.  */
  /* How often a branch was taken, or the condition of an
     OBJECT_INSN_CONDITIONAL passed.  */
  uint64_t passed;
  const char *file; /* The source file of its row, or NULL if it has none.  */
  uint32_t line;
  uint8_t size; /* It has 2 or 4 bytes.  */
  uint8_t isa;  /* An enum isa.  */
  uint8_t kind; /* An enum object_insn_kind.  */
};

struct object_total
{
  uint64_t insns; /* Data and unreachable padding are not instructions.  */
  /* An instruction ran if control reached it.  One that is conditional and no
     branch must also be known to have passed its condition.  */
  uint64_t insns_run;
  /* The number of instructions that control reached, where the trace does not
     show whether they passed their condition.  They are not in INSNS_RUN.  */
  uint64_t insns_undecided;
  uint64_t executions; /* The sum of the instructions' counts.  */
  /* The conditional branches, and how many of them went both ways, were only
     taken, or were only not taken.  */
  uint64_t branches, both_ways, only_taken, only_not_taken;
};

/* The code of one function symbol, or a stretch of code without one.  */
struct object_routine
{
  const char *name; /* The symbol, borrowed from the image; or NULL.  */
  /* Its instructions in the image's INSNS.  There is at least one.  */
  size_t first_insn, n_insns;
  struct object_total total;
};

/* The instructions whose rows name one source file.  */
struct object_file
{
  const char *path;
  struct object_total total;
};

/* The object-code coverage of one image.  The paths in it last as long as the
   debug information does.  */
struct object_image
{
  const struct image_profile *part;
  VEC (struct object_insn) insns;       /* By address.  */
  VEC (struct object_routine) routines; /* By address.  */
  VEC (struct object_file) files;       /* By path.  */
  struct object_total total;
  /* False if no mapping symbol tells the image's data from its code.  */
  bool has_markers;
};

/* The object-code coverage of all images.  All zeros has no image.  */
struct object_code
{
  VEC (struct object_image) images;
  struct object_total total;
};

/* Add to CODE the image of the sealed PART, which has Arm code.  SOURCE is its
   debug information, or NULL.  Fail if a line table cannot be read.  */
bool object_code_add (struct object_code *code,
                      const struct image_profile *part,
                      struct source_image *source, struct diag *diag);

/* Release CODE, which was allocated by the caller and may be NULL.  */
void object_code_free (struct object_code *code);

/* Add INSN to TOTAL, or OTHER to TOTAL.  */
void object_total_count (struct object_total *total,
                         const struct object_insn *insn);
void object_total_add (struct object_total *total,
                       const struct object_total *other);

/* Return how many of the ways of TOTAL's branches ran.  Each branch has two
   ways: taken and not taken.  */
static inline uint64_t
object_total_ways_run (const struct object_total *total)
{
  return 2 * total->both_ways + total->only_taken + total->only_not_taken;
}

#endif
