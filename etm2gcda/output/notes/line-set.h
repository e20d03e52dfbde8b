/* A set of source lines.  */

#ifndef ETM2GCDA_OUTPUT_NOTES_LINE_SET_H
#define ETM2GCDA_OUTPUT_NOTES_LINE_SET_H

#include "etm2gcda/output/notes/notes-graph.h"

/* All zeros is an empty set.  */
struct line_set
{
  struct string_table base_names;
  struct pair_map lines; /* The number of a base name, and a line -> 1.  */
};

static inline void
line_set_fini (struct line_set *set)
{
  string_table_fini (&set->base_names);
  pair_map_fini (&set->lines);
}

static inline void
line_set_add (struct line_set *set, struct line_key line)
{
  size_t file = string_table_add (&set->base_names, line.base_name);
  *pair_map_at (&set->lines, file, line.line) = 1;
}

static inline bool
line_set_has (const struct line_set *set, struct line_key line)
{
  size_t file;
  return string_table_find (&set->base_names, line.base_name, &file)
         && pair_map_get (&set->lines, file, line.line);
}

#endif
