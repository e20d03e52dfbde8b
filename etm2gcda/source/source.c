/* The debug information of images, read on demand.  */

#include "config.h"

#include "etm2gcda/source/source.h"

#include <stdatomic.h>
#include <string.h>

#include "etm2gcda/source/folding.h"
#include "etm2gcda/source/line-table.h"
#include "etm2gcda/source/scope-tree.h"
#include "etm2gcda/source/unit-list.h"

enum
{
  /* This many rows, 32 MiB of them, may be held that might never be used.  The
     number bounds memory; no case set it.  */
  MAX_SPARE_ROWS = 1 << 20
};

/* The outcome of opening an image.  */
struct opened
{
  const struct image *image;
  struct dwarf_image *dwarf; /* NULL if it could not be opened.  */
  char *error;               /* Why it could not, or NULL.  */
  bool absent;           /* The cause is that it has no debug information.  */
  VEC (char *) warnings; /* These have not been reported yet.  */
};

struct source_set
{
  struct source_options options;
  VEC (struct opened) opened;
  size_t preloaded_rows;
  atomic_bool stop_preload;
};

struct source_set *
source_set_new (const struct source_options *options)
{
  struct source_set *set = xcalloc (1, sizeof *set);
  if (options)
    set->options = *options;
  atomic_init (&set->stop_preload, false);
  return set;
}

/* Give OPENED's warnings to DIAG, which may be NULL, and forget them.  */
static void
flush_warnings (struct opened *opened, struct diag *diag)
{
  for (size_t i = 0; i < opened->warnings.n; i++)
    {
      if (diag && diag->report)
        diag->report (diag->report_data, DIAG_WARNING,
                      opened->warnings.items[i]);
      free (opened->warnings.items[i]);
    }
  VEC_FINI (&opened->warnings);
}

void
source_set_free (struct source_set *set)
{
  if (!set)
    return;
  for (size_t i = 0; i < set->opened.n; i++)
    {
      dwarf_image_free (set->opened.items[i].dwarf);
      free (set->opened.items[i].error);
      flush_warnings (&set->opened.items[i], NULL);
    }
  VEC_FINI (&set->opened);
  free (set);
}

static void
keep_warning (void *data, enum diag_level level, const char *message)
{
  struct opened *opened = data;
  (void)level;
  VEC_PUSH (&opened->warnings, xstrdup (message));
}

/* Open IMAGE, unless that has been tried.  The result lasts until the next
   call.  */
static struct opened *
open_once (struct source_set *set, const struct image *image)
{
  image = image_original (image);
  for (size_t i = 0; i < set->opened.n; i++)
    if (set->opened.items[i].image == image)
      return &set->opened.items[i];
  VEC_PUSH (&set->opened, (struct opened){ .image = image });
  struct opened *opened = &set->opened.items[set->opened.n - 1];
  struct diag diag
      = { .file = image->path, .report = keep_warning, .report_data = opened };
  opened->dwarf
      = dwarf_image_open (&set->options, image, &opened->absent, &diag);
  if (opened->dwarf && !unit_list_read (opened->dwarf, &diag))
    {
      dwarf_image_free (opened->dwarf);
      opened->dwarf = NULL;
    }
  if (!opened->dwarf)
    opened->error = xstrdup (diag.message);
  return opened;
}

struct source_image *
source_set_open (struct source_set *set, const struct image *image,
                 bool *absent, struct diag *diag)
{
  struct opened *opened = open_once (set, image);
  flush_warnings (opened, diag);
  if (absent)
    *absent = opened->absent;
  if (opened->dwarf)
    return &opened->dwarf->shown;
  diag_error_in (diag, NULL, "%s", opened->error);
  return NULL;
}

static bool
may_preload (const struct source_set *set)
{
  return !atomic_load (&set->stop_preload)
         && set->preloaded_rows < MAX_SPARE_ROWS;
}

void
source_set_preload (struct source_set *set, const struct image *image,
                    bool with_scopes)
{
  struct dwarf_image *dwarf
      = may_preload (set) ? open_once (set, image)->dwarf : NULL;
  struct diag unheard = { 0 };
  for (size_t i = 0; dwarf && i < dwarf->shown.units.n && may_preload (set);
       i++)
    {
      const struct source_unit *unit = dwarf->shown.units.items[i];
      /* Scopes take about as much memory as rows.  */
      if (unit->ranges.n
          && (with_scopes ? source_load_scopes
                          : source_load_rows) (&dwarf->shown, unit, &unheard))
        set->preloaded_rows += unit->rows.n << with_scopes;
    }
}

void
source_set_stop_preload (struct source_set *set)
{
  atomic_store (&set->stop_preload, true);
}

char *
source_set_path (const struct source_set *set, const char *dir,
                 const char *name)
{
  return paths_resolve (&set->options.prefix_maps, dir, name);
}

/* A source_image is the first member of its dwarf_image, and a source_unit is
   that of its dwarf_unit.  */

static struct dwarf_image *
image_behind (const struct source_image *source)
{
  return (struct dwarf_image *)source;
}

static struct dwarf_unit *
unit_behind (const struct source_unit *unit)
{
  return (struct dwarf_unit *)unit;
}

