/* Record the samples that the emulator drew from a run, or that a test wrote
   in the same form.  A line is one sample:

     [*PERIOD] ADDRESS [FROM/TO[/TYPE]]...       the latest branch is first
     ADDRESS other|abandoned                     with SPE
     ADDRESS branch taken|not-taken conditional|always direct|indirect TARGET
 */

#include "config.h"

#include "testsuite/perfgen/perfgen.h"

#include <stdlib.h>
#include <string.h>

enum
{
  RECORD_SAMPLE = 9,
  /* The place and the width of the type in an entry's flags.  */
  TYPE_SHIFT = 20,
  TYPE_WIDTH = 4,
  /* The headers of SPE's packets, and the bits of its events.  */
  SPE_OTHER = 0x48,
  SPE_BRANCH = 0x4a,
  SPE_EVENTS = 0x52,
  SPE_TARGET = 0xb1,
  SPE_RETIRED = 1 << 1,
  SPE_NOT_TAKEN = 1 << 6
};

static void
put_stack (const struct gen *gen, struct bytes *to, char *text)
{
  struct bytes entries = { 0 };
  uint64_t depth = 0;
  for (; *text == ' '; depth++)
    {
      uint64_t from = strtoull (text, &text, 0);
      uint64_t target = strtoull (text + 1, &text, 0);
      uint64_t type = *text == '/' ? strtoull (text + 1, &text, 0) : 0;
      type <<= gen->set.big_endian ? 64 - TYPE_SHIFT - TYPE_WIDTH : TYPE_SHIFT;
      PUT_WORDS (gen, &entries, from, target, type);
    }
  put_stack_header (gen, to, depth);
  put_bytes (to, entries.data, entries.size);
  free (entries.data);
}

static void
replay_sample (struct gen *gen, char *text)
{
  struct bytes body = { 0 };
  uint64_t period
      = *text == '*' ? strtoull (text + 1, &text, 0) : gen->set.period;
  uint64_t address = strtoull (text, &text, 0);
  PUT_WORDS (gen, &body, GEN_MAIN_ID, address);
  put_origin (gen, &body, true);
  if (gen->set.periods)
    PUT_WORDS (gen, &body, period);
  if (gen->set.stacks)
    put_stack (gen, &body, text);
  put_record (gen, &record_ring (gen)->records, RECORD_SAMPLE,
              address >> 63 ? GEN_MODE_KERNEL : GEN_MODE_USER, &body);
}

static void
replay_operation (struct gen *gen, char *text)
{
  struct bytes record = { 0 };
  spe_begin_record (gen, &record, strtoull (text, &text, 0));
  bool is_branch = strstr (text, " branch ") != NULL;
  spe_put_packet (&record, is_branch ? SPE_BRANCH : SPE_OTHER,
                  (strstr (text, " conditional ") ? 1 : 0)
                      | (strstr (text, " indirect ") ? 2 : 0));
  spe_put_packet (&record, SPE_EVENTS,
                  (strstr (text, " abandoned") ? 0 : SPE_RETIRED)
                      | (strstr (text, " not-taken ") ? SPE_NOT_TAKEN : 0));
  if (is_branch)
    spe_put_packet (&record, SPE_TARGET,
                    strtoull (strrchr (text, ' '), NULL, 0) & UINT64_MAX >> 8);
  spe_end_record (gen, &record);
}

void
replay_samples (struct gen *gen, const char *path)
{
  FILE *in = emu_open (path, "", "r");
  char *text = NULL;
  size_t capacity = 0;
  while (getline (&text, &capacity, in) > 0)
    {
      (gen->set.spe ? replay_operation : replay_sample) (gen, text);
      if (record_ring (gen)->records.size >= gen->set.chunk)
        file_round (gen);
    }
  free (text);
  emu_close (in);
}
