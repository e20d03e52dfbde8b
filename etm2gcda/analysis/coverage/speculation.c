/* The markers that are passed whether or not their statement runs.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/speculation.h"

enum
{
  /* A longer block is taken to have code of any statement.  */
  INSNS_MAX = 512
};

/* Return whether BLOCK has an instruction of the statement of SITE.  The
   operands of a condition count as one statement.  */
static bool
has_code_in (const struct marker_list *list, size_t block, struct site site)
{
  const struct cfg_block *code = &list->graph->blocks.items[block];
  site.statement = source_map_statement (list->map, site)->first_operand;
  for (size_t i = 0; i < MIN (code->n_insns, INSNS_MAX); i++)
    {
      struct site other = list->map->insn_sites[code->first_insn + i];
      if (other.statement != NO_INDEX)
        other.statement
            = source_map_statement (list->map, other)->first_operand;
      if (marker_list_same_statement (list, other, site))
        return true;
    }
  return code->n_insns > INSNS_MAX;
}

bool
speculation_uses_flags (const struct cfg *graph, const struct cfg_block *block)
{
  for (size_t i = 0; i < block->n_insns; i++)
    if (insn_depends_on_flags (&graph->insns.items[block->first_insn + i]))
      return true;
  return false;
}

/* Return whether the instruction at MARKER, or the next of its block, depends
   on the flags.  A comparison may come between a marker and its IT.  */
static bool
is_conditional (const struct marker_list *list,
                const struct counted_marker *marker)
{
  size_t index = cfg_insn_from (list->graph, marker->row->link_addr);
  const struct cfg_insn *at = &list->graph->insns.items[index];
  return insn_depends_on_flags (at)
         || (at
                 != cfg_last_insn (list->graph,
                                   &list->graph->blocks.items[marker->block])
             && insn_depends_on_flags (at + 1)
             && !marker_list_same_statement (
                 list, list->map->insn_sites[index], marker->site));
}

/* Find the markers of BLOCK that follow a test without a branch between:

       if (state == 2)       cmp   r3, #2
         state = 0;          it    eq       <- the marker is passed either way
                             strbeq ...

   If the test has no code there, the compiler knew its outcome, and the marker
   stands.  Test: programs/expect/if-converted.c.  */
static void
find_if_converted (struct marker_list *list, size_t block)
{
  size_t first = list->blocks[block].first;
  struct site last = marker_list_before (list, block, first, false);
  const struct cfg_block *code = &list->graph->blocks.items[block];
  bool is_assumed = false,
       is_converted = speculation_uses_flags (list->graph, code);
  bool has_branched = last.frame == NO_INDEX;
  if (has_branched)
    last = marker_list_before (list, block, first, true);
  for (size_t i = first; i < list->blocks[block + 1].first; i++)
    {
      struct counted_marker *marker = &list->counts->markers.items[i];
      if (i == list->blocks[block].after_label && i > first)
        last = NO_SITE;
      if (marker->most == 0)
        continue;
      if (last.frame == NO_INDEX || marker->site.statement == NO_INDEX)
        marker->is_speculated = is_conditional (list, marker);
      else if (!has_branched || is_conditional (list, marker))
        {
          struct succession way
              = successions_explain (&list->successions, last, marker->site);
          if (way.test.statement != NO_INDEX
              && successions_can_avoid (&list->successions, way.test,
                                        way.tested.statement))
            {
              marker->is_speculated
                  = is_converted || has_code_in (list, block, way.test);
              is_assumed = true;
            }
        }
      marker->is_assumed
          = is_assumed
            && ((code->n_arcs > 1 && code->ends != CFG_END_CALL)
                || (marker->site.statement != NO_INDEX
                    && source_map_statement (list->map, marker->site)->kind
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
statement_beside (const struct marker_list *list, struct site site,
                  struct site test)
{
  const size_t *function_of = list->map->body->function_of;
  while (site.frame != NO_INDEX
         && function_of[site.frame] != function_of[test.frame])
    site = source_map_caller (list->map, site.frame);
  return site.frame == NO_INDEX ? NO_INDEX : site.statement;
}

/* Find the markers that were moved ahead of the branch that ends BLOCK:

       if (strncmp (a, b, n) == 0)     bl    strncmp
         break;                        ldr   x2, [x19]   <- the marker is here
       last = a;                       cbz   w0, out

   They are those from the first that the branch's test guards.
   Test: programs/expect/hoisted-code.c.  */
static void
find_hoisted (struct marker_list *list, size_t block)
{
  const struct cfg_block *code = &list->graph->blocks.items[block];
  struct site test
      = list->map->insn_sites[code->first_insn + code->n_insns - 1];
  if (code->count == 0 || code->n_arcs < 2 || code->ends == CFG_END_CALL
      || test.statement == NO_INDEX)
    return;
  size_t first_operand = source_map_statement (list->map, test)->first_operand;
  if (list->map->frames[test.frame]
          .syntax->statements.items[first_operand]
          .kind
      == STATEMENT_LOOP_TEST)
    return;

  struct counted_marker *markers = list->counts->markers.items;
  size_t end = list->blocks[block + 1].first, first = end;
  for (size_t i = end; i-- > list->blocks[block].after_label;)
    {
      size_t statement = statement_beside (list, markers[i].site, test);
      if (statement >= first_operand && statement <= test.statement
          && (markers[i].site.statement == SYNTAX_HEAD
              || marker_list_same_statement (
                  list, markers[i].site,
                  (struct site){ test.frame, statement })))
        break;
      if (statement != NO_INDEX && statement > test.statement
          && successions_can_avoid (&list->successions, test, statement))
        first = i;
    }
  for (size_t i = first; i < end; i++)
    {
      markers[i].is_speculated = true;
      markers[i].least = 0;
    }
}

/* Return whether the statement at SITE has code, or names what makes some.  */
static bool
makes_code (struct marker_list *list, struct site site)
{
  return successions_has_code (&list->successions, site)
         || source_files_makes_code (
             list->map->body->context->files,
             &source_map_statement (list->map, site)->callee);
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
find_drifted (struct marker_list *list, size_t block)
{
  struct counted_marker *markers = list->counts->markers.items;
  size_t last = list->blocks[block + 1].first;
  for (size_t first = list->blocks[block].first, end; first < last;
       first = end)
    {
      struct site site = markers[first].site;
      for (end = first + 1;
           end < last
           && marker_list_same_statement (list, site, markers[end].site);)
        end++;
      if (end == last || markers[first].most == 0 || site.statement == NO_INDEX
          || !source_map_statement (list->map, site)->may_be_macro
          || !makes_code (list, site)
          || markers[end].row->link_addr != markers[first].row->link_addr
          || markers[end].site.statement == SYNTAX_HEAD
          || has_code_in (list, block, site))
        continue;
      for (size_t i = first; i < end; i++)
        {
          markers[i].is_speculated = true;
          markers[i].least = 0;
        }
    }
}

void
speculation_find (struct marker_list *list, size_t block)
{
  find_if_converted (list, block);
  find_hoisted (list, block);
  find_drifted (list, block);
}
