/* The map from addresses to lines that a trace profile keeps for an image,
   and the line counts that follow from it.

   The map has each row that ran or was sampled, and the first row of every
   other line of their units, so that lines which never ran are known too.
   Hence the map of a sum of profiles is the union of their maps.  */

#ifndef ETM2GCDA_ANALYSIS_LINE_MAP_H
#define ETM2GCDA_ANALYSIS_LINE_MAP_H

#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/source.h"
#include "gcov-io/trace-profile.h"

/* Give IMAGE, of FILE, the map for PART: the rows that came from input trace
   profiles, and for other addresses the rows in SOURCES.  Debug information
   that cannot be read is a warning, since the counts by address are still
   worth having.  */
void line_map_make (struct trace_profile *file, struct trace_image *image,
                    const struct image_profile *part,
                    struct source_set *sources, struct diag *diag);

/* Return the place of LINK_ADDR in IMAGE's map; zeros if it has none.  */
struct trace_source line_map_find (const struct trace_image *image,
                                   uint64_t link_addr);

/* Add PART's line counts to SUMS, given the map in IMAGE.  The keys of SUMS
   are a file tag, and a line with its discriminator.  A line's count is that
   of its most executed instruction.  */
void line_map_count (struct pair_map *sums, const struct trace_image *image,
                     const struct image_profile *part);

/* Give FILE the line counts in SUMS, which can afterwards only be
   released.  */
void line_map_store_counts (struct trace_profile *file, struct pair_map *sums);

#endif
