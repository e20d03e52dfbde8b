/* A function that was folded into another never takes the other's counts.
   build: a64 gcc -O2
   build: cortex-m4 gcc -Os -flto
   build: a64 gcc -O2 -fno-ipa-icf -ffunction-sections -fuse-ld=gold -Wl,--icf=all */

int sum;
volatile int has_failed;

static __attribute__ ((noinline)) int
on_error (int code) /* expect-verdict: idle */
{
  sum += code;    /* expect-verdict: idle */
  return sum * 3; /* expect-verdict: idle */
}

static __attribute__ ((noinline)) int
on_data (int byte) /* expect-verdict: run */
{
  sum += byte;    /* expect-verdict: run */
  return sum * 3; /* expect-verdict: run */
}

/* These keep their symbols, and their calls stay apart.  */
__attribute__ ((noinline)) void
stop (int *state)
{
  *state = *state * 5 + sum; /* expect-verdict: idle */
}

__attribute__ ((noinline)) void
start (int *state)
{
  *state = *state * 5 + sum; /* expect-count: 1 */
}

int
main (void) /* expect-calls: 1 */
{
  int state = has_failed;
  for (int i = 0; i < 10; i++)
    if (has_failed)
      on_error (i);
    else
      on_data (i);
  start (&state);
  if (has_failed)
    stop (&state);
  return state == 0;
}
