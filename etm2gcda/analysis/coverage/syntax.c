/* The outline of a function.  Each reader of a statement here takes the flow
   that reaches it, and returns the flow that comes out at its end.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/syntax.h"

#include <string.h>

#include "etm2gcda/source/syntax/expression.h"

enum
{
  NESTING_MAX = 1000
};

/* How many ways of each kind, out of or into a statement, have been read.  */
struct exits
{
  size_t leaps; /* Returns, gotos, throws and labels.  */
  size_t breaks, continues, cases;
  size_t macros; /* Each may hide any of those.  */
};

/* The innermost loop or switch.  */
struct frame
{
  uint32_t breaks, continues;
  uint32_t selector; /* The flow of the switch.  */
  uint32_t chosen;   /* The sum of what that sends to its labels.  */
  bool has_default;
};

struct label
{
  struct token name;
  uint32_t gotos, arrivals; /* As the gotos add up, and as the label has it. */
};

struct parser
{
  struct outline *outline;
  struct scanner scanner;
  struct exits exits;
  struct frame frame;
  VEC (struct label) labels;
  uint32_t ceiling, stretch;
  unsigned depth;
  bool may_be_dead, has_return, failed;
};

static uint32_t read_statement (struct parser *p, uint32_t in);

static uint32_t
new_flow (struct parser *p)
{
  return p->outline->rules.n_flows++;
}

static void
tie (struct parser *p, uint32_t a, uint32_t b, bool is_sure)
{
  VEC_PUSH (&p->outline->rules.ties,
            (struct balance_tie){ { a, b }, is_sure });
}

static void
add_sum (struct parser *p, uint32_t total, uint32_t a, uint32_t b)
{
  VEC_PUSH (&p->outline->rules.sums, (struct balance_sum){ total, { a, b } });
}

static uint32_t
join (struct parser *p, uint32_t a, uint32_t b)
{
  p->stretch++;
  if (a == FLOW_ZERO || b == FLOW_ZERO)
    return a == FLOW_ZERO ? b : a;
  uint32_t total = new_flow (p);
  add_sum (p, total, a, b);
  return total;
}

/* Tie OUT to IN, if nothing has left or entered the statement between them
   since the exits were as BEFORE.  */
static void
tie_if_closed (struct parser *p, uint32_t in, uint32_t out,
               const struct exits *before)
{
  if (p->exits.leaps == before->leaps && p->exits.breaks == before->breaks
      && p->exits.continues == before->continues
      && p->exits.cases == before->cases && out != FLOW_ZERO)
    tie (p, in, out, p->exits.macros == before->macros);
}

/* Add a point of KIND at the current token, and return its index.  */
static size_t
add_point (struct parser *p, enum point_kind kind, uint32_t flow)
{
  VEC_PUSH (&p->outline->points, (struct point){
                                     .kind = kind,
                                     .line = p->scanner.token.line,
                                     .column = p->scanner.token.column,
                                     .flow = flow,
                                     .ceiling = p->ceiling,
                                     .stretch = p->stretch,
                                     .may_be_dead = p->may_be_dead,
                                 });
  return p->outline->points.n - 1;
}

static struct point *
point_at (const struct parser *p, size_t index)
{
  return &p->outline->points.items[index];
}

static void
expect (struct parser *p, const char *text)
{
  p->failed |= !scanner_accept (&p->scanner, text);
}

/* Read into *PHRASE the rest of point INDEX, up to one of STOPS.  */
static void
read_phrase (struct parser *p, size_t index, struct phrase *phrase,
             const char *stops)
{
  p->failed |= !phrase_read (phrase, &p->scanner, stops);
  point_at (p, index)->has_choice = phrase->has_choice;
}

/* Read a keyword and its condition, as a point that IN reaches.  Return
   whether the condition looks constant.  */
static bool
read_test (struct parser *p, uint32_t in)
{
  struct phrase phrase;
  size_t index = add_point (p, POINT_STATEMENT, in);
  scanner_next (&p->scanner);
  bool is_constexpr = !token_is (&p->scanner.token, "(");
  if (is_constexpr)
    scanner_next (&p->scanner);
  expect (p, "(");
  read_phrase (p, index, &phrase, " ) ");
  expect (p, ")");
  if (is_constexpr || phrase.is_constant)
    point_at (p, index)->kind = POINT_OTHER;
  return is_constexpr || phrase.is_constant;
}

