/* The functions that have no code of their own.

   The text tells whether such a function ran: it did if a statement that calls
   it by name did.  Its own first statements then ran too, and so did the
   functions that those call.  What depends on a test in it is undecided.  If
   no linked code names it, it is not linked.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/codeless.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/copy-lines.h"
#include "etm2gcda/analysis/coverage/hidden-folds.h"
#include "etm2gcda/analysis/coverage/named-calls.h"
#include "etm2gcda/source/names.h"

enum
{
  /* More calls of a function are passed on to its callees this many times,
     which ends a recursion.  */
  PASSES_MAX = 8
};

/* What the named calls say of a function.  Each value overrides those before
   it.  */
enum reach
{
  REACH_NONE,  /* No linked code names it.  */
  REACH_IDLE,  /* None of the statements that name it ran.  */
  REACH_MAYBE, /* One of them may have called it.  */
  REACH_CALLED
};

/* What is worked out about a definition of the table.  */
struct inference
{
  enum reach reach, passed_reach;
  uint64_t calls, passed_calls; /* How many were passed on to its callees.  */
  unsigned n_passes;
};

struct inferrer
{
  const struct source_files *files;
  struct function_table table;
  struct inference *of; /* One for each definition.  */
  VEC (size_t) pending; /* The definitions whose inference has changed.  */
  /* The rows of the code that the linker left out, by file, line and column.
   */
  VEC (const struct source_row *) discarded;
};

static int
compare_rows (const void *left, const void *right)
{
  const struct source_row *a = *(const struct source_row *const *)left;
  const struct source_row *b = *(const struct source_row *const *)right;
  if (a->file != b->file)
    return COMPARE (pointer_key (a->file), pointer_key (b->file));
  return a->line != b->line ? COMPARE (a->line, b->line)
                            : COMPARE (a->column, b->column);
}

/* Return the index of the first discarded row from the start of FUNCTION on.
 */
static size_t
first_discarded (const struct inferrer *in,
                 const struct source_function *function)
{
  const struct source_row *start
      = &(struct source_row){ .file = function->decl_file,
                              .line = function->decl_line,
                              .column = function->decl_column };
  return VEC_LOWER_BOUND (&in->discarded, &start, compare_rows);
}

/* Return whether the calls of DEFINITION are known from its code.  */
static bool
is_settled (const struct table_definition *definition)
{
  return definition->ran && !definition->is_folded;
}

/* Return whether definition INDEX is so small that an inlined copy of it may
   leave nothing, as one that returns a member does.  */
static bool
may_vanish (struct inferrer *in, size_t index)
{
  if (in->table.knows_inlined
      && !in->table.definitions.items[index].was_inlined)
    return false;
  const struct function_syntax *syntax
      = function_table_syntax (&in->table, index);
  return syntax && function_syntax_is_one_statement (syntax);
}

/* Return whether definition INDEX starts with a call that cannot have been
   inlined.  It cannot have run without leaving that.  */
static bool
calls_out_of_line (struct inferrer *in, size_t index)
{
  const struct function_syntax *syntax
      = function_table_syntax (&in->table, index);
  for (size_t i = 0; syntax && i < syntax->notes.calls.n; i++)
    {
      const struct named_call *call = &syntax->notes.calls.items[i];
      if (syntax->statements.items[call->statement].n_forks_before > 0)
        break;
      if (!call->is_conditional
          && source_files_is_out_of_line (in->files, &call->name))
        return true;
    }
  return false;
}

static void
raise_reach (struct inferrer *in, size_t index, enum reach reach,
             uint64_t calls)
{
  struct inference *inference = &in->of[index];
  if (reach <= inference->reach && calls == 0)
    return;
  inference->reach = MAX (inference->reach, reach);
  inference->calls += calls;
  VEC_PUSH (&in->pending, index);
}

/* Return whether CALL may be of definition INDEX, which has its name, although
   the code shows no such call.  If IS_LOCAL, the caller's file has a static
   function of that name.  */
