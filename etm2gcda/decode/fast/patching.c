/* Which groups of a kernel's patch sites are taken to differ from its image.
 */

#include "config.h"

#include "etm2gcda/decode/fast/patching.h"

#include <string.h>

#include "gcov-io/support/cursor.h"

enum
{
  /* A longer block is scanned in pieces, as if its mapping ended.  */
  LONGEST_PATCHED = 8 << 10
};

static bool
is_flipped (const struct patching *patching, const struct patch_sites *sites,
            uint32_t group)
{
  bool flipped = false;
  for (; patching; patching = patching->before)
    flipped ^= patching->sites == sites && patching->group == group;
  return flipped;
}

/* Give the instruction at BYTES the form of SITE that it does not have.  A
   copy of a running kernel may have the patched one.  */
static void
flip (uint8_t *bytes, const struct patch_site *site)
{
  uint32_t opcode
      = load_le32 (bytes) == site->patched ? site->built : site->patched;
  for (unsigned i = 0; i < sizeof opcode; i++)
    bytes[i] = (uint8_t)(opcode >> 8 * i);
}

struct block
patching_scan (const struct patching *patching, const struct mapping *mapping,
               const struct code_window *code, unsigned rules)
{
  struct block block = block_scan (code, rules);
  const struct patching *own = patching;
  while (own && own->sites->image != image_original (mapping->image))
    own = own->before;
  if (!own)
    return block;

  /* Apply one site at a time, since each may move the end of the block.  */
  const struct patch_sites *sites = own->sites;
  uint64_t start = code->addr - mapping->bias;
  uint8_t bytes[LONGEST_PATCHED];
  struct code_window copy = { .addr = code->addr, .isa = code->isa };
  for (size_t i = patch_sites_from (sites, start);
       i < sites->all.n && sites->all.items[i].link_addr - start < block.size;
       i++)
    {
      const struct patch_site *site = &sites->all.items[i];
      if (!is_flipped (patching, sites, site->group))
        continue;
      if (!copy.bytes)
        {
          copy.size = MIN (code->size, sizeof bytes);
          copy.bytes = memcpy (bytes, code->bytes, copy.size);
        }
      if (site->link_addr - start + sizeof site->built <= copy.size)
        flip (bytes + (site->link_addr - start), site);
      block = block_scan (&copy, rules);
    }
  return block;
}
