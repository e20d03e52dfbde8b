/* The command line of etm2gcda.  */

#include "config.h"

#include "etm2gcda/cli/options.h"

#include <getopt.h>
#include <sched.h>
#include <unistd.h>

#include "etm2gcda/cli/option-table.h"
#include "etm2gcda/output/elements/elements.h"

enum
{
  /* getopt_long returns this plus a row's index for an option that has no
     letter.  */
  FIRST_ROW_CODE = 256,
  HELP_COLUMN = 28
};

static void
print_row (const struct option_row *row)
{
  if (row->action == OPTION_HEADING)
    {
      printf ("\n%s\n", row->help);
      return;
    }
  int column
      = row->letter ? printf ("  -%c, ", row->letter) : printf ("      ");
  column += printf ("--%s%s", row->name, row->value);
  for (const char *line = row->help; *line; column = 0)
    {
      int length = (int)strcspn (line, "\n");
      printf ("%*s%.*s\n", MAX (HELP_COLUMN - column, 1), "", length, line);
      line += length + (line[length] == '\n');
    }
}

static void
print_help (void)
{
  fputs ("\
Usage: etm2gcda [OPTION]... INPUT...\n\
Turn Arm CoreSight trace into GCC's coverage and profile files.\n\
\n\
An INPUT is a capture file, perf.data, a snapshot folder, a trace profile, -\n\
for standard input, or @LIST for a file that names one input a line.  The\n\
format is detected.  Several inputs add up.\n",
         stdout);
  for (size_t i = 0; i < n_option_rows; i++)
    print_row (&option_rows[i]);
  fputs ("\n\
Examples:\n\
  etm2gcda --elf=app.elf trace.bin --gcov=cov && gcov cov/*.gcda\n\
  etm2gcda --elf=app perf.data --afdo=app.afdo\n\
  etm2gcda run*.gcda -o all.gcda\n\
\n\
The exit status is 0 on success, 1 on failure and 2 on misuse.  A run that\n\
fails changes no output file.\n",
         stdout);
}

/* Return what getopt_long gives for the option of ROW.  */
static int
code_of (const struct option_row *row)
{
  return row->letter ? row->letter : FIRST_ROW_CODE + (int)(row - option_rows);
}

/* Return the row for which getopt_long gives CODE, or NULL.  */
static const struct option_row *
row_of (int code)
{
  for (size_t i = 0; i < n_option_rows; i++)
    if (code_of (&option_rows[i]) == code)
      return &option_rows[i];
  return NULL;
}

/* The arguments of getopt_long.  */
struct getopt_tables
{
  VEC (char) letters;
  VEC (struct option) names;
  struct string_table abbreviations; /* It owns some of those names.  */
};

/* Return how many options begin with the first LENGTH letters of NAME.  Count
   either the later options, or those of the first release.  */
static size_t
count_beginning (const char *name, size_t length, bool are_later)
{
  size_t count = 0;
  for (size_t i = 0; i < n_option_rows; i++)
    count += option_rows[i].name && option_rows[i].is_later == are_later
             && strncmp (option_rows[i].name, name, length) == 0;
  return count;
}

/* Add as names of their own those abbreviations of OPTION that the first
   release took, and that a later option has made ambiguous: --st for --stats.
 */
static void
keep_abbreviations (struct getopt_tables *tables, struct option option)
{
  const char *name = option.name;
  for (size_t length = 1; name[length]; length++)
    if (count_beginning (name, length, false) == 1
        && count_beginning (name, length, true) > 0)
      {
        char *text = xstrndup (name, length);
        option.name = string_table_intern (&tables->abbreviations, text);
        VEC_PUSH (&tables->names, option);
        free (text);
      }
}

static void
getopt_tables_init (struct getopt_tables *tables)
{
  *tables = (struct getopt_tables){ 0 };
  VEC_PUSH (&tables->letters, ':');
  for (size_t i = 0; i < n_option_rows; i++)
    {
      const struct option_row *row = &option_rows[i];
      if (row->action == OPTION_HEADING)
        continue;
      int argument = *row->value == '='   ? required_argument
                     : *row->value == '[' ? optional_argument
                                          : no_argument;
      VEC_PUSH (&tables->names,
                (struct option){ row->name, argument, NULL, code_of (row) });
      if (!row->is_later)
        keep_abbreviations (tables, tables->names.items[tables->names.n - 1]);
      if (row->letter)
        VEC_PUSH (&tables->letters, row->letter);
      if (row->letter && argument == required_argument)
        VEC_PUSH (&tables->letters, ':');
    }
  VEC_PUSH (&tables->letters, '\0');
  VEC_PUSH (&tables->names, (struct option){ 0 });
}

