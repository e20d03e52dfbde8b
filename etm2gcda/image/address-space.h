/* Which image lies at which address while a program runs.  */

#ifndef ETM2GCDA_IMAGE_ADDRESS_SPACE_H
#define ETM2GCDA_IMAGE_ADDRESS_SPACE_H

#include "etm2gcda/image/image.h"

/* The load addresses [LOAD_START, LOAD_END) show IMAGE, which is borrowed
   and may be missing.  A link address is a load address less BIAS.  */
struct mapping
{
  uint64_t load_start, load_end, bias;
  const struct image *image;
};

/* All zeros is an empty space.  */
struct address_space
{
  VEC (struct mapping) mappings; /* Ascending and disjoint.  */
  /* This space is consulted for addresses that MAPPINGS lack, such as the
     kernel's.  It is borrowed, and may be NULL.  */
  const struct address_space *below;
  /* The user left this process out: its trace is neither counted nor
     reported as unmapped.  Such a space maps nothing.  */
  bool ignored;
};

void address_space_fini (struct address_space *space);

/* Add MAPPING to SPACE, in place of whatever it overlaps.  */
void address_space_map (struct address_space *space, struct mapping mapping);

/* Map each segment of IMAGE at its link address plus BIAS.  */
void address_space_map_image (struct address_space *space,
                              const struct image *image, uint64_t bias);

/* Return where segment INDEX of IMAGE lies, if that is loaded at BIAS.  */
struct mapping mapping_of_segment (const struct image *image, size_t index,
                                   uint64_t bias);

/* Return the mapping that holds LOAD_ADDR, or NULL.  It is borrowed until
   SPACE changes.  */
const struct mapping *address_space_find (const struct address_space *space,
                                          uint64_t load_addr);

/* Act as address_space_find, but do not look below SPACE.  */
const struct mapping *
address_space_find_own (const struct address_space *space, uint64_t load_addr);

/* Return the bytes at LOAD_ADDR and set *SIZE to how many follow in their
   mapping, or return NULL.  Set *MAPPING as address_space_find would.  */
const uint8_t *address_space_bytes (const struct address_space *space,
                                    uint64_t load_addr, size_t *size,
                                    const struct mapping **mapping);

/* What a trace says of the code that is running.  */
struct trace_context
{
  uint32_t context_id, vmid;
  bool has_context_id, has_vmid;
  uint8_t exception_level;
  bool non_secure;
};

/* The memory behind a fragment of trace.  Embed it in a larger struct to
   give SELECT more to go on.  */
struct memory_view
{
  /* Return the space of CONTEXT at the trace's TIMESTAMP, which is 0 until
     the fragment has given one.  *VALID_UNTIL is UINT64_MAX on entry; lower
     it to be asked again from that timestamp on.  The decoder caches by the
     space's address: return the same pointer for the same maps, and never
     change a space that was returned.  If this is NULL, SPACE serves every
     context.

     Several threads may call this at once.  It may take a lock and build new
     spaces, as perf's does, so a process must not fork while another of its
     threads may be in here.  */
  const struct address_space *(*select) (const struct memory_view *view,
                                         const struct trace_context *context,
                                         uint64_t timestamp,
                                         uint64_t *valid_until);
  const struct address_space *space;
};

/* Return VIEW's space for CONTEXT at TIMESTAMP, and set *VALID_UNTIL.  */
const struct address_space *
memory_view_select (const struct memory_view *view,
                    const struct trace_context *context, uint64_t timestamp,
                    uint64_t *valid_until);

#endif
