/* The events of a recording, and the fields that they put in records.  See
   perf_event_open(2).  */

#include "config.h"

#include "etm2gcda/capture/perf/events.h"

#include <string.h>

#include "etm2gcda/capture/perf/event-names.h"

/* Bits of an event's sample_type.  */
enum
{
  HAS_IP = 1 << 0,
  HAS_TID = 1 << 1,
  HAS_TIME = 1 << 2,
  HAS_ADDR = 1 << 3,
  HAS_READ = 1 << 4,
  HAS_CALLCHAIN = 1 << 5,
  HAS_ID = 1 << 6,
  HAS_CPU = 1 << 7,
  HAS_PERIOD = 1 << 8,
  HAS_STREAM_ID = 1 << 9,
  HAS_RAW = 1 << 10,
  HAS_BRANCH_STACK = 1 << 11,
  HAS_REGS_USER = 1 << 12,
  HAS_STACK_USER = 1 << 13,
  HAS_WEIGHT = 1 << 14,
  HAS_DATA_SRC = 1 << 15,
  HAS_IDENTIFIER = 1 << 16,
  HAS_WEIGHT_STRUCT = 1 << 24,
  /* Those that other records than samples end with.  */
  ORIGIN_FIELDS
  = HAS_TID | HAS_TIME | HAS_ID | HAS_STREAM_ID | HAS_CPU | HAS_IDENTIFIER
};

/* Bits of an event's read_format, and of its branch_sample_type.  */
enum
{
  READ_TIMES = 1 << 0 | 1 << 1,
  READ_ID_AND_LOST = 1 << 2 | 1 << 4,
  READ_GROUP = 1 << 3,
  BRANCH_ANY = 1 << 3,
  /* Each of these asks for one type of branch: calls, returns, indirect calls,
     aborts, conditional branches, indirect jumps and direct calls.  */
  BRANCH_FILTERS = 0xf << 4 | 1 << 10 | 1 << 12 | 1 << 13,
  BRANCH_CALL_STACK = 1 << 11,
  BRANCH_HW_INDEX = 1 << 17,
  BRANCH_COUNTERS = 1 << 19
};

/* The 64-bit words of a perf_event_attr, and the bit fields of its flags.  */
enum
{
  ATTR_CONFIG = 1,
  ATTR_PERIOD,
  ATTR_SAMPLE_TYPE,
  ATTR_READ_FORMAT,
  ATTR_FLAGS,
  ATTR_CONFIG1 = 7,
  ATTR_CONFIG2,
  ATTR_BRANCH_SAMPLE_TYPE,
  ATTR_SAMPLE_REGS_USER,
  ATTR_CONFIG3 = 16,
  N_ATTR_WORDS,
  FLAG_FREQUENCY = 10,
  FLAG_ENABLE_ON_EXEC = 12,
  FLAG_SAMPLE_ID_ALL = 18,
  FLAG_USE_CLOCKID = 25
};

/* The bit fields of the flags of a branch stack's entry.  */
enum
{
  ENTRY_MISPREDICTED = 0,
  ENTRY_PREDICTED = 1,
  ENTRY_ABORT = 3,
  ENTRY_CYCLES = 4,
  ENTRY_CYCLES_WIDTH = 16,
  ENTRY_TYPE = 20,
  ENTRY_TYPE_WIDTH = 4,
  /* A bit for each type that is no branch instruction: a system call and its
     return, an exception's return, IRQ, SError, and the faults.  */
  EXCEPTION_TYPES = 1 << 7 | 1 << 8 | 1 << 11 | 1 << 12 | 1 << 13 | 1 << 15
};

/* Bits of the config of Linux's arm_spe event.  */
#define SPE_BRANCH_FILTER (UINT64_C (1) << 32)
#define SPE_LOAD_AND_STORE_FILTERS (UINT64_C (3) << 33)

