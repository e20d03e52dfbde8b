/* The parts of a function that hold no statements.  */

#include "config.h"

#include "etm2gcda/source/syntax/expression.h"

#include <string.h>

enum
{
  /* An old-style definition declares at most so many parameters.  */
  PARAMETERS_MAX = 32
};

/* The state of the passage over one expression.  */
struct reader
{
  struct expression *expression;
  struct scanner *scanner;
  struct expression_notes *notes; /* This may be NULL.  */
  unsigned depth;                 /* How many brackets are open.  */
  bool has_looser_operator;       /* One binds less than || does.  */
  bool follows_type; /* The previous token is a name, and a type comes before.
                      */
  struct token template_name; /* The name before an open <, if any.  */

  /* The depth inside the latest opening brace, and how many notes there were
     at it.  A semicolon shows that it opened the body of a lambda.  */
  unsigned brace_depth;
  size_t calls_at_brace, continuations_at_brace;
  unsigned body_depth; /* The depth inside such a body, or 0 outside one.  */
};

static struct reader
start_reading (struct expression *expression, struct scanner *scanner,
               struct expression_notes *notes)
{
  *expression
      = (struct expression){ .first = scanner->token, .callee.text = "" };
  expression->is_static
      = token_is_in (&expression->first, " extern static static_assert"
                                         " typedef using _Static_assert ");
  return (struct reader){ .expression = expression,
                          .scanner = scanner,
                          .notes = notes };
}

static bool
is_logical_operator (const struct token *token)
{
  return token_is (token, "&&") || token_is (token, "||")
         || token_is (token, "and") || token_is (token, "or");
}

/* Return the name that the current token, an opening parenthesis, calls.  Its
   length is 0 if there is none.  */
static struct token
called_name (const struct reader *r)
{
  const struct token *previous = &r->scanner->previous;
  if (token_is (previous, ">"))
    return r->template_name;
  if (r->expression->n_tokens == 0 || !token_is_name (previous)
      || token_is_in (previous, " alignof decltype defined noexcept return"
                                " sizeof throw typeof __attribute__ "))
    return (struct token){ .text = "" };
  return *previous;
}

/* Keep track of the name before a list of template arguments.  */
static void
follow_template (struct reader *r)
{
  const struct token *token = &r->scanner->token;
  const struct token *previous = &r->scanner->previous;
  if (token_is (token, "<") && token_is_name (previous))
    {
      if (r->template_name.length == 0)
        r->template_name = *previous;
    }
  else if (r->template_name.length > 0
           && (token_is_in (token, " && || ? = ; ")
               || (token_is (previous, ">") && !token_is_in (token, " > , "))))
    r->template_name = (struct token){ .text = "" };
}

/* Return whether GCC gives the current token's operation a line of its own.
   It does so for a call, a load and a choice, but not for a mere operand:

     total = scale (a,
                    b,              <- not listed
                    limit (c));     <- listed

   Test: programs/expect/continuation-lines.c.  */
static bool
is_operation (const struct reader *r)
{
  const struct token *token = &r->scanner->token;
  if (token_is (token, "("))
    return called_name (r).length > 0
           && !token_is_upper (&r->scanner->previous);
  return token_is_in (token, " -> [ ? ")
         || (token_is (token, "=") && r->depth == 0)
         || is_logical_operator (token);
}

static void
note_token (struct reader *r)
{
  struct expression_notes *notes = r->notes;
  const struct token *token = &r->scanner->token;
  bool is_conditional = r->expression->has_choice || token_is (token, "?")
                        || is_logical_operator (token);
  if (token->line > r->scanner->previous.line && r->expression->n_tokens > 0)
    VEC_PUSH (&notes->continuations,
              (struct continuation){ token->line, notes->statement,
                                     is_conditional, false });
  if (notes->continuations.n > 0)
    {
      struct continuation *last
          = &notes->continuations.items[notes->continuations.n - 1];
      if (last->line == token->line && last->statement == notes->statement)
        last->has_operation |= is_operation (r);
    }

  if (token_is (token, "(") && called_name (r).length > 0)
    VEC_PUSH (&notes->calls,
              (struct named_call){ called_name (r), notes->statement,
                                   is_conditional });
  else if (token_is (token, "{"))
    {
      r->brace_depth = r->depth + 1;
      r->calls_at_brace = notes->calls.n;
      r->continuations_at_brace = notes->continuations.n;
    }
  else if (token_is (token, ";") && r->brace_depth > 0)
    {
      r->body_depth = MIN (r->brace_depth, r->depth);
      notes->calls.n = r->calls_at_brace;
      notes->continuations.n = r->continuations_at_brace;
    }
}

/* Return whether the current token opens the initialiser of a C++ variable, as
   in "int n{};" and "pointer end (start);".  */
static bool
starts_initialiser (const struct reader *r)
{
  const struct token *token = &r->scanner->token;
  return r->follows_type && r->expression->n_tokens > 1
         && (token_is (token, "{") || token_is (token, "("))
         && !token_is_in (&r->scanner->previous, " __attribute__ __asm__ asm ")
         && !token_is_in (&r->expression->first,
                          " class enum struct union void ");
}

/* Take the current token into the expression, and pass it.  Return false if
   the token is none, belongs to a coroutine, or closes one bracket too many.
 */
