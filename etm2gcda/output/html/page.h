/* Writing one page of the report.  Text from an input reaches a page only
   through page_text, which escapes it.  */

#ifndef ETM2GCDA_OUTPUT_HTML_PAGE_H
#define ETM2GCDA_OUTPUT_HTML_PAGE_H

#include "etm2gcda/output/staging.h"
#include "gcov-io/support/phrase.h"

struct page
{
  FILE *file; /* This writes to BYTES.  */
  char *bytes;
  size_t size;
  VEC (char *) texts; /* What page_text returned since the last printing.  */
  size_t n_rows;      /* How many rows the open table has.  */
};

/* Start PAGE with the heading TITLE.  CURRENT is the file name of the entry of
   the menu to which it belongs.  */
void page_begin (struct page *page, const char *title, const char *current);

/* Finish PAGE, stage it as NAME in FOLDER, and release it.  */
bool page_end (struct page *page, struct staging *staging, const char *folder,
               const char *name, struct diag *diag);

void page_print (struct page *page, const char *format, ...)
    PRINTF_LIKE (2, 3);

/* Return TEXT, the LENGTH bytes at TEXT, or the demangled SYMBOL, escaped for
   an element or a quoted attribute.  The result lasts until the next
   page_print returns.  */
const char *page_text (struct page *page, const char *text);
const char *page_bytes (struct page *page, const char *text, size_t length);
const char *page_symbol (struct page *page, const char *symbol);

/* Return PART as a percentage of WHOLE, such as "63.6%".  Only all of WHOLE is
   100%, and only none of it is 0%.  */
struct phrase page_percent (uint64_t part, uint64_t whole);

/* Start the table ID, which can be sorted, and filtered if HAS_FILTER.
   COLUMNS has its headings, each ended by a semicolon.  A heading that starts
   with "#" heads a column of numbers.  */
void page_table (struct page *page, const char *id, const char *columns,
                 bool has_filter);
void page_row (struct page *page);
void page_table_end (struct page *page);

/* Print a cell with COUNT, or with PART of WHOLE as a bar and in figures.  */
void page_count_cell (struct page *page, uint64_t count);
void page_ratio_cell (struct page *page, uint64_t part, uint64_t whole);

#endif
