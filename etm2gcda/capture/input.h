/* Buffered reading of a file or a pipe, with look-ahead.  */

#ifndef ETM2GCDA_CAPTURE_INPUT_H
#define ETM2GCDA_CAPTURE_INPUT_H

#include "gcov-io/support/diag.h"

/* What the program wants from the reading of a live input.  Either function
   may be NULL.  */
struct input_watcher
{
  /* Called by input_checkpoint every PERIOD_MS, while the input is live.  */
  bool (*checkpoint) (void *data, struct diag *diag);
  uint64_t period_ms;
  /* Called often while the input is live.  Once it has returned true, the
     input ends with the bytes that are already on their way.  */
  bool (*should_stop) (void *data);
  void *data;
};

struct input
{
  const char *path; /* The path is borrowed.  */
  int fd;
  bool seekable;
  /* It is a pipe, a socket or a device, whose bytes may be slow to come.  */
  bool is_live;
  uint64_t size;   /* The size of a seekable file; else 0.  */
  uint64_t offset; /* The offset of the next byte to be consumed.  */
  /* If not NULL, called after each read from the system.  */
  void (*progress) (void *data, const struct input *in);
  void *progress_data;
  struct input_watcher watcher; /* The caller may set this.  */

  /* The rest is private.  BUFFER[START..END) is read but not consumed.  */
  uint8_t *buffer;
  size_t start, end, capacity;
  struct input_unpacker *unpacker; /* NULL unless the file is compressed.  */
  bool has_ended;
  bool has_news; /* Bytes have come since the last pause for idleness.  */
  /* The times, in milliseconds on the monotonic clock, when the next
     checkpoint is due, when the stop was asked for, and when bytes last came.
     Each is 0 if there is none.  */
  uint64_t checkpoint_ms, stop_ms, arrival_ms;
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

/* Act as input_peek, but do not let a live input hold the reader up.  If it
   has gone idle, or a checkpoint is due, set *PAUSED and give what has come so
   far, even if that is nothing.  The reader should then pass all that it can
   to its sink, and call input_checkpoint.  */
bool input_peek_or_pause (struct input *in, size_t wanted,
                          const uint8_t **bytes, size_t *size, bool *paused,
                          struct diag *diag);

/* Tell IN's watcher that the sink has all that came, if a checkpoint is
   due.  */
bool input_checkpoint (struct input *in, struct diag *diag);

/* If IN, of which nothing has been consumed, is compressed, make it give the
   decompressed bytes.  It is then not seekable.  */
bool input_decompress (struct input *in, struct diag *diag);

/* Consume SIZE bytes of those that the last peek showed.  */
void input_consume (struct input *in, size_t size);

/* Go to FILE_OFFSET.  A pipe can only go forward.  */
bool input_seek (struct input *in, uint64_t file_offset, struct diag *diag);

#endif
