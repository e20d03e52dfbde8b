/* The kernel and its modules, which lie below every process.  */

#ifndef ETM2GCDA_CAPTURE_PERF_KERNEL_H
#define ETM2GCDA_CAPTURE_PERF_KERNEL_H

#include "etm2gcda/capture/perf/files.h"

/* All zeros is a kernel of which nothing is known.  */
struct perf_kernel
{
  VEC (struct file_map) maps; /* Add these before it is built.  */
  /* The file with a copy of the running kernel's code, which is owned; or
     NULL. Set it before the kernel is built.  KCORE is that file once it is
     open.  */
  char *kcore_path;
  const struct image *kcore;
  /* MODULES is the top one, and the others are below it in turn.  A
     recording's map of the kernel itself may reach over the modules.  */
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
