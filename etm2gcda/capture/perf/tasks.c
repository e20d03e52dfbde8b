/* The processes and threads of a recording, through time.  */

#include "config.h"

#include "etm2gcda/capture/perf/tasks.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "etm2gcda/capture/perf/moved-text.h"

enum
{
  /* Each type of record gives this bit of MISC its own meaning.  */
  MISC_COMM_EXEC = 1 << 13,
  MISC_FORK_MADE_UP = 1 << 13,
  MISC_SWITCH_OUT = 1 << 13,

  NAMES_SHOWN = 12
};

enum change_kind
{
  CHANGE_THREAD, /* TID belongs to PID.  */
  CHANGE_FORK,   /* TID of PID is new, and PARENT made it.  */
  CHANGE_EXIT,
  CHANGE_NAME,
  CHANGE_EXEC,
  CHANGE_MAP,
  CHANGE_SCHEDULE, /* TID runs in CPU_OR_THREAD.  */
  CHANGE_START     /* TID runs in CPU_OR_THREAD, and its trace starts.  */
};

struct task_change
{
  struct perf_time when;
  enum change_kind kind;
  int32_t pid, tid, parent;
  union
  {
    const char *name;
    struct file_map map;
    int64_t cpu_or_thread;
  };
};

void
perf_tasks_init (struct perf_tasks *tasks, const struct capture *capture,
                 const struct perf_header *header)
{
  *tasks = (struct perf_tasks){ .options = capture->options };
  perf_files_init (&tasks->files, header, capture->images);
  pthread_mutex_init (&tasks->lock, NULL);
  layouts_init (&tasks->layouts, &tasks->kernel.modules, capture->images);
  while (tasks->matched.n < tasks->options->processes.n)
    VEC_PUSH (&tasks->matched, false);
}

void
perf_tasks_fini (struct perf_tasks *tasks)
{
  perf_files_fini (&tasks->files);
  perf_kernel_fini (&tasks->kernel);
  VEC_FINI (&tasks->queue);
  pair_map_fini (&tasks->queued_threads);
  string_table_fini (&tasks->names);
  VEC_FINI (&tasks->matched);
  pthread_mutex_destroy (&tasks->lock);
  layouts_fini (&tasks->layouts);
  VEC_FINI (&tasks->unsealed);
  VEC_FINI (&tasks->epochs);
  timelines_fini (&tasks->processes);
  timelines_fini (&tasks->threads);
  timelines_fini (&tasks->scheduled);
  timelines_fini (&tasks->starts);
  VEC_FINI (&tasks->changes.entries);
}

static void
queue (struct perf_tasks *tasks, struct task_change change)
{
  change.when.time = MAX (change.when.time, tasks->horizon.time);
  VEC_PUSH (&tasks->queue, change);
}

/* A thread that was there from the start may have no record of its own.  */
static void
note_thread (struct perf_tasks *tasks, int32_t pid, int32_t tid,
             struct perf_time when)
{
  if (pid <= 0 || tid <= 0)
    return;
  uint64_t *seen
      = pair_map_at (&tasks->queued_threads, (uint32_t)tid, (uint32_t)pid);
  if (!*seen)
    queue (tasks, (struct task_change){ when, CHANGE_THREAD, pid, tid, 0,
                                        .cpu_or_thread = 0 });
  *seen = 1;
}

static bool
read_map (struct perf_tasks *tasks, struct perf_record *record,
          struct task_change change, struct diag *diag)
{
  change.kind = CHANGE_MAP;
  if (!perf_files_read (&tasks->files, record, change.when, &change.pid,
                        &change.map, diag))
    return false;
  if (change.map.start == change.map.end)
    return true;
  if ((record->misc & MISC_MODE_MASK) != MISC_MODE_KERNEL
      && change.pid != PERF_NONE)
    {
      tasks->has_maps = true;
      queue (tasks, change);
    }
  else if (tasks->n_flushes)
    tasks->n_late_kernel_maps++;
  else
    VEC_PUSH (&tasks->kernel.maps, change.map);
  return true;
}

