/* Tell from a stream's own bytes what kind of trace unit wrote it.  */

#include "config.h"

#include "etm2gcda/capture/identify.h"

#include <elf.h>
#include <string.h>

#include "etm2gcda/capture/code-address.h"
#include "etm2gcda/capture/cores.h"
#include "etm2gcda/capture/itm/sampler.h"
#include "etm2gcda/capture/syncs.h"
#include "gcov-io/support/cursor.h"

enum
{
  CONTINUES = 0x80, /* This bit says that a field has another byte.  */
  /* An I-sync: its header when a cycle count follows, its longest form, and
     a bit that its information byte always has.  */
  ISYNC_CYCLES_HEADER = 0x70,
  ISYNC_MAX = 16,
  ISYNC_INFO_ONE = 0x01,
  /* An STM's sync is 21 nibbles of ones.  */
  STM_SYNC_BYTES = 10,
  /* This many PC samples in the code are no chance.  */
  SURE_SAMPLES = 8,
  TAG_CPU_ARCH_V8 = 14,
  /* The versions in ETMIDR and in TRCIDR1, and where they lie.  */
  MAJOR_VERSION_SHIFT = 8,
  MAJOR_VERSION_MASK = 0xf,
  MAJOR_VERSION_PTM = 3,
  MAJOR_VERSION_ETE = 0xf
};

/* How many I-syncs have an address in the images' code, by each layout.  */
struct isync_hits
{
  size_t etmv3, ptm;
};

/* Return whether the I-sync address at FIELD lies in code of SPACE.  */
static bool
is_code (const struct address_space *space, const uint8_t *field)
{
  return code_address_is_in (space, load_le32 (field) & ~UINT32_C (1));
}

/* Add to *HITS for the ISYNC_MAX bytes at PACKET, which may be an I-sync.  */
static void
try_isync (const struct address_space *space, const uint8_t *packet,
           struct isync_hits *hits)
{
  static const size_t context_id_sizes[] = { 0, 1, 2, 4 };
  const uint8_t *body = packet + 1;
  if (*packet == ISYNC_HEADER)
    hits->ptm += body[4] & ISYNC_INFO_ONE && is_code (space, body);
  else if (*packet != ISYNC_CYCLES_HEADER)
    return;
  else
    while (*body++ & CONTINUES && body < packet + 6)
      continue;

  for (size_t i = 0; i < ARRAY_SIZE (context_id_sizes); i++)
    {
      const uint8_t *info = body + context_id_sizes[i];
      if (*info & ISYNC_INFO_ONE && is_code (space, info + 1))
        {
          hits->etmv3++;
          break;
        }
    }
}

static struct isync_hits
count_isyncs (const struct address_space *space, const uint8_t *bytes,
              size_t size)
{
  struct isync_hits hits = { 0 };
  for (size_t at = 0; at + ISYNC_MAX <= size; at++)
    try_isync (space, bytes + at, &hits);
  return hits;
}

/* Return whether a stream with the CENSUS is ITM that has PC samples of the
   given code, or of a sleeping core.  If ONE_WILL_DO, there need not be enough
   of them to rule chance out.  */
static bool
has_pc_samples (const struct itm_census *census, bool one_will_do)
{
  uint64_t n_sure = census->n_in_code + census->of[ITM_SLEEP_SAMPLE];
  return itm_census_is_sound (census) && n_sure > census->of[ITM_FAULT]
         && (n_sure >= SURE_SAMPLES || (one_will_do && census->n_in_code));
}

static bool
has_stm_sync (const uint8_t *bytes, size_t size)
{
  size_t run = 0;
  for (size_t at = 0; at < size; at++)
    {
      if (run >= STM_SYNC_BYTES && (bytes[at] == 0x0f || bytes[at] == 0xf0))
        return true;
      run = bytes[at] == UINT8_MAX ? run + 1 : 0;
    }
  return false;
}

/* Return the first ELF that the user gave, or NULL.  */
static const struct image *
first_elf (const struct image_set *images)
{
  for (size_t i = 0; i < images->given.n; i++)
    if (images->given.items[i].image->kind == IMAGE_ELF)
      return images->given.items[i].image;
  return NULL;
}

/* Set *PROTOCOL to the one that OPTIONS give, if they do.  */
static bool
stated_protocol (const struct capture_options *options,
                 enum trace_protocol *protocol)
{
  struct trace_unit preset;
  uint32_t stated = options->stated_regs;
  enum trace_reg id_reg = stated >> REG_ETMIDR & 1 ? REG_ETMIDR : REG_TRCIDR1;
  unsigned major
      = options->regs[id_reg] >> MAJOR_VERSION_SHIFT & MAJOR_VERSION_MASK;
  if (id_reg == REG_ETMIDR)
    *protocol = major == MAJOR_VERSION_PTM ? PROTOCOL_PTM : PROTOCOL_ETMV3;
  else if (stated >> REG_TRCIDR1 & 1)
    *protocol = major == MAJOR_VERSION_ETE ? PROTOCOL_ETE : PROTOCOL_ETMV4;
  else if (options->core && cores_find (options->core, &preset))
    *protocol = preset.protocol;
  else
    return false;
  return true;
}

