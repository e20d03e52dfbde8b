/* Bounded reading of bytes in memory.  */

#include "config.h"

#include "gcov-io/support/cursor.h"

#include <inttypes.h>

struct cursor
cursor_over (const void *data, size_t size, uint64_t file_offset)
{
  return (struct cursor){ .data = data ? data : "",
                          .size = size,
                          .file_offset = file_offset };
}

bool
cursor_bytes (struct cursor *in, uint64_t size, const uint8_t **bytes,
              struct diag *diag)
{
  if (size > cursor_left (in))
    {
      diag_error_at (diag, cursor_offset (in),
                     "%" PRIu64
                     " bytes are needed but %zu remain; the file is "
                     "cut or corrupt",
                     size, cursor_left (in));
      return false;
    }
  *bytes = in->data + in->position;
  in->position += size;
  return true;
}

bool
cursor_skip (struct cursor *in, uint64_t size, struct diag *diag)
{
  const uint8_t *bytes;
  return cursor_bytes (in, size, &bytes, diag);
}

bool
cursor_part (struct cursor *in, uint64_t size, struct cursor *part,
             struct diag *diag)
{
  const uint8_t *bytes;
  uint64_t file_offset = cursor_offset (in);
  if (!cursor_bytes (in, size, &bytes, diag))
    return false;
  *part = (struct cursor){ bytes, size, 0, file_offset, in->big_endian };
  return true;
}

bool
cursor_u8 (struct cursor *in, uint8_t *value, struct diag *diag)
{
  const uint8_t *bytes;
  if (!cursor_bytes (in, sizeof *value, &bytes, diag))
    return false;
  *value = *bytes;
  return true;
}

bool
cursor_u16 (struct cursor *in, uint16_t *value, struct diag *diag)
{
  const uint8_t *bytes;
  if (!cursor_bytes (in, sizeof *value, &bytes, diag))
    return false;
  *value = in->big_endian ? __builtin_bswap16 (load_le16 (bytes))
                          : load_le16 (bytes);
  return true;
}

bool
cursor_u32 (struct cursor *in, uint32_t *value, struct diag *diag)
{
  const uint8_t *bytes;
  if (!cursor_bytes (in, sizeof *value, &bytes, diag))
    return false;
  *value = in->big_endian ? __builtin_bswap32 (load_le32 (bytes))
                          : load_le32 (bytes);
  return true;
}

bool
cursor_u64 (struct cursor *in, uint64_t *value, struct diag *diag)
{
  const uint8_t *bytes;
  if (!cursor_bytes (in, sizeof *value, &bytes, diag))
    return false;
  *value = in->big_endian ? __builtin_bswap64 (load_le64 (bytes))
                          : load_le64 (bytes);
  return true;
}

bool
cursor_uleb128 (struct cursor *in, uint64_t *value)
{
  *value = 0;
  for (unsigned shift = 0; cursor_left (in) && shift < 64; shift += 7)
    {
      uint8_t byte = in->data[in->position++];
      *value |= (uint64_t)(byte & 0x7f) << shift;
      if (!(byte & 0x80))
        return true;
    }
  return false;
}
