/* What a perf.data says of the recording as a whole.  */

#include "config.h"

#include "etm2gcda/capture/perf/header.h"

#include <inttypes.h>
#include <string.h>

enum
{
  MAGIC_SIZE = 8,
  PIPE_HEADER_SIZE = 16,
  /* The oldest files end their header before the feature bits.  */
  BARE_HEADER_SIZE = 72,
  FILE_HEADER_SIZE = 104,
  SECTION_SIZE = 16,
  /* The most that we read of one section.  */
  SECTION_LIMIT = 256 << 20,
  EVENTS_MAX = 1 << 16,
  ATTR_SIZE_MIN = 64,
  MISC_BUILD_ID_SIZE = 1 << 15,
  EVENT_UPDATE_NAME = 2
};

enum feature
{
  FEATURE_BUILD_ID = 2,
  FEATURE_HOSTNAME = 3,
  FEATURE_OSRELEASE = 4,
  FEATURE_ARCH = 6,
  FEATURE_CPUDESC = 8,
  FEATURE_CPUID = 9,
  FEATURE_EVENT_DESC = 12,
  FEATURE_DIR_FORMAT = 24
};

struct file_section
{
  uint64_t file_offset, size;
};

void
perf_header_fini (struct perf_header *header)
{
  perf_events_fini (&header->events);
  free (header->hostname);
  free (header->release);
  free (header->arch);
  free (header->cpu_name);
  free (header->cpu_id);
  string_table_fini (&header->paths);
  VEC_FINI (&header->ids);
  u64_map_fini (&header->ambiguous);
}

char *
perf_text (struct cursor in)
{
  return xstrndup ((const char *)in.data + in.position, cursor_left (&in));
}

const struct image_id *
perf_header_build (const struct perf_header *header, const char *path)
{
  size_t number;
  return string_table_find (&header->paths, path, &number)
             ? &header->ids.items[number]
             : NULL;
}

bool
perf_header_is_ambiguous (const struct perf_header *header, const char *path)
{
  size_t number;
  return string_table_find (&header->paths, path, &number)
         && u64_map_get (&header->ambiguous, number);
}

/* Replace *TEXT by the string at IN, which has its length before it.  */
static bool
read_string (struct cursor *in, char **text, struct diag *diag)
{
  uint32_t size;
  struct cursor part;
  if (!cursor_u32 (in, &size, diag) || !cursor_part (in, size, &part, diag))
    return false;
  free (*text);
  *text = perf_text (part);
  return true;
}

static bool
read_build_id (struct perf_header *header, uint16_t misc, struct cursor in,
               struct diag *diag)
{
  /* The field is padded to a word, and may have the size in its padding.  */
  const uint8_t *field;
  if (!cursor_skip (&in, sizeof (int32_t), diag)
      || !cursor_bytes (&in, PERF_BUILD_ID_SIZE + sizeof (uint32_t), &field,
                        diag))
    return false;
  if (perf_is_foreign (misc))
    return true;

  struct image_id id = { .build_id_size = PERF_BUILD_ID_SIZE };
  if (misc & MISC_BUILD_ID_SIZE)
    id.build_id_size = MIN (field[PERF_BUILD_ID_SIZE], PERF_BUILD_ID_SIZE);
  memcpy (id.build_id, field, id.build_id_size);
  char *path = perf_text (in);
  size_t number = string_table_add (&header->paths, path);
  if (number == header->ids.n)
    VEC_PUSH (&header->ids, id);
  else if (*path != '[' && image_id_same (&id, &id)
           && !image_id_same (&id, &header->ids.items[number]))
    *u64_map_at (&header->ambiguous, number) = 1;
  free (path);
  return true;
}

static bool
read_build_ids (struct perf_header *header, struct cursor in,
                struct diag *diag)
{
  while (cursor_left (&in))
    {
      uint16_t misc, size;
      struct cursor body;
      if (!cursor_skip (&in, sizeof (uint32_t), diag)
          || !cursor_u16 (&in, &misc, diag) || !cursor_u16 (&in, &size, diag)
          || !cursor_part (&in, size - MIN (size, RECORD_HEADER_SIZE), &body,
                           diag)
          || !read_build_id (header, misc, body, diag))
        return false;
    }
  return true;
}

static bool
read_event_names (struct perf_header *header, struct cursor in,
                  struct diag *diag)
{
  uint32_t count, attr_size, n_ids;
  char *name = NULL;
  bool ok
      = cursor_u32 (&in, &count, diag) && cursor_u32 (&in, &attr_size, diag);
  for (uint32_t i = 0; ok && i < count; i++)
    {
      ok = cursor_skip (&in, attr_size, diag) && cursor_u32 (&in, &n_ids, diag)
           && read_string (&in, &name, diag)
           && cursor_skip (&in, (uint64_t)n_ids * sizeof (uint64_t), diag);
      if (ok)
        perf_events_name (&header->events, i, name);
    }
  free (name);
  return ok;
}

