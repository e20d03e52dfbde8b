/* The graph of a function's syntax while it is being read, and the reader of
   conditions.  */

#include "config.h"

#include "etm2gcda/source/syntax/syntax-builder.h"

enum
{
  /* Parentheses that nest deeper than this are not looked into.  */
  PARENTHESES_MAX = 8,
  /* A template's parameters start at most so many lines above its name.  */
  TEMPLATE_LINES_MAX = 4
};

uint32_t
builder_node (struct syntax_builder *b)
{
  VEC_PUSH (&b->is_reached, false);
  return b->syntax->n_nodes++;
}

size_t
builder_link (struct syntax_builder *b, uint32_t from, uint32_t to)
{
  b->is_reached.items[to] |= b->is_reached.items[from];
  VEC_PUSH (&b->syntax->links, (struct syntax_link){ from, to, false });
  return b->syntax->links.n - 1;
}

uint32_t
builder_join (struct syntax_builder *b, uint32_t first, uint32_t second)
{
  uint32_t node = builder_node (b);
  builder_link (b, first, node);
  builder_link (b, second, node);
  return node;
}

size_t
builder_add (struct syntax_builder *b, enum statement_kind kind, uint32_t in)
{
  size_t index = b->syntax->notes.statement = b->syntax->statements.n;
  uint32_t out = builder_node (b);
  bool is_reached = b->is_reached.items[out] = b->is_reached.items[in];
  VEC_PUSH (&b->syntax->statements,
            (struct statement_syntax){ .kind = kind,
                                       .line = b->scanner.token.line,
                                       .column = b->scanner.token.column,
                                       .from = in,
                                       .to = out,
                                       .first_operand = index,
                                       .callee.text = "",
                                       .may_be_dead = b->may_be_dead,
                                       .doubtful_guard = b->doubtful_guard,
                                       .doubtful_arm = b->doubtful_arm,
                                       .is_reached = is_reached });
  return index;
}

void
builder_expect (struct syntax_builder *b, const char *text)
{
  b->failed |= !scanner_accept (&b->scanner, text);
}

static struct statement_syntax *
latest (const struct syntax_builder *b)
{
  return builder_statement (b, b->syntax->statements.n - 1);
}

void
builder_describe (struct syntax_builder *b,
                  const struct expression *expression)
{
  latest (b)->has_choice = expression->has_choice;
  const struct statement_syntax *before = latest (b) - 1;
  latest (b)->hash = before->is_case ? expression->shape : expression->hash;
  latest (b)->callee = expression->callee;
  b->syntax->shape = hash_mix (b->syntax->shape, expression->shape);
}

struct expression
builder_read (struct syntax_builder *b, const char *stops)
{
  struct expression expression;
  b->failed
      |= !expression_read (&expression, &b->scanner, stops, &b->syntax->notes);
  builder_describe (b, &expression);
  return expression;
}

void
builder_note_variables (struct syntax_builder *b, struct scanner from)
{
  while (from.token.text != b->scanner.token.text && from.token.length > 0)
    {
      bool follows_type = token_is_name (&from.previous)
                          || token_is_in (&from.previous, " * & && > ");
      scanner_next (&from);
      if (token_is_name (&from.previous)
          && (token_is (&from.token, "=")
              || (follows_type && token_is_in (&from.token, " , ; ) "))))
        *u64_map_at (&b->variables, token_hash (&from.previous)) = 1;
    }
}

void
builder_note_template (struct syntax_builder *b)
{
  struct scanner above = b->scanner;
  uint32_t line = above.token.line;
  for (; line > 0; line--)
    {
      const char *code = source_text_at (above.text, line, 0);
      if (source_text_starts (code, "template"))
        break;
      if (b->scanner.token.line - line == TEMPLATE_LINES_MAX
          || (line < b->scanner.token.line && strpbrk (code, ";{}")))
        return;
    }
  for (scanner_start (&above, line, 0);
       above.token.length > 0 && above.token.text < b->scanner.token.text;
       scanner_next (&above))
    if (token_is_in (&above.token, " , > = ")
        && token_is_name (&above.previous))
      *u64_map_at (&b->template_parameters, token_hash (&above.previous)) = 1;
}

