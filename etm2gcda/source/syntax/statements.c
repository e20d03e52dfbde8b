/* Reading the statements of a function.  Each reader here takes the node that
   leads to its statement, and returns the node at which that ends.  */

#include "config.h"

#include "etm2gcda/source/syntax/statements.h"

#include "etm2gcda/source/syntax/syntax-builder.h"

enum
{
  /* In a struct targets, this stands for a node that there is not.  */
  NO_NODE = SYNTAX_EXIT_NODE
};

/* The nodes that the jumps within a loop or a switch lead to.  */
struct targets
{
  uint32_t on_break, on_continue;
  uint32_t selector; /* The innermost switch chooses its case here.  */
  uint32_t escape;   /* The hidden jumps of macros start here.  */
  bool has_default;
};

struct parser
{
  struct syntax_builder b;
  struct targets targets;
  struct string_table label_names;
  VEC (uint32_t) labels; /* The node of each of LABEL_NAMES.  */
  uint32_t any_label;    /* This leads to each label.  */
  bool has_return;
  bool has_declared; /* The latest block that was read declares a variable.  */
};

static uint32_t read_statement (struct parser *p, uint32_t in);

/* Add a statement of KIND at the current token, and return the node after it.
 */
static uint32_t
add_step (struct parser *p, enum statement_kind kind, uint32_t in)
{
  return builder_statement (&p->b, builder_add (&p->b, kind, in))->to;
}

static bool
is_at (const struct parser *p, const char *text)
{
  return token_is (&p->b.scanner.token, text);
}

static uint32_t
read_block (struct parser *p, uint32_t in)
{
  bool has_declared = false;
  builder_expect (&p->b, "{");
  while (!p->b.failed && !is_at (p, "}"))
    {
      size_t index = p->b.syntax->statements.n;
      in = read_statement (p, in);
      has_declared |= index < p->b.syntax->statements.n
                      && builder_statement (&p->b, index)->declares;
    }
  p->has_declared = has_declared;
  in = add_step (p, STATEMENT_BRACE, in);
  builder_expect (&p->b, "}");
  return in;
}

/* Read an arm of an if.  It IS_DOUBTFUL if the compiler may know the test.  */
static uint32_t
read_arm (struct parser *p, uint32_t in, bool is_doubtful)
{
  uint32_t outer = p->b.doubtful_arm;
  if (is_doubtful)
    p->b.doubtful_arm = p->b.syntax->statements.n;
  uint32_t out = read_statement (p, in);
  p->b.doubtful_arm = outer;
  return out;
}

/* Read an if, and each "else if" that follows it.  A chain of those is read in
   a loop, so that its length does not count as nesting.  */
static uint32_t
read_if (struct parser *p, uint32_t in)
{
  struct syntax_builder *b = &p->b;
  bool may_be_dead = b->may_be_dead, has_else = false, is_doubtful = false;
  uint32_t guard = b->doubtful_guard;
  uint32_t out = builder_node (b);
  do
    {
      size_t test = builder_add (b, STATEMENT_TEST, in);
      builder_statement (b, test)->is_else_if = has_else;
      scanner_next (&b->scanner);
      bool is_constexpr = !is_at (p, "(");
      if (is_constexpr)
        scanner_next (&b->scanner);
      builder_expect (b, "(");
      enum foreknowledge known = builder_foreknowledge (b);
      if (known != KNOWN_NOT)
        b->doubtful_guard = test;
      struct condition_ways ways = builder_read_condition (b, " ) ");
      builder_expect (b, ")");
      is_doubtful |= is_constexpr || ways.is_constant || known != KNOWN_NOT;
      if (is_constexpr || ways.is_constant || known == KNOWN_SURELY)
        {
          b->may_be_dead = true;
          for (size_t i = test; i < b->syntax->statements.n; i++)
            builder_statement (b, i)->may_be_dead = true;
          if (b->syntax->statements.n == test + 1)
            builder_statement (b, test)->kind = STATEMENT_OTHER;
        }
      builder_link (b, read_arm (p, ways.yes, is_doubtful), out);
      in = ways.no;
      has_else = scanner_accept (&b->scanner, "else");
    }
  while (has_else && !b->failed && is_at (p, "if"));
  builder_link (b, has_else ? read_arm (p, in, is_doubtful) : in, out);
  b->may_be_dead = may_be_dead;
  b->doubtful_guard = guard;
  return out;
}

