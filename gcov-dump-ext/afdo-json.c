/* An AutoFDO profile as JSON.  */

#include "config.h"

#include "gcov-dump-ext/dump.h"
#include "gcov-dump-ext/json-writer.h"

static void
put_name (struct json_writer *json, const struct afdo *profile, uint32_t index)
{
  const struct afdo_name *name = &profile->names.items[index];
  json_put_text (json, "name", name->text);
  if (name->file != AFDO_NO_FILE)
    json_put_text (json, "file", profile->files.items[name->file]);
}

static void
open_location (struct json_writer *json, uint32_t location)
{
  json_open_object (json, NULL);
  json_put_signed (json, "line_offset", afdo_line_offset (location));
  json_put_count (json, "discriminator", afdo_discriminator (location));
}

static void
put_position (struct json_writer *json, const struct afdo *profile,
              const struct afdo_position *position)
{
  open_location (json, position->location);
  json_put_count (json, "count", position->count);
  json_open_array (json, "targets");
  for (size_t i = 0; i < position->targets.n; i++)
    {
      json_open_object (json, NULL);
      put_name (json, profile, position->targets.items[i].name);
      json_put_count (json, "count", position->targets.items[i].count);
      json_close_object (json);
    }
  json_close_array (json);
  json_close_object (json);
}

/* Put the members of OUTERMOST in the open object.  */
static void
put_body (struct json_writer *json, const struct afdo *profile,
          const struct afdo_body *outermost)
{
  for (struct afdo_walk at = afdo_walk_from (outermost); afdo_walk_next (&at);)
    {
      if (at.is_leaving)
        {
          json_close_array (json);
          if (at.depth > 0)
            json_close_object (json);
          continue;
        }
      if (at.depth > 0)
        open_location (json, at.location);
      put_name (json, profile, at.body->name);
      json_open_array (json, "positions");
      for (size_t i = 0; i < at.body->positions.n; i++)
        put_position (json, profile, &at.body->positions.items[i]);
      json_close_array (json);
      json_open_array (json, "callsites");
    }
}

static void
put_summary (struct json_writer *json, const struct afdo_summary *summary)
{
  json_open_object (json, "summary");
  json_put_count (json, "total_count", summary->total_count);
  json_put_count (json, "max_count", summary->max_count);
  json_put_count (json, "max_head_count", summary->max_head_count);
  json_put_count (json, "counts", summary->n_counts);
  json_put_count (json, "functions", summary->n_functions);
  json_open_array (json, "cutoffs");
  for (size_t i = 0; i < summary->cutoffs.n; i++)
    {
      const struct afdo_cutoff *row = &summary->cutoffs.items[i];
      json_open_object (json, NULL);
      json_put_count (json, "cutoff", row->cutoff);
      json_put_count (json, "min_count", row->min_count);
      json_put_count (json, "counts", row->n_counts);
      json_close_object (json);
    }
  json_close_array (json);
  json_close_object (json);
}

static void
put_functions (struct json_writer *json, const struct afdo *profile)
{
  json_open_array (json, "functions");
  for (size_t i = 0; i < profile->functions.n; i++)
    {
      const struct afdo_function *function = profile->functions.items[i];
      json_open_object (json, NULL);
      json_put_count (json, "head_count", function->head_count);
      if (afdo_has_files (profile))
        json_put_count (json, "timestamp", function->timestamp);
      put_body (json, profile, &function->body);
      json_close_object (json);
    }
  json_close_array (json);
}

void
describe_afdo (const struct afdo *profile, struct json_writer *json)
{
  json_put_kind (json, "autofdo", profile->big_endian);
  json_put_count (json, "version", profile->version);
  if (profile->sections[AFDO_SUMMARY].found)
    put_summary (json, &profile->summary);
  json_open_array (json, "names");
  for (size_t i = 0; i < profile->names.n; i++)
    {
      json_open_object (json, NULL);
      put_name (json, profile, (uint32_t)i);
      json_close_object (json);
    }
  json_close_array (json);
  put_functions (json, profile);

  json_open_array (json, "unknown_records");
  for (size_t i = 0; i < profile->unknown_records.n; i++)
    {
      const struct afdo_place *place = &profile->unknown_records.items[i];
      json_put_unknown_record (json, place->offset, place->tag, place->length);
    }
  json_close_array (json);
}