static bool
read_feature (struct perf_header *header, uint64_t feature, struct cursor in,
              struct diag *diag)
{
  if (cursor_left (&in) == 0)
    return true;
  switch (feature)
    {
    case FEATURE_BUILD_ID:
      return read_build_ids (header, in, diag);
    case FEATURE_HOSTNAME:
      return read_string (&in, &header->hostname, diag);
    case FEATURE_OSRELEASE:
      return read_string (&in, &header->release, diag);
    case FEATURE_ARCH:
      if (!read_string (&in, &header->arch, diag))
        return false;
      header->events.on_arm |= strncmp (header->arch, "arm", 3) == 0
                               || strncmp (header->arch, "aarch64", 7) == 0;
      return true;
    case FEATURE_CPUDESC:
      return read_string (&in, &header->cpu_name, diag);
    case FEATURE_CPUID:
      return read_string (&in, &header->cpu_id, diag);
    case FEATURE_EVENT_DESC:
      return read_event_names (header, in, diag);
    case FEATURE_DIR_FORMAT:
      header->has_thread_files = true;
      return true;
    default:
      return true;
    }
}

/* Give the latest event the IDs that fill IN.  */
static bool
read_ids (struct perf_header *header, struct cursor in, struct diag *diag)
{
  for (uint64_t id; cursor_left (&in);)
    {
      if (!cursor_u64 (&in, &id, diag))
        return false;
      perf_events_add_id (&header->events, header->events.all.n - 1, id);
    }
  return true;
}

static bool
read_attr_record (struct perf_header *header, struct cursor in,
                  struct diag *diag)
{
  struct cursor start = in, attr;
  uint32_t size;
  return cursor_skip (&start, sizeof (uint32_t), diag)
         && cursor_u32 (&start, &size, diag)
         && cursor_part (&in, size ? size : ATTR_SIZE_MIN, &attr, diag)
         && perf_events_add (&header->events, attr, diag)
         && read_ids (header, in, diag);
}

static bool
read_event_update (struct perf_header *header, struct cursor in,
                   struct diag *diag)
{
  uint64_t kind, id;
  if (!cursor_u64 (&in, &kind, diag) || !cursor_u64 (&in, &id, diag))
    return false;
  if (kind == EVENT_UPDATE_NAME)
    {
      char *name = perf_text (in);
      perf_events_name (&header->events,
                        perf_events_index (&header->events, id), name);
      free (name);
    }
  return true;
}

/* simpleperf names the IDs of threads that it attaches to later.  */
static bool
read_late_ids (struct perf_header *header, struct cursor in, struct diag *diag)
{
  uint64_t count, index, id;
  if (!cursor_u64 (&in, &count, diag))
    return false;
  for (; count; count--)
    {
      if (!cursor_u64 (&in, &index, diag) || !cursor_u64 (&in, &id, diag))
        return false;
      perf_events_add_id (&header->events, index, id);
    }
  return true;
}

bool
perf_header_take (struct perf_header *header, struct perf_record *record,
                  struct diag *diag)
{
  uint64_t feature;
  switch (record->type)
    {
    case RECORD_ATTR:
      return read_attr_record (header, record->body, diag);
    case RECORD_BUILD_ID:
      return read_build_id (header, record->misc, record->body, diag);
    case RECORD_EVENT_UPDATE:
      return read_event_update (header, record->body, diag);
    case RECORD_ID_INDEX:
      return perf_events_read_id_index (&header->events, record->body, diag);
    case RECORD_FEATURE:
      return cursor_u64 (&record->body, &feature, diag)
             && read_feature (header, feature, record->body, diag);
    case RECORD_SIMPLEPERF_EVENT_ID:
      return read_late_ids (header, record->body, diag);
    default:
      return true;
    }
}

static bool
read_section (struct cursor *in, struct file_section *section,
              struct diag *diag)
{
  return cursor_u64 (in, &section->file_offset, diag)
         && cursor_u64 (in, &section->size, diag);
}

static bool
is_within (const struct input *in, struct file_section section)
{
  return section.file_offset <= in->size
         && section.size <= in->size - section.file_offset;
}

/* Make *PART a cursor over SECTION, until the input is next used.  */
static bool
load (const struct perf_records *records, struct file_section section,
      struct cursor *part, struct diag *diag)
{
  const uint8_t *bytes;
  size_t size;
  *part = cursor_over (NULL, 0, section.file_offset);
  if (section.size == 0)
    return true;
  if (!is_within (records->in, section) || section.size > SECTION_LIMIT)
    return diag_error_at (diag, section.file_offset,
                          "a section of %" PRIu64
                          " bytes cannot lie here; the "
                          "file is cut or corrupt, so copy or record it again",
                          section.size);
  if (!input_seek (records->in, section.file_offset, diag)
      || !input_peek (records->in, section.size, &bytes, &size, diag))
    return false;
  *part = cursor_over (bytes, MIN (size, section.size), section.file_offset);
  part->big_endian = records->big_endian;
  return true;
}

