/* The listing of a trace profile.  Google's records have the names and the
   order of fields that its gcov-dump gave them.  */

#include "config.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-dump-ext/listing.h"
#include "gcov-io/tags.h"

/* Each of these printers adds item INDEX of RECORD's array to the line.  */
struct trace_listing
{
  struct listing list;
  const struct trace_profile *profile;
  const struct trace_record *record;
  size_t index;
};

static const struct trace_image *
image_of (const struct trace_listing *l)
{
  return &l->profile->images.items[l->record->image];
}

/* Add the name that FILE_TAG stands for.  */
static void
add_file (struct trace_listing *l, uint32_t file_tag)
{
  const char *name = trace_profile_file (l->profile, file_tag);
  if (name)
    listing_add_name (&l->list, name);
  else if (file_tag)
    listing_add (&l->list, "(no entry for file tag %" PRIu32 ")", file_tag);
  else
    listing_add (&l->list, "(no source)");
}

static void
add_source (struct trace_listing *l, const struct trace_source *source)
{
  add_file (l, source->file_tag);
  if (source->file_tag)
    listing_add (&l->list, ":%" PRIu32, source->line);
  if (source->discriminator)
    listing_add (&l->list, ".%" PRIu32, source->discriminator);
}

static void
add_pmu_source (struct trace_listing *l, const struct trace_source *source)
{
  if (!l->record->names_file)
    listing_add (&l->list, " %" PRIu32, source->file_tag);
  listing_add (&l->list, " %" PRIu32 " %" PRIu32 " ", source->line,
               source->discriminator);
  add_file (l, source->file_tag);
}

/* Add NAME, or if that is NULL the number FIELD, and VALUE.  */
static void
add_field (struct trace_listing *l, const char *name, uint32_t field,
           uint64_t value)
{
  if (name)
    listing_add (&l->list, "%s: %" PRIu64, name, value);
  else
    listing_add (&l->list, "field %" PRIu32 ": %" PRIu64, field, value);
}

static void
list_format (struct trace_listing *l)
{
  listing_add (&l->list, " version=%" PRIu32, l->profile->format);
}

static void
list_checksum (struct trace_listing *l)
{
  listing_add (&l->list, " crc32=0x%08" PRIx32, l->profile->checksum);
}

/* List TEXT under LABEL, on as many lines as it has.  */
static void
list_header_field (struct trace_listing *l, const char *label,
                   const char *text)
{
  const char *line = text;
  do
    {
      size_t length = strcspn (line, "\n");
      listing_content (&l->list, l->record->offset);
      if (line == text)
        listing_add (&l->list, "%s: ", label);
      else
        listing_add (&l->list, "  ");
      escape_line (l->list.dump->out, line, length);
      line += length + (line[length] == '\n');
    }
  while (*line);
}

static void
list_tool_header (struct trace_listing *l)
{
  const struct pmu_tool_header *header = &l->profile->header;
  list_header_field (l, "host_cpu", header->host_cpu);
  list_header_field (l, "hostname", header->hostname);
  list_header_field (l, "kernel_version", header->kernel_version);
  list_header_field (l, "column_header", header->column_header);
  list_header_field (l, "column_description", header->column_description);
  list_header_field (l, "full_header", header->full_header);
}

static void
list_string_table_entry (struct trace_listing *l)
{
  const char *name = l->profile->files.items[l->index];
  listing_add (&l->list, " %zu %s", l->index, name);
}

static void
list_load (struct trace_listing *l)
{
  const struct pmu_load_latency *load = &l->profile->loads.items[l->index];
  listing_add (&l->list, " ");
  print_load_latency (l->list.dump->out, load);
  add_pmu_source (l, &load->source);
}

static void
list_mispredict (struct trace_listing *l)
{
  const struct pmu_branch_mispredict *miss
      = &l->profile->mispredicts.items[l->index];
  listing_add (&l->list, " %" PRIu32, miss->count);
  print_share (l->list.dump->out, miss->self);
  print_share (l->list.dump->out, miss->cum);
  listing_add (&l->list, " 0x%" PRIx64, miss->address);
  add_pmu_source (l, &miss->source);
}

static void
list_stat (struct trace_listing *l)
{
  const struct trace_stat *stat = &l->profile->stats.items[l->index];
  add_field (l, trace_stat_name (stat->field), stat->field, stat->value);
}

