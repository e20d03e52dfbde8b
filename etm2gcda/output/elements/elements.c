/* --elements: the decoded trace as JSON Lines.  */

#include "config.h"

#include "etm2gcda/output/elements/elements.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "etm2gcda/decode/opencsd/element-sink.h"
#include "etm2gcda/output/elements/fields.h"
#include "etm2gcda/output/elements/places.h"

enum
{
  /* Programs run the same ranges again and again, so their text is kept.  */
  CACHE_BITS = 14
};

/* The members of RANGE's line that follow its offset.  */
struct cached_range
{
  struct element range;
  char *text;
};

struct printer
{
  struct element_consumer base;
  FILE *out;
  bool list_instructions;
  struct places places;
  struct cached_range cache[1 << CACHE_BITS];
};

struct printed_stream
{
  struct printer *printer;
  char *members; /* These members of each line name the stream.  */
};

static bool
fail_on_type (const char *name, size_t length, struct diag *diag)
{
  char names[DIAG_MESSAGE_SIZE / 4] = "";
  for (enum element_type type = 0; type < N_ELEMENT_TYPES; type++)
    snprintf (names + strlen (names), sizeof names - strlen (names), "%s%s",
              type ? ", " : "", fields_type_name (type));
  return diag_error (diag, "unknown element type '%.*s'; the types are %s",
                     (int)length, name, names);
}

bool
elements_parse_types (const char *list, uint64_t *mask, struct diag *diag)
{
  *mask = list ? 0 : ALL_ELEMENTS;
  while (list)
    {
      size_t length = strcspn (list, ",");
      enum element_type type = 0;
      while (type < N_ELEMENT_TYPES
             && (strlen (fields_type_name (type)) != length
                 || strncmp (fields_type_name (type), list, length) != 0))
        type++;
      if (type == N_ELEMENT_TYPES)
        return fail_on_type (list, length, diag);
      *mask |= ELEMENT_BIT (type);
      list = list[length] ? list + length + 1 : NULL;
    }
  return true;
}

/* Release OBJECT, and return its members as a new string in which a comma
   comes before each.  */
static char *
members_text (json_t *object)
{
  char *text = json_dumps (object, JSON_COMPACT);
  json_decref (object);
  if (!text)
    xalloc_die ();
  text[strlen (text) - 1] = '\0';
  text[0] = text[1] ? ',' : '\0';
  return text;
}

static char *
element_text (struct printer *printer, const struct element *element,
              struct diag *diag)
{
  json_t *object = json_object ();
  fields_add (object, element);
  if (element->type == ELEMENT_RANGE || element->type == ELEMENT_RANGE_NO_PATH
      || element->type == ELEMENT_UNMAPPED)
    places_describe (&printer->places, object, element->space, element->start,
                     diag);
  if (element->type == ELEMENT_RANGE && printer->list_instructions)
    json_object_set_new (object, "instructions",
                         fields_instructions (element));
  return members_text (object);
}

/* Return the text of RANGE, which has no cycle count.  It is borrowed.  */
static const char *
range_text (struct printer *printer, const struct element *range,
            struct diag *diag)
{
  const uint64_t golden_ratio = UINT64_C (0x9e3779b97f4a7c15);
  uint64_t hash = (range->start + range->last_executed) * golden_ratio;
  struct cached_range *slot = &printer->cache[hash >> (64 - CACHE_BITS)];
  const struct element *known = &slot->range;
  if (!slot->text || known->start != range->start || known->end != range->end
      || known->space != range->space || known->isa != range->isa
      || known->last_executed != range->last_executed
      || known->last_conditional != range->last_conditional
      || known->name != range->name)
    {
      free (slot->text);
      *slot = (struct cached_range){ *range,
                                     element_text (printer, range, diag) };
    }
  return slot->text;
}

static bool
fail_to_write (struct diag *diag)
{
  return diag_error_in (diag, NULL, "cannot write the elements: %s",
                        strerror (errno));
}

static bool
print_element (const struct printed_stream *stream,
               const struct element *element, struct diag *diag)
{
  struct printer *printer = stream->printer;
  char *own = element->type == ELEMENT_RANGE && !element->has_cycle_count
                  ? NULL
                  : element_text (printer, element, diag);
  int length = fprintf (
      printer->out, "{\"type\":\"%s\"%s,\"offset\":%" PRIu64 "%s}\n",
      fields_type_name (element->type), stream->members, element->offset,
      own ? own : range_text (printer, element, diag));
  bool ok = length >= 0 || fail_to_write (diag);
  free (own);
  return ok;
}

static bool
print_elements (void *state, const struct element *elements, size_t n,
                struct diag *diag)
{
  const struct printed_stream *stream = state;
  for (size_t i = 0; i < n; i++)
    if (stream->printer->base.mask & ELEMENT_BIT (elements[i].type)
        && !print_element (stream, &elements[i], diag))
      return false;
  return true;
}

static void *
open_stream (struct element_consumer *base, const struct stream_info *info,
             struct block_cache *blocks)
{
  (void)blocks;
  json_t *object = json_object ();
  json_object_set_new (object, "input", json_text (info->input));
  json_object_set_new (object, "stream", json_text (info->name));
  if (info->trace_id >= 0)
    json_object_set_new (object, "trace_id", json_integer (info->trace_id));
  if (info->cpu >= 0)
    json_object_set_new (object, "cpu", json_integer (info->cpu));
  struct printed_stream *stream = xmalloc (sizeof *stream);
  *stream = (struct printed_stream){ (struct printer *)base,
                                     members_text (object) };
  return stream;
}

static bool
close_stream (void *state, bool is_whole, struct diag *diag)
{
  struct printed_stream *stream = state;
  struct printer *printer = stream->printer;
  /* The spaces in the cache may not outlast the stream.  */
  for (size_t i = 0; i < ARRAY_SIZE (printer->cache); i++)
    if (printer->cache[i].text)
      {
        free (printer->cache[i].text);
        printer->cache[i].text = NULL;
      }
  free (stream->members);
  free (stream);
  return !is_whole || fflush (printer->out) == 0 || fail_to_write (diag);
}

static void
destroy_printer (struct element_consumer *base)
{
  places_fini (&((struct printer *)base)->places);
  free (base);
}

struct trace_sink *
elements_sink_new (FILE *out, uint64_t mask, bool list_instructions,
                   struct source_set *sources)
{
  struct printer *printer = xcalloc (1, sizeof *printer);
  printer->base = (struct element_consumer){ .mask = mask,
                                             .open = open_stream,
                                             .take = print_elements,
                                             .close = close_stream,
                                             .destroy = destroy_printer };
  printer->out = out;
  printer->list_instructions = list_instructions;
  printer->places.sources = sources;
  return element_sink_new (&printer->base);
}
