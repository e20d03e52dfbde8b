/* Bounded reading of bytes in memory.  */

#ifndef GCOV_IO_SUPPORT_CURSOR_H
#define GCOV_IO_SUPPORT_CURSOR_H

#include "gcov-io/support/diag.h"

/* Return the little-endian integer at BYTES, which need not be aligned.  */
static inline uint16_t
load_le16 (const uint8_t *bytes)
{
  return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t
load_le32 (const uint8_t *bytes)
{
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16
         | (uint32_t)bytes[3] << 24;
}

static inline uint64_t
load_le64 (const uint8_t *bytes)
{
  return load_le32 (bytes) | (uint64_t)load_le32 (bytes + 4) << 32;
}

/* A place in borrowed bytes.  POSITION never exceeds SIZE.  */
struct cursor
{
  const uint8_t *data;
  size_t size, position;
  uint64_t file_offset; /* Where DATA lies in its file, for messages.  */
  bool big_endian;
};

/* Return a little-endian cursor at the start of the SIZE bytes of DATA,
   which lie at FILE_OFFSET in their file.  */
struct cursor cursor_over (const void *data, size_t size,
                           uint64_t file_offset);

static inline size_t
cursor_left (const struct cursor *in)
{
  return in->size - in->position;
}

static inline uint64_t
cursor_offset (const struct cursor *in)
{
  return in->file_offset + in->position;
}

/* Each of these reads from IN and moves on.  If too few bytes are left it
   fails and does not move.  */
bool cursor_u8 (struct cursor *in, uint8_t *value, struct diag *diag);
bool cursor_u16 (struct cursor *in, uint16_t *value, struct diag *diag);
bool cursor_u32 (struct cursor *in, uint32_t *value, struct diag *diag);
bool cursor_u64 (struct cursor *in, uint64_t *value, struct diag *diag);
bool cursor_skip (struct cursor *in, uint64_t size, struct diag *diag);

/* Read an unsigned LEB128 number.  Return false if it is cut, or longer than
   ten bytes; IN has then moved past what was read.  */
bool cursor_uleb128 (struct cursor *in, uint64_t *value);

/* Point *BYTES at the next SIZE bytes, which stay borrowed.  */
bool cursor_bytes (struct cursor *in, uint64_t size, const uint8_t **bytes,
                   struct diag *diag);

/* Make *PART a cursor over the next SIZE bytes, in IN's byte order.  */
bool cursor_part (struct cursor *in, uint64_t size, struct cursor *part,
                  struct diag *diag);

#endif
