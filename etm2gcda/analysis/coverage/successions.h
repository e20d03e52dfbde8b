/* Whether the source can explain that one marker follows another.

   Such a pair of markers is a succession.  In the code, a marker mostly
   follows that of the statement before it in the source.  Where it does not,
   the optimiser has either lost a copy of the markers between them, or made
   the path join the code of another statement that does the same.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_SUCCESSIONS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_SUCCESSIONS_H

#include "etm2gcda/analysis/coverage/min-heap.h"
#include "etm2gcda/analysis/coverage/source-map.h"

enum
{
  /* A succession costs 1 for each marked statement that it passes over.  From
     this cost on, lost markers are no explanation.  */
  SUCCESSION_IMPOSSIBLE = 8
};

/* What a succession says of a statement.  */
enum finding_kind
{
  FINDING_SKIPPED, /* It ran, and this copy of its marker is lost.  */
  FINDING_SHARED,  /* Its marker may have been passed for another statement. */
  FINDING_UNSURE,  /* It was reached past lost markers, so that is not proven.
                    */
  FINDING_ESCAPE   /* It is a macro that jumped.  */
};

struct finding
{
  enum finding_kind kind;
  struct site site;
};

struct succession
{
  unsigned cost;
  /* Both markers are of one run of one statement, as those of a macro are.  */
  bool is_repeat;
  /* The last test on the way that could have avoided the second marker.  Its
     STATEMENT is NO_INDEX if there is none.  */
  struct site test;
  struct site tested; /* The statement in TEST's frame that follows it.  */
};

/* The search of one body's sources.  */
struct successions
{
  const struct source_map *map;
  /* For each frame, what its statements have in this body: a set of the flags
     of successions.c.  The frames of one function share these.  */
  uint8_t **flags_of;
  VEC (uint8_t *) all_flags;
  VEC (struct finding) findings; /* The findings of the latest succession.  */

  VEC (struct visit) visits; /* For each node of the current syntax.  */
  size_t n_searches;
  min_heap heap;
};

/* Prepare for the body of MAP, whose markers are at the N_MARKERS sites of
   MARKERS.  */
void successions_init (struct successions *successions,
                       const struct source_map *map,
                       const struct site *markers, size_t n_markers);
void successions_fini (struct successions *successions);

/* Explain that a marker of SECOND comes next after one of FIRST, and fill in
   the FINDINGS.  The head of frame 0 stands for the entry as FIRST, and for a
   return as SECOND.  */
struct succession successions_explain (struct successions *successions,
                                       struct site first, struct site second);

/* Return whether the statement of SITE has an instruction or an inlined call.
 */
bool successions_has_code (const struct successions *successions,
                           struct site site);

/* Return whether a statement with the same text as SITE's has no marker.  The
   two may have been merged.  */
bool successions_has_twin (const struct successions *successions,
                           struct site site);

/* Return whether a run of TEST can leave its function without reaching the
   statement TESTED of its frame.  */
bool successions_can_avoid (struct successions *successions, struct site test,
                            size_t tested);

#endif