static uint32_t
read_block (struct parser *p, uint32_t in)
{
  uint32_t flow = in;
  expect (p, "{");
  while (!p->failed && !token_is (&p->scanner.token, "}"))
    flow = read_statement (p, flow);
  add_point (p, POINT_BRACE, in);
  expect (p, "}");
  return flow;
}

static uint32_t
read_if (struct parser *p, uint32_t in)
{
  struct exits before = p->exits;
  uint32_t ceiling = p->ceiling, yes = new_flow (p), no = new_flow (p);
  bool may_be_dead = p->may_be_dead;
  add_sum (p, in, yes, no);
  p->may_be_dead |= read_test (p, in);
  p->ceiling = in;

  yes = read_statement (p, yes);
  if (scanner_accept (&p->scanner, "else"))
    no = read_statement (p, no);
  p->ceiling = ceiling;
  p->may_be_dead = may_be_dead;
  uint32_t out = join (p, yes, no);
  tie_if_closed (p, in, out, &before);
  return out;
}

/* Read the body of a loop, which BODY enters and AGAIN leaves for another
   trip.  Return the flow of its breaks.  */
static uint32_t
read_loop_body (struct parser *p, uint32_t body, uint32_t again)
{
  struct frame outer = p->frame;
  struct exits before = p->exits;
  uint32_t ceiling = p->ceiling;
  p->frame.breaks = p->frame.continues = p->ceiling = FLOW_ZERO;
  uint32_t end = read_statement (p, body);
  uint32_t breaks = p->frame.breaks;
  tie (p, again, join (p, end, p->frame.continues), true);

  p->exits.continues = before.continues;
  tie_if_closed (p, body, again, &before);
  p->exits.breaks = before.breaks;
  p->frame.breaks = outer.breaks;
  p->frame.continues = outer.continues;
  p->ceiling = ceiling;
  return breaks;
}

/* Read a loop's condition up to STOPS, as a point that FLOW reaches.  Return
   the flow that fails it, and tie PASSED to the rest.  */
static uint32_t
read_loop_test (struct parser *p, uint32_t flow, uint32_t passed,
                const char *stops)
{
  struct phrase phrase;
  size_t index = add_point (p, POINT_LOOP_TEST, flow);
  point_at (p, index)->ceiling = FLOW_ZERO;
  read_phrase (p, index, &phrase, stops);
  bool is_plain = phrase.n_tokens <= 1;
  bool never = is_plain && token_is_in (&phrase.first, " 0 false ");
  if (never || phrase.n_tokens == 0
      || (is_plain && token_is_in (&phrase.first, " 1 true ")))
    {
      point_at (p, index)->kind = POINT_SILENT;
      tie (p, passed, never ? FLOW_ZERO : flow, true);
      return never ? flow : FLOW_ZERO;
    }
  uint32_t failed = new_flow (p);
  add_sum (p, flow, passed, failed);
  return failed;
}

/* Read a for or a while statement.  */
static uint32_t
read_loop (struct parser *p, uint32_t in)
{
  struct exits before = p->exits;
  struct phrase phrase = { 0 };
  bool is_for = token_is (&p->scanner.token, "for");
  size_t first = add_point (p, POINT_STATEMENT, in);
  scanner_next (&p->scanner);
  expect (p, "(");
  if (is_for)
    {
      struct scanner start = p->scanner;
      read_phrase (p, first, &phrase, " ; ) ");
      is_for = scanner_accept (&p->scanner, ";");
      if (!is_for) /* It goes over a range.  */
        p->scanner = start;
    }

  uint32_t body = new_flow (p), again = new_flow (p),
           head = join (p, in, again);
  uint32_t out = read_loop_test (p, head, body, " ; ) ");
  bool is_endless = point_at (p, first + 1)->kind == POINT_SILENT;
  if (is_endless && phrase.n_tokens == 0)
    point_at (p, first)->kind = POINT_SILENT;
  if (!is_endless
      && point_at (p, first)->line == point_at (p, first + 1)->line)
    point_at (p, first)->trips = again;
  if (is_for && scanner_accept (&p->scanner, ";")
      && !token_is (&p->scanner.token, ")"))
    {
      size_t step = add_point (p, POINT_STATEMENT, again);
      point_at (p, step)->ceiling = FLOW_ZERO;
      read_phrase (p, step, &phrase, " ) ");
    }
  expect (p, ")");

  out = join (p, out, read_loop_body (p, body, again));
  tie_if_closed (p, in, out, &before);
  return out;
}

