/* The options of etm2gcda, and the forms of their values.  */

#include "config.h"

#include "etm2gcda/cli/option-table.h"

#include <ctype.h>
#include <errno.h>
#include <unistd.h>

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
add_image (struct settings *settings, const char *text, bool is_flat)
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
  VEC_PUSH (&settings->images, image);
  return image.has_address || !is_flat;
}

static const char *
parse_elf (struct settings *settings, const char *text)
{
  add_image (settings, text, false);
  return NULL;
}

static const char *
parse_bin (struct settings *settings, const char *text)
{
  return add_image (settings, text, true) ? NULL : "FILE@ADDRESS";
}

static const char *
parse_copy (struct settings *settings, const char *text)
{
  struct copy_option copy;
  if (!take_number (&text, '+', UINT64_MAX, &copy.from)
      || !take_number (&text, '@', UINT64_MAX - copy.from, &copy.size)
      || !parse_number (text, UINT64_MAX - copy.size, &copy.to)
      || copy.size == 0)
    return "FROM+SIZE@TO";
  VEC_PUSH (&settings->copies, copy);
  return NULL;
}

static const char *
parse_reg (struct settings *settings, const char *text)
{
  char *name = xstrndup (text, strcspn (text, "="));
  const char *rest = text + strlen (name);
  enum trace_reg reg;
  uint64_t value;
  bool ok = *rest && trace_reg_named (name, &reg)
            && parse_number (rest + 1, UINT32_MAX, &value);
  free (name);
  if (!ok)
    return "NAME=VALUE, with a 32-bit value for TRCCONFIGR, TRCIDR0 to 2, "
           "TRCIDR8 to 13, TRCDEVARCH, ETMCR, ETMIDR, ETMCCER, POSITION or "
           "MASTER";
  settings->capture.regs[reg] = (uint32_t)value;
  settings->capture.stated_regs |= 1U << reg;
  return NULL;
}

static const char *
parse_gcc (struct settings *settings, const char *text)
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
  if (!parse_number (text, LARGEST_PART, &parts[count]) || parts[0] < OLDEST)
    return "a release from 9 on, such as 12 or 15.2";
  settings->output.gcc_major = (unsigned)parts[0];
  settings->output.gcc_minor = (unsigned)parts[1];
  settings->output.has_gcc_minor = count > 0;
  return NULL;
}

static const char *
parse_max_loss (struct settings *settings, const char *text)
{
  char *rest;
  settings->max_loss = strtod (text, &rest);
  bool ok = rest > text && (!*rest || strcmp (rest, "%") == 0)
            && settings->max_loss >= 0 && settings->max_loss <= 100;
  return ok ? NULL : "a percentage from 0 to 100";
}

static const char *
parse_prefix_map (struct settings *settings, const char *text)
{
  VEC_PUSH (&settings->source.prefix_maps, text);
  return strchr (text, '=') ? NULL : "OLD=NEW";
}

static const char *
parse_engine (struct settings *settings, const char *text)
{
  settings->only_opencsd = strcmp (text, "opencsd") == 0;
  return settings->only_opencsd || strcmp (text, "auto") == 0
             ? NULL
             : "auto or opencsd";
}

static const char *
parse_trace_id (struct settings *settings, const char *text)
{
  enum
  {
    LARGEST_TRACE_ID = 0x7f
  };
  uint64_t number;
  if (!parse_number (text, LARGEST_TRACE_ID, &number))
    return "a number from 0 to 0x7f";
  settings->capture.trace_id = (int)number;
  return NULL;
}

static const char *
parse_jobs (struct settings *settings, const char *text)
{
  enum
  {
    MOST_THREADS = 1 << 16
  };
  uint64_t number;
  if (!parse_number (text, MOST_THREADS, &number) || number == 0)
    return "a number of threads, from 1";
  settings->n_threads = (unsigned)number;
  return NULL;
}

