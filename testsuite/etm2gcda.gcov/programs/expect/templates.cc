/* GCC leaves an instance of a template almost no markers, and its front end
   drops the arms that the template's arguments rule out.
   build: a64 gcc -O2 -fno-exceptions
   build: cortex-m4 gcc -Os -fno-exceptions */

enum { kInPlace = 1, kTrim = 2 };
volatile int sink, size = 4;

__attribute__ ((noipa)) void
visit (int)
{
}

struct range
{
  int begin () const { return 0; } /* expect-verdict: run */
  int end () const { return size; }
};

template <unsigned flags, class T>
__attribute__ ((noinline)) void
each (const T &all) /* expect-calls: 1 */
{
  if (flags & kInPlace) /* expect-count: none */
    sink = 1; /* expect-count: none */
  if (flags & kTrim)
    {
      visit (-1); /* expect-count: 1 */
      if (size < 0)
        return; /* expect-count: 0 */
      visit (-2);
    }
  for (int i = all.begin (); i != all.end (); ++i) /* expect-count: 5 */
    if (i == 9)
      visit (sink); /* expect-count: 0 */
    else
      sink = i; /* expect-verdict: run */
}

int
main ()
{
  each<kTrim> (range ());
  auto a = [] { sink = 1; }; auto b = [] { if (size < 0) visit (3); visit (4); };
  a (), b (); /* expect-verdict: run */
  return 0;
}
