/* Follow one stream's elements and marks through the code.

   OpenCSD takes each address on trust, and drops atoms that it has no address
   for.  So this keeps its own idea of where control is, and compares.  A
   segment ends at the first address after the next sync, since that address
   is its last check.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/checker.h"

#include "etm2gcda/decode/opencsd/exceptions.h"
#include "etm2gcda/decode/opencsd/pending-counts.h"

enum flow
{
  FLOW_UNKNOWN,
  FLOW_AT,       /* Control is at NEXT_ADDR.  */
  FLOW_INDIRECT, /* It took an indirect branch, whose target is due.  */
  FLOW_UNMAPPED  /* It is where there is no code to follow.  */
};

struct follower
{
  struct pieces *pieces;
  struct profile *profile;
  struct stream_profile *stream;
  struct trace_unit unit;
  bool no_retract;

  /* The segment.  Before a fragment's first sync there is none, and
     START_OFFSET is the fragment's.  */
  bool in_segment, is_retracted;
  bool overflowed;   /* OpenCSD skips all up to the next sync.  */
  bool sync_pending; /* One lies at SYNC_OFFSET; its address is to come.  */
  uint64_t start_offset, sync_offset;
  struct element restatement; /* That address, if this is a MARK_ADDRESS. */
  struct ledger ledger;

  enum flow flow;
  enum element_type cause; /* The mark that the coming ranges are due to.  */
  uint64_t next_addr;
  const struct address_space *space;
  uint64_t atoms_due; /* Announced, and not yet seen as ranges.  */
  const struct image *missing_image; /* In FLOW_UNMAPPED, or NULL.  */

  /* The piece that ended in a taken branch, if its target is not counted.  */
  size_t branch_piece;
  bool has_branch;

  /* Code that cannot be followed leaves OpenCSD's return stack wrong, below
     the SURE_RETURNS entries that were pushed since.  */
  bool stack_is_unsure;
  uint64_t sure_returns;
  struct return_census returns;

  /* ETMv3's instructions in [RUN_START, RUN_END) are not counted yet.  */
  uint64_t run_start, run_end;
  enum isa run_isa;
  bool at_vector; /* Its next instruction is one of the vector table.  */
};

struct follower *
follower_new (const struct stream_info *info, struct pieces *pieces,
              struct profile *profile, struct stream_profile *stream)
{
  struct follower *follower = xmalloc (sizeof *follower);
  *follower = (struct follower){ .unit = info->unit,
                                 .no_retract = info->no_retract,
                                 .pieces = pieces,
                                 .profile = profile,
                                 .stream = stream };
  return follower;
}

void
follower_free (struct follower *follower)
{
  if (follower)
    ledger_fini (&follower->ledger);
  free (follower);
}

struct return_census
follower_returns (const struct follower *follower)
{
  return follower->returns;
}

static size_t
piece_number (const struct follower *follower, const struct piece *piece)
{
  return (size_t)(piece - follower->pieces->all.items);
}

/* The trace at OFFSET contradicts the images: retract the segment.  */
static void
contradict (struct follower *follower, uint64_t offset, const char *cause)
{
  if (follower->in_segment && !follower->stream->retraction_cause)
    {
      follower->stream->retraction_cause = cause;
      follower->stream->retraction_offset = offset;
    }
  follower->is_retracted = !follower->no_retract;
}

/* Count the instructions of ISA in [START, END), and return their last piece;
   NULL if they are not all there.  Set *PASSED if a branch precedes that.  */
static const struct piece *
count_range (struct follower *follower, enum isa isa, uint64_t start,
             uint64_t end, bool *passed)
{
  for (;;)
    {
      const struct piece *piece
          = pieces_find (follower->pieces, follower->space, isa, start, end);
      if (!piece)
        return NULL;
      ++*pair_map_at (&follower->ledger.runs, piece_number (follower, piece),
                      0);
      if (piece->end == end)
        return piece;
      *passed |= insn_is_branch (&piece->last);
      start = piece->end;
    }
}

static void
end_run (struct follower *follower)
{
  bool passed = false;
  if (follower->run_start != follower->run_end)
    count_range (follower, follower->run_isa, follower->run_start,
                 follower->run_end, &passed);
  follower->run_start = follower->run_end;
}

/* Count the pending branch, if any, as going to the load address *TARGET, or
   to no known place if TARGET is NULL.  */
