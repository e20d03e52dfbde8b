/* One out-of-line function, with its code, its rows and its source.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_BODY_H
#define ETM2GCDA_ANALYSIS_COVERAGE_BODY_H

#include "etm2gcda/analysis/cfg/cfg.h"
#include "etm2gcda/analysis/coverage/unit-report.h"
#include "etm2gcda/source/syntax/text.h"

/* What the bodies of one unit work with.  All of it is borrowed.  */
struct body_context
{
  const struct image_profile *part;
  const struct cfg_image *flow;
  const struct source_unit *unit;
  const struct symbols *symbols;
  bool by_gcc;
  const struct pair_map *code_lines; /* File and line -> 1, if it has a row. */
  struct text_finder *texts;
  struct unit_report *report;
};

/* The function itself, or a copy of another that is inlined in it.  */
struct body_member
{
  const struct source_scope *scope;
  size_t function;                  /* In the report.  */
  const char *name;                 /* Of that.  */
  const struct body_member *parent; /* Or NULL.  */
};

struct body
{
  const struct body_context *context;
  const struct source_scope *scope;
  size_t function; /* In the report.  */
  struct cfg graph;
  VEC (const struct source_row *) rows; /* All in its ranges, by address.  */
  /* For each instruction, the row that covers it, or NULL.  */
  const struct source_row **row_of;
  VEC (struct body_member) members; /* By file, then line.  */

  bool text_fits; /* Whether its file still looks like what was compiled.  */
};

void body_init (struct body *body, const struct body_context *context,
                const struct source_scope *scope);
void body_fini (struct body *body);

/* Return the member of BODY to which LINE of FILE belongs.  LINK_ADDR, a place
   of its code, decides between instances of a template.  */
const struct body_member *body_owner (const struct body *body,
                                      const char *file, uint32_t line,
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

/* Return the text of FILE, or NULL if it is absent or not to be trusted.  */
const struct source_text *body_text (const struct body *body,
                                     const char *file);

/* Likewise for the file of FUNCTION, one of BODY's members.  */
const struct source_text *
body_function_text (const struct body *body,
                    const struct source_function *function);

/* Return whether SCOPE, of CONTEXT's unit, is the later part of a function
   that GCC split, so that entering it is no further call.  */
bool body_is_split_part (const struct body_context *context,
                         const struct source_scope *scope);

/* Return the first line of the case labels that lead to the statement on LINE
   of FILE, or 0 if there is none.  */
uint32_t body_case_line (const struct body *body, const char *file,
                         uint32_t line);

/* Add to the report a branch or a call on LINE of FILE at LINK_ADDR.  Only the
   counts and flags of its N_ARCS ARCS need be set.  */
void body_add_arcs (const struct body *body, const char *file, uint32_t line,
                    uint64_t link_addr, const struct coverage_arc *arcs,
                    size_t n_arcs);

/* Likewise for the call that ends BLOCK.  */
void body_add_call (const struct body *body, const char *file, uint32_t line,
                    const struct cfg_block *block);

#endif