static bool
take_token (struct reader *r)
{
  struct expression *expression = r->expression;
  const struct token *token = &r->scanner->token;
  /* A coroutine is left and entered at places that the graph does not have. */
  if (token->length == 0
      || (r->notes && token->text[0] == 'c'
          && token_is_in (token, " co_await co_return co_yield ")))
    return false;
  if (r->notes && r->body_depth == 0)
    note_token (r);
  if (token_is (token, "(") && !expression->callee.length)
    expression->callee = called_name (r);
  follow_template (r);

  char first = token->text[0];
  expression->assigns |= r->depth == 0 && starts_initialiser (r);
  expression->declares |= r->follows_type && r->depth == 0
                          && !r->has_looser_operator
                          && token_is_in (token, " = , [ ");
  r->follows_type = token_is_name (token)
                    && (token_is_name (&r->scanner->previous)
                        || token_is_in (&r->scanner->previous, " > & * "));
  if (first == '(' || first == '[' || first == '{')
    r->depth++;
  else if ((first == ')' || first == ']' || first == '}') && r->depth-- == 0)
    return false;
  if (r->depth < r->body_depth)
    r->body_depth = r->brace_depth = 0;

  bool is_logical = is_logical_operator (token);
  if (r->body_depth == 0)
    expression->has_choice |= is_logical || first == '?';
  if (r->depth == 0)
    {
      expression->assigns |= token_is (token, "=") || token_is (token, "++")
                             || token_is (token, "--");
      r->has_looser_operator
          |= token_is (token, "=") || strchr ("?,;", first) != NULL;
      expression->is_logical
          = (expression->is_logical || is_logical) && !r->has_looser_operator;
    }

  expression->hash = hash_mix (expression->hash, token_hash (token));
  expression->shape
      = hash_mix (expression->shape, token_is_name (token) ? 'a' : first);
  expression->n_tokens++;
  scanner_next (r->scanner);
  return true;
}

bool
expression_read (struct expression *expression, struct scanner *scanner,
                 const char *stops, struct expression_notes *notes)
{
  struct reader r = start_reading (expression, scanner, notes);
  bool has_variable = false, has_constant = false;
  while (r.depth > 0 || !token_is_in (&scanner->token, stops))
    {
      const struct token *token = &scanner->token;
      has_constant |= token_is (token, "sizeof")
                      || (token_is (&scanner->previous, "::")
                          && token_is_in (token, " value __value "));
      has_variable
          |= !token_is_upper (token) && !token_is_in (token, " true false ");
      if (!take_token (&r))
        return false;
    }
  expression->is_constant = has_constant || !has_variable;
  return true;
}

/* Return whether EXPRESSION, a bare call so far, is a macro that ends before
   the current token of SCANNER, without a semicolon.  */
static bool
macro_ends (const struct expression *expression, const struct scanner *scanner)
{
  const struct token *token = &scanner->token, *name = &expression->first;
  return (token_is (&scanner->previous, ")")
          || (token_is_upper (name) && token->line > name->line))
         && (token_is_name (token) || token_is_in (token, " { } "))
         && !token_is_in (name, " __attribute__ __typeof__ alignas decltype"
                                " typeof ");
}

bool
expression_read_statement (struct expression *expression,
                           struct scanner *scanner,
                           struct expression_notes *notes)
{
  struct reader r = start_reading (expression, scanner, notes);
  expression->is_bare_call = token_is_name (&scanner->token);
  while (r.depth > 0 || !token_is (&scanner->token, ";"))
    {
      if (r.depth == 0 && expression->n_tokens > 0)
        {
          /* A brace was misread, and this was the next function.  */
          if (token_is (&scanner->previous, "}")
              && scanner->previous.column == 1)
            return false;
          if (expression->is_bare_call && macro_ends (expression, scanner))
            return true;
          expression->is_bare_call
              &= expression->n_tokens == 1 && token_is (&scanner->token, "(");
        }
      if (!take_token (&r))
        return false;
    }
  expression->declares |= r.follows_type && !expression->assigns;
  scanner_next (scanner);
  return true;
}

/* Pass the declarations of an old-style definition, of which SCANNER is within
   the first.  Return false if no body follows them.  */
static bool
pass_parameter_declarations (struct scanner *scanner)
{
  for (unsigned n = 0; n < PARAMETERS_MAX; n++)
    {
      struct expression ignored;
      if (!expression_read (&ignored, scanner, " ; { = ", NULL)
          || !scanner_accept (scanner, ";"))
        return false;
      if (token_is (&scanner->token, "{"))
        return true;
    }
  return false;
}

bool
expression_is_plain_head (struct scanner scanner)
{
  struct expression ignored;
  if (!token_is_name (&scanner.token))
    return false;
  scanner_next (&scanner);
  bool has_parameters = false;
  while (scanner_accept (&scanner, "("))
    {
      if (!expression_read (&ignored, &scanner, " ) ", NULL))
        return false;
      has_parameters = scanner_accept (&scanner, ")");
    }
  return has_parameters
         && (token_is (&scanner.token, "{")
             || (token_is_name (&scanner.token)
                 && pass_parameter_declarations (&scanner)));
}

bool
expression_read_head (struct scanner *scanner, struct expression_notes *notes)
{
  /* The place of a lambda is its closing bracket.  */
  scanner_accept (scanner, "]");
  struct expression ignored;
  if (!expression_read (&ignored, scanner, " { ; : ", NULL))
    return false;
  if (token_is (&scanner->token, ";"))
    return pass_parameter_declarations (scanner);
  while (!token_is (&scanner->token, ";"))
    {
      if (token_is (&scanner->token, "{"))
        return true;

      /* A colon or a comma, a member's name, and its value in brackets.  */
      struct reader r = start_reading (&ignored, scanner, notes);
      ignored.n_tokens = 1;
      while (r.depth > 0 || !token_is_in (&scanner->token, " { ; ")
             || (token_is (&scanner->token, "{")
                 && (token_is_name (&scanner->previous)
                     || token_is (&scanner->previous, ">"))))
        if (!take_token (&r))
          return false;
    }
  return false;
}
