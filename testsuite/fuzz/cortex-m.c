/* The fuzz targets for what only a Cortex-M writes: MTB records, and ITM.

   An input is the words of enum header_word, little-endian, then the code,
   then the capture.  */

#include "config.h"

#include "etm2gcda/capture/capture.h"
#include "etm2gcda/decode/decoder.h"
#include "gcov-io/support/cursor.h"
#include "testsuite/fuzz/targets.h"

enum header_word
{
  WORD_FLAGS,
  WORD_POSITION,
  WORD_MASTER,
  WORD_CODE_ADDRESS,
  WORD_CODE_SIZE,
  N_HEADER_WORDS
};

enum
{
  FLAG_FORMAT_IS_DETECTED = 1,
  FLAG_IS_RING = 2
};

/* Read the file "input" with OPTIONS and IMAGES.  Return whether that counted
   anything.  */
static bool
convert (const struct capture_options *options, struct image_set *images)
{
  struct diag diag = { 0 };
  struct profile profile = { 0 };
  struct capture capture = { .options = options, .images = images };
  capture.sink = decoder_new ((struct decoder_options){
      .profile = &profile, .images = images, .n_threads = 1 });
  struct input in;
  fuzz_require (input_init (&in, "input", &diag), "the input opens");
  bool ok = capture_read_file (&capture, &in, &diag);
  fuzz_require (ok || diag.message[0], "a failure has a message");
  fuzz_require (profile_code_samples (&profile) + capture.report.sleep_samples
                    <= in.size / 2,
                "each sample has bytes of its own");
  input_fini (&in);
  capture.sink->destroy (capture.sink);

  profile_seal (&profile);
  for (size_t i = 0; i < profile.images.n; i++)
    {
      const struct image_profile *part = profile.images.items[i];
      for (size_t j = 0; j < part->branches.n; j++)
        fuzz_require (part->branches.items[j].count <= profile_count_at (
                          part, part->branches.items[j].from),
                      "a branch is taken no more often than it runs");
    }
  ok = ok
       && (profile_instructions (&profile) || profile_code_samples (&profile));
  profile_fini (&profile);
  return ok;
}

static bool
read_as (const char *format, const uint8_t *data, size_t size)
{
  struct diag diag = { 0 };
  struct cursor in = cursor_over (data, size, 0);
  uint32_t words[N_HEADER_WORDS];
  const uint8_t *code;
  for (size_t i = 0; i < N_HEADER_WORDS; i++)
    if (!cursor_u32 (&in, &words[i], &diag))
      return false;
  if (!cursor_bytes (&in, words[WORD_CODE_SIZE], &code, &diag))
    return false;
  fuzz_write_file ("code", code, words[WORD_CODE_SIZE]);
  fuzz_write_file ("input", data + in.position, cursor_left (&in));

  struct capture_options options
      = { .format
          = words[WORD_FLAGS] & FLAG_FORMAT_IS_DETECTED ? NULL : format,
          .trace_id = -1,
          .regs = { [REG_POSITION] = words[WORD_POSITION],
                    [REG_MASTER] = words[WORD_MASTER] },
          .stated_regs = words[WORD_FLAGS] & FLAG_IS_RING
                             ? 1U << REG_POSITION | 1U << REG_MASTER
                             : 0 };
  struct image_set images = { 0 };
  const struct image *image = image_set_adopt (
      &images, image_open_flat ("code", 0, UINT64_MAX,
                                words[WORD_CODE_ADDRESS], &diag));
  if (image)
    image_set_give (&images, (struct given_image){ .image = image });
  image_set_lay_out (&images);
  bool ok = convert (&options, &images);
  image_set_fini (&images);
  return ok;
}

FUZZ_TARGET (mtb) { return read_as ("mtb", data, size); }

FUZZ_TARGET (itm) { return read_as ("itm", data, size); }
