/* Read perf.data, as Linux perf and Android's simpleperf write it.

   Trace and samples wait until the records that explain them have been read.
   perf empties its buffers in rounds, so that by the end of one round it has
   written every record that is no later than any of the round before.  When
   much is waiting we deliver up to that point, and else at the end.  */

#include "config.h"

#include "etm2gcda/capture/perf/perf.h"

#include <inttypes.h>

#include "etm2gcda/capture/perf/aux-data.h"
#include "etm2gcda/capture/perf/folder.h"
#include "etm2gcda/capture/perf/samples.h"
#include "gcov-io/support/phrase.h"

enum
{
  WAITING_BYTES_MAX = 8 << 20,
  WAITING_RECORDS_MAX = 1 << 16,
  /* In a file without rounds, one is taken to end after this many bytes of
     samples.  That is 16 times the buffer that perf gives a CPU by default. */
  IMPLIED_ROUND_BYTES = 8 << 20
};

struct perf_reader
{
  struct capture *capture;
  struct perf_header header;
  struct perf_records records;
  struct perf_units units;
  struct perf_tasks tasks;
  struct perf_views views;
  struct perf_streams streams;
  struct perf_aux aux;
  struct perf_samples samples;

  /* The latest time, and the number of records, so far.  */
  struct perf_time now;
  struct perf_time round_ends[2]; /* NOW at the last two ends; latest first. */
  /* The file marks its rounds, or is out of order, so that none is implied. */
  bool needs_marked_rounds;
  uint64_t round_bytes; /* The size of the samples of this implied round.  */
  uint64_t n_lost;
};

bool
perf_detect (const uint8_t *head, size_t size)
{
  return size >= 8
         && (memcmp (head, "PERFILE2", 8) == 0
             || memcmp (head, "2ELIFREP", 8) == 0);
}

/* Deliver the samples up to HORIZON, and the AUX data that came before record
   number SERIAL.  */
static bool
deliver (struct perf_reader *reader, struct perf_time horizon, uint64_t serial,
         struct diag *diag)
{
  if (reader->header.events.use_clockid && reader->tasks.n_flushes == 0)
    reader->views.clock = (struct perf_clock){ 0 };
  if (!perf_tasks_flush (&reader->tasks, horizon, diag))
    return false;
  perf_samples_deliver (&reader->samples, &reader->views,
                        reader->capture->sink);
  return perf_aux_deliver (&reader->aux, serial, diag);
}

/* A chunk's AUX records may come in the round after it, and the other records
   of their time in the round after that.  */
static bool
end_round (struct perf_reader *reader, struct diag *diag)
{
  struct perf_time horizon
      = { reader->round_ends[0].time, reader->now.serial };
  uint64_t serial = reader->round_ends[1].serial;
  reader->round_ends[1] = reader->round_ends[0];
  reader->round_ends[0] = reader->now;
  size_t n_waiting = reader->tasks.queue.n + reader->aux.chunks.n;
  uint64_t held
      = reader->aux.store.held + perf_samples_held (&reader->samples);
  return serial == 0
         || (held < WAITING_BYTES_MAX && n_waiting < WAITING_RECORDS_MAX)
         || deliver (reader, horizon, serial, diag);
}

/* simpleperf and "perf inject" write samples in order of time, and mark no
   rounds.  So that those do not all wait for the end, note a sample of SIZE
   bytes at WHEN, and end a round now and then.  */
static bool
imply_round (struct perf_reader *reader, size_t size, struct perf_time when,
             struct diag *diag)
{
  reader->needs_marked_rounds
      |= reader->aux.n_bytes || when.time < reader->round_ends[1].time;
  reader->round_bytes += size;
  if (reader->needs_marked_rounds || reader->round_bytes < IMPLIED_ROUND_BYTES)
    return true;
  reader->round_bytes = 0;
  return end_round (reader, diag);
}

/* End a round at the file's own mark.  */
static bool
mark_round (struct perf_reader *reader, struct diag *diag)
{
  /* The rounds that were implied so far were parts of this one.  */
  if (!reader->needs_marked_rounds)
    memset (reader->round_ends, 0, sizeof reader->round_ends);
  reader->needs_marked_rounds = true;
  return end_round (reader, diag);
}

