/* The address spaces of processes, and merged ones for trace that may belong
   to any of several processes.  */

#include "config.h"

#include "etm2gcda/capture/perf/layouts.h"

#include <string.h>

void
layouts_init (struct layouts *set, const struct address_space *kernel,
              struct image_set *images)
{
  struct layout first = { .space.below = kernel };
  *set = (struct layouts){ 0 };
  set->empty = layouts_copy (set, &first);
  set->disputed = image_set_adopt (images, image_new_disputed ());
  set->unwanted = image_set_adopt (
      images, image_new_missing ("[other processes]", NULL));
}

void
layouts_fini (struct layouts *set)
{
  for (size_t i = 0; i < set->all.n; i++)
    {
      address_space_fini (&set->all.items[i]->space);
      address_space_fini (&set->all.items[i]->recent);
      free (set->all.items[i]);
    }
  VEC_FINI (&set->all);
  index_map_fini (&set->result_index);
  VEC_FINI (&set->results);
}

struct layout *
layouts_copy (struct layouts *set, const struct layout *original)
{
  struct layout *copy = xcalloc (1, sizeof *copy);
  size_t n = original->space.mappings.n;
  VEC_PUSH (&set->all, copy);
  copy->space.below = original->space.below;
  copy->program = original->program;
  memcpy (copy->conflict, original->conflict, sizeof copy->conflict);
  if (n && (set->n_mappings += n) <= LAYOUT_MAPPINGS_MAX)
    {
      VEC_RESERVE (&copy->space.mappings, n);
      memcpy (copy->space.mappings.items, original->space.mappings.items,
              n * sizeof (struct mapping));
      copy->space.mappings.n = n;
    }
  return copy;
}

/* Return the first mapping of SPACE, from the one after PREVIOUS if that is
   not NULL, that overlaps MAPPING and shows something else; or NULL.  */
static const struct mapping *
next_clash (const struct address_space *space, const struct mapping *mapping,
            const struct mapping *previous)
{
  size_t i = previous ? (size_t)(previous - space->mappings.items) + 1
                      : count_up_to (VEC_KEYS (&space->mappings, load_end),
                                     mapping->load_start);
  for (; i < space->mappings.n; i++)
    {
      const struct mapping *old = &space->mappings.items[i];
      if (old->load_start >= mapping->load_end)
        break;
      if (old->image != mapping->image || old->bias != mapping->bias)
        return old;
    }
  return NULL;
}

bool
layout_clashes (const struct layout *layout, const struct mapping *mapping)
{
  return next_clash (&layout->space, mapping, NULL)
         || next_clash (&layout->recent, mapping, NULL);
}

void
layout_seal (struct layout *layout)
{
  const struct address_space *old = &layout->space, *recent = &layout->recent;
  struct address_space all = { .below = old->below };
  if (recent->mappings.n == 0)
    return;
  VEC_RESERVE (&all.mappings, old->mappings.n + recent->mappings.n);
  for (size_t i = 0, j = 0; i < old->mappings.n || j < recent->mappings.n;)
    {
      bool is_old = j == recent->mappings.n
                    || (i < old->mappings.n
                        && old->mappings.items[i].load_start
                               < recent->mappings.items[j].load_start);
      struct mapping next
          = is_old ? old->mappings.items[i++] : recent->mappings.items[j++];
      struct mapping *last
          = all.mappings.n ? &all.mappings.items[all.mappings.n - 1] : NULL;
      if (last && next.load_start < last->load_end)
        last->load_end = MAX (last->load_end, next.load_end);
      else
        all.mappings.items[all.mappings.n++] = next;
    }
  address_space_fini (&layout->space);
  address_space_fini (&layout->recent);
  layout->space = all;
}

