/* The bytes of the DWARF sections that we read.  */

#ifndef ETM2GCDA_SOURCE_DEBUG_SECTIONS_H
#define ETM2GCDA_SOURCE_DEBUG_SECTIONS_H

#include "gcov-io/support/cursor.h"

enum debug_section
{
  DEBUG_INFO,
  DEBUG_ABBREV,
  DEBUG_LINE,
  DEBUG_STR,
  DEBUG_LINE_STR,
  DEBUG_STR_OFFSETS,
  DEBUG_ADDR,
  DEBUG_RANGES,
  DEBUG_RNGLISTS,
  DEBUG_CU_INDEX,
  N_DEBUG_SECTIONS
};

struct section_bytes
{
  const uint8_t *data;
  size_t size; /* 0 if the section is absent.  */
};

/* The sections of one file.  All the pointers are borrowed.  */
struct debug_sections
{
  const char *path; /* The path of the file that holds them.  */
  struct section_bytes of[N_DEBUG_SECTIONS];
  bool big_endian, is_64_bit;
  bool is_split; /* Their names end in ".dwo".  */
};

/* Return the name of SECTION, in a file of split DWARF if IS_SPLIT.  */
const char *debug_section_name (enum debug_section section, bool is_split);

/* Return a cursor at OFFSET in SECTION, or at its end if that comes first. */
struct cursor debug_section_cursor (const struct debug_sections *sections,
                                    enum debug_section section,
                                    uint64_t offset);

/* Read a number of SIZE bytes, which is 8 at most.  Return false if IN ends
   first.  */
bool debug_read_number (struct cursor *in, unsigned size, uint64_t *value);

/* Read the length that opens a unit or a table.  Its form tells the size of
   the offsets inside.  */
bool debug_read_length (struct cursor *in, uint64_t *length,
                        unsigned *offset_size);

/* Fail because of PROBLEM at OFFSET in SECTION.  */
bool debug_section_fail (const struct debug_sections *sections,
                         enum debug_section section, uint64_t offset,
                         const char *problem, struct diag *diag);

/* If PACKAGE, a .dwp, holds the unit DWO_ID, set *UNIT to its parts of the
   sections and return true.  */
bool debug_sections_from_package (const struct debug_sections *package,
                                  uint64_t dwo_id,
                                  struct debug_sections *unit);

#endif
