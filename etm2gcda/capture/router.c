/* Lead each trace ID of one buffer to a stream of the capture's sink.  */

#include "config.h"

#include "etm2gcda/capture/router.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "etm2gcda/capture/itm/sampler.h"

enum
{
  /* An ID's bytes are held until they tell what it is.  They are looked at
     each time that they double, and dropped when they reach the limit.  */
  HELD_MIN = 16 << 10,
  HELD_MAX = 1 << 20,
  /* The end of what is dropped is kept, as a sync may begin there.  */
  HELD_TAIL = 16,
  /* What a buffer held before may pass for this much of some ID.  */
  JUNK_MAX = 512,
  LISTED_MAX = 12
};

struct id_route
{
  enum stream_kind kind;
  bool is_settled; /* KIND will not change.  */
  struct stream_info info;
  char name[sizeof "ID 0x00"]; /* This is empty until the ID has bytes.  */
  const struct memory_view *view;
  struct trace_stream *stream; /* NULL until there is something to write.  */
  struct itm_sampler *sampler; /* PC samples go here; it too is made late.  */
  bool in_fragment;
  uint64_t n_bytes;   /* The ID has had this many bytes in all.  */
  VEC (uint8_t) held; /* The bytes that wait for KIND to be settled.  */
  size_t next_look;   /* HELD is looked at when it has this many bytes.  */
};

struct router
{
  struct capture *capture;
  struct router_findings *findings;
  bool only_samples; /* Instruction trace is not wanted.  */
  struct id_route routes[UNNAMED_ID + 1];
};

struct router *
router_new (struct capture *capture, const char *path,
            const struct memory_view *view, struct router_findings *findings)
{
  struct router *router = xcalloc (1, sizeof *router);
  router->capture = capture;
  router->findings = findings;
  router->only_samples = capture_format_is (capture->options, "itm");
  for (int id = 0; id <= UNNAMED_ID; id++)
    {
      struct id_route *route = &router->routes[id];
      route->info
          = (struct stream_info){ .input = path,
                                  .name
                                  = id == UNNAMED_ID ? "trace" : route->name,
                                  .trace_id = id == UNNAMED_ID ? -1 : id,
                                  .cpu = -1 };
      route->view = view;
      route->is_settled = !view;
      route->next_look = HELD_MIN;
    }
  return router;
}

void
router_free (struct router *router)
{
  if (!router)
    return;
  for (size_t id = 0; id <= UNNAMED_ID; id++)
    {
      VEC_FINI (&router->routes[id].held);
      itm_sampler_free (router->routes[id].sampler);
    }
  free (router);
}

void
router_declare (struct router *router, unsigned id, enum stream_kind kind,
                const struct stream_info *info, const struct memory_view *view)
{
  struct id_route *route = &router->routes[id];
  route->kind = kind;
  route->is_settled = true;
  route->info = *info;
  route->view = view;
}

/* Return whether --trace-id leaves ROUTE out.  */
static bool
is_left_out (const struct router *router, const struct id_route *route)
{
  int wanted = router->capture->options->trace_id;
  return wanted >= 0 && route->info.trace_id >= 0
         && route->info.trace_id != wanted;
}

/* Fail if the user gave an image that cannot have run on an Arm core.  */
static bool
check_images (const struct image_set *images, struct diag *diag)
{
  for (size_t i = 0; i < images->given.n; i++)
    {
      const struct image *image = images->given.items[i].image;
      if (!image_is_arm (image))
        return diag_error_in (diag, image->path,
                              "not an Arm or AArch64 ELF file (its machine "
                              "is %u); give the one that was traced",
                              image->machine);
    }
  return true;
}

/* Write SIZE BYTES to the settled ROUTE's stream, if it is to have one.  */
static bool
forward (struct router *router, struct id_route *route, const uint8_t *bytes,
         size_t size, struct diag *diag)
{
  struct trace_sink *sink = router->capture->sink;
  if (is_left_out (router, route))
    return true;
  if (route->kind == STREAM_PC_SAMPLES)
    {
      if (!route->sampler)
        route->sampler = itm_sampler_new (router->capture, route->view);
      itm_sampler_write (route->sampler, bytes, size);
    }
  if (route->kind != STREAM_INSTRUCTIONS || router->only_samples)
    return true;
  if (!route->stream)
    {
      if (!check_images (router->capture->images, diag))
        return false;
      route->stream = sink->open (sink, &route->info, diag);
      if (!route->stream)
        return false;
      router->findings->n_streams++;
    }
  if (!route->in_fragment
      && !route->stream->begin (route->stream, route->view, diag))
    return false;
  route->in_fragment = true;
  return route->stream->write (route->stream, bytes, size, diag);
}

/* Try to settle ROUTE by the bytes that it holds.  IS_ALL says that no more
   will join them.  */
static bool
look (struct router *router, struct id_route *route, bool is_all,
      struct diag *diag)
{
  if (route->is_settled || route->held.n == 0)
    return true;
  enum stream_kind kind
      = identify_stream (router->capture, route->held.items, route->held.n,
                         is_all, &route->info.unit, diag);
  if (kind != STREAM_UNKNOWN)
    route->kind = kind;
  /* Instruction trace may yet come after what only resembled another kind.  */
  route->is_settled = kind == STREAM_INSTRUCTIONS || kind == STREAM_PC_SAMPLES;
  if (!route->is_settled)
    return true;
  bool ok = forward (router, route, route->held.items, route->held.n, diag);
  VEC_FINI (&route->held);
  return ok;
}

