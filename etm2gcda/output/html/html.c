/* --html: a report that opens from a folder, with no server.  Its pages are
   complete without their script, which adds sorting, filtering and keys.  All
   of them lie directly in the folder, under names of our own making.  */

#include "config.h"

#include "etm2gcda/output/gcov/model.h"
#include "etm2gcda/output/html/lists.h"
#include "etm2gcda/output/html/machine-code.h"
#include "etm2gcda/output/html/overview.h"
#include "etm2gcda/output/html/source-page.h"
#include "etm2gcda/output/object-model.h"

static const unsigned char style[] = {
#include "etm2gcda/output/html/etm2gcda.css.bytes"
};

static const unsigned char script[] = {
#include "etm2gcda/output/html/etm2gcda.js.bytes"
};

static bool
stage_bytes (const struct report *report, const char *name, const void *bytes,
             size_t size, struct diag *diag)
{
  char *path = paths_join (report->folder, name);
  bool ok
      = staging_write_within (report->out->staging, path, bytes, size, diag);
  free (path);
  return ok;
}

static bool
has_lines (const struct object_code *code)
{
  for (size_t i = 0; i < code->images.n; i++)
    if (code->images.items[i].files.n)
      return true;
  return false;
}

/* Give REPORT the coverage of its run's object code and, if that has lines, of
   its sources.  */
static bool
add_coverage (struct report *report, struct diag *diag)
{
  report->code = output_object_code (report->out, diag);
  if (!report->code)
    return false;
  if (has_lines (report->code))
    report->coverage = output_coverage (report->out, diag);
  else
    diag_warn (diag, "no image has line tables, so the report has only "
                     "machine code; rebuild with -g");
  return report->coverage != NULL;
}

bool
output_html (struct output *out, const char *path, struct diag *diag)
{
  static const struct coverage no_coverage;
  static const struct object_code no_code;
  struct report report = {
    .out = out, .folder = path, .coverage = &no_coverage, .code = &no_code
  };
  if (profile_instructions (out->profile) == 0)
    diag_note (diag, "coverage needs instruction trace, not samples, so the "
                     "report has only hot spots");
  else if (!add_coverage (&report, diag))
    return false;

  report_init (&report);
  bool ok
      = staging_make_folder (out->staging, path, diag)
        && stage_bytes (&report, "etm2gcda.css", style, sizeof style, diag)
        && stage_bytes (&report, "etm2gcda.js", script, sizeof script, diag)
        && machine_code_write (&report, diag) && lists_write (&report, diag)
        && overview_write (&report, diag);
  for (size_t i = 0; ok && i < report.coverage->files.n; i++)
    ok = source_page_write (&report, &report.files[i], diag);
  report_fini (&report);
  return ok;
}