/* Read the body of a loop.  It starts at the node IN, a trip ends at AGAIN,
   and a break leads to OUT.  */
static void
read_loop_body (struct parser *p, uint32_t in, uint32_t again, uint32_t out)
{
  struct targets outer = p->targets;
  p->targets.on_break = out;
  p->targets.on_continue = again;
  p->targets.escape = NO_NODE;
  builder_link (&p->b, read_statement (p, in), again);
  outer.has_default = p->targets.has_default;
  p->targets = outer;
}

/* Read a loop's condition up to STOPS, as a statement that the node IN leads
   to.  Link its failure to OUT, and return the node of its success.  */
static uint32_t
read_loop_test (struct parser *p, uint32_t in, uint32_t out, const char *stops)
{
  struct syntax_builder *b = &p->b;
  struct scanner ahead = b->scanner;
  bool never = token_is_in (&ahead.token, " 0 false ");
  if (never || token_is_in (&ahead.token, " 1 true "))
    scanner_next (&ahead);
  bool is_fixed = token_is_in (&ahead.token, stops);

  size_t test
      = builder_add (b, is_fixed ? STATEMENT_SILENT : STATEMENT_LOOP_TEST, in);
  struct condition_ways ways = builder_read_condition (b, stops);
  builder_statement (b, test)->may_be_dead |= ways.is_constant;
  if (!is_fixed || never)
    builder_link (b, ways.no, out);
  return is_fixed && never ? builder_node (b) : ways.yes;
}

/* Read a for or a while statement.  */
static uint32_t
read_loop (struct parser *p, uint32_t in)
{
  struct syntax_builder *b = &p->b;
  bool is_for = is_at (p, "for"), has_start = false;
  size_t first = builder_add (b, STATEMENT_TEST, in);
  scanner_next (&b->scanner);
  builder_expect (b, "(");
  struct scanner ahead = b->scanner;
  struct expression start;
  /* A for without a semicolon goes over a range.  */
  is_for &= is_for && expression_read (&start, &ahead, " ; ) ", NULL)
            && token_is (&ahead.token, ";");
  if (is_for)
    {
      has_start = builder_read (b, " ; ").n_tokens > 0;
      builder_expect (b, ";");
    }

  uint32_t head = builder_node (b), out = builder_node (b);
  builder_link (b, builder_statement (b, first)->to, head);
  uint32_t body = read_loop_test (p, head, out, " ; ) ");
  uint32_t again = builder_node (b), back = again;
  if (is_for && scanner_accept (&b->scanner, ";") && !is_at (p, ")"))
    {
      b->is_reached.items[again] = b->is_reached.items[body];
      back = add_step (p, STATEMENT_ASSIGNMENT, again);
      builder_read (b, " ) ");
    }
  builder_expect (b, ")");

  for (size_t i = first; i < b->syntax->statements.n; i++)
    builder_statement (b, i)->is_loop_head = true;
  size_t back_link = builder_link (b, back, head);
  struct statement_syntax *keyword = builder_statement (b, first);
  if (keyword[1].kind == STATEMENT_SILENT && !has_start)
    keyword->kind = STATEMENT_SILENT;
  else if (keyword[1].kind != STATEMENT_SILENT
           && keyword[1].line == keyword->line)
    keyword->back_link = 1 + back_link;
  bool has_block = is_at (p, "{");
  read_loop_body (p, body, again, out);

  /* GCC gives the jump back the place of the body's first statement, or that
     of the loop if the body has variables of its own. Test:
     programs/expect/continuation-lines.c.  */
  keyword = builder_statement (b, first);
  if (keyword->kind == STATEMENT_SILENT && has_block && p->has_declared)
    {
      keyword->counts_only_trips = true;
      keyword->back_link = 1 + back_link;
    }
  return out;
}

