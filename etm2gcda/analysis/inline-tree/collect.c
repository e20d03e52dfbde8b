/* Going through an image's functions, and naming them as compilers do.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/collect.h"

#include <string.h>

#include "etm2gcda/analysis/inline-tree/points.h"
#include "etm2gcda/analysis/inline-tree/profile-names.h"
#include "etm2gcda/image/symbols.h"
#include "etm2gcda/source/names.h"

struct collector
{
  struct tree *tree;
  const struct image_profile *part;
  struct source_image *source;
  struct cfg_image *flow;
  /* The discriminators that the reader of the profile looks up.  */
  enum discriminator_scheme scheme;
  /* SCHEME if the current unit's compiler wrote that kind, and otherwise
     DISCRIMINATOR_NONE, which drops them.  */
  enum discriminator_scheme unit_scheme;
  /* From a source function to the index of its function in TREE.  */
  struct index_map known;
  struct tree_function *unknown; /* The function TREE_UNKNOWN_CALLEE.  */
  struct diag *diag;
};

static struct tree_function *
function_named (struct collector *work, const char *name, const char *file,
                uint32_t line)
{
  char *plain = profile_name_trim (name, work->scheme);
  struct tree_function *function
      = tree_function (work->tree, plain, file, line);
  free (plain);
  return function;
}

/* Return the function of SCOPE under the place where it is defined.  GCC gives
   the body of an OpenMP region no such place, and counts its lines from the
   pragma, which is its first row.  */
static struct tree_function *
defined_function (struct collector *work, const struct source_scope *scope)
{
  const char *name = profile_name_of_scope (scope, work->scheme);
  const struct source_unit *unit = scope->unit;
  if (!scope->parent && scope->function->decl_line == 0
      && unit->compiler.family == COMPILER_GCC)
    for (size_t i = source_row_from (unit, scope->entry_pc);
         i < unit->rows.n && unit->rows.items[i].link_addr == scope->entry_pc;
         i++)
      if (!unit->rows.items[i].end_sequence)
        return function_named (work, name, unit->rows.items[i].file,
                               unit->rows.items[i].line);
  return function_named (work, name, scope->function->decl_file,
                         scope->function->decl_line);
}

/* Return the function of which SCOPE is a copy, or a part.  */
static struct tree_function *
scope_function (struct collector *work, const struct source_scope *scope)
{
  size_t known = index_map_get (&work->known, pointer_key (scope->function));
  if (known != NO_INDEX && scope->parent && !scope->linkage_name)
    return work->tree->functions.items[known];
  struct tree_function *function = defined_function (work, scope);
  index_map_set (&work->known, pointer_key (scope->function), function->index);
  function->has_origin
      |= structor_variant (scope->function->linkage_name) == STRUCTOR_ORIGIN
         && structor_variant (function->name) != STRUCTOR_NONE;
  function->is_lto |= scope->unit->compiler.is_link_time;
  function->is_foreign
      |= discriminator_scheme_of_unit (scope->unit) != work->scheme;
  return function;
}

/* Return the function whose body the out-of-line SCOPE adds to.  */
static struct tree_function *
outer_function (struct collector *work, const struct source_scope *scope)
{
  struct tree_function *function = scope_function (work, scope);
  return names_is_split_part (names_symbol (scope))
             ? tree_part (work->tree, function)
             : function;
}

/* Return where CALLER calls the inlined SCOPE.  */
static struct tree_location
call_location (const struct collector *work, const struct tree_body *caller,
               const struct source_scope *scope)
{
  return (struct tree_location){
    (uint16_t)(scope->call_line - caller->function->line),
    discriminator_decode (work->unit_scheme, scope->call_discriminator).base
  };
}

/* Record that the inlined FRAME of VIEW was entered COUNT times.  */
static void
add_inlined_call (const struct collector *work,
                  const struct function_view *view, size_t frame,
                  struct tree_body *const *bodies, uint64_t count)
{
  const struct source_scope *scope = view->frames.items[frame].scope;
  struct tree_body *caller = bodies[view->frames.items[frame].parent];
  if (bodies[frame] == caller)
    return;
  bodies[frame]->entries += count;
  VEC_PUSH (
      &caller->calls,
      (struct tree_call){ .location = call_location (work, caller, scope),
                          .column = scope->call_column,
                          .callee = bodies[frame]->function,
                          .is_inlined = true,
                          .count = count });
}

/* Return the body that the inlined SCOPE adds to, given its CALLER's.  */
static struct tree_body *
inlined_body (struct collector *work, const struct source_scope *scope,
              struct tree_body *caller)
{
  const struct source_function *outer = scope->parent->function;
  /* A part that GCC split off, and inlined again, is called from the name of
     its own function.  */
  if (scope->function == outer
      && (scope->call_line == 0
          || (scope->call_line == outer->decl_line
              && (scope->call_column == outer->decl_column
                  || scope->call_column == 0))))
    return caller;
  return tree_body_site (caller, call_location (work, caller, scope),
                         scope_function (work, scope));
}

