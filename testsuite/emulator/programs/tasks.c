/* Three tasks that a small scheduler switches between, as an RTOS does on a
   Cortex-M3 or later.  SysTick asks for PendSV, which is tail-chained to it
   and returns into another task.  A task may also yield, or make a system
   call.  Exit 0 if each task got the right answer.  */

#include <cortex-m.h>
#include <stdint.h>
#include <stdlib.h>

enum { N_TASKS = 3, STACK_WORDS = 256, QUEUE_SIZE = 4, TIME_SLICE = 311 };

/* Task 0 is main, which waits for the others.  */
static uint32_t *saved_sp[N_TASKS + 1];
static uint64_t stacks[N_TASKS + 1][STACK_WORDS / 2];
static volatile int finished[N_TASKS + 1];
static unsigned current, rounds = 200;
static volatile unsigned system_calls;

static volatile unsigned queue[QUEUE_SIZE], n_sent, n_received;
static unsigned sum_sent, sum_received, n_primes;

/* Save SP as the current task's, and return that of the next to run.  */
__attribute__ ((used)) uint32_t *
schedule (uint32_t *sp)
{
  saved_sp[current] = sp;
  do
    current = (current + 1) % (N_TASKS + 1);
  while (finished[current]);
  return saved_sp[current];
}

__attribute__ ((naked)) void
PendSV_Handler (void)
{
  __asm__ ("mrs r0, psp\n"
           "stmdb r0!, {r4-r11}\n"
           "push {r3, lr}\n"
           "bl schedule\n"
           "pop {r3, lr}\n"
           "ldmia r0!, {r4-r11}\n"
           "msr psp, r0\n"
           "bx lr");
}

void
SysTick_Handler (void)
{
  pend_sv ();
}

void
SVC_Handler (void)
{
  system_calls++;
}

static void
yield (void)
{
  pend_sv ();
  __asm__ volatile ("dsb\nisb" ::: "memory");
}

static void
end_task (void)
{
  finished[current] = 1;
  for (;;)
    yield ();
}

static void
producer (void)
{
  unsigned value = 27;
  for (unsigned i = 0; i < rounds; i++)
    {
      while (n_sent - n_received == QUEUE_SIZE)
        yield ();
      if (value == 1)
        value = 27 + i;
      else if (value & 1)
        value = 3 * value + 1;
      else
        value /= 2;
      queue[n_sent % QUEUE_SIZE] = value;
      sum_sent += value;
      n_sent++;
    }
}

static void
consumer (void)
{
  for (unsigned i = 0; i < rounds; i++)
    {
      while (n_sent == n_received)
        yield ();
      sum_received += queue[n_received % QUEUE_SIZE];
      n_received++;
      if (i % 16 == 0)
        __asm__ volatile ("svc 0" ::: "memory");
    }
}

/* This task never yields.  */
static void
prime_counter (void)
{
  for (unsigned n = 2; n < 1000; n++)
    {
      unsigned divisor = 2;
      while (divisor * divisor <= n && n % divisor != 0)
        divisor++;
      if (divisor * divisor > n)
        n_primes++;
    }
}

/* Give task NUMBER the stack that PendSV_Handler would have left.  */
static void
create_task (unsigned number, void (*body) (void))
{
  uint32_t *top = (uint32_t *) &stacks[number][STACK_WORDS / 2];
  top[-1] = 1u << 24; /* xPSR, in Thumb state.  */
  top[-2] = (uint32_t) body & ~1u;
  top[-3] = (uint32_t) end_task;
  saved_sp[number] = top - 16;
}

int
main (int argc, char **argv)
{
  if (argc > 1)
    rounds = atoi (argv[1]);
  create_task (1, producer);
  create_task (2, consumer);
  create_task (3, prime_counter);

  /* Go on with this stack as the process stack, and give handlers another.  */
  __asm__ volatile ("mov r0, sp\n"
                    "msr psp, r0\n"
                    "movs r0, #2\n"
                    "msr control, r0\n"
                    "isb\n"
                    "msr msp, %0"
                    :
                    : "r" (&stacks[0][STACK_WORDS / 2])
                    : "r0", "cc", "memory");
  systick_start (TIME_SLICE);
  while (!finished[1] || !finished[2] || !finished[3])
    yield ();
  systick_stop ();
  return sum_sent != sum_received || n_primes != 168
         || system_calls != (rounds + 15) / 16;
}
