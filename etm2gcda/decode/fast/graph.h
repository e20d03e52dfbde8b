/* The code that the trace has reached, as a graph with an edge for each atom.
   Instructions are classified once, when they are first reached.

   A "code address" has its lowest bit set for T32, as the target of a BX
   does.  */

#ifndef ETM2GCDA_DECODE_FAST_GRAPH_H
#define ETM2GCDA_DECODE_FAST_GRAPH_H

#include "etm2gcda/arch/block.h"
#include "etm2gcda/decode/fast/atoms.h"
#include "etm2gcda/decode/fast/patching.h"
#include "gcov-io/support/maps.h"

enum
{
  /* A segment that contradicts more images than this is taken for noise.  */
  MAX_BLAMED = 3
};

/* The images that one segment contradicts.  The unused entries are NULL.  */
struct blamed
{
  const struct image *images[MAX_BLAMED];
};

/* A place: the address space, the mode and all else that decides how the code
   at an address is followed and counted.  */
struct place
{
  /* This is NULL while the context is unknown: nothing is counted then.  */
  const struct address_space *space;
  struct blamed blamed; /* These images are followed, but get no counts.  */
  const struct patching *patching;
  bool is_64_bit;
  /* These three are copied from the dialect.  */
  uint8_t atom_format, block_rules;
  bool no_retract;
};

enum node_kind
{
  /* These kinds are in a block.  They say what the next atom stands for.  */
  NODE_PLAIN, /* An instruction before the block's last, in ETMv3.  */
  NODE_DIRECT,
  NODE_INDIRECT,
  NODE_BARRIER,   /* The block's last instruction, which is no branch.  */
  NODE_OPEN,      /* The mapping ends first; the next block follows on.  */
  NODE_UNDEFINED, /* An instruction that can only fault.  */
  NODE_UNMAPPED,  /* Nothing: there is no code here.  */

  /* These kinds are at no address.  */
  NODE_AWAIT,  /* An indirect branch was taken, and its target is due.  */
  NODE_LOST,   /* Control is somewhere in code that cannot be followed.  */
  NODE_NOWHERE /* Trace has restarted, or an exception was taken.  */
};

/* A state of the walk between two atoms.  Nodes go by their index, and 0 is
   none.  A block has one node, or in ETMv3 one for each instruction.  */
struct node
{
  /* The node after an N atom, and that after an E atom.  Each is 0 until it is
     asked for.  */
  uint32_t next[2];
  /* How many N atoms and E atoms came here, modulo 2^64.  */
  uint64_t counts[2];
  uint32_t place;    /* An index into the graph's PLACES.  */
  uint8_t kind;      /* An enum node_kind.  */
  uint8_t last_size; /* The size of the instruction before END.  */
  bool is_call : 1, is_return : 1;
  bool may_fall_through : 1; /* An N atom is possible.  */
  /* These are code addresses: where the block starts, where control is, where
     it is after an N atom, and where a direct branch leads.  */
  uint64_t start, at, end, target;
  /* The mapping that holds the block, or held the latest one; or NULL.  */
  const struct mapping *mapping;
  uint32_t n_insns; /* This many instructions lie from START to END.  */
  uint32_t branch;  /* For a NODE_AWAIT, the node whose branch was taken.  */
};

/* All zeros is an empty graph.  */
struct graph
{
  VEC (struct node) nodes; /* They move as the graph grows.  */
  VEC (struct place) places;
  struct index_map node_index, place_index;
  /* Maps a node and a code address to how often its block stopped there.  */
  struct pair_map cuts;
};

/* A node, described so that it can be found in any graph.  For a NODE_AWAIT,
   BLOCK_PLACE, START and AT describe the branch.  */
struct spot
{
  enum node_kind kind;
  struct place place, block_place;
  uint64_t start, at;
  const struct mapping *mapping;
};

void graph_fini (struct graph *graph);

/* Return the index of PLACE, which the functions below take.  */
uint32_t graph_place (struct graph *graph, const struct place *place);

/* Return the node at the start of the block at the code address ADDR.  */
uint32_t graph_block (struct graph *graph, uint32_t place, uint64_t addr);

/* Return the NODE_NOWHERE of PLACE, or its NODE_LOST in MAPPING.  */
uint32_t graph_nowhere (struct graph *graph, uint32_t place);
uint32_t graph_lost (struct graph *graph, uint32_t place,
                     const struct mapping *mapping);

/* Return a twin of NODE, which is a NODE_DIRECT at the start of its block,
   whose branch is taken for an indirect one.  */
uint32_t graph_as_indirect (struct graph *graph, uint32_t node);

struct spot graph_spot (const struct graph *graph, uint32_t node);
uint32_t graph_find (struct graph *graph, const struct spot *spot);

/* Work out and remember what graph_next returns.  */
uint32_t graph_link (struct graph *graph, uint32_t node, bool taken);

/* Add COUNT to the nodes that ATOMS pass from NODE, and return the next.  The
   atoms contradict nothing, and take no address from a return stack.  */
uint32_t graph_replay (struct graph *graph, uint32_t node, struct atoms atoms,
                       uint64_t count);

/* Add DELTA to the instructions from the start of NODE's block up to the code
   address STOP.  Return false if they would miss STOP, or pass an instruction
   that must have an atom.  */
bool graph_cut (struct graph *graph, uint32_t node, uint64_t stop,
                uint64_t delta);

/* Return the code at the code address ADDR of PLACE, and set *MAPPING.  */
struct code_window place_code (const struct place *place, uint64_t addr,
                               const struct mapping **mapping);

static inline uint64_t
load_addr_of (uint64_t code_addr)
{
  return code_addr & ~UINT64_C (1);
}

static inline enum isa
place_isa (const struct place *place, uint64_t code_addr)
{
  return place->is_64_bit ? ISA_A64 : code_addr & 1 ? ISA_T32 : ISA_A32;
}

static inline bool
blamed_has (const struct blamed *blamed, const struct image *image)
{
  for (size_t i = 0; image && i < MAX_BLAMED; i++)
    if (blamed->images[i] == image)
      return true;
  return false;
}

/* Add IMAGE to BLAMED, unless that has it or is full.  */
static inline void
blamed_add (struct blamed *blamed, const struct image *image)
{
  for (size_t i = 0; i < MAX_BLAMED && !blamed_has (blamed, image); i++)
    if (!blamed->images[i])
      blamed->images[i] = image;
}

static inline bool
node_is_block (const struct node *node)
{
  return node->kind <= NODE_UNMAPPED;
}

/* Return where an E atom, if TAKEN, or else an N atom leads from NODE.  Return
   0 if it cannot happen.  */
static inline uint32_t
graph_next (struct graph *graph, uint32_t node, bool taken)
{
  uint32_t next = graph->nodes.items[node].next[taken];
  return next ? next : graph_link (graph, node, taken);
}

/* Return the node that takes NODE's next atom: NODE itself, or the one after
   a series of open blocks.  Add DELTA to the counts of those.  */
static inline uint32_t
graph_pass_open (struct graph *graph, uint32_t node, uint64_t delta)
{
  while (graph->nodes.items[node].kind == NODE_OPEN)
    {
      graph->nodes.items[node].counts[0] += delta;
      node = graph_next (graph, node, false);
    }
  return node;
}

#endif
