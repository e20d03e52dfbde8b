/* The kernel and its modules, which lie below every process.  */

#ifndef ETM2GCDA_CAPTURE_PERF_KERNEL_H
#define ETM2GCDA_CAPTURE_PERF_KERNEL_H

#include "etm2gcda/capture/perf/files.h"

/* All zeros is a kernel of which nothing is known.  */
struct perf_kernel
{
  /* The mappings of the kernel and its modules.  Add them before
     perf_kernel_build.  */
  VEC (struct file_map) maps;
  /* The file with a copy of the running kernel's code, which is owned; or
     NULL. Set it before the kernel is built.  KCORE is that file once it is
     open.  */
  char *kcore_path;
  const struct image *kcore;
  /* An address is looked up in MODULES, then in CORE, which is the kernel
     itself, and then in GIVEN.  The order matters, since a recording's map of
     the kernel itself may reach over the modules.  */
  struct address_space modules, core, given;
};

void perf_kernel_fini (struct perf_kernel *kernel);

/* Fill in KERNEL's spaces.  GIVEN gets the images to which the user gave an
   address, or all that the user gave if ALL_GIVEN.  */
bool perf_kernel_build (struct perf_kernel *kernel, struct perf_files *files,
                        bool all_given, struct diag *diag);

/* Return whether LOAD_ADDR belongs to the built KERNEL or to a module.  */
bool perf_kernel_holds (const struct perf_kernel *kernel, uint64_t load_addr);

#endif
