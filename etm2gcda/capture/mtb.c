/* Read the dump of a Micro Trace Buffer.

   The buffer is a ring in SRAM, of a size that is a power of two, and aligned
   to that size.  Its POSITION register points to where the next record goes,
   and only the bits of that pointer below the ring's size ever change.  */

#include "config.h"

#include "etm2gcda/capture/mtb.h"

#include <inttypes.h>

#include "etm2gcda/capture/code-address.h"
#include "gcov-io/support/cursor.h"
#include "gcov-io/support/phrase.h"

enum
{
  /* No Cortex-M has more SRAM than this, and a dump is held in memory.  */
  DUMP_MAX = 64 << 20,
  RING_MIN = 16 /* The size of the ring if MASK is 0.  */
};

static const uint32_t ring_regs = 1U << REG_POSITION | 1U << REG_MASTER;

bool
mtb_is_ring (const struct capture_options *options)
{
  return options->stated_regs & ring_regs;
}

/* Where a ring and its records lie.  All the fields are in bytes.  */
struct ring
{
  uint64_t size;
  uint64_t start; /* The ring's offset from the SRAM's base.  */
  uint64_t next;  /* The offset in it at which the next record would go.  */
  bool has_wrapped;
};

static bool
describe_ring (const struct capture_options *options, struct ring *ring,
               struct diag *diag)
{
  uint32_t position = options->regs[REG_POSITION];
  uint64_t pointer = position - position % MTB_RECORD_SIZE;
  ring->size = (uint64_t)RING_MIN << (options->regs[REG_MASTER] & MASTER_MASK);
  ring->next = pointer % ring->size;
  ring->start = pointer - ring->next;
  ring->has_wrapped = position & POSITION_WRAP;
  if ((options->stated_regs & ring_regs) != ring_regs)
    return diag_error (diag, "an MTB's ring needs both --reg=POSITION=VALUE "
                             "and --reg=MASTER=VALUE; records that are "
                             "oldest first need neither");
  return ring->has_wrapped || ring->next
         || diag_error (
             diag,
             "POSITION=0x%" PRIx32 " says that the MTB is empty; "
             "check that MASTER had bit 31 set while the program ran",
             position);
}

bool
mtb_read_ring (struct capture *capture, struct input *in,
               struct unwrapper *unwrapper, struct diag *diag)
{
  struct ring ring;
  const uint8_t *bytes;
  size_t size;
  if (!describe_ring (capture->options, &ring, diag)
      || !input_peek (in, DUMP_MAX + 1, &bytes, &size, diag))
    return false;
  capture->report.bytes_read += size;

  /* A dump that is larger than the ring is taken to start at the base.  */
  uint64_t start = size > ring.size ? ring.start : 0;
  if (size > DUMP_MAX
      || start + (ring.has_wrapped ? ring.size : ring.next) > size)
    return diag_error (diag,
                       "by POSITION and MASTER the MTB's ring has %s, from "
                       "offset 0x%" PRIx64 " of its SRAM, but the file has "
                       "%s%s; dump just the ring",
                       counted (ring.size, "byte").text, ring.start,
                       size > DUMP_MAX ? "over " : "",
                       counted (MIN (size, DUMP_MAX), "byte").text);
  bytes += start;
  if (!ring.has_wrapped)
    return unwrapper->write (unwrapper, bytes, ring.next, diag);
  diag_note (diag, "the MTB's ring has wrapped, so it shows only the last %s",
             counted (ring.size / MTB_RECORD_SIZE, "record").text);
  return unwrapper->write (unwrapper, bytes + ring.next, ring.size - ring.next,
                           diag)
         && unwrapper->write (unwrapper, bytes, ring.next, diag);
}

bool
mtb_detect (const struct address_space *space, const uint8_t *head,
            size_t size)
{
  size_t n_records = 0, n_in_code = 0;
  for (; size >= MTB_RECORD_SIZE;
       head += MTB_RECORD_SIZE, size -= MTB_RECORD_SIZE)
    if (load_le64 (head))
      {
        n_records++;
        n_in_code += code_address_is_in (space, load_le32 (head))
                     && code_address_is_in (space, load_le32 (head + 4));
      }
  return n_in_code * 2 > n_records;
}
