/* The places at which an AArch64 Linux kernel patches its own code.  The
   layouts are those of struct alt_instr and struct jump_entry since
   Linux 4.20. The test of all three tables is decode/patched-kernel.sh.  */

#include "config.h"

#include "etm2gcda/image/patch-sites.h"

#include "etm2gcda/image/elf-section.h"
#include "gcov-io/support/cursor.h"
#include "gcov-io/support/maps.h"

#define NOP UINT32_C (0xd503201f)

enum
{
  INSN_SIZE = 4,
  B_OPCODE = 0x14000000
};

/* What the sites of a group have in common.  */
enum group_kind
{
  GROUP_FEATURE,
  GROUP_KEY,
  GROUP_FTRACE,
  N_GROUP_KINDS
};

struct reader
{
  struct patch_sites *sites;
  const struct image *image;
  struct index_map groups;
};

/* Return the number of the group of KIND that goes by NUMBER and LINK_ADDR. */
static uint32_t
group_of (struct reader *in, enum group_kind kind, uint64_t number,
          uint64_t link_addr)
{
  return (uint32_t)index_map_intern_pair (&in->groups,
                                          number * N_GROUP_KINDS + kind,
                                          link_addr, in->groups.pairs.n);
}

static bool
read_insn (const struct reader *in, uint64_t link_addr, struct insn *insn)
{
  return link_addr % INSN_SIZE == 0
         && image_insn (in->image, link_addr, ISA_A64, insn);
}

static enum insn_kind
kind_of (uint32_t opcode)
{
  const uint8_t bytes[] = { opcode, opcode >> 8, opcode >> 16, opcode >> 24 };
  struct insn insn;
  insn_decode (&insn, ISA_A64, 0, bytes, sizeof bytes);
  return insn.kind;
}

static void
add_site (struct reader *in, uint64_t link_addr, uint32_t patched,
          uint32_t group)
{
  struct insn built;
  if (read_insn (in, link_addr, &built) && built.opcode != patched
      && (built.kind != INSN_PLAIN || kind_of (patched) != INSN_PLAIN))
    VEC_PUSH (&in->sites->all,
              (struct patch_site){ link_addr, built.opcode, patched, group });
}

/* Return the direct branch OPCODE, made to lead from FROM to TO.  */
static uint32_t
aim_branch (uint32_t opcode, uint64_t from, uint64_t to)
{
  uint32_t words = (uint32_t)((to - from) / INSN_SIZE);
  if ((opcode & 0x7c000000) == B_OPCODE)
    return (opcode & ~0x3ffffffU) | (words & 0x3ffffff);
  /* TBZ and TBNZ have a shorter offset than the other conditional ones.  */
  uint32_t mask = (opcode & 0x7e000000) == 0x36000000 ? 0x3fff : 0x7ffff;
  return (opcode & ~(mask << 5)) | (words & mask) << 5;
}

/* Return where the 32-bit offset at BYTES, which lie at LINK_ADDR, points.  */
static uint64_t
follow_offset (const uint8_t *bytes, uint64_t link_addr)
{
  return link_addr + (uint64_t)(int64_t)(int32_t)load_le32 (bytes);
}

static void
read_alternative (struct reader *in, const uint8_t *entry, uint64_t link_addr)
{
  enum
  {
    HAS_CALLBACK = 1 << 15
  };
  uint64_t site = follow_offset (entry, link_addr);
  uint64_t source = follow_offset (entry + 4, link_addr + 4);
  unsigned feature = load_le16 (entry + 8) & ~HAS_CALLBACK, size = entry[10];
  /* An entry without a replacement names a function that writes one, and that
     may have a condition of its own.  Those that change the flow write NOPs.
   */
  bool has_callback = entry[11] == 0;
  uint32_t group
      = group_of (in, GROUP_FEATURE, feature, has_callback ? source : 0);
  for (unsigned offset = 0; offset < size; offset += INSN_SIZE)
    {
      struct insn insn = { .opcode = NOP };
      if (!has_callback && !read_insn (in, source + offset, &insn))
        return;
      /* A branch out of the replacement keeps its target.  */
      if (insn.kind == INSN_DIRECT && insn.target - source > size)
        insn.opcode = aim_branch (insn.opcode, site + offset, insn.target);
      add_site (in, site + offset, insn.opcode, group);
    }
}