bool
source_load_rows (struct source_image *source, const struct source_unit *unit,
                  struct diag *diag)
{
  if (unit_behind (unit)->has_rows)
    return true;
  dwarf_image_trim (image_behind (source));
  return line_table_load (image_behind (source), unit_behind (unit), diag);
}

bool
source_load_scopes (struct source_image *source,
                    const struct source_unit *unit, struct diag *diag)
{
  if (unit_behind (unit)->has_scopes)
    return true;
  dwarf_image_trim (image_behind (source));
  /* Scopes need the table of files, and libdwarf reads the rows with it.  */
  return source_load_rows (source, unit, diag)
         && scope_tree_load (image_behind (source), unit_behind (unit), diag);
}

void
source_release_rows (struct source_image *source,
                     const struct source_unit *unit)
{
  struct dwarf_image *dwarf = image_behind (source);
  if (dwarf->n_rows <= MAX_SPARE_ROWS || unit_behind (unit)->has_scopes)
    return;
  dwarf->n_rows -= unit->rows.n + unit->discarded_rows.n;
  VEC_FINI (&unit_behind (unit)->shown.discarded_rows);
  VEC_FINI (&unit_behind (unit)->shown.rows);
  unit_behind (unit)->has_rows = false;
}

const struct source_unit *
source_find_unit (const struct source_image *source, uint64_t link_addr)
{
  return address_map_find (&image_behind (source)->unit_map, link_addr);
}

uint64_t
source_next_boundary (const struct source_image *source, uint64_t link_addr)
{
  const address_map *map = &image_behind (source)->unit_map;
  size_t i = count_up_to (VEC_KEYS (map, range.end), link_addr);
  if (i == map->n)
    return UINT64_MAX;
  const struct address_claim *claim = &map->items[i];
  if (claim->range.start > link_addr)
    return claim->range.start;
  const struct source_unit *unit = claim->owner;
  size_t next = source_row_from (unit, link_addr + 1);
  return next < unit->rows.n
             ? MIN (unit->rows.items[next].link_addr, claim->range.end)
             : claim->range.end;
}

bool
source_find_row (struct source_image *source, uint64_t link_addr,
                 const struct source_row **row, struct diag *diag)
{
  const struct source_unit *unit = source_find_unit (source, link_addr);
  *row = NULL;
  if (!unit)
    return true;
  if (!source_load_rows (source, unit, diag))
    return false;
  size_t after = count_up_to (VEC_KEYS (&unit->rows, link_addr), link_addr);
  if (after > 0 && !unit->rows.items[after - 1].end_sequence)
    *row = &unit->rows.items[after - 1];
  return true;
}

bool
source_find_scope (struct source_image *source, uint64_t link_addr,
                   const struct source_scope **scope, struct diag *diag)
{
  const struct source_unit *unit = source_find_unit (source, link_addr);
  *scope = NULL;
  if (!unit)
    return true;
  if (!source_load_scopes (source, unit, diag))
    return false;
  *scope = address_map_find (&unit_behind (unit)->scope_map, link_addr);
  return true;
}

void
source_mark_folded (struct source_image *source)
{
  struct diag unheard = { 0 };
  for (size_t i = 0; i < source->units.n; i++)
    source_load_scopes (source, source->units.items[i], &unheard);
  folding_mark (source);
}

enum source_match
source_unit_file_matches (const struct source_unit *unit, const char *path,
                          const void *bytes, size_t size)
{
  const struct file_table *files = &unit_behind (unit)->files;
  size_t index = index_map_get (&files->sum_of_path, pointer_key (path));
  if (index == NO_INDEX)
    return SOURCE_MATCH_UNKNOWN;
  return checksum_matches (&files->sums.items[index], bytes, size)
             ? SOURCE_MATCH_SAME
             : SOURCE_MATCH_CHANGED;
}

bool
source_unit_gcc_version (const struct source_unit *unit, unsigned *major,
                         unsigned *minor)
{
  if (unit->compiler.family != COMPILER_GCC)
    return false;
  *major = unit->compiler.major;
  *minor = unit->compiler.minor;
  return true;
}

bool
source_gcc_version (const struct source_image *source, unsigned *major,
                    unsigned *minor)
{
  struct pair_map sizes = { 0 };
  for (size_t i = 0; i < source->units.n; i++)
    {
      const struct source_unit *unit = source->units.items[i];
      unsigned unit_major, unit_minor;
      if (!source_unit_gcc_version (unit, &unit_major, &unit_minor))
        continue;
      *pair_map_at (&sizes, unit_major, unit_minor)
          += ranges_size (&unit->ranges);
    }
  const struct pair_entry *most = NULL;
  for (size_t i = 0; i < sizes.n; i++)
    if (!most || sizes.entries[i].value > most->value)
      most = &sizes.entries[i];
  bool found = most != NULL;
  if (found)
    {
      *major = most->first;
      *minor = most->second;
    }
  pair_map_fini (&sizes);
  return found;
}

bool
source_unit_is_link_time (const struct source_unit *unit)
{
  return strcmp (unit->name, "<artificial>") == 0;
}
