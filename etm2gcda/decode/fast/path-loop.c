/* The hot loop for a trace unit without a return stack.  */

#include "config.h"

#include "etm2gcda/decode/fast/path-loop.h"

#include "etm2gcda/decode/fast/advance.h"
#include "etm2gcda/decode/fast/vector.h"

enum
{
  /* A path that is in the cache gives way to one miss in this many.  */
  EVICTION_PERIOD = 16
};

/* What the cache knows each path of a batch by.  */
struct keys
{
  uint64_t atoms[BATCH_ROOM]; /* As in a struct path; 0 if there are more.  */
  struct path *slots[BATCH_ROOM]; /* The first place to look.  */
};

/* Fill in KEYS for BATCH, and start to fetch their slots from PATHS.  */
static TUNED_INLINE void
make_keys (struct keys *keys, const struct batch *batch,
           const struct batch_atoms *table, struct path *paths)
{
  /* After each number of packets: the latest 64 atoms, the newest on top, and
     how many there have been.  */
  uint64_t latest[BATCH_ROOM + 1];
  uint32_t totals[BATCH_ROOM + 1];
  uint64_t bits = latest[0] = 0;
  uint32_t total = totals[0] = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < batch->n_codes; i++)
    {
      size_t code = batch->codes[i];
      uint32_t count = table->counts[code];
      latest[i + 1] = bits = bits >> count | table->tops[code];
      totals[i + 1] = total += count;
    }

  const uint64_t *addrs = batch->addrs + HISTORY_SIZE, *befores = addrs - 1;
  total = 0;
  for (size_t i = 0, n = batch->n_addrs; i < n; i++)
    {
      size_t end = batch->ends[i];
      int32_t room = (int32_t)(PATH_MAX_ATOMS + total - totals[end]);
      uint64_t atoms = (latest[end] >> 1 | UINT64_C (1) << 63) >> (room & 63);
      atoms = room < 0 ? 0 : atoms;
      total = totals[end];
      /* The address before stands in for the node, which is not known yet.  */
      uint64_t mixed = (atoms << 7) + addrs[i] + (befores[i] << 33);
      struct path *slot
          = &paths[mixed * 0x9e3779b97f4a7c15U >> (64 - PATH_INDEX_BITS)];
      __builtin_prefetch (slot);
      keys->atoms[i] = atoms;
      keys->slots[i] = slot;
    }
}

/* Follow the atom packets from CODE up to END by their steps.  Return the
   first whose step is not known.  */
static TUNED_INLINE const uint8_t *
take_steps (struct walk *walk, const uint8_t *code, const uint8_t *end)
{
  struct step *const *rows = walk->tables->steps;
  const uint32_t delta = (uint32_t)walk->delta;
  size_t node = walk->node;
  for (; code < end; code++)
    {
      struct step *step = &rows[*code][node];
      if (!LIKELY (step->next))
        break;
      node = step->next;
      step->count += delta;
    }
  walk->node = (uint32_t)node;
  return code;
}

/* Follow the atom packets from CODE up to END, in whatever way it takes.  */
static TUNED bool
take_codes (struct walk *walk, const uint8_t *code, const uint8_t *end)
{
  while ((code = take_steps (walk, code, end)) < end)
    if (!tables_fill_step (walk->tables, walk->node, *code, false)
        && !advance_code (walk, *code++))
      return false;
  return true;
}

static inline bool
is_path (const struct path *path, uint32_t from, uint64_t atoms, uint64_t addr)
{
  return LIKELY (path->atoms == atoms) && LIKELY (path->addr == addr)
         && LIKELY (path->from == from);
}

/* Follow path INDEX of BATCH, which is not in the first slot of its KEYS.  */
static TUNED __attribute__ ((noinline)) bool
take_missed_path (struct walk *walk, const struct batch *batch,
                  const struct keys *keys, size_t index)
{
  struct tables *tables = walk->tables;
  struct path path = { .atoms = keys->atoms[index],
                       .addr = batch->addrs[HISTORY_SIZE + index],
                       .from = walk->node };
  struct path *first = keys->slots[index];
  struct path *second = &tables->paths[(first - tables->paths) ^ 1];
  if (is_path (second, path.from, path.atoms, path.addr))
    {
      second->count += walk->delta;
      walk->node = second->to;
      return true;
    }

  const uint8_t *end = batch->codes + batch->ends[index];
  const uint8_t *code = take_steps (
      walk, batch->codes + (index ? batch->ends[index - 1] : 0), end);
  struct arrival *arrival
      = arrivals_slot (&tables->arrivals, walk->node, path.addr);
  if (code < end || !arrival->from)
    return take_codes (walk, code, end) && advance_address (walk, path.addr);

  arrival->count += walk->delta;
  walk->node = path.to = arrival->to;
  if (!path.atoms)
    return true;
  if (!first->from || !second->from)
    tables_cache_path (tables, first->from ? second : first, path);
  else if (++tables->n_path_misses % EVICTION_PERIOD == 0)
    tables_cache_path (tables, first->count > second->count ? second : first,
                       path);
  return true;
}

static TUNED_INLINE bool
run (struct walk *walk, const struct batch *batch)
{
  struct keys keys;
  make_keys (&keys, batch, &batch->atoms[walk->dialect->atom_format],
             walk->tables->paths);

  const uint64_t delta = walk->delta;
  const size_t n_paths = batch->n_addrs;
  uint32_t node = walk->node;
  for (size_t i = 0; i < n_paths; i++)
    {
      struct path *path = keys.slots[i];
      if (is_path (path, node, keys.atoms[i], batch->addrs[HISTORY_SIZE + i]))
        {
          path->count += delta;
          node = path->to;
          continue;
        }
      walk->node = node;
      if (!take_missed_path (walk, batch, &keys, i))
        return false;
      node = walk->node;
    }
  walk->node = node;
  return take_codes (walk,
                     batch->codes + (n_paths ? batch->ends[n_paths - 1] : 0),
                     batch->codes + batch->n_codes);
}

static TUNED_FOR_AVX2 __attribute__ ((noinline)) bool
run_paths_with_avx2 (struct walk *walk, const struct batch *batch)
{
  return run (walk, batch);
}

static TUNED __attribute__ ((noinline)) bool
run_paths_without_avx2 (struct walk *walk, const struct batch *batch)
{
  return run (walk, batch);
}

bool
path_loop_run (struct walk *walk, const struct batch *batch)
{
  return MAY_HAVE_AVX2 && batch->has_avx2
             ? run_paths_with_avx2 (walk, batch)
             : run_paths_without_avx2 (walk, batch);
}
