/* Writing one page of the report.  */

#include "config.h"

#include "etm2gcda/output/html/page.h"

#include <inttypes.h>

#include "gcov-io/support/demangle.h"
#include "gcov-io/support/paths.h"

enum
{
  /* The script shows this many rows of a table until it is asked for all, so
     that a long table opens at once.  */
  ROWS_SHOWN = 500
};

static const struct
{
  const char *file, *label;
} menu[] = {
  { "index.html", "Overview" },        { "files.html", "Files" },
  { "functions.html", "Functions" },   { "never-ran.html", "Never ran" },
  { "not-linked.html", "Not linked" }, { "machine-code.html", "Machine code" },
  { "hot-spots.html", "Hot spots" }
};

void
page_print (struct page *page, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  vfprintf (page->file, format, args);
  va_end (args);
  while (page->texts.n)
    free (page->texts.items[--page->texts.n]);
}

const char *
page_bytes (struct page *page, const char *text, size_t length)
{
  char *escaped = xreallocarray (NULL, length + 1, sizeof "&#9216;");
  char *end = escaped;
  for (size_t i = 0; i < length; i++)
    {
      /* Unicode has a picture of each control character from U+2400 on.  */
      unsigned char c = text[i];
      if (c < ' ' && c != '\t')
        end += sprintf (end, "&#%d;", 0x2400 + c);
      else if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'')
        end += sprintf (end, "&#%d;", c);
      else
        *end++ = text[i];
    }
  *end = '\0';
  VEC_PUSH (&page->texts, escaped);
  return escaped;
}

const char *
page_text (struct page *page, const char *text)
{
  return page_bytes (page, text, strlen (text));
}

const char *
page_symbol (struct page *page, const char *symbol)
{
  char *name = demangle (symbol ? symbol : "[no symbol]");
  const char *text = page_text (page, name);
  free (name);
  return text;
}

void
page_begin (struct page *page, const char *title, const char *current)
{
  *page = (struct page){ 0 };
  page->file = open_memstream (&page->bytes, &page->size);
  if (!page->file)
    xalloc_die ();
  page_print (page,
              "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
              "<meta name=viewport content='width=device-width'>\n"
              "<title>%s</title>\n<link rel=stylesheet href=etm2gcda.css>\n"
              "<script src=etm2gcda.js></script>\n<nav class=menu>",
              page_text (page, title));
  for (size_t i = 0; i < ARRAY_SIZE (menu); i++)
    page_print (page, "<a href=%s%s>%s</a>", menu[i].file,
                strcmp (menu[i].file, current) ? "" : " aria-current=page",
                menu[i].label);
  page_print (page,
              "<button id=theme class=scripted>Theme</button></nav>\n"
              "<main><h1>%s</h1>\n",
              page_text (page, title));
}

bool
page_end (struct page *page, struct staging *staging, const char *folder,
          const char *name, struct diag *diag)
{
  page_print (page, "</main><footer>Made by " PACKAGE_STRING "</footer>\n");
  if (fclose (page->file) != 0)
    xalloc_die ();
  char *path = paths_join (folder, name);
  bool ok
      = staging_write_within (staging, path, page->bytes, page->size, diag);
  free (path);
  free (page->bytes);
  VEC_FINI (&page->texts);
  return ok;
}

struct phrase
page_percent (uint64_t part, uint64_t whole)
{
  double share = percent (part, whole);
  if (part > 0 && part < whole)
    share = MIN (MAX (share, 0.1), 99.9);
  return phrase_of ("%.1f%%", share);
}

void
page_table (struct page *page, const char *id, const char *columns,
            bool has_filter)
{
  page->n_rows = 0;
  if (has_filter)
    page_print (page,
                "<p class=scripted><input type=search data-table=%s "
                "placeholder='Filter (press /)' aria-label=Filter> "
                "<output></output></p>",
                id);
  page_print (page, "<div class=scroll><table id=%s data-shown=%d><thead><tr>",
              id, ROWS_SHOWN);
  for (const char *end; (end = strchr (columns, ';')); columns = end + 1)
    {
      bool is_number = *columns == '#';
      page_print (page, "<th%s><button>%.*s</button>",
                  is_number ? " class=n" : "",
                  (int)(end - columns - is_number), columns + is_number);
    }
  page_print (page, "<tbody>");
}

void
page_row (struct page *page)
{
  page_print (page, "\n<tr%s>",
              page->n_rows++ < ROWS_SHOWN ? "" : " class=more");
}

void
page_table_end (struct page *page)
{
  page_print (page, "</table></div>%s\n",
              page->n_rows ? "" : "<p class=muted>None.</p>");
}

void
page_count_cell (struct page *page, uint64_t count)
{
  page_print (page, "<td class=n data-key=%" PRIu64 ">%s", count,
              with_commas (count).text);
}

void
page_ratio_cell (struct page *page, uint64_t part, uint64_t whole)
{
  /* What has nothing to cover sorts after all that is covered.  */
  if (whole == 0)
    page_print (page, "<td class='n muted' data-key=101>&ndash;");
  else
    page_print (page,
                "<td class='n ratio' data-key=%.4f><progress value=%" PRIu64
                " max=%" PRIu64 "></progress><b>%s</b><span>%" PRIu64
                "/%" PRIu64 "</span>",
                percent (part, whole), part, whole,
                page_percent (part, whole).text, part, whole);
}
