/* The source files and lines that a trace profile speaks of.  */

#include "config.h"

#include "gcov-dump-ext/sources.h"

#include <fnmatch.h>
#include <string.h>

bool
sources_include (const struct dump_options *options, const char *name)
{
  for (size_t i = 0; name && i < options->includes.n; i++)
    if (fnmatch (options->includes.items[i], name, 0) == 0)
      return true;
  return options->includes.n == 0;
}

/* Return where the file NAME is, which the caller frees.  As in GCC, the last
   map that matches wins.  */
static char *
locate (const struct dump_options *options, const char *name)
{
  /* Google's builds name their folder so.  */
  static const char own_folder[] = "/proc/self/cwd/";
  for (size_t i = options->prefix_maps.n; i-- > 0;)
    {
      const char *map = options->prefix_maps.items[i];
      size_t length = strcspn (map, "=");
      if (strncmp (name, map, length) == 0)
        return xasprintf ("%s%s", map + length + 1, name + length);
    }
  if (strncmp (name, own_folder, strlen (own_folder)) == 0)
    name += strlen (own_folder);
  if (options->source_dir && name[0] != '/')
    return xasprintf ("%s/%s", options->source_dir, name);
  return xstrdup (name);
}

bool
source_text_open (struct source_text *text, const struct dump_options *options,
                  const char *name, struct diag *diag)
{
  char *path = locate (options, name);
  *text = (struct source_text){ 0 };
  bool ok = whole_file_map (&text->file, path, diag);
  free (path);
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