static uint32_t
read_do (struct parser *p, uint32_t in)
{
  struct syntax_builder *b = &p->b;
  size_t first = builder_add (b, STATEMENT_SILENT, in);
  uint32_t head = builder_node (b), again = builder_node (b),
           out = builder_node (b);
  builder_link (b, builder_statement (b, first)->to, head);
  scanner_next (&b->scanner);
  read_loop_body (p, head, again, out);

  bool is_one_line
      = b->scanner.token.line == builder_statement (b, first)->line;
  builder_expect (b, "while");
  builder_expect (b, "(");
  size_t test = b->syntax->statements.n;
  size_t back_link
      = builder_link (b, read_loop_test (p, again, out, " ) "), head);
  builder_statement (b, first)->is_loop_head = true;
  builder_statement (b, test)->is_loop_head = true;
  builder_expect (b, ")");
  if (is_one_line)
    {
      builder_statement (b, first)->kind = STATEMENT_TEST;
      builder_statement (b, first)->back_link = 1 + back_link;
    }
  return out;
}

static uint32_t
read_switch (struct parser *p, uint32_t in)
{
  struct syntax_builder *b = &p->b;
  struct targets outer = p->targets;
  uint32_t selector = add_step (p, STATEMENT_TEST, in), out = builder_node (b);
  scanner_next (&b->scanner);
  builder_expect (b, "(");
  uint32_t guard = b->doubtful_guard;
  if (builder_foreknowledge (b) != KNOWN_NOT)
    b->doubtful_guard = b->syntax->statements.n - 1;
  builder_read (b, " ) ");
  builder_expect (b, ")");

  p->targets = (struct targets){ .on_break = out,
                                 .on_continue = outer.on_continue,
                                 .selector = selector };
  builder_link (b, read_statement (p, builder_node (b)), out);
  if (!p->targets.has_default)
    builder_link (b, selector, out);
  b->doubtful_guard = guard;
  p->targets = outer;
  return out;
}

/* Read case labels that stand in a row.  gcov lists only the first.  */
static uint32_t
read_cases (struct parser *p, uint32_t in)
{
  struct syntax_builder *b = &p->b;
  if (p->targets.selector != NO_NODE)
    in = builder_join (b, in, p->targets.selector);
  size_t index = builder_add (b, STATEMENT_LABEL, in);
  uint32_t out = builder_statement (b, index)->to;
  builder_statement (b, index)->is_case = true;
  while (!b->failed && token_is_in (&b->scanner.token, " case default "))
    {
      struct expression ignored;
      p->targets.has_default |= is_at (p, "default");
      b->failed |= !expression_read (&ignored, &b->scanner, " : ", NULL);
      scanner_next (&b->scanner);
    }
  return out;
}

/* Return the node of the label NAME.  */
static uint32_t
label_node (struct parser *p, struct token name)
{
  char *text = xstrndup (name.text, name.length);
  size_t number = string_table_add (&p->label_names, text);
  free (text);
  if (number == p->labels.n)
    {
      uint32_t node = builder_node (&p->b);
      builder_link (&p->b, p->any_label, node);
      p->b.is_reached.items[node] = true;
      VEC_PUSH (&p->labels, node);
    }
  return p->labels.items[number];
}

static uint32_t
read_label (struct parser *p, uint32_t in)
{
  uint32_t node = label_node (p, p->b.scanner.token);
  builder_link (&p->b, in, node);
  uint32_t out = add_step (p, STATEMENT_LABEL, node);
  scanner_next (&p->b.scanner);
  builder_expect (&p->b, ":");
  return out;
}

static uint32_t
read_jump (struct parser *p, uint32_t in)
{
  struct syntax_builder *b = &p->b;
  struct scanner operand = b->scanner;
  scanner_next (&operand);
  const struct token *keyword = &operand.previous;
  uint32_t out = add_step (p, STATEMENT_JUMP, in), target = SYNTAX_EXIT_NODE;
  builder_statement (b, b->syntax->statements.n - 1)->is_bare_jump
      = token_is (&operand.token, ";") || token_is (keyword, "goto");
  builder_read (b, " ; ");
  builder_expect (b, ";");

  if (token_is (keyword, "break"))
    target = p->targets.on_break;
  else if (token_is (keyword, "continue"))
    target = p->targets.on_continue;
  else if (token_is (keyword, "goto"))
    target = token_is_name (&operand.token) ? label_node (p, operand.token)
                                            : p->any_label;
  p->has_return |= token_is (keyword, "return");
  builder_link (b, out, target);
  return builder_node (b);
}

