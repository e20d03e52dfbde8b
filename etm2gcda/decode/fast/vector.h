/* Vectors of bytes, for the modules that read batches.  GCC's vector extension
   gives the arithmetic; this adds what it lacks, for SSSE3, for NEON, and
   in plain C for any other host.  A file that first defines VECTOR_AVX2 gets
   vectors of twice the size.  A comparison gives 0xff for true.  */

#ifndef ETM2GCDA_DECODE_FAST_VECTOR_H
#define ETM2GCDA_DECODE_FAST_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A function that is marked TUNED may run only if vector_is_usable.  One that
   is marked TUNED_FOR_AVX2, and any in a file that defines VECTOR_AVX2, may
   run only if vector_has_avx2.  */
#ifdef __x86_64__
#include <immintrin.h>
#define MAY_HAVE_AVX2 true
#define TUNED_FOR_AVX2 __attribute__ ((target ("avx2,bmi,bmi2,popcnt")))
#else
#define MAY_HAVE_AVX2 false
#define TUNED_FOR_AVX2
#endif

#if defined VECTOR_AVX2
#define VECTOR_SIZE 32
#define TUNED TUNED_FOR_AVX2
#elif defined __x86_64__
#define VECTOR_SSSE3
#define VECTOR_SIZE 16
#define TUNED __attribute__ ((target ("ssse3,popcnt")))
#else
#if defined __aarch64__ && defined __ARM_NEON && !defined __AARCH64EB__
#include <arm_neon.h>
#define VECTOR_NEON
#endif
#define VECTOR_SIZE 16
#define TUNED
#endif

#define TUNED_INLINE TUNED inline __attribute__ ((always_inline))

enum
{
  LANE_SIZE = 16 /* Look-ups stay within a lane of this many bytes.  */
};

typedef uint8_t byte_vector __attribute__ ((vector_size (VECTOR_SIZE)));
typedef int8_t signed_vector __attribute__ ((vector_size (VECTOR_SIZE)));

static inline bool
vector_is_usable (void)
{
#ifdef __x86_64__
  return __builtin_cpu_supports ("ssse3") && __builtin_cpu_supports ("popcnt");
#else
  return true;
#endif
}

static inline bool
vector_has_avx2 (void)
{
#ifdef __x86_64__
  return __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2");
#else
  return false;
#endif
}

static TUNED_INLINE byte_vector
vector_load (const uint8_t *bytes)
{
  byte_vector vector;
  memcpy (&vector, bytes, sizeof vector);
  return vector;
}

static TUNED_INLINE void
vector_store (uint8_t *bytes, byte_vector vector)
{
  memcpy (bytes, &vector, sizeof vector);
}

/* Return a vector that has TABLE in each lane.  */
static TUNED_INLINE byte_vector
vector_table (const uint8_t table[LANE_SIZE])
{
#ifdef VECTOR_AVX2
  return (byte_vector)_mm256_broadcastsi128_si256 (
      _mm_loadu_si128 ((const void *)table));
#else
  return vector_load (table);
#endif
}

/* Return whether each byte of VECTOR has its top bit set.  */
static TUNED_INLINE byte_vector
vector_has_top (byte_vector vector)
{
  return (byte_vector)((signed_vector)vector < 0);
}

/* Return whether the bits of each byte of VECTOR under MASK are BITS.  */
static TUNED_INLINE byte_vector
vector_matches (byte_vector vector, uint8_t mask, uint8_t bits)
{
  return (byte_vector)((vector & mask) == bits);
}

/* Return for each byte of INDICES the one of TABLE's lane that its low four
   bits name, or 0 if its top bit is set.  */
static TUNED_INLINE byte_vector
vector_look_up (byte_vector table, byte_vector indices)
{
#if defined VECTOR_AVX2
  return (byte_vector)_mm256_shuffle_epi8 ((__m256i)table, (__m256i)indices);
#elif defined VECTOR_SSSE3
  return (byte_vector)_mm_shuffle_epi8 ((__m128i)table, (__m128i)indices);
#elif defined VECTOR_NEON
  return (byte_vector)vqtbl1q_u8 ((uint8x16_t)table,
                                  (uint8x16_t)(indices & 0x8f));
#else
  byte_vector found = { 0 };
  for (unsigned i = 0; i < VECTOR_SIZE; i++)
    found[i] = table[indices[i] % LANE_SIZE];
  return found & ~vector_has_top (indices);
#endif
}

static TUNED_INLINE byte_vector
vector_max (byte_vector a, byte_vector b)
{
#if defined VECTOR_AVX2
  return (byte_vector)_mm256_max_epu8 ((__m256i)a, (__m256i)b);
#elif defined VECTOR_SSSE3
  return (byte_vector)_mm_max_epu8 ((__m128i)a, (__m128i)b);
#elif defined VECTOR_NEON
  return (byte_vector)vmaxq_u8 ((uint8x16_t)a, (uint8x16_t)b);
#else
  return b ^ ((a ^ b) & (byte_vector)(a > b));
#endif
}

/* Return a bit for each byte of TRUTHS, which are 0 or 0xff.  */
static TUNED_INLINE uint32_t
vector_bits (byte_vector truths)
{
#if defined VECTOR_AVX2
  return (uint32_t)_mm256_movemask_epi8 ((__m256i)truths);
#elif defined VECTOR_SSSE3
  return (uint32_t)_mm_movemask_epi8 ((__m128i)truths);
#elif defined VECTOR_NEON
  const byte_vector weights
      = { 1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128 };
  uint8x16_t bits = (uint8x16_t)(truths & weights);
  return vaddvq_u16 (
      vreinterpretq_u16_u8 (vzip1q_u8 (bits, vextq_u8 (bits, bits, 8))));
#else
  uint32_t bits = 0;
  for (unsigned i = 0; i < VECTOR_SIZE; i++)
    bits |= (truths[i] & 1U) << i;
  return bits;
#endif
}

/* Set each of the eight bytes at TO to the one of the eight at FROM that the
   same byte of ORDER names.  */
static TUNED_INLINE void
vector_permute_8 (uint8_t *to, const uint8_t *from, const uint8_t *order)
{
#if defined __x86_64__
  _mm_storel_epi64 ((void *)to,
                    _mm_shuffle_epi8 (_mm_loadl_epi64 ((const void *)from),
                                      _mm_loadl_epi64 ((const void *)order)));
#elif defined VECTOR_NEON
  vst1_u8 (to, vtbl1_u8 (vld1_u8 (from), vld1_u8 (order)));
#else
  for (unsigned i = 0; i < 8; i++)
    to[i] = from[order[i]];
#endif
}

#endif
