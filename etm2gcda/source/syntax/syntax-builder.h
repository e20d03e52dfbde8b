/* The graph of a function's syntax while it is being read.  This is private to
   the readers of statements and of conditions.  */

#ifndef ETM2GCDA_SOURCE_SYNTAX_SYNTAX_BUILDER_H
#define ETM2GCDA_SOURCE_SYNTAX_SYNTAX_BUILDER_H

#include "etm2gcda/source/syntax/function-syntax.h"

enum
{
  /* A function whose statements or conditions nest deeper is not read.  */
  SYNTAX_NESTING_MAX = 1000
};

struct syntax_builder
{
  struct function_syntax *syntax;
  struct scanner scanner;
  VEC (bool) is_reached; /* For each node: the text shows a way to it.  */
  /* The set of the hashes of the local variables' names.  */
  struct u64_map variables;
  /* The set of the hashes of the template parameters' names.  */
  struct u64_map template_parameters;
  unsigned depth;   /* How deep the current statement is nested.  */
  bool may_be_dead; /* The statements that are added now may be dead.  */
  /* Each statement that is added now gets these as its fields of the same
     names.  */
  uint32_t doubtful_guard, doubtful_arm;
  bool failed; /* The text cannot be followed.  */
};

/* The nodes at which a condition ends.  They may be the same.  */
struct condition_ways
{
  uint32_t yes, no;
  bool is_constant; /* One of its operands looks known at compile time.  */
};

/* Return a new node, which nothing reaches yet.  */
uint32_t builder_node (struct syntax_builder *b);

/* Add a link, and return its index among the links.  */
size_t builder_link (struct syntax_builder *b, uint32_t from, uint32_t to);

/* Return a new node to which both FIRST and SECOND lead.  */
uint32_t builder_join (struct syntax_builder *b, uint32_t first,
                       uint32_t second);

/* Add a statement of KIND at the current token, from the node IN to a new one.
   Return its index.  */
size_t builder_add (struct syntax_builder *b, enum statement_kind kind,
                    uint32_t in);

/* Return statement INDEX.  The pointer lasts until the next statement is
   added.  */
static inline struct statement_syntax *
builder_statement (const struct syntax_builder *b, size_t index)
{
  return &b->syntax->statements.items[index];
}

/* Pass the current token, and fail unless it is TEXT.  */
void builder_expect (struct syntax_builder *b, const char *text);

/* Note that the text of the latest statement is EXPRESSION.  */
void builder_describe (struct syntax_builder *b,
                       const struct expression *expression);

/* Read the rest of the latest statement, up to one of STOPS.  */
struct expression builder_read (struct syntax_builder *b, const char *stops);

/* Note the variables that the text declares or assigns, from FROM up to the
   current token.  */
void builder_note_variables (struct syntax_builder *b, struct scanner from);

/* Note the parameters of the template, if any, whose name is the current
   token.  */
void builder_note_template (struct syntax_builder *b);

enum foreknowledge
{
  KNOWN_NOT,
  KNOWN_PERHAPS, /* It uses no local variable, and makes no call.  */
  KNOWN_SURELY   /* It also uses a parameter of the template.  */
};

/* Return whether the first operand of the condition at the current token is
   known at compile time:

       template <unsigned flags> void parse (char *text) {
         if (flags & kInPlace)       <- surely
           ...

   Test: programs/expect/templates.cc.  */
enum foreknowledge builder_foreknowledge (const struct syntax_builder *b);

/* Read a condition up to one of STOPS.  The latest statement stands for its
   first operand, and each further one becomes a statement.  */
struct condition_ways builder_read_condition (struct syntax_builder *b,
                                              const char *stops);

#endif
