/* Inline functions and templates, of which each unit has a copy.  */

extern int sink;

struct Guard
{
  Guard (int n)
  {
    if (n == 3)
      throw 3.0;
  }
  ~Guard () { sink++; }
};

template <typename T>
T
clamp (T value, T high)
{
  if (value > high)
    return high;
  return value;
}

int other (int n);
