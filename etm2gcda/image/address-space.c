/* Which image lies at which address while a program runs.  */

#include "config.h"

#include "etm2gcda/image/address-space.h"

#include <string.h>

void
address_space_fini (struct address_space *space)
{
  VEC_FINI (&space->mappings);
}

void
address_space_map (struct address_space *space, struct mapping mapping)
{
  if (mapping.load_start >= mapping.load_end)
    return;

  /* MAPPING overlaps the old ones from FIRST up to LAST.  Only the ends of
     the outer two can survive.  */
  size_t first = count_up_to (VEC_KEYS (&space->mappings, load_end),
                              mapping.load_start);
  size_t last = count_up_to (VEC_KEYS (&space->mappings, load_start),
                             mapping.load_end - 1);
  VEC_RESERVE (&space->mappings, space->mappings.n + 2);
  struct mapping *all = space->mappings.items, pieces[3];
  size_t n_pieces = 0;
  if (first < last && all[first].load_start < mapping.load_start)
    {
      pieces[n_pieces] = all[first];
      pieces[n_pieces++].load_end = mapping.load_start;
    }
  pieces[n_pieces++] = mapping;
  if (first < last && all[last - 1].load_end > mapping.load_end)
    {
      pieces[n_pieces] = all[last - 1];
      pieces[n_pieces++].load_start = mapping.load_end;
    }

  memmove (all + first + n_pieces, all + last,
           (space->mappings.n - last) * sizeof *all);
  memcpy (all + first, pieces, n_pieces * sizeof *all);
  space->mappings.n += n_pieces - (last - first);
}

struct mapping
mapping_of_segment (const struct image *image, size_t index, uint64_t bias)
{
  const struct image_segment *segment = &image->segments.items[index];
  uint64_t start = segment->link_addr + bias;
  return (struct mapping){ start + segment->header_size, start + segment->size,
                           bias, image };
}

void
address_space_map_image (struct address_space *space,
                         const struct image *image, uint64_t bias)
{
  for (size_t i = 0; i < image->segments.n; i++)
    address_space_map (space, mapping_of_segment (image, i, bias));
}

const struct mapping *
address_space_find_own (const struct address_space *space, uint64_t load_addr)
{
  size_t above = space ? count_up_to (VEC_KEYS (&space->mappings, load_start),
                                      load_addr)
                       : 0;
  return above && load_addr < space->mappings.items[above - 1].load_end
             ? &space->mappings.items[above - 1]
             : NULL;
}

const struct mapping *
address_space_find (const struct address_space *space, uint64_t load_addr)
{
  for (; space; space = space->below)
    {
      const struct mapping *mapping
          = address_space_find_own (space, load_addr);
      if (mapping)
        return mapping;
    }
  return NULL;
}

const uint8_t *
address_space_bytes (const struct address_space *space, uint64_t load_addr,
                     size_t *size, const struct mapping **mapping)
{
  const struct mapping *found = address_space_find (space, load_addr);
  *mapping = found;
  *size = 0;
  if (!found)
    return NULL;
  const uint8_t *bytes
      = image_bytes (found->image, load_addr - found->bias, size);
  *size = MIN (*size, found->load_end - load_addr);
  return bytes;
}

const struct address_space *
memory_view_select (const struct memory_view *view,
                    const struct trace_context *context, uint64_t timestamp,
                    uint64_t *valid_until)
{
  *valid_until = UINT64_MAX;
  return view->select ? view->select (view, context, timestamp, valid_until)
                      : view->space;
}
