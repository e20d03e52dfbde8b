/* The fuzz targets whose input is one stream, with the code that it is of.

   An input is the words of enum header_word, little-endian, then the code,
   then the stream.  So it needs no ELF file, and the code is mutated too.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/decode/engines.h"
#include "etm2gcda/decode/fast/job.h"
#include "gcov-io/support/cursor.h"
#include "testsuite/fuzz/targets.h"

enum header_word
{
  WORD_FLAGS,
  WORD_TRCCONFIGR, /* For ETMv3 and PTM, this is ETMCR.  */
  WORD_TRCIDR0,    /* For those, this is ETMIDR.  */
  WORD_TRCIDR1,    /* For those, this is ETMCCER.  */
  WORD_TRCIDR2,
  WORD_CODE_ADDRESS,
  WORD_CODE_SIZE,
  N_HEADER_WORDS
};

enum
{
  FLAG_CORTEX_M = 1,
  FLAG_ETE = 2,
  FLAG_REGS_ARE_GUESSED = 4,
  FLAG_ETMV3 = 8,
  FLAG_PTM = 16,
  FLAG_SPECULATES = 32,
  FLAG_TWO_IMAGES = 64, /* The second half of the code is another image.  */
  FLAG_NO_RETRACT = 128,
  /* Enough for three of the fast engine's jobs.  */
  REPEATED_SIZE = 5 * JOB_SIZE / 2,
  SHORTEST_REPEATED = 64,
  ODD_PIECE = 37,
  FLUSH_OFFSET = 5 * ODD_PIECE
};

struct subject
{
  struct stream_info info;
  struct image image, other;
  struct address_space space;
  const uint8_t *stream;
  size_t size, n_times;
};

/* Set up *SUBJECT, which must not move, from the SIZE bytes of DATA.  */
static bool
subject_init (struct subject *subject, const uint8_t *data, size_t size)
{
  struct diag diag = { 0 };
  struct cursor in = cursor_over (data, size, 0);
  uint32_t words[N_HEADER_WORDS];
  const uint8_t *code;
  for (size_t i = 0; i < N_HEADER_WORDS; i++)
    if (!cursor_u32 (&in, &words[i], &diag))
      return false;
  if (!words[WORD_CODE_SIZE]
      || !cursor_bytes (&in, words[WORD_CODE_SIZE], &code, &diag))
    return false;

  uint32_t flags = words[WORD_FLAGS];
  *subject = (struct subject){
    .info = { .input = "input",
              .name = "stream",
              .trace_id = -1,
              .cpu = -1,
              .no_retract = flags & FLAG_NO_RETRACT },
    .image
    = { .kind = IMAGE_FLAT, .path = xstrdup ("code"), .id.code_hash = 1 },
    .stream = data + in.position,
    .size = cursor_left (&in),
    .n_times = 1
  };
  subject->info.unit = (struct trace_unit){
    .protocol = flags & FLAG_ETMV3 ? PROTOCOL_ETMV3
                : flags & FLAG_PTM ? PROTOCOL_PTM
                : flags & FLAG_ETE ? PROTOCOL_ETE
                                   : PROTOCOL_ETMV4,
    .core_profile = flags & FLAG_CORTEX_M ? CORE_M : CORE_A,
    .arch = 8,
    .regs = { [REG_TRCCONFIGR] = words[WORD_TRCCONFIGR],
              [REG_TRCIDR0] = words[WORD_TRCIDR0],
              [REG_TRCIDR1] = words[WORD_TRCIDR1],
              [REG_TRCIDR2] = words[WORD_TRCIDR2],
              [REG_TRCIDR8] = !!(flags & FLAG_SPECULATES),
              [REG_ETMCR] = words[WORD_TRCCONFIGR],
              [REG_ETMIDR] = words[WORD_TRCIDR0],
              [REG_ETMCCER] = words[WORD_TRCIDR1] },
    .stated_regs = flags & FLAG_REGS_ARE_GUESSED ? 0 : (1U << N_TRACE_REGS) - 1
  };

  /* A copy, so that the sanitizer sees a read past its end.  */
  subject->image.patched
      = memcpy (xmalloc (words[WORD_CODE_SIZE]), code, words[WORD_CODE_SIZE]);
  VEC_PUSH (&subject->image.segments,
            (struct image_segment){ .link_addr = words[WORD_CODE_ADDRESS],
                                    .size = words[WORD_CODE_SIZE],
                                    .bytes = subject->image.patched,
                                    .executable = true });
  address_space_map_image (&subject->space, &subject->image, 0);
  if (flags & FLAG_TWO_IMAGES)
    {
      struct mapping half = subject->space.mappings.items[0];
      subject->other = subject->image;
      subject->other.id.code_hash++;
      half.load_start += words[WORD_CODE_SIZE] / 8 * 4;
      half.image = &subject->other;
      address_space_map (&subject->space, half);
    }
  return true;
}

