/* --top: the hottest lines, slowest loads and worst branches of a trace
   profile.  */

#include "config.h"

#include "gcov-dump-ext/rankings.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-dump-ext/listing.h"
#include "gcov-dump-ext/sources.h"

/* A row of a ranking.  */
struct ranked
{
  uint64_t count;       /* The number of runs, or of samples.  */
  uint32_t share;       /* The share of all latency, or of all mispredicts.  */
  uint64_t latency_sum; /* This is 0 if it is unknown.  */
  uint64_t address;
  struct trace_source source;
};

struct ranker
{
  const struct dump *dump;
  const struct trace_profile *profile;
  VEC (struct ranked) entries;
  const struct line_counts *counts;
  struct pair_map sums; /* It maps an address and a field to the exact sum.  */
  /* A PMU record does not name its image, so its address must tell.  This
     gives the index of the image that has each, or SEVERAL_IMAGES.  */
  struct index_map owners;
};

#define SEVERAL_IMAGES (NO_INDEX - 1)

static void
gather_sums (struct ranker *r)
{
  for (size_t i = 0; i < r->profile->images.n; i++)
    {
      const struct trace_image *image = &r->profile->images.items[i];
      for (size_t j = 0; j < image->samples.n; j++)
        {
          const struct trace_sample *sample = &image->samples.items[j];
          if (index_map_intern (&r->owners, sample->address, i) != i)
            index_map_set (&r->owners, sample->address, SEVERAL_IMAGES);
          *pair_map_at (&r->sums, sample->address, sample->field)
              += sample->sum;
        }
    }
}

/* Return the one image that has samples at ADDRESS, or NULL.  */
static const struct trace_image *
owner_of (const struct ranker *r, uint64_t address)
{
  size_t owner = index_map_get (&r->owners, address);
  return owner < r->profile->images.n ? &r->profile->images.items[owner]
                                      : NULL;
}

/* Return the exact total of the N_FIELDS from FIRST_FIELD at ADDRESS, or 0. */
static uint64_t
exact_sum (const struct ranker *r, uint64_t address, unsigned first_field,
           unsigned n_fields)
{
  uint64_t sum = 0;
  for (unsigned i = 0; i < n_fields; i++)
    sum += pair_map_get (&r->sums, address, first_field + i);
  return owner_of (r, address) ? sum : 0;
}

static void
add_entry (struct ranker *r, struct ranked entry)
{
  const char *name = line_counts_file (r->counts, entry.source.file_tag);
  if (entry.count && sources_include (r->dump->options, name))
    VEC_PUSH (&r->entries, entry);
}

static int
compare_entries (const void *left, const void *right)
{
  const struct ranked *a = left, *b = right;
  const uint64_t keys[][2] = { { b->share, a->share },
                               { b->latency_sum, a->latency_sum },
                               { b->count, a->count },
                               { a->source.file_tag, b->source.file_tag },
                               { a->source.line, b->source.line },
                               { a->address, b->address } };
  for (size_t i = 0; i < ARRAY_SIZE (keys); i++)
    if (keys[i][0] != keys[i][1])
      return COMPARE (keys[i][0], keys[i][1]);
  return 0;
}

/* Print the text of LINE in the file FILE_TAG, if it is at hand.  */
static void
print_source_line (const struct ranker *r, uint32_t file_tag, uint32_t line)
{
  const struct dump *dump = r->dump;
  char *path = line_counts_locate (r->counts, dump->options, file_tag);
  struct diag ignored = { 0 };
  struct source_lines source;
  const char *text;
  size_t length;
  source_lines_open (&source, path, &ignored);
  free (path);
  while (source.n_lines < line && source_lines_next (&source, &text, &length))
    if (source.n_lines == line)
      {
        for (; length && (*text == ' ' || *text == '\t'); length--)
          text++;
        fputs (": ", dump->out);
        escape_line (dump->out, text,
                     length - (length && text[length - 1] == '\r'));
      }
  whole_file_fini (&source.file);
}

static void
print_place (const struct ranker *r, const struct ranked *entry)
{
  FILE *out = r->dump->out;
  const char *name = line_counts_file (r->counts, entry->source.file_tag);
  const struct trace_image *image = owner_of (r, entry->address);
  fputs (name ? "  " : "  (no source)", out);
  if (name)
    {
      escape_name (out, name);
      fprintf (out, ":%" PRIu32, entry->source.line);
      print_source_line (r, entry->source.file_tag, entry->source.line);
    }
  else if (image)
    {
      fputs (" in ", out);
      escape_name (out, image->path);
    }
  fputc ('\n', out);
}

