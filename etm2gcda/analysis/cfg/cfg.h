/* The machine flow graph of a function, with the counts of a profile.  The
   graph comes from the code, so it has the paths that never ran too.  */

#ifndef ETM2GCDA_ANALYSIS_CFG_CFG_H
#define ETM2GCDA_ANALYSIS_CFG_CFG_H

#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/source.h"

/* In place of a block's index: outside the function, or no block at all.  */
#define CFG_NOWHERE SIZE_MAX

struct cfg_insn
{
  uint64_t link_addr;
  uint64_t count;   /* How often it ran, whatever its condition gave.  */
  struct insn insn; /* Here IS_CONDITIONAL includes what an IT imposes.  */
  enum isa isa;
};

/* How a block ends.  If its last instruction is a conditional call, return
   or table branch, its first arc is a CFG_ARC_SKIP.  */
enum cfg_end
{
  CFG_END_FALL,      /* The next instruction starts a block.  */
  CFG_END_JUMP,      /* An unconditional branch within the function.  */
  CFG_END_CONDITION, /* A conditional branch: SKIP, then TAKEN.  */
  CFG_END_TABLE,     /* A jump table or computed goto: a TAKEN a target.  */
  CFG_END_CALL,      /* RESUME if code follows, and THROW if there is a pad. */
  CFG_END_TAIL_CALL, /* An unconditional branch out of the function.  */
  CFG_END_RETURN,
  CFG_END_STOP /* A trap, or the last instruction before data.  */
};

enum cfg_arc_kind
{
  CFG_ARC_FALL,   /* From a CFG_END_FALL.  */
  CFG_ARC_SKIP,   /* The condition of the last instruction failed.  */
  CFG_ARC_TAKEN,  /* For a return or a tail call TO is CFG_NOWHERE.  */
  CFG_ARC_RESUME, /* The call returned; setjmp may do so more than once.  */
  CFG_ARC_THROW   /* An exception from the call reached its landing pad.  */
};

/* Taking an interrupt and returning from it make no arc.  */
struct cfg_arc
{
  size_t from, to; /* Indices of blocks.  */
  uint64_t count;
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
  size_t first_insn, n_insns; /* In the graph's INSNS; never none.  */
  size_t first_arc, n_arcs;   /* Those that leave it, in the graph's ARCS.  */
  enum cfg_end ends;
  bool is_landing_pad;

  /* Of a call or a tail call.  CALLEE is the symbol that it goes to, through
     a PLT entry or a veneer if need be: borrowed from the image, or NULL.  */
  const char *callee;
  uint64_t calls;
  uint64_t unreturned; /* CALLS less those that resumed or were caught.  */
};

struct cfg
{
  VEC (struct cfg_insn) insns;   /* Ascending; no literal pool or table.  */
  VEC (struct cfg_block) blocks; /* Ascending.  */
  VEC (struct cfg_arc) arcs;     /* By source.  */
  size_t entry;         /* CFG_NOWHERE if there is no code at the entry.  */
  uint64_t entry_count; /* Arrivals at the entry, less the function's jumps. */
  uint64_t exit_count;  /* Returns and tail calls.  */
};

/* What the graphs of one image share: symbols and exception tables.  */
struct cfg_image;

/* PART is sealed, and must outlast the result.  */
struct cfg_image *cfg_image_new (const struct image_profile *part);
void cfg_image_free (struct cfg_image *image);

/* Return IMAGE's symbols, which last as long as it does.  */
const struct symbols *cfg_image_symbols (const struct cfg_image *image);

/* Build the GRAPH of SCOPE, an out-of-line function of IMAGE.  */
void cfg_init_scope (struct cfg *graph, const struct cfg_image *image,
                     const struct source_scope *scope);
void cfg_fini (struct cfg *graph);

/* Return the index of the first instruction of GRAPH at or after LINK_ADDR;
   GRAPH->insns.n if there is none.  */
size_t cfg_insn_from (const struct cfg *graph, uint64_t link_addr);

/* Return the index of the block that holds LINK_ADDR, or CFG_NOWHERE.  */
size_t cfg_block_at (const struct cfg *graph, uint64_t link_addr);

static inline const struct cfg_insn *
cfg_last_insn (const struct cfg *graph, const struct cfg_block *block)
{
  return &graph->insns.items[block->first_insn + block->n_insns - 1];
}

/* Return whether INSN is a NOP, or the MOV that stands for one.  */
bool cfg_insn_is_nop (const struct cfg_insn *insn);

#endif
