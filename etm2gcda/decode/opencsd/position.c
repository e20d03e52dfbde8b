/* The checker's own idea of where control is.  Each move counts what ran, and
   compares the trace with the code.  Only checker.c uses this.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/position.h"

#include "etm2gcda/decode/code.h"
#include "etm2gcda/decode/opencsd/exceptions.h"

static struct block_counts *
counts_of (struct checker *checker, const struct cached_block *block)
{
  return pending_counts_of (&checker->segment.counts, block);
}

/* Count the instructions in [START, END), and return their last block; NULL if
   they are not all there.  Set *FAULTY to the first block that has an
   undefined instruction, or a branch that was passed.  */
static inline const struct cached_block *
count_range (struct checker *checker, uint64_t start, uint64_t end,
             const struct cached_block **faulty)
{
  for (;;)
    {
      const struct cached_block *block = block_cache_find (
          checker->blocks, checker->space, checker->isa, start, end);
      if (!block)
        return NULL;
      counts_of (checker, block)->runs++;
      if (!*faulty
          && (block->has_undefined
              || (block->is_passed && !checker->is_late
                  && checker->cause != EVENT_SOURCE)))
        *faulty = block;
      if (block->end == end)
        return block;
      start = block->end;
    }
}

void
position_end_row (struct checker *checker)
{
  const struct cached_block *faulty = NULL;
  if (checker->row_start != checker->row_end)
    count_range (checker, checker->row_start, checker->row_end, &faulty);
  checker->row_start = checker->row_end;
}

/* Count the pending branch, if any, as going to the load address *TARGET.  If
   TARGET is NULL, only a direct branch has a known target.  */
static inline void
end_branch (struct checker *checker, const uint64_t *target)
{
  const struct cached_block *from = checker->branch_block;
  if (!from)
    return;
  counts_of (checker, from);
  uint64_t link_target = PROFILE_OUTSIDE;
  if (target)
    link_target = cached_block_link_target (from, checker->space, *target);
  else if (from->last.kind == INSN_DIRECT)
    link_target = from->link_target;
  ++*pair_map_at (&checker->segment.counts.branches, from->number,
                  link_target);
  checker->branch_block = NULL;
}

/* Ignore what OpenCSD yields up to the next address, for the reason WHY.  */
static void
lose_track (struct checker *checker, enum position why)
{
  position_end_row (checker);
  end_branch (checker, NULL);
  if (checker->paths)
    path_counter_gap (checker->paths, true);
  checker->position = why;
  checker->missing_image = NULL;
  checker->stack_is_unsure = trace_unit_has_return_stack (&checker->unit);
  checker->sure_returns = 0;
}

void
position_contradict (struct checker *checker, uint64_t offset,
                     enum contradiction cause, const struct image *image)
{
  struct blamed_image *blamed
      = segment_contradict (&checker->segment, offset, cause, image);
  if (checker->paths)
    path_counter_gap (checker->paths, false);
  if (blamed && checker->is_late)
    checker->segment.is_retracted_whole = true;
  else if (blamed)
    {
      lose_track (checker, POSITION_CONTRADICTED);
      checker->blamed = blamed;
    }
}

void
position_settle_atoms (struct checker *checker, uint64_t offset, bool check)
{
  struct pending_counts *counts = &checker->segment.counts;
  uint64_t atoms = checker->atoms_due;
  checker->atoms_due = 0;
  if (atoms == 0)
    return;
  if (checker->position == POSITION_INDIRECT && check
      && !checker->stack_is_unsure)
    position_contradict (checker, offset, CONTRADICTION_ADDRESS_DUE,
                         checker->branch_block ? checker->branch_block->image
                                               : NULL);

  if (checker->position == POSITION_CONTRADICTED)
    checker->blamed->unfollowed_atoms += atoms;
  else if (checker->position == POSITION_UNMAPPED)
    {
      if (!checker->space->ignored)
        counts->unmapped_atoms += atoms;
      if (checker->missing_image)
        *u64_map_at (&counts->missing, pointer_key (checker->missing_image))
            += atoms;
    }
  else
    {
      end_branch (checker, NULL);
      checker->position = POSITION_UNKNOWN;
    }
}

