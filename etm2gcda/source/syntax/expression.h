/* The parts of a function that its outline does not look into: its head, the
   conditions, and the statements that hold no others.  */

#ifndef ETM2GCDA_SOURCE_SYNTAX_EXPRESSION_H
#define ETM2GCDA_SOURCE_SYNTAX_EXPRESSION_H

#include "etm2gcda/source/syntax/scanner.h"

/* What was seen in passing over some tokens.  */
struct phrase
{
  struct token first;
  struct token callee; /* The name before the first parenthesis, if any.  */
  size_t n_tokens;
  bool assigns, has_choice;
  bool jumps;       /* A macro takes a jump statement as an argument.  */
  bool is_static;   /* It declares something that no code initialises.  */
  bool is_constant; /* As a condition, it looks known at compile time.  */
  bool is_macro;    /* It starts with a name in capitals, which it calls.  */
};

/* Pass the tokens up to one that is in STOPS, a list as token_is_in takes, and
   outside brackets.  Return false if there is none.  */
bool phrase_read (struct phrase *phrase, struct scanner *scanner,
                  const char *stops);

/* Pass a statement and its semicolon.  A macro may do without that.  */
bool phrase_read_statement (struct phrase *phrase, struct scanner *scanner);

/* Pass the head of a function, from its name up to the brace that opens its
   body.  Return false if it has none.  */
bool phrase_read_head (struct scanner *scanner);

#endif
