/* What optimised code shows of how often its source ran.

   An optimiser moves a line's instructions about, so that they no longer run
   when the line does.  But GCC keeps a marker where each statement began, and
   copies it with the code; and calls and branches stay on their own paths.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_OBSERVATIONS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_OBSERVATIONS_H

#include "etm2gcda/analysis/coverage/body.h"
#include "etm2gcda/analysis/coverage/syntax.h"

enum clue_kind
{
  CLUE_ENTRY,        /* Of an out-of-line copy of the function.  */
  CLUE_INLINE_ENTRY, /* Of an inlined one.  */
  CLUE_MARKER,
  CLUE_CALL,
  CLUE_INLINED_CALL,
  CLUE_BRANCH,
  CLUE_CODE, /* Any other instruction.  */
  N_CLUE_KINDS
};

/* Something at COLUMN of LINE in FILE ran COUNT times.  */
struct clue
{
  enum clue_kind kind;
  const char *file;
  uint32_t line, column;
  uint64_t count;
  /* A marker has only an address.  Where paths join there, it may as well be
     the last thing on the path from above, which has this count.  */
  uint64_t count_above;
  bool is_conditional; /* Then COUNT_ABOVE includes the failures.  */
  /* It does not tell whether the source ran: it is conditional, with an
     outcome that the trace lacks, or was moved ahead of a branch.  */
  bool is_undecided;

  size_t function; /* In the report.  */

  const struct source_scope *instance; /* Whose code it is.  */
  size_t point; /* In the function's outline, or SIZE_MAX.  */
};

/* What is known of one function in the report.  */
struct subject
{
  const struct outline *outline; /* NULL without usable source.  */
  bool returns_void;
  /* GCC made several bodies of its parts, which make sense only together.  */
  bool is_split;
  /* By how much the flow of its body, or the worst of those, fails to balance:
     through calls that did not return, and where the trace starts or stops. */
  uint64_t slack;
  size_t first_bucket; /* While its clues are sorted; else 0.  */
};

/* What must be known of a whole unit before its first body.  */
struct evidence_survey
{
  struct pair_map split; /* A source_function and 0 -> 1, if it is.  */
  struct string_table function_names; /* Of all that the bodies call.  */
};

void evidence_survey_init (struct evidence_survey *survey,
                           const struct body_context *context);
void evidence_survey_fini (struct evidence_survey *survey);

typedef VEC (struct subject) subjects;

/* Of some bodies of one unit.  Zero it, and set CONTEXT and SURVEY.  */
struct evidence
{
  const struct body_context *context;
  const struct evidence_survey *survey;
  /* Of the latest body, and of all the split functions.  Subjects go by their
     index in the report.  */
  VEC (struct clue) clues, split_clues;
  subjects subjects, split_subjects;
  VEC (struct outline *) outlines;
  struct pair_map outline_at; /* File, and line with column -> 1 + index.  */
};

void evidence_fini (struct evidence *evidence);

/* Give EVIDENCE what LATER has of split functions.  INDICES is what
   unit_report_merge returned for their tallies.  LATER must last while
   EVIDENCE is in use.  */
void evidence_merge (struct evidence *evidence, const struct evidence *later,
                     const size_t *indices);

/* After the last body, make the split functions' clues the latest.  */
void evidence_recall_split (struct evidence *evidence);

/* Take the clues of BODY, and add its branches and calls to the report.  */
void evidence_add (struct evidence *evidence, const struct body *body);

/* Add to the report the lines and the calls that the latest clues lead to.
   Those of split functions are put by.  Return how many lines are left out
   since the clues do not tell whether they ran.  */
size_t evidence_estimate (struct evidence *evidence);

#endif
