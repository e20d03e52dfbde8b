/* The model of an AutoFDO profile.  */

#include "config.h"

#include "gcov-io/afdo.h"

enum
{
  MILLION = 1000000
};

uint32_t
afdo_version_for_gcc (unsigned major)
{
  return major < 12 ? 1 : major < 16 ? 2 : 3;
}

void
afdo_init (struct afdo *profile, uint32_t version)
{
  *profile = (struct afdo){ .version = version };
  afdo_add_name (profile, "", NULL);
}

bool
afdo_walk_next (struct afdo_walk *walk)
{
  if (walk->path.n)
    {
      struct afdo_visit *visit = &walk->path.items[walk->path.n - 1];
      walk->is_leaving = visit->n_entered == visit->body->callsites.n;
      if (walk->is_leaving)
        {
          walk->body = visit->body;
          walk->depth = --walk->path.n;
          return true;
        }
      const struct afdo_callsite *callsite
          = &visit->body->callsites.items[visit->n_entered++];
      walk->body = callsite->callee;
      walk->location = callsite->location;
    }
  else if (walk->is_leaving)
    {
      VEC_FINI (&walk->path);
      return false;
    }
  walk->depth = walk->path.n;
  VEC_PUSH (&walk->path, (struct afdo_visit){ walk->body, 0 });
  return true;
}

static void
body_fini (struct afdo_body *outermost)
{
  for (struct afdo_walk at = afdo_walk_from (outermost); afdo_walk_next (&at);)
    if (at.is_leaving)
      {
        struct afdo_body *body = (struct afdo_body *)at.body;
        for (size_t i = 0; i < body->positions.n; i++)
          VEC_FINI (&body->positions.items[i].targets);
        for (size_t i = 0; i < body->callsites.n; i++)
          free (body->callsites.items[i].callee);
        VEC_FINI (&body->positions);
        VEC_FINI (&body->callsites);
      }
}

void
afdo_fini (struct afdo *profile)
{
  for (size_t i = 0; i < profile->functions.n; i++)
    {
      body_fini (&profile->functions.items[i]->body);
      free (profile->functions.items[i]);
    }
  VEC_FINI (&profile->functions);
  VEC_FINI (&profile->summary.cutoffs);
  VEC_FINI (&profile->files);
  VEC_FINI (&profile->names);
  VEC_FINI (&profile->unknown_records);
  string_table_fini (&profile->strings);
  index_map_fini (&profile->name_index);
  index_map_fini (&profile->file_index);
}

static uint32_t
add_file (struct afdo *profile, const char *file)
{
  size_t number = string_table_add (&profile->strings, file);
  size_t index
      = index_map_intern (&profile->file_index, number, profile->files.n);
  if (index == profile->files.n)
    VEC_PUSH (&profile->files, profile->strings.strings.items[number]);
  return (uint32_t)index;
}

uint32_t
afdo_add_name (struct afdo *profile, const char *text, const char *file)
{
  struct afdo_name name = { .file = AFDO_NO_FILE };
  if (file && afdo_has_files (profile))
    name.file = add_file (profile, file);

  size_t number = string_table_add (&profile->strings, text);
  name.text = profile->strings.strings.items[number];
  size_t index = index_map_intern_pair (&profile->name_index, number,
                                        name.file, profile->names.n);
  if (index == profile->names.n)
    VEC_PUSH (&profile->names, name);
  return (uint32_t)index;
}

struct afdo_function *
afdo_add_function (struct afdo *profile, uint32_t name)
{
  struct afdo_function *function = xcalloc (1, sizeof *function);
  function->body.name = name;
  VEC_PUSH (&profile->functions, function);
  return function;
}

struct afdo_body *
afdo_add_callsite (struct afdo_body *body, uint32_t location, uint32_t name)
{
  struct afdo_body *callee = xcalloc (1, sizeof *callee);
  callee->name = name;
  VEC_PUSH (&body->callsites, (struct afdo_callsite){ location, callee });
  return callee;
}

struct afdo_position *
afdo_add_position (struct afdo_body *body, uint32_t location, uint64_t count)
{
  VEC_PUSH (&body->positions,
            (struct afdo_position){ .location = location, .count = count });
  return &body->positions.items[body->positions.n - 1];
}

static uint64_t
add_saturating (uint64_t a, uint64_t b)
{
  return a + MIN (b, UINT64_MAX - a);
}

/* Add BODY's positions to SUMMARY.  FREQUENCIES maps the complement of a
   count, so that the largest sorts first, to how many positions have it.  */
static void
sum_positions (const struct afdo_body *body, struct afdo_summary *summary,
               struct pair_map *frequencies)
{
  for (size_t i = 0; i < body->positions.n; i++)
    {
      uint64_t count = body->positions.items[i].count;
      summary->total_count = add_saturating (summary->total_count, count);
      summary->max_count = MAX (summary->max_count, count);
      summary->n_counts++;
      ++*pair_map_at (frequencies, ~count, 0);
    }
}

static void
add_cutoffs (struct afdo_summary *summary, const struct pair_map *frequencies)
{
  static const uint32_t cutoffs[]
      = { 10000,  100000, 200000, 300000, 400000, 500000, 600000, 700000,
          800000, 900000, 950000, 990000, 999000, 999900, 999990, 999999 };
  uint64_t total = summary->total_count, sum = 0;
  struct afdo_cutoff row = { .min_count = summary->max_count };
  size_t next = 0;
  for (size_t i = 0; i < ARRAY_SIZE (cutoffs); i++)
    {
      row.cutoff = cutoffs[i];
      uint64_t wanted = total / MILLION * row.cutoff
                        + total % MILLION * row.cutoff / MILLION;
      for (; sum < wanted && next < frequencies->n; next++)
        {
          const struct pair_entry *entry = &frequencies->entries[next];
          uint64_t product;
          row.min_count = ~entry->first;
          row.n_counts += entry->value;
          if (__builtin_mul_overflow (row.min_count, entry->value, &product))
            product = UINT64_MAX;
          sum = add_saturating (sum, product);
        }
      VEC_PUSH (&summary->cutoffs, row);
    }
}

void
afdo_summarize (struct afdo *profile)
{
  struct afdo_summary *summary = &profile->summary;
  struct pair_map frequencies = { 0 };
  VEC_FINI (&summary->cutoffs);
  *summary = (struct afdo_summary){ .n_functions = profile->functions.n };
  for (size_t i = 0; i < profile->functions.n; i++)
    {
      const struct afdo_function *function = profile->functions.items[i];
      summary->max_head_count
          = MAX (summary->max_head_count, function->head_count);
      for (struct afdo_walk at = afdo_walk_from (&function->body);
           afdo_walk_next (&at);)
        if (!at.is_leaving)
          sum_positions (at.body, summary, &frequencies);
    }
  pair_map_sort (&frequencies);
  add_cutoffs (summary, &frequencies);
  pair_map_fini (&frequencies);
}
