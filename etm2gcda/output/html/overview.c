/* The first page of the report.  */

#include "config.h"

#include "etm2gcda/output/html/overview.h"

#include <inttypes.h>
#include <sha2.h>
#include <sys/stat.h>

/* One of the totals of the coverage model.  */
struct measure
{
  const char *label, *link;
  const struct coverage_total *total;
};

/* Print a tile that shows PART of WHOLE, with a REMARK below.  */
static void
print_tile (struct page *page, const char *label, const char *link,
            uint64_t part, uint64_t whole, const char *remark)
{
  if (whole)
    page_print (page,
                "<a class=tile href=%s><span>%s</span><b>%s</b>"
                "<progress value=%" PRIu64 " max=%" PRIu64 "></progress>"
                "<span>%s of %s</span><small>%s</small></a>\n",
                link, label, page_percent (part, whole).text, part, whole,
                with_commas (part).text, with_commas (whole).text, remark);
}

/* Return the range in which the true percentage of TOTAL lies.  */
static struct phrase
range_of (const struct coverage_total *total)
{
  uint64_t all = coverage_n_all (total);
  return phrase_of ("%s to %s",
                    page_percent (total->ran[CERTAINTY_OBSERVED], all).text,
                    page_percent (coverage_n_run_at_most (total), all).text);
}

static void
print_tiles (struct page *page, const struct report *report,
             const struct measure *measures, size_t n)
{
  page_print (page, "<div class=tiles>");
  for (const struct measure *at = measures; at < measures + n; at++)
    print_tile (page, at->label, at->link,
                coverage_n_run (report->coverage, at->total),
                coverage_n_listed (report->coverage, at->total),
                coverage_n_run_at_most (at->total)
                        > at->total->ran[CERTAINTY_OBSERVED]
                    ? phrase_of ("truly %s", range_of (at->total).text).text
                    : "exact");
  const struct object_total *code = &report->code->total;
  print_tile (page, "Instructions", "machine-code.html", code->insns_run,
              code->insns,
              code->insns_undecided
                  ? phrase_of ("libraries included; %s more are undecided",
                               with_commas (code->insns_undecided).text)
                        .text
                  : "libraries included");
  print_tile (page, "Machine branches", "machine-code.html",
              object_total_ways_run (code), 2 * code->branches,
              phrase_of ("two ways each; %s of %s went both",
                         with_commas (code->both_ways).text,
                         with_commas (code->branches).text)
                  .text);
  page_print (page, "</div>");
}

static void
print_certainty (struct page *page, const struct report *report,
                 const struct measure *measures, size_t n)
{
  const struct coverage *coverage = report->coverage;
  const struct coverage_total *functions = &coverage->functions;
  uint64_t not_linked = functions->all[CERTAINTY_NOT_LINKED];
  page_print (page,
              "<p><a href=never-ran.html>%s never ran</a>, and "
              "<a href=not-linked.html>%s not linked</a>.</p>"
              "<h2>How it is known</h2><p class=muted>An optimiser merges and "
              "moves code, so the trace cannot prove every line. The true "
              "figure lies between what was observed to run and all that may "
              "have. %s</p>",
              counted (coverage_n_all (functions) - not_linked
                           - coverage_n_run (coverage, functions),
                       "function")
                  .text,
              phrase_of ("%s %s", with_commas (not_linked).text,
                         not_linked == 1 ? "was" : "were")
                  .text,
              coverage->is_strict
                  ? "This report is strict: only what was observed counts as "
                    "run."
                  : "What is undecided is left out of the totals above.");
  page_table (page, "certainty",
              "Measure;#Observed;#Inferred;#Undecided;#Not linked;"
              "#True coverage;",
              false);
  for (const struct measure *at = measures; at < measures + n; at++)
    if (coverage_n_all (at->total))
      {
        page_row (page);
        page_print (page, "<td>%s", at->label);
        for (size_t i = 0; i < N_CERTAINTIES; i++)
          page_count_cell (page, at->total->all[i]);
        page_print (page, "<td class=n>%s", range_of (at->total).text);
      }
  page_table_end (page);
}

static void
print_warnings (struct page *page, const struct report *report)
{
  const struct coverage *coverage = report->coverage;
  const uint64_t *stats = report->out->profile->stats;
  size_t n_changed = 0;
  for (size_t i = 0; i < coverage->files.n; i++)
    n_changed += coverage->files.items[i].is_changed;
  if (profile_instructions (report->out->profile) == 0)
    page_print (page, "<p class=warning>This profile has samples and no "
                      "trace, so it has no coverage. See its <a "
                      "href=hot-spots.html>hot spots</a>.</p>");
  else if (coverage->files.n == 0)
    page_print (page, "<p class=warning>No image has line tables, so there is "
                      "only <a href=machine-code.html>machine code</a>. "
                      "Rebuild with -g.</p>");
  if (stats[STAT_OVERFLOWS] || stats[STAT_GAPS] || stats[STAT_BYTES_RETRACTED]
      || stats[STAT_UNMAPPED_ATOMS])
    page_print (page, "<p class=warning>Some of the trace <a href=#losses>was "
                      "not counted</a>, so code shown as not run may have "
                      "run.</p>");
  if (n_changed)
    page_print (page, "<p class=warning>%s changed after the build.</p>",
                counted (n_changed, "source file").text);
}

