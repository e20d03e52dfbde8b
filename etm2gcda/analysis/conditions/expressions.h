/* The full expressions of a C or C++ source file.  The machine code of
   "if (a) if (b)" is that of "if (a && b)", so only the text tells which
   branches belong to one decision.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_EXPRESSIONS_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_EXPRESSIONS_H

#include "etm2gcda/source/syntax/text.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/vec.h"

enum expression_kind
{
  EXPRESSION_PLAIN, /* It is a statement, a declaration or a brace.  */
  EXPRESSION_IF,    /* This kind and the next two include their keyword.  */
  EXPRESSION_LOOP,
  EXPRESSION_SWITCH
};

/* The text from one expression's PLACE up to that of the next.  */
struct expression
{
  uint64_t place; /* The line and column where it begins; see text_place.  */
  enum expression_kind kind;
  int depth;    /* This many braces are open around it.  */
  bool is_else; /* It is the keyword "else".  */
};

/* A decision as the text has it, without what its macros hide.  */
struct written_decision
{
  uint64_t line; /* Its first term begins on this line.  */
  unsigned n_terms;
};

struct expressions
{
  const struct source_text *text;
  VEC (struct expression) all;             /* They ascend by place.  */
  VEC (struct written_decision) decisions; /* They ascend by line.  */
};

/* The source files that have been read.  All zeros is an empty set.  */
struct expression_files
{
  struct source_texts texts;
  VEC (struct expressions *) all;
  struct index_map index_of; /* The key is the pointer of a source_text.  */
};

void expression_files_fini (struct expression_files *files);

/* Return the expressions of PATH, which last as long as FILES; or NULL if the
   file cannot be read.  */
const struct expressions *expression_files_get (struct expression_files *files,
                                                const char *path);

/* Return a number that orders places by LINE, then by COLUMN.  */
static inline uint64_t
text_place (uint32_t line, uint32_t column)
{
  return (uint64_t)line << 32 | column;
}

/* Return the expression of FILE that holds PLACE.  */
const struct expression *expressions_at (const struct expressions *file,
                                         uint64_t place);

/* Return the source text from the start of EXPRESSION, one of FILE's, to the
   end of that line.  */
const char *expressions_text (const struct expressions *file,
                              const struct expression *expression);

/* Return whether the "else" of CONDITION, an EXPRESSION_IF of FILE, comes
   before PLACE.  */
bool expressions_else_precedes (const struct expressions *file,
                                const struct expression *condition,
                                uint64_t place);

#endif
