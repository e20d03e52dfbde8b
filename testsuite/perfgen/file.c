/* The container: a file's header and features, or their records in a pipe.  */

#include "config.h"

#include "testsuite/perfgen/perfgen.h"

#include <stdlib.h>
#include <string.h>

enum
{
  HEADER_SIZE = 104,
  ATTR_SIZE = 128,
  N_EVENTS = 2,
  FIELD_CPU = 1 << 7,
  AUXTRACE_SIZE = 48,
  /* Small, so that records straddle compressed ones.  */
  PACKED_PIECE = 200,
  ZSTD_LIKE_SIMPLEPERF = 1,
  ZSTD_PADDED = 83
};

enum
{
  FEATURE_BUILD_ID = 2,
  FEATURE_NRCPUS = 7,
  FEATURE_AUXTRACE = 18,
  FEATURE_DIR_FORMAT = 24,
  FEATURE_COMPRESSED = 27,
  N_FEATURES
};

void
put_bytes (struct bytes *to, const void *data, size_t size)
{
  if (to->size + size >= to->capacity)
    {
      to->capacity = 2 * (to->size + size) + 64;
      if (!(to->data = realloc (to->data, to->capacity)))
        emu_die ("out of memory");
    }
  if (data)
    memcpy (to->data + to->size, data, size);
  else
    memset (to->data + to->size, 0, size);
  to->size += size;
}

void
put_number (const struct gen *gen, struct bytes *to, size_t size,
            uint64_t value)
{
  uint8_t field[8];
  for (size_t i = 0; i < size; i++, value >>= 8)
    field[gen->set.big_endian ? size - 1 - i : i] = value;
  put_bytes (to, field, size);
}

void
put_words (const struct gen *gen, struct bytes *to, size_t n,
           const uint64_t words[])
{
  for (size_t i = 0; i < n; i++)
    put_number (gen, to, 8, words[i]);
}

void
put_pair (const struct gen *gen, struct bytes *to, uint32_t first,
          uint32_t second)
{
  put_number (gen, to, 4, first);
  put_number (gen, to, 4, second);
}

void
put_text (struct bytes *to, const char *text)
{
  put_bytes (to, text, strlen (text));
  put_bytes (to, NULL, 8 - strlen (text) % 8);
}

void
put_record (const struct gen *gen, struct bytes *to, uint32_t type,
            uint16_t misc, struct bytes *body)
{
  put_number (gen, to, 4, type);
  put_number (gen, to, 2, misc);
  put_number (gen, to, 2, body->size + 8);
  put_bytes (to, body->data, body->size);
  free (body->data);
  *body = (struct bytes){ 0 };
}

uint64_t
bit_field (const struct gen *gen, unsigned n)
{
  return UINT64_C (1) << (gen->set.big_endian ? 63 - n : n);
}

/* Write DATA to the file, and release it.  */
static void
save (struct gen *gen, struct bytes *data)
{
  if (data->size)
    gen->n_written += fwrite (data->data, 1, data->size, gen->out);
  free (data->data);
  *data = (struct bytes){ 0 };
}

static bool
has_aux (const struct gen *gen)
{
  return gen->set.spe || gen->set.regs;
}

/* Append the recording's event, or the dummy one that has its side band.  */
static void
put_attr (const struct gen *gen, struct bytes *to, bool is_dummy)
{
  const struct settings *set = &gen->set;
  uint32_t type = is_dummy        ? 1
                  : has_aux (gen) ? GEN_PMU_TYPE
                  : set->weights  ? 4
                                  : 0;
  uint64_t config = is_dummy       ? 9
                    : set->regs    ? trace_config (gen)
                    : set->misses  ? 5
                    : set->weights ? 0x1cd
                                   : set->config;
  /* sample_id_all, and then enable_on_exec, or mmap, comm, task and mmap2.  */
  uint64_t flags
      = bit_field (gen, 18) | (set->on_exec ? bit_field (gen, 12) : 0);
  if (is_dummy)
    flags |= bit_field (gen, 8) | bit_field (gen, 9) | bit_field (gen, 13)
             | bit_field (gen, 23);
  else if (set->periods)
    flags |= bit_field (gen, 10);
  uint64_t fields = samples_type (gen);
  if (is_dummy && set->command)
    fields &= ~(uint64_t)FIELD_CPU;
  put_pair (gen, to, type, ATTR_SIZE);
  /* With "odd", samples have two user registers.  */
  PUT_WORDS (gen, to, config, set->period, fields, 0, flags, 0, 0, 0,
             set->stacks ? set->branch_type : 0, set->odd ? 3 : 0, 0, 0, 0, 0,
             0);
}

