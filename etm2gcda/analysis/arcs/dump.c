/* Reading GCC's dump of the pass that places the arc counters.  These are the
   lines that matter, as GCC 9 to 16 write them:

     ;; Function f (f, funcdef_no=2, decl_uid=3801, cgraph_uid=3, ...)
     11 instrumentation edges
     ;;   basic block 2, loop depth 0, ...
     ;;   starting at line 9, discriminator 1
       [a.c:9:3] # DEBUG BEGIN_STMT
       [a.c:4:19] # DEBUG INLINE_ENTRY squareD.3785
       [a.c:9:17 discrim 1] sum_21 = totalD.3789 (p_19(D), n_17(D));
       [a.c:9:26] if (n_17(D) > 3)
     ;;    succ:       3 [33.0% (guessed)]  count:38976828 (TRUE_VALUE)
     ;;                4 [67.0% (guessed)]  count:79134772 (FALSE_VALUE)
     }
     Stmt _9 = _4 % divisor_8(D);
     2 edges instrumented

   The functions are listed again at the end, with their counters in them.
   That listing has no line about instrumentation edges, and is passed over. */

#include "config.h"

#include "etm2gcda/analysis/arcs/dump.h"

#include <ctype.h>
#include <inttypes.h>

#include "etm2gcda/analysis/arcs/dump-statement.h"
#include "etm2gcda/analysis/arcs/induction.h"
#include "etm2gcda/analysis/arcs/results.h"
#include "gcov-io/support/paths.h"

/* A direct call, whose callee may come later in the dump.  */
struct pending_call
{
  struct side_graph *graph;
  size_t event;
  uint64_t callee_uid;
};

struct reader
{
  struct string_table *files, *strings;
  struct ptr_map by_name; /* From the pointer_key of a name to its graph.  */
  struct ptr_map by_uid;  /* From a declaration's number to its graph.  */
  VEC (struct pending_call) calls;
  VEC (char) line; /* The line being read, with a NUL.  */
  size_t line_number;

  struct side_graph *named; /* The graph whose heading was last, or NULL.  */
  struct side_graph *graph; /* The graph whose body is being read, or NULL. */
  struct side_graph *done;  /* The graph whose body has just ended, or NULL. */
  bool has_counters;        /* GCC has instrumented some function.  */
  size_t block;             /* The block being read; 0 before the first.  */
  uint32_t discriminator;   /* The block's, which GCC has before release 13. */
  struct side_event ending; /* The event that will end the block.  */
  /* How many comparisons the block has kept the result of, and the last of
     them.  */
  size_t n_truth_values;
  struct condition truth_value;
  bool in_successors;
  size_t n_blocks, n_arcs; /* How many of GRAPH's the dump has had.  */
  /* From the blocks of an arc of GRAPH to its index.  */
  struct index_map arcs;
  struct induction induction;
  struct results results;
};

/* Take in the heading of a function, from TEXT on.  */
static void
read_heading (struct reader *in, char *text)
{
  char *end = strstr (text, ", funcdef_no=");
  char *uid = end ? strstr (end, "decl_uid=") : NULL;
  in->named = in->done = NULL;
  if (!uid)
    return;
  *end = '\0';
  const char *name = strrchr (text, '(');
  size_t number;
  if (name && string_table_find (in->strings, name + 1, &number))
    in->named = ptr_map_get (&in->by_name,
                             pointer_key (in->strings->strings.items[number]));
  ptr_map_set (&in->by_uid, strtoull (after (uid, "decl_uid="), NULL, 10),
               in->named);
}

static void
start_body (struct reader *in)
{
  struct side_graph *graph = in->named;
  in->named = NULL;
  if (!graph || graph->events.n > 0 || graph->is_thunk)
    return;
  in->graph = graph;
  in->block = in->n_blocks = in->n_arcs = 0;
  in->in_successors = false;
  side_graph_add_ends (graph);
  index_map_fini (&in->arcs);
  for (size_t i = 0; i < graph->arcs.n; i++)
    if (!graph->arcs.items[i].is_fake)
      index_map_set_pair (&in->arcs, graph->arcs.items[i].from,
                          graph->arcs.items[i].to, i);
}

/* If TEXT starts with a position such as "[a.c:9:3] ", set *KEY to it and
   return what follows.  Else return NULL.  From GCC 13, a position may have a
   discriminator of its own, to which *OWN is set.  */
