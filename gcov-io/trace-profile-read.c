/* The reader of trace profiles, and of the PMU files of Google's GCC.  */

#include "config.h"

#include "gcov-io/trace-profile.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "gcov-io/record.h"
#include "gcov-io/tags.h"

struct trace_reader
{
  struct trace_profile *profile;
  struct diag *diag;
  struct gcov_reader in;     /* The payload of the record being read.  */
  struct trace_record place; /* What that record has given so far.  */
  /* The sums of the known records so far that are no extensions, and of all
     the extensions so far.  */
  uint32_t checksum, extension_checksum;
  bool started; /* A known record has been read.  */
  bool checked; /* The checksum record has passed.  */
  /* An extension has been read that no extension checksum has covered.  */
  bool has_unchecked_extension;
  bool has_provenance; /* The current image has had its provenance record.  */
  /* The highest file tag so far, and where it is.  In Google's files the
     string table may come last.  */
  uint32_t top_file_tag;
  uint64_t top_file_tag_offset;
};

static bool
get_u32 (struct trace_reader *r, uint32_t *value)
{
  return gcov_read_u32 (&r->in, value, r->diag);
}

static bool
get_u64 (struct trace_reader *r, uint64_t *value)
{
  return gcov_read_u64 (&r->in, value, r->diag);
}

/* The null string becomes "".  *TEXT is borrowed from the file.  */
static bool
get_text (struct trace_reader *r, const char **text)
{
  bool ok = gcov_read_string (&r->in, text, r->diag);
  if (!*text)
    *text = "";
  return ok;
}

/* Fail because the record being read has FAULT.  */
static bool
corrupt (struct trace_reader *r, const char *fault)
{
  diag_error_at (r->diag, r->place.offset, "%s; the file is corrupt", fault);
  return false;
}

static bool
no_such_file_tag (struct trace_reader *r)
{
  return diag_error_at (r->diag, r->top_file_tag_offset,
                        "file tag %" PRIu32 " has no string table entry; the "
                        "file is cut or corrupt",
                        r->top_file_tag);
}

static bool
get_file_tag (struct trace_reader *r, uint32_t *file_tag)
{
  uint64_t offset = cursor_offset (&r->in.in);
  if (!get_u32 (r, file_tag))
    return false;
  if (*file_tag > r->top_file_tag)
    {
      r->top_file_tag = *file_tag;
      r->top_file_tag_offset = offset;
    }
  return !r->profile->format || *file_tag <= r->profile->files.n
         || no_such_file_tag (r);
}

static bool
get_source (struct trace_reader *r, struct trace_source *source)
{
  return get_file_tag (r, &source->file_tag) && get_u32 (r, &source->line)
         && get_u32 (r, &source->discriminator);
}

static bool
get_bounds (struct trace_reader *r, uint64_t *start, uint64_t *end)
{
  return get_u64 (r, start) && get_u64 (r, end)
         && (*start < *end || corrupt (r, "a range of addresses is empty"));
}

/* Append ITEM to VEC as the doing of the record being read.  True.  */
#define KEEP(r, vec, item)                                                    \
  ((r)->place.first = (vec)->n - (r)->place.n, (r)->place.n++,                \
   VEC_PUSH (vec, item), true)

static struct trace_image *
current_image (struct trace_reader *r)
{
  return &r->profile->images.items[r->place.image];
}

static bool
read_format (struct trace_reader *r)
{
  uint32_t format;
  if (!get_u32 (r, &format))
    return false;
  if (r->started || format == 0)
    return corrupt (r, "the format record is misplaced or 0");
  if (format > TRACE_PROFILE_FORMAT)
    return diag_error_at (r->diag, r->place.offset,
                          "trace profile format %" PRIu32
                          " is newer than this "
                          "release's %d; use a newer " PACKAGE_NAME,
                          format, TRACE_PROFILE_FORMAT);
  r->profile->format = format;
  return true;
}

static bool
read_tool_header (struct trace_reader *r)
{
  struct pmu_tool_header h;
  const char **const texts[]
      = { &h.host_cpu,      &h.hostname,           &h.kernel_version,
          &h.column_header, &h.column_description, &h.full_header };
  if (r->profile->header.host_cpu)
    return corrupt (r, "there are two tool headers");
  for (size_t i = 0; i < ARRAY_SIZE (texts); i++)
    {
      if (!get_text (r, texts[i]))
        return false;
      *texts[i] = string_table_intern (&r->profile->texts, *texts[i]);
    }
  r->profile->header = h;
  return true;
}

