/* gcov-dump-ext: print any of GCC's profile files.  */

#include "config.h"

#include <errno.h>
#include <getopt.h>
#include <string.h>

#include "gcov-dump-ext/dump-file.h"
#include "gcov-dump-ext/escape.h"
#include "gcov-io/support/whole-file.h"

#define PROGRAM "gcov-dump-ext"

enum
{
  EXIT_MISUSE = 2,
  /* This is no exit status: the options call for the files to be printed.  */
  GO_ON = -1,
  DEFAULT_TOP = 10
};

enum
{
  OPTION_JSON = 256,
  OPTION_ANNOTATE,
  OPTION_TOP,
  OPTION_INCLUDE,
  OPTION_PREFIX_MAP,
  OPTION_SOURCE_DIR,
  OPTION_ELF,
  OPTION_SYSROOT,
  OPTION_DEBUG_DIR
};

static const struct option long_options[] = {
  { "help", no_argument, NULL, 'h' },
  { "version", no_argument, NULL, 'v' },
  { "long", no_argument, NULL, 'l' },
  { "positions", no_argument, NULL, 'p' },
  { "raw", no_argument, NULL, 'r' },
  { "stable", no_argument, NULL, 's' },
  { "json", no_argument, NULL, OPTION_JSON },
  { "annotate", no_argument, NULL, OPTION_ANNOTATE },
  { "top", optional_argument, NULL, OPTION_TOP },
  { "include", required_argument, NULL, OPTION_INCLUDE },
  { "prefix-map", required_argument, NULL, OPTION_PREFIX_MAP },
  { "source-dir", required_argument, NULL, OPTION_SOURCE_DIR },
  { "elf", required_argument, NULL, OPTION_ELF },
  { "sysroot", required_argument, NULL, OPTION_SYSROOT },
  { "debug-dir", required_argument, NULL, OPTION_DEBUG_DIR },
  { NULL, 0, NULL, 0 },
};

static const char help[] = "\
Usage: " PROGRAM " [OPTION]... FILE...\n\
Print .gcno and .gcda files of GCC 4 to 16 and of Clang, AutoFDO profiles, and\n\
etm2gcda's trace profiles.  Each FILE's kind is detected; - is standard input.\n\
\n\
List the records, as gcov-dump does:\n\
  -l, --long            show their contents too\n\
  -p, --positions       show where each is in the file\n\
  -r, --raw             with -l, put a record's counters on one line\n\
  -s, --stable          with -l, sort value profiles so that runs compare\n\
\n\
Feed a script:\n\
      --json            print each FILE as one line of JSON\n\
\n\
Read a trace profile beside its source:\n\
      --annotate        print the source with counts, as gcov does\n\
      --top[=N]         rank the N (10) hottest lines, slowest loads,\n\
                          worst branches and hottest functions\n\
      --include=PATTERN     keep only the source files that match\n\
      --prefix-map=OLD=NEW  look under NEW for source that was under OLD\n\
      --source-dir=DIR      look under DIR for source with a relative name\n\
      --elf=FILE            a traced ELF file, if it has moved\n\
      --sysroot=DIR         look under DIR for the traced ELF files\n\
      --debug-dir=DIR       look under DIR for their debug files\n\
\n\
  -h, --help            print this help\n\
  -v, --version         print the version\n\
\n\
Examples:\n\
  " PROGRAM " -l main.gcno main.gcda\n\
  " PROGRAM " app.afdo\n\
  " PROGRAM " --top=20 pmuprofile.gcda\n\
  " PROGRAM " --annotate --include='*/parser.c' pmuprofile.gcda\n\
  " PROGRAM " --json pmuprofile.gcda | jq '.images[].instructions'\n\
\n\
The exit status is 0 on success, 1 if a FILE is unreadable or damaged, and 2\n\
on misuse.\n";

/* Report misuse, with PROBLEM unless it is NULL, and return the status.  */
static int
misuse (const char *problem)
{
  if (problem)
    fprintf (stderr, PROGRAM ": %s\n", problem);
  fputs ("Try '" PROGRAM " --help' for more information.\n", stderr);
  return EXIT_MISUSE;
}

/* Return the number of rows that TEXT asks for, or 0 if it is no number.  */
static size_t
parse_top (const char *text)
{
  if (!text)
    return DEFAULT_TOP;
  return text[strspn (text, "0123456789")] ? 0 : strtoul (text, NULL, 10);
}

