/* Split the data of a perf.data into records, and unpack compressed ones.  */

#include "config.h"

#include "etm2gcda/capture/perf/records.h"

#include <inttypes.h>
#include <string.h>

enum
{
  PLAIN_CAPACITY = 256 << 10,
  /* The limit for simpleperf's own records.  Others cannot exceed 64 KiB.  */
  RECORD_SIZE_MAX = 64 << 20
};

void
perf_records_fini (struct perf_records *records)
{
  ZSTD_freeDCtx (records->zstd);
  free (records->plain);
}

/* Fill in RECORD's type and flags from the header at BYTES, which lies at
   FILE_OFFSET, and set *SIZE to that of the whole record.  */
static bool
parse_header (const struct perf_records *records, const uint8_t *bytes,
              uint64_t file_offset, struct perf_record *record, size_t *size,
              struct diag *diag)
{
  record->type = load_le32 (bytes);
  record->misc = load_le16 (bytes + 4);
  *size = load_le16 (bytes + 6);
  if (records->big_endian)
    {
      record->type = __builtin_bswap32 (record->type);
      record->misc = __builtin_bswap16 (record->misc);
      *size = __builtin_bswap16 ((uint16_t)*size);
    }
  if (record->type >= RECORD_SIMPLEPERF_FIRST)
    *size |= (size_t)record->misc << 16;
  if (record->type && *size >= RECORD_HEADER_SIZE && *size <= RECORD_SIZE_MAX)
    return true;
  return diag_error_at (diag, file_offset,
                        "no record has type %" PRIu32
                        " and %zu bytes; the file "
                        "is corrupt, so copy or record it again",
                        record->type, *size);
}

static void
set_body (const struct perf_records *records, struct perf_record *record,
          const uint8_t *bytes, size_t size, uint64_t file_offset)
{
  record->body = (struct cursor){ .data = bytes + RECORD_HEADER_SIZE,
                                  .size = size - RECORD_HEADER_SIZE,
                                  .file_offset = file_offset,
                                  .big_endian = records->big_endian };
}

/* Read the next record as it stands in the file.  */
static bool
next_stored (struct perf_records *records, struct perf_record *record,
             struct diag *diag)
{
  struct input *in = records->in;
  const uint8_t *bytes;
  size_t available, size = RECORD_HEADER_SIZE;
  record->type = 0;
  if (in->offset >= records->end || records->is_cut)
    return true;
  if (!input_peek (in, size, &bytes, &available, diag))
    return false;
  if (available >= size
      && !(parse_header (records, bytes, in->offset, record, &size, diag)
           && input_peek (in, size, &bytes, &available, diag)))
    return false;
  if (available < size)
    {
      record->type = 0;
      records->is_cut = available > 0 || records->end != UINT64_MAX;
      return true;
    }
  if (size > records->end - in->offset)
    return diag_error_at (
        diag, in->offset,
        "a record runs past the end of the data; the file is "
        "corrupt, so copy or record it again");
  set_body (records, record, bytes, size, in->offset + RECORD_HEADER_SIZE);
  input_consume (in, size);
  return true;
}

static bool
unpack_more (struct perf_records *records, struct diag *diag)
{
  size_t held = records->plain_end - records->plain_start;
  memmove (records->plain, records->plain + records->plain_start, held);
  ZSTD_outBuffer out = { records->plain, PLAIN_CAPACITY, held };
  size_t result
      = ZSTD_decompressStream (records->zstd, &out, &records->packed);
  if (ZSTD_isError (result))
    return diag_error_at (
        diag, records->packed_offset,
        "a compressed record is corrupt (%s); copy or record "
        "the file again",
        ZSTD_getErrorName (result));
  records->plain_start = 0;
  records->plain_end = out.pos;
  records->may_hold_more = out.pos == out.size;
  return true;
}

/* Read the next record out of the compressed ones so far, if it is whole.  */
static bool
next_unpacked (struct perf_records *records, struct perf_record *record,
               struct diag *diag)
{
  for (;;)
    {
      const uint8_t *bytes = records->plain + records->plain_start;
      size_t held = records->plain_end - records->plain_start;
      size_t size = RECORD_HEADER_SIZE;
      if (held >= size
          && !parse_header (records, bytes, records->packed_offset, record,
                            &size, diag))
        return false;
      if (held >= size
          && (size > PLAIN_CAPACITY || record->type == RECORD_AUXTRACE
              || record->type == RECORD_TRACING_DATA))
        break;
      if (held >= size)
        {
          set_body (records, record, bytes, size, records->packed_offset);
          records->plain_start += size;
          return true;
        }
      if (held == PLAIN_CAPACITY)
        break;
      record->type = 0;
      if (records->packed.pos == records->packed.size
          && !records->may_hold_more)
        return true;
      if (!unpack_more (records, diag))
        return false;
    }
  return diag_error_at (
      diag, records->packed_offset,
      "a compressed record holds one that cannot be there; the "
      "file is corrupt, so copy or record it again");
}

static bool
take_packed (struct perf_records *records, struct perf_record *record,
             struct diag *diag)
{
  const uint8_t *bytes;
  uint64_t size = cursor_left (&record->body);
  records->packed_offset = record->body.file_offset;
  /* The newer type is padded, so it states the size of its data.  */
  if ((record->type == RECORD_COMPRESSED2
       && !cursor_u64 (&record->body, &size, diag))
      || !cursor_bytes (&record->body, size, &bytes, diag))
    return false;
  records->packed = (ZSTD_inBuffer){ bytes, size, 0 };
  if (!records->zstd)
    {
      records->plain = xmalloc (PLAIN_CAPACITY);
      if (!(records->zstd = ZSTD_createDCtx ()))
        xalloc_die ();
    }
  return true;
}

bool
perf_records_next (struct perf_records *records, struct perf_record *record,
                   struct diag *diag)
{
  for (;;)
    {
      if (records->zstd && !next_unpacked (records, record, diag))
        return false;
      if (records->zstd && record->type)
        return true;
      if (!next_stored (records, record, diag))
        return false;
      if (record->type == 0 && records->plain_start < records->plain_end)
        records->is_cut = true;
      if (record->type != RECORD_COMPRESSED
          && record->type != RECORD_COMPRESSED2)
        return true;
      if (!take_packed (records, record, diag))
        return false;
    }
}