static void
print_losses (struct page *page, const struct report *report)
{
  static const struct
  {
    const char *label;
    enum decode_stat stat;
  } rows[] = { { "Bytes read", STAT_BYTES_READ },
               { "Bytes before a sync sequence", STAT_BYTES_SKIPPED },
               { "Bytes that contradict the code", STAT_BYTES_RETRACTED },
               { "Overflows of the trace unit", STAT_OVERFLOWS },
               { "Gaps in the capture", STAT_GAPS },
               { "Branch decisions in code without an image",
                 STAT_UNMAPPED_ATOMS } };
  const uint64_t *stats = report->out->profile->stats;
  page_print (page,
              "<h2 id=losses>What was lost <small>%.3g%% of the trace"
              "</small></h2><dl>",
              profile_loss (stats));
  for (size_t i = 0; i < ARRAY_SIZE (rows); i++)
    page_print (page, "<dt>%s<dd>%s", rows[i].label,
                with_commas (stats[rows[i].stat]).text);
  page_print (page, "<dt>Source files not found<dd>%zu</dl>",
              report->coverage->n_absent_sources);
}

/* Print a cell with the SHA-256 of the file PATH.  A pipe has none, since it
   cannot be read again.  */
static void
print_hash_cell (struct page *page, const char *path)
{
  char hash[SHA256_DIGEST_STRING_LENGTH];
  struct stat status;
  bool has_hash = stat (path, &status) == 0 && S_ISREG (status.st_mode)
                  && SHA256File (path, hash);
  page_print (page, "<td class=hash>%s", has_hash ? hash : "&ndash;");
}

static void
print_images (struct page *page, const struct profile *profile)
{
  page_print (page, "<h2>Images</h2>");
  page_table (page, "images",
              "Image;Counts;#Instructions traced;Build ID;SHA-256;", false);
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      char id[2 * BUILD_ID_MAX + 1];
      page_row (page);
      page_print (page, "<td class=name>%s<td>%s",
                  page_text (page, part->path),
                  part->image->kind == IMAGE_MISSING ? "file not found"
                  : part->instructions               ? "exact"
                  : image_profile_is_empty (part)    ? "never ran"
                                                     : "sampled");
      page_count_cell (page, part->instructions);
      page_print (page, "<td class=hash>%s",
                  part->id.build_id_size ? image_id_text (&part->id, id)
                                         : "&ndash;");
      print_hash_cell (
          page, part->image->kind == IMAGE_MISSING ? "" : part->image->path);
    }
  page_table_end (page);
}

static void
print_inputs (struct page *page, const struct output *out)
{
  /* The streams of one input follow each other, in the order of the inputs. */
  const struct profile *profile = out->profile;
  size_t next = 0;
  page_print (page, "<h2>Captures and profiles</h2>");
  page_table (page, "inputs", "Input;Streams;SHA-256;", false);
  for (size_t i = 0; i < out->n_inputs; i++)
    {
      const char *path = out->inputs[i];
      page_row (page);
      page_print (page, "<td class=name>%s<td>", page_text (page, path));
      for (;
           next < profile->streams.n
           && strncmp (profile->streams.items[next].input, path, strlen (path))
                  == 0;
           next++)
        page_print (page, "%s (%s)<br>",
                    page_text (page, profile->streams.items[next].name),
                    profile->streams.items[next].protocol);
      print_hash_cell (page, path);
    }
  page_table_end (page);
}

bool
overview_write (const struct report *report, struct diag *diag)
{
  const struct coverage *coverage = report->coverage;
  const struct measure measures[]
      = { { "Lines", "files.html", &coverage->lines },
          { "Branches", "files.html", &coverage->branches },
          { "Functions", "functions.html", &coverage->functions },
          { "Conditions", "files.html", &coverage->conditions } };
  struct page page;
  page_begin (&page, "Coverage", "index.html");
  print_warnings (&page, report);
  print_tiles (&page, report, measures, ARRAY_SIZE (measures));
  if (coverage->files.n)
    print_certainty (&page, report, measures, ARRAY_SIZE (measures));
  print_losses (&page, report);
  print_images (&page, report->out->profile);
  print_inputs (&page, report->out);
  return report_stage (report, &page, "index.html", diag);
}
