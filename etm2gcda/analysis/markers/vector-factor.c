/* Comparing the bytes that vector and scalar copies of a statement move.  */

#include "config.h"

#include "etm2gcda/analysis/markers/vector-factor.h"

enum
{
  A64_SP = 31,
  D_BYTES = 8,
  Q_BYTES = 16,
  LARGEST_FACTOR = 64
};

enum direction
{
  STORED,
  LOADED,
  N_DIRECTIONS
};

/* The bytes that some copies of a statement move, and how many they are.  */
struct traffic
{
  uint64_t bytes[N_DIRECTIONS];
  uint64_t n_markers;
};

static uint32_t
field (uint32_t opcode, unsigned low, unsigned width)
{
  return opcode >> low & ((1U << width) - 1);
}

/* Return how many bytes INSN loads or stores, other than on the stack, and
   set *DIRECTION.  See "Loads and Stores" in the A64 encoding index.  */
static unsigned
bytes_moved (const struct cfg_insn *insn, enum direction *direction)
{
  /* The registers of LD1 to LD4 and ST1 to ST4, by their opcode field.  */
  static const uint8_t n_registers[16] = { 4, 0, 4, 0, 3, 0, 3, 1, 2, 0, 2 };
  uint32_t opcode = insn->insn.opcode;
  uint32_t size = field (opcode, 30, 2), is_simd = field (opcode, 26, 1);
  *direction = field (opcode, 22, 1) ? LOADED : STORED;
  if (insn->isa != ISA_A64 || field (opcode, 25, 1)
      || field (opcode, 5, 5) == A64_SP)
    return 0;
  if (field (opcode, 24, 6) == 0x0c)
    return n_registers[field (opcode, 12, 4)] * (size ? Q_BYTES : D_BYTES);
  if (field (opcode, 27, 3) == 5) /* A pair.  */
    return is_simd ? 8U << size : 8U << (size >> 1);
  if (field (opcode, 27, 3) != 7) /* Not a single register either.  */
    return 0;
  if (!field (opcode, 23, 1))
    return 1U << size;
  if (is_simd)
    return Q_BYTES;
  *direction = LOADED; /* It extends the sign.  */
  return 1U << size;
}

bool
vector_is_in_block (const struct function_view *view, size_t block)
{
  const struct cfg_block *code = &view->graph.blocks.items[block];
  for (size_t i = 0; i < code->n_insns; i++)
    {
      const struct cfg_insn *insn
          = &view->graph.insns.items[code->first_insn + i];
      uint32_t opcode = insn->insn.opcode;
      bool is_constant = (opcode & 0x9ff80400) == 0x0f000400;
      /* MOV of a whole register, and inserts, serve scalars too.  */
      bool is_copy = (opcode & 0xbfe0fc00) == 0x0ea01c00
                     || (opcode & 0x9fe08400) == 0x0e000400;
      if (insn->isa == ISA_A64 && (opcode & 0x9e000000) == 0x0e000000
          && !is_constant && !is_copy)
        return true;
    }
  return false;
}

/* Add what BLOCK holds to TRAFFIC, which is by statement.  */
static void
add_traffic (struct traffic *traffic, const struct marker_set *set,
             size_t block)
{
  const struct function_view *view = set->view;
  const struct cfg_block *code = &view->graph.blocks.items[block];
  for (size_t i = set->first_marker[block]; i < set->first_marker[block + 1];
       i++)
    traffic[set->markers.items[i].statement].n_markers++;
  for (size_t i = code->first_insn; i < code->first_insn + code->n_insns; i++)
    {
      enum direction direction;
      unsigned bytes = bytes_moved (&view->graph.insns.items[i], &direction);
      size_t statement
          = bytes ? markers_statement_of (set, i, view->insns[i].frame)
                  : NO_INDEX;
      if (statement != NO_INDEX)
        traffic[statement].bytes[direction] += bytes;
    }
}

/* Return the power of two that is nearest to VECTOR / SCALAR.  */
static uint32_t
round_factor (double vector, double scalar)
{
  uint32_t factor = 1;
  while (factor < LARGEST_FACTOR && vector > 1.5 * factor * scalar)
    factor *= 2;
  return factor;
}

