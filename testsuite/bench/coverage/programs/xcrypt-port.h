/* Stands for libxcrypt's crypt-port.h, which needs its configure script.  */

#pragma once

#include <assert.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/types.h>

#define INCLUDE_bcrypt 1
#define INCLUDE_bsdicrypt 1
#define INCLUDE_descrypt 1
#define INCLUDE_md5crypt 1
#define INCLUDE_nt 1
#define INCLUDE_sha1crypt 1
#define INCLUDE_sha256crypt 1

#define CRYPT_OUTPUT_SIZE 384
#define CRYPT_GENSALT_OUTPUT_SIZE 192
#define CRYPT_MAX_PASSPHRASE_SIZE 512
#define ALG_SPECIFIC_SIZE 8192
#define ARG_UNUSED(name) name
#define MIN_SIZE(n) static n
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ARRAY_SIZE(array) (sizeof (array) / sizeof *(array))
#define NO_INLINE __attribute__ ((noinline))
#define explicit_bzero(start, size) memset (start, 0, size)

extern const unsigned char ascii64[65];
#define b64t ((const char *) ascii64)
#define itoa64 ascii64
size_t strcpy_or_abort (void *to, size_t size, const void *from);
void gensalt_sha_rn (char, size_t, unsigned long, unsigned long, unsigned long,
                     unsigned long, const uint8_t *, size_t, uint8_t *, size_t);