/* Print the best of R's entries under TITLE and the heading of the COLUMNS
   that PRINT_COLUMNS gives, and drop them all.  */
static void
print_ranking (struct ranker *r, const char *title, const char *columns,
               void (*print_columns) (FILE *, const struct ranked *))
{
  FILE *out = r->dump->out;
  size_t n = MIN (r->entries.n, r->dump->options->top);
  VEC_SORT (&r->entries, compare_entries);
  escape_name (out, r->dump->name);
  fprintf (out, ": %s (%zu of %zu)\n", title, n, r->entries.n);
  if (n)
    fprintf (out, "%s  source\n", columns);
  for (size_t i = 0; i < n; i++)
    {
      print_columns (out, &r->entries.items[i]);
      print_place (r, &r->entries.items[i]);
    }
  fputc ('\n', out);
  r->entries.n = 0;
}

static void
print_count (FILE *out, const struct ranked *entry)
{
  fprintf (out, "%14" PRIu64, entry->count);
}

static void
print_samples (FILE *out, const struct ranked *entry)
{
  print_count (out, entry);
  fprintf (out, " %4" PRIu32 ".%02" PRIu32 "%% %#18" PRIx64,
           entry->share / 100, entry->share % 100, entry->address);
}

static void
print_latency (FILE *out, const struct ranked *entry)
{
  print_samples (out, entry);
  if (entry->latency_sum)
    fprintf (out, " %9.1f", (double)entry->latency_sum / (double)entry->count);
  else
    fprintf (out, " %9s", "-");
}

/* Rank the lines whose counts are coverage if IS_COVERAGE, and else the
   others.  The two kinds cannot be compared.  */
static void
rank_lines (struct ranker *r, bool is_coverage)
{
  for (size_t i = 0; i < r->counts->lines.n; i++)
    {
      const struct line_count *line = &r->counts->lines.items[i];
      if (line->is_coverage == is_coverage)
        add_entry (r, (struct ranked){ .count = line->count,
                                       .source = { .file_tag = line->file_tag,
                                                   .line = line->line } });
    }
  if (r->entries.n || is_coverage == r->counts->has_coverage)
    print_ranking (r, "hottest lines",
                   is_coverage ? "    executions" : "  busiest insn",
                   print_count);
}

static void
rank_loads (struct ranker *r)
{
  for (size_t i = 0; i < r->profile->loads.n; i++)
    {
      const struct pmu_load_latency *load = &r->profile->loads.items[i];
      uint64_t exact = exact_sum (r, load->address, TRACE_SAMPLE_FIRST_BUCKET,
                                  PMU_N_LATENCY_BUCKETS);
      add_entry (r, (struct ranked){ .count = MAX (exact, load->count),
                                     .share = load->weighted_self,
                                     .latency_sum
                                     = exact_sum (r, load->address,
                                                  TRACE_SAMPLE_LATENCY_SUM, 1),
                                     .address = load->address,
                                     .source = load->source });
    }
  print_ranking (r, "slowest loads, by share of all latency",
                 "       samples    share            address    cycles",
                 print_latency);
}

static void
rank_branches (struct ranker *r)
{
  for (size_t i = 0; i < r->profile->mispredicts.n; i++)
    {
      const struct pmu_branch_mispredict *miss
          = &r->profile->mispredicts.items[i];
      uint64_t exact
          = exact_sum (r, miss->address, TRACE_SAMPLE_MISPREDICTS, 1);
      add_entry (r, (struct ranked){ .count = MAX (exact, miss->count),
                                     .share = miss->self,
                                     .address = miss->address,
                                     .source = miss->source });
    }
  print_ranking (r, "worst branches, by mispredicts",
                 "   mispredicts    share            address", print_samples);
}

void
rankings_print (const struct dump *dump, const struct line_counts *counts)
{
  struct ranker r
      = { .dump = dump, .profile = counts->profile, .counts = counts };
  gather_sums (&r);
  rank_lines (&r, true);
  rank_lines (&r, false);
  rank_loads (&r);
  rank_branches (&r);
  VEC_FINI (&r.entries);
  pair_map_fini (&r.sums);
  index_map_fini (&r.owners);
}
