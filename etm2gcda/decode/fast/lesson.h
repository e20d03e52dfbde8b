/* Take the packets of a chunk one at a time, and note what they count.  */

#ifndef ETM2GCDA_DECODE_FAST_LESSON_H
#define ETM2GCDA_DECODE_FAST_LESSON_H

#include "etm2gcda/decode/fast/walker.h"

enum
{
  LESSON_MAX_EFFECTS = 6 * CHUNK_MAX
};

struct lesson
{
  /* True if the other fields describe all that the chunk does, so the memo can
     keep it.  */
  bool is_whole;
  /* True if an address of the chunk, or the history that it leaves, comes from
     an earlier address other than the latest.  */
  bool needs_history;
  struct chunk_effect effects[LESSON_MAX_EFFECTS];
  size_t n_effects;
  struct chunk_stack_use stack_use;
};

/* Do what advance_code and advance_address would for the packets of WALK's
   batch from the offset START up to END.  Fill in *LESSON.  */
bool lesson_take (struct lesson *lesson, struct walk *walk,
                  const struct protocol *protocol, size_t start, size_t end);

/* Act as lesson_take, but note nothing, which is faster.  */
bool lesson_skip (struct walk *walk, const struct protocol *protocol,
                  size_t start, size_t end);

#endif
