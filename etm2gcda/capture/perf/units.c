/* The trace units of a recording, and their trace IDs.  The layouts are those
   of tools/perf/util/cs-etm.h in Linux, which simpleperf follows.  */

#include "config.h"

#include "etm2gcda/capture/perf/units.h"

#include <inttypes.h>

#define MAGIC_ETMV3 UINT64_C (0x3030303030303030)
#define MAGIC_ETMV4 UINT64_C (0x4040404040404040)
#define MAGIC_ETE UINT64_C (0x5050505050505050)

enum
{
  INFO_CORESIGHT = 3,
  INFO_SPE = 4,
  HEADER_VERSION_MAX = 2,
  /* Later versions of perf mark a made-up ID in the bits above these.  */
  TRACE_ID_MASK = 0xff,
  ETMIDR_MAJOR_MASK = 0xf00,
  ETMIDR_MAJOR_PTM = 0x300,
  TIMESTAMP_OTHER = 0,
  TIMESTAMP_VIRTUAL = 1,
  HW_ID_SINK_SHIFT = 8,
  HW_ID_MINOR_SHIFT = 56,
  HW_ID_MAJOR_SHIFT = 60
};

/* The meaning of a word of a CPU's block, where it is no enum trace_reg.  */
enum
{
  WORD_TRACE_ID = N_TRACE_REGS,
  WORD_UNUSED,
  WORD_TIMESTAMP_SOURCE,
  BLOCK_WORDS_MAX = 9
};

struct block_layout
{
  uint64_t magic;
  enum trace_protocol protocol;
  unsigned arch;
  /* A block has at least N_REQUIRED words, as in version 0.  WORDS gives the
     meaning of the first N_KNOWN.  */
  size_t n_required, n_known;
  int words[BLOCK_WORDS_MAX];
};

static const struct block_layout block_layouts[] = {
  { MAGIC_ETMV3,
    PROTOCOL_ETMV3,
    7,
    4,
    4,
    { REG_ETMCR, WORD_TRACE_ID, REG_ETMCCER, REG_ETMIDR } },
  { MAGIC_ETMV4,
    PROTOCOL_ETMV4,
    8,
    7,
    8,
    { REG_TRCCONFIGR, WORD_TRACE_ID, REG_TRCIDR0, REG_TRCIDR1, REG_TRCIDR2,
      REG_TRCIDR8, WORD_UNUSED, WORD_TIMESTAMP_SOURCE } },
  { MAGIC_ETE,
    PROTOCOL_ETE,
    8,
    8,
    9,
    { REG_TRCCONFIGR, WORD_TRACE_ID, REG_TRCIDR0, REG_TRCIDR1, REG_TRCIDR2,
      REG_TRCIDR8, WORD_UNUSED, REG_TRCDEVARCH, WORD_TIMESTAMP_SOURCE } },
};

void
perf_units_fini (struct perf_units *units)
{
  VEC_FINI (&units->all);
  index_map_fini (&units->by_cpu);
}

static void
set_word (struct perf_unit *cpu, int meaning, uint64_t value)
{
  if (meaning == WORD_TRACE_ID)
    cpu->trace_id = (int)(value & TRACE_ID_MASK);
  else if (meaning == WORD_TIMESTAMP_SOURCE)
    cpu->clock = value == TIMESTAMP_VIRTUAL ? CLOCK_OF_CPU
                 : value == TIMESTAMP_OTHER ? CLOCK_OF_ITS_OWN
                                            : CLOCK_NOT_STATED;
  else if (meaning != WORD_UNUSED)
    {
      cpu->unit.regs[meaning] = (uint32_t)value;
      cpu->unit.stated_regs |= 1U << meaning;
    }
}

static bool
read_block (struct perf_units *units, struct cursor *in, uint64_t version,
            struct diag *diag)
{
  uint64_t start = cursor_offset (in), magic, number, value;
  if (!cursor_u64 (in, &magic, diag) || !cursor_u64 (in, &number, diag))
    return false;
  const struct block_layout *layout = NULL;
  for (size_t i = 0; i < ARRAY_SIZE (block_layouts); i++)
    if (block_layouts[i].magic == magic)
      layout = &block_layouts[i];
  if (!layout)
    return diag_error_at (diag, start,
                          "trace unit of unknown kind 0x%" PRIx64
                          "; the file is corrupt, or needs a newer etm2gcda",
                          magic);
  uint64_t n_words = layout->n_required;
  if (version > 0 && !cursor_u64 (in, &n_words, diag))
    return false;
  if (n_words < layout->n_required || number > INT32_MAX)
    return diag_error_at (diag, start,
                          "the trace unit of CPU %" PRIu64 " has %" PRIu64
                          " registers; the file is corrupt",
                          number, n_words);

