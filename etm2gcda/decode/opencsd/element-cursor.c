/* Pull the decoded elements of one stream, a batch at a time.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/element-cursor.h"

#include <assert.h>
#include <string.h>

#include "etm2gcda/decode/opencsd/worker.h"

struct fragment
{
  const struct memory_view *view;
  uint64_t end_offset; /* Its bytes so far end at this offset.  */
  bool has_ended;
  bool is_started; /* The worker's child has a decoder for it.  */
};

struct element_cursor
{
  struct trace_unit unit;
  uint64_t mask;
  struct worker worker;
  bool in_request; /* The worker needs another turn.  */

  /* The queue.  BYTES begin at BYTES_OFFSET in the stream, and those from
     NEXT_OFFSET on, in the fragment NEXT_FRAGMENT, are still to be sent.  */
  VEC (struct fragment) fragments;
  VEC (uint8_t) bytes;
  uint64_t bytes_offset, next_offset;
  size_t next_fragment;

  /* These elements tell of the child's death, and follow its last ones.  */
  struct element crash_elements[3];
  size_t n_crash_elements;
};

struct element_cursor *
element_cursor_new (const struct trace_unit *unit, uint64_t mask)
{
  struct element_cursor *cursor = xcalloc (1, sizeof *cursor);
  cursor->unit = *unit;
  cursor->mask = mask;
  return cursor;
}

void
element_cursor_free (struct element_cursor *cursor)
{
  if (!cursor)
    return;
  worker_fini (&cursor->worker);
  VEC_FINI (&cursor->fragments);
  VEC_FINI (&cursor->bytes);
  free (cursor);
}

void
element_cursor_begin (struct element_cursor *cursor,
                      const struct memory_view *view)
{
  if (cursor->fragments.n)
    cursor->fragments.items[cursor->fragments.n - 1].has_ended = true;
  if (view)
    VEC_PUSH (&cursor->fragments,
              (struct fragment){ .view = view,
                                 .end_offset
                                 = cursor->bytes_offset + cursor->bytes.n });
}

void
element_cursor_write (struct element_cursor *cursor, const uint8_t *bytes,
                      size_t size)
{
  assert (cursor->fragments.n);
  if (size == 0)
    return;
  VEC_RESERVE (&cursor->bytes, cursor->bytes.n + size);
  memcpy (cursor->bytes.items + cursor->bytes.n, bytes, size);
  cursor->bytes.n += size;
  cursor->fragments.items[cursor->fragments.n - 1].end_offset += size;
}

/* Return whether anything is still to be sent.  If not, empty the queue.  */
static bool
has_work (struct element_cursor *cursor)
{
  bool has_fragment = cursor->next_fragment < cursor->fragments.n;
  if (has_fragment)
    {
      struct fragment open = cursor->fragments.items[cursor->next_fragment];
      if (open.has_ended || cursor->next_offset < open.end_offset)
        return true;
      cursor->fragments.items[0] = open;
    }
  cursor->fragments.n = has_fragment;
  cursor->next_fragment = cursor->bytes.n = 0;
  cursor->bytes_offset = cursor->next_offset;
  return false;
}

/* Put the next piece of the queue in the worker's request.  */
static bool
make_request (struct element_cursor *cursor, struct diag *diag)
{
  struct fragment *fragment = &cursor->fragments.items[cursor->next_fragment];
  if (!cursor->worker.pid)
    {
      if (!worker_start (&cursor->worker, &cursor->unit, cursor->mask, diag))
        return false;
      fragment->is_started = false;
    }

  struct worker_request *request = &cursor->worker.area->request;
  uint64_t left = fragment->end_offset - cursor->next_offset;
  request->is_first = !fragment->is_started;
  request->only_space = fragment->view->select ? NULL : fragment->view->space;
  request->offset = cursor->worker.area->packet_offset = cursor->next_offset;
  request->size = (uint32_t)MIN (left, WORKER_MAX_BYTES);
  request->is_last = fragment->has_ended && request->size == left;
  if (request->size)
    memcpy (request->bytes,
            cursor->bytes.items + (cursor->next_offset - cursor->bytes_offset),
            request->size);
  fragment->is_started = true;
  return true;
}

static void
add_crash_element (struct element_cursor *cursor, enum element_type type,
                   const char *reason, uint64_t offset)
{
  if (cursor->mask & ELEMENT_BIT (type))
    cursor->crash_elements[cursor->n_crash_elements++]
        = (struct element){ .type = type, .offset = offset, .name = reason };
}

/* The child died in its request.  Go on after the first byte of the packet
   that killed it; a new decoder finds the next sync by itself.  */
static void
recover (struct element_cursor *cursor)
{
  const struct worker_area *area = cursor->worker.area;
  const struct fragment *fragment
      = &cursor->fragments.items[cursor->next_fragment];
  uint64_t offset = area->packet_offset;
  offset = MIN (MAX (offset, cursor->next_offset), fragment->end_offset);
  add_crash_element (cursor, EVENT_CRASH, NULL, offset);
  add_crash_element (cursor, ELEMENT_NO_SYNC, "crash", offset);
  cursor->next_offset = MIN (offset + 1, fragment->end_offset);
  if (fragment->has_ended && cursor->next_offset == fragment->end_offset)
    {
      add_crash_element (cursor, ELEMENT_END, "end", cursor->next_offset);
      cursor->next_fragment++;
    }
}

/* Give the worker a turn, which leaves elements in its area.  */
static bool
refill (struct element_cursor *cursor, struct diag *diag)
{
  if (!cursor->in_request && !make_request (cursor, diag))
    return false;
  enum worker_status status = worker_run (
      &cursor->worker, cursor->fragments.items[cursor->next_fragment].view);
  const struct worker_area *area = cursor->worker.area;
  cursor->in_request = status == WORKER_FULL;
  if (status == WORKER_REFUSED)
    return diag_error (diag,
                       "OpenCSD cannot decode this %s stream; switch off "
                       "data trace and the trace of conditional instructions, "
                       "or correct the registers with --reg",
                       trace_protocol_name (cursor->unit.protocol));
  if (status == WORKER_DIED)
    recover (cursor);
  else if (status == WORKER_DONE)
    {
      cursor->next_offset += area->request.size;
      cursor->next_fragment += area->request.is_last;
    }
  return true;
}

bool
element_cursor_next (struct element_cursor *cursor,
                     const struct element **elements, size_t *n,
                     struct diag *diag)
{
  for (;;)
    {
      *elements = cursor->crash_elements;
      *n = cursor->n_crash_elements;
      cursor->n_crash_elements = 0;
      if (*n || (!cursor->in_request && !has_work (cursor)))
        return true;
      if (!refill (cursor, diag))
        return false;
      *elements = cursor->worker.area->elements;
      *n = cursor->worker.area->n_elements;
      if (*n)
        return true;
    }
}
