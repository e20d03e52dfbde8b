/* Files that gzip, zstd or xz compressed.  */

#ifndef GCOV_IO_SUPPORT_DECOMPRESS_H
#define GCOV_IO_SUPPORT_DECOMPRESS_H

#include "gcov-io/support/diag.h"

enum compression
{
  COMPRESSION_NONE,
  COMPRESSION_GZIP,
  COMPRESSION_ZSTD,
  COMPRESSION_XZ
};

enum
{
  COMPRESSION_MAGIC_SIZE = 6 /* How many bytes compression_of looks at.  */
};

/* Return the compression of a file that begins with the SIZE bytes of HEAD. */
enum compression compression_of (const uint8_t *head, size_t size);

/* The two buffers of a decompressor.  Each step moves past what it used.  */
struct decompress_buffers
{
  const uint8_t *in;
  size_t in_size;
  uint8_t *out;
  size_t out_size;
};

struct decompressor;

/* Return a decompressor for KIND, which is not COMPRESSION_NONE.  */
struct decompressor *decompressor_new (enum compression kind);
void decompressor_free (struct decompressor *decompressor);

/* Decompress until the input of BUFFERS is used up or its output is full.
   Files that were joined end to end count as one.  */
bool decompressor_step (struct decompressor *decompressor,
                        struct decompress_buffers *buffers, struct diag *diag);

/* Fail unless the input so far ends where a compressed file may end.  */
bool decompressor_check_end (const struct decompressor *decompressor,
                             struct diag *diag);

/* Return the SIZE bytes of the compressed file DATA decompressed, and set
   *RESULT_SIZE.  The caller frees the result.  Return NULL if the file is
   damaged or holds more than LIMIT bytes.  */
uint8_t *decompress_all (const uint8_t *data, size_t size, size_t limit,
                         size_t *result_size, struct diag *diag);

#endif
