/* The source files of an image: the text of those that still are what was
   compiled, and what the line tables teach about their macros.  Once made it
   does not change, so threads may share it.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_SOURCE_FILES_H
#define ETM2GCDA_ANALYSIS_COVERAGE_SOURCE_FILES_H

#include "etm2gcda/source/source.h"
#include "etm2gcda/source/syntax/function-syntax.h"

struct source_file
{
  const char *path;               /* This is one of the image's paths.  */
  const struct source_text *text; /* It is NULL if the file cannot be read.  */
  const struct source_unit *unit; /* The first unit that names the file.  */
  bool is_changed;                /* TEXT is not what was compiled.  */
  bool has_checksum;              /* A checksum has settled IS_CHANGED.  */
};

/* How many rows of each kind stand at the calls of a name.  */
struct name_rows
{
  size_t n_code, n_markers;
};

/* How the code uses the functions of one name.  */
struct name_uses
{
  bool is_out_of_line, is_inlined;
};

/* A function that the text of a source of UNIT defines.  */
struct text_function
{
  const struct source_unit *unit;
  struct source_function function;
};

struct source_files
{
  struct source_texts texts;
  VEC (struct source_file) files;
  struct index_map file_of; /* The index in FILES for each path's pointer.  */
  /* The set of the lines that have code or start a function in any unit,
     linked or not.  The keys are a path's pointer and a line.  */
  struct pair_map code_lines;
  /* The conditions of #if under which some code was compiled; see struct
     scanner.  */
  struct string_table true_conditions;
  /* The names of the functions that are defined or called.  */
  struct string_table function_names;
  VEC (struct name_uses) name_uses; /* One for each of FUNCTION_NAMES.  */
  /* The functions that the debug information lacks.  Clang leaves out each
     that has no code, and GCC a static one that is unused.  */
  VEC (struct text_function) undescribed;
  /* The names at whose calls there are rows: those of macros, built-in
     functions and pointers to functions too.  */
  struct string_table called_names;
  VEC (struct name_rows) name_rows; /* One for each of CALLED_NAMES.  */
};

/* Read the files of the N UNITS of one image, whose rows and scopes are
   loaded.  */
void source_files_init (struct source_files *files,
                        const struct source_unit *const *units, size_t n);
void source_files_fini (struct source_files *files);

/* Return the text of PATH, one of the image's paths; or NULL if it is absent
   or has changed.  */
const struct source_text *source_files_text (const struct source_files *files,
                                             const char *path);

/* Return a scanner at COLUMN of LINE in PATH.  CODE_LINES is as in a scanner.
   If there is no text, the scanner is at its end.  */
struct scanner source_files_scan (const struct source_files *files,
                                  const struct pair_map *code_lines,
                                  const char *path, uint32_t line,
                                  uint32_t column);

bool source_files_is_function (const struct source_files *files,
                               const struct token *name);

/* Return whether the functions called NAME have out-of-line code, and are
   nowhere inlined.  */
bool source_files_is_out_of_line (const struct source_files *files,
                                  const struct token *name);

/* Return whether a call of NAME is known to have code.  */
bool source_files_makes_code (const struct source_files *files,
                              const struct token *name);

/* Return whether the text has FUNCTION's definition where the debug
   information says.  That is false if a macro holds the body too.  */
bool source_files_has_definition (const struct source_files *files,
                                  const struct source_function *function);

#endif
