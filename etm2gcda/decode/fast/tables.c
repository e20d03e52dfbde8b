/* One thread's memo of what each packet does at each node of the graph.  */

#include "config.h"

#include "etm2gcda/decode/fast/tables.h"

#include <string.h>
#include <sys/mman.h>

enum
{
  FIRST_ARRIVAL_SLOTS = 1 << 12,
  /* Added to a row's length, so that rows fall in different cache sets.  */
  ROW_STAGGER = 67 * 8,
  /* A byte counts one step at most once for each of its 24 atoms, and steps
     hold 31 bits.  */
  SETTLE_BYTES = 64 << 20
};

static size_t
steps_size (const struct tables *tables)
{
  return N_ATOM_HEADERS * (tables->max_nodes + ROW_STAGGER)
         * sizeof (struct step);
}

/* Return the slots of TABLES, after giving it N_SLOTS free ones.  */
static struct arrival *
replace_arrivals (struct tables *tables, size_t n_slots)
{
  struct arrival *former = tables->arrivals;
  tables->arrivals = xcalloc (n_slots, sizeof *tables->arrivals);
  tables->arrival_mask = n_slots - 1;
  return former;
}

void
tables_init (struct tables *tables, size_t max_nodes, struct profile *profile,
             pthread_mutex_t *profile_lock)
{
  *tables = (struct tables){ .max_nodes = max_nodes,
                             .profile = profile,
                             .profile_lock = profile_lock };
  /* Only the pages that are touched take memory.  */
  struct step *steps = mmap (NULL, steps_size (tables), PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (steps == MAP_FAILED)
    xalloc_die ();
#ifdef MADV_NOHUGEPAGE
  madvise (steps, steps_size (tables), MADV_NOHUGEPAGE);
#endif
  for (size_t i = 0; i < N_ATOM_HEADERS; i++)
    tables->rows[i] = steps + i * (max_nodes + ROW_STAGGER);
  replace_arrivals (tables, FIRST_ARRIVAL_SLOTS);
  tables->legs = xcalloc_aligned (1 << LEG_BITS, sizeof *tables->legs);
}

void
tables_fini (struct tables *tables)
{
  munmap (tables->rows[0], steps_size (tables));
  free (tables->arrivals);
  free (tables->legs);
  VEC_FINI (&tables->detours);
  VEC_FINI (&tables->filled);
  graph_fini (&tables->graph);
}

static struct step *
step_of (const struct tables *tables, struct filled_step filled)
{
  return &tables->rows[filled.header - HEADER_ATOMS][filled.node];
}

void
tables_settle_leg (struct tables *tables, struct leg *leg)
{
  if (leg->count == 0)
    return;
  uint32_t node = leg->from;
  for (uint64_t atoms = leg->atoms; atoms; atoms >>= 8)
    {
      struct step *step = &tables->rows[(atoms & 0xff) - HEADER_ATOMS][node];
      step->count += (uint32_t)leg->count;
      node = (uint32_t)step->next;
    }
  tables_arrival_slot (tables, node, leg->addr)->count += leg->count;
  leg->count = 0;
}

/* Move the steps' counts to the nodes that their atoms pass.  */
static void
settle (struct tables *tables)
{
  for (size_t i = 0; i < 1 << LEG_BITS; i++)
    tables_settle_leg (tables, &tables->legs[i]);
  for (size_t i = 0; i < tables->filled.n; i++)
    {
      struct filled_step filled = tables->filled.items[i];
      struct step *step = step_of (tables, filled);
      uint64_t count = (uint64_t)(int64_t)(int32_t)step->count;
      uint32_t node = filled.node, bits = packet_atoms (filled.header).bits;
      for (unsigned j = 0; count && j < filled.n_atoms; j++, bits >>= 1)
        {
          node = graph_pass_open (&tables->graph, node, count);
          tables->graph.nodes.items[node].counts[bits & 1] += count;
          node = graph_next (&tables->graph, node, bits & 1);
        }
      step->count = 0;
    }
  tables->unsettled_bytes = 0;
}

void
tables_expect (struct tables *tables, size_t size)
{
  if (tables->unsettled_bytes + size > SETTLE_BYTES)
    settle (tables);
  tables->unsettled_bytes += size;
}

void
tables_empty (struct tables *tables)
{
  struct graph *graph = &tables->graph;
  settle (tables);
  pthread_mutex_lock (tables->profile_lock);
  graph_export (graph, tables->profile);
  for (size_t i = 0; i <= tables->arrival_mask; i++)
    {
      const struct arrival *arrival = &tables->arrivals[i];
      if (arrival->count
          && graph->nodes.items[arrival->from].kind == NODE_AWAIT)
        graph_export_arrival (graph, arrival->from, arrival->to,
                              arrival->count, tables->profile);
    }
  pthread_mutex_unlock (tables->profile_lock);

  for (size_t i = 0; i < tables->filled.n; i++)
    step_of (tables, tables->filled.items[i])->next = 0;
  tables->filled.n = tables->detours.n = tables->n_arrivals = 0;
  free (replace_arrivals (tables, FIRST_ARRIVAL_SLOTS));
  memset (tables->legs, 0, sizeof *tables->legs << LEG_BITS);
  graph_fini (graph);
}

uint32_t
tables_make_room (struct tables *tables, uint32_t node)
{
  size_t limit = tables->max_nodes;
  if (tables->graph.nodes.n < limit && tables->n_arrivals < limit / 2
      && tables->graph.cuts.n < limit && tables->detours.n < 2 * limit
      && tables->filled.n < 8 * limit)
    return node;
  struct spot spot = graph_spot (&tables->graph, node);
  tables_empty (tables);
  return graph_find (&tables->graph, spot);
}

static const char *
why_impossible (const struct node *node)
{
  switch (node->kind)
    {
    case NODE_AWAIT:
    case NODE_NOWHERE:
      return "atoms came where an address was due";
    case NODE_UNDEFINED:
      return "the trace ran through an undefined instruction";
    default:
      return "an unconditional branch was not taken";
    }
}

/* Say in *DETOUR what an atom does to the return stack at NODE.  */
static void
note_stack_use (struct detour *detour, const struct node *node, bool taken)
{
  if (node->kind == NODE_UNMAPPED)
    detour->action = STACK_LOSE;
  else if (node->is_call && taken)
    {
      detour->action = STACK_PUSH;
      detour->return_addr = node->end;
    }
}

const char *
tables_fill_step (struct tables *tables, uint32_t node, unsigned header)
{
  struct graph *graph = &tables->graph;
  bool return_stack = graph->nodes.items[node].place.return_stack;
  struct filled_step filled = { node, header, 0 };
  struct detour detour = { .action = STACK_KEEP };
  struct atoms atoms = packet_atoms (header);

  while (atoms.count && detour.action == STACK_KEEP)
    {
      if (return_stack && graph->nodes.items[node].kind == NODE_AWAIT)
        {
          const struct node *nodes = graph->nodes.items;
          detour.action = nodes[nodes[node].addr].is_call ? STACK_POP_FOR_CALL
                                                          : STACK_POP;
          break;
        }
      uint32_t from = graph_pass_open (graph, node, 0);
      node = graph_next (graph, from, atoms.bits & 1);
      if (!node)
        return why_impossible (&graph->nodes.items[from]);
      if (return_stack)
        note_stack_use (&detour, &graph->nodes.items[from], atoms.bits & 1);
      atoms = (struct atoms){ atoms.bits >> 1, atoms.count - 1 };
      filled.n_atoms++;
    }

  struct step *step = step_of (tables, filled);
  VEC_PUSH (&tables->filled, filled);
  step->next = (int32_t)node;
  if (detour.action != STACK_KEEP)
    {
      detour.next = node;
      detour.rest = atoms.count ? packet_header_of (atoms) : 0;
      step->next = ~(int32_t)tables->detours.n;
      VEC_PUSH (&tables->detours, detour);
    }
  return NULL;
}

struct arrival *
tables_add_arrival (struct tables *tables, uint32_t from, uint64_t addr)
{
  const struct node *node = &tables->graph.nodes.items[from];
  if (node_is_block (node) && node->addr != addr && !node->place.no_retract)
    return NULL;
  uint32_t to = graph_block (&tables->graph, node->place, addr);

  size_t n_slots = tables->arrival_mask + 1;
  if (++tables->n_arrivals > n_slots / 4)
    {
      struct arrival *old = replace_arrivals (tables, 2 * n_slots);
      for (size_t i = 0; i < n_slots; i++)
        if (old[i].from)
          *tables_arrival_slot (tables, old[i].from, old[i].addr) = old[i];
      free (old);
    }
  struct arrival *slot = tables_arrival_slot (tables, from, addr);
  *slot = (struct arrival){ addr, from, to, 0 };
  return slot;
}
