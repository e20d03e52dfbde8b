/* The debug information of images: units, lines, functions and inline trees.

   Each part is read when it is first asked for.  Everything returned is
   borrowed and lasts as long as the set, unless it is released.  Addresses
   are link addresses without the Thumb bit.  Code that the linker discarded
   has no range, row or scope.

   Paths have no "." or ".." inside, and have been through the prefix maps.
   They are absolute unless the unit's folder is relative.  Within one image,
   equal paths are equal pointers.

   A set belongs to one thread at a time.  */

#ifndef ETM2GCDA_SOURCE_SOURCE_H
#define ETM2GCDA_SOURCE_SOURCE_H

#include "etm2gcda/image/image.h"
#include "gcov-io/support/paths.h"

/* The strings are borrowed, and must outlive the set.  */
struct source_options
{
  path_options debug_dirs;  /* --debug-dir.  */
  path_options prefix_maps; /* OLD=NEW; the last that matches wins.  */
  const char *sysroot;      /* Or NULL.  */
};

struct source_range
{
  uint64_t start, end;
};

typedef VEC (struct source_range) source_ranges;

/* A row of a line table.  It covers the addresses up to the next row's, so of
   several rows at one address all but the last cover nothing.  */
struct source_row
{
  uint64_t link_addr;
  const char *file; /* Never NULL.  */
  uint32_t line;    /* 0 for code that belongs to no line.  */
  uint32_t column, discriminator;
  bool is_stmt, prologue_end, epilogue_begin;
  bool end_sequence; /* Only ends the row before; it stands for no code.  */
};

/* A function of the source, with its abstract origin and its specification
   followed.  The instances and clones of one origin share one of these, but
   each unit that defines an inline function has its own.  */
struct source_function
{
  const char *name;         /* Never NULL; "" if it has none.  */
  const char *linkage_name; /* NULL if the DWARF gives none, as for C.  */
  const char *decl_file;    /* NULL if unknown.  */
  uint32_t decl_line, decl_column;
  bool is_external, is_artificial, returns_void, is_noreturn;
};

struct source_label
{
  const char *name, *file; /* Either may be NULL.  */
  uint32_t line, column;
  bool has_addr;
  uint64_t link_addr;
};

/* A call, as optimising compilers describe them.  */
struct source_call
{
  uint64_t return_addr;                 /* Just after the instruction.  */
  const struct source_function *callee; /* NULL if indirect or unknown.  */
  bool is_tail_call;
};

/* The code of a function: out of line, or inlined into PARENT.  What lexical
   blocks hold counts as the scope's own.  */
struct source_scope
{
  const struct source_function *function;
  const struct source_unit *unit;
  const struct source_scope *parent; /* NULL if out of line.  */
  /* The linkage name of this very copy where it has its own, as the variants
     of a constructor do; else FUNCTION's, which may be NULL.  */
  const char *linkage_name;

  /* Ascending and not empty, the children's code included.  An inlined
     instance of which only an entry is left has none.  */
  source_ranges ranges;
  /* The X of each range [X, X), ascending.  GCC leaves one where a statement
     of an inlined instance has a row but no code.  */
  VEC (uint64_t) empty_ranges;
  /* DW_AT_entry_pc if HAS_ENTRY_PC, else the start of the range that the
     DWARF lists first.  */
  uint64_t entry_pc;
  bool has_entry_pc;
  /* Of a function: the DWARF vouches that each of its calls is described.  */
  bool lists_all_calls;

  /* Where PARENT calls it.  CALL_FILE may be NULL.  */
  const char *call_file;
  uint32_t call_line, call_column, call_discriminator;

  /* Each in the order of the DWARF.  */
  VEC (struct source_scope *) children;
  VEC (struct source_label) labels;
  VEC (struct source_call) calls;
};

enum source_language
{
  SOURCE_OTHER,
  SOURCE_C,
  SOURCE_CXX,
  SOURCE_ASSEMBLY
};

struct source_unit
{
  size_t index;         /* In the image's units.  */
  const char *name;     /* As the compiler was given it; "" if unknown.  */
  const char *path;     /* NAME as a path.  */
  const char *comp_dir; /* A path; "" if unknown.  */
  const char *producer; /* "" if unknown.  */
  enum source_language language;
  unsigned dwarf_version;
  source_ranges ranges; /* Ascending.  */

  /* Filled by source_load_rows.  Whole sequences by ascending address, each
     with every row in the order of the table, save those at its very end
     address, where the code that follows is not theirs.  */
  VEC (struct source_row) rows;

