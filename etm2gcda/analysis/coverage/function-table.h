/* All the functions that the sources of an image define, with code or without,
   by their place and by their name.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_FUNCTION_TABLE_H
#define ETM2GCDA_ANALYSIS_COVERAGE_FUNCTION_TABLE_H

#include "etm2gcda/analysis/coverage/parallel.h"

/* A function of a unit's report, or one that may become that.  */
struct table_instance
{
  struct unit_result *unit;
  const struct source_function *function;
  const char *linkage_name; /* This may be NULL.  */
  size_t index; /* Its index in the report; NO_INDEX if it has no code.  */
  size_t next;  /* The next instance of its definition, or NO_INDEX.  */
};

/* One function of the text.  Its instances are those of a template, the
   variants of a constructor, and its copies in several units.  */
struct table_definition
{
  /* The function of its first instance.  */
  const struct source_function *function;
  size_t first_instance, last_instance;
  size_t next_namesake; /* The next definition of its name, or NO_INDEX.  */
  bool has_code;        /* An instance is in the image, if only inlined.  */
  bool ran;             /* A line of such an instance ran.  */
  bool is_discarded; /* It was, or was inlined into, code that is left out. */
  /* Only the text has it, as an inline function: it was compiled only if it is
     used.  */
  bool is_optional;
  bool was_inlined; /* The compiler says that it inlined it somewhere.  */
  /* function_table_syntax sets IS_READ when it first looks for SYNTAX, which
     stays NULL without usable source.  */
  bool is_read;
  struct function_syntax *syntax;
  bool is_folded; /* It shares its code with another function.  */
};

struct function_table
{
  const struct source_files *files;
  /* The DWARF marks each function that was inlined.  Only GCC's does, and not
     with link-time optimisation.  */
  bool knows_inlined;
  /* The definitions that have code come first.  */
  VEC (struct table_definition) definitions;
  VEC (struct table_instance) instances;
  /* The index of the definition at each place.  The keys are a file's pointer,
     and a line with a column.  */
  struct index_map definition_at;
  /* The index of a definition on each line.  The keys are a file's pointer and
     a line.  */
  struct index_map definition_on;
  struct string_table names;
  VEC (size_t) first_named; /* For each of NAMES, its first definition.  */
};

/* Make the TABLE of the N UNITS of one image, whose code has been counted.  */
void function_table_init (struct function_table *table,
                          struct unit_result *units, size_t n,
                          const struct source_files *files);
void function_table_fini (struct function_table *table);

/* Return the first definition whose name is the LENGTH bytes at NAME, or
   NO_INDEX.  A name is without its class, namespace and template arguments. */
size_t function_table_named (const struct function_table *table,
                             const char *name, size_t length);

/* Return the syntax of definition INDEX, or NULL if it has no usable source.
   It lasts as long as TABLE.  */
const struct function_syntax *
function_table_syntax (struct function_table *table, size_t index);

/* Return whether a definition starts in FILE after the line AFTER, and no
   later than LAST.  */
bool function_table_starts_within (const struct function_table *table,
                                   const char *file, uint32_t after,
                                   uint32_t last);

#endif
