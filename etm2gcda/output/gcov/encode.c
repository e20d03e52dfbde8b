/* A report as a .gcno and a .gcda.

   gcov derives its figures from a flow graph, and from a graph whose counts do
   not balance, as after a gap in the trace, it derives negative ones.  So the
   graph written here is not the program's.  It is a star that states each
   figure outright.  The entry leads to a hub, which has no line, and the hub
   to the exit.  Each line has a block that the hub enters as often as the line
   ran.  Each branch and call has a block that is entered by a count of 0, and
   so adds nothing to its line, and is left by its ways.  Each way leads back
   to the hub through a block of its own, because gcovr, from 8.4 on, merges
   the branches that have one source and one destination.  Each decision has a
   block too.  Every arc has a counter.  */

#include "config.h"

#include "etm2gcda/output/gcov/encode.h"

#include <string.h>
#include <zlib.h>

#include "etm2gcda/output/output.h"

enum
{
  FIRST_FREE_BLOCK = GCNO_EXIT_BLOCK + 1
};

/* An arc from a hub to BLOCK.  */
struct spoke
{
  uint32_t block;
  uint64_t count;
  /* gcov takes a line for exceptional if the entry does not lead to it.  Such
     lines hang from a hub of their own, the throw hub.  */
  bool is_exceptional;
};

struct star
{
  struct gcno_function *graph;
  VEC (uint64_t) counters;
  VEC (struct spoke) spokes;
  uint32_t next_block;
  /* The hub has the highest number, as gcov leaves that block out of its
     sums.  */
  uint32_t hub;
};

static void
add_arc (struct star *star, uint32_t source, uint32_t destination,
         uint32_t flags, uint64_t count)
{
  VEC_PUSH (&star->graph->arcs,
            (struct gcno_arc){ source, destination, flags });
  VEC_PUSH (&star->counters, MIN (count, INT64_MAX));
}

/* Add a block for LINE of FILE, which the hub is to enter COUNT times.  An
   exceptional one hangs from the throw hub instead.  Return its number.  */
static uint32_t
add_rim_block (struct star *star, const char *file, uint32_t line,
               uint64_t count, bool is_exceptional)
{
  uint32_t block = star->next_block++;
  VEC_PUSH (&star->graph->lines, (struct gcno_line){ block, line, file });
  VEC_PUSH (&star->spokes, (struct spoke){ block, count, is_exceptional });
  return block;
}

static void
add_line (struct star *star, const struct coverage_line *line)
{
  for (int copy = 0; copy <= line->has_unrun_code; copy++)
    {
      uint64_t count = copy ? 0 : line->count;
      uint32_t block = add_rim_block (star, line->file, line->line, count,
                                      line->is_exceptional);
      add_arc (star, block, star->hub, 0, count);
    }
}

/* Add the branch or the call that has the N ARCS.  */
static void
add_branch (struct star *star, const struct coverage_arc *arcs, size_t n)
{
  uint32_t block = add_rim_block (star, arcs->file, arcs->line, 0, false);
  for (size_t i = 0; i < n; i++)
    add_arc (star, block,
             arcs[i].flags & GCNO_ARC_FAKE ? GCNO_EXIT_BLOCK
                                           : star->next_block++,
             arcs[i].flags, arcs[i].count);
  for (size_t i = 0; i < n; i++)
    if (!(arcs[i].flags & GCNO_ARC_FAKE))
      add_arc (star, ++block, star->hub, 0, arcs[i].count);
}

static void
add_decision (struct star *star, const struct coverage_decision *decision)
{
  uint32_t block
      = add_rim_block (star, decision->file, decision->line, 0, false);
  VEC_PUSH (&star->graph->conditions,
            (struct gcno_condition){ block, decision->n_terms });
  add_arc (star, block, star->hub, GCNO_ARC_FALLTHROUGH, decision->count);
}

/* Add the arcs from HUB to the blocks that are EXCEPTIONAL, or to the others.
 */
static void
add_spokes (struct star *star, uint32_t hub, bool exceptional)
{
  for (size_t i = 0; i < star->spokes.n; i++)
    if (star->spokes.items[i].is_exceptional == exceptional)
      add_arc (star, hub, star->spokes.items[i].block, 0,
               star->spokes.items[i].count);
}

