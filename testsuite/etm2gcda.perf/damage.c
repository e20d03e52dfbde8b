/* A perf.data that is cut at any byte, or has random bytes changed, is read or
   refused with a message.  The sanitizers are the judge of the rest.  */

#include "config.h"

#include <string.h>
#include <unistd.h>

#include "etm2gcda/capture/perf/perf.h"
#include "etm2gcda/decode/engines.h"
#include "testsuite/lib/check.h"

enum
{
  N_MUTANTS = 1500
};

/* It passes SPE to its engine, and only measures other streams.  */
struct probe
{
  struct trace_sink sink;
  struct trace_stream stream;
  struct trace_sink *spe;
  uint64_t n_bytes, n_samples;
};

static bool
stream_begin (struct trace_stream *stream, const struct memory_view *view,
              struct diag *diag)
{
  uint64_t valid_until;
  (void)stream, (void)diag;
  return memory_view_select (view, &(struct trace_context){ 0 }, 1,
                             &valid_until)
         != NULL;
}

static bool
stream_write (struct trace_stream *stream, const uint8_t *bytes, size_t size,
              struct diag *diag)
{
  struct probe *probe
      = (struct probe *)((char *)stream - offsetof (struct probe, stream));
  (void)diag;
  for (size_t i = 0; i < size; i++)
    probe->n_bytes += bytes[i] == 0xf7;
  return true;
}

static struct trace_stream *
probe_open (struct trace_sink *sink, const struct stream_info *info,
            struct diag *diag)
{
  struct probe *probe = (struct probe *)sink;
  return info->unit.protocol == PROTOCOL_SPE
             ? probe->spe->open (probe->spe, info, diag)
             : &probe->stream;
}

static void
probe_sample (struct trace_sink *sink, const struct pmu_sample *sample)
{
  ((struct probe *)sink)->n_samples += sample->image != NULL;
}

static bool
probe_finish (struct trace_sink *sink, struct diag *diag)
{
  struct probe *probe = (struct probe *)sink;
  return probe->spe->finish (probe->spe, diag);
}

/* Read the SIZE BYTES as a perf.data, and return how much it yields; or 0 if
   it is refused, or UINT64_MAX if that is without a message.  */
static uint64_t
yield (FILE *file, const uint8_t *bytes, size_t size)
{
  struct profile profile = { 0 };
  struct image_set images = { .sysroot = "none" };
  struct probe probe = { .sink = { .open = probe_open,
                                   .sample = probe_sample,
                                   .finish = probe_finish },
                         .stream = { stream_begin, stream_write },
                         .spe = spe_engine_new (&profile) };
  struct capture_options options = { .trace_id = -1 };
  struct capture capture
      = { .options = &options, .images = &images, .sink = &probe.sink };
  struct diag diag = { 0 };
  struct input in;
  if (pwrite (fileno (file), bytes, size, 0) < 0
      || ftruncate (fileno (file), (off_t)size) != 0
      || !input_init (&in, "damaged.data", &diag))
    exit (1);

  bool ok = perf_read (&capture, &in, &diag);
  uint64_t amount = probe.n_bytes + probe.n_samples;
  for (size_t i = 0; i < profile.images.n; i++)
    amount += profile.images.items[i]->samples.n;
  probe.spe->destroy (probe.spe);
  input_fini (&in);
  profile_fini (&profile);
  image_set_fini (&images);
  free (capture.report.host_cpu);
  free (capture.report.hostname);
  free (capture.report.kernel_version);
  return ok ? amount : strstr (diag.message, "damaged.data") ? 0 : UINT64_MAX;
}

static void
try_form (FILE *file, const char *settings, const char *body)
{
  struct whole_file sound;
  struct diag diag = { 0 };
  char *command
      = xasprintf ("perfgen sound.data cpus=2 %s > list.txt", settings);
  FILE *script = popen (command, "w");
  fprintf (script,
           "kmap 0x8000 0x9000 0 [kernel.kallsyms]_text 0102\nexec a\n"
           "mmap 0x1000 0x2000 0 /a 0304\nfork 200 200\nstart\n%s\n"
           "switch 200 200\nmmap 0x1000 0x2000 0 /b -\n%s\nstop 1\nexit\n",
           body, body);
  if (pclose (script) != 0 || !whole_file_map (&sound, "sound.data", &diag)
      || sound.size == 0)
    exit (1);

  uint64_t whole = yield (file, sound.data, sound.size), seed = 1;
  bool ok = whole > 0 && whole != UINT64_MAX;
  for (size_t size = 0; size < sound.size; size++)
    ok = ok && yield (file, sound.data, size) <= whole;
  printf ("%s: %s: cut at any byte\n", ok ? "PASS" : "FAIL", settings);

  uint8_t *mutant = xmalloc (sound.size);
  ok = true;
  for (int i = 0; i < N_MUTANTS; i++)
    {
      memcpy (mutant, sound.data, sound.size);
      for (uint64_t n = 1 + random_below (&seed, 3); n; n--)
        {
          size_t at = random_below (&seed, sound.size);
          size_t run = i % 4 ? 1 : MIN (8, sound.size - at);
          memset (mutant + at, i % 8 ? (uint8_t)random_next (&seed) : 0xff,
                  run);
        }
      ok = ok && yield (file, mutant, sound.size) != UINT64_MAX;
    }
  printf ("%s: %s: changed at random\n", ok ? "PASS" : "FAIL", settings);
  free (mutant);
  free (command);
  whole_file_fini (&sound);
}

int
main (void)
{
  const char *atoms = "hex f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7";
  FILE *file = fopen ("damaged.data", "w"), *regs = fopen ("unit.regs", "w");
  if (!file || !regs || fputs ("TRCCONFIGR=0x841\n", regs) < 0
      || fclose (regs))
    return 1;
  try_form (file, "regs=unit.regs version=2 hw-ids", atoms);
  try_form (file, "regs=unit.regs pipe raw snapshot=24 zstd=1", atoms);
  try_form (file, "spe=1 odd pipe", "samples 3 0x1000 64");
  try_form (file, "weights=2 stacks odd mmap-ids", "samples 1 0x1000 64");
  fclose (file);
  return 0;
}
