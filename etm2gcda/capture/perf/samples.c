/* Ordinary samples, on their way to the sink.  */

#include "config.h"

#include "etm2gcda/capture/perf/samples.h"

#include "etm2gcda/capture/perf/event-names.h"

enum
{
  /* Instructions are counted by their bytes.  Where they are shorter than
     this, every span is too small by about the same factor.  */
  INSN_SIZE = 4
};

struct queued_sample
{
  struct perf_time when;
  struct perf_sample sample; /* Its cursor is spent.  */
  size_t depth;              /* How many of the queued entries it has.  */
  int32_t pid;
  bool
      is_foreign; /* It is of a guest or the hypervisor, whose maps we lack. */
};

/* Turns the load addresses of one sample into addresses in images.  */
struct locator
{
  const struct address_space *space; /* NULL if the sample is foreign.  */
  const struct perf_kernel *kernel;
  /* The process's own mapping of the sample's address, where most of its
     branches lie too; or an empty one.  */
  struct mapping home;
};

void
perf_samples_fini (struct perf_samples *samples)
{
  VEC_FINI (&samples->queue);
  VEC_FINI (&samples->entries);
  VEC_FINI (&samples->stack);
}

void
perf_samples_add (struct perf_samples *samples, struct perf_sample *sample,
                  const struct perf_origin *origin, uint16_t misc)
{
  size_t first = samples->entries.n;
  for (struct perf_branch branch; perf_next_branch (sample, &branch);)
    VEC_PUSH (&samples->entries, branch);
  size_t depth = samples->entries.n - first;
  samples->n_records++;
  if (!sample->has_ip && depth == 0)
    return;
  samples->n_placed++;
  VEC_PUSH (&samples->queue,
            (struct queued_sample){ origin->when, *sample, depth, origin->pid,
                                    perf_is_foreign (misc) });
}

size_t
perf_samples_held (const struct perf_samples *samples)
{
  return samples->queue.n * sizeof *samples->queue.items
         + samples->entries.n * sizeof *samples->entries.items;
}

static bool
is_at_home (const struct locator *locator, uint64_t load_addr)
{
  return load_addr >= locator->home.load_start
         && load_addr < locator->home.load_end;
}

static struct image_address
locate (const struct locator *locator, uint64_t load_addr)
{
  const struct mapping *mapping
      = is_at_home (locator, load_addr)
            ? &locator->home
            : address_space_find (locator->space, load_addr);
  return image_address_in (mapping, load_addr);
}

static void
give_pmu_sample (struct trace_sink *sink, enum sample_kind kind,
                 struct image_address at, uint64_t latency)
{
  sink->sample (sink,
                &(struct pmu_sample){ kind, at.image, at.link_addr, latency });
}

/* Give SINK the load and the mispredicts that ITEM, with ENTRIES, measured. */
static void
deliver_measurements (const struct queued_sample *item,
                      const struct perf_branch *entries,
                      const struct locator *locator, struct trace_sink *sink)
{
  const struct perf_sample *sample = &item->sample;
  /* A stack that tells of predictions has the branch that caused the sample
     too, and at its true address.  */
  bool tells = false;
  for (size_t i = 0; i < item->depth; i++)
    {
      tells |= entries[i].predicted || entries[i].mispredicted;
      if (entries[i].mispredicted)
        give_pmu_sample (sink, SAMPLE_MISPREDICT,
                         locate (locator, entries[i].from), 0);
    }
  if (sample->is_mispredict && !tells)
    give_pmu_sample (sink, SAMPLE_MISPREDICT, locate (locator, sample->ip), 0);
  if (sample->is_load)
    give_pmu_sample (sink, SAMPLE_LOAD, locate (locator, sample->ip),
                     sample->latency);
}

static bool
is_in_kernel (const struct locator *locator, uint64_t load_addr)
{
  return !is_at_home (locator, load_addr)
         && perf_kernel_holds (locator->kernel, load_addr);
}

