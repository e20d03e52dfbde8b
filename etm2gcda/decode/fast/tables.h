/* One thread's memo of what packets do at the nodes of the graph, with a count
   of how often they did.  The hot loops only look up and add; the counts go to
   the graph when the tables are settled, and to a profile when they are
   emptied.  The tables hold only what contradicts nothing.  */

#ifndef ETM2GCDA_DECODE_FAST_TABLES_H
#define ETM2GCDA_DECODE_FAST_TABLES_H

#include <pthread.h>

#include "etm2gcda/decode/fast/arrivals.h"
#include "etm2gcda/decode/fast/chunks.h"
#include "etm2gcda/decode/fast/graph.h"
#include "etm2gcda/profile/profile.h"

/* An atom packet at a node, for a trace unit without a return stack.  */
struct step
{
  uint32_t next; /* The node that it leads to, or 0 if that is not known.  */
  /* How often the step was taken.  It is signed, and is moved to the graph
     before it can wrap.  */
  uint32_t count;
};

enum
{
  NO_REST = N_ATOM_CODES
};

/* An atom packet at a node, or its first atoms, for a trace unit with a return
   stack.  It leaves an entry on the stack or takes one off, but not both.  */
struct stack_step
{
  /* The node that it leads to, or 0 if that is not known.  If POPS, this is a
     NODE_AWAIT.  */
  uint32_t next;
  uint32_t count;  /* How often it was taken, kept as in struct step.  */
  uint32_t pushed; /* The node that its latest call returns to.  */
  uint8_t rest;    /* The code of the atoms that are left, or NO_REST.  */
  uint8_t pops;    /* 1 if those start at the node on top of the stack.  */
  int8_t growth;   /* By how much the stack grows.  */
  uint8_t peak;    /* By how much it has grown at its highest.  */
};

enum
{
  PATH_MAX_ATOMS = 63,
  PATH_INDEX_BITS = 16
};

/* A path is the atoms between two addresses, and the second address.  This one
   leads from the node FROM to the node TO.  FROM is 0 in a free slot.  */
struct path
{
  uint64_t atoms; /* As the BITS of a struct atoms, with a 1 above them.  */
  uint64_t addr;
  uint32_t from, to;
  uint64_t count;
};

/* Where to find a step that is filled in.  */
struct filled_step
{
  uint32_t node;
  uint8_t code;
  bool has_stack;
};

struct tables
{
  /* Steps go by the packet's code and then by the node.  Nodes that were
     reached together are neighbours, so this order packs the cache better than
     the other.  */
  struct step *steps[N_ATOM_CODES];
  struct stack_step *stack_steps[N_ATOM_CODES];
  VEC (struct filled_step) filled;

  struct arrivals arrivals; /* The key is the code address of a packet.  */
  struct arrivals returns;  /* The key is the node that the stack gave.  */

  struct path *paths; /* A cache, in which a path has two possible slots.  */
  VEC (uint32_t) used_paths;
  unsigned n_path_misses;

  struct chunks chunks;
  struct graph graph;
  /* Maps an image's pointer_key to how many segments contradicted it.  */
  struct u64_map retractions;
  size_t max_nodes;
  /* How many bytes were walked since the steps' counts were moved to the
     graph.  */
  uint64_t unsettled_bytes;

  struct profile *profile;
  pthread_mutex_t *profile_lock;
};

/* Make TABLES for about MAX_NODES nodes.  They empty into PROFILE, under
   PROFILE_LOCK.  */
void tables_init (struct tables *tables, size_t max_nodes,
                  struct profile *profile, pthread_mutex_t *profile_lock);
void tables_fini (struct tables *tables);

/* Move every count to the profile, and forget every node.  */
void tables_empty (struct tables *tables);

/* Return whether TABLES must be emptied before a node indexes them again.  */
static inline bool
tables_are_full (const struct tables *tables)
{
  size_t limit = tables->max_nodes;
  return tables->graph.nodes.n >= limit || tables->graph.cuts.n >= limit
         || tables->arrivals.n + tables->returns.n >= limit / 2
         || tables->filled.n >= 8 * limit;
}

/* Empty TABLES, and return what NODE is called afterwards.  */
uint32_t tables_restart (struct tables *tables, uint32_t node);

/* Announce that SIZE more bytes will be walked, with a return stack if
   HAS_STACK.  */
void tables_expect (struct tables *tables, size_t size, bool has_stack);

/* Move the counts of the chunks to the steps and arrivals.  */
void tables_settle_chunks (struct tables *tables);

/* Put PATH, whose arrival the tables have, in SLOT of the cache.  */
void tables_cache_path (struct tables *tables, struct path *slot,
                        struct path path);

/* Fill in the step of the atom packet CODE at NODE, or its stack step if
   HAS_STACK.  Return false if the packet is more than a step can hold, or if
   the tables are full.  */
bool tables_fill_step (struct tables *tables, uint32_t node, unsigned code,
                       bool has_stack);

/* Add DELTA to the returns from the NODE_AWAIT to the node TARGET.  */
static inline void
tables_count_return (struct tables *tables, uint32_t await, uint32_t target,
                     uint64_t delta)
{
  struct arrival *slot = arrivals_slot (&tables->returns, await, target);
  if (!LIKELY (slot->from))
    slot = arrivals_add (&tables->returns, await, target, target);
  slot->count += delta;
}

#endif