static void
list_image (struct trace_listing *l)
{
  const struct trace_image *image = image_of (l);
  char build_id[TRACE_BUILD_ID_TEXT_SIZE];
  listing_add (&l->list, " ");
  listing_add_name (&l->list, image->path);
  listing_add (&l->list,
               " build_id=%s, code_hash=0x%016" PRIx64
               ", instructions=%" PRIu64 ", unmapped_atoms=%" PRIu64 "%s",
               image->build_id_size ? trace_image_build_id (image, build_id)
                                    : "none",
               image->code_hash, image->instructions, image->unmapped_atoms,
               image->missing ? ", missing" : "");
}

static void
list_range (struct trace_listing *l)
{
  const struct trace_range *range = &image_of (l)->ranges.items[l->index];
  listing_add (&l->list, "0x%" PRIx64 "-0x%" PRIx64 " %s: %" PRIu64,
               range->start, range->end, trace_isa_name (range->isa),
               range->count);
}

static void
list_branch (struct trace_listing *l)
{
  const struct trace_branch *branch = &image_of (l)->branches.items[l->index];
  listing_add (&l->list, "0x%" PRIx64 " -> ", branch->from);
  if (branch->to == UINT64_MAX)
    listing_add (&l->list, "outside");
  else
    listing_add (&l->list, "0x%" PRIx64, branch->to);
  listing_add (&l->list, ": %" PRIu64, branch->count);
}

static void
list_failed_condition (struct trace_listing *l)
{
  const struct trace_failed_condition *failed
      = &image_of (l)->failed_conditions.items[l->index];
  listing_add (&l->list, "0x%" PRIx64 ": %" PRIu64, failed->address,
               failed->count);
}

static void
list_sample (struct trace_listing *l)
{
  const struct trace_sample *sample = &image_of (l)->samples.items[l->index];
  listing_add (&l->list, "0x%" PRIx64 " ", sample->address);
  add_field (l, trace_sample_name (sample->field), sample->field, sample->sum);
}

static void
list_row (struct trace_listing *l)
{
  const struct trace_row *row = &image_of (l)->rows.items[l->index];
  listing_add (&l->list, "0x%" PRIx64 "-0x%" PRIx64 " ", row->start, row->end);
  add_source (l, &row->source);
  if (row->flags & TRACE_ROW_IS_STMT)
    listing_add (&l->list, " stmt");
}

static void
list_line_count (struct trace_listing *l)
{
  const struct trace_line_count *line
      = &l->profile->line_counts.items[l->index];
  add_source (l, &line->source);
  listing_add (&l->list, ": %" PRIu64, line->count);
}

static void
list_provenance (struct trace_listing *l)
{
  listing_add (&l->list, " instructions_with_conditions=%" PRIu64,
               image_of (l)->instructions_with_conditions);
}

/* Add NAME, or if that is NULL the NUMBER that it would stand for.  */
static void
add_numbered (struct trace_listing *l, const char *name, uint32_t number)
{
  if (name)
    listing_add (&l->list, "%s", name);
  else
    listing_add (&l->list, "%" PRIu32, number);
}

static void
list_event (struct trace_listing *l)
{
  const struct trace_event *event = &image_of (l)->events.items[l->index];
  listing_add (&l->list, " %zu ", l->index);
  listing_add_name (&l->list, event->name);
  listing_add (&l->list, " method=");
  add_numbered (l, trace_method_name (event->method), event->method);
  listing_add (&l->list, ", samples=%" PRIu64 ", observations=%" PRIu64,
               event->n_samples, event->n_observations);
}

static void
list_sampled_count (struct trace_listing *l)
{
  const struct trace_sampled_count *count
      = &image_of (l)->sampled_counts.items[l->index];
  listing_add (&l->list, "event %" PRIu32 " ", count->event);
  add_numbered (l, trace_table_name (count->table), count->table);
  listing_add (&l->list, " 0x%" PRIx64 " 0x%" PRIx64 ": %" PRIu64,
               count->first, count->second, count->sum);
}

static void
list_path (struct trace_listing *l)
{
  const struct trace_path *path = &image_of (l)->paths.items[l->index];
  char text[PATH_TEXT_SIZE];
  listing_add (&l->list, "0x%" PRIx64 " %s: %" PRIu64, path->address,
               path_text (path, text), path->count);
}