static bool
read_string_table_entry (struct trace_reader *r)
{
  uint32_t index;
  const char *name;
  if (!get_u32 (r, &index) || !get_text (r, &name))
    return false;
  if (index != r->profile->files.n)
    return corrupt (r, "string table entries are not numbered 0, 1, 2...");
  trace_profile_append_file (r->profile, name);
  r->place.first = index;
  r->place.n = 1;
  return true;
}

/* Read the end of one of Google's records.  */
static bool
get_pmu_place (struct trace_reader *r, uint64_t *address,
               struct trace_source *source)
{
  if (!get_u64 (r, address) || !get_u32 (r, &source->line)
      || !get_u32 (r, &source->discriminator))
    return false;

  /* The older layout has a string here, which takes two words or more.  */
  if (r->profile->format || gcov_reader_left (&r->in) <= GCOV_WORD_SIZE)
    return get_file_tag (r, &source->file_tag);
  const char *name;
  if (!get_text (r, &name))
    return false;
  r->place.names_file = true;
  source->file_tag = trace_profile_add_file (r->profile, name);
  return true;
}

static bool
read_load (struct trace_reader *r)
{
  struct pmu_load_latency load;
  bool ok = get_u32 (r, &load.count) && get_u32 (r, &load.self)
            && get_u32 (r, &load.cum);
  for (size_t i = 0; ok && i < PMU_N_LATENCY_BUCKETS; i++)
    ok = get_u32 (r, &load.buckets[i]);
  return ok && get_u32 (r, &load.weighted_self)
         && get_pmu_place (r, &load.address, &load.source)
         && KEEP (r, &r->profile->loads, load);
}

static bool
read_mispredict (struct trace_reader *r)
{
  struct pmu_branch_mispredict miss;
  return get_u32 (r, &miss.count) && get_u32 (r, &miss.self)
         && get_u32 (r, &miss.cum)
         && get_pmu_place (r, &miss.address, &miss.source)
         && KEEP (r, &r->profile->mispredicts, miss);
}

static bool
read_stat (struct trace_reader *r)
{
  struct trace_stat stat;
  return get_u32 (r, &stat.field) && get_u64 (r, &stat.value)
         && KEEP (r, &r->profile->stats, stat);
}

static bool
parse_build_id (struct trace_image *image, const char *text)
{
  static const char digits[] = "0123456789abcdef";
  size_t length = strspn (text, digits);
  if (text[length] || length % 2 || length / 2 > TRACE_BUILD_ID_MAX)
    return false;
  image->build_id_size = length / 2;
  for (size_t i = 0; i < length; i++)
    image->build_id[i / 2] = (uint8_t)(image->build_id[i / 2] << 4
                                       | (strchr (digits, text[i]) - digits));
  return true;
}

static bool
read_image (struct trace_reader *r)
{
  struct trace_image image = { 0 };
  const char *path, *build_id;
  uint32_t flags;
  if (!get_text (r, &path) || !get_text (r, &build_id)
      || !get_u64 (r, &image.code_hash) || !get_u32 (r, &flags)
      || !get_u64 (r, &image.instructions)
      || !get_u64 (r, &image.unmapped_atoms))
    return false;
  if (!parse_build_id (&image, build_id))
    return corrupt (r, "a build ID is malformed");
  image.path = string_table_intern (&r->profile->texts, path);
  image.missing = flags & TRACE_IMAGE_MISSING;
  r->place.image = r->profile->images.n;
  r->has_provenance = false;
  return KEEP (r, &r->profile->images, image);
}

static bool
read_range (struct trace_reader *r)
{
  struct trace_range range;
  return get_bounds (r, &range.start, &range.end) && get_u32 (r, &range.isa)
         && (range.isa < TRACE_N_ISAS
             || corrupt (r, "an instruction set is unknown"))
         && get_u64 (r, &range.count)
         && KEEP (r, &current_image (r)->ranges, range);
}

static bool
read_branch (struct trace_reader *r)
{
  struct trace_branch branch;
  return get_u64 (r, &branch.from) && get_u64 (r, &branch.to)
         && get_u64 (r, &branch.count)
         && KEEP (r, &current_image (r)->branches, branch);
}