void
position_break_flow (struct checker *checker, uint64_t offset)
{
  position_settle_atoms (checker, offset, false);
  position_end_row (checker);
  end_branch (checker, NULL);
  checker->position = POSITION_UNKNOWN;
}

void
position_end_segment (struct checker *checker, uint64_t offset)
{
  position_end_row (checker);
  if (checker->position == POSITION_CONTRADICTED)
    position_break_flow (checker, offset);
  if (checker->paths)
    path_events_end_segment (checker->paths, &checker->segment);
  if (!segment_end (&checker->segment, offset))
    checker->branch_block = NULL;
}

void
position_cross_sync (struct checker *checker)
{
  if (!checker->sync_pending)
    return;
  position_end_segment (checker, checker->sync_offset);
  checker->segment.has_begun = true;
  /* A sync empties the return stack.  */
  checker->sync_pending = checker->stack_is_unsure = false;
}

void
position_arrive (struct checker *checker, uint64_t addr, uint64_t offset,
                 enum contradiction cause)
{
  if (checker->position == POSITION_KNOWN && checker->next_addr != addr)
    {
      const struct mapping *mapping
          = address_space_find (checker->space, checker->next_addr);
      position_contradict (checker, offset, cause,
                           mapping ? mapping->image : NULL);
      position_end_row (checker);
    }
  end_branch (checker, &addr);
  checker->position = POSITION_KNOWN;
  checker->next_addr = addr;
}

static bool
is_off_track (const struct checker *checker)
{
  return checker->position == POSITION_UNMAPPED
         || checker->position == POSITION_CONTRADICTED;
}

void
position_take_unmapped (struct checker *checker, const struct element *element)
{
  if (is_off_track (checker))
    return;
  const struct mapping *mapping
      = address_space_find (checker->space, element->start);
  if (!checker->space->ignored)
    ++*u64_map_at (&checker->segment.counts.arrivals, element->start);
  lose_track (checker, POSITION_UNMAPPED);
  if (mapping && mapping->image->kind == IMAGE_MISSING)
    checker->missing_image = mapping->image;
}

/* Move on past BLOCK, the last of a range.  TAKEN says whether its last
   instruction passed its condition.  */
static void
leave_block (struct checker *checker, const struct cached_block *block,
             bool taken)
{
  checker->next_addr = block->end;
  if (!taken || !insn_is_branch (&block->last))
    return;
  checker->sure_returns += block->last.is_call;
  /* Start-up code often copies a new vector table over the image's, so believe
     the trace about where a vector leads.  */
  if (block->last.kind == INSN_INDIRECT || checker->at_vector)
    {
      checker->position = POSITION_INDIRECT;
      checker->branch_block = block;
    }
  else
    {
      checker->next_addr = block->last.target;
      counts_of (checker, block)->taken++;
    }
}

/* Join RANGE, of ETMv3, to the row.  Return its last block.  */
static const struct cached_block *
extend_row (struct checker *checker, const struct element *range)
{
  if (range->start != checker->row_end)
    {
      position_end_row (checker);
      checker->row_start = range->start;
    }
  checker->row_end = range->end;

  const struct cached_block *block = block_cache_find (
      checker->blocks, checker->space, range->isa, range->start, range->end);
  while (block && block->end != range->end)
    block = block_cache_find (checker->blocks, checker->space, range->isa,
                              block->end, range->end);
  if (!block)
    return NULL;
  if (!range->last_executed && !insn_is_branch (&block->last))
    counts_of (checker, block)->failures++;
  if (insn_is_branch (&block->last) || block->last.kind == INSN_BARRIER)
    position_end_row (checker);
  return block;
}

/* Return whether OpenCSD has good grounds for where the next range starts.  */
static bool
trusts_start (struct checker *checker)
{
  if (checker->is_late || checker->cause == EVENT_SOURCE
      || checker->cause == EVENT_Q)
    return checker->position != POSITION_CONTRADICTED;
  /* No address came, so the return stack gave the target.  A call has pushed
     already, but the trace unit compared before that.  */
  const struct cached_block *branch = checker->branch_block;
  if (checker->position == POSITION_INDIRECT && checker->stack_is_unsure
      && checker->sure_returns-- <= (branch && branch->last.is_call))
    lose_track (checker, POSITION_UNMAPPED);
  return !is_off_track (checker);
}

