/* --top: the hottest lines, slowest loads and worst branches of a trace
   profile.  */

#include "config.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-dump-ext/listing.h"
#include "gcov-dump-ext/sources.h"

/* A row of a ranking.  */
struct entry
{
  uint64_t count;       /* Of runs, or of samples.  */
  uint32_t share;       /* Of all latency, or of all mispredicts.  */
  uint64_t latency_sum; /* 0 if unknown.  */
  uint64_t address;
  struct trace_source source;
};

struct ranker
{
  const struct dump *dump;
  const struct trace_profile *profile;
  VEC (struct entry) entries;
  struct pair_map sums; /* Address and field -> the exact sum.  */
  /* A PMU record does not name its image, so its address must tell.  Address
     and 0 -> 1 + the index of the image that has it, or SEVERAL_IMAGES.  */
  struct pair_map owners;
};

#define SEVERAL_IMAGES UINT64_MAX

static void
gather_sums (struct ranker *r)
{
  for (size_t i = 0; i < r->profile->images.n; i++)
    {
      const struct trace_image *image = &r->profile->images.items[i];
      for (size_t j = 0; j < image->samples.n; j++)
        {
          const struct trace_sample *sample = &image->samples.items[j];
          uint64_t *owner = pair_map_at (&r->owners, sample->address, 0);
          *owner = *owner && *owner != i + 1 ? SEVERAL_IMAGES : i + 1;
          *pair_map_at (&r->sums, sample->address, sample->field)
              += sample->sum;
        }
    }
}

/* Return the one image that has samples at ADDRESS, or NULL.  */
static const struct trace_image *
owner_of (const struct ranker *r, uint64_t address)
{
  uint64_t owner = pair_map_get (&r->owners, address, 0);
  return owner && owner != SEVERAL_IMAGES
             ? &r->profile->images.items[owner - 1]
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
add_entry (struct ranker *r, struct entry entry)
{
  const char *name = trace_profile_file (r->profile, entry.source.file_tag);
  if (entry.count && sources_include (r->dump->options, name))
    VEC_PUSH (&r->entries, entry);
}

static int
compare_entries (const void *left, const void *right)
{
  const struct entry *a = left, *b = right;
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

/* Print the text of LINE in the file NAME, if it is at hand.  */
static void
print_source_line (const struct dump *dump, const char *name, uint32_t line)
{
  struct diag ignored = { 0 };
  struct source_text source;
  const char *text;
  size_t length;
  source_text_open (&source, dump->options, name, &ignored);
  while (source.n_lines < line && source_text_next (&source, &text, &length))
    if (source.n_lines == line)
      {
        for (; length && (*text == ' ' || *text == '\t'); length--)
          text++;
        fputs (": ", dump->out);
        print_escaped (dump->out, text,
                       length - (length && text[length - 1] == '\r'));
      }
  whole_file_fini (&source.file);
}

static void
print_place (const struct ranker *r, const struct entry *entry)
{
  FILE *out = r->dump->out;
  const char *name = trace_profile_file (r->profile, entry->source.file_tag);
  const struct trace_image *image = owner_of (r, entry->address);
  fputs (name ? "  " : "  (no source)", out);
  if (name)
    {
      print_escaped (out, name, strlen (name));
      fprintf (out, ":%" PRIu32, entry->source.line);
      print_source_line (r->dump, name, entry->source.line);
    }
  else if (image)
    {
      fputs (" in ", out);
      print_escaped (out, image->path, strlen (image->path));
    }
  fputc ('\n', out);
}

/* Print the best of R's entries under TITLE and the heading of the COLUMNS
   that PRINT_COLUMNS gives, and drop them all.  */
static void
print_ranking (struct ranker *r, const char *title, const char *columns,
               void (*print_columns) (FILE *, const struct entry *))
{
  FILE *out = r->dump->out;
  size_t n = MIN (r->entries.n, r->dump->options->top);
  VEC_SORT (&r->entries, compare_entries);
  fprintf (out, "%s: %s (%zu of %zu)\n", r->dump->name, title, n,
           r->entries.n);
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
print_count (FILE *out, const struct entry *entry)
{
  fprintf (out, "%14" PRIu64, entry->count);
}

static void
print_samples (FILE *out, const struct entry *entry)
{
  print_count (out, entry);
  fprintf (out, " %4" PRIu32 ".%02" PRIu32 "%% %#18" PRIx64,
           entry->share / 100, entry->share % 100, entry->address);
}

static void
print_latency (FILE *out, const struct entry *entry)
{
  print_samples (out, entry);
  if (entry->latency_sum)
    fprintf (out, " %9.1f", (double)entry->latency_sum / (double)entry->count);
  else
    fprintf (out, " %9s", "-");
}

static void
rank_lines (struct ranker *r)
{
  struct pair_map totals = { 0 };
  sources_total_lines (r->profile, &totals);
  for (size_t i = 0; i < totals.n; i++)
    {
      const struct pair_entry *total = &totals.entries[i];
      add_entry (
          r, (struct entry){ .count = total->value - 1,
                             .source = { .file_tag = (uint32_t)total->first,
                                         .line = (uint32_t)total->second } });
    }
  pair_map_fini (&totals);
  print_ranking (r, "hottest lines", "    executions", print_count);
}

static void
rank_loads (struct ranker *r)
{
  for (size_t i = 0; i < r->profile->loads.n; i++)
    {
      const struct pmu_load_latency *load = &r->profile->loads.items[i];
      uint64_t exact = exact_sum (r, load->address, TRACE_SAMPLE_FIRST_BUCKET,
                                  PMU_N_LATENCY_BUCKETS);
      add_entry (r, (struct entry){ .count = MAX (exact, load->count),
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
      add_entry (r, (struct entry){ .count = MAX (exact, miss->count),
                                    .share = miss->self,
                                    .address = miss->address,
                                    .source = miss->source });
    }
  print_ranking (r, "worst branches, by mispredicts",
                 "   mispredicts    share            address", print_samples);
}

void
print_rankings (const struct dump *dump, const struct trace_profile *profile)
{
  struct ranker r = { .dump = dump, .profile = profile };
  gather_sums (&r);
  rank_lines (&r);
  rank_loads (&r);
  rank_branches (&r);
  VEC_FINI (&r.entries);
  pair_map_fini (&r.sums);
  pair_map_fini (&r.owners);
}
