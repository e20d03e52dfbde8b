/* Gathering what optimised code shows of how often its source ran.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/observations.h"

#include "etm2gcda/analysis/coverage/unoptimised-blocks.h"
#include "etm2gcda/source/library-functions.h"

struct gatherer
{
  struct evidence *evidence;
  const struct body *body;
  const struct cfg *graph;
  size_t *instance_of; /* For each instruction, its innermost member.  */
  /* For each instruction, how often it was reached from the one above; or its
     count, if that is no way in.  */
  uint64_t *from_above;
};

void
evidence_fini (struct evidence *evidence)
{
  for (size_t i = 0; i < evidence->outlines.n; i++)
    if (evidence->outlines.items[i])
      {
        outline_fini (evidence->outlines.items[i]);
        free (evidence->outlines.items[i]);
      }
  VEC_FINI (&evidence->outlines);
  VEC_FINI (&evidence->clues);
  VEC_FINI (&evidence->subjects);
  VEC_FINI (&evidence->split_clues);
  VEC_FINI (&evidence->split_subjects);
  pair_map_fini (&evidence->outline_at);
}

/* Return the outline of the function of FILE whose name or body starts at
   COLUMN of LINE, or NULL.  */
static const struct outline *
outline_at (struct evidence *evidence, const char *file, uint32_t line,
            uint32_t column)
{
  uint64_t *slot = pair_map_at (&evidence->outline_at, (uintptr_t)file,
                                (uint64_t)line << 32 | column);
  if (*slot)
    return evidence->outlines.items[*slot - 1];

  struct scanner scanner
      = { .text = text_finder_get (evidence->context->texts, file),
          .code_lines = evidence->context->code_lines,
          .file = file };
  struct outline *outline = xcalloc (1, sizeof *outline);
  scanner_start (&scanner, line, column);
  if (!outline_read (outline, scanner))
    {
      outline_fini (outline);
      free (outline);
      outline = NULL;
    }
  VEC_PUSH (&evidence->outlines, outline);
  *slot = evidence->outlines.n;
  return outline;
}

/* Return the outline of SCOPE, a member of BODY, or NULL.  */
static const struct outline *
outline_of (struct evidence *evidence, const struct body *body,
            const struct source_scope *scope)
{
  const struct source_function *function = scope->function;
  const struct outline *outline
      = body_function_text (body, function)
            ? outline_at (evidence, function->decl_file, function->decl_line,
                          function->decl_column)
            : NULL;

  /* GCC places a function at its prototype if that is in a system header.  */
  const struct source_row *brace
      = scope->parent ? NULL : body_opening_brace (body);
  return outline || !brace
             ? outline
             : outline_at (evidence, brace->file, brace->line, brace->column);
}

static struct subject *
subject_at (subjects *all, size_t function)
{
  while (all->n <= function)
    VEC_PUSH (all, (struct subject){ 0 });
  return &all->items[function];
}

/* Add PART to what is known of the split FUNCTION.  */
static void
add_split_subject (struct evidence *evidence, size_t function,
                   const struct subject *part)
{
  struct subject *whole = subject_at (&evidence->split_subjects, function);
  if (!whole->outline)
    whole->outline = part->outline;
  whole->returns_void |= part->returns_void;
  whole->slack = MAX (whole->slack, part->slack);
}

/* Nothing is taken from the bodies before, so that any thread can have any. */
static void
add_subjects (struct evidence *evidence, const struct body *body,
              uint64_t slack)
{
  const struct body_member *members = body->members.items;
  for (size_t i = 0; i < body->members.n; i++)
    *subject_at (&evidence->subjects, members[i].function)
        = (struct subject){ .slack = slack };

  for (size_t i = 0; i < body->members.n; i++)
    {
      const struct source_scope *scope = members[i].scope;
      struct subject *subject = &evidence->subjects.items[members[i].function];
      if (!subject->outline)
        subject->outline = outline_of (evidence, body, scope);
      subject->returns_void = scope->function->returns_void;
      subject->is_split |= pair_map_get (&evidence->survey->split,
                                         (uintptr_t)scope->function, 0);
      if (subject->is_split)
        add_split_subject (evidence, members[i].function, subject);
    }
}

static void
add_name (struct evidence_survey *survey, struct pair_map *named,
          const struct source_function *function)
{
  if (function && (*pair_map_at (named, (uintptr_t)function, 0))++ == 0)
    string_table_add (&survey->function_names, function->name);
}

