/* The files and units that make up an image's debug information.  */

#include "config.h"

#include "etm2gcda/source/dwarf-image.h"

#include "etm2gcda/source/debug-search.h"

void
dwarf_unit_clear_scopes (struct dwarf_unit *unit)
{
  for (size_t i = 0; i < unit->all_scopes.n; i++)
    {
      struct source_scope *scope = unit->all_scopes.items[i];
      VEC_FINI (&scope->ranges);
      VEC_FINI (&scope->empty_ranges);
      VEC_FINI (&scope->children);
      VEC_FINI (&scope->labels);
      VEC_FINI (&scope->calls);
      free (scope);
    }
  for (size_t i = 0; i < unit->shown.discarded.n; i++)
    VEC_FINI (&unit->shown.discarded.items[i].inlined);
  VEC_FINI (&unit->all_scopes);
  VEC_FINI (&unit->scope_map);
  VEC_FINI (&unit->shown.scopes);
  VEC_FINI (&unit->shown.abstract_functions);
  VEC_FINI (&unit->shown.discarded);
  unit->shown.n_stack_variables = unit->shown.n_register_variables = 0;
}

static void
dwarf_file_free (struct dwarf_file *file)
{
  if (!file)
    return;
  for (size_t i = 0; file->units && i < file->headers.n; i++)
    {
      struct dwarf_unit *unit = &file->units[i];
      dwarf_unit_clear_scopes (unit);
      VEC_FINI (&unit->files.paths);
      VEC_FINI (&unit->files.sums);
      index_map_fini (&unit->files.sum_of_path);
      VEC_FINI (&unit->shown.rows);
      VEC_FINI (&unit->shown.discarded_rows);
      VEC_FINI (&unit->shown.ranges);
    }
  free (file->units);
  dwarf_reader_free (file->reader);
  VEC_FINI (&file->headers);
  ptr_map_fini (&file->line_owners);
  ptr_map_fini (&file->functions);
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

bool
dwarf_unit_open (struct dwarf_unit *unit, struct die *root, struct diag *diag)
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
  /* Units name the same headers over and over, and resolving a name may look
     at the file system.  */
  size_t dir_key = string_table_add (&dwarf->spellings, dir ? dir : "");
  size_t name_key = string_table_add (&dwarf->spellings, name);
  size_t index = index_map_get_pair (&dwarf->resolved, dir_key, name_key);
  if (index == NO_INDEX)
    {
      char *path = paths_resolve (&dwarf->options->prefix_maps, dir, name);
      index = string_table_add (&dwarf->paths, path);
      index_map_set_pair (&dwarf->resolved, dir_key, name_key, index);
      free (path);
    }
  return dwarf->paths.strings.items[index];
}

static bool
is_assembly_name (const char *name)
{
  const char *suffix = strrchr (name, '.');
  return suffix
         && (!strcasecmp (suffix, ".s") || !strcasecmp (suffix, ".asm"));
}

void
dwarf_unit_describe (struct dwarf_image *dwarf, struct dwarf_unit *unit,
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
  /* The assemblers of TI and Arm name no language.  */
  if (!root->at[AT_LANGUAGE].kind && is_assembly_name (shown->name))
    shown->language = SOURCE_ASSEMBLY;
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
  dwarf_unit_describe (dwarf, unit, &search.root);
  dwarf_reader_trim (split->file->reader, true);
  return split;
}

/* Open UNIT if it is a partial unit that nothing has referred to yet.  */
static bool
open_referred_unit (struct dwarf_unit *unit, struct diag *diag)
{
  struct die root;
  if (!unit->is_open && !dwarf_unit_open (unit, &root, diag))
    return false;
  /* dwz gives it the line table of a whole unit, which knows the folder.  */
  struct dwarf_unit *owner
      = unit->tag == TAG_PARTIAL_UNIT && unit->has_lines
            ? ptr_map_get (&unit->file->line_owners, unit->line_offset)
            : NULL;
  if (owner)
    unit->file_owner = owner;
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
  if (!open_files (dwarf, absent, diag))
    {
      dwarf_image_free (dwarf);
      return NULL;
    }
  live_code_init (&dwarf->live, image, dwarf->main->container->elf);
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
  string_table_fini (&dwarf->spellings);
  index_map_fini (&dwarf->resolved);
  VEC_FINI (&dwarf->unit_map);
  live_code_fini (&dwarf->live);
  VEC_FINI (&dwarf->shown.units);
  free (dwarf);
}
