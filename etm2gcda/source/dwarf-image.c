/* The files and units that make up an image's debug information.  */

#include "config.h"

#include "etm2gcda/source/dwarf-image.h"

#include "etm2gcda/source/address-zero.h"
#include "etm2gcda/source/debug-search.h"
#include "etm2gcda/source/line-table.h"
#include "gcov-io/support/paths.h"
#include "etm2gcda/source/scope-tree.h"

static void
dwarf_file_free (struct dwarf_file *file)
{
  if (!file)
    return;
  for (size_t i = 0; file->units && i < file->headers.n; i++)
    {
      struct dwarf_unit *unit = &file->units[i];
      scope_tree_clear (unit);
      VEC_FINI (&unit->files.paths);
      VEC_FINI (&unit->files.sums);
      index_map_fini (&unit->files.sum_of_path);
      VEC_FINI (&unit->shown.rows);
      VEC_FINI (&unit->shown.ranges);
    }
  free (file->units);
  dwarf_reader_free (file->reader);
  VEC_FINI (&file->headers);
  pair_map_fini (&file->line_owners);
  pair_map_fini (&file->functions);
  debug_file_free (file->container);
  free (file);
}

/* Return a file for SECTIONS, with no container yet, or NULL on failure.  */
static struct dwarf_file *
dwarf_file_new (const struct debug_sections *sections,
                const struct dwarf_file *supplement, struct diag *diag)
{
  struct dwarf_file *file = xcalloc (1, sizeof *file);
  file->sections = *sections;
  if (!unit_headers_read (&file->headers, &file->sections, diag))
    {
      dwarf_file_free (file);
      return NULL;
    }
  file->units = xcalloc (file->headers.n, sizeof *file->units);
  for (size_t i = 0; i < file->headers.n; i++)
    {
      file->units[i].file = file;
      file->units[i].number = i;
      file->units[i].header = &file->headers.items[i];
    }
  file->reader = dwarf_reader_new (&file->sections, &file->headers,
                                   supplement ? &supplement->sections : NULL);
  return file;
}

/* Add a file for CONTAINER to DWARF, which takes it even on failure.  */
static struct dwarf_file *
add_file (struct dwarf_image *dwarf, struct debug_file *container,
          struct diag *diag)
{
  struct dwarf_file *file
      = container
            ? dwarf_file_new (&container->sections, dwarf->supplement, diag)
            : NULL;
  if (!file)
    {
      debug_file_free (container);
      return NULL;
    }
  file->container = container;
  VEC_PUSH (&dwarf->files, file);
  return file;
}

static bool
read_root (const struct dwarf_unit *unit, struct die *root, struct diag *diag)
{
  return dwarf_reader_die (unit->file->reader, unit->number,
                           unit->header->root, root, diag);
}

static uint64_t
dwo_id_of (const struct dwarf_unit *unit, const struct die *root)
{
  return root->at[AT_DWO_ID].kind ? root->at[AT_DWO_ID].number
                                  : unit->header->dwo_id;
}

/* Read the ROOT entry of UNIT, which is not split, and note what it says.  */
static bool
open_unit (struct dwarf_unit *unit, struct die *root, struct diag *diag)
{
  struct dwarf_file *file = unit->file;
  if (!read_root (unit, root, diag))
    return false;
  unit->tag = root->tag;
  unit->bases = (struct address_bases){
    .header = unit->header,
    .own = &file->sections,
    .linked = &file->sections,
    .addr_base = root->at[AT_ADDR_BASE].number,
    .rnglists_base = root->at[AT_RNGLISTS_BASE].number,
  };
  unit->comp_dir = root->at[AT_COMP_DIR].text;
  unit->has_lines = root->at[AT_STMT_LIST].kind;
  unit->line_offset = root->at[AT_STMT_LIST].number;
  unit->dwo_name = root->at[AT_DWO_NAME].text;
  unit->dwo_id = dwo_id_of (unit, root);
  unit->split_ranges_base = root->at[AT_GNU_RANGES_BASE].number;
  unit->file_owner = unit;
  unit->is_open = die_address (&unit->bases, &root->at[AT_LOW_PC],
                               &unit->bases.low_pc, diag);
  return unit->is_open;
}

const char *
dwarf_image_path (struct dwarf_image *dwarf, const char *dir, const char *name)
{
  char *path = paths_resolve (&dwarf->options->prefix_maps, dir, name);
  const char *kept = string_table_intern (&dwarf->paths, path);
  free (path);
  return kept;
}

/* Show of UNIT what ROOT says: its own, or that of its split unit.  */
static void
describe_unit (struct dwarf_image *dwarf, struct dwarf_unit *unit,
               const struct die *root)
{
  struct source_unit *shown = &unit->shown;
  const char *name = root->at[AT_NAME].text;
  const char *producer = root->at[AT_PRODUCER].text;
  if (!unit->comp_dir)
    unit->comp_dir = root->at[AT_COMP_DIR].text;
  shown->name = name ? name : "";
  shown->path
      = dwarf_image_path (dwarf, name ? unit->comp_dir : NULL, shown->name);
  shown->comp_dir
      = dwarf_image_path (dwarf, NULL, unit->comp_dir ? unit->comp_dir : "");
  shown->producer = producer ? producer : "";
  shown->compiler = compiler_parse (shown->producer);
  shown->image = dwarf->shown.image;
  shown->language = root->at[AT_LANGUAGE].number;
  shown->dwarf_version = unit->header->version;
}

