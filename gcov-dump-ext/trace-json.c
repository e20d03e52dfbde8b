/* A trace profile as JSON.  */

#include "config.h"

#include "gcov-dump-ext/dump.h"
#include "gcov-dump-ext/json-writer.h"
#include "gcov-dump-ext/listing.h"

struct trace_json
{
  struct json_writer *json;
  const struct trace_profile *profile;
};

/* Puts the members of the object for ITEM.  */
typedef void item_putter (const struct trace_json *t, const void *item);

static void
put_items (const struct trace_json *t, const char *key, const void *items,
           size_t n, size_t item_size, item_putter *put_item)
{
  json_open_array (t->json, key);
  for (size_t i = 0; i < n; i++)
    {
      json_open_object (t->json, NULL);
      put_item (t, (const char *)items + i * item_size);
      json_close_object (t->json);
    }
  json_close_array (t->json);
}

#define PUT_ITEMS(t, key, vec, put_item)                                      \
  put_items (t, key, (vec).items, (vec).n, sizeof *(vec).items, put_item)

static void
put_source (const struct trace_json *t, const struct trace_source *source)
{
  json_put_text (t->json, "file",
                 trace_profile_file (t->profile, source->file_tag));
  json_put_count (t->json, "file_tag", source->file_tag);
  json_put_count (t->json, "line", source->line);
  json_put_count (t->json, "discriminator", source->discriminator);
}

/* Put VALUE under NAME, or if that is NULL under "field_FIELD".  */
static void
put_field (struct json_writer *json, const char *name, uint32_t field,
           uint64_t value)
{
  char key[sizeof "field_4294967295"];
  snprintf (key, sizeof key, "field_%lu", (unsigned long)field);
  json_put_count (json, name ? name : key, value);
}

static void
put_range (const struct trace_json *t, const void *item)
{
  const struct trace_range *range = item;
  json_put_hex (t->json, "start", range->start);
  json_put_hex (t->json, "end", range->end);
  json_put_text (t->json, "isa", trace_isa_name (range->isa));
  json_put_count (t->json, "count", range->count);
}

static void
put_branch (const struct trace_json *t, const void *item)
{
  const struct trace_branch *branch = item;
  json_put_hex (t->json, "from", branch->from);
  if (branch->to == UINT64_MAX)
    json_put_text (t->json, "to", NULL);
  else
    json_put_hex (t->json, "to", branch->to);
  json_put_count (t->json, "count", branch->count);
}

static void
put_failed_condition (const struct trace_json *t, const void *item)
{
  const struct trace_failed_condition *failed = item;
  json_put_hex (t->json, "address", failed->address);
  json_put_count (t->json, "count", failed->count);
}

static void
put_row (const struct trace_json *t, const void *item)
{
  const struct trace_row *row = item;
  json_put_hex (t->json, "start", row->start);
  json_put_hex (t->json, "end", row->end);
  put_source (t, &row->source);
  json_put_bool (t->json, "is_stmt", row->flags & TRACE_ROW_IS_STMT);
}

static void
put_event (const struct trace_json *t, const void *item)
{
  const struct trace_event *event = item;
  json_put_text (t->json, "name", event->name);
  json_put_text (t->json, "method", trace_method_name (event->method));
  json_put_count (t->json, "samples", event->n_samples);
  json_put_count (t->json, "observations", event->n_observations);
}

static void
put_sampled_count (const struct trace_json *t, const void *item)
{
  const struct trace_sampled_count *count = item;
  json_put_count (t->json, "event", count->event);
  json_put_text (t->json, "table", trace_table_name (count->table));
  json_put_hex (t->json, "first", count->first);
  json_put_hex (t->json, "second", count->second);
  json_put_count (t->json, "sum", count->sum);
}

static void
put_path (const struct trace_json *t, const void *item)
{
  const struct trace_path *path = item;
  char text[PATH_TEXT_SIZE];
  json_put_hex (t->json, "address", path->address);
  json_put_text (t->json, "taken", path_text (path, text));
  json_put_count (t->json, "count", path->count);
}

/* The sums of one address make one object.  */
static void
put_samples (struct json_writer *json, const struct trace_image *image)
{
  const struct trace_sample *samples = image->samples.items;
  json_open_array (json, "samples");
  for (size_t i = 0; i < image->samples.n;)
    {
      uint64_t address = samples[i].address;
      json_open_object (json, NULL);
      json_put_hex (json, "address", address);
      for (; i < image->samples.n && samples[i].address == address; i++)
        put_field (json, trace_sample_name (samples[i].field),
                   samples[i].field, samples[i].sum);
      json_close_object (json);
    }
  json_close_array (json);
}

