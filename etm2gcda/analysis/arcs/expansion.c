/* Putting a callee's graph at each call that the image has inlined.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/expansion.h"

#include <ctype.h>

#include "etm2gcda/source/names.h"

enum
{
  /* No further callee is put in once there are so many points.  A call that
     stays as it is counts as one whose code was not seen.  */
  MOST_POINTS = 1 << 20
};

/* The inlined SCOPE stands for the call at POINT, of CALLEE.  */
struct inlined_call
{
  size_t point;
  const struct side_graph *callee;
  const struct source_scope *scope;
};

typedef VEC (struct inlined_call) inlined_calls;

static int
compare_keyed_points (const void *left, const void *right)
{
  const struct keyed_point *a = left, *b = right;
  return a->key != b->key ? COMPARE (a->key, b->key)
                          : COMPARE (a->point, b->point);
}

static int
compare_inlined_calls (const void *left, const void *right)
{
  const struct inlined_call *a = left, *b = right;
  return a->point != b->point ? COMPARE (a->point, b->point)
                              : COMPARE (a->callee->index, b->callee->index);
}

/* Return the graph of the inlined SCOPE if it is a twin of CALLEE, else NULL.
   GCC folds two functions that are alike, and may then inline the one for the
   other:

       static void skip_a (void) { ... }
       static void skip_b (void) { ... }    <- the same body
       skip_b ();                           <- has the lines of skip_a

   Test: etm2gcda.profile-use/exact.sh.  */
static const struct side_graph *
twin_of (const struct side_build *build, const struct side_graph *callee,
         const struct source_scope *scope)
{
  side_graphs found = { 0 };
  side_build_find_at (build, scope->function, &found);
  const struct side_graph *twin = NULL;
  for (size_t i = found.n; i-- > 0;)
    if (side_graph_same_arcs (found.items[i], callee))
      twin = found.items[i];
  VEC_FINI (&found);
  return twin;
}

/* Return the graph of the inlined SCOPE if CALL may be its call, else NULL. */
static const struct side_graph *
callee_of (const struct side_build *build, const struct side_event *call,
           const struct source_scope *scope)
{
  const struct source_function *function = scope->function;
  if (call->callee)
    return (call->callee->key & KEY_LINE_MASK)
                       == side_build_key (build, function->decl_file,
                                          function->decl_line, 0)
                   || strcmp (call->callee->name, names_linkage (scope)) == 0
               ? call->callee
               : twin_of (build, call->callee, scope);

  /* The call is indirect, or is of an alias or of another unit's function.  */
  if (call->callee_name && scope->unit->language != SOURCE_CXX
      && !names_is_mangled (names_linkage (scope))
      && strcmp (call->callee_name, function->name) != 0)
    return NULL;
  side_graphs found = { 0 };
  side_build_find_scope (build, scope, &found);
  if (found.n == 0 && !scope->linkage_name)
    side_build_find_at (build, function, &found);
  const struct side_graph *callee = NULL;
  for (size_t i = found.n; i-- > 0;)
    if (!found.items[i]->is_thunk)
      callee = found.items[i];
  VEC_FINI (&found);
  return callee;
}

/* Return whether the inlined SCOPE, which has no graph, may be the callee of
   CALL.  */
static bool
is_named_by (const struct source_scope *scope, const struct side_event *call)
{
  const char *name = scope->function->name;
  if (call->callee || !call->callee_name || !name)
    return false;
  name += *name == '~';
  size_t length = strlen (call->callee_name);
  return strncmp (name, call->callee_name, length) == 0
         && !isalnum ((unsigned char)name[length]) && name[length] != '_';
}

/* The calls of one instance, by their keys.  */
typedef VEC (struct keyed_point) keyed_points;

/* Append to FOUND each of CALLS that an inlined instance within SCOPE stands
   for, or record the instance as opaque.  One that stands for none was inlined
   in the side build too, so its own calls are among CALLS.  */
