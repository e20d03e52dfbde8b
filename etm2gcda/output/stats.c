/* --stats: the figures of a run, as one JSON object.  */

#include "config.h"

#include "etm2gcda/output/output.h"

#include "gcov-io/trace-profile.h"

enum
{
  MAX_UNMAPPED_ROWS = 100
};

static void
set_count (json_t *object, const char *key, uint64_t count)
{
  json_object_set_new (object, key, json_count (count));
}

static void
set_text (json_t *object, const char *key, const char *text)
{
  json_object_set_new (object, key, json_text (text));
}

static void
set_percent (json_t *object, const char *key, double percent)
{
  json_object_set_new (object, key, json_real (percent));
}

/* Return a new object, which is the next row of OBJECT's array KEY.  */
static json_t *
add_row (json_t *object, const char *key)
{
  json_t *row = json_object ();
  json_array_append_new (json_object_get (object, key), row);
  return row;
}

/* Add the figures that a stream has as well as a whole run.  */
static void
add_stream_stats (json_t *object, const uint64_t stats[N_DECODE_STATS])
{
  json_t *engines = json_object ();
  set_count (engines, "fast", stats[STAT_BYTES_FAST]);
  set_count (engines, "opencsd", stats[STAT_BYTES_OPENCSD]);
  json_object_set_new (object, "bytes_by_engine", engines);
  set_count (object, "bytes_skipped", stats[STAT_BYTES_SKIPPED]);
  set_count (object, "bytes_retracted", stats[STAT_BYTES_RETRACTED]);
  set_count (object, "segments", stats[STAT_SEGMENTS]);
  set_count (object, "segments_retracted", stats[STAT_SEGMENTS_RETRACTED]);
  set_count (object, "overflows", stats[STAT_OVERFLOWS]);
}

static void
add_unmapped (json_t *root, const struct profile *profile)
{
  struct pair_entry *ranked = profile_rank_unmapped (profile);
  set_count (root, "atoms", profile->stats[STAT_ATOMS]);
  set_count (root, "unmapped_atoms", profile->stats[STAT_UNMAPPED_ATOMS]);
  set_count (root, "unmapped_arrivals", profile->stats[STAT_UNMAPPED]);
  json_object_set_new (root, "unmapped_addresses", json_array ());
  for (size_t i = 0; i < MIN (profile->unmapped.n, MAX_UNMAPPED_ROWS); i++)
    {
      json_t *row = add_row (root, "unmapped_addresses");
      json_object_set_new (row, "address", json_hex (ranked[i].first));
      set_count (row, "arrivals", ranked[i].value);
    }
  free (ranked);
}

static void
add_image (json_t *row, const struct image_profile *part, uint64_t all_atoms)
{
  char build_id[2 * BUILD_ID_MAX + 1];
  set_text (row, "path", part->path);
  set_text (row, "build_id",
            part->id.build_id_size ? image_id_text (&part->id, build_id)
                                   : NULL);
  json_object_set_new (row, "missing",
                       json_boolean (part->image->kind == IMAGE_MISSING));
  set_count (row, "instructions", part->instructions);
  set_count (row, "samples", profile_sample_count (part));
  set_count (row, "unmapped_atoms", part->unmapped_atoms);
  set_percent (row, "unmapped_percent",
               100.0 * (double)part->unmapped_atoms
                   / (double)MAX (all_atoms, 1));
  set_count (row, "segments_retracted", part->retracted_segments);
  json_object_set_new (row, "exact", json_boolean (part->instructions > 0));
  json_object_set_new (row, "conditions_known",
                       json_boolean (image_profile_knows_conditions (part)));
  json_object_set_new (row, "sampled", json_array ());
  for (size_t i = 0; i < part->sampled.n; i++)
    {
      const struct sampled_counts *counts = part->sampled.items[i];
      json_t *event = add_row (row, "sampled");
      set_text (event, "event", counts->event.name);
      set_text (event, "method", trace_method_name (counts->event.method));
      set_count (event, "samples", counts->n_samples);
    }
}

static void
add_stream (json_t *row, const struct stream_profile *stream)
{
  set_text (row, "input", stream->input);
  set_text (row, "name", stream->name);
  json_object_set_new (row, "trace_id",
                       stream->trace_id < 0 ? json_null ()
                                            : json_integer (stream->trace_id));
  set_text (row, "protocol", stream->protocol);
  add_stream_stats (row, stream->stats);
  json_t *first = stream->retraction_cause ? json_object () : json_null ();
  if (stream->retraction_cause)
    {
      set_count (first, "offset", stream->retraction_offset);
      set_text (first, "cause", stream->retraction_cause);
      set_text (first, "image",
                stream->retraction_image ? stream->retraction_image->path
                                         : NULL);
    }
  json_object_set_new (row, "first_retraction", first);
}

bool
output_stats (struct output *out, const char *path, struct diag *diag)
{
  const struct profile *profile = out->profile;
  FILE *file = staging_open (out->staging, path, diag);
  if (!file)
    return false;

  json_t *root = json_object ();
  set_count (root, "instructions", profile_instructions (profile));
  set_count (root, "samples", profile_samples (profile));
  set_count (root, "code_samples", profile_code_samples (profile));
  set_count (root, "sleep_samples", profile->stats[STAT_SLEEP_SAMPLES]);
  set_count (root, "stack_ranges", profile->stats[STAT_STACK_RANGES]);
  set_count (root, "stack_ranges_dropped",
             profile->stats[STAT_STACK_RANGES_DROPPED]);
  set_count (root, "bytes_read", profile->stats[STAT_BYTES_READ]);
  add_stream_stats (root, profile->stats);
  set_count (root, "gaps", profile->stats[STAT_GAPS]);
  set_percent (root, "loss_percent", profile_loss (profile->stats));
  add_unmapped (root, profile);

  json_object_set_new (root, "images", json_array ());
  for (size_t i = 0; i < profile->images.n; i++)
    add_image (add_row (root, "images"), profile->images.items[i],
               profile->stats[STAT_ATOMS]);
  json_object_set_new (root, "streams", json_array ());
  for (size_t i = 0; i < profile->streams.n; i++)
    add_stream (add_row (root, "streams"), &profile->streams.items[i]);
  json_object_update_missing (root, out->stats);

  json_dumpf (root, file, JSON_INDENT (2) | JSON_REAL_PRECISION (6));
  fputc ('\n', file);
  json_decref (root);
  return true;
}