static uint32_t
read_do (struct parser *p, uint32_t in)
{
  struct exits before = p->exits;
  uint32_t again = new_flow (p), tested = new_flow (p);
  size_t first = add_point (p, POINT_SILENT, in);
  scanner_next (&p->scanner);
  uint32_t breaks = read_loop_body (p, join (p, in, again), tested);
  if (p->scanner.token.line == point_at (p, first)->line)
    {
      point_at (p, first)->kind = POINT_STATEMENT;
      point_at (p, first)->trips = again;
    }
  expect (p, "while");
  expect (p, "(");
  uint32_t out = join (p, read_loop_test (p, tested, again, " ) "), breaks);
  expect (p, ")");
  tie_if_closed (p, in, out, &before);
  return out;
}

static uint32_t
read_switch (struct parser *p, uint32_t in)
{
  struct exits before = p->exits;
  struct frame outer = p->frame;
  uint32_t ceiling = p->ceiling;
  read_test (p, in);
  p->frame = (struct frame){ .continues = outer.continues, .selector = in };
  p->ceiling = in;
  uint32_t out = read_statement (p, FLOW_ZERO);
  out = join (p, out, p->frame.breaks);

  uint32_t unmatched = p->frame.has_default ? FLOW_ZERO : new_flow (p);
  add_sum (p, in, p->frame.chosen, unmatched);
  out = join (p, out, unmatched);
  outer.continues = p->frame.continues;
  p->frame = outer;
  p->ceiling = ceiling;
  p->exits.breaks = before.breaks;
  p->exits.cases = before.cases;
  tie_if_closed (p, in, out, &before);
  return out;
}

/* Of several case labels in a row, gcov has only the first.  */
static uint32_t
read_cases (struct parser *p, uint32_t in)
{
  uint32_t chosen = new_flow (p), out = join (p, in, chosen);
  p->frame.chosen = join (p, p->frame.chosen, chosen);
  p->exits.cases++;
  add_point (p, POINT_LABEL, out);
  while (!p->failed && token_is_in (&p->scanner.token, " case default "))
    {
      struct phrase ignored;
      p->frame.has_default |= token_is (&p->scanner.token, "default");
      p->failed |= !phrase_read (&ignored, &p->scanner, " : ");
      scanner_next (&p->scanner);
    }
  return out;
}

static struct label *
label_named (struct parser *p, struct token name)
{
  for (size_t i = 0; i < p->labels.n; i++)
    if (p->labels.items[i].name.length == name.length
        && memcmp (p->labels.items[i].name.text, name.text, name.length) == 0)
      return &p->labels.items[i];
  VEC_PUSH (&p->labels, (struct label){ name, FLOW_ZERO, new_flow (p) });
  return &p->labels.items[p->labels.n - 1];
}

static uint32_t
read_label (struct parser *p, uint32_t in)
{
  uint32_t out = join (p, in, label_named (p, p->scanner.token)->arrivals);
  p->exits.leaps++;
  p->ceiling = FLOW_ZERO;
  add_point (p, POINT_LABEL, out);
  scanner_next (&p->scanner);
  expect (p, ":");
  return out;
}

static uint32_t
read_jump (struct parser *p, uint32_t in)
{
  struct phrase phrase;
  struct token keyword = p->scanner.token;
  size_t index = add_point (p, POINT_JUMP, in);
  scanner_next (&p->scanner);
  read_phrase (p, index, &phrase, " ; ");
  expect (p, ";");

  if (token_is (&keyword, "break"))
    {
      p->frame.breaks = join (p, p->frame.breaks, in);
      p->exits.breaks++;
    }
  else if (token_is (&keyword, "continue"))
    {
      p->frame.continues = join (p, p->frame.continues, in);
      p->exits.continues++;
    }
  else
    p->exits.leaps++;
  if (token_is (&keyword, "goto"))
    {
      struct label *label = label_named (p, phrase.first);
      label->gotos = join (p, label->gotos, in);
    }
  p->has_return |= token_is (&keyword, "return");
  return FLOW_ZERO;
}

static uint32_t
read_handler (struct parser *p, uint32_t in)
{
  uint32_t caught = new_flow (p);
  p->exits.leaps++;
  if (token_is_in (&p->scanner.token, " catch __catch "))
    read_test (p, caught);
  return join (p, in, read_block (p, caught));
}

