/* The counts of the graph of statements, by gcov's own rules.

   gcov files each block under the highest of its lines.  A line under which
   blocks are filed ran as often as control came to them from elsewhere, or
   went round a loop among them.  Any other line has the sum of the blocks that
   list it.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/unoptimised-blocks.h"

/* A node's share in a line.  */
struct share
{
  struct place place;
  size_t node, function;
  bool is_filed; /* The node is filed under this line.  */
};

struct counter
{
  const struct unoptimised_graph *graph;
  VEC (struct share) shares;
  bool *is_ordinary; /* For each node: it is reached without an exception.  */
  size_t *member;    /* For each node: 1 + its index among a line's, or 0.  */
};

/* An edge between two nodes of one line, and what loops have left of it.  */
struct link
{
  size_t from, to;
  uint64_t left;
};

static void
mark_ordinary (struct counter *c)
{
  VEC (size_t) pending = { 0 };
  for (size_t i = 0; i < c->graph->n_nodes; i++)
    if (i == c->graph->body->view.graph.entry
        || (c->graph->nodes[i].n_entries == 0 && !c->graph->nodes[i].is_gone))
      VEC_PUSH (&pending, i);

  while (pending.n > 0)
    {
      size_t index = pending.items[--pending.n];
      if (c->is_ordinary[index])
        continue;
      c->is_ordinary[index] = true;
      const struct node *node = &c->graph->nodes[index];
      for (size_t i = 0; i < node->edges.n; i++)
        {
          size_t to = node->edges.items[i].to;
          if (to != CFG_NOWHERE
              && !c->graph->body->view.graph.blocks.items[to].is_landing_pad)
            VEC_PUSH (&pending, to);
        }
    }
  VEC_FINI (&pending);
}

/* Return where the node TO would stand among GCC's blocks, for an edge from
   FROM.  A lone break or goto, which leaves a NOP, comes first: it is moved
   out of line only later.  */
static size_t
rank (const struct unoptimised_graph *graph, size_t from, size_t to)
{
  if (to == CFG_NOWHERE)
    return SIZE_MAX;
  const struct body *body = graph->body;
  const struct cfg_block *block = &body->view.graph.blocks.items[to];
  bool is_moved
      = graph->nodes[from].edges.n == 2 && graph->nodes[to].n_entries == 1
        && cfg_insn_is_nop (&body->view.graph.insns.items[block->first_insn])
        && (block->n_insns == 1
            || body_row (body, block->first_insn)
                   != body_row (body, block->first_insn + 1));
  return is_moved ? 0 : to + 1;
}

static int
compare_edges (const void *left, const void *right)
{
  const struct edge *a = left, *b = right;
  return a->to != b->to ? COMPARE (a->to, b->to) : COMPARE (a->kind, b->kind);
}

/* Report the branch that ends node INDEX, in the order of its targets.  */
static void
add_branch (const struct unoptimised_graph *graph, size_t index,
            const struct place *place)
{
  const struct node *node = &graph->nodes[index];
  size_t n = node->edges.n;
  struct edge *ranked = xcalloc (n, sizeof *ranked);
  for (size_t i = 0; i < n; i++)
    {
      ranked[i] = node->edges.items[i];
      ranked[i].to = rank (graph, index, ranked[i].to);
    }
  sort_items (ranked, n, sizeof *ranked, compare_edges);

  struct coverage_arc *arcs = xcalloc (n, sizeof *arcs);
  for (size_t i = 0; i < n; i++)
    arcs[i].count = ranked[i].count;
  if (n == 2)
    arcs[ranked[0].to > 0 && ranked[0].to <= index + 1].flags
        = GCNO_ARC_FALLTHROUGH;
  body_add_arcs (graph->body, place->file, place->line, place->link_addr, arcs,
                 n);
  free (arcs);
  free (ranked);
}

