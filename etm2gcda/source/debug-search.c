/* Finding the files that hold an image's debug information.  */

#include "config.h"

#include "etm2gcda/source/debug-search.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

#include "gcov-io/support/paths.h"

#define SYSTEM_DEBUG_DIR "/usr/lib/debug"

/* A list owns its paths, and has the likeliest first.  */
typedef VEC (char *) path_list;

struct file_search
{
  path_list paths;
  bool is_split;
  const struct image *model; /* This is passed to debug_file_open.  */
  /* This is given each file that is open, and loaded if IS_SPLIT.  */
  split_file_test *is_wanted;
  void *data;
  /* What is said of a file that is not wanted.  */
  const char *mismatch;
  /* Whether a file was found but was of no use.  The diag says why.  */
  bool refused;
};

static void
path_list_fini (path_list *list)
{
  for (size_t i = 0; i < list->n; i++)
    free (list->items[i]);
  VEC_FINI (list);
}

/* Return the folders that hold trees of debug files.  */
static path_list
debug_dirs (const struct source_options *options)
{
  path_list dirs = { 0 };
  for (size_t i = 0; i < options->debug_dirs.n; i++)
    VEC_PUSH (&dirs, xstrdup (options->debug_dirs.items[i]));
  if (options->sysroot)
    VEC_PUSH (&dirs, xasprintf ("%s" SYSTEM_DEBUG_DIR, options->sysroot));
  VEC_PUSH (&dirs, xstrdup (SYSTEM_DEBUG_DIR));
  return dirs;
}

/* Add NAME in each debug folder.  */
static void
add_in_debug_dirs (struct file_search *search,
                   const struct source_options *options, const char *name)
{
  path_list dirs = debug_dirs (options);
  for (size_t i = 0; i < dirs.n; i++)
    VEC_PUSH (&search->paths,
              paths_join (dirs.items[i], name + strspn (name, "/")));
  path_list_fini (&dirs);
}

static void
add_by_build_id (struct file_search *search,
                 const struct source_options *options,
                 const struct image_id *id)
{
  char digits[2 * BUILD_ID_MAX + 1];
  if (!id->build_id_size)
    return;
  image_id_text (id, digits);
  char *name = xasprintf (".build-id/%.2s/%s.debug", digits, digits + 2);
  add_in_debug_dirs (search, options, name);
  free (name);
}

/* Return the folder of PATH, after any symbolic links.  */
static char *
real_folder (const char *path)
{
  char *real = realpath (path, NULL);
  char *folder = paths_folder (real ? real : path);
  free (real);
  return folder;
}

/* Return the absolute FOLDER as the traced machine knew it.  */
static const char *
without_sysroot (const struct source_options *options, const char *folder)
{
  char *root = options->sysroot ? realpath (options->sysroot, NULL) : NULL;
  size_t length = root ? strlen (root) : 0;
  bool is_inside = root && !strncmp (folder, root, length)
                   && (folder[length] == '/' || !folder[length]);
  free (root);
  return is_inside ? folder + length : folder;
}

/* Add the places where a file NAME that belongs with the file PATH may be:
   those that GDB tries, and the top of each debug folder.  */
static void
add_companion (struct file_search *search,
               const struct source_options *options, const char *path,
               const char *name)
{
  char *given = paths_folder (path), *real = real_folder (path);
  char *mirrored = paths_join (without_sysroot (options, real), name);
  VEC_PUSH (&search->paths, paths_join (real, name));
  VEC_PUSH (&search->paths, paths_join (given, name));
  VEC_PUSH (&search->paths, xasprintf ("%s/.debug/%s", real, name));
  add_in_debug_dirs (search, options, mirrored);
  add_in_debug_dirs (search, options, name);
  free (mirrored);
  free (real);
  free (given);
}

/* Add the places of the companion whose name is PATH's own with SUFFIX.  */
static void
add_by_suffix (struct file_search *search,
               const struct source_options *options, const char *path,
               const char *suffix)
{
  char *name = xasprintf ("%s%s", paths_base_name (path), suffix);
  add_companion (search, options, path, name);
  free (name);
}

/* Return the file at PATH if it is the one.  */
static struct debug_file *
try_path (struct file_search *search, const char *path, struct diag *diag)
{
  struct debug_file *file = debug_file_open (path, search->model, diag);
  if (file && (!search->is_split || debug_file_load (file, true, diag)))
    {
      if (!search->is_wanted (search->data, file))
        diag_error_in (diag, path, "%s", search->mismatch);
      else if (search->is_split || debug_file_load (file, false, diag))
        return file;
    }
  search->refused = true;
  debug_file_free (file);
  return NULL;
}

/* Try SEARCH's paths, and release them.  */
static struct debug_file *
run (struct file_search *search, struct diag *diag)
{
  struct debug_file *file = NULL;
  for (size_t i = 0; !file && i < search->paths.n; i++)
    if (access (search->paths.items[i], F_OK) == 0)
      file = try_path (search, search->paths.items[i], diag);
  path_list_fini (&search->paths);
  return file;
}

/* Build IDs decide where there are two, since tools such as dwz change a
   debug file, and so its CRC, after the link to it is made.  */
static bool
is_debug_file_of (void *data, const struct debug_file *file)
{
  const struct debug_file *stripped = data;
  if (!file->has_dwarf)
    return false;
  if (stripped->id.build_id_size && file->id.build_id_size)
    return image_id_same (&stripped->id, &file->id);
  return stripped->link_name && debug_file_has_crc (file, stripped->link_crc);
}

