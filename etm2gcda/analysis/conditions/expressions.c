/* The full expressions of a C or C++ source file.  The machine code of
   "if (a) if (b)" is that of "if (a && b)", so only the text tells which
   branches belong to one decision.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/expressions.h"

/* The operands that && and || have joined so far, between two brackets of a
   call or an index.  Plain parentheses do not part a decision.  */
struct operands
{
  unsigned n_brackets; /* This many brackets are open outside them.  */
  unsigned n_operators;
  uint32_t line; /* The first of them begins here; 0 if none has begun.  */
};

struct reader
{
  struct expressions *file;
  int depth;
  unsigned n_brackets; /* This many ( and [ are open in the expression.  */
  /* The reader is in the head of this kind of statement, or else this is
     EXPRESSION_PLAIN.  */
  enum expression_kind head;
  /* The current expression is a decision even without an operator; or it will
     be one after this many more semicolons of a "for".  */
  bool is_condition;
  unsigned n_semicolons_due;
  int n_choices;     /* This many ? in it have had no colon.  */
  bool has_variable; /* It has a name, so it is no constant such as (1).  */
  bool has_ended;    /* The next token begins another expression.  */
  bool follows_name; /* The latest token was a name that can be called.  */
  VEC (struct operands) nest; /* The innermost are last.  It is not empty.  */
};

static struct operands *
innermost (struct reader *reader)
{
  return &reader->nest.items[reader->nest.n - 1];
}

/* End the innermost operands.  IS_TESTED says that their value decides which
   code runs, so that even one of them is a decision.  */
static void
end_operands (struct reader *reader, bool is_tested)
{
  struct operands *operands = innermost (reader);
  if (operands->line && (operands->n_operators || is_tested))
    VEC_PUSH (&reader->file->decisions,
              (struct written_decision){ operands->line,
                                         operands->n_operators + 1 });
  operands->n_operators = operands->line = 0;
}

static void
end_expression (struct reader *reader)
{
  for (; reader->nest.n > 1; reader->nest.n--)
    end_operands (reader, false);
  end_operands (reader, reader->is_condition && reader->has_variable);
  reader->is_condition = reader->has_variable = false;
  reader->n_choices = 0;
  reader->has_ended = true;
}

/* End the expression, and the head of a statement if it is in one.  */
static void
end_head (struct reader *reader)
{
  end_expression (reader);
  reader->head = EXPRESSION_PLAIN;
  reader->n_brackets = reader->n_semicolons_due = 0;
}

static void
begin_expression (struct reader *reader, uint64_t place, bool is_else)
{
  VEC_PUSH (&reader->file->all, (struct expression){ place, reader->head,
                                                     reader->depth, is_else });
  reader->has_ended = false;
}

/* If the word at CODE, which lies at PLACE, is a statement's keyword, take it
   and return true.  */
static bool
take_keyword (struct reader *reader, const char *code, uint64_t place)
{
  bool is_for = source_text_starts (code, "for");
  bool is_else = source_text_starts (code, "else");
  enum expression_kind kind
      = source_text_starts (code, "if")                ? EXPRESSION_IF
        : is_for || source_text_starts (code, "while") ? EXPRESSION_LOOP
        : source_text_starts (code, "switch")          ? EXPRESSION_SWITCH
                                                       : EXPRESSION_PLAIN;
  if (kind == EXPRESSION_PLAIN && !is_else && !source_text_starts (code, "do"))
    return false;

  /* Each part of an #if may begin the condition that follows the #endif.  */
  bool begins_again = kind != EXPRESSION_PLAIN && kind == reader->head;
  end_head (reader);
  reader->head = kind;
  reader->is_condition
      = kind == EXPRESSION_IF || (kind == EXPRESSION_LOOP && !is_for);
  reader->n_semicolons_due = is_for;
  if (!begins_again)
    begin_expression (reader, place, is_else);
  reader->has_ended = kind == EXPRESSION_PLAIN;
  return true;
}

static void
take_closing_bracket (struct reader *reader)
{
  if (reader->n_brackets == 0)
    return;
  reader->n_brackets--;
  if (reader->nest.n > 1
      && innermost (reader)->n_brackets == reader->n_brackets)
    {
      end_operands (reader, false);
      reader->nest.n--;
    }
  if (reader->n_brackets == 0 && reader->head != EXPRESSION_PLAIN)
    end_head (reader);
}

static void
take_semicolon (struct reader *reader)
{
  if (reader->head == EXPRESSION_PLAIN)
    {
      end_head (reader);
      return;
    }
  /* What follows the semicolon of C++'s "if (int x = f (); x)" is tested.  */
  reader->is_condition &= reader->head != EXPRESSION_IF;
  end_expression (reader);
  reader->is_condition
      = reader->n_semicolons_due || reader->head == EXPRESSION_IF;
  reader->n_semicolons_due = 0;
}

/* Take the punctuation at CODE, which follows the character BEFORE, and return
   its length.  */
