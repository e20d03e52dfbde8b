/* A function's machine code, reduced to what has a counterpart in the notes:
   its calls and decisions, and the source lines on the ways between them.  */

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
  CODE_CALL,     /* Also a trap, or the jump that closes an empty loop.  */
  CODE_BRANCH,
  CODE_TABLE
};

struct code_node
{
  enum code_node_kind kind;
  uint32_t first_edge, n_edges; /* Those that leave it.  */
  uint32_t n_preds;
  uint64_t unreturned;  /* Of a call: those that came back by no edge.  */
  bool is_unbalanced;   /* It did not return once for each call.  */
  struct line_key line; /* Of its last instruction.  */
  /* Its block has a row of the line table.  If not, LINE may be left over
     from unrelated code before it.  */
  bool has_row;
  uint32_t column;
};

/* Edges that land at one address are one outcome of a decision.  But a jump
   may stand for a statement, such as "break", or be a mere detour, so there
   are several views of where an edge lands.  */
enum landing
{
  /* Past jumps that have no row, or have the line of their target.  */
  LANDING_USUAL,
  LANDING_NEAR, /* Past jumps that have no row.  */
  LANDING_FAR,  /* Past any jump, and past NOPs on the line of the branch.  */
  N_LANDINGS
};

/* The way from a node to the next, through any number of jumps.  */
struct code_edge
{
  uint32_t from, to;
  uint64_t count;               /* Of those who went all the way.  */
  uint32_t first_line, n_lines; /* Of the rows that start on it.  */
  uint32_t n_own_lines; /* The first of those: before other ways join it.  */
  bool is_throw;
  /* The row that starts just where it lands, or NULL.  */
  const struct source_row *row;
  /* It has nothing but jumps and NOPs before other ways join it.  */
  bool is_hollow;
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
  VEC (struct code_edge) edges; /* By source.  */
  VEC (struct line_key) lines;
  struct line_set all_lines; /* Those that have code.  */
  /* The nodes that the entry reaches, each after all that lead to it other
     than round a loop.  */
  VEC (uint32_t) order;
  /* Something ran that the entry does not reach.  */
  bool has_stray_flow;
  enum optimisation optimisation;
};

/* Reduce FLOW, which has an entry, and whose rows are loaded in UNIT.  NOTED
   has the lines of the function's notes.  */
void code_graph_init (struct code_graph *graph, const struct cfg *flow,
                      const struct source_unit *unit,
                      enum optimisation optimisation,
                      const struct line_set *noted);
void code_graph_fini (struct code_graph *graph);

/* Return whether an arm of the branch NODE goes on in the branch's own row of
   the line table, as it does within the code of one statement.  */
bool code_graph_stays_in_row (const struct code_graph *graph,
                              const struct code_node *node);

#endif
