/* Keep an output from replacing a file that cannot be made again.  The usual
   cause is a slip such as "--counts run*.etm", where the shell makes the first
   capture the name of the output.  */

#include "config.h"

#include "etm2gcda/output/overwrite.h"

#include <elf.h>
#include <stdio.h>
#include <sys/stat.h>

#include "gcov-io/file-kind.h"
#include "gcov-io/support/paths.h"

enum
{
  HEAD_SIZE = 1 << 16,
  /* Text has fewer than one odd byte in this many.  Our text outputs have them
     only in paths; in trace, most atoms are such bytes.  */
  BYTES_PER_ODD_BYTE = 100,
  FIRST_BYTE_NOT_IN_UTF8 = 0xf5
};

static bool
is_text (const uint8_t *head, size_t size)
{
  size_t n_odd = 0;
  for (size_t i = 0; i < size; i++)
    n_odd += head[i] >= FIRST_BYTE_NOT_IN_UTF8
             || (head[i] < ' ' && (head[i] < '\t' || head[i] > '\r'));
  return !memchr (head, 0, size) && n_odd <= size / BYTES_PER_ODD_BYTE;
}

static bool
has_suffix_in (const char *path, const char *const *suffixes)
{
  const char *dot = strrchr (paths_base_name (path), '.');
  for (; dot && *suffixes; suffixes++)
    if (strcasecmp (dot + 1, *suffixes) == 0)
      return true;
  return false;
}

/* Return whether a line of TEXT begins with one of STARTS.  */
static bool
has_line_in (const char *text, const char *const *starts)
{
  for (const char *line = text; *line; line += strspn (line, "\n"))
    {
      for (const char *const *start = starts; *start; start++)
        if (strncmp (line, *start, strlen (*start)) == 0)
          return true;
      line += strcspn (line, "\n");
    }
  return false;
}

/* Return what the text file PATH is, if it is to be kept; else NULL.  */
static const char *
describe_text (const char *path, const char *text)
{
  static const char *const source_suffixes[]
      = { "c",   "h",   "cc",  "cpp", "cxx", "c++", "hh",  "hpp", "hxx", "inc",
          "inl", "ipp", "tcc", "ino", "s",   "asm", "rs",  "adb", "ads", "f90",
          "go",  "zig", "py",  "sh",  "mk",  "lds", "sct", "icf", NULL };
  static const char *const source_lines[]
      = { "#include", "#define",  "#ifndef", "#pragma", "#!",
          "MEMORY {", "MEMORY\n", "ENTRY(",  NULL };
  static const char *const image_suffixes[]
      = { "hex", "ihex", "srec", "s19", "s28", "s37", "mot", NULL };
  static const char *const snapshot_lines[]
      = { "[snapshot]", "[device]", "[trace_buffers]", NULL };

  if (has_suffix_in (path, source_suffixes)
      || has_line_in (text, source_lines))
    return "a source file";
  if (has_suffix_in (path, image_suffixes) || strstr (text, ":00000001FF"))
    return "a firmware image";
  return has_line_in (text, snapshot_lines) ? "part of a snapshot" : NULL;
}

/* Return what PATH is, if it is to be kept; else NULL.  HEAD holds its first
   SIZE bytes, and a null after them.  */
static const char *
describe (const char *path, const uint8_t *head, size_t size)
{
  if (is_text (head, size))
    return describe_text (path, (const char *)head);
  if (size >= SELFMAG && memcmp (head, ELFMAG, SELFMAG) == 0)
    return "an ELF file";
  enum gcov_file_kind kind = gcov_file_kind (head, size);
  return kind == GCOV_FILE_UNKNOWN ? "a capture or a binary"
         : kind == GCOV_FILE_NOTES ? "a compiler's .gcno file"
                                   : NULL;
}

bool
overwrite_check (const char *path, struct diag *diag)
{
  struct stat status;
  FILE *file = stat (path, &status) == 0 && S_ISREG (status.st_mode)
                   ? fopen (path, "rbe")
                   : NULL;
  if (!file)
    return true;
  uint8_t *head = xcalloc (HEAD_SIZE + 1, 1);
  size_t size = fread (head, 1, HEAD_SIZE, file);
  fclose (file);
  const char *what = size ? describe (path, head, size) : NULL;
  free (head);
  return !what
         || diag_error_in (diag, path,
                           "an output would overwrite this file, which looks "
                           "like %s; give the output another name, or remove "
                           "the file first",
                           what);
}
