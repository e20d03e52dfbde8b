/* One thread's memo of what each packet does at each node of the graph, with
   a count of how often it did.  The hot loop only looks up and increments;
   the counts become ranges and branches when the tables are emptied.  */

#ifndef ETM2GCDA_DECODE_FAST_TABLES_H
#define ETM2GCDA_DECODE_FAST_TABLES_H

#include <pthread.h>

#include "etm2gcda/decode/fast/etm4/packet.h"
#include "etm2gcda/decode/fast/graph.h"

#define ALWAYS_INLINE inline __attribute__ ((always_inline))
#define LIKELY(condition) __builtin_expect (!!(condition), 1)

/* An atom packet at a node.  */
struct step
{
  /* The node that it leads to; 0 if not yet known; or, if it works the return
     stack, the complement of the index of its detour.  */
  int32_t next;
  uint32_t count; /* Signed, and moved to the graph before it can wrap.  */
};

enum stack_action
{
  STACK_KEEP,
  STACK_PUSH,
  STACK_LOSE, /* Calls and returns in code that we lack go unseen.  */
  STACK_POP,  /* The remaining atoms start at the popped address.  */
  STACK_POP_FOR_CALL
};

/* The first part of an atom packet, up to a use of the return stack.  */
struct detour
{
  uint64_t return_addr; /* To push.  */
  uint32_t next;
  uint8_t action;
  uint8_t rest; /* The header for the remaining atoms, or 0.  */
};

/* An address packet at the node FROM, which is 0 in a free slot.  */
struct arrival
{
  uint64_t addr;
  uint32_t from, to;
  uint64_t count;
};

enum
{
  LEG_MAX_ATOMS = 7,
  LEG_BITS = 16 /* Of an index into the cache of legs.  */
};

/* Up to LEG_MAX_ATOMS atom packets and an address, from the node FROM, which
   is 0 in a free slot.  Its steps and its arrival are filled in.  */
struct leg
{
  uint64_t atoms; /* The packets, from the low byte up; then zeros.  */
  uint64_t addr;
  uint32_t from, to;
  uint64_t count; /* Not yet added to those steps and that arrival.  */
};

/* A step that is filled in, and how many atoms it takes.  */
struct filled_step
{
  uint32_t node;
  uint8_t header, n_atoms;
};

struct tables
{
  /* ROWS[HEADER - HEADER_ATOMS][NODE].  Nodes that were reached together
     are neighbours, so this order packs the cache better than the other.  */
  struct step *rows[N_ATOM_HEADERS];
  struct arrival *arrivals; /* Open addressing, at most a quarter full.  */
  size_t n_arrivals, arrival_mask;
  struct leg *legs;
  unsigned n_leg_misses;
  VEC (struct detour) detours;
  VEC (struct filled_step) filled;
  struct graph graph;
  size_t max_nodes;
  uint64_t unsettled_bytes; /* Walked since the steps' counts were moved.  */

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

/* Empty TABLES if they are full.  Return what NODE is called afterwards.  A
   node may be used with the functions below only after this.  */
uint32_t tables_make_room (struct tables *tables, uint32_t node);

/* Announce that SIZE more bytes will be walked.  */
void tables_expect (struct tables *tables, size_t size);

/* Move the count of LEG to its steps and its arrival.  */
void tables_settle_leg (struct tables *tables, struct leg *leg);

/* Fill in the step of the atom packet HEADER at NODE.  Return NULL, or why
   these atoms cannot happen there.  */
const char *tables_fill_step (struct tables *tables, uint32_t node,
                              unsigned header);

/* Add the arrival from the node FROM at the code address ADDR, and return it.
   Return NULL if FROM is a block at another address.  */
struct arrival *tables_add_arrival (struct tables *tables, uint32_t from,
                                    uint64_t addr);

/* Return the slot of that arrival, or the free one where it belongs.  */
static inline struct arrival *
tables_arrival_slot (const struct tables *tables, uint32_t from, uint64_t addr)
{
  /* FROM is the last to be known, so it takes the shorter way.  */
  size_t i = (addr * 0x9e3779b97f4a7c15U >> 40) + from;
  for (;; i += 97)
    {
      struct arrival *slot = &tables->arrivals[i & tables->arrival_mask];
      if (LIKELY (slot->from == from && slot->addr == addr) || slot->from == 0)
        return slot;
    }
}

#endif