void
evidence_survey_init (struct evidence_survey *survey,
                      const struct body_context *context)
{
  const struct source_unit *unit = context->unit;
  VEC (const struct source_scope *) pending = { 0 };
  struct pair_map named = { 0 };
  *survey = (struct evidence_survey){ 0 };
  for (size_t i = 0; i < unit->scopes.n; i++)
    VEC_PUSH (&pending, unit->scopes.items[i]);
  while (pending.n > 0)
    {
      const struct source_scope *scope = pending.items[--pending.n];
      for (size_t i = 0; i < scope->children.n; i++)
        VEC_PUSH (&pending, scope->children.items[i]);
      if (body_is_split_part (context, scope))
        *pair_map_at (&survey->split, (uintptr_t)scope->function, 0) = 1;
      add_name (survey, &named, scope->function);
      for (size_t i = 0; i < scope->calls.n; i++)
        add_name (survey, &named, scope->calls.items[i].callee);
    }
  VEC_FINI (&pending);
  pair_map_fini (&named);
}

void
evidence_survey_fini (struct evidence_survey *survey)
{
  pair_map_fini (&survey->split);
  string_table_fini (&survey->function_names);
}

/* Return the point of OUTLINE, which may be NULL, at which CLUE lies; or
   SIZE_MAX.  */
static size_t
point_of (const struct outline *outline, const struct clue *clue)
{
  if (outline && clue->kind <= CLUE_INLINE_ENTRY)
    return 0;
  return outline && outline->file == clue->file
             ? outline_find (outline, clue->line, clue->column)
             : SIZE_MAX;
}

void
evidence_merge (struct evidence *evidence, const struct evidence *later,
                const size_t *indices)
{
  for (size_t i = 0; i < later->split_subjects.n; i++)
    add_split_subject (evidence, indices[i], &later->split_subjects.items[i]);
  for (size_t i = 0; i < later->split_clues.n; i++)
    {
      struct clue clue = later->split_clues.items[i];
      clue.function = indices[clue.function];
      VEC_PUSH (&evidence->split_clues, clue);
    }
}

void
evidence_recall_split (struct evidence *evidence)
{
  evidence->clues.n = 0;
  for (size_t i = 0; i < evidence->split_clues.n; i++)
    {
      struct clue clue = evidence->split_clues.items[i];
      struct subject *subject
          = subject_at (&evidence->subjects, clue.function);
      *subject = evidence->split_subjects.items[clue.function];
      /* Its own body may have had another outline, or none.  */
      clue.point = point_of (subject->outline, &clue);
      VEC_PUSH (&evidence->clues, clue);
    }
}

/* Return the point at which CLUE lies in MEMBER's function, or SIZE_MAX.  */
static size_t
point_in (const struct gatherer *g, const struct body_member *member,
          const struct clue *clue)
{
  return point_of (g->evidence->subjects.items[member->function].outline,
                   clue);
}

/* Record CLUE, which is at LINK_ADDR, for the function that holds it.  That is
   OWNER's, unless its outline says otherwise or OWNER is NULL.  */
static void
add_clue (struct gatherer *g, struct clue clue, uint64_t link_addr,
          const struct body_member *owner)
{
  const struct body *body = g->body;
  clue.point = owner ? point_in (g, owner, &clue) : SIZE_MAX;
  if (clue.point == SIZE_MAX)
    {
      /* Below a lambda, its line is again the outer function's.  */
      const struct body_member *nearest
          = body_owner (body, clue.file, clue.line, link_addr);
      const struct body_member *outer = nearest;
      while ((clue.point = point_in (g, outer, &clue)) == SIZE_MAX
             && g->evidence->subjects.items[nearest->function].outline
             && outer > body->members.items
             && outer[-1].scope->function->decl_file == clue.file)
        outer--;
      if (clue.point != SIZE_MAX)
        owner = outer;
      else if (!owner)
        owner = nearest;
    }
  clue.function = owner->function;
  VEC_PUSH (&g->evidence->clues, clue);
}

/* Return a clue of KIND for what lies before instruction INDEX.  */
static struct clue
clue_before (const struct gatherer *g, enum clue_kind kind, size_t index)
{
  const struct cfg_insn *at = &g->graph->insns.items[index];
  struct clue clue
      = { .kind = kind,
          .count = at->count,
          .count_above = g->from_above[index],
          .instance = g->body->members.items[g->instance_of[index]].scope };

  if (at->insn.it_length && index + 1 < g->graph->insns.n)
    at++;
  if (at->insn.is_conditional && !insn_is_branch (&at->insn))
    {
      const struct pair_map *failed
          = &g->body->context->part->failed_conditions;
      clue.count_above = clue.count;
      clue.count -= MIN (clue.count, pair_map_get (failed, at->link_addr, 0));
      clue.is_conditional = true;
      clue.is_undecided = failed->n == 0 && clue.count > 0;
    }
  return clue;
}