static bool
read_name (struct perf_tasks *tasks, struct perf_record *record,
           struct task_change change, struct diag *diag)
{
  if (!perf_read_id (&record->body, &change.pid, diag)
      || !perf_read_id (&record->body, &change.tid, diag))
    return false;
  note_thread (tasks, change.pid, change.tid, change.when);
  if (change.pid != change.tid)
    return true;
  char *name = perf_text (record->body);
  change.kind = record->misc & MISC_COMM_EXEC ? CHANGE_EXEC : CHANGE_NAME;
  change.name = string_table_intern (&tasks->names, name);
  free (name);
  queue (tasks, change);
  return true;
}

static bool
read_fork_or_exit (struct perf_tasks *tasks, struct perf_record *record,
                   struct task_change change, struct diag *diag)
{
  if (!perf_read_id (&record->body, &change.pid, diag)
      || !perf_read_id (&record->body, &change.parent, diag)
      || !perf_read_id (&record->body, &change.tid, diag))
    return false;
  /* perf makes up a fork for each task that is running when it starts.  */
  change.kind = record->type == RECORD_EXIT        ? CHANGE_EXIT
                : record->misc & MISC_FORK_MADE_UP ? CHANGE_THREAD
                                                   : CHANGE_FORK;
  queue (tasks, change);
  return true;
}

static bool
read_switch (struct perf_tasks *tasks, struct perf_record *record,
             const struct perf_origin *origin, struct task_change change,
             struct diag *diag)
{
  bool is_start = record->type == RECORD_ITRACE_START;
  bool is_out = !is_start && record->misc & MISC_SWITCH_OUT;
  if (is_out && record->type == RECORD_SWITCH)
    change.tid = PERF_NONE;
  else if ((is_start || is_out)
           && !(perf_read_id (&record->body, &change.pid, diag)
                && perf_read_id (&record->body, &change.tid, diag)))
    return false;
  note_thread (tasks, change.pid, change.tid, change.when);
  change.kind = is_start ? CHANGE_START : CHANGE_SCHEDULE;
  change.cpu_or_thread
      = perf_cpu_or_thread (origin->cpu, is_start ? change.tid : origin->tid);
  queue (tasks, change);
  return true;
}

bool
perf_tasks_read (struct perf_tasks *tasks, struct perf_record *record,
                 const struct perf_origin *origin, struct diag *diag)
{
  struct task_change change
      = { .when = origin->when, .pid = origin->pid, .tid = origin->tid };
  switch (record->type)
    {
    case RECORD_MMAP:
    case RECORD_MMAP2:
      return read_map (tasks, record, change, diag);
    case RECORD_COMM:
      return read_name (tasks, record, change, diag);
    case RECORD_FORK:
    case RECORD_EXIT:
      return read_fork_or_exit (tasks, record, change, diag);
    case RECORD_ITRACE_START:
    case RECORD_SWITCH:
    case RECORD_SWITCH_CPU_WIDE:
      return read_switch (tasks, record, origin, change, diag);
    case RECORD_AUX:
      note_thread (tasks, origin->pid, origin->tid, origin->when);
      return true;
    default:
      return true;
    }
}

/* Return whether the user asked for the process PID, called NAME or NULL.  */
static bool
is_wanted (struct perf_tasks *tasks, int32_t pid, const char *name)
{
  char number[sizeof "-2147483648"];
  bool wanted = tasks->matched.n == 0;
  snprintf (number, sizeof number, "%" PRId32, pid);
  for (size_t i = 0; i < tasks->matched.n; i++)
    {
      const char *filter = tasks->options->processes.items[i];
      if (strcmp (filter, number) == 0
          || (name && strncmp (filter, name, PERF_COMMAND_LENGTH_MAX) == 0))
        wanted = tasks->matched.items[i] = true;
    }
  return wanted;
}

/* Return the latest epoch of PID, until the next is begun, or NULL.  */
static struct epoch *
last_epoch (struct perf_tasks *tasks, int32_t pid)
{
  const struct timeline *line = timelines_get (&tasks->processes, pid);
  return line->entries.n
             ? &tasks->epochs
                    .items[line->entries.items[line->entries.n - 1].value]
             : NULL;
}

/* Begin an epoch for the process of CHANGE, with the maps of MODEL unless that
   is NULL.  It is called NAME, or else as MODEL is.  */