/* Append feature number FEATURE, if the recording has it.  */
static void
put_feature (const struct gen *gen, struct bytes *to, unsigned feature)
{
  static const char *const texts[N_FEATURES] = { [3] = "testhost",
                                                 [4] = "6.1.0-test",
                                                 [6] = "aarch64",
                                                 [8] = "Test Core 1",
                                                 [9] = "0x00000000410fd0c0" };
  if (texts[feature])
    {
      put_number (gen, to, 4, 64);
      put_bytes (to, texts[feature], strlen (texts[feature]));
      put_bytes (to, NULL, 64 - strlen (texts[feature]));
    }
  else if (feature == FEATURE_NRCPUS)
    put_pair (gen, to, gen->set.cpus, gen->set.cpus);
  else if (feature == FEATURE_BUILD_ID)
    put_bytes (to, gen->build_ids.data, gen->build_ids.size);
  else if (feature == FEATURE_AUXTRACE && has_aux (gen) && !gen->set.pipe)
    {
      PUT_WORDS (gen, to, gen->aux_index.size / 16);
      put_bytes (to, gen->aux_index.data, gen->aux_index.size);
    }
  else if (feature == FEATURE_DIR_FORMAT && gen->set.threads)
    PUT_WORDS (gen, to, 1);
  else if (feature == FEATURE_COMPRESSED && gen->set.zstd)
    {
      put_pair (gen, to, 0, 1);
      put_pair (gen, to, 1, 1);
      put_number (gen, to, 4, 1 << 20);
    }
}

static void
put_magic (const struct gen *gen, struct bytes *to, uint64_t header_size)
{
  PUT_WORDS (gen, to, UINT64_C (0x32454c4946524550), header_size);
}

static uint64_t
ids_per_event (const struct gen *gen)
{
  return gen->set.command ? gen->set.cpus : 1;
}

static void
put_ids (const struct gen *gen, struct bytes *to, bool is_dummy)
{
  for (uint64_t i = 0; i < ids_per_event (gen); i++)
    PUT_WORDS (gen, to, (is_dummy ? GEN_DUMMY_ID : GEN_MAIN_ID) + i);
}

/* Append the record that gives the buffer, CPU and thread of each ID.  */
static void
put_id_index (const struct gen *gen, struct bytes *to)
{
  struct bytes body = { 0 };
  PUT_WORDS (gen, &body, N_EVENTS * gen->set.cpus);
  for (uint64_t cpu = 0; cpu < gen->set.cpus; cpu++)
    PUT_WORDS (gen, &body, GEN_MAIN_ID + cpu, cpu, cpu, gen->tid,
               GEN_DUMMY_ID + cpu, cpu, cpu, gen->tid);
  put_record (gen, to, 69, 0, &body);
}

static void
put_pipe_header (const struct gen *gen, struct bytes *to)
{
  struct bytes body = { 0 };
  put_magic (gen, to, 16);
  for (int i = 0; i < N_EVENTS; i++)
    {
      put_attr (gen, &body, i);
      put_ids (gen, &body, i);
      put_record (gen, to, 64, 0, &body);
    }
  for (unsigned feature = 0; feature < N_FEATURES; feature++)
    {
      body.size = 0;
      PUT_WORDS (gen, &body, feature);
      put_feature (gen, &body, feature);
      if (body.size > 8)
        put_record (gen, to, 80, 0, &body);
    }
  free (body.data);
}

static void
put_file_header (const struct gen *gen, struct bytes *to, uint64_t data_size,
                 uint64_t features)
{
  uint64_t entry_size = ATTR_SIZE + 16, ids_size = 8 * ids_per_event (gen);
  put_magic (gen, to, HEADER_SIZE);
  PUT_WORDS (gen, to, entry_size, HEADER_SIZE + N_EVENTS * ids_size,
             N_EVENTS * entry_size,
             HEADER_SIZE + N_EVENTS * (ids_size + entry_size), data_size, 0, 0,
             features, 0, 0, 0);
  for (int i = 0; i < N_EVENTS; i++)
    put_ids (gen, to, i);
  for (int i = 0; i < N_EVENTS; i++)
    {
      put_attr (gen, to, i);
      PUT_WORDS (gen, to, HEADER_SIZE + i * ids_size, ids_size);
    }
}

void
file_begin (struct gen *gen, const char *path)
{
  struct bytes head = { 0 };
  gen->out = strcmp (path, "-") ? emu_open (path, "", "wb") : stdout;
  if (gen->set.pipe)
    put_pipe_header (gen, &head);
  else
    put_file_header (gen, &head, 0, 0);
  gen->data_start = head.size;
  if (gen->set.command == 1)
    put_id_index (gen, &head);
  if (has_aux (gen))
    trace_describe (gen, &head);
  for (unsigned cpu = 0; gen->set.threads && cpu < gen->set.cpus; cpu++)
    {
      char suffix[sizeof ".4294967295"];
      snprintf (suffix, sizeof suffix, ".%u", cpu);
      gen->rings[cpu].out = emu_open (path, suffix, "wb");
    }
  save (gen, &head);
  gen->zstd = ZSTD_createCCtx ();
}

/* Replace DATA by its compressed form, which ends as END says.  */
static void
compress (struct gen *gen, struct bytes *data, ZSTD_EndDirective end)
{
  struct bytes packed = { 0 };
  put_bytes (&packed, NULL, ZSTD_compressBound (data->size));
  ZSTD_inBuffer in = { data->data, data->size, 0 };
  ZSTD_outBuffer out = { packed.data, packed.size, 0 };
  if (ZSTD_compressStream2 (gen->zstd, &out, &in, end) != 0)
    emu_die ("cannot compress");
  free (data->data);
  *data = packed;
  data->size = out.pos;
}