/* Act on OPTION and its ARGUMENT.  Return GO_ON or an exit status.  */
static int
take_option (struct dump_options *options, int option, const char *argument)
{
  switch (option)
    {
    case 'h':
      fputs (help, stdout);
      return EXIT_SUCCESS;
    case 'v':
      puts (PROGRAM " (" PACKAGE_NAME ") " PACKAGE_VERSION);
      return EXIT_SUCCESS;
    case 'l':
      options->contents = true;
      return GO_ON;
    case 'p':
      options->positions = true;
      return GO_ON;
    case 'r':
      options->raw = true;
      return GO_ON;
    case 's':
      options->stable = true;
      return GO_ON;
    case OPTION_JSON:
      options->json = true;
      return GO_ON;
    case OPTION_ANNOTATE:
      options->annotate = true;
      return GO_ON;
    case OPTION_TOP:
      options->top = parse_top (argument);
      return options->top ? GO_ON : misuse ("--top needs a number above 0");
    case OPTION_INCLUDE:
      VEC_PUSH (&options->includes, argument);
      return GO_ON;
    case OPTION_PREFIX_MAP:
      VEC_PUSH (&options->prefix_maps, argument);
      return strchr (argument, '=') ? GO_ON
                                    : misuse ("--prefix-map needs OLD=NEW");
    case OPTION_SOURCE_DIR:
      options->source_dir = argument;
      return GO_ON;
    case OPTION_ELF:
      VEC_PUSH (&options->elf_files, argument);
      return GO_ON;
    case OPTION_SYSROOT:
      options->sysroot = argument;
      return GO_ON;
    case OPTION_DEBUG_DIR:
      VEC_PUSH (&options->debug_dirs, argument);
      return GO_ON;
    default:
      return misuse (NULL);
    }
}

/* Fill OPTIONS, leaving optind at the first file.  Return GO_ON or an exit
   status.  */
static int
parse_options (struct dump_options *options, int argc, char **argv)
{
  int option;
  while ((option = getopt_long (argc, argv, "hlprsv", long_options, NULL))
         != -1)
    {
      int status = take_option (options, option, optarg);
      if (status != GO_ON)
        return status;
    }

  bool reads_source = options->annotate || options->top;
  if (options->json && reads_source)
    return misuse ("--json goes with neither --annotate nor --top");
  if (!reads_source
      && (options->includes.n || options->prefix_maps.n
          || options->source_dir))
    return misuse (
        "--include, --prefix-map and --source-dir need --annotate or --top");
  if (!reads_source
      && (options->elf_files.n || options->sysroot || options->debug_dirs.n))
    return misuse (
        "--elf, --sysroot and --debug-dir need --annotate or --top");
  return optind < argc ? GO_ON : misuse ("no file to print");
}

/* Print MESSAGE after all the output that led to it.  */
static void
print_message (const char *label, const char *message)
{
  fflush (stdout);
  fprintf (stderr, PROGRAM ": %s", label);
  escape_name (stderr, message);
  fputc ('\n', stderr);
}

static void
report (void *unused, enum diag_level level, const char *message)
{
  (void)unused;
  print_message (level == DIAG_WARNING ? "warning: " : "", message);
}

static bool
dump_path (const struct dump_options *options, const char *path)
{
  struct diag diag = { .file = path, .report = report };
  struct whole_file file = { 0 };
  bool ok = whole_file_read (&file, path, &diag)
            && whole_file_decompress (&file, path, &diag)
            && dump_file (&(struct dump){ options, path, file.data, file.size,
                                          stdout, &diag });
  if (!ok)
    print_message ("", diag.message);
  whole_file_fini (&file);
  return ok;
}

int
main (int argc, char **argv)
{
  struct dump_options options = { 0 };
  int status = parse_options (&options, argc, argv);
  if (status == GO_ON)
    {
      status = EXIT_SUCCESS;
      for (int i = optind; i < argc; i++)
        if (!dump_path (&options, argv[i]))
          status = EXIT_FAILURE;
    }
  VEC_FINI (&options.elf_files);
  VEC_FINI (&options.debug_dirs);
  VEC_FINI (&options.includes);
  VEC_FINI (&options.prefix_maps);

  if (fflush (stdout) != 0 || ferror (stdout))
    {
      fprintf (stderr, PROGRAM ": standard output: %s\n", strerror (errno));
      return EXIT_FAILURE;
    }
  return status;
}
