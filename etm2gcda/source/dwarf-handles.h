/* Making and releasing a reader of DWARF, which holds libdwarf's handles.
   dwarf-reader.h reads through it.  */

#ifndef ETM2GCDA_SOURCE_DWARF_HANDLES_H
#define ETM2GCDA_SOURCE_DWARF_HANDLES_H

#include "etm2gcda/source/unit-header.h"

struct dwarf_reader;

/* Return a reader of SECTIONS, whose units have HEADERS.  SUPPLEMENT may be
   NULL.  All three are borrowed.  */
struct dwarf_reader *
dwarf_reader_new (const struct debug_sections *sections,
                  const unit_headers *headers,
                  const struct debug_sections *supplement);
void dwarf_reader_free (struct dwarf_reader *reader);

/* Release what libdwarf holds for READER, if that is much memory or if WHOLLY
   is true.  Do not call this during a walk.  */
void dwarf_reader_trim (struct dwarf_reader *reader, bool wholly);

#endif
