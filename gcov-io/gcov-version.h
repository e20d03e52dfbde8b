/* GCC's version word, and what a release's files look like.  */

#ifndef GCOV_IO_GCOV_VERSION_H
#define GCOV_IO_GCOV_VERSION_H

#include <stdbool.h>
#include <stdint.h>

enum
{
  GCC_OLDEST_WRITTEN = 9,
  GCC_NEWEST_KNOWN = 16,
  /* Four characters and a NUL.  */
  GCOV_WORD_TEXT_SIZE = 5
};

/* Return the word of GCC MAJOR.MINOR: "B22*" for 12.2, "407*" for 4.7.  */
uint32_t gcov_version_word (unsigned major, unsigned minor);

/* Return the release that WORD names.  The major number is 0 if WORD is no
   version word.  */
unsigned gcov_version_major (uint32_t word);
unsigned gcov_version_minor (uint32_t word);

/* Return whether files of version WORD count lengths in bytes and leave
   strings unpadded, as from GCC 12, rather than count in words.  */
bool gcov_version_counts_bytes (uint32_t word);

/* Return whether a function has a checksum of its flow graph in files of
   version WORD, as from GCC 4.7.  Clang up to 10, and Rust on those releases
   of LLVM, write the version 4.2.  */
bool gcov_version_has_cfg_checksum (uint32_t word);

/* Put the characters of WORD in TEXT, high byte first, and return TEXT.  */
char *gcov_word_text (uint32_t word, char text[GCOV_WORD_TEXT_SIZE]);

#endif
