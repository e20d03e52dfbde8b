/* The outline of a function: its statements, and how their counts depend on
   each other.  It is read from the source without a preprocessor.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_SYNTAX_H
#define ETM2GCDA_ANALYSIS_COVERAGE_SYNTAX_H

#include "etm2gcda/analysis/coverage/count-solver.h"
#include "etm2gcda/source/syntax/scanner.h"

enum
{
  FLOW_ENTRY = FLOW_ZERO + 1 /* The calls of the function.  */
};

/* What a point is, which decides whether gcov would have a line for it.  */
enum point_kind
{
  POINT_HEAD,      /* The function's name, and its initialisers.  */
  POINT_STATEMENT, /* It assigns, or tests: it has a line.  */
  POINT_LOOP_TEST,
  POINT_JUMP,
  POINT_LABEL,
  POINT_CALL,  /* A call, unless it is a macro, which may well be empty.  */
  POINT_OTHER, /* A declaration, for one: it has a line if it has code.  */
  POINT_BRACE, /* A closing brace: it has a line if it calls destructors.  */
  POINT_END,   /* The one that stands for a return, if the function is void. */
  POINT_SILENT /* Such as "do": it never has a line.  */
};

/* A point reaches from its start up to that of the next.  */
struct point
{
  enum point_kind kind;
  uint32_t line, column;
  uint32_t flow;  /* How often it is reached.  */
  uint32_t trips; /* What a loop adds to that in the count of its line.  */
  /* The flow of the if or switch that leads to it, if it runs at most once for
     that.  Else FLOW_ZERO.  */
  uint32_t ceiling;
  uint32_t stretch;    /* Changes wherever paths join.  */
  struct token callee; /* Of a POINT_CALL.  */
  bool has_choice;     /* With && || or ?, parts of it run less often.  */
  bool is_macro;       /* By its spelling.  */
  bool may_be_dead;    /* It depends on a condition that looks constant.  */
};

struct outline
{
  const char *file;
  VEC (struct point) points; /* In the order of the text.  */
  struct balance_rules rules;
  uint32_t body_line;            /* Of the opening brace.  */
  uint32_t end_line, end_column; /* Of the closing brace.  */
};

/* Read *OUTLINE from SCANNER, which is at the name of a function's definition,
 or at its body.
   Return false if the text there cannot be followed.  Call outline_fini either
   way.  */
bool outline_read (struct outline *outline, struct scanner scanner);
void outline_fini (struct outline *outline);

/* Return the index of the point that holds COLUMN of LINE, or SIZE_MAX.  A
   COLUMN of 0 stands for the line's first point.  */
size_t outline_find (const struct outline *outline, uint32_t line,
                     uint32_t column);

#endif
