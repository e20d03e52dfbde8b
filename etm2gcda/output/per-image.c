/* Choosing the images that get a profile, and naming their files.  */

#include "config.h"

#include "etm2gcda/output/per-image.h"

#include <string.h>

#include "etm2gcda/analysis/samples/estimates.h"
#include "etm2gcda/source/source.h"
#include "gcov-io/support/paths.h"
#include "gcov-io/support/string-table.h"

typedef VEC (const struct image_profile *) part_list;

/* Set *DESCRIBED to whether PART's debug information covers an instruction
   that ran.  If not, leave the reason in DIAG.  Fail if it is unreadable.  */
static bool
check_source (struct output *out, const struct image_profile *part,
              bool *described, struct diag *diag)
{
  bool absent = false;
  struct source_image *source
      = source_set_open (out->sources, part->image, &absent, diag);
  *described = false;
  if (!source)
    return absent;

  for (size_t i = 0; i < part->spans.n && !*described; i++)
    {
      const struct profile_range *span = &part->spans.items[i];
      const struct source_unit *unit = source_find_unit (source, span->start);
      if (!unit)
        unit = source_find_unit (source, span->end - 1);
      *described = unit && unit->language != SOURCE_ASSEMBLY;
    }
  if (!*described)
    diag_error_in (diag, part->path,
                   "none of the code that ran has debug information, so the "
                   "profile would be empty; rebuild it with -g");
  return true;
}

/* Why an image that ran gets no file.  */
enum obstacle
{
  OBSTACLE_NONE,
  OBSTACLE_MISSING,
  OBSTACLE_NOT_ARM,
  OBSTACLE_NO_SOURCE
};

struct passed_part
{
  const struct image_profile *part;
  enum obstacle obstacle;
};

/* Set *OBSTACLE to what keeps PART from a file of FORMAT, and leave the reason
   in DIAG.  Fail if its debug information is unreadable.  */
static bool
find_obstacle (struct output *out, const struct per_image_format *format,
               const struct image_profile *part, enum obstacle *obstacle,
               struct diag *diag)
{
  bool described = true;
  *obstacle = OBSTACLE_NONE;
  /* Even the forms by address need the code of a trace: for file offsets, to
     tell returns, and to find the last instruction of a Thumb range.  */
  if (part->image->kind == IMAGE_MISSING)
    {
      *obstacle = OBSTACLE_MISSING;
      diag_error_in (diag, part->path,
                     "%s needs this image; give it with --elf or --sysroot",
                     format->option);
    }
  else if (format->needs_source && part->is_estimate
           && !estimate_is_smoothed (part))
    {
      *obstacle = OBSTACLE_NOT_ARM;
      diag_error_in (diag, part->path,
                     "%s has to decode instructions, and these are not Arm's; "
                     "--ranges, --bolt and --order take any architecture",
                     format->option);
    }
  else if (format->needs_source && !check_source (out, part, &described, diag))
    return false;
  if (!described)
    *obstacle = OBSTACLE_NO_SOURCE;
  return true;
}

static void
report_passed (const struct per_image_format *format,
               const struct passed_part *passed, struct diag *diag)
{
  const char *path = passed->part->path;
  if (passed->obstacle == OBSTACLE_MISSING)
    diag_warn (diag,
               "%s: %s is left out: it was not found; give it with --elf or "
               "--sysroot",
               format->option, path);
  else if (passed->obstacle == OBSTACLE_NOT_ARM)
    diag_warn (diag, "%s: %s is left out: its instructions are not Arm's",
               format->option, path);
  else
    diag_note (diag, "%s: %s is left out: what ran has no debug information",
               format->option, path);
}

/* Return whether FORMAT can describe PART without its file.  */
static bool
can_do_without_file (const struct per_image_format *format,
                     const struct image_profile *part)
{
  return part->is_estimate && !format->needs_source;
}

