/* Find the mistakes that can be found before any trace is read.  A live
   capture cannot be read twice, so a late error would lose it.  */

#include "config.h"

#include "etm2gcda/conversion/preflight.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "etm2gcda/output/overwrite.h"
#include "gcov-io/support/string-table.h"

/* The outputs that exist as regular files.  It maps a device and an inode to
   an enum output_kind.  */
typedef struct index_map existing_outputs;

static bool
would_overwrite (const char *path, struct diag *diag)
{
  return diag_error_in (diag, path,
                        "an output would overwrite this input; give the "
                        "output another name");
}

/* Return the kind of the output that is the file of STATUS, or NO_INDEX.  */
static size_t
output_at (const existing_outputs *outputs, const struct stat *status)
{
  return index_map_get_pair (outputs, status->st_dev, status->st_ino);
}

static bool
check_not_output (const existing_outputs *outputs, const char *path,
                  struct diag *diag)
{
  struct stat status;
  return stat (path, &status) != 0 || output_at (outputs, &status) == NO_INDEX
         || would_overwrite (path, diag);
}

/* Return whether PATH and OTHER lead to one name.  Unlike an inode, that stays
   the same while another job replaces the file.  */
static bool
is_same_name (const char *path, const char *other)
{
  char *a = staging_find_target (path, true),
       *b = staging_find_target (other, true);
  bool same = strcmp (a, b) == 0;
  free (a);
  free (b);
  return same;
}

static bool
check_inputs (struct conversion *conversion, const existing_outputs *outputs,
              struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  const char *sum = settings->outputs[OUTPUT_PROFILE], *repeated = NULL;
  struct pair_map times_named = { 0 };
  size_t n_repeats = 0;
  bool ok = true;
  for (size_t i = 0; ok && i < settings->inputs.n; i++)
    {
      const char *path = settings->inputs.items[i];
      struct stat status;
      bool is_stdin = strcmp (path, "-") == 0;
      if (is_stdin ? fstat (STDIN_FILENO, &status) != 0
                   : stat (path, &status) != 0 || access (path, R_OK) != 0)
        {
          ok = diag_error_in (diag, path, "%s", strerror (errno));
          break;
        }
      if ((*pair_map_at (&times_named, status.st_dev, status.st_ino))++
          && !n_repeats++)
        repeated = path;

      /* Only a sum that includes a trace profile may replace it.  */
      size_t kind = output_at (outputs, &status);
      if (sum && !is_stdin && S_ISREG (status.st_mode)
          && is_same_name (path, sum))
        kind = OUTPUT_PROFILE;
      if (kind == OUTPUT_PROFILE && overwrite_check (sum, diag))
        conversion->in_place_input = MIN (conversion->in_place_input, i);
      else if (kind != NO_INDEX)
        ok = would_overwrite (path, diag);
    }
  if (ok && n_repeats)
    diag_note (diag, "%s%s named more than once, and counted each time",
               repeated, n_repeats == 1 ? " is" : " and others are");
  pair_map_fini (&times_named);
  return ok;
}

static bool
check_reads (struct conversion *conversion, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  existing_outputs outputs = { 0 };
  struct stat status;
  for (size_t kind = 0; kind < N_OUTPUTS; kind++)
    if (settings->outputs[kind] && strcmp (settings->outputs[kind], "-") != 0
        && stat (settings->outputs[kind], &status) == 0
        && S_ISREG (status.st_mode))
      index_map_set_pair (&outputs, status.st_dev, status.st_ino, kind);

  bool ok = true;
  for (size_t i = 0; ok && i < settings->images.n; i++)
    ok = check_not_output (&outputs, settings->images.items[i].path, diag);
  for (size_t i = 0; ok && i < settings->input_lists.n; i++)
    ok = check_not_output (&outputs, settings->input_lists.items[i], diag);
  ok = ok && check_inputs (conversion, &outputs, diag);
  index_map_fini (&outputs);
  return ok;
}

/* Return whether files can be made in FOLDER.  If not, set errno.  */
static bool
is_writable_folder (const char *folder)
{
  char *inside = xasprintf ("%s/.", folder);
  bool ok = access (inside, W_OK | X_OK) == 0;
  free (inside);
  return ok;
}