enum
{
  /* This bit of its config1 keeps the operations that retired.  */
  SPE_RETIRED_FILTER = 1 << 1,
  /* The operation, in a sample's data source.  */
  MEM_OP_LOAD = 1 << 1,
  MEM_OP_OTHERS = 1 << 2 | 1 << 3 | 1 << 4,
  WORD = sizeof (uint64_t),
  BRANCH_WORDS = 3
};

/* perf opens each event once for each CPU and thread, and each of those has a
   sample ID.  */
struct perf_event_id
{
  size_t event;    /* An index in perf_events.all.  */
  size_t position; /* How many IDs that event had before this one.  */
  int32_t cpu;     /* The CPU that an ID_INDEX record gave, or PERF_NONE.  */
};

void
perf_events_fini (struct perf_events *events)
{
  for (size_t i = 0; i < events->all.n; i++)
    free (events->all.items[i].name);
  VEC_FINI (&events->all);
  VEC_FINI (&events->ids);
  index_map_fini (&events->id_index);
  pair_map_fini (&events->cpu_at_position);
}

/* Return the field of WIDTH bits that follows INDEX others in WORD, which was
   read from IN.  A big-endian compiler fills a word from the top.  */
static unsigned
wide_field (const struct cursor *in, uint64_t word, unsigned index,
            unsigned width)
{
  return word >> (in->big_endian ? 64 - index - width : index)
         & ((1U << width) - 1);
}

static bool
bit_field (const struct cursor *in, uint64_t word, unsigned index)
{
  return wide_field (in, word, index, 1);
}

bool
perf_events_add (struct perf_events *events, struct cursor attr,
                 struct diag *diag)
{
  struct perf_event event = { 0 };
  uint64_t words[N_ATTR_WORDS] = { 0 };
  if (!cursor_u32 (&attr, &event.type, diag)
      || !cursor_skip (&attr, sizeof (uint32_t), diag))
    return false;
  /* An older producer's structure is shorter.  */
  for (size_t i = ATTR_CONFIG;
       i < N_ATTR_WORDS && (i <= ATTR_FLAGS || cursor_left (&attr) >= WORD);
       i++)
    if (!cursor_u64 (&attr, &words[i], diag))
      return false;

  uint64_t flags = words[ATTR_FLAGS];
  event.configs[0] = words[ATTR_CONFIG];
  event.configs[1] = words[ATTR_CONFIG1];
  event.configs[2] = words[ATTR_CONFIG2];
  event.configs[3] = words[ATTR_CONFIG3];
  event.name = perf_event_default_name (event.type, event.configs[0]);
  if (!bit_field (&attr, flags, FLAG_FREQUENCY))
    event.period = words[ATTR_PERIOD];
  event.sample_type = words[ATTR_SAMPLE_TYPE];
  event.read_format = words[ATTR_READ_FORMAT];
  event.branch_sample_type = words[ATTR_BRANCH_SAMPLE_TYPE];
  event.sample_regs_user = words[ATTR_SAMPLE_REGS_USER];
  event.sample_id_all = bit_field (&attr, flags, FLAG_SAMPLE_ID_ALL);
  events->enable_on_exec |= bit_field (&attr, flags, FLAG_ENABLE_ON_EXEC);
  events->use_clockid |= bit_field (&attr, flags, FLAG_USE_CLOCKID);
  VEC_PUSH (&events->all, event);
  return true;
}

void
perf_events_add_id (struct perf_events *events, uint64_t index, uint64_t id)
{
  if (index >= events->all.n)
    return;
  index_map_set (&events->id_index, id, events->ids.n);
  VEC_PUSH (&events->ids,
            (struct perf_event_id){ index, events->all.items[index].n_ids++,
                                    PERF_NONE });
}

static struct perf_event_id *
find_id (const struct perf_events *events, uint64_t id)
{
  size_t index = index_map_get (&events->id_index, id);
  return index != NO_INDEX ? &events->ids.items[index] : NULL;
}

size_t
perf_events_index (const struct perf_events *events, uint64_t id)
{
  const struct perf_event_id *found = find_id (events, id);
  return found ? found->event : 0;
}

