/* Tell a path counter what OpenCSD's elements say.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/path-events.h"

void
path_events_range (struct path_counter *counter, const struct element *range,
                   const struct cached_block *last)
{
  struct path_step step = { .space = range->space,
                            .image = last->image,
                            .start = range->start,
                            .end = last->end,
                            .last_link_addr = cached_block_last_addr (last),
                            .block_number = last->number,
                            .last = &last->last,
                            .may_fall_through = last->may_fall_through,
                            .last_executed = range->last_executed,
                            .last_is_eret = range->last_is_eret };
  path_counter_step (counter, &step);
}

void
path_events_exception (struct path_counter *counter,
                       const struct element *exception,
                       const uint64_t *resume_addr)
{
  path_counter_exception (counter, exception->space,
                          exception->is_tail_chained ? NULL : resume_addr,
                          strcmp (exception->name, "pendsv") == 0
                              || strcmp (exception->name, "svc") == 0);
}

void
path_events_element (struct path_counter *counter,
                     const struct element *element)
{
  switch (element->type)
    {
    case ELEMENT_CONTEXT:
      if (element->context.has_context_id)
        path_counter_context (counter, element->context.context_id);
      break;
    case ELEMENT_EXCEPTION_RETURN:
    case ELEMENT_TRACE_ON:
      path_counter_resume (counter);
      break;
    case ELEMENT_TRANSACTION:
    case ELEMENT_NO_SYNC:
    case ELEMENT_END:
    case ELEMENT_RANGE_NO_PATH:
    case EVENT_OVERFLOW:
    case EVENT_SOURCE:
    case EVENT_Q:
      path_counter_gap (counter, false);
      break;
    default:
      break;
    }
}

void
path_events_end_segment (struct path_counter *counter,
                         const struct open_segment *segment)
{
  if (!segment->has_begun || segment->is_retracted_whole)
    path_counter_drop (counter, NULL);
  for (size_t i = 0; i < segment->n_blamed; i++)
    path_counter_drop (counter, segment->blamed[i].image);
  path_counter_commit (counter);
}
