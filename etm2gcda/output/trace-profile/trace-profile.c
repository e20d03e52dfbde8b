/* The trace profile as an output.  Its bytes follow from the sum of the
   inputs alone: not from their order, nor from where the images lie.  */

#include "config.h"

#include "etm2gcda/output/output.h"

#include <string.h>

#include "etm2gcda/analysis/line-map.h"
#include "etm2gcda/output/trace-profile/pmu-records.h"

/* An image, and what the file calls it.  */
struct named_part
{
  const struct image_profile *part;
  struct stored_name name;
};

typedef VEC (struct named_part) named_parts;

static int
compare_names (const void *a, const void *b)
{
  const struct stored_name *x = &((const struct named_part *)a)->name;
  const struct stored_name *y = &((const struct named_part *)b)->name;
  int order = strcmp (x->path, y->path);
  if (!order)
    order = memcmp (x->id.build_id, y->id.build_id, BUILD_ID_MAX);
  return order ? order : COMPARE (x->id.code_hash, y->id.code_hash);
}

/* Return the parts of PROFILE in which anything happened, by name.  The file
   at hand has a say in a name only if a capture was decoded with it.  */
static named_parts
name_parts (const struct profile *profile)
{
  named_parts parts = { 0 };
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      const struct stored_image *stored = &part->stored;
      struct named_part named = { .part = part };
      if (stored->name.path)
        stored_name_add (&named.name, stored->name.path, &stored->name.id);
      if (image_profile_events (part) != stored->events
          || (!stored->name.path && (part->ranges.n || part->branches.n)))
        stored_name_add (&named.name, part->image->path, &part->image->id);
      if (named.name.path)
        VEC_PUSH (&parts, named);
    }
  VEC_SORT (&parts, compare_names);
  return parts;
}

static void
copy_counts (struct trace_image *image, const struct image_profile *part)
{
  image->instructions = part->instructions;
  image->instructions_with_conditions = part->instructions_with_conditions;
  image->unmapped_atoms = part->unmapped_atoms;
  for (size_t i = 0; i < part->ranges.n; i++)
    {
      const struct profile_range *range = &part->ranges.items[i];
      VEC_PUSH (&image->ranges,
                (struct trace_range){ range->start, range->end, range->count,
                                      range->isa });
    }
  for (size_t i = 0; i < part->branches.n; i++)
    {
      const struct profile_branch *branch = &part->branches.items[i];
      VEC_PUSH (
          &image->branches,
          (struct trace_branch){ branch->from, branch->to, branch->count });
    }
  for (size_t i = 0; i < part->failed_conditions.n; i++)
    {
      const struct pair_entry *failed = &part->failed_conditions.entries[i];
      VEC_PUSH (&image->failed_conditions, (struct trace_failed_condition){
                                               failed->first, failed->value });
    }
  for (size_t i = 0; i < part->paths.n; i++)
    {
      const struct pair_entry *path = &part->paths.entries[i];
      VEC_PUSH (&image->paths,
                (struct trace_path){ path->first, path->second, path->value });
    }
  for (size_t i = 0; i < part->samples.n; i++)
    {
      const struct pair_entry *sum = &part->samples.entries[i];
      VEC_PUSH (&image->samples,
                (struct trace_sample){ sum->first, sum->value, sum->second });
    }
}

static void
copy_sampled_counts (struct trace_image *image,
                     const struct sampled_counts *counts)
{
  for (uint32_t table = 0; table < N_SAMPLED_TABLES; table++)
    for (size_t i = 0; i < counts->tables[table].n; i++)
      {
        const struct pair_entry *sum = &counts->tables[table].entries[i];
        VEC_PUSH (&image->sampled_counts,
                  (struct trace_sampled_count){ image->events.n, table,
                                                sum->first, sum->second,
                                                sum->value });
      }
  VEC_PUSH (&image->events,
            (struct trace_event){ counts->event.name, counts->event.method,
                                  counts->n_samples, counts->n_observations });
}

static struct trace_image *
add_image (struct trace_profile *file, const struct named_part *named)
{
  const struct image_id *id = &named->name.id;
  struct trace_image *image = trace_profile_add_image (file, named->name.path);
  memcpy (image->build_id, id->build_id, id->build_id_size);
  image->build_id_size = id->build_id_size;
  image->code_hash = id->code_hash;
  image->missing = !id->code_hash;
  copy_counts (image, named->part);
  for (size_t i = 0; i < named->part->sampled.n; i++)
    copy_sampled_counts (image, named->part->sampled.items[i]);
  return image;
}

bool
output_trace_profile (struct output *out, const char *path, struct diag *diag)
{
  const struct profile *profile = out->profile;
  struct trace_profile file
      = { .header = { .host_cpu = profile->host_cpu,
                      .hostname = profile->hostname,
                      .kernel_version = profile->kernel_version } };
  for (uint32_t field = 0; field < N_DECODE_STATS; field++)
    if (profile->stats[field])
      VEC_PUSH (&file.stats,
                (struct trace_stat){ field, profile->stats[field] });

  named_parts parts = name_parts (profile);
  struct pair_map line_counts = { 0 };
  for (size_t i = 0; i < parts.n; i++)
    {
      const struct image_profile *part = parts.items[i].part;
      struct trace_image *image = add_image (&file, &parts.items[i]);
      line_map_make (&file, image, part, out->sources, diag);
      line_map_count (&line_counts, image, part);
      free (parts.items[i].name.path);
    }
  VEC_FINI (&parts);
  line_map_store_counts (&file, &line_counts);
  pair_map_fini (&line_counts);
  pmu_records_make (&file);

  size_t size;
  uint8_t *bytes = trace_profile_write (&file, &size);
  trace_profile_fini (&file);
  bool ok = staging_write (out->staging, path, bytes, size, diag);
  free (bytes);
  return ok;
}
