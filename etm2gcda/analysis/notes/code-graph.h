/* A function's machine code, reduced to what has a counterpart in the notes:
   its calls and decisions, and the source lines on the paths between them.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_CODE_GRAPH_H
#define ETM2GCDA_ANALYSIS_NOTES_CODE_GRAPH_H

#include "etm2gcda/analysis/cfg/cfg.h"
#include "etm2gcda/analysis/notes/notes-graph.h"
#include "etm2gcda/source/source.h"

/* The first two nodes.  */
enum
{
  CODE_ENTRY,
  CODE_EXIT
};

enum code_node_kind
{
  CODE_BOUNDARY, /* The entry or the exit.  */
  CODE_CALL,     /* A call, a trap, or the jump that closes an empty loop.  */
  CODE_BRANCH,   /* A conditional branch.  */
  CODE_TABLE     /* A jump table or a computed goto.  */
};

struct code_node
{
  enum code_node_kind kind;
  uint32_t first_edge, n_edges; /* The slice of EDGES that leave it.  */
  uint32_t n_preds;             /* How many edges enter it.  */
  uint64_t unreturned;          /* How often its call came back by no edge.  */
  bool is_unbalanced;           /* Its call did not return once each time.  */
  /* The line and column of its last instruction.  */
  struct line_key line;
  uint32_t column;
  /* Its block has a row of the line table.  Without one, LINE may be left over
     from unrelated code before it.  */
  bool has_row;
};

/* Edges that land at one address are one outcome of a decision.  But a jump
   may stand for a statement, such as "break", or be a mere detour, so there
   are several views of where an edge lands.  */
enum landing
{
  /* It lands past jumps that have no row, or have the line of their target. */
  LANDING_USUAL,
  LANDING_NEAR, /* It lands past jumps that have no row.  */
  /* It lands past any jump, and past NOPs on the line of the branch.  */
  LANDING_FAR,
  N_LANDINGS
};

/* The path from a node to the next, through any number of jumps.  */
struct code_edge
{
  uint32_t from, to;
  uint64_t count; /* The least count along the edge.  */
  /* Its slice of LINES: those of the rows that start on it.  */
  uint32_t first_line, n_lines;
  uint32_t n_own_lines; /* How many of them come before other edges join.  */
  bool is_throw;        /* It leads from a call to its landing pad.  */
  /* The row that starts just where it lands, or NULL.  */
  const struct source_row *row;
  /* It has nothing but jumps and NOPs before other edges join it.  */
  bool is_empty;
  /* The address that it lands at, for each enum landing.  */
  uint64_t landing[N_LANDINGS];
};

enum optimisation
{
  OPTIMISATION_OFF,
  OPTIMISATION_MAYBE, /* Off for the unit, but the source may turn it on.  */
  OPTIMISATION_ON
};

struct code_graph
{
  VEC (struct code_node) nodes;
  /* They are ordered by the node that they leave.  */
  VEC (struct code_edge) edges;
  VEC (struct line_key) lines;
  struct line_set all_lines; /* Every line that has code.  */
  /* The nodes that the entry reaches, each after all that lead to it other
     than round a loop.  */
  VEC (uint32_t) order;
  /* Something ran that the entry does not reach.  */
  bool has_stray_counts;
  enum optimisation optimisation;
};

/* Reduce CFG, which has an entry, and whose rows are loaded in UNIT.  NOTED
   has the lines of the function's notes.  */
void code_graph_init (struct code_graph *graph, const struct cfg *cfg,
                      const struct source_unit *unit,
                      enum optimisation optimisation,
                      const struct line_set *noted);
void code_graph_fini (struct code_graph *graph);

/* Return whether an arm of the branch NODE goes on in the branch's own row of
   the line table, as it does within the code of one statement.  */
bool code_graph_stays_in_row (const struct code_graph *graph,
                              const struct code_node *node);

#endif
