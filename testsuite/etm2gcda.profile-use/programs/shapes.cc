// A class whose second base is reached through thunks, and which throws.

#include "shapes.h"

volatile int sink;

struct square : named, shape
{
  int side;
  explicit square (int n) : side (n) {}
  const char *name () const override { return "square"; }
  int
  area (int scale) const override
  {
    record (scale);
    if (side % 10 == 9)
      throw side;
    return clamped (side * side * scale, 500);
  }
};

// GCC guesses that the callee is square::name, and inlines that.
__attribute__ ((noipa)) char
initial (const named *one)
{
  return *one->name ();
}

shape *
make_shape (int n)
{
  square *one = new square (n);
  sink = initial (one);
  return one;
}