/* Return how many blocks FUNCTION needs, apart from the hub.  */
static uint32_t
count_blocks (const struct coverage_function *function)
{
  uint32_t n = FIRST_FREE_BLOCK + function->decisions.n;
  bool has_exceptional = false;
  for (size_t i = 0; i < function->lines.n; i++)
    {
      n += 1 + function->lines.items[i].has_unrun_code;
      has_exceptional |= function->lines.items[i].is_exceptional;
    }
  for (size_t i = 0; i < function->arcs.n; i++)
    n += function->arcs.items[i].is_first
         + !(function->arcs.items[i].flags & GCNO_ARC_FAKE);
  return n + has_exceptional;
}

/* The arcs are added in the order of the blocks that they leave.  */
static void
build_star (struct star *star, const struct coverage_function *function)
{
  star->next_block = FIRST_FREE_BLOCK;
  star->hub = count_blocks (function);
  star->graph->n_blocks = star->hub + 1;

  add_arc (star, GCNO_ENTRY_BLOCK, star->hub, GCNO_ARC_FALLTHROUGH,
           function->calls);
  for (size_t i = 0; i < function->lines.n; i++)
    add_line (star, &function->lines.items[i]);
  for (size_t first = 0, end; first < function->arcs.n; first = end)
    {
      end = coverage_arcs_end (function, first);
      add_branch (star, &function->arcs.items[first], end - first);
    }
  for (size_t i = 0; i < function->decisions.n; i++)
    add_decision (star, &function->decisions.items[i]);

  /* If a line is exceptional, one block is left for the throw hub.  */
  add_spokes (star, star->next_block, true);
  add_arc (star, star->hub, GCNO_EXIT_BLOCK, 0,
           function->calls - MIN (function->unreturned, function->calls));
  add_spokes (star, star->hub, false);
}

static void
add_condition_counters (struct gcda_function *counted,
                        const struct coverage_function *function)
{
  if (function->decisions.n == 0)
    return;
  uint64_t *masks = gcda_add_counters (counted, GCDA_COUNTER_CONDITIONS,
                                       2 * function->decisions.n);
  for (size_t i = 0; i < function->decisions.n; i++)
    {
      *masks++ = function->decisions.items[i].covered_true;
      *masks++ = function->decisions.items[i].covered_false;
    }
}

static uint32_t
checksum_number (uint32_t sum, uint32_t number)
{
  /* A step of FNV-1a.  */
  return (sum ^ number) * UINT32_C (0x01000193);
}

/* Return a checksum of GRAPH's name and lines.  */
static uint32_t
line_checksum (const struct gcno_function *graph)
{
  uint32_t sum = crc32 (0, (const uint8_t *)graph->name, strlen (graph->name));
  for (size_t i = 0; i < graph->lines.n; i++)
    sum = checksum_number (sum, graph->lines.items[i].line);
  return checksum_number (sum, graph->arcs.n);
}

void
report_encode (const struct coverage_unit *report, uint32_t version,
               struct gcno *notes, struct gcda *counts)
{
  *notes = (struct gcno){ .version = version,
                          .cwd = report->comp_dir,
                          .marks_unexecuted_blocks = true };
  *counts = (struct gcda){ .version = version };

  for (size_t i = 0; i < report->functions.n; i++)
    {
      const struct coverage_function *function = &report->functions.items[i];
      struct gcno_function *graph = gcno_add_function (notes);
      *graph = (struct gcno_function){ .ident = i + 1,
                                       .cfg_checksum = OUTPUT_GCOV_MARK,
                                       .name = function->name,
                                       .file = function->file,
                                       .start_line = function->line,
                                       .start_column = function->column,
                                       .end_line = function->end_line,
                                       .end_column = function->end_column };
      struct star star = { .graph = graph };
      build_star (&star, function);
      graph->line_checksum = line_checksum (graph);
      notes->stamp = checksum_number (notes->stamp, graph->line_checksum);

      struct gcda_function *counted = gcda_add_function (
          counts, graph->ident, graph->line_checksum, graph->cfg_checksum);
      memcpy (gcda_add_counters (counted, GCDA_COUNTER_ARCS, star.counters.n),
              star.counters.items, star.counters.n * sizeof (uint64_t));
      add_condition_counters (counted, function);
      VEC_FINI (&star.counters);
      VEC_FINI (&star.spokes);
    }
  counts->stamp = notes->stamp;
  gcda_summarize (counts);
}
