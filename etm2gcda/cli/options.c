/* The command line of etm2gcda.  */

#include "config.h"

#include "etm2gcda/cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "etm2gcda/cli/help.h"
#include "etm2gcda/output/elements/elements.h"

enum
{
  OPTION_OUTPUT = 256, /* Plus an enum output_kind.  */
  OPTION_BIN = OPTION_OUTPUT + N_OUTPUTS,
  OPTION_BUILD_ID_DIR,
  OPTION_COPY,
  OPTION_CORE,
  OPTION_DEBUG_DIR,
  OPTION_ELEMENTS,
  OPTION_ENGINE,
  OPTION_EXCLUDE,
  OPTION_GCC,
  OPTION_IMAGE,
  OPTION_INCLUDE,
  OPTION_INPUT_FORMAT,
  OPTION_INSTRUCTIONS,
  OPTION_MAX_LOSS,
  OPTION_NO_RETRACT,
  OPTION_PREFIX_MAP,
  OPTION_PROCESS,
  OPTION_REG,
  OPTION_SYSROOT,
  OPTION_TRACE_ID
};

static const struct option long_options[]
    = { { "afdo", required_argument, NULL, OPTION_OUTPUT + OUTPUT_AFDO },
        { "bin", required_argument, NULL, OPTION_BIN },
        { "bolt", required_argument, NULL, OPTION_OUTPUT + OUTPUT_BOLT },
        { "build-id-dir", required_argument, NULL, OPTION_BUILD_ID_DIR },
        { "copy", required_argument, NULL, OPTION_COPY },
        { "core", required_argument, NULL, OPTION_CORE },
        { "counts", required_argument, NULL, OPTION_OUTPUT + OUTPUT_COUNTS },
        { "debug-dir", required_argument, NULL, OPTION_DEBUG_DIR },
        { "elements", optional_argument, NULL, OPTION_ELEMENTS },
        { "elf", required_argument, NULL, 'e' },
        { "engine", required_argument, NULL, OPTION_ENGINE },
        { "exclude", required_argument, NULL, OPTION_EXCLUDE },
        { "gcc", required_argument, NULL, OPTION_GCC },
        { "gcov", required_argument, NULL, OPTION_OUTPUT + OUTPUT_GCOV },
        { "help", no_argument, NULL, 'h' },
        { "image", required_argument, NULL, OPTION_IMAGE },
        { "include", required_argument, NULL, OPTION_INCLUDE },
        { "input-format", required_argument, NULL, OPTION_INPUT_FORMAT },
        { "instructions", no_argument, NULL, OPTION_INSTRUCTIONS },
        { "jobs", required_argument, NULL, 'j' },
        { "llvm", required_argument, NULL, OPTION_OUTPUT + OUTPUT_LLVM },
        { "max-loss", required_argument, NULL, OPTION_MAX_LOSS },
        { "no-retract", no_argument, NULL, OPTION_NO_RETRACT },
        { "notes", required_argument, NULL, OPTION_OUTPUT + OUTPUT_NOTES },
        { "output", required_argument, NULL, 'o' },
        { "prefix-map", required_argument, NULL, OPTION_PREFIX_MAP },
        { "process", required_argument, NULL, OPTION_PROCESS },
        { "quiet", no_argument, NULL, 'q' },
        { "ranges", required_argument, NULL, OPTION_OUTPUT + OUTPUT_RANGES },
        { "reg", required_argument, NULL, OPTION_REG },
        { "stats", required_argument, NULL, OPTION_OUTPUT + OUTPUT_STATS },
        { "sysroot", required_argument, NULL, OPTION_SYSROOT },
        { "trace-id", required_argument, NULL, OPTION_TRACE_ID },
        { "version", no_argument, NULL, 'V' },
        { NULL, 0, NULL, 0 } };

/* Read from *TEXT a decimal or 0x number of at most LIMIT, which the
   character END follows, and move past both.  */
