/* The devices of a snapshot: its cores, and its sources of trace.  */

#include "config.h"

#include "etm2gcda/capture/snapshot/devices.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "etm2gcda/capture/cores.h"

enum
{
  DEVICES_MAX = 1024,
  TRACE_ID_MASK = 0x7f
};

/* What a device's type means, by how it starts.  */
struct source_type
{
  const char *prefix;
  enum stream_kind kind;
  enum trace_protocol protocol;
  /* The register that has the trace ID, or NULL, and its lowest bit.  */
  const char *id_reg;
  unsigned id_shift;
};

static const struct source_type source_types[] = {
  { "ETM3", STREAM_INSTRUCTIONS, PROTOCOL_ETMV3, "ETMTRACEIDR", 0 },
  { "ETMv3", STREAM_INSTRUCTIONS, PROTOCOL_ETMV3, "ETMTRACEIDR", 0 },
  { "PTM", STREAM_INSTRUCTIONS, PROTOCOL_PTM, "ETMTRACEIDR", 0 },
  { "PFT", STREAM_INSTRUCTIONS, PROTOCOL_PTM, "ETMTRACEIDR", 0 },
  { "ETM4", STREAM_INSTRUCTIONS, PROTOCOL_ETMV4, "TRCTRACEIDR", 0 },
  { "ETMv4", STREAM_INSTRUCTIONS, PROTOCOL_ETMV4, "TRCTRACEIDR", 0 },
  { "ETE", STREAM_INSTRUCTIONS, PROTOCOL_ETE, "TRCTRACEIDR", 0 },
  { "MTB", STREAM_INSTRUCTIONS, PROTOCOL_MTB, NULL, 0 },
  { "ITM", STREAM_PC_SAMPLES, 0, "ITMTCR", 16 },
  { "STM", STREAM_STM, 0, "STMTCSR", 16 },
};

static bool
starts_with (const char *text, const char *prefix)
{
  return strncasecmp (text, prefix, strlen (prefix)) == 0;
}

static const struct source_type *
find_type (const struct device *device)
{
  for (size_t i = 0; i < ARRAY_SIZE (source_types); i++)
    if (starts_with (device->type, source_types[i].prefix))
      return &source_types[i];
  return NULL;
}

static const char *
property (const struct device *device, const char *key)
{
  const char *value
      = ini_file_text (ini_file_section (&device->file, "device"), key);
  return value ? value : "";
}

static bool
read_device (struct devices *devices, const char *path,
             struct image_set *images, struct diag *diag)
{
  if (access (path, F_OK) != 0)
    {
      diag_warn (diag, "the device file %s is missing", path);
      return true;
    }
  struct device *device = xcalloc (1, sizeof *device);
  VEC_PUSH (&devices->all, device);
  if (!ini_file_read (&device->file, path, diag)
      || !snapshot_memory_add (&device->memory, &device->file, images,
                               &devices->warned, diag))
    return false;
  device->name = property (device, "name");
  device->class = property (device, "class");
  device->type = property (device, "type");
  snapshot_memory_seal (&device->memory, images);
  for (size_t i = 0; i < device->memory.dumps.n; i++)
    VEC_PUSH (&devices->common.dumps, device->memory.dumps.items[i]);
  return true;
}

bool
devices_read (struct devices *devices, const struct ini_file *snapshot,
              struct image_set *images, struct diag *diag)
{
  const struct ini_section *list = ini_file_section (snapshot, "device_list");
  if (list->entries.n > DEVICES_MAX)
    return diag_error_in (diag, snapshot->path, "more than %d devices",
                          DEVICES_MAX);
  bool ok = true;
  for (size_t i = 0; ok && i < list->entries.n; i++)
    {
      char *path = ini_file_resolve (snapshot, list->entries.items[i].value);
      ok = read_device (devices, path, images, diag);
      free (path);
    }
  snapshot_memory_seal (&devices->common, images);
  return ok;
}

void
devices_fini (struct devices *devices)
{
  for (size_t i = 0; i < devices->all.n; i++)
    {
      ini_file_fini (&devices->all.items[i]->file);
      snapshot_memory_fini (&devices->all.items[i]->memory);
      free (devices->all.items[i]);
    }
  VEC_FINI (&devices->all);
  string_table_fini (&devices->warned);
  snapshot_memory_fini (&devices->common);
}

const struct device *
devices_find (const struct devices *devices, const char *name)
{
  for (size_t i = 0; name && i < devices->all.n; i++)
    if (strcasecmp (devices->all.items[i]->name, name) == 0)
      return devices->all.items[i];
  return NULL;
}

enum stream_kind
device_stream_kind (const struct device *device)
{
  const struct source_type *type = find_type (device);
  return type ? type->kind : STREAM_UNKNOWN;
}

/* Return a unit of PROTOCOL for the core called NAME, with nothing stated.  */
static struct trace_unit
unit_of_core (enum trace_protocol protocol, const char *name)
{
  struct trace_unit preset;
  if (!cores_find (name, &preset))
    {
      bool is_m = strcasestr (name, "-M");
      bool is_r = strcasestr (name, "-R");
      return cores_typical (protocol, is_m ? CORE_M : is_r ? CORE_R : CORE_A);
    }
  if (preset.protocol != protocol)
    return cores_typical (protocol, preset.core_profile);
  preset.stated_regs = 0;
  return preset;
}

bool
device_describe (const struct device *source, const struct device *core,
                 const struct capture_options *options,
                 struct stream_info *info, struct diag *diag)
{
  const struct source_type *type = find_type (source);
  const struct ini_section *regs = ini_file_section (&source->file, "regs");
  uint64_t value = UINT64_MAX;
  if (type->id_reg
      && !ini_file_optional (&source->file, regs, type->id_reg, &value, diag))
    return false;
  info->name = source->name;
  info->trace_id = value == UINT64_MAX
                       ? -1
                       : (int)(value >> type->id_shift & TRACE_ID_MASK);
  if (type->kind != STREAM_INSTRUCTIONS)
    return true;

  struct trace_unit *unit = &info->unit;
  *unit = unit_of_core (type->protocol, options->core ? options->core
                                        : core        ? core->type
                                                      : "");
  for (size_t i = 0; i < regs->entries.n; i++)
    {
      enum trace_reg reg;
      if (!trace_reg_named (regs->entries.items[i].key, &reg))
        continue;
      if (!ini_file_number (&source->file, &regs->entries.items[i], &value,
                            diag))
        return false;
      unit->regs[reg] = (uint32_t)value;
      unit->stated_regs |= 1U << reg;
    }
  trace_unit_state (unit, options->regs, options->stated_regs);
  return true;
}
