/* Decode a bare ETMv4 stream with OpenCSD and nothing else.  This checks the
   emulator, and is the yardstick of the benchmarks.

     opencsd-counts [--discard] a|m PREFIX [STREAM]

   It reads PREFIX.regs, PREFIX.maps and STREAM, by default PREFIX.etm, for an
   A-profile or M-profile core.  It prints what ran in the form of --counts.
   With --discard, the decoder's sink does nothing.  */

#include "config.h"

#include <inttypes.h>
#include <limits.h>
#include <opencsd/c_api/opencsd_c_api.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "testsuite/emulator/classify.h"
#include "testsuite/emulator/util.h"

enum
{
  MAX_REGIONS = 64,
  CHUNK_SIZE = 4096
};

struct region
{
  uint64_t start, size, bias;
  char *path;
  uint8_t *file;
  const uint8_t *code;
  uint64_t *counts; /* One for each halfword.  */
};

struct memory
{
  struct region regions[MAX_REGIONS];
  size_t n_regions;
};

/* Return SIZE bytes of zeros that children share, and that are never freed. */
static void *
allocate_shared (size_t size)
{
  void *memory = mmap (NULL, size, PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    emu_die ("out of memory");
  return memory;
}

static int
compare_regions (const void *left, const void *right)
{
  const struct region *a = left, *b = right;
  int order = strcmp (a->path, b->path);
  return order ? order : a->start < b->start ? -1 : a->start > b->start;
}

static void
read_maps (struct memory *memory, const char *prefix)
{
  char line[2 * PATH_MAX], *field;
  FILE *in = emu_open (prefix, ".maps", "r");
  while (memory->n_regions < MAX_REGIONS && fgets (line, sizeof line, in))
    {
      struct region *region = &memory->regions[memory->n_regions++];
      line[strcspn (line, "\n")] = '\0';
      region->start = strtoull (line, &field, 0);
      /* OpenCSD 1.3.3 decodes nothing from a region of odd length.  */
      region->size = (strtoull (field, &field, 0) - region->start) / 2 * 2;
      uint64_t file_offset = strtoull (field, &field, 0);
      region->bias = strtoull (field, &field, 0);
      region->path = emu_strdup (field + 1);

      size_t file_size;
      region->file = emu_read_file (region->path, &file_size);
      if (file_offset + region->size > file_size)
        emu_die ("%s: shorter than its mapping", region->path);
      region->code = region->file + file_offset;
      region->counts = allocate_shared (region->size / 2 * sizeof (uint64_t));
    }
  emu_close (in);
  qsort (memory->regions, memory->n_regions, sizeof *memory->regions,
         compare_regions);
}

static ocsd_etmv4_cfg
read_registers (const char *prefix, bool is_m_profile)
{
  ocsd_etmv4_cfg config
      = { .arch_ver = is_m_profile ? ARCH_V7 : ARCH_V8,
          .core_prof = is_m_profile ? profile_CortexM : profile_CortexA,
          .reg_traceidr = 0x10 };
  const struct
  {
    const char *name;
    uint32_t *value;
  } registers[] = { { "TRCCONFIGR=", &config.reg_configr },
                    { "TRCIDR0=", &config.reg_idr0 },
                    { "TRCIDR1=", &config.reg_idr1 },
                    { "TRCIDR2=", &config.reg_idr2 } };
  char line[LINE_MAX];
  FILE *in = emu_open (prefix, ".regs", "r");
  while (fgets (line, sizeof line, in))
    for (size_t i = 0; i < EMU_COUNT_OF (registers); i++)
      if (strncmp (line, registers[i].name, strlen (registers[i].name)) == 0)
        *registers[i].value
            = strtoul (line + strlen (registers[i].name), NULL, 0);
  emu_close (in);
  return config;
}

static ocsd_datapath_resp_t
discard_element (const void *data, const ocsd_trc_index_t index,
                 const uint8_t trace_id,
                 const ocsd_generic_trace_elem *element)
{
  (void)data, (void)index, (void)trace_id, (void)element;
  return OCSD_RESP_CONT;
}

static ocsd_datapath_resp_t
count_element (const void *data, const ocsd_trc_index_t index,
               const uint8_t trace_id, const ocsd_generic_trace_elem *element)
{
  (void)index, (void)trace_id;
  const struct memory *memory = data;
  if (element->elem_type != OCSD_GEN_TRC_ELEM_INSTR_RANGE)
    return OCSD_RESP_CONT;

  bool thumb = element->isa == ocsd_isa_thumb2;
  for (size_t i = 0; i < memory->n_regions; i++)
    {
      const struct region *region = &memory->regions[i];
      uint64_t at = element->st_addr - region->start;
      while (at < region->size && region->start + at < element->en_addr)
        {
          region->counts[at / 2]++;
          at += !thumb || classify_is_wide (region->code[at + 1] << 8) ? 4 : 2;
        }
    }
  return OCSD_RESP_CONT;
}

static void
print_counts (const struct memory *memory)
{
  const char *heading = "";
  for (size_t i = 0; i < memory->n_regions; i++)
    {
      const struct region *region = &memory->regions[i];
      for (uint64_t at = 0; at < region->size; at += 2)
        if (region->counts[at / 2])
          {
            if (strcmp (heading, region->path) != 0)
              printf ("# %s\n", region->path);
            heading = region->path;
            printf ("0x%" PRIx64 " %" PRIu64 "\n",
                    region->start + at - region->bias, region->counts[at / 2]);
          }
    }
}

static dcd_tree_handle_t
make_decoder (const ocsd_etmv4_cfg *config, const struct memory *memory,
              FnTraceElemIn sink)
{
  unsigned char trace_id;
  ocsd_def_errlog_init (OCSD_ERR_SEV_NONE, 0);
  dcd_tree_handle_t tree = ocsd_create_dcd_tree (OCSD_TRC_SRC_SINGLE, 0);
  bool ok = tree
            && !ocsd_dt_create_decoder (tree, OCSD_BUILTIN_DCD_ETMV4I,
                                        OCSD_CREATE_FLG_FULL_DECODER, config,
                                        &trace_id)
            && !ocsd_dt_set_gen_elem_outfn (tree, sink, memory);
  for (size_t i = 0; ok && i < memory->n_regions; i++)
    {
      const struct region *region = &memory->regions[i];
      ok = !ocsd_dt_add_buffer_mem_acc (
          tree, region->start, OCSD_MEM_SPACE_ANY, region->code, region->size);
    }
  if (!ok)
    emu_die ("cannot set up OpenCSD");
  return tree;
}

/* Pass TREE the file PATH from *OFFSET on, a piece at a time, and keep
   *OFFSET just past the piece in hand.  After an error, start again at the
   next sync.  */
static void
decode (dcd_tree_handle_t tree, const char *path, volatile uint64_t *offset)
{
  uint8_t chunk[CHUNK_SIZE];
  FILE *in = emu_open (path, "", "rb");
  fseeko (in, (off_t)*offset, SEEK_SET);
  for (size_t size; (size = fread (chunk, 1, sizeof chunk, in));)
    {
      ocsd_trc_index_t index = *offset;
      *offset += size;
      for (uint32_t done = 0, used = 0; done < size; done += used ? used : 1)
        if (OCSD_DATA_RESP_IS_FATAL (
                ocsd_dt_process_data (tree, OCSD_OP_DATA, index + done,
                                      size - done, chunk + done, &used)))
          ocsd_dt_process_data (tree, OCSD_OP_RESET, 0, 0, NULL, NULL);
    }
  ocsd_dt_process_data (tree, OCSD_OP_EOT, 0, 0, NULL, NULL);
  emu_close (in);
}

/* Decode all of PATH into SINK.  OpenCSD leaks, and damage can crash it, so it
   runs in a child, and another takes over if that dies.  */
static void
decode_in_children (const ocsd_etmv4_cfg *config, const struct memory *memory,
                    FnTraceElemIn sink, const char *path)
{
  uint64_t *offset = allocate_shared (sizeof *offset);
  for (;;)
    {
      uint64_t before = *offset;
      int status = 0;
      pid_t child = fork ();
      if (child == 0)
        {
          decode (make_decoder (config, memory, sink), path, offset);
          _exit (EXIT_SUCCESS);
        }
      if (child > 0 && waitpid (child, &status, 0) == child && status == 0)
        return;
      if (*offset == before)
        emu_die ("%s: cannot decode", path);
      fprintf (stderr, "OpenCSD crashed before offset %" PRIu64 "\n", *offset);
    }
}

int
main (int argc, char **argv)
{
  bool discard = argc > 1 && strcmp (argv[1], "--discard") == 0;
  argc -= discard, argv += discard;
  if (argc != 3 && argc != 4)
    emu_die ("usage: opencsd-counts [--discard] a|m PREFIX [STREAM]");

  struct memory memory = { .n_regions = 0 };
  read_maps (&memory, argv[2]);
  ocsd_etmv4_cfg config = read_registers (argv[2], argv[1][0] == 'm');
  char path[PATH_MAX];
  snprintf (path, sizeof path, "%s%s", argv[argc - 1],
            argc == 3 ? ".etm" : "");
  decode_in_children (&config, &memory,
                      discard ? discard_element : count_element, path);

  if (!discard)
    print_counts (&memory);
  emu_close (stdout);
  for (size_t i = 0; i < memory.n_regions; i++)
    {
      free (memory.regions[i].path);
      free (memory.regions[i].file);
    }
  return EXIT_SUCCESS;
}
