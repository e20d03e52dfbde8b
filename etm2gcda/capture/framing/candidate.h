/* Unwrap some bytes in one way, and measure how orderly the streams are.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_CANDIDATE_H
#define ETM2GCDA_CAPTURE_FRAMING_CANDIDATE_H

#include "etm2gcda/capture/framing/unwrapper.h"
#include "etm2gcda/capture/syncs.h"

/* What one way of unwrapping yields.  */
struct candidate
{
  struct wrapping wrapping;
  struct sync_census syncs; /* The syncs of all its streams.  */
  /* The PC samples in those of its streams that are well-formed ITM.  */
  size_t n_samples;
  /* The unwrapper's counts of the same names.  */
  uint64_t n_faults, n_full_syncs;
  uint64_t n_shifts; /* How often its frames were realigned.  */
  unsigned n_ids;    /* The number of its streams.  */
  /* How many of the streams have a sync that syncs_sure counts.  */
  unsigned n_synced_ids;
  size_t n_opening_ids; /* How many of its frames open with an ID.  */
  bool opens_with_id;   /* The first byte is an ID.  */
  /* The size of the streams under an ideal code for single bytes.  A wrong
     phase scrambles low bits and mixes in flags, which raises it.  */
  double bits;
};

/* The bytes of each trace ID.  All zeros is no bytes.  */
struct id_streams
{
  VEC (uint8_t) of[N_TRACE_IDS];
};

void id_streams_fini (struct id_streams *streams);

/* A function like unwrapper_new.  */
typedef struct unwrapper *unwrapper_maker (struct wrapping wrapping,
                                           struct frame_receiver receiver);

/* Unwrap the SIZE bytes at HEAD as WRAPPING, with an unwrapper from MAKE, and
   add them to STREAMS.  Return a candidate that has only the wrapping and the
   unwrapper's counts.  */
struct candidate candidate_unwrap (unwrapper_maker *make,
                                   struct wrapping wrapping,
                                   const uint8_t *head, size_t size,
                                   struct id_streams *streams);

/* Return what the SIZE bytes at HEAD yield as WRAPPING, with an unwrapper from
   MAKE.  */
struct candidate candidate_try (unwrapper_maker *make,
                                struct wrapping wrapping, const uint8_t *head,
                                size_t size);

/* These masks have bit N set to stand for the phase N.  */
enum
{
  EVEN_PHASES = 0x5555,
  ODD_PHASES = 0xaaaa,
  ALL_PHASES = EVEN_PHASES | ODD_PHASES
};

/* Return the likeliest candidate of KIND for the SIZE bytes at HEAD, among the
   PHASES of a mask that is not empty.  */
struct candidate candidate_best_phase (enum wrapping_kind kind,
                                       unsigned phases, const uint8_t *head,
                                       size_t size);

/* Return how many of the SIZE BYTES, from offset 0 in steps of two, would be
   IDs that no source can have.  The byte ff, which syncs have, is left out. */
size_t candidate_count_reserved (const uint8_t *bytes, size_t size);

#endif
