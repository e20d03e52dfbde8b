/* The block scanner.  A block is the instructions from some address up to and
   including the next one for which ETMv4 and PTM emit an atom.  Both decoding
   engines take from here what the code allows the trace to say.  */

#ifndef ETM2GCDA_ARCH_BLOCK_H
#define ETM2GCDA_ARCH_BLOCK_H

#include "etm2gcda/arch/insn.h"

/* The bytes of code around an address.  */
struct code_window
{
  const uint8_t *bytes; /* The bytes at ADDR, or NULL if there are none.  */
  size_t size;          /* This many can be read from BYTES on.  */
  size_t size_before;   /* This many can be read before BYTES.  */
  uint64_t addr;
  enum isa isa;
};

/* These flags say how a trace unit, or the user, changes where blocks end.  */
enum block_rule
{
  BLOCK_WAIT_HAS_ATOM = 1,  /* WFI and WFE end a block.  */
  BLOCK_FENCE_HAS_ATOM = 2, /* DMB and DSB end a block, as on some PTMs.  */
  BLOCK_PASS_UNDEFINED = 4  /* A64's UDF is taken for a plain instruction.  */
};

/* What ends a block.  */
enum block_end
{
  BLOCK_DIRECT,    /* A branch whose target is in the instruction.  */
  BLOCK_INDIRECT,  /* A branch whose target the trace must give.  */
  BLOCK_BARRIER,   /* An instruction that has an atom but is no branch.  */
  BLOCK_OPEN,      /* The window ends before any instruction has an atom.  */
  BLOCK_UNDEFINED, /* The next instruction is UDF, which can only fault.  */
  BLOCK_EMPTY      /* The window does not hold one whole instruction.  */
};

struct block
{
  enum block_end end;
  uint32_t n_insns; /* A UDF is not part of the block.  */
  uint64_t size;    /* The block has this many bytes.  */
  struct insn last; /* The last instruction; zeros if N_INSNS is 0.  */
  /* An N atom is possible.  This is false only for a branch that is sure to be
     taken.  */
  bool may_fall_through;
};

/* Return the block that starts CODE.  RULES is a mask of enum block_rule.  To
   scan no further than some address, lower CODE's SIZE.  */
struct block block_scan (const struct code_window *code, unsigned rules);

/* An exception has the return address STOP, which is CODE's address or above.
   Set *N_INSNS and *SIZE to the instructions of CODE that were completed
   before it.  STOP may be the middle of a 32-bit T32 instruction, which is how
   a Cortex-M shows that it was interrupted part-way; that instruction is
   traced again after the return, and is left out here.  Return false if STOP
   is otherwise between instructions, or beyond CODE.  Branches are not
   noticed.  */
bool block_measure (const struct code_window *code, uint64_t stop,
                    uint32_t *n_insns, uint64_t *size);

#endif
