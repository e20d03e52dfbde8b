/* The pages of machine code, and the form of an instruction on any page.  */

#include "config.h"

#include "etm2gcda/output/html/machine-code.h"

#include <inttypes.h>

/* If INSN, of IMAGE, branches to a known instruction, print a link to that. */
static void
print_target (struct page *page, const struct report *report, size_t image,
              const struct object_insn *insn)
{
  const struct object_image *code = &report->code->images.items[image];
  struct insn decoded;
  if (!image_insn (code->part->image, insn->link_addr, insn->isa, &decoded)
      || decoded.kind != INSN_DIRECT)
    return;
  size_t target = report_find_insn (code, decoded.target);
  if (target == NO_INDEX)
    return;
  const struct object_routine *routine = report_routine_of (code, target);
  const struct object_insn *to = &code->insns.items[target];
  page_print (page, " <a href=\"%s\">",
              report_insn_link (report, image, target).text);
  if (routine->name && routine->first_insn == target)
    page_print (page, "%s</a>", page_symbol (page, routine->name));
  else if (to->line && to->file == insn->file)
    page_print (page, "line %" PRIu32 "</a>", to->line);
  else
    page_print (page, "%s</a>", to > insn ? "&darr;" : "&uarr;");
}

/* Print what the trace shows of the condition of INSN, which was reached.  */
static void
print_outcomes (struct page *page, const struct object_insn *insn)
{
  bool is_branch = insn->kind == OBJECT_INSN_BRANCH;
  uint64_t failed = insn->count - insn->passed;
  if (insn->kind == OBJECT_INSN_UNDECIDED)
    page_print (page, "  <em>outcome not traced</em>");
  else if (insn->kind != OBJECT_INSN_PLAIN)
    page_print (page, "  <em%s>%s %s, %s %s</em>",
                insn->passed && failed ? "" : " class=missing",
                is_branch ? "taken" : "passed",
                with_commas (insn->passed).text,
                is_branch ? "not taken" : "failed", with_commas (failed).text);
}

void
machine_code_print (struct page *page, const struct report *report,
                    size_t image, size_t index, bool is_target)
{
  const struct object_insn *insn
      = &report->code->images.items[image].insns.items[index];
  struct object_total total = { 0 };
  object_total_count (&total, insn);
  const char *state = total.insns_undecided              ? "undecided"
                      : !total.insns_run                 ? "unrun"
                      : total.both_ways < total.branches ? "partial"
                                                         : "run";
  if (is_target)
    page_print (page, "<span class=%s id=a%" PRIx64 ">%8" PRIx64, state,
                insn->link_addr, insn->link_addr);
  else
    page_print (page, "<span class=%s><a href=\"%s\">%8" PRIx64 "</a>", state,
                report_insn_link (report, image, index).text, insn->link_addr);
  page_print (page, " %13s  %s", with_commas (insn->count).text,
              page_text (page, report->texts[image][index]));
  print_target (page, report, image, insn);
  if (insn->count)
    print_outcomes (page, insn);
  page_print (page, "</span>");
}

static void
print_source_line (struct page *page, const struct report *report,
                   const struct object_insn *insn)
{
  const struct report_file *file = report_file_of (report, insn);
  if (file)
    page_print (page, "<a class=place href=\"%s\">%s:%" PRIu32 "</a>",
                report_line_link (file, insn->line).text,
                page_text (page, file->shown), insn->line);
  else
    page_print (page, "<i class=place>%s:%" PRIu32 "</i>",
                page_text (page, insn->file), insn->line);
}