static uint32_t
read_handler (struct parser *p, uint32_t in)
{
  struct syntax_builder *b = &p->b;
  uint32_t caught = builder_node (b);
  b->is_reached.items[caught] = true;
  caught = add_step (p, STATEMENT_HANDLER, caught);
  scanner_next (&b->scanner);
  builder_expect (b, "(");
  builder_read (b, " ) ");
  builder_expect (b, ")");
  return builder_join (b, in, read_block (p, caught));
}

/* Link the node FROM to wherever a macro could jump.  */
static void
add_escape (struct parser *p, uint32_t from)
{
  struct syntax_builder *b = &p->b;
  struct targets *targets = &p->targets;
  if (targets->escape == NO_NODE)
    {
      targets->escape = builder_node (b);
      builder_link (b, targets->escape, SYNTAX_EXIT_NODE);
      builder_link (b, targets->escape, p->any_label);
      if (targets->on_break != NO_NODE)
        builder_link (b, targets->escape, targets->on_break);
      if (targets->on_continue != NO_NODE)
        builder_link (b, targets->escape, targets->on_continue);
    }
  VEC_PUSH (&b->syntax->links,
            (struct syntax_link){ from, targets->escape, true });
}

/* Read the body of the macro that is statement INDEX, and that stands for the
   head of a loop.  */
static uint32_t
read_macro_loop (struct parser *p, size_t index)
{
  struct syntax_builder *b = &p->b;
  uint32_t head = builder_node (b), out = builder_node (b);
  struct statement_syntax *macro = builder_statement (b, index);
  builder_link (b, macro->from, head);
  macro->from = head;
  builder_link (b, macro->to, out);
  read_loop_body (p, macro->to, head, out);
  return out;
}

/* Read a statement that holds no other.  */
static uint32_t
read_simple (struct parser *p, uint32_t in)
{
  struct syntax_builder *b = &p->b;
  struct expression expression;
  struct scanner start = b->scanner;
  /* Only a macro that holds case labels can stand where nothing leads.  */
  bool holds_cases
      = p->targets.selector != NO_NODE && token_is_upper (&start.token)
        && (!b->is_reached.items[in] || token_has (&start.token, "case"));
  if (holds_cases)
    in = builder_join (b, in, p->targets.selector);
  size_t index = builder_add (b, STATEMENT_OTHER, in);
  b->failed |= !expression_read_statement (&expression, &b->scanner,
                                           &b->syntax->notes);
  struct statement_syntax *statement = builder_statement (b, index);
  builder_describe (b, &expression);
  builder_note_variables (b, start);
  if (!expression.is_static && expression.assigns)
    statement->kind = STATEMENT_ASSIGNMENT;
  else if (!expression.is_static && expression.callee.length)
    statement->kind = STATEMENT_CALL;
  statement->declares = expression.declares;
  /* The line of a declaration's name has no code if its value starts on the
     next.  */
  if (token_has (&expression.first, "static_assert")
      || (expression.declares
          && source_text_last (source_text_at (start.text, statement->line, 0))
                 == '='))
    statement->kind = STATEMENT_OTHER;
  if (token_is_in (&b->scanner.token, " case default ")
      && (token_has (&expression.first, "fall")
          || token_is (&expression.first, "__attribute__")))
    statement->kind = STATEMENT_FALLTHROUGH;
  if (!expression.is_bare_call || statement->kind == STATEMENT_FALLTHROUGH)
    return statement->to;

  statement->may_be_macro = true;
  statement->callee = expression.first;
  if (holds_cases)
    builder_link (b, statement->to, p->targets.on_break);
  if (!token_is (&b->scanner.previous, ";")
      && !token_is_in (&b->scanner.token, " } case default else ")
      && (is_at (p, "{") || b->scanner.token.column > statement->column))
    return read_macro_loop (p, index);
  if (token_is_in (&expression.first,
                   " abort exit _exit _Exit longjmp"
                   " __builtin_trap __builtin_unreachable "))
    {
      builder_link (b, statement->to, SYNTAX_EXIT_NODE);
      return builder_node (b);
    }
  add_escape (p, statement->to);
  return statement->to;
}

