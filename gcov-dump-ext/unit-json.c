/* Notes and data files as JSON.  */

#include "config.h"

#include "gcov-dump-ext/json-writer.h"
#include "gcov-dump-ext/unit-walk.h"

static void
put_header (struct json_writer *json, uint32_t version, uint32_t stamp,
            uint32_t checksum)
{
  char text[GCOV_WORD_TEXT_SIZE];
  char *release = xasprintf ("%u.%u", gcov_version_major (version),
                             gcov_version_minor (version));
  json_put_text (json, "version", gcov_word_text (version, text));
  json_put_text (json, "gcc", release);
  json_put_count (json, "stamp", stamp);
  if (gcov_version_counts_bytes (version))
    json_put_count (json, "checksum", checksum);
  free (release);
}

/* Read the rest of WALK's file into its model.  */
static void
put_unknown_records (struct json_writer *json, struct unit_walk *walk)
{
  struct unit_record record;
  json_open_array (json, "unknown_records");
  while (unit_walk_next (walk, &record))
    if (!record.name)
      json_put_unknown_record (json, record.offset, record.tag, record.length);
  json_close_array (json);
}

static void
put_identity (struct json_writer *json, uint32_t ident, uint32_t line_checksum,
              uint32_t cfg_checksum)
{
  json_put_count (json, "ident", ident);
  json_put_count (json, "lineno_checksum", line_checksum);
  json_put_count (json, "cfg_checksum", cfg_checksum);
}

static void
put_graph (struct json_writer *json, const struct gcno_function *function)
{
  json_put_count (json, "blocks", function->n_blocks);
  json_open_array (json, "arcs");
  for (size_t i = 0; i < function->arcs.n; i++)
    {
      const struct gcno_arc *arc = &function->arcs.items[i];
      json_open_object (json, NULL);
      json_put_count (json, "source", arc->source);
      json_put_count (json, "destination", arc->destination);
      json_put_count (json, "flags", arc->flags);
      json_close_object (json);
    }
  json_close_array (json);

  json_open_array (json, "lines");
  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct gcno_line *line = &function->lines.items[i];
      if (line->line == 0)
        continue;
      json_open_object (json, NULL);
      json_put_count (json, "block", line->block);
      json_put_text (json, "file", line->file);
      json_put_count (json, "line", line->line);
      json_close_object (json);
    }
  json_close_array (json);
}

static void
put_notes_function (struct json_writer *json, const struct gcno_function *f)
{
  json_open_object (json, NULL);
  put_identity (json, f->ident, f->line_checksum, f->cfg_checksum);
  json_put_text (json, "name", f->name);
  json_put_bool (json, "artificial", f->artificial);
  json_put_text (json, "file", f->file);
  json_put_count (json, "start_line", f->start_line);
  json_put_count (json, "start_column", f->start_column);
  json_put_count (json, "end_line", f->end_line);
  json_put_count (json, "end_column", f->end_column);
  put_graph (json, f);
  json_open_array (json, "conditions");
  for (size_t i = 0; i < f->conditions.n; i++)
    {
      json_open_object (json, NULL);
      json_put_count (json, "block", f->conditions.items[i].block);
      json_put_count (json, "terms", f->conditions.items[i].n_terms);
      json_close_object (json);
    }
  json_close_array (json);
  json_put_count (json, "prime_paths", f->n_prime_paths);
  json_close_object (json);
}

bool
describe_notes (const struct dump *dump, struct json_writer *json)
{
  struct unit_walk walk;
  const struct gcno *notes = &walk.notes;
  if (unit_walk_init (&walk, dump, true))
    {
      json_put_kind (json, "gcno", notes->big_endian);
      put_header (json, notes->version, notes->stamp, notes->checksum);
      json_put_text (json, "cwd", notes->cwd);
      json_put_bool (json, "marks_unexecuted_blocks",
                     notes->marks_unexecuted_blocks);
      put_unknown_records (json, &walk);
      json_open_array (json, "functions");
      for (size_t i = 0; i < notes->functions.n; i++)
        put_notes_function (json, &notes->functions.items[i]);
      json_close_array (json);
    }
  return unit_walk_fini (&walk);
}

static void
put_old_summary (struct json_writer *json, const struct gcda_old_summary *old)
{
  json_put_count (json, "checksum", old->checksum);
  json_put_count (json, "counters", old->n_counters);
  json_put_count (json, "sum_all", old->sum_all);
  json_put_count (json, "run_max", old->run_max);
  json_open_array (json, "histogram");
  for (size_t i = 0; i < old->histogram.n; i++)
    {
      const struct gcda_bucket *bucket = &old->histogram.items[i];
      json_open_object (json, NULL);
      json_put_count (json, "bucket", bucket->index);
      json_put_count (json, "counters", bucket->n_counters);
      json_put_count (json, "min", bucket->min_value);
      json_put_count (json, "sum", bucket->sum);
      json_close_object (json);
    }
  json_close_array (json);
}

static void
put_summary (struct json_writer *json, const struct gcda *counts)
{
  json_open_object (json, "summary");
  json_put_count (json, "runs", counts->runs);
  json_put_count (json, "sum_max", counts->sum_max);
  if (gcov_version_major (counts->version) < GCDA_FIRST_WITH_SHORT_SUMMARY)
    put_old_summary (json, &counts->old_summary);
  json_close_object (json);
}

static void
put_data_function (struct json_writer *json, uint32_t version,
                   const struct gcda_function *f)
{
  json_open_object (json, NULL);
  json_put_bool (json, "placeholder", f->placeholder);
  if (!f->placeholder)
    put_identity (json, f->ident, f->line_checksum, f->cfg_checksum);
  json_open_array (json, "counters");
  for (size_t i = 0; i < f->counters.n; i++)
    {
      const struct gcda_counters *counters = &f->counters.items[i];
      json_open_object (json, NULL);
      json_put_count (json, "kind", counters->kind);
      json_put_text (json, "name",
                     gcda_counter_name (version, counters->kind));
      json_open_array (json, "values");
      for (size_t j = 0; j < counters->n; j++)
        json_put_signed (json, NULL, (int64_t)gcda_counter (counters, j));
      json_close_array (json);
      json_close_object (json);
    }
  json_close_array (json);
  json_close_object (json);
}

bool
describe_data (const struct dump *dump, struct json_writer *json)
{
  struct unit_walk walk;
  const struct gcda *counts = &walk.counts;
  if (unit_walk_init (&walk, dump, false))
    {
      json_put_kind (json, "gcda", counts->big_endian);
      put_header (json, counts->version, counts->stamp, counts->checksum);
      put_unknown_records (json, &walk);
      if (counts->has_summary)
        put_summary (json, counts);
      json_open_array (json, "functions");
      for (size_t i = 0; i < counts->functions.n; i++)
        put_data_function (json, counts->version, &counts->functions.items[i]);
      json_close_array (json);
    }
  return unit_walk_fini (&walk);
}
