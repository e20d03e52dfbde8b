/* AutoFDO profiles survive a round trip, and the reader any cut.  */

#include "config.h"

#include "gcov-io/afdo.h"
#include "testsuite/etm2gcda.gcov-io/property.h"

static uint32_t
make_name (struct afdo *profile, uint64_t *seed)
{
  const char *text = random_text (seed, &profile->strings);
  return afdo_add_name (
      profile, text,
      random_below (seed, 2) ? random_text (seed, &profile->strings) : NULL);
}

static void
make_body (struct afdo *profile, struct afdo_body *body, uint64_t *seed,
           unsigned depth)
{
  FEWER_THAN (4, seed)
  {
    struct afdo_position *position
        = afdo_add_position (body, random_next (seed), 0);
    position->count = random_number (seed);
    for (uint64_t n = random_below (seed, 3); n; n--)
      VEC_PUSH (&position->targets,
                (struct afdo_target){ make_name (profile, seed),
                                      random_number (seed) });
  }
  FEWER_THAN (depth, seed)
  {
    uint32_t name = make_name (profile, seed);
    make_body (profile, afdo_add_callsite (body, random_next (seed), name),
               seed, depth - 1);
  }
}

static void
make_profile (struct afdo *profile, uint64_t seed)
{
  afdo_init (profile, 1 + seed % AFDO_NEWEST_VERSION);
  profile->big_endian = seed & 1;
  FEWER_THAN (4, &seed)
  {
    struct afdo_function *function
        = afdo_add_function (profile, make_name (profile, &seed));
    function->head_count = random_number (&seed);
    if (afdo_has_files (profile))
      function->timestamp = random_number (&seed);
    make_body (profile, &function->body, &seed, 4);
  }
  if (afdo_has_files (profile))
    afdo_summarize (profile);
}

static bool
same_target (const struct afdo_target *a, const struct afdo_target *b)
{
  return SAME (name) && SAME (count);
}

static bool
same_position (const struct afdo_position *a, const struct afdo_position *b)
{
  bool ok = SAME (location) && SAME (count);
  COMPARE_ITEMS (ok, targets, same_target);
  return ok;
}

static bool same_body (const struct afdo_body *a, const struct afdo_body *b);

static bool
same_callsite (const struct afdo_callsite *a, const struct afdo_callsite *b)
{
  return SAME (location) && same_body (a->callee, b->callee);
}

static bool
same_body (const struct afdo_body *a, const struct afdo_body *b)
{
  bool ok = SAME (name);
  COMPARE_ITEMS (ok, positions, same_position);
  COMPARE_ITEMS (ok, callsites, same_callsite);
  return ok;
}

static bool
same_function (struct afdo_function *const *left,
               struct afdo_function *const *right)
{
  const struct afdo_function *a = *left, *b = *right;
  return SAME (head_count) && SAME (timestamp)
         && same_body (&a->body, &b->body);
}

static bool
same_name (const struct afdo_name *a, const struct afdo_name *b)
{
  return SAME_TEXT (text) && SAME (file);
}

static bool
same_cutoff (const struct afdo_cutoff *a, const struct afdo_cutoff *b)
{
  return SAME (cutoff) && SAME (min_count) && SAME (n_counts);
}

static bool
same_profile (const struct afdo *a, const struct afdo *b)
{
  bool ok = SAME (version) && SAME (big_endian) && SAME (summary.total_count)
            && SAME (summary.max_count) && SAME (summary.max_head_count)
            && SAME (summary.n_counts) && SAME (summary.n_functions);
  COMPARE_ITEMS (ok, summary.cutoffs, same_cutoff);
  COMPARE_ITEMS (ok, files, same_string);
  COMPARE_ITEMS (ok, names, same_name);
  COMPARE_ITEMS (ok, functions, same_function);
  return ok;
}

static bool
read_profile (const uint8_t *data, size_t size, struct diag *diag)
{
  struct afdo profile;
  bool ok = afdo_read (&profile, data, size, diag);
  afdo_fini (&profile);
  return ok;
}

static void
check_round_trips (void)
{
  size_t n_changed = 0, n_miscut = 0, size;
  for (uint64_t seed = 0; seed < N_SEEDS; seed++)
    {
      struct afdo profile, copy;
      struct diag diag = { 0 };
      make_profile (&profile, seed);
      uint8_t *data = afdo_write (&profile, &size);
      n_changed += !afdo_read (&copy, data, size, &diag)
                   || !same_profile (&profile, &copy);
      /* The working set is optional, and before version 3 the modules.  */
      if (seed < N_SEEDS_CUT)
        n_miscut += count_unnoticed_cuts (read_profile, data, size)
                    != (profile.version == 3 ? 1 : 2);
      free (data);
      afdo_fini (&profile);
      afdo_fini (&copy);
    }
  check_equal ("a round trip changes nothing", 0, n_changed);
  check_equal ("every cut that loses a count is an error", 0, n_miscut);
}

/* Counts of 900, 45, 45 and 10 make 1000.  */
static void
check_summary (void)
{
  struct afdo profile;
  afdo_init (&profile, 3);
  struct afdo_function *function = afdo_add_function (&profile, 0);
  function->head_count = 7;
  afdo_add_position (&function->body, 1, 45);
  afdo_add_position (&function->body, 2, 10);
  afdo_add_position (&function->body, 3, 45);
  afdo_add_position (afdo_add_callsite (&function->body, 4, 0), 1, 900);
  afdo_summarize (&profile);

  const struct afdo_summary *s = &profile.summary;
  const struct afdo_cutoff *rows = s->cutoffs.items;
  check ("the summary's totals", s->total_count == 1000 && s->max_count == 900
                                     && s->max_head_count == 7
                                     && s->n_counts == 4
                                     && s->n_functions == 1);
  check (
      "the summary's rows",
      s->cutoffs.n == 16
          && same_cutoff (&rows[9], &(struct afdo_cutoff){ 900000, 900, 1 })
          && same_cutoff (&rows[11], &(struct afdo_cutoff){ 990000, 45, 3 })
          && same_cutoff (&rows[12], &(struct afdo_cutoff){ 999000, 10, 4 }));
  afdo_fini (&profile);
}

static bool
reads_at_depth (unsigned depth)
{
  struct afdo profile;
  size_t size;
  afdo_init (&profile, 2);
  struct afdo_body *body = &afdo_add_function (&profile, 0)->body;
  while (depth--)
    body = afdo_add_callsite (body, 0, 0);
  uint8_t *data = afdo_write (&profile, &size);
  bool ok = read_profile (data, size, &(struct diag){ 0 });
  free (data);
  afdo_fini (&profile);
  return ok;
}

int
main (void)
{
  check_round_trips ();
  check_summary ();
  check ("inlining of any depth is read", reads_at_depth (300000));
  return 0;
}
