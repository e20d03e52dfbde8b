/* Ordinary samples, on their way to the sink.  */

#include "config.h"

#include "etm2gcda/capture/perf/samples.h"

struct queued_sample
{
  struct perf_time when;
  uint64_t load_addr, latency;
  int32_t pid;
  uint8_t kind;    /* An enum sample_kind.  */
  bool is_foreign; /* Of a guest or the hypervisor, whose maps we lack.  */
};

void
perf_samples_fini (struct perf_samples *samples)
{
  VEC_FINI (&samples->queue);
}

void
perf_samples_add (struct perf_samples *samples, struct perf_sample *sample,
                  const struct perf_origin *origin, uint16_t misc)
{
  size_t before = samples->queue.n;
  struct queued_sample item = { .when = origin->when,
                                .pid = origin->pid,
                                .kind = SAMPLE_MISPREDICT,
                                .is_foreign = perf_is_foreign (misc) };
  /* A stack that tells of predictions has the branch that caused the sample
     too, and at its true address.  */
  bool tells = false;
  for (struct perf_branch branch; perf_next_branch (sample, &branch);)
    {
      tells |= branch.predicted || branch.mispredicted;
      item.load_addr = branch.from;
      if (branch.mispredicted)
        VEC_PUSH (&samples->queue, item);
    }
  item.load_addr = sample->ip;
  if (sample->is_mispredict && !tells)
    VEC_PUSH (&samples->queue, item);
  item.kind = SAMPLE_LOAD;
  item.latency = sample->latency;
  if (sample->is_load)
    VEC_PUSH (&samples->queue, item);
  samples->n_records++;
  samples->n_measured += samples->queue.n - before;
}

void
perf_samples_deliver (struct perf_samples *samples, struct perf_views *views,
                      struct trace_sink *sink)
{
  const struct image *unknown = image_unknown ();
  size_t kept = 0;
  for (size_t i = 0; sink->sample && i < samples->queue.n; i++)
    {
      struct queued_sample item = samples->queue.items[i];
      if (perf_time_before (views->tasks->horizon, item.when))
        {
          samples->queue.items[kept++] = item;
          continue;
        }
      const struct address_space *space
          = perf_views_space (views, item.pid, item.when);
      if (space->ignored)
        continue;
      const struct mapping *mapping
          = item.is_foreign ? NULL
                            : address_space_find (space, item.load_addr);
      struct pmu_sample sample
          = { item.kind, unknown, item.load_addr, item.latency };
      if (mapping)
        {
          sample.image = mapping->image;
          sample.link_addr -= mapping->bias;
        }
      sink->sample (sink, &sample);
    }
  samples->queue.n = kept;
}
