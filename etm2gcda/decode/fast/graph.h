/* The code that the trace has reached, as a graph with an edge for each atom.
   A block of instructions is classified once, when it is first reached.  */

#ifndef ETM2GCDA_DECODE_FAST_GRAPH_H
#define ETM2GCDA_DECODE_FAST_GRAPH_H

#include "etm2gcda/image/address-space.h"
#include "etm2gcda/profile/profile.h"

/* All that decides how the code at an address is followed.  */
struct place
{
  /* NULL while the context is unknown: nothing is counted there.  */
  const struct address_space *space;
  bool is_64_bit, wait_has_atom, return_stack;
  bool no_retract; /* Where the code and the trace differ, go on.  */
};

enum node_kind
{
  /* At the code address ADDR.  These are blocks, told apart by their end.  */
  NODE_DIRECT,
  NODE_INDIRECT,
  NODE_BARRIER,   /* An instruction that has an atom but is no branch.  */
  NODE_OPEN,      /* The mapping ends first; the next block follows on.  */
  NODE_UNDEFINED, /* An instruction that can only fault.  */
  NODE_UNMAPPED,  /* An empty block: there is no code here.  */

  /* At no address.  */
  NODE_AWAIT,  /* After the taken indirect branch of the block ADDR.  */
  NODE_LOST,   /* Somewhere in code that we lack.  */
  NODE_NOWHERE /* After a restart or an exception.  */
};

/* Nodes go by their index, and 0 is none.  */
struct node
{
  uint64_t addr;
  uint64_t end, target; /* Code addresses: after the block, and branched to. */
  uint64_t counts[2];   /* By atom, N then E; modulo 2^64.  */
  struct place place;
  const struct mapping *mapping; /* That holds ADDR, or NULL.  */
  uint32_t next[2];              /* By atom; 0 until it is asked for.  */
  uint32_t n_insns;
  uint8_t kind, last_size;
  bool is_call;
  bool may_fall_through; /* An N atom is possible.  */
};

/* All zeros is an empty graph.  */
struct graph
{
  VEC (struct node) nodes; /* They move as the graph grows.  */
  struct pair_map index;
  /* Block and code address -> how often an exception stopped it there.  */
  struct pair_map cuts;
};

/* A node, described so that it can be found in any graph.  */
struct spot
{
  enum node_kind kind;
  struct place place, block_place;
  uint64_t addr;
  const struct mapping *mapping;
};

void graph_fini (struct graph *graph);

/* Return the block at the code address ADDR of PLACE.  */
uint32_t graph_block (struct graph *graph, struct place place, uint64_t addr);

/* Return the NODE_NOWHERE of PLACE, or its NODE_LOST in MAPPING.  */
uint32_t graph_nowhere (struct graph *graph, struct place place);
uint32_t graph_lost (struct graph *graph, struct place place,
                     const struct mapping *mapping);

struct spot graph_spot (const struct graph *graph, uint32_t node);
uint32_t graph_find (struct graph *graph, struct spot spot);

/* Return the node that takes NODE's next atom: NODE itself, or the one after
   a series of open blocks.  Add DELTA to the counts of those.  */
uint32_t graph_pass_open (struct graph *graph, uint32_t node, uint64_t delta);

/* Return where an E atom, if TAKEN, or else an N atom leads from NODE, which
   is not open.  Return 0 if it cannot happen.  */
uint32_t graph_next (struct graph *graph, uint32_t node, bool taken);

/* Add DELTA to the instructions from the block NODE up to the code address
   STOP.  Return false if they would miss STOP, or include an atom in a place
   that is not trusted.  */
bool graph_cut (struct graph *graph, uint32_t node, uint64_t stop,
                uint64_t delta);

/* Add to PROFILE that the branch before the NODE_AWAIT went COUNT times to the
   block TARGET.  */
void graph_export_arrival (const struct graph *graph, uint32_t await,
                           uint32_t target, uint64_t count,
                           struct profile *profile);

/* Add GRAPH's counts to PROFILE.  */
void graph_export (const struct graph *graph, struct profile *profile);

static inline bool
node_is_block (const struct node *node)
{
  return node->kind <= NODE_UNMAPPED;
}

#endif
