/* Choose the address space behind a fragment of trace, or a sample.

   The thread is the one that the trace's context names; else the one that ran
   at its timestamp; else any that ran in the fragment's window.  The same goes
   for the epoch of its process.  Where that leaves several spaces, they are
   merged, so that only the addresses on which they differ are lost.  */

#include "config.h"

#include "etm2gcda/capture/perf/views.h"

#include <inttypes.h>

enum
{
  TRCCONFIGR_CID = 1 << 6,
  TRCCONFIGR_VMID = 1 << 7,
  /* The VMID is CONTEXTIDR_EL2, where a kernel at EL2 keeps the thread.  */
  TRCCONFIGR_VMIDOPT = 1 << 15,
  /* A 32-bit kernel keeps the ASID below the thread in CONTEXTIDR.  */
  ASID_BITS = 8
};

struct perf_view
{
  struct memory_view base;
  struct perf_views *views;
  struct perf_window window;
};

/* The layouts that may have been in use.  */
struct layout_choice
{
  /* The merged layouts of the processes that --process selects, and of the
     others.  Either may be NULL.  */
  const struct layout *wanted, *unwanted;
  struct perf_time next; /* When a choice for a later time may differ.  */
};

static const struct address_space ignored_space = { .ignored = true };

void
perf_views_init (struct perf_views *views, struct perf_tasks *tasks)
{
  *views = (struct perf_views){ .tasks = tasks };
}

void
perf_views_fini (struct perf_views *views)
{
  for (size_t i = 0; i < views->owned.n; i++)
    free (views->owned.items[i]);
  VEC_FINI (&views->owned);
}

/* If LINE has an entry at index END, make CHOICE expire by its time.  */
static void
expire_at (struct layout_choice *choice, const struct timeline *line,
           size_t end)
{
  if (end < line->entries.n
      && perf_time_before (line->entries.items[end].when, choice->next))
    choice->next = line->entries.items[end].when;
}

/* Add to CHOICE the epochs of PID from FROM to UNTIL.  If it has none by then,
   take its first, provided that is not after HORIZON.  */
static void
choose_epochs (struct perf_tasks *tasks, int64_t pid, struct perf_time from,
               struct perf_time until, struct perf_time horizon,
               struct layout_choice *choice)
{
  const struct timeline *line = timelines_get (&tasks->processes, pid);
  size_t first, end;
  timeline_span (line, from, until, &first, &end);
  if (end == 0 && timeline_count (line, horizon))
    end = 1;
  expire_at (choice, line, end);
  for (size_t i = first; i < end; i++)
    {
      const struct epoch *epoch
          = &tasks->epochs.items[line->entries.items[i].value];
      const struct layout **merged
          = epoch->is_wanted ? &choice->wanted : &choice->unwanted;
      if (i + 1 < end && perf_time_before (epoch->death, from)
          && tasks->epochs.items[line->entries.items[i + 1].value].is_birth)
        continue;
      *merged = layouts_merge (&tasks->layouts, *merged, epoch->layout);
    }
}

static bool
is_clear (const struct layout_choice *choice)
{
  return !choice->wanted
         || (!choice->unwanted && !layout_is_disputed (choice->wanted));
}

/* Return the layout for CHOICE, or NULL if the user left it out.  */
static const struct layout *
chosen_layout (struct perf_tasks *tasks, const struct layout_choice *choice)
{
  struct layouts *layouts = &tasks->layouts;
  if (!choice->wanted)
    return tasks->options->processes.n ? NULL : layouts->empty;
  return choice->unwanted ? layouts_merge (
             layouts, choice->wanted, layouts_mask (layouts, choice->unwanted))
                          : choice->wanted;
}

/* Return the process of TID in WINDOW, or PERF_NONE if none is known.  */
static int64_t
process_of (const struct perf_tasks *tasks, int64_t tid,
            const struct perf_window *window)
{
  const struct timeline *line = timelines_get (&tasks->threads, tid);
  size_t count = timeline_count (line, window->until);
  if (count)
    return line->entries.items[count - 1].value;
  /* A thread may first be heard of when it is switched out.  */
  if (timeline_count (line, window->horizon))
    return line->entries.items[0].value;
  line = timelines_get (&tasks->processes, tid);
  return timeline_count (line, window->horizon) ? tid : PERF_NONE;
}

