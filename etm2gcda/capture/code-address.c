/* Test whether a number in a capture could be the address of code.  */

#include "config.h"

#include "etm2gcda/capture/code-address.h"

bool
code_address_is_in (const struct address_space *space, uint64_t load_addr)
{
  const struct mapping *mapping = address_space_find (space, load_addr);
  for (size_t i = 0; mapping && i < mapping->image->segments.n; i++)
    {
      const struct image_segment *part = &mapping->image->segments.items[i];
      if (load_addr - mapping->bias - part->link_addr < part->size)
        return part->executable;
    }
  return false;
}