static char *
read_position (struct reader *in, char *text, uint64_t *key, uint32_t *own)
{
  /* A folder's name may have a bracket too, but a number ends a position.  */
  char *end = *text == '[' ? strstr (text, "] ") : NULL;
  while (end && !isdigit ((unsigned char)end[-1]))
    end = strstr (end + 1, "] ");
  if (!end)
    return NULL;
  *end = '\0';
  char *column = strrchr (text, ':');
  char *discriminator = column ? strstr (column, " discrim ") : NULL;
  if (discriminator)
    *own = strtoul (after (discriminator, " discrim "), NULL, 10);
  if (column)
    *column = '\0';
  char *line = column ? strrchr (text, ':') : NULL;
  *key = 0;
  if (line)
    {
      *line = '\0';
      *key = position_key (
          string_table_add (in->files, paths_base_name (text + 1)),
          strtoul (line + 1, NULL, 10), strtoul (column + 1, NULL, 10));
    }
  return end + 2;
}

/* If the statement TEXT is a call, add its event at KEY and return that.  */
static struct side_event *
read_call (struct reader *in, char *text, uint64_t key)
{
  if (!strstr (text, " (") || after (text, "__asm__") || after (text, "//"))
    return NULL;
  text = dump_right_side (text);
  bool is_indirect = dump_is_indirect_call (text);
  uint64_t uid = is_indirect || *text == '(' ? 0 : dump_cut_direct_call (text);
  if (!is_indirect && (!uid || after (text, "__builtin_expect")))
    return NULL;

  struct side_event *event
      = side_graph_add_event (in->graph, in->block, EVENT_CALL, key);
  event->is_ordinary_call = is_indirect || !dump_may_be_expanded (text);
  if (uid)
    {
      event->callee_name
          = string_table_intern (in->strings, dump_cut_to_last_word (text));
      VEC_PUSH (&in->calls, (struct pending_call){
                                in->graph, in->graph->events.n - 1, uid });
    }
  return event;
}

/* Add CODE, a statement that is no event, to the block.  */
static void
add_code (struct reader *in, struct side_code code)
{
  struct side_graph *graph = in->graph;
  struct side_block *block = &graph->blocks[in->block];
  if (block->n_code == 0)
    block->first_code = graph->code.n;
  if (code.key
      && (block->n_code == 0
          || graph->code.items[graph->code.n - 1].key != code.key))
    {
      VEC_PUSH (&graph->code, code);
      block->n_code++;
    }
}

/* Return the condition of the test TEXT.  If its block has worked out a truth
   value, as for __builtin_expect, the code tests what that came from.  */
static struct condition
read_condition (const struct reader *in, const char *text)
{
  struct condition own = { 0 }, earlier = in->truth_value;
  dump_read_comparison (text, &own);
  if (in->n_truth_values == 0)
    return own;
  if (in->n_truth_values > 1 || own.with != WITH_CONSTANT || own.constant != 0)
    return (struct condition){ 0 };
  if (own.when != COMPARISON_UNEQUAL)
    earlier.when = comparison_opposite (earlier.when);
  return earlier;
}

/* Set *KEY and *DISCRIMINATOR to those of the block's last statement, if it
   has one.  A switch that GCC made from a chain of tests has no position, and
   its branches get that of the code before them:

       if (c == ' ' || c == '\t' || c == '\r' || c == '\n')
         skip ();

   Test: etm2gcda.profile-use/gcc-versions.sh.  */
static void
take_last_position (const struct reader *in, uint64_t *key,
                    uint32_t *discriminator)
{
  const struct side_graph *graph = in->graph;
  if (graph->blocks[in->block].n_code == 0)
    return;
  *key = graph->code.items[graph->code.n - 1].key;
  *discriminator = graph->code.items[graph->code.n - 1].discriminator;
}