/* Set *CALLEE to the function that starts at LINK_ADDR, or to NULL.  */
static bool
find_callee (struct collector *work, uint64_t link_addr,
             struct tree_function **callee)
{
  const struct source_scope *scope;
  *callee = NULL;
  if (link_addr == PROFILE_OUTSIDE)
    return true;
  if (!source_find_scope (work->source, link_addr, &scope, work->diag))
    return false;
  while (scope && scope->parent)
    scope = scope->parent;
  const struct symbol *symbol
      = symbols_function_at (image_symbols (work->part->image), link_addr);
  if (scope && scope->entry_pc == link_addr)
    *callee = outer_function (work, scope);
  else if (symbol && symbol->link_addr == link_addr)
    *callee = function_named (work, symbol->name, NULL, 0);
  return true;
}

/* Add the calls that the last instruction of BLOCK made.  */
static bool
add_calls (struct collector *work, const struct function_view *view,
           const struct cfg_block *block, struct tree_body *const *bodies)
{
  const struct cfg_insn *insn = cfg_last_insn (&view->graph, block);
  const struct function_insn *origin
      = &view->insns[block->first_insn + block->n_insns - 1];
  struct function_row place = { origin->row, origin->frame };
  if (!insn_is_branch (&insn->insn) || insn->insn.is_return || !place.row)
    return true;

  struct tree_body *body = bodies[place.frame];
  struct tree_call call = { .location = points_location (
                                body->function, work->unit_scheme, place.row),
                            .column = place.row->column,
                            .is_indirect = insn->insn.kind == INSN_INDIRECT };
  size_t n_branches;
  const struct profile_branch *branches
      = profile_branches_from (work->part, insn->link_addr, &n_branches);
  for (size_t i = 0; i < n_branches; i++)
    {
      if (!insn->insn.is_call
          && cfg_block_at (&view->graph, branches[i].to) != CFG_NOWHERE)
        continue;
      if (!find_callee (work, branches[i].to, &call.callee))
        return false;
      /* A target without a name still takes its share from the others.  */
      if (!call.callee && call.is_indirect)
        call.callee = work->unknown;
      call.count = branches[i].count;
      if (call.callee)
        VEC_PUSH (&body->calls, call);
    }
  /* An indirect call that never ran may be left over from a promotion.  */
  if (n_branches == 0 && call.is_indirect && block->ends != CFG_END_TABLE)
    {
      call.callee = work->unknown;
      VEC_PUSH (&body->calls, call);
    }
  return true;
}

static bool
add_function (struct collector *work, const struct source_scope *scope)
{
  struct function_view view;
  function_view_init (&view, work->flow, scope);

  struct tree_function *function = outer_function (work, scope);
  function->size = MAX (function->size, view.graph.insns.n);
  function->unit = scope->unit;
  for (size_t i = 0; i < view.graph.insns.n; i++)
    work->tree->instructions += view.graph.insns.items[i].count;
  function->is_everywhere
      = !scope->function->is_external || names_is_mangled (function->name);
  struct tree_body **bodies = xcalloc (view.frames.n, sizeof *bodies);
  bodies[0] = tree_function_body (function);
  for (size_t i = 1; i < view.frames.n; i++)
    bodies[i] = inlined_body (work, view.frames.items[i].scope,
                              bodies[view.frames.items[i].parent]);

  uint64_t *entries = xcalloc (view.frames.n, sizeof *entries);
  points_add (&view, work->unit_scheme, bodies, entries);
  bodies[0]->entries += MAX (entries[0], bodies[0]->entries == 0);
  for (size_t i = 1; i < view.frames.n; i++)
    add_inlined_call (work, &view, i, bodies, entries[i]);

  bool ok = true;
  for (size_t i = 0; ok && i < view.graph.blocks.n; i++)
    ok = add_calls (work, &view, &view.graph.blocks.items[i], bodies);
  free (entries);
  free (bodies);
  function_view_fini (&view);
  return ok;
}

/* Return whether an instruction ran in one of the N RANGES.  */
static bool
has_run (const struct image_profile *part, const struct source_range *ranges,
         size_t n)
{
  for (size_t i = 0; i < n; i++)
    if (profile_any_in (part, ranges[i].start, ranges[i].end))
      return true;
  return false;
}

/* Return whether UNIT, whose scopes are loaded, says where its functions are
   defined.  Clang's -gline-tables-only leaves that out, and with it the
   functions that have nothing inlined.  */