/* Check that the folder PATH can be written, or else be made.  */
static bool
check_new_folder (const char *path, struct diag *diag)
{
  char *folder = xstrdup (path);
  for (struct stat status; lstat (folder, &status) != 0 && errno == ENOENT;)
    {
      char *slash = strrchr (folder, '/');
      if (!slash || slash == folder)
        {
          free (folder);
          folder = xstrdup (*path == '/' ? "/" : ".");
          break;
        }
      *slash = '\0';
    }
  bool ok = is_writable_folder (folder)
            || diag_error_in (diag, path, "cannot make this folder: %s",
                              strerror (errno));
  free (folder);
  return ok;
}

/* Check that the file PATH can be written, and add its true name to TARGETS.
   Its folder may be absent if an earlier output HAS_MADE_FOLDERS.  */
static bool
check_file (const struct settings *settings, const char *path,
            bool has_made_folders, struct string_table *targets,
            struct diag *diag)
{
  struct stat status;
  bool exists = stat (path, &status) == 0;
  if (exists && S_ISDIR (status.st_mode))
    return diag_error_in (diag, path, "cannot write: %s", strerror (EISDIR));
  if (staging_is_descriptor (path) || (exists && !S_ISREG (status.st_mode)))
    return !settings->every_ms
           || diag_error_in (
               diag, path,
               "--every cannot rewrite a pipe or a device; name a file");

  char *target = staging_find_target (path, true),
       *folder = paths_folder (target);
  size_t n_before = targets->strings.n;
  bool ok
      = is_writable_folder (folder) || (errno == ENOENT && has_made_folders)
        || diag_error_in (diag, path, "cannot write: %s", strerror (errno));
  if (ok && string_table_add (targets, target) < n_before)
    ok = diag_error_in (diag, path, "two outputs have this name; change one");
  free (folder);
  free (target);
  return ok && overwrite_check (path, diag);
}

static bool
check_outputs (const struct settings *settings, struct diag *diag)
{
  struct string_table targets = { 0 };
  bool ok = true, has_made_folders = false;
  for (size_t kind = 0; ok && kind < N_OUTPUTS; kind++)
    {
      const struct output_format *format = &output_formats[kind];
      const char *path = settings->outputs[kind];
      struct stat status;
      if (!path)
        continue;
      if (format->target == TARGET_FILE)
        ok = check_file (settings, path, has_made_folders, &targets, diag);
      else if (format->target == TARGET_NEW_FOLDER)
        ok = has_made_folders = check_new_folder (path, diag);
      else if (stat (path, &status) != 0)
        ok = diag_error_in (
            diag, path, "%s; give --%s the folder that holds the .gcno files",
            strerror (errno), format->option);
    }
  string_table_fini (&targets);

  /* Both would write a .gcda of the same name beside each .gcno.  */
  const char *side_build = settings->outputs[OUTPUT_PROFILE_USE];
  if (ok && side_build && settings->outputs[OUTPUT_NOTES]
      && is_same_name (side_build, settings->outputs[OUTPUT_NOTES]))
    return diag_error_in (diag, side_build,
                          "--notes and --profile-use need different builds; "
                          "give each its own folder");
  return ok;
}

bool
preflight_check_debug_info (struct conversion *conversion, struct diag *diag)
{
  const struct image_set *images = &conversion->images;
  if (settings_source_need (conversion->settings) != NEEDS_SCOPES)
    return true;
  /* A message about an image does not begin with the name of the input.  */
  const char *subject = diag_set_file (diag, NULL);
  bool ok = images->given.n == 0;
  for (size_t i = images->given.n; !ok && i-- > 0;)
    ok = source_set_open (conversion->sources, images->given.items[i].image,
                          NULL, diag);
  diag_set_file (diag, subject);
  return ok;
}

/* Return whether all of the given IMAGES are for Cortex-M cores.  Those run no
   Linux, so no capture of theirs names a further file.  */
static bool
is_firmware (const struct image_set *images)
{
  for (size_t i = 0; i < images->given.n; i++)
    if (images->given.items[i].image->core_profile != CORE_M)
      return false;
  return true;
}

bool
preflight_check (struct conversion *conversion, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  return check_reads (conversion, diag) && check_outputs (settings, diag)
         && (!is_firmware (&conversion->images) || settings->inputs.n > 1
             || preflight_check_debug_info (conversion, diag));
}
