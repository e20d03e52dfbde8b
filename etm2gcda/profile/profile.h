/* The profile: what ran, for each image, by link-time address.  Every input
   ends here and every output starts here.  All of it is sums, so the order in
   which things are added does not matter.  */

#ifndef ETM2GCDA_PROFILE_PROFILE_H
#define ETM2GCDA_PROFILE_PROFILE_H

#include "etm2gcda/profile/part-index.h"
#include "etm2gcda/profile/sampled.h"
#include "etm2gcda/profile/stored.h"
#include "gcov-io/support/pair-map.h"

/* The target of a branch that left its image, or whose target the trace does
   not show.  */
#define PROFILE_OUTSIDE UINT64_MAX

/* The instructions in [START, END) ran in a row COUNT times.  A range starts
   where control arrived.  It ends after a branch, taken or not, or after
   another instruction that has an atom, or where an exception or the end of
   the mapped code cut it short.  Ranges may overlap.  */
struct profile_range
{
  uint64_t start, end, count;
  enum isa isa;
};

/* The branch instruction at FROM went to TO, COUNT times.  Taking an
   exception is no branch, and neither is a branch that is not taken.  */
struct profile_branch
{
  uint64_t from, to, count;
};

/* The sums that are kept for each sampled address.  The values are stored in
   trace profiles.  */
enum sample_field
{
  SAMPLE_MISPREDICTS,
  SAMPLE_LATENCY_SUM,
  /* How many loads took under 10 cycles, 10 to 31, and so on.  */
  SAMPLE_LOADS_LT_10,
  SAMPLE_LOADS_LT_32,
  SAMPLE_LOADS_LT_64,
  SAMPLE_LOADS_LT_256,
  SAMPLE_LOADS_LT_1024,
  SAMPLE_LOADS_GE_1024,
  N_SAMPLE_FIELDS
};

/* What ran of one image.  Variables of this type are called "part".  */
struct image_profile
{
  char *path;
  struct image_id id;
  /* The image is borrowed, and never NULL.  It is IMAGE_MISSING if the file is
     absent.  */
  const struct image *image;
  /* True if the ranges and branches were estimated from another part's SAMPLED
     counts, so that code without a count may still have run.  Such a part is
     in no profile: there, ranges and branches are exact.  */
  bool is_estimate;

  uint64_t instructions; /* How many the trace shows being executed.  */
  /* How many of INSTRUCTIONS come from a protocol that tells whether each
     passed its condition.  Only ETMv3 does.  The engine adds to this.  */
  uint64_t instructions_with_conditions;
  /* The number of atoms that fell in this image while it was missing.  */
  uint64_t unmapped_atoms;
  /* How many segments of this run contradicted this image's code, and how many
     of their atoms fell in this image.  */
  uint64_t retracted_segments, retracted_atoms;
  /* How often each instruction that is no branch failed its condition.  The
     first key is its address, and the second is 0.  The ranges count those
     executions too.  */
  struct pair_map failed_conditions;
  /* How often each path through a decision was taken.  The first key is the
     address of the branch of the decision's first term.  The second is a 1
     followed by a bit for each term on the path, which is set if that term's
     branch was taken.  Only --conditions counts these, and only where the sums
     of the branches do not tell them.  */
  struct pair_map paths;
  /* Load latencies and mispredicts: maps an address and an enum sample_field
     to a sum.  */
  struct pair_map samples;
  sampled_set sampled; /* Where samples found the program to be.  */
  /* Private to profile_add_range and profile_add_branch.  */
  struct pair_map range_sums, branch_sums;
  struct stored_image stored;

  /* Made by profile_seal, which also sorts the maps above.  */
  VEC (struct profile_range) ranges;    /* By start, then end.  */
  VEC (struct profile_branch) branches; /* By source, then target.  */
  /* RANGES added up: ascending and disjoint, with no count of 0.  */
  VEC (struct profile_range) spans;
};

/* Statistics of decoding.  The values are stored in trace profiles.  */
enum decode_stat
{
  STAT_BYTES_READ,      /* The size of the captures, containers included.  */
  STAT_BYTES_FAST,      /* The stream bytes given to our own engines.  */
  STAT_BYTES_OPENCSD,   /* The stream bytes given to OpenCSD.  */
  STAT_BYTES_SKIPPED,   /* The stream bytes before a sync sequence.  */
  STAT_BYTES_RETRACTED, /* The stream bytes that contradict the images.  */
  STAT_SEGMENTS, /* The stretches of trace from one sync to the next.  */
  STAT_SEGMENTS_RETRACTED,
  STAT_OVERFLOWS,      /* The losses that a trace unit announced.  */
  STAT_GAPS,           /* The losses that a container announced.  */
  STAT_ATOMS,          /* The branch decisions in the trace, mapped or not.  */
  STAT_UNMAPPED_ATOMS, /* The branch decisions with no code to follow.  */
  STAT_UNMAPPED, /* How often the trace went to an address with no code.  */
  STAT_SLEEP_SAMPLES, /* The samples that found the core asleep.  */
  /* The number of ranges between the entries of branch stacks, and how many of
     them were dropped because they contradict the code.  */
  STAT_STACK_RANGES,
  STAT_STACK_RANGES_DROPPED,
  N_DECODE_STATS
};

/* One stream of this run.  Trace profiles keep only the totals.  */
struct stream_profile
{
  char *input, *name;
  int trace_id;         /* This is -1 if the stream has no trace ID.  */
  const char *protocol; /* A static string.  */
  /* Only those from STAT_BYTES_FAST to STAT_OVERFLOWS are set.  */
  uint64_t stats[N_DECODE_STATS];
  /* The cause of the first retraction, as a static string, and the offset in
     the stream at which it showed.  */
  const char *retraction_cause;
  uint64_t retraction_offset;
  /* The image whose code that segment contradicted, or NULL.  */
  const struct image *retraction_image;
};