static void
end_branch (struct follower *follower, const uint64_t *target)
{
  if (!follower->has_branch)
    return;
  const struct piece *from
      = &follower->pieces->all.items[follower->branch_piece];
  const struct mapping *to
      = target ? address_space_find (follower->space, *target) : NULL;
  ++*pair_map_at (&follower->ledger.branches, follower->branch_piece,
                  to && to->image == from->image ? *target - to->bias
                                                 : PROFILE_OUTSIDE);
  follower->has_branch = false;
}

/* Account for the atoms that gave no range.  If CHECK, they may contradict. */
static void
settle_atoms (struct follower *follower, uint64_t offset, bool check)
{
  uint64_t atoms = follower->atoms_due;
  follower->atoms_due = 0;
  if (atoms == 0)
    return;
  if (follower->flow == FLOW_UNMAPPED)
    {
      if (!follower->space->ignored)
        follower->ledger.unmapped_atoms += atoms;
      if (follower->missing_image)
        *pair_map_at (&follower->ledger.missing,
                      (uintptr_t)follower->missing_image, 0)
            += atoms;
      return;
    }
  if (follower->flow == FLOW_INDIRECT && check && !follower->stack_is_unsure)
    contradict (follower, offset,
                "atoms follow an indirect branch where its target was due");
  end_branch (follower, NULL);
  follower->flow = FLOW_UNKNOWN;
}

/* What comes next does not continue what came before.  */
static void
break_flow (struct follower *follower, uint64_t offset)
{
  settle_atoms (follower, offset, false);
  end_run (follower);
  end_branch (follower, NULL);
  follower->flow = FLOW_UNKNOWN;
}

/* End the segment, or the bytes before the first one, at OFFSET.  */
static void
end_segment (struct follower *follower, uint64_t offset)
{
  uint64_t *stats = follower->stream->stats;
  uint64_t size = offset - MIN (offset, follower->start_offset);
  if (!follower->in_segment)
    stats[STAT_BYTES_SKIPPED] += size;
  else if (follower->is_retracted)
    {
      stats[STAT_SEGMENTS_RETRACTED]++;
      stats[STAT_BYTES_RETRACTED] += size;
      follower->run_start = follower->run_end;
      follower->has_branch = false;
    }
  else
    ledger_post (&follower->ledger, follower->pieces, follower->profile);
  ledger_fini (&follower->ledger);
  stats[STAT_SEGMENTS] += follower->in_segment;
  follower->start_offset = offset;
  follower->is_retracted = false;
}

/* If a sync has been passed, begin its segment.  */
static void
cross_sync (struct follower *follower)
{
  if (!follower->sync_pending)
    return;
  end_segment (follower, follower->sync_offset);
  follower->in_segment = true;
  /* A sync empties the return stack.  */
  follower->sync_pending = follower->stack_is_unsure = false;
}

static void
take_sync (struct follower *follower, uint64_t offset)
{
  cross_sync (follower);
  follower->sync_pending = true;
  follower->sync_offset = offset;
  /* Where control is unknown, the next address has nothing to check.  */
  if (!follower->in_segment || follower->flow == FLOW_UNKNOWN)
    {
      break_flow (follower, offset);
      cross_sync (follower);
    }
  follower->overflowed = false;
}

/* The trace at OFFSET says that control is at ADDR.  */
static void
arrive (struct follower *follower, uint64_t addr, uint64_t offset)
{
  if (follower->flow == FLOW_AT && follower->next_addr != addr)
    {
      contradict (follower, offset,
                  "the trace gives another address than the code leads to");
      end_run (follower);
    }
  end_branch (follower, &addr);
  follower->flow = FLOW_AT;
  follower->next_addr = addr;
}

static void
take_address (struct follower *follower, const struct element *mark)
{
  settle_atoms (follower, mark->offset, true);
  if (!follower->in_segment || follower->overflowed)
    return;
  follower->returns.stated
      += follower->flow == FLOW_INDIRECT && follower->has_branch
         && follower->pieces->all.items[follower->branch_piece].last.is_return;
  if (follower->sync_pending && trace_unit_is_v4 (&follower->unit))
    {
      follower->restatement = *mark;
      return;
    }
  arrive (follower, mark->start, mark->offset);
  cross_sync (follower);
}

/* Take the address of the latest sync, now that an element of type NEXT has
   followed it.  While a filter holds trace off, cores still send syncs, with
   the address that they have reached unseen.  Those check nothing.  */
