/* Where the units of .debug_info lie: DWARF 5, section 7.5.1.  */

#include "config.h"

#include "etm2gcda/source/unit-header.h"

enum
{
  OLDEST_VERSION = 2,
  NEWEST_VERSION = 5
};

enum unit_type
{
  UT_COMPILE = 1,
  UT_TYPE,
  UT_PARTIAL,
  UT_SKELETON,
  UT_SPLIT_COMPILE,
  UT_SPLIT_TYPE
};

/* Read what follows the length.  Return NULL, or what is wrong.  */
static const char *
read_fields (struct cursor *in, struct unit_header *header)
{
  uint64_t version, type = UT_COMPILE, address_size = 0, abbrev_offset;
  debug_read_number (in, 2, &version);
  if (version < OLDEST_VERSION || version > NEWEST_VERSION)
    return "the unit's DWARF version is not 2, 3, 4 or 5";

  bool ok = version >= 5
                ? debug_read_number (in, 1, &type)
                      && debug_read_number (in, 1, &address_size)
                      && debug_read_number (in, header->offset_size,
                                            &abbrev_offset)
                : debug_read_number (in, header->offset_size, &abbrev_offset)
                      && debug_read_number (in, 1, &address_size);
  if (ok && (type == UT_SKELETON || type == UT_SPLIT_COMPILE))
    ok = debug_read_number (in, 8, &header->dwo_id);
  if (!ok || (address_size != 4 && address_size != 8))
    return "the unit's header is corrupt";

  header->version = version;
  header->address_size = address_size;
  header->is_type_unit = type == UT_TYPE || type == UT_SPLIT_TYPE;
  header->root = in->position;
  return NULL;
}

bool
unit_headers_read (unit_headers *headers,
                   const struct debug_sections *sections, struct diag *diag)
{
  struct cursor in = debug_section_cursor (sections, DEBUG_INFO, 0);
  while (cursor_left (&in) >= sizeof (uint32_t))
    {
      struct unit_header header = { .start = in.position };
      uint64_t length;
      bool has_length = debug_read_length (&in, &length, &header.offset_size);
      /* Some linkers pad between units.  */
      if (has_length && length == 0)
        continue;

      const char *problem = "the unit runs past the end of the section";
      if (has_length && length <= cursor_left (&in))
        {
          struct cursor unit = in;
          in.position = unit.size = header.end = in.position + length;
          problem = read_fields (&unit, &header);
        }
      if (problem)
        return debug_section_fail (sections, DEBUG_INFO, header.start, problem,
                                   diag);
      VEC_PUSH (headers, header);
    }
  return true;
}

bool
unit_headers_find (const unit_headers *headers, uint64_t offset, size_t *index)
{
  *index = count_up_to (VEC_KEYS (headers, end), offset);
  return *index < headers->n && headers->items[*index].start <= offset;
}
