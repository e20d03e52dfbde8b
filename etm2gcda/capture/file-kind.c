/* Recognise the files that are given by mistake for a capture, or for a flat
   binary.  */

#include "config.h"

#include "etm2gcda/capture/file-kind.h"

#include <elf.h>

#include "gcov-io/support/decompress.h"

enum file_kind
{
  FILE_BINARY, /* It is none of the others.  */
  FILE_ELF,
  FILE_INTEL_HEX,
  FILE_S_RECORDS,
  FILE_UF2,
  FILE_COMPRESSED,
  FILE_ZIP,
  FILE_GCOV,
  FILE_HEX_TEXT,
  FILE_UTF16,
  FILE_TEXT,
  N_FILE_KINDS
};

/* What to say of a kind of file that was given as a capture, and as --bin.  */
struct advice
{
  const char *as_capture, *as_flat;
};

static const struct advice advice[N_FILE_KINDS] = {
  [FILE_ELF] = { "an ELF file, not a capture; give it with --elf",
                 "an ELF file, not a flat binary; give it with --elf" },
  [FILE_INTEL_HEX]
  = { "Intel HEX, not a capture; give firmware as its ELF file, with --elf, "
      "and convert a dump of trace with \"objcopy -I ihex -O binary\"",
      "Intel HEX, not a flat binary; give the ELF file with --elf, or convert "
      "this one with \"objcopy -I ihex -O binary\"" },
  [FILE_S_RECORDS]
  = { "S-records, not a capture; give firmware as its ELF file, with --elf, "
      "and convert a dump of trace with \"objcopy -I srec -O binary\"",
      "S-records, not a flat binary; give the ELF file with --elf, or convert "
      "this one with \"objcopy -I srec -O binary\"" },
  [FILE_UF2] = { "UF2 firmware, not a capture; give its ELF file with --elf",
                 "UF2 firmware, not a flat binary; give its ELF file with "
                 "--elf" },
  [FILE_COMPRESSED] = { "compressed more than once; decompress it first",
                        "compressed, not a flat binary; decompress it first" },
  [FILE_ZIP] = { "a ZIP archive, not a capture; unpack it, or if it is a "
                 "sigrok session, decode its UART with sigrok-cli",
                 "a ZIP archive, not a flat binary; unpack it" },
  [FILE_GCOV] = { "a file of gcov's, not a capture or a trace profile; "
                  "gcov-dump-ext shows what it holds",
                  "a file of gcov's, not a flat binary" },
  [FILE_HEX_TEXT]
  = { "text of hexadecimal numbers, not a capture; save trace in binary, as "
      "\"xxd -r\" can from a hex dump; to read counts back, write them with "
      "-o",
      "text of hexadecimal numbers, not a flat binary; save the memory in "
      "binary" },
  [FILE_UTF16] = { "UTF-16 text, not a capture; PowerShell's \">\" does that "
                   "to binary data, so let the tool write the file itself",
                   "UTF-16 text, not a flat binary" },
  [FILE_TEXT] = { "text, not a capture; give the trace in binary, or a trace "
                  "profile that -o wrote",
                  "text, not a flat binary; save the memory in binary" },
};

static const char hex_digits[] = "0123456789abcdefABCDEF";

static bool
starts_with (const uint8_t *head, size_t size, const char *magic)
{
  return size >= strlen (magic) && memcmp (head, magic, strlen (magic)) == 0;
}

/* Return whether TEXT starts with MARK and then the digits of a record.  */
static bool
is_record (const char *text, char mark)
{
  enum
  {
    SHORTEST_RECORD = 9 /* "S9030000FC" has this many digits.  */
  };
  return *text == mark && strspn (text + 1, hex_digits) >= SHORTEST_RECORD;
}

/* Return the kind of the SIZE bytes at HEAD, which have no signature.  */
static enum file_kind
classify_text (const uint8_t *head, size_t size)
{
  char text[FILE_KIND_HEAD_SIZE + 1] = "";
  size_t n_ascii = 0, n_numeric = 0;
  for (size_t i = 0; i < size; i++)
    {
      if (head[i] < ' ' && (head[i] < '\t' || head[i] > '\r'))
        return FILE_BINARY;
      n_ascii += head[i] <= '~';
      n_numeric
          += strchr (hex_digits, head[i]) || strchr ("x \t\r\n", head[i]);
    }
  /* Some bytes of text may be UTF-8, but half of ETMv3's are above ASCII.  */
  if (n_ascii * 8 < size * 7 || size == 0)
    return FILE_BINARY;

  memcpy (text, head, size);
  const char *start = text + strspn (text, "\xef\xbb\xbf \t\r\n");
  return is_record (start, ':')     ? FILE_INTEL_HEX
         : is_record (start, 'S')   ? FILE_S_RECORDS
         : n_numeric * 3 > size * 2 ? FILE_HEX_TEXT
                                    : FILE_TEXT;
}

/* Return whether the SIZE bytes at HEAD are a byte order mark and then
   UTF-16 that is mostly of the first 256 characters.  */
static bool
is_utf16 (const uint8_t *head, size_t size)
{
  bool is_little = starts_with (head, size, "\xff\xfe");
  if (!is_little && !starts_with (head, size, "\xfe\xff"))
    return false;
  size_t n_narrow = 0;
  for (size_t at = 2 + is_little; at < size; at += 2)
    n_narrow += head[at] == 0;
  return n_narrow * 8 > size;
}

static enum file_kind
classify (const uint8_t *head, size_t size)
{
  static const struct
  {
    const char *magic;
    enum file_kind kind;
  } signatures[] = { { ELFMAG, FILE_ELF },
                     { "UF2\nWQ]\x9e", FILE_UF2 },
                     { "PK\3\4", FILE_ZIP },
                     { "adcg", FILE_GCOV },
                     { "oncg", FILE_GCOV } };
  size = MIN (size, FILE_KIND_HEAD_SIZE);
  for (size_t i = 0; i < ARRAY_SIZE (signatures); i++)
    if (starts_with (head, size, signatures[i].magic))
      return signatures[i].kind;
  if (compression_of (head, size) != COMPRESSION_NONE)
    return FILE_COMPRESSED;
  return is_utf16 (head, size) ? FILE_UTF16 : classify_text (head, size);
}

const char *
file_kind_why_no_capture (const uint8_t *head, size_t size)
{
  return advice[classify (head, size)].as_capture;
}

bool
file_kind_check_flat (const char *path, const uint8_t *head, size_t size,
                      struct diag *diag)
{
  enum file_kind kind = classify (head, size);
  bool is_plain_text = kind == FILE_TEXT || kind == FILE_HEX_TEXT;
  return kind == FILE_BINARY || (is_plain_text && size < FILE_KIND_SURE_SIZE)
         || diag_error_in (diag, path, "%s", advice[kind].as_flat);
}
