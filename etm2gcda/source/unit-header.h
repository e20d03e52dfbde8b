/* Where the units of .debug_info lie.  */

#ifndef ETM2GCDA_SOURCE_UNIT_HEADER_H
#define ETM2GCDA_SOURCE_UNIT_HEADER_H

#include "etm2gcda/source/debug-sections.h"

struct unit_header
{
  uint64_t start, end; /* These are offsets in .debug_info.  */
  uint64_t root;       /* The offset of its first entry.  */
  uint64_t dwo_id;     /* Only a DWARF 5 skeleton or split unit has one.  */
  unsigned version, address_size, offset_size;
  bool is_type_unit;
};

typedef VEC (struct unit_header) unit_headers;

/* Append the headers of SECTIONS' units to HEADERS.  */
bool unit_headers_read (unit_headers *headers,
                        const struct debug_sections *sections,
                        struct diag *diag);

/* Set *INDEX to the unit that holds OFFSET.  Return false if none does.  */
bool unit_headers_find (const unit_headers *headers, uint64_t offset,
                        size_t *index);

#endif
