/* The statements of a function, and the markers of each.  function.h says what
   a marker is.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_MARKERS_H
#define ETM2GCDA_ANALYSIS_MARKERS_MARKERS_H

#include "etm2gcda/analysis/function.h"
#include "etm2gcda/source/discriminator.h"

/* All the markers of one frame at one line and column.  The statements of a
   macro share a line and a column, so they are one statement here.  */
struct statement
{
  struct function_row place; /* The row and frame of its first marker.  */
  uint64_t count;            /* How often it ran, all its copies together.  */
  uint64_t doubt;            /* COUNT may be too low by this much.  */
};

/* One copy of the start of a statement.  */
struct marker
{
  const struct source_row *row;
  size_t statement; /* An index into the set's STATEMENTS.  */
  size_t block;     /* An index into the graph's blocks.  */
  uint64_t count;   /* How often this copy was passed.  */
  /* How many runs of the statement each pass stands for.  It is over 1 in a
     vectorised loop.  */
  uint32_t factor;
  /* True if the marker is passed only when BLOCK falls into the next block. */
  bool is_on_arc;
  /* True if IS_ON_ARC is a guess: the marker may belong to the next block.  */
  bool is_doubtful;
};

struct marker_set
{
  const struct function_view *view;
  enum discriminator_scheme scheme;  /* What the function's compiler wrote.  */
  VEC (struct statement) statements; /* By frame, line and column.  */
  /* By block, then in the order in which they are passed.  Block B has those
     from FIRST_MARKER[B] up to FIRST_MARKER[B + 1].  */
  VEC (struct marker) markers;
  size_t *first_marker;
};

/* Put each marker of VIEW, which must outlast SET, where its address is.  The
   statements have no counts yet.  */
void markers_init (struct marker_set *set, const struct function_view *view);
void markers_fini (struct marker_set *set);

/* Return the statement of FRAME that the instruction INSN is part of, itself
   or through an inlined call; or NO_INDEX.  */
size_t markers_statement_of (const struct marker_set *set, size_t insn,
                             size_t frame);

/* Return the factor of the marker of STATEMENT in BLOCK, or 0 if none.  */
uint32_t markers_factor (const struct marker_set *set, size_t block,
                         size_t statement);

/* Return whether BLOCK has a marker of STATEMENT.  */
static inline bool
markers_in_block (const struct marker_set *set, size_t block, size_t statement)
{
  return markers_factor (set, block, statement) != 0;
}

static inline const struct cfg_block *
markers_block (const struct marker_set *set, size_t block)
{
  return &set->view->graph.blocks.items[block];
}

/* Return how many arcs enter BLOCK.  */
static inline size_t
markers_n_preds (const struct marker_set *set, size_t block)
{
  return markers_block (set, block)->n_preds;
}

/* Return arc INDEX of those that enter BLOCK.  */
static inline const struct cfg_arc *
markers_pred (const struct marker_set *set, size_t block, size_t index)
{
  return cfg_pred (&set->view->graph, markers_block (set, block), index);
}

/* Return the frame of the instruction INSN, and its row, which may be NULL. */
static inline struct function_row
markers_insn_place (const struct marker_set *set, size_t insn)
{
  const struct function_insn *origin = &set->view->insns[insn];
  return (struct function_row){ origin->row, origin->frame };
}

static inline size_t
markers_frame (const struct marker_set *set, size_t statement)
{
  return set->statements.items[statement].place.frame;
}

/* Return the index of the instruction that ends BLOCK.  */
size_t markers_last_insn (const struct marker_set *set, size_t block);

/* Return whether STATEMENT is the marker at the name of an inlined function,
   which stands for the whole of that function.  */
bool markers_opens_function (const struct marker_set *set, size_t statement);

/* Return whether the instruction INSN is part of STATEMENT.  */
bool markers_is_part_of (const struct marker_set *set, size_t insn,
                         size_t statement);

/* Return whether any instruction of BLOCK is part of STATEMENT.  */
bool markers_has_code_in (const struct marker_set *set, size_t block,
                          size_t statement);

/* Put the markers in order, after some have changed their block.  */
void markers_reindex (struct marker_set *set);

/* Return the index after the markers at the very start of BLOCK.  */
size_t markers_leading_end (const struct marker_set *set, size_t block);

/* Return whether STATEMENT comes, in the source, after the instruction that
   ends BLOCK.  */
bool markers_follows_test (const struct marker_set *set, size_t block,
                           size_t statement);

#endif
