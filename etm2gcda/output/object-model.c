/* The object-code coverage that the outputs of a run share, and its summary.
 */

#include "config.h"

#include "etm2gcda/output/object-model.h"

#include <inttypes.h>

#include "gcov-io/support/phrase.h"

static json_t *
total_to_json (const struct object_total *total)
{
  uint64_t reached
      = total->both_ways + total->only_taken + total->only_not_taken;
  return json_pack (
      "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "instructions",
      json_count (total->insns), "instructions_run",
      json_count (total->insns_run), "instructions_undecided",
      json_count (total->insns_undecided), "executions",
      json_count (total->executions), "branches", json_count (total->branches),
      "both_ways", json_count (total->both_ways), "only_taken",
      json_count (total->only_taken), "only_not_taken",
      json_count (total->only_not_taken), "never_reached",
      json_count (total->branches - reached));
}

/* Append to ARRAY an object with KEY set to TEXT, and then TOTAL's members.
   Return that object.  */
static json_t *
append_total (json_t *array, const char *key, const char *text,
              const struct object_total *total)
{
  json_t *row = json_pack ("{s:o}", key, json_text (text));
  json_object_update_new (row, total_to_json (total));
  json_array_append_new (array, row);
  return row;
}

static void
append_image (json_t *array, const struct object_image *image)
{
  json_t *files = json_array (), *functions = json_array ();
  for (size_t i = 0; i < image->files.n; i++)
    append_total (files, "path", image->files.items[i].path,
                  &image->files.items[i].total);
  for (size_t i = 0; i < image->routines.n; i++)
    {
      const struct object_routine *routine = &image->routines.items[i];
      json_object_set_new (
          append_total (functions, "name", routine->name, &routine->total),
          "address",
          json_hex (image->insns.items[routine->first_insn].link_addr));
    }
  json_t *row = append_total (array, "path", image->part->path, &image->total);
  json_object_set_new (row, "files", files);
  json_object_set_new (row, "functions", functions);
}

static void
note_image (const struct object_image *image, struct diag *diag)
{
  const struct object_total *total = &image->total;
  const char *subject = diag_set_file (diag, image->part->path);
  diag_note (diag,
             "%" PRIu64 " of %" PRIu64 " instructions ran, %.1f%%; %" PRIu64
             " of %" PRIu64 " conditional branches went both ways, %.1f%%, "
             "and %" PRIu64 " one way",
             total->insns_run, total->insns,
             percent (total->insns_run, total->insns), total->both_ways,
             total->branches, percent (total->both_ways, total->branches),
             total->only_taken + total->only_not_taken);
  if (total->insns_undecided)
    diag_note (
        diag,
        "the trace does not show the outcome of %s that control "
        "reached (%.1f%%); they are not counted as run",
        counted (total->insns_undecided, "conditional instruction").text,
        percent (total->insns_undecided, total->insns));
  if (!image->has_markers)
    diag_note (diag, "it has no mapping symbols, so data among its code may "
                     "be counted as instructions; give the unstripped ELF "
                     "file");
  diag_set_file (diag, subject);
}

/* Add PART to CODE, unless it has no Arm code or was only sampled.  */
static bool
add_part (struct object_code *code, struct output *out,
          const struct image_profile *part, struct diag *diag)
{
  if (part->image->kind == IMAGE_MISSING || !image_is_arm (part->image)
      || (part->instructions == 0 && !image_profile_is_empty (part)))
    {
      if (part->instructions > 0)
        diag_warn (diag,
                   "%s was not found, so it has no object-code coverage; give "
                   "it with --elf or --sysroot",
                   part->path);
      return true;
    }
  bool is_absent = false;
  struct source_image *source
      = source_set_open (out->sources, part->image, &is_absent, diag);
  if (!source && !is_absent)
    diag_warn (diag, "%s; its instructions have no source lines",
               diag->message);
  return object_code_add (code, part, source, diag);
}

const struct object_code *
output_object_code (struct output *out, struct diag *diag)
{
  if (out->object_code)
    return out->object_code;
  if (profile_instructions (out->profile) == 0)
    {
      diag_error (diag, "no instruction was counted; coverage needs "
                        "instruction trace, not samples");
      return NULL;
    }

  struct object_code *code = xcalloc (1, sizeof *code);
  bool ok = true;
  for (size_t i = 0; ok && i < out->profile->images.n; i++)
    ok = add_part (code, out, out->profile->images.items[i], diag);
  if (ok && code->total.executions == 0)
    ok = diag_error (diag, "object-code coverage needs the images that ran; "
                           "give them with --elf or --sysroot");
  if (!ok)
    {
      object_code_free (code);
      return NULL;
    }

  json_t *stats = total_to_json (&code->total), *images = json_array ();
  for (size_t i = 0; i < code->images.n; i++)
    {
      note_image (&code->images.items[i], diag);
      if (out->has_stats)
        append_image (images, &code->images.items[i]);
    }
  json_object_set_new (stats, "images", images);
  json_object_set_new (out->stats, "object_code", stats);
  return out->object_code = code;
}
