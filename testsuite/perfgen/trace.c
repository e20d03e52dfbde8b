/* AUX data, and the records that describe it.  */

#include "config.h"

#include "testsuite/perfgen/perfgen.h"

#include <stdlib.h>
#include <string.h>

enum
{
  CONFIGR_TS = 1 << 11,
  AUX_OVERWRITE = 2,
  AUX_RAW = 0x100,
  CLOCK_SHIFT = 21,
  SYNC_SIZE = 12,
  MIX_TURN = 37
};

static const uint8_t sync_sequence[SYNC_SIZE] = { [SYNC_SIZE - 1] = 0x80 };

/* Return the value of NAME in the file of registers, or 0.  */
static uint64_t
reg (const struct gen *gen, const char *name)
{
  FILE *file = emu_open (gen->set.regs, "", "r");
  char found[32], text[32];
  uint64_t value = 0;
  while (fscanf (file, " %31[^=]=%31s", found, text) == 2)
    if (strcmp (found, name) == 0)
      value = emu_number (text);
  emu_close (file);
  if (gen->set.stamps && strcmp (name, "TRCCONFIGR") == 0)
    value |= CONFIGR_TS;
  return value;
}

uint64_t
trace_config (const struct gen *gen)
{
  /* The event's bits for the context ID, timestamps and the return stack.  */
  uint64_t configr = reg (gen, "TRCCONFIGR");
  return (configr >> 6 & 1) << 14 | (configr >> 11 & 1) << 28
         | (configr >> 12 & 1) << 29;
}

/* Return the ID that the tool works out for CPU, and that which it has.  */
static unsigned
legacy_id (const struct gen *gen, uint32_t cpu)
{
  return gen->set.first_id + 2 * cpu;
}

static unsigned
true_id (const struct gen *gen, uint32_t cpu)
{
  uint64_t n = gen->set.sink_size;
  return gen->set.hw_ids ? n - cpu % n : legacy_id (gen, cpu);
}

static void
put_unit (const struct gen *gen, struct bytes *to, uint32_t cpu)
{
  const uint64_t ones = UINT64_MAX / 0xff;
  const struct settings *set = &gen->set;
  bool is_etmv3 = reg (gen, "ETMIDR") != 0;
  uint64_t id = legacy_id (gen, cpu) | (set->version == 2 ? 1U << 31 : 0);
  PUT_WORDS (gen, to, ones * (is_etmv3 ? 0x30 : set->ete ? 0x50 : 0x40), cpu);
  if (set->version > 0)
    PUT_WORDS (gen, to, is_etmv3 ? 4 : 7 + set->ete + (set->version == 2));
  if (is_etmv3)
    {
      PUT_WORDS (gen, to, reg (gen, "ETMCR"), id, reg (gen, "ETMCCER"),
                 reg (gen, "ETMIDR"));
      return;
    }
  /* With "odd", only the odd CPUs are set up as the streams need.  */
  uint64_t flip = set->odd && cpu % 2 == 0 ? 1 << 12 : 0;
  PUT_WORDS (gen, to, reg (gen, "TRCCONFIGR") ^ flip, id, reg (gen, "TRCIDR0"),
             set->ete ? 0x4100fff0 : reg (gen, "TRCIDR1"),
             reg (gen, "TRCIDR2"), reg (gen, "TRCIDR8"), 0xcc);
  if (set->ete)
    PUT_WORDS (gen, to, 0x47705a13);
  /* Timestamps are the virtual counter's.  */
  if (set->version == 2)
    PUT_WORDS (gen, to, 1);
}

void
trace_describe (const struct gen *gen, struct bytes *to)
{
  const struct settings *set = &gen->set;
  struct bytes body = { 0 };
  PUT_WORDS (gen, &body, CLOCK_SHIFT, GEN_TICK << CLOCK_SHIFT, GEN_TIME_ZERO,
             0, UINT64_MAX >> 8);
  put_bytes (&body, (uint8_t[8]){ true, true }, 8);
  put_record (gen, to, 79, 0, &body);

  put_pair (gen, &body, set->spe ? 4 : 3, 0);
  if (set->spe)
    PUT_WORDS (gen, &body, GEN_PMU_TYPE, !set->per_thread);
  else
    PUT_WORDS (gen, &body, set->version,
               (uint64_t)GEN_PMU_TYPE << 32 | set->cpus, set->snapshot != 0);
  for (uint32_t cpu = 0; !set->spe && cpu < set->cpus; cpu++)
    put_unit (gen, &body, cpu);
  put_record (gen, to, 70, 0, &body);
}