static void
take_restatement (struct follower *follower, enum element_type next)
{
  struct element *mark = &follower->restatement;
  if (follower->flow != FLOW_INDIRECT
      && (next == MARK_SYNC || next == MARK_BREAK || next == ELEMENT_END))
    break_flow (follower, mark->offset);
  else
    arrive (follower, mark->start, mark->offset);
  cross_sync (follower);
  mark->type = ELEMENT_UNKNOWN;
}

static bool
has_return_stack (const struct trace_unit *unit)
{
  return trace_unit_is_v4 (unit)
             ? unit->regs[REG_TRCCONFIGR] & TRCCONFIGR_RETURN_STACK
             : unit->protocol == PROTOCOL_PTM
                   && unit->regs[REG_ETMCR] & ETMCR_RETURN_STACK;
}

static void
lose_track (struct follower *follower, const struct image *missing_image)
{
  follower->flow = FLOW_UNMAPPED;
  follower->missing_image = missing_image;
  follower->stack_is_unsure = has_return_stack (&follower->unit);
  follower->sure_returns = 0;
}

static void
take_unmapped (struct follower *follower, const struct element *element)
{
  if (follower->flow == FLOW_UNMAPPED)
    return;
  const struct mapping *mapping
      = address_space_find (follower->space, element->start);
  end_run (follower);
  end_branch (follower, NULL);
  if (!follower->space->ignored)
    ++*pair_map_at (&follower->ledger.arrivals, element->start, 0);
  lose_track (follower, mapping && mapping->image->kind == IMAGE_MISSING
                            ? mapping->image
                            : NULL);
}

/* Move on past PIECE, the last of a range.  TAKEN says whether its last
   instruction passed its condition.  */
static void
leave_piece (struct follower *follower, const struct piece *piece, bool taken)
{
  follower->next_addr = piece->end;
  if (!taken || !insn_is_branch (&piece->last))
    return;
  follower->has_branch = true;
  follower->branch_piece = piece_number (follower, piece);
  follower->sure_returns += piece->last.is_call;
  /* Start-up code often copies a new vector table over the image's, so believe
     the trace about where a vector leads.  */
  if (piece->last.kind == INSN_INDIRECT || follower->at_vector)
    follower->flow = FLOW_INDIRECT;
  else
    {
      follower->next_addr = piece->last.target;
      end_branch (follower, &follower->next_addr);
    }
}

/* Join RANGE, one instruction of ETMv3, to the run.  Return its piece.  */
static const struct piece *
extend_run (struct follower *follower, const struct element *range)
{
  if (range->start != follower->run_end || range->isa != follower->run_isa)
    {
      end_run (follower);
      follower->run_start = range->start;
      follower->run_isa = range->isa;
    }
  follower->run_end = range->end;

  const struct piece *piece = pieces_find (
      follower->pieces, follower->space, range->isa, range->start, range->end);
  if (!piece)
    return NULL;
  size_t number = piece_number (follower, piece);
  if (!range->last_executed && !insn_is_branch (&piece->last))
    ++*pair_map_at (&follower->ledger.failures, number, 0);
  if (insn_is_branch (&piece->last) || piece->last.kind == INSN_BARRIER)
    end_run (follower);
  return &follower->pieces->all.items[number];
}

/* Return whether OpenCSD has good grounds for where the next range starts.  */
static bool
trusts_start (struct follower *follower)
{
  if (element_unit_speculates (&follower->unit)
      || follower->cause == MARK_SOURCE || follower->cause == MARK_Q)
    return true;
  /* No address came, so the return stack gave the target.  */
  if (follower->flow == FLOW_INDIRECT && follower->stack_is_unsure
      && follower->sure_returns-- == 0)
    {
      end_branch (follower, NULL);
      lose_track (follower, NULL);
    }
  return follower->flow != FLOW_UNMAPPED;
}

static void
take_range (struct follower *follower, const struct element *range)
{
  if (!trusts_start (follower))
    return;
  bool is_late = element_unit_speculates (&follower->unit);
  if (follower->flow == FLOW_UNMAPPED)
    settle_atoms (follower, range->offset, false);
  follower->returns.implied += follower->flow == FLOW_INDIRECT;
  arrive (follower, range->start, range->offset);
  if (is_late)
    cross_sync (follower);
  if (follower->atoms_due)
    {
      follower->atoms_due--;
      follower->ledger.atoms++;
    }

  bool passed = false;
  const struct piece *last
      = follower->unit.protocol == PROTOCOL_ETMV3
            ? extend_run (follower, range)
            : count_range (follower, range->isa, range->start, range->end,
                           &passed);
  if (!last || follower->cause == MARK_Q)
    {
      follower->flow = FLOW_UNKNOWN;
      return;
    }
  if (passed && !is_late && follower->cause != MARK_SOURCE)
    contradict (follower, range->offset, "a branch is passed without an atom");
  else if (last->has_undefined)
    contradict (follower, range->offset,
                "the trace runs through an undefined instruction");
  else if (!range->last_executed && last->last_must_run
           && insn_is_branch (&last->last))
    contradict (follower, range->offset,
                "an unconditional branch is not taken");
  leave_piece (follower, last, range->last_executed);
  follower->at_vector = false;
}