static struct epoch *
begin_epoch (struct perf_tasks *tasks, const struct task_change *change,
             struct epoch *model, const char *name)
{
  struct epoch epoch
      = { .layout = model ? model->layout : tasks->layouts.empty,
          .death = PERF_TIME_LAST,
          .name = !name && model ? model->name : name,
          .flush_number = tasks->n_flushes };
  epoch.is_wanted = is_wanted (tasks, change->pid, epoch.name);
  if (model)
    model->owns_layout = false;
  timelines_append (&tasks->processes, change->pid, change->when,
                    (int64_t)tasks->epochs.n);
  VEC_PUSH (&tasks->changes.entries,
            (struct timeline_entry){ change->when, change->pid });
  VEC_PUSH (&tasks->epochs, epoch);
  return &tasks->epochs.items[tasks->epochs.n - 1];
}

/* Return an epoch of CHANGE's process that may be changed: the latest, unless
   that is fixed or IS_BREAK.  */
static struct epoch *
open_epoch (struct perf_tasks *tasks, const struct task_change *change,
            bool is_break)
{
  struct epoch *epoch = last_epoch (tasks, change->pid);
  if (epoch && epoch->flush_number == tasks->n_flushes && !is_break)
    return epoch;
  bool was_wanted = epoch && epoch->is_wanted;
  epoch = begin_epoch (tasks, change, epoch, NULL);
  epoch->is_wanted |= was_wanted;
  return epoch;
}

/* Apply CHANGE, a mapping.  PLACED is room to work in.  */
static bool
apply_map (struct perf_tasks *tasks, const struct task_change *change,
           struct address_space *placed, struct diag *diag)
{
  if (!perf_files_place (&tasks->files, &change->map, placed, diag))
    return false;
  if (placed->mappings.n == 0)
    return true;
  struct epoch *epoch = last_epoch (tasks, change->pid);
  const struct layout *before = epoch ? epoch->layout : tasks->layouts.empty;
  struct mapping first = placed->mappings.items[0];
  bool is_anonymous = perf_files_is_anonymous (first.image), clashes = false;
  if (is_anonymous)
    moved_text_under_anonymous (&tasks->files, before,
                                epoch ? epoch->name : NULL, placed, diag);
  else
    moved_text_before_file (&tasks->files, before, placed, diag);
  for (size_t i = 0; i < placed->mappings.n; i++)
    clashes |= layout_clashes (before, &placed->mappings.items[i]);

  epoch = open_epoch (tasks, change, clashes);
  if (!epoch->owns_layout)
    {
      layout_seal (epoch->layout);
      epoch->layout = layouts_copy (&tasks->layouts, epoch->layout);
      VEC_PUSH (&tasks->unsealed, epoch->layout);
    }
  epoch->owns_layout = true;
  struct mapping *program = &epoch->layout->program;
  if (!is_anonymous
      && (!program->image
          || (first.load_start < program->load_end
              && program->load_start < first.load_end)))
    *program = first;
  for (size_t i = 0; i < placed->mappings.n; i++)
    layout_map (epoch->layout, &placed->mappings.items[i]);
  return true;
}

static void
apply_exec (struct perf_tasks *tasks, const struct task_change *change)
{
  /* The first exec is what started the recording, if any did, so the maps
     that the tool had before it were never traced.  */
  struct epoch *before = last_epoch (tasks, change->pid);
  if (before && before->flush_number == tasks->n_flushes && !tasks->has_execs
      && tasks->files.header->events.enable_on_exec)
    {
      before->layout = tasks->layouts.empty;
      before->owns_layout = false;
      before->name = change->name;
      before->is_wanted = is_wanted (tasks, change->pid, change->name);
    }
  else
    begin_epoch (tasks, change, NULL, change->name);
  tasks->has_execs = true;
}

