/* The pages that list folders, files, functions and hot spots.  */

#include "config.h"

#include "etm2gcda/output/html/lists.h"

#include <inttypes.h>

#include "etm2gcda/analysis/hot-functions.h"
#include "gcov-io/trace-profile.h"

enum
{
  MAX_HOT_SPOTS = 200 /* The rows of one ranking.  */
};

#define TOTAL_COLUMNS                                                         \
  "#Lines;#Branches;#Functions;#Instructions;#Undecided lines;"

/* A row of the table of files or of folders.  */
struct total_row
{
  const char *path;
  const struct report_file *file;  /* NULL for a folder.  */
  struct coverage_total totals[3]; /* Its lines, branches and functions.  */
  struct object_total code;
};

typedef VEC (struct total_row) total_rows;

static void
add_file (struct total_row *row, const struct report_file *file)
{
  const struct coverage_total *totals[]
      = { &file->file->line_total, &file->file->branch_total,
          &file->file->function_total };
  for (size_t i = 0; i < ARRAY_SIZE (totals); i++)
    for (size_t certainty = 0; certainty < N_CERTAINTIES; certainty++)
      {
        row->totals[i].all[certainty] += totals[i]->all[certainty];
        row->totals[i].ran[certainty] += totals[i]->ran[certainty];
      }
  object_total_add (&row->code, &file->total);
}

static int
compare_paths (const void *left, const void *right)
{
  const struct total_row *a = left, *b = right;
  /* The user's own files lie under the root, and so have relative paths.  */
  int order = COMPARE (*a->path == '/', *b->path == '/');
  return order ? order : strcmp (a->path, b->path);
}

/* Print ROWS as the rest of a table, and release them.  */
static void
print_total_rows (struct page *page, const struct report *report,
                  total_rows *rows)
{
  VEC_SORT (rows, compare_paths);
  for (const struct total_row *row = rows->items; row < rows->items + rows->n;
       row++)
    {
      page_row (page);
      if (row->file)
        page_print (page, "<td class=name><a href=\"%s\">%s</a>%s",
                    report_source_page (row->file, 0).text,
                    page_text (page, row->path),
                    !row->file->file->is_present  ? " <em>not found</em>"
                    : row->file->file->is_changed ? " <em>changed</em>"
                                                  : "");
      else
        page_print (page, "<td class=name><a href=#files data-filter>%s</a>",
                    page_text (page, row->path));
      for (size_t i = 0; i < ARRAY_SIZE (row->totals); i++)
        page_ratio_cell (
            page, coverage_n_run (report->coverage, &row->totals[i]),
            coverage_n_listed (report->coverage, &row->totals[i]));
      page_ratio_cell (page, row->code.insns_run, row->code.insns);
      page_count_cell (page, row->totals[0].all[CERTAINTY_UNDECIDED]);
    }
  page_table_end (page);
  VEC_FINI (rows);
}

static bool
write_files (const struct report *report, struct diag *diag)
{
  total_rows files = { 0 }, folders = { 0 };
  struct string_table names = { 0 };
  for (size_t i = 0; i < report->coverage->files.n; i++)
    {
      const struct report_file *file = &report->files[i];
      VEC_PUSH (&files,
                (struct total_row){ .path = file->shown, .file = file });
      add_file (&files.items[i], file);
      /* A folder has the files of the folders within it too.  */
      for (const char *end = file->shown + 1; (end = strchr (end, '/')); end++)
        {
          char *name = xstrndup (file->shown, end + 1 - file->shown);
          size_t index = string_table_add (&names, name);
          if (index == folders.n)
            VEC_PUSH (&folders, (struct total_row){
                                    .path = names.strings.items[index] });
          add_file (&folders.items[index], file);
          free (name);
        }
    }

  struct page page;
  page_begin (&page, "Folders and files", "files.html");
  if (*report->root)
    page_print (&page, "<p class=muted>Paths start at %s</p>",
                page_text (&page, report->root));
  if (folders.n)
    {
      page_table (&page, "folders", "Folder;" TOTAL_COLUMNS, folders.n > 10);
      print_total_rows (&page, report, &folders);
    }
  page_table (&page, "files", "File;" TOTAL_COLUMNS, true);
  print_total_rows (&page, report, &files);
  string_table_fini (&names);
  return report_stage (report, &page, "files.html", diag);
}

/* A page that lists some of the functions of the source.  */
struct function_list
{
  const char *name, *title, *explanation;
  unsigned certainties; /* A bit for each certainty that it lists.  */
  bool has_called;      /* It also lists functions that have calls.  */
};

