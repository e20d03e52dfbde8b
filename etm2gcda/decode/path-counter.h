/* Follow the evaluations of decisions through one stream, and count their
   paths.

   Between two terms the code may call a function, which may evaluate the same
   decision; or an exception may come, after which another task may run.  So an
   evaluation belongs to one frame of one thread of control.  Wherever it is in
   doubt which frame goes on, the evaluations are dropped: a path that is not
   counted leaves outcomes undecided, whereas a wrong one would cover them.  */

#ifndef ETM2GCDA_DECODE_PATH_COUNTER_H
#define ETM2GCDA_DECODE_PATH_COUNTER_H

#include "etm2gcda/decode/paths.h"

/* Instructions that ran in a row, of which only the last may be a branch.  */
struct path_step
{
  const struct address_space *space;
  const struct image *image; /* The last instruction is in this image.  */
  uint64_t start, end;       /* These are load addresses.  */
  uint64_t last_link_addr;
  /* Steps with one number end with the same instruction.  The numbers index an
     array, so they should be small.  */
  size_t block_number;
  const struct insn *last;
  bool may_fall_through; /* LAST is conditional, or may be so.  */
  bool last_executed;    /* It passed its condition.  */
  bool last_is_eret;     /* It returns from an exception.  */
};

/* Return a counter that adds the paths of WATCH's decisions to PROFILE.  It
   borrows both.  */
struct path_counter *path_counter_new (struct path_watch *watch,
                                       struct profile *profile);
void path_counter_free (struct path_counter *counter);

void path_counter_step (struct path_counter *counter,
                        const struct path_step *step);

/* An exception has interrupted the code at the load address *RESUME_ADDR of
   SPACE; RESUME_ADDR is NULL if that is not known.  MAY_YIELD says that it is
   one by which a task of an RTOS gives up the core.  */
void path_counter_exception (struct path_counter *counter,
                             const struct address_space *space,
                             const uint64_t *resume_addr, bool may_yield);

/* An exception has returned, or trace has come on again.  */
void path_counter_resume (struct path_counter *counter);

/* The trace has given CONTEXT_ID as that of the code that follows.  */
void path_counter_context (struct path_counter *counter, uint32_t context_id);

/* Some of the code that ran is not known.  If IS_CALLEE, it is only code that
   has no image, and may return to its caller.  */
void path_counter_gap (struct path_counter *counter, bool is_callee);

/* The paths that end are held back until they are committed to the profile.
   Until then, those of IMAGE can be dropped; or all, if IMAGE is NULL.  */
void path_counter_commit (struct path_counter *counter);
void path_counter_drop (struct path_counter *counter,
                        const struct image *image);

#endif
