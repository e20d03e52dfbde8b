/* How often each of GCC's statement markers was passed for its own statement.
 */

#include "config.h"

#include "etm2gcda/analysis/coverage/marker-counts.h"

#include <limits.h>

enum
{
  /* How many blocks without markers are looked through, along one path and in
     all, for the markers before or after another.  */
  CHAIN_MAX = 6,
  WALK_MAX = 64,
  /* The label is looked for among so many markers of one address, and by so
     many of the jumps to it.  */
  LABEL_PLACES_MAX = 64,
  LABEL_JUMPS_MAX = 8,
  /* A longer block is taken to have code of any statement.  */
  INSNS_MAX = 512,
  /* One lost marker, that of a threaded test, is common.  After a succession
     that needs more, the marker at its end may be the stray one.  */
  STRAY_COST = 2
};

/* The markers of a block are those from FIRST up to the next block's FIRST. */
struct block_markers
{
  size_t first;
  /* Those before this one lie before the block's label: only the path from the
     instruction above passes them.  */
  size_t after_label;
  size_t walk; /* The number of the latest walk that went through the block. */
};

struct counter
{
  struct marker_counts *counts;
  const struct source_map *map;
  const struct cfg *graph;
  struct successions successions;
  struct block_markers *blocks; /* One for each block, and one more.  */
  size_t n_walks, walk_left;
};

static const struct site no_site = { NO_INDEX, NO_INDEX };
/* This stands for the entry of the body, and for its exit.  */
static const struct site outer_head = { 0, SYNTAX_HEAD };

bool
insn_depends_on_flags (const struct cfg_insn *at)
{
  if (at->isa != ISA_A64)
    return at->insn.it_length > 0
           || (at->insn.is_conditional && !insn_is_branch (&at->insn));
  /* These are the classes "conditional compare" and "conditional select" of
     integers, and FCSEL (Arm ARM, C4.1).  */
  uint32_t opcode = at->insn.opcode;
  return (opcode & 0x1fe00000) == 0x1a400000
         || (opcode & 0x1fe00000) == 0x1a800000
         || (opcode & 0x5f200c00) == 0x1e200c00;
}

/* Return whether ROW is the first of one of SCOPE's ranges.  It has the flag
   of a marker whatever it is.  */
static bool
opens_range (const struct source_scope *scope, const struct source_row *row)
{
  for (size_t i = 0; i < scope->ranges.n; i++)
    if (row->link_addr == scope->ranges.items[i].start)
      return row == scope->unit->rows.items || row[-1].end_sequence
             || row[-1].link_addr != row->link_addr;
  return false;
}

/* Return whether a marker at SITE stands for no statement of its own.  */
static bool
is_stray (const struct source_map *map, struct site site)
{
  if (site.statement == NO_INDEX)
    return site.frame == NO_INDEX;
  enum statement_kind kind = source_map_statement (map, site)->kind;
  return kind == STATEMENT_BRACE || kind == STATEMENT_END
         || kind == STATEMENT_FALLTHROUGH
         || (kind == STATEMENT_HEAD
             && (site.frame == 0
                 || body_is_split_part (
                     map->body->view.frames.items[site.frame].scope)));
}

/* Drop the markers of the functions in which only loops have any.  GCC loses
   the others when it makes an instance of a template, and those that it adds
   for a loop then do not stand where its statements do:

       template <class T> void each (T &all) {
         for (auto i = all.begin ();     <- this marker is passed on each trip
              i != all.end (); ++i) ...

   Test: programs/expect/templates.cc.  */
static void
drop_lone_loops (struct counter *c)
{
  const size_t *function_of = c->map->body->function_of;
  struct counted_marker *markers = c->counts->markers.items;
  struct u64_map is_marked = { 0 };
  for (size_t i = 0; i < c->counts->markers.n; i++)
    if (markers[i].site.statement == NO_INDEX
        || (markers[i].site.statement != SYNTAX_HEAD
            && !source_map_statement (c->map, markers[i].site)->is_loop_head))
      *u64_map_at (&is_marked, function_of[markers[i].site.frame]) = 1;

  size_t n = 0;
  for (size_t i = 0; i < c->counts->markers.n; i++)
    if (markers[i].site.statement == SYNTAX_HEAD
        || u64_map_get (&is_marked, function_of[markers[i].site.frame]))
      markers[n++] = markers[i];
  c->counts->markers.n = n;
  u64_map_fini (&is_marked);
}

