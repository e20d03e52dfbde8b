/* Find from the trace which of its patch sites a kernel has patched.  */

#include "config.h"

#include "etm2gcda/decode/fast/infer-patches.h"

/* These limits only bound the time that damaged trace or a wrong kernel can
   take.  No real trace of a patched kernel was at hand to set them.  */
enum
{
  /* Several wrong sites can stand in the way of one address, so up to this
     many groups are flipped at once.  */
  MAX_FLIPS = 3,
  /* The first is one of the latest so many that the walk has passed.  Each
     later one is among half as many as the one before.  */
  MAX_SUSPECTS = 12,
  /* A job is given up after this many segments that nothing explains.  */
  MAX_UNEXPLAINED = 4,
  /* After this many such jobs in a row, only one in so many is searched.  */
  PATIENCE = 16,
  MAX_TRIED = 1 << 18
};

/* A group of sites that a walk passed shortly before a contradiction.  */
struct suspect
{
  const struct patch_sites *sites;
  uint32_t group;
};

struct suspects
{
  struct suspect items[MAX_SUSPECTS]; /* The latest comes first.  */
  size_t n;
};

/* One call of infer_patches.  */
struct inquiry
{
  struct patch_search *search;
  struct job job; /* A copy, for trials.  */
  struct job_tools *tools;
  /* The patching that takes the current stretch furthest, and how far.  */
  const struct patching *found;
  uint64_t reach;
  bool is_explained; /* It takes it to its end.  */
};

void
patch_search_fini (struct patch_search *search)
{
  for (size_t i = 0; i < search->tried.n; i++)
    free (search->tried.items[i]);
  for (size_t i = 0; i < search->sites.n; i++)
    patch_sites_free (search->sites.items[i]);
  VEC_FINI (&search->tried);
  VEC_FINI (&search->sites);
}

static const struct patch_sites *
sites_of (struct patch_search *search, const struct image *image)
{
  image = image_original (image);
  for (size_t i = 0; i < search->sites.n; i++)
    if (search->sites.items[i]->image == image)
      return search->sites.items[i];
  VEC_PUSH (&search->sites, patch_sites_new (image));
  return search->sites.items[search->sites.n - 1];
}

/* Walk with PATCHING, and count nothing, the stretches of the job that start
   from the offset START up to END.  */
static struct job_trial
try_patching (struct inquiry *inquiry, const struct patching *patching,
              size_t start, size_t end)
{
  struct job_trial trial = { .start = start, .end = end };
  inquiry->job.patching = patching;
  job_try (&inquiry->job, inquiry->tools, &trial);
  return trial;
}

static void
add_suspect (struct suspects *suspects, struct suspect suspect)
{
  for (size_t i = 0; i < suspects->n; i++)
    if (suspects->items[i].sites == suspect.sites
        && suspects->items[i].group == suspect.group)
      return;
  if (suspects->n < MAX_SUSPECTS)
    suspects->items[suspects->n++] = suspect;
}

static struct suspects
find_suspects (struct patch_search *search, const struct trail *trail)
{
  struct suspects suspects = { .n = 0 };
  for (size_t back = 1; back <= MIN (trail->n, TRAIL_LENGTH); back++)
    {
      const struct trail_block *block
          = &trail->blocks[(trail->n - back) % TRAIL_LENGTH];
      const struct patch_sites *sites = sites_of (search, block->image);
      for (size_t i = patch_sites_from (sites, block->start);
           i < sites->all.n && sites->all.items[i].link_addr < block->end; i++)
        add_suspect (&suspects,
                     (struct suspect){ sites, sites->all.items[i].group });
    }
  return suspects;
}

static const struct patching *
flip (struct patch_search *search, const struct patching *before,
      struct suspect suspect)
{
  struct patching *patching = xmalloc (sizeof *patching);
  *patching = (struct patching){ before, suspect.sites, suspect.group };
  VEC_PUSH (&search->tried, patching);
  return patching;
}

/* Try on the stretch at START the PATCHING, which has N_FLIPS more than the
   best, and those that follow from it and have up to MOST_FLIPS.  */
static void
explore (struct inquiry *inquiry, size_t start,
         const struct patching *patching, unsigned n_flips,
         unsigned most_flips)
{
  struct job_trial trial = try_patching (inquiry, patching, start, start + 1);
  if (trial.bytes_followed > inquiry->reach)
    {
      inquiry->found = patching;
      inquiry->reach = trial.bytes_followed;
      inquiry->is_explained = !trial.has_failed;
    }
  if (!trial.has_failed || n_flips == most_flips)
    return;
  struct suspects suspects = find_suspects (inquiry->search, &trial.trail);
  for (size_t i = 0; i < MIN (suspects.n, (size_t)MAX_SUSPECTS >> n_flips);
       i++)
    explore (inquiry, start,
             flip (inquiry->search, patching, suspects.items[i]), n_flips + 1,
             most_flips);
}

/* Return a patching that takes the stretch at START further than the best one
   does, or else NULL.  If two go as far, the one with fewer flips wins.
 */
static const struct patching *
explain (struct inquiry *inquiry, size_t start)
{
  const struct patching *best = inquiry->search->best;
  inquiry->reach = 0;
  inquiry->is_explained = false;
  inquiry->found = best;
  for (unsigned n = 1; n <= MAX_FLIPS && !inquiry->is_explained; n++)
    explore (inquiry, start, best, 0, n);
  return inquiry->found == best ? NULL : inquiry->found;
}

/* Return whether JOB blames an image that has patch sites.  */
static bool
blames_kernel (struct patch_search *search, const struct job *job)
{
  for (size_t i = 0; i < MAX_BLAMED && job->blamed.images[i]; i++)
    if (sites_of (search, job->blamed.images[i])->all.n)
      return true;
  return false;
}

bool
infer_patches (struct patch_search *search, const struct job *job,
               struct job_tools *tools, const struct job_handover *before)
{
  if (!blames_kernel (search, job)
      || (++search->n_fruitless > PATIENCE && search->n_fruitless % PATIENCE))
    return false;
  const struct patching *former = search->best;
  struct inquiry inquiry = { .search = search, .job = *job, .tools = tools };
  inquiry.job.before = *before;

  struct job_trial whole = try_patching (&inquiry, former, 0, SIZE_MAX);
  struct job_trial rest = whole;
  for (unsigned n_unexplained = 0; rest.has_failed
                                   && n_unexplained < MAX_UNEXPLAINED
                                   && search->tried.n < MAX_TRIED;)
    {
      const struct patching *found = explain (&inquiry, rest.first_failure);
      struct job_trial again
          = found ? try_patching (&inquiry, found, 0, SIZE_MAX) : whole;
      size_t start = rest.first_failure;
      if (again.bytes_followed > whole.bytes_followed)
        {
          search->best = found;
          whole = again;
        }
      else
        {
          n_unexplained++;
          start++;
        }
      rest = whole;
      if (whole.has_failed && whole.first_failure < start)
        rest = try_patching (&inquiry, search->best, start, SIZE_MAX);
    }
  if (search->best != former)
    search->n_fruitless = 0;
  return search->best != former;
}
