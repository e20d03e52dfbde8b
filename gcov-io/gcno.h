/* A notes file (.gcno): the flow graphs of one compilation unit.  */

#ifndef GCOV_IO_GCNO_H
#define GCOV_IO_GCNO_H

#include "gcov-io/gcov-version.h"
#include "gcov-io/record.h"
#include "gcov-io/support/string-table.h"

/* The releases that changed the layout.  */
enum
{
  GCNO_FIRST_WITH_COLUMNS = 8, /* It also counts blocks, and lists none. */
  GCNO_FIRST_WITH_CWD = 9      /* It also gives end columns.  */
};

/* Before GCC 4.8 the exit block is the last one.  */
enum
{
  GCNO_ENTRY_BLOCK,
  GCNO_EXIT_BLOCK
};

enum gcno_arc_flag
{
  GCNO_ARC_ON_TREE = 1, /* It has no counter; gcov solves for it.  */
  GCNO_ARC_FAKE = 2,    /* A call that may not return, and the like.  */
  GCNO_ARC_FALLTHROUGH = 4,
  GCNO_ARC_TRUE = 8, /* GCC 15 added this and the next.  */
  GCNO_ARC_FALSE = 16
};

struct gcno_arc
{
  uint32_t source, destination, flags;
};

/* BLOCK has code of LINE, which is not 0, in FILE.  */
struct gcno_line
{
  uint32_t block, line;
  const char *file;
};

/* BLOCK starts a decision of N_TERMS terms (-fcondition-coverage).  */
struct gcno_condition
{
  uint32_t block, n_terms;
};

struct gcno_function
{
  uint32_t ident, line_checksum, cfg_checksum;
  const char *name, *file; /* NAME is the assembler's.  */
  bool artificial;
  /* Before GCC 8 only START_LINE is known.  */
  uint32_t start_line, start_column, end_line, end_column;

  uint32_t n_blocks; /* The entry and the exit count too.  */
  /* These are in file order, which is the order of the counters.  The arcs of
     one source stand together, as do the lines of one block.  */
  VEC (struct gcno_arc) arcs;
  VEC (struct gcno_line) lines;
  VEC (struct gcno_condition) conditions;
  uint32_t n_prime_paths; /* This is 0 without -fpath-coverage.  */
};

/* All zeros is an empty file.  No string in it is NULL after gcno_read; all
   are borrowed, from STRINGS or from whatever outlives the struct.  */
struct gcno
{
  uint32_t version; /* A version word; see gcov-version.h.  */
  uint32_t stamp;
  uint32_t checksum; /* GCC 12 added this, and writes 0.  */
  bool big_endian;
  const char *cwd;
  bool marks_unexecuted_blocks; /* GCC sets it, except for Ada.  */
  VEC (struct gcno_function) functions;
  struct string_table strings;

  /* These are private to the reader.  N_BLOCKS sums those of all functions. */
  uint64_t file_size, n_blocks;
};

void gcno_fini (struct gcno *notes);

/* Append a function of all zeros to NOTES.  The pointer lasts until the next
   one is added.  */
struct gcno_function *gcno_add_function (struct gcno *notes);

/* Return how many arc counters FUNCTION has in a data file.  */
size_t gcno_count_counters (const struct gcno_function *function);

/* Set *NOTES from the SIZE bytes of DATA, a file of GCC 4 or later, or of
   Clang.  Every block number is then below its function's N_BLOCKS, and that
   is below SIZE.  NOTES does not borrow from DATA.  Call gcno_fini even on
   failure.  */
bool gcno_read (struct gcno *notes, const void *data, size_t size,
                struct diag *diag);

/* The steps of gcno_read, for a caller that wants each record.  The first
   also starts *READER.  The second adds RECORD to NOTES, skipping an unknown
   tag, and sets *BLOCK if it is one block's arcs or lines.  It keeps each
   naming of a file among the lines, as a line 0.  */
bool gcno_read_header (struct gcno *notes, struct gcov_reader *reader,
                       const void *data, size_t size, struct diag *diag);
bool gcno_read_record (struct gcno *notes, struct gcov_record *record,
                       uint32_t *block, struct diag *diag);

/* Check that NOTES can end where READER is.  */
bool gcno_read_end (const struct gcno *notes, struct gcov_reader *reader,
                    struct diag *diag);

/* Return NOTES as a file of its VERSION, GCC 9 or later, and set *SIZE.  The
   caller frees the bytes.  */
uint8_t *gcno_write (const struct gcno *notes, size_t *size);

#endif