/* If CONTEXT has the number of a thread, set *ID to it.  */
static bool
thread_in_context (const struct trace_unit *unit,
                   const struct trace_context *context, uint32_t *id)
{
  uint32_t config = unit->regs[REG_TRCCONFIGR];
  bool by_vmid
      = unit->protocol == PROTOCOL_SPE || config & TRCCONFIGR_VMIDOPT
        || (config & (TRCCONFIGR_CID | TRCCONFIGR_VMID)) == TRCCONFIGR_VMID;
  if (by_vmid && context->has_vmid && context->vmid)
    *id = context->vmid;
  else if (context->has_context_id || (by_vmid && context->has_vmid))
    *id = context->has_context_id ? context->context_id : 0;
  else
    return false;
  /* Thread 0 is the idle task, so in user code it means that the kernel does
     not write the register.  */
  return *id || context->exception_level > 0;
}

/* If CONTEXT tells the process, set *PID to it, or to PERF_NONE if it is one
   without records.  */
static bool
process_in_context (const struct perf_tasks *tasks,
                    const struct perf_window *window,
                    const struct trace_context *context, int64_t *pid)
{
  const struct trace_unit *unit = &window->unit->unit;

  uint32_t id;
  if (!thread_in_context (unit, context, &id))
    return false;
  *pid = PERF_NONE;
  if (window->has_asids)
    *pid = process_of (tasks, id >> ASID_BITS, window);
  if (*pid == PERF_NONE)
    *pid = process_of (tasks, id, window);
  /* In a container, the records number threads otherwise than the kernel.  */
  return *pid != PERF_NONE || !(window->is_thread || window->has_one_process);
}

/* If TIMESTAMP is one of perf's clock, set *WHEN.  A unit may have another
   clock without saying so, and then its times fall outside the window.  */
static bool
time_of (const struct perf_view *view, uint64_t timestamp,
         struct perf_time *when)
{
  const struct perf_window *window = &view->window;
  if (!timestamp)
    return false;
  *when = (struct perf_time){ perf_clock_time (&view->views->clock, timestamp),
                              UINT64_MAX };
  if (when->time == window->until.time)
    *when = window->until;
  return !perf_time_before (*when, window->from)
         && !perf_time_before (window->until, *when);
}

/* Add to CHOICE the process PID in WINDOW; or at AT, if that is not NULL and
   the whole window leaves a doubt.  */
static void
choose_process (struct perf_tasks *tasks, int64_t pid,
                const struct perf_window *window, const struct perf_time *at,
                struct layout_choice *choice)
{
  struct layout_choice whole = *choice;
  for (size_t i = 0, n = window->n_breaks; i <= n; i++)
    {
      struct perf_time until = i < n ? window->breaks[i] : window->until;
      until.serial -= i < n;
      if (n == 0 || window->periods >> i & 1)
        choose_epochs (tasks, pid, i ? window->breaks[i - 1] : window->from,
                       until, window->horizon, &whole);
    }
  if (at && !is_clear (&whole))
    choose_epochs (tasks, pid, *at, *at, window->horizon, choice);
  else
    *choice = whole;
}

/* Add to CHOICE the threads that ran where and when WINDOW was traced, or
   only the one that ran at AT.  Return whether a time would narrow the choice.
 */
static bool
choose_threads (struct perf_tasks *tasks, const struct perf_window *window,
                const struct perf_time *at, struct layout_choice *choice)
{
  const struct timeline *line
      = timelines_get (&tasks->scheduled, window->cpu_or_thread);
  size_t first, end;
  timeline_span (line, window->from, window->until, &first, &end);
  bool switches = !window->is_thread && first < end
                  && (window->tid == PERF_NONE
                      || !perf_time_before (line->entries.items[end - 1].when,
                                            window->from));
  if (switches && at)
    {
      timeline_span (line, *at, *at, &first, &end);
      expire_at (choice, line, end);
    }
  for (size_t i = first; switches && i < end; i++)
    choose_process (tasks,
                    process_of (tasks, line->entries.items[i].value, window),
                    window, at, choice);
  if (!(switches && at && first < end))
    choose_process (tasks, process_of (tasks, window->tid, window), window, at,
                    choice);
  return switches;
}

