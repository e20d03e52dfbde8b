/* The calls that the text of a function makes by name.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/named-calls.h"

enum
{
  /* A name is compared with so many of the calls in its statement's code.  */
  CALLS_MAX = 256
};

/* The calls of one statement: those in its text, and those in its code.  */
struct statement_calls
{
  const struct named_call *named;
  size_t n_named;
  VEC (const struct observation *) made;
};

/* Return the callee of a call in the code of CALLS that the text does not
   name, or NULL.  */
static const char *
find_stand_in (const struct statement_calls *calls)
{
  for (size_t i = 0; i < calls->made.n && calls->n_named <= CALLS_MAX; i++)
    {
      bool is_named = false;
      for (size_t j = 0; j < calls->n_named && !is_named; j++)
        is_named = observation_may_call (calls->made.items[i],
                                         &calls->named[j].name);
      if (!is_named)
        return calls->made.items[i]->callee_name;
    }
  return NULL;
}

/* Append to JUDGED the named CALLS of a statement of COPY that has VERDICT. */
static void
judge_calls (judged_calls *judged, const struct function_copy *copy,
             const struct statement_calls *calls, struct verdict verdict)
{
  const struct statement_syntax *statement
      = &copy->syntax->statements.items[calls->named->statement];
  /* A macro, such as assert, may drop its arguments, or make other calls.  */
  bool is_macro = function_copy_is_macro (copy, statement);
  const char *stand_in = is_macro ? NULL : find_stand_in (calls);
  for (size_t i = 0; i < calls->n_named; i++)
    {
      const struct named_call *named = &calls->named[i];
      struct judged_call call = { .name = named->name.text,
                                  .name_length = named->name.length,
                                  .file = copy->syntax->file,
                                  .verdict = verdict };
      if (verdict.count > 0 && (named->is_conditional || is_macro))
        call.verdict = (struct verdict){ 0, CERTAINTY_UNDECIDED };
      for (size_t j = 0; j < calls->made.n && !call.has_code; j++)
        call.has_code
            = observation_may_call (calls->made.items[j], &named->name);
      call.stand_in = call.has_code ? NULL : stand_in;
      VEC_PUSH (judged, call);
    }
}

void
named_calls_add (judged_calls *judged, const struct function_copy *copy,
                 const struct copy_verdicts *verdicts)
{
  const struct expression_notes *notes = &copy->syntax->notes;
  struct statement_calls calls = { 0 };
  for (size_t first = 0, end = 0, next = 0; first < notes->calls.n;
       first = end)
    {
      size_t statement = notes->calls.items[first].statement;
      while (end < notes->calls.n
             && notes->calls.items[end].statement == statement)
        end++;
      calls.named = &notes->calls.items[first];
      calls.n_named = end - first;
      calls.made.n = 0;
      for (; next < copy->n_observations
             && copy->observations[next].statement <= statement;
           next++)
        if (copy->observations[next].statement == statement
            && observation_is_call (&copy->observations[next])
            && calls.made.n < CALLS_MAX)
          VEC_PUSH (&calls.made, &copy->observations[next]);
      judge_calls (judged, copy, &calls, verdicts->of[statement]);
    }
  VEC_FINI (&calls.made);
}