/* Read the events from ATTRS, whose entries have ENTRY_SIZE bytes.  */
static bool
read_attrs (struct perf_header *header, const struct perf_records *records,
            struct file_section attrs, uint64_t entry_size, struct diag *diag)
{
  if (entry_size < ATTR_SIZE_MIN + SECTION_SIZE || attrs.size % entry_size
      || attrs.size / entry_size > EVENTS_MAX)
    return diag_error_at (diag, attrs.file_offset,
                          "%" PRIu64 " bytes cannot hold events of %" PRIu64
                          " bytes each; the file is corrupt",
                          attrs.size, entry_size);
  uint64_t ids_size = 0;
  for (uint64_t at = 0; at < attrs.size; at += entry_size)
    {
      struct file_section entry = { attrs.file_offset + at, entry_size }, ids;
      struct cursor in, attr;
      if (!load (records, entry, &in, diag)
          || !cursor_part (&in, entry_size - SECTION_SIZE, &attr, diag)
          || !perf_events_add (&header->events, attr, diag)
          || !read_section (&in, &ids, diag) || !load (records, ids, &in, diag)
          || !read_ids (header, in, diag))
        return false;
      if ((ids_size += ids.size) > records->in->size)
        return diag_error_at (diag, ids.file_offset,
                              "events share their IDs; the file is corrupt");
    }
  return true;
}

/* Read the features of BITS, whose table is where RECORDS end.  */
static bool
read_features (struct perf_header *header, const struct perf_records *records,
               uint64_t bits, struct diag *diag)
{
  struct file_section entry = { records->end, SECTION_SIZE };
  for (unsigned feature = 0; feature <= FEATURE_DIR_FORMAT; feature++)
    {
      struct file_section section = { UINT64_MAX, 0 };
      struct cursor in;
      if (!(bits >> feature & 1))
        continue;
      if (is_within (records->in, entry)
          && !(load (records, entry, &in, diag)
               && read_section (&in, &section, diag)))
        return false;
      if (!is_within (records->in, section))
        {
          diag_warn (diag, "the end of the file is missing%s",
                     feature <= FEATURE_BUILD_ID
                         ? ", so images cannot be checked by build ID"
                         : "");
          return true;
        }
      if (!load (records, section, &in, diag)
          || !read_feature (header, feature, in, diag))
        return false;
      entry.file_offset += SECTION_SIZE;
    }
  return true;
}

/* Return a cursor after the magic number of the SIZE bytes at HEAD.  */
static struct cursor
after_magic (const uint8_t *head, size_t size)
{
  struct cursor in = cursor_over (head, size, 0);
  in.position = MIN (size, MAGIC_SIZE);
  in.big_endian = size && head[0] != 'P';
  return in;
}

bool
perf_header_is_pipe (const uint8_t *head, size_t size)
{
  struct cursor in = after_magic (head, size);
  struct diag unused = { 0 };
  uint64_t header_size;
  return cursor_u64 (&in, &header_size, &unused)
         && header_size == PIPE_HEADER_SIZE;
}

static bool
read_file_header (struct perf_header *header, struct cursor in,
                  struct perf_records *records, struct diag *diag)
{
  uint64_t size, entry_size, bits = 0;
  struct file_section attrs, data;
  if (!cursor_u64 (&in, &size, diag))
    return false;
  if (size < BARE_HEADER_SIZE)
    return diag_error_at (
        diag, MAGIC_SIZE,
        "no header has %" PRIu64 " bytes; the file is corrupt", size);
  if (!cursor_u64 (&in, &entry_size, diag) || !read_section (&in, &attrs, diag)
      || !read_section (&in, &data, diag)
      || !cursor_skip (&in, SECTION_SIZE, diag)
      || (size >= FILE_HEADER_SIZE && !cursor_u64 (&in, &bits, diag))
      || !read_attrs (header, records, attrs, entry_size, diag))
    return false;

  /* perf fills in the size, and writes the features, when it exits.  */
  if (data.size == 0)
    diag_warn (diag, "the recording was not ended properly, so images cannot "
                     "be checked by build ID");
  else
    records->end
        = data.file_offset + MIN (data.size, UINT64_MAX - data.file_offset);
  return (data.size == 0 || read_features (header, records, bits, diag))
         && input_seek (records->in, data.file_offset, diag);
}

bool
perf_header_read (struct perf_header *header, struct input *in,
                  struct perf_records *records, struct diag *diag)
{
  const uint8_t *head;
  size_t size;
  if (!input_peek (in, FILE_HEADER_SIZE, &head, &size, diag))
    return false;
  struct cursor rest = after_magic (head, size);
  *records = (struct perf_records){ .in = in,
                                    .end = UINT64_MAX,
                                    .big_endian = rest.big_endian };
  if (!perf_header_is_pipe (head, size))
    return read_file_header (header, rest, records, diag);
  input_consume (in, PIPE_HEADER_SIZE);
  return true;
}