static const char *
parse_every (struct settings *settings, const char *text)
{
  char *rest;
  double seconds = strtod (text, &rest);
  if (rest == text || *rest || !(seconds >= 0.01 && seconds <= 1e6))
    return "a number of seconds, from 0.01 to a million";
  settings->every_ms = (uint64_t)(seconds * 1000);
  return NULL;
}

static const char *
parse_afdo_inline (struct settings *settings, const char *text)
{
  enum
  {
    LARGEST = 1000
  };
  uint64_t number;
  if (!parse_number (text, LARGEST, &number))
    return "a percentage from 0 to 1000";
  settings->output.afdo_inline = (unsigned)number;
  settings->output.has_afdo_inline = true;
  return NULL;
}

/* What a row does, as the last of its initialisers.  */
#define STORE(how, member)                                                    \
  .action = (how), .field = offsetof (struct settings, member)
#define FLAG(member) STORE (OPTION_FLAG, member)
#define TEXT(member) STORE (OPTION_TEXT, member)
#define LIST(member) STORE (OPTION_LIST, member)
#define OUTPUT(kind) STORE (OPTION_OUTPUT, outputs[kind])
#define PARSED(function) .action = OPTION_PARSED, .parse = (function)

/* Values of USED_BY.  */
#define BY(kind) (1U << OUTPUT_##kind)
#define BY_MODEL (BY (GCOV) | BY (HTML))
#define BY_FDO                                                                \
  (BY (AFDO) | BY (PROFILE_USE) | BY (LLVM) | BY (BOLT) | BY (RANGES)         \
   | BY (ORDER))

