/* The code that ran in a straight line between two records of a Micro Trace
   Buffer.  */

#include "config.h"

#include "etm2gcda/decode/mtb/run.h"

#include "etm2gcda/decode/code.h"

/* Set *END to the address after the instruction at SOURCE of SPACE.  */
static bool
find_end (const struct address_space *space, uint32_t source, uint64_t *end)
{
  const struct mapping *mapping;
  struct code_window code = code_at (space, ISA_T32, source, &mapping);
  struct insn insn;
  if (!code.bytes
      || !insn_decode (&insn, ISA_T32, source, code.bytes, code.size))
    return false;
  *end = (uint64_t)source + insn.size;
  return true;
}

/* Append to BLOCKS those from START to END, and set *LAST.  */
static enum contradiction
scan (const struct address_space *space, uint64_t start, uint64_t end,
      bool is_exception, mtb_block_vec *blocks, struct insn *last)
{
  enum contradiction astray = is_exception
                                  ? CONTRADICTION_WRONG_EXCEPTION_ADDRESS
                                  : CONTRADICTION_WRONG_SOURCE_ADDRESS;
  for (uint64_t at = start; at != end;)
    {
      const struct mapping *mapping;
      struct code_window code = code_at (space, ISA_T32, at, &mapping);
      if (at > end || !code.bytes)
        return astray;
      code.size = MIN (code.size, end - at);
      struct block block = block_scan (&code, 0);
      if (block.end == BLOCK_EMPTY)
        return astray;

      VEC_PUSH (blocks,
                (struct mtb_block){ mapping->image, at, at + block.size,
                                    mapping->bias, block });
      at += block.size;
      *last = block.last;
      if (!block.may_fall_through && (at != end || is_exception))
        return CONTRADICTION_BRANCH_NOT_TAKEN;
    }
  return CONTRADICTION_NONE;
}

struct mtb_run
mtb_run_scan (const struct address_space *space, uint32_t start,
              uint32_t source, bool is_exception, mtb_block_vec *blocks)
{
  const struct mapping *mapping;
  struct mtb_run run = { .first_block = blocks->n };
  if (!code_at (space, ISA_T32, start, &mapping).bytes)
    return run;

  run.image = mapping->image;
  uint64_t end = source;
  if (!is_exception && (source < start || !find_end (space, source, &end)))
    run.contradiction = CONTRADICTION_WRONG_SOURCE_ADDRESS;
  else
    run.contradiction
        = scan (space, start, end, is_exception, blocks, &run.last);
  /* SOURCE may be the second half of a 32-bit instruction.  */
  if (!run.contradiction && !is_exception && end - run.last.size != source)
    run.contradiction = CONTRADICTION_WRONG_SOURCE_ADDRESS;
  if (run.contradiction)
    blocks->n = run.first_block;
  run.n_blocks = blocks->n - run.first_block;
  return run;
}

bool
mtb_run_may_lead_to (const struct insn *last, uint32_t source,
                     uint32_t destination)
{
  if (last->kind == INSN_DIRECT)
    return last->target == destination;
  /* An instruction that refills the pipeline, such as ISB, may be recorded as
     a branch to the next one.  */
  return last->kind == INSN_INDIRECT || destination == source + last->size;
}