static bool
read_lost (struct perf_reader *reader, struct cursor body, struct diag *diag)
{
  uint64_t count;
  if (!cursor_skip (&body, sizeof (uint64_t), diag)
      || !cursor_u64 (&body, &count, diag))
    return false;
  reader->n_lost += count;
  return true;
}

static bool
take_kernel_record (struct perf_reader *reader, struct perf_record *record,
                    struct diag *diag)
{
  struct perf_events *events = &reader->header.events;
  struct perf_origin origin = { PERF_NONE, PERF_NONE, PERF_NONE, reader->now };
  struct perf_sample sample;
  if (!(record->type == RECORD_SAMPLE
            ? perf_events_sample (events, record->body, &origin, &sample, diag)
            : perf_events_origin (events, &record->body, &origin, diag)))
    return false;
  /* 0 is the time of the records that describe what was there before.  */
  if (origin.when.time == UINT64_MAX
      || (origin.when.time == 0 && record->type == RECORD_AUX))
    origin.when = reader->now;
  reader->now.time = MAX (reader->now.time, origin.when.time);

  switch (record->type)
    {
    case RECORD_SAMPLE:
      perf_samples_add (&reader->samples, &sample, &origin, record->misc);
      return imply_round (reader, record->body.size, origin.when, diag);
    case RECORD_LOST:
      return read_lost (reader, record->body, diag);
    case RECORD_AUX_OUTPUT_HW_ID:
      return perf_units_read_id (&reader->units, record->body, origin.cpu,
                                 diag);
    case RECORD_SWITCH:
    case RECORD_SWITCH_CPU_WIDE:
      /* A sample names its own thread.  */
      if (reader->units.kind == AUX_NONE)
        return true;
      break;
    case RECORD_AUX:
      if (!perf_aux_read_extent (&reader->aux, record->body, &origin, diag))
        return false;
      break;
    default:
      break;
    }
  return perf_tasks_read (&reader->tasks, record, &origin, diag);
}

static bool
read_units (struct perf_reader *reader, struct cursor body, struct diag *diag)
{
  if (!perf_units_read (&reader->units, body, diag))
    return false;
  reader->header.events.on_arm |= reader->units.kind != AUX_OTHER;
  return true;
}

/* Pass over the description of tracepoints that follows BODY.  */
static bool
skip_tracing_data (struct input *in, struct cursor body, struct diag *diag)
{
  uint32_t size;
  return cursor_u32 (&body, &size, diag)
         && input_seek (in, in->offset + size, diag);
}

static bool
take_record (struct perf_reader *reader, struct perf_record *record,
             struct diag *diag)
{
  if (record->type < RECORD_ATTR)
    return take_kernel_record (reader, record, diag);
  switch (record->type)
    {
    case RECORD_FINISHED_ROUND:
      return mark_round (reader, diag);
    case RECORD_AUXTRACE_INFO:
      return read_units (reader, record->body, diag);
    case RECORD_AUXTRACE:
      return perf_aux_read_chunk (&reader->aux, record->body, reader->now,
                                  diag);
    case RECORD_TIME_CONV:
      /* Decoders may be using the clock once anything has been delivered.  */
      return reader->tasks.n_flushes
             || perf_clock_read (&reader->views.clock, record->body, diag);
    case RECORD_TRACING_DATA:
      return skip_tracing_data (reader->records.in, record->body, diag);
    default:
      return perf_header_take (&reader->header, record, diag);
    }
}

