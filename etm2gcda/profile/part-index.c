/* Finding a profile's part by its build.  */

#include "config.h"

#include "etm2gcda/profile/part-index.h"

/* Two builds are one if they have the same build ID or, where either has none,
   the same code hash.  So a part is listed under these kinds of key.  */
enum key_kind
{
  KEY_BUILD_ID,
  KEY_CODE,
  KEY_CODE_WITHOUT_ID
};

void
part_index_fini (struct part_index *index)
{
  VEC_FINI (&index->entries);
  index_map_fini (&index->newest);
  pair_map_fini (&index->listed);
  ptr_map_fini (&index->by_image);
}

static void
add_entry (struct part_index *index, enum key_kind kind, uint64_t key,
           struct image_profile *part)
{
  if (key == 0
      || (*pair_map_at (&index->listed, key, pointer_key (part) + kind))++)
    return;
  VEC_PUSH (&index->entries,
            (struct part_entry){
                part, index_map_get_pair (&index->newest, kind, key) });
  index_map_set_pair (&index->newest, kind, key, index->entries.n - 1);
}

void
part_index_add (struct part_index *index, struct image_profile *part,
                const struct image_id *id)
{
  add_entry (index, KEY_BUILD_ID, image_id_key (id), part);
  add_entry (index, KEY_CODE, id->code_hash, part);
  if (image_id_key (id) == 0)
    add_entry (index, KEY_CODE_WITHOUT_ID, id->code_hash, part);
}

struct image_profile *
part_index_find (const struct part_index *index, const struct image_id *id,
                 part_test *test)
{
  uint64_t key = image_id_key (id);
  const size_t heads[]
      = { index_map_get_pair (&index->newest, KEY_BUILD_ID, key),
          index_map_get_pair (&index->newest,
                              key ? KEY_CODE_WITHOUT_ID : KEY_CODE,
                              id->code_hash) };
  size_t found = NO_INDEX;
  for (size_t i = 0; i < ARRAY_SIZE (heads); i++)
    for (size_t at = heads[i]; at != NO_INDEX;
         at = index->entries.items[at].older)
      if (at < found && test (index->entries.items[at].part, id))
        found = at;
  return found == NO_INDEX ? NULL : index->entries.items[found].part;
}
