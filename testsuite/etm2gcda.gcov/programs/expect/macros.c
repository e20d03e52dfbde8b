/* Macros hide returns, loops and case labels, and their markers drift.
   build: cortex-m4 gcc -Os
   build: a64 gcc -O2 */

#define OPAQUE __attribute__ ((noipa))
#define CHECK(call) do { if ((call) < 0) return -1; } while (0)
#define CLEAR(flags) do { (flags) &= ~4; step (0); } while (0)
#define FOR_EACH(i, n) for (i = 0; i < (n); i++)
#define DIGIT_CASES case '0': case '1': sink = 2; break;
#define NAME(name) lexer_##name

volatile int sink, abandon;

OPAQUE int
step (int result)
{
  return result;
}

OPAQUE int
run (int result)
{
  CHECK (step (result)); /* expect-count: 3 */
  if (abandon)           /* expect-count: 1 */
    CLEAR (sink);        /* expect-verdict: idle */
  if (step (1) > 1)
    return -2; /* expect-verdict: idle */
  int i;
  FOR_EACH (i, 4)
    step (i); /* expect-count: 4 */
  return 0;   /* expect-verdict: run */
}

OPAQUE int
NAME (classify) (int c) /* expect-calls: 2 */
{
  switch (c)
    {
      DIGIT_CASES
    case ' ':
      return step (7); /* expect-verdict: idle */
    default:
      return -1; /* expect-verdict: idle */
    }
  return step (sink); /* expect-verdict: run */
}

int
main (void)
{
  run (-1), run (-1), run (0);
  lexer_classify ('0'), lexer_classify ('1');
  return 0;
}
