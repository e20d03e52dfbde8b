/* The units of an image that a notes file may belong to.  */

#include "config.h"

#include "etm2gcda/analysis/notes/candidates.h"

#include <string.h>
#include <sys/stat.h>

#include "gcov-io/support/maps.h"
#include "gcov-io/support/paths.h"

struct unit_index
{
  const struct source_set *set;
  struct source_image *source;
  const struct symbols *symbols;

  struct string_table base_names;
  /* From the number of a base name and a count N to the Nth unit whose source
     has that name; and from that number to how many do.  */
  struct index_map units;
  struct u64_map n_units;
  /* The global functions, which are listed when first needed.  */
  struct string_table globals;
  VEC (uint64_t) global_addrs;
};

struct unit_index *
unit_index_new (const struct source_set *set, struct source_image *source,
                const struct symbols *symbols)
{
  struct unit_index *index = xcalloc (1, sizeof *index);
  index->set = set;
  index->source = source;
  index->symbols = symbols;
  for (size_t i = 0; i < source->units.n; i++)
    {
      size_t name = string_table_add (
          &index->base_names, paths_base_name (source->units.items[i]->path));
      index_map_set_pair (&index->units, name,
                          (*u64_map_at (&index->n_units, name))++, i);
    }
  return index;
}

void
unit_index_free (struct unit_index *index)
{
  if (!index)
    return;
  string_table_fini (&index->base_names);
  index_map_fini (&index->units);
  u64_map_fini (&index->n_units);
  string_table_fini (&index->globals);
  VEC_FINI (&index->global_addrs);
  free (index);
}

enum likeness
{
  FILES_DIFFER,
  /* One is absent, as when a prefix map changed only the DWARF's paths.  */
  FILES_MAY_BE_SAME,
  FILES_SAME
};

static enum likeness
compare_files (const char *first, const char *second)
{
  struct stat a, b;
  if (strcmp (first, second) == 0)
    return FILES_SAME;
  if (strcmp (paths_base_name (first), paths_base_name (second)) != 0)
    return FILES_DIFFER;
  if (*first != '/' || *second != '/' || stat (first, &a) != 0
      || stat (second, &b) != 0)
    return FILES_MAY_BE_SAME;
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino ? FILES_SAME
                                                      : FILES_DIFFER;
}

static void
add_candidate (struct candidates *candidates, const struct source_unit *unit,
               bool is_certain)
{
  for (size_t i = 0; i < candidates->all.n; i++)
    if (candidates->all.items[i].unit == unit)
      return;
  VEC_PUSH (&candidates->all, (struct candidate){ unit, is_certain });
}

/* Add the units whose source has the likeness WANTED to the file PATH.  */
static void
add_by_path (struct candidates *candidates, const struct unit_index *index,
             const char *path, enum likeness wanted)
{
  size_t name, found;
  if (!string_table_find (&index->base_names, paths_base_name (path), &name))
    return;
  for (size_t n = 0;
       (found = index_map_get_pair (&index->units, name, n)) != NO_INDEX; n++)
    {
      const struct source_unit *unit = index->source->units.items[found];
      if (compare_files (path, unit->path) == wanted)
        add_candidate (candidates, unit, wanted == FILES_SAME);
    }
}

/* Return whether the notes file NOTES is named after SOURCE: for x.c, as
   x.gcno, x.c.gcno or program-x.gcno.  */
static bool
is_named_after (const char *notes, const char *source)
{
  notes = paths_base_name (notes);
  source = paths_base_name (source);
  const char *suffix = strrchr (source, '.');
  size_t stem = suffix ? (size_t)(suffix - source) : strlen (source);
  for (const char *at = notes; at; at = strchr (at, '-'))
    {
      at += *at == '-';
      if (strncmp (at, source, stem) == 0
          && (strcmp (at + stem, ".gcno") == 0
              || (strncmp (at, source, strlen (source)) == 0
                  && strcmp (at + strlen (source), ".gcno") == 0)))
        return true;
    }
  return false;
}

static void
list_globals (struct unit_index *index)
{
  for (size_t i = 0; i < index->symbols->all.n; i++)
    {
      const struct symbol *symbol = &index->symbols->all.items[i];
      if (symbol->is_function && symbol->is_global
          && string_table_add (&index->globals, symbol->name)
                 == index->global_addrs.n)
        VEC_PUSH (&index->global_addrs, symbol->link_addr);
    }
}

/* Add the units that have a global function of NOTES, from the same file.  */
static bool
add_by_function (struct candidates *candidates, struct unit_index *index,
                 const struct gcno *notes, struct diag *diag)
{
  if (index->global_addrs.n == 0)
    list_globals (index);
  for (size_t i = 0; i < notes->functions.n; i++)
    {
      const struct gcno_function *function = &notes->functions.items[i];
      const struct source_scope *scope;
      size_t number;
      if (!string_table_find (&index->globals, function->name, &number))
        continue;
      if (!source_find_scope (index->source, index->global_addrs.items[number],
                              &scope, diag))
        return false;
      while (scope && scope->parent)
        scope = scope->parent;
      if (!scope || !scope->function->decl_file)
        continue;
      char *file = source_set_path (index->set, notes->cwd, function->file);
      if (compare_files (file, scope->function->decl_file) != FILES_DIFFER)
        add_candidate (candidates, scope->unit, false);
      free (file);
    }
  return true;
}

/* Put in FILES the paths that may be the main source of NOTES.  A test may
   include the source that it tests, so the name of the notes decides if it
   can.  Return whether it did.  */
static bool
list_sources (struct string_table *files, const struct unit_index *index,
              const struct gcno *notes, const char *path)
{
  struct string_table all = { 0 };
  for (size_t i = 0; i < notes->functions.n; i++)
    string_table_add (&all, notes->functions.items[i].file);
  bool has_named_source = false;
  for (size_t i = 0; i < all.strings.n; i++)
    has_named_source |= is_named_after (path, all.strings.items[i]);

  for (size_t i = 0; i < all.strings.n; i++)
    if (!has_named_source || is_named_after (path, all.strings.items[i]))
      {
        char *file
            = source_set_path (index->set, notes->cwd, all.strings.items[i]);
        string_table_add (files, file);
        free (file);
      }
  string_table_fini (&all);
  return has_named_source;
}

bool
candidates_find (struct candidates *candidates, struct unit_index *index,
                 const struct gcno *notes, const char *path, struct diag *diag)
{
  struct string_table files = { 0 };
  bool is_source_known = list_sources (&files, index, notes, path);
  for (size_t i = 0; i < files.strings.n; i++)
    add_by_path (candidates, index, files.strings.items[i], FILES_SAME);
  if (candidates->all.n == 0)
    for (size_t i = 0; i < files.strings.n; i++)
      add_by_path (candidates, index, files.strings.items[i],
                   FILES_MAY_BE_SAME);
  string_table_fini (&files);
  if (candidates->all.n > 0 || is_source_known)
    return true;

  /* A source may have all its functions in the files that it includes.  */
  for (size_t i = 0; i < index->source->units.n; i++)
    {
      const struct source_unit *unit = index->source->units.items[i];
      if (is_named_after (path, unit->path))
        add_candidate (candidates, unit, false);
    }
  return add_by_function (candidates, index, notes, diag);
}
