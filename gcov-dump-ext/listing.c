/* The lines of a listing, in gcov-dump's layout.  */

#include "config.h"

#include "gcov-dump-ext/listing.h"

#include <inttypes.h>
#include <string.h>

enum
{
  TAG_LEVELS = 4,
  DEEPEST_INDENTED = 2,
  CONTENT_INDENT = 14
};

void
listing_end_line (struct listing *list)
{
  if (list->line_is_open)
    fputc ('\n', list->dump->out);
  list->line_is_open = false;
}

static void
begin_line (struct listing *list)
{
  listing_end_line (list);
  escape_name (list->dump->out, list->dump->name);
  fputc (':', list->dump->out);
  list->line_is_open = true;
}

PRINTF_LIKE (2, 0)
static void
add_escaped (struct listing *list, const char *format, va_list args)
{
  char *text = xvasprintf (format, args);
  escape_name (list->dump->out, text);
  free (text);
}

void
listing_line (struct listing *list, const char *format, ...)
{
  va_list args;
  begin_line (list);
  va_start (args, format);
  add_escaped (list, format, args);
  va_end (args);
}

void
listing_add (struct listing *list, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  add_escaped (list, format, args);
  va_end (args);
}

void
listing_add_name (struct listing *list, const char *text)
{
  listing_add (list, "`%s'", text);
}

/* The listing is the one that a little-endian host gives.  */
void
listing_header (struct listing *list, const char *kind, uint32_t magic,
                const char *version, bool big_endian)
{
  char text[GCOV_WORD_TEXT_SIZE];
  gcov_word_text (big_endian ? __builtin_bswap32 (magic) : magic, text);
  listing_line (list, "%s:magic `%s':version `%s'%s", kind, text, version,
                big_endian ? " (swapped endianness)" : "");
}

static void
begin_indented_line (struct listing *list, uint64_t offset)
{
  begin_line (list);
  if (list->dump->options->positions)
    listing_add (list, "%5" PRIu64 ":",
                 list->counts_bytes ? offset : offset / GCOV_WORD_SIZE);
  listing_add (list, "%*s", 2 * (int)MIN (list->depth, DEEPEST_INDENTED), "");
}

unsigned
listing_tag_depth (uint32_t tag, bool *valid)
{
  unsigned trailing_zeros = (unsigned)__builtin_ctz (tag);
  *valid = trailing_zeros % 8 == 0;
  return TAG_LEVELS - trailing_zeros / 8;
}

void
listing_record (struct listing *list, uint64_t offset, uint32_t tag,
                uint32_t length, const char *name)
{
  bool valid;
  list->depth = listing_tag_depth (tag, &valid);
  begin_indented_line (list, offset);
  listing_add (list, "%08" PRIx32 ":%4" PRIu32 ":%s", tag, length, name);
}

void
listing_content (struct listing *list, uint64_t offset)
{
  begin_indented_line (list, offset);
  listing_add (list, "%*s", CONTENT_INDENT, "");
}

char *
path_text (const struct trace_path *path, char text[PATH_TEXT_SIZE])
{
  /* The highest bit that is set only marks where the path starts.  */
  int length = 63 - __builtin_clzll (path->branches | 1);
  for (int i = 0; i < length; i++)
    text[i] = path->branches >> (length - 1 - i) & 1 ? 'T' : 'N';
  text[length] = '\0';
  return text;
}

void
print_share (FILE *out, uint32_t share)
{
  fprintf (out, " %" PRIu32 ".%02" PRIu32 "%%", share / 100, share % 100);
}

void
print_load_latency (FILE *out, const struct pmu_load_latency *load)
{
  fprintf (out, "%" PRIu32, load->count);
  print_share (out, load->self);
  print_share (out, load->cum);
  for (size_t i = 0; i < PMU_N_LATENCY_BUCKETS; i++)
    print_share (out, load->buckets[i]);
  print_share (out, load->weighted_self);
  fprintf (out, " 0x%" PRIx64, load->address);
}
