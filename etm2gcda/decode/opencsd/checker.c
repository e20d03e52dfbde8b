/* Follow one stream's elements and packet events through the code.

   OpenCSD takes each address on trust, and drops atoms that it has no address
   for.  So this keeps its own idea of where control is, and compares.  A
   segment ends at the first address after the next sync, since that address
   is its last check.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/checker.h"

#include "etm2gcda/decode/opencsd/position.h"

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

static void
take_sync (struct checker *checker, const struct element *sync)
{
  position_cross_sync (checker);
  checker->sync_pending = true;
  checker->sync_offset
      = sync->offset - (checker->segment.has_begun ? 0 : sync->number);
  /* Where control is unknown, the next address has nothing to check.  */
  if (!checker->segment.has_begun || checker->position == POSITION_UNKNOWN)
    {
      position_break_flow (checker, sync->offset);
      position_cross_sync (checker);
    }
  checker->overflowed = checker->is_address_due = false;
}

static void
take_address (struct checker *checker, const struct element *event)
{
  position_settle_atoms (checker, event->offset, true);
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
  position_arrive (checker, event->start, event->offset,
                   CONTRADICTION_WRONG_ADDRESS);
  position_cross_sync (checker);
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
    position_break_flow (checker, event->offset);
  else
    position_arrive (checker, event->start, event->offset,
                     CONTRADICTION_WRONG_ADDRESS);
  position_cross_sync (checker);
  event->type = ELEMENT_UNKNOWN;
}

static void
take_end (struct checker *checker, uint64_t offset)
{
  position_settle_atoms (checker, offset, !checker->is_late);
  position_break_flow (checker, offset);
  position_cross_sync (checker);
  position_end_segment (checker, offset);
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
    position_contradict (checker, element->offset,
                         element->type == EVENT_CRASH ? CONTRADICTION_CRASH
                         : element->type == EVENT_DAMAGE
                             ? element->number
                             : CONTRADICTION_IMPOSSIBLE_PACKET,
                         NULL);
  position_break_flow (checker, element->offset);
}

/* Take an element that says that the flow is broken.  Where packets have said
   so already, later events may have come since, and they stand.  */
static void
take_discontinuity (struct checker *checker, const struct element *element)
{
  if (!trace_unit_is_v4 (&checker->unit))
    position_settle_atoms (checker, element->offset, true);
  if (!trace_unit_is_v4 (&checker->unit) || checker->is_late)
    position_break_flow (checker, element->offset);
}

static void
take (struct checker *checker, const struct element *element)
{
  switch (element->type)
    {
    case ELEMENT_RANGE:
      position_take_range (checker, element);
      break;
    case EVENT_ATOMS:
      if (checker->is_address_due && !checker->overflowed)
        position_contradict (checker, element->offset,
                             CONTRADICTION_ADDRESS_DUE, NULL);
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
      position_settle_atoms (checker, element->offset, true);
      checker->cause = element->type;
      checker->is_address_due = false;
      break;
    case ELEMENT_EXCEPTION:
      position_take_exception (checker, element);
      break;
    case ELEMENT_UNMAPPED:
      position_take_unmapped (checker, element);
      break;
    case EVENT_OVERFLOW:
      checker->segment.stream->stats[STAT_OVERFLOWS]++;
      checker->overflowed = true;
      position_break_flow (checker, element->offset);
      break;
    case EVENT_BREAK:
      position_settle_atoms (checker, element->offset, !checker->overflowed);
      position_break_flow (checker, element->offset);
      checker->is_address_due = element->number;
      break;
    case ELEMENT_RANGE_NO_PATH:
      position_break_flow (checker, element->offset);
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
            position_settle_atoms (checker, element->offset, false);
          position_end_row (checker);
          checker->space = element->space;
        }
      if (checker->paths)
        path_events_element (checker->paths, element);
      take (checker, element);
    }
}
