/* The instructions of a function, told from the data among them.  */

#include "config.h"

#include "etm2gcda/analysis/cfg/disassemble.h"

enum
{
  IT_CONDITION_ALWAYS = 0xe
};

void
sweep_mark_data (struct sweep *sweep, uint64_t link_addr, unsigned size)
{
  for (unsigned i = 0; i < size; i += 2)
    *pair_map_at (&sweep->data, (link_addr + i) & ~UINT64_C (1), 0) = 1;
}

/* If the 32-bit Arm instruction AT loads a literal, mark that as data.  */
static void
mark_literal (struct sweep *sweep, const struct cfg_insn *at)
{
  struct operation op = operation_of (at);
  if (op.load_size && op.base == REGISTER_NONE && op.index == REGISTER_NONE)
    sweep_mark_data (sweep, op.offset, op.load_size);

  /* Wider literals are read by VLDR, or by LDRD after an ADR.  */
  uint32_t w = at->insn.opcode;
  if (at->insn.size == 4 && (w & 0x0fbf0e00) == 0x0d9f0a00)
    {
      uint64_t pc = at->link_addr + (at->isa == ISA_T32 ? 4 : 8);
      sweep_mark_data (sweep, (pc & ~UINT64_C (3)) + 4 * (w & 0xff),
                       w & 0x100 ? 8 : 4);
    }
  if (at->isa == ISA_T32 && at->insn.size == 2 && (w & 0xf800) == 0xa000)
    sweep_mark_data (sweep, op.offset, 8);
}

/* Return whether data lies at AT's address.  If not, set AT's ISA.  */
static bool
is_data (const struct sweep *sweep, struct cfg_insn *at)
{
  if (at->isa == ISA_A64 && at->count)
    return false;
  const struct code_marker *marker
      = symbols_marker_at (&sweep->image->symbols, at->link_addr);
  if (marker && !marker->is_data)
    at->isa = marker->isa;
  if (at->count)
    return false;
  return marker ? marker->is_data
                : pair_map_get (&sweep->data, at->link_addr, 0);
}

static void
add_insn (struct sweep *sweep, const struct cfg_insn *at)
{
  VEC_PUSH (&sweep->graph->insns, *at);
  if (at->isa != ISA_A64 && sweep->image->symbols.markers.n == 0)
    mark_literal (sweep, at);
  if (at->insn.kind == INSN_DIRECT && at->insn.is_conditional)
    *pair_map_at (&sweep->guards, at->insn.target, 0) = sweep->graph->insns.n;
  if (insn_is_branch (&at->insn))
    jump_table_read (sweep);
}

static void
sweep_range (struct sweep *sweep, struct source_range range)
{
  const struct cfg_image *image = sweep->image;
  struct cfg_insn at = { .link_addr = range.start,
                         .isa = cfg_image_isa_at (image, range.start) };
  const struct profile_range *spans = image->part->spans.items;
  size_t span = profile_span_from (image->part, range.start);
  unsigned governed = 0; /* What is left of an IT block.  */

  while (at.link_addr < range.end)
    {
      while (span < image->part->spans.n && spans[span].end <= at.link_addr)
        span++;
      at.count
          = span < image->part->spans.n && spans[span].start <= at.link_addr
                ? spans[span].count
                : 0;
      bool skip = is_data (sweep, &at);
      if (!image_insn (image->image, at.link_addr, at.isa, &at.insn))
        return;
      if (skip)
        {
          at.link_addr += at.isa == ISA_T32 ? 2 : 4;
          governed = 0;
          continue;
        }

      if (governed > 0)
        {
          at.insn.is_conditional = true;
          governed--;
        }
      if (at.insn.it_length
          && (at.insn.opcode >> 4 & 0xf) != IT_CONDITION_ALWAYS)
        governed = at.insn.it_length;
      add_insn (sweep, &at);
      at.link_addr += at.insn.size;
    }
}

void
sweep_init (struct sweep *sweep, struct cfg *graph,
            const struct cfg_image *image, const struct source_scope *scope)
{
  *sweep = (struct sweep){ .image = image,
                           .graph = graph,
                           .scope = scope,
                           .constants.image = image->image };
  for (size_t i = 0; i < scope->ranges.n; i++)
    {
      struct source_range range = scope->ranges.items[i];
      if (graph->insns.n > 0)
        {
          const struct cfg_insn *last
              = &graph->insns.items[graph->insns.n - 1];
          range.start = MAX (range.start, last->link_addr + last->insn.size);
        }
      sweep_range (sweep, range);
    }
}

void
sweep_fini (struct sweep *sweep)
{

  pair_map_fini (&sweep->table_targets);
  pair_map_fini (&sweep->data);
  pair_map_fini (&sweep->guards);
}
