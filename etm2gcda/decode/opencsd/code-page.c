/* Copies of pages of code.  OpenCSD's process reads the code from these, since
   it may not look into the address spaces of its parent.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/code-page.h"

/* Return how many bytes from LOAD_ADDR on are sure to have no code in SPACE,
   where that address has none.  */
static uint64_t
hole_size (const struct address_space *space, uint64_t load_addr)
{
  uint64_t size = UINT64_MAX;
  for (; space; space = space->below)
    {
      size_t next
          = count_up_to (VEC_KEYS (&space->mappings, load_end), load_addr);
      if (next == space->mappings.n)
        continue;
      const struct mapping *mapping = &space->mappings.items[next];
      if (mapping->load_start > load_addr)
        size = MIN (size, mapping->load_start - load_addr);
      else
        /* The code of a file may begin anywhere within its mapping.  */
        return mapping->image->kind == IMAGE_MISSING
                   ? MIN (size, mapping->load_end - load_addr)
                   : 1;
    }
  return size;
}

void
code_page_fill (struct code_page *page)
{
  memset (page->n_mapped, 0, sizeof page->n_mapped);
  for (size_t at = 0, size; at < CODE_PAGE_SIZE; at += size)
    {
      const struct mapping *mapping;
      uint64_t load_addr = page->load_addr + at;
      const uint8_t *bytes
          = address_space_bytes (page->space, load_addr, &size, &mapping);
      if (!bytes || size == 0)
        {
          size = MIN (hole_size (page->space, load_addr), CODE_PAGE_SIZE - at);
          continue;
        }
      size = MIN (size, CODE_PAGE_SIZE - at);
      memcpy (page->bytes + at, bytes, size);
      for (size_t i = 0; i < size; i++)
        page->n_mapped[at + i] = 1;
    }
  for (size_t at = CODE_PAGE_SIZE - 1; at-- > 0;)
    if (page->n_mapped[at])
      page->n_mapped[at] += page->n_mapped[at + 1];
}
