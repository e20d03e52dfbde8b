/* Finding the functions that a source file defines.  */

#include "config.h"

#include "etm2gcda/source/syntax/definitions.h"

#include "etm2gcda/source/syntax/expression.h"

/* What the tokens of a declaration have shown so far.  */
struct declaration
{
  struct text_definition definition; /* Its name is empty until one is seen. */
  bool is_scope;    /* It opens a namespace, or an extern "C".  */
  bool is_left_out; /* It is a template, an operator or an object.  */
};

/* Pass the current token of SCANNER, an opening bracket, and all up to and
   with the CLOSER that matches it.  */
static bool
pass_brackets (struct scanner *scanner, const char *closer)
{
  struct expression ignored;
  scanner_next (scanner);
  bool ok = expression_read (&ignored, scanner, closer, NULL);
  scanner_next (scanner);
  return ok;
}

/* Return whether TOKEN is "inline", or a macro such as ALWAYS_INLINE.  */
static bool
means_inline (const struct token *token)
{
  return token_has (token, "inline") && !token_has (token, "noinline")
         && !token_has (token, "no_inline");
}

/* Read *DECLARATION up to a semicolon or a brace.  */
static bool
read_declaration (struct declaration *declaration, struct scanner *scanner)
{
  const struct token *token = &scanner->token, *previous = &scanner->previous;
  struct text_definition *definition = &declaration->definition;
  while (token->length > 0 && !token_is_in (token, " ; { } "))
    if (token_is (token, "("))
      {
        if (definition->name.length == 0 && token_is_name (previous)
            && !token_is_upper (previous)
            && !token_is_in (previous, " __attribute__ __declspec operator "))
          definition->name = *previous;
        if (!pass_brackets (scanner, " ) "))
          return false;
      }
    else
      {
        if (definition->name.length == 0 && token_is_in (token, " void * "))
          definition->returns_void = token_is (token, "void");
        declaration->is_scope |= token_is_in (token, " namespace \" ");
        declaration->is_left_out
            |= token_is_in (token, " = operator template ");
        definition->is_static |= token_is (token, "static");
        definition->is_inline
            |= token_is (token, "constexpr") || means_inline (token);
        scanner_next (scanner);
      }
  return token->length > 0;
}

void
definitions_find (text_definitions *definitions, struct scanner scanner)
{
  for (struct declaration declaration = { 0 };
       read_declaration (&declaration, &scanner);
       declaration = (struct declaration){ 0 })
    {
      bool is_function = declaration.definition.name.length > 0;
      if (!token_is (&scanner.token, "{")
          || (declaration.is_scope && !is_function))
        scanner_next (&scanner);
      else if (!pass_brackets (&scanner, " } "))
        return;
      else if (is_function && !declaration.is_left_out)
        {
          declaration.definition.end_line = scanner.previous.line;
          VEC_PUSH (definitions, declaration.definition);
        }
    }
}
