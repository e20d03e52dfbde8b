/* The sync sequences by which the protocols are told apart.  */

#ifndef ETM2GCDA_CAPTURE_SYNCS_H
#define ETM2GCDA_CAPTURE_SYNCS_H

#include <stddef.h>
#include <stdint.h>

/* An alignment sync is a run of zeros and then SYNC_END.  */
enum
{
  SYNC_END = 0x80,
  SHORT_SYNC_ZEROS = 5, /* The length in ETMv3, PTM and ITM.  */
  LONG_SYNC_ZEROS = 11, /* The length in ETMv4 and ETE.  */
  /* The headers that follow a sync, or soon do.  */
  TRACE_INFO_HEADER = 0x01, /* This opens ETMv4 and ETE trace.  */
  ISYNC_HEADER = 0x08       /* This opens ETMv3 and PTM trace.  */
};

/* How many syncs some bytes hold.  */
struct sync_census
{
  size_t all;        /* The syncs that have SHORT_SYNC_ZEROS or more.  */
  size_t with_info;  /* The long syncs that a Trace Info packet follows.  */
  size_t with_isync; /* The syncs that an I-sync packet follows.  */
};

/* Return how many of CENSUS's syncs are too long to be chance.  */
static inline size_t
syncs_sure (const struct sync_census *census)
{
  return census->with_info + census->with_isync;
}

/* Return a measure of CENSUS's syncs in which a sure one counts fourfold.  */
static inline size_t
syncs_score (const struct sync_census *census)
{
  return census->all + 3 * syncs_sure (census);
}

/* Return the offset just past the first sync of N_ZEROS or more zeros in the
   SIZE bytes at BYTES, or 0 if there is none.  */
size_t syncs_find (const uint8_t *bytes, size_t size, size_t n_zeros);

/* Add the syncs in the SIZE bytes at BYTES to *CENSUS.  */
void syncs_count (const uint8_t *bytes, size_t size,
                  struct sync_census *census);

#endif
