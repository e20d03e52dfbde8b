// What both C++ units define.

struct named
{
  virtual ~named () {}
  virtual const char *name () const = 0;
};

struct shape
{
  virtual ~shape () {}
  virtual int area (int scale) const = 0;
};

extern volatile int sink;
shape *make_shape (int n);

template <typename T>
__attribute__ ((noinline)) T
clamped (T value, T most)
{
  if (value > most)
    {
      sink = 1;
      return most;
    }
  return value;
}

// Each unit has a copy of its own.
__attribute__ ((noipa)) static void
record (int n)
{
  if (n % 4 == 0)
    sink = n;
}
