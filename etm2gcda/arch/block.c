/* The block scanner.  */

#include "config.h"

#include "etm2gcda/arch/block.h"

/* Return whether the T32 instruction at OFFSET of CODE could be in an IT
   block.  T32 cannot be read backwards, so this errs towards yes: it takes any
   halfword that looks like an IT, and is near enough to govern OFFSET if all
   the instructions between have 32 bits.  */
static bool
may_follow_it (const struct code_window *code, size_t offset)
{
  enum
  {
    LONGEST_REACH = 2 + 3 * 4
  };
  for (size_t back = 2;
       back <= LONGEST_REACH && back <= code->size_before + offset; back += 2)
    {
      struct insn insn;
      if (insn_decode (&insn, ISA_T32, 0, code->bytes + offset - back, 2)
          && insn.it_length && back <= 2 + (insn.it_length - 1U) * 4)
        return true;
    }
  return false;
}

/* Return whether the branch that ends BLOCK, of CODE, can have an N atom.  */
static bool
branch_may_fail (const struct code_window *code, const struct block *block)
{
  const struct insn *branch = &block->last;
  /* Some trace units give an N for a branch to the next instruction.  */
  return branch->is_conditional
         || (branch->kind == INSN_DIRECT
             && branch->target == code->addr + block->size)
         || (code->isa == ISA_T32
             && may_follow_it (code, block->size - branch->size));
}

static bool
is_barrier (const struct insn *insn, enum isa isa, unsigned rules)
{
  return insn->kind == INSN_BARRIER
         || (insn->kind == INSN_WAIT && rules & BLOCK_WAIT_HAS_ATOM)
         || (rules & BLOCK_FENCE_HAS_ATOM && insn_is_fence (insn, isa));
}

static bool
decode_at (const struct code_window *code, uint64_t offset, struct insn *insn)
{
  return code->bytes
         && insn_decode (insn, code->isa, code->addr + offset,
                         code->bytes + offset, code->size - offset);
}

struct block
block_scan (const struct code_window *code, unsigned rules)
{
  struct block block = { .end = BLOCK_EMPTY, .may_fall_through = true };
  for (struct insn insn; decode_at (code, block.size, &insn);)
    {
      /* Stopping at UDF also keeps a stray walk out of zeroed memory.  */
      if (code->isa == ISA_A64 && insn.opcode <= UINT16_MAX
          && !(rules & BLOCK_PASS_UNDEFINED))
        {
          block.end = BLOCK_UNDEFINED;
          break;
        }
      block.size += insn.size;
      block.n_insns++;
      block.last = insn;
      block.end = BLOCK_OPEN;
      if (insn_is_branch (&insn))
        {
          block.end = insn.kind == INSN_DIRECT ? BLOCK_DIRECT : BLOCK_INDIRECT;
          block.may_fall_through = branch_may_fail (code, &block);
          break;
        }
      if (is_barrier (&insn, code->isa, rules))
        {
          block.end = BLOCK_BARRIER;
          break;
        }
    }
  return block;
}

bool
block_measure (const struct code_window *code, uint64_t stop,
               uint32_t *n_insns, uint64_t *size)
{
  uint64_t wanted = stop - code->addr;
  *n_insns = 0;
  *size = 0;
  if (wanted > code->size)
    return false;
  for (struct insn insn; *size < wanted; *size += insn.size, ++*n_insns)
    {
      if (!decode_at (code, *size, &insn))
        return false;
      if (*size + insn.size > wanted)
        return code->isa == ISA_T32 && wanted - *size == 2;
    }
  return true;
}