/* Take the option of ROW, whose value is TEXT.  */
static bool
take_option (struct settings *settings, const struct option_row *row,
             const char *text, struct diag *diag)
{
  void *field = (char *)settings + row->field;
  settings->given_options |= UINT64_C (1) << (row - option_rows);
  if (row->action == OPTION_FLAG)
    return *(bool *)field = true;
  if (row->action == OPTION_ELEMENTS)
    {
      settings->elements = true;
      return elements_parse_types (text, &settings->element_mask, diag);
    }

  const char *expected = row->parse ? row->parse (settings, text)
                         : *text    ? NULL
                                    : "a value";
  if (expected)
    return diag_error (diag, "--%s=%s: expected %s", row->name, text,
                       expected);
  if (row->action == OPTION_OUTPUT && *(const char **)field)
    return diag_error (diag, "--%s is given twice", row->name);
  if (row->action == OPTION_LIST)
    VEC_PUSH ((path_options *)field, text);
  else if (row->action != OPTION_PARSED)
    *(const char **)field = text;
  return true;
}

/* Return the path on LINE of a list, which the caller frees.  Blanks around it
   are dropped, unless a file has them in its name.  */
static char *
listed_path (const char *line)
{
  if (access (line, F_OK) == 0)
    return xstrdup (line);
  line += strspn (line, " \t");
  size_t length = strlen (line);
  while (strchr (" \t", line[length - 1]))
    length--;
  return xstrndup (line, length);
}

/* Add the inputs that the file PATH names, one a line.  */
static bool
read_list (struct settings *settings, const char *path, struct diag *diag)
{
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  struct whole_file file;
  if (!whole_file_read (&file, path, diag))
    return false;
  char *text = xstrndup ((const char *)file.data, file.size), *rest;
  bool is_text = strlen (text) == file.size;
  size_t before = settings->inputs.n;
  size_t skip = strncmp (text, byte_order_mark, 3) == 0 ? 3 : 0;
  for (char *line = strtok_r (text + skip, "\r\n", &rest); line;
       line = strtok_r (NULL, "\r\n", &rest))
    if (*line != '#' && line[strspn (line, " \t")])
      VEC_PUSH (&settings->inputs, listed_path (line));
  VEC_PUSH (&settings->input_lists, path);
  free (text);
  whole_file_fini (&file);
  return (is_text && settings->inputs.n > before)
         || diag_error_in (diag, path,
                           "not a list of inputs; write one path "
                           "a line, in UTF-8");
}

static bool
check_combination (struct settings *settings, struct diag *diag)
{
  size_t stdout_users = settings->elements, stdin_users = 0;
  for (size_t i = 0; i < N_OUTPUTS; i++)
    stdout_users
        += settings->outputs[i] && !strcmp (settings->outputs[i], "-");
  for (size_t i = 0; i < settings->inputs.n; i++)
    stdin_users += strcmp (settings->inputs.items[i], "-") == 0;

  if (settings->inputs.n == 0)
    return diag_error (diag, "no input is given");
  if (stdout_users > 1)
    return diag_error (diag, "only one output can go to standard output");
  if (stdin_users > 1)
    return diag_error (diag, "standard input can be read only once");
  if (settings->list_instructions && !settings->elements)
    return diag_error (diag, "--instructions needs --elements");
  if (settings->every_ms && stdout_users)
    return diag_error (diag,
                       "--every cannot rewrite standard output; name a file");
  if (!settings->elements && !settings_want_profile (settings))
    settings->outputs[OUTPUT_PROFILE] = "pmuprofile.gcda";
  return capture_check_options (&settings->capture, diag);
}

static unsigned
count_cores (void)
{
  cpu_set_t cores;
  long count = sched_getaffinity (0, sizeof cores, &cores) == 0
                   ? CPU_COUNT (&cores)
                   : sysconf (_SC_NPROCESSORS_ONLN);
  return (unsigned)MAX (count, 1);
}