static bool
is_candidate (struct inferrer *in, size_t index,
              const struct judged_call *call, bool is_local)
{
  const struct table_definition *definition
      = &in->table.definitions.items[index];
  if (is_local && definition->function->decl_file != call->file)
    return false;
  return definition->is_folded
         || (!call->has_code
             && (!definition->has_code || may_vanish (in, index)
                 || (definition->was_inlined && !definition->ran)));
}

/* Return the reach of definition INDEX by a call that may have run.  If
   IS_SURE, the call ran, and can be of no other function.  */
static enum reach
reach_of (struct inferrer *in, size_t index, bool is_sure)
{
  const struct table_definition *definition
      = &in->table.definitions.items[index];
  /* Its code did not run, which most often is the truth.  */
  if (definition->has_code && !definition->is_folded)
    return is_sure ? REACH_MAYBE : REACH_IDLE;
  if (is_sure)
    return REACH_CALLED;
  return !definition->is_folded && calls_out_of_line (in, index) ? REACH_IDLE
                                                                 : REACH_MAYBE;
}

/* Take in what CALL says of the functions that have its name.  */
static void
apply_call (struct inferrer *in, const struct judged_call *call)
{
  const struct table_definition *all = in->table.definitions.items;
  size_t first
      = function_table_named (&in->table, call->name, call->name_length);
  bool is_local = false, has_other = false;
  size_t n_candidates = 0;
  for (size_t i = first; i != NO_INDEX; i = all[i].next_namesake)
    is_local |= all[i].function->decl_file == call->file
                && !all[i].function->is_external;
  for (size_t i = first; i != NO_INDEX; i = all[i].next_namesake)
    if (is_candidate (in, i, call, is_local))
      n_candidates++;
    else
      has_other |= !is_local && all[i].ran;

  bool is_idle = call->verdict.count == 0
                 && call->verdict.certainty != CERTAINTY_UNDECIDED;
  bool is_sure = call->verdict.count > 0 && n_candidates == 1 && !has_other;
  for (size_t i = first; i != NO_INDEX; i = all[i].next_namesake)
    if (!is_settled (&all[i]) && is_candidate (in, i, call, is_local))
      {
        enum reach reach = is_idle ? REACH_IDLE : reach_of (in, i, is_sure);
        raise_reach (in, i, reach,
                     reach == REACH_CALLED ? call->verdict.count : 0);
      }
}

/* A copy without code of a definition, and the verdicts on it.  */
struct phantom
{
  struct function_copy copy;
  struct copy_verdicts verdicts;
  observations seen;
};

/* Add to SEEN the discarded rows of definition INDEX, as code that did not
   run. SYNTAX may be NULL.  */
static void
add_discarded_rows (const struct inferrer *in, size_t index,
                    const struct function_syntax *syntax, observations *seen)
{
  const struct source_function *function
      = in->table.definitions.items[index].function;
  uint32_t last_line = function->decl_line;
  for (size_t i = first_discarded (in, function); i < in->discarded.n; i++)
    {
      const struct source_row *row = in->discarded.items[i];
      size_t statement
          = syntax ? function_syntax_find (syntax, row->line, row->column)
                   : NO_INDEX;
      if (row->file != function->decl_file
          || (syntax ? statement == NO_INDEX
                     : function_table_starts_within (&in->table, row->file,
                                                     last_line, row->line)))
        break;
      last_line = row->line;
      VEC_PUSH (seen,
                (struct observation){ .kind = row->is_stmt ? OBSERVED_MARKER
                                                           : OBSERVED_CODE,
                                      .statement = statement,
                                      .file = row->file,
                                      .line = row->line,
                                      .column = row->column });
    }
}

/* Make the PHANTOM of definition INDEX, which has REACH and was called CALLS
   times.  */