static struct clue
placed (struct clue clue, const char *file, uint32_t line, uint32_t column)
{
  clue.file = file;
  clue.line = line;
  clue.column = column;
  return clue;
}

/* The markers from FIRST on are at one address.  If paths join in the source
   between two of them, the earlier ones lie before the join in the code too.
 */
static void
part_markers (struct gatherer *g, size_t first)
{
  struct clue *clues = g->evidence->clues.items;
  const struct clue *later = NULL;
  bool is_above = false;
  for (size_t i = g->evidence->clues.n; i-- > first;)
    {
      struct clue *clue = &clues[i];
      const struct outline *outline
          = g->evidence->subjects.items[clue->function].outline;
      if (clue->point != SIZE_MAX)
        {
          const struct point *points = outline->points.items;
          is_above |= later && later->function == clue->function
                      && points[later->point].stretch
                             != points[clue->point].stretch;
          later = clue;
        }
      if (is_above && !clue->is_conditional)
        {
          uint64_t count = clue->count;
          clue->count = clue->count_above;
          clue->count_above = count;
        }
    }
}

static void
add_markers (struct gatherer *g)
{
  size_t first = g->evidence->clues.n, index = 0;
  const struct body *body = g->body;
  for (size_t i = 0; i < body->rows.n; i++)
    {
      const struct source_row *row = body->rows.items[i];
      while (index < g->graph->insns.n
             && g->graph->insns.items[index].link_addr < row->link_addr)
        index++;
      if (i > 0 && body->rows.items[i - 1]->link_addr != row->link_addr)
        {
          part_markers (g, first);
          first = g->evidence->clues.n;
        }
      /* The first row of a range is no marker, but has the flag.  */
      if (!row->is_stmt || index == g->graph->insns.n
          || g->graph->insns.items[index].link_addr != row->link_addr
          || (row->link_addr == body->scope->entry_pc
              && (i == 0
                  || body->rows.items[i - 1]->link_addr != row->link_addr)))
        continue;
      add_clue (g,
                placed (clue_before (g, CLUE_MARKER, index), row->file,
                        row->line, row->column),
                row->link_addr, NULL);
    }
  part_markers (g, first);
}

static enum clue_kind
kind_of_last (const struct cfg *graph, const struct cfg_block *block)
{
  if (block->ends == CFG_END_CALL || block->ends == CFG_END_TAIL_CALL)
    return callee_is_unseen (block->callee) ? CLUE_CODE : CLUE_CALL;
  return block->ends == CFG_END_TABLE
                 || (cfg_last_insn (graph, block)->insn.is_conditional
                     && block->n_arcs > 1)
             ? CLUE_BRANCH
             : CLUE_CODE;
}

/* Return whether ROW, at instruction INDEX of BLOCK, comes from below the
   forward branch that ends BLOCK.  */
static bool
is_hoisted (const struct gatherer *g, const struct cfg_block *block,
            size_t index, const struct source_row *row)
{
  size_t last = block->first_insn + block->n_insns - 1;
  const struct source_row *branch = g->body->row_of[last];
  const struct insn *insn = &g->graph->insns.items[last].insn;
  return kind_of_last (g->graph, block) == CLUE_BRANCH && branch
         && (insn->kind != INSN_DIRECT || insn->target > block->start)
         && g->instance_of[index] == g->instance_of[last]
         && row->file == branch->file && row->line > branch->line;
}

static void
add_code (struct gatherer *g, const struct cfg_block *block)
{
  const struct body *body = g->body;
  size_t last = block->first_insn + block->n_insns - 1;
  for (size_t i = block->first_insn; i <= last; i++)
    {
      const struct cfg_insn *at = &g->graph->insns.items[i];
      const struct source_row *row = body->row_of[i];
      enum clue_kind kind
          = i == last ? kind_of_last (g->graph, block) : CLUE_CODE;
      if (!row || cfg_insn_is_nop (at)
          || (kind == CLUE_CODE && i > block->first_insn
              && row == body->row_of[i - 1]))
        continue;
      struct clue clue = placed (clue_before (g, kind, i), row->file,
                                 row->line, row->column);
      if (kind == CLUE_CALL)
        clue.count = block->calls;
      clue.count_above = clue.count;
      clue.is_undecided |= kind == CLUE_CODE && clue.count > 0
                           && is_hoisted (g, block, i, row);
      add_clue (g, clue, at->link_addr,
                &body->members.items[g->instance_of[i]]);
    }
}

