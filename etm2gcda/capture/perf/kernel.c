/* The kernel and its modules, which lie below every process.  */

#include "config.h"

#include "etm2gcda/capture/perf/kernel.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

#include "etm2gcda/image/kernel-module/relocatable.h"
#include "etm2gcda/image/running-copy.h"
#include "etm2gcda/image/symbols.h"

/* A symbol's name follows this in the path of the kernel's mapping.  */
static const char kernel_name[] = "[kernel.kallsyms]";
static const char export_prefix[] = "__ksymtab_";

#define UPPER_HALF (UINT64_C (1) << 63)
/* In place of an address: two images export the name.  */
#define NOT_UNIQUE UINT64_MAX

/* The symbols that modules may call, and by the same numbers their load
   addresses.  */
struct kernel_exports
{
  struct string_table names;
  VEC (uint64_t) addrs;
};

struct loaded_image
{
  const struct image *image;
  uint64_t base; /* Its load addresses less its link addresses.  */
  const struct file_map *map;
};

void
perf_kernel_fini (struct perf_kernel *kernel)
{
  VEC_FINI (&kernel->maps);
  free (kernel->kcore_path);
  address_space_fini (&kernel->modules);
  address_space_fini (&kernel->core);
  address_space_fini (&kernel->given);
}

/* Add what IMAGE, loaded at BIAS, exports: the symbols that its export table
   names, or if it has none then all global ones.  */
static void
add_exports (struct kernel_exports *exports, const struct image *image,
             uint64_t bias)
{
  struct symbols symbols;
  struct string_table listed = { 0 };
  size_t length = strlen (export_prefix), number;
  symbols_init (&symbols, image);
  for (size_t i = 0; i < symbols.all.n; i++)
    if (strncmp (symbols.all.items[i].name, export_prefix, length) == 0)
      string_table_add (&listed, symbols.all.items[i].name + length);

  for (size_t i = 0; i < symbols.all.n; i++)
    {
      const struct symbol *symbol = &symbols.all.items[i];
      if (!symbol->is_global
          || (listed.strings.n
              && !string_table_find (&listed, symbol->name, &number)))
        continue;
      number = string_table_add (&exports->names, symbol->name);
      if (number < exports->addrs.n)
        exports->addrs.items[number] = NOT_UNIQUE;
      else
        VEC_PUSH (&exports->addrs,
                  symbol->link_addr + bias + (symbol->isa == ISA_T32));
    }
  string_table_fini (&listed);
  symbols_fini (&symbols);
}

static bool
find_export (void *data, const char *name, uint64_t *load_addr)
{
  const struct kernel_exports *exports = data;
  size_t number;
  if (!string_table_find (&exports->names, name, &number))
    return false;
  *load_addr = exports->addrs.items[number];
  return *load_addr != NOT_UNIQUE;
}

/* If the user gave IMAGE an address, set *BIAS and return true.  */
static bool
given_bias (const struct image_set *images, const struct image *image,
            uint64_t *bias)
{
  for (size_t i = 0; i < images->given.n; i++)
    if (images->given.items[i].image == image
        && images->given.items[i].has_bias)
      {
        *bias = images->given.items[i].bias;
        return true;
      }
  return false;
}

/* Return the path at which a distribution has the recording's kernel, if there
   is such a file, or NULL.  The caller frees it.  */
static char *
installed_kernel (const struct perf_files *files)
{
  /* What comes before and after the release.  */
  static const char *const places[][2]
      = { { "/usr/lib/debug/boot/vmlinux-", "" },
          { "/usr/lib/debug/lib/modules/", "/vmlinux" },
          { "/lib/modules/", "/build/vmlinux" },
          { "/boot/vmlinux-", "" } };
  const char *release = files->header->release, *root = files->images->sysroot;
  for (size_t i = 0; release && i < ARRAY_SIZE (places); i++)
    {
      char *path = xasprintf ("%s%s%s", places[i][0], release, places[i][1]);
      char *rooted = xasprintf ("%s%s", root ? root : "", path);
      bool exists = access (rooted, F_OK) == 0;
      free (rooted);
      if (exists)
        return path;
      free (path);
    }
  return NULL;
}

/* Return an image that the user gave and that is linked as a 64-bit kernel is,
   or NULL.  */
