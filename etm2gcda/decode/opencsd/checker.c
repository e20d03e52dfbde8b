/* Follow one stream's elements and packet events through the code.

   OpenCSD takes each address on trust, and drops atoms that it has no address
   for.  So this keeps its own idea of where control is, and compares.  A
   segment ends at the first address after the next sync, since that address
   is its last check.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/checker.h"

#include "etm2gcda/decode/code.h"
#include "etm2gcda/decode/opencsd/exceptions.h"

/* What is known of where control is.  */
enum position
{
  POSITION_UNKNOWN,
  POSITION_KNOWN,       /* Control is at NEXT_ADDR.  */
  POSITION_INDIRECT,    /* It took an indirect branch, whose target is due.  */
  POSITION_UNMAPPED,    /* It is where there is no code to follow.  */
  POSITION_CONTRADICTED /* The code is wrong, so the next address is due.  */
};

struct checker
{
  struct block_cache *blocks;
  struct path_counter *paths; /* This is NULL unless paths are counted.  */
  struct trace_unit unit;
  bool is_late; /* The unit speculates, so its ranges lag behind packets.  */

  struct open_segment segment;
  bool overflowed;   /* OpenCSD skips all up to the next sync.  */
  bool sync_pending; /* A sync lies at SYNC_OFFSET; its address is to come.  */
  uint64_t sync_offset;
  /* If this is an EVENT_ADDRESS, it is the address of that sync, and waits for
     the next event.  */
  struct element restatement;

  enum position position;
  /* An exception or Trace On of ETMv4 has come, and no address since.  */
  bool is_address_due;
  enum element_type cause; /* The coming ranges are due to this event.  */
  uint64_t next_addr;
  const struct address_space *space;
  uint64_t atoms_due; /* These were announced, and not yet seen as ranges.  */
  /* In POSITION_UNMAPPED, control is in this image, whose file is missing.  It
     may be NULL.  */
  const struct image *missing_image;
  /* In POSITION_CONTRADICTED, this image has taken the blame.  It may be
     NULL.  */
  struct blamed_image *blamed;
  /* This block has ended in a taken branch whose target is not counted yet.
     It may be NULL.  */
  const struct cached_block *branch_block;

  /* Code that cannot be followed leaves OpenCSD's return stack wrong, below
     the SURE_RETURNS entries that were pushed since.  */
  bool stack_is_unsure;
  uint64_t sure_returns;
  uint64_t returns_stated, returns_implied; /* As in a config_score.  */

  /* ETMv3's instructions in [ROW_START, ROW_END) are not counted yet.  */
  uint64_t row_start, row_end;
  enum isa isa;   /* The latest range had this instruction set.  */
  bool at_vector; /* The next instruction is one of the vector table.  */
};

struct checker *
checker_new (const struct stream_info *info, struct block_cache *blocks,
             struct profile *profile, struct stream_profile *stream)
{
  struct checker *checker = xmalloc (sizeof *checker);
  *checker
      = (struct checker){ .blocks = blocks,
                          .unit = info->unit,
                          .is_late = element_unit_speculates (&info->unit) };
  segment_init (&checker->segment, info, profile, stream);
  return checker;
}

void
checker_free (struct checker *checker)
{
  if (checker)
    segment_fini (&checker->segment);
  free (checker);
}

void
checker_count_paths (struct checker *checker, struct path_counter *paths)
{
  checker->paths = paths;
}

void
checker_flush (struct checker *checker)
{
  segment_flush (&checker->segment);
}

struct config_score
checker_score (const struct checker *checker)
{
  const uint64_t *stats = checker->segment.profile->stats;
  return (struct config_score){
    .bytes_retracted = checker->segment.stream->stats[STAT_BYTES_RETRACTED],
    .atoms_followed = stats[STAT_ATOMS] - stats[STAT_UNMAPPED_ATOMS],
    .atoms_unmapped = stats[STAT_UNMAPPED_ATOMS],
    .returns_implied = checker->returns_implied,
    .returns_stated = checker->returns_stated
  };
}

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

/* Count the instructions that ETMv3 has traced in a row.  */
static void
end_row (struct checker *checker)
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
  end_row (checker);
  end_branch (checker, NULL);
  if (checker->paths)
    path_counter_gap (checker->paths, true);
  checker->position = why;
  checker->missing_image = NULL;
  checker->stack_is_unsure = trace_unit_has_return_stack (&checker->unit);
  checker->sure_returns = 0;
}

/* The trace at OFFSET contradicts the code of IMAGE, which may be NULL, for
   CAUSE.  Where ranges come late, nothing tells when OpenCSD is back on track,
   so no other image can keep its counts.  */
static void
contradict (struct checker *checker, uint64_t offset, enum contradiction cause,
            const struct image *image)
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

