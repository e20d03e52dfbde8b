/* A block of instructions as QEMU translates it, with its true counts.  */

#ifndef TESTSUITE_EMULATOR_BLOCK_H
#define TESTSUITE_EMULATOR_BLOCK_H

#include "testsuite/emulator/classify.h"
#include "testsuite/emulator/guest.h"

/* How often a block's branch went to one target.  */
struct block_edge
{
  const struct block *to; /* NULL if the run ended first.  */
  uint64_t count;
};

/* Only the last instruction may change the flow of control.  Blocks may
   overlap.  A place is an address, with bit 0 set if it is Thumb.  */
struct block
{
  uint64_t place, end_place;
  uint64_t target_place; /* A direct branch leads here.  */
  struct traits last;
  unsigned n_insns;
  unsigned exception; /* The Cortex-M exception that it handles, or 0.  */
  const struct guest_mapping *mapping; /* NULL if it is from no file.  */
  struct block_edge *edges;
  size_t n_edges;
  struct block *older; /* The block that was translated before it.  */
  bool has_conditions; /* An instruction has a CONDITION that is watched.  */
  struct block_insn
  {
    uint64_t place;
    uint64_t stops;    /* Runs of the block in which this was the last.  */
    uint64_t failures; /* Runs in which it failed its condition.  */
    /* The condition of one that is not a waypoint, or CLASSIFY_ALWAYS.  */
    uint8_t condition;
    bool failed; /* It failed that condition in the latest run.  */
  } insns[];
};

/* Return whether the last instruction of BLOCK is a branch.  */
static inline bool
block_branches (const struct block *block)
{
  return block->last.effect == EFFECT_DIRECT
         || block->last.effect == EFFECT_INDIRECT;
}

/* The first N_INSNS instructions of BLOCK ran, and then NEXT did, leaving
   interrupts aside.  */
struct step
{
  struct block *block;
  unsigned n_insns;
  const struct block *next; /* NULL at the end of the run.  */
  /* The handler of the Cortex-M exception that came in between, or NULL.  */
  const struct block *handler;
  /* The block left a handler.  If there is a HANDLER, that is tail-chained,
     and NEXT is NULL.  */
  bool leaves_handler;
  uint32_t exc_return; /* The value with which it left the handler.  */
};

#endif
