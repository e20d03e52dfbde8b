/* The machine code of one function as a graph of events: the markers, calls
   and tests that it passes, with the profile's counts on the edges.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_CODE_EVENTS_H
#define ETM2GCDA_ANALYSIS_ARCS_CODE_EVENTS_H

#include "etm2gcda/analysis/arcs/expansion.h"
#include "etm2gcda/analysis/function.h"

enum node_kind
{
  NODE_MARKER,
  NODE_CALL,   /* Its edges lead to where the call returns or is caught.  */
  NODE_TEST,   /* Its first edge falls through, and its second is taken.  */
  NODE_RETURN, /* It has no edges.  */
  NODE_FORK,   /* No event; it has any number of edges.  */
  /* A call of NAME.part.N, which is the rest of the function that calls.  */
  NODE_PART_CALL,
  /* A jump arrives among the markers at one address, and the line table does
     not say where.  One of the edges is right; they have no counts.  */
  NODE_LABEL
};

struct event_edge
{
  size_t to; /* The index of a node.  */
  uint64_t count;
};

struct event_node
{
  enum node_kind kind;
  uint64_t key; /* The position of its event, or 0.  */
  uint32_t discriminator;
  struct condition condition; /* The condition on which a test is taken.  */
  size_t block; /* The block of the machine's flow graph that it is in.  */
  /* How often it was passed.  For a marker or a label, that depends on how
     the labels are resolved, and this is the count of its block.  */
  uint64_t count;
  /* How often control arrived here by no edge: at the entry, or where the
     trace starts.  */
  uint64_t arrivals;
  size_t first_edge, n_edges; /* Its slice of the graph's EDGES.  */
};

struct code_events
{
  const struct function_view *view;
  /* The entry comes first.  An edge leads to an earlier node only if it closes
     a loop.  Code far from any that ran is left out.  */
  VEC (struct event_node) nodes;
  VEC (struct event_edge) edges;
  uint64_t *insn_keys; /* The key of each of the view's instructions, or 0. */
  /* The set of the lines on which an instruction ran that is no branch.  Each
     has the value 1.  */
  struct u64_map computed_lines;
  /* Under each key, a bit for each kind of node that the code has there, be it
     left out or not.  */
  struct u64_map kinds_at;
};

/* Make the EVENTS of VIEW.  Markers for which EXPANSION has no point are left
   out.  */
void code_events_init (struct code_events *events,
                       const struct function_view *view,
                       const struct expansion *expansion);
void code_events_fini (struct code_events *events);

/* Return whether the code has a node of KIND at KEY.  */
static inline bool
code_events_has (const struct code_events *events, enum node_kind kind,
                 uint64_t key)
{
  return u64_map_get (&events->kinds_at, key) >> kind & 1;
}

static inline const struct event_edge *
code_events_edge (const struct code_events *events,
                  const struct event_node *node, size_t index)
{
  return &events->edges.items[node->first_edge + index];
}

static inline const struct cfg_block *
code_events_block (const struct code_events *events,
                   const struct event_node *node)
{
  return &events->view->graph.blocks.items[node->block];
}

#endif