static void
phantom_init (struct phantom *phantom, struct inferrer *in, size_t index,
              enum reach reach, uint64_t calls)
{
  const struct source_function *function
      = in->table.definitions.items[index].function;
  const struct function_syntax *syntax
      = function_table_syntax (&in->table, index);
  *phantom = (struct phantom){ .copy = function_copy_of (in->files, function,
                                                         syntax) };
  if (calls > 0 && syntax)
    VEC_PUSH (&phantom->seen, (struct observation){ .kind = OBSERVED_ENTRY,
                                                    .least = calls,
                                                    .most = calls });
  else if (reach < REACH_MAYBE)
    add_discarded_rows (in, index, syntax, &phantom->seen);
  evidence_sort (phantom->seen.items, phantom->seen.n);
  phantom->copy.observations = phantom->seen.items;
  phantom->copy.n_observations = phantom->seen.n;
  if (!syntax)
    return;

  struct copy_verdicts verdicts;
  copy_verdicts_init (&verdicts, &phantom->copy);
  phantom->verdicts = verdicts;
  for (size_t i = 0; i < syntax->statements.n; i++)
    {
      enum certainty *certainty = &verdicts.of[i].certainty;
      *certainty = reach == REACH_MAYBE ? CERTAINTY_UNDECIDED
                                        : MAX (*certainty, CERTAINTY_INFERRED);
    }
}

static void
phantom_fini (struct phantom *phantom)
{
  copy_verdicts_fini (&phantom->verdicts);
  VEC_FINI (&phantom->seen);
}

/* Pass on to the callees of definition INDEX what is new of it.  */
static void
pass_on (struct inferrer *in, size_t index)
{
  struct inference *inference = &in->of[index];
  uint64_t calls = inference->calls - inference->passed_calls;
  if ((inference->passed_reach == inference->reach
       && (calls == 0 || inference->n_passes >= PASSES_MAX))
      || in->table.definitions.items[index].ran
      || !function_table_syntax (&in->table, index))
    return;
  inference->n_passes++;
  inference->passed_reach = inference->reach;
  inference->passed_calls = inference->calls;

  struct phantom phantom;
  judged_calls made = { 0 };
  phantom_init (&phantom, in, index, inference->reach, calls);
  named_calls_add (&made, &phantom.copy, &phantom.verdicts);
  for (size_t i = 0; i < made.n; i++)
    apply_call (in, &made.items[i]);
  VEC_FINI (&made);
  phantom_fini (&phantom);
}

static void
pass_all_on (struct inferrer *in)
{
  for (size_t i = 0; i < in->pending.n; i++)
    pass_on (in, in->pending.items[i]);
  in->pending.n = 0;
}

/* Return whether the text can call FUNCTION without its name.  */
static bool
is_called_unnamed (const struct source_function *function)
{
  return function->name[0] == '~'
         || strncmp (function->name, "operator", 8) == 0
         || names_is_structor (function->linkage_name);
}

/* Make all that has run of FUNCTION undecided.  */
static void
take_back (struct coverage_function *function)
{
  function->calls = function->unreturned = 0;
  for (size_t i = 0; i < function->lines.n; i++)
    if (function->lines.items[i].count > 0)
      function->lines.items[i]
          = (struct coverage_line){ .file = function->lines.items[i].file,
                                    .line = function->lines.items[i].line,
                                    .certainty = CERTAINTY_UNDECIDED };
}

/* Say that FUNCTION is only inferred not to have run.  */
static void
doubt_idle (struct coverage_function *function)
{
  for (size_t i = 0; i < function->lines.n; i++)
    if (function->lines.items[i].certainty == CERTAINTY_OBSERVED)
      function->lines.items[i].certainty = CERTAINTY_INFERRED;
}

/* Give FUNCTION, which never ran, a branch for each test of its SYNTAX.  */
static void
add_branches (struct coverage_function *function,
              const struct function_syntax *syntax)
{
  for (size_t i = 0; i < syntax->statements.n; i++)
    {
      const struct statement_syntax *test = &syntax->statements.items[i];
      if (test->may_be_macro || !function_syntax_is_fork (syntax, test->to))
        continue;
      for (size_t way = syntax->first_out[test->to];
           way < syntax->first_out[test->to + 1]; way++)
        VEC_PUSH (&function->arcs,
                  (struct coverage_arc){
                      .file = syntax->file,
                      .line = test->line,
                      .is_first = way == syntax->first_out[test->to] });
    }
}

