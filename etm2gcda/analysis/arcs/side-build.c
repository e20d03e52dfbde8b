/* The units and flow graphs of the side build.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/side-build.h"

#include <fnmatch.h>
#include <sys/stat.h>

#include "etm2gcda/analysis/arcs/dump.h"
#include "etm2gcda/analysis/notes/notes-files.h"
#include "etm2gcda/source/names.h"
#include "gcov-io/support/paths.h"

void
side_build_fini (struct side_build *build)
{
  for (size_t i = 0; i < build->units.n; i++)
    {
      free (build->units.items[i].path);
      VEC_FINI (&build->units.items[i].graphs);
      VEC_FINI (&build->units.items[i].line_checksums);
    }
  for (size_t i = 0; i < build->graphs.n; i++)
    side_graph_free (build->graphs.items[i]);
  VEC_FINI (&build->units);
  VEC_FINI (&build->graphs);
  string_table_fini (&build->files);
  string_table_fini (&build->strings);
  index_map_fini (&build->by_name.nth);
  u64_map_fini (&build->by_name.sizes);
  index_map_fini (&build->by_line.nth);
  u64_map_fini (&build->by_line.sizes);
  index_map_fini (&build->by_ident);
}

uint64_t
side_build_key (const struct side_build *build, const char *path,
                uint32_t line, uint32_t column)
{
  size_t file;
  return path
                 && string_table_find (&build->files, paths_base_name (path),
                                       &file)
             ? position_key (file, line, column)
             : 0;
}

static void
graph_index_add (struct graph_index *index, uint64_t key,
                 const struct side_graph *graph)
{
  index_map_set_pair (&index->nth, key, (*u64_map_at (&index->sizes, key))++,
                      graph->index);
}

/* Append to FOUND the graphs that INDEX has under KEY.  */
static void
find_all (const struct side_build *build, const struct graph_index *index,
          uint64_t key, side_graphs *found)
{
  for (uint64_t n = 0, size = u64_map_get (&index->sizes, key); n < size; n++)
    VEC_PUSH (found,
              build->graphs.items[index_map_get_pair (&index->nth, key, n)]);
}

void
side_build_find_named (const struct side_build *build, const char *name,
                       side_graphs *found)
{
  size_t number;
  if (string_table_find (&build->strings, name, &number))
    find_all (build, &build->by_name,
              pointer_key (build->strings.strings.items[number]), found);
}

/* Append to FOUND the graphs of the symbol NAME.  If that is a constructor or
   a destructor, one variant may be an alias of another, which has the body. */
static void
find_variants (const struct side_build *build, const char *name,
               side_graphs *found)
{
  static const enum structor_variant variants[]
      = { STRUCTOR_BASE, STRUCTOR_COMPLETE };
  size_t before = found->n;
  side_build_find_named (build, name, found);
  if (found->n > before || structor_variant (name) == STRUCTOR_NONE)
    return;
  for (size_t i = 0; i < ARRAY_SIZE (variants); i++)
    {
      char *other = structor_rename (name, variants[i]);
      side_build_find_named (build, other, found);
      free (other);
    }
}

void
side_build_find_scope (const struct side_build *build,
                       const struct source_scope *scope, side_graphs *found)
{
  size_t kept = found->n;
  char *name = names_without_suffix (names_linkage (scope));
  find_variants (build, name, found);
  if (found->n == kept)
    {
      /* GCC puts a star before a name that an asm label gave.  */
      char *label = xasprintf ("*%s", name);
      side_build_find_named (build, label, found);
      free (label);
    }
  free (name);

  const char *file = scope->function->decl_file;
  for (size_t i = kept; i < found->n; i++)
    if (!file
        || strcmp (paths_base_name (file),
                   paths_base_name (found->items[i]->path))
               == 0)
      found->items[kept++] = found->items[i];
  found->n = kept;
}

void
side_build_find_at (const struct side_build *build,
                    const struct source_function *function, side_graphs *found)
{
  find_all (
      build, &build->by_line,
      side_build_key (build, function->decl_file, function->decl_line, 0),
      found);
}

/* Return whether A and B, of two units, are copies of one function.  GCC makes
   the ident of a static function differ from unit to unit.  */
static bool
is_same_function (const struct side_graph *a, const struct side_graph *b)
{
  return a->name == b->name && a->ident == b->ident && a->key == b->key
         && side_graph_same_arcs (a, b);
}

/* Return BUILD's graph of the function that GRAPH is of, and take GRAPH
   over.  */
static struct side_graph *
intern_graph (struct side_build *build, struct side_graph *graph)
{
  size_t index = index_map_intern_pair (&build->by_ident, graph->ident,
                                        graph->cfg_checksum, build->graphs.n);
  if (index < build->graphs.n
      && is_same_function (build->graphs.items[index], graph))
    {
      side_graph_free (graph);
      return build->graphs.items[index];
    }
  graph->index = build->graphs.n;
  graph_index_add (&build->by_name, pointer_key (graph->name), graph);
  graph_index_add (&build->by_line, graph->key & KEY_LINE_MASK, graph);
  VEC_PUSH (&build->graphs, graph);
  return graph;
}