static struct stack_entry
locate_entry (const struct locator *locator, const struct perf_branch *branch)
{
  /* No branch instruction goes into the kernel or comes out of it.  */
  struct stack_entry entry
      = { .is_exception = branch->is_exception || !branch->from || !branch->to
                          || is_in_kernel (locator, branch->from)
                                 != is_in_kernel (locator, branch->to) };
  if (branch->from)
    entry.from = locate (locator, branch->from);
  if (branch->to)
    entry.to = locate (locator, branch->to);
  return entry;
}

/* Return how many of UNIT the DEPTH ENTRIES span, or 0 if they do not show. */
static uint64_t
stack_span (const struct perf_branch *entries, size_t depth,
            enum perf_event_unit unit)
{
  uint64_t span = 0;
  for (size_t i = 0; unit != UNIT_OTHER && i + 1 < depth; i++)
    {
      uint64_t size = entries[i].from - entries[i + 1].to;
      if (unit == UNIT_CYCLES)
        span += entries[i].cycles;
      else if (size <= STACK_RANGE_SIZE_MAX && entries[i].from)
        span += size / INSN_SIZE + 1;
    }
  return span;
}

/* Give SINK the place and the branch stack of ITEM, which has ENTRIES.  */
static void
deliver_place (struct perf_samples *samples, const struct queued_sample *item,
               const struct perf_branch *entries,
               const struct locator *locator, const char *event_name,
               struct trace_sink *sink)
{
  const struct perf_sample *sample = &item->sample;
  samples->stack.n = 0;
  if (sample->stack_kind != STACK_UNUSED)
    for (size_t i = item->depth; i-- > 0;)
      VEC_PUSH (&samples->stack, locate_entry (locator, &entries[i]));

  struct code_sample located
      = { .event
          = { sample->stack_kind == STACK_COMPLETE ? METHOD_BRANCH_STACKS
                                                   : METHOD_PCS,
              event_name },
          .period = sample->period,
          .pc = locate (locator, sample->has_ip ? sample->ip : entries[0].to),
          .stack = samples->stack.items,
          .depth = samples->stack.n,
          .span = stack_span (entries, samples->stack.n,
                              perf_event_name_unit (event_name)) };
  sink->code_sample (sink, &located);
}

static void
deliver_sample (struct perf_samples *samples, const struct queued_sample *item,
                const struct perf_branch *entries, struct perf_views *views,
                struct trace_sink *sink)
{
  const struct perf_events *events = &views->tasks->files.header->events;
  const struct address_space *space
      = perf_views_space (views, item->pid, item->when);
  struct locator locator = { .space = item->is_foreign ? NULL : space,
                             .kernel = &views->tasks->kernel };
  if (space->ignored)
    return;
  const struct mapping *home
      = address_space_find_own (locator.space, item->sample.ip);
  if (home)
    locator.home = *home;
  if (sink->sample)
    deliver_measurements (item, entries, &locator, sink);
  if (sink->code_sample)
    deliver_place (samples, item, entries, &locator,
                   events->all.items[item->sample.event].name, sink);
}

void
perf_samples_deliver (struct perf_samples *samples, struct perf_views *views,
                      struct trace_sink *sink)
{
  size_t n_kept = 0, n_kept_entries = 0;
  VEC_RESERVE (&samples->entries, 1); /* The pointers below are not NULL.  */
  const struct perf_branch *entries = samples->entries.items;
  for (size_t i = 0; i < samples->queue.n; i++)
    {
      struct queued_sample item = samples->queue.items[i];
      if (perf_time_before (views->tasks->horizon, item.when))
        {
          samples->queue.items[n_kept++] = item;
          memmove (samples->entries.items + n_kept_entries, entries,
                   item.depth * sizeof *entries);
          n_kept_entries += item.depth;
        }
      else
        deliver_sample (samples, &item, entries, views, sink);
      entries += item.depth;
    }
  samples->queue.n = n_kept;
  samples->entries.n = n_kept_entries;
}