static const struct image *
given_kernel (const struct image_set *images)
{
  for (size_t i = 0; i < images->given.n; i++)
    {
      const struct image *image = images->given.items[i].image;
      if (image->kind == IMAGE_ELF && image->segments.n
          && image->segments.items[image->segments.n - 1].link_addr
                 >= UPPER_HALF)
        return image;
    }
  return NULL;
}

/* Return the kernel of MAP, or a missing image, or NULL on failure.  */
static const struct image *
locate_kernel (struct perf_files *files, const struct file_map *map,
               struct diag *diag)
{
  const struct image_id *id = perf_files_build (files, map, kernel_name);
  const struct image *given = perf_files_given (files, "vmlinux", NULL);
  given = given ? given : given_kernel (files->images);
  char *path = given ? xstrdup (given->path) : installed_kernel (files);
  const struct image *image
      = image_set_locate (files->images, path ? path : "vmlinux", id, diag);
  free (path);
  return image;
}

/* Work out how far the kernel IMAGE was moved, from the symbol that MAP
   names.  perf gives its address as the offset; simpleperf starts there.  */
static bool
find_slide (const struct perf_files *files, const struct file_map *map,
            const struct image *image, uint64_t *bias, struct diag *diag)
{
  const char *name = perf_files_path (files, map) + strlen (kernel_name);
  uint64_t load_addr = map->file_offset ? map->file_offset : map->start;
  *bias = 0;
  if (given_bias (files->images, image, bias))
    return true;
  if (load_addr == 0)
    {
      diag_warn (diag,
                 "the kernel's address was hidden from the recording, so %s "
                 "is taken not to have moved; record with "
                 "kernel.kptr_restrict=0, or give --elf=FILE@SLIDE",
                 image->path);
      return true;
    }

  struct symbols symbols;
  symbols_init (&symbols, image);
  name = *name ? name : "_text";
  const struct symbol *symbol = symbols_named (&symbols, name);
  bool found = symbol != NULL;
  if (found)
    *bias = load_addr - symbol->link_addr;
  else
    diag_warn (diag,
               "%s has no symbol %s to place it by, and is left out; give it "
               "unstripped, or with --elf=FILE@SLIDE",
               image->path, name);
  symbols_fini (&symbols);
  return found;
}

/* Show IMAGE, which was not found or cannot be used, where MAP lies in SPACE.
   What KERNEL's kcore has of that code is counted as kcore's own.  */
static void
map_missing (const struct perf_kernel *kernel, struct address_space *space,
             struct perf_files *files, const struct file_map *map,
             const struct image *image)
{
  if (image->kind != IMAGE_MISSING)
    image = image_set_adopt (files->images,
                             image_new_missing (image->path, NULL));
  address_space_map (space,
                     (struct mapping){ map->start ? map->start : UPPER_HALF,
                                       map->end, map->start, image });
  for (size_t i = 0; kernel->kcore && i < kernel->kcore->segments.n; i++)
    {
      struct mapping mapping = mapping_of_segment (kernel->kcore, i, 0);
      mapping.load_start = MAX (mapping.load_start, map->start);
      mapping.load_end = MIN (mapping.load_end, map->end);
      address_space_map (space, mapping);
    }
}

/* Map LOADED's image in SPACE, with the code that KERNEL's kcore has for it.
   Return false, and map nothing, if that is of another build.  */
static bool
map_as_it_ran (const struct perf_kernel *kernel, struct address_space *space,
               struct perf_files *files, struct loaded_image loaded,
               struct diag *diag)
{
  const struct image *image = loaded.image;
  if (kernel->kcore
      && !(image
           = running_copy (files->images, image, kernel->kcore, loaded.base)))
    {
      diag_warn (
          diag,
          "%s is not the code that %s has at its addresses, so what ran "
          "there is counted in the second; give the build that was running",
          loaded.image->path, kernel->kcore->path);
      return false;
    }
  address_space_map_image (space, image, loaded.base);
  return true;
}

