/* The hottest loop: cut a batch into chunks, take those that the memo knows,
   and teach it the others.  That does not pay for trace that is full of
   timestamps, or of atoms that follow random data; the other loops are for
   that.  */

#ifndef ETM2GCDA_DECODE_FAST_CHUNK_LOOP_H
#define ETM2GCDA_DECODE_FAST_CHUNK_LOOP_H

#include "etm2gcda/decode/fast/walker.h"

/* Return whether chunk_loop_run should take BATCH.  */
bool chunk_loop_pays (struct walk *walk, const struct batch *batch);

/* Do what advance_code and advance_address would for the packets of BATCH,
   which is of PROTOCOL and has only been surveyed.  */
bool chunk_loop_run (struct walk *walk, const struct protocol *protocol,
                     const struct batch *batch);

#endif
