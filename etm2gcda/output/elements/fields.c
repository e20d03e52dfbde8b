/* The names of element types, and the JSON members of each.  Scripts rely on
   them: add to them, but change none.  */

#include "config.h"

#include "etm2gcda/output/elements/fields.h"

#define SET(key, value) json_object_set_new_nocheck (object, key, value)

const char *
fields_type_name (enum element_type type)
{
  static const char *const names[N_ELEMENT_TYPES]
      = { [ELEMENT_UNKNOWN] = "unknown",
          [ELEMENT_NO_SYNC] = "no_sync",
          [ELEMENT_TRACE_ON] = "trace_on",
          [ELEMENT_END] = "end",
          [ELEMENT_CONTEXT] = "context",
          [ELEMENT_RANGE] = "range",
          [ELEMENT_RANGE_NO_PATH] = "range_no_path",
          [ELEMENT_UNMAPPED] = "unmapped",
          [ELEMENT_ADDRESS_UNKNOWN] = "address_unknown",
          [ELEMENT_EXCEPTION] = "exception",
          [ELEMENT_EXCEPTION_RETURN] = "exception_return",
          [ELEMENT_TIMESTAMP] = "timestamp",
          [ELEMENT_CYCLE_COUNT] = "cycle_count",
          [ELEMENT_EVENT] = "event",
          [ELEMENT_SOFTWARE] = "software",
          [ELEMENT_SYNC_MARKER] = "sync_marker",
          [ELEMENT_TRANSACTION] = "transaction",
          [ELEMENT_INSTRUMENTATION] = "instrumentation",
          [ELEMENT_CUSTOM] = "custom" };
  return names[type];
}

static void
add_range (json_t *object, const struct element *range)
{
  SET ("start", json_hex (range->start));
  SET ("end", json_hex (range->end));
  SET ("count", json_integer (range->number));
  if (range->type == ELEMENT_RANGE_NO_PATH)
    return;
  SET ("last_type", json_string (range->name));
  SET ("last_subtype", json_string (range->detail));
  SET ("last_size", json_integer (range->last_size));
  SET ("last_conditional", json_boolean (range->last_conditional));
  SET ("last_executed", json_boolean (range->last_executed));
}

static void
add_context (json_t *object, const struct element *element)
{
  const struct trace_context *context = &element->context;
  if (element->has_exception_level)
    SET ("exception_level", json_integer (context->exception_level));
  SET ("security", json_string (element->name));
  SET ("bits", json_integer (element->is_64_bit ? 64 : 32));
  if (context->has_context_id)
    SET ("context_id", json_integer (context->context_id));
  if (context->has_vmid)
    SET ("vmid", json_integer (context->vmid));
}

static void
add_exception (json_t *object, const struct element *exception)
{
  if (exception->is_data_marker)
    {
      SET ("data_marker", json_true ());
      return;
    }
  SET ("number", json_integer (exception->number));
  SET ("name", json_string (exception->name));
  if (exception->has_return_addr)
    {
      SET ("return_address", json_hex (exception->end));
      SET ("return_is_target", json_boolean (exception->return_is_target));
    }
  if (exception->is_tail_chained)
    SET ("tail_chained", json_true ());
}

/* Add the members of the types that have few.  */
static void
add_other (json_t *object, const struct element *element)
{
  /* The keys of NAME, NUMBER and VALUE, where the type has them.  */
  static const struct
  {
    const char *name, *number, *value;
  } keys[N_ELEMENT_TYPES]
      = { [ELEMENT_UNKNOWN] = { .number = "opencsd_type" },
          [ELEMENT_NO_SYNC] = { .name = "reason" },
          [ELEMENT_TRACE_ON] = { .name = "reason" },
          [ELEMENT_END] = { .name = "reason" },
          [ELEMENT_EVENT] = { .name = "kind", .number = "number" },
          [ELEMENT_SOFTWARE] = { .number = "channel", .value = "master" },
          [ELEMENT_SYNC_MARKER] = { .name = "kind", .value = "value" },
          [ELEMENT_TRANSACTION] = { .name = "state" },
          [ELEMENT_INSTRUMENTATION]
          = { .number = "exception_level", .value = "value" } };
  if (keys[element->type].name)
    SET (keys[element->type].name, json_string (element->name));
  if (keys[element->type].number)
    SET (keys[element->type].number, json_integer (element->number));
  if (keys[element->type].value)
    SET (keys[element->type].value, json_hex (element->value));
}

void
fields_add (json_t *object, const struct element *element)
{
  if (element->has_isa)
    SET ("isa", json_string (isa_name (element->isa)));
  switch (element->type)
    {
    case ELEMENT_RANGE:
    case ELEMENT_RANGE_NO_PATH:
      add_range (object, element);
      break;
    case ELEMENT_CONTEXT:
      add_context (object, element);
      break;
    case ELEMENT_EXCEPTION:
      add_exception (object, element);
      break;
    case ELEMENT_UNMAPPED:
      SET ("address", json_hex (element->start));
      break;
    case ELEMENT_TIMESTAMP:
      SET ("timestamp", json_count (element->value));
      SET ("frequency_changed", json_boolean (element->frequency_changed));
      break;
    default:
      add_other (object, element);
      break;
    }
  if (element->has_cycle_count)
    SET ("cycles", json_integer (element->cycle_count));
}

json_t *
fields_instructions (const struct element *range)
{
  json_t *list = json_array ();
  struct insn insn;
  for (uint64_t at = range->start; at < range->end; at += insn.size)
    {
      const struct mapping *mapping;
      size_t size;
      const uint8_t *code
          = address_space_bytes (range->space, at, &size, &mapping);
      if (!code || !insn_decode (&insn, range->isa, at, code, size))
        break;
      json_t *object = json_object ();
      SET ("address", json_hex (at));
      SET ("size", json_integer (insn.size));
      SET ("opcode", json_hex (insn.opcode));
      json_array_append_new (list, object);
    }
  return list;
}
