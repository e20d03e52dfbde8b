/* The body of a coroutine is in a function that the compiler makes up.
   build: a64 gcc -std=c++20 -O0
   build: a64 gcc -std=c++20 -O2 */

#include <coroutine>

struct generator
{
  struct promise_type
  {
    generator get_return_object () { return { handle::from_promise (*this) }; }
    std::suspend_always initial_suspend () { return {}; }
    std::suspend_always final_suspend () noexcept { return {}; }
    std::suspend_always yield_value (int) { return {}; }
    void return_void () {}
    void unhandled_exception () {}
  };
  using handle = std::coroutine_handle<promise_type>;
  handle state;
};

volatile int sink, size = 6;

generator
count (int n)
{
  sink = 1; /* expect-verdict: run */
  for (int i = 0; i < n; i++)
    {
      if (i == 99)
        sink = 5; /* expect-verdict: idle */
      co_yield i;
      sink = 2; /* expect-count: 6 */
    }
  sink = 3; /* expect-count: 1 */
}

int
main ()
{
  generator numbers = count (size);
  while (!numbers.state.done ())
    numbers.state.resume ();
  numbers.state.destroy ();
  return 0;
}
