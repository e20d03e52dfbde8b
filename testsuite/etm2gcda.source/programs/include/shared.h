extern volatile int sink;

struct point
{
  int x, y;
};

/* The first code of each unit comes from this header.  */
static __attribute__ ((noinline, used)) int
from_header (int n)
{
  return sink * n;
}

static inline __attribute__ ((always_inline)) int
clamp (int n)
{
  if (n > sink)
    n = sink;
  return n;
}

static inline __attribute__ ((always_inline)) int
weigh (struct point *p, int n)
{
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += clamp (p[i].x) + clamp (p[i].y);
  return sum;
}

#ifdef __cplusplus
extern "C"
{
#endif
int total (struct point *p, int n);
int scale (int n);
void give_up (void) __attribute__ ((noreturn, cold));
#ifdef __cplusplus
}
#endif