static bool
take_number (const char **text, char end, uint64_t limit, uint64_t *value)
{
  char *rest;
  bool is_hex = strncasecmp (*text, "0x", 2) == 0;
  errno = 0;
  *value = strtoull (*text, &rest, is_hex ? 16 : 10);
  if (!isdigit ((unsigned char)**text) || errno || *rest != end
      || *value > limit)
    return false;
  *text = rest + 1;
  return true;
}

static bool
parse_number (const char *text, uint64_t limit, uint64_t *value)
{
  return take_number (&text, '\0', limit, value);
}

/* Take "FILE" or "FILE@NUMBER".  A file's name may hold an @ too.  */
static bool
parse_image (struct options *options, const char *text, bool is_flat)
{
  struct image_option image = { .is_flat = is_flat };
  const char *at = strrchr (text, '@');
  if (at && (is_flat || access (text, F_OK) != 0))
    {
      bool negative = at[1] == '-' && !is_flat;
      image.has_address
          = parse_number (at + 1 + negative, UINT64_MAX, &image.address);
      image.address = negative ? -image.address : image.address;
    }
  image.address = image.has_address ? image.address : 0;
  image.path
      = xstrndup (text, image.has_address ? (size_t)(at - text) : SIZE_MAX);
  VEC_PUSH (&options->images, image);
  return image.has_address || !is_flat;
}

static bool
parse_copy (struct options *options, const char *text)
{
  struct copy_option copy;
  if (!take_number (&text, '+', UINT64_MAX, &copy.from)
      || !take_number (&text, '@', UINT64_MAX - copy.from, &copy.size)
      || !parse_number (text, UINT64_MAX - copy.size, &copy.to))
    return false;
  VEC_PUSH (&options->copies, copy);
  return copy.size > 0;
}

static bool
parse_reg (struct capture_options *capture, const char *text)
{
  char *name = xstrndup (text, strcspn (text, "="));
  const char *rest = text + strlen (name);
  enum trace_reg reg;
  uint64_t value;
  bool ok = *rest && trace_reg_named (name, &reg)
            && parse_number (rest + 1, UINT32_MAX, &value);
  free (name);
  if (ok)
    {
      capture->regs[reg] = (uint32_t)value;
      capture->stated_regs |= 1U << reg;
    }
  return ok;
}

static bool
parse_gcc (struct output_options *output, const char *text)
{
  enum
  {
    OLDEST = 9,
    LARGEST_PART = 99
  };
  uint64_t parts[3] = { 0 };
  size_t count = 0;
  while (count < 2 && take_number (&text, '.', LARGEST_PART, &parts[count]))
    count++;
  if (!parse_number (text, LARGEST_PART, &parts[count]))
    return false;
  output->gcc_major = (unsigned)parts[0];
  output->gcc_minor = (unsigned)parts[1];
  output->has_gcc_minor = count > 0;
  return output->gcc_major >= OLDEST;
}

static bool
parse_percent (const char *text, double *percent)
{
  char *rest;
  *percent = strtod (text, &rest);
  return rest > text && (!*rest || strcmp (rest, "%") == 0) && *percent >= 0
         && *percent <= 100;
}

/* Take the argument TEXT of the option CODE, if it has a form to keep to.
   Return NULL, or what was expected in its place.  */