bool
perf_events_read_id_index (struct perf_events *events, struct cursor body,
                           struct diag *diag)
{
  uint64_t count, id, cpu;
  if (!cursor_u64 (&body, &count, diag))
    return false;
  /* An entry has the ID, the number of its buffer, its CPU and its thread.  */
  for (; count; count--)
    {
      if (!cursor_u64 (&body, &id, diag) || !cursor_skip (&body, WORD, diag)
          || !cursor_u64 (&body, &cpu, diag)
          || !cursor_skip (&body, WORD, diag))
        return false;
      struct perf_event_id *found = find_id (events, id);
      if (found && cpu <= INT32_MAX)
        found->cpu = (int32_t)cpu;
    }
  events->has_id_index = true;
  return true;
}

void
perf_events_name (struct perf_events *events, uint64_t index, const char *name)
{
  if (index >= events->all.n || !*name)
    return;
  struct perf_event *event = &events->all.items[index];
  event->named_mispredicts |= perf_event_name_is_mispredicts (name);
  if (!perf_event_is_generic (event->type, event->configs[0]))
    {
      free (event->name);
      event->name = xstrdup (name);
      event->name[sample_event_name_length (name)] = '\0';
    }
}

struct spe_settings
perf_events_spe_settings (const struct perf_events *events, uint64_t type)
{
  for (size_t i = 0; i < events->all.n; i++)
    {
      const struct perf_event *event = &events->all.items[i];
      if (event->type != type)
        continue;
      /* The later configs ask for certain events, for a least latency, and for
       * the absence of certain events.  */
      struct spe_settings settings = { event->period, SPE_KEEPS_SOME };
      if (event->configs[1] & ~(uint64_t)SPE_RETIRED_FILTER
          || event->configs[2] || event->configs[3])
        return settings;
      if (event->configs[0] & SPE_BRANCH_FILTER)
        settings.filter = SPE_KEEPS_BRANCHES;
      else if (!(event->configs[0] & SPE_LOAD_AND_STORE_FILTERS))
        settings.filter = SPE_KEEPS_ALL;
      return settings;
    }
  return (struct spe_settings){ 0 };
}

static enum perf_stack_kind
stack_kind (const struct perf_event *event)
{
  if (!(event->sample_type & HAS_BRANCH_STACK)
      || event->branch_sample_type & BRANCH_CALL_STACK)
    return STACK_UNUSED;
  /* "perf inject" sets no type for the stacks that it makes from trace.  */
  return event->branch_sample_type & BRANCH_ANY
                 || !(event->branch_sample_type & BRANCH_FILTERS)
             ? STACK_COMPLETE
             : STACK_FILTERED;
}

/* Return the size of a word for each bit of FIELDS.  */
static size_t
words_for (uint64_t fields)
{
  return WORD * (size_t)__builtin_popcountll (fields);
}

/* Return the event of the record BODY, or NULL on failure.  Set *FOUND to its
   sample ID, or to NULL if that is not needed or not known.  All events of a
   file put their ID in the same place.  The records that perf makes up have
   the ID 0, and the first event's layout.  */
static const struct perf_event *
find_event (const struct perf_events *events, struct cursor body,
            bool is_sample, const struct perf_event_id **found,
            struct diag *diag)
{
  const struct perf_event *first = events->all.items;
  *found = NULL;
  if (!first)
    {
      diag_error_at (diag, body.file_offset,
                     "a record comes before any event; the file is corrupt");
      return NULL;
    }
  uint64_t type = first->sample_type, id;
  if (events->all.n == 1 || !(type & (HAS_ID | HAS_IDENTIFIER))
      || !(is_sample || first->sample_id_all))
    return first;

  size_t before = words_for (type & (HAS_IP | HAS_TID | HAS_TIME | HAS_ADDR));
  size_t after = words_for (type & (HAS_STREAM_ID | HAS_CPU));
  if (type & HAS_IDENTIFIER)
    before = after = 0;
  if (!is_sample)
    before = body.size - MIN (body.size, after + WORD);
  if (!cursor_skip (&body, before, diag) || !cursor_u64 (&body, &id, diag))
    return NULL;
  *found = find_id (events, id);
  return *found ? &events->all.items[(*found)->event] : first;
}