void
trace_start (struct gen *gen)
{
  struct bytes body = { 0 };
  put_pair (gen, &body, gen->pid, gen->tid);
  record_emit (gen, 12, 0, &body);
  if (!gen->set.hw_ids || gen->rings[gen->cpu].has_hw_id)
    return;
  /* Version 0.1 names the sink.  */
  uint64_t sink
      = UINT64_C (1) << 56 | (gen->cpu / gen->set.sink_size + 1) << 8;
  PUT_WORDS (gen, &body,
             true_id (gen, gen->cpu)
                 | (gen->set.cpus > gen->set.sink_size ? sink : 0));
  record_emit (gen, 21, 0, &body);
  gen->rings[gen->cpu].has_hw_id = true;
}

static void
take_frame (void *data, const uint8_t frame[FRAMER_FRAME_SIZE])
{
  put_bytes (data, frame, FRAMER_FRAME_SIZE);
}

static void
write_plain (struct gen *gen, const uint8_t *bytes, size_t size)
{
  struct ring *ring = aux_ring (gen);
  ring->framer.emit = take_frame;
  ring->framer.data = &ring->aux;
  if (gen->set.raw || gen->set.spe)
    put_bytes (&ring->aux, bytes, size);
  else
    framer_write (&ring->framer, true_id (gen, gen->cpu), bytes, size);
}

/* Return the offset of the first sync sequence from FROM on, or SIZE.  */
static size_t
find_sync (const uint8_t *bytes, size_t size, size_t from)
{
  const uint8_t *found = from < size ? memmem (bytes + from, size - from,
                                               sync_sequence, SYNC_SIZE)
                                     : NULL;
  return found ? (size_t)(found - bytes) : size;
}

static void
write_timestamp (struct gen *gen)
{
  uint64_t ticks = ((gen->time += GEN_TICK) - GEN_TIME_ZERO) / GEN_TICK;
  uint8_t packet[10] = { 0x02 };
  for (size_t i = 1; i < sizeof packet - 1; i++, ticks >>= 7)
    packet[i] = 0x80 | ticks;
  write_plain (gen, packet, sizeof packet);
}

void
trace_write (struct gen *gen, const uint8_t *bytes, size_t size)
{
  size_t done = 0, at;
  while (gen->set.stamps
         && (at = find_sync (bytes, size, done)) + SYNC_SIZE + 2 < size)
    {
      /* Trace Info has a byte for each bit of its second.  */
      at += SYNC_SIZE + 2 + __builtin_popcount (bytes[at + SYNC_SIZE + 1]);
      write_plain (gen, bytes + done, at - done);
      write_timestamp (gen);
      done = at;
    }
  write_plain (gen, bytes + done, size - done);
}

void
trace_stop (struct gen *gen, uint64_t flags)
{
  struct ring *ring = aux_ring (gen);
  struct bytes body = { 0 };
  framer_flush (&ring->framer);
  size_t from = ring->aux_reported;
  ring->aux_reported = ring->aux.size;
  ring->tid = gen->tid;
  PUT_WORDS (gen, &body,
             ring->aux_offset + (gen->set.snapshot ? ring->aux.size : from),
             ring->aux.size - from,
             flags | (gen->set.snapshot ? AUX_OVERWRITE : 0)
                 | (gen->set.raw ? AUX_RAW : 0));
  record_emit (gen, 11, 0, &body);
  if (ring->aux.size >= gen->set.chunk && !gen->set.snapshot)
    file_round (gen);
}

void
trace_strobe (struct gen *gen, const char *path, size_t size, bool is_moving)
{
  size_t total;
  uint8_t *stream = emu_read_file (path, &total);
  for (size_t from = 0, to; from < total; from = to)
    {
      to = find_sync (stream, total, from + size);
      trace_start (gen);
      trace_write (gen, stream + from, to - from);
      trace_stop (gen, 0);
      if (is_moving)
        gen->buffer = gen->cpu = (gen->cpu + 1) % gen->set.cpus;
    }
  free (stream);
}

void
trace_mix (struct gen *gen, const char *path, const char *other_path,
           uint32_t other_cpu)
{
  const uint32_t cpus[] = { other_cpu, gen->cpu };
  size_t sizes[2];
  uint8_t *streams[] = { emu_read_file (other_path, &sizes[0]),
                         emu_read_file (path, &sizes[1]) };
  for (size_t at = 0; at < sizes[0] || at < sizes[1]; at += MIX_TURN)
    for (size_t i = 0; i < 2; i++)
      {
        gen->cpu = cpus[i];
        if (at < sizes[i])
          write_plain (gen, streams[i] + at,
                       sizes[i] - at < MIX_TURN ? sizes[i] - at : MIX_TURN);
      }
  free (streams[0]);
  free (streams[1]);
}
