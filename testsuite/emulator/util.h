/* What the emulator's modules share.  The emulator judges the product, so it
   uses none of the product's code.  Its errors end the process.  */

#ifndef TESTSUITE_EMULATOR_UTIL_H
#define TESTSUITE_EMULATOR_UTIL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define EMU_COUNT_OF(array) (sizeof (array) / sizeof (array)[0])

/* Print a message and exit 1.  */
_Noreturn void emu_die (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));

/* Return SIZE bytes of zeros, or a copy of TEXT.  The caller owns them.  */
void *emu_alloc (size_t size) __attribute__ ((returns_nonnull));
char *emu_strdup (const char *text) __attribute__ ((returns_nonnull));

/* Return ITEMS, which holds N items of SIZE bytes and has only ever been
   allocated by this function, with room for one more.  */
void *emu_grow (void *items, size_t n, size_t size)
    __attribute__ ((returns_nonnull));

/* Append a value to the array ITEMS of N items.  */
#define EMU_PUSH(items, n, ...)                                               \
  ((items) = emu_grow ((items), (n), sizeof *(items)),                        \
   (items)[(n)++] = (__VA_ARGS__))

/* Open the file named PREFIX followed by SUFFIX.  */
FILE *emu_open (const char *prefix, const char *suffix, const char *mode)
    __attribute__ ((returns_nonnull));

/* Close FILE, and check that all was read or written.  */
void emu_close (FILE *file);

/* Return the contents of the file PATH, which the caller owns.  */
uint8_t *emu_read_file (const char *path, size_t *size);

/* Return the decimal or hexadecimal number TEXT, which may end in K, M or G
   for a power of 1024.  "on" is 1 and "off" is 0.  */
uint64_t emu_number (const char *text);

/* Return the VALUE of OPTION if it is NAME=VALUE, and otherwise NULL.  */
const char *emu_option_value (const char *option, const char *name);

/* Advance *SEED, and return a number below LIMIT, which is not 0.  */
static inline uint32_t
emu_random (uint64_t *seed, uint32_t limit)
{
  /* The top half of Knuth's MMIX generator.  */
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (*seed >> 32) * limit >> 32;
}

#endif
