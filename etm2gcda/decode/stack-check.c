/* Check what a branch stack says against the code.  A stack does not say
   whether 32-bit code is A32 or T32, so either may explain it.  */

#include "config.h"

#include "etm2gcda/decode/stack-check.h"

#include <elf.h>

#include "etm2gcda/capture/code-sample.h"

bool
stack_check_has_code (const struct image *image)
{
  return image->machine == EM_AARCH64 || image->machine == EM_ARM;
}

static bool
is_branch (const struct image *image, enum isa isa, uint64_t from,
           const uint64_t *to)
{
  struct insn insn;
  return image_insn (image, from, isa, &insn) && insn_is_branch (&insn)
         && (insn.kind == INSN_INDIRECT || !to || insn.target == *to);
}

bool
stack_check_branch (const struct image *image, uint64_t from,
                    const uint64_t *to)
{
  if (image->machine == EM_ARM)
    return is_branch (image, ISA_T32, from, to)
           || is_branch (image, ISA_A32, from, to);
  return image->machine != EM_AARCH64 || is_branch (image, ISA_A64, from, to);
}

static bool
runs_through (const struct image *image, enum isa isa, uint64_t start,
              uint64_t last)
{
  unsigned governed = 0; /* How many instructions an IT still governs.  */
  struct insn insn;
  uint64_t addr = start;
  for (; addr < last; addr += insn.size)
    {
      if (!image_insn (image, addr, isa, &insn)
          || (insn_is_branch (&insn) && !insn.is_conditional && !governed))
        return false;
      governed = insn.it_length ? insn.it_length : governed - (governed > 0);
    }
  return addr == last;
}

bool
stack_check_range (const struct image *image, uint64_t start, uint64_t last)
{
  if (start > last || last - start > STACK_RANGE_SIZE_MAX)
    return false;
  if (image->machine == EM_ARM)
    return (runs_through (image, ISA_T32, start, last)
            && is_branch (image, ISA_T32, last, NULL))
           || (runs_through (image, ISA_A32, start, last)
               && is_branch (image, ISA_A32, last, NULL));
  return image->machine != EM_AARCH64
         || runs_through (image, ISA_A64, start, last);
}
