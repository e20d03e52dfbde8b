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
  TURN_CPU_SECONDS = 20,
  /* The child keeps this many pages of code, in at most 12 MB.  */
  PAGE_BITS = 10
};

/* What the child sends in place of an enum worker_status, to have the parent
   fill in a part of the area.  */
enum question
{
  ASK_SELECTION = WORKER_DIED + 1,
  ASK_PAGE
};

/* The state of the child process.  */
struct child
{
  struct worker_area *area;
  int socket;
  struct element *next_element; /* This points into AREA.  */
  struct code_page pages[1 << PAGE_BITS];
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

/* Wait for a turn, or end with the parent.  */
static void
await_turn (const struct child *child)
{
  uint8_t byte;
  if (!receive_byte (child->socket, &byte))
    _exit (EXIT_SUCCESS);
}

static void
start_watchdog (void)
{
  setitimer (ITIMER_VIRTUAL,
             &(struct itimerval){ .it_value.tv_sec = TURN_CPU_SECONDS }, NULL);
}

static void
end_turn (struct child *child, enum worker_status status)
{
  send_byte (child->socket, (uint8_t)status);
  await_turn (child);
  start_watchdog ();
  if (status != WORKER_FULL)
    memmove (child->area->elements, child->next_element,
             sizeof *child->next_element);
  child->next_element = child->area->elements;
}

static void
ask (const struct child *child, enum question question)
{
  send_byte (child->socket, (uint8_t)question);
  await_turn (child);
}

static void
keep_element (void *data)
{
  struct child *child = data;
  /* What is counted is whole, wherever the process dies.  */
  atomic_signal_fence (memory_order_release);
  child->next_element++;
  if (++child->area->n_elements == WORKER_MAX_ELEMENTS)
    end_turn (child, WORKER_FULL);
}

static const struct address_space *
select_space (void *data, const struct trace_context *context,
              uint64_t timestamp, uint64_t *valid_until)
{
  const struct child *child = data;
  struct worker_selection *selection = &child->area->selection;
  *selection = (struct worker_selection){ *context, timestamp, UINT64_MAX,
                                          child->area->request.only_space };
  if (!selection->space)
    ask (child, ASK_SELECTION);
  *valid_until = selection->valid_until;
  return selection->space;
}

/* Return the page of SPACE that begins at LOAD_ADDR.  */
static const struct code_page *
find_page (struct child *child, const struct address_space *space,
           uint64_t load_addr)
{
  const uint64_t golden_ratio = UINT64_C (0x9e3779b97f4a7c15);
  uint64_t hash
      = (load_addr / CODE_PAGE_SIZE + (uintptr_t)space) * golden_ratio;
  struct code_page *page = &child->pages[hash >> (64 - PAGE_BITS)];
  if (page->space != space || page->load_addr != load_addr)
    {
      child->area->page.space = space;
      child->area->page.load_addr = load_addr;
      ask (child, ASK_PAGE);
      *page = child->area->page;
    }
  return page;
}

static size_t
read_code (void *data, const struct address_space *space, uint64_t load_addr,
           uint8_t *buffer, size_t size)
{
  size_t done = 0;
  while (done < size)
    {
      size_t at = (load_addr + done) % CODE_PAGE_SIZE;
      const struct code_page *page
          = find_page (data, space, load_addr + done - at);
      size_t n = MIN (page->n_mapped[at], size - done);
      if (n == 0)
        break;
      memcpy (buffer + done, page->bytes + at, n);
      done += n;
    }
  return done;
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
serve (const struct worker *worker, const struct trace_unit *unit,
       uint64_t mask)
{
  struct child *child = xcalloc (1, sizeof *child);
  child->area = worker->area;
  child->socket = worker->socket;
  child->next_element = worker->area->elements;
  const struct worker_request *request = &worker->area->request;
  struct fragment_host host
      = { .data = child,
          .select = select_space,
          .read = read_code,
          .mask = mask,
          .next_element = &child->next_element,
          .keep_element = keep_element,
          .packet_offset = &worker->area->packet_offset };
  struct fragment_decoder *decoder = NULL;
  detach (worker->socket);
  await_turn (child);
  start_watchdog ();
  for (;;)
    {
      if (request->is_first)
        {
          fragment_decoder_free (decoder);
          decoder = fragment_decoder_new (unit, host);
        }
      if (decoder)
        fragment_decoder_write (decoder, request->offset, request->bytes,
                                request->size);
      if (decoder && request->is_last)
        fragment_decoder_finish (decoder, request->offset + request->size);
      end_turn (child, decoder ? WORKER_DONE : WORKER_REFUSED);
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
worker_run (struct worker *worker, const struct memory_view *view)
{
  struct worker_selection *selection = &worker->area->selection;
  uint8_t status;
  worker->area->n_elements = 0;
  while (send_byte (worker->socket, 0)
         && receive_byte (worker->socket, &status))
    if (status == ASK_SELECTION)
      selection->space
          = memory_view_select (view, &selection->context,
                                selection->timestamp, &selection->valid_until);
    else if (status == ASK_PAGE)
      code_page_fill (&worker->area->page);
    else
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
