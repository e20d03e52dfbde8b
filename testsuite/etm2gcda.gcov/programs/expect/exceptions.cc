/* Exceptions, destructors, templates and lambdas.
   build: a64 gcc -O0
   build: cortex-m4 gcc -O0 */

volatile int sink;

struct guard
{
  guard () /* expect-calls: 5 */
  {
    sink++;
  }
  ~guard () /* expect-calls: 5 */
  {
    sink--; /* expect-count: 5 */
  }
};

struct implicit /* expect-calls: none */
{
  guard member;
};

template <typename T>
T
twice (T x) /* expect-calls: 3 */
{
  return x + x; /* expect-count: 3 */
}

static int
risky (int x)
{
  if (x == 3) /* expect-count: 5 */
    throw x;  /* expect-count: 1 */
  return x;   /* expect-count: 4 */
}

int
guarded (int x)
{
  implicit held;
  risky (x); /* expect-count: 5 expect-branches: 1 4 */
  return x;  /* expect-count: 4 */
} /* expect-count: 5 */

int
main ()
{
  auto add = [] (int x) { /* expect-calls: 4 */
    sink += x; /* expect-count: 4 */
  };
  for (int i = 0; i < 5; i++)
    try
      {
        int value = guarded (i); /* expect-count: 5 expect-branches: 1 4 */
        add (value);             /* expect-count: 4 */
      }
    catch (int e) /* expect-count: 1 */
      {
        sink = e; /* expect-count: 1 */
      }
    catch (...) /* expect-count: 0 */
      {
        sink = 0; /* expect-count: 0 */
      }
  return twice (0) + twice (0L) + twice (0);
}
