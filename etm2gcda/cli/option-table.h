/* The options of etm2gcda: the one table from which they are parsed and
   from which --help is printed.  */

#ifndef ETM2GCDA_CLI_OPTION_TABLE_H
#define ETM2GCDA_CLI_OPTION_TABLE_H

#include "etm2gcda/conversion/settings.h"

enum option_action
{
  OPTION_HEADING, /* The row is no option, but a heading of --help.  */
  OPTION_FLAG,    /* Set the bool at FIELD.  */
  OPTION_TEXT,    /* Set the string at FIELD.  */
  OPTION_LIST,    /* Append to the vector of strings at FIELD.  */
  OPTION_OUTPUT,  /* Set the string at FIELD, which may be set only once.  */
  OPTION_PARSED,  /* Call PARSE.  */
  OPTION_ELEMENTS,
  OPTION_HELP,
  OPTION_VERSION
};

struct option_row
{
  const char *name; /* The long option, without "--".  */
  /* What --help shows after the name, such as "=FILE".  It is empty if the
     option takes no value, and starts with "[" if the value is optional.  */
  const char *value;
  const char *help; /* A newline in it starts another line of --help.  */
  size_t field;     /* An offset into struct settings.  */
  /* Store TEXT in SETTINGS.  Return NULL, or else what was expected.  */
  const char *(*parse) (struct settings *settings, const char *text);
  enum option_action action;
  /* If not 0, the option has an effect only with one of these outputs: a bit
     for each enum output_kind.  */
  unsigned used_by;
  bool is_for_captures; /* It has no effect on a trace profile.  */
  /* True if release 0.1.0 lacked this option.  An abbreviation that also fits
     an option of that release means the older option.  */
  bool is_later;
  char letter; /* The short option, or 0.  */
};

extern const struct option_row option_rows[];
extern const size_t n_option_rows;

#endif
