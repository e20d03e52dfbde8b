/* The devices of a snapshot: its cores, and its sources of trace.  */

#ifndef ETM2GCDA_CAPTURE_SNAPSHOT_DEVICES_H
#define ETM2GCDA_CAPTURE_SNAPSHOT_DEVICES_H

#include "etm2gcda/capture/identify.h"
#include "etm2gcda/capture/snapshot/memory.h"

struct device
{
  struct ini_file file;
  /* The values in the [device] section, borrowed from FILE, or "".  */
  const char *name, *class, *type;
  struct snapshot_memory memory;
};

/* All zeros is an empty list.  */
struct devices
{
  VEC (struct device *) all;
  /* The dumps of every device, for a core that has none of its own.  */
  struct snapshot_memory common;
  /* The warnings given so far.  Cores often share a dump that is missing.  */
  struct string_table warned;
};

/* Read the devices that the file SNAPSHOT lists, and put their dumps in
   IMAGES.  DEVICES must not move from then on.  */
bool devices_read (struct devices *devices, const struct ini_file *snapshot,
                   struct image_set *images, struct diag *diag);
void devices_fini (struct devices *devices);

/* Return the device called NAME.  Return NULL if there is none, or if NAME is
   NULL.  */
const struct device *devices_find (const struct devices *devices,
                                   const char *name);

/* Return what kind of trace DEVICE emits; STREAM_UNKNOWN if none.  */
enum stream_kind device_stream_kind (const struct device *device);

/* Set the name, the trace ID and the unit of *INFO to those of SOURCE, which
   traces CORE.  CORE may be NULL.  OPTIONS override the snapshot.  */
bool device_describe (const struct device *source, const struct device *core,
                      const struct capture_options *options,
                      struct stream_info *info, struct diag *diag);

#endif