/* Fail, and say why, if the recording has nothing for us.  */
static bool
check_contents (const struct perf_reader *reader, struct diag *diag)
{
  enum aux_kind kind = reader->units.kind;
  bool is_ours = kind == AUX_CORESIGHT || kind == AUX_SPE;
  if (reader->samples.n_placed || (is_ours && reader->aux.n_bytes))
    return true;
  if (is_ours && reader->aux.n_extents)
    return diag_error (diag,
                       "no AUX data: %" PRIu64 " AUX records announce trace "
                       "that is not in the file; record again",
                       reader->aux.n_extents);
  if (is_ours)
    return diag_error (diag, "no AUX data: nothing was traced; check the "
                             "sink and the address filters, and record again");
  if (kind == AUX_OTHER || reader->aux.n_bytes)
    return diag_error (diag, "its AUX data is not described as CoreSight "
                             "trace or Arm SPE, which are all that is read");
  if (reader->header.has_thread_files && reader->samples.n_records == 0)
    return diag_error (diag,
                       "its samples are in other files, as \"perf record "
                       "--threads\" writes them; give the whole folder");
  return diag_error (diag,
                     "no AUX data, and %s; record with -e cs_etm//, "
                     "-e arm_spe//, -b or -e cycles, and for long enough",
                     reader->samples.n_records ? "no sample has an address"
                                               : "no sample");
}

static void
report_cut (struct perf_reader *reader, const struct perf_records *records,
            struct diag *diag)
{
  reader->capture->report.gaps += records->is_cut;
  if (records->is_cut)
    diag_warn (diag,
               "offset 0x%" PRIx64 ": the file is cut; what comes before is "
               "used",
               records->in->offset);
}

static void
report_losses (struct perf_reader *reader, struct diag *diag)
{
  report_cut (reader, &reader->records, diag);
  reader->capture->report.gaps += reader->aux.n_extents_without_data;
  if (reader->aux.n_extents_without_data)
    diag_warn (diag, "the data of %" PRIu64 " AUX records is not in the file",
               reader->aux.n_extents_without_data);
  if (reader->aux.n_collisions)
    diag_note (diag,
               "SPE dropped samples during %s, because it was still following "
               "the sample before; slow code has too few, so record with a "
               "longer period (-c)",
               counted (reader->aux.n_collisions, "AUX record").text);
  if (reader->n_lost)
    diag_warn (diag,
               "the kernel lost %" PRIu64 " records, so samples and mappings "
               "may be missing; record with a larger -m",
               reader->n_lost);
}

/* Which of a file's records to take.  */
enum pass
{
  PASS_ALL,
  PASS_ALL_BUT_SAMPLES,
  PASS_SAMPLES
};

/* Take those of RECORDS that PASS is for.  */
static bool
take_records (struct perf_reader *reader, struct perf_records *records,
              enum pass pass, struct diag *diag)
{
  for (struct perf_record record;; reader->now.serial++)
    {
      if (!perf_records_next (records, &record, diag))
        return false;
      if (record.type == 0)
        return true;
      /* The file of one thread has the kernel's records alone.  */
      if (pass != PASS_ALL
          && (record.type >= RECORD_ATTR
              || (record.type == RECORD_SAMPLE) != (pass == PASS_SAMPLES)))
        continue;
      if (!take_record (reader, &record, diag))
        return false;
      if (pass == PASS_SAMPLES)
        perf_samples_deliver (&reader->samples, &reader->views,
                              reader->capture->sink);
    }
}

static bool
read_thread_file (struct perf_reader *reader, const char *path, enum pass pass,
                  struct diag *diag)
{
  struct input in;
  const char *former = diag_set_file (diag, path);
  bool ok = input_init (&in, path, diag);
  if (ok)
    {
      struct perf_records records = {
        .in = &in, .end = UINT64_MAX, .big_endian = reader->records.big_endian
      };
      ok = take_records (reader, &records, pass, diag);
      if (ok && pass == PASS_SAMPLES)
        {
          reader->capture->report.bytes_read += in.offset;
          report_cut (reader, &records, diag);
        }
      perf_records_fini (&records);
      input_fini (&in);
    }
  diag_set_file (diag, former);
  return ok;
}

/* Make PASS over the files "data.0", "data.1"... beside the one at PATH.  */
static bool
read_thread_files (struct perf_reader *reader, const char *path,
                   enum pass pass, struct diag *diag)
{
  for (unsigned number = 0;; number++)
    {
      char *name = xasprintf ("data.%u", number);
      char *sibling = perf_folder_sibling (path, name);
      bool is_last = !sibling;
      bool ok = is_last || read_thread_file (reader, sibling, pass, diag);
      free (sibling);
      free (name);
      if (!ok || is_last)
        return ok;
    }
}

