/* The signals that end a live input, and that of a mapped file that was cut.
   The handler of the former only counts.  The default
   action comes back when the reader next looks, which is never while outputs
   are being renamed.  */

#include "config.h"

#include "etm2gcda/cli/signals.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "gcov-io/support/clock.h"
#include "gcov-io/support/xalloc.h"

enum
{
  /* Signals that come this close together count as one.  timeout(1) sends its
     signal to the program, and then again to the whole process group.  */
  ECHO_MS = 50
};

static const int endings[] = { SIGINT, SIGTERM };

/* A signal handler has no other place for its state.  These are the time of
   the first signal and the number of the second, or zeros.  */
static atomic_ullong first_ms;
static atomic_int second_signal;

static void
count_signal (int number)
{
  unsigned long long now = clock_ms (), first = 0;
  if (atomic_compare_exchange_strong (&first_ms, &first, now)
      || now - first < ECHO_MS)
    return;
  /* After a third signal, do not wait for the reader.  */
  if (atomic_exchange (&second_signal, number))
    {
      signal (number, SIG_DFL);
      raise (number);
    }
}

/* Give the handler TO to each of the endings that has the handler FROM.  So a
   signal that the caller of the program ignores stays ignored.  */
static void
change_handler (void (*from) (int), void (*to) (int))
{
  for (size_t i = 0; i < ARRAY_SIZE (endings); i++)
    {
      struct sigaction old,
          wanted = { .sa_handler = to, .sa_flags = SA_RESTART };
      if (sigaction (endings[i], NULL, &old) == 0 && old.sa_handler == from)
        sigaction (endings[i], &wanted, NULL);
    }
}

static void
restore_defaults (void)
{
  while (first_ms && clock_ms () - first_ms < ECHO_MS)
    poll (NULL, 0, ECHO_MS);
  change_handler (count_signal, SIG_DFL);
  if (second_signal)
    raise (second_signal);
}

void
signals_set_live (bool is_live)
{
  if (!is_live)
    restore_defaults ();
  else if (!first_ms)
    change_handler (SIG_DFL, count_signal);
}

bool
signals_should_stop (void)
{
  if (!first_ms)
    return false;
  restore_defaults ();
  return true;
}

static void
report_cut_file (int number)
{
  static const char message[]
      = "etm2gcda: a mapped file was cut short during the run; give a copy "
        "that no build overwrites\n";
  (void)number;
  (void)!write (STDERR_FILENO, message, sizeof message - 1);
  _exit (EXIT_FAILURE);
}

void
signals_catch_cut_files (void)
{
  signal (SIGBUS, report_cut_file);
}
