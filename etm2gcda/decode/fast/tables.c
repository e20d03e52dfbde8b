/* One thread's memo of what packets do at the nodes of the graph.  */

#include "config.h"

#include "etm2gcda/decode/fast/tables.h"

#include "etm2gcda/decode/fast/cache-memory.h"
#include "etm2gcda/decode/fast/export.h"

enum
{
  /* Added to a row's length, so that rows fall in different cache sets.  */
  ROW_STAGGER = 67 * 8,
  /* A byte counts one step at most once, and steps hold 31 bits.  */
  SETTLE_BYTES = 1 << 30,
  /* A byte may count one stack step for each of its 24 atoms.  */
  STACK_BYTE_WEIGHT = 24,
  /* A loop over scattered slots starts to fetch the one this far ahead.  */
  PREFETCH_DISTANCE = 16,
  PATHS_SIZE = sizeof (struct path) << PATH_INDEX_BITS
};

static size_t
row_length (const struct tables *tables)
{
  return tables->max_nodes + ROW_STAGGER;
}

void
tables_init (struct tables *tables, size_t max_nodes, struct profile *profile,
             pthread_mutex_t *profile_lock)
{
  *tables = (struct tables){ .paths = cache_memory_dense (PATHS_SIZE),
                             .max_nodes = max_nodes,
                             .profile = profile,
                             .profile_lock = profile_lock };
  size_t length = row_length (tables);
  struct step *steps
      = cache_memory_sparse (N_ATOM_CODES * length * sizeof *steps);
  struct stack_step *stack_steps
      = cache_memory_sparse (N_ATOM_CODES * length * sizeof *stack_steps);
  for (size_t i = 0; i < N_ATOM_CODES; i++)
    {
      tables->steps[i] = steps + i * length;
      tables->stack_steps[i] = stack_steps + i * length;
    }
  arrivals_clear (&tables->arrivals);
  arrivals_clear (&tables->returns);
}

void
tables_fini (struct tables *tables)
{
  size_t n_steps = N_ATOM_CODES * row_length (tables);
  cache_memory_free (tables->steps[0], n_steps * sizeof (struct step));
  cache_memory_free (tables->stack_steps[0],
                     n_steps * sizeof (struct stack_step));
  VEC_FINI (&tables->filled);
  free (tables->arrivals.slots);
  free (tables->returns.slots);
  cache_memory_free (tables->paths, PATHS_SIZE);
  VEC_FINI (&tables->used_paths);
  chunks_fini (&tables->chunks);
  graph_fini (&tables->graph);
  u64_map_fini (&tables->retractions);
}

static struct atoms
atoms_at (const struct graph *graph, uint32_t node, unsigned code)
{
  uint32_t place = graph->nodes.items[node].place;
  return atoms_of_code (graph->places.items[place].atom_format, code);
}

/* Follow ATOMS from NODE for as long as one stack step can hold them, and add
   COUNT to what they pass.  Describe that in *STEP, but for its COUNT and
   REST.  Return how many atoms it takes.  */
static unsigned
replay_with_stack (struct tables *tables, uint32_t node, struct atoms atoms,
                   uint64_t count, struct stack_step *step)
{
  struct graph *graph = &tables->graph;
  unsigned n_atoms = 0;
  for (; n_atoms < atoms.count; n_atoms++, atoms.bits >>= 1)
    {
      const struct node *at = &graph->nodes.items[node];
      if (at->kind == NODE_AWAIT)
        {
          if (graph->nodes.items[at->branch].is_call)
            break;
          step->pops = step->growth == 0;
          if (step->growth-- == 0)
            break;
          tables_count_return (tables, node, step->pushed, count);
          node = step->pushed;
        }

      bool taken = atoms.bits & 1;
      uint32_t from = graph_pass_open (graph, node, 0);
      const struct node block = graph->nodes.items[from];
      bool calls = block.is_call && taken;
      if (block.kind == NODE_UNMAPPED || !graph_next (graph, from, taken)
          || (calls && step->growth))
        break;
      if (calls)
        {
          step->pushed = graph_block (graph, block.place, block.end);
          step->peak = step->growth = 1;
        }
      node = graph_replay (graph, node, (struct atoms){ taken, 1 }, count);
    }
  step->next = node;
  return n_atoms;
}

