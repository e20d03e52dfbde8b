/* The bytes of an ELF file, copied into memory.

   A mapping would not do.  A rebuild may overwrite the file during a long run,
   and mapped bytes would then change, or raise SIGBUS.  Copying all of a large
   file would be slow, so its DWARF is left until it is wanted.

   A stripped shared library is mapped all the same.  A recording may name
   hundreds, and a package manager replaces one without writing to it.  */

#ifndef ETM2GCDA_IMAGE_ELF_FILE_H
#define ETM2GCDA_IMAGE_ELF_FILE_H

#include "gcov-io/support/whole-file.h"

/* The parts of a file that have not been copied.  */
struct unread_parts;

/* Set *BYTES to the regular file PATH, decompressed if it is compressed.  It
   need not be an ELF file.  If it is mapped, or some .debug sections were
   left as zeros, set *UNREAD to a record of that, and else to NULL.  */
bool elf_file_read (struct whole_file *bytes, struct unread_parts **unread,
                    const char *path, struct diag *diag);

/* Set *BYTES to the regular file PATH, of which only the SIZE bytes from
   OFFSET on are wanted.  The rest may be left as zeros.  */
bool elf_file_read_part (struct whole_file *bytes, const char *path,
                         uint64_t offset, uint64_t size, struct diag *diag);

/* Copy whatever is left of the SIZE bytes at OFFSET.  UNREAD may be NULL.
   Fail if the file has been written to since it was opened.  */
bool unread_parts_fill (struct unread_parts *unread, uint64_t offset,
                        uint64_t size, struct diag *diag);

/* Fail if UNREAD, which may be NULL, is of a mapped file that has been written
   to, so that what was read of it cannot be trusted.  */
bool unread_parts_check (const struct unread_parts *unread, struct diag *diag);

/* Release UNREAD and close its file.  The bytes that were copied stay.  */
void unread_parts_free (struct unread_parts *unread);

#endif
