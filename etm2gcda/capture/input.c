/* Buffered reading of a file or a pipe, with look-ahead.  */

#include "config.h"

#include "etm2gcda/capture/input.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum
{
  /* Small enough that the bytes are still in the cache when they are used.  */
  READ_SIZE = 128 << 10,
  PIPE_SIZE = 1 << 20,
  PAGE = 4096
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
  *in = (struct input){ .path = path };
  in->fd = strcmp (path, "-") == 0 ? dup (STDIN_FILENO)
                                   : open (path, O_RDONLY | O_CLOEXEC);
  if (in->fd < 0 || fstat (in->fd, &status) != 0)
    {
      diag_error_in (diag, path, "%s", strerror (errno));
      input_fini (in);
      return false;
    }
  in->seekable = S_ISREG (status.st_mode) && lseek (in->fd, 0, SEEK_CUR) == 0;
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
  free (in->buffer);
  *in = (struct input){ .fd = -1 };
}

bool
input_peek (struct input *in, size_t wanted, const uint8_t **bytes,
            size_t *size, struct diag *diag)
{
  while (in->end - in->start < wanted)
    {
      make_room (in);
      ssize_t got = TEMP_FAILURE_RETRY (
          read (in->fd, in->buffer + in->end, READ_SIZE));
      if (got < 0)
        {
          diag_error_in (diag, in->path, "%s", strerror (errno));
          return false;
        }
      if (got == 0)
        break;
      in->end += (size_t)got;
      if (in->progress)
        in->progress (in->progress_data, in);
    }
  *bytes = in->buffer + in->start;
  *size = in->end - in->start;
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
      in->offset = file_offset;
      return true;
    }
  if (!forward)
    return diag_error_at (
        diag, file_offset,
        "a pipe cannot go back here; save the input to a file");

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
