/* --annotate: source in gcov's layout, with a trace profile's counts and the
   PMU lines of Google's gcov.  */

#include "config.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-dump-ext/listing.h"
#include "gcov-dump-ext/sources.h"

/* In the order that they are printed.  */
enum mark_kind
{
  MARK_COUNT,
  MARK_LOAD,
  MARK_MISPREDICT
};

/* One thing to say about a line.  */
struct mark
{
  uint32_t file_tag, line;
  enum mark_kind kind;
  uint64_t value; /* The count, or the index of the record.  */
};

struct annotator
{
  const struct dump *dump;
  const struct trace_profile *profile;
  VEC (struct mark) marks; /* Sorted.  */
};

/* Code without source, whose tag is 0, comes last.  */
static int
compare_marks (const void *left, const void *right)
{
  const struct mark *a = left, *b = right;
  if (a->file_tag != b->file_tag)
    return COMPARE (a->file_tag - 1, b->file_tag - 1);
  if (a->line != b->line)
    return COMPARE (a->line, b->line);
  return a->kind != b->kind ? COMPARE (a->kind, b->kind)
                            : COMPARE (a->value, b->value);
}

static void
add_mark (struct annotator *a, struct trace_source source, enum mark_kind kind,
          uint64_t value)
{
  const char *name = trace_profile_file (a->profile, source.file_tag);
  if (sources_include (a->dump->options, name))
    VEC_PUSH (&a->marks, (struct mark){ name ? source.file_tag : 0,
                                        source.line, kind, value });
}

static void
gather_marks (struct annotator *a)
{
  const struct trace_profile *profile = a->profile;
  struct pair_map totals = { 0 };
  sources_total_lines (profile, &totals);
  for (size_t i = 0; i < totals.n; i++)
    {
      const struct pair_entry *entry = &totals.entries[i];
      struct trace_source source = { .file_tag = (uint32_t)entry->first,
                                     .line = (uint32_t)entry->second };
      add_mark (a, source, MARK_COUNT, entry->value - 1);
    }
  pair_map_fini (&totals);
  for (size_t i = 0; i < profile->loads.n; i++)
    add_mark (a, profile->loads.items[i].source, MARK_LOAD, i);
  for (size_t i = 0; i < profile->mispredicts.n; i++)
    add_mark (a, profile->mispredicts.items[i].source, MARK_MISPREDICT, i);
  VEC_SORT (&a->marks, compare_marks);
}

static void
begin_line (FILE *out, const char *label, uint32_t line)
{
  fprintf (out, "%9s:%5" PRIu32 ":", label, line);
}

static void
print_preamble_line (FILE *out, const char *key, const char *value)
{
  begin_line (out, "-", 0);
  fprintf (out, "%s:", key);
  print_escaped (out, value, strlen (value));
  fputc ('\n', out);
}

static void
print_legend_lines (FILE *out, const char *text)
{
  while (text && *text)
    {
      size_t length = strcspn (text, "\n");
      begin_line (out, "PMU", 0);
      fputc (' ', out);
      print_escaped (out, text, length);
      fputc ('\n', out);
      text += length + (text[length] == '\n');
    }
}

static void
print_legend (FILE *out, const struct pmu_tool_header *header)
{
  print_legend_lines (out, header->column_header);
  print_legend_lines (out, header->column_description);
  if (!header->column_header || !*header->column_header)
    print_legend_lines (out, "loads: counts %self %cum <10 <32 <64 <256 <1024 "
                             ">=1024 %wself address\n");
}

static void
print_pmu_line (const struct annotator *a, const struct mark *mark)
{
  FILE *out = a->dump->out;
  if (mark->kind == MARK_LOAD)
    {
      begin_line (out, "PMU_LL", mark->line);
      fputs ("       ", out);
      print_load_latency (out, &a->profile->loads.items[mark->value]);
      fputc ('\n', out);
      return;
    }

  const struct pmu_branch_mispredict *miss
      = &a->profile->mispredicts.items[mark->value];
  begin_line (out, "PMU BRM", mark->line);
  fprintf (out, " count: %" PRIu32 " self:", miss->count);
  print_share (out, miss->self);
  fprintf (out, " addr: 0x%" PRIx64 "\n", miss->address);
}

/* Print line NUMBER, the LENGTH bytes of TEXT, with the marks from MARK up to
   END that are about it.  Return the mark after them.  */
static const struct mark *
print_line (const struct annotator *a, uint32_t number, const char *text,
            size_t length, const struct mark *mark, const struct mark *end)
{
  char label[sizeof "18446744073709551615"] = "-";
  if (mark < end && mark->line == number && mark->kind == MARK_COUNT)
    {
      if (mark->value)
        snprintf (label, sizeof label, "%" PRIu64, mark->value);
      else
        snprintf (label, sizeof label, "#####");
      mark++;
    }
  if (number && text)
    {
      begin_line (a->dump->out, label, number);
      fwrite (text, 1, length, a->dump->out);
      fputc ('\n', a->dump->out);
    }
  for (; mark < end && mark->line == number; mark++)
    print_pmu_line (a, mark);
  return mark;
}

/* Print the file of the marks from MARK up to END.  */
static void
annotate_file (const struct annotator *a, const struct mark *mark,
               const struct mark *end)
{
  static const char past_end[] = "/*EOF*/";
  const struct dump *dump = a->dump;
  const char *name = trace_profile_file (a->profile, mark->file_tag);
  struct source_text source = { 0 };
  struct diag fault = { 0 };
  if (name && !source_text_open (&source, dump->options, name, &fault))
    diag_warn (dump->diag, "%s; use --prefix-map or --source-dir",
               fault.message);
  print_preamble_line (dump->out, "Source", name ? name : "(no source)");
  print_preamble_line (dump->out, "Data", dump->name);
  const struct mark *first_pmu = mark;
  while (first_pmu < end && first_pmu->kind == MARK_COUNT)
    first_pmu++;
  if (first_pmu < end)
    print_legend (dump->out, &a->profile->header);

  const char *text;
  size_t length;
  mark = print_line (a, 0, NULL, 0, mark, end);
  while (source_text_next (&source, &text, &length))
    mark = print_line (a, source.n_lines, text, length, mark, end);
  if (mark < end && source.n_lines)
    diag_warn (dump->diag, "%s is shorter than it was when it was compiled",
               name);
  while (mark < end)
    mark = print_line (a, mark->line, name ? past_end : NULL,
                       strlen (past_end), mark, end);
  whole_file_fini (&source.file);
}

void
annotate_sources (const struct dump *dump, const struct trace_profile *profile)
{
  struct annotator a = { .dump = dump, .profile = profile };
  gather_marks (&a);
  if (a.marks.n == 0)
    diag_warn (dump->diag, "nothing to annotate: %s",
               dump->options->includes.n
                   ? "no source file matches --include"
                   : "it has no line counts; did etm2gcda have an ELF with "
                     "debug information?");

  const struct mark *marks = a.marks.items;
  for (size_t first = 0, end = 0; first < a.marks.n; first = end)
    {
      while (end < a.marks.n && marks[end].file_tag == marks[first].file_tag)
        end++;
      annotate_file (&a, marks + first, marks + end);
    }
  VEC_FINI (&a.marks);
}