/* Add the shares of node INDEX, and its branch or call.  */
static void
add_node (struct counter *c, size_t index)
{
  const struct body *body = c->graph->body;
  const struct node *node = &c->graph->nodes[index];
  const struct place *places = node->places.items;
  size_t first_share = c->shares.n, highest = 0;
  for (size_t i = 0; i < node->places.n; i++)
    {
      size_t owner = body_owner (body, places[i].file, places[i].line,
                                 places[i].link_addr);
      VEC_PUSH (&c->shares, (struct share){ places[i], index, owner,
                                            places[i].stands_alone });

      /* The rule holds for each run of lines of one file.  */
      if (places[i].file != places[highest].file
          || places[i].line > places[highest].line)
        highest = i;
      if (i + 1 < node->places.n && places[i + 1].file == places[i].file)
        continue;
      c->shares.items[first_share + highest].is_filed = true;
      if (node->call)
        body_add_call (body, places[highest].file, places[highest].line,
                       node->call);
      else if (node->edges.n > 1)
        add_branch (c->graph, index, &places[highest]);
    }
}

static int
compare_lines (const struct share *a, const struct share *b)
{
  if (a->place.line != b->place.line)
    return COMPARE (a->place.line, b->place.line);
  if (a->place.file != b->place.file)
    return strcmp (a->place.file, b->place.file);
  return COMPARE (a->function, b->function);
}

static int
compare_shares (const void *left, const void *right)
{
  const struct share *a = left, *b = right;
  int order = compare_lines (a, b);
  return order ? order : COMPARE (a->node, b->node);
}

/* Leave one share for each line and node.  */
static void
merge_shares (struct counter *c)
{
  VEC_SORT (&c->shares, compare_shares);
  struct share *shares = c->shares.items;
  size_t n = 0;
  for (size_t i = 0; i < c->shares.n; i++)
    if (n > 0 && compare_shares (&shares[n - 1], &shares[i]) == 0)
      {
        shares[n - 1].is_filed |= shares[i].is_filed;
        shares[n - 1].place.count
            = MAX (shares[n - 1].place.count, shares[i].place.count);
      }
    else
      shares[n++] = shares[i];
  c->shares.n = n;
}

/* Take from the N_LINKS LINKS, which ascend by source and join N nodes, all
   that goes round in loops, and return how many trips that makes.  */
static uint64_t
count_loops (struct link *links, size_t n_links, size_t n)
{
  /* For each node, the link by which the walk leaves it, and whether the walk
     is on it.  A node is dead once its links are used up.  */
  size_t *next = xcalloc (n, sizeof *next), *path = xcalloc (n, sizeof *path);
  bool *on_path = xcalloc (n, sizeof *on_path);
  for (size_t i = n_links; i-- > 0;)
    next[links[i].from] = i;

  uint64_t trips = 0;
  for (size_t root = 0; root < n; root++)
    {
      size_t depth = 1;
      path[0] = root;
      on_path[root] = true;
      while (depth > 0)
        {
          size_t at = path[depth - 1];
          if (next[at] >= n_links || links[next[at]].from != at)
            {
              on_path[at] = false;
              next[at] = n_links;
              depth--;
              continue;
            }
          size_t to = links[next[at]].to;
          if (links[next[at]].left == 0 || next[to] == n_links)
            next[at]++;
          else if (!on_path[to])
            on_path[path[depth++] = to] = true;
          else
            {
              size_t start = depth;
              uint64_t least = UINT64_MAX;
              do
                {
                  start--;
                  least = MIN (least, links[next[path[start]]].left);
                }
              while (path[start] != to);
              for (size_t i = start; i < depth; i++)
                links[next[path[i]]].left -= least;
              trips += least;
              while (depth > start + 1)
                on_path[path[--depth]] = false;
            }
        }
    }
  free (next);
  free (path);
  free (on_path);
  return trips;
}

