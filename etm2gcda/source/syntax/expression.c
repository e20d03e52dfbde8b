/* The parts of a function that its outline does not look into.  */

#include "config.h"

#include "etm2gcda/source/syntax/expression.h"

#include <string.h>

static void
start_phrase (struct phrase *phrase, const struct scanner *scanner)
{
  *phrase = (struct phrase){ .first = scanner->token,
                             .callee = { .text = "" },
                             .is_constant = true };
  phrase->is_static = token_is_in (
      &phrase->first, " constexpr enum extern static static_assert"
                      " typedef using _Static_assert ");
}

/* Take the current token into PHRASE, and pass it.  *DEPTH counts the open
   brackets.  Return false if the token is none, or closes one too many.  */
static bool
take_token (struct phrase *phrase, struct scanner *scanner, unsigned *depth)
{
  const struct token *token = &scanner->token;
  if (token->length == 0)
    return false;
  if (token_is (token, "(") && !phrase->callee.length
      && token_is_name (&scanner->previous) && phrase->n_tokens > 0)
    {
      phrase->callee = scanner->previous;
      phrase->is_macro
          = phrase->n_tokens == 1 && token_is_upper (&phrase->first);
    }

  char first = token->text[0];
  if (first == '(' || first == '[' || first == '{')
    ++*depth;
  else if ((first == ')' || first == ']' || first == '}') && (*depth)-- == 0)
    return false;
  phrase->has_choice |= token_is (token, "&&") || token_is (token, "||")
                        || token_is (token, "?") || token_is (token, "and")
                        || token_is (token, "or");
  if (*depth > 0)
    phrase->jumps |= token_is (token, "break") || token_is (token, "continue")
                     || token_is (token, "goto") || token_is (token, "return");
  else
    phrase->assigns |= token_is (token, "=") || token_is (token, "++")
                       || token_is (token, "--");
  phrase->n_tokens++;
  scanner_next (scanner);
  return true;
}

bool
phrase_read (struct phrase *phrase, struct scanner *scanner, const char *stops)
{
  start_phrase (phrase, scanner);
  bool has_variable = false, has_constant = false;
  for (unsigned depth = 0; depth > 0 || !token_is_in (&scanner->token, stops);)
    {
      const struct token *token = &scanner->token;
      has_constant |= token_is (token, "sizeof")
                      || (token_is (&scanner->previous, "::")
                          && token_is_in (token, " value __value "));
      has_variable
          |= !token_is_upper (token) && !token_is_in (token, " true false ");
      if (!take_token (phrase, scanner, &depth))
        return false;
    }
  phrase->is_constant = has_constant || !has_variable;
  return true;
}

bool
phrase_read_statement (struct phrase *phrase, struct scanner *scanner)
{
  start_phrase (phrase, scanner);
  bool is_bare_call = true; /* So far, a name and what it has in brackets.  */
  for (unsigned depth = 0; depth > 0 || !scanner_accept (scanner, ";");)
    {
      const struct token *token = &scanner->token;
      if (depth == 0 && phrase->n_tokens > 0)
        {
          /* A brace was misread, and this was the next function.  */
          if (token_is (&scanner->previous, "}")
              && scanner->previous.column == 1)
            return false;
          bool may_end = token_is (&scanner->previous, ")")
                         || (token_is_upper (&phrase->first)
                             && token->line > phrase->first.line);
          if (is_bare_call && may_end
              && (token_is_name (token) || token_is_in (token, " { } "))
              && !token_is_in (&phrase->first,
                               " __attribute__ __typeof__ alignas decltype"
                               " typeof "))
            return phrase->is_macro = true;
          is_bare_call &= phrase->n_tokens == 1 && token_is (token, "(");
        }
      else if (phrase->n_tokens == 0)
        is_bare_call = token_is_name (token);
      if (!take_token (phrase, scanner, &depth))
        return false;
    }
  return true;
}

bool
phrase_read_head (struct scanner *scanner)
{
  /* The place of a lambda is its closing bracket.  */
  scanner_accept (scanner, "]");
  for (bool has_initialisers = false;;)
    {
      struct phrase ignored;
      if (!phrase_read (&ignored, scanner, " { ; : ")
          || token_is (&scanner->token, ";"))
        return false;
      if (scanner_accept (scanner, ":"))
        {
          has_initialisers = true;
          continue;
        }
      if (!has_initialisers
          || !(token_is_name (&scanner->previous)
               || token_is (&scanner->previous, ">")))
        return true;

      /* These braces initialise a member.  */
      scanner_next (scanner);
      if (!phrase_read (&ignored, scanner, " } "))
        return false;
      scanner_next (scanner);
    }
}