static void
subject_fini (struct subject *subject)
{
  address_space_fini (&subject->space);
  VEC_FINI (&subject->image.segments);
  free (subject->image.patched);
  free (subject->image.path);
}

/* Give SUBJECT's stream to SINK in pieces of PIECE_SIZE, and destroy SINK.  */
static void
decode (const struct subject *subject, struct trace_sink *sink,
        size_t piece_size)
{
  struct diag diag = { 0 };
  struct memory_view view = { .space = &subject->space };
  struct trace_stream *stream = sink->open (sink, &subject->info, &diag);
  bool ok = stream && stream->begin (stream, &view, &diag);
  for (size_t round = 0; round < subject->n_times; round++)
    for (size_t i = 0; ok && i < subject->size; i += piece_size)
      ok = stream->write (stream, subject->stream + i,
                          MIN (piece_size, subject->size - i), &diag)
           && (i != FLUSH_OFFSET || round || !sink->flush
               || sink->flush (sink, &diag));
  sink->finish (sink, &diag);
  sink->destroy (sink);
}

/* Return a number that stands for all the counts in the sealed PART.  */
static uint64_t
digest (const struct image_profile *part)
{
  const uint64_t prime = 0x100000001b3U;
  uint64_t sum = part->instructions, all_counts = part->instructions;
  for (size_t i = 0; i < part->ranges.n; i++)
    {
      const struct profile_range *range = &part->ranges.items[i];
      sum = ((sum * prime + range->start) * prime + range->end) * prime
            + range->count;
      all_counts |= range->count;
    }
  for (size_t i = 0; i < part->branches.n; i++)
    {
      const struct profile_branch *branch = &part->branches.items[i];
      sum = ((sum * prime + branch->from) * prime + branch->to) * prime
            + branch->count;
      all_counts |= branch->count;
    }
  for (size_t i = 0; i < part->failed_conditions.n; i++)
    {
      const struct pair_entry *failure = &part->failed_conditions.entries[i];
      sum = (sum * prime + failure->first) * prime + failure->value;
      all_counts |= failure->value;
    }
  fuzz_require (all_counts <= INT64_MAX,
                "no more is retracted than was counted");
  for (size_t i = 0; i < part->samples.n; i++)
    sum = (sum * prime + part->samples.entries[i].first) * prime
          + part->samples.entries[i].value;
  return sum;
}

/* Decode SUBJECT whole on one thread, and in pieces on two, and release it.
   Return whether anything was counted.  */
static bool
decode_two_ways (struct subject *subject)
{
  uint64_t digests[2];
  for (unsigned way = 0; way < 2; way++)
    {
      struct profile profile = { 0 };
      unsigned n_threads = subject->n_times > 1 ? 1 + way : 1;
      decode (subject,
              subject->info.unit.protocol == PROTOCOL_SPE
                  ? spe_engine_new (&profile)
                  : fast_engine_new (&profile, n_threads),
              way ? ODD_PIECE : subject->size);
      profile_seal (&profile);
      digests[way] = 0;
      for (size_t i = 0; i < profile.images.n; i++)
        digests[way] += digest (profile.images.items[i]);
      profile_fini (&profile);
    }
  fuzz_require (digests[0] == digests[1],
                "counts depend on neither pieces, flushes nor threads");
  subject_fini (subject);
  return digests[0] != 0;
}

/* Give the fast engine the stream, repeated to at least LEAST_SIZE bytes.  */
static bool
decode_fast (const uint8_t *data, size_t size, size_t least_size)
{
  struct subject subject;
  if (!subject_init (&subject, data, size))
    return false;
  if (subject.size >= SHORTEST_REPEATED)
    subject.n_times += least_size / subject.size;
  if (fast_engine_accepts (&subject.info.unit))
    return decode_two_ways (&subject);
  subject_fini (&subject);
  return false;
}

FUZZ_TARGET (fast) { return decode_fast (data, size, 0); }

/* The same, with seeds of ETMv3 and PTM, cut into jobs.  */
FUZZ_TARGET (etm3) { return decode_fast (data, size, REPEATED_SIZE); }

/* The cutting of a stream into jobs, and their threads.  */
FUZZ_TARGET (jobs) { return decode_fast (data, size, REPEATED_SIZE); }

FUZZ_TARGET (spe)
{
  struct subject subject;
  if (!subject_init (&subject, data, size))
    return false;
  subject.info.unit.protocol = PROTOCOL_SPE;
  return decode_two_ways (&subject);
}