/* Check RANGE, whose blocks end with LAST, against the code.  FAULTY is as
   count_range sets it.  */
static void
check_range (struct checker *checker, const struct element *range,
             const struct cached_block *last,
             const struct cached_block *faulty)
{
  bool leads_to_exception
      = checker->cause == EVENT_EXCEPTION && trace_unit_is_v4 (&checker->unit);
  if (leads_to_exception && (faulty || insn_is_branch (&last->last)))
    position_contradict (checker, range->offset,
                         CONTRADICTION_WRONG_EXCEPTION_ADDRESS,
                         (faulty ? faulty : last)->image);
  else if (faulty)
    position_contradict (checker, range->offset,
                         faulty->has_undefined
                             ? CONTRADICTION_UNDEFINED
                             : CONTRADICTION_BRANCH_WITHOUT_ATOM,
                         faulty->image);
  else if (!range->last_executed && !last->may_fall_through)
    position_contradict (checker, range->offset,
                         CONTRADICTION_BRANCH_NOT_TAKEN, last->image);
}

void
position_take_range (struct checker *checker, const struct element *range)
{
  if (!trusts_start (checker))
    return;
  if (checker->position == POSITION_UNMAPPED)
    position_settle_atoms (checker, range->offset, false);
  checker->returns_implied += checker->position == POSITION_INDIRECT;
  position_arrive (checker, range->start, range->offset,
                   CONTRADICTION_WRONG_ADDRESS);
  if (checker->is_late)
    position_cross_sync (checker);
  if (range->isa != checker->isa)
    {
      position_end_row (checker);
      checker->isa = range->isa;
    }

  const struct cached_block *faulty = NULL;
  bool is_etm3 = checker->unit.protocol == PROTOCOL_ETMV3;
  const struct cached_block *last
      = is_etm3 ? extend_row (checker, range)
                : count_range (checker, range->start, range->end, &faulty);
  uint64_t atoms = MIN (checker->atoms_due, is_etm3 ? range->number : 1);
  checker->atoms_due -= atoms;
  checker->at_vector &= range->number == 1;
  if (last)
    counts_of (checker, last)->atoms += atoms;
  if (!last || checker->cause == EVENT_Q)
    {
      checker->position = POSITION_UNKNOWN;
      return;
    }
  if (checker->paths)
    path_events_range (checker->paths, range, last);
  leave_block (checker, last, range->last_executed);
  checker->at_vector = false;
  check_range (checker, range, last, faulty);
}

/* Return the address at which control goes on after EXCEPTION.  That is its
   return address, unless that lies inside the next instruction.  */
static uint64_t
resume_addr (const struct checker *checker, const struct element *exception)
{
  if (checker->position != POSITION_KNOWN
      || exception->end != checker->next_addr + 2
      || checker->unit.core_profile != CORE_M)
    return exception->end;
  const struct mapping *mapping;
  struct code_window code
      = code_at (checker->space, ISA_T32, checker->next_addr, &mapping);
  uint32_t n_insns;
  uint64_t size;
  return block_measure (&code, exception->end, &n_insns, &size) && size == 0
             ? checker->next_addr
             : exception->end;
}

void
position_take_exception (struct checker *checker,
                         const struct element *exception)
{
  if (exception->is_data_marker)
    return;
  position_settle_atoms (checker, exception->offset, !checker->is_late);
  if (exception->has_return_addr
      && exceptions_is_precise (&checker->unit, exception->number))
    position_arrive (checker, resume_addr (checker, exception),
                     exception->offset, CONTRADICTION_WRONG_EXCEPTION_ADDRESS);
  if (checker->paths)
    path_events_exception (
        checker->paths, exception,
        checker->position == POSITION_KNOWN ? &checker->next_addr : NULL);
  position_break_flow (checker, exception->offset);
  checker->is_address_due
      = trace_unit_is_v4 (&checker->unit) && !checker->is_late;
  checker->at_vector = checker->unit.protocol == PROTOCOL_ETMV3
                       && checker->unit.core_profile != CORE_M;
}
