/* Keep the payloads of AUXTRACE records until the records that explain them
   have been read.  */

#include "config.h"

#include "etm2gcda/capture/perf/store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum
{
  RING_SIZE = 32 << 20,
  WINDOW_SIZE = 128 << 10,
  /* This many bytes show whether a payload is compressed.  */
  PIECE_SIZE_MIN = 8
};

void
perf_store_init (struct perf_store *store, struct input *in)
{
  *store = (struct perf_store){ .in = in };
}

void
perf_store_fini (struct perf_store *store)
{
  if (store->progress)
    store->in->progress = store->progress;
  if (store->spill.buffer)
    input_fini (&store->spill);
  free (store->ring);
  free (store->window);
}

static bool
temporary_failed (struct diag *diag)
{
  return diag_error (diag,
                     "cannot keep the input in a temporary file: %s; set "
                     "TMPDIR to a folder with room, or give a file in place "
                     "of the pipe",
                     strerror (errno));
}

/* Open as *FILE a new file that has no name, to stand for IN.  */
static bool
open_temporary (const struct input *in, struct input *file, struct diag *diag)
{
  /* /tmp is often in memory.  */
  const char *folder = getenv ("TMPDIR");
  if (!folder || !*folder)
    folder = access ("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
  char *name = xasprintf ("%s/etm2gcda-XXXXXX", folder);
  *file = (struct input){ .path = in->path,
                          .fd = mkostemp (name, O_CLOEXEC),
                          .seekable = true };
  bool ok = (file->fd >= 0 && unlink (name) == 0) || temporary_failed (diag);
  file->buffer = xgrow (NULL, &file->capacity, 1, 1);
  free (name);
  return ok;
}

/* Move up to LIMIT bytes from IN to the end of FILE.  */
static bool
append (struct input *in, struct input *file, uint64_t limit,
        struct diag *diag)
{
  while (limit)
    {
      const uint8_t *bytes;
      size_t size;
      if (!input_peek (in, 1, &bytes, &size, diag))
        return false;
      if (size == 0)
        break;
      ssize_t written = TEMP_FAILURE_RETRY (
          pwrite (file->fd, bytes, MIN (size, limit), (off_t)file->size));
      if (written <= 0)
        return temporary_failed (diag);
      input_consume (in, (size_t)written);
      file->size += (uint64_t)written;
      limit -= (uint64_t)written;
    }
  return true;
}

bool
perf_store_copy (struct input *in, struct input *copy, struct diag *diag)
{
  return open_temporary (in, copy, diag)
         && append (in, copy, UINT64_MAX, diag);
}

static bool
keep_in_ring (struct perf_store *store, uint64_t wanted, struct diag *diag)
{
  if (!store->ring)
    store->ring = xmalloc (RING_SIZE);
  while (wanted)
    {
      const uint8_t *bytes;
      size_t size, at = store->ring_end % RING_SIZE;
      if (!input_peek (store->in, 1, &bytes, &size, diag))
        return false;
      size = MIN (MIN (size, wanted), RING_SIZE - at);
      if (size == 0)
        break;
      memcpy (store->ring + at, bytes, size);
      input_consume (store->in, size);
      store->ring_end += size;
      wanted -= size;
    }
  return true;
}

bool
perf_store_keep (struct perf_store *store, uint64_t size,
                 struct perf_payload *payload, struct diag *diag)
{
  struct input *in = store->in;
  uint64_t start = in->offset;
  bool ok;
  if (in->seekable)
    {
      if (in->progress)
        store->progress = in->progress;
      in->progress = NULL;
      *payload = (struct perf_payload){ .position = start };
      ok = input_seek (
          in, start + MIN (size, in->size - MIN (start, in->size)), diag);
    }
  else if (size <= RING_SIZE - (store->ring_end - store->ring_start))
    {
      *payload = (struct perf_payload){ store->ring_end, 0, true };
      ok = keep_in_ring (store, size, diag);
    }
  else
    {
      *payload = (struct perf_payload){ .position = store->spill.size };
      ok = (store->spill.buffer || open_temporary (in, &store->spill, diag))
           && append (in, &store->spill, size, diag);
    }
  payload->size = in->offset - start;
  store->held += payload->size;
  return ok;
}

/* Move the window to POSITION.  */
static bool
fill_window (struct perf_store *store, uint64_t position, struct diag *diag)
{
  struct input file = store->in->seekable ? *store->in : store->spill;
  if (!store->window)
    store->window = xmalloc (WINDOW_SIZE);
  ssize_t got = TEMP_FAILURE_RETRY (
      pread (file.fd, store->window, WINDOW_SIZE, (off_t)position));
  if (got <= 0)
    return diag_error_at (diag, position, "%s",
                          got ? strerror (errno) : "the file has shrunk");
  store->window_position = position;
  store->window_size = (size_t)got;

  file.offset = position;
  file.start = file.end = 0;
  if (store->progress)
    store->progress (file.progress_data, &file);
#ifdef FALLOC_FL_PUNCH_HOLE
  /* Give back the disk space of what is done with, where that is possible. */
  if (!store->in->seekable && position)
    fallocate (file.fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0,
               (off_t)position);
#endif
  return true;
}

bool
perf_store_take (struct perf_store *store, struct perf_payload *payload,
                 const uint8_t **bytes, size_t *size, struct diag *diag)
{
  if (payload->in_ring)
    {
      size_t at = payload->position % RING_SIZE;
      *bytes = store->ring + at;
      *size = MIN (payload->size, RING_SIZE - at);
      store->ring_start += *size;
    }
  else
    {
      uint64_t at = payload->position - store->window_position;
      if (at > store->window_size
          || store->window_size - at < MIN (payload->size, PIECE_SIZE_MIN))
        {
          if (!fill_window (store, payload->position, diag))
            return false;
          at = 0;
        }
      *bytes = store->window + at;
      *size = MIN (payload->size, store->window_size - at);
    }
  payload->position += *size;
  payload->size -= *size;
  store->held -= *size;
  return true;
}