static const char *
take_formal (struct options *options, int code, const char *text)
{
  enum
  {
    LARGEST_TRACE_ID = 0x7f,
    MOST_THREADS = 1 << 16
  };
  uint64_t number = 0;
  switch (code)
    {
    case 'e':
    case OPTION_BIN:
      return parse_image (options, text, code == OPTION_BIN) ? NULL
                                                             : "FILE@ADDRESS";
    case OPTION_COPY:
      return parse_copy (options, text) ? NULL : "FROM+SIZE@TO";
    case OPTION_REG:
      return parse_reg (&options->capture, text)
                 ? NULL
                 : "NAME=VALUE, with a 32-bit value for TRCCONFIGR, TRCIDR0 "
                   "to 2, TRCIDR8 to 13, TRCDEVARCH, ETMCR, ETMIDR or ETMCCER";
    case OPTION_GCC:
      return parse_gcc (&options->output, text)
                 ? NULL
                 : "a release from 9 on, such as 12 or 15.2";
    case OPTION_MAX_LOSS:
      return parse_percent (text, &options->max_loss)
                 ? NULL
                 : "a percentage from 0 to 100";
    case OPTION_PREFIX_MAP:
      VEC_PUSH (&options->source.prefix_maps, text);
      return strchr (text, '=') ? NULL : "OLD=NEW";
    case OPTION_ENGINE:
      options->only_opencsd = strcmp (text, "opencsd") == 0;
      return options->only_opencsd || strcmp (text, "auto") == 0
                 ? NULL
                 : "auto or opencsd";
    case OPTION_TRACE_ID:
      if (!parse_number (text, LARGEST_TRACE_ID, &number))
        return "a number from 0 to 0x7f";
      options->capture.trace_id = (int)number;
      return NULL;
    case 'j':
      if (!parse_number (text, MOST_THREADS, &number) || number == 0)
        return "a number of threads, from 1";
      options->n_threads = (unsigned)number;
      return NULL;
    default:
      return *text ? NULL : "a value";
    }
}

/* Take the argument TEXT of the option CODE, if it is free text.  */
static void
take_text (struct options *options, int code, const char *text)
{
  switch (code)
    {
    case OPTION_BUILD_ID_DIR:
      options->build_id_dir = text;
      break;
    case OPTION_CORE:
      options->capture.core = text;
      break;
    case OPTION_DEBUG_DIR:
      VEC_PUSH (&options->source.debug_dirs, text);
      break;
    case OPTION_EXCLUDE:
      VEC_PUSH (&options->output.filter.excludes, text);
      break;
    case OPTION_IMAGE:
      VEC_PUSH (&options->image_patterns, text);
      break;
    case OPTION_INCLUDE:
      VEC_PUSH (&options->output.filter.includes, text);
      break;
    case OPTION_INPUT_FORMAT:
      options->capture.format = text;
      break;
    case OPTION_PROCESS:
      VEC_PUSH (&options->capture.processes, text);
      break;
    case OPTION_SYSROOT:
      options->source.sysroot = text;
      break;
    default:
      break;
    }
}

static const char *
name_of (int code)
{
  const struct option *option = long_options;
  while (option->name && option->val != code)
    option++;
  return option->name;
}

/* Take the option CODE, whose argument is TEXT.  */
static bool
take_option (struct options *options, int code, const char *text,
             struct diag *diag)
{
  options->quiet |= code == 'q';
  options->list_instructions |= code == OPTION_INSTRUCTIONS;
  options->no_retract |= code == OPTION_NO_RETRACT;
  options->elements |= code == OPTION_ELEMENTS;
  if (code == OPTION_ELEMENTS)
    return elements_parse_types (text, &options->element_mask, diag);
  if (code == 'q' || code == OPTION_INSTRUCTIONS || code == OPTION_NO_RETRACT)
    return true;

  const char *expected = take_formal (options, code, text);
  if (expected)
    return diag_error (diag, "--%s=%s: expected %s", name_of (code), text,
                       expected);
  take_text (options, code, text);

  int kind = code == 'o' ? OUTPUT_PROFILE : code - OPTION_OUTPUT;
  if (kind >= 0 && kind < N_OUTPUTS)
    {
      if (options->outputs[kind])
        return diag_error (diag, "--%s is given twice", name_of (code));
      options->outputs[kind] = text;
    }
  return true;
}

