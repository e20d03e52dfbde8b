/* Code that several statements share proves none of them.
   build: cortex-m4 gcc -Os
   build: a64 gcc -O2
   build: cortex-m4 clang -Os */

#define OPAQUE __attribute__ ((noinline, weak))

volatile int value, inputs[] = { 1, 1, 4 };

OPAQUE void
log_event (int code)
{
  value = code;
}

/* The cases end in one store, and two of them are the same altogether.  */
OPAQUE void
notify (int action, int bits)
{
  switch (action) /* expect-count: 3 */
    {
    case 0:
      value |= bits; /* expect-verdict: idle */
      break;
    case 1:
      value++; /* expect-verdict: run */
      break;
    case 2:
      value = bits; /* expect-verdict: idle */
      break;
    case 3:
      log_event (bits); /* expect-verdict: idle */
      break;
    case 4:
      log_event (bits); /* expect-verdict: run */
      break;
    }
}

/* The two error paths become one.  */
OPAQUE int
start (int first, int second)
{
  if (first < 0) /* expect-count: 1 */
    {
      log_event (9); /* expect-verdict: idle */
      return -1;     /* expect-verdict: idle */
    }
  log_event (first); /* expect-count: 1 */
  if (second < 0)
    {
      log_event (9); /* expect-verdict: run */
      return -1;     /* expect-verdict: run */
    }
  log_event (second); /* expect-verdict: idle */
  return 0;           /* expect-verdict: idle */
}

int
main (void)
{
  for (int i = 0; i < 3; i++)
    notify (inputs[i], 8);
  return start (1, -1) + 1;
}
