/* Decode a bare ETMv4, ETMv3 or PTM stream with OpenCSD and nothing else. This
   checks the emulator, and is the yardstick of the benchmarks.

     opencsd-counts [--discard|--failed] a|m PREFIX [STREAM]

   It reads PREFIX.regs, PREFIX.maps and STREAM, by default PREFIX.etm, for an
   A-profile or M-profile core.  It prints what ran in the form of --counts.
   With --discard, the decoder's sink does nothing.  With --failed, it counts
   only the instructions that had an N atom.  */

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
  bool failed_only;
};

/* A decoder's name, and its configuration.  */
struct unit
{
  const char *decoder;
  union
  {
    ocsd_etmv4_cfg etm4;
    ocsd_etmv3_cfg etm3;
    ocsd_ptm_cfg ptm;
  } config;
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

/* Return the register NAME of PREFIX.regs, or 0 if it is not there.  */
static uint32_t
read_register (const char *prefix, const char *name)
{
  uint32_t found = 0;
  char line[LINE_MAX];
  FILE *in = emu_open (prefix, ".regs", "r");
  for (const char *value; fgets (line, sizeof line, in);)
    if ((value = emu_option_value (line, name)))
      found = strtoul (value, NULL, 0);
  emu_close (in);
  return found;
}

static struct unit
read_unit (const char *prefix, bool is_m_profile)
{
  enum
  {
    TRACE_ID = 0x10,
    MAJOR_VERSION_PTM = 3
  };
  ocsd_core_profile_t profile
      = is_m_profile ? profile_CortexM : profile_CortexA;
  uint32_t etmidr = read_register (prefix, "ETMIDR");
  uint32_t etmcr = read_register (prefix, "ETMCR");
  uint32_t etmccer = read_register (prefix, "ETMCCER");
  if ((etmidr >> 8 & 0xf) == MAJOR_VERSION_PTM)
    return (struct unit){ OCSD_BUILTIN_DCD_PTM,
                          .config.ptm = { etmidr, etmcr, etmccer, TRACE_ID,
                                          ARCH_V7, profile } };
  if (etmidr)
    return (struct unit){ OCSD_BUILTIN_DCD_ETMV3,
                          .config.etm3 = { etmidr, etmcr, etmccer, TRACE_ID,
                                           ARCH_V7, profile } };
  ocsd_etmv4_cfg config
      = { .arch_ver = is_m_profile ? ARCH_V7 : ARCH_V8,
          .core_prof = profile,
          .reg_traceidr = TRACE_ID,
          .reg_configr = read_register (prefix, "TRCCONFIGR"),
          .reg_idr0 = read_register (prefix, "TRCIDR0"),
          .reg_idr1 = read_register (prefix, "TRCIDR1"),
          .reg_idr2 = read_register (prefix, "TRCIDR2"),
          .reg_idr8 = read_register (prefix, "TRCIDR8") };
  return (struct unit){ OCSD_BUILTIN_DCD_ETMV4I, .config.etm4 = config };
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
  if (element->elem_type != OCSD_GEN_TRC_ELEM_INSTR_RANGE
      || (memory->failed_only && element->last_instr_exec))
    return OCSD_RESP_CONT;

  bool thumb = element->isa == ocsd_isa_thumb2;
  for (size_t i = 0; i < memory->n_regions; i++)
    {
      const struct region *region = &memory->regions[i];
      uint64_t first = memory->failed_only
                           ? element->en_addr - element->last_instr_sz
                           : element->st_addr;
      uint64_t at = first - region->start;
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
make_decoder (const struct unit *unit, const struct memory *memory,
              FnTraceElemIn sink)
{
  unsigned char trace_id;
  ocsd_def_errlog_init (OCSD_ERR_SEV_NONE, 0);
  dcd_tree_handle_t tree = ocsd_create_dcd_tree (OCSD_TRC_SRC_SINGLE, 0);
  bool ok = tree
            && !ocsd_dt_create_decoder (tree, unit->decoder,
                                        OCSD_CREATE_FLG_FULL_DECODER,
                                        &unit->config, &trace_id)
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
decode_in_children (const struct unit *unit, const struct memory *memory,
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
          decode (make_decoder (unit, memory, sink), path, offset);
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
  bool failed_only = argc > 1 && strcmp (argv[1], "--failed") == 0;
  if (discard || failed_only)
    argc--, argv++;
  if (argc != 3 && argc != 4)
    emu_die ("usage: opencsd-counts [--discard|--failed] a|m PREFIX [STREAM]");

  struct memory memory = { .failed_only = failed_only };
  read_maps (&memory, argv[2]);
  struct unit unit = read_unit (argv[2], argv[1][0] == 'm');
  char path[PATH_MAX];
  snprintf (path, sizeof path, "%s%s", argv[argc - 1],
            argc == 3 ? ".etm" : "");
  decode_in_children (&unit, &memory,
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
