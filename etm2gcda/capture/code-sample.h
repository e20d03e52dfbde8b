/* A sample of where a program was.  A trace, in contrast, shows all that the
   program did.  */

#ifndef ETM2GCDA_CAPTURE_CODE_SAMPLE_H
#define ETM2GCDA_CAPTURE_CODE_SAMPLE_H

#include "etm2gcda/image/address-space.h"

/* How samples were taken.  The values are stored in trace profiles.  */
enum sample_method
{
  METHOD_BRANCH_STACKS, /* Each sample has the latest taken branches.  */
  METHOD_SPE,           /* Each sample is one operation, from Arm SPE.  */
  METHOD_PCS,           /* Each sample has only an address.  */
  N_SAMPLE_METHODS
};

/* Samples add up only if they agree in both of these fields.  */
struct sample_event
{
  enum sample_method method;
  const char *name; /* What was counted, such as "cycles".  */
};

/* Return the length of the event NAME without the modifiers that perf lets it
   end in, as in "cycles:ppu" or "cpu/event=0xc4/u".  */
size_t sample_event_name_length (const char *name);

/* The names of SPE's event: where it samples every operation, where it samples
   only branches, and where its filters favour some code over other code.  */
#define SPE_EVENT_ALL "arm_spe"
#define SPE_EVENT_BRANCHES "arm_spe_branches"
#define SPE_EVENT_FILTERED "arm_spe_filtered"

/* An address in an image.  */
struct image_address
{
  const struct image *image; /* It may be IMAGE_MISSING.  */
  uint64_t link_addr;
};

/* Return where LOAD_ADDR lies in MAPPING; or in image_unknown, if MAPPING is
   NULL.  */
static inline struct image_address
image_address_in (const struct mapping *mapping, uint64_t load_addr)
{
  if (!mapping)
    return (struct image_address){ image_unknown (), load_addr };
  return (struct image_address){ mapping->image, load_addr - mapping->bias };
}

enum
{
  /* At most this many bytes of code can lie between two entries of a branch
     stack.  Unrolled cryptography, which has long runs, stays well below.  */
  STACK_RANGE_SIZE_MAX = 1 << 16
};

/* An entry of a branch stack.  An end that the recording hides, as it does
   the kernel's from a user, has no image.  */
struct stack_entry
{
  struct image_address from, to;
  /* Control moved without a branch instruction: by an exception, a system
     call, or the return from either.  */
  bool is_exception;
};

/* What the sampled instruction did, where the method tells.  */
enum sample_outcome
{
  OUTCOME_UNKNOWN, /* It is no branch, or the sample does not say.  */
  OUTCOME_NOT_TAKEN,
  OUTCOME_TAKEN
};

/* One sample.  All that it points to is borrowed for the call that takes it.
   A plain sample needs only the first three fields.  */
struct code_sample
{
  struct sample_event event;
  uint64_t period; /* How many events the sample stands for.  */
  struct image_address pc;

  enum sample_outcome outcome;
  /* Where a taken branch went.  It has no image if that is not known.  */
  struct image_address target;

  /* The DEPTH latest branches, the oldest first.  With METHOD_BRANCH_STACKS no
     taken branch lies between two of them.  With another method a filter chose
     them, and they say nothing of the code in between.  */
  const struct stack_entry *stack;
  size_t depth;
  /* About how many of the sampled events happened from the oldest entry to the
     latest.  If that is not known it is 0, and each entry counts as one
     event.  */
  uint64_t span;
};

#endif
