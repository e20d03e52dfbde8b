/* The syntax of a function: its statements, and the ways from one to another.
   statements.h reads it from the source.

   Together they are a graph.  A statement is an arc from the node before it to
   the node after it, and links are the arcs that join those.  The function's
   head leads from the exit back to the start, so that as many runs enter each
   node as leave it.  */

#ifndef ETM2GCDA_SOURCE_SYNTAX_FUNCTION_SYNTAX_H
#define ETM2GCDA_SOURCE_SYNTAX_FUNCTION_SYNTAX_H

#include "etm2gcda/source/syntax/expression.h"
#include "gcov-io/support/maps.h"

enum
{
  SYNTAX_EXIT_NODE = 0, /* Each return leads to this node.  */
  SYNTAX_HEAD = 0       /* This statement is the function's head.  */
};

/* What a statement is, which decides whether gcov would have a line for it. */
enum statement_kind
{
  STATEMENT_HEAD, /* The function's name, and its initialisers.  */
  /* gcov has a line for an assignment, and for each of the next five
     kinds.  */
  STATEMENT_ASSIGNMENT,
  STATEMENT_TEST,      /* An if or a switch, or the keyword of a loop.  */
  STATEMENT_LOOP_TEST, /* The condition of a loop.  */
  STATEMENT_OPERAND,   /* What follows && or || in a condition.  */
  STATEMENT_JUMP,
  STATEMENT_LABEL,
  STATEMENT_HANDLER, /* A catch clause.  No arc leads to it.  */
  STATEMENT_CALL,    /* A call, or a macro, which may well be empty.  */
  /* Any other statement, such as a declaration.  It has a line if it has
     code.  */
  STATEMENT_OTHER,
  STATEMENT_BRACE, /* A closing brace: it has a line if it calls destructors.
                    */
  STATEMENT_END,   /* The brace that stands for a return in a void function. */
  STATEMENT_SILENT, /* It never has a line, as "do" has none.  */
  /* An attribute that says that a case falls into the next.  It has no line,
     and its marker may lie after the label.  */
  STATEMENT_FALLTHROUGH
};

/* A statement's text reaches from its start up to that of the next.  */
struct statement_syntax
{
  enum statement_kind kind;
  uint32_t line, column;
  uint32_t from, to; /* The nodes before and after it.  */
  /* If it starts a loop whose trips gcov adds to its line, the arc that goes
     back for another trip.  Else SYNTAX_HEAD.  */
  uint32_t back_link;
  /* The innermost test around it that the compiler may know the outcome of, as
     it does in a template.  Else SYNTAX_HEAD.  */
  uint32_t doubtful_guard;
  /* The innermost arm around it that may be dead starts at this statement.  It
     is SYNTAX_HEAD if there is none.  */
  uint32_t doubtful_arm;
  uint32_t
      first_operand; /* An operand's condition starts at this statement. */
  /* How many tests and labels the text has up to its start.  Statements with
     equal numbers lie on one straight stretch.  */
  uint32_t n_forks_before;
  /* Statements that may have equal code have equal hashes: those of equal
     text, and the first statements of cases that differ only in names.  */
  uint32_t hash;
  struct token callee; /* The name that it calls first, if any.  */
  bool has_choice;     /* With && || or ?, parts of it run less often.  */
  bool may_be_macro;   /* It is no more than a name and its arguments.  */
  bool is_loop_head; /* It is the keyword, the test or the step of a loop.  */
  bool is_else_if;   /* It is the test of an "else if".  */
  bool is_bare_jump; /* It is a jump without a value.  */
  /* It is an endless loop whose line has only the trips back.  */
  bool counts_only_trips;
  bool declares;    /* It declares a variable.  */
  bool is_case;     /* It is a case or default label.  */
  bool may_be_dead; /* It depends on a condition that looks constant.  */
  /* Several ways join before it, and no test lies between.  */
  bool follows_join;
  bool is_reached; /* The text shows a way to it.  */
};

struct syntax_link
{
  uint32_t from, to;
  /* It leaves a statement that may be a macro, by a return, goto, break or
     continue which that may hide.  */
  bool is_hidden;
};

/* The arcs are numbered from 0: first the statements, and then the links.  */
struct function_syntax
{
  const char *file;
  VEC (struct statement_syntax) statements; /* In the order of the text.  */
  VEC (struct syntax_link) links;
  struct expression_notes notes;
  /* Functions that differ only in the names that they use have equal shapes.
   */
  uint32_t shape;
  uint32_t n_nodes;
  /* The arcs that leave node N are OUT_ARCS[FIRST_OUT[N]] up to, but without,
     OUT_ARCS[FIRST_OUT[N + 1]].  */
  uint32_t *first_out, *out_arcs;
  uint32_t body_line;            /* The line of the opening brace.  */
  uint32_t end_line, end_column; /* The place of the closing brace.  */
};

/* Fill in FIRST_OUT, OUT_ARCS and each N_FORKS_BEFORE and FOLLOWS_JOIN, once
   SYNTAX has all its arcs.  IS_REACHED says of each node whether the text
   shows a way to it.  */
void function_syntax_seal (struct function_syntax *syntax,
                           const bool *is_reached);

void function_syntax_free (struct function_syntax *syntax);

/* Return the index of the statement that holds COLUMN of LINE, or NO_INDEX.  A
   COLUMN of 0 stands for the line's first statement; or for its test, if that
   is a loop, since the test runs most often.  */
size_t function_syntax_find (const struct function_syntax *syntax,
                             uint32_t line, uint32_t column);

/* Return whether the text shows several ways out of NODE.  */
bool function_syntax_is_fork (const struct function_syntax *syntax,
                              uint32_t node);

/* Return whether the body of SYNTAX has at most one statement.  */
static inline bool
function_syntax_is_one_statement (const struct function_syntax *syntax)
{
  /* The head and the closing brace count too.  */
  return syntax->statements.n <= 3;
}

static inline size_t
function_syntax_n_arcs (const struct function_syntax *syntax)
{
  return syntax->statements.n + syntax->links.n;
}

/* Return ARC, whether it is a statement or a link, in the form of a link.  */
static inline struct syntax_link
function_syntax_arc (const struct function_syntax *syntax, size_t arc)
{
  if (arc >= syntax->statements.n)
    return syntax->links.items[arc - syntax->statements.n];
  const struct statement_syntax *statement = &syntax->statements.items[arc];
  return (struct syntax_link){ statement->from, statement->to, false };
}

#endif
