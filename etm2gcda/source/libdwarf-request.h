/* libdwarf's handles, and one request to them.  dwarf-handles.c implements
   this, and dwarf-reader.c alone uses it.  */

#ifndef ETM2GCDA_SOURCE_LIBDWARF_REQUEST_H
#define ETM2GCDA_SOURCE_LIBDWARF_REQUEST_H

#ifdef HAVE_LIBDWARF_LIBDWARF_H
#include <libdwarf/dwarf.h>
#include <libdwarf/libdwarf.h>
#else
#include <dwarf.h>
#include <libdwarf.h>
#endif

#include "etm2gcda/source/unit-header.h"

#ifdef DW_LIBDWARF_VERSION_MAJOR
typedef Dwarf_Obj_Access_Interface_a access_interface;
typedef Dwarf_Obj_Access_Section_a access_section;
typedef Dwarf_Unsigned section_number;
typedef Dwarf_Small byte_order;
#else
typedef Dwarf_Obj_Access_Interface access_interface;
typedef Dwarf_Obj_Access_Section access_section;
typedef Dwarf_Half section_number;
typedef Dwarf_Endianness byte_order;
#endif

/* A few units of .debug_info, which one handle sees.  */
struct window
{
  const struct dwarf_reader *reader;
  uint64_t start, end; /* These are offsets in .debug_info.  */
  access_interface access;
  Dwarf_Debug handle; /* NULL while closed.  */
};

struct dwarf_reader
{
  const struct debug_sections *sections, *supplement;
  const unit_headers *headers;
  struct window *windows;
  size_t n_windows, n_open;
};

/* One request to libdwarf.  */
struct request
{
  struct window *window;
  const struct unit_header *header;
  Dwarf_Die entry; /* The entry that is being read.  */
  uint64_t offset; /* The offset of ENTRY in .debug_info.  */
  Dwarf_Error error;
  struct diag *diag;
};

/* Begin *REQUEST at OFFSET in UNIT, and set *ENTRY to what lies there.  */
bool request_begin (struct request *request, struct dwarf_reader *reader,
                    size_t unit, uint64_t offset, Dwarf_Die *entry,
                    struct diag *diag);

/* Fail REQUEST with PROBLEM, at its entry.  */
bool request_fail (const struct request *request, const char *problem);

/* Return whether libdwarf's STATUS is success; else fail REQUEST.  */
bool request_ok (struct request *request, int status);

#endif
