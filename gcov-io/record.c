/* Words, strings and tagged records.  */

#include "config.h"

#include "gcov-io/record.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "gcov-io/gcov-version.h"
#include "gcov-io/tags.h"

static size_t
unit_size (bool counts_bytes)
{
  return counts_bytes ? 1 : GCOV_WORD_SIZE;
}

size_t
gcov_string_size (const char *text, bool counts_bytes)
{
  size_t unit = unit_size (counts_bytes);
  return GCOV_WORD_SIZE + (text ? strlen (text) / unit + 1 : 0) * unit;
}

bool
gcov_reader_init (struct gcov_reader *reader, const void *data, size_t size,
                  uint32_t magic, struct diag *diag)
{
  uint32_t found;
  *reader = (struct gcov_reader){ .in = cursor_over (data, size, 0) };
  if (!gcov_read_u32 (reader, &found, diag))
    return false;
  reader->in.big_endian = found == __builtin_bswap32 (magic);
  if (found == magic || reader->in.big_endian)
    return true;

  char text[GCOV_WORD_TEXT_SIZE];
  return diag_error_at (diag, 0, "not a .%s file: the magic number is wrong",
                        gcov_word_text (magic, text));
}

bool
gcov_read_u32 (struct gcov_reader *reader, uint32_t *value, struct diag *diag)
{
  return cursor_u32 (&reader->in, value, diag);
}

bool
gcov_read_u64 (struct gcov_reader *reader, uint64_t *value, struct diag *diag)
{
  uint32_t low, high;
  if (!gcov_read_u32 (reader, &low, diag)
      || !gcov_read_u32 (reader, &high, diag))
    return false;
  *value = (uint64_t)high << 32 | low;
  return true;
}

bool
gcov_read_words (struct gcov_reader *reader, uint32_t *const *values,
                 struct diag *diag)
{
  for (; *values; values++)
    if (!gcov_read_u32 (reader, *values, diag))
      return false;
  return true;
}

bool
gcov_read_string (struct gcov_reader *reader, const char **text,
                  struct diag *diag)
{
  uint64_t offset = cursor_offset (&reader->in);
  uint32_t length;
  const uint8_t *bytes;
  *text = NULL;
  if (!gcov_read_u32 (reader, &length, diag))
    return false;
  if (length == 0)
    return true;

  uint64_t size = (uint64_t)length * unit_size (reader->counts_bytes);
  if (!cursor_bytes (&reader->in, size, &bytes, diag))
    return false;
  if (bytes[size - 1] != '\0')
    return diag_error_at (diag, offset,
                          "a string has no end; the file is corrupt");
  *text = (const char *)bytes;
  return true;
}

bool
gcov_read_unit_header (struct gcov_reader *reader, uint32_t *version,
                       uint32_t *stamp, uint32_t *checksum, struct diag *diag)
{
  uint64_t offset = cursor_offset (&reader->in);
  if (!gcov_read_u32 (reader, version, diag))
    return false;

  if (gcov_version_major (*version) < 4)
    {
      char text[GCOV_WORD_TEXT_SIZE];
      return diag_error_at (diag, offset,
                            "version '%s' is not that of GCC 4 or later",
                            gcov_word_text (*version, text));
    }
  reader->counts_bytes = gcov_version_counts_bytes (*version);
  return gcov_read_u32 (reader, stamp, diag)
         && (!reader->counts_bytes || gcov_read_u32 (reader, checksum, diag));
}

bool
gcov_read_record (struct gcov_reader *reader, struct gcov_record *record,
                  struct diag *diag)
{
  *record = (struct gcov_record){ .offset = cursor_offset (&reader->in) };
  record->payload.counts_bytes = reader->counts_bytes;
  if (!gcov_read_u32 (reader, &record->tag, diag)
      || (record->tag != GCOV_TAG_END
          && !gcov_read_u32 (reader, &record->length, diag)))
    return false;

  uint64_t size = (uint64_t)record->length * unit_size (reader->counts_bytes);
  if (gcov_tag_is_counters (record->tag) && record->length > INT32_MAX)
    size = 0;
  if (size > gcov_reader_left (reader))
    return diag_error_at (diag, record->offset,
                          "record 0x%08" PRIx32 " needs %" PRIu64
                          " bytes but %zu "
                          "remain; the file is cut or corrupt",
                          record->tag, size, gcov_reader_left (reader));
  return cursor_part (&reader->in, size, &record->payload.in, diag);
}

void
gcov_read_end_padding (struct gcov_reader *reader)
{
  struct cursor *in = &reader->in;
  if (cursor_left (in) == GCOV_WORD_SIZE
      && load_le32 (in->data + in->position) == 0)
    in->position += GCOV_WORD_SIZE;
}

/* Append SIZE zeros to WRITER, and return where they start.  */
static inline uint8_t *
extend (struct gcov_writer *writer, size_t size)
{
  VEC_RESERVE (&writer->bytes, writer->bytes.n + size);
  uint8_t *start = writer->bytes.items + writer->bytes.n;
  writer->bytes.n += size;
  return memset (start, 0, size);
}

static void
store_word (uint8_t *bytes, uint32_t value, bool big_endian)
{
  if (big_endian)
    value = __builtin_bswap32 (value);
  for (unsigned i = 0; i < GCOV_WORD_SIZE; i++)
    bytes[i] = (uint8_t)(value >> 8 * i);
}

void
gcov_write_u32 (struct gcov_writer *writer, uint32_t value)
{
  store_word (extend (writer, GCOV_WORD_SIZE), value, writer->big_endian);
}

void
gcov_write_u64 (struct gcov_writer *writer, uint64_t value)
{
  gcov_write_u32 (writer, (uint32_t)value);
  gcov_write_u32 (writer, (uint32_t)(value >> 32));
}

void
gcov_write_unit_header (struct gcov_writer *writer, uint32_t magic,
                        uint32_t version, uint32_t stamp, uint32_t checksum)
{
  writer->counts_bytes = gcov_version_counts_bytes (version);
  gcov_write_u32 (writer, magic);
  gcov_write_u32 (writer, version);
  gcov_write_u32 (writer, stamp);
  if (writer->counts_bytes)
    gcov_write_u32 (writer, checksum);
}

void
gcov_write_string (struct gcov_writer *writer, const char *text)
{
  size_t size = gcov_string_size (text, writer->counts_bytes) - GCOV_WORD_SIZE;
  gcov_write_u32 (writer, (uint32_t)(size / unit_size (writer->counts_bytes)));
  if (text)
    memcpy (extend (writer, size), text, strlen (text) + 1);
}

size_t
gcov_begin_record (struct gcov_writer *writer, uint32_t tag)
{
  gcov_write_u32 (writer, tag);
  gcov_write_u32 (writer, 0);
  return writer->bytes.n;
}

void
gcov_end_record (struct gcov_writer *writer, size_t start)
{
  size_t length = (writer->bytes.n - start) / unit_size (writer->counts_bytes);
  assert (length <= INT32_MAX);
  store_word (writer->bytes.items + start - GCOV_WORD_SIZE, (uint32_t)length,
              writer->big_endian);
}

void
gcov_write_word_record (struct gcov_writer *writer, uint32_t tag,
                        uint32_t value)
{
  size_t start = gcov_begin_record (writer, tag);
  gcov_write_u32 (writer, value);
  gcov_end_record (writer, start);
}

uint8_t *
gcov_writer_finish (struct gcov_writer *writer, size_t *size)
{
  uint8_t *bytes = writer->bytes.items;
  *size = writer->bytes.n;
  *writer = (struct gcov_writer){ 0 };
  return bytes;
}
