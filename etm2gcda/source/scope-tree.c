/* A unit's functions, and the instances inlined into them.  */

#include "config.h"

#include "etm2gcda/source/scope-tree.h"

#include <elf.h>
#include <string.h>

#include "etm2gcda/source/line-table.h"
#include "etm2gcda/source/origin.h"

enum
{
  A64_INSN_SIZE = 4,
  /* A claim's rank is its depth, then its earliness.  */
  RANK_DEPTH_SHIFT = 40
};

struct builder
{
  struct dwarf_image *dwarf;
  struct dwarf_unit *unit;    /* The shown one.  */
  struct dwarf_unit *entries; /* The one being walked.  */
  /* By depth, the scopes of the entry being visited and of its ancestors.
     NULL for those without live code.  */
  VEC (struct source_scope *) path;
  source_ranges listed; /* Scratch.  */
  /* The partial units that are imported, and their addresses as a set.  */
  VEC (struct dwarf_unit *) imports;
  struct pair_map imported;
};

static bool
read_address (const struct builder *builder, const struct die_value *value,
              uint64_t *addr, struct diag *diag)
{
  if (!die_address (&builder->entries->bases, value, addr, diag))
    return false;
  *addr &= builder->dwarf->live.addr_mask;
  return true;
}

static const struct source_scope *
outermost (const struct source_scope *scope)
{
  while (scope->parent)
    scope = scope->parent;
  return scope;
}

/* Return whether ADDR is in SCOPE's function, or just after part of it.  */
static bool
is_in_function (const struct source_scope *scope, uint64_t addr)
{
  const source_ranges *ranges = &outermost (scope)->ranges;
  return ranges_find (ranges, addr) || ranges_find (ranges, addr - 1);
}

/* Return whether RANGE of DIE, which is inlined into PARENT if that is not
   NULL, is live.  */
static bool
is_live (const struct builder *builder, const struct die *die,
         const struct source_scope *parent, struct source_range range)
{
  if (parent)
    return range.start <= range.end && is_in_function (parent, range.start);
  if (range.start >= range.end)
    return false;
  if (range.start == 0)
    return die->offset == builder->unit->function_at_zero;
  return ranges_find (&builder->unit->shown.ranges, range.start) != NULL;
}