static bool
has_definitions (const struct source_unit *unit)
{
  for (size_t i = 0; i < unit->scopes.n; i++)
    if (unit->scopes.items[i]->function->decl_line != 0)
      return true;
  return unit->compiler.family != COMPILER_LLVM;
}

static bool
add_unit (struct collector *work, const struct source_unit *unit)
{
  if (!source_load_rows (work->source, unit, work->diag)
      || !source_load_scopes (work->source, unit, work->diag))
    return false;

  if (!has_definitions (unit))
    {
      work->tree->line_tables_only = unit;
      return true;
    }

  work->unit_scheme = discriminator_scheme_of_unit (unit) == work->scheme
                          ? work->scheme
                          : DISCRIMINATOR_NONE;
  /* An inlined copy may take its name from the one out of line.  */
  for (size_t i = 0; i < unit->scopes.n; i++)
    scope_function (work, unit->scopes.items[i]);

  for (size_t i = 0; i < unit->scopes.n; i++)
    {
      const struct source_scope *scope = unit->scopes.items[i];
      /* Code that the linker merged is claimed more than once.  */
      if (source_find_unit (work->source, scope->entry_pc) != unit
          || (i > 0 && unit->scopes.items[i - 1]->entry_pc == scope->entry_pc)
          || !*scope_function (work, scope)->name)
        continue;
      if (has_run (work->part, scope->ranges.items, scope->ranges.n)
          && !add_function (work, scope))
        return false;
    }
  return true;
}

/* Give an empty body to each function of UNIT that has none.  */
static bool
add_idle_functions (struct collector *work, const struct source_unit *unit)
{
  if (!source_load_scopes (work->source, unit, work->diag))
    return false;
  if (!has_definitions (unit))
    return true;
  for (size_t i = 0; i < unit->scopes.n; i++)
    {
      const struct source_scope *scope = unit->scopes.items[i];
      struct tree_function *function = scope_function (work, scope);
      /* If its code ran and it has no body, the linker folded it into another
         function, and its own counts are unknown.  */
      if (*function->name
          && !has_run (work->part, scope->ranges.items, scope->ranges.n))
        tree_function_body (function);
    }
  /* Calls that never ran are not inlined again, so these need bodies too.  */
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    {
      const struct source_function *origin = unit->abstract_functions.items[i];
      const char *name = names_is_mangled (origin->linkage_name)
                             ? origin->linkage_name
                             : origin->name;
      if (*name && origin->was_inlined)
        tree_function_body (
            function_named (work, name, origin->decl_file, origin->decl_line));
    }
  return true;
}

bool
collect_idle_functions (struct tree *tree, struct source_image *source,
                        const struct image_profile *part,
                        enum discriminator_scheme scheme, struct diag *diag)
{
  struct collector work = { .tree = tree,
                            .part = part,
                            .source = source,
                            .scheme = scheme,
                            .diag = diag };
  bool ok = true;
  for (size_t i = 0; ok && i < source->units.n; i++)
    if (source->units.items[i]->language != SOURCE_ASSEMBLY)
      ok = add_idle_functions (&work, source->units.items[i]);
  index_map_fini (&work.known);
  return ok;
}

bool
collect_tree (struct tree *tree, struct source_image *source,
              const struct image_profile *part,
              enum discriminator_scheme scheme, struct diag *diag)
{
  struct collector work = { .tree = tree,
                            .part = part,
                            .source = source,
                            .scheme = scheme,
                            .diag = diag };
  work.unknown = tree_function (tree, TREE_UNKNOWN_CALLEE, NULL, 0);
  work.flow = cfg_image_new (part);

  bool ok = true;
  for (size_t i = 0; ok && i < source->units.n; i++)
    {
      const struct source_unit *unit = source->units.items[i];
      if (unit->language != SOURCE_ASSEMBLY
          && has_run (part, unit->ranges.items, unit->ranges.n))
        ok = add_unit (&work, unit);
    }
  bool has_counts = false;
  for (size_t i = 0; i < tree->functions.n; i++)
    if (tree->functions.items[i]->body)
      {
        tree_body_tidy (tree->functions.items[i]->body);
        has_counts |= tree_body_weight (tree->functions.items[i]->body);
      }
  if (ok && !has_counts && tree->line_tables_only)
    ok = diag_error_in (diag, part->path,
                        "its debug information has line tables only, so the "
                        "profile would be empty; rebuild with -g or "
                        "-fdebug-info-for-profiling");
  else if (ok && !has_counts)
    ok = diag_error_in (diag, part->path,
                        "the debug information describes no function that "
                        "ran, so the profile would be empty; rebuild with -g");

  index_map_fini (&work.known);
  cfg_image_free (work.flow);
  return ok;
}