static bool
write_functions (const struct report *report, const struct function_list *list,
                 struct diag *diag)
{
  struct page page;
  page_begin (&page, list->title, list->name);
  page_print (&page, "<p class=muted>%s</p>", list->explanation);
  page_table (&page, "functions", "Function;File;#Calls;Certainty;", true);
  for (const struct report_file *file = report->files;
       file < report->files + report->coverage->files.n; file++)
    for (size_t i = 0; i < file->file->functions.n; i++)
      {
        const struct coverage_file_function *function
            = &file->file->functions.items[i];
        if (!(list->certainties >> function->certainty & 1)
            || (function->calls && !list->has_called))
          continue;
        page_row (&page);
        page_print (&page,
                    "<td class=name><a href=\"%s\">%s</a><td>%s:%" PRIu32,
                    report_line_link (file, function->line).text,
                    page_symbol (&page, function->name),
                    page_text (&page, file->shown), function->line);
        page_count_cell (&page, function->calls);
        page_print (&page, "<td>%s", certainty_name (function->certainty));
      }
  page_table_end (&page);
  return report_stage (report, &page, list->name, diag);
}

/* Print the cells that name FUNCTION, with links to its code and source.  */
static void
print_hot_name (struct page *page, const struct report *report,
                const struct hot_function *function)
{
  const struct object_code *code = report->code;
  const struct object_insn *insn = NULL;
  page_print (page, "<td class=name><a");
  for (size_t i = 0; function->name && i < code->images.n; i++)
    {
      const struct object_image *image = &code->images.items[i];
      size_t index = report_find_insn (image, function->link_addr);
      if (image->part != function->part || index == NO_INDEX)
        continue;
      insn = &image->insns.items[index];
      page_print (page, " href=\"%s\"",
                  report_insn_link (report, i, index).text);
    }
  page_print (page, ">%s</a><td>", page_symbol (page, function->name));
  const struct report_file *file = insn ? report_file_of (report, insn) : NULL;
  if (file)
    page_print (page, "<a href=\"%s\">%s:%" PRIu32 "</a>",
                report_line_link (file, insn->line).text,
                page_text (page, file->shown), insn->line);
  page_print (page, "<td>%s",
              page_text (page, paths_base_name (function->part->path)));
}

/* Print the table ID of the functions with most samples of EVENT or, if that
   is NULL, with most instructions.  */
static void
print_ranking (struct page *page, const struct report *report, const char *id,
               const struct sample_event *event)
{
  struct hot_functions hot
      = hot_functions_rank (report->out->profile, report->out->sources, event);
  page_table (page, id,
              event ? "Function;Source;Image;#Events;#Share;"
                    : "Function;Source;Image;#Instructions;#Share;",
              true);
  for (size_t i = 0; i < MIN (hot.all.n, MAX_HOT_SPOTS); i++)
    {
      const struct hot_function *function = &hot.all.items[i];
      page_row (page);
      print_hot_name (page, report, function);
      page_count_cell (page, function->weight);
      page_print (page,
                  "<td class='n ratio share' data-key=%" PRIu64
                  "><progress value=%" PRIu64 " max=%" PRIu64
                  "></progress><b>%.2f%%</b>",
                  function->weight, function->weight, hot.total,
                  percent (function->weight, hot.total));
    }
  page_table_end (page);
  if (hot.all.n > MAX_HOT_SPOTS)
    page_print (page, "<p class=muted>These are the first %d of %s.</p>",
                MAX_HOT_SPOTS, counted (hot.all.n, "function").text);
  VEC_FINI (&hot.all);
}

static bool
write_hot_spots (const struct report *report, struct diag *diag)
{
  struct page page;
  page_begin (&page, "Hot spots", "hot-spots.html");
  page_print (&page, "<p class=muted>A function has the code that was inlined "
                     "into it, and not that of its callees.</p>");
  if (profile_instructions (report->out->profile))
    {
      page_print (&page, "<h2>By instructions <small>exact</small></h2>");
      print_ranking (&page, report, "instructions", NULL);
    }
  sampled_set events = profile_sampled_events (report->out->profile);
  for (size_t i = 0; i < events.n; i++)
    {
      const struct sample_event *event = &events.items[i]->event;
      page_print (&page,
                  "<h2>By %s <small>estimated from %s (%s)</small></h2>",
                  page_text (&page, event->name),
                  counted (events.items[i]->n_samples, "sample").text,
                  trace_method_name (event->method));
      print_ranking (&page, report, phrase_of ("event%zu", i).text, event);
    }
  sampled_set_fini (&events);
  return report_stage (report, &page, "hot-spots.html", diag);
}

bool
lists_write (const struct report *report, struct diag *diag)
{
  static const struct function_list lists[] = {
    { "functions.html", "Functions",
      "The functions of the sources, with their inlined copies added in.", ~0U,
      true },
    { "never-ran.html", "Functions that never ran",
      "These are in the binary, and the trace shows no call of them.",
      ~(1U << CERTAINTY_NOT_LINKED), false },
    { "not-linked.html", "Functions that were not linked",
      "These were compiled, and the binary has no code for them. They count "
      "as not run, unless --linked-only leaves them out.",
      1U << CERTAINTY_NOT_LINKED, false }
  };
  bool ok = write_files (report, diag) && write_hot_spots (report, diag);
  for (size_t i = 0; ok && i < ARRAY_SIZE (lists); i++)
    ok = write_functions (report, &lists[i], diag);
  return ok;
}