static void
list_markers (struct counter *c)
{
  const struct function_view *view = &c->map->body->view;
  for (size_t i = 0; i < view->markers.n; i++)
    {
      const struct source_row *row = view->markers.items[i].row;
      struct site site
          = source_map_find (c->map, view->markers.items[i].frame, row);
      size_t block = cfg_block_at (c->graph, row->link_addr);
      size_t insn = cfg_insn_from (c->graph, row->link_addr);
      if (block == CFG_NOWHERE || insn == c->graph->insns.n
          || is_stray (c->map, site) || opens_range (view->scope, row))
        continue;
      /* The marker of a loop's condition is at its outermost operator.  */
      if (site.statement != NO_INDEX)
        site.statement = source_map_statement (c->map, site)->first_operand;
      uint64_t count = c->graph->insns.items[insn].count;
      VEC_PUSH (&c->counts->markers, (struct counted_marker){ .row = row,
                                                              .site = site,
                                                              .block = block,
                                                              .least = count,
                                                              .most = count });
    }

  drop_lone_loops (c);

  size_t next = 0;
  for (size_t block = 0; block <= c->graph->blocks.n; block++)
    {
      while (next < c->counts->markers.n
             && c->counts->markers.items[next].block < block)
        next++;
      c->blocks[block] = (struct block_markers){ next, next, 0 };
    }
}

/* Return the site of the last marker in [FIRST, END) that is not speculated,
   or NO_SITE.  */
static struct site
last_site (const struct counter *c, size_t first, size_t end)
{
  while (end-- > first)
    if (!c->counts->markers.items[end].is_speculated)
      return c->counts->markers.items[end].site;
  return no_site;
}

/* Return whether ARC runs on into the next instruction.  */
static bool
falls (const struct cfg_arc *arc)
{
  return arc->from + 1 == arc->to && arc->kind != CFG_ARC_TAKEN
         && arc->kind != CFG_ARC_THROW;
}

/* Return the site of the last marker on the way to the marker END of BLOCK, or
   NO_SITE if that depends on the way.  Unless MAY_BRANCH, it is NO_SITE also
   if the way has a branch.  */
static struct site
site_before (const struct counter *c, size_t block, size_t end,
             bool may_branch)
{
  for (unsigned step = 0; step < CHAIN_MAX; step++)
    {
      const struct cfg_block *code = &c->graph->blocks.items[block];
      struct site site = last_site (c, c->blocks[block].first, end);
      if (site.frame != NO_INDEX)
        return site;
      if (block == c->graph->entry && code->n_preds == 0)
        return c->map->frames[0].syntax ? outer_head : no_site;
      if (code->n_preds != 1)
        break;
      const struct cfg_arc *arc = cfg_pred (c->graph, code, 0);
      if (!may_branch && arc->kind != CFG_ARC_FALL
          && arc->kind != CFG_ARC_RESUME)
        break;
      block = arc->from;
      end = c->blocks[block + 1].first;
    }
  return no_site;
}

/* Return the site of the first marker from the marker FIRST of BLOCK on, or
   NO_SITE if that depends on the way.  */
static struct site
site_after (const struct counter *c, size_t block, size_t first)
{
  for (unsigned step = 0; step < CHAIN_MAX; step++)
    {
      const struct cfg_block *code = &c->graph->blocks.items[block];
      if (first < c->blocks[block + 1].first)
        return c->counts->markers.items[first].site;
      if (code->n_arcs != 1)
        break;
      const struct cfg_arc *arc = cfg_succ (c->graph, code, 0);
      block = arc->to;
      if (block == CFG_NOWHERE)
        return c->map->frames[0].syntax ? outer_head : no_site;
      first = falls (arc) ? c->blocks[block].first
                          : c->blocks[block].after_label;
    }
  return no_site;
}