static bool
fill_stack_step (struct tables *tables, uint32_t node, unsigned code)
{
  struct graph *graph = &tables->graph;
  struct atoms atoms = atoms_at (graph, node, code);
  struct stack_step step = { .rest = NO_REST };
  unsigned n_atoms = replay_with_stack (tables, node, atoms, 0, &step);
  if ((n_atoms == 0 && !step.pops) || tables_are_full (tables))
    return false;
  if (n_atoms < atoms.count)
    step.rest = atoms_code (
        graph->places.items[graph->nodes.items[node].place].atom_format,
        (struct atoms){ atoms.bits >> n_atoms, atoms.count - n_atoms });
  tables->stack_steps[code][node] = step;
  return true;
}

static bool
fill_plain_step (struct tables *tables, uint32_t node, unsigned code)
{
  struct graph *graph = &tables->graph;
  struct atoms atoms = atoms_at (graph, node, code);
  uint32_t next = node;
  for (; next && atoms.count; atoms.count--, atoms.bits >>= 1)
    next
        = graph_next (graph, graph_pass_open (graph, next, 0), atoms.bits & 1);
  if (!next || tables_are_full (tables))
    return false;
  tables->steps[code][node].next = next;
  return true;
}

bool
tables_fill_step (struct tables *tables, uint32_t node, unsigned code,
                  bool has_stack)
{
  if (!(has_stack ? fill_stack_step : fill_plain_step) (tables, node, code))
    return false;
  VEC_PUSH (&tables->filled, (struct filled_step){ node, code, has_stack });
  return true;
}

/* Add COUNT to the steps and arrivals from EFFECT on.  */
static void
settle_effects (struct tables *tables, const struct chunk_effect *effect,
                uint32_t count)
{
  uint64_t wide_count = (uint64_t)(int64_t)(int32_t)count;
  for (; effect->code != EFFECT_END; effect++)
    if (effect->code < EFFECT_STACK_STEP)
      tables->steps[effect->code][effect->node].count += count;
    else if (effect->code < EFFECT_ARRIVAL)
      tables->stack_steps[effect->code - EFFECT_STACK_STEP][effect->node].count
          += count;
    else if (effect->code == EFFECT_ARRIVAL)
      arrivals_slot (&tables->arrivals, effect->node,
                     tables->graph.nodes.items[effect[1].node].at)
          ->count
          += wide_count;
    else if (effect->code == EFFECT_RETURN)
      tables_count_return (tables, effect->node, effect[1].node, wide_count);
}

void
tables_settle_chunks (struct tables *tables)
{
  struct chunks *chunks = &tables->chunks;
  for (size_t i = 0; i < chunks->used.n; i++)
    {
      struct used_chunk used = chunks->used.items[i];
      struct chunk *chunk = &chunks->slots[used.slot];
      if (i + PREFETCH_DISTANCE < chunks->used.n)
        __builtin_prefetch (
            &chunks->slots[chunks->used.items[i + PREFETCH_DISTANCE].slot]);
      if (chunk->count)
        settle_effects (tables, &chunks->effects.items[used.first_effect],
                        chunk->count);
      chunk->count = 0;
    }
}