static bool
read_failed_condition (struct trace_reader *r)
{
  struct trace_failed_condition failed;
  /* Without a provenance record, the presence of this table is the only sign
     that the trace tells conditions.  */
  struct trace_image *image = current_image (r);
  if (!r->has_provenance)
    image->instructions_with_conditions = image->instructions;
  return get_u64 (r, &failed.address) && get_u64 (r, &failed.count)
         && KEEP (r, &image->failed_conditions, failed);
}

static bool
read_sample (struct trace_reader *r)
{
  struct trace_sample sample;
  return get_u64 (r, &sample.address) && get_u32 (r, &sample.field)
         && get_u64 (r, &sample.sum)
         && KEEP (r, &current_image (r)->samples, sample);
}

static bool
read_row (struct trace_reader *r)
{
  struct trace_row row;
  return get_bounds (r, &row.start, &row.end) && get_source (r, &row.source)
         && get_u32 (r, &row.flags) && KEEP (r, &current_image (r)->rows, row);
}

static bool
read_line_count (struct trace_reader *r)
{
  struct trace_line_count line;
  return get_source (r, &line.source) && get_u64 (r, &line.count)
         && KEEP (r, &r->profile->line_counts, line);
}

static bool
read_provenance (struct trace_reader *r)
{
  r->has_provenance = true;
  return get_u64 (r, &current_image (r)->instructions_with_conditions);
}

static bool
read_event (struct trace_reader *r)
{
  struct trace_event event;
  if (!get_text (r, &event.name))
    return false;
  event.name = string_table_intern (&r->profile->texts, event.name);
  return get_u32 (r, &event.method) && get_u64 (r, &event.n_samples)
         && get_u64 (r, &event.n_observations)
         && (current_image (r)->events.n < TRACE_EVENTS_MAX
             || corrupt (r, "an image has too many sampled events"))
         && KEEP (r, &current_image (r)->events, event);
}

static bool
read_sampled_count (struct trace_reader *r)
{
  struct trace_sampled_count count;
  return get_u32 (r, &count.event)
         && (count.event < current_image (r)->events.n
             || corrupt (r, "a sampled count has no event"))
         && get_u32 (r, &count.table) && get_u64 (r, &count.first)
         && get_u64 (r, &count.second) && get_u64 (r, &count.sum)
         && KEEP (r, &current_image (r)->sampled_counts, count);
}

static bool
read_path (struct trace_reader *r)
{
  struct trace_path path;
  return get_u64 (r, &path.address) && get_u64 (r, &path.branches)
         && get_u64 (r, &path.count)
         && KEEP (r, &current_image (r)->paths, path);
}

static bool
read_extension_checksum (struct trace_reader *r)
{
  r->has_unchecked_extension = false;
  return get_u32 (r, &r->profile->extension_checksum)
         && (r->profile->extension_checksum == r->extension_checksum
             || corrupt (r, "the extensions before this record fail their "
                            "checksum"));
}

static bool
read_checksum (struct trace_reader *r)
{
  r->checked = true;
  if (r->has_unchecked_extension)
    return corrupt (r, "the checksum of the extensions is missing");
  return get_u32 (r, &r->profile->checksum)
         && (r->profile->checksum == r->checksum
             || corrupt (r, "the records before this one fail their "
                            "checksum"));
}

enum record_shape
{
  ONE_ITEM,
  TABLE, /* It has entries up to the record's end.  */
  ONE_ITEM_OF_IMAGE,
  TABLE_OF_IMAGE
};

/* The first release's checksum covers exactly those of these tags that are not
   above TRACE_TAG_CHECKSUM, so a new record must be an extension.  */
static const struct record_kind
{
  uint32_t tag;
  enum record_shape shape;
  bool (*read_item) (struct trace_reader *r);
} record_kinds[] = {
  { TRACE_TAG_FORMAT, ONE_ITEM, read_format },
  { PMU_TAG_TOOL_HEADER, ONE_ITEM, read_tool_header },
  { PMU_TAG_STRING_TABLE_ENTRY, ONE_ITEM, read_string_table_entry },
  { PMU_TAG_LOAD_LATENCY, ONE_ITEM, read_load },
  { PMU_TAG_BRANCH_MISPREDICT, ONE_ITEM, read_mispredict },
  { TRACE_TAG_STATS, TABLE, read_stat },
  { TRACE_TAG_IMAGE, ONE_ITEM, read_image },
  { TRACE_TAG_RANGES, TABLE_OF_IMAGE, read_range },
  { TRACE_TAG_BRANCHES, TABLE_OF_IMAGE, read_branch },
  { TRACE_TAG_FAILED_CONDITIONS, TABLE_OF_IMAGE, read_failed_condition },
  { TRACE_TAG_SAMPLES, TABLE_OF_IMAGE, read_sample },
  { TRACE_TAG_ADDRESS_MAP, TABLE_OF_IMAGE, read_row },
  { TRACE_TAG_LINE_COUNTS, TABLE, read_line_count },
  { TRACE_TAG_CHECKSUM, ONE_ITEM, read_checksum },
  { TRACE_TAG_PROVENANCE, ONE_ITEM_OF_IMAGE, read_provenance },
  { TRACE_TAG_EVENT, ONE_ITEM_OF_IMAGE, read_event },
  { TRACE_TAG_SAMPLED_COUNTS, TABLE_OF_IMAGE, read_sampled_count },
  { TRACE_TAG_PATHS, TABLE_OF_IMAGE, read_path },
  { TRACE_TAG_EXTENSION_CHECKSUM, ONE_ITEM, read_extension_checksum },
};