static void
take_exception (struct follower *follower, const struct element *exception)
{
  if (exception->is_data_marker)
    return;
  settle_atoms (follower, exception->offset, false);
  if (exception->has_return_addr
      && exceptions_is_precise (&follower->unit, exception->number))
    arrive (follower, exception->end, exception->offset);
  break_flow (follower, exception->offset);
  follower->at_vector = follower->unit.protocol == PROTOCOL_ETMV3
                        && follower->unit.core_profile != CORE_M;
}

/* Take MARK, after which ranges may come for another cause than atoms.  */
static void
take_cause (struct follower *follower, const struct element *mark)
{
  settle_atoms (follower, mark->offset, true);
  follower->cause = mark->type;
}

static void
take_end (struct follower *follower, uint64_t offset)
{
  settle_atoms (follower, offset, !element_unit_speculates (&follower->unit));
  break_flow (follower, offset);
  cross_sync (follower);
  end_segment (follower, offset);
  follower->in_segment = follower->overflowed = false;
  follower->stack_is_unsure = false;
  follower->stream->stats[STAT_BYTES_OPENCSD] = offset;
}

static void
take_damage (struct follower *follower, const struct element *element)
{
  /* An empty return stack is no surprise after code that was not followed.  */
  bool is_excused = element->type == ELEMENT_NO_SYNC
                    && (follower->stack_is_unsure || !element->is_error);
  if (!is_excused && !follower->overflowed)
    contradict (follower, element->offset,
                element->type == MARK_CRASH
                    ? "OpenCSD crashed on it"
                    : "a packet is impossible for this trace unit");
  break_flow (follower, element->offset);
}

/* Take an element that says that the flow is broken.  Where packets have said
   so already, later marks may have come since, and they stand.  */
static void
take_discontinuity (struct follower *follower, const struct element *element)
{
  if (!trace_unit_is_v4 (&follower->unit)
      || element_unit_speculates (&follower->unit))
    break_flow (follower, element->offset);
}

void
follower_take (struct follower *follower, const struct element *element)
{
  if (follower->restatement.type == MARK_ADDRESS
      && (element->type >= MARK_SYNC || element->type == ELEMENT_END))
    take_restatement (follower, element->type);
  if (element->space && element->space != follower->space)
    {
      if (follower->flow == FLOW_UNMAPPED)
        settle_atoms (follower, element->offset, false);
      end_run (follower);
      follower->space = element->space;
    }
  switch (element->type)
    {
    case ELEMENT_RANGE:
      take_range (follower, element);
      break;
    case MARK_ATOMS:
      follower->atoms_due += element->number;
      follower->cause = MARK_ATOMS;
      break;
    case MARK_ADDRESS:
      take_address (follower, element);
      break;
    case MARK_SYNC:
      take_sync (follower, element->offset);
      break;
    case MARK_EXCEPTION:
    case MARK_SOURCE:
    case MARK_Q:
      take_cause (follower, element);
      break;
    case ELEMENT_EXCEPTION:
      take_exception (follower, element);
      break;
    case ELEMENT_UNMAPPED:
      take_unmapped (follower, element);
      break;
    case MARK_OVERFLOW:
      follower->stream->stats[STAT_OVERFLOWS]++;
      follower->overflowed = true;
      break_flow (follower, element->offset);
      break;
    case MARK_BREAK:
    case ELEMENT_RANGE_NO_PATH:
      break_flow (follower, element->offset);
      break;
    case ELEMENT_TRACE_ON:
      take_discontinuity (follower, element);
      break;
    case ELEMENT_TRANSACTION:
      if (element->is_error)
        take_discontinuity (follower, element);
      break;
    case ELEMENT_NO_SYNC:
    case MARK_DAMAGE:
    case MARK_CRASH:
      take_damage (follower, element);
      break;
    case ELEMENT_END:
      take_end (follower, element->offset);
      break;
    default:
      break;
    }
}