static void
read_statement (struct reader *in, char *text)
{
  uint64_t key = 0;
  uint32_t discriminator = in->discriminator;
  char *rest = read_position (in, text, &key, &discriminator);
  text = rest ? rest : text;
  induction_read (&in->induction, in->block, text);
  uint32_t tested_call
      = results_read (&in->results, in->graph, &in->arcs, in->block, text);
  struct side_event *event = NULL;
  if (after (text, "# DEBUG BEGIN_STMT")
      || after (text, "# DEBUG INLINE_ENTRY"))
    event = side_graph_add_event (in->graph, in->block, EVENT_MARKER, key);
  else if (*text == '#' || after (text, "goto <bb "))
    return;
  else if (after (text, "if (") || after (text, "switch ("))
    {
      event = &in->ending;
      event->kind = *text == 'i' ? EVENT_TEST : EVENT_SWITCH;
      event->is_made_from_tests = !key && event->kind == EVENT_SWITCH;
      if (event->is_made_from_tests)
        take_last_position (in, &key, &discriminator);
      event->key = key;
      event->tested_call = tested_call;
      event->condition = read_condition (in, text);
    }
  else if (after (text, "goto "))
    in->ending.kind = EVENT_COMPUTED_GOTO;
  else if (!(event = read_call (in, text, key)))
    {
      in->n_truth_values += dump_read_comparison (text, &in->truth_value);
      add_code (in, (struct side_code){ key, discriminator });
    }
  if (event)
    event->discriminator = discriminator;
}

/* Add the event that ends the block which was being read, if one was.  */
static void
end_block (struct reader *in)
{
  if (in->block == 0)
    return;
  const struct side_block *block = &in->graph->blocks[in->block];
  const struct side_arc *arcs = in->graph->arcs.items + block->first_arc;
  size_t n_ways = 0;
  for (size_t i = 0; i < block->n_arcs; i++)
    n_ways += side_arc_is_ordinary (&arcs[i]);

  /* The arcs decide, since an asm goto or a choice of handler branches too. */
  struct side_event ending = in->ending;
  if (n_ways > 1 && (ending.kind != EVENT_TEST || block->n_arcs != 2))
    ending.kind = EVENT_SWITCH;
  else if (n_ways < 2 && ending.kind != EVENT_COMPUTED_GOTO)
    ending.kind = EVENT_END;
  ending.block = in->block;
  *side_graph_add_event (in->graph, in->block, ending.kind, ending.key)
      = ending;
}

/* Start the block whose number opens TEXT.  Fail if the notes lack it.  */
static bool
start_block (struct reader *in, const char *text)
{
  end_block (in);
  in->block = strtoul (text, NULL, 10);
  in->discriminator = 0;
  in->n_truth_values = 0;
  in->ending = (struct side_event){ .kind = EVENT_END };
  in->in_successors = false;
  in->n_blocks++;
  return in->block > GCNO_EXIT_BLOCK && in->block < in->graph->n_blocks
         && in->graph->blocks[in->block].n_events == 0;
}

/* Take in the successor that TEXT describes.  Fail if the notes lack it.  */
static bool
read_successor (struct reader *in, char *text)
{
  text += strspn (text, " ");
  if (!*text || strstr (text, "FAKE") || strstr (text, "ABNORMAL"))
    return true;
  size_t to
      = after (text, "EXIT") ? GCNO_EXIT_BLOCK : strtoul (text, NULL, 10);
  size_t index = index_map_get_pair (&in->arcs, in->block, to);
  if (index == NO_INDEX)
    return false;
  in->n_arcs++;

  struct side_arc *arc = &in->graph->arcs.items[index];
  arc->is_exception = strstr (text, "(EH") || strstr (text, ",EH");
  if (index == in->graph->blocks[in->block].first_arc
      && strstr (text, "FALSE_VALUE"))
    in->ending.condition.when
        = comparison_opposite (in->ending.condition.when);
  char *probability = strstr (text, " ["), *end;
  arc->guess = 0;
  if (!probability)
    return true;
  /* The percentage has one decimal.  strtod would heed the locale.  */
  unsigned long tenths = 10 * strtoul (probability + 2, &end, 10);
  if (*end == '.' && isdigit ((unsigned char)end[1]))
    tenths += end[1] - '0';
  arc->guess
      = after (probability, " [always") ? 1 : (float)MIN (tenths, 1000) / 1000;
  return true;
}

