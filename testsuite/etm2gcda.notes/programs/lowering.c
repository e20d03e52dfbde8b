/* Statements whose code has more branches, or fewer calls, than their notes.
   It prints nothing, and is the same program on every target.  */

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

volatile int sink;

static inline __attribute__ ((always_inline)) void
pause (void)
{
  __asm__ volatile ("nop");
}

static inline __attribute__ ((always_inline)) int
larger (int a, int b)
{
  if (a > b)
    return a;
  return b;
}

int
asms (int n)
{
  char copy[4];
  pause (), pause ();
  memcpy (copy, &n, n & 3);
  pause (), pause (), pause (), pause (), pause (), pause (), pause ();
  if (n & 1)
    pause ();
  for (int i = 0; i < n; i++)
    pause ();
  return larger (n, 3) + larger (2, n);
}

int
wide_numbers (int64_t a, uint64_t b)
{
  int r = 0;
  if (a < -5) r++;
  if (b >= 0x100000000) r += 2; else r -= 2;
  if (a == 7 || b != 8)
    r += a < (int64_t) b;
  switch (a)
    {
    case 1:
      r++;
      break;
    case -8:
    case 4:
      r *= 2;
    }
  return r + a / 4 + (a << (r & 15));
}

int
floats (double x, float y)
{
  uint64_t rounded = x > 0 ? x : 0;
  if (!(x < y))
    sink++;
  if (__builtin_islessgreater (x, y))
    sink--;
  return rounded + (x >= y) + (x > 1 ? 3 : y > 1 ? 4 : sink);
}

int
arguments (int n, ...)
{
  va_list list;
  int sum = 0;
  va_start (list, n);
  while (n--)
    if (va_arg (list, int) > 5)
      sum++;
  va_end (list);
  return sum;
}

int
computed_goto (const char *code)
{
  static void *const steps[] = { &&add, &&twice, &&done, &&never };
  int r = 0;
  goto *steps[*code++ - '0'];
add:
  r++;
  goto *steps[*code++ - '0'];
twice:
  r *= 2;
  goto *steps[*code++ - '0'];
never:
  r = -1;
done:
  return r;
}

int
switches (int c)
{
  switch (c)
    {
    case 1: case 5: case 9: case 17: case 22: case 30:
      return 1;
    case 2: case 7: case 11: case 29:
      sink++;
      break;
    case 24 ... 27:
      break;
    case 3:
      goto out;
    default:
      sink--;
    }
  switch (c % 3)
    {
    case 0: sink++; break;
    case 1: sink--; break;
    case 2: sink = 0; break;
    default:
      __builtin_unreachable ();
    }
out:
  return 0;
}

#define REQUIRE(x) do { if (!(x)) goto fail; } while (0)

int
one_line (int x)
{
  REQUIRE (x < 12); REQUIRE (x != 3);
  for (int i = 0; i < x; i++) { if (i & 1) continue; if (i > 6) break; sink++; }
  int product;
  if (__builtin_mul_overflow (x, 300000000, &product))
    sink++;
  return 1;
fail:
  return 0;
}

int renamed (void) __asm__ ("known_otherwise");

int
renamed (void)
{
  return sink ? 1 : 2;
}

int
main (void)
{
  for (int i = 0; i < 33; i++)
    {
      asms (i % 5);
      wide_numbers (i * 3 - 20, (uint64_t) 1 << (i + i / 2));
      floats (i - 7, i % 4);
      switches (i);
      one_line (i % 15);
    }
  arguments (11, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
  computed_goto ("0101112");
  renamed ();
  return 0;
}