static void
find_inlined_calls (struct expansion *expansion, const keyed_points *calls,
                    const struct source_scope *scope, inlined_calls *found)
{
  for (size_t i = 0; i < scope->children.n; i++)
    {
      const struct source_scope *child = scope->children.items[i];
      struct keyed_point least
          = { side_build_key (expansion->build, child->call_file,
                              child->call_line, child->call_column)
                  & expansion->key_mask,
              0 };
      size_t before = found->n, opaque = NO_INDEX;
      for (size_t j = VEC_LOWER_BOUND (calls, &least, compare_keyed_points);
           j < calls->n && calls->items[j].key == least.key; j++)
        {
          size_t point = calls->items[j].point;
          const struct side_graph *callee = callee_of (
              expansion->build, expansion->points.items[point].event, child);
          if (callee && !callee->is_thunk)
            VEC_PUSH (found, (struct inlined_call){ point, callee, child });
          else if (is_named_by (child, expansion->points.items[point].event))
            {
              expansion->points.items[point].is_opaque = true;
              opaque = point;
            }
        }
      if (found->n > before)
        continue;
      if (opaque == NO_INDEX)
        find_inlined_calls (expansion, calls, child, found);
      else
        index_map_set (&expansion->opaque_scopes, pointer_key (child), opaque);
    }
}

/* Add an instance for the N SITES, which have one point and one callee, and
   then the instances that it calls.  There are several sites where GCC copied
   a call before it inlined it.  */
static void
add_instance (struct expansion *expansion, const struct inlined_call *sites,
              size_t n)
{
  const struct side_graph *graph = sites->callee;
  size_t number = expansion->instances.n;
  struct side_instance instance = { graph, sites->point, expansion->points.n,
                                    expansion->n_arcs, NO_INDEX };
  if (sites->point != NO_INDEX)
    {
      struct side_point *call = &expansion->points.items[sites->point];
      instance.next_callee = call->first_callee;
      call->first_callee = number;
    }
  VEC_PUSH (&expansion->instances, instance);
  expansion->n_arcs += graph->arcs.n;

  keyed_points calls = { 0 };
  for (size_t i = 0; i < graph->events.n; i++)
    {
      const struct side_event *event = &graph->events.items[i];
      struct keyed_point keyed
          = { event->key & expansion->key_mask, expansion->points.n };
      VEC_PUSH (
          &expansion->points,
          (struct side_point){ event, keyed.key, number, NO_INDEX, false });
      if (keyed.key)
        VEC_PUSH (&expansion->by_key, keyed);
      if (event->kind == EVENT_CALL)
        VEC_PUSH (&calls, keyed);
    }
  VEC_SORT (&calls, compare_keyed_points);

  inlined_calls found = { 0 };
  for (size_t i = 0; i < n; i++)
    find_inlined_calls (expansion, &calls, sites[i].scope, &found);
  VEC_FINI (&calls);
  VEC_SORT (&found, compare_inlined_calls);
  for (size_t first = 0, end = 0;
       first < found.n && expansion->points.n < MOST_POINTS; first = end)
    {
      while (
          end < found.n
          && !compare_inlined_calls (&found.items[first], &found.items[end]))
        end++;
      add_instance (expansion, &found.items[first], end - first);
    }
  VEC_FINI (&found);
}

void
expansion_init (struct expansion *expansion, const struct side_build *build,
                const struct side_graph *graph,
                const struct source_scope *scope)
{
  const struct source_function *function = scope->function;
  bool lacks_columns = function->decl_line && !function->decl_column;
  *expansion = (struct expansion){ .build = build,
                                   .key_mask = lacks_columns ? KEY_LINE_MASK
                                                             : UINT64_MAX };
  add_instance (expansion, &(struct inlined_call){ NO_INDEX, graph, scope },
                1);
  VEC_SORT (&expansion->by_key, compare_keyed_points);
}

void
expansion_fini (struct expansion *expansion)
{
  VEC_FINI (&expansion->instances);
  VEC_FINI (&expansion->points);
  VEC_FINI (&expansion->by_key);
  index_map_fini (&expansion->opaque_scopes);
}

uint64_t
expansion_row_key (const struct expansion *expansion,
                   const struct source_row *row)
{
  return row ? side_build_key (expansion->build, row->file, row->line,
                               row->column)
                   & expansion->key_mask
             : 0;
}

const struct keyed_point *
expansion_find (const struct expansion *expansion, uint64_t key, size_t *n)
{
  size_t first
      = key ? count_up_to (VEC_KEYS (&expansion->by_key, key), key - 1) : 0;
  *n = count_up_to (VEC_KEYS (&expansion->by_key, key), key) - first;
  return *n ? &expansion->by_key.items[first] : NULL;
}
