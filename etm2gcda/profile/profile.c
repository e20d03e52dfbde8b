/* The profile: what ran, for each image, by link-time address.  */

#include "config.h"

#include "etm2gcda/profile/profile.h"

#include <string.h>

/* The second key of a range is its length above this many bits of ISA.  */
enum
{
  ISA_BITS = 2
};

void
image_profile_free (struct image_profile *part)
{
  if (!part)
    return;
  pair_map_fini (&part->failed_conditions);
  pair_map_fini (&part->paths);
  pair_map_fini (&part->samples);
  sampled_set_fini (&part->sampled);
  pair_map_fini (&part->range_sums);
  pair_map_fini (&part->branch_sums);
  VEC_FINI (&part->ranges);
  VEC_FINI (&part->branches);
  VEC_FINI (&part->spans);
  stored_image_fini (&part->stored);
  free (part->path);
  free (part);
}

void
profile_fini (struct profile *profile)
{
  for (size_t i = 0; i < profile->images.n; i++)
    image_profile_free (profile->images.items[i]);
  for (size_t i = 0; i < profile->streams.n; i++)
    {
      free (profile->streams.items[i].input);
      free (profile->streams.items[i].name);
    }
  VEC_FINI (&profile->images);
  part_index_fini (&profile->index);
  VEC_FINI (&profile->streams);
  pair_map_fini (&profile->unmapped);
  free (profile->host_cpu);
  free (profile->hostname);
  free (profile->kernel_version);
  *profile = (struct profile){ 0 };
}

/* A missing image without a code hash counts by file offset, so it cannot
   share a part with the file itself.  */
static bool
is_same_build (const struct image_profile *part, const struct image_id *id)
{
  return image_id_same (&part->id, id) && part->id.code_hash == id->code_hash;
}

struct image_profile *
profile_image (struct profile *profile, const struct image *image)
{
  image = image_original (image);
  struct image_profile *part
      = ptr_map_get (&profile->index.by_image, pointer_key (image));
  if (part && part->image == image)
    return part;
  part = part_index_find (&profile->index, &image->id, is_same_build);
  if (!part)
    return profile_add_image (profile, image);
  if (part->image->kind == IMAGE_MISSING)
    part->image = image;
  return part;
}

static void
index_part (struct profile *profile, struct image_profile *part)
{
  ptr_map_set (&profile->index.by_image, pointer_key (part->image), part);
  part_index_add (&profile->index, part, &part->id);
}

struct image_profile *
image_profile_new (const struct image *image)
{
  struct image_profile *part = xcalloc (1, sizeof *part);
  image = image_original (image);
  part->path = xstrdup (image->name ? image->name : image->path);
  part->id = image->id;
  part->image = image;
  return part;
}

struct image_profile *
profile_add_image (struct profile *profile, const struct image *image)
{
  struct image_profile *part = image_profile_new (image);
  VEC_PUSH (&profile->images, part);
  index_part (profile, part);
  return part;
}

void
profile_keep_images (struct profile *profile,
                     bool (*keep) (const struct image_profile *part,
                                   const void *data),
                     const void *data)
{
  size_t n = 0;
  part_index_fini (&profile->index);
  for (size_t i = 0; i < profile->images.n; i++)
    {
      struct image_profile *part = profile->images.items[i];
      if (keep (part, data))
        index_part (profile, profile->images.items[n++] = part);
      else
        image_profile_free (part);
    }
  profile->images.n = n;
}

void
profile_add_range (struct image_profile *part, struct profile_range range,
                   uint64_t n_insns)
{
  if (range.start >= range.end)
    return;
  *pair_map_at (&part->range_sums, range.start,
                (range.end - range.start) << ISA_BITS | range.isa)
      += range.count;
  part->instructions += n_insns * range.count;
}

void
profile_add_branch (struct image_profile *part, struct profile_branch branch)
{
  *pair_map_at (&part->branch_sums, branch.from, branch.to) += branch.count;
}

void
profile_add_load (struct image_profile *part, uint64_t link_addr,
                  uint64_t latency)
{
  static const unsigned limits[] = { 10, 32, 64, 256, 1024 };
  size_t bucket = 0;
  while (bucket < ARRAY_SIZE (limits) && latency >= limits[bucket])
    bucket++;
  ++*pair_map_at (&part->samples, link_addr, SAMPLE_LOADS_LT_10 + bucket);
  *pair_map_at (&part->samples, link_addr, SAMPLE_LATENCY_SUM) += latency;
}

void
profile_add_mispredict (struct image_profile *part, uint64_t link_addr)
{
  ++*pair_map_at (&part->samples, link_addr, SAMPLE_MISPREDICTS);
}

uint64_t
profile_sample_count (const struct image_profile *part)
{
  uint64_t count = 0;
  for (size_t i = 0; i < part->samples.n; i++)
    if (part->samples.entries[i].second != SAMPLE_LATENCY_SUM)
      count += part->samples.entries[i].value;
  return count;
}

