/* A job: a hundred kilobytes or so of one stream, for one thread.

   What a job inherits from the one before is rarely needed and rarely changes,
   so a job starts from a guess.  If the guess turns out to have mattered and
   to be wrong, the job is undone and run again.  The counts are therefore the
   same however many threads there are.  */

#ifndef ETM2GCDA_DECODE_FAST_JOB_H
#define ETM2GCDA_DECODE_FAST_JOB_H

#include "etm2gcda/decode/fast/walk.h"

enum
{
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  JOB_SIZE = 1 << 10 /* So that short inputs are cut too.  */
#else
  JOB_SIZE = 128 << 10 /* With its tables, it fits the second-level cache.  */
#endif
};

/* The part of a fragment that lies in a job, up to the next part.  */
struct job_part
{
  size_t start;
  const struct memory_view *view;
  bool starts_fragment;
};

/* What a stream hands from each of its jobs to the next.  */
struct job_handover
{
  struct walk_state state;
  size_t overshoot; /* How far the last packet reached into the next job.  */
};

struct job
{
  /* SIZE bytes, and PACKET_MAX of padding.  Those from OWN_SIZE on are the
     next job's, and only serve to end the last segment or packet.  */
  uint8_t *bytes;
  size_t size, own_size, capacity;
  uint64_t stream_offset;
  VEC (struct job_part) parts;
  struct dialect dialect;
  const struct patching *patching;
  void *owner; /* This is for the engine's own use.  */

  struct job_handover before, after; /* What it inherits, and hands on.  */
  bool is_guessed; /* BEFORE is a guess, with an empty return stack.  */
  /* The statistics and the first retraction of this job alone.  */
  struct stream_profile report;
  struct blamed blamed; /* The first images that its segments contradict.  */
  struct config_score score; /* Only a run with a DELTA of 0 fills this in.  */
};

/* What one thread keeps from job to job.  */
struct job_tools
{
  struct tables tables;
  struct batch *batch; /* If this is NULL, packets are taken one at a time.  */
};

/* Walk JOB from its BEFORE with TOOLS, adding DELTA to what it executes.
   Fill in its AFTER and its REPORT.  */
void job_run (struct job *job, struct job_tools *tools, int delta);

/* A trial of some of a job's stretches.  A stretch is the trace after a sync
   sequence, or after the start of a part, up to the next.  */
struct job_trial
{
  size_t start, end; /* It takes those that start between these offsets.  */

  /* The bytes of each segment, up to its contradiction if it has one.  */
  uint64_t bytes_followed;
  bool has_failed;      /* A segment contradicts an image.  */
  size_t first_failure; /* The offset of the first such segment's stretch.  */
  struct trail trail;   /* What led up to that contradiction.  */
};

/* Act as job_run with a DELTA of 0, for what *TRIAL asks, and complete it.  */
void job_try (struct job *job, struct job_tools *tools,
              struct job_trial *trial);

/* JOB has run.  Take back its counts, and run it again with DIALECT and
   PATCHING, from BEFORE.  */
void job_run_again (struct job *job, struct job_tools *tools,
                    const struct dialect *dialect,
                    const struct patching *patching,
                    const struct job_handover *before);

/* JOB has run, but its stream has DIALECT and PATCHING, and *TRUTH is what it
   really inherits.  Run it again if it had guessed otherwise and that matters,
   and set *TRUTH to what it hands on.  */
void job_confirm (struct job *job, struct job_tools *tools,
                  const struct dialect *dialect,
                  const struct patching *patching, struct job_handover *truth);

#endif