static bool
read_payload (struct trace_reader *r, const struct record_kind *kind)
{
  if (r->checked)
    return corrupt (r, "a record follows the checksum");
  if (kind->tag >= TRACE_TAG_STATS && !r->profile->format)
    return corrupt (r, "the format record is missing");
  if ((kind->shape == ONE_ITEM_OF_IMAGE || kind->shape == TABLE_OF_IMAGE)
      && r->profile->images.n == 0)
    return corrupt (r, "addresses come before any image");
  if (kind->shape == ONE_ITEM || kind->shape == ONE_ITEM_OF_IMAGE)
    return kind->read_item (r);
  while (gcov_reader_left (&r->in))
    if (!kind->read_item (r))
      return false;
  return true;
}

/* Take in RECORD of the file that starts at DATA.  */
static bool
read_record (struct trace_reader *r, const struct gcov_record *record,
             const uint8_t *data)
{
  r->in = record->payload;
  r->place = (struct trace_record){ .offset = record->offset,
                                    .tag = record->tag,
                                    .length = record->length,
                                    .image = r->place.image };
  for (size_t i = 0; i < ARRAY_SIZE (record_kinds); i++)
    if (record_kinds[i].tag == record->tag)
      {
        if (!read_payload (r, &record_kinds[i]))
          return false;
        r->started = r->place.known = true;
      }

  const uint8_t *bytes = data + record->offset;
  size_t size = 2 * GCOV_WORD_SIZE + record->payload.in.size;
  if (trace_tag_is_extension (record->tag))
    {
      r->extension_checksum
          = (uint32_t)crc32_z (r->extension_checksum, bytes, size);
      r->has_unchecked_extension = true;
    }
  else if (r->place.known && record->tag <= TRACE_TAG_CHECKSUM)
    r->checksum = (uint32_t)crc32_z (r->checksum, bytes, size);
  VEC_PUSH (&r->profile->records, r->place);
  return true;
}

/* Check the end of the file.  FILE is after its records, and after the end
   mark if ENDED.  */
static bool
check_end (struct trace_reader *r, const struct gcov_reader *file, bool ended)
{
  const struct trace_profile *profile = r->profile;
  uint64_t offset = cursor_offset (&file->in);
  if (!r->started || (profile->format && !(ended && r->checked)))
    return diag_error_at (r->diag, offset,
                          "the profile's end is missing; the file is cut or "
                          "corrupt");
  if (gcov_reader_left (file))
    return diag_error_at (
        r->diag, offset,
        "%zu bytes follow the profile's end; give profiles as "
        "separate files",
        gcov_reader_left (file));
  return r->top_file_tag <= profile->files.n || no_such_file_tag (r);
}

bool
trace_profile_read (struct trace_profile *profile, const void *data,
                    size_t size, struct diag *diag)
{
  struct trace_reader r = { .profile = profile, .diag = diag };
  struct gcov_reader file;
  *profile = (struct trace_profile){ 0 };
  if (!gcov_reader_init (&file, data, size, GCOV_DATA_MAGIC, diag)
      || !gcov_read_words (
          &file, GCOV_WORDS (&profile->version, &profile->stamp), diag))
    return false;
  profile->big_endian = file.in.big_endian;

  while (gcov_reader_left (&file))
    {
      struct gcov_record record;
      if (!gcov_read_record (&file, &record, diag))
        return false;
      if (record.tag == GCOV_TAG_END)
        return check_end (&r, &file, true);
      if (!read_record (&r, &record, data))
        return false;
    }
  return check_end (&r, &file, false);
}