/* Read those fields from the thread to the CPU that TYPE has.  */
static bool
read_origin (struct cursor *in, uint64_t type, struct perf_origin *origin,
             struct diag *diag)
{
  if (type & HAS_TID
      && !(perf_read_id (in, &origin->pid, diag)
           && perf_read_id (in, &origin->tid, diag)))
    return false;
  if (type & HAS_TIME && !cursor_u64 (in, &origin->when.time, diag))
    return false;
  return cursor_skip (
             in, words_for (type & (HAS_ADDR | HAS_ID | HAS_STREAM_ID)), diag)
         && (!(type & HAS_CPU)
             || (perf_read_id (in, &origin->cpu, diag)
                 && cursor_skip (in, sizeof (uint32_t), diag)));
}

/* If ORIGIN, that of a record with the sample ID, has no CPU, look for one.
   "perf record -- COMMAND" puts none in its switch records.  Some versions of
   perf write no ID_INDEX record either, but all list the IDs of each event in
   one order of CPUs, and the trace event's records do have a CPU.  */
static void
find_cpu (struct perf_events *events, const struct perf_event_id *id,
          struct perf_origin *origin)
{
  if (origin->cpu == PERF_NONE)
    origin->cpu = id->cpu;
  size_t n_ids = events->all.items[id->event].n_ids;
  /* A single ID may follow one thread from CPU to CPU.  */
  if (events->has_id_index || n_ids == 1)
    return;
  uint64_t *seen = pair_map_at (&events->cpu_at_position, id->position, n_ids);
  if (origin->cpu >= 0)
    *seen = (uint64_t)origin->cpu + 1;
  else if (*seen)
    origin->cpu = (int32_t)(*seen - 1);
}

bool
perf_events_origin (struct perf_events *events, struct cursor *body,
                    struct perf_origin *origin, struct diag *diag)
{
  const struct perf_event_id *id;
  const struct perf_event *event
      = find_event (events, *body, false, &id, diag);
  if (!event || !event->sample_id_all)
    return event != NULL;
  uint64_t type = event->sample_type & ORIGIN_FIELDS;
  struct cursor tail = *body;
  body->size -= MIN (body->size, words_for (type));
  tail.position = body->size;
  if (!read_origin (&tail, type, origin, diag))
    return false;
  if (id)
    find_cpu (events, id, origin);
  return true;
}

/* Make *PART the next COUNT items of SIZE bytes.  */
static bool
take_array (struct cursor *in, uint64_t count, size_t size,
            struct cursor *part, struct diag *diag)
{
  return cursor_part (in, MIN (count, UINT32_MAX) * size, part, diag);
}

/* Pass over the counter values, the call chain and the raw data.  */
static bool
skip_to_branches (struct cursor *in, const struct perf_event *event,
                  struct diag *diag)
{
  uint64_t type = event->sample_type, format = event->read_format, count = 1;
  uint32_t raw_size;
  struct cursor unused;
  if (type & HAS_READ
      && !((!(format & READ_GROUP) || cursor_u64 (in, &count, diag))
           && cursor_skip (in, words_for (format & READ_TIMES), diag)
           && take_array (in, count,
                          WORD + words_for (format & READ_ID_AND_LOST),
                          &unused, diag)))
    return false;
  if (type & HAS_CALLCHAIN
      && !(cursor_u64 (in, &count, diag)
           && take_array (in, count, WORD, &unused, diag)))
    return false;
  return !(type & HAS_RAW)
         || (cursor_u32 (in, &raw_size, diag)
             && cursor_skip (in, raw_size, diag));
}

static bool
read_branches (struct cursor *in, const struct perf_event *event,
               struct cursor *branches, struct diag *diag)
{
  uint64_t type = event->branch_sample_type, count;
  struct cursor unused;
  return !(event->sample_type & HAS_BRANCH_STACK)
         || (cursor_u64 (in, &count, diag)
             && cursor_skip (in, words_for (type & BRANCH_HW_INDEX), diag)
             && take_array (in, count, (size_t)BRANCH_WORDS * WORD, branches,
                            diag)
             && take_array (in, count, words_for (type & BRANCH_COUNTERS),
                            &unused, diag));
}

