/* The vector code finds in random bytes the packets that the plain parsers do,
   for every dialect.  other-hosts.sh runs this under QEMU as well.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/decode/fast/etm3/packet.h"
#include "etm2gcda/decode/fast/etm3/survey.h"
#include "etm2gcda/decode/fast/etm4/packet.h"
#include "etm2gcda/decode/fast/etm4/survey.h"
#include "etm2gcda/decode/fast/sync-search.h"
#include "testsuite/lib/check.h"

enum
{
  N_STREAMS = 200,
  TRANSACTION = 0x0a, /* No batch takes this header of ETE, or the next. */
  STREAM_SIZE = 700
};

/* What a plain parser says of a packet.  */
struct parsed
{
  unsigned size;
  bool is_common; /* A batch may hold it.  */
  bool is_address, is_timestamp;
  struct atoms atoms;
  uint64_t addr, time;
};

static struct parsed
parse_etm4 (const uint8_t *bytes, const struct dialect *dialect,
            const struct walk_state *state)
{
  struct etm4_packet packet;
  etm4_packet_parse (&packet, bytes, dialect);
  struct parsed parsed = { .size = packet.size,
                           .is_address = packet.type == PACKET_ADDRESS,
                           .is_timestamp = packet.type == PACKET_TIMESTAMP };
  if (packet.type == PACKET_ATOMS)
    parsed.atoms = packet.atoms;
  parsed.is_common = !packet.has_context
                     && (parsed.is_address || parsed.is_timestamp
                         || parsed.atoms.count || packet.type == PACKET_OTHER);
  parsed.addr = (state->history[packet.base] & ~packet.mask) | packet.value;
  parsed.time = (state->timestamp & ~packet.mask) | packet.value;
  return parsed;
}

static struct parsed
parse_etm3 (const uint8_t *bytes, const struct dialect *dialect,
            const struct walk_state *state)
{
  struct etm3_packet packet;
  etm3_packet_parse (&packet, bytes, dialect);
  struct parsed parsed = { .size = packet.size,
                           .is_address = packet.type == ETM3_BRANCH,
                           .is_timestamp = packet.type == ETM3_TIMESTAMP,
                           .atoms = packet.atoms };
  if (parsed.is_address && dialect->protocol == PROTOCOL_PTM)
    parsed.atoms = (struct atoms){ 1, 1 };
  parsed.is_common = parsed.is_address
                         ? !packet.has_mode && !packet.exception
                               && packet.address.isa != ETM3_JAZELLE
                         : parsed.is_timestamp || packet.type == ETM3_ATOMS
                               || packet.type == ETM3_OTHER
                               || packet.type == ETM3_EXCEPTION_RETURN;
  if (parsed.is_address && parsed.is_common)
    parsed.addr = etm3_expand_address (packet.address, state->history[0]);
  parsed.time = (state->timestamp & ~packet.time_mask) | packet.time;
  return parsed;
}

static struct parsed
parse (const uint8_t *bytes, const struct dialect *dialect,
       const struct walk_state *state)
{
  return (dialect->protocol == PROTOCOL_ETMV4 ? parse_etm4 : parse_etm3) (
      bytes, dialect, state);
}

/* Fill BYTES with random packets, of which few are not common.  */
static void
make_stream (uint8_t *bytes, const struct dialect *dialect, uint64_t *seed)
{
  const struct walk_state state = { .is_64_bit = true };
  for (size_t at = 0; at < STREAM_SIZE;)
    {
      for (size_t i = 0; i < BATCH_PACKET_MAX; i += sizeof (uint64_t))
        {
          uint64_t word = random_next (seed);
          memcpy (bytes + at + i, &word, sizeof word);
        }
      /* Most kinds of aside have a low header.  */
      if (bytes[at + BATCH_PACKET_MAX - 1] % 4 == 0)
        bytes[at] %= 16;
      struct parsed packet = parse (bytes + at, dialect, &state);
      bool is_rare = packet.size > 5 || (bytes[at] & 0xfe) == TRANSACTION;
      if ((packet.is_common && !is_rare) || random_next (seed) % 256 == 0)
        at += packet.size;
    }
}

/* Return whether BATCH, which started in STATE, has what the parser finds.  */
static bool
is_right (const struct batch *batch, const struct dialect *dialect,
          struct walk_state state)
{
  size_t at = 0, n_codes = 0, n_addrs = 0;
  for (struct parsed packet; at < batch->size; at += packet.size)
    {
      packet = parse (batch->bytes + at, dialect, &state);
      const struct batch_word *word = &batch->words[at / BATCH_WORD_BITS];
      if (!packet.is_common
          || (word->timestamps >> at % BATCH_WORD_BITS & 1)
                 != packet.is_timestamp)
        return false;
      if (packet.atoms.count)
        {
          struct atoms atoms
              = atoms_of_code (dialect->atom_format, batch->codes[n_codes++]);
          if (atoms.count != packet.atoms.count
              || atoms.bits != packet.atoms.bits)
            return false;
        }
      if (!packet.is_address)
        continue;
      if (batch->addrs[HISTORY_SIZE + n_addrs] != packet.addr
          || batch->ends[n_addrs++] != n_codes)
        return false;
      memmove (state.history + 1, state.history, 2 * sizeof *state.history);
      state.history[0] = packet.addr;
    }
  return at == batch->size && at <= batch->limit && n_codes == batch->n_codes
         && n_addrs == batch->n_addrs;
}