/* Account for the atoms that gave no range.  If CHECK, they may contradict. */
static void
settle_atoms (struct checker *checker, uint64_t offset, bool check)
{
  struct pending_counts *counts = &checker->segment.counts;
  uint64_t atoms = checker->atoms_due;
  checker->atoms_due = 0;
  if (atoms == 0)
    return;
  if (checker->position == POSITION_INDIRECT && check
      && !checker->stack_is_unsure)
    contradict (checker, offset, CONTRADICTION_ADDRESS_DUE,
                checker->branch_block ? checker->branch_block->image : NULL);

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

/* What comes next does not continue what came before.  */
static void
break_flow (struct checker *checker, uint64_t offset)
{
  settle_atoms (checker, offset, false);
  end_row (checker);
  end_branch (checker, NULL);
  checker->position = POSITION_UNKNOWN;
}

static void
end_segment (struct checker *checker, uint64_t offset)
{
  end_row (checker);
  if (checker->position == POSITION_CONTRADICTED)
    break_flow (checker, offset);
  if (checker->paths)
    path_events_end_segment (checker->paths, &checker->segment);
  if (!segment_end (&checker->segment, offset))
    checker->branch_block = NULL;
}

/* If a sync has been passed, begin its segment.  */
static void
cross_sync (struct checker *checker)
{
  if (!checker->sync_pending)
    return;
  end_segment (checker, checker->sync_offset);
  checker->segment.has_begun = true;
  /* A sync empties the return stack.  */
  checker->sync_pending = checker->stack_is_unsure = false;
}

static void
take_sync (struct checker *checker, const struct element *sync)
{
  cross_sync (checker);
  checker->sync_pending = true;
  checker->sync_offset
      = sync->offset - (checker->segment.has_begun ? 0 : sync->number);
  /* Where control is unknown, the next address has nothing to check.  */
  if (!checker->segment.has_begun || checker->position == POSITION_UNKNOWN)
    {
      break_flow (checker, sync->offset);
      cross_sync (checker);
    }
  checker->overflowed = checker->is_address_due = false;
}

/* The trace at OFFSET says that control is at ADDR.  If the code led
   elsewhere, that is a contradiction for CAUSE.  */
static inline void
arrive (struct checker *checker, uint64_t addr, uint64_t offset,
        enum contradiction cause)
{
  if (checker->position == POSITION_KNOWN && checker->next_addr != addr)
    {
      const struct mapping *mapping
          = address_space_find (checker->space, checker->next_addr);
      contradict (checker, offset, cause, mapping ? mapping->image : NULL);
      end_row (checker);
    }
  end_branch (checker, &addr);
  checker->position = POSITION_KNOWN;
  checker->next_addr = addr;
}

static void
take_address (struct checker *checker, const struct element *event)
{
  settle_atoms (checker, event->offset, true);
  checker->is_address_due = false;
  if (!checker->segment.has_begun || checker->overflowed)
    return;
  checker->returns_stated += checker->position == POSITION_INDIRECT
                             && checker->branch_block
                             && checker->branch_block->last.is_return;
  if (checker->sync_pending && trace_unit_is_v4 (&checker->unit))
    {
      checker->restatement = *event;
      return;
    }
  arrive (checker, event->start, event->offset, CONTRADICTION_WRONG_ADDRESS);
  cross_sync (checker);
}

/* Take the address of the latest sync, now that an element of type NEXT has
   followed it.  While a filter holds trace off, cores still send syncs, with
   the address that they have reached unseen.  Those check nothing.  */
static void
take_restatement (struct checker *checker, enum element_type next)
{
  struct element *event = &checker->restatement;
  if (checker->position != POSITION_INDIRECT
      && (next == EVENT_SYNC || next == EVENT_BREAK || next == ELEMENT_END))
    break_flow (checker, event->offset);
  else
    arrive (checker, event->start, event->offset, CONTRADICTION_WRONG_ADDRESS);
  cross_sync (checker);
  event->type = ELEMENT_UNKNOWN;
}

static bool
is_off_track (const struct checker *checker)
{
  return checker->position == POSITION_UNMAPPED
         || checker->position == POSITION_CONTRADICTED;
}

static void
take_unmapped (struct checker *checker, const struct element *element)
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
      end_row (checker);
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
    end_row (checker);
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
    contradict (checker, range->offset, CONTRADICTION_WRONG_EXCEPTION_ADDRESS,
                (faulty ? faulty : last)->image);
  else if (faulty)
    contradict (checker, range->offset,
                faulty->has_undefined ? CONTRADICTION_UNDEFINED
                                      : CONTRADICTION_BRANCH_WITHOUT_ATOM,
                faulty->image);
  else if (!range->last_executed && !last->may_fall_through)
    contradict (checker, range->offset, CONTRADICTION_BRANCH_NOT_TAKEN,
                last->image);
}