enum foreknowledge
builder_foreknowledge (const struct syntax_builder *b)
{
  struct scanner ahead = b->scanner;
  enum foreknowledge known = KNOWN_PERHAPS;
  for (int depth = 0; ahead.token.length > 0; scanner_next (&ahead))
    {
      const struct token *token = &ahead.token;
      if (depth == 0 && token_is_in (token, " ) && || "))
        return known;
      if (token_is_in (token, " . -> [ ; { this ")
          || (token_is (token, "(") && token_is_name (&ahead.previous))
          || u64_map_get (&b->variables, token_hash (token)))
        break;
      if (u64_map_get (&b->template_parameters, token_hash (token)))
        known = KNOWN_SURELY;
      depth += token_is (token, "(") - token_is (token, ")");
    }
  return KNOWN_NOT;
}

/* Return whether SCANNER is at an expression, up to STOPS, whose outermost
   operator is && or ||.  Move SCANNER to its end.  */
static bool
is_logical (struct scanner *scanner, const char *stops)
{
  struct expression expression;
  return expression_read (&expression, scanner, stops, NULL)
         && expression.is_logical;
}

#define OPERAND_STOPS " && || and or ) ; "

static struct condition_ways read_disjunction (struct syntax_builder *b,
                                               unsigned depth);

/* Read an operand of && or ||, for which the latest statement stands.  It lies
   within DEPTH parentheses.  */
static struct condition_ways
read_operand (struct syntax_builder *b, unsigned depth)
{
  struct scanner inside = b->scanner;
  bool is_negated = scanner_accept (&inside, "!");
  if (depth < PARENTHESES_MAX && scanner_accept (&inside, "("))
    {
      struct scanner after = inside;
      if (is_logical (&after, " ) ") && scanner_accept (&after, ")")
          && token_is_in (&after.token, OPERAND_STOPS))
        {
          b->scanner = inside;
          struct condition_ways ways = read_disjunction (b, depth + 1);
          builder_expect (b, ")");
          return is_negated ? (struct condition_ways){ ways.no, ways.yes,
                                                       ways.is_constant }
                            : ways;
        }
    }
  bool is_constant = builder_read (b, OPERAND_STOPS).is_constant;
  return (struct condition_ways){ latest (b)->to, latest (b)->to,
                                  is_constant };
}

/* Pass the operator that is the current token, and add a statement for the
   operand after it, to which the node IN leads.  An operator that starts a
   line counts as part of that operand.  */
static void
start_operand (struct syntax_builder *b, uint32_t in)
{
  uint32_t first = latest (b)->first_operand;
  bool starts_line = b->scanner.token.line > b->scanner.previous.line;
  if (!starts_line)
    scanner_next (&b->scanner);
  builder_add (b, STATEMENT_OPERAND, in);
  latest (b)->first_operand = first;
  if (starts_line)
    scanner_next (&b->scanner);
}

static struct condition_ways
read_conjunction (struct syntax_builder *b, unsigned depth)
{
  struct condition_ways ways = read_operand (b, depth);
  while (!b->failed && token_is_in (&b->scanner.token, " && and "))
    {
      start_operand (b, ways.yes);
      struct condition_ways next = read_operand (b, depth);
      ways = (struct condition_ways){ next.yes,
                                      builder_join (b, ways.no, next.no),
                                      ways.is_constant || next.is_constant };
    }
  return ways;
}

static struct condition_ways
read_disjunction (struct syntax_builder *b, unsigned depth)
{
  struct condition_ways ways = read_conjunction (b, depth);
  while (!b->failed && token_is_in (&b->scanner.token, " || or "))
    {
      start_operand (b, ways.no);
      struct condition_ways next = read_conjunction (b, depth);
      ways = (struct condition_ways){ builder_join (b, ways.yes, next.yes),
                                      next.no,
                                      ways.is_constant || next.is_constant };
    }
  return ways;
}

struct condition_ways
builder_read_condition (struct syntax_builder *b, const char *stops)
{
  struct scanner ahead = b->scanner;
  if (is_logical (&ahead, stops))
    return read_disjunction (b, 0);
  bool is_constant = builder_read (b, stops).is_constant;
  return (struct condition_ways){ latest (b)->to, latest (b)->to,
                                  is_constant };
}
