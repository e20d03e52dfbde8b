/* Makes GCC write artificial functions, exception arcs, and placeholders for
   the inline functions that the linker takes from another unit.  Compile it
   twice, once with -DMAIN.  */

#include <initializer_list>

struct guard
{
  int *count;
  ~guard () { ++*count; }
};

template <typename T>
T
total (std::initializer_list<T> values)
{
  T sum = 0;
  for (T value : values)
    sum += value < 0 ? throw value : value;
  return sum;
}

#ifdef MAIN
int other (int);
static int start = other (1);

int
main ()
{
  int count = 0;
  try
    {
      guard g = { &count };
      total ({ 1.0, 2.0 });
      total ({ start, -2 });
    }
  catch (int)
    {
      return [&] { return count - 1; }();
    }
  return 1;
}
#else
int
other (int x)
{
  return total ({ x, 2, 3 });
}
#endif
