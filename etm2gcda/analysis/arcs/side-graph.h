/* The flow graph of one function of the side build, as GCC has it when it
   reads arc counters, with the events in each block.  An event is something
   that may leave a sign in optimised code: the marker of a statement, a call,
   or a test.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_SIDE_GRAPH_H
#define ETM2GCDA_ANALYSIS_ARCS_SIDE_GRAPH_H

#include "etm2gcda/arch/operands.h"
#include "gcov-io/gcno.h"
#include "gcov-io/support/maps.h"

/* A position in the source is packed into one number, its key.  The key 0
   stands for no position.  */
enum
{
  KEY_LINE_SHIFT = 16,
  KEY_FILE_SHIFT = 40
};

/* A key without its column.  */
#define KEY_LINE_MASK (UINT64_MAX << KEY_LINE_SHIFT)

/* Return the key of LINE and COLUMN in the file whose base name has the number
   FILE.  Numbers that do not fit wrap round, alike in both builds.  */
static inline uint64_t
position_key (size_t file, uint32_t line, uint32_t column)
{
  return (uint64_t)(file + 1) << KEY_FILE_SHIFT
         | (uint64_t)(line & 0xffffff) << KEY_LINE_SHIFT | (column & 0xffff);
}

enum event_kind
{
  EVENT_MARKER, /* A statement begins, or an inlined function is entered.  */
  EVENT_CALL,

  /* Each block ends with one of the rest.  */
  EVENT_TEST,   /* One of two arcs is taken.  */
  EVENT_SWITCH, /* One of any number of arcs is taken.  */
  EVENT_END,    /* The block's one ordinary arc is taken, if it has one.  */
  /* GCC gathers a function's computed gotos in one block, and counts them as
     leaving by a fake arc to the exit.  The graph's DISPATCH event follows. */
  EVENT_COMPUTED_GOTO,
  /* A computed goto arrives at its label, by a fake arc from the entry.  */
  EVENT_DISPATCH,
  EVENT_RETURN /* The only event of the exit block.  */
};

/* What a test compares.  All zeros means that nothing is known.  */
struct condition
{
  /* The outcome on which it holds.  Less and greater are only told of a
     comparison with a constant, since GCC swaps other operands.  */
  enum comparison when;
  enum
  {
    WITH_UNKNOWN,
    WITH_VARIABLE,
    WITH_CONSTANT
  } with;
  int32_t constant;
};

struct side_event
{
  enum event_kind kind;
  uint32_t block;
  uint64_t key;
  uint32_t discriminator; /* GCC's, which tells blocks of one line apart.  */

  /* The condition on which a test takes its first arc.  */
  struct condition condition;
  /* The event of the call whose result a test compares, or 0.  */
  uint32_t tested_call;
  /* It is a switch that GCC made from a chain of tests.  Its branches have the
     position of whatever code comes before them.  */
  bool is_made_from_tests;

  /* The rest describes a call.  */
  struct side_graph *callee; /* NULL if the unit has no graph for it.  */
  const char *callee_name; /* Without scopes or arguments; NULL if indirect. */
  /* True if the optimiser can hardly remove the call without leaving a sign of
     it.  False for a call of a built-in function, such as memcpy.  */
  bool is_ordinary_call;
};

/* A statement that is no event.  */
struct side_code
{
  uint64_t key;
  uint32_t discriminator;
};

struct side_block
{
  uint32_t first_event, n_events; /* Its slice of the graph's EVENTS.  */
  uint32_t first_arc, n_arcs;     /* The slice of ARCS that leave it.  */
  uint32_t first_pred, n_preds;   /* The slice of PREDS that enter it.  */
  uint32_t first_code, n_code;    /* Its slice of the graph's CODE.  */
};

struct side_arc
{
  uint32_t from, to;
  float guess; /* The probability that GCC guessed for it.  */
  /* It leads to the exit from a call that may not return or from a computed
     goto, or from the entry to a label that such a goto or a longjmp may
     reach.  */
  bool is_fake;
  /* Once it is taken, the function returns the constant RESULT.  */
  bool has_result;
  int32_t result;
  bool is_exception; /* A call throws along it.  */
  bool has_counter;  /* The data file holds its count.  */
};

/* A loop that turns the same number of times whenever it is entered.  */
struct counted_loop
{
  uint32_t header, latch; /* Its first block, and the one that loops back.  */
  uint32_t stay, leave;   /* The two arcs of its test.  */
  uint64_t turns;         /* How often STAY is taken before LEAVE is.  */
};

struct side_graph
{
  const char *name; /* The function's symbol.  */
  const char *path; /* The file of its definition, as the notes spell it.  */
  uint32_t line, column;        /* The definition's name is here.  */
  uint64_t key;                 /* The key of that position.  */
  uint32_t end_line;            /* The definition ends on this line.  */
  uint32_t ident, cfg_checksum; /* These are as in the notes.  */
  size_t index;                 /* Its place among the side build's graphs. */
  /* The units that define it.  An inline function may be in many.  */
  VEC (size_t) units;
  /* It only adjusts "this" and calls a method.  It has one counter and no
     checksums, and the dump does not list it.  */
  bool is_thunk;
  /* How many value counters GCC wants for indirect calls, for remainders, and
     for anything else, such as a divisor or the size of a memcpy.  */
  size_t n_callee_counters, n_remainder_counters, n_other_counters;

  size_t n_blocks;
  struct side_block *blocks;
  VEC (struct side_arc) arcs; /* In the order of the notes.  */
  uint32_t *preds; /* Indices into ARCS, by the block that they enter.  */
  /* The events of each block stand together in their order, and the blocks are
     in the order of the dump.  There are none until the dump is read.  */
  VEC (struct side_event) events;
  uint32_t dispatch; /* The index of the one EVENT_DISPATCH.  */
  /* The statements that are no events.  Those of one block stand together.  */
  VEC (struct side_code) code;
  VEC (struct counted_loop) loops;
};

/* Return the graph of NOTES, without events.  The base names of files are
   numbered in FILES, and strings are kept in STRINGS.  Return NULL if NOTES
   are not a flow graph as GCC writes them.  */
struct side_graph *side_graph_new (const struct gcno_function *notes,
                                   struct string_table *files,
                                   struct string_table *strings);
void side_graph_free (struct side_graph *graph);

/* Append an event of KIND at KEY to BLOCK, which has no events yet or has
   GRAPH's last one.  The result lasts until the next event is added.  */
struct side_event *side_graph_add_event (struct side_graph *graph,
                                         uint32_t block, enum event_kind kind,
                                         uint64_t key);

/* Add the events of GRAPH's entry and exit, which the dump does not list.  */
void side_graph_add_ends (struct side_graph *graph);

/* Return whether the counts of A's arcs would do for B's.  */
bool side_graph_same_arcs (const struct side_graph *a,
                           const struct side_graph *b);

/* Return the fake arc from BLOCK to the exit, or NO_INDEX.  */
size_t side_graph_fake_exit (const struct side_graph *graph, size_t block);

/* Return the event that ends BLOCK.  */
static inline const struct side_event *
side_graph_last_event (const struct side_graph *graph, size_t block)
{
  const struct side_block *b = &graph->blocks[block];
  return &graph->events.items[b->first_event + b->n_events - 1];
}

/* Return whether ARC is one that ordinary branches take.  */
static inline bool
side_arc_is_ordinary (const struct side_arc *arc)
{
  return !arc->is_fake && !arc->is_exception;
}

#endif