/* Add the phantom of definition INDEX to the report of INSTANCE.  */
static void
add_phantom (struct inferrer *in, size_t index,
             const struct table_instance *instance)
{
  const struct inference *inference = &in->of[index];
  struct unit_report *report = &instance->unit->report;
  struct phantom phantom;
  phantom_init (&phantom, in, index, inference->reach, inference->calls);
  phantom.copy.function
      = instance->index != NO_INDEX
            ? instance->index
            : unit_report_codeless_function (report, instance->function,
                                             instance->linkage_name);
  copy_lines_add (report, &phantom.copy,
                  phantom.copy.syntax ? &phantom.verdicts : NULL);

  struct coverage_function *function
      = &report->unit.functions.items[phantom.copy.function];
  for (size_t i = 0; i < function->lines.n && inference->reach == REACH_NONE;
       i++)
    function->lines.items[i].certainty = CERTAINTY_NOT_LINKED;
  if (inference->reach < REACH_MAYBE && phantom.copy.syntax
      && function->arcs.n == 0)
    add_branches (function, phantom.copy.syntax);
  phantom_fini (&phantom);
}

static void
report_definition (struct inferrer *in, size_t index)
{
  const struct table_definition *definition
      = &in->table.definitions.items[index];
  const struct table_instance *instances = in->table.instances.items;
  enum reach reach = in->of[index].reach;
  if (definition->is_optional && reach == REACH_NONE)
    return;
  for (size_t i = definition->first_instance; i != NO_INDEX;
       i = instances[i].next)
    {
      const struct table_instance *instance = &instances[i];
      if (definition->is_folded && instance->index != NO_INDEX)
        take_back (
            &instance->unit->report.unit.functions.items[instance->index]);
      if (!definition->ran && instance->index != NO_INDEX
          && instance->unit->has_estimates && may_vanish (in, index))
        doubt_idle (
            &instance->unit->report.unit.functions.items[instance->index]);
      /* Nothing tells which instance of a template was called.  */
      if (reach >= REACH_MAYBE ? i == definition->first_instance
                               : !definition->has_code)
        add_phantom (in, index, instance);
    }
}

static void
list_discarded (struct inferrer *in, const struct unit_result *units, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      const source_rows *rows = &units[i].unit->discarded_rows;
      for (size_t j = 0; j < rows->n; j++)
        if (!rows->items[j].end_sequence && rows->items[j].line > 0)
          VEC_PUSH (&in->discarded, &rows->items[j]);
    }
  VEC_SORT (&in->discarded, compare_rows);
}

/* Return whether definition INDEX may have run without a trace, through a call
   that does not name it: that of an operator or a constructor, or one within a
   macro.  */
static bool
may_have_run_unnamed (struct inferrer *in, size_t index)
{
  const struct table_definition *definition
      = &in->table.definitions.items[index];
  if (definition->has_code)
    return !definition->ran && is_called_unnamed (definition->function)
           && may_vanish (in, index);
  if (definition->is_discarded || definition->is_optional)
    return false;
  if (definition->was_inlined)
    return in->of[index].reach == REACH_NONE
           || is_called_unnamed (definition->function);
  return is_called_unnamed (definition->function) && may_vanish (in, index);
}

void
codeless_add (struct unit_result *units, size_t n,
              const struct source_files *files)
{
  struct inferrer in = { .files = files };
  function_table_init (&in.table, units, n, files);
  hidden_folds_mark (&in.table, units, n);
  size_t n_definitions = in.table.definitions.n;
  in.of = xcalloc (n_definitions, sizeof *in.of);
  list_discarded (&in, units, n);

  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < units[i].report.calls.n; j++)
      apply_call (&in, &units[i].report.calls.items[j]);
  pass_all_on (&in);
  for (size_t i = 0; i < n_definitions; i++)
    if (may_have_run_unnamed (&in, i))
      raise_reach (&in, i, REACH_MAYBE, 0);
  pass_all_on (&in);

  for (size_t i = 0; i < n_definitions; i++)
    report_definition (&in, i);
  free (in.of);
  VEC_FINI (&in.pending);
  VEC_FINI (&in.discarded);
  function_table_fini (&in.table);
}