static void
take_range (struct checker *checker, const struct element *range)
{
  if (!trusts_start (checker))
    return;
  if (checker->position == POSITION_UNMAPPED)
    settle_atoms (checker, range->offset, false);
  checker->returns_implied += checker->position == POSITION_INDIRECT;
  arrive (checker, range->start, range->offset, CONTRADICTION_WRONG_ADDRESS);
  if (checker->is_late)
    cross_sync (checker);
  if (range->isa != checker->isa)
    {
      end_row (checker);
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

static void
take_exception (struct checker *checker, const struct element *exception)
{
  if (exception->is_data_marker)
    return;
  settle_atoms (checker, exception->offset, !checker->is_late);
  if (exception->has_return_addr
      && exceptions_is_precise (&checker->unit, exception->number))
    arrive (checker, resume_addr (checker, exception), exception->offset,
            CONTRADICTION_WRONG_EXCEPTION_ADDRESS);
  if (checker->paths)
    path_events_exception (
        checker->paths, exception,
        checker->position == POSITION_KNOWN ? &checker->next_addr : NULL);
  break_flow (checker, exception->offset);
  checker->is_address_due
      = trace_unit_is_v4 (&checker->unit) && !checker->is_late;
  checker->at_vector = checker->unit.protocol == PROTOCOL_ETMV3
                       && checker->unit.core_profile != CORE_M;
}

static void
take_end (struct checker *checker, uint64_t offset)
{
  settle_atoms (checker, offset, !checker->is_late);
  break_flow (checker, offset);
  cross_sync (checker);
  end_segment (checker, offset);
  checker->segment.has_begun = checker->overflowed = false;
  checker->stack_is_unsure = checker->is_address_due = false;
}

static void
take_damage (struct checker *checker, const struct element *element)
{
  /* An empty return stack is no surprise after code that was not followed.  */
  bool is_excused = element->type == ELEMENT_NO_SYNC
                    && (checker->stack_is_unsure || !element->is_error);
  if (!is_excused && !checker->overflowed)
    contradict (checker, element->offset,
                element->type == EVENT_CRASH ? CONTRADICTION_CRASH
                : element->type == EVENT_DAMAGE
                    ? element->number
                    : CONTRADICTION_IMPOSSIBLE_PACKET,
                NULL);
  break_flow (checker, element->offset);
}

/* Take an element that says that the flow is broken.  Where packets have said
   so already, later events may have come since, and they stand.  */
static void
take_discontinuity (struct checker *checker, const struct element *element)
{
  if (!trace_unit_is_v4 (&checker->unit))
    settle_atoms (checker, element->offset, true);
  if (!trace_unit_is_v4 (&checker->unit) || checker->is_late)
    break_flow (checker, element->offset);
}

static void
take (struct checker *checker, const struct element *element)
{
  switch (element->type)
    {
    case ELEMENT_RANGE:
      take_range (checker, element);
      break;
    case EVENT_ATOMS:
      if (checker->is_address_due && !checker->overflowed)
        contradict (checker, element->offset, CONTRADICTION_ADDRESS_DUE, NULL);
      checker->atoms_due += element->number;
      checker->cause = EVENT_ATOMS;
      break;
    case EVENT_CANCEL:
      checker->atoms_due -= checker->atoms_due > 0;
      break;
    case EVENT_ADDRESS:
      take_address (checker, element);
      break;
    case EVENT_SYNC:
      take_sync (checker, element);
      break;
    case EVENT_EXCEPTION:
    case EVENT_SOURCE:
    case EVENT_Q:
      settle_atoms (checker, element->offset, true);
      checker->cause = element->type;
      checker->is_address_due = false;
      break;
    case ELEMENT_EXCEPTION:
      take_exception (checker, element);
      break;
    case ELEMENT_UNMAPPED:
      take_unmapped (checker, element);
      break;
    case EVENT_OVERFLOW:
      checker->segment.stream->stats[STAT_OVERFLOWS]++;
      checker->overflowed = true;
      break_flow (checker, element->offset);
      break;
    case EVENT_BREAK:
      settle_atoms (checker, element->offset, !checker->overflowed);
      break_flow (checker, element->offset);
      checker->is_address_due = element->number;
      break;
    case ELEMENT_RANGE_NO_PATH:
      break_flow (checker, element->offset);
      break;
    case ELEMENT_TRACE_ON:
      take_discontinuity (checker, element);
      break;
    case ELEMENT_TRANSACTION:
      if (element->is_error)
        take_discontinuity (checker, element);
      break;
    case ELEMENT_NO_SYNC:
    case EVENT_DAMAGE:
    case EVENT_CRASH:
      take_damage (checker, element);
      break;
    case ELEMENT_END:
      take_end (checker, element->offset);
      break;
    default:
      break;
    }
}

void
checker_take (struct checker *checker, const struct element *elements,
              size_t n)
{
  for (const struct element *element = elements; element < elements + n;
       element++)
    {
      if (checker->restatement.type == EVENT_ADDRESS
          && (element->type >= EVENT_SYNC || element->type == ELEMENT_END))
        take_restatement (checker, element->type);
      if (element->space != checker->space && element->space)
        {
          if (checker->position == POSITION_UNMAPPED)
            settle_atoms (checker, element->offset, false);
          end_row (checker);
          checker->space = element->space;
        }
      if (checker->paths)
        path_events_element (checker->paths, element);
      take (checker, element);
    }
}
