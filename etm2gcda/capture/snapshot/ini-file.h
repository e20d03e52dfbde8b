/* The ini files of a snapshot, in memory.  Names match in upper or lower
   case.  */

#ifndef ETM2GCDA_CAPTURE_SNAPSHOT_INI_FILE_H
#define ETM2GCDA_CAPTURE_SNAPSHOT_INI_FILE_H

#include "gcov-io/support/diag.h"

struct ini_entry
{
  /* A suffix in parentheses, such as "(id:0x22)", is not part of the key.  */
  char *key;
  char *value;
  unsigned line;
};

struct ini_section
{
  char *name;
  VEC (struct ini_entry) entries; /* Keys may repeat; the order is kept.  */
};

/* All zeros is an empty file.  */
struct ini_file
{
  char *path;
  VEC (struct ini_section) sections; /* These keep the file's order.  */
};

/* Read PATH into *FILE, which needs ini_file_fini even after a failure.  */
bool ini_file_read (struct ini_file *file, const char *path,
                    struct diag *diag);
void ini_file_fini (struct ini_file *file);

/* Return the first section that is called NAME and has entries.  If there is
   none, return an empty section whose name is NULL.  It is borrowed.  */
const struct ini_section *ini_file_section (const struct ini_file *file,
                                            const char *name);

/* Return the first value of KEY in SECTION, or NULL.  It is borrowed.  */
const char *ini_file_text (const struct ini_section *section, const char *key);

/* Set *NUMBER to ENTRY's value, which is decimal or hexadecimal.  */
bool ini_file_number (const struct ini_file *file,
                      const struct ini_entry *entry, uint64_t *number,
                      struct diag *diag);

/* Set *NUMBER to the value of KEY in SECTION, as ini_file_number does.  If
   there is no such key, succeed and leave *NUMBER alone.  */
bool ini_file_optional (const struct ini_file *file,
                        const struct ini_section *section, const char *key,
                        uint64_t *number, struct diag *diag);

/* Return a new copy of the next item of the comma-separated list at *LIST, and
   move past it; or NULL at the end.  *LIST may be NULL.  */
char *ini_file_next_item (const char **list);

/* Return, as a new string, the path of what FILE calls NAME.  Snapshots are
   often made on Windows, so NAME may have backslashes and the wrong case.  */
char *ini_file_resolve (const struct ini_file *file, const char *name);

#endif
