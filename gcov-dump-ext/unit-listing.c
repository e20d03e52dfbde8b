/* The listing of notes and data files.  For a file of GCC 12 it is that of
   gcov-dump 12, byte for byte.  */

#include "config.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-dump-ext/listing.h"
#include "gcov-dump-ext/unit-walk.h"
#include "gcov-io/tags.h"

enum
{
  ARCS_PER_LINE = 4,
  COUNTERS_PER_LINE = 8,
  /* An arc and a condition are each two words.  */
  PAIR_SIZE = 2 * GCOV_WORD_SIZE,
  /* From this release a site of a value profile is a total, a number of
     pairs, and the pairs.  */
  FIRST_WITH_VALUE_LISTS = 11
};

static void
list_unit_header (struct listing *list, const struct unit_walk *walk)
{
  const struct gcno *notes = &walk->notes;
  const struct gcda *counts = &walk->counts;
  bool is_notes = walk->is_notes;
  char version[GCOV_WORD_TEXT_SIZE];
  gcov_word_text (is_notes ? notes->version : counts->version, version);
  list->counts_bytes = walk->reader.counts_bytes;
  listing_header (list, is_notes ? "note" : "data",
                  is_notes ? GCOV_NOTE_MAGIC : GCOV_DATA_MAGIC, version,
                  walk->reader.in.big_endian);
  listing_line (list, "stamp %" PRIu32,
                is_notes ? notes->stamp : counts->stamp);
  if (list->counts_bytes)
    listing_line (list, "checksum %" PRIu32,
                  is_notes ? notes->checksum : counts->checksum);

  unsigned major = gcov_version_major (notes->version);
  if (major >= GCNO_FIRST_WITH_CWD)
    listing_line (list, "cwd: %s", notes->cwd);
  if (major >= GCNO_FIRST_WITH_COLUMNS && !notes->marks_unexecuted_blocks)
    listing_line (list, " has_unexecuted_block is not supported");
}

static void
list_identity (struct listing *list, uint32_t version, uint32_t ident,
               uint32_t line_checksum, uint32_t cfg_checksum)
{
  listing_add (list, " ident=%" PRIu32 ", lineno_checksum=0x%08" PRIx32, ident,
               line_checksum);
  if (gcov_version_has_cfg_checksum (version))
    listing_add (list, ", cfg_checksum=0x%08" PRIx32, cfg_checksum);
}

static void
list_announcement (struct listing *list, const struct gcno_function *f,
                   uint32_t version)
{
  unsigned major = gcov_version_major (version);
  list_identity (list, version, f->ident, f->line_checksum, f->cfg_checksum);
  listing_add (list, ", `%s' %s:%" PRIu32, f->name, f->file, f->start_line);
  if (major >= GCNO_FIRST_WITH_COLUMNS)
    listing_add (list, ":%" PRIu32 "-%" PRIu32, f->start_column, f->end_line);
  if (major >= GCNO_FIRST_WITH_CWD)
    listing_add (list, ":%" PRIu32, f->end_column);
  if (f->artificial)
    listing_add (list, ", artificial");
}

static void
list_arc (struct listing *list, const struct gcno_arc *arc)
{
  static const char *const flag_names[]
      = { "tree", "fake", "fall", "true", "false" };
  char separator = '(';
  listing_add (list, " %" PRIu32 ":%04" PRIx32, arc->destination, arc->flags);
  for (size_t bit = 0; bit < ARRAY_SIZE (flag_names); bit++)
    if (arc->flags >> bit & 1)
      {
        listing_add (list, "%c%s", separator, flag_names[bit]);
        separator = ',';
      }
  if (separator == ',')
    listing_add (list, ")");
}

static void
list_arcs (struct listing *list, const struct gcno_function *function,
           const struct unit_record *record)
{
  size_t n = function->arcs.n - record->first_arc;
  listing_add (list, " %zu arcs", n);
  for (size_t i = 0; list->dump->options->contents && i < n; i++)
    {
      if (i % ARCS_PER_LINE == 0)
        {
          listing_content (list, record->payload_offset + GCOV_WORD_SIZE
                                     + i * PAIR_SIZE);
          listing_add (list, "block %" PRIu32 ":", record->block);
        }
      list_arc (list, &function->arcs.items[record->first_arc + i]);
    }
}