static bool
same_statement (const struct counter *c, struct site a, struct site b)
{
  const size_t *function_of = c->map->body->function_of;
  return a.statement != NO_INDEX && a.statement == b.statement
         && function_of[a.frame] == function_of[b.frame];
}

/* Return what it costs to explain the jumps to BLOCK if its label lies just
   before the marker PLACE.  */
static unsigned
label_cost (struct counter *c, size_t block, size_t place)
{
  const struct cfg_block *code = &c->graph->blocks.items[block];
  struct site next = site_after (c, block, place);
  unsigned cost = 0;
  for (size_t i = 0; i < MIN (code->n_preds, LABEL_JUMPS_MAX); i++)
    {
      const struct cfg_arc *arc = cfg_pred (c->graph, code, i);
      struct site last
          = site_before (c, arc->from, c->blocks[arc->from + 1].first, true);
      if (falls (arc) || arc->kind == CFG_ARC_THROW || last.frame == NO_INDEX)
        continue;
      if (next.frame != NO_INDEX)
        {
          struct succession way
              = successions_explain (&c->successions, last, next);
          cost += MIN (way.cost, SUCCESSION_IMPOSSIBLE) + way.is_repeat;
        }
      else if (!same_statement (c, last,
                                c->counts->markers.items[place - 1].site))
        /* The jump would land within the statement of the last marker.  */
        cost += 2;
    }
  return cost;
}

/* Set *COUNT to how often the code above BLOCK went on to the markers at its
   start.  Return false if it cannot do that.  Those after a tail call stand
   for what the source does when the call is back.  */
static bool
count_from_above (const struct counter *c, size_t block, uint64_t *count)
{
  const struct cfg_block *code = &c->graph->blocks.items[block];
  *count = c->graph->entry_count;
  if (block == c->graph->entry)
    return true;
  if (block == 0 || code[-1].end != code->start)
    return false;
  *count = code[-1].calls;
  if (code[-1].ends == CFG_END_TAIL_CALL)
    return true;
  for (size_t i = 0; i < code[-1].n_arcs; i++)
    if (falls (cfg_succ (c->graph, &code[-1], i)))
      {
        *count = cfg_succ (c->graph, &code[-1], i)->count;
        return true;
      }
  return false;
}

/* Find where the label of BLOCK lies among the markers at its address:

       if (ready) { work (); done = 1; }    <- the store was moved away
       next ();                             <- the jump lands here

   It is where the source explains the jumps best.  The markers between equally
   good places may lie on either side.
   Test: programs/expect/marker-before-label.c.  */
static void
place_label (struct counter *c, size_t block)
{
  const struct cfg_block *code = &c->graph->blocks.items[block];
  struct counted_marker *markers = c->counts->markers.items;
  size_t first = c->blocks[block].first, end = first;
  while (end < c->blocks[block + 1].first
         && markers[end].row->link_addr == code->start)
    end++;
  uint64_t above;
  if (end == first || !count_from_above (c, block, &above)
      || above == code->count)
    return;

  size_t earliest = code->n_preds == 0 ? end : first, latest = end;
  unsigned best = UINT_MAX;
  for (size_t place = earliest;
       place <= end && end - first <= LABEL_PLACES_MAX; place++)
    {
      unsigned cost = label_cost (c, block, place);
      earliest = cost < best ? place : earliest;
      latest = cost <= best ? place : latest;
      best = MIN (best, cost);
    }
  c->blocks[block].after_label = earliest;
  for (size_t i = first; i < latest; i++)
    {
      markers[i].least = i < earliest ? above : MIN (above, code->count);
      markers[i].most = i < earliest ? above : MAX (above, code->count);
    }
}

/* Return whether BLOCK has an instruction of the statement of SITE.  The
   operands of a condition count as one statement.  */
