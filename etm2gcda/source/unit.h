/* What the debug information says of a compilation unit: its rows, functions
   and inline trees.  source.h reads these, and says how long they last.  */

#ifndef ETM2GCDA_SOURCE_UNIT_H
#define ETM2GCDA_SOURCE_UNIT_H

#include "etm2gcda/image/image.h"
#include "etm2gcda/source/compiler.h"

/* The link addresses from START up to, but without, END.  */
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
  const char *file; /* The path of the source file; never NULL.  */
  uint32_t line;    /* This is 0 for code that belongs to no line.  */
  uint32_t column, discriminator;
  bool is_stmt, prologue_end, epilogue_begin;
  bool end_sequence; /* The row only ends the one before; it has no code.  */
};

typedef VEC (struct source_row) source_rows;

/* A function of the source, with its abstract origin and its specification
   followed.  The instances and clones of one origin share one of these, but
   each unit that defines an inline function has its own.  */
struct source_function
{
  const char *name;         /* This is "" if the function has no name.  */
  const char *linkage_name; /* NULL if the DWARF gives none, as for C.  */
  const char *decl_file;    /* The path of its source, or NULL if unknown.  */
  uint32_t decl_line, decl_column;
  bool is_external, is_artificial, returns_void, is_noreturn;
  /* What DW_AT_inline says: the source has the word "inline"; the compiler
     inlined the function somewhere.  Only GCC tells the first.  */
  bool is_declared_inline, was_inlined;
  /* True if source_mark_folded found that this function and another share one
     copy of their code.  */
  bool is_folded;
};

/* A label of the source, such as the target of a goto.  */
struct source_label
{
  const char *name, *file; /* Either may be NULL.  */
  uint32_t line, column;
  bool has_addr; /* False if the optimiser removed the label's code.  */
  uint64_t link_addr;
};

/* A call, as optimising compilers describe them.  */
struct source_call
{
  uint64_t return_addr; /* The address just after the call instruction.  */
  const struct source_function *callee; /* NULL if indirect or unknown.  */
  bool is_tail_call;
};

/* The code of a function: out of line, or inlined into PARENT.  What lexical
   blocks hold counts as the scope's own.  */
struct source_scope
{
  const struct source_function *function;
  const struct source_unit *unit;
  const struct source_scope *parent; /* NULL if the scope is out of line.  */
  /* The linkage name of this very copy where it has its own, as the variants
     of a constructor do; else FUNCTION's, which may be NULL.  */
  const char *linkage_name;

  /* The scope's code and its children's, as ascending ranges that are not
     empty.  An inlined instance of which only an entry is left has none.  */
  source_ranges ranges;
  /* The X of each range [X, X), ascending.  GCC leaves one where a statement
     of an inlined instance has a row but no code.  */
  VEC (uint64_t) empty_ranges;
  /* DW_AT_entry_pc if HAS_ENTRY_PC, else the start of the range that the
     DWARF lists first.  */
  uint64_t entry_pc;
  bool has_entry_pc;
  /* True if the scope is out of line, and the DWARF vouches that each of its
     calls is described.  */
  bool lists_all_calls;
  /* True if source_mark_folded found that this out-of-line code also runs for
     another function of the source.  */
  bool is_folded;

  /* The place where PARENT calls the function.  CALL_FILE may be NULL.  */
  const char *call_file;
  uint32_t call_line, call_column, call_discriminator;

  /* Each of these is in the order of the DWARF.  */
  VEC (struct source_scope *) children;
  VEC (struct source_label) labels;
  VEC (struct source_call) calls;
};

/* Out-of-line code that was compiled, and that the linker left out.  Its
   function may have other code: inlined, a clone, another unit's copy of an
   inline function, or that of a function that it was folded into.  */
struct source_discarded
{
  const struct source_function *function;
  const char *linkage_name; /* This is as in a source_scope.  */
  /* The function of each instance that was inlined into the code.  */
  VEC (const struct source_function *) inlined;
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
  const struct image *image;
  size_t index;         /* The unit's place among the image's units.  */
  const char *name;     /* The main source, as the compiler was given it.  */
  const char *path;     /* NAME as a path.  Both are "" if unknown.  */
  const char *comp_dir; /* The folder of the compilation; "" if unknown.  */
  const char *producer; /* The compiler's own words; "" if unknown.  */
  struct compiler compiler; /* What PRODUCER says.  */
  enum source_language language;
  unsigned dwarf_version;
  source_ranges ranges; /* The unit's code, by ascending address.  */

  /* source_load_rows fills this with whole sequences by ascending address.
     Each has every row in the order of the table, save those at its very end
     address, where the code that follows is not theirs.  */
  source_rows rows;
  /* source_load_rows fills this with the sequences of the code that the linker
     left out, in the order of the table.  Each starts at address 0.  */
  source_rows discarded_rows;

  /* source_load_scopes fills this with the out-of-line functions, nested ones
     too, by ascending ENTRY_PC.  */
  VEC (struct source_scope *) scopes;
  /* source_load_scopes fills this with the functions that the unit defines
     with no out-of-line code, because they were always inlined, or were
     dropped or discarded.  With link-time optimisation their code may also be
     in another unit.  */
  VEC (const struct source_function *) abstract_functions;
  /* source_load_scopes fills this in the order of the DWARF.  */
  VEC (struct source_discarded) discarded;
  /* source_load_scopes counts the variables that stay on the stack, and those
     that are in registers, where optimisation.h has no better evidence.  */
  size_t n_stack_variables, n_register_variables;
};

/* The debug information of one image.  */
struct source_image
{
  const struct image *image;
  VEC (struct source_unit *) units; /* They are in the order of the DWARF.  */
};

/* Return the index of the first of UNIT's loaded rows that is at or after
   LINK_ADDR; UNIT->rows.n if there is none.  */
size_t source_row_from (const struct source_unit *unit, uint64_t link_addr);

/* Return whether one of SCOPE's ranges holds LINK_ADDR.  */
bool source_scope_covers (const struct source_scope *scope,
                          uint64_t link_addr);

#endif
