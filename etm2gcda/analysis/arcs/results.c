/* Reading PHIs, returns, and the tests that follow calls.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/results.h"

#include "etm2gcda/analysis/arcs/dump-words.h"

/* Note the constants among TEXT, the arguments of the PHI of VERSION.  */
static void
read_phi (struct results *results, uint64_t version, const char *text)
{
  do
    {
      int64_t value;
      uint32_t from;
      skip_positions (&text);
      if (take_constant (&text, &value) && take_block (&text, &from))
        VEC_PUSH (&results->constants,
                  (struct phi_constant){ version, from, (int32_t)value });
    }
  while ((text = strstr (text, ", ")) && take (&text, ", "));
}

/* Give the arcs that enter the block what it returns, which is VERSION.  */
static void
read_return (const struct results *results, struct side_graph *graph,
             const struct index_map *arcs, uint64_t version)
{
  for (size_t i = 0; i < results->constants.n; i++)
    {
      const struct phi_constant *constant = &results->constants.items[i];
      size_t arc = index_map_get_pair (arcs, constant->from, results->block);
      if (constant->version == version && arc != NO_INDEX)
        {
          graph->arcs.items[arc].has_result = true;
          graph->arcs.items[arc].result = constant->value;
        }
    }
}

uint32_t
results_read (struct results *results, struct side_graph *graph,
              const struct index_map *arcs, uint32_t block, const char *text)
{
  if (block != results->block)
    results->constants.n = 0;
  results->block = block;
  uint64_t version;
  if (take (&text, "if ("))
    return take_name (&text, &version) && version == results->result
               ? results->call
               : 0;
  if (take (&text, "# "))
    {
      if (take_name (&text, &version) && take (&text, " = PHI <"))
        read_phi (results, version, text);
    }
  else if (take (&text, "return "))
    {
      if (take_name (&text, &version))
        read_return (results, graph, arcs, version);
    }
  else if (take_name (&text, &version) && take (&text, " = ") && *text != '('
           && strstr (text, " ("))
    {
      results->result = version;
      results->call = graph->events.n;
    }
  return 0;
}

void
results_fini (struct results *results)
{
  VEC_FINI (&results->constants);
  *results = (struct results){ 0 };
}