static void
list_lines (struct listing *list, const struct gcno_function *function,
            const struct unit_record *record)
{
  uint64_t offset = record->payload_offset + GCOV_WORD_SIZE;
  const char *separator = "";
  for (size_t i = record->first_line; i < function->lines.n; i++)
    {
      const struct gcno_line *line = &function->lines.items[i];
      if (i == record->first_line || line->line == 0)
        {
          listing_content (list, offset);
          listing_add (list, "block %" PRIu32 ":", record->block);
        }
      offset += GCOV_WORD_SIZE;
      if (line->line)
        listing_add (list, "%s%" PRIu32, separator, line->line);
      else
        {
          listing_add (list, "`%s'", line->file);
          offset += gcov_string_size (line->file, list->counts_bytes);
        }
      separator = line->line ? ", " : ":";
    }
}

static void
list_conditions (struct listing *list, const struct gcno_function *function,
                 const struct unit_record *record)
{
  size_t n = function->conditions.n - record->first_condition;
  listing_add (list, " %zu conditions", n);
  for (size_t i = 0; list->dump->options->contents && i < n; i++)
    {
      const struct gcno_condition *condition
          = &function->conditions.items[record->first_condition + i];
      listing_content (list, record->payload_offset + i * PAIR_SIZE);
      listing_add (list, "block %" PRIu32 ": %" PRIu32, condition->block,
                   condition->n_terms);
    }
}

static void
list_notes_record (struct listing *list, const struct gcno *notes,
                   const struct unit_record *record)
{
  const struct gcno_function *function
      = &notes->functions.items[notes->functions.n - 1];
  if (record->tag == GCOV_TAG_FUNCTION)
    list_announcement (list, function, notes->version);
  else if (record->tag == GCOV_TAG_BLOCKS)
    listing_add (list, " %" PRIu32 " blocks", function->n_blocks);
  else if (record->tag == GCOV_TAG_ARCS)
    list_arcs (list, function, record);
  else if (record->tag == GCOV_TAG_CONDITIONS)
    list_conditions (list, function, record);
  else if (record->tag == GCOV_TAG_PATHS)
    listing_add (list, " %" PRIu32 " paths", function->n_prime_paths);
  else if (list->dump->options->contents)
    list_lines (list, function, record);
}

static void
list_summary (struct listing *list, const struct gcda *counts,
              const struct unit_record *record)
{
  if (gcov_version_major (counts->version) >= GCDA_FIRST_WITH_SHORT_SUMMARY)
    {
      listing_add (list, " runs=%" PRIu32 ", sum_max=%" PRIu64, counts->runs,
                   counts->sum_max);
      return;
    }

  if (record->length == 0)
    return;
  const struct gcda_old_summary *old = &counts->old_summary;
  listing_add (list, " checksum=0x%08" PRIx32, old->checksum);
  listing_content (list, record->payload_offset);
  listing_add (list,
               "counts=%" PRIu32 ", runs=%" PRIu32 ", sum_all=%" PRIu64
               ", run_max=%" PRIu64 ", sum_max=%" PRIu64,
               old->n_counters, counts->runs, old->sum_all, old->run_max,
               counts->sum_max);
  for (size_t i = 0; i < old->histogram.n; i++)
    {
      const struct gcda_bucket *bucket = &old->histogram.items[i];
      if (i == 0)
        {
          listing_content (list, record->payload_offset);
          listing_add (list, "counter histogram:");
        }
      listing_content (list, record->payload_offset);
      listing_add (list,
                   "%2" PRIu32 ": num counts=%" PRIu32 ", min counter=%" PRIu64
                   ", cum_counter=%" PRIu64,
                   bucket->index, bucket->n_counters, bucket->min_value,
                   bucket->sum);
    }
}

/* Order pairs of a value and its count by falling count, then value.  */
static int
compare_value_pairs (const void *left, const void *right)
{
  const int64_t *a = left, *b = right;
  return a[1] != b[1] ? COMPARE (b[1], a[1]) : COMPARE (b[0], a[0]);
}

