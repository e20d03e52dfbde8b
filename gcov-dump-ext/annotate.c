/* --annotate: source in gcov's layout, with a trace profile's counts and the
   PMU lines of Google's gcov.  */

#include "config.h"

#include "gcov-dump-ext/annotate.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-dump-ext/listing.h"
#include "gcov-dump-ext/sources.h"

/* The kinds are in the order that they are printed.  */
enum remark_kind
{
  REMARK_COUNT,
  REMARK_LOAD,
  REMARK_MISPREDICT
};

/* One thing to say about a line.  */
struct remark
{
  uint32_t file_tag, line;
  enum remark_kind kind;
  uint64_t value; /* The index of the line's count, or of the record.  */
};

struct annotator
{
  const struct dump *dump;
  const struct trace_profile *profile;
  const struct line_counts *counts;
  VEC (struct remark) remarks; /* They are sorted by file and line.  */
};

/* Code without source, whose tag is 0, comes last.  */
static int
compare_remarks (const void *left, const void *right)
{
  const struct remark *a = left, *b = right;
  if (a->file_tag != b->file_tag)
    return COMPARE (a->file_tag - 1, b->file_tag - 1);
  if (a->line != b->line)
    return COMPARE (a->line, b->line);
  return a->kind != b->kind ? COMPARE (a->kind, b->kind)
                            : COMPARE (a->value, b->value);
}

static void
add_remark (struct annotator *a, struct trace_source source,
            enum remark_kind kind, uint64_t value)
{
  const char *name = trace_profile_file (a->profile, source.file_tag);
  if (sources_include (a->dump->options, name))
    VEC_PUSH (&a->remarks, (struct remark){ name ? source.file_tag : 0,
                                            source.line, kind, value });
}

static void
gather_remarks (struct annotator *a)
{
  const struct trace_profile *profile = a->profile;
  for (size_t i = 0; i < a->counts->lines.n; i++)
    {
      const struct line_count *line = &a->counts->lines.items[i];
      VEC_PUSH (&a->remarks, (struct remark){ line->file_tag, line->line,
                                              REMARK_COUNT, i });
    }
  for (size_t i = 0; i < profile->loads.n; i++)
    add_remark (a, profile->loads.items[i].source, REMARK_LOAD, i);
  for (size_t i = 0; i < profile->mispredicts.n; i++)
    add_remark (a, profile->mispredicts.items[i].source, REMARK_MISPREDICT, i);
  VEC_SORT (&a->remarks, compare_remarks);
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
  escape_name (out, value);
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
      escape_line (out, text, length);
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
print_pmu_line (const struct annotator *a, const struct remark *remark)
{
  FILE *out = a->dump->out;
  if (remark->kind == REMARK_LOAD)
    {
      begin_line (out, "PMU_LL", remark->line);
      fputs ("       ", out);
      print_load_latency (out, &a->profile->loads.items[remark->value]);
      fputc ('\n', out);
      return;
    }

  const struct pmu_branch_mispredict *miss
      = &a->profile->mispredicts.items[remark->value];
  begin_line (out, "PMU BRM", remark->line);
  fprintf (out, " count: %" PRIu32 " self:", miss->count);
  print_share (out, miss->self);
  fprintf (out, " addr: 0x%" PRIx64 "\n", miss->address);
}

/* Print line NUMBER, the LENGTH bytes of TEXT, with the remarks from REMARK up
   to END that are about it.  Return the remark after them.  */
static const struct remark *
print_line (const struct annotator *a, uint32_t number, const char *text,
            size_t length, const struct remark *remark,
            const struct remark *end)
{
  char label[sizeof "18446744073709551615"] = "-";
  if (remark < end && remark->line == number && remark->kind == REMARK_COUNT)
    {
      uint64_t count = a->counts->lines.items[remark->value].count;
      if (count)
        snprintf (label, sizeof label, "%" PRIu64, count);
      else
        snprintf (label, sizeof label, "#####");
      remark++;
    }
  if (number && text)
    {
      begin_line (a->dump->out, label, number);
      escape_line (a->dump->out, text, length);
      fputc ('\n', a->dump->out);
    }
  for (; remark < end && remark->line == number; remark++)
    print_pmu_line (a, remark);
  return remark;
}

/* Return whether the remarks from REMARK up to END, which are one file's, have
   the counts that the profile stores.  */
static bool
has_stored_counts (const struct annotator *a, const struct remark *remark,
                   const struct remark *end)
{
  while (remark < end && remark->kind != REMARK_COUNT)
    remark++;
  return remark < end && !a->counts->lines.items[remark->value].is_coverage;
}

/* Print the file of the remarks from REMARK up to END.  */
static void
annotate_file (const struct annotator *a, const struct remark *remark,
               const struct remark *end)
{
  static const char past_end[] = "/*EOF*/";
  const struct dump *dump = a->dump;
  const char *name = line_counts_file (a->counts, remark->file_tag);
  char *path
      = name ? line_counts_locate (a->counts, dump->options, remark->file_tag)
             : NULL;
  struct source_lines source = { 0 };
  struct diag fault = { 0 };
  if (name && !source_lines_open (&source, path, &fault))
    diag_warn (dump->diag, "%s; use --prefix-map or --source-dir",
               fault.message);
  free (path);
  print_preamble_line (dump->out, "Source", name ? name : "(no source)");
  print_preamble_line (dump->out, "Data", dump->name);
  if (has_stored_counts (a, remark, end))
    print_preamble_line (dump->out, "Counts",
                         "of each line's busiest instruction, not coverage");
  const struct remark *first_pmu = remark;
  while (first_pmu < end && first_pmu->kind == REMARK_COUNT)
    first_pmu++;
  if (first_pmu < end)
    print_legend (dump->out, &a->profile->header);

  const char *text;
  size_t length;
  remark = print_line (a, 0, NULL, 0, remark, end);
  while (source_lines_next (&source, &text, &length))
    remark = print_line (a, source.n_lines, text, length, remark, end);
  if (remark < end && source.n_lines)
    diag_warn (dump->diag, "%s is shorter than it was when it was compiled",
               name);
  while (remark < end)
    remark = print_line (a, remark->line, name ? past_end : NULL,
                         strlen (past_end), remark, end);
  whole_file_fini (&source.file);
}

static const char *
why_empty (const struct annotator *a)
{
  bool is_traced = false, is_sampled = false;
  for (size_t i = 0; i < a->profile->images.n; i++)
    {
      is_traced |= a->profile->images.items[i].instructions > 0;
      is_sampled |= a->profile->images.items[i].events.n > 0;
    }
  if (is_sampled && !is_traced)
    return "it has only samples, which do not tell how often a line ran; "
           "--top ranks their functions";
  return a->dump->options->includes.n
             ? "no source file matches --include"
             : "it has no line counts; did etm2gcda have an ELF with debug "
               "information?";
}

void
annotate_sources (const struct dump *dump, const struct line_counts *counts)
{
  struct annotator a
      = { .dump = dump, .profile = counts->profile, .counts = counts };
  gather_remarks (&a);
  if (a.remarks.n == 0)
    diag_warn (dump->diag, "nothing to annotate: %s", why_empty (&a));

  const struct remark *remarks = a.remarks.items;
  for (size_t first = 0, end = 0; first < a.remarks.n; first = end)
    {
      while (end < a.remarks.n
             && remarks[end].file_tag == remarks[first].file_tag)
        end++;
      annotate_file (&a, remarks + first, remarks + end);
    }
  VEC_FINI (&a.remarks);
}
