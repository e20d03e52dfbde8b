/* The pages of a source file.  */

#include "config.h"

#include "etm2gcda/output/html/source-page.h"

#include <inttypes.h>

#include "etm2gcda/output/html/machine-code.h"
#include "gcov-io/support/whole-file.h"

/* These bounds keep a page small enough to open without a wait.  */
enum
{
  LINES_PER_PAGE = 3000,
  LINES_PER_SECTION = 50, /* A browser lays out only the sections in view.  */
  INSNS_PER_SOURCE_PAGE = 6000,
  INSNS_PER_LINE = 200, /* The pages of machine code have the rest.  */
  MAX_LINE_LENGTH = 4000
};

/* A line of a file.  The same struct is the cursor that finds the next.  */
struct line_view
{
  uint32_t number;
  size_t text, text_end; /* Its bytes in the file.  */
  size_t text_next;      /* The offset of the line after it.  */
  /* Its slices of the file's lines, ways, instructions and decisions.  */
  size_t line, line_end, way, way_end, insn, insn_end, decision, decision_end;
  unsigned n_ways, n_ways_run, n_outcomes, n_outcomes_covered;
};

/* The lines that make one page.  */
struct page_span
{
  struct line_view before; /* The line before its first.  */
  uint32_t first, last;
  uint32_t first_gap, last_gap; /* Its uncovered lines; 0 if it has none.  */
};

struct source_writer
{
  const struct report *report;
  const struct report_file *file;
  struct whole_file text; /* Empty if the file is absent.  */
  VEC (struct page_span) spans;
};

/* Move VIEW's text on by one line.  Compilers end a line at LF, CR or both. */
static void
advance_text (const struct whole_file *text, struct line_view *view)
{
  size_t end = view->text = view->text_next;
  while (end < text->size && text->data[end] != '\n'
         && text->data[end] != '\r')
    end++;
  view->text_end = end;
  end += end < text->size && text->data[end] == '\r';
  view->text_next = end + (end < text->size && text->data[end] == '\n');
}

/* Move VIEW to the next line that has text, a count or code.  Return false if
   there is none.  */
static bool
advance (const struct source_writer *writer, struct line_view *view)
{
  const struct report_file *file = writer->file;
  const struct coverage_file *model = file->file;
  uint64_t number = UINT64_MAX;
  if (view->text_next < writer->text.size)
    number = view->number + 1;
  if (view->line_end < model->lines.n)
    number = MIN (number, model->lines.items[view->line_end].line);
  if (view->insn_end < file->insns.n)
    number = MIN (number, file->insns.items[view->insn_end].line);
  if (number == UINT64_MAX)
    return false;

  view->number = number;
  advance_text (&writer->text, view);
  view->n_ways = view->n_ways_run = 0;
  view->n_outcomes = view->n_outcomes_covered = 0;
  for (view->line = view->line_end;
       view->line_end < model->lines.n
       && model->lines.items[view->line_end].line <= number;)
    view->line_end++;
  for (view->insn = view->insn_end;
       view->insn_end < file->insns.n
       && file->insns.items[view->insn_end].line <= number;)
    view->insn_end++;
  for (view->way = view->way_end;
       view->way_end < model->ways.n
       && model->ways.items[view->way_end].line <= number;
       view->n_ways++)
    view->n_ways_run += model->ways.items[view->way_end++].count > 0;
  for (view->decision = view->decision_end;
       view->decision_end < file->decisions.n
       && file->decisions.items[view->decision_end]->line <= number;)
    {
      const struct coverage_decision *decision
          = file->decisions.items[view->decision_end++];
      view->n_outcomes += 2 * decision->n_terms;
      view->n_outcomes_covered
          += __builtin_popcountll (decision->covered_true)
             + __builtin_popcountll (decision->covered_false);
    }
  return true;
}

/* Return VIEW's line of the coverage model, or NULL if it has none.  */
static const struct coverage_line *
line_of (const struct source_writer *writer, const struct line_view *view)
{
  return view->line < view->line_end
             ? &writer->file->file->lines.items[view->line_end - 1]
             : NULL;
}

/* Return whether something of VIEW is not known to have run.  */
static bool
is_gap (const struct source_writer *writer, const struct line_view *view)
{
  const struct coverage_line *line = line_of (writer, view);
  return line
         && (line->count == 0 || view->n_ways_run < view->n_ways
             || view->n_outcomes_covered < view->n_outcomes);
}

static void
cut_into_pages (struct source_writer *writer)
{
  struct line_view view = { 0 }, before = view;
  size_t n_lines = 0, n_insns = 0;
  for (; advance (writer, &view); before = view)
    {
      if (writer->spans.n == 0 || n_lines >= LINES_PER_PAGE
          || n_insns >= INSNS_PER_SOURCE_PAGE)
        {
          VEC_PUSH (
              &writer->spans,
              (struct page_span){ .before = before, .first = view.number });
          n_lines = n_insns = 0;
        }
      struct page_span *span = &writer->spans.items[writer->spans.n - 1];
      n_lines++;
      n_insns += MIN (view.insn_end - view.insn, INSNS_PER_LINE);
      span->last = view.number;
      if (is_gap (writer, &view))
        {
          span->first_gap = span->first_gap ? span->first_gap : view.number;
          span->last_gap = view.number;
        }
    }
}