static bool
has_code_in (const struct counter *c, size_t block, struct site site)
{
  const struct cfg_block *code = &c->graph->blocks.items[block];
  site.statement = source_map_statement (c->map, site)->first_operand;
  for (size_t i = 0; i < MIN (code->n_insns, INSNS_MAX); i++)
    {
      struct site other = c->map->insn_sites[code->first_insn + i];
      if (other.statement != NO_INDEX)
        other.statement = source_map_statement (c->map, other)->first_operand;
      if (same_statement (c, other, site))
        return true;
    }
  return code->n_insns > INSNS_MAX;
}

/* Return whether BLOCK acts on some condition without a branch.  */
static bool
uses_flags (const struct counter *c, size_t block)
{
  const struct cfg_block *code = &c->graph->blocks.items[block];
  for (size_t i = 0; i < code->n_insns; i++)
    if (insn_depends_on_flags (&c->graph->insns.items[code->first_insn + i]))
      return true;
  return false;
}

/* Return whether the instruction at MARKER, or the next of its block, depends
   on the flags.  A comparison may come between a marker and its IT.  */
static bool
is_conditional (const struct counter *c, const struct counted_marker *marker)
{
  size_t index = cfg_insn_from (c->graph, marker->row->link_addr);
  const struct cfg_insn *at = &c->graph->insns.items[index];
  return insn_depends_on_flags (at)
         || (at
                 != cfg_last_insn (c->graph,
                                   &c->graph->blocks.items[marker->block])
             && insn_depends_on_flags (at + 1)
             && !same_statement (c, c->map->insn_sites[index], marker->site));
}

/* Find the markers of BLOCK that follow a test without a branch between:

       if (state == 2)       cmp   r3, #2
         state = 0;          it    eq       <- the marker is passed either way
                             strbeq ...

   If the test has no code there, the compiler knew its outcome, and the marker
   stands.  Test: programs/expect/if-converted.c.  */
static void
find_speculated (struct counter *c, size_t block)
{
  size_t first = c->blocks[block].first;
  struct site last = site_before (c, block, first, false);
  const struct cfg_block *code = &c->graph->blocks.items[block];
  bool is_assumed = false, is_converted = uses_flags (c, block);
  bool has_branched = last.frame == NO_INDEX;
  if (has_branched)
    last = site_before (c, block, first, true);
  for (size_t i = first; i < c->blocks[block + 1].first; i++)
    {
      struct counted_marker *marker = &c->counts->markers.items[i];
      if (i == c->blocks[block].after_label && i > first)
        last = no_site;
      if (marker->most == 0)
        continue;
      if (last.frame == NO_INDEX || marker->site.statement == NO_INDEX)
        marker->is_speculated = is_conditional (c, marker);
      else if (!has_branched || is_conditional (c, marker))
        {
          struct succession way
              = successions_explain (&c->successions, last, marker->site);
          if (way.test.statement != NO_INDEX
              && successions_can_avoid (&c->successions, way.test,
                                        way.tested.statement))
            {
              marker->is_speculated
                  = is_converted || has_code_in (c, block, way.test);
              is_assumed = true;
            }
        }
      marker->is_assumed
          = is_assumed
            && ((code->n_arcs > 1 && code->ends != CFG_END_CALL)
                || (marker->site.statement != NO_INDEX
                    && source_map_statement (c->map, marker->site)->kind
                           == STATEMENT_TEST));
      has_branched = false;
      if (marker->is_speculated)
        marker->least = 0;
      else
        last = marker->site;
    }
}

/* Return the statement of TEST's function that holds SITE, itself or through
   the calls that are inlined; or NO_INDEX.  */
static size_t
statement_beside (const struct counter *c, struct site site, struct site test)
{
  const size_t *function_of = c->map->body->function_of;
  while (site.frame != NO_INDEX
         && function_of[site.frame] != function_of[test.frame])
    site = source_map_caller (c->map, site.frame);
  return site.frame == NO_INDEX ? NO_INDEX : site.statement;
}

/* Find the markers that were moved ahead of the branch that ends BLOCK:

       if (strncmp (a, b, n) == 0)     bl    strncmp
         break;                        ldr   x2, [x19]   <- the marker is here
       last = a;                       cbz   w0, out

   They are those from the first that the branch's test guards.
   Test: programs/expect/hoisted-code.c.  */