/* Read a statement that holds no other, or a macro that stands before a block
   as the head of a loop would.  */
static uint32_t
read_simple (struct parser *p, uint32_t in)
{
  struct phrase phrase;
  size_t index = add_point (p, POINT_OTHER, in);
  p->failed |= !phrase_read_statement (&phrase, &p->scanner);
  struct point *point = point_at (p, index);
  point->has_choice = phrase.has_choice;
  point->is_macro = phrase.is_macro;
  point->callee = phrase.callee;
  if (!phrase.is_static && phrase.assigns)
    point->kind = POINT_STATEMENT;
  else if (!phrase.is_static && phrase.callee.length)
    point->kind = POINT_CALL;
  if (!phrase.is_macro)
    return in;

  uint32_t out = new_flow (p);
  p->exits.macros++;
  if (phrase.jumps)
    p->exits.leaps++;
  else
    tie (p, in, out, false);
  if (!token_is (&p->scanner.previous, ";")
      && token_is (&p->scanner.token, "{"))
    read_loop_body (p, new_flow (p), new_flow (p));
  return out;
}

static uint32_t
read_by_keyword (struct parser *p, uint32_t in)
{
  const struct token *token = &p->scanner.token;
  struct scanner ahead = p->scanner;
  scanner_next (&ahead);
  if (token_is (token, "{"))
    return read_block (p, in);
  if (token_is (token, "if"))
    return read_if (p, in);
  if (token_is_in (token, " for while "))
    return read_loop (p, in);
  if (token_is (token, "do"))
    return read_do (p, in);
  if (token_is (token, "switch"))
    return read_switch (p, in);
  if (token_is_in (token, " break continue goto return throw "))
    return read_jump (p, in);
  if (token_is_in (token, " catch __catch "))
    return read_handler (p, in);
  if (token_is_in (token, " case default "))
    in = read_cases (p, in);
  else if (token_is_name (token) && token_is (&ahead.token, ":"))
    in = read_label (p, in);
  else if (token_is_in (token, " try __try "))
    scanner_next (&p->scanner);
  else if (scanner_accept (&p->scanner, ";"))
    return in;
  else
    return read_simple (p, in);
  return token_is (token, "}") ? in : read_statement (p, in);
}

static uint32_t
read_statement (struct parser *p, uint32_t in)
{
  p->failed |= p->depth == NESTING_MAX || token_is (&p->scanner.token, "else");
  if (p->failed)
    return in;
  p->depth++;
  uint32_t out = read_by_keyword (p, in);
  p->depth--;
  return out;
}

bool
outline_read (struct outline *outline, struct scanner scanner)
{
  *outline = (struct outline){ .file = scanner.file,
                               .rules.n_flows = FLOW_ENTRY + 1 };
  struct parser p = { .outline = outline, .scanner = scanner };
  add_point (&p, POINT_HEAD, FLOW_ENTRY);
  if (!phrase_read_head (&p.scanner))
    return false;

  outline->body_line = p.scanner.token.line;

  /* GCC gives the closing brace a line only if no return statement does its
       work.  */
  uint32_t out = read_block (&p, FLOW_ENTRY);
  struct point *end = point_at (&p, outline->points.n - 1);
  if (out != FLOW_ZERO && !p.has_return)
    {
      end->kind = POINT_END;
      end->flow = out;
    }
  outline->end_line = end->line;
  outline->end_column = end->column;

  for (size_t i = 0; i < p.labels.n; i++)
    tie (&p, p.labels.items[i].gotos, p.labels.items[i].arrivals, false);
  VEC_FINI (&p.labels);
  return !p.failed;
}

void
outline_fini (struct outline *outline)
{
  VEC_FINI (&outline->points);
  VEC_FINI (&outline->rules.sums);
  VEC_FINI (&outline->rules.ties);
}

size_t
outline_find (const struct outline *outline, uint32_t line, uint32_t column)
{
  const struct point *points = outline->points.items;
  if (line > outline->end_line
      || (line == outline->end_line && column > outline->end_column))
    return SIZE_MAX;

  size_t low = 0, high = outline->points.n;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (points[middle].line < line
          || (points[middle].line == line && points[middle].column <= column))
        low = middle + 1;
      else
        high = middle;
    }
  if (column == 0 && low < outline->points.n && points[low].line == line)
    return low;
  return low - 1;
}
