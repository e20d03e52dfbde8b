/* The parts of a function that hold no statements: its head, its conditions,
   and its expressions and declarations.  They are passed over, not parsed.  */

#ifndef ETM2GCDA_SOURCE_SYNTAX_EXPRESSION_H
#define ETM2GCDA_SOURCE_SYNTAX_EXPRESSION_H

#include "etm2gcda/source/syntax/scanner.h"

/* A name that an opening parenthesis follows: most often a function or a macro
   that is called, but a cast and a declarator look the same.  */
struct named_call
{
  struct token name;
  size_t statement;    /* The index of the statement that holds the call.  */
  bool is_conditional; /* A && or || or ? of that statement comes before.  */
};

/* A line of a statement other than its first.  */
struct continuation
{
  uint32_t line;
  size_t statement;    /* The index of the statement.  */
  bool is_conditional; /* A && or || or ? may keep the line from running.  */
  bool has_operation;  /* It has an operator for which gcov would list it.  */
};

/* What the expressions of a function hold, in the order of the text.  The
   bodies of lambdas are left out.  */
struct expression_notes
{
  size_t statement; /* The index of the statement that is being read.  */
  VEC (struct named_call) calls;
  VEC (struct continuation) continuations;
};

/* What was seen in passing over some tokens.  */
struct expression
{
  struct token first;
  struct token callee; /* The name before the first parenthesis, if any.  */
  size_t n_tokens;
  uint32_t hash;   /* Equal tokens give equal hashes.  */
  uint32_t shape;  /* This is the hash with one token in place of any name.  */
  bool assigns;    /* It has = or ++ or --, outside brackets.  */
  bool has_choice; /* It has && or || or ?.  */
  /* Outside brackets it has && or ||, and no operator that binds less.  */
  bool is_logical;
  bool declares;     /* It starts with a type and a name.  */
  bool is_static;    /* It declares something that no code initialises.  */
  bool is_constant;  /* As a condition, it looks known at compile time.  */
  bool is_bare_call; /* It is a name, and perhaps what that has in brackets. */
};

/* Each of these passes some tokens of SCANNER, adds to NOTES unless that is
   NULL, and returns false if the text ends or its brackets do not match.  */

/* Pass the tokens up to one that is in STOPS, a list as token_is_in takes, and
   outside brackets.  */
bool expression_read (struct expression *expression, struct scanner *scanner,
                      const char *stops, struct expression_notes *notes);

/* Pass a statement and its semicolon.  A macro may do without that.  */
bool expression_read_statement (struct expression *expression,
                                struct scanner *scanner,
                                struct expression_notes *notes);

/* Return whether SCANNER is at a name that is followed by parameters and then
   by a function's body.  It may be a macro that makes the function's name.  */
bool expression_is_plain_head (struct scanner scanner);

/* Pass the head of a function, from its name up to the brace that opens its
   body.  Only a constructor's initialisers are noted.  Return false also if
   there is no body.  */
bool expression_read_head (struct scanner *scanner,
                           struct expression_notes *notes);

#endif
