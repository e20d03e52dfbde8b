/* Listing an image's compilation units, and the code that each covers.  */

#include "config.h"

#include "etm2gcda/source/unit-list.h"

#include "etm2gcda/source/address-zero.h"
#include "etm2gcda/source/line-table.h"

static bool
read_sequence_ranges (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                      struct diag *diag)
{
  struct line_table table;
  bool ok = line_table_read (&table, dwarf, unit, diag);
  for (size_t i = 0; i < table.sequences.n; i++)
    VEC_PUSH (&unit->shown.ranges, table.sequences.items[i].range);
  line_table_fini (&table);
  return ok;
}

/* Set the ranges of UNIT from its ROOT.  Those that start at address 0 are
   kept for address_zero_settle to judge.  */
static bool
read_unit_ranges (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                  const struct die *root, struct diag *diag)
{
  source_ranges *ranges = &unit->shown.ranges;
  /* Strict DWARF 2 gives the bounds of only one section of code.  */
  bool ok = root->at[AT_RANGES].kind
                    || (root->at[AT_HIGH_PC].kind && unit->header->version > 2)
                ? die_ranges (&unit->bases, root, ranges, diag)
                : read_sequence_ranges (dwarf, unit, diag);
  size_t kept = 0;
  for (size_t i = 0; ok && i < ranges->n; i++)
    {
      struct source_range range
          = live_code_align (&dwarf->live, ranges->items[i]);
      if (range.start < range.end
          && live_code_holds (&dwarf->live, range.start))
        ranges->items[kept++] = range;
    }
  ranges->n = kept;
  return ok;
}

static bool
list_unit (struct dwarf_image *dwarf, struct dwarf_unit *unit,
           struct diag *diag)
{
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
  return read_unit_ranges (dwarf, unit, &root, diag);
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
  for (size_t i = 0; i < dwarf->main->headers.n; i++)
    {
      if (!list_unit (dwarf, &dwarf->main->units[i], diag))
        return false;
      dwarf_image_trim (dwarf);
    }
  if (!address_zero_settle (dwarf, diag))
    return false;
  map_units (dwarf);
  return true;
}
