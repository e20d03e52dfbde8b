/* The machine flow graph of a function, with the counts of a profile.  The
   graph comes from the code, so it has the paths that never ran too.  */

#ifndef ETM2GCDA_ANALYSIS_CFG_CFG_H
#define ETM2GCDA_ANALYSIS_CFG_CFG_H

#include "etm2gcda/analysis/cfg/disassemble.h"

/* In place of a block's index: outside the function, or no block at all.  */
#define CFG_NOWHERE SIZE_MAX

/* How a block ends.  If its last instruction is a conditional call, return
   or table branch, its first arc is a CFG_ARC_SKIP.  */
enum cfg_end
{
  CFG_END_FALL,      /* The next instruction starts a block.  */
  CFG_END_JUMP,      /* An unconditional branch within the function.  */
  CFG_END_CONDITION, /* A conditional branch; its arcs are SKIP and TAKEN.  */
  /* A jump table or a computed goto, with a TAKEN arc for each target.  */
  CFG_END_TABLE,
  /* A call.  It has a RESUME arc if code follows, and a THROW arc if it has a
     landing pad.  */
  CFG_END_CALL,
  CFG_END_TAIL_CALL, /* An unconditional branch out of the function.  */
  CFG_END_RETURN,
  CFG_END_STOP /* A trap, or the last instruction before data.  */
};

enum cfg_arc_kind
{
  CFG_ARC_FALL,   /* Control runs on into the next block.  */
  CFG_ARC_SKIP,   /* The condition of the last instruction failed.  */
  CFG_ARC_TAKEN,  /* A branch was taken, a return or a tail call included.  */
  CFG_ARC_RESUME, /* The call returned; setjmp may do so more than once.  */
  CFG_ARC_THROW   /* An exception from the call reached its landing pad.  */
};

/* Taking an interrupt and returning from it make no arc.  */
struct cfg_arc
{
  /* The indices of two blocks.  TO is CFG_NOWHERE if the arc leaves the
     function.  */
  size_t from, to;
  uint64_t count;
  /* What was taken off COUNT so that it does not exceed the count of TO.  It
     is not 0 only where the trace stops or has a gap between the two blocks,
     or is sampled.  COUNT + CLAMPED is how often FROM was left this way.  */
  uint64_t clamped;
  enum cfg_arc_kind kind;
};

/* Blocks are cut at branch targets and landing pads, and after each branch
   and each call.  */
struct cfg_block
{
  uint64_t start, end;
  /* How often its first instruction ran.  Where the trace starts, stops or
     has a gap, its other instructions and its arcs may differ from this.  */
  uint64_t count;
  size_t first_insn, n_insns; /* Its slice of the graph's INSNS; not empty. */
  size_t first_arc, n_arcs;   /* The slice of ARCS that leave it.  */
  size_t first_pred, n_preds; /* The slice of PREDS that enter it.  */
  enum cfg_end ends;
  bool is_landing_pad;

  /* The rest is set if the block ends in a call or a tail call.  CALLEE is the
     symbol that is called, through a PLT entry or a veneer if need be.  It is
     borrowed from the image, and is NULL if it is not known.  */
  const char *callee;
  uint64_t calls;      /* How often the call was made.  */
  uint64_t unreturned; /* CALLS, less those that resumed or were caught.  */
};

struct cfg
{
  cfg_insns insns; /* By address, without literal pools and tables.  */
  VEC (struct cfg_block) blocks; /* By address.  */
  VEC (struct cfg_arc) arcs;     /* By the block that they leave.  */
  size_t *preds; /* Indices into ARCS, by the block that the arcs enter.  */
  size_t entry;  /* The entry block, or CFG_NOWHERE if it has no code.  */
  /* How often control reached the entry, other than by a jump within the
     function.  */
  uint64_t entry_count;
  uint64_t exit_count; /* How many returns and tail calls were made.  */
};

/* Build the GRAPH of the code in EXTENT of IMAGE.  It needs no debug
   information.  */
void cfg_init (struct cfg *graph, const struct cfg_image *image,
               const struct cfg_extent *extent);

/* Build the GRAPH of the code in [START, END), which is entered at START.  */
void cfg_init_range (struct cfg *graph, const struct cfg_image *image,
                     uint64_t start, uint64_t end);

/* Build the GRAPH of SCOPE, an out-of-line function of IMAGE.  */
void cfg_init_scope (struct cfg *graph, const struct cfg_image *image,
                     const struct source_scope *scope);
void cfg_fini (struct cfg *graph);

/* Return the index of the first instruction of GRAPH at or after LINK_ADDR;
   GRAPH->insns.n if there is none.  */
size_t cfg_insn_from (const struct cfg *graph, uint64_t link_addr);

/* Return the index of the block that holds LINK_ADDR, or CFG_NOWHERE.  */
size_t cfg_block_at (const struct cfg *graph, uint64_t link_addr);

/* Return arc INDEX of the N_ARCS that leave BLOCK.  */
static inline const struct cfg_arc *
cfg_succ (const struct cfg *graph, const struct cfg_block *block, size_t index)
{
  return &graph->arcs.items[block->first_arc + index];
}

/* Return arc INDEX of the N_PREDS that enter BLOCK.  */
static inline const struct cfg_arc *
cfg_pred (const struct cfg *graph, const struct cfg_block *block, size_t index)
{
  return &graph->arcs.items[graph->preds[block->first_pred + index]];
}

static inline const struct cfg_insn *
cfg_last_insn (const struct cfg *graph, const struct cfg_block *block)
{
  return &graph->insns.items[block->first_insn + block->n_insns - 1];
}

/* Return whether INSN is a NOP, or the MOV that stands for one.  */
bool cfg_insn_is_nop (const struct cfg_insn *insn);

#endif