/* Return the count of the line that has the N SHARES, some of them filed.
   Arrivals are what the edges within the line do not explain, which holds even
   where the trace starts or stops.  */
static uint64_t
count_filed (struct counter *c, const struct share *shares, size_t n)
{
  for (size_t i = 0; i < n; i++)
    if (shares[i].is_filed)
      c->member[shares[i].node] = i + 1;

  VEC (struct link) links = { 0 };
  uint64_t *from_within = xcalloc (n, sizeof *from_within);
  for (size_t i = 0; i < n; i++)
    {
      const struct node *node = &c->graph->nodes[shares[i].node];
      for (size_t j = 0; shares[i].is_filed && j < node->edges.n; j++)
        {
          const struct edge *edge = &node->edges.items[j];
          size_t to = edge->to == CFG_NOWHERE ? 0 : c->member[edge->to];
          if (to == 0)
            continue;
          VEC_PUSH (&links, (struct link){ i, to - 1, edge->count });
          from_within[to - 1] += edge->count;
        }
    }

  uint64_t count = links.n ? count_loops (links.items, links.n, n) : 0;
  bool ran = false;
  for (size_t i = 0; i < n; i++)
    if (shares[i].is_filed)
      {
        uint64_t runs = shares[i].place.count;
        count += runs - MIN (runs, from_within[i]);
        ran |= runs > 0;
        c->member[shares[i].node] = 0;
      }
  free (from_within);
  VEC_FINI (&links);
  return MAX (count, ran);
}

static void
count_line (struct counter *c, const struct share *shares, size_t n)
{
  struct coverage_line line = { .file = shares->place.file,
                                .line = shares->place.line,
                                .is_exceptional = true };
  bool has_filed = false;
  for (size_t i = 0; i < n; i++)
    {
      has_filed |= shares[i].is_filed;
      line.count += shares[i].place.count;
      if (c->is_ordinary[shares[i].node])
        {
          line.is_exceptional = false;
          line.has_unrun_code |= shares[i].place.count == 0;
        }
    }
  if (has_filed)
    line.count = count_filed (c, shares, n);
  line.has_unrun_code &= line.count > 0;
  unit_report_add_line (c->graph->body->context->report, shares->function,
                        line);
}

void
unoptimised_count (const struct unoptimised_graph *graph)
{
  struct counter c = { .graph = graph };
  c.is_ordinary = xcalloc (graph->n_nodes, sizeof *c.is_ordinary);
  c.member = xcalloc (graph->n_nodes, sizeof *c.member);
  mark_ordinary (&c);
  for (size_t i = 0; i < graph->n_nodes; i++)
    if (!graph->nodes[i].is_gone)
      add_node (&c, i);
  merge_shares (&c);

  for (size_t first = 0, end = 0; first < c.shares.n; first = end)
    {
      const struct share *shares = &c.shares.items[first];
      while (end < c.shares.n
             && compare_lines (shares, &c.shares.items[end]) == 0)
        end++;
      count_line (&c, shares, end - first);
    }
  VEC_FINI (&c.shares);
  free (c.is_ordinary);
  free (c.member);
}

void
unoptimised_add_machine_arcs (const struct body *body)
{
  struct unoptimised_graph graph;
  unoptimised_shape (&graph, body);
  for (size_t i = 0; i < graph.n_nodes; i++)
    {
      const struct cfg_block *block = &body->view.graph.blocks.items[i];
      size_t last = block->first_insn + block->n_insns - 1;
      const struct source_row *row = body_last_row (body, block);
      if (!row || graph.nodes[i].is_gone)
        continue;
      struct place place
          = { .file = row->file,
              .line = row->line,
              .link_addr = body->view.graph.insns.items[last].link_addr };
      if (graph.nodes[i].call)
        body_add_call (body, row->file, row->line, block);
      else if (graph.nodes[i].edges.n > 1)
        add_branch (&graph, i, &place);
    }
  unoptimised_fini (&graph);
}
