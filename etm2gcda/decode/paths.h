/* Count the paths through decisions, for --conditions.  That takes the trace
   in order, which only OpenCSD gives, so it is done beside the engine that
   counts everything else.  */

#ifndef ETM2GCDA_DECODE_PATHS_H
#define ETM2GCDA_DECODE_PATHS_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/profile/profile.h"

/* In place of a branch's address, this stands for the end of a decision.  */
#define PATH_END UINT64_MAX

/* A conditional branch of a decision.  The addresses are link addresses.  */
struct watched_branch
{
  uint64_t first_addr; /* The decision's first branch lies here.  */
  /* The decision goes on with the branch at index 1 if this one is taken, and
     otherwise with that at index 0.  */
  uint64_t next_addrs[2];
};

/* What says which decisions' paths are counted.  Embed it in a larger struct.
 */
struct path_watch
{
  /* If the branch at LINK_ADDR of IMAGE is in such a decision, fill in *BRANCH
     and return true.  */
  bool (*find) (struct path_watch *watch, const struct image *image,
                uint64_t link_addr, struct watched_branch *branch);
};

/* Return a sink that adds to PROFILE the paths through the decisions of WATCH,
   and nothing else.  It borrows both.  */
struct trace_sink *paths_engine_new (struct profile *profile,
                                     struct path_watch *watch);

#endif
