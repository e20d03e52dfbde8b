/* Tell from a stream's own bytes what kind of trace unit wrote it.  */

#include "config.h"

#include "etm2gcda/capture/identify.h"

#include <elf.h>
#include <string.h>

#include "etm2gcda/capture/cores.h"
#include "etm2gcda/capture/syncs.h"
#include "gcov-io/support/cursor.h"

enum
{
  CONTINUES = 0x80, /* In a field of varying length.  */
  /* An I-sync: its header when a cycle count follows, its longest form, and
     a bit that its information byte always has.  */
  ISYNC_CYCLES_HEADER = 0x70,
  ISYNC_MAX = 16,
  ISYNC_INFO_ONE = 0x01,
  /* An STM's sync is 21 nibbles of ones.  */
  STM_SYNC_BYTES = 10,
  /* ITM from a noisy line has a bad header in so many, at most.  */
  ITM_HEADERS_PER_FAULT = 10,
  /* A bit for each hardware source that an ITM has: 0 to 3, and 8 to 23.  */
  DWT_SOURCES = 0x00ffff0f,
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
  uint64_t load_addr = load_le32 (field) & ~UINT32_C (1);
  const struct mapping *mapping = address_space_find (space, load_addr);
  for (size_t i = 0; mapping && i < mapping->image->segments.n; i++)
    {
      const struct image_segment *part = &mapping->image->segments.items[i];
      if (load_addr - mapping->bias - part->link_addr < part->size)
        return part->executable;
    }
  return false;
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

/* Return whether the SIZE bytes at BYTES, which follow a sync, are packets of
   an ITM.  It has the sync of ETMv3 and PTM, but their commonest headers are
   reserved in it.  See "Debug ITM and DWT Packet Protocol" in the Armv7-M
   Architecture Reference Manual.  */
static bool
parses_as_itm (const uint8_t *bytes, size_t size)
{
  static const size_t payload_sizes[] = { 0, 1, 2, 4 };
  size_t n_headers = 0, n_reserved = 0;
  for (size_t at = 0; at < size; n_headers++)
    {
      uint8_t header = bytes[at++];
      bool ends_sync = header == SYNC_END && at >= 2 && bytes[at - 2] == 0;
      bool is_local_time = (header & 0x0f) == 0 && (header & 0xc0) != 0x80;
      bool is_global_time = (header & 0xdf) == 0x94;
      bool is_extension = header & 0x08;
      if (header & 3)
        {
          bool is_hardware = header & 4;
          n_reserved += is_hardware && !(DWT_SOURCES >> (header >> 3) & 1);
          at += payload_sizes[header & 3];
        }
      else if (is_local_time || is_global_time || is_extension)
        for (uint8_t byte = header; byte & CONTINUES && at < size;)
          byte = bytes[at++];
      else
        n_reserved += !ends_sync;
    }
  return n_reserved * ITM_HEADERS_PER_FAULT <= n_headers;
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
  if (!is_vouched && parses_as_itm (bytes + start, size - start))
    return STREAM_ITM;
  if (must_be_v4)
    return syncs.with_isync || has_hits ? STREAM_OTHER_CORE : STREAM_UNKNOWN;
  *unit = make_unit (capture,
                     is_stated ? protocol : choose_v3 (elf, hits, diag));
  return STREAM_INSTRUCTIONS;
}
