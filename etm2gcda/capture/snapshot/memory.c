/* The memory of a core in a snapshot: its dumps, under the given images.  */

#include "config.h"

#include "etm2gcda/capture/snapshot/memory.h"

#include <string.h>
#include <strings.h>

/* Sets of states.  State N is exception level N % 4, non-secure from 4 up.  */
enum
{
  SECURE = 0x0f,
  NON_SECURE = 0xf0,
  EL0_AND_1 = 0x33,
  EL2 = 0x44,
  EL3 = 0x88,
  ALL_STATES = SECURE | NON_SECURE
};

/* Return the states that the space NAME, which may be NULL, stands for.  */
static unsigned
states_named (const char *name)
{
  static const struct
  {
    const char *name;
    unsigned states;
  } spaces[] = { { "S", SECURE },
                 { "SP", SECURE },
                 { "N", NON_SECURE },
                 { "NP", NON_SECURE },
                 { "EL1", EL0_AND_1 },
                 { "EL1S", EL0_AND_1 & SECURE },
                 { "EL1N", EL0_AND_1 & NON_SECURE },
                 { "H", EL2 },
                 { "EL2", EL2 },
                 { "EL2S", EL2 & SECURE },
                 { "EL2N", EL2 & NON_SECURE },
                 { "EL3", EL3 } };
  for (size_t i = 0; name && i < ARRAY_SIZE (spaces); i++)
    if (strcasecmp (name, spaces[i].name) == 0)
      return spaces[i].states;
  return ALL_STATES;
}

static bool
add_dump (struct snapshot_memory *memory, const struct ini_file *file,
          const struct ini_section *section, struct image_set *images,
          struct string_table *warned, struct diag *diag)
{
  const char *name = ini_file_text (section, "file");
  uint64_t address = 0, file_offset = 0, size = UINT64_MAX;
  if (!name || !ini_file_text (section, "address"))
    return diag_error_in (diag, file->path,
                          "[%s] needs both a file and an address",
                          section->name);
  if (!ini_file_optional (file, section, "address", &address, diag)
      || !ini_file_optional (file, section, "offset", &file_offset, diag)
      || !ini_file_optional (file, section, "length", &size, diag))
    return false;

  struct diag cause = { 0 };
  char *path = ini_file_resolve (file, name);
  const struct image *image = image_set_adopt (
      images, image_open_flat (path, file_offset, size ? size : UINT64_MAX,
                               address, &cause));
  free (path);
  if (image)
    VEC_PUSH (&memory->dumps,
              (struct snapshot_dump){
                  image, states_named (ini_file_text (section, "space")) });
  else if (!string_table_find (warned, cause.message, &(size_t){ 0 }))
    diag_warn (diag, "a memory dump is left out: %s",
               string_table_intern (warned, cause.message));
  return true;
}

bool
snapshot_memory_add (struct snapshot_memory *memory,
                     const struct ini_file *file, struct image_set *images,
                     struct string_table *warned, struct diag *diag)
{
  for (size_t i = 0; i < file->sections.n; i++)
    {
      const struct ini_section *section = &file->sections.items[i];
      if (section->entries.n
          && strncasecmp (section->name, "dump", strlen ("dump")) == 0
          && !add_dump (memory, file, section, images, warned, diag))
        return false;
    }
  return true;
}

static const struct address_space *
select_space (const struct memory_view *view,
              const struct trace_context *context, uint64_t timestamp,
              uint64_t *valid_until)
{
  const struct snapshot_memory *memory = (const struct snapshot_memory *)view;
  (void)timestamp;
  (void)valid_until;
  return &memory->spaces[context->exception_level % 4
                         + (context->non_secure ? 4 : 0)];
}

/* Fill in the space of STATE.  Of two dumps at one address the first wins,
   unless only the other is of STATE.  Dumps of other states still show where
   nothing covers them, since a stream need not tell its state.  */
static void
fill_space (struct snapshot_memory *memory, unsigned state,
            const struct image_set *images)
{
  struct address_space *space = &memory->spaces[state];
  for (unsigned is_own = 0; is_own <= 1; is_own++)
    for (size_t i = memory->dumps.n; i-- > 0;)
      if ((memory->dumps.items[i].states >> state & 1) == is_own)
        address_space_map_image (space, memory->dumps.items[i].image, 0);
  for (size_t i = 0; i < images->given_space.mappings.n; i++)
    address_space_map (space, images->given_space.mappings.items[i]);
}

void
snapshot_memory_seal (struct snapshot_memory *memory,
                      const struct image_set *images)
{
  bool varies = false;
  for (size_t i = 1; i < memory->dumps.n; i++)
    varies |= memory->dumps.items[i].states != memory->dumps.items[0].states;
  for (unsigned state = 0; state < (varies ? N_CORE_STATES : 1); state++)
    fill_space (memory, state, images);
  memory->view = (struct memory_view){ varies ? select_space : NULL,
                                       &memory->spaces[0] };
}

void
snapshot_memory_fini (struct snapshot_memory *memory)
{
  for (size_t i = 0; i < N_CORE_STATES; i++)
    address_space_fini (&memory->spaces[i]);
  VEC_FINI (&memory->dumps);
}
