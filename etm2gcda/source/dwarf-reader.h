/* Debugging entries and line programs as plain data.  Nothing above this
   module calls libdwarf.  Strings are borrowed from the sections.  */

#ifndef ETM2GCDA_SOURCE_DWARF_READER_H
#define ETM2GCDA_SOURCE_DWARF_READER_H

#include "etm2gcda/source/checksum.h"
#include "etm2gcda/source/debug-sections.h"
#include "etm2gcda/source/die.h"
#include "etm2gcda/source/dwarf-handles.h"

/* A file of a line table, as it is stored.  */
struct line_file
{
  const char *name;     /* NULL if no file has this number.  */
  const char *dir;      /* The folder of the file, or NULL.  */
  bool is_in_first_dir; /* DIR is the unit's own folder, not one inside it.  */
  struct checksum sum;  /* All zeros if the table gives none.  */
};

struct line_visitor
{
  /* Called for each file number from 0, and then for each row.  ROW->file is
     not set.  The second function may be NULL.  */
  void (*file) (void *data, struct line_file file);
  void (*row) (void *data, const struct source_row *row, uint64_t file);
  void *data;
};

/* DEPTH is 1 for a child of the unit, and counts only the entries that are
   visited.  Return false to fail the walk.  */
typedef bool die_visitor (void *data, const struct die *die, size_t depth,
                          struct diag *diag);

struct die_walker
{
  die_visitor *visit;
  void *data;
  /* Variables are visited too.  They are many, so the visitor may clear this
     when it has seen enough.  */
  bool wants_variables;
};

/* Read the entry at OFFSET, which lies in the unit numbered UNIT.  */
bool dwarf_reader_die (struct dwarf_reader *reader, size_t unit,
                       uint64_t offset, struct die *die, struct diag *diag);

/* Visit UNIT's functions, inlined instances, labels, call sites and imports,
   each before its children.  */
bool dwarf_reader_walk (struct dwarf_reader *reader, size_t unit,
                        const struct die_walker *walker, struct diag *diag);

/* Visit UNIT's line table, if it has one.  */
bool dwarf_reader_lines (struct dwarf_reader *reader, size_t unit,
                         const struct line_visitor *visitor,
                         struct diag *diag);

#endif
