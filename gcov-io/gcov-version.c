/* GCC's version word, and what a release's files look like.  */

#include "config.h"

#include "gcov-io/gcov-version.h"

enum
{
  /* Before this release a word is one digit of the major number and two of
     the minor.  From it on, a letter and a digit, and one of the minor.  */
  FIRST_WITH_LETTER = 7,
  FIRST_COUNTING_BYTES = 12
};

/* Return character INDEX of WORD, from the high byte.  */
static unsigned
character (uint32_t word, unsigned index)
{
  return word >> (24 - 8 * index) & 0xff;
}

static bool
is_between (unsigned c, unsigned first, unsigned last)
{
  return c >= first && c <= last;
}

static bool
has_letter (uint32_t word)
{
  return is_between (character (word, 0), 'A', 'Z');
}

uint32_t
gcov_version_word (unsigned major, unsigned minor)
{
  if (major < FIRST_WITH_LETTER)
    return ('0' + major) << 24 | ('0' + minor / 10) << 16
           | ('0' + minor % 10) << 8 | '*';
  return ('A' + major / 10) << 24 | ('0' + major % 10) << 16
         | ('0' + minor) << 8 | '*';
}

unsigned
gcov_version_major (uint32_t word)
{
  unsigned first = character (word, 0), second = character (word, 1);
  if (!is_between (second, '0', '9')
      || !is_between (character (word, 2), '0', '9'))
    return 0;
  if (has_letter (word))
    return (first - 'A') * 10 + second - '0';
  return is_between (first, '0', '9') ? first - '0' : 0;
}

unsigned
gcov_version_minor (uint32_t word)
{
  unsigned tens = has_letter (word) ? 0 : character (word, 1) - '0';
  return tens * 10 + character (word, 2) - '0';
}

bool
gcov_version_counts_bytes (uint32_t word)
{
  return gcov_version_major (word) >= FIRST_COUNTING_BYTES;
}

bool
gcov_version_has_cfg_checksum (uint32_t word)
{
  unsigned major = gcov_version_major (word);
  return major > 4 || (major == 4 && gcov_version_minor (word) >= 7);
}

char *
gcov_word_text (uint32_t word, char text[GCOV_WORD_TEXT_SIZE])
{
  for (unsigned i = 0; i < GCOV_WORD_TEXT_SIZE - 1; i++)
    {
      unsigned c = character (word, i);
      text[i] = (char)(is_between (c, ' ', '~') ? c : '?');
    }
  text[GCOV_WORD_TEXT_SIZE - 1] = '\0';
  return text;
}