uint64_t
image_profile_events (const struct image_profile *part)
{
  uint64_t events = part->instructions + part->unmapped_atoms
                    + profile_sample_count (part);
  for (size_t i = 0; i < part->sampled.n; i++)
    events += part->sampled.items[i]->n_samples
              + part->sampled.items[i]->n_observations;
  return events;
}

bool
image_profile_is_empty (const struct image_profile *part)
{
  return !part->instructions && !part->unmapped_atoms && !part->samples.n
         && !part->sampled.n && !part->retracted_segments;
}

sampled_set
profile_sampled_events (const struct profile *profile)
{
  sampled_set totals = { 0 };
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const sampled_set *set = &profile->images.items[i]->sampled;
      for (size_t j = 0; j < set->n; j++)
        sampled_counts_for (&totals, set->items[j]->event)->n_samples
            += set->items[j]->n_samples;
    }
  sampled_set_sort (&totals);
  return totals;
}

static void
push_stream (struct profile *profile, const struct stream_profile *stream)
{
  struct stream_profile copy = *stream;
  copy.input = xstrdup (stream->input);
  copy.name = xstrdup (stream->name);
  VEC_PUSH (&profile->streams, copy);
}

void
profile_add_stream (struct profile *profile,
                    const struct stream_profile *stream)
{
  push_stream (profile, stream);
  for (size_t i = 0; i < N_DECODE_STATS; i++)
    profile->stats[i] += stream->stats[i];
}

static void
add_part (struct image_profile *part, const struct image_profile *from)
{
  part->instructions += from->instructions;
  part->instructions_with_conditions += from->instructions_with_conditions;
  part->unmapped_atoms += from->unmapped_atoms;
  part->retracted_segments += from->retracted_segments;
  part->retracted_atoms += from->retracted_atoms;
  sampled_set_add (&part->sampled, &from->sampled);
  pair_map_add (&part->range_sums, &from->range_sums);
  pair_map_add (&part->branch_sums, &from->branch_sums);
  pair_map_add (&part->failed_conditions, &from->failed_conditions);
  pair_map_add (&part->paths, &from->paths);
  pair_map_add (&part->samples, &from->samples);
}

/* Add to PROFILE what OTHER has beside its images.  */
static void
add_totals (struct profile *profile, const struct profile *other)
{
  pair_map_add (&profile->unmapped, &other->unmapped);
  for (size_t i = 0; i < N_DECODE_STATS; i++)
    profile->stats[i] += other->stats[i];
  for (size_t i = 0; i < other->streams.n; i++)
    push_stream (profile, &other->streams.items[i]);
}

void
profile_add (struct profile *profile, const struct profile *other)
{
  for (size_t i = 0; i < other->images.n; i++)
    {
      /* All that an image was given may have been taken back.  */
      const struct image_profile *from = other->images.items[i];
      if (!image_profile_is_empty (from))
        add_part (profile_image (profile, from->image), from);
    }
  add_totals (profile, other);
}

void
profile_init_copy (struct profile *copy, const struct profile *profile)
{
  *copy = (struct profile){ 0 };
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *from = profile->images.items[i];
      struct image_profile *part = profile_add_image (copy, from->image);
      free (part->path);
      part->path = xstrdup (from->path);
      part->id = from->id;
      index_part (copy, part);
      add_part (part, from);
      stored_image_copy (&part->stored, &from->stored);
    }
  add_totals (copy, profile);
  profile_add_host (copy, profile->host_cpu, profile->hostname,
                    profile->kernel_version);
}

double
profile_loss (const uint64_t stats[N_DECODE_STATS])
{
  double seen = (double)(stats[STAT_BYTES_FAST] + stats[STAT_BYTES_OPENCSD]);
  double unseen = (double)(stats[STAT_OVERFLOWS] + stats[STAT_GAPS]) * seen
                  / (double)MAX (stats[STAT_SEGMENTS], 1);
  double lost
      = (double)(stats[STAT_BYTES_SKIPPED] + stats[STAT_BYTES_RETRACTED]);
  /* Samples have no bytes to weigh a gap against.  */
  if (stats[STAT_BYTES_FAST] + stats[STAT_BYTES_OPENCSD] == 0)
    return stats[STAT_GAPS] ? 100 : 0;
  return 100 * (lost + unseen) / (seen + unseen);
}

uint64_t
profile_instructions (const struct profile *profile)
{
  uint64_t count = 0;
  for (size_t i = 0; i < profile->images.n; i++)
    count += profile->images.items[i]->instructions;
  return count;
}

uint64_t
profile_samples (const struct profile *profile)
{
  uint64_t count = 0;
  for (size_t i = 0; i < profile->images.n; i++)
    count += profile_sample_count (profile->images.items[i]);
  return count;
}

uint64_t
profile_code_samples (const struct profile *profile)
{
  uint64_t count = 0;
  for (size_t i = 0; i < profile->images.n; i++)
    count += sampled_set_count (&profile->images.items[i]->sampled);
  return count;
}