/* Read the rest of what "perf record --threads" wrote, given the PATH of its
   first file.  The files have no rounds in common, so the records that explain
   the samples are read from all of them first.  */
static bool
read_threads (struct perf_reader *reader, const char *path, struct diag *diag)
{
  reader->needs_marked_rounds = true;
  return read_thread_files (reader, path, PASS_ALL_BUT_SAMPLES, diag)
         && deliver (reader, PERF_TIME_LAST, UINT64_MAX, diag)
         && read_thread_files (reader, path, PASS_SAMPLES, diag);
}

static bool
read_records (struct perf_reader *reader, struct input *in, const char *path,
              struct diag *diag)
{
  reader->now.serial = 1;
  if (!perf_header_read (&reader->header, in, &reader->records, diag)
      || !take_records (reader, &reader->records, PASS_ALL, diag))
    return false;
  bool ok = reader->header.has_thread_files
                ? read_threads (reader, path, diag)
                : deliver (reader, PERF_TIME_LAST, UINT64_MAX, diag);
  report_losses (reader, diag);
  return ok && check_contents (reader, diag)
         && perf_streams_finish (&reader->streams, diag);
}

/* Move *TEXT to *FIELD, unless that has a value.  */
static void
hand_over (char **field, char **text)
{
  if (*field || !*text || !**text)
    return;
  *field = *text;
  *text = NULL;
}

static void
reader_fini (struct perf_reader *reader)
{
  struct capture_report *report = &reader->capture->report;
  hand_over (&report->host_cpu, &reader->header.cpu_name);
  hand_over (&report->host_cpu, &reader->header.cpu_id);
  hand_over (&report->host_cpu, &reader->header.arch);
  hand_over (&report->hostname, &reader->header.hostname);
  hand_over (&report->kernel_version, &reader->header.release);

  perf_samples_fini (&reader->samples);
  perf_aux_fini (&reader->aux);
  perf_streams_fini (&reader->streams);
  perf_views_fini (&reader->views);
  perf_tasks_fini (&reader->tasks);
  perf_units_fini (&reader->units);
  perf_records_fini (&reader->records);
  perf_header_fini (&reader->header);
}

/* Set *SOURCE to IN, or to *COPY if IN is a pipe whose build IDs come only
   after its records.  */
static bool
choose_source (struct input *in, struct input *copy, struct input **source,
               struct diag *diag)
{
  const uint8_t *head;
  size_t size;
  *source = in;
  if (!input_peek (in, 2 * sizeof (uint64_t), &head, &size, diag))
    return false;
  if (!perf_detect (head, size))
    return diag_error (diag, "not a perf.data file");
  if (in->seekable || perf_header_is_pipe (head, size))
    return true;
  *source = copy;
  return perf_store_copy (in, copy, diag);
}

bool
perf_read (struct capture *capture, struct input *in, struct diag *diag)
{
  struct input copy = { .fd = -1 }, *source;
  const char *former = diag_set_file (diag, in->path);
  bool ok = choose_source (in, &copy, &source, diag);
  struct perf_reader reader = { .capture = capture };
  perf_tasks_init (&reader.tasks, capture, &reader.header);
  reader.tasks.kernel.kcore_path
      = perf_folder_sibling (in->path, "kcore_dir/kcore");
  perf_views_init (&reader.views, &reader.tasks);
  perf_streams_init (&reader.streams, capture, in->path, &reader.units,
                     &reader.views);
  perf_aux_init (&reader.aux, &reader.streams, &reader.records, source);
  ok = ok && read_records (&reader, source, in->path, diag);

  /* The first error is the one to show.  */
  struct diag later = { .file = diag->file };
  ok = capture->sink->finish (capture->sink, ok ? diag : &later) && ok
       && perf_tasks_report (&reader.tasks, diag);
  if (ok)
    perf_views_report (&reader.views, diag);
  capture->report.bytes_read
      += source->seekable ? source->size : source->offset;
  reader_fini (&reader);
  input_fini (&copy);
  diag_set_file (diag, former);
  return ok;
}