/* A search for the split unit of SKELETON.  */
struct split_search
{
  const struct dwarf_unit *skeleton;
  /* What was found, and its root.  The unit's file is owned.  */
  struct dwarf_unit *unit;
  struct die root;
  struct diag damage; /* Why a candidate could not be read.  */
};

/* Return whether SECTIONS hold the unit that SEARCH wants.  */
static bool
find_split_in (struct split_search *search,
               const struct debug_sections *sections)
{
  struct dwarf_file *file = dwarf_file_new (sections, NULL, &search->damage);
  for (size_t i = 0; file && i < file->headers.n; i++)
    {
      struct dwarf_unit *unit = &file->units[i];
      if (!unit->header->is_type_unit
          && read_root (unit, &search->root, &search->damage)
          && dwo_id_of (unit, &search->root) == search->skeleton->dwo_id)
        {
          search->unit = unit;
          return true;
        }
    }
  dwarf_file_free (file);
  return false;
}

static bool
holds_split_unit (void *data, const struct debug_file *file)
{
  return find_split_in (data, &file->sections);
}

static bool
find_split (struct dwarf_image *dwarf, struct split_search *search,
            struct diag *diag)
{
  const struct dwarf_unit *skeleton = search->skeleton;
  const struct image *image = dwarf->shown.image;
  if (!dwarf->sought_package)
    dwarf->package = debug_search_package (dwarf->options, image, diag);
  dwarf->sought_package = true;

  struct debug_sections part;
  if (dwarf->package
      && debug_sections_from_package (&dwarf->package->sections,
                                      skeleton->dwo_id, &part)
      && find_split_in (search, &part))
    return true;

  struct debug_file *container = debug_search_split (
      dwarf->options, image, skeleton->comp_dir, skeleton->dwo_name,
      holds_split_unit, search, diag);
  if (container)
    search->unit->file->container = container;
  else if (search->damage.message[0])
    diag_error_in (diag, NULL, "%s", search->damage.message);
  return container != NULL;
}

struct dwarf_unit *
dwarf_image_entries (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                     struct diag *diag)
{
  if (!unit->dwo_name || unit->split)
    return unit->split ? unit->split : unit;
  struct split_search search = { .skeleton = unit };
  if (!find_split (dwarf, &search, diag))
    return NULL;

  struct dwarf_unit *split = unit->split = search.unit;
  VEC_PUSH (&dwarf->files, split->file);
  split->is_open = true;
  split->tag = TAG_UNIT;
  split->file_owner = unit;
  split->bases = unit->bases;
  split->bases.header = split->header;
  split->bases.own = &split->file->sections;
  split->bases.ranges_base = unit->split_ranges_base;
  /* Just past the header: a length, 4 bytes of sizes and 4 of count.  */
  split->bases.rnglists_base = split->header->offset_size == 4 ? 12 : 20;
  describe_unit (dwarf, unit, &search.root);
  dwarf_reader_trim (split->file->reader, true);
  return split;
}

/* Open UNIT if it is a partial unit that nothing has referred to yet.  */
static bool
open_referred_unit (struct dwarf_unit *unit, struct diag *diag)
{
  struct die root;
  if (!unit->is_open && !open_unit (unit, &root, diag))
    return false;
  /* dwz gives it the line table of a whole unit, which knows the folder.  */
  uint64_t owner
      = unit->tag == TAG_PARTIAL_UNIT && unit->has_lines
            ? pair_map_get (&unit->file->line_owners, unit->line_offset, 0)
            : 0;
  if (owner)
    unit->file_owner = &unit->file->units[owner - 1];
  return true;
}

bool
dwarf_image_follow (struct dwarf_image *dwarf, const struct dwarf_unit *from,
                    struct die_value reference, struct located_die *to,
                    struct diag *diag)
{
  struct dwarf_file *file = reference.kind == VALUE_SUPPLEMENT_REFERENCE
                                ? dwarf->supplement
                                : from->file;
  size_t number;
  if (!file || !unit_headers_find (&file->headers, reference.number, &number))
    {
      debug_section_fail (
          &from->file->sections, DEBUG_INFO, from->header->start,
          "the unit refers to an entry that is not there", diag);
      return false;
    }
  to->unit = &file->units[number];
  return open_referred_unit (to->unit, diag)
         && dwarf_reader_die (file->reader, number, reference.number, &to->die,
                              diag);
}