static int
compare_arrivals (const void *left, const void *right)
{
  const struct pair_entry *a = left, *b = right;
  return a->value != b->value ? COMPARE (b->value, a->value)
                              : COMPARE (a->first, b->first);
}

struct pair_entry *
profile_rank_unmapped (const struct profile *profile)
{
  size_t count = profile->unmapped.n;
  struct pair_entry *ranked = xcalloc (count, sizeof *ranked);
  for (size_t i = 0; i < count; i++)
    ranked[i] = profile->unmapped.entries[i];
  sort_items (ranked, count, sizeof *ranked, compare_arrivals);
  return ranked;
}

static void
add_host_field (char **field, const char *value)
{
  if (!value || !*value || (*field && strcmp (*field, value) == 0))
    return;
  char *merged = xstrdup (*field ? "various" : value);
  free (*field);
  *field = merged;
}

void
profile_add_host (struct profile *profile, const char *host_cpu,
                  const char *hostname, const char *kernel_version)
{
  add_host_field (&profile->host_cpu, host_cpu);
  add_host_field (&profile->hostname, hostname);
  add_host_field (&profile->kernel_version, kernel_version);
}

/* Add up PART's ranges by sweeping over the places where a count changes.  */
static void
make_spans (struct image_profile *part)
{
  struct pair_map steps = { 0 };
  for (size_t i = 0; i < part->ranges.n; i++)
    {
      const struct profile_range *range = &part->ranges.items[i];
      *pair_map_at (&steps, range->start, range->isa) += range->count;
      *pair_map_at (&steps, range->end, range->isa) -= range->count;
    }
  pair_map_sort (&steps);

  uint64_t counts[1 << ISA_BITS] = { 0 };
  for (size_t i = 0; i + 1 < steps.n; i++)
    {
      const struct pair_entry *step = &steps.entries[i];
      struct profile_range span = { step->first, step[1].first, 0, ISA_A64 };
      counts[step->second] += step->value;
      for (enum isa isa = ISA_A64; isa <= ISA_T32; isa++)
        if (counts[isa])
          {
            span.count += counts[isa];
            span.isa = isa;
          }
      if (span.count && span.start < span.end)
        VEC_PUSH (&part->spans, span);
    }
  pair_map_fini (&steps);
}

void
image_profile_seal (struct image_profile *part)
{
  sampled_set_sort (&part->sampled);
  pair_map_sort (&part->failed_conditions);
  pair_map_sort (&part->paths);
  pair_map_sort (&part->samples);
  pair_map_sort (&part->range_sums);
  pair_map_sort (&part->branch_sums);
  part->ranges.n = part->branches.n = part->spans.n = 0;

  for (size_t i = 0; i < part->range_sums.n; i++)
    {
      const struct pair_entry *sum = &part->range_sums.entries[i];
      VEC_PUSH (&part->ranges,
                (struct profile_range){
                    sum->first, sum->first + (sum->second >> ISA_BITS),
                    sum->value, sum->second % (1 << ISA_BITS) });
    }
  for (size_t i = 0; i < part->branch_sums.n; i++)
    {
      const struct pair_entry *sum = &part->branch_sums.entries[i];
      VEC_PUSH (&part->branches, (struct profile_branch){
                                     sum->first, sum->second, sum->value });
    }
  make_spans (part);
}

static int
compare_images (const void *left, const void *right)
{
  const struct image_profile *a = *(struct image_profile *const *)left;
  const struct image_profile *b = *(struct image_profile *const *)right;
  int order = strcmp (a->path, b->path);
  if (!order)
    order = memcmp (a->id.build_id, b->id.build_id, BUILD_ID_MAX);
  return order ? order : COMPARE (a->id.code_hash, b->id.code_hash);
}

void
profile_seal (struct profile *profile)
{
  VEC_SORT (&profile->images, compare_images);
  for (size_t i = 0; i < profile->images.n; i++)
    image_profile_seal (profile->images.items[i]);
  pair_map_sort (&profile->unmapped);
}

size_t
profile_span_from (const struct image_profile *part, uint64_t link_addr)
{
  return count_up_to (VEC_KEYS (&part->spans, end), link_addr);
}

uint64_t
profile_count_at (const struct image_profile *part, uint64_t link_addr)
{
  size_t i = profile_span_from (part, link_addr);
  return i < part->spans.n && part->spans.items[i].start <= link_addr
             ? part->spans.items[i].count
             : 0;
}

bool
profile_any_in (const struct image_profile *part, uint64_t start, uint64_t end)
{
  size_t i = profile_span_from (part, start);
  return start < end && i < part->spans.n && part->spans.items[i].start < end;
}

const struct profile_branch *
profile_branches_from (const struct image_profile *part, uint64_t link_addr,
                       size_t *count)
{
  size_t end = count_up_to (VEC_KEYS (&part->branches, from), link_addr);
  size_t start = end;
  while (start && part->branches.items[start - 1].from == link_addr)
    start--;
  *count = end - start;
  return *count ? &part->branches.items[start] : NULL;
}