/* Print the instructions [FIRST, END) of IMAGE, which are all ROUTINE's.  */
static void
print_routine (struct page *page, const struct report *report, size_t image,
               const struct object_routine *routine, size_t first, size_t end)
{
  const struct object_insn *insns
      = report->code->images.items[image].insns.items;
  const struct object_total *total = &routine->total;
  page_print (page,
              "<section><h2>%s <small>%s%" PRIu64 " of %" PRIu64
              " instructions ran; %" PRIu64 " of %" PRIu64
              " ways of branches</small></h2><pre class=code>",
              page_symbol (page, routine->name),
              first > routine->first_insn ? "continued; " : "",
              total->insns_run, total->insns, object_total_ways_run (total),
              2 * total->branches);
  for (size_t i = first; i < end; i++)
    {
      if (insns[i].line
          && (i == first || insns[i].line != insns[i - 1].line
              || insns[i].file != insns[i - 1].file))
        print_source_line (page, report, &insns[i]);
      machine_code_print (page, report, image, i, true);
    }
  page_print (page, "</pre></section>\n");
}

static bool
write_code_page (const struct report *report, size_t image, size_t number,
                 struct diag *diag)
{
  const struct object_image *code = &report->code->images.items[image];
  size_t first = number * INSNS_PER_PAGE;
  size_t end = MIN (first + INSNS_PER_PAGE, code->insns.n);
  struct page page;
  page_begin (&page, paths_base_name (code->part->path), "machine-code.html");
  page_print (&page,
              "<p class=tools><span>Addresses 0x%" PRIx64 " to 0x%" PRIx64
              "</span>",
              code->insns.items[first].link_addr,
              code->insns.items[end - 1].link_addr);
  if (number > 0)
    page_print (&page, "<a href=%s>&larr; Lower</a>",
                report_code_page (image, number - 1).text);
  if (end < code->insns.n)
    page_print (&page, "<a href=%s>Higher &rarr;</a>",
                report_code_page (image, number + 1).text);
  page_print (&page, "</p><p class=legend><span class=run>ran</span>"
                     "<span class=partial>one way only</span>"
                     "<span class=unrun>did not run</span>"
                     "<span class=undecided>outcome not traced</span></p>\n");
  for (size_t next; first < end; first = next)
    {
      const struct object_routine *routine = report_routine_of (code, first);
      next = MIN (routine->first_insn + routine->n_insns, end);
      print_routine (&page, report, image, routine, first, next);
    }
  return report_stage (report, &page, report_code_page (image, number).text,
                       diag);
}

static void
print_routine_rows (struct page *page, const struct report *report,
                    size_t image)
{
  const struct object_image *code = &report->code->images.items[image];
  for (size_t i = 0; i < code->routines.n; i++)
    {
      const struct object_routine *routine = &code->routines.items[i];
      const struct object_insn *entry
          = &code->insns.items[routine->first_insn];
      page_row (page);
      page_print (
          page, "<td class=name><a href=\"%s\">%s</a><td>%s<td>%s",
          report_insn_link (report, image, routine->first_insn).text,
          page_symbol (page, routine->name),
          page_text (page, entry->file ? paths_base_name (entry->file) : ""),
          page_text (page, paths_base_name (code->part->path)));
      page_ratio_cell (page, routine->total.insns_run, routine->total.insns);
      page_ratio_cell (page, object_total_ways_run (&routine->total),
                       2 * routine->total.branches);
      page_count_cell (page, routine->total.insns_undecided);
    }
}

bool
machine_code_write (const struct report *report, struct diag *diag)
{
  struct page page;
  page_begin (&page, "Machine code", "machine-code.html");
  page_print (&page,
              "<p class=muted>Every function of the images, with or without "
              "source. These counts are exact at any optimisation level.</p>");
  page_table (&page, "routines",
              "Function;File;Image;#Instructions;#Ways of branches;"
              "#Undecided;",
              true);
  for (size_t i = 0; i < report->code->images.n; i++)
    print_routine_rows (&page, report, i);
  page_table_end (&page);
  bool ok = report_stage (report, &page, "machine-code.html", diag);

  for (size_t i = 0; ok && i < report->code->images.n; i++)
    for (size_t number = 0;
         ok && number * INSNS_PER_PAGE < report->code->images.items[i].insns.n;
         number++)
      ok = write_code_page (report, i, number, diag);
  return ok;
}