static bool
read_sequence_ranges (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                      struct diag *diag)
{
  struct line_table table;
  bool ok = line_table_read (&table, dwarf, unit, diag);
  for (size_t i = 0; i < table.sequences.n; i++)
    VEC_PUSH (&unit->shown.ranges, table.sequences.items[i].range);
  line_table_fini (&table);
  return ok;
}

/* Set the ranges of UNIT, from its ROOT.  Those at address 0 stay in doubt. */
static bool
read_unit_ranges (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                  const struct die *root, struct diag *diag)
{
  source_ranges *ranges = &unit->shown.ranges;
  /* Strict DWARF 2 gives the bounds of only one section of code.  */
  bool ok = root->at[AT_RANGES].kind
                    || (root->at[AT_HIGH_PC].kind && unit->header->version > 2)
                ? die_ranges (&unit->bases, root, ranges, diag)
                : read_sequence_ranges (dwarf, unit, diag);
  size_t kept = 0;
  for (size_t i = 0; ok && i < ranges->n; i++)
    {
      struct source_range range
          = live_code_align (&dwarf->live, ranges->items[i]);
      if (range.start < range.end
          && live_code_holds (&dwarf->live, range.start))
        ranges->items[kept++] = range;
    }
  ranges->n = kept;
  return ok;
}

static bool
show_unit (struct dwarf_image *dwarf, struct dwarf_unit *unit,
           struct diag *diag)
{
  const struct unit_header *header = unit->header;
  struct die root;
  if (header->is_type_unit || header->root == header->end)
    return true;
  if (!open_unit (unit, &root, diag))
    return false;
  if (unit->tag != TAG_UNIT)
    return true;

  unit->shown.index = dwarf->shown.units.n;
  VEC_PUSH (&dwarf->shown.units, &unit->shown);
  describe_unit (dwarf, unit, &root);
  if (unit->has_lines)
    *pair_map_at (&unit->file->line_owners, unit->line_offset, 0)
        = unit->number + 1;
  /* Lines need no split unit.  Whoever wants scopes meets a failure again. */
  if (unit->dwo_name)
    {
      struct diag unheard = { 0 };
      dwarf_image_entries (dwarf, unit, &unheard);
    }
  return read_unit_ranges (dwarf, unit, &root, diag);
}

static void
map_units (struct dwarf_image *dwarf)
{
  for (size_t i = 0; i < dwarf->shown.units.n; i++)
    {
      struct source_unit *unit = dwarf->shown.units.items[i];
      ranges_tidy (&unit->ranges);
      for (size_t r = 0; r < unit->ranges.n; r++)
        VEC_PUSH (&dwarf->unit_map,
                  (struct address_claim){ unit->ranges.items[r], unit,
                                          UINT64_MAX - i });
    }
  address_map_seal (&dwarf->unit_map);
}

static bool
open_files (struct dwarf_image *dwarf, bool *absent, struct diag *diag)
{
  struct debug_file *container
      = debug_search_main (dwarf->options, dwarf->shown.image, absent, diag);
  if (container && container->supplement_name)
    {
      dwarf->supplement = add_file (
          dwarf, debug_search_supplement (dwarf->options, container, diag),
          diag);
      if (!dwarf->supplement)
        {
          debug_file_free (container);
          return false;
        }
    }
  dwarf->main = add_file (dwarf, container, diag);
  return dwarf->main != NULL;
}

struct dwarf_image *
dwarf_image_open (const struct source_options *options,
                  const struct image *image, bool *absent, struct diag *diag)
{
  struct dwarf_image *dwarf = xcalloc (1, sizeof *dwarf);
  dwarf->shown.image = image;
  dwarf->options = options;
  bool ok = open_files (dwarf, absent, diag);
  if (ok)
    live_code_init (&dwarf->live, dwarf->main->container->elf);
  for (size_t i = 0; ok && i < dwarf->main->headers.n; i++)
    {
      ok = show_unit (dwarf, &dwarf->main->units[i], diag);
      dwarf_image_trim (dwarf);
    }
  if (!ok || !address_zero_settle (dwarf, diag))
    {
      dwarf_image_free (dwarf);
      return NULL;
    }
  map_units (dwarf);
  return dwarf;
}

void
dwarf_image_trim (struct dwarf_image *dwarf)
{
  dwarf_reader_trim (dwarf->main->reader, false);
  if (dwarf->supplement)
    dwarf_reader_trim (dwarf->supplement->reader, false);
}

void
dwarf_image_free (struct dwarf_image *dwarf)
{
  if (!dwarf)
    return;
  for (size_t i = 0; i < dwarf->files.n; i++)
    dwarf_file_free (dwarf->files.items[i]);
  VEC_FINI (&dwarf->files);
  debug_file_free (dwarf->package);
  for (size_t i = 0; i < dwarf->functions.n; i++)
    free (dwarf->functions.items[i]);
  VEC_FINI (&dwarf->functions);
  string_table_fini (&dwarf->paths);
  VEC_FINI (&dwarf->unit_map);
  live_code_fini (&dwarf->live);
  VEC_FINI (&dwarf->shown.units);
  free (dwarf);
}