static void
read_jump (struct reader *in, const uint8_t *entry, uint64_t link_addr)
{
  const uint64_t flag_bits = 3;
  uint64_t site = follow_offset (entry, link_addr);
  uint64_t target = follow_offset (entry + 4, link_addr + 4);
  uint64_t key = (link_addr + 8 + load_le64 (entry + 8)) & ~flag_bits;
  struct insn built;
  if (read_insn (in, site, &built))
    add_site (in, site,
              built.opcode == NOP ? aim_branch (B_OPCODE, site, target) : NOP,
              group_of (in, GROUP_KEY, 0, key));
}

/* A kernel that was built with -pg turns each call of _mcount into a NOP.  */
static void
read_ftrace_call (struct reader *in, const uint8_t *entry, uint64_t link_addr)
{
  (void)link_addr;
  add_site (in, load_le64 (entry), NOP, group_of (in, GROUP_FTRACE, 0, 0));
}

static const struct table
{
  /* A table is a section, or lies between two symbols in a larger one.  */
  const char *section, *start_symbol, *end_symbol;
  size_t entry_size;
  void (*read_entry) (struct reader *in, const uint8_t *entry,
                      uint64_t link_addr);
} tables[] = {
  { ".altinstructions", "__alt_instructions", "__alt_instructions_end", 12,
    read_alternative },
  { "__jump_table", "__start___jump_table", "__stop___jump_table", 16,
    read_jump },
  { "__mcount_loc", "__start_mcount_loc", "__stop_mcount_loc", 8,
    read_ftrace_call },
};

/* Set *START to the link address of IMAGE's TABLE, and return its size.  */
static uint64_t
find_table (const struct image *image, const struct table *table,
            uint64_t *start)
{
  struct elf_section section;
  if (elf_section_named (image->elf, table->section, &section))
    {
      *start = section.header.sh_addr;
      return section.header.sh_size;
    }
  const struct symbols *symbols = image_symbols (image);
  const struct symbol *first = symbols_named (symbols, table->start_symbol);
  const struct symbol *last = symbols_named (symbols, table->end_symbol);
  if (!first || !last || last->link_addr < first->link_addr)
    return 0;
  *start = first->link_addr;
  return last->link_addr - first->link_addr;
}

static void
read_table (struct reader *in, const struct table *table)
{
  uint64_t start = 0, size = find_table (in->image, table, &start);
  size_t available;
  const uint8_t *bytes = image_bytes (in->image, start, &available);
  for (size_t at = 0; bytes && at + table->entry_size <= MIN (size, available);
       at += table->entry_size)
    table->read_entry (in, bytes + at, start + at);
}

static int
compare_sites (const void *left, const void *right)
{
  const struct patch_site *a = left, *b = right;
  return a->link_addr != b->link_addr ? COMPARE (a->link_addr, b->link_addr)
         : a->group != b->group       ? COMPARE (a->group, b->group)
                                      : COMPARE (a->patched, b->patched);
}

struct patch_sites *
patch_sites_new (const struct image *image)
{
  struct patch_sites *sites = xcalloc (1, sizeof *sites);
  struct reader in = { .sites = sites, .image = image };
  sites->image = image;
  /* The tables of a module would have to be relocated first.  */
  if (image->elf && image->machine == EM_AARCH64 && image->elf_type != ET_REL
      && !image->big_endian)
    for (size_t i = 0; i < ARRAY_SIZE (tables); i++)
      read_table (&in, &tables[i]);
  index_map_fini (&in.groups);
  VEC_SORT (&sites->all, compare_sites);
  return sites;
}

void
patch_sites_free (struct patch_sites *sites)
{
  if (sites)
    VEC_FINI (&sites->all);
  free (sites);
}

size_t
patch_sites_from (const struct patch_sites *sites, uint64_t link_addr)
{
  struct patch_site key = { .link_addr = link_addr };
  return VEC_LOWER_BOUND (&sites->all, &key, compare_sites);
}