static void
print_ways (struct page *page, const struct coverage_arc *ways, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      if (i == 0 || ways[i].is_first)
        page_print (page, "<p>Ways of a branch:");
      page_print (page, " <em%s>%s%s</em>",
                  ways[i].count ? "" : " class=missing",
                  ways[i].certainty == CERTAINTY_INFERRED ? "&asymp;" : "",
                  ways[i].certainty == CERTAINTY_UNDECIDED
                      ? "undecided"
                      : with_commas (ways[i].count).text);
    }
}

/* Print the outcomes of DECISION that are not covered.  Conditions are
   numbered from 0, as gcov numbers them.  */
static void
print_decision (struct page *page, const struct coverage_decision *decision)
{
  const uint64_t covered[]
      = { decision->covered_true, decision->covered_false },
      undecided[] = { decision->undecided_true, decision->undecided_false };
  bool is_whole = true;
  page_print (page, "<p>Decision of %s:",
              counted (decision->n_terms, "condition").text);
  for (unsigned term = 0; term < decision->n_terms; term++)
    for (size_t i = 0; i < ARRAY_SIZE (covered); i++)
      if (!(covered[i] >> term & 1))
        {
          page_print (page, " <em class=missing>condition %u %s: %s</em>",
                      term, i ? "false" : "true",
                      undecided[i] >> term & 1 ? "undecided" : "not covered");
          is_whole = false;
        }
  if (is_whole)
    page_print (page, " <em>all outcomes covered</em>");
}

/* Print the instructions of VIEW, under the name of each routine that has
   some of them.  */
static void
print_code (struct page *page, const struct source_writer *writer,
            const struct line_view *view)
{
  const struct report *report = writer->report;
  const struct object_routine *previous = NULL;
  size_t end = MIN (view->insn_end, view->insn + INSNS_PER_LINE);
  page_print (page, "<pre class=code>");
  for (size_t i = view->insn; i < end; i++)
    {
      const struct insn_place *place = &writer->file->insns.items[i];
      const struct object_routine *routine = report_routine_of (
          &report->code->images.items[place->image], place->index);
      if (routine != previous)
        page_print (page, "<i class=place>in %s</i>",
                    page_symbol (page, routine->name));
      previous = routine;
      machine_code_print (page, report, place->image, place->index, false);
    }
  if (end < view->insn_end)
    page_print (page, "<i class=place>and %s more, under Machine code</i>",
                counted (view->insn_end - end, "instruction").text);
  page_print (page, "</pre>");
}

/* Print what VIEW opens to.  LINE is its line of the model, or NULL.  */
static void
print_details (struct page *page, const struct source_writer *writer,
               const struct line_view *view, const struct coverage_line *line)
{
  static const char *const meanings[N_CERTAINTIES] = {
    [CERTAINTY_INFERRED] = "Inferred from the statements around it.",
    [CERTAINTY_UNDECIDED] = "The trace cannot tell whether this line ran.",
    [CERTAINTY_NOT_LINKED] = "Compiled, but not linked into the binary."
  };
  page_print (page, "<div>");
  if (line && meanings[line->certainty])
    page_print (page, "<p>%s", meanings[line->certainty]);
  if (view->n_ways)
    print_ways (page, &writer->file->file->ways.items[view->way],
                view->n_ways);
  for (size_t i = view->decision; i < view->decision_end; i++)
    print_decision (page, writer->file->decisions.items[i]);
  if (view->insn < view->insn_end)
    print_code (page, writer, view);
  else
    page_print (page, "<p>No instruction has this line.");
  page_print (page, "</div>");
}

/* Return the classes that give LINE its look.  */
static const char *
classes_of (const struct coverage_line *line, bool has_gap)
{
  return !line                                     ? ""
         : line->certainty == CERTAINTY_UNDECIDED  ? "undecided"
         : line->certainty == CERTAINTY_NOT_LINKED ? "not-linked"
         : line->count == 0                        ? "unrun"
         : has_gap                                 ? "partial"
                                                   : "run";
}

static void
print_line (struct page *page, const struct source_writer *writer,
            const struct line_view *view, bool is_first_page)
{
  const struct coverage_line *line = line_of (writer, view);
  bool opens = line || view->insn < view->insn_end;
  bool has_gap = is_gap (writer, view);
  if (opens)
    page_print (
        page, "<details id=L%" PRIu32 "%s><summary class='line %s%s'>",
        view->number, has_gap ? " class=gap" : "", classes_of (line, has_gap),
        line && line->certainty == CERTAINTY_INFERRED ? " inferred" : "");
  else
    page_print (page, "<div class=line id=L%" PRIu32 ">", view->number);
  page_print (page, "<a href=\"%s#L%" PRIu32 "\">%" PRIu32 "</a>",
              is_first_page ? "" : report_source_page (writer->file, 0).text,
              view->number, view->number);
  if (line && coverage_lists (writer->report->coverage, line->certainty))
    page_print (page, "<b>%s</b>", with_commas (line->count).text);
  if (view->n_outcomes)
    page_print (page, "<span title='Outcomes of conditions'>%u/%u</span>",
                view->n_outcomes_covered, view->n_outcomes);
  else if (view->n_ways)
    page_print (page, "<span title='Ways of branches'>%u/%u</span>",
                view->n_ways_run, view->n_ways);

  size_t length = view->text_end - view->text;
  page_print (
      page, "<code>%s%s</code>",
      length ? page_bytes (page, (const char *)writer->text.data + view->text,
                           MIN (length, MAX_LINE_LENGTH))
             : "",
      length > MAX_LINE_LENGTH ? "&hellip;" : "");
  if (opens)
    {
      page_print (page, "</summary>");
      print_details (page, writer, view, line);
    }
  page_print (page, opens ? "</details>\n" : "</div>\n");
}