static void
put_image (const struct trace_json *t, const void *item)
{
  const struct trace_image *image = item;
  char build_id[TRACE_BUILD_ID_TEXT_SIZE];
  json_put_text (t->json, "path", image->path);
  json_put_text (t->json, "build_id",
                 image->build_id_size ? trace_image_build_id (image, build_id)
                                      : NULL);
  json_put_hex (t->json, "code_hash", image->code_hash);
  json_put_bool (t->json, "missing", image->missing);
  json_put_count (t->json, "instructions", image->instructions);
  json_put_count (t->json, "unmapped_atoms", image->unmapped_atoms);
  PUT_ITEMS (t, "ranges", image->ranges, put_range);
  PUT_ITEMS (t, "branches", image->branches, put_branch);
  PUT_ITEMS (t, "failed_conditions", image->failed_conditions,
             put_failed_condition);
  put_samples (t->json, image);
  PUT_ITEMS (t, "address_map", image->rows, put_row);
  json_put_count (t->json, "instructions_with_conditions",
                  image->instructions_with_conditions);
  PUT_ITEMS (t, "sampled_events", image->events, put_event);
  PUT_ITEMS (t, "sampled_counts", image->sampled_counts, put_sampled_count);
  PUT_ITEMS (t, "paths", image->paths, put_path);
}

static void
put_line_count (const struct trace_json *t, const void *item)
{
  const struct trace_line_count *line = item;
  put_source (t, &line->source);
  json_put_count (t->json, "count", line->count);
}

static void
put_shares (struct json_writer *json, uint32_t count, uint32_t self,
            uint32_t cum)
{
  json_put_count (json, "count", count);
  json_put_hundredths (json, "self", self);
  json_put_hundredths (json, "cum", cum);
}

static void
put_load (const struct trace_json *t, const void *item)
{
  static const char *const bucket_names[PMU_N_LATENCY_BUCKETS]
      = { "lt_10", "lt_32", "lt_64", "lt_256", "lt_1024", "gt_1024" };
  const struct pmu_load_latency *load = item;
  put_shares (t->json, load->count, load->self, load->cum);
  for (size_t i = 0; i < PMU_N_LATENCY_BUCKETS; i++)
    json_put_hundredths (t->json, bucket_names[i], load->buckets[i]);
  json_put_hundredths (t->json, "wself", load->weighted_self);
  json_put_hex (t->json, "address", load->address);
  put_source (t, &load->source);
}

static void
put_mispredict (const struct trace_json *t, const void *item)
{
  const struct pmu_branch_mispredict *miss = item;
  put_shares (t->json, miss->count, miss->self, miss->cum);
  json_put_hex (t->json, "address", miss->address);
  put_source (t, &miss->source);
}

static void
put_tool_header (struct json_writer *json, const struct pmu_tool_header *h)
{
  json_open_object (json, "tool_header");
  json_put_text (json, "host_cpu", h->host_cpu);
  json_put_text (json, "hostname", h->hostname);
  json_put_text (json, "kernel_version", h->kernel_version);
  json_put_text (json, "column_header", h->column_header);
  json_put_text (json, "column_description", h->column_description);
  json_put_text (json, "full_header", h->full_header);
  json_close_object (json);
}

static void
put_header (struct json_writer *json, const struct trace_profile *profile)
{
  char version[GCOV_WORD_TEXT_SIZE];
  json_put_kind (json, profile->format ? "trace-profile" : "pmu",
                 profile->big_endian);
  json_put_text (json, "version", gcov_word_text (profile->version, version));
  json_put_count (json, "stamp", profile->stamp);
  json_put_count (json, "format", profile->format);
  put_tool_header (json, &profile->header);

  json_open_array (json, "string_table");
  for (size_t i = 0; i < profile->files.n; i++)
    json_put_text (json, NULL, profile->files.items[i]);
  json_close_array (json);

  json_open_object (json, "stats");
  for (size_t i = 0; i < profile->stats.n; i++)
    {
      const struct trace_stat *stat = &profile->stats.items[i];
      put_field (json, trace_stat_name (stat->field), stat->field,
                 stat->value);
    }
  json_close_object (json);
}

void
describe_trace_profile (const struct trace_profile *profile,
                        struct json_writer *json)
{
  const struct trace_json t = { json, profile };
  put_header (json, profile);
  PUT_ITEMS (&t, "images", profile->images, put_image);
  PUT_ITEMS (&t, "line_counts", profile->line_counts, put_line_count);
  PUT_ITEMS (&t, "load_latency", profile->loads, put_load);
  PUT_ITEMS (&t, "branch_mispredicts", profile->mispredicts, put_mispredict);

  json_open_array (json, "unknown_records");
  for (size_t i = 0; i < profile->records.n; i++)
    {
      const struct trace_record *record = &profile->records.items[i];
      if (!record->known)
        json_put_unknown_record (json, record->offset, record->tag,
                                 record->length);
    }
  json_close_array (json);
}
