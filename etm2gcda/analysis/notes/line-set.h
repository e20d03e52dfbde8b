/* Source lines, and sets of them.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_LINE_SET_H
#define ETM2GCDA_ANALYSIS_NOTES_LINE_SET_H

#include <string.h>

#include "gcov-io/support/paths.h"
#include "gcov-io/support/string-table.h"

/* A line of source.  Notes and DWARF spell folders differently, and within
   one function the last component of a path tells files apart.  */
struct line_key
{
  const char *base_name; /* It is borrowed.  */
  uint32_t line;
};

static inline struct line_key
line_key_of (const char *path, uint32_t line)
{
  return (struct line_key){ paths_base_name (path), line };
}

static inline bool
line_key_same (struct line_key a, struct line_key b)
{
  return a.line == b.line && strcmp (a.base_name, b.base_name) == 0;
}

/* All zeros is an empty set.  */
struct line_set
{
  struct string_table base_names;
  /* The keys are the number of a base name and a line.  Each line of the set
     has the value 1.  */
  struct pair_map lines;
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