static int
compare_addrs (const void *a, const void *b)
{
  return COMPARE (*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Read the addresses of DIE into SCOPE.  Set *HAS_CODE to whether any is
   live.  */
static bool
read_addresses (struct builder *builder, const struct die *die,
                struct source_scope *scope, bool *has_code, struct diag *diag)
{
  source_ranges *listed = &builder->listed;
  if (!die_ranges (&builder->entries->bases, die, listed, diag))
    return false;
  *has_code = false;
  for (size_t i = 0; i < listed->n; i++)
    {
      struct source_range range
          = live_code_align (&builder->dwarf->live, listed->items[i]);
      if (!is_live (builder, die, scope->parent, range))
        continue;
      if (!*has_code)
        scope->entry_pc = range.start;
      *has_code = true;
      if (range.start == range.end)
        VEC_PUSH (&scope->empty_ranges, range.start);
      else
        VEC_PUSH (&scope->ranges, range);
    }
  ranges_tidy (&scope->ranges);
  VEC_SORT (&scope->empty_ranges, compare_addrs);

  const struct die_value *entry = &die->at[AT_ENTRY_PC];
  uint64_t entry_pc = scope->entry_pc + entry->number;
  if (!entry->kind || (!*has_code && !scope->parent))
    return true;
  if (entry->kind != VALUE_NUMBER
      && !read_address (builder, entry, &entry_pc, diag))
    return false;
  if (is_in_function (scope, entry_pc))
    {
      scope->entry_pc = entry_pc;
      *has_code = scope->has_entry_pc = true;
    }
  return true;
}

static void
scope_fini (struct source_scope *scope)
{
  VEC_FINI (&scope->ranges);
  VEC_FINI (&scope->empty_ranges);
  VEC_FINI (&scope->children);
  VEC_FINI (&scope->labels);
  VEC_FINI (&scope->calls);
}

/* Make a copy of DRAFT part of the unit, below PARENT if that is not NULL. */
static struct source_scope *
keep_scope (struct builder *builder, const struct source_scope *draft,
            struct source_scope *parent)
{
  struct dwarf_unit *unit = builder->unit;
  struct source_scope *scope = xmalloc (sizeof *scope);
  *scope = *draft;
  VEC_PUSH (&unit->all_scopes, scope);
  if (parent)
    VEC_PUSH (&parent->children, scope);
  else
    VEC_PUSH (&unit->shown.scopes, scope);

  uint64_t depth = 1;
  for (const struct source_scope *up = parent; up; up = up->parent)
    depth++;
  uint64_t rank = (depth << RANK_DEPTH_SHIFT) - unit->all_scopes.n;
  for (size_t i = 0; i < scope->ranges.n; i++)
    VEC_PUSH (&unit->scope_map,
              (struct address_claim){ scope->ranges.items[i], scope, rank });
  return scope;
}

/* Add DIE, a definition or an instance inlined into PARENT.  Set *ADDED to its
   scope if it has live code.  */
static bool
add_scope (struct builder *builder, const struct die *die,
           struct source_scope *parent, struct source_scope **added,
           struct diag *diag)
{
  struct source_scope draft = {
    .unit = &builder->unit->shown,
    .parent = parent,
    .linkage_name = die->at[AT_LINKAGE_NAME].text,
    .lists_all_calls = die->at[AT_ALL_CALLS].number,
    .call_line = die->at[AT_CALL_LINE].number,
    .call_column = die->at[AT_CALL_COLUMN].number,
    .call_discriminator = die->at[AT_DISCRIMINATOR].number,
  };
  bool has_code;
  bool ok = read_addresses (builder, die, &draft, &has_code, diag)
            && origin_function (builder->dwarf, builder->entries, die,
                                &draft.function, diag)
            && line_table_file (builder->dwarf, builder->entries,
                                die->at[AT_CALL_FILE], &draft.call_file, diag);
  if (ok && has_code)
    {
      if (!draft.linkage_name)
        draft.linkage_name = draft.function->linkage_name;
      *added = keep_scope (builder, &draft, parent);
      return true;
    }
  if (ok && !parent)
    VEC_PUSH (&builder->unit->shown.abstract_functions, draft.function);
  scope_fini (&draft);
  return ok;
}

static bool
add_label (const struct builder *builder, const struct die *die,
           struct source_scope *scope, struct diag *diag)
{
  struct source_label label = { 0 };
  if (!origin_label (builder->dwarf, builder->entries, die, &label, diag)
      || !read_address (builder, &die->at[AT_LOW_PC], &label.link_addr, diag))
    return false;
  label.has_addr
      = die->at[AT_LOW_PC].kind && is_in_function (scope, label.link_addr);
  VEC_PUSH (&scope->labels, label);
  return true;
}

static bool
add_call (const struct builder *builder, const struct die *die,
          struct source_scope *scope, struct diag *diag)
{
  /* GNU's form of the entry has the second of each pair.  */
  const struct die_value *place = &die->at[AT_CALL_RETURN_PC];
  if (!place->kind)
    place = &die->at[AT_LOW_PC];
  struct die_value callee = die->at[AT_CALL_ORIGIN];
  if (!callee.kind)
    callee = die->at[AT_ABSTRACT_ORIGIN];

  /* For a tail call Clang gives only the instruction's own address.  */
  bool is_call_pc
      = !place->kind && builder->dwarf->shown.image->machine == EM_AARCH64;
  if (is_call_pc)
    place = &die->at[AT_CALL_PC];
  if (!place->kind)
    return true;

  struct source_call call = { .is_tail_call = die->at[AT_TAIL_CALL].number };
  if (!read_address (builder, place, &call.return_addr, diag)
      || !origin_callee (builder->dwarf, builder->entries, callee,
                         &call.callee, diag))
    return false;
  if (is_call_pc)
    call.return_addr += A64_INSN_SIZE;
  VEC_PUSH (&scope->calls, call);
  return true;
}

static bool
add_import (struct builder *builder, const struct die *die, struct diag *diag)
{
  struct located_die root;
  if (!is_reference (die->at[AT_IMPORT]))
    return true;
  if (!dwarf_image_follow (builder->dwarf, builder->entries,
                           die->at[AT_IMPORT], &root, diag))
    return false;
  if (root.die.tag == TAG_PARTIAL_UNIT
      && !(*pair_map_at (&builder->imported, (uintptr_t)root.unit, 0))++)
    VEC_PUSH (&builder->imports, root.unit);
  return true;
}

static bool
visit (void *data, const struct die *die, size_t depth, struct diag *diag)
{
  struct builder *builder = data;
  VEC_RESERVE (&builder->path, depth + 1);
  struct source_scope *parent
      = depth > 1 ? builder->path.items[depth - 1] : NULL;
  struct source_scope **own = &builder->path.items[depth];
  *own = NULL;
  switch (die->tag)
    {
    case TAG_SUBPROGRAM:
      return die->at[AT_DECLARATION].number
             || add_scope (builder, die, NULL, own, diag);
    case TAG_INLINED:
      return !parent || add_scope (builder, die, parent, own, diag);
    case TAG_LABEL:
      return !parent || add_label (builder, die, parent, diag);
    case TAG_CALL_SITE:
      return !parent || add_call (builder, die, parent, diag);
    case TAG_IMPORTED_UNIT:
      return add_import (builder, die, diag);
    default:
      return true;
    }
}

/* Drop from UNIT's abstract functions the repeats, and those with code.  */
static void
sift_abstract_functions (struct source_unit *unit)
{
  struct pair_map seen = { 0 };
  for (size_t i = 0; i < unit->scopes.n; i++)
    *pair_map_at (&seen, (uintptr_t)unit->scopes.items[i]->function, 0) = 1;
  size_t kept = 0;
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    {
      const struct source_function *function
          = unit->abstract_functions.items[i];
      if (!(*pair_map_at (&seen, (uintptr_t)function, 0))++)
        unit->abstract_functions.items[kept++] = function;
    }
  unit->abstract_functions.n = kept;
  pair_map_fini (&seen);
}

/* Functions that the linker folded into one share an address.  */
static int
compare_scopes (const void *a, const void *b)
{
  const struct source_scope *x = *(struct source_scope *const *)a;
  const struct source_scope *y = *(struct source_scope *const *)b;
  int order = COMPARE (x->entry_pc, y->entry_pc);
  if (!order)
    order = COMPARE (x->function->decl_line, y->function->decl_line);
  if (!order)
    order = strcmp (x->linkage_name ? x->linkage_name : x->function->name,
                    y->linkage_name ? y->linkage_name : y->function->name);
  return order;
}

bool
scope_tree_load (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                 struct diag *diag)
{
  struct dwarf_unit *entries = dwarf_image_entries (dwarf, unit, diag);
  if (!entries)
    return false;
  struct builder builder = { .dwarf = dwarf, .unit = unit };
  VEC_PUSH (&builder.imports, entries);
  bool ok = true;
  for (size_t i = 0; ok && i < builder.imports.n; i++)
    {
      builder.entries = builder.imports.items[i];
      ok = dwarf_reader_walk (builder.entries->file->reader,
                              builder.entries->number, visit, &builder, diag);
    }
  VEC_FINI (&builder.path);
  VEC_FINI (&builder.listed);
  VEC_FINI (&builder.imports);
  pair_map_fini (&builder.imported);
  if (entries != unit)
    dwarf_reader_trim (entries->file->reader, true);

  if (!ok)
    {
      scope_tree_clear (unit);
      return false;
    }
  VEC_SORT (&unit->shown.scopes, compare_scopes);
  sift_abstract_functions (&unit->shown);
  address_map_seal (&unit->scope_map);
  unit->has_scopes = true;
  return true;
}

void
scope_tree_clear (struct dwarf_unit *unit)
{
  for (size_t i = 0; i < unit->all_scopes.n; i++)
    {
      scope_fini (unit->all_scopes.items[i]);
      free (unit->all_scopes.items[i]);
    }
  VEC_FINI (&unit->all_scopes);
  VEC_FINI (&unit->scope_map);
  VEC_FINI (&unit->shown.scopes);
  VEC_FINI (&unit->shown.abstract_functions);
}
