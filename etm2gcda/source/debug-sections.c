/* The bytes of the DWARF sections that we read.  */

#include "config.h"

#include "etm2gcda/source/debug-sections.h"

#include <inttypes.h>

const char *
debug_section_name (enum debug_section section, bool is_split)
{
#define NAMES(stem)                                                           \
  {                                                                           \
    ".debug_" stem, ".debug_" stem ".dwo"                                     \
  }
  static const char *const names[N_DEBUG_SECTIONS][2] = {
    [DEBUG_INFO] = NAMES ("info"),
    [DEBUG_ABBREV] = NAMES ("abbrev"),
    [DEBUG_LINE] = NAMES ("line"),
    [DEBUG_STR] = NAMES ("str"),
    [DEBUG_LINE_STR] = NAMES ("line_str"),
    [DEBUG_STR_OFFSETS] = NAMES ("str_offsets"),
    [DEBUG_ADDR] = NAMES ("addr"),
    [DEBUG_RANGES] = NAMES ("ranges"),
    [DEBUG_RNGLISTS] = NAMES ("rnglists"),
    [DEBUG_CU_INDEX] = { ".debug_cu_index", ".debug_cu_index" },
  };
#undef NAMES
  return names[section][is_split];
}

struct cursor
debug_section_cursor (const struct debug_sections *sections,
                      enum debug_section section, uint64_t offset)
{
  const struct section_bytes *bytes = &sections->of[section];
  struct cursor in = cursor_over (bytes->data, bytes->size, 0);
  in.position = MIN (offset, bytes->size);
  in.big_endian = sections->big_endian;
  return in;
}

bool
debug_read_number (struct cursor *in, unsigned size, uint64_t *value)
{
  *value = 0;
  if (size > cursor_left (in))
    return false;
  const uint8_t *bytes = in->data + in->position;
  for (unsigned i = 0; i < size; i++)
    *value = *value << 8 | bytes[in->big_endian ? i : size - 1 - i];
  in->position += size;
  return true;
}

bool
debug_read_length (struct cursor *in, uint64_t *length, unsigned *offset_size)
{
  if (!debug_read_number (in, 4, length))
    return false;
  *offset_size = *length == UINT32_MAX ? 8 : 4;
  return *offset_size == 4 || debug_read_number (in, 8, length);
}

bool
debug_section_fail (const struct debug_sections *sections,
                    enum debug_section section, uint64_t offset,
                    const char *problem, struct diag *diag)
{
  return diag_error_in (diag, sections->path,
                        "%s+0x%" PRIx64 ": %s; the debug information is "
                        "damaged or of an unknown kind, so rebuild it",
                        debug_section_name (section, sections->is_split),
                        offset, problem);
}

/* The index of a package: DWARF 5, section 7.3.5.3.  */

enum
{
  INDEX_HEADER_SIZE = 16,
  INDEX_VERSION_GNU = 2,
  INDEX_MAX_COLUMNS = 16,
  SECT_INFO = 1,
  SECT_ABBREV = 3,
  SECT_STR_OFFSETS = 6,
  SECT_RNGLISTS = 8 /* Macros, in the GNU version.  */
};

/* Return the number of SIZE bytes at OFFSET in PACKAGE's index, or 0.  */
static uint64_t
index_number (const struct debug_sections *package, uint64_t offset,
              unsigned size)
{
  struct cursor in = debug_section_cursor (package, DEBUG_CU_INDEX, offset);
  uint64_t value;
  debug_read_number (&in, size, &value);
  return value;
}

/* Return the row of DWO_ID, counted from 1, or 0.  */
static uint64_t
find_row (const struct debug_sections *package, uint64_t n_slots,
          uint64_t dwo_id)
{
  uint64_t rows = INDEX_HEADER_SIZE + 8 * n_slots;
  uint64_t slot = dwo_id, step = dwo_id >> 32 | 1;
  for (uint64_t i = 0; i < n_slots; i++, slot += step)
    {
      slot &= n_slots - 1;
      uint64_t row = index_number (package, rows + 4 * slot, 4);
      if (!row
          || index_number (package, INDEX_HEADER_SIZE + 8 * slot, 8) == dwo_id)
        return row;
    }
  return 0;
}

static enum debug_section
column_section (uint64_t identifier, bool is_gnu)
{
  switch (identifier)
    {
    case SECT_INFO:
      return DEBUG_INFO;
    case SECT_ABBREV:
      return DEBUG_ABBREV;
    case SECT_STR_OFFSETS:
      return DEBUG_STR_OFFSETS;
    case SECT_RNGLISTS:
      return is_gnu ? N_DEBUG_SECTIONS : DEBUG_RNGLISTS;
    default:
      return N_DEBUG_SECTIONS;
    }
}

bool
debug_sections_from_package (const struct debug_sections *package,
                             uint64_t dwo_id, struct debug_sections *unit)
{
  bool is_gnu = index_number (package, 0, 4) == INDEX_VERSION_GNU;
  uint64_t n_columns = index_number (package, 4, 4);
  uint64_t n_rows = index_number (package, 8, 4);
  uint64_t n_slots = index_number (package, 12, 4);
  uint64_t row = find_row (package, n_slots, dwo_id);
  if (!row || row > n_rows || n_columns > INDEX_MAX_COLUMNS)
    return false;

  *unit = *package;
  for (uint64_t column = 0; column < n_columns; column++)
    {
      uint64_t heading = INDEX_HEADER_SIZE + 12 * n_slots + 4 * column;
      uint64_t cell = heading + 4 * n_columns * row;
      uint64_t offset = index_number (package, cell, 4);
      uint64_t size = index_number (package, cell + 4 * n_columns * n_rows, 4);
      enum debug_section section
          = column_section (index_number (package, heading, 4), is_gnu);
      if (section == N_DEBUG_SECTIONS || !size)
        continue;
      if (offset + size > package->of[section].size)
        return false;
      unit->of[section]
          = (struct section_bytes){ package->of[section].data + offset, size };
    }
  return true;
}