  struct perf_unit cpu = { .unit = { .protocol = layout->protocol,
                                     .core_profile = CORE_A,
                                     .arch = layout->arch },
                           .cpu = (int32_t)number };
  for (uint64_t i = 0; i < n_words; i++)
    {
      if (!cursor_u64 (in, &value, diag))
        return false;
      set_word (&cpu, i < layout->n_known ? layout->words[i] : WORD_UNUSED,
                value);
    }
  if ((cpu.unit.regs[REG_ETMIDR] & ETMIDR_MAJOR_MASK) == ETMIDR_MAJOR_PTM)
    cpu.unit.protocol = PROTOCOL_PTM;
  VEC_PUSH (&units->all, cpu);
  index_map_set (&units->by_cpu, number, units->all.n - 1);
  return true;
}

static bool
read_coresight (struct perf_units *units, struct cursor in, struct diag *diag)
{
  uint64_t start = cursor_offset (&in), version, pmu_and_cpus, snapshot;
  if (!cursor_u64 (&in, &version, diag)
      || !cursor_u64 (&in, &pmu_and_cpus, diag)
      || !cursor_u64 (&in, &snapshot, diag))
    return false;
  if (version > HEADER_VERSION_MAX)
    return diag_error_at (diag, start,
                          "CoreSight header version %" PRIu64
                          " needs a newer etm2gcda; this one reads 0 to %d",
                          version, HEADER_VERSION_MAX);
  uint32_t n_cpus = (uint32_t)pmu_and_cpus;
  if (n_cpus == 0)
    return diag_error_at (diag, start, "no CPU has a trace unit");
  units->is_snapshot = snapshot != 0;
  for (; n_cpus; n_cpus--)
    if (!read_block (units, &in, version, diag))
      return false;
  return true;
}

bool
perf_units_read (struct perf_units *units, struct cursor body,
                 struct diag *diag)
{
  uint32_t kind;
  if (units->kind != AUX_NONE)
    return diag_error_at (
        diag, body.file_offset,
        "a second recording starts here; give each as an input "
        "of its own");
  if (!cursor_u32 (&body, &kind, diag)
      || !cursor_skip (&body, sizeof (uint32_t), diag))
    return false;
  /* SPE's packets describe themselves.  */
  units->kind = kind == INFO_CORESIGHT ? AUX_CORESIGHT
                : kind == INFO_SPE     ? AUX_SPE
                                       : AUX_OTHER;
  if (units->kind == AUX_SPE)
    return cursor_u64 (&body, &units->spe_type, diag);
  return units->kind != AUX_CORESIGHT || read_coresight (units, body, diag);
}

static struct perf_unit *
find_cpu (const struct perf_units *units, int32_t cpu)
{
  size_t index = index_map_get (&units->by_cpu, (uint32_t)cpu);
  return index != NO_INDEX ? &units->all.items[index] : NULL;
}

const struct perf_unit *
perf_units_of_cpu (const struct perf_units *units, int32_t cpu)
{
  return find_cpu (units, cpu);
}

bool
perf_units_read_id (struct perf_units *units, struct cursor body, int32_t cpu,
                    struct diag *diag)
{
  uint64_t word;
  struct perf_unit *unit = find_cpu (units, cpu);
  if (!unit)
    return true;
  if (!cursor_u64 (&body, &word, diag))
    return false;
  if (word >> HW_ID_MAJOR_SHIFT)
    return diag_error_at (diag, body.file_offset,
                          "trace IDs of version %" PRIu64
                          " need a newer etm2gcda",
                          word >> HW_ID_MAJOR_SHIFT);
  unit->trace_id = (int)(word & TRACE_ID_MASK);
  unit->id_is_from_kernel = true;
  if (word >> HW_ID_MINOR_SHIFT)
    unit->sink_id = (uint32_t)(word >> HW_ID_SINK_SHIFT);
  return true;
}

const struct perf_unit *
perf_units_with_id (const struct perf_units *units, int trace_id, int32_t cpu)
{
  if (!units->all.items)
    return NULL;
  const struct perf_unit *own = find_cpu (units, cpu), *found = NULL;
  if (own && own->trace_id == trace_id)
    return own;

  /* A kernel that hands out IDs does not use the tool's.  */
  bool from_kernel = false;
  for (size_t i = 0; i < units->all.n; i++)
    from_kernel |= units->all.items[i].id_is_from_kernel;
  for (size_t i = 0; !found && i < units->all.n; i++)
    {
      const struct perf_unit *unit = &units->all.items[i];
      if (unit->trace_id == trace_id && unit->id_is_from_kernel == from_kernel
          && (!own || !own->id_is_from_kernel
              || own->sink_id == unit->sink_id))
        found = unit;
    }
  return found;
}
