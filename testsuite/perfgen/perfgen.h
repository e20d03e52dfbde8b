/* perfgen writes a perf.data from a script; see main.c.  It judges the
   product's reader, so it shares no code with it.  */

#ifndef TESTSUITE_PERFGEN_PERFGEN_H
#define TESTSUITE_PERFGEN_PERFGEN_H

#include <zstd.h>

#include "testsuite/emulator/framer.h"

enum
{
  GEN_CPUS_MAX = 256,
  /* The first sample IDs of the recording's event and of perf's dummy one.  */
  GEN_MAIN_ID = 1000,
  GEN_DUMMY_ID = 2000,
  GEN_PMU_TYPE = 8,
  /* Bits of branch_sample_type.  */
  GEN_BRANCH_ANY = 1 << 3,
  GEN_BRANCH_HW_INDEX = 1 << 17,
  GEN_MODE_KERNEL = 1,
  GEN_MODE_USER = 2,
  /* The counter's tick, in nanoseconds, and the time at which it was 0.  */
  GEN_TICK = 40,
  GEN_TIME_ZERO = 1000000
};

/* The command line's settings.  main.c describes them.  */
struct settings
{
  uint64_t pipe, zstd, big_endian, cpus, per_thread, timeless, on_exec;
  uint64_t version, ete, raw, hw_ids, sink_size, first_id, snapshot, stamps;
  uint64_t chunk, data_first, mmap_ids, page, odd;
  uint64_t spe, misses, weights, stacks;
  uint64_t config, period, periods, branch_type, no_rounds, threads, command;
  const char *regs;
};

/* Growing bytes.  */
struct bytes
{
  uint8_t *data;
  size_t size, capacity;
};

/* What the kernel has written for one CPU, and perf has not yet saved.  */
struct ring
{
  struct bytes records, aux;
  struct framer framer;
  uint64_t aux_offset; /* The buffer held this many bytes before AUX.  */
  size_t aux_reported; /* How much of AUX has its AUX record.  */
  uint32_t tid;        /* The latest to be traced.  */
  bool has_hw_id;
  FILE *out; /* With "threads", the file of its records.  */
};

struct gen
{
  struct settings set;
  /* Where and when the next record arises, and the buffer of its trace.  */
  uint32_t cpu, pid, tid, buffer;
  uint64_t time, inode;
  struct ring rings[GEN_CPUS_MAX];

  FILE *out;
  uint64_t n_written, data_start;
  ZSTD_CCtx *zstd;
  struct bytes build_ids, aux_index;
};

/* file.c.  */

/* Append SIZE bytes of DATA, or zeros if that is NULL.  */
void put_bytes (struct bytes *to, const void *data, size_t size);

/* Append a number of SIZE bytes, or N of 8 bytes, in the file's order.  */
void put_number (const struct gen *gen, struct bytes *to, size_t size,
                 uint64_t value);
void put_words (const struct gen *gen, struct bytes *to, size_t n,
                const uint64_t words[]);
#define PUT_WORDS(gen, to, ...)                                               \
  put_words (gen, to, EMU_COUNT_OF (((uint64_t[]){ __VA_ARGS__ })),           \
             (uint64_t[]){ __VA_ARGS__ })

/* Append two 32-bit numbers; or TEXT, and NULs up to a multiple of 8.  */
void put_pair (const struct gen *gen, struct bytes *to, uint32_t first,
               uint32_t second);
void put_text (struct bytes *to, const char *text);

/* Append a record with BODY, and release that.  */
void put_record (const struct gen *gen, struct bytes *to, uint32_t type,
                 uint16_t misc, struct bytes *body);

/* Return the bit that the Nth one-bit field of a 64-bit word has.  */
uint64_t bit_field (const struct gen *gen, unsigned n);

void file_begin (struct gen *gen, const char *path);

/* Save every ring, as perf does in one round.  */
void file_round (struct gen *gen);
void file_end (struct gen *gen);

/* records.c.  */

/* Return whether records have a time, or a CPU.  */
bool has_times (const struct gen *gen);
bool has_cpus (const struct gen *gen);

/* Return the ring of the current CPU's records, or of its AUX data.  */
struct ring *record_ring (struct gen *gen);
struct ring *aux_ring (struct gen *gen);

/* Append the fields from the thread on, and let time pass.  They end with the
   CPU if WITH_CPU and records have one.  */
void put_origin (struct gen *gen, struct bytes *to, bool with_cpu);

/* Have the kernel write a record with BODY, and release that.  */
void record_emit (struct gen *gen, uint32_t type, uint16_t misc,
                  struct bytes *body);
void record_comm (struct gen *gen, const char *name, bool is_exec);
void record_fork (struct gen *gen, uint32_t pid, uint32_t tid);
void record_exit (struct gen *gen);
void record_switch (struct gen *gen, uint32_t pid, uint32_t tid);

/* Map PATH.  BUILD_ID is in hexadecimal, or "-" for none.  */
void record_mmap (struct gen *gen, bool is_kernel, uint64_t start,
                  uint64_t end, uint64_t offset, const char *path,
                  const char *build_id);

/* Append the bytes that the hexadecimal TEXT stands for.  */
void put_hex (struct bytes *to, const char *text);

/* trace.c.  */

/* Append the records that describe the trace units and their clock.  */
void trace_describe (const struct gen *gen, struct bytes *to);

/* Return the trace event's config.  */
uint64_t trace_config (const struct gen *gen);

/* Start the current CPU's unit; give it SIZE BYTES to write; stop it.  */
void trace_start (struct gen *gen);
void trace_write (struct gen *gen, const uint8_t *bytes, size_t size);
void trace_stop (struct gen *gen, uint64_t flags);

/* Trace the stream in the file PATH in fragments of about SIZE bytes, each
   from a sync sequence on, and on the next CPU if IS_MOVING.  */
void trace_strobe (struct gen *gen, const char *path, size_t size,
                   bool is_moving);

/* Write the streams of two files in turns, as this CPU and OTHER_CPU.  */
void trace_mix (struct gen *gen, const char *path, const char *other_path,
                uint32_t other_cpu);

/* samples.c.  */

/* Return the sample_type of the recording's event.  */
uint64_t samples_type (const struct gen *gen);

/* Make COUNT samples or SPE records in the SIZE bytes of code at START.  Print
   "load ADDRESS LATENCY" or "miss ADDRESS" for what each measures.  */
void samples_make (struct gen *gen, uint64_t count, uint64_t start,
                   uint64_t size);

/* Append what comes before the DEPTH entries of a branch stack.  */
void put_stack_header (const struct gen *gen, struct bytes *to,
                       uint64_t depth);

/* Append an SPE packet, whose HEADER gives the size of its PAYLOAD.  */
void spe_put_packet (struct bytes *to, uint8_t header, uint64_t payload);

/* Begin the SPE RECORD of the operation at ADDRESS; or end it, write it to the
   buffer and release it.  */
void spe_begin_record (const struct gen *gen, struct bytes *record,
                       uint64_t address);
void spe_end_record (struct gen *gen, struct bytes *record);

/* replay.c.  */

/* Record a sample, or an SPE record, for each line of the file PATH.  */
void replay_samples (struct gen *gen, const char *path);

#endif
