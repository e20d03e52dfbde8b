/* The sync sequences by which the protocols are told apart.  */

#include "config.h"

#include "etm2gcda/capture/syncs.h"

#include <stdbool.h>
#include <string.h>

/* Return whether N_ZEROS zeros come just before BYTES[AT].  */
static bool
follows_zeros (const uint8_t *bytes, size_t at, size_t n_zeros)
{
  if (at < n_zeros)
    return false;
  for (size_t i = 1; i <= n_zeros; i++)
    if (bytes[at - i])
      return false;
  return true;
}

size_t
syncs_find (const uint8_t *bytes, size_t size, size_t n_zeros)
{
  for (size_t at = n_zeros; at < size; at++)
    {
      const uint8_t *end = memchr (bytes + at, SYNC_END, size - at);
      if (!end)
        break;
      at = (size_t)(end - bytes);
      if (follows_zeros (bytes, at, n_zeros))
        return at + 1;
    }
  return 0;
}

void
syncs_count (const uint8_t *bytes, size_t size, struct sync_census *census)
{
  size_t at = 0, step;
  while (at < size
         && (step = syncs_find (bytes + at, size - at, SHORT_SYNC_ZEROS)))
    {
      at += step;
      census->all++;
      if (at == size)
        break;
      census->with_isync += bytes[at] == ISYNC_HEADER;
      census->with_info += bytes[at] == TRACE_INFO_HEADER
                           && follows_zeros (bytes, at - 1, LONG_SYNC_ZEROS);
    }
}