static void
settle_step (struct tables *tables, struct filled_step filled)
{
  uint32_t *counter
      = filled.has_stack ? &tables->stack_steps[filled.code][filled.node].count
                         : &tables->steps[filled.code][filled.node].count;
  if (*counter == 0)
    return;
  uint64_t count = (uint64_t)(int64_t)(int32_t)*counter;
  struct atoms atoms = atoms_at (&tables->graph, filled.node, filled.code);
  if (filled.has_stack)
    replay_with_stack (tables, filled.node, atoms, count,
                       &(struct stack_step){ 0 });
  else
    graph_replay (&tables->graph, filled.node, atoms, count);
  *counter = 0;
}

static void
settle_steps (struct tables *tables)
{
  tables_settle_chunks (tables);
  for (size_t i = 0; i < tables->filled.n; i++)
    settle_step (tables, tables->filled.items[i]);
  tables->unsettled_bytes = 0;
}

/* Move the count of PATH to the graph and to its arrival.  */
static void
settle_path (struct tables *tables, const struct path *path)
{
  if (path->count == 0)
    return;
  struct atoms atoms
      = { path->atoms, 63 - (unsigned)__builtin_clzll (path->atoms) };
  uint32_t last
      = graph_replay (&tables->graph, path->from, atoms, path->count);
  arrivals_slot (&tables->arrivals, last, path->addr)->count += path->count;
}

void
tables_cache_path (struct tables *tables, struct path *slot, struct path path)
{
  if (slot->from)
    settle_path (tables, slot);
  else
    VEC_PUSH (&tables->used_paths, (uint32_t)(slot - tables->paths));
  *slot = path;
}

void
tables_expect (struct tables *tables, size_t size, bool has_stack)
{
  size_t weight = size * (has_stack ? STACK_BYTE_WEIGHT : 1);
  if (tables->unsettled_bytes + weight > SETTLE_BYTES)
    settle_steps (tables);
  tables->unsettled_bytes += weight;
  chunks_expect (&tables->chunks, size);
}

static void
export_arrivals (const struct tables *tables, const struct arrivals *arrivals)
{
  const struct graph *graph = &tables->graph;
  for (size_t i = 0; i <= arrivals->mask; i++)
    {
      const struct arrival *arrival = &arrivals->slots[i];
      if (arrival->count
          && graph->nodes.items[arrival->from].kind == NODE_AWAIT)
        export_arrival (graph, arrival->from, arrival->to, arrival->count,
                        tables->profile);
    }
}

static void
export_tables (const struct tables *tables)
{
  pthread_mutex_lock (tables->profile_lock);
  export_graph (&tables->graph, tables->profile);
  export_arrivals (tables, &tables->arrivals);
  export_arrivals (tables, &tables->returns);
  for (size_t i = 0; i < tables->retractions.pairs.n; i++)
    {
      const struct pair_entry *entry = &tables->retractions.pairs.entries[i];
      const struct image *image = (const void *)(uintptr_t)entry->first;
      profile_image (tables->profile, image)->retracted_segments
          += entry->value;
    }
  pthread_mutex_unlock (tables->profile_lock);
}

void
tables_empty (struct tables *tables)
{
  for (size_t i = 0; i < tables->used_paths.n; i++)
    tables_cache_path (tables, &tables->paths[tables->used_paths.items[i]],
                       (struct path){ 0 });
  settle_steps (tables);
  export_tables (tables);

  for (size_t i = 0; i < tables->filled.n; i++)
    {
      struct filled_step filled = tables->filled.items[i];
      if (filled.has_stack)
        tables->stack_steps[filled.code][filled.node].next = 0;
      else
        tables->steps[filled.code][filled.node].next = 0;
    }
  tables->filled.n = tables->used_paths.n = 0;
  chunks_forget (&tables->chunks);
  arrivals_clear (&tables->arrivals);
  arrivals_clear (&tables->returns);
  graph_fini (&tables->graph);
  u64_map_fini (&tables->retractions);
}

uint32_t
tables_restart (struct tables *tables, uint32_t node)
{
  struct spot spot = graph_spot (&tables->graph, node);
  tables_empty (tables);
  return graph_find (&tables->graph, &spot);
}
