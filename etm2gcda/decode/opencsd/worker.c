/* A child process that runs OpenCSD, so that its crash is not ours.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "etm2gcda/decode/opencsd/fragment-decoder.h"

enum
{
  /* A turn takes milliseconds.  One that takes this long is in a loop.  */
  TURN_CPU_SECONDS = 20
};

static bool
send_byte (int socket, uint8_t byte)
{
  return TEMP_FAILURE_RETRY (send (socket, &byte, 1, MSG_NOSIGNAL)) == 1;
}

static bool
receive_byte (int socket, uint8_t *byte)
{
  return TEMP_FAILURE_RETRY (recv (socket, byte, 1, 0)) == 1;
}

/* In the child: wait for a turn, or end with the parent.  */
static void
await_turn (const struct worker *worker)
{
  uint8_t byte;
  if (!receive_byte (worker->socket, &byte))
    _exit (EXIT_SUCCESS);
  setitimer (ITIMER_VIRTUAL,
             &(struct itimerval){ .it_value.tv_sec = TURN_CPU_SECONDS }, NULL);
}

static void
end_turn (const struct worker *worker, enum worker_status status)
{
  send_byte (worker->socket, (uint8_t)status);
  await_turn (worker);
}

static void
store_element (void *data, const struct element *element)
{
  const struct worker *worker = data;
  struct worker_area *area = worker->area;
  area->elements[area->n_elements] = *element;
  /* What is counted is whole, wherever the process dies.  */
  atomic_signal_fence (memory_order_release);
  if (++area->n_elements == WORKER_MAX_ELEMENTS)
    end_turn (worker, WORKER_FULL);
}

/* Leave the parent's signal handlers, pipes and terminal to the parent.  */
static void
detach (int socket)
{
  for (int number = 1; number < NSIG; number++)
    {
      struct sigaction action;
      if (sigaction (number, NULL, &action) == 0
          && action.sa_handler != SIG_IGN)
        signal (number, SIG_DFL);
    }
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fd != socket)
      close (fd);
}

static _Noreturn void
serve (struct worker *worker, const struct trace_unit *unit, uint64_t mask)
{
  const struct worker_request *request = &worker->area->request;
  struct fragment_decoder_output output
      = { mask, store_element, worker, &worker->area->packet_offset };
  struct fragment_decoder *decoder = NULL;
  detach (worker->socket);
  await_turn (worker);
  for (;;)
    {
      if (request->view)
        {
          fragment_decoder_free (decoder);
          decoder = fragment_decoder_new (unit, request->view, output);
        }
      if (decoder)
        fragment_decoder_write (decoder, request->offset, request->bytes,
                                request->size);
      if (decoder && request->is_last)
        fragment_decoder_finish (decoder, request->offset + request->size);
      end_turn (worker, decoder ? WORKER_DONE : WORKER_REFUSED);
    }
}

static void
stop (struct worker *worker)
{
  if (!worker->pid)
    return;
  /* Later children hold the socket too, so closing it would not do.  */
  kill (worker->pid, SIGKILL);
  TEMP_FAILURE_RETRY (waitpid (worker->pid, NULL, 0));
  close (worker->socket);
  worker->pid = 0;
}

bool
worker_start (struct worker *worker, const struct trace_unit *unit,
              uint64_t mask, struct diag *diag)
{
  stop (worker);
  if (!worker->area)
    {
      void *area = mmap (NULL, sizeof *worker->area, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      if (area == MAP_FAILED)
        xalloc_die ();
      worker->area = area;
    }

  int ends[2];
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return diag_error (diag, "cannot start OpenCSD: %s", strerror (errno));
  pid_t pid = fork ();
  int cause = errno;
  worker->socket = ends[pid == 0];
  close (ends[pid != 0]);
  if (pid == 0)
    serve (worker, unit, mask);
  if (pid < 0)
    {
      close (worker->socket);
      return diag_error (diag, "cannot start OpenCSD: %s", strerror (cause));
    }
  worker->pid = pid;
  return true;
}

enum worker_status
worker_run (struct worker *worker)
{
  uint8_t status;
  worker->area->n_elements = 0;
  if (send_byte (worker->socket, 0) && receive_byte (worker->socket, &status))
    return status;
  stop (worker);
  return WORKER_DIED;
}

void
worker_fini (struct worker *worker)
{
  stop (worker);
  if (worker->area)
    munmap (worker->area, sizeof *worker->area);
  worker->area = NULL;
}
