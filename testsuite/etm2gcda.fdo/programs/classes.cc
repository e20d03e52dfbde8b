// The names by which GCC finds C++ functions.

#define OPAQUE __attribute__ ((noinline))

volatile int sink, trips = 600;

OPAQUE void in_constructor () { sink = 1; }
OPAQUE void in_local () { sink = 2; }
OPAQUE void in_lambda () { sink = 3; }
OPAQUE void after_lambda () { sink = 4; }
OPAQUE void in_label () { sink = 5; }

template <int N> struct counter
{
  counter (int i);
};

template <int N>
inline counter<N>::counter (int i)
{
  sink = sink * 3 + i;
  sink = sink * 5 + i;
  sink = sink * 7 + i;
  if (i % N == 0)
    in_constructor ();
}

namespace
{
OPAQUE void
local (int i)
{
  if (i % 4 == 0)
    in_local ();
}
}

extern "C" void labelled (int) asm ("other_name");

OPAQUE void
labelled (int i)
{
  if (i % 10 == 0)
    in_label ();
}

int
main ()
{
  for (int i = 0, n = trips; i < n; i++)
    {
      counter<3> made (i);
      local (i);
      labelled (i);
      auto lambda = [i] () {
        if (i % 5 == 0)
          in_lambda ();
      };
      lambda ();
      if (i % 6 == 0)
        after_lambda ();
    }
}
