// The forms that C++ adds to those of forms.c.  forms.cc.expected has what GCC's
// -fcondition-coverage finds.

static volatile int sink;

struct Guard
{
  int value;
  explicit Guard (int given) : value (given) {}
  ~Guard () { sink = value; }
  bool is_set () const { return value; }
};

static int
f (int value)
{
  if (value > 5)
    throw value;
  return value;
}

template <typename T>
static T
both (T a, T b)
{
  return a && b;
}

static int
scopes (int a, int b)
{
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      {
        Guard guard (j);
        if (f (a))
          return 1;
      }
  if (Guard (a).is_set ()
      || Guard (b).is_set ())
    sink = 1;
  if (int k = f (b))
    sink = k;
  try
    {
      f (6 * b);
    }
  catch (int thrown)
    {
      if (thrown == 6 || a)
        sink = 2;
    }
  catch (char)
    {
      sink = 3;
    }
  return 0;
}

int
main ()
{
  scopes (1, 0);
  scopes (0, 1);
  both (1, 0);
  both (1L, 1L);
  return 0;
}
