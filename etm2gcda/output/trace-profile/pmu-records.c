/* The load latency and branch mispredict records of a trace profile.  */

#include "config.h"

#include "etm2gcda/output/trace-profile/pmu-records.h"

#include "etm2gcda/analysis/line-map.h"

#define COLUMN_HEADER                                                         \
  "counts %self %cum <10 <32 <64 <256 <1024 >=1024 %wself code addr\n"

#define COLUMN_DESCRIPTION                                                    \
  "counts: the loads, or the mispredicted branches, sampled at the address\n" \
  "%self: their share of all samples of that kind\n"                          \
  "%cum: the share of this address and of those with more samples\n"          \
  "<10 to >=1024: the shares of the address's loads by latency in cycles, "   \
  "each from the bound before it\n"                                           \
  "%wself: the address's share of the latency of all sampled loads\n"         \
  "code addr: the link-time address of the instruction\n"

/* The samples at one address.  */
struct site
{
  size_t order; /* The site's place among all, by image and address.  */
  uint64_t address;
  struct trace_source source;
  uint64_t sums[N_SAMPLE_FIELDS];
  uint64_t count; /* How many samples it has of the kind being ranked.  */
};

typedef VEC (struct site) site_list;

static site_list
gather_sites (const struct trace_profile *file)
{
  site_list sites = { 0 };
  for (size_t i = 0; i < file->images.n; i++)
    {
      const struct trace_image *image = &file->images.items[i];
      for (size_t s = 0; s < image->samples.n; s++)
        {
          const struct trace_sample *sample = &image->samples.items[s];
          if (s == 0 || sample[-1].address != sample->address)
            VEC_PUSH (&sites, (struct site){ .order = sites.n,
                                             .address = sample->address,
                                             .source = line_map_find (
                                                 image, sample->address) });
          sites.items[sites.n - 1].sums[sample->field] = sample->sum;
        }
    }
  return sites;
}

static int
compare_sites (const void *a, const void *b)
{
  const struct site *x = a, *y = b;
  int order = COMPARE (y->count, x->count);
  return order ? order : COMPARE (x->order, y->order);
}

/* Order SITES by the falling sum of N_FIELDS fields from FIRST, and return
   the total of those.  */
static uint64_t
rank_sites (site_list *sites, enum sample_field first, size_t n_fields)
{
  uint64_t total = 0;
  for (size_t i = 0; i < sites->n; i++)
    {
      struct site *site = &sites->items[i];
      site->count = 0;
      for (size_t field = first; field < first + n_fields; field++)
        site->count += site->sums[field];
      total += site->count;
    }
  VEC_SORT (sites, compare_sites);
  return total;
}

/* Return PART of WHOLE in hundredths of a percent, rounded down.  */
static uint32_t
share (uint64_t part, uint64_t whole)
{
  if (part >= whole)
    return whole ? PMU_WHOLE_SHARE : 0;
  if (part <= UINT64_MAX / PMU_WHOLE_SHARE)
    return part * PMU_WHOLE_SHARE / whole;

  /* The product would overflow, so add it up modulo WHOLE.  */
  uint32_t quotient = 0;
  uint64_t rest = 0;
  for (int i = 0; i < PMU_WHOLE_SHARE; i++)
    {
      bool carries = rest >= whole - part;
      quotient += carries;
      rest += carries ? part - whole : part;
    }
  return quotient;
}

static void
make_loads (struct trace_profile *file, site_list *sites)
{
  uint64_t total
      = rank_sites (sites, SAMPLE_LOADS_LT_10, PMU_N_LATENCY_BUCKETS);
  uint64_t so_far = 0, total_latency = 0;
  for (size_t i = 0; i < sites->n; i++)
    total_latency += sites->items[i].sums[SAMPLE_LATENCY_SUM];
  for (size_t i = 0; i < sites->n && sites->items[i].count; i++)
    {
      const struct site *site = &sites->items[i];
      so_far += site->count;
      struct pmu_load_latency load = {
        .count = MIN (site->count, UINT32_MAX),
        .self = share (site->count, total),
        .cum = share (so_far, total),
        .weighted_self = share (site->sums[SAMPLE_LATENCY_SUM], total_latency),
        .address = site->address,
        .source = site->source,
      };
      for (size_t b = 0; b < PMU_N_LATENCY_BUCKETS; b++)
        load.buckets[b]
            = share (site->sums[SAMPLE_LOADS_LT_10 + b], site->count);
      VEC_PUSH (&file->loads, load);
    }
}

static void
make_mispredicts (struct trace_profile *file, site_list *sites)
{
  uint64_t total = rank_sites (sites, SAMPLE_MISPREDICTS, 1), so_far = 0;
  for (size_t i = 0; i < sites->n && sites->items[i].count; i++)
    {
      const struct site *site = &sites->items[i];
      so_far += site->count;
      VEC_PUSH (&file->mispredicts,
                (struct pmu_branch_mispredict){
                    MIN (site->count, UINT32_MAX), share (site->count, total),
                    share (so_far, total), site->address, site->source });
    }
}

void
pmu_records_make (struct trace_profile *file)
{
  file->header.column_header = COLUMN_HEADER;
  file->header.column_description = COLUMN_DESCRIPTION;
  file->header.full_header = COLUMN_DESCRIPTION COLUMN_HEADER;
  site_list sites = gather_sites (file);
  make_loads (file, &sites);
  make_mispredicts (file, &sites);
  VEC_FINI (&sites);
}