/* Map the kernel of MAP.  Set *CORE to it, unless it is missing.  */
static bool
map_core (struct perf_kernel *kernel, struct perf_files *files,
          const struct file_map *map, struct loaded_image *core,
          struct diag *diag)
{
  struct loaded_image loaded = { .image = locate_kernel (files, map, diag) };
  if (!loaded.image)
    return false;
  if (loaded.image->kind != IMAGE_MISSING
      && find_slide (files, map, loaded.image, &loaded.base, diag)
      && map_as_it_ran (kernel, &kernel->core, files, loaded, diag))
    *core = loaded;
  else
    map_missing (kernel, &kernel->core, files, map, loaded.image);
  return true;
}

static void
map_module (struct perf_kernel *kernel, struct perf_files *files,
            struct loaded_image module, struct kernel_exports *exports,
            struct diag *diag)
{
  const struct image *bound = image_set_keep (
      files->images,
      relocatable_bind (module.image, module.base, find_export, exports));
  module.image = bound;
  if (!map_as_it_ran (kernel, &kernel->modules, files, module, diag))
    {
      map_missing (kernel, &kernel->modules, files, module.map, bound);
      return;
    }

  uint64_t dead_end = relocatable_dead_end (bound) + module.base;
  const struct image *unknown = image_set_adopt (
      files->images, image_new_missing ("[called by modules]", NULL));
  address_space_map (&kernel->modules,
                     (struct mapping){ dead_end, dead_end + sizeof (uint32_t),
                                       dead_end, unknown });
}

static bool
is_core (const struct perf_files *files, const struct file_map *map)
{
  return strncmp (perf_files_path (files, map), kernel_name,
                  strlen (kernel_name))
         == 0;
}

/* Map the modules, which may call CORE and each other.  */
static bool
map_modules (struct perf_kernel *kernel, struct perf_files *files,
             struct loaded_image core, struct diag *diag)
{
  VEC (struct loaded_image) found = { 0 };
  struct kernel_exports exports = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < kernel->maps.n; i++)
    {
      const struct file_map *map = &kernel->maps.items[i];
      struct loaded_image module = { .base = map->start, .map = map };
      if (is_core (files, map) || map->start == 0)
        continue;
      ok = (module.image = perf_files_image (files, map, diag)) != NULL;
      if (ok && module.image->elf_type == ET_REL)
        {
          given_bias (files->images, module.image, &module.base);
          add_exports (&exports, module.image, module.base);
          VEC_PUSH (&found, module);
        }
      else if (ok)
        map_missing (kernel, &kernel->modules, files, map, module.image);
    }
  if (found.n && core.image)
    add_exports (&exports, core.image, core.base);
  for (size_t i = 0; i < found.n; i++)
    map_module (kernel, files, found.items[i], &exports, diag);
  string_table_fini (&exports.names);
  VEC_FINI (&exports.addrs);
  VEC_FINI (&found);
  return ok;
}

static void
open_kcore (struct perf_kernel *kernel, struct perf_files *files,
            struct diag *diag)
{
  struct diag own = { 0 };
  kernel->kcore = image_set_adopt (files->images,
                                   image_open_elf (kernel->kcore_path, &own));
  if (!kernel->kcore)
    diag_warn (diag, "%s; the kernel's code is taken from its files",
               own.message);
}

bool
perf_kernel_build (struct perf_kernel *kernel, struct perf_files *files,
                   bool all_given, struct diag *diag)
{
  struct loaded_image core = { 0 };
  kernel->modules.below = &kernel->core;
  kernel->core.below = &kernel->given;
  if (kernel->kcore_path && kernel->maps.n)
    open_kcore (kernel, files, diag);
  for (size_t i = 0; i < kernel->maps.n; i++)
    if (is_core (files, &kernel->maps.items[i])
        && !map_core (kernel, files, &kernel->maps.items[i], &core, diag))
      return false;

  for (size_t i = 0; i < files->images->given.n; i++)
    {
      const struct given_image *given = &files->images->given.items[i];
      if (given_image_has_address (given)
          || (all_given && given->image != core.image
              && given->image->elf_type != ET_REL))
        address_space_map_image (&kernel->given, given->image, given->bias);
    }
  return map_modules (kernel, files, core, diag);
}

bool
perf_kernel_holds (const struct perf_kernel *kernel, uint64_t load_addr)
{
  /* Only its maps tell where a 32-bit kernel begins.  */
  return load_addr >= UPPER_HALF
         || (load_addr <= UINT32_MAX
             && address_space_find (&kernel->modules, load_addr)
                    != address_space_find (&kernel->given, load_addr));
}
