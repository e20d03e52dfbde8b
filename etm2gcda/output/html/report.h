/* What the pages of the report share: the two kinds of coverage, and the
   names of the pages that show each file and each instruction.  */

#ifndef ETM2GCDA_OUTPUT_HTML_REPORT_H
#define ETM2GCDA_OUTPUT_HTML_REPORT_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/analysis/object-code/object-code.h"
#include "etm2gcda/output/html/page.h"
#include "etm2gcda/output/output.h"

enum
{
  /* Machine code is cut into pages of this many instructions, so that each
     opens without a wait.  */
  INSNS_PER_PAGE = 6000
};

/* An instruction of the report.  */
struct insn_place
{
  uint32_t line;  /* Its line in the source.  */
  uint32_t image; /* An index into the images of the object code.  */
  size_t index;   /* An index into that image's instructions.  */
};

struct report_file
{
  const struct coverage_file *file;
  const char *shown; /* Its path from the report's root, if it lies there.  */
  char *stem;        /* What the names of its pages end in.  */
  VEC (struct insn_place) insns; /* By line, image and index.  */
  struct object_total total;     /* The sum of INSNS.  */
  /* The decisions of --conditions, by line.  */
  VEC (const struct coverage_decision *) decisions;
};

struct report
{
  struct output *out;
  const char *folder;
  /* Each of these is empty, and not NULL, if the run has none.  */
  const struct coverage *coverage;
  const struct object_code *code;

  /* The folder that holds the main sources, with its last slash.  */
  char *root;
  struct report_file *files; /* One for each of COVERAGE's, in its order.  */
  /* For the pointer of an instruction's path, the index in FILES; or the
     number of files, if the coverage lacks that file.  */
  struct index_map file_of;
  char ***texts; /* For each image, the assembly text of each instruction.  */
};

/* Fill in REPORT, whose first four fields are set.  */
void report_init (struct report *report);
void report_fini (struct report *report);

/* Return the file of INSN, or NULL if the report has no page for it.  */
const struct report_file *report_file_of (const struct report *report,
                                          const struct object_insn *insn);

/* Return the name of page NUMBER, from 0, of FILE's source or of the machine
   code of IMAGE.  */
struct phrase report_source_page (const struct report_file *file,
                                  size_t number);
struct phrase report_code_page (size_t image, size_t number);

/* Return the link to LINE of FILE, or to the instruction INDEX of IMAGE.  A
   line's link names the file's first page, whose script goes on to the page
   that has the line, so the link holds when the pages are cut elsewhere.  */
struct phrase report_line_link (const struct report_file *file, uint32_t line);
struct phrase report_insn_link (const struct report *report, size_t image,
                                size_t index);

/* Return the index of the instruction of IMAGE at LINK_ADDR, or NO_INDEX.  */
size_t report_find_insn (const struct object_image *image, uint64_t link_addr);

/* Return the routine of IMAGE that has the instruction INDEX.  */
const struct object_routine *
report_routine_of (const struct object_image *image, size_t index);

/* Finish PAGE and stage it as NAME.  */
bool report_stage (const struct report *report, struct page *page,
                   const char *name, struct diag *diag);

#endif