/* Print a link to each of WRITER's pages.  The script finds there the page of
   a line, and the nearest uncovered line on another page.  */
static void
print_pager (struct page *page, const struct source_writer *writer,
             size_t current)
{
  page_print (page, "<nav class=pager>Lines");
  for (size_t i = 0; i < writer->spans.n; i++)
    {
      const struct page_span *span = &writer->spans.items[i];
      page_print (page,
                  " <a href=\"%s\" data-last=%" PRIu32 " data-gaps=%" PRIu32
                  ",%" PRIu32 "%s>%" PRIu32 "&ndash;%" PRIu32 "</a>",
                  report_source_page (writer->file, i).text, span->last,
                  span->first_gap, span->last_gap,
                  i == current ? " aria-current=page" : "", span->first,
                  span->last);
    }
  page_print (page, "</nav>");
}

static void
print_figure (struct page *page, const char *label, uint64_t part,
              uint64_t whole)
{
  if (whole)
    page_print (page, "<span>%s <b>%s</b> %" PRIu64 "/%" PRIu64 "</span>",
                label, page_percent (part, whole).text, part, whole);
}

static void
print_heading (struct page *page, const struct source_writer *writer)
{
  const struct coverage *coverage = writer->report->coverage;
  const struct coverage_file *file = writer->file->file;
  const struct object_total *code = &writer->file->total;
  if (!file->is_present)
    page_print (page, "<p class=warning>This source was not found, so only "
                      "its counts and its machine code are shown. Find it "
                      "with --prefix-map.</p>");
  else if (file->is_changed)
    page_print (page, "<p class=warning>This source has changed since it was "
                      "compiled. The counts may stand beside the wrong "
                      "text.</p>");
  page_print (page, "<p class=figures>");
  print_figure (page, "Lines", coverage_n_run (coverage, &file->line_total),
                coverage_n_listed (coverage, &file->line_total));
  print_figure (page, "Branches",
                coverage_n_run (coverage, &file->branch_total),
                coverage_n_listed (coverage, &file->branch_total));
  print_figure (page, "Functions",
                coverage_n_run (coverage, &file->function_total),
                coverage_n_listed (coverage, &file->function_total));
  print_figure (page, "Instructions", code->insns_run, code->insns);
  page_print (
      page,
      "</p><p class=legend><span class=run>ran</span>"
      "<span class=partial>ran in part</span>"
      "<span class=unrun>did not run</span>"
      "<span class=inferred>inferred, not observed</span>"
      "<span class=undecided>undecided</span>"
      "<span class=not-linked>not linked</span></p>"
      "<p class='tools scripted'>"
      "<button id=previous>&uarr; Previous uncovered <kbd>p</kbd></button>"
      "<button id=next>&darr; Next uncovered <kbd>n</kbd></button>"
      "<span class=muted>Click a line to see its machine code.</span></p>");
}

static bool
write_page (const struct source_writer *writer, size_t number,
            struct diag *diag)
{
  const struct page_span *span = &writer->spans.items[number];
  struct page page;
  page_begin (&page, writer->file->shown, "files.html");
  if (writer->spans.n > 1)
    print_pager (&page, writer, number);
  print_heading (&page, writer);
  page_print (&page, "<div class=source><section>\n");
  size_t n_lines = 0;
  for (struct line_view view = span->before;
       advance (writer, &view) && view.number <= span->last;)
    {
      if (++n_lines % LINES_PER_SECTION == 0)
        page_print (&page, "</section><section>");
      print_line (&page, writer, &view, number == 0);
    }
  page_print (&page, "</section></div>");
  return report_stage (writer->report, &page,
                       report_source_page (writer->file, number).text, diag);
}

bool
source_page_write (const struct report *report, const struct report_file *file,
                   struct diag *diag)
{
  struct source_writer writer = { .report = report, .file = file };
  if (file->file->is_present
      && !whole_file_map (&writer.text, file->file->path, diag))
    diag_warn (diag, "%s; the report lacks its text", diag->message);
  cut_into_pages (&writer);
  bool ok = true;
  for (size_t i = 0; ok && i < writer.spans.n; i++)
    ok = write_page (&writer, i, diag);
  whole_file_fini (&writer.text);
  VEC_FINI (&writer.spans);
  return ok;
}
