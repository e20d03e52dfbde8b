/* A report as a .gcno and a .gcda.

   gcov derives its figures from a flow graph, and from a graph whose counts do
   not balance, as after a gap in the trace, it derives negative ones.  So the
   graph written here is not the program's.  It is a star that states each
   figure outright.  The entry leads to a hub, which has no line, and the hub
   to the exit.  Each line has a block that the hub enters as often as the line
   ran.  Each branch and call has a block that is entered by a count of 0, and
   so adds nothing to its line, and is left by its ways.  Every arc has a
   counter.  */

#include "config.h"

#include "etm2gcda/output/gcov/encode.h"

#include <string.h>
#include <zlib.h>

#include "etm2gcda/output/output.h"

enum
{
  FIRST_FREE_BLOCK = GCNO_EXIT_BLOCK + 1
};

struct star
{
  struct gcno_function *graph;
  VEC (uint64_t) counters;
  /* gcov takes a line for exceptional if the entry does not lead to it.  Such
     lines hang from THROW_HUB.  HUB has the highest number, as gcov leaves
     that block out of its sums.  */
  uint32_t hub, throw_hub;
};

static void
add_arc (struct star *star, uint32_t source, uint32_t destination,
         uint32_t flags, uint64_t count)
{
  VEC_PUSH (&star->graph->arcs,
            (struct gcno_arc){ source, destination, flags });
  VEC_PUSH (&star->counters, MIN (count, INT64_MAX));
}

static void
add_rim (struct star *star, const struct coverage_function *function)
{
  uint32_t block = FIRST_FREE_BLOCK - 1;
  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct coverage_line *line = &function->lines.items[i];
      for (int copy = 0; copy <= line->has_unrun_code; copy++)
        {
          add_arc (star, ++block, star->hub, 0, copy ? 0 : line->count);
          VEC_PUSH (&star->graph->lines,
                    (struct gcno_line){ block, line->line, line->file });
        }
    }

  for (size_t i = 0; i < function->arcs.n; i++)
    {
      const struct coverage_arc *arc = &function->arcs.items[i];
      if (arc->is_first)
        VEC_PUSH (&star->graph->lines,
                  (struct gcno_line){ ++block, arc->line, arc->file });
      add_arc (star, block,
               arc->flags & GCNO_ARC_FAKE ? GCNO_EXIT_BLOCK : star->hub,
               arc->flags, arc->count);
    }
}

/* Add the arcs from HUB to the lines that are EXCEPTIONAL, or to the others.
   Return the first block after those of the lines.  */
static uint32_t
add_spokes (struct star *star, const struct coverage_function *function,
            uint32_t hub, bool exceptional)
{
  uint32_t block = FIRST_FREE_BLOCK;
  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct coverage_line *line = &function->lines.items[i];
      for (int copy = 0; copy <= line->has_unrun_code; copy++, block++)
        if (line->is_exceptional == exceptional)
          add_arc (star, hub, block, 0, copy ? 0 : line->count);
    }
  return block;
}

static void
build_star (struct star *star, const struct coverage_function *function)
{
  uint32_t rim_end = FIRST_FREE_BLOCK;
  bool has_exceptional = false;
  for (size_t i = 0; i < function->lines.n; i++)
    {
      rim_end += 1 + function->lines.items[i].has_unrun_code;
      has_exceptional |= function->lines.items[i].is_exceptional;
    }
  for (size_t i = 0; i < function->arcs.n; i++)
    rim_end += function->arcs.items[i].is_first;
  star->throw_hub = has_exceptional ? rim_end : rim_end - 1;
  star->hub = star->throw_hub + 1;
  star->graph->n_blocks = star->hub + 1;

  add_arc (star, GCNO_ENTRY_BLOCK, star->hub, GCNO_ARC_FALLTHROUGH,
           function->calls);
  add_rim (star, function);
  if (has_exceptional)
    add_spokes (star, function, star->throw_hub, true);

  add_arc (star, star->hub, GCNO_EXIT_BLOCK, 0,
           function->calls - MIN (function->unreturned, function->calls));
  uint32_t block = add_spokes (star, function, star->hub, false);
  for (; block < rim_end; block++)
    add_arc (star, star->hub, block, 0, 0);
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
      VEC_FINI (&star.counters);
    }
  counts->stamp = notes->stamp;
  gcda_summarize (counts);
}
