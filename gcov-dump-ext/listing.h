/* The lines of a listing, in gcov-dump's layout.  */

#ifndef GCOV_DUMP_EXT_LISTING_H
#define GCOV_DUMP_EXT_LISTING_H

#include "gcov-dump-ext/dump.h"
#include "gcov-dump-ext/escape.h"

/* A line stays open until the next begins, so that a printer may add to it
   with listing_add.  Control characters in what is printed are escaped.
   The last two fields start as zeros.  */
struct listing
{
  const struct dump *dump;
  /* Positions are in bytes if this is true, and else in words.  */
  bool counts_bytes;
  bool line_is_open;
  unsigned depth; /* The level of the current record's tag.  */
};

/* Begin a line about the file as a whole.  */
void listing_line (struct listing *list, const char *format, ...)
    PRINTF_LIKE (2, 3);

/* Begin the first line: the KIND of file, MAGIC and the text of VERSION.  */
void listing_header (struct listing *list, const char *kind, uint32_t magic,
                     const char *version, bool big_endian);

/* Begin the line of the record at OFFSET, which is called NAME.  */
void listing_record (struct listing *list, uint64_t offset, uint32_t tag,
                     uint32_t length, const char *name);

/* Begin a line of the current record's contents, which lie at OFFSET.  */
void listing_content (struct listing *list, uint64_t offset);

void listing_add (struct listing *list, const char *format, ...)
    PRINTF_LIKE (2, 3);

/* Add TEXT, a name from the file, between ` and '.  */
void listing_add_name (struct listing *list, const char *text);

/* End the open line, if there is one.  */
void listing_end_line (struct listing *list);

/* Return the level of TAG: 1 for 0x01000000, 2 for 0x01410000.  *VALID is
   whether it has the form of a tag of some level.  */
unsigned listing_tag_depth (uint32_t tag, bool *valid);

enum
{
  PATH_TEXT_SIZE = 64
};

/* Put in TEXT a letter for each branch on PATH, in their order: T if it was
   taken, and else N.  Return TEXT.  */
char *path_text (const struct trace_path *path, char text[PATH_TEXT_SIZE]);

/* Print a space and SHARE, a percentage times 100, as "24.06%".  */
void print_share (FILE *out, uint32_t share);

/* Print the fields of LOAD from its count to its address.  */
void print_load_latency (FILE *out, const struct pmu_load_latency *load);

#endif