static void
add_entry (struct gatherer *g, const struct body_member *member)
{
  const struct source_scope *scope = member->scope;
  const struct source_function *function = scope->function;
  size_t index = cfg_insn_from (g->graph, scope->entry_pc);
  if (body_is_split_part (g->body->context, scope)
      || index == g->graph->insns.n
      || g->graph->insns.items[index].link_addr != scope->entry_pc)
    return;

  struct clue clue = clue_before (g, CLUE_INLINE_ENTRY, index);
  if (!scope->parent)
    clue = (struct clue){ .kind = CLUE_ENTRY,
                          .count = g->graph->entry_count,
                          .count_above = g->graph->entry_count };
  add_clue (g,
            placed (clue, function->decl_file, function->decl_line,
                    function->decl_column),
            scope->entry_pc, member);

  clue.kind = CLUE_INLINED_CALL;
  if (scope->parent && scope->call_file && scope->call_line)
    add_clue (
        g,
        placed (clue, scope->call_file, scope->call_line, scope->call_column),
        scope->entry_pc, member->parent);
}

static unsigned
depth_of (const struct source_scope *scope)
{
  unsigned depth = 0;
  for (; scope; scope = scope->parent)
    depth++;
  return depth;
}

static void
find_instances (struct gatherer *g)
{
  unsigned *depths = xcalloc (g->graph->insns.n, sizeof *depths);
  for (size_t i = 0; i < g->body->members.n; i++)
    {
      const struct source_scope *scope = g->body->members.items[i].scope;
      unsigned depth = depth_of (scope);
      for (size_t j = 0; j < scope->ranges.n; j++)
        for (size_t at
             = cfg_insn_from (g->graph, scope->ranges.items[j].start),
             end = cfg_insn_from (g->graph, scope->ranges.items[j].end);
             at < end; at++)
          if (depth > depths[at])
            {
              depths[at] = depth;
              g->instance_of[at] = i;
            }
    }
  free (depths);
}

/* Fill in G's FROM_ABOVE, and return the body's slack.  */
static uint64_t
weigh_blocks (struct gatherer *g)
{
  const struct cfg *graph = g->graph;
  uint64_t *arrivals = xcalloc (graph->blocks.n, sizeof *arrivals), slack = 0;
  for (size_t i = 0; i < graph->insns.n; i++)
    g->from_above[i] = graph->insns.items[i].count;
  if (graph->entry != CFG_NOWHERE)
    arrivals[graph->entry]
        = g->from_above[graph->blocks.items[graph->entry].first_insn]
        = graph->entry_count;

  for (size_t i = 0; i < graph->blocks.n; i++)
    {
      const struct cfg_block *block = &graph->blocks.items[i];
      uint64_t left = 0;
      for (size_t j = 0; j < block->n_arcs; j++)
        {
          const struct cfg_arc *arc = &graph->arcs.items[block->first_arc + j];
          left += arc->kind == CFG_ARC_THROW ? 0 : arc->count;
          if (arc->to != CFG_NOWHERE)
            arrivals[arc->to] += arc->count;
          if (arc->to == i + 1 && arc->kind != CFG_ARC_TAKEN
              && !callee_never_returns (block->callee))
            g->from_above[block[1].first_insn] = arc->count;
        }
      slack += MAX (left, block->count) - MIN (left, block->count);
    }
  for (size_t i = 0; i < graph->blocks.n; i++)
    slack += graph->blocks.items[i].count
             - MIN (graph->blocks.items[i].count, arrivals[i]);
  free (arrivals);
  return slack;
}

void
evidence_add (struct evidence *evidence, const struct body *body)
{
  const struct cfg *graph = &body->graph;
  struct gatherer g = { .evidence = evidence, .body = body, .graph = graph };
  g.instance_of = xcalloc (graph->insns.n, sizeof *g.instance_of);
  g.from_above = xcalloc (graph->insns.n, sizeof *g.from_above);
  evidence->clues.n = 0;
  add_subjects (evidence, body, weigh_blocks (&g));
  find_instances (&g);

  for (size_t i = 0; i < body->members.n; i++)
    add_entry (&g, &body->members.items[i]);
  if (source_scope_has_markers (body->scope))
    add_markers (&g);
  for (size_t i = 0; i < graph->blocks.n; i++)
    add_code (&g, &graph->blocks.items[i]);
  statements_add_machine_arcs (body);
  free (g.instance_of);
  free (g.from_above);
}
