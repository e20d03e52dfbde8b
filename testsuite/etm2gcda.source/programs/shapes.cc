#include "shared.h"

namespace shapes
{
template <typename T> struct box
{
  T side;
  box (T n) : side (clamp (n)) {}
  T area () const;
  auto report () const;
};

template <typename T>
T
box<T>::area () const
{
  return side * side + sink;
}

template <typename T>
auto
box<T>::report () const
{
  sink = side;
}
}

int
scale (int n)
{
  auto grow = [n] (int by) { return shapes::box<int> (n + by).area (); };
  shapes::box<long> (n).report ();
  return grow (1) + grow (sink);
}