  /* Filled by source_load_scopes.  The out-of-line functions, nested ones
     too, by ascending ENTRY_PC.  */
  VEC (struct source_scope *) scopes;
  /* Likewise: the functions that the unit defines with no out-of-line code,
     because they were always inlined, or were dropped or discarded.  With
     link-time optimisation their code may also be in another unit.  */
  VEC (const struct source_function *) abstract_functions;
};

/* The debug information of one image.  */
struct source_image
{
  const struct image *image;
  VEC (struct source_unit *) units; /* In the order of the DWARF.  */
};

struct source_set;

/* OPTIONS is borrowed, and may be NULL.  */
struct source_set *source_set_new (const struct source_options *options);
void source_set_free (struct source_set *set);

/* Return IMAGE's debug information.  If it has none, or it cannot be read,
   fail with NULL and a message that names the remedy.  ABSENT may be NULL;
   else set *ABSENT to whether the cause is that there is none.  */
struct source_image *source_set_open (struct source_set *set,
                                      const struct image *image, bool *absent,
                                      struct diag *diag);

/* Open IMAGE and read line tables, and scopes if WITH_SCOPES, ahead of
   need, until all are read, a bound on memory is met, or
   source_set_stop_preload is called.  It uses nothing of IMAGE that changes,
   so it may run beside a decode.  Failures and warnings are kept for the calls
   that would have met them.  */
void source_set_preload (struct source_set *set, const struct image *image,
                         bool with_scopes);

/* Make every preload of SET return soon.  Any thread may call this.  */
void source_set_stop_preload (struct source_set *set);

/* Fill in the rows, or the scopes, of UNIT, which is one of SOURCE's.  */
bool source_load_rows (struct source_image *source,
                       const struct source_unit *unit, struct diag *diag);
bool source_load_scopes (struct source_image *source,
                         const struct source_unit *unit, struct diag *diag);

/* Say that nothing points into UNIT's rows any more.  If SOURCE holds many
   rows, these are dropped until they are loaded again.  */
void source_release_rows (struct source_image *source,
                          const struct source_unit *unit);

/* Return the unit that covers LINK_ADDR, or NULL.  Where several claim the
   same code, as with a C++ inline function, it is the first of them.  */
const struct source_unit *source_find_unit (const struct source_image *source,
                                            uint64_t link_addr);

/* Set *ROW to the row that covers LINK_ADDR, or to NULL.  It lies in the rows
   of source_find_unit's unit, so (*ROW)[1].link_addr is where it ends.  */
bool source_find_row (struct source_image *source, uint64_t link_addr,
                      const struct source_row **row, struct diag *diag);

/* Set *SCOPE to the innermost scope that covers LINK_ADDR, or to NULL.  Its
   chain of parents is the inline stack.  */
bool source_find_scope (struct source_image *source, uint64_t link_addr,
                        const struct source_scope **scope, struct diag *diag);

/* Return the next address after LINK_ADDR at which the unit, or its row if the
   rows are loaded, may change; UINT64_MAX if there is none.  */
uint64_t source_next_boundary (const struct source_image *source,
                               uint64_t link_addr);

/* Return the index of the first of UNIT's loaded rows that is at or after
   LINK_ADDR; UNIT->rows.n if there is none.  */
size_t source_row_from (const struct source_unit *unit, uint64_t link_addr);

/* Return whether one of SCOPE's ranges holds LINK_ADDR.  */
bool source_scope_covers (const struct source_scope *scope,
                          uint64_t link_addr);

/* If GCC compiled UNIT, set *MAJOR and *MINOR to its release and return
   true.  */
bool source_unit_gcc_version (const struct source_unit *unit, unsigned *major,
                              unsigned *minor);

/* Likewise for the release that compiled most of SOURCE's code.  */
bool source_gcc_version (const struct source_image *source, unsigned *major,
                         unsigned *minor);

/* Return whether the compiler optimised UNIT, whose scopes are loaded.  */
bool source_unit_is_optimised (const struct source_unit *unit);

/* Return whether the is_stmt rows of SCOPE are GCC's markers of where
   statements began.  Only optimised code has them, so they also show what a
   pragma or an attribute has optimised in a unit that is not.  */
bool source_scope_has_markers (const struct source_scope *scope);

/* Return whether GCC made UNIT at link time, from the code of many sources. */
bool source_unit_is_link_time (const struct source_unit *unit);

/* Return NAME, taken from the folder DIR if it is relative, as a path in the
   sense above.  DIR may be NULL.  The caller owns the result.  */
char *source_set_path (const struct source_set *set, const char *dir,
                       const char *name);

#endif
