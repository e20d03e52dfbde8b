/* Buffered reading of a file or a pipe, with look-ahead.  */

#include "config.h"

#include "etm2gcda/capture/input.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gcov-io/support/clock.h"
#include "gcov-io/support/decompress.h"

enum
{
  /* Small enough that the bytes are still in the cache when they are used.  */
  READ_SIZE = 128 << 10,
  PIPE_SIZE = 1 << 20,
  PAGE = 4096,
  /* How often a wait for a live input is broken to look at the watcher.  */
  POLL_MS = 50,
  /* A live input that has sent nothing for this long is idle.  */
  IDLE_MS = 250,
  /* How long a live input is still read after a request to stop, at most.
     Ctrl-C reaches its writer too, which may have buffers to empty.  */
  DRAIN_MS = 500
};

/* The compressed side of an input.  */
struct input_unpacker
{
  struct decompressor *decompressor;
  struct decompress_buffers buffers; /* Its input lies in PACKED.  */
  uint8_t *packed; /* It has room for READ_SIZE bytes or more.  */
};

/* Make room in IN's buffer for a read.  The kernel copies several times faster
   on some processors if the target lies in its page as the source does.  */
static void
make_room (struct input *in)
{
  size_t held = in->end - in->start, start = in->offset % PAGE;
  uint8_t *buffer = in->buffer;
  if (start + held + READ_SIZE > in->capacity)
    {
      in->capacity = 2 * (PAGE + held) + READ_SIZE;
      buffer = xcalloc_aligned (in->capacity, 1);
    }
  if (held && buffer + start != in->buffer + in->start)
    memmove (buffer + start, in->buffer + in->start, held);
  if (buffer != in->buffer)
    free (in->buffer);
  in->buffer = buffer;
  in->start = start;
  in->end = start + held;
}

bool
input_init (struct input *in, const char *path, struct diag *diag)
{
  struct stat status;
  /* Without O_NONBLOCK, opening a FIFO would wait for its writer.  */
  int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
  *in = (struct input){ .path = path };
  in->fd = strcmp (path, "-") == 0 ? dup (STDIN_FILENO) : open (path, flags);
  if (in->fd < 0 || fstat (in->fd, &status) != 0)
    {
      diag_error_in (diag, path, "%s", strerror (errno));
      input_fini (in);
      return false;
    }
  in->seekable = S_ISREG (status.st_mode) && lseek (in->fd, 0, SEEK_CUR) == 0;
  in->is_live = !S_ISREG (status.st_mode) && !S_ISDIR (status.st_mode);
  in->size = in->seekable ? (uint64_t)status.st_size : 0;
#ifdef F_SETPIPE_SZ
  /* A larger pipe only saves context switches, so a refusal is harmless.  */
  if (S_ISFIFO (status.st_mode))
    fcntl (in->fd, F_SETPIPE_SZ, PIPE_SIZE);
#endif
  make_room (in);
  return true;
}

void
input_fini (struct input *in)
{
  if (in->fd >= 0)
    close (in->fd);
  if (in->unpacker)
    {
      decompressor_free (in->unpacker->decompressor);
      free (in->unpacker->packed);
      free (in->unpacker);
    }
  free (in->buffer);
  *in = (struct input){ .fd = -1 };
}

static bool
is_checkpoint_due (struct input *in, uint64_t now)
{
  if (!in->is_live || !in->watcher.checkpoint)
    return false;
  if (!in->checkpoint_ms)
    in->checkpoint_ms = now + in->watcher.period_ms;
  return now >= in->checkpoint_ms;
}

/* Wait until the live input IN can be read, and return true.  Return false if
   it is to end first, or if PAUSED is not NULL and is set instead.  */
static bool
await_bytes (struct input *in, bool *paused)
{
  const struct input_watcher *watcher = &in->watcher;
  struct pollfd watch = { .fd = in->fd, .events = POLLIN };
  for (;;)
    {
      uint64_t now = clock_ms ();
      if (!in->stop_ms && watcher->should_stop
          && watcher->should_stop (watcher->data))
        in->stop_ms = now;
      if (in->stop_ms)
        {
          in->has_ended = now - in->stop_ms >= DRAIN_MS
                          || poll (&watch, 1, IDLE_MS) <= 0;
          return !in->has_ended;
        }
      if (paused && is_checkpoint_due (in, now))
        break;
      if (poll (&watch, 1, POLL_MS) > 0)
        return true;
      if (paused && in->has_news && now - in->arrival_ms >= IDLE_MS)
        {
          in->has_news = false;
          break;
        }
    }
  *paused = true;
  return false;
}

/* Read up to READ_SIZE bytes of IN's file into BUFFER, and set *SIZE to their
   number.  That is 0 at the end, at a pause, or if the read must be tried
   again.  */