/* Pass the labels, and whatever else only introduces a statement.  */
static uint32_t
read_prefixes (struct parser *p, uint32_t in)
{
  struct scanner *scanner = &p->b.scanner;
  while (!p->b.failed)
    {
      struct scanner ahead = *scanner;
      scanner_next (&ahead);
      if (token_is_in (&scanner->token, " case default "))
        in = read_cases (p, in);
      else if (token_is_name (&scanner->token) && token_is (&ahead.token, ":"))
        in = read_label (p, in);
      else if (token_is_in (&scanner->token, " try __try "))
        *scanner = ahead;
      else if (is_at (p, "[") && token_is (&ahead.token, "["))
        {
          /* This is [[fallthrough]], or another attribute.  */
          struct expression ignored;
          in = add_step (p, STATEMENT_FALLTHROUGH, in);
          p->b.failed |= !expression_read (&ignored, &ahead, " ] ", NULL);
          scanner_next (&ahead);
          *scanner = ahead;
        }
      else
        break;
    }
  return in;
}

static uint32_t
read_by_keyword (struct parser *p, uint32_t in)
{
  const struct token *token = &p->b.scanner.token;
  if (is_at (p, "{"))
    return read_block (p, in);
  if (is_at (p, "if"))
    return read_if (p, in);
  if (token_is_in (token, " for while "))
    return read_loop (p, in);
  if (is_at (p, "do"))
    return read_do (p, in);
  if (is_at (p, "switch"))
    return read_switch (p, in);
  if (token_is_in (token, " break continue goto return throw "))
    return read_jump (p, in);
  if (token_is_in (token, " catch __catch "))
    return read_handler (p, in);
  if (is_at (p, "}") || scanner_accept (&p->b.scanner, ";"))
    return in;
  return read_simple (p, in);
}

static uint32_t
read_statement (struct parser *p, uint32_t in)
{
  p->b.failed |= p->b.depth == SYNTAX_NESTING_MAX || is_at (p, "else");
  if (p->b.failed)
    return in;
  p->b.depth++;
  uint32_t out = read_by_keyword (p, read_prefixes (p, in));
  p->b.depth--;
  return out;
}

static void
read_function (struct parser *p)
{
  struct syntax_builder *b = &p->b;
  struct function_syntax *syntax = b->syntax;
  uint32_t exit = builder_node (b);
  b->is_reached.items[exit] = true;
  p->any_label = builder_node (b);
  uint32_t start = add_step (p, STATEMENT_HEAD, exit);
  builder_note_template (b);
  struct scanner head = b->scanner;
  b->failed = !expression_read_head (&b->scanner, &syntax->notes);
  if (b->failed)
    return;

  builder_note_variables (b, head);
  syntax->body_line = b->scanner.token.line;
  builder_link (b, read_block (p, start), exit);

  /* GCC gives the closing brace a line only if no return statement does its
     work.  */
  struct statement_syntax *end
      = builder_statement (b, syntax->statements.n - 1);
  if (end->is_reached && !p->has_return)
    end->kind = STATEMENT_END;
  syntax->end_line = end->line;
  syntax->end_column = end->column;

  /* Until now a back link was 1 + its index among the links.  */
  for (size_t i = 0; i < syntax->statements.n; i++)
    if (builder_statement (b, i)->back_link != SYNTAX_HEAD)
      builder_statement (b, i)->back_link += syntax->statements.n - 1;
  function_syntax_seal (syntax, b->is_reached.items);
}

struct function_syntax *
statements_read (struct scanner scanner)
{
  struct function_syntax *syntax = xcalloc (1, sizeof *syntax);
  syntax->file = scanner.file;
  struct parser p = { .b = { .syntax = syntax, .scanner = scanner } };
  read_function (&p);
  VEC_FINI (&p.b.is_reached);
  VEC_FINI (&p.labels);
  u64_map_fini (&p.b.variables);
  u64_map_fini (&p.b.template_parameters);
  string_table_fini (&p.label_names);
  if (!p.b.failed)
    return syntax;
  function_syntax_free (syntax);
  return NULL;
}