const struct option_row option_rows[] = {
  { .help = "The code that ran:" },
  { "elf", "=FILE[@BIAS]", "an image, loaded at its link addresses plus BIAS",
    .letter = 'e', PARSED (parse_elf) },
  { "bin", "=FILE@ADDRESS", "a flat binary", PARSED (parse_bin) },
  { "copy", "=FROM+SIZE@TO", "code that was copied, and ran at TO",
    PARSED (parse_copy), .is_for_captures = true },
  { "sysroot", "=DIR", "where to find the images that a capture names",
    TEXT (source.sysroot) },
  { "build-id-dir", "=DIR", "perf's build-ID cache (default: ~/.debug)",
    TEXT (build_id_dir) },
  { "debug-dir", "=DIR", "where to find separate debug files",
    LIST (source.debug_dirs) },

  { .help = "The capture:" },
  { "input-format", "=NAME", "the format, in place of detection",
    TEXT (capture.format), .is_for_captures = true },
  { "trace-id", "=N", "decode only this trace ID", PARSED (parse_trace_id),
    .is_for_captures = true },
  { "core", "=NAME", "the trace unit of this core; \"list\" shows all",
    TEXT (capture.core), .is_for_captures = true },
  { "reg", "=NAME=VALUE", "a register of the trace unit, such as TRCCONFIGR",
    PARSED (parse_reg), .is_for_captures = true },
  { "process", "=PID|NAME", "count only this process of a perf.data",
    LIST (capture.processes), .is_for_captures = true },
  { "image", "=PATTERN", "keep only the images whose path or name matches",
    LIST (image_patterns) },
  { "event", "=NAME", "of several sampled events, the one for profiles",
    TEXT (output.event), .used_by = BY_FDO, .is_later = true },
  { "max-loss", "=PERCENT", "fail if more of the trace than this was lost",
    PARSED (parse_max_loss) },
  { "no-retract", "", "also count trace that contradicts the code",
    FLAG (no_retract), .is_for_captures = true },

  { .help = "Outputs, of which one run writes any number (FILE may be -):" },
  { "output", "=FILE",
    "the trace profile, for merging and later outputs\n"
    "(pmuprofile.gcda if no output is named)",
    .letter = 'o', OUTPUT (OUTPUT_PROFILE) },
  { "gcov", "=DIR", ".gcno and .gcda files, from the binary alone",
    OUTPUT (OUTPUT_GCOV) },
  { "html", "=DIR", "a report with source, machine code and hot spots",
    OUTPUT (OUTPUT_HTML), .is_later = true },
  { "notes", "=DIR", "a .gcda beside each of the compiler's .gcno files",
    OUTPUT (OUTPUT_NOTES) },
  { "profile-use", "=DIR",
    "a .gcda for gcc -fprofile-use beside each .gcno\n"
    "of the side build under DIR",
    OUTPUT (OUTPUT_PROFILE_USE), .is_later = true },
  { "afdo", "=FILE", "a profile for gcc -fauto-profile",
    OUTPUT (OUTPUT_AFDO) },
  { "afdo-inline", "=PERCENT",
    "let --afdo ask for inlining that grows the code\n"
    "that ran by up to PERCENT; 0 asks for none",
    PARSED (parse_afdo_inline), .used_by = BY (AFDO), .is_later = true },
  { "llvm", "=FILE", "a profile for clang -fprofile-sample-use",
    OUTPUT (OUTPUT_LLVM) },
  { "bolt", "=FILE", "pre-aggregated text for BOLT", OUTPUT (OUTPUT_BOLT) },
  { "ranges", "=FILE", "ranges and branches, in simpleperf's text",
    OUTPUT (OUTPUT_RANGES) },
  { "order", "=FILE",
    "a function order for ld.lld; for GNU ld if FILE\n"
    "ends in .ld or .inc",
    OUTPUT (OUTPUT_ORDER), .is_later = true },
  { "counts", "=FILE", "each instruction's address and count",
    OUTPUT (OUTPUT_COUNTS) },
  { "branches", "=FILE",
    "how often each conditional branch was taken, and not",
    OUTPUT (OUTPUT_BRANCHES), .is_later = true },
  { "stats", "=FILE", "the figures of the run, as JSON",
    OUTPUT (OUTPUT_STATS) },
  { "elements", "[=TYPE,...]",
    "the decoded trace, as JSON Lines on standard output",
    .action = OPTION_ELEMENTS },
  { "instructions", "", "with --elements, list each range's instructions",
    FLAG (list_instructions) },

  { .help = "Source files:" },
  { "gcc", "=VERSION",
    "the GCC that will read the outputs, such as 12 or\n"
    "15.2 (default: the one that built the image)",
    PARSED (parse_gcc), .used_by = BY (GCOV) | BY (AFDO) },
  { "include", "=PATTERN", "report coverage only of these source paths",
    LIST (output.filter.includes), .used_by = BY_MODEL | BY (NOTES) },
  { "exclude", "=PATTERN", "report no coverage of these source paths",
    LIST (output.filter.excludes), .used_by = BY_MODEL | BY (NOTES) },
  { "strict", "", "in coverage, count as run only what was observed",
    FLAG (output.strict), .used_by = BY_MODEL, .is_later = true },
  { "linked-only", "", "leave code that was not linked out of coverage",
    FLAG (output.linked_only), .used_by = BY_MODEL, .is_later = true },
  { "conditions", "", "add condition coverage (masking MC/DC)",
    FLAG (output.conditions), .used_by = BY_MODEL | BY (PROFILE),
    .is_later = true },
  { "prefix-map", "=OLD=NEW", "the sources under OLD are now under NEW",
    PARSED (parse_prefix_map) },

  { .help = "Running:" },
  { "engine", "=NAME", "auto (the default) or opencsd", PARSED (parse_engine),
    .is_for_captures = true },
  { "every", "=SECONDS",
    "while a stream is read, write the outputs this often",
    PARSED (parse_every), .is_later = true },
  { "jobs", "=N", "work on N threads (default: all cores)", .letter = 'j',
    PARSED (parse_jobs) },
  { "quiet", "", "no summary or progress; warnings remain", .letter = 'q',
    FLAG (quiet) },
  { "help", "", "show this text", .letter = 'h', .action = OPTION_HELP },
  { "version", "", "show the version", .letter = 'V',
    .action = OPTION_VERSION },
};

const size_t n_option_rows = ARRAY_SIZE (option_rows);
_Static_assert(ARRAY_SIZE (option_rows) <= 64,
               "given_options has a bit for each row");