static bool
read_file (struct input *in, uint8_t *buffer, size_t *size, bool *paused,
           struct diag *diag)
{
  *size = 0;
  if (in->is_live && !await_bytes (in, paused))
    return true;
  ssize_t got = read (in->fd, buffer, READ_SIZE);
  if (got < 0)
    return errno == EINTR || errno == EAGAIN
           || diag_error_in (diag, in->path, "%s", strerror (errno));
  *size = (size_t)got;
  in->has_ended = got == 0;
  in->has_news = in->is_live;
  in->arrival_ms = in->is_live ? clock_ms () : 0;
  return true;
}

/* Act as read_file, but give the bytes of a compressed file decompressed.  */
static bool
read_packed (struct input *in, uint8_t *buffer, size_t *size, bool *paused,
             struct diag *diag)
{
  struct input_unpacker *unpacker = in->unpacker;
  struct decompress_buffers *buffers = &unpacker->buffers;
  buffers->out = buffer;
  buffers->out_size = READ_SIZE;
  if (!decompressor_step (unpacker->decompressor, buffers, diag))
    return false;
  *size = READ_SIZE - buffers->out_size;
  if (*size)
    return true;
  buffers->in = unpacker->packed;
  return read_file (in, unpacker->packed, &buffers->in_size, paused, diag)
         && (!in->has_ended || in->stop_ms
             || decompressor_check_end (unpacker->decompressor, diag));
}

bool
input_peek_or_pause (struct input *in, size_t wanted, const uint8_t **bytes,
                     size_t *size, bool *paused, struct diag *diag)
{
  if (paused)
    *paused = false;
  while (in->end - in->start < wanted && !in->has_ended
         && !(paused && *paused))
    {
      size_t got;
      make_room (in);
      if (!(in->unpacker ? read_packed : read_file) (in, in->buffer + in->end,
                                                     &got, paused, diag))
        return false;
      in->end += got;
      if (got && in->progress)
        in->progress (in->progress_data, in);
    }
  *bytes = in->buffer + in->start;
  *size = in->end - in->start;
  return true;
}

bool
input_peek (struct input *in, size_t wanted, const uint8_t **bytes,
            size_t *size, struct diag *diag)
{
  return input_peek_or_pause (in, wanted, bytes, size, NULL, diag);
}

bool
input_checkpoint (struct input *in, struct diag *diag)
{
  if (!is_checkpoint_due (in, clock_ms ()))
    return true;
  /* The next period starts afterwards, so that slow outputs cannot starve the
     reading.  */
  in->checkpoint_ms = 0;
  return in->watcher.checkpoint (in->watcher.data, diag);
}

bool
input_decompress (struct input *in, struct diag *diag)
{
  const uint8_t *head;
  size_t size;
  if (!input_peek (in, COMPRESSION_MAGIC_SIZE, &head, &size, diag))
    return false;
  enum compression kind = compression_of (head, size);
  if (kind == COMPRESSION_NONE)
    return true;

  in->unpacker = xmalloc (sizeof *in->unpacker);
  *in->unpacker
      = (struct input_unpacker){ .decompressor = decompressor_new (kind),
                                 .buffers = { .in = head, .in_size = size },
                                 .packed = in->buffer };
  in->buffer = NULL;
  in->size = in->start = in->end = in->capacity = 0;
  in->seekable = in->has_ended = false;
  make_room (in);
  return true;
}

void
input_consume (struct input *in, size_t size)
{
  assert (size <= in->end - in->start);
  in->start += size;
  in->offset += size;
}

bool
input_seek (struct input *in, uint64_t file_offset, struct diag *diag)
{
  bool forward = file_offset >= in->offset;
  if (in->seekable
      && !(forward && file_offset - in->offset <= in->end - in->start))
    {
      if (file_offset > in->size)
        return diag_error_at (diag, file_offset,
                              "past the end; the file is cut or corrupt");
      if (lseek (in->fd, (off_t)file_offset, SEEK_SET) < 0)
        return diag_error_in (diag, in->path, "%s", strerror (errno));
      in->start = in->end = 0;
      in->has_ended = false;
      in->offset = file_offset;
      return true;
    }
  if (!forward)
    return diag_error_at (
        diag, file_offset, "%s",
        in->unpacker
            ? "a compressed file cannot be read backwards; decompress it first"
            : "a pipe cannot go back here; save the input to a file");

  while (in->offset < file_offset)
    {
      const uint8_t *bytes;
      size_t size;
      if (!input_peek (in, 1, &bytes, &size, diag))
        return false;
      if (size == 0)
        return diag_error_at (diag, file_offset,
                              "past the end; the file is cut or corrupt");
      input_consume (in, MIN (size, file_offset - in->offset));
    }
  return true;
}