static void
save_records (struct gen *gen, struct bytes *records)
{
  uint64_t kind = gen->set.zstd;
  for (size_t at = 0; kind && at < records->size; at += PACKED_PIECE)
    {
      struct bytes piece = { 0 }, body = { 0 }, record = { 0 };
      size_t left = records->size - at;
      put_bytes (&piece, records->data + at,
                 left < PACKED_PIECE ? left : PACKED_PIECE);
      compress (gen, &piece,
                kind == ZSTD_LIKE_SIMPLEPERF ? ZSTD_e_end : ZSTD_e_flush);
      if (kind == ZSTD_PADDED)
        PUT_WORDS (gen, &body, piece.size);
      put_bytes (&body, piece.data, piece.size);
      put_bytes (&body, NULL, kind == ZSTD_PADDED ? -piece.size % 8 : 0);
      put_record (gen, &record, kind == ZSTD_PADDED ? ZSTD_PADDED : 81, 0,
                  &body);
      save (gen, &record);
      free (piece.data);
    }
  if (kind)
    records->size = 0;
  save (gen, records);
}

/* Save the AUX data of ring number INDEX.  A snapshot leaves it in the buffer,
   which holds only the last so many bytes.  */
static void
save_aux (struct gen *gen, uint32_t index)
{
  struct ring *ring = &gen->rings[index];
  struct bytes data = { 0 }, body = { 0 }, record = { 0 };
  size_t size = ring->aux_reported, from = 0;
  if (size == 0)
    return;
  if (gen->set.snapshot && size > gen->set.snapshot)
    from = size - gen->set.snapshot;
  put_bytes (&data, ring->aux.data + from, size - from);
  put_bytes (&data, NULL, -data.size % 8);
  if (gen->set.zstd == ZSTD_LIKE_SIMPLEPERF)
    compress (gen, &data, ZSTD_e_end);

  PUT_WORDS (gen, &gen->aux_index, gen->n_written, AUXTRACE_SIZE);
  PUT_WORDS (gen, &body, data.size, ring->aux_offset + from, gen->n_written);
  put_pair (gen, &body, index, gen->set.per_thread ? ring->tid : UINT32_MAX);
  put_pair (gen, &body, gen->set.per_thread ? UINT32_MAX : index, 0);
  put_record (gen, &record, 71, 0, &body);
  save (gen, &record);
  save (gen, &data);
  if (!gen->set.snapshot)
    {
      memmove (ring->aux.data, ring->aux.data + size, ring->aux.size -= size);
      ring->aux_offset += size;
      ring->aux_reported = 0;
    }
}

void
file_round (struct gen *gen)
{
  struct bytes record = { 0 };
  if (gen->set.pipe)
    save (gen, &gen->build_ids);
  /* Last CPU first, so that the file is out of order.  */
  for (uint32_t i = gen->set.cpus; i-- > 0;)
    {
      if (gen->set.data_first)
        save_aux (gen, i);
      struct ring *ring = &gen->rings[i];
      if (ring->out && ring->records.size)
        ring->records.size
            -= fwrite (ring->records.data, 1, ring->records.size, ring->out);
      save_records (gen, &ring->records);
      if (!gen->set.data_first)
        save_aux (gen, i);
    }
  if (!gen->set.no_rounds)
    put_record (gen, &record, 68, 0, &(struct bytes){ 0 });
  save (gen, &record);
}

static void
finish_file (struct gen *gen)
{
  struct bytes table = { 0 }, contents = { 0 }, head = { 0 };
  uint64_t features = 0, data_end = gen->n_written;
  size_t ends[N_FEATURES + 1] = { 0 };
  for (unsigned i = 0; i < N_FEATURES; i++)
    {
      put_feature (gen, &contents, i);
      ends[i + 1] = contents.size;
      features |= (uint64_t)(ends[i + 1] > ends[i]) << i;
    }
  uint64_t start = data_end + 16 * (uint64_t)__builtin_popcountll (features);
  for (unsigned i = 0; i < N_FEATURES; i++)
    if (features >> i & 1)
      PUT_WORDS (gen, &table, start + ends[i], ends[i + 1] - ends[i]);
  save (gen, &table);
  save (gen, &contents);
  rewind (gen->out);
  put_file_header (gen, &head, data_end - gen->data_start, features);
  save (gen, &head);
}

void
file_end (struct gen *gen)
{
  file_round (gen);
  if (!gen->set.pipe)
    finish_file (gen);
  emu_close (gen->out);
  ZSTD_freeCCtx (gen->zstd);
  free (gen->build_ids.data);
  free (gen->aux_index.data);
  for (size_t i = 0; i < GEN_CPUS_MAX; i++)
    {
      free (gen->rings[i].aux.data);
      if (gen->rings[i].out)
        emu_close (gen->rings[i].out);
    }
}