/* Return whether BATCH's timestamps, up to one that goes back, give the time
   that the parser does.  */
static bool
keeps_time (struct batch *batch, const struct dialect *dialect)
{
  uint64_t time = 0;
  while (!batch_take_timestamps (batch, &time, UINT64_MAX))
    continue;
  struct walk_state state = { 0 };
  struct parsed packet;
  for (size_t at = 0; at < batch->size; at += packet.size)
    if ((packet = parse (batch->bytes + at, dialect, &state)).is_timestamp)
      state.timestamp = packet.time;
  return time == state.timestamp;
}

static struct dialect
random_dialect (enum trace_protocol protocol, uint64_t *seed)
{
  bool is_timed = random_below (seed, 2), is_ptm = protocol == PROTOCOL_PTM;
  return (struct dialect){ .protocol = protocol,
                           .atom_format = protocol == PROTOCOL_ETMV4
                                              ? ATOMS_ETMV4
                                          : is_ptm   ? ATOMS_PTM
                                          : is_timed ? ATOMS_ETMV3_TIMED
                                                     : ATOMS_ETMV3,
                           .is_m_profile = random_below (seed, 2),
                           .revises_atoms = random_below (seed, 2),
                           .cycles_have_commit = random_below (seed, 2),
                           .is_cycle_accurate = is_timed,
                           .alternative_branches
                           = is_ptm || random_below (seed, 2),
                           .long_timestamps = random_below (seed, 2) };
}

static void
try_protocol (const char *name, enum trace_protocol protocol,
              struct batch *batch)
{
  bool ok = true, is_v4 = protocol == PROTOCOL_ETMV4;
  size_t total = 0;
  for (uint64_t n = 0, seed = 1; ok && n < N_STREAMS; n++)
    {
      uint8_t bytes[STREAM_SIZE + 2 * PACKET_MAX] = { 0 };
      struct dialect dialect = random_dialect (protocol, &seed);
      struct walk_state state
          = { .is_64_bit = true, .history = { n * 4 + n % 2 } };
      make_stream (bytes, &dialect, &seed);
      batch_begin (batch, bytes, bytes + STREAM_SIZE - n % 100);
      (is_v4 ? etm4_survey : etm3_survey) (batch, &dialect, n % 8);
      batch_gather_codes (batch);
      (is_v4 ? etm4_read_addresses : etm3_read_addresses) (batch, &state);
      total += batch->size;
      ok = is_right (batch, &dialect, state) && keeps_time (batch, &dialect);
      if (!ok)
        printf ("stream %u differs\n", (unsigned)n);
    }
  /* A survey that took nothing would not be wrong.  */
  printf ("%zu bytes were in batches\n", total);
  check (name, ok && total > N_STREAMS * 20);
}

static void
try_protocols (struct batch *batch)
{
  bool is_wide = batch->has_avx2;
  try_protocol (is_wide ? "ETMv4 with AVX2" : "ETMv4", PROTOCOL_ETMV4, batch);
  try_protocol (is_wide ? "ETMv3 with AVX2" : "ETMv3", PROTOCOL_ETMV3, batch);
  try_protocol (is_wide ? "PTM with AVX2" : "PTM", PROTOCOL_PTM, batch);
}

static bool
finds_syncs (void)
{
  uint8_t bytes[500];
  bool ok = true;
  for (size_t n_zeros = 5; n_zeros <= 11; n_zeros += 6)
    for (size_t at = 0; at + n_zeros < sizeof bytes; at++)
      {
        const uint8_t *end = bytes + sizeof bytes;
        memset (bytes, 0x80, sizeof bytes);
        memset (bytes + at + 1, 0, n_zeros - 1);
        ok &= sync_search (bytes, end, n_zeros) == end;
        bytes[at] = bytes[at - (at > 0)] = 0;
        ok &= sync_search (bytes, end, n_zeros) == bytes + at
              && sync_search (bytes + at + 1, end, n_zeros) == end;
      }
  return ok;
}

int
main (void)
{
  check ("a sync sequence is found at every offset", finds_syncs ());
  struct batch *batch = batch_new ();
  if (!batch)
    {
      puts ("UNSUPPORTED: this processor has no SSSE3");
      return 0;
    }
  try_protocols (batch);
  if (batch->has_avx2)
    {
      batch->has_avx2 = false;
      try_protocols (batch);
    }
  free (batch);
  return 0;
}
