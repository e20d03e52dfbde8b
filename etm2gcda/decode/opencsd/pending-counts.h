/* The counts of one segment, held back until the segment proves sound.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_PENDING_COUNTS_H
#define ETM2GCDA_DECODE_OPENCSD_PENDING_COUNTS_H

#include "etm2gcda/decode/opencsd/block-cache.h"
#include "etm2gcda/profile/profile.h"

/* All zeros is an empty ledger.  Pieces are given by number.  */
struct ledger
{
  struct pair_map runs;     /* Piece and 0 -> how often it ran.  */
  struct pair_map failures; /* Likewise: its last instruction was skipped.  */
  struct pair_map branches; /* Piece and target, as a link address.  */
  struct pair_map arrivals; /* Load address without code, and 0.  */
  struct pair_map missing;  /* Address of a missing image and 0 -> atoms.  */
  uint64_t atoms, unmapped_atoms;
};

/* Add LEDGER, whose pieces are in PIECES, to PROFILE, and empty it.  */
void ledger_post (struct ledger *ledger, const struct pieces *pieces,
                  struct profile *profile);

/* Empty LEDGER, and release its memory.  */
void ledger_fini (struct ledger *ledger);

#endif
