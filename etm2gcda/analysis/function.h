/* One view of an out-of-line function: its flow graph, the rows of the line
   table that lie in it, and the inlined instance that each instruction and
   each statement marker belongs to.

   When GCC optimises with -g, each is_stmt row of the line table is a marker:
   it stands where a statement would have begun, wherever the statement's
   instructions went.  Markers are copied with the code around them.  */

#ifndef ETM2GCDA_ANALYSIS_FUNCTION_H
#define ETM2GCDA_ANALYSIS_FUNCTION_H

#include "etm2gcda/analysis/cfg/cfg.h"
#include "gcov-io/support/maps.h"

/* The function itself, which is frame 0, or an instance inlined into it.  */
struct function_frame
{
  const struct source_scope *scope;
  size_t parent; /* The frame that calls this one; NO_INDEX for frame 0.  */
  size_t end;    /* The frames from this one up to END are within it.  */
};

/* A row, and the frame whose function it is a line of.  */
struct function_row
{
  const struct source_row *row;
  size_t frame;
};

/* Where in the source an instruction comes from.  */
struct function_insn
{
  size_t frame; /* The innermost frame whose ranges hold the instruction.  */
  /* The row that covers the instruction, as addr2line would give it; or NULL
     if there is none or its line is 0.  */
  const struct source_row *covering_row;
  /* COVERING_ROW, or NULL if the instruction has merely inherited that: it is
     a NOP, or the row is a line of another function than FRAME's.  */
  const struct source_row *row;
};

/* The start of the definition of a frame's function.  */
struct function_definition
{
  const char *file;
  uint32_t line;
  size_t frame;
};

struct function_view
{
  const struct source_scope *scope;
  struct cfg graph;
  VEC (struct function_frame) frames; /* Each comes before those within it. */
  struct function_insn *insns; /* One for each of GRAPH's instructions.  */
  /* The rows in the function's ranges that have a line, in the table's order.
     A row that begins before a range and runs on into it is included.  */
  VEC (const struct source_row *) rows;
  bool has_markers; /* The function's is_stmt rows are GCC's markers.  */
  /* The markers whose frame could be told, in the table's order.  */
  VEC (struct function_row) markers;
  VEC (struct function_definition) definitions; /* By file, line and frame. */
};

/* Make the VIEW of the out-of-line SCOPE of IMAGE.  SCOPE's unit must have its
   rows loaded for as long as VIEW lasts.  */
void function_view_init (struct function_view *view,
                         const struct cfg_image *image,
                         const struct source_scope *scope);
void function_view_fini (struct function_view *view);

/* Return the frame of VIEW whose function has LINE of FILE, or NO_INDEX if
   none is defined in FILE at or above LINE.  Of several instances of that
   function, it is the one whose code is nearest to LINK_ADDR.  For a marker,
   use its frame in MARKERS, where the order of the rows also breaks ties.  */
size_t function_view_frame_of_line (const struct function_view *view,
                                    const char *file, uint32_t line,
                                    uint64_t link_addr);

/* Return the function of which FRAME is an instance.  */
static inline const struct source_function *
function_view_function (const struct function_view *view, size_t frame)
{
  return view->frames.items[frame].scope->function;
}

/* Return whether the frame INNER is OUTER or is inlined into it.  */
static inline bool
function_view_frame_within (const struct function_view *view, size_t inner,
                            size_t outer)
{
  return inner >= outer && inner < view->frames.items[outer].end;
}

#endif