void
layout_map (struct layout *layout, const struct mapping *mapping)
{
  /* Sealing costs the size of SPACE, and an insertion the size of RECENT.  A
     limit near the square root balances the two.  */
  size_t n_recent = layout->recent.mappings.n;
  bool clashes = layout_clashes (layout, mapping);
  if (clashes || n_recent * n_recent > 16 * layout->space.mappings.n)
    layout_seal (layout);
  address_space_map (clashes ? &layout->space : &layout->recent, *mapping);
}

const struct mapping *
layout_find (const struct layout *layout, uint64_t load_addr)
{
  struct address_space own = layout->space;
  own.below = &layout->recent;
  return address_space_find (&own, load_addr);
}

/* Add MAPPING to MERGED, which started as a copy of BASE.  */
static void
merge_in (const struct layouts *set, struct layout *merged,
          const struct layout *base, const struct mapping *mapping)
{
  address_space_map (&merged->space, *mapping);
  for (const struct mapping *old = NULL;
       (old = next_clash (&base->space, mapping, old));)
    {
      struct mapping common
          = { MAX (old->load_start, mapping->load_start),
              MIN (old->load_end, mapping->load_end), 0, set->disputed };
      address_space_map (&merged->space, common);
      /* Where there is no code either way, nothing is lost.  */
      if (!layout_is_disputed (merged)
          && (old->image->kind != IMAGE_MISSING
              || mapping->image->kind != IMAGE_MISSING))
        {
          merged->conflict[0] = *old;
          merged->conflict[1] = *mapping;
        }
    }
}

/* Return whether merging B into A would change nothing.  */
static bool
absorbs (const struct layouts *set, const struct layout *a,
         const struct layout *b)
{
  const struct address_space own = { .mappings.items = a->space.mappings.items,
                                     .mappings.n = a->space.mappings.n };
  for (size_t i = 0; i < b->space.mappings.n; i++)
    {
      const struct mapping *wanted = &b->space.mappings.items[i], *found;
      for (uint64_t addr = wanted->load_start; addr < wanted->load_end;
           addr = found->load_end)
        if (!(found = address_space_find (&own, addr))
            || (found->image != set->disputed
                && (found->image != wanted->image
                    || found->bias != wanted->bias)))
          return false;
    }
  return layout_is_disputed (a) || !layout_is_disputed (b);
}

static const struct layout *
make_merged (struct layouts *set, const struct layout *a,
             const struct layout *b)
{
  if (absorbs (set, a, b))
    return a;
  if (absorbs (set, b, a))
    return b;
  struct layout *merged = layouts_copy (set, a);
  if (layout_is_disputed (b))
    memcpy (merged->conflict, b->conflict, sizeof merged->conflict);
  set->n_mappings += b->space.mappings.n;
  for (size_t i = 0;
       i < b->space.mappings.n && set->n_mappings <= LAYOUT_MAPPINGS_MAX; i++)
    merge_in (set, merged, a, &b->space.mappings.items[i]);
  return merged;
}

const struct layout *
layouts_merge (struct layouts *set, const struct layout *a,
               const struct layout *b)
{
  if (!a || !b || a == b)
    return a ? a : b;
  size_t index = index_map_intern_pair (&set->result_index, pointer_key (a),
                                        pointer_key (b), set->results.n);
  if (index == set->results.n)
    VEC_PUSH (&set->results, make_merged (set, a, b));
  return set->results.items[index];
}

const struct layout *
layouts_mask (struct layouts *set, const struct layout *layout)
{
  size_t index = index_map_intern (&set->result_index, pointer_key (layout),
                                   set->results.n);
  if (index == set->results.n)
    {
      struct layout *mask = layouts_copy (set, layout);
      memset (mask->conflict, 0, sizeof mask->conflict);
      for (size_t i = 0; i < mask->space.mappings.n; i++)
        {
          mask->space.mappings.items[i].image = set->unwanted;
          mask->space.mappings.items[i].bias = 0;
        }
      VEC_PUSH (&set->results, mask);
    }
  return set->results.items[index];
}
