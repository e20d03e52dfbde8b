/* The source files that a trace profile speaks of.  */

#include "config.h"

#include "gcov-dump-ext/sources.h"

#include <string.h>

bool
sources_include (const struct dump_options *options, const char *name)
{
  return options->includes.n == 0
         || (name && paths_match (&options->includes, name));
}

char *
sources_locate (const struct dump_options *options, const char *name)
{
  static const path_options no_maps;
  char *mapped = paths_resolve (&options->prefix_maps, NULL, name);
  char *joined = paths_join (options->source_dir, mapped);
  char *path = paths_resolve (&no_maps, NULL, joined);
  free (joined);
  free (mapped);
  return path;
}

bool
source_lines_open (struct source_lines *text, const char *path,
                   struct diag *diag)
{
  *text = (struct source_lines){ 0 };
  return whole_file_map (&text->file, path, diag);
}

bool
source_lines_next (struct source_lines *text, const char **line,
                   size_t *length)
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
