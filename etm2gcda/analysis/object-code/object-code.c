/* Object-code coverage, from the counts and the code of an image.  */

#include "config.h"

#include "etm2gcda/analysis/object-code/object-code.h"

#include "etm2gcda/analysis/cfg/cfg.h"
#include "etm2gcda/analysis/object-code/routines.h"
#include "gcov-io/support/maps.h"

/* The state of adding one image.  */
struct lister
{
  struct object_image *image;
  struct cfg_image *code;
  struct source_image *source; /* NULL without debug information.  */
  struct index_map file_of; /* The index in FILES for each path's pointer.  */
  /* Holds 1 under each address to which a branch of the listed code leads.  */
  struct u64_map targets;
  /* The address after the latest instruction, if control can run on to it;
     else UINT64_MAX.  */
  uint64_t runs_on_to;
};

void
object_total_count (struct object_total *total, const struct object_insn *insn)
{
  bool passed = insn->passed > 0, failed = insn->count > insn->passed;
  total->insns++;
  total->executions += insn->count;
  if (insn->kind == OBJECT_INSN_UNDECIDED)
    total->insns_undecided += insn->count > 0;
  else if (insn->kind == OBJECT_INSN_CONDITIONAL)
    total->insns_run += passed;
  else
    total->insns_run += insn->count > 0;

  if (insn->kind == OBJECT_INSN_BRANCH)
    {
      total->branches++;
      total->both_ways += passed && failed;
      total->only_taken += passed && !failed;
      total->only_not_taken += !passed && failed;
    }
}

void
object_total_add (struct object_total *total, const struct object_total *other)
{
  total->insns += other->insns;
  total->insns_run += other->insns_run;
  total->insns_undecided += other->insns_undecided;
  total->executions += other->executions;
  total->branches += other->branches;
  total->both_ways += other->both_ways;
  total->only_taken += other->only_taken;
  total->only_not_taken += other->only_not_taken;
}

/* Return AT with the outcomes of its condition that PART shows.  */
static struct object_insn
classify (const struct image_profile *part, const struct cfg_insn *at)
{
  struct object_insn insn = { .link_addr = at->link_addr,
                              .count = at->count,
                              .size = at->insn.size,
                              .isa = at->isa };
  if (!at->insn.is_conditional)
    return insn;

  if (insn_is_branch (&at->insn))
    {
      size_t n;
      const struct profile_branch *taken
          = profile_branches_from (part, at->link_addr, &n);
      insn.kind = OBJECT_INSN_BRANCH;
      for (size_t i = 0; i < n; i++)
        insn.passed += taken[i].count;
      insn.passed = MIN (insn.passed, insn.count);
    }
  else if (image_profile_knows_conditions (part))
    {
      uint64_t failed
          = pair_map_get (&part->failed_conditions, at->link_addr, 0);
      insn.kind = OBJECT_INSN_CONDITIONAL;
      insn.passed = insn.count - MIN (failed, insn.count);
    }
  else
    insn.kind = OBJECT_INSN_UNDECIDED;
  return insn;
}

/* Set INSN's file and line, and count it in that file.  */
static bool
locate (struct lister *lister, struct object_insn *insn, struct diag *diag)
{
  const struct source_row *row = NULL;
  if (lister->source
      && !source_find_row (lister->source, insn->link_addr, &row, diag))
    return false;
  if (!row)
    return true;

  struct object_image *image = lister->image;
  size_t index = index_map_intern (&lister->file_of, pointer_key (row->file),
                                   image->files.n);
  if (index == image->files.n)
    VEC_PUSH (&image->files, (struct object_file){ .path = row->file });
  object_total_count (&image->files.items[index].total, insn);
  insn->file = row->file;
  insn->line = row->line;
  return true;
}

/* Return whether AT ran, or the code that is listed so far leads to it.  */
static bool
is_reached (const struct lister *lister, const struct cfg_insn *at)
{
  return at->count > 0 || at->link_addr == lister->runs_on_to
         || u64_map_get (&lister->targets, at->link_addr);
}