static struct debug_file *
find_separate (const struct source_options *options, const struct image *image,
               struct debug_file *stripped, bool *absent, struct diag *diag)
{
  char *mismatch = xasprintf (
      "not the debug file of %s: it has no DWARF, or another %s; give the "
      "folder of the one from the same build with --debug-dir",
      stripped->path, stripped->id.build_id_size ? "build ID" : "CRC");
  struct file_search search
      = { .model = image->elf_type == ET_REL ? image : NULL,
          .is_wanted = is_debug_file_of,
          .data = stripped,
          .mismatch = mismatch };
  add_by_build_id (&search, options, &stripped->id);
  if (stripped->link_name)
    add_companion (&search, options, stripped->path, stripped->link_name);
  struct debug_file *file = run (&search, diag);
  bool refused = search.refused;

  /* Nothing names these, so nothing is amiss if they are other files: the
     unstripped copy that Android keeps, and the entry in perf's cache.  */
  if (!file && stripped->id.build_id_size)
    {
      struct diag unheard = { 0 };
      char *folder = real_folder (stripped->path);
      add_by_suffix (&search, options, stripped->path, ".debug");
      add_by_suffix (&search, options, stripped->path, "");
      VEC_PUSH (&search.paths, paths_join (folder, "debug"));
      free (folder);
      file = run (&search, &unheard);
    }
  free (mismatch);
  if (file || refused)
    return file;

  *absent = true;
  if (stripped->link_name)
    diag_error_in (diag, stripped->path,
                   "no debug information; it is in %s, so give the folder of "
                   "that file with --debug-dir",
                   stripped->link_name);
  else
    diag_error_in (diag, stripped->path,
                   "no debug information; rebuild with -g, or give the folder "
                   "of its debug file with --debug-dir");
  return NULL;
}

struct debug_file *
debug_search_main (const struct source_options *options,
                   const struct image *image, bool *absent, struct diag *diag)
{
  *absent = image->kind != IMAGE_ELF;
  if (*absent)
    {
      diag_error_in (diag, image->path, "no debug information, since %s",
                     image->kind == IMAGE_FLAT
                         ? "it is a memory dump; give the ELF file with --elf"
                         : "no file of this build was found; give it with "
                           "--elf, or its root with --sysroot");
      return NULL;
    }
  struct debug_file *own = debug_file_of_image (image, diag), *file = NULL;
  if (own && !own->has_dwarf)
    file = find_separate (options, image, own, absent, diag);
  else if (own && debug_file_load (own, false, diag))
    return own;
  debug_file_free (own);
  return file;
}

static bool
is_supplement_of (void *data, const struct debug_file *file)
{
  const struct debug_file *user = data;
  return !user->supplement_id.build_id_size
         || image_id_same (&user->supplement_id, &file->id);
}

struct debug_file *
debug_search_supplement (const struct source_options *options,
                         const struct debug_file *file, struct diag *diag)
{
  const char *name = file->supplement_name;
  struct file_search search = {
    .is_wanted = is_supplement_of,
    .data = (void *)file,
    .mismatch = "this dwz file is of another build; give the folder of the "
                "right one with --debug-dir",
  };
  add_by_build_id (&search, options, &file->supplement_id);
  if (name[0] == '/' && options->sysroot)
    VEC_PUSH (&search.paths, xasprintf ("%s%s", options->sysroot, name));
  if (!strncmp (name, SYSTEM_DEBUG_DIR, strlen (SYSTEM_DEBUG_DIR)))
    add_in_debug_dirs (&search, options, name + strlen (SYSTEM_DEBUG_DIR));
  add_companion (&search, options, file->path, name);
  add_companion (&search, options, file->path, paths_base_name (name));
  struct debug_file *supplement = run (&search, diag);
  if (!supplement && !search.refused)
    diag_error_in (diag, file->path,
                   "dwz moved part of its debug information to %s; give the "
                   "folder of that file with --debug-dir",
                   name);
  return supplement;
}

static bool
is_package (void *data, const struct debug_file *file)
{
  (void)data;
  return file->sections.of[DEBUG_CU_INDEX].size != 0;
}

struct debug_file *
debug_search_package (const struct source_options *options,
                      const struct image *image, struct diag *diag)
{
  struct file_search search = { .is_split = true,
                                .is_wanted = is_package,
                                .mismatch = "not a DWARF package" };
  add_by_suffix (&search, options, image->path, ".dwp");
  return run (&search, diag);
}

struct debug_file *
debug_search_split (const struct source_options *options,
                    const struct image *image, const char *comp_dir,
                    const char *name, split_file_test *is_wanted, void *data,
                    struct diag *diag)
{
  struct file_search search = {
    .is_split = true,
    .is_wanted = is_wanted,
    .data = data,
    .mismatch = "this split DWARF is of another build; give the folder of the "
                "right file with --debug-dir, or rebuild",
  };
  VEC_PUSH (&search.paths,
            paths_resolve (&options->prefix_maps, comp_dir, name));
  VEC_PUSH (&search.paths, paths_join (comp_dir, name));
  struct debug_file *file = run (&search, diag);
  if (file)
    return file;

  add_companion (&search, options, image->path, name);
  add_companion (&search, options, image->path, paths_base_name (name));
  file = run (&search, diag);
  if (!file && !search.refused)
    diag_error_in (diag, image->path,
                   "its functions are described in %s, which was not found; "
                   "give the folder of that file or of %s.dwp with "
                   "--debug-dir, or rebuild without -gsplit-dwarf",
                   name, paths_base_name (image->path));
  return file;
}