/* Return the unit of PROTOCOL that CAPTURE's options and images suggest.  */
static struct trace_unit
make_unit (const struct capture *capture, enum trace_protocol protocol)
{
  const struct capture_options *options = capture->options;
  const struct image *elf = first_elf (capture->images);
  struct trace_unit unit
      = cores_typical (protocol, elf ? elf->core_profile : CORE_UNKNOWN);
  struct trace_unit preset;
  if (options->core && cores_find (options->core, &preset))
    unit = preset.protocol == protocol
               ? preset
               : cores_typical (protocol, preset.core_profile);
  else if (elf && elf->core_profile == CORE_M)
    unit.arch = elf->cpu_arch >= TAG_CPU_ARCH_V8 ? 8 : 7;
  trace_unit_state (&unit, options->regs, options->stated_regs);
  return unit;
}

/* Choose between the protocols with short syncs, for a stream with HITS.  */
static enum trace_protocol
choose_v3 (const struct image *elf, struct isync_hits hits, struct diag *diag)
{
  if (elf && (elf->core_profile == CORE_M || elf->core_profile == CORE_R))
    return PROTOCOL_ETMV3;
  enum trace_protocol protocol
      = hits.ptm > hits.etmv3 ? PROTOCOL_PTM : PROTOCOL_ETMV3;
  if (MAX (hits.ptm, hits.etmv3) <= 2 * MIN (hits.ptm, hits.etmv3))
    diag_note (diag,
               "a stream has the sync sequence that ETMv3 and PTM share, and "
               "is taken as %s; --core settles it",
               trace_protocol_name (protocol));
  return protocol;
}

enum stream_kind
identify_stream (const struct capture *capture, const uint8_t *bytes,
                 size_t size, bool is_all, struct trace_unit *unit,
                 struct diag *diag)
{
  struct sync_census syncs = { 0 };
  syncs_count (bytes, size, &syncs);
  struct itm_census itm = { 0 };
  if (!syncs.with_info)
    itm = itm_census_take (
        bytes, size,
        itm_sampler_code (capture, &capture->images->given_space));
  if (has_pc_samples (&itm, is_all && !syncs.with_isync))
    return STREAM_PC_SAMPLES;
  if (is_all && itm_census_is_sound (&itm) && !syncs.with_isync
      && itm.of[ITM_PC_SAMPLE] >= SURE_SAMPLES + itm.of[ITM_FAULT])
    return STREAM_OTHER_SAMPLES;
  if (syncs.all == 0)
    return is_all && has_stm_sync (bytes, size) ? STREAM_STM : STREAM_UNKNOWN;

  const struct image *elf = first_elf (capture->images);
  enum trace_protocol protocol = PROTOCOL_ETMV4;
  bool is_stated = stated_protocol (capture->options, &protocol);
  bool may_be_v4 = protocol == PROTOCOL_ETMV4 || protocol == PROTOCOL_ETE;
  bool must_be_v4 = is_stated ? may_be_v4 : elf && elf->machine == EM_AARCH64;
  if (syncs.with_info && (must_be_v4 || syncs.with_info >= syncs.with_isync))
    {
      *unit = make_unit (capture, protocol);
      return may_be_v4 ? STREAM_INSTRUCTIONS : STREAM_OTHER_CORE;
    }

  size_t start = syncs_find (bytes, size, SHORT_SYNC_ZEROS);
  struct isync_hits hits = count_isyncs (&capture->images->given_space,
                                         bytes + start, size - start);
  bool has_hits = hits.etmv3 || hits.ptm;
  if (!is_all && (must_be_v4 || !has_hits))
    return STREAM_UNKNOWN;
  /* I-syncs follow the syncs at once, or are about as many.  */
  size_t n_hits = MAX (hits.etmv3, hits.ptm);
  bool is_vouched
      = (has_hits && syncs.with_isync * 2 > syncs.all)
        || (n_hits * 2 > syncs.all && n_hits < syncs.all * 2 && n_hits > 2)
        || (is_stated && capture->options->trace_id >= 0);
  /* An ITM has the sync of ETMv3 and PTM, but their commonest headers are
     reserved in it.  */
  itm = itm_census_take (bytes + start, size - start, NULL);
  if (!is_vouched
      && itm.of[ITM_FAULT] * ITM_PACKETS_PER_FAULT <= itm.n_packets)
    return STREAM_ITM;
  if (must_be_v4)
    return syncs.with_isync || has_hits ? STREAM_OTHER_CORE : STREAM_UNKNOWN;
  *unit = make_unit (capture,
                     is_stated ? protocol : choose_v3 (elf, hits, diag));
  return STREAM_INSTRUCTIONS;
}