static bool
skip_user_state (struct cursor *in, const struct perf_event *event,
                 struct diag *diag)
{
  uint64_t abi, size;
  if (event->sample_type & HAS_REGS_USER
      && !(cursor_u64 (in, &abi, diag)
           && cursor_skip (in, abi ? words_for (event->sample_regs_user) : 0,
                           diag)))
    return false;
  return !(event->sample_type & HAS_STACK_USER)
         || (cursor_u64 (in, &size, diag) && cursor_skip (in, size, diag)
             && cursor_skip (in, size ? WORD : 0, diag));
}

static bool
read_weight (struct cursor *in, const struct perf_event *event,
             struct perf_sample *sample, struct diag *diag)
{
  uint64_t type = event->sample_type, weight, source = 0;
  if (!(type & (HAS_WEIGHT | HAS_WEIGHT_STRUCT)))
    return true;
  if (!skip_user_state (in, event, diag) || !cursor_u64 (in, &weight, diag)
      || (type & HAS_DATA_SRC && !cursor_u64 (in, &source, diag)))
    return false;
  /* The rest of the structure times the whole instruction.  */
  sample->latency = type & HAS_WEIGHT_STRUCT ? (uint32_t)weight : weight;
  sample->is_load = source & MEM_OP_LOAD
                    || (!(source & MEM_OP_OTHERS) && sample->latency
                        && !sample->is_mispredict);
  return true;
}

bool
perf_events_sample (const struct perf_events *events, struct cursor body,
                    struct perf_origin *origin, struct perf_sample *sample,
                    struct diag *diag)
{
  const struct perf_event_id *id;
  const struct perf_event *event = find_event (events, body, true, &id, diag);
  if (!event)
    return false;
  uint64_t type = event->sample_type;
  *sample = (struct perf_sample){
    .event = event - events->all.items,
    .has_ip = type & HAS_IP,
    .period = event->period,
    .stack_kind = stack_kind (event),
    .is_mispredict = event->named_mispredicts
                     || perf_event_is_mispredicts (
                         event->type, event->configs[0], events->on_arm)
  };
  bool ok
      = cursor_skip (&body, words_for (type & HAS_IDENTIFIER), diag)
        && (!(type & HAS_IP) || cursor_u64 (&body, &sample->ip, diag))
        && read_origin (&body, type, origin, diag)
        && (!(type & HAS_PERIOD) || cursor_u64 (&body, &sample->period, diag))
        && skip_to_branches (&body, event, diag)
        && read_branches (&body, event, &sample->branches, diag)
        && read_weight (&body, event, sample, diag);
  sample->period = MAX (sample->period, 1);
  if (!sample->has_ip)
    sample->is_mispredict = sample->is_load = false;
  return ok;
}

bool
perf_next_branch (struct perf_sample *sample, struct perf_branch *branch)
{
  struct cursor *in = &sample->branches;
  uint64_t flags;
  /* The entries are whole, so these reads cannot fail.  */
  if (!cursor_left (in) || !cursor_u64 (in, &branch->from, NULL)
      || !cursor_u64 (in, &branch->to, NULL) || !cursor_u64 (in, &flags, NULL))
    return false;
  unsigned type = wide_field (in, flags, ENTRY_TYPE, ENTRY_TYPE_WIDTH);
  branch->cycles = wide_field (in, flags, ENTRY_CYCLES, ENTRY_CYCLES_WIDTH);
  branch->is_exception
      = EXCEPTION_TYPES >> type & 1 || bit_field (in, flags, ENTRY_ABORT);
  branch->mispredicted = bit_field (in, flags, ENTRY_MISPREDICTED);
  branch->predicted = bit_field (in, flags, ENTRY_PREDICTED);
  return true;
}
