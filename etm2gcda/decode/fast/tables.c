/* One thread's memo of what packets do at the nodes of the graph.  */

#include "config.h"

#include "etm2gcda/decode/fast/tables.h"

#include <string.h>
#include <sys/mman.h>

#include "etm2gcda/decode/fast/export.h"

enum
{
  FIRST_ARRIVAL_SLOTS = 1 << 8,
  /* Added to a row's length, so that rows fall in different cache sets.  */
  ROW_STAGGER = 67 * 8,
  /* A byte counts one step at most once for each of its 24 atoms, and steps
     hold 31 bits.  */
  SETTLE_BYTES = 64 << 20,
  PATHS_SIZE = sizeof (struct path) << PATH_INDEX_BITS
};

/* Return SIZE bytes of zeros, of which only the touched pages take memory.  */
static void *
map_zeros (size_t size)
{
  void *memory = mmap (NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    xalloc_die ();
#ifdef MADV_NOHUGEPAGE
  madvise (memory, size, MADV_NOHUGEPAGE);
#endif
  return memory;
}

/* Return an empty cache of paths.  It is read all over, so it gets one huge
   page where the system has those.  */
static struct path *
new_paths (void)
{
  struct path *paths = aligned_alloc (PATHS_SIZE, PATHS_SIZE);
  if (!paths)
    xalloc_die ();
#ifdef MADV_HUGEPAGE
  madvise (paths, PATHS_SIZE, MADV_HUGEPAGE);
#endif
  return memset (paths, 0, PATHS_SIZE);
}

static size_t
row_length (const struct tables *tables)
{
  return tables->max_nodes + ROW_STAGGER;
}

/* Return the slots of ARRIVALS, after giving it N_SLOTS free ones.  */
static struct arrival *
replace_slots (struct arrivals *arrivals, size_t n_slots)
{
  struct arrival *former = arrivals->slots;
  arrivals->slots = xcalloc (n_slots, sizeof *arrivals->slots);
  arrivals->mask = n_slots - 1;
  return former;
}

static void
clear_arrivals (struct arrivals *arrivals)
{
  free (replace_slots (arrivals, FIRST_ARRIVAL_SLOTS));
  arrivals->n = 0;
}

struct arrival *
arrivals_add (struct arrivals *arrivals, uint32_t from, uint64_t key,
              uint32_t to)
{
  size_t n_slots = arrivals->mask + 1;
  if (++arrivals->n > n_slots / 4)
    {
      struct arrival *old = replace_slots (arrivals, 2 * n_slots);
      for (size_t i = 0; i < n_slots; i++)
        if (old[i].from)
          *arrivals_slot (arrivals, old[i].from, old[i].key) = old[i];
      free (old);
    }
  struct arrival *slot = arrivals_slot (arrivals, from, key);
  *slot = (struct arrival){ key, from, to, 0 };
  return slot;
}

void
tables_init (struct tables *tables, size_t max_nodes, struct profile *profile,
             pthread_mutex_t *profile_lock)
{
  *tables = (struct tables){ .paths = new_paths (),
                             .max_nodes = max_nodes,
                             .profile = profile,
                             .profile_lock = profile_lock };
  size_t length = row_length (tables);
  struct step *steps = map_zeros (N_ATOM_CODES * length * sizeof *steps);
  struct stack_step *stack_steps
      = map_zeros (N_ATOM_CODES * length * sizeof *stack_steps);
  for (size_t i = 0; i < N_ATOM_CODES; i++)
    {
      tables->steps[i] = steps + i * length;
      tables->stack_steps[i] = stack_steps + i * length;
    }
  clear_arrivals (&tables->arrivals);
  clear_arrivals (&tables->returns);
}

void
tables_fini (struct tables *tables)
{
  size_t n_steps = N_ATOM_CODES * row_length (tables);
  munmap (tables->steps[0], n_steps * sizeof (struct step));
  munmap (tables->stack_steps[0], n_steps * sizeof (struct stack_step));
  VEC_FINI (&tables->filled);
  free (tables->arrivals.slots);
  free (tables->returns.slots);
  free (tables->paths);
  VEC_FINI (&tables->used_paths);
  graph_fini (&tables->graph);
  u64_map_fini (&tables->retractions);
}

static struct atoms
atoms_at (const struct graph *graph, uint32_t node, unsigned code)
{
  uint32_t place = graph->nodes.items[node].place;
  return atoms_of_code (graph->places.items[place].atom_format, code);
}

/* Add COUNT to the nodes that ATOMS pass from NODE, and return the next.  */
static uint32_t
replay (struct graph *graph, uint32_t node, struct atoms atoms, uint64_t count)
{
  for (; atoms.count; atoms.count--, atoms.bits >>= 1)
    {
      node = graph_pass_open (graph, node, count);
      graph->nodes.items[node].counts[atoms.bits & 1] += count;
      node = graph_next (graph, node, atoms.bits & 1);
    }
  return node;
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
          uint32_t target = step->pushed[step->growth];
          tables_count_return (tables, node, target, count);
          node = target;
        }

      bool taken = atoms.bits & 1;
      uint32_t from = graph_pass_open (graph, node, 0);
      const struct node block = graph->nodes.items[from];
      bool calls = block.is_call && taken;
      if (block.kind == NODE_UNMAPPED || !graph_next (graph, from, taken)
          || (calls && step->growth == STEP_MAX_PUSHES))
        break;
      if (calls)
        step->pushed[step->growth++]
            = graph_block (graph, block.place, block.end);
      step->peak = MAX (step->peak, step->growth);
      node = replay (graph, node, (struct atoms){ taken, 1 }, count);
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
    replay (&tables->graph, filled.node, atoms, count);
  *counter = 0;
}

static void
settle_steps (struct tables *tables)
{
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
  uint32_t last = replay (&tables->graph, path->from, atoms, path->count);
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
tables_expect (struct tables *tables, size_t size)
{
  if (tables->unsettled_bytes + size > SETTLE_BYTES)
    settle_steps (tables);
  tables->unsettled_bytes += size;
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
  clear_arrivals (&tables->arrivals);
  clear_arrivals (&tables->returns);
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
