/* Buffered reading of a file or a pipe, with look-ahead.  */

#ifndef ETM2GCDA_CAPTURE_INPUT_H
#define ETM2GCDA_CAPTURE_INPUT_H

#include "gcov-io/support/diag.h"

struct input
{
  const char *path; /* Borrowed.  */
  int fd;
  bool seekable;
  uint64_t size;   /* Of a seekable file.  */
  uint64_t offset; /* Of the next byte to be consumed.  */
  /* If not NULL, called after each read from the system.  */
  void (*progress) (void *data, const struct input *in);
  void *progress_data;

  /* BUFFER[START..END) is read but not consumed.  */
  uint8_t *buffer;
  size_t start, end, capacity;
};

/* Open PATH, or standard input for "-".  */
bool input_init (struct input *in, const char *path, struct diag *diag);
void input_fini (struct input *in);

/* Point *BYTES at what comes next, and set *SIZE to its length: at least
   WANTED, unless the file ends first.  The bytes last until the next peek or
   seek.  The buffer grows only as data arrives, but it grows up to WANTED:
   check a length from a file against a limit first.  */
bool input_peek (struct input *in, size_t wanted, const uint8_t **bytes,
                 size_t *size, struct diag *diag);

/* Consume SIZE bytes of those that the last peek showed.  */
void input_consume (struct input *in, size_t size);

/* Go to FILE_OFFSET.  A pipe can only go forward.  */
bool input_seek (struct input *in, uint64_t file_offset, struct diag *diag);

#endif