static void
list_extension_checksum (struct trace_listing *l)
{
  listing_add (&l->list, " crc32=0x%08" PRIx32,
               l->profile->extension_checksum);
}

static const struct record_printer
{
  uint32_t tag;
  const char *name;
  void (*list_item) (struct trace_listing *l);
  const char *entries; /* What a table holds; NULL if it is no table.  */
} printers[] = {
  { TRACE_TAG_FORMAT, "TRACE_FORMAT", list_format, NULL },
  { PMU_TAG_TOOL_HEADER, "PMU_TOOL_HEADER", list_tool_header, NULL },
  { PMU_TAG_STRING_TABLE_ENTRY, "PMU_STRING_TABLE_ENTRY",
    list_string_table_entry, NULL },
  { PMU_TAG_LOAD_LATENCY, "PMU_LOAD_LATENCY_INFO", list_load, NULL },
  { PMU_TAG_BRANCH_MISPREDICT, "PMU_BRANCH_MISPREDICT_INFO", list_mispredict,
    NULL },
  { TRACE_TAG_STATS, "TRACE_STATS", list_stat, "statistics" },
  { TRACE_TAG_IMAGE, "TRACE_IMAGE", list_image, NULL },
  { TRACE_TAG_RANGES, "TRACE_RANGES", list_range, "ranges" },
  { TRACE_TAG_BRANCHES, "TRACE_BRANCHES", list_branch, "branches" },
  { TRACE_TAG_FAILED_CONDITIONS, "TRACE_FAILED_CONDITIONS",
    list_failed_condition, "addresses" },
  { TRACE_TAG_SAMPLES, "TRACE_SAMPLES", list_sample, "sums" },
  { TRACE_TAG_ADDRESS_MAP, "TRACE_ADDRESS_MAP", list_row, "rows" },
  { TRACE_TAG_LINE_COUNTS, "TRACE_LINE_COUNTS", list_line_count, "lines" },
  { TRACE_TAG_CHECKSUM, "TRACE_CHECKSUM", list_checksum, NULL },
  { TRACE_TAG_PROVENANCE, "TRACE_PROVENANCE", list_provenance, NULL },
  { TRACE_TAG_EVENT, "TRACE_EVENT", list_event, NULL },
  { TRACE_TAG_SAMPLED_COUNTS, "TRACE_SAMPLED_COUNTS", list_sampled_count,
    "sums" },
  { TRACE_TAG_PATHS, "TRACE_PATHS", list_path, "paths" },
  { TRACE_TAG_EXTENSION_CHECKSUM, "TRACE_EXTENSION_CHECKSUM",
    list_extension_checksum, NULL },
};

static const struct record_printer *
find_printer (uint32_t tag)
{
  for (size_t i = 0; i < ARRAY_SIZE (printers); i++)
    if (printers[i].tag == tag)
      return &printers[i];
  return NULL;
}

static void
list_table (struct trace_listing *l, const struct record_printer *printer)
{
  const struct trace_record *record = l->record;
  listing_add (&l->list, " %zu %s", record->n, printer->entries);
  for (size_t i = 0; l->list.dump->options->contents && i < record->n; i++)
    {
      /* The tag and the length come first, and the entries are of a size.  */
      uint64_t words = 2 + i * (record->length / record->n);
      listing_content (&l->list, record->offset + words * GCOV_WORD_SIZE);
      l->index = record->first + i;
      printer->list_item (l);
    }
}

void
list_trace_profile (const struct dump *dump,
                    const struct trace_profile *profile)
{
  struct trace_listing l = { .list = { .dump = dump }, .profile = profile };
  char version[GCOV_WORD_TEXT_SIZE];
  listing_header (&l.list, "data", GCOV_DATA_MAGIC,
                  gcov_word_text (profile->version, version),
                  profile->big_endian);
  listing_line (&l.list, "stamp %" PRIu32, profile->stamp);
  for (size_t i = 0; i < profile->records.n; i++)
    {
      l.record = &profile->records.items[i];
      l.index = l.record->first;
      const struct record_printer *printer = find_printer (l.record->tag);
      listing_record (&l.list, l.record->offset, l.record->tag,
                      l.record->length, printer ? printer->name : "UNKNOWN");
      if (printer && printer->entries)
        list_table (&l, printer);
      else if (printer)
        printer->list_item (&l);
    }
  listing_end_line (&l.list);
}