/* Sort each site's values, whose order is an accident of the run.  */
static void
sort_value_lists (struct gcda_counters *counters)
{
  for (size_t i = 0; counters->values && i + 2 <= counters->n;)
    {
      uint64_t n_pairs = counters->values[i + 1];
      i += 2;
      if (n_pairs > (counters->n - i) / 2)
        return;
      sort_items (counters->values + i, n_pairs, 2 * sizeof (uint64_t),
                  compare_value_pairs);
      i += 2 * n_pairs;
    }
}

static void
list_counters (struct listing *list, uint32_t version,
               struct gcda_counters *counters,
               const struct unit_record *record)
{
  const struct dump_options *options = list->dump->options;
  const char *name = gcda_counter_name (version, counters->kind);
  name = name ? name : "unknown";
  listing_add (list, " %s %zu counts%s", name, counters->n,
               counters->values ? "" : " (all zero)");
  if (options->stable && gcov_version_major (version) >= FIRST_WITH_VALUE_LISTS
      && (strcmp (name, "topn") == 0 || strcmp (name, "indirect_call") == 0))
    sort_value_lists (counters);

  for (size_t i = 0; options->contents && i < counters->n; i++)
    {
      if (options->raw && i == 0)
        listing_add (list, ": ");
      else if (!options->raw && i % COUNTERS_PER_LINE == 0)
        {
          listing_content (
              list, record->payload_offset
                        + (counters->values ? i * GCOV_COUNTER_SIZE : 0));
          listing_add (list, "%2zu: ", i);
        }
      listing_add (list, "%" PRId64 " ", (int64_t)gcda_counter (counters, i));
    }
}

static void
list_data_record (struct listing *list, struct gcda *counts,
                  const struct unit_record *record)
{
  if (record->tag != GCOV_TAG_FUNCTION && !gcov_tag_is_counters (record->tag))
    {
      list_summary (list, counts, record);
      return;
    }

  struct gcda_function *f = &counts->functions.items[counts->functions.n - 1];
  if (record->tag != GCOV_TAG_FUNCTION)
    list_counters (list, counts->version,
                   &f->counters.items[f->counters.n - 1], record);
  else if (f->placeholder)
    listing_add (list, " placeholder");
  else
    list_identity (list, counts->version, f->ident, f->line_checksum,
                   f->cfg_checksum);
}

/* Remark on a TAG that is malformed, or that is no part of PREVIOUS, the tag
   before it, though it is of a deeper level.  */
static void
check_tag (struct listing *list, uint32_t tag, uint32_t previous)
{
  bool valid;
  unsigned depth = listing_tag_depth (tag, &valid);
  if (!valid)
    listing_line (list, "tag `%08" PRIx32 "' is invalid", tag);
  if (previous && depth > list->depth
      && (depth != list->depth + 1
          || (tag ^ previous) >> (32 - 8 * list->depth)))
    listing_line (list, "tag `%08" PRIx32 "' is incorrectly nested", tag);
}

static void
list_records (struct listing *list, struct unit_walk *walk)
{
  struct unit_record record;
  for (uint32_t previous = 0; unit_walk_next (walk, &record);
       previous = record.tag)
    {
      check_tag (list, record.tag, previous);
      listing_record (list, record.offset, record.tag,
                      record.length > INT32_MAX ? -record.length
                                                : record.length,
                      record.name ? record.name : "UNKNOWN");
      if (record.name && walk->is_notes)
        list_notes_record (list, &walk->notes, &record);
      else if (record.name)
        list_data_record (list, &walk->counts, &record);
      listing_end_line (list);
    }
}

static bool
list_unit (const struct dump *dump, bool is_notes)
{
  struct listing list = { .dump = dump };
  struct unit_walk walk;
  if (unit_walk_init (&walk, dump, is_notes))
    {
      list_unit_header (&list, &walk);
      listing_end_line (&list);
      list_records (&list, &walk);
    }
  return unit_walk_fini (&walk);
}

bool
list_notes (const struct dump *dump)
{
  return list_unit (dump, true);
}

bool
list_data (const struct dump *dump)
{
  return list_unit (dump, false);
}
