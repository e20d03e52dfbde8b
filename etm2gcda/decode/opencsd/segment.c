/* The segment that a stream is in: its counts, what contradicts it, and
   whether it is kept or retracted when it ends.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/segment.h"

void
segment_init (struct open_segment *segment, const struct stream_info *info,
              struct profile *profile, struct stream_profile *stream)
{
  *segment = (struct open_segment){ .profile = profile,
                                    .stream = stream,
                                    .no_retract = info->no_retract,
                                    .has_conditions
                                    = info->unit.protocol == PROTOCOL_ETMV3 };
}

void
segment_fini (struct open_segment *segment)
{
  pending_counts_fini (&segment->counts);
  pending_counts_fini (&segment->kept);
}

/* Return the index of IMAGE among those that SEGMENT blames, or their number
   if it is none of them.  */
static size_t
find_blamed (const struct open_segment *segment, const struct image *image)
{
  size_t index = 0;
  while (index < segment->n_blamed && segment->blamed[index].image != image)
    index++;
  return index;
}

struct blamed_image *
segment_contradict (struct open_segment *segment, uint64_t offset,
                    enum contradiction cause, const struct image *image)
{
  struct stream_profile *stream = segment->stream;
  if (!contradiction_blames_image (cause))
    image = NULL;
  if (segment->has_begun && !stream->retraction_cause)
    {
      stream->retraction_cause = contradiction_message (cause);
      stream->retraction_offset = offset;
      stream->retraction_image = image;
    }
  if (segment->no_retract)
    return NULL;

  size_t index = find_blamed (segment, image);
  if (!image || index == SEGMENT_MAX_BLAMED)
    {
      segment->is_retracted_whole = true;
      return NULL;
    }
  if (index == segment->n_blamed)
    segment->blamed[segment->n_blamed++] = (struct blamed_image){ image, 0 };
  return &segment->blamed[index];
}

/* Take the counts of the blamed images out of SEGMENT, which has SIZE bytes.
 */
static void
retract (struct open_segment *segment, uint64_t size)
{
  segment->stream->stats[STAT_SEGMENTS_RETRACTED]++;
  segment->stream->stats[STAT_BYTES_RETRACTED] += size;
  for (size_t i = 0; i < segment->n_blamed; i++)
    {
      const struct blamed_image *blamed = &segment->blamed[i];
      struct image_profile *part
          = profile_image (segment->profile, blamed->image);
      part->retracted_segments++;
      part->retracted_atoms
          += blamed->unfollowed_atoms
             + pending_counts_drop_image (&segment->counts, blamed->image);
    }
}

bool
segment_end (struct open_segment *segment, uint64_t offset)
{
  uint64_t *stats = segment->stream->stats;
  uint64_t size = offset - MIN (offset, segment->start_offset);
  bool is_sound = !segment->is_retracted_whole && segment->n_blamed == 0;
  if (!segment->has_begun)
    stats[STAT_BYTES_SKIPPED] += size;
  else
    {
      stats[STAT_SEGMENTS]++;
      if (!is_sound)
        retract (segment, size);
      if (!segment->is_retracted_whole)
        pending_counts_add (&segment->kept, &segment->counts);
    }
  pending_counts_clear (&segment->counts);
  stats[STAT_BYTES_OPENCSD] = segment->start_offset = offset;
  segment->is_retracted_whole = false;
  segment->n_blamed = 0;
  return is_sound || !segment->has_begun;
}

void
segment_flush (struct open_segment *segment)
{
  pending_counts_post (&segment->kept, segment->has_conditions,
                       segment->profile);
  pending_counts_clear (&segment->kept);
}