static void
apply (struct perf_tasks *tasks, const struct task_change *change)
{
  struct epoch *epoch;
  if ((change->kind == CHANGE_THREAD || change->kind == CHANGE_FORK)
      && timelines_change (&tasks->threads, change->tid, change->when,
                           change->pid))
    VEC_PUSH (&tasks->changes.entries,
              (struct timeline_entry){ change->when, change->pid });
  if (change->kind == CHANGE_FORK && change->pid != change->parent
      && change->pid == change->tid)
    {
      epoch = begin_epoch (tasks, change, last_epoch (tasks, change->parent),
                           NULL);
      epoch->is_birth = true;
    }
  if (change->kind == CHANGE_EXIT && change->pid == change->tid
      && (epoch = last_epoch (tasks, change->pid)))
    epoch->death = change->when;
  if (change->kind == CHANGE_EXEC)
    apply_exec (tasks, change);
  if (change->kind == CHANGE_NAME)
    {
      epoch = open_epoch (tasks, change, false);
      epoch->name = change->name;
      epoch->is_wanted |= is_wanted (tasks, change->pid, change->name);
    }
  if (change->kind == CHANGE_SCHEDULE || change->kind == CHANGE_START)
    timelines_change (&tasks->scheduled, change->cpu_or_thread, change->when,
                      change->tid);
  if (change->kind == CHANGE_START)
    timelines_append (&tasks->starts, change->cpu_or_thread, change->when, 0);
}

static int
compare_changes (const void *left, const void *right)
{
  const struct task_change *a = left, *b = right;
  int order = perf_time_before (b->when, a->when)
              - perf_time_before (a->when, b->when);
  return order ? order : COMPARE (a->kind, b->kind);
}

static bool
check_limit (const struct perf_tasks *tasks, struct diag *diag)
{
  return tasks->layouts.n_mappings <= LAYOUT_MAPPINGS_MAX
         || diag_error (diag,
                        "its processes go through more than %d mappings in "
                        "all; record for a shorter time",
                        LAYOUT_MAPPINGS_MAX);
}

bool
perf_tasks_flush (struct perf_tasks *tasks, struct perf_time horizon,
                  struct diag *diag)
{
  struct address_space placed = { 0 };
  size_t done = 0;
  VEC_SORT (&tasks->queue, compare_changes);
  pthread_mutex_lock (&tasks->lock);
  bool ok = tasks->n_flushes++ > 0
            || perf_kernel_build (&tasks->kernel, &tasks->files,
                                  !tasks->has_maps, diag);
  for (; ok && done < tasks->queue.n; done++)
    {
      const struct task_change *change = &tasks->queue.items[done];
      if (perf_time_before (horizon, change->when))
        break;
      if (change->kind == CHANGE_MAP)
        ok = apply_map (tasks, change, &placed, diag)
             && check_limit (tasks, diag);
      else
        apply (tasks, change);
    }
  while (tasks->unsealed.n)
    layout_seal (tasks->unsealed.items[--tasks->unsealed.n]);
  tasks->horizon = horizon;
  pthread_mutex_unlock (&tasks->lock);
  address_space_fini (&placed);
  PERF_DROP_FRONT (&tasks->queue, done);
  return ok;
}

/* Return some of the names of TASKS, for the caller to free.  */
static char *
list_names (const struct perf_tasks *tasks)
{
  size_t n = tasks->names.strings.n;
  char *list = xstrdup (n ? "" : "none");
  for (size_t i = 0; i < MIN (n, NAMES_SHOWN + 1); i++)
    {
      char *longer = xasprintf ("%s%s%s", list, i ? ", " : "",
                                i < NAMES_SHOWN ? tasks->names.strings.items[i]
                                                : "...");
      free (list);
      list = longer;
    }
  return list;
}

bool
perf_tasks_report (const struct perf_tasks *tasks, struct diag *diag)
{
  const char *const *filters = tasks->options->processes.items;
  bool any = tasks->matched.n == 0;
  for (size_t i = 0; i < tasks->matched.n; i++)
    any |= tasks->matched.items[i];
  if (!any)
    {
      char *names = list_names (tasks);
      diag_error (diag, "no process matches --process=%s; its names are: %s",
                  filters[0], names);
      free (names);
      return false;
    }
  for (size_t i = 0; i < tasks->matched.n; i++)
    if (!tasks->matched.items[i])
      diag_warn (diag, "no process matches --process=%s", filters[i]);
  if (tasks->n_late_kernel_maps)
    diag_warn (diag,
               "%zu mappings of the kernel come too late in the file to be "
               "used; record without --tail-synthesize",
               tasks->n_late_kernel_maps);
  return check_limit (tasks, diag);
}
