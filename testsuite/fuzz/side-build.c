/* The fuzz target that reads GCC's dump of a side build.  An input is the size
   of a .gcno file as two bytes, low first, then that file, then its dump.  */

#include "config.h"

#include <sys/stat.h>

#include "etm2gcda/analysis/arcs/side-build.h"
#include "testsuite/fuzz/targets.h"

/* Check what the alignment takes for granted of GRAPH.  */
static void
check_graph (const struct side_graph *graph)
{
  for (size_t i = 0; i < graph->n_blocks && !graph->is_thunk; i++)
    {
      const struct side_block *block = &graph->blocks[i];
      fuzz_require (block->n_events > 0
                        && block->first_event + block->n_events
                               <= graph->events.n
                        && block->first_code + block->n_code <= graph->code.n,
                    "each block has its slices");
      const struct side_event *last = side_graph_last_event (graph, i);
      fuzz_require (last->block == i && last->kind >= EVENT_TEST,
                    "an event ends each block");
      fuzz_require (last->kind != EVENT_TEST || block->n_arcs == 2,
                    "a test has two arcs");
    }
}

FUZZ_TARGET (side_build)
{
  size_t notes_size = size < 2 ? SIZE_MAX : data[0] | (size_t)data[1] << 8;
  if (size < 2 || notes_size > size - 2)
    return false;
  mkdir ("side", 0777);
  fuzz_write_file ("side/a.gcno", data + 2, notes_size);
  fuzz_write_file ("side/a.c.000i.profile", data + 2 + notes_size,
                   size - 2 - notes_size);

  struct diag diag = { 0 };
  struct side_build build = { 0 };
  bool ok = side_build_read (&build, "side", &diag);
  for (size_t i = 0; ok && i < build.graphs.n; i++)
    check_graph (build.graphs.items[i]);
  side_build_fini (&build);
  return ok;
}
