/* The code at a load address, in the form that the block scanner takes.  */

#include "config.h"

#include "etm2gcda/decode/code.h"

enum
{
  /* The scanner looks no further back than this for an IT instruction.  */
  LOOK_BACK = 14
};

struct code_window
code_at (const struct address_space *space, enum isa isa, uint64_t load_addr,
         const struct mapping **mapping)
{
  struct code_window code = { .addr = load_addr, .isa = isa };
  size_t size;
  code.bytes = address_space_bytes (space, load_addr, &size, mapping);
  if (!code.bytes)
    return code;
  code.size = size;

  uint64_t link_addr = load_addr - (*mapping)->bias;
  for (size_t back = LOOK_BACK; isa == ISA_T32 && back && !code.size_before;
       back -= 2)
    {
      const uint8_t *before
          = image_bytes ((*mapping)->image, link_addr - back, &size);
      if (before && size > back && before + back == code.bytes)
        code.size_before = back;
    }
  return code;
}
