/* How often each source line of a trace profile ran.  */

#include "config.h"

#include "gcov-dump-ext/line-counts.h"

#include <unistd.h>

#include "etm2gcda/analysis/coverage/gather.h"
#include "gcov-dump-ext/sources.h"

const char *
line_counts_file (const struct line_counts *counts, uint32_t file_tag)
{
  size_t n_named = counts->profile->files.n;
  return file_tag > n_named && file_tag - n_named <= counts->other_files.n
             ? counts->other_files.items[file_tag - n_named - 1]
             : trace_profile_file (counts->profile, file_tag);
}

char *
line_counts_locate (const struct line_counts *counts,
                    const struct dump_options *options, uint32_t file_tag)
{
  const char *name = line_counts_file (counts, file_tag);
  return file_tag > counts->profile->files.n ? xstrdup (name)
                                             : sources_locate (options, name);
}

/* Return the file of COVERAGE that the profile calls NAME, or NULL.  */
static const struct coverage_file *
find_named (const struct coverage *coverage,
            const struct dump_options *options, const char *name)
{
  static const path_options no_maps;
  char *path = sources_locate (options, name), *here = getcwd (NULL, 0);
  char *absolute = paths_resolve (&no_maps, here, path);
  const struct coverage_file *file = coverage_find_file (coverage, absolute);
  free (absolute);
  free (here);
  free (path);
  return file;
}

static void
add_file (struct line_counts *counts, const struct coverage *coverage,
          const struct coverage_file *file, uint32_t file_tag)
{
  for (size_t i = 0; i < file->lines.n; i++)
    {
      const struct coverage_line *line = &file->lines.items[i];
      if (coverage_lists (coverage, line->certainty))
        VEC_PUSH (&counts->lines, (struct line_count){ file_tag, line->line,
                                                       line->count, true });
    }
}

/* Add the lines of COVERAGE.  Set IS_SETTLED for each tag that it has.  */
static void
add_coverage (struct line_counts *counts, const struct dump_options *options,
              const struct coverage *coverage, bool *is_settled)
{
  bool *is_named = xcalloc (coverage->files.n, sizeof *is_named);
  for (uint32_t tag = 1; tag <= counts->profile->files.n; tag++)
    {
      const char *name = trace_profile_file (counts->profile, tag);
      const struct coverage_file *file = find_named (coverage, options, name);
      if (!file)
        continue;
      is_settled[tag] = true;
      if (!is_named[file - coverage->files.items]
          && sources_include (options, name))
        add_file (counts, coverage, file, tag);
      is_named[file - coverage->files.items] = true;
    }

  /* The profile does not name the files of units that never ran.  Those that
     are absent too are a library's, and of no interest.  */
  for (size_t i = 0; i < coverage->files.n; i++)
    {
      const struct coverage_file *file = &coverage->files.items[i];
      if (is_named[i] || !file->is_present
          || !sources_include (options, file->path))
        continue;
      VEC_PUSH (&counts->other_files, xstrdup (file->path));
      add_file (counts, coverage, file,
                counts->profile->files.n + counts->other_files.n);
    }
  free (is_named);
}

/* Set IS_SETTLED for each tag that only the described BINARIES have rows of,
   since the model has all that there is to say of those files.  */
static void
settle_described (const struct line_counts *counts,
                  const struct binaries *binaries, bool *is_settled)
{
  struct string_table undescribed = { 0 };
  for (size_t i = 0; i < binaries->profile.images.n; i++)
    {
      const struct image_profile *part = binaries->profile.images.items[i];
      if (!binaries_describe (binaries, part))
        for (size_t f = 0; f < part->stored.files.strings.n; f++)
          string_table_add (&undescribed, part->stored.files.strings.items[f]);
    }
  size_t unused;
  for (uint32_t tag = 1; tag <= counts->profile->files.n; tag++)
    is_settled[tag] |= !string_table_find (
        &undescribed, trace_profile_file (counts->profile, tag), &unused);
  string_table_fini (&undescribed);
}

/* Add the stored counts of the files that are not IS_SETTLED.  A line has the
   highest count among its discriminators, since a pass through it may visit
   any of them.  */
static void
add_stored (struct line_counts *counts, const struct dump_options *options,
            const bool *is_settled)
{
  const struct trace_profile *profile = counts->profile;
  struct index_map index_of = { 0 };
  for (size_t i = 0; i < profile->line_counts.n; i++)
    {
      const struct trace_line_count *stored = &profile->line_counts.items[i];
      uint32_t tag = stored->source.file_tag, line = stored->source.line;
      const char *name = trace_profile_file (profile, tag);
      if (!name || !line || is_settled[tag]
          || !sources_include (options, name))
        continue;
      size_t index
          = index_map_intern_pair (&index_of, tag, line, counts->lines.n);
      if (index == counts->lines.n)
        VEC_PUSH (&counts->lines, (struct line_count){ tag, line, 0, false });
      uint64_t *count = &counts->lines.items[index].count;
      *count = MAX (*count, stored->count);
    }
  index_map_fini (&index_of);
}

/* Return the coverage of the described BINARIES, or NULL.  */
static struct coverage *
gather (const struct dump *dump, const struct binaries *binaries)
{
  if (binaries->described.n == 0)
    return NULL;
  /* Absent sources are reported when they are printed.  */
  struct diag fault = { 0 };
  static const struct path_filter keep_all;
  struct coverage_options options = {
    .filter = &keep_all,
    .keeps_absent = true,
    .n_threads = (unsigned)MAX (sysconf (_SC_NPROCESSORS_ONLN), 1),
  };
  struct coverage *coverage = coverage_gather (
      binaries->described.items, binaries->described.n, &options, &fault);
  if (!coverage)
    diag_warn (dump->diag,
               "%s; lines show the count of their busiest instruction, which "
               "is not coverage",
               fault.message);
  for (size_t i = 0; coverage && i < coverage->files.n; i++)
    if (coverage->files.items[i].is_changed
        && sources_include (dump->options, coverage->files.items[i].path))
      diag_warn (dump->diag, "%s has changed since it was compiled",
                 coverage->files.items[i].path);
  return coverage;
}

static int
compare_lines (const void *left, const void *right)
{
  const struct line_count *a = left, *b = right;
  return a->file_tag != b->file_tag ? COMPARE (a->file_tag, b->file_tag)
                                    : COMPARE (a->line, b->line);
}

void
line_counts_init (struct line_counts *counts, const struct dump *dump,
                  const struct trace_profile *profile,
                  const struct binaries *binaries)
{
  *counts = (struct line_counts){ .profile = profile };
  bool *is_settled = xcalloc (profile->files.n + 1, sizeof *is_settled);
  struct coverage *coverage = gather (dump, binaries);
  if (coverage)
    {
      counts->has_coverage = true;
      add_coverage (counts, dump->options, coverage, is_settled);
      settle_described (counts, binaries, is_settled);
      coverage_free (coverage);
    }
  add_stored (counts, dump->options, is_settled);
  VEC_SORT (&counts->lines, compare_lines);
  free (is_settled);
}

void
line_counts_fini (struct line_counts *counts)
{
  for (size_t i = 0; i < counts->other_files.n; i++)
    free (counts->other_files.items[i]);
  VEC_FINI (&counts->other_files);
  VEC_FINI (&counts->lines);
}
