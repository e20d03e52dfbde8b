/* Tell the decoder which branches belong to the decisions whose paths it must
   count.  A function is looked into when the trace first reaches it.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/watch.h"

#include "etm2gcda/analysis/conditions/recognise.h"

struct watched_image
{
  /* This is NULL if the image has no debug information that can be read.  The
     output that needs it says so.  */
  struct source_image *source;
  struct image_profile *part; /* It is empty: only the code matters here.  */
  struct cfg_image *flow;
  struct u64_map is_searched; /* The key is the pointer of a scope.  */
  VEC (struct watched_branch) branches;
  struct index_map index_of; /* The key is a branch's link address.  */
};

struct watch
{
  struct path_watch base;
  struct source_set *sources;
  struct expression_files files;
  VEC (struct watched_image) images;
  struct index_map index_of; /* The key is the pointer of an image.  */
};

static struct watched_image *
find_image (struct watch *watch, const struct image *image)
{
  size_t index = index_map_intern (&watch->index_of, pointer_key (image),
                                   watch->images.n);
  if (index == watch->images.n)
    {
      struct watched_image added = { 0 };
      if (image->kind == IMAGE_ELF)
        added.source = source_set_open (watch->sources, image, NULL,
                                        &(struct diag){ 0 });
      if (added.source)
        {
          added.part = image_profile_new (image);
          image_profile_seal (added.part);
          added.flow = cfg_image_new (added.part);
        }
      VEC_PUSH (&watch->images, added);
    }
  return &watch->images.items[index];
}

static void
add_branches (struct watched_image *image, const struct decision *decision)
{
  const struct decision_branch *all = decision->branches.items;
  for (size_t i = 0; i < decision->branches.n; i++)
    {
      struct watched_branch branch = { .first_addr = all->link_addr };
      for (int taken = 0; taken < 2; taken++)
        branch.next_addrs[taken] = all[i].next[taken] < DECISION_FALSE
                                       ? all[all[i].next[taken]].link_addr
                                       : PATH_END;
      index_map_set (&image->index_of, all[i].link_addr, image->branches.n);
      VEC_PUSH (&image->branches, branch);
    }
}

/* Add to IMAGE the branches of the function at LINK_ADDR, unless it has them.
 */
static void
search_function (struct watch *watch, struct watched_image *image,
                 uint64_t link_addr)
{
  struct diag quiet = { 0 };
  const struct source_scope *scope;
  if (!source_find_scope (image->source, link_addr, &scope, &quiet) || !scope)
    return;
  while (scope->parent)
    scope = scope->parent;
  if ((*u64_map_at (&image->is_searched, pointer_key (scope)))++
      || !source_load_rows (image->source, scope->unit, &quiet)
      || !recognise_is_possible (scope))
    return;

  decision_list list = { 0 };
  recognise_decisions (&list, image->flow, scope, &watch->files);
  for (size_t i = 0; i < list.n; i++)
    if (decision_needs_paths (&list.items[i]))
      add_branches (image, &list.items[i]);
  decision_list_fini (&list);
}

static bool
find_branch (struct path_watch *base, const struct image *given,
             uint64_t link_addr, struct watched_branch *branch)
{
  struct watch *watch = (struct watch *)base;
  struct watched_image *image = find_image (watch, given);
  if (!image->source)
    return false;
  search_function (watch, image, link_addr);
  size_t index = index_map_get (&image->index_of, link_addr);
  if (index != NO_INDEX)
    *branch = image->branches.items[index];
  return index != NO_INDEX;
}

struct path_watch *
watch_new (struct source_set *sources)
{
  struct watch *watch = xcalloc (1, sizeof *watch);
  watch->base.find = find_branch;
  watch->sources = sources;
  return &watch->base;
}

void
watch_free (struct path_watch *base)
{
  struct watch *watch = (struct watch *)base;
  if (!watch)
    return;
  for (size_t i = 0; i < watch->images.n; i++)
    {
      struct watched_image *image = &watch->images.items[i];
      cfg_image_free (image->flow);
      image_profile_free (image->part);
      u64_map_fini (&image->is_searched);
      VEC_FINI (&image->branches);
      index_map_fini (&image->index_of);
    }
  VEC_FINI (&watch->images);
  index_map_fini (&watch->index_of);
  expression_files_fini (&watch->files);
  free (watch);
}
