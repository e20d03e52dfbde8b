/* One out-of-line function, with its code, its source, and the functions of
   the report that its frames count towards.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_BODY_H
#define ETM2GCDA_ANALYSIS_COVERAGE_BODY_H

#include "etm2gcda/analysis/coverage/source-files.h"
#include "etm2gcda/analysis/coverage/unit-report.h"
#include "etm2gcda/analysis/function.h"

/* What the bodies of one unit work with.  All of it is borrowed.  */
struct body_context
{
  const struct cfg_image *image;
  const struct source_files *files;
  const struct source_unit *unit;
  /* The set of the lines for which the unit has a row.  The keys are a path's
     pointer and a line.  */
  const struct pair_map *code_lines;
  struct unit_report *report;
};

struct body
{
  const struct body_context *context;
  struct function_view view;
  /* For each frame of VIEW, the index of its function in the report.  It is
     NO_INDEX for an inlined function that has no place in the source, or
     is the library's.  */
  size_t *function_of;
  /* False if a macro defines the function, so that its text is of no use.  */
  bool has_own_text;
};

/* Return whether FUNCTION, of UNIT, is a member of one of libstdc++'s extern
   templates:

       std::string name = "x";      -O2 inlines the constructor, but an
       std::cout << name.size ();   instrumented build calls the library's.

   So that has no lines for it, and does not count what it calls.  Neither do
   we.  Test: etm2gcda.gcov/library-templates.sh.  */
bool body_is_library_function (const struct source_unit *unit,
                               const struct source_function *function);

/* Make the BODY of the out-of-line SCOPE, whose function has a place in the
   source, and add its functions to the report.  */
void body_init (struct body *body, const struct body_context *context,
                const struct source_scope *scope);
void body_fini (struct body *body);

static inline bool
body_is_by_gcc (const struct body *body)
{
  return body->context->unit->compiler.family == COMPILER_GCC;
}

/* Return the row that covers instruction INDEX of BODY, or NULL.  */
static inline const struct source_row *
body_row (const struct body *body, size_t index)
{
  return body->view.insns[index].covering_row;
}

/* Return the index in the report of the function to which LINE of FILE
   belongs.  LINK_ADDR, a place of its code, decides between the instances of a
   template.  */
size_t body_owner (const struct body *body, const char *file, uint32_t line,
                   uint64_t link_addr);

/* Return the row of the last instruction of BLOCK that has one, or NULL.  */
const struct source_row *body_last_row (const struct body *body,
                                        const struct cfg_block *block);

/* Return whether the rows A and B, which may be NULL, name one place.  */
bool body_same_position (const struct source_row *a,
                         const struct source_row *b);

/* Return the first row of BODY if the source has an opening brace there, or
   else NULL.  */
const struct source_row *body_opening_brace (const struct body *body);

/* Return the text of FILE, or NULL if it is absent or of no use to BODY.  */
const struct source_text *body_text (const struct body *body,
                                     const char *file);

/* Return whether SCOPE is the later part of a function that GCC split, so that
   entering it is no further call.  */
bool body_is_split_part (const struct source_scope *scope);

/* Return the first line of the case labels that lead to the statement on LINE
   of FILE, or 0 if there is none.  */
uint32_t body_case_line (const struct body *body, const char *file,
                         uint32_t line);

/* Add to the report a branch or a call on LINE of FILE at LINK_ADDR.  Only the
   counts and flags of its N_ARCS ARCS need be set.  */
void body_add_arcs (const struct body *body, const char *file, uint32_t line,
                    uint64_t link_addr, const struct coverage_arc *arcs,
                    size_t n_arcs);

/* Add to the report the call that ends BLOCK, on LINE of FILE.  */
void body_add_call (const struct body *body, const char *file, uint32_t line,
                    const struct cfg_block *block);

#endif
