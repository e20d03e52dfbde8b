/* A unit's functions, and the instances inlined into them.  */

#include "config.h"

#include "etm2gcda/source/scope-tree.h"

#include <elf.h>
#include <string.h>

#include "etm2gcda/source/line-table.h"
#include "etm2gcda/source/optimisation.h"
#include "etm2gcda/source/origin.h"

enum
{
  A64_INSN_SIZE = 4,
  /* Of two scopes that claim an address the deeper wins, and else the one that
     comes first.  A rank has the depth above this bit.  */
  RANK_DEPTH_SHIFT = 40
};

/* What was made of an entry that is being visited, or of an ancestor.  */
struct level
{
  struct source_scope *scope; /* NULL if the entry has no live code.  */
  /* The index of the discarded function that holds the entry, or NO_INDEX. */
  size_t discarded;
  const struct source_scope *outermost; /* The function that holds SCOPE.  */
  uint64_t depth; /* This is 1 out of line, and grows with inlining.  */
};

struct builder
{
  struct die_walker walker;
  struct dwarf_image *dwarf;
  struct dwarf_unit *unit;    /* The listed unit that gets the scopes.  */
  struct dwarf_unit *entries; /* The unit whose entries are being walked.  */
  VEC (struct level) levels;  /* This is indexed by the depth of the walk.  */
  source_ranges listed;       /* This is scratch space for die_ranges.  */
  /* The units to walk, and the index of each by its pointer_key.  */
  VEC (struct dwarf_unit *) imports;
  struct index_map imported;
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

/* Return whether ADDR is in the out-of-line FUNCTION, or just after part of
   it.  */
static bool
is_in_function (const struct source_scope *function, uint64_t addr)
{
  return ranges_find (&function->ranges, addr)
         || ranges_find (&function->ranges, addr - 1);
}

/* Return whether RANGE of DIE is live.  OUTERMOST is the function that DIE is
   inlined into, or NULL if DIE is out of line.  */
static bool
is_live (const struct builder *builder, const struct die *die,
         const struct source_scope *outermost, struct source_range range)
{
  if (outermost)
    return range.start <= range.end && is_in_function (outermost, range.start);
  if (range.start >= range.end)
    return false;
  if (range.start == 0)
    return die->offset == builder->unit->function_at_zero;
  const struct source_unit *unit = &builder->unit->shown;
  return ranges_find (&unit->ranges, range.start)
         && !live_code_is_misplaced (&builder->dwarf->live, unit, range.start);
}

static int
compare_addrs (const void *a, const void *b)
{
  return COMPARE (*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Read the addresses of DIE into SCOPE.  Set *HAS_CODE to whether any is
   live.  OUTERMOST is as for is_live.  */
static bool
read_addresses (struct builder *builder, const struct die *die,
                const struct source_scope *outermost,
                struct source_scope *scope, bool *has_code, struct diag *diag)
{
  source_ranges *listed = &builder->listed;
  if (!die_ranges (&builder->entries->bases, die, listed, diag))
    return false;
  *has_code = false;
  for (size_t i = 0; i < listed->n; i++)
    {
      struct source_range range = live_code_fit (
          &builder->dwarf->live, &builder->unit->shown, listed->items[i]);
      if (!is_live (builder, die, outermost, range))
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
  if (is_in_function (outermost ? outermost : scope, entry_pc))
    {
      scope->entry_pc = entry_pc;
      *has_code = scope->has_entry_pc = true;
    }
  return true;
}

/* Make a copy of DRAFT part of the unit, below PARENT, and fill in *LEVEL.  */
static void
keep_scope (struct builder *builder, const struct source_scope *draft,
            const struct level *parent, struct level *level)
{
  struct dwarf_unit *unit = builder->unit;
  struct source_scope *scope = xmalloc (sizeof *scope);
  *scope = *draft;
  VEC_PUSH (&unit->all_scopes, scope);
  if (parent->scope)
    VEC_PUSH (&parent->scope->children, scope);
  else
    VEC_PUSH (&unit->shown.scopes, scope);
  /* This settles that the unit is optimised.  */
  if (scope->lists_all_calls)
    builder->walker.wants_variables = false;
  level->scope = scope;
  level->outermost = parent->scope ? parent->outermost : scope;
  level->depth = parent->depth + 1;

  uint64_t rank = (level->depth << RANK_DEPTH_SHIFT) - unit->all_scopes.n;
  for (size_t i = 0; i < scope->ranges.n; i++)
    VEC_PUSH (&unit->scope_map,
              (struct address_claim){ scope->ranges.items[i], scope, rank });
}

/* Return whether the linker discarded the code of the function whose ranges
   have just been listed, and of which none is live.  */
static bool
is_discarded (const struct builder *builder, const struct die *die)
{
  const source_ranges *listed = &builder->listed;
  const struct live_code *live = &builder->dwarf->live;
  if (listed->n
      && live_code_unloaded (live, listed->items[0].start & live->addr_mask))
    return false;
  /* An unreachable function may be linked and have no instruction.  */
  if (listed->n == 1 && listed->items[0].start > 1
      && listed->items[0].start == listed->items[0].end
      && live_code_holds (live, listed->items[0].start))
    return false;
  return die->at[AT_LOW_PC].kind || die->at[AT_RANGES].kind;
}

/* Add DIE, a definition or an instance inlined into PARENT's scope, and fill
   in *LEVEL.  */
static bool
add_scope (struct builder *builder, const struct die *die,
           const struct level *parent, struct level *level, struct diag *diag)
{
  struct source_unit *unit = &builder->unit->shown;
  struct source_scope draft = {
    .unit = unit,
    .parent = parent->scope,
    .linkage_name = die->at[AT_LINKAGE_NAME].text,
    .lists_all_calls = die->at[AT_ALL_CALLS].number,
    .call_line = die->at[AT_CALL_LINE].number,
    .call_column = die->at[AT_CALL_COLUMN].number,
    .call_discriminator = die->at[AT_DISCRIMINATOR].number,
  };
  bool has_code;
  bool ok = read_addresses (builder, die, parent->outermost, &draft, &has_code,
                            diag)
            && origin_function (builder->dwarf, builder->entries, die,
                                &draft.function, diag)
            && line_table_file (builder->dwarf, builder->entries,
                                die->at[AT_CALL_FILE], &draft.call_file, diag);
  if (ok && !draft.linkage_name)
    draft.linkage_name = draft.function->linkage_name;
  if (ok && has_code)
    {
      keep_scope (builder, &draft, parent, level);
      return true;
    }
  VEC_FINI (&draft.ranges);
  VEC_FINI (&draft.empty_ranges);
  if (!ok || parent->scope)
    return ok;

  VEC_PUSH (&unit->abstract_functions, draft.function);
  if (is_discarded (builder, die))
    {
      level->discarded = unit->discarded.n;
      VEC_PUSH (&unit->discarded, (struct source_discarded){
                                      .function = draft.function,
                                      .linkage_name = draft.linkage_name });
    }
  return true;
}

/* Add DIE, an instance that was inlined below PARENT, and fill in *LEVEL.  */
static bool
add_inlined (struct builder *builder, const struct die *die,
             const struct level *parent, struct level *level,
             struct diag *diag)
{
  if (parent->scope)
    return add_scope (builder, die, parent, level, diag);
  level->discarded = parent->discarded;
  if (level->discarded == NO_INDEX)
    return true;
  const struct source_function *function;
  if (!origin_function (builder->dwarf, builder->entries, die, &function,
                        diag))
    return false;
  VEC_PUSH (&builder->unit->shown.discarded.items[level->discarded].inlined,
            function);
  return true;
}

static bool
add_label (const struct builder *builder, const struct die *die,
           const struct level *parent, struct diag *diag)
{
  struct source_label label = { 0 };
  if (!origin_label (builder->dwarf, builder->entries, die, &label, diag)
      || !read_address (builder, &die->at[AT_LOW_PC], &label.link_addr, diag))
    return false;
  label.has_addr = die->at[AT_LOW_PC].kind
                   && is_in_function (parent->outermost, label.link_addr);
  VEC_PUSH (&parent->scope->labels, label);
  return true;
}

static bool
add_call (const struct builder *builder, const struct die *die,
          struct source_scope *scope, struct diag *diag)
{
  /* DW_TAG_GNU_call_site has DW_AT_low_pc and DW_AT_abstract_origin in place
     of DWARF 5's attributes.  */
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

static void
count_variable (struct source_unit *unit, const struct die *die)
{
  uint64_t home = die->at[AT_LOCATION].number;
  unit->n_stack_variables += home == HOME_STACK;
  unit->n_register_variables += home == HOME_REGISTERS;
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
  size_t next = builder->imports.n;
  if (root.die.tag == TAG_PARTIAL_UNIT
      && index_map_intern (&builder->imported, pointer_key (root.unit), next)
             == next)
    VEC_PUSH (&builder->imports, root.unit);
  return true;
}

static bool
visit (void *data, const struct die *die, size_t depth, struct diag *diag)
{
  struct builder *builder = data;
  static const struct level empty = { .discarded = NO_INDEX };
  VEC_RESERVE (&builder->levels, depth + 1);
  const struct level *parent
      = depth > 1 ? &builder->levels.items[depth - 1] : &empty;
  struct level *level = &builder->levels.items[depth];
  *level = empty;
  switch (die->tag)
    {
    case TAG_SUBPROGRAM:
      return die->at[AT_DECLARATION].number
             || add_scope (builder, die, &empty, level, diag);
    case TAG_INLINED:
      return add_inlined (builder, die, parent, level, diag);
    case TAG_LABEL:
      return !parent->scope || add_label (builder, die, parent, diag);
    case TAG_CALL_SITE:
      return !parent->scope || add_call (builder, die, parent->scope, diag);
    case TAG_VARIABLE:
      count_variable (&builder->unit->shown, die);
      return true;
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
  struct u64_map seen = { 0 };
  for (size_t i = 0; i < unit->scopes.n; i++)
    *u64_map_at (&seen, pointer_key (unit->scopes.items[i]->function)) = 1;
  size_t kept = 0;
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    {
      const struct source_function *function
          = unit->abstract_functions.items[i];
      if (!(*u64_map_at (&seen, pointer_key (function)))++)
        unit->abstract_functions.items[kept++] = function;
    }
  unit->abstract_functions.n = kept;
  u64_map_fini (&seen);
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
  builder.walker
      = (struct die_walker){ visit, &builder,
                             optimisation_needs_variables (&unit->shown) };
  VEC_PUSH (&builder.imports, entries);
  bool ok = true;
  for (size_t i = 0; ok && i < builder.imports.n; i++)
    {
      builder.entries = builder.imports.items[i];
      ok = dwarf_reader_walk (builder.entries->file->reader,
                              builder.entries->number, &builder.walker, diag);
    }
  VEC_FINI (&builder.levels);
  VEC_FINI (&builder.listed);
  VEC_FINI (&builder.imports);
  index_map_fini (&builder.imported);
  if (entries != unit)
    dwarf_reader_trim (entries->file->reader, true);

  if (!ok)
    {
      dwarf_unit_clear_scopes (unit);
      return false;
    }
  VEC_SORT (&unit->shown.scopes, compare_scopes);
  sift_abstract_functions (&unit->shown);
  address_map_seal (&unit->scope_map);
  unit->has_scopes = true;
  return true;
}