/* Return whether AT only fills the space up to an aligned address.  */
static bool
is_padding (const struct lister *lister, const struct cfg_insn *at)
{
  return (cfg_insn_is_nop (at) || at->insn.opcode == 0)
         && !is_reached (lister, at);
}

/* Return whether any of the doubtful INSNS ran or is the target of a branch.
   That control seems to run on into them shows nothing, since the function
   before may end in a call that does not return.  */
static bool
is_entered (const struct lister *lister, const cfg_insns *insns)
{
  for (size_t i = 0; i < insns->n; i++)
    if (insns->items[i].count > 0
        || u64_map_get (&lister->targets, insns->items[i].link_addr))
      return true;
  return false;
}

/* Set *INSNS to the instructions of EXTENT, and record where their branches
   lead.  */
static void
sweep (struct lister *lister, const struct routine_extent *extent,
       cfg_insns *insns)
{
  struct source_range range = { extent->start, extent->end };
  struct pair_map tables = { 0 };
  insns->n = 0;
  disassemble (lister->code, &(struct cfg_extent){ &range, 1, range.start },
               insns, &tables);
  if (extent->is_doubtful && !is_entered (lister, insns))
    insns->n = tables.n = 0;

  for (size_t i = 0; i < tables.n; i++)
    *u64_map_at (&lister->targets, tables.entries[i].second) = 1;
  for (size_t i = 0; i < insns->n; i++)
    if (insns->items[i].insn.kind == INSN_DIRECT)
      *u64_map_at (&lister->targets, insns->items[i].insn.target) = 1;
  pair_map_fini (&tables);
}

/* Add the routine EXTENT, whose instructions are INSNS.  */
static bool
add_routine (struct lister *lister, const struct routine_extent *extent,
             const cfg_insns *insns, struct diag *diag)
{
  struct object_image *image = lister->image;
  struct object_routine routine
      = { .name = extent->name, .first_insn = image->insns.n };
  lister->runs_on_to = extent->name ? extent->start : UINT64_MAX;
  for (size_t i = 0; i < insns->n; i++)
    {
      const struct cfg_insn *at = &insns->items[i];
      if (is_padding (lister, at))
        continue;
      bool leaves = insn_is_branch (&at->insn) && !at->insn.is_conditional
                    && !at->insn.is_call;
      lister->runs_on_to = leaves ? UINT64_MAX : at->link_addr + at->insn.size;

      struct object_insn insn = classify (image->part, at);
      if (!locate (lister, &insn, diag))
        return false;
      object_total_count (&routine.total, &insn);
      VEC_PUSH (&image->insns, insn);
    }

  routine.n_insns = image->insns.n - routine.first_insn;
  if (routine.n_insns > 0)
    VEC_PUSH (&image->routines, routine);
  object_total_add (&image->total, &routine.total);
  return true;
}

static int
compare_files (const void *left, const void *right)
{
  const struct object_file *a = left, *b = right;
  return strcmp (a->path, b->path);
}

bool
object_code_add (struct object_code *code, const struct image_profile *part,
                 struct source_image *source, struct diag *diag)
{
  struct object_image image
      = { .part = part,
          .has_markers = image_symbols (part->image)->markers.n > 0 };
  struct lister lister
      = { .image = &image, .code = cfg_image_new (part), .source = source };
  routine_extents extents = routines_find (part);
  cfg_insns insns = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < extents.n; i++)
    {
      sweep (&lister, &extents.items[i], &insns);
      ok = add_routine (&lister, &extents.items[i], &insns, diag);
    }
  VEC_SORT (&image.files, compare_files);
  object_total_add (&code->total, &image.total);
  VEC_PUSH (&code->images, image);

  VEC_FINI (&insns);
  VEC_FINI (&extents);
  u64_map_fini (&lister.targets);
  index_map_fini (&lister.file_of);
  cfg_image_free (lister.code);
  return ok;
}

void
object_code_free (struct object_code *code)
{
  if (!code)
    return;
  for (size_t i = 0; i < code->images.n; i++)
    {
      VEC_FINI (&code->images.items[i].insns);
      VEC_FINI (&code->images.items[i].routines);
      VEC_FINI (&code->images.items[i].files);
    }
  VEC_FINI (&code->images);
  free (code);
}