static const struct address_space *
select_space (const struct memory_view *base,
              const struct trace_context *context, uint64_t timestamp,
              uint64_t *valid_until)
{
  const struct perf_view *view = (const struct perf_view *)base;
  const struct perf_window *window = &view->window;
  struct perf_views *views = view->views;
  struct perf_tasks *tasks = views->tasks;
  struct layout_choice choice = { .next = window->until };
  struct perf_time when;
  int64_t pid;
  bool has_clock
      = views->clock.multiplier && window->unit->clock != CLOCK_OF_ITS_OWN;
  const struct perf_time *at
      = has_clock && time_of (view, timestamp, &when) ? &when : NULL;

  pthread_mutex_lock (&tasks->lock);
  bool switches = false;
  if (process_in_context (tasks, window, context, &pid))
    choose_process (tasks, pid, window, at, &choice);
  else
    switches = choose_threads (tasks, window, at, &choice);
  const struct layout *layout = chosen_layout (tasks, &choice);
  if (layout && layout_is_disputed (layout)
      && (!views->disputed
          || layout->conflict[0].load_start
                 < views->disputed->conflict[0].load_start))
    views->disputed = layout;
  views->has_timestamps |= at != NULL;
  pthread_mutex_unlock (&tasks->lock);

  if (at && perf_time_before (choice.next, window->until))
    *valid_until = timestamp
                   + MAX (perf_clock_ticks (&views->clock,
                                            choice.next.time - when.time),
                          1);
  else if (!at && has_clock && (switches || !is_clear (&choice)))
    *valid_until = timestamp + 1;
  return layout ? &layout->space : &ignored_space;
}

/* Return whether one space, for each context, serves from FROM to the end of
   WINDOW.  */
static bool
is_steady (const struct perf_tasks *tasks, const struct perf_window *window,
           struct perf_time from)
{
  const struct timeline *line
      = timelines_get (&tasks->scheduled, window->cpu_or_thread);
  size_t first, end;
  timeline_span (line, window->from, window->until, &first, &end);
  for (size_t i = first; i < end && !window->is_thread; i++)
    if (line->entries.items[i].value != window->tid
        && line->entries.items[i].value != PERF_NONE)
      return false;
  return timeline_count (&tasks->changes, from)
         == timeline_count (&tasks->changes, window->until);
}

const struct memory_view *
perf_views_get (struct perf_views *views, const struct perf_window *window,
                const struct memory_view *previous)
{
  const struct perf_window *old
      = previous ? &((const struct perf_view *)previous)->window : NULL;
  if (old && old->tid == window->tid && old->is_thread == window->is_thread
      && !perf_time_before (window->from, old->from)
      && !perf_time_before (window->until, old->until)
      && is_steady (views->tasks, window, old->from)
      && is_steady (views->tasks, old, old->from))
    return previous;

  struct perf_view *view = xmalloc (sizeof *view);
  *view = (struct perf_view){ { .select = select_space }, views, *window };
  VEC_PUSH (&views->owned, view);
  return &view->base;
}

const struct address_space *
perf_views_space (struct perf_views *views, int32_t pid, struct perf_time when)
{
  struct layout_choice choice = { 0 };
  pthread_mutex_lock (&views->tasks->lock);
  choose_epochs (views->tasks, pid, when, when, when, &choice);
  const struct layout *layout = chosen_layout (views->tasks, &choice);
  pthread_mutex_unlock (&views->tasks->lock);
  return layout ? &layout->space : &ignored_space;
}

size_t
perf_views_replacements (struct perf_views *views,
                         const struct perf_window *window,
                         struct perf_time times[], size_t max)
{
  struct perf_tasks *tasks = views->tasks;
  size_t first = timeline_count (&tasks->changes, window->from);
  size_t end = timeline_count (&tasks->changes, window->until), count = 0;
  if (first == end)
    return 0;
  pthread_mutex_lock (&tasks->lock);
  int64_t own = process_of (tasks, window->tid, window);
  for (size_t i = first; i < end && count < max; i++)
    {
      const struct timeline_entry *change = &tasks->changes.entries.items[i];
      struct layout_choice choice = { 0 };
      if (window->is_thread && change->value != own)
        continue;
      choose_epochs (tasks, change->value,
                     count ? times[count - 1] : window->from, change->when,
                     window->horizon, &choice);
      if (choice.wanted && layout_is_disputed (chosen_layout (tasks, &choice)))
        times[count++] = change->when;
    }
  pthread_mutex_unlock (&tasks->lock);
  return count;
}

const struct perf_time *
perf_views_keep (struct perf_views *views, const struct perf_time breaks[],
                 size_t n)
{
  struct perf_time *copy = xreallocarray (NULL, n, sizeof *copy);
  memcpy (copy, breaks, n * sizeof *copy);
  VEC_PUSH (&views->owned, copy);
  return copy;
}

void
perf_views_report (const struct perf_views *views, struct diag *diag)
{
  if (!views->disputed || views->has_timestamps)
    return;
  const struct mapping *conflict = views->disputed->conflict;
  diag_warn (diag,
             "both %s and %s lay at 0x%" PRIx64 " during one fragment of "
             "trace; what cannot be told apart is left out, as %s; record "
             "with timestamps and context IDs",
             conflict[0].image->path, conflict[1].image->path,
             MAX (conflict[0].load_start, conflict[1].load_start),
             views->tasks->layouts.disputed->path);
}
