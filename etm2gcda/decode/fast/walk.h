/* Follow one segment of a stream through the code.

   A segment counts from an address that needs no earlier trace: in ETMv4 the
   first one after a sync sequence and its Trace Info packet, and in ETMv3 and
   PTM that of an I-sync packet.  The atoms before that address belong to the
   segment before, whose "tail" runs on to the same address and checks that it
   got there.  */

#ifndef ETM2GCDA_DECODE_FAST_WALK_H
#define ETM2GCDA_DECODE_FAST_WALK_H

#include "etm2gcda/decode/fast/walk-state.h"

/* Follow SEGMENT from *STATE, and add DELTA, which is 1, 0 or -1, to the count
   of all that it executes.  After a sync sequence, set the phase to WALK_SEEK
   first.  The same call with the same state always does the same, with a batch
   or without, so one with -DELTA undoes it.  */
struct walk_result walk_segment (const struct walk_setting *setting,
                                 struct walk_state *state,
                                 struct segment segment, int delta);

/* Return the size of DIALECT's sync sequence.  */
size_t walk_sync_size (const struct dialect *dialect);

/* Return DIALECT's first whole sync sequence in [START, END), or END.  */
const uint8_t *walk_find_sync (const struct dialect *dialect,
                               const uint8_t *start, const uint8_t *end);

/* Return whether the segment before the sync sequence at SYNC ends before
   DATA_END, so that a job can be cut there.  */
bool walk_tail_ends (const struct dialect *dialect, const uint8_t *sync,
                     const uint8_t *data_end);

#endif