/* Print what the option of ROW with the value TEXT asks for, if anything.  */
static bool
print_information (const struct option_row *row, const char *text)
{
  if (row->action == OPTION_HELP)
    print_help ();
  else if (row->action == OPTION_VERSION)
    puts ("etm2gcda " PACKAGE_VERSION);
  else if (strcmp (row->name, "core") == 0 && strcmp (text, "list") == 0)
    capture_list_cores (stdout);
  else
    return false;
  return true;
}

/* Take the options of ARGV, and leave OPTIND at its first input.  */
static enum options_outcome
take_options (struct settings *settings, const struct getopt_tables *tables,
              int argc, char **argv, struct diag *diag)
{
  for (int code; (code = getopt_long (argc, argv, tables->letters.items,
                                      tables->names.items, NULL))
                 != -1;)
    {
      if (code == ':')
        diag_error (diag, "--%s needs a value", row_of (optopt)->name);
      else if (code == '?' && optopt && !row_of (optopt))
        diag_error (diag, "unknown option -%c", optopt);
      else if (code == '?')
        diag_error (diag, "unknown or ambiguous option %s", argv[optind - 1]);
      else if (print_information (row_of (code), optarg))
        return OPTIONS_DONE;
      else if (take_option (settings, row_of (code), optarg, diag))
        continue;
      return OPTIONS_MISUSE;
    }
  return OPTIONS_RUN;
}

enum options_outcome
options_parse (struct settings *settings, int argc, char **argv,
               struct diag *diag)
{
  *settings = (struct settings){ .capture.trace_id = -1,
                                 .n_threads = count_cores (),
                                 .max_loss = 100 };
  struct getopt_tables tables;
  getopt_tables_init (&tables);
  enum options_outcome outcome
      = take_options (settings, &tables, argc, argv, diag);
  VEC_FINI (&tables.letters);
  VEC_FINI (&tables.names);
  string_table_fini (&tables.abbreviations);
  if (outcome != OPTIONS_RUN)
    return outcome;

  for (int i = optind; i < argc; i++)
    if (argv[i][0] != '@')
      VEC_PUSH (&settings->inputs, xstrdup (argv[i]));
    else if (!read_list (settings, argv[i] + 1, diag))
      return OPTIONS_FAILED;
  return check_combination (settings, diag) ? OPTIONS_RUN : OPTIONS_MISUSE;
}

static bool
is_given (const struct settings *settings, size_t row_index)
{
  return settings->given_options >> row_index & 1;
}

void
options_warn_of_unused (const struct settings *settings, struct diag *diag)
{
  for (size_t i = 0; i < n_option_rows; i++)
    {
      const struct option_row *row = &option_rows[i];
      bool is_used = !row->used_by || !is_given (settings, i);
      for (size_t kind = 0; kind < N_OUTPUTS; kind++)
        is_used |= settings->outputs[kind] && row->used_by >> kind & 1;
      if (!is_used)
        diag_warn (
            diag, "--%s has no effect on these outputs; it is for --%s%s",
            row->name, output_formats[__builtin_ctz (row->used_by)].option,
            row->used_by & (row->used_by - 1) ? " and the like" : "");
    }
}

void
options_warn_of_inputs (const struct conversion *conversion, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  for (size_t i = 0; conversion->n_captures == 0 && i < n_option_rows; i++)
    if (option_rows[i].is_for_captures && is_given (settings, i))
      diag_warn (diag,
                 "--%s has no effect on trace profiles; give it when the "
                 "capture is decoded",
                 option_rows[i].name);
  if (settings->every_ms && conversion->n_live_inputs == 0)
    diag_warn (diag,
               "--every has no effect, since no input is a pipe or a device");
}

void
options_fini (struct settings *settings)
{
  for (size_t i = 0; i < settings->inputs.n; i++)
    free (settings->inputs.items[i]);
  for (size_t i = 0; i < settings->images.n; i++)
    free (settings->images.items[i].path);
  VEC_FINI (&settings->inputs);
  VEC_FINI (&settings->input_lists);
  VEC_FINI (&settings->images);
  VEC_FINI (&settings->copies);
  VEC_FINI (&settings->image_patterns);
  VEC_FINI (&settings->capture.processes);
  VEC_FINI (&settings->source.debug_dirs);
  VEC_FINI (&settings->source.prefix_maps);
  VEC_FINI (&settings->output.filter.includes);
  VEC_FINI (&settings->output.filter.excludes);
}
