/* Listing an image's compilation units, and the code that each covers.  */

#include "config.h"

#include "etm2gcda/source/unit-list.h"

#include <inttypes.h>

#include "etm2gcda/source/address-zero.h"
#include "etm2gcda/source/line-table.h"

/* A unit whose list of ranges is followed by a range of live code, which
   starts at NEXT_ADDR.  */
struct list_end
{
  struct dwarf_unit *unit;
  uint64_t next_addr;
};

struct lister
{
  struct dwarf_image *dwarf;
  VEC (struct list_end) ends;
  /* The first function that has DWARF and no bytes in the file, or NULL.  */
  const char *unloaded;
  uint64_t unloaded_addr;
};

/* Drop those of UNIT's ranges that hold no code.  Those that start at address
   0 are kept for address_zero_settle to judge.  */
static void
keep_live_ranges (struct lister *lister, struct dwarf_unit *unit)
{
  const struct live_code *live = &lister->dwarf->live;
  source_ranges *ranges = &unit->shown.ranges;
  size_t kept = 0;
  for (size_t i = 0; i < ranges->n; i++)
    {
      struct source_range range
          = live_code_fit (live, &unit->shown, ranges->items[i]);
      if (range.start < range.end && live_code_holds (live, range.start)
          && !live_code_is_misplaced (live, &unit->shown, range.start))
        ranges->items[kept++] = range;
      else if (!lister->unloaded)
        {
          lister->unloaded = live_code_unloaded (live, range.start);
          lister->unloaded_addr = range.start;
        }
    }
  ranges->n = kept;
}

/* Add the ranges of UNIT's line sequences to its own.  */
static bool
add_sequence_ranges (struct lister *lister, struct dwarf_unit *unit,
                     struct diag *diag)
{
  struct line_table table;
  bool ok = line_table_read (&table, lister->dwarf, unit, diag);
  for (size_t i = 0; i < table.sequences.n; i++)
    VEC_PUSH (&unit->shown.ranges, table.sequences.items[i].range);
  line_table_fini (&table);
  keep_live_ranges (lister, unit);
  return ok;
}

/* Set the ranges of UNIT from its ROOT, and note what follows them.  */
static bool
read_unit_ranges (struct lister *lister, struct dwarf_unit *unit,
                  const struct die *root, struct diag *diag)
{
  /* Strict DWARF 2 gives the bounds of only one section of code.  */
  if (!root->at[AT_RANGES].kind
      && (!root->at[AT_HIGH_PC].kind || unit->header->version <= 2))
    return add_sequence_ranges (lister, unit, diag);
  if (!die_ranges (&unit->bases, root, &unit->shown.ranges, diag))
    return false;
  keep_live_ranges (lister, unit);
  uint64_t next_addr;
  if (die_range_after_list (&unit->bases, root, &next_addr)
      && live_code_holds (&lister->dwarf->live, next_addr))
    VEC_PUSH (&lister->ends, (struct list_end){ unit, next_addr });
  return true;
}

/* Mend the units whose list of ranges was cut short.  armlink gives a
   discarded function the range from 0 to 0, which is the mark of a list's end:

     void unused (void) { ... }     0 0
     void used (void) { ... }       0x8000400 0x8000420
                                    0 0

   What follows a true end belongs to some other list, so a unit has it.  If
   none does, the unit's line table gives its ranges.  The test is
   etm2gcda.source/armlink.sh.  */
static bool
mend_cut_lists (struct lister *lister, struct diag *diag)
{
  struct dwarf_image *dwarf = lister->dwarf;
  source_ranges claimed = { 0 };
  for (size_t i = 0; lister->ends.n && i < dwarf->shown.units.n; i++)
    {
      const source_ranges *ranges = &dwarf->shown.units.items[i]->ranges;
      for (size_t r = 0; r < ranges->n; r++)
        if (ranges->items[r].start)
          VEC_PUSH (&claimed, ranges->items[r]);
    }
  ranges_tidy (&claimed);
  bool ok = true;
  for (size_t i = 0; ok && i < lister->ends.n; i++)
    if (!ranges_find (&claimed, lister->ends.items[i].next_addr))
      {
        ok = add_sequence_ranges (lister, lister->ends.items[i].unit, diag);
        dwarf_image_trim (dwarf);
      }
  VEC_FINI (&claimed);
  return ok;
}

static bool
list_unit (struct lister *lister, struct dwarf_unit *unit, struct diag *diag)
{
  struct dwarf_image *dwarf = lister->dwarf;
  const struct unit_header *header = unit->header;
  struct die root;
  if (header->is_type_unit || header->root == header->end)
    return true;
  if (!dwarf_unit_open (unit, &root, diag))
    return false;
  if (unit->tag != TAG_UNIT)
    return true;

  unit->shown.index = dwarf->shown.units.n;
  VEC_PUSH (&dwarf->shown.units, &unit->shown);
  dwarf_unit_describe (dwarf, unit, &root);
  if (unit->has_lines)
    ptr_map_set (&unit->file->line_owners, unit->line_offset, unit);
  /* The split unit has the name and the producer.  Lines can do without it, so
     a failure is left for source_load_scopes to meet again.  */
  if (unit->dwo_name)
    {
      struct diag unheard = { 0 };
      dwarf_image_entries (dwarf, unit, &unheard);
    }
  return read_unit_ranges (lister, unit, &root, diag);
}

static void
map_units (struct dwarf_image *dwarf)
{
  for (size_t i = 0; i < dwarf->shown.units.n; i++)
    {
      struct source_unit *unit = dwarf->shown.units.items[i];
      ranges_tidy (&unit->ranges);
      for (size_t r = 0; r < unit->ranges.n; r++)
        VEC_PUSH (&dwarf->unit_map,
                  (struct address_claim){ unit->ranges.items[r], unit,
                                          UINT64_MAX - i });
    }
  address_map_seal (&dwarf->unit_map);
}

bool
unit_list_read (struct dwarf_image *dwarf, struct diag *diag)
{
  struct lister lister = { .dwarf = dwarf };
  bool ok = true;
  for (size_t i = 0; ok && i < dwarf->main->headers.n; i++)
    {
      ok = list_unit (&lister, &dwarf->main->units[i], diag);
      dwarf_image_trim (dwarf);
    }
  ok = ok && mend_cut_lists (&lister, diag);
  VEC_FINI (&lister.ends);
  if (!ok || !address_zero_settle (dwarf, diag))
    return false;
  map_units (dwarf);
  if (lister.unloaded)
    diag_warn (diag,
               "%s runs at 0x%" PRIx64 ", where the file has no bytes, so it "
               "and any like it are left out; put a dump of that RAM in the "
               "file with objcopy, as debug-info.md shows",
               lister.unloaded, lister.unloaded_addr);
  return true;
}