static bool
take_bytes (void *data, unsigned id, const uint8_t *bytes, size_t size,
            struct diag *diag)
{
  struct router *router = data;
  struct id_route *route = &router->routes[id];
  if (!route->name[0])
    snprintf (route->name, sizeof route->name, "ID 0x%02x", id & UINT8_MAX);
  route->n_bytes += size;
  while (size && !route->is_settled)
    {
      /* Look at fixed sizes, so that how the input is cut does not matter.  */
      size_t used = MIN (size, route->next_look - route->held.n);
      VEC_RESERVE (&route->held, route->held.n + used);
      memcpy (route->held.items + route->held.n, bytes, used);
      route->held.n += used;
      bytes += used;
      size -= used;
      if (route->held.n < route->next_look)
        break;
      if (!look (router, route, route->held.n == HELD_MAX, diag))
        return false;
      route->next_look = MIN (2 * route->next_look, HELD_MAX);
      if (route->held.n == HELD_MAX)
        {
          memmove (route->held.items, route->held.items + HELD_MAX - HELD_TAIL,
                   HELD_TAIL);
          route->held.n = HELD_TAIL;
        }
    }
  return size == 0 || forward (router, route, bytes, size, diag);
}

static bool
end_fragments (struct router *router, struct diag *diag)
{
  for (size_t id = 0; id <= UNNAMED_ID; id++)
    {
      struct id_route *route = &router->routes[id];
      if (!look (router, route, true, diag))
        return false;
      if (route->sampler)
        itm_sampler_end_fragment (route->sampler);
      route->held.n = 0;
      route->in_fragment = false;
    }
  return true;
}

bool
router_flush (struct router *router, struct diag *diag)
{
  for (size_t id = 0; id <= UNNAMED_ID; id++)
    if (!look (router, &router->routes[id], false, diag))
      return false;
  return true;
}

static bool
take_gap (void *data, struct diag *diag)
{
  struct router *router = data;
  router->capture->report.gaps++;
  return end_fragments (router, diag);
}

struct frame_receiver
router_receiver (struct router *router)
{
  return (struct frame_receiver){ take_bytes, take_gap, router };
}

/* Return whether ROUTE has given samples of the code.  */
static bool
has_samples (const struct id_route *route)
{
  return route->sampler && itm_census_is_sound (&route->sampler->census)
         && route->sampler->census.n_in_code;
}

/* Return what ROUTE, which was not decoded, holds.  */
static const char *
describe (const struct id_route *route)
{
  const struct itm_census *itm
      = route->sampler ? &route->sampler->census : NULL;
  switch (route->kind)
    {
    case STREAM_INSTRUCTIONS:
      return trace_protocol_name (route->info.unit.protocol);
    case STREAM_PC_SAMPLES:
      if (has_samples (route))
        return "ITM, but for its PC samples";
      if (itm && !itm_census_is_sound (itm))
        return "not well-formed ITM";
      if (itm && itm->of[ITM_SLEEP_SAMPLE] && !itm->of[ITM_PC_SAMPLE])
        return "ITM, whose samples all found the core asleep";
      if (!itm || !itm->of[ITM_PC_SAMPLE])
        return "ITM";
      /* Fall through.  */
    case STREAM_OTHER_SAMPLES:
      return "ITM, with PC samples of code that --elf does not give";
    case STREAM_ITM:
      return "ITM";
    case STREAM_STM:
      return "STM";
    case STREAM_OTHER_CORE:
      return "instruction trace in another protocol than the core's";
    default:
      return route->view ? "no sync sequence, so perhaps ITM or STM"
                         : "no such source in the snapshot";
    }
}

static void
append (char **list, const char *item)
{
  char *former = *list;
  *list = former ? xasprintf ("%s, %s", former, item) : xstrdup (item);
  free (former);
}

/* Add ROUTE, which was not decoded, to the list in ROUTER's findings.  */
static void
list_route (struct router *router, const struct id_route *route,
            size_t *n_listed)
{
  struct router_findings *findings = router->findings;
  findings->left_out |= is_left_out (router, route);
  bool is_undeclared = route->kind == STREAM_UNKNOWN && !route->view;
  findings->is_loss |= !is_left_out (router, route)
                       && (route->kind == STREAM_OTHER_CORE
                           || (is_undeclared && route->n_bytes > JUNK_MAX));
  int trace_id = route->info.trace_id;
  char *item = trace_id < 0
                   ? xasprintf ("%" PRIu64 " bytes (%s)", route->n_bytes,
                                describe (route))
                   : xasprintf ("ID 0x%02x (%" PRIu64 " bytes, %s)", trace_id,
                                route->n_bytes, describe (route));
  if ((*n_listed)++ <= LISTED_MAX)
    append (&findings->passed_over,
            *n_listed > LISTED_MAX ? "and more" : item);
  free (item);
}

bool
router_finish (struct router *router, struct diag *diag)
{
  if (!end_fragments (router, diag))
    return false;

  size_t n_listed = 0;
  for (int id = 0; id <= UNNAMED_ID; id++)
    {
      const struct id_route *route = &router->routes[id];
      bool is_used = route->stream || has_samples (route);
      router->findings->has_unnamed |= is_used && route->info.trace_id < 0;
      if (has_samples (route))
        {
          router->findings->n_streams++;
          itm_sampler_report (route->sampler,
                              id == UNNAMED_ID ? "the ITM" : route->name,
                              diag);
        }
      if (route->n_bytes
          && (!is_used
              || (route->sampler && route->sampler->census.of[ITM_DATA])))
        list_route (router, route, &n_listed);
    }
  return true;
}