/* All zeros is an empty profile.  */
struct profile
{
  VEC (struct image_profile *) images;
  struct part_index index; /* It lists each of IMAGES.  */
  /* The totals, which include the figures of STREAMS.  */
  uint64_t stats[N_DECODE_STATS];
  /* These describe the recording machine.  Each is owned, or NULL.  */
  char *host_cpu, *hostname, *kernel_version;

  /* Trace profiles do not keep the fields below, so they describe this run
     alone.  */
  VEC (struct stream_profile) streams;
  /* How often the trace went to each load address that has no code.  The first
     key is the address, and the second is 0.  */
  struct pair_map unmapped;
};

/* Make COPY hold what PROFILE does.  PROFILE must outlast it.  */
void profile_init_copy (struct profile *copy, const struct profile *profile);
void profile_fini (struct profile *profile);

/* Return an empty part for IMAGE, which belongs to no profile.  */
struct image_profile *image_profile_new (const struct image *image);
void image_profile_free (struct image_profile *part);

/* Sort PART's maps and make its sorted arrays.  */
void image_profile_seal (struct image_profile *part);

/* Return whether PART has neither trace nor samples.  */
bool image_profile_is_empty (const struct image_profile *part);

/* Return whether PART's FAILED_CONDITIONS cover all of its trace, so that a
   conditional instruction which they lack always passed.  */
static inline bool
image_profile_knows_conditions (const struct image_profile *part)
{
  return part->instructions
         && part->instructions_with_conditions == part->instructions;
}

/* Return the part of PROFILE for IMAGE, adding it if it is new.  Images of
   one build share a part.  It lasts as long as PROFILE.  */
struct image_profile *profile_image (struct profile *profile,
                                     const struct image *image);

/* Remove and free the parts of PROFILE for which KEEP, given DATA, is false.
 */
void profile_keep_images (struct profile *profile,
                          bool (*keep) (const struct image_profile *part,
                                        const void *data),
                          const void *data);

/* Add to PROFILE a part for IMAGE, even if IMAGE's build has one.  */
struct image_profile *profile_add_image (struct profile *profile,
                                         const struct image *image);

/* Add RANGE, which holds N_INSNS instructions, or BRANCH.  Counts add modulo
   2^64, so a negated count takes one back.  */
void profile_add_range (struct image_profile *part, struct profile_range range,
                        uint64_t n_insns);
void profile_add_branch (struct image_profile *part,
                         struct profile_branch branch);

/* Add one sampled load of LATENCY cycles, or one mispredicted branch.  */
void profile_add_load (struct image_profile *part, uint64_t link_addr,
                       uint64_t latency);
void profile_add_mispredict (struct image_profile *part, uint64_t link_addr);

/* Return how many loads and mispredicts PART has.  */
uint64_t profile_sample_count (const struct image_profile *part);

/* Return a sum of PART's instructions, unmapped atoms and samples.  It has no
   unit, but it grows with anything that is added to PART.  */
uint64_t image_profile_events (const struct image_profile *part);

/* Return the totals over PROFILE's images: of traced instructions, of sampled
   loads and mispredicts, and of the samples behind the sampled counts.  */
uint64_t profile_instructions (const struct profile *profile);
uint64_t profile_samples (const struct profile *profile);
uint64_t profile_code_samples (const struct profile *profile);

/* Return the events that were sampled in any of PROFILE's images, sorted, each
   with its number of samples and empty tables.  The caller releases the set.
 */
sampled_set profile_sampled_events (const struct profile *profile);

/* Return the entries of PROFILE's unmapped addresses, the most frequent
   first.  The caller frees them.  */
struct pair_entry *profile_rank_unmapped (const struct profile *profile);

/* Add a copy of STREAM to PROFILE's streams, and its figures to the totals. */
void profile_add_stream (struct profile *profile,
                         const struct stream_profile *stream);

/* Add OTHER, which was decoded and not loaded from a file, to PROFILE.  */
void profile_add (struct profile *profile, const struct profile *other);

/* Return the percentage of the trace that was lost, going by STATS: the bytes
   that were skipped or retracted, and a mean segment for each overflow or gap,
   whose true size is unknown.  */
double profile_loss (const uint64_t stats[N_DECODE_STATS]);

/* Note a recording machine; any argument may be NULL.  A field on which
   machines differ becomes "various".  */
void profile_add_host (struct profile *profile, const char *host_cpu,
                       const char *hostname, const char *kernel_version);

/* Sort PROFILE's images and make their sorted arrays, for the outputs.  */
void profile_seal (struct profile *profile);

/* Return how often the instruction at LINK_ADDR ran.  PART is sealed.  */
uint64_t profile_count_at (const struct image_profile *part,
                           uint64_t link_addr);

/* Return the first span of the sealed PART that ends after LINK_ADDR, as an
   index; PART->spans.n if there is none.  */
size_t profile_span_from (const struct image_profile *part,
                          uint64_t link_addr);

/* Return whether any code in [START, END) ran.  PART is sealed.  */
bool profile_any_in (const struct image_profile *part, uint64_t start,
                     uint64_t end);

/* Return the branches from LINK_ADDR, and set *COUNT to their number.  PART
   is sealed.  */
const struct profile_branch *
profile_branches_from (const struct image_profile *part, uint64_t link_addr,
                       size_t *count);

#endif
