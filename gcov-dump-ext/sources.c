/* The source files and lines that a trace profile speaks of.  */

#include "config.h"

#include "gcov-dump-ext/sources.h"

#include <string.h>

bool
sources_include (const struct dump_options *options, const char *name)
{
  return options->includes.n == 0
         || (name && paths_match (&options->includes, name));
}

bool
source_text_open (struct source_text *text, const struct dump_options *options,
                  const char *name, struct diag *diag)
{
  char *mapped = paths_resolve (&options->prefix_maps, NULL, name);
  char *path = paths_join (options->source_dir, mapped);
  *text = (struct source_text){ 0 };
  bool ok = whole_file_map (&text->file, path, diag);
  free (path);
  free (mapped);
  return ok;
}

bool
source_text_next (struct source_text *text, const char **line, size_t *length)
{
  if (text->position >= text->file.size)
    return false;
  size_t left = text->file.size - text->position;
  *line = (const char *)text->file.data + text->position;
  const char *end = memchr (*line, '\n', left);
  *length = end ? (size_t)(end - *line) : left;
  text->position += *length + 1;
  text->n_lines++;
  return true;
}

void
sources_total_lines (const struct trace_profile *profile,
                     struct pair_map *totals)
{
  for (size_t i = 0; i < profile->line_counts.n; i++)
    {
      const struct trace_line_count *line = &profile->line_counts.items[i];
      if (line->source.file_tag && line->source.line)
        {
          uint64_t *total
              = pair_map_at (totals, line->source.file_tag, line->source.line);
          *total = MAX (*total, MIN (line->count, UINT64_MAX - 1) + 1);
        }
    }
  pair_map_sort (totals);
}