/* Return the factor of the vector BLOCK.  SCALAR has, for each statement, the
   traffic of its scalar copies.  */
static uint32_t
block_factor (const struct marker_set *set, size_t block,
              const struct traffic *scalar)
{
  struct traffic *vector = xcalloc (set->statements.n, sizeof *vector);
  add_traffic (vector, set, block);
  uint32_t factor = 1;
  /* Stores are the better witness: loads get shared and hoisted.  */
  for (int way = STORED; way < N_DIRECTIONS; way++)
    {
      double wide = 0, narrow = 0;
      for (size_t i = 0; i < set->statements.n; i++)
        if (vector[i].n_markers && scalar[i].n_markers)
          {
            wide += (double)vector[i].bytes[way] / (double)vector[i].n_markers;
            narrow
                += (double)scalar[i].bytes[way] / (double)scalar[i].n_markers;
          }
      if (wide > 0 && narrow > 0)
        {
          factor = round_factor (wide, narrow);
          break;
        }
    }
  free (vector);
  return factor;
}

/* Put in FACTORS, for each statement that has vector code in BLOCK, the factor
   that GCC 16 recorded on its instructions.  */
static void
find_recorded_factors (struct u64_map *factors, const struct marker_set *set,
                       size_t block)
{
  const struct cfg_block *code = markers_block (set, block);
  for (size_t i = code->first_insn; i < code->first_insn + code->n_insns; i++)
    {
      struct function_row place = markers_insn_place (set, i);
      uint32_t factor
          = place.row
                ? discriminator_decode (set->scheme, place.row->discriminator)
                      .multiplicity
                : 1;
      if (factor > 1)
        *u64_map_at (factors, markers_statement_of (set, i, place.frame))
            = factor;
    }
}

/* Return whether BLOCK is a whole loop.  */
static bool
is_own_successor (const struct marker_set *set, size_t block)
{
  for (size_t i = 0; i < markers_n_preds (set, block); i++)
    if (markers_pred (set, block, i)->from == block)
      return true;
  return false;
}

/* Give the markers of BLOCK the factor that GCC 16 recorded.  It records none
   for the step and the test of the loop, so those take the body's.  A block
   that is not the whole loop may start with statements from before the loop.
 */
static void
take_recorded_factor (struct marker_set *set, size_t block)
{
  struct u64_map factors = { 0 };
  find_recorded_factors (&factors, set, block);
  uint64_t factor = factors.pairs.n > 0 && is_own_successor (set, block)
                        ? factors.pairs.entries[0].value
                        : 1;
  for (size_t i = set->first_marker[block]; i < set->first_marker[block + 1];
       i++)
    {
      struct marker *marker = &set->markers.items[i];
      factor = MAX (factor, u64_map_get (&factors, marker->statement));
      if (!marker->is_on_arc)
        marker->factor = MAX (marker->factor, (uint32_t)factor);
    }
  u64_map_fini (&factors);
}

/* Set the factors of SET's markers by comparing vector and scalar copies.  */
static void
infer_factors (struct marker_set *set)
{
  size_t n_blocks = set->view->graph.blocks.n;
  struct traffic *scalar = xcalloc (set->statements.n, sizeof *scalar);
  for (size_t block = 0; block < n_blocks; block++)
    if (!vector_is_in_block (set->view, block))
      add_traffic (scalar, set, block);

  for (size_t block = 0; block < n_blocks; block++)
    {
      if (set->view->graph.blocks.items[block].count == 0
          || !vector_is_in_block (set->view, block))
        continue;
      uint32_t factor = block_factor (set, block, scalar);
      for (size_t i = set->first_marker[block];
           i < set->first_marker[block + 1]; i++)
        {
          struct marker *marker = &set->markers.items[i];
          if (!marker->is_on_arc && scalar[marker->statement].n_markers)
            marker->factor = factor;
        }
    }
  free (scalar);
}

void
vector_factors_find (struct marker_set *set)
{
  if (set->scheme != DISCRIMINATOR_GCC_16)
    infer_factors (set);
  else
    for (size_t block = 0; block < set->view->graph.blocks.n; block++)
      take_recorded_factor (set, block);
}
