/* The segment that a stream is in: its counts, what contradicts it, and
   whether it is kept or retracted when it ends.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_SEGMENT_H
#define ETM2GCDA_DECODE_OPENCSD_SEGMENT_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/decode/contradiction.h"
#include "etm2gcda/decode/opencsd/pending-counts.h"

enum
{
  /* A segment that contradicts more images is taken to be damaged.  */
  SEGMENT_MAX_BLAMED = 3
};

/* An image whose code a segment contradicts.  */
struct blamed_image
{
  const struct image *image;
  uint64_t unfollowed_atoms; /* These came between the fault and an address. */
};

struct open_segment
{
  struct profile *profile;       /* The counts of sound segments go here.  */
  struct stream_profile *stream; /* The statistics go here.  */
  bool no_retract, has_conditions;

  /* Before a fragment's first sync there is no segment, and START_OFFSET is
     that of the fragment.  */
  bool has_begun;
  uint64_t start_offset;
  struct pending_counts counts;
  /* These counts of earlier segments are sound, and not in PROFILE yet.  */
  struct pending_counts kept;
  bool is_retracted_whole; /* Every image loses its counts of the segment.  */
  struct blamed_image blamed[SEGMENT_MAX_BLAMED];
  size_t n_blamed;
};

/* Make SEGMENT ready for the stream INFO.  It borrows PROFILE and STREAM.  */
void segment_init (struct open_segment *segment,
                   const struct stream_info *info, struct profile *profile,
                   struct stream_profile *stream);
void segment_fini (struct open_segment *segment);

/* The trace at OFFSET contradicts SEGMENT for CAUSE, while control is in
   IMAGE, which may be NULL.  If an image takes the blame, return its record.
 */
struct blamed_image *segment_contradict (struct open_segment *segment,
                                         uint64_t offset,
                                         enum contradiction cause,
                                         const struct image *image);

/* End SEGMENT, or the bytes before a fragment's first one, at OFFSET.  Return
   whether all of it was kept.  */
bool segment_end (struct open_segment *segment, uint64_t offset);

/* Add to the profile what has been kept of the segments that have ended.  */
void segment_flush (struct open_segment *segment);

#endif