/* Take in LINE of a function's body.  Fail if it is at odds with the notes. */
static bool
read_body_line (struct reader *in, char *line)
{
  char *rest;
  if ((rest = after (line, ";;   basic block ")))
    return start_block (in, rest);
  if (after (line, ";;   starting at line ")
      && (rest = strstr (line, "discriminator ")))
    {
      in->discriminator = strtoul (after (rest, "discriminator "), NULL, 10);
      return true;
    }
  if ((rest = after (line, ";;    succ:")))
    in->in_successors = true;
  else if (in->in_successors)
    rest = after (line, ";;     ");
  if (rest)
    return read_successor (in, rest);

  if (strcmp (line, "}") == 0)
    {
      end_block (in);
      /* The dump lists neither the entry, with its arc, nor the exit.  */
      if (in->n_blocks + 2 != in->graph->n_blocks
          || in->n_arcs + 1 != in->arcs.pairs.n)
        return false;
      induction_add_loops (&in->induction, in->graph);
      induction_fini (&in->induction);
      results_fini (&in->results);
      in->done = in->graph;
      in->graph = NULL;
      return true;
    }
  if (in->block > 0 && (rest = after (line, "  ")) && *rest != ' ')
    read_statement (in, rest);
  return true;
}

/* Take in the statement TEXT, for which GRAPH has one value counter.  */
static void
read_value_counter (struct side_graph *graph, char *text)
{
  text = dump_right_side (text);
  if (dump_is_indirect_call (text))
    graph->n_callee_counters++;
  else if (strstr (text, " % "))
    graph->n_remainder_counters++;
  else
    graph->n_other_counters++;
}

static bool
read_line (struct reader *in, char *line)
{
  char *rest;
  if (in->graph)
    return read_body_line (in, line);
  if ((rest = after (line, ";; Function ")))
    read_heading (in, rest);
  else if (strstr (line, " instrumentation edges"))
    start_body (in);
  else if (in->done && (rest = after (line, "Stmt ")))
    read_value_counter (in->done, rest);
  else if (strstr (line, " edges instrumented"))
    in->has_counters = true;
  return true;
}

/* Read the SIZE bytes of TEXT.  On failure IN->graph is the one that differs
   from its notes.  */
static bool
read_lines (struct reader *in, const char *text, size_t size)
{
  for (const char *end = text + size; text < end;)
    {
      const char *newline = memchr (text, '\n', end - text);
      size_t length = (newline ? newline : end) - text;
      in->line_number++;
      if (in->graph || *text != ' ')
        {
          VEC_RESERVE (&in->line, length + 1);
          memcpy (in->line.items, text, length);
          /* A compiler on Windows ends its lines with CR LF.  */
          in->line.items[length - (length > 0 && text[length - 1] == '\r')]
              = '\0';
          if (!read_line (in, in->line.items))
            return false;
        }
      text += length + (newline != NULL);
    }
  return !in->graph;
}

bool
dump_read (struct side_graph *const *graphs, size_t n_graphs, const char *text,
           size_t size, struct string_table *files,
           struct string_table *strings, struct diag *diag)
{
  struct reader in = { .files = files, .strings = strings };
  for (size_t i = 0; i < n_graphs; i++)
    ptr_map_set (&in.by_name, pointer_key (graphs[i]->name), graphs[i]);

  bool ok = read_lines (&in, text, size)
            || diag_error (diag,
                           "line %zu: the flow graph of %s is not the one in "
                           "the notes; the dump is cut or stale, so make the "
                           "side build again, with " SIDE_BUILD_OPTIONS,
                           in.line_number, in.graph->name);
  for (size_t i = 0; ok && i < n_graphs; i++)
    if (graphs[i]->events.n == 0 && !graphs[i]->is_thunk)
      ok = diag_error (
          diag,
          "the dump lacks the flow graph of %s, which the notes "
          "have; make the side build again, with " SIDE_BUILD_OPTIONS,
          graphs[i]->name);

  /* Without -fprofile-generate, GCC inlines and splits otherwise.  */
  if (ok && in.n_blocks > 0 && !in.has_counters)
    ok = diag_error (diag, "the dump shows no counters; make the side build "
                           "again, with " SIDE_BUILD_OPTIONS);

  for (size_t i = 0; ok && i < in.calls.n; i++)
    {
      const struct pending_call *call = &in.calls.items[i];
      struct side_event *event = &call->graph->events.items[call->event];
      event->callee = ptr_map_get (&in.by_uid, call->callee_uid);
      event->is_ordinary_call |= event->callee != NULL;
    }
  ptr_map_fini (&in.by_name);
  ptr_map_fini (&in.by_uid);
  index_map_fini (&in.arcs);
  induction_fini (&in.induction);
  results_fini (&in.results);
  VEC_FINI (&in.calls);
  VEC_FINI (&in.line);
  return ok;
}