/* Add the inputs that the file PATH names, one a line.  */
static bool
read_list (struct options *options, const char *path, struct diag *diag)
{
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  struct whole_file file;
  if (!whole_file_read (&file, path, diag))
    return false;
  char *text = xstrndup ((const char *)file.data, file.size), *rest;
  bool is_text = strlen (text) == file.size;
  size_t before = options->inputs.n;
  size_t skip = strncmp (text, byte_order_mark, 3) == 0 ? 3 : 0;
  for (char *line = strtok_r (text + skip, "\r\n", &rest); line;
       line = strtok_r (NULL, "\r\n", &rest))
    if (*line != '#' && line[strspn (line, " \t")])
      VEC_PUSH (&options->inputs, xstrdup (line));
  free (text);
  whole_file_fini (&file);
  return (is_text && options->inputs.n > before)
         || diag_error_in (diag, path,
                           "not a list of inputs; write one path "
                           "a line, in UTF-8");
}

bool
options_want_profile (const struct options *options)
{
  for (size_t i = 0; i < N_OUTPUTS; i++)
    if (options->outputs[i])
      return true;
  return false;
}

static bool
check_combination (struct options *options, struct diag *diag)
{
  size_t stdout_users = options->elements, stdin_users = 0;
  for (size_t i = 0; i < N_OUTPUTS; i++)
    stdout_users += options->outputs[i] && !strcmp (options->outputs[i], "-");
  for (size_t i = 0; i < options->inputs.n; i++)
    stdin_users += strcmp (options->inputs.items[i], "-") == 0;

  if (options->inputs.n == 0)
    return diag_error (diag, "no input is given");
  if (stdout_users > 1)
    return diag_error (diag, "only one output can go to standard output");
  if (stdin_users > 1)
    return diag_error (diag, "standard input can be read only once");
  if (options->list_instructions && !options->elements)
    return diag_error (diag, "--instructions needs --elements");
  if (!options->elements && !options_want_profile (options))
    options->outputs[OUTPUT_PROFILE] = "pmuprofile.gcda";
  return capture_check_options (&options->capture, diag);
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

/* Print what the option CODE with the argument TEXT asks for, if anything.  */
static bool
print_information (int code, const char *text)
{
  if (code == 'h')
    help_print ();
  else if (code == 'V')
    help_print_version ();
  else if (code == OPTION_CORE && strcmp (text, "list") == 0)
    capture_list_cores (stdout);
  else
    return false;
  return true;
}

enum options_outcome
options_parse (struct options *options, int argc, char **argv,
               struct diag *diag)
{
  *options = (struct options){ .capture.trace_id = -1,
                               .n_threads = count_cores (),
                               .max_loss = 100 };
  for (int code;
       (code = getopt_long (argc, argv, ":e:hj:o:qV", long_options, NULL))
       != -1;)
    {
      if (code == ':')
        diag_error (diag, "--%s needs a value", name_of (optopt));
      else if (code == '?' && optopt && !name_of (optopt))
        diag_error (diag, "unknown option -%c", optopt);
      else if (code == '?')
        diag_error (diag, "unknown or ambiguous option %s", argv[optind - 1]);
      else if (print_information (code, optarg))
        return OPTIONS_DONE;
      else if (take_option (options, code, optarg, diag))
        continue;
      return OPTIONS_MISUSE;
    }

  for (int i = optind; i < argc; i++)
    if (argv[i][0] != '@')
      VEC_PUSH (&options->inputs, xstrdup (argv[i]));
    else if (!read_list (options, argv[i] + 1, diag))
      return OPTIONS_FAILED;
  return check_combination (options, diag) ? OPTIONS_RUN : OPTIONS_MISUSE;
}

void
options_fini (struct options *options)
{
  for (size_t i = 0; i < options->inputs.n; i++)
    free (options->inputs.items[i]);
  for (size_t i = 0; i < options->images.n; i++)
    free (options->images.items[i].path);
  VEC_FINI (&options->inputs);
  VEC_FINI (&options->images);
  VEC_FINI (&options->copies);
  VEC_FINI (&options->image_patterns);
  VEC_FINI (&options->capture.processes);
  VEC_FINI (&options->source.debug_dirs);
  VEC_FINI (&options->source.prefix_maps);
  VEC_FINI (&options->output.filter.includes);
  VEC_FINI (&options->output.filter.excludes);
}