static void
report_without_file (const struct per_image_format *format,
                     const struct image_profile *part, struct diag *diag)
{
  if (part->image == image_unknown ())
    diag_warn (diag,
               "%s: no image has the code that was sampled, so the addresses "
               "are those at which it ran; give it with --elf",
               format->option);
  else
    diag_warn (diag,
               "%s: %s was not found, so its addresses are file offsets; give "
               "it with --elf or --sysroot",
               format->option, part->path);
}

/* Fill CHOSEN with the parts of ESTIMATES that get a file of FORMAT.  Sampled
   images that were not found get one only if no other image does.  */
static bool
choose_parts (struct output *out, const struct per_image_format *format,
              const struct estimates *estimates, part_list *chosen,
              struct diag *diag)
{
  VEC (struct passed_part) passed = { 0 };
  bool ok = true;
  diag_error (diag,
              "%s: the profile would be empty, because no instruction was "
              "counted or sampled",
              format->option);
  for (size_t i = 0; ok && i < estimates->parts.n; i++)
    {
      struct passed_part item = { .part = estimates->parts.items[i] };
      /* No option supplies the code of samples that no record maps.  */
      if (item.part->spans.n == 0
          || (item.part->image == image_unknown () && estimates->parts.n > 1))
        continue;
      ok = find_obstacle (out, format, item.part, &item.obstacle, diag);
      if (item.obstacle == OBSTACLE_NONE)
        VEC_PUSH (chosen, item.part);
      else
        VEC_PUSH (&passed, item);
    }

  bool found_none = chosen->n == 0;
  for (size_t i = 0; ok && found_none && i < passed.n; i++)
    if (can_do_without_file (format, passed.items[i].part))
      VEC_PUSH (chosen, passed.items[i].part);
  ok = ok && chosen->n > 0;
  for (size_t i = 0; ok && i < passed.n; i++)
    if (found_none && can_do_without_file (format, passed.items[i].part))
      report_without_file (format, passed.items[i].part, diag);
    else
      report_passed (format, &passed.items[i], diag);
  VEC_FINI (&passed);
  return ok;
}

/* Return PATH.NAME for PART, with -2, -3... after it if NAMES has that
   already.  The result belongs to NAMES.  */
static const char *
name_file (struct string_table *names, const char *path,
           const struct image_profile *part)
{
  const char *base = paths_base_name (part->path);
  char *name = xasprintf ("%s.%s", path, base);
  size_t number;
  for (unsigned copy = 2; string_table_find (names, name, &number); copy++)
    {
      free (name);
      name = xasprintf ("%s.%s-%u", path, base, copy);
    }
  const char *result = string_table_intern (names, name);
  free (name);
  return result;
}

static bool
write_several (struct output *out, const struct per_image_format *format,
               const part_list *parts, const char *path, struct diag *diag)
{
  if (strcmp (path, "-") == 0)
    return diag_error (diag,
                       "%s: %zu images ran, and standard output takes one; "
                       "choose it with --image",
                       format->option, parts->n);

  diag_note (diag,
             "%s: %zu images ran, so each gets a file; --image chooses one",
             format->option, parts->n);
  struct string_table names = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < parts->n; i++)
    {
      const char *name = name_file (&names, path, parts->items[i]);
      ok = format->write (out, parts->items[i], name, diag);
      if (ok)
        diag_note (diag, "%s is for %s", name, parts->items[i]->path);
    }
  string_table_fini (&names);
  return ok;
}

bool
per_image_write (struct output *out, const struct per_image_format *format,
                 const char *path, struct diag *diag)
{
  part_list parts = { 0 };
  struct estimates estimates;
  bool ok = estimates_init (&estimates, out->profile, out->sources,
                            out->options->event, diag)
            && choose_parts (out, format, &estimates, &parts, diag);
  if (ok && parts.n == 1)
    ok = format->write (out, parts.items[0], path, diag);
  else if (ok)
    ok = write_several (out, format, &parts, path, diag);
  VEC_FINI (&parts);
  estimates_fini (&estimates);
  return ok;
}