static size_t
take_punctuation (struct reader *reader, const char *code, char before)
{
  bool is_doubled = code[1] == code[0];
  switch (*code)
    {
    case '(':
    case '[':
      if (reader->follows_name || *code == '[')
        VEC_PUSH (&reader->nest,
                  (struct operands){ .n_brackets = reader->n_brackets });
      reader->n_brackets++;
      return 1;
    case ')':
    case ']':
      take_closing_bracket (reader);
      return 1;
    case ';':
      take_semicolon (reader);
      return 1;
    case '&':
    case '|':
      /* "T&& x" declares a reference, whereas "a&&b" is a decision.  */
      if (is_doubled
          && !(*code == '&' && before != ' ' && before != ')'
               && strchr (" ,).>", code[2])))
        innermost (reader)->n_operators++;
      return 1 + is_doubled;
    case ':':
    case ',':
    case '?':
      if (is_doubled)
        return 2;
      end_operands (reader, *code == '?');
      /* A colon that belongs to no ?: ends a label.  */
      if (*code == ':' && reader->n_choices == 0 && reader->n_brackets == 0)
        end_expression (reader);
      else if (*code != ',')
        reader->n_choices += *code == '?' ? 1 : -(reader->n_choices > 0);
      return 1;
    default:
      return 1;
    }
}

/* Take the token at CODE, on LINE, and return its length.  */
static size_t
take_token (struct reader *reader, const char *code, uint32_t line)
{
  uint32_t column = source_text_column (reader->file->text, line, code);
  uint64_t place = text_place (line, column);
  size_t length = 0;
  while (source_text_is_word_character (code[length]))
    length++;

  bool is_name = false;
  if (*code == '{' || *code == '}')
    {
      end_head (reader);
      reader->depth += *code == '{' ? 1 : -1;
      begin_expression (reader, place, false);
      reader->has_ended = true;
      length = 1;
    }
  else if (length == 0 || !take_keyword (reader, code, place))
    {
      /* The last argument of a macro may end with a semicolon.  */
      if (reader->has_ended && *code != ')')
        begin_expression (reader, place, false);
      if (length && !innermost (reader)->line)
        innermost (reader)->line = line;
      is_name = length && !isdigit ((unsigned char)*code)
                && !source_text_starts (code, "return")
                && !source_text_starts (code, "true")
                && !source_text_starts (code, "false");
      reader->has_variable |= is_name;
      if (length == 0)
        length = take_punctuation (reader, code, column > 1 ? code[-1] : ' ');
    }
  reader->follows_name = is_name;
  return length;
}

static int
compare_decisions (const void *left, const void *right)
{
  const struct written_decision *a = left, *b = right;
  return a->line != b->line ? COMPARE (a->line, b->line)
                            : COMPARE (a->n_terms, b->n_terms);
}

static struct expressions *
read_expressions (const struct source_text *text)
{
  struct expressions *file = xcalloc (1, sizeof *file);
  struct reader reader = { .file = file };
  file->text = text;
  VEC_PUSH (&reader.nest, (struct operands){ 0 });
  begin_expression (&reader, 0, false);
  for (uint32_t line = 1; line <= source_text_lines (text); line++)
    for (const char *code = source_text_at (text, line, 1);
         *code && *code != '#';)
      code += isspace ((unsigned char)*code)
                  ? 1
                  : take_token (&reader, code, line);
  VEC_FINI (&reader.nest);
  VEC_SORT (&file->decisions, compare_decisions);
  return file;
}

void
expression_files_fini (struct expression_files *files)
{
  for (size_t i = 0; i < files->all.n; i++)
    {
      VEC_FINI (&files->all.items[i]->all);
      VEC_FINI (&files->all.items[i]->decisions);
      free (files->all.items[i]);
    }
  VEC_FINI (&files->all);
  index_map_fini (&files->index_of);
  source_texts_fini (&files->texts);
}

const struct expressions *
expression_files_get (struct expression_files *files, const char *path)
{
  const struct source_text *text = source_texts_get (&files->texts, path);
  if (!text)
    return NULL;
  size_t index
      = index_map_intern (&files->index_of, pointer_key (text), files->all.n);
  if (index == files->all.n)
    VEC_PUSH (&files->all, read_expressions (text));
  return files->all.items[index];
}

const struct expression *
expressions_at (const struct expressions *file, uint64_t place)
{
  return &file->all
              .items[count_up_to (VEC_KEYS (&file->all, place), place) - 1];
}

const char *
expressions_text (const struct expressions *file,
                  const struct expression *expression)
{
  return source_text_at (file->text, (uint32_t)(expression->place >> 32),
                         (uint32_t)expression->place);
}

bool
expressions_else_precedes (const struct expressions *file,
                           const struct expression *condition, uint64_t place)
{
  for (const struct expression *next = condition + 1;
       next < file->all.items + file->all.n && next->place <= place; next++)
    if (next->depth == condition->depth
        && (next->is_else || next->kind == EXPRESSION_IF))
      return next->is_else;
  return false;
}