/* Add the unit whose NOTES were read from PATH.  */
static bool
add_unit (struct side_build *build, const struct gcno *notes, const char *path,
          struct diag *diag)
{
  VEC_PUSH (&build->units,
            (struct side_unit){ .path = xstrdup (path),
                                .version = notes->version,
                                .stamp = notes->stamp,
                                .checksum = notes->checksum,
                                .big_endian = notes->big_endian });
  struct side_unit *unit = &build->units.items[build->units.n - 1];
  for (size_t i = 0; i < notes->functions.n; i++)
    {
      const struct gcno_function *function = &notes->functions.items[i];
      struct side_graph *graph
          = side_graph_new (function, &build->files, &build->strings);
      if (!graph)
        return diag_error_in (diag, path,
                              "the flow graph of %s is damaged; make the side "
                              "build again",
                              function->name);
      graph = intern_graph (build, graph);
      VEC_PUSH (&graph->units, build->units.n - 1);
      VEC_PUSH (&unit->graphs, graph);
      VEC_PUSH (&unit->line_checksums, function->line_checksum);
    }
  return true;
}

/* Return the length of the dump's name PATH without the number and the name of
   its pass, as in "a.c.069i.profile".  Return 0 if PATH names no such dump. */
static size_t
dump_base_length (const char *path)
{
  static const char suffix[] = ".000i.profile";
  size_t length = strlen (path);
  return length > strlen (suffix)
                 && fnmatch (".[0-9][0-9][0-9]i.profile",
                             path + length - strlen (suffix), 0)
                        == 0
             ? length - strlen (suffix)
             : 0;
}

/* The dumps under the side build's folder, by the notes that they go with.  */
struct dump_index
{
  struct string_table notes_paths;
  /* From the number of one of NOTES_PATHS and a count N to the Nth such of the
     folder's files.  Another compiler or source may have left a dump too.  */
  struct index_map nth;
  struct u64_map sizes;
};

/* Enter the dump PATH, which is file NUMBER, under the notes of its first STEM
   characters.  */
static void
index_dump (struct dump_index *dumps, const char *path, size_t stem,
            size_t number)
{
  char *notes = xasprintf ("%.*s" NOTES_SUFFIX, (int)stem, path);
  size_t key = string_table_add (&dumps->notes_paths, notes);
  index_map_set_pair (&dumps->nth, key, (*u64_map_at (&dumps->sizes, key))++,
                      number);
  free (notes);
}

/* Fill in DUMPS from FILES.  Beside a.gcno, GCC writes a.c.069i.profile.
   Beside CMake's a.c.gcno it writes a.c.c.069i.profile, or before release 11
   a.c.069i.profile.  */
static void
index_dumps (struct dump_index *dumps, const file_paths *files)
{
  for (size_t i = 0; i < files->n; i++)
    {
      const char *path = files->items[i];
      size_t base = dump_base_length (path), stem = base;
      while (stem > 0 && path[stem - 1] != '.' && path[stem - 1] != '/')
        stem--;
      if (base > 0)
        index_dump (dumps, path, base, i);
      if (stem > 0 && path[stem - 1] == '.')
        index_dump (dumps, path, stem - 1, i);
    }
}

/* Return the newest dump among FILES of the notes PATH, or NULL.  */
static const char *
find_dump (const struct dump_index *dumps, const file_paths *files,
           const char *path)
{
  const char *newest = NULL;
  struct stat status, newest_status = { 0 };
  size_t key, file;
  if (!string_table_find (&dumps->notes_paths, path, &key))
    return NULL;
  for (size_t n = 0;
       (file = index_map_get_pair (&dumps->nth, key, n)) != NO_INDEX; n++)
    if (stat (files->items[file], &status) == 0
        && (!newest || status.st_mtime > newest_status.st_mtime))
      {
        newest = files->items[file];
        newest_status = status;
      }
  return newest;
}

/* Give the graphs of BUILD's last unit their events, from the dump PATH.  */
static bool
read_dump (struct side_build *build, const char *path, struct diag *diag)
{
  const struct side_unit *unit = &build->units.items[build->units.n - 1];
  if (!path)
    return diag_error_in (diag, unit->path,
                          "GCC's dump is not beside these notes; make the "
                          "side build with " SIDE_BUILD_OPTIONS);
  struct whole_file bytes = { 0 };
  const char *subject = diag_set_file (diag, path);
  bool ok = whole_file_map (&bytes, path, diag)
            && dump_read (unit->graphs.items, unit->graphs.n,
                          (const char *)bytes.data, bytes.size, &build->files,
                          &build->strings, diag);
  whole_file_fini (&bytes);
  diag_set_file (diag, subject);
  return ok;
}

static bool
is_side_file (const char *name)
{
  return notes_files_is_notes (name) || dump_base_length (name) > 0;
}

bool
side_build_read (struct side_build *build, const char *folder,
                 struct diag *diag)
{
  file_paths files = { 0 };
  struct dump_index dumps = { 0 };
  bool ok = notes_files_find (&files, folder, is_side_file, diag);
  index_dumps (&dumps, &files);
  for (size_t i = 0; ok && i < files.n; i++)
    {
      const char *path = files.items[i];
      struct gcno notes = { 0 };
      if (notes_files_is_notes (path)
          && (ok = notes_files_read (&notes, path, "--profile-use", diag))
          && notes_files_has_compiled_code (&notes))
        ok = add_unit (build, &notes, path, diag)
             && read_dump (build, find_dump (&dumps, &files, path), diag);
      gcno_fini (&notes);
    }
  file_paths_fini (&files);
  string_table_fini (&dumps.notes_paths);
  index_map_fini (&dumps.nth);
  u64_map_fini (&dumps.sizes);
  if (ok && build->units.n == 0)
    return diag_error_in (diag, folder,
                          "no " NOTES_SUFFIX " file that a compiler wrote is "
                          "under this folder; make a side build there, "
                          "with " SIDE_BUILD_OPTIONS);
  return ok;
}
