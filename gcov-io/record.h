/* Words, strings and tagged records: what all of GCC's profile files are
   made of.  */

#ifndef GCOV_IO_RECORD_H
#define GCOV_IO_RECORD_H

#include "gcov-io/support/cursor.h"

#define GCOV_NOTE_MAGIC 0x67636e6fU /* "gcno".  */
#define GCOV_DATA_MAGIC 0x67636461U /* "gcda".  */

enum
{
  GCOV_WORD_SIZE = 4,
  GCOV_COUNTER_SIZE = 8
};

/* A place in a file, or in one of its records.  */
struct gcov_reader
{
  struct cursor in;
  bool counts_bytes; /* See gcov_version_counts_bytes.  */
};

struct gcov_record
{
  uint64_t offset; /* Where the tag lies in the file.  */
  uint32_t tag;
  uint32_t length; /* This is as written, in the file's unit.  */
  struct gcov_reader payload;
};

/* The list that gcov_read_words takes.  */
#define GCOV_WORDS(...) ((uint32_t *const[]){ __VA_ARGS__, NULL })

/* Return how many bytes the string TEXT takes, with its length.  */
size_t gcov_string_size (const char *text, bool counts_bytes);

/* Start *READER on the SIZE bytes of DATA, counting in words, and read
   MAGIC, which sets the byte order.  */
bool gcov_reader_init (struct gcov_reader *reader, const void *data,
                       size_t size, uint32_t magic, struct diag *diag);

static inline size_t
gcov_reader_left (const struct gcov_reader *reader)
{
  return cursor_left (&reader->in);
}

/* Each of these reads from READER and moves on, or fails.  A 64-bit value is
   two words, the low one first, in either byte order.  */
bool gcov_read_u32 (struct gcov_reader *reader, uint32_t *value,
                    struct diag *diag);
bool gcov_read_u64 (struct gcov_reader *reader, uint64_t *value,
                    struct diag *diag);

/* *TEXT is borrowed from the file's bytes.  It is NULL for the null string,
   which has length 0.  */
bool gcov_read_string (struct gcov_reader *reader, const char **text,
                       struct diag *diag);

/* Read a run of words into VALUES, a list of pointers that ends with NULL. */
bool gcov_read_words (struct gcov_reader *reader, uint32_t *const *values,
                      struct diag *diag);

/* Read the version word of a notes or data file, which sets the unit of
   lengths, then the stamp, and the checksum if that version has one.  */
bool gcov_read_unit_header (struct gcov_reader *reader, uint32_t *version,
                            uint32_t *stamp, uint32_t *checksum,
                            struct diag *diag);

/* Read a whole record.  A tag of 0 is the end mark, which has no length.
   Counters with a negated length, all zeros, have an empty payload.  */
bool gcov_read_record (struct gcov_reader *reader, struct gcov_record *record,
                       struct diag *diag);

/* After the end mark of a notes or data file, pass the length of 0 that Clang
   gives that mark, if it is all that is left.  */
void gcov_read_end_padding (struct gcov_reader *reader);

/* A file being made in memory.  All zeros is an empty one that is
   little-endian and counts in words.  */
struct gcov_writer
{
  VEC (uint8_t) bytes;
  bool big_endian, counts_bytes;
};

void gcov_write_u32 (struct gcov_writer *writer, uint32_t value);
void gcov_write_u64 (struct gcov_writer *writer, uint64_t value);

/* Write MAGIC and what gcov_read_unit_header reads, and set the unit of
   lengths that VERSION has.  */
void gcov_write_unit_header (struct gcov_writer *writer, uint32_t magic,
                             uint32_t version, uint32_t stamp,
                             uint32_t checksum);

/* Write TEXT with its length.  TEXT may be NULL, for the null string.  */
void gcov_write_string (struct gcov_writer *writer, const char *text);

/* Open a record of TAG.  Give the result to gcov_end_record after the
   payload.  */
size_t gcov_begin_record (struct gcov_writer *writer, uint32_t tag);
void gcov_end_record (struct gcov_writer *writer, size_t start);

/* Write a record of TAG that holds the one word VALUE.  */
void gcov_write_word_record (struct gcov_writer *writer, uint32_t tag,
                             uint32_t value);

/* Return WRITER's bytes, which the caller frees, and set *SIZE.  */
uint8_t *gcov_writer_finish (struct gcov_writer *writer, size_t *size);

#endif