static void
find_hoisted (struct counter *c, size_t block)
{
  const struct cfg_block *code = &c->graph->blocks.items[block];
  struct site test = c->map->insn_sites[code->first_insn + code->n_insns - 1];
  if (code->count == 0 || code->n_arcs < 2 || code->ends == CFG_END_CALL
      || test.statement == NO_INDEX)
    return;
  size_t first_operand = source_map_statement (c->map, test)->first_operand;
  if (c->map->frames[test.frame].syntax->statements.items[first_operand].kind
      == STATEMENT_LOOP_TEST)
    return;

  struct counted_marker *markers = c->counts->markers.items;
  size_t end = c->blocks[block + 1].first, first = end;
  for (size_t i = end; i-- > c->blocks[block].after_label;)
    {
      size_t statement = statement_beside (c, markers[i].site, test);
      if (statement >= first_operand && statement <= test.statement
          && (markers[i].site.statement == SYNTAX_HEAD
              || same_statement (c, markers[i].site,
                                 (struct site){ test.frame, statement })))
        break;
      if (statement != NO_INDEX && statement > test.statement
          && successions_can_avoid (&c->successions, test, statement))
        first = i;
    }
  for (size_t i = first; i < end; i++)
    {
      markers[i].is_speculated = true;
      markers[i].least = 0;
    }
}

/* Find the markers of BLOCK that may have drifted past a join:

       if (abandon)
         CLEAR (flags);       <- do { ... } while (0)
       next ();

   The marker of the macro's "while" may end up just before that of next (),
   where both ways pass it.  So a macro's markers count for nothing at such a
   place, if the macro's code is elsewhere.
   Test: programs/expect/macros.c.  */
static void
find_drifted (struct counter *c, size_t block)
{
  struct counted_marker *markers = c->counts->markers.items;
  size_t last = c->blocks[block + 1].first;
  for (size_t first = c->blocks[block].first, end; first < last; first = end)
    {
      struct site site = markers[first].site;
      for (end = first + 1;
           end < last && same_statement (c, site, markers[end].site);)
        end++;
      if (end == last || markers[first].most == 0 || site.statement == NO_INDEX
          || !source_map_statement (c->map, site)->may_be_macro
          || !successions_has_code (&c->successions, site)
          || markers[end].row->link_addr != markers[first].row->link_addr
          || markers[end].site.statement == SYNTAX_HEAD
          || has_code_in (c, block, site))
        continue;
      for (size_t i = first; i < end; i++)
        {
          markers[i].is_speculated = true;
          markers[i].least = 0;
        }
    }
}

/* Take in that MARKER followed one at the site LAST, up to COUNT times.  */
static void
add_succession (struct counter *c, struct site last,
                struct counted_marker *marker, uint64_t count)
{
  struct succession way
      = successions_explain (&c->successions, last, marker->site);
  if (way.is_repeat)
    marker->most -= MIN (marker->most, count);
  /* Either markers were lost on the way, or this one has strayed.  That of an
     empty macro does so most readily.  */
  bool is_empty = marker->site.statement != NO_INDEX
                  && source_map_statement (c->map, marker->site)->may_be_macro
                  && !successions_has_code (&c->successions, marker->site);
  if (way.is_repeat || way.cost >= (is_empty ? 1 : STRAY_COST))
    marker->least -= MIN (marker->least, count);
  for (size_t i = 0; i < c->successions.findings.n; i++)
    VEC_PUSH (
        &c->counts->findings,
        (struct counted_finding){ c->successions.findings.items[i], count });
}

/* Add the successions that lead to MARKER through the start of BLOCK, up to
   COUNT times.  If IS_ABOVE_LABEL, only the path from above does so.  */
