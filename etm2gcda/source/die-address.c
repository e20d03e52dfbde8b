/* The addresses and address ranges of debugging entries: DWARF 5, section
   2.17, and DWARF 4, section 2.17.3.  */

#include "config.h"

#include "etm2gcda/source/die-address.h"

enum range_entry
{
  RLE_END_OF_LIST,
  RLE_BASE_ADDRESSX,
  RLE_STARTX_ENDX,
  RLE_STARTX_LENGTH,
  RLE_OFFSET_PAIR,
  RLE_BASE_ADDRESS,
  RLE_START_END,
  RLE_START_LENGTH
};

static bool
indexed_address (const struct address_bases *bases, uint64_t index,
                 uint64_t *addr)
{
  unsigned size = bases->header->address_size;
  struct cursor in = debug_section_cursor (bases->linked, DEBUG_ADDR,
                                           bases->addr_base + index * size);
  return debug_read_number (&in, size, addr);
}

bool
die_address (const struct address_bases *bases, const struct die_value *value,
             uint64_t *addr, struct diag *diag)
{
  *addr = value->number;
  return value->kind != VALUE_ADDRESS_INDEX
         || indexed_address (bases, value->number, addr)
         || debug_section_fail (bases->linked, DEBUG_ADDR, bases->addr_base,
                                "an index lies beyond the table", diag);
}

/* Read a list of .debug_ranges.  */
static bool
read_pairs (const struct address_bases *bases, struct cursor *in,
            source_ranges *ranges)
{
  unsigned size = bases->header->address_size;
  uint64_t base = bases->low_pc, base_mark = UINT64_MAX >> (64 - 8 * size);
  uint64_t start, end;
  while (debug_read_number (in, size, &start)
         && debug_read_number (in, size, &end))
    if (start == 0 && end == 0)
      return true;
    else if (start == base_mark)
      base = end;
    else
      VEC_PUSH (ranges, (struct source_range){ base + start, base + end });
  return false;
}

/* Read an operand that is an address, or with IS_INDEX the index of one.  */
static bool
read_address (const struct address_bases *bases, struct cursor *in,
              bool is_index, uint64_t *addr)
{
  if (!is_index)
    return debug_read_number (in, bases->header->address_size, addr);
  return cursor_uleb128 (in, addr) && indexed_address (bases, *addr, addr);
}

/* Read a list of .debug_rnglists.  */
static bool
read_entries (const struct address_bases *bases, struct cursor *in,
              source_ranges *ranges)
{
  uint64_t base = bases->low_pc, kind, start, end;
  while (debug_read_number (in, 1, &kind))
    {
      bool is_index = kind < RLE_OFFSET_PAIR;
      switch (kind)
        {
        case RLE_END_OF_LIST:
          return true;
        case RLE_BASE_ADDRESSX:
        case RLE_BASE_ADDRESS:
          if (!read_address (bases, in, is_index, &base))
            return false;
          continue;
        case RLE_STARTX_ENDX:
        case RLE_START_END:
          if (!read_address (bases, in, is_index, &start)
              || !read_address (bases, in, is_index, &end))
            return false;
          break;
        case RLE_STARTX_LENGTH:
        case RLE_START_LENGTH:
          if (!read_address (bases, in, is_index, &start)
              || !cursor_uleb128 (in, &end))
            return false;
          end += start;
          break;
        case RLE_OFFSET_PAIR:
          if (!cursor_uleb128 (in, &start) || !cursor_uleb128 (in, &end))
            return false;
          start += base;
          end += base;
          break;
        default:
          return false;
        }
      VEC_PUSH (ranges, (struct source_range){ start, end });
    }
  return false;
}

/* Return where the list that VALUE names lies in .debug_rnglists; beyond its
   end if there is none.  */
static uint64_t
list_offset (const struct address_bases *bases, const struct die_value *value)
{
  if (value->kind != VALUE_LIST_INDEX)
    return value->number;
  unsigned size = bases->header->offset_size;
  struct cursor in = debug_section_cursor (
      bases->own, DEBUG_RNGLISTS, bases->rnglists_base + value->number * size);
  uint64_t offset;
  return debug_read_number (&in, size, &offset) ? bases->rnglists_base + offset
                                                : in.size;
}

static bool
read_list (const struct address_bases *bases, const struct die_value *value,
           source_ranges *ranges, struct diag *diag)
{
  bool is_old = bases->header->version < 5;
  const struct debug_sections *sections = is_old ? bases->linked : bases->own;
  enum debug_section section = is_old ? DEBUG_RANGES : DEBUG_RNGLISTS;
  uint64_t offset = is_old ? bases->ranges_base + value->number
                           : list_offset (bases, value);
  struct cursor in = debug_section_cursor (sections, section, offset);
  return (is_old ? read_pairs : read_entries) (bases, &in, ranges)
         || debug_section_fail (sections, section, offset,
                                "the range list is corrupt", diag);
}

bool
die_ranges (const struct address_bases *bases, const struct die *die,
            source_ranges *ranges, struct diag *diag)
{
  ranges->n = 0;
  if (die->at[AT_RANGES].kind)
    return read_list (bases, &die->at[AT_RANGES], ranges, diag);
  if (!die->at[AT_LOW_PC].kind || !die->at[AT_HIGH_PC].kind)
    return true;

  struct source_range range;
  if (!die_address (bases, &die->at[AT_LOW_PC], &range.start, diag)
      || !die_address (bases, &die->at[AT_HIGH_PC], &range.end, diag))
    return false;
  if (die->at[AT_HIGH_PC].kind == VALUE_NUMBER)
    range.end += range.start;
  VEC_PUSH (ranges, range);
  return true;
}

bool
die_range_after_list (const struct address_bases *bases, const struct die *die,
                      uint64_t *addr)
{
  if (bases->header->version >= 5 || !die->at[AT_RANGES].kind)
    return false;
  struct cursor in
      = debug_section_cursor (bases->linked, DEBUG_RANGES,
                              bases->ranges_base + die->at[AT_RANGES].number);
  unsigned size = bases->header->address_size;
  bool has_ended = false;
  for (uint64_t end; debug_read_number (&in, size, addr)
                     && debug_read_number (&in, size, &end);)
    if (*addr == 0 && end == 0)
      has_ended = true;
    else if (has_ended)
      return true;
  return false;
}