static void
walk_back (struct counter *c, size_t block, struct counted_marker *marker,
           uint64_t count, bool is_above_label)
{
  const struct cfg_block *code = &c->graph->blocks.items[block];
  struct site above = is_above_label
                          ? no_site
                          : last_site (c, c->blocks[block].first,
                                       c->blocks[block].after_label);
  if (block == c->graph->entry && c->graph->entry_count > 0
      && c->map->frames[0].syntax
      && !body_is_split_part (c->map->body->view.scope))
    add_succession (c, above.frame == NO_INDEX ? outer_head : above, marker,
                    MIN (count, c->graph->entry_count));

  for (size_t i = 0; i < code->n_preds; i++)
    {
      const struct cfg_arc *arc = cfg_pred (c->graph, code, i);
      if (arc->count == 0 || arc->kind == CFG_ARC_THROW
          || (is_above_label && !falls (arc)))
        continue;
      struct block_markers *from = &c->blocks[arc->from];
      struct site last = falls (arc) && above.frame != NO_INDEX
                             ? above
                             : last_site (c, from->after_label, from[1].first);
      if (last.frame != NO_INDEX)
        add_succession (c, last, marker, MIN (count, arc->count));
      else if (from->walk != c->n_walks && c->walk_left > 0)
        {
          from->walk = c->n_walks;
          c->walk_left--;
          walk_back (c, arc->from, marker, count, false);
        }
    }
}

/* Add the successions that lead to MARKER, which stands in BLOCK where the
   marker INDEX does.  */
static void
check_marker (struct counter *c, size_t block, size_t index,
              struct counted_marker *marker)
{
  const struct block_markers *own = &c->blocks[block];
  bool is_above_label = index < own->after_label;
  struct site last
      = last_site (c, is_above_label ? own->first : own->after_label, index);
  c->n_walks++;
  c->walk_left = WALK_MAX;
  if (last.frame != NO_INDEX)
    add_succession (c, last, marker, marker->most);
  else
    walk_back (c, block, marker, marker->most, is_above_label);
}

static void
check_block (struct counter *c, size_t block)
{
  const struct cfg_block *code = &c->graph->blocks.items[block];
  size_t end = c->blocks[block + 1].first;
  for (size_t i = c->blocks[block].first; i < end; i++)
    {
      struct counted_marker *marker = &c->counts->markers.items[i];
      if (marker->most > 0 && !marker->is_speculated)
        check_marker (c, block, i, marker);
      marker->has_twin = successions_has_twin (&c->successions, marker->site);
    }

  for (size_t i = 0; i < code->n_arcs && c->map->frames[0].syntax; i++)
    {
      const struct cfg_arc *arc = cfg_succ (c->graph, code, i);
      struct counted_marker exit = { .site = outer_head, .most = arc->count };
      if (arc->to == CFG_NOWHERE && arc->kind == CFG_ARC_TAKEN
          && arc->count > 0
          && (code->ends != CFG_END_TAIL_CALL
              || c->blocks[block + 1].after_label == end))
        check_marker (c, block, end, &exit);
    }
}

void
marker_counts_init (struct marker_counts *counts, const struct source_map *map)
{
  const struct cfg *graph = &map->body->view.graph;
  struct counter c = { .counts = counts, .map = map, .graph = graph };
  *counts = (struct marker_counts){ 0 };
  c.blocks = xcalloc (graph->blocks.n + 1, sizeof *c.blocks);
  list_markers (&c);

  struct site *sites = xcalloc (counts->markers.n, sizeof *sites);
  bool any_ran = false;
  for (size_t i = 0; i < counts->markers.n; i++)
    {
      sites[i] = counts->markers.items[i].site;
      any_ran |= counts->markers.items[i].most > 0;
    }
  if (any_ran)
    {
      successions_init (&c.successions, map, sites, counts->markers.n);
      for (size_t block = 0; block < graph->blocks.n; block++)
        {
          place_label (&c, block);
          find_speculated (&c, block);
          find_hoisted (&c, block);
          find_drifted (&c, block);
        }
      for (size_t block = 0; block < graph->blocks.n; block++)
        check_block (&c, block);
      successions_fini (&c.successions);
    }
  free (sites);
  free (c.blocks);
}

void
marker_counts_fini (struct marker_counts *counts)
{
  VEC_FINI (&counts->markers);
  VEC_FINI (&counts->findings);
}
