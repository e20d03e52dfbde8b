/* Read a snapshot, as Arm Development Studio, CSAL and Arm's models write it.

   snapshot.ini lists a file for each device, and names a file of metadata.
   That one lists the buffers, says which source wrote to which buffer, and
   which core each source traced.  The "dump" layout has contents.ini in place
   of snapshot.ini, and neither devices nor memory.  */

#include "config.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "etm2gcda/capture/buffer.h"
#include "etm2gcda/capture/capture.h"
#include "etm2gcda/capture/framing/detect.h"
#include "etm2gcda/capture/snapshot/devices.h"

struct snapshot
{
  struct capture *capture;
  const char *path; /* As the user gave it.  */
  struct ini_file index, metadata;
  struct devices devices;
  struct router_findings findings;
};

static bool
is_folder (const char *path)
{
  struct stat status;
  return stat (path, &status) == 0 && S_ISDIR (status.st_mode);
}

bool
capture_is_snapshot (const char *path)
{
  const char *dot = strrchr (path, '.');
  return is_folder (path) || (dot && strcasecmp (dot, ".ini") == 0);
}

/* Return, as a new string, the path of the index of the snapshot PATH, or
   NULL if there is none.  */
static char *
find_index (const char *path)
{
  static const char *const names[] = { "snapshot.ini", "contents.ini" };
  struct ini_file sibling
      = { .path = xasprintf (is_folder (path) ? "%s/" : "%s", path) };
  char *index = NULL;
  for (size_t i = 0; !index && i < ARRAY_SIZE (names); i++)
    {
      index = ini_file_resolve (&sibling, names[i]);
      if (access (index, F_OK) != 0)
        {
          free (index);
          index = NULL;
        }
    }
  ini_file_fini (&sibling);
  return index;
}

/* Read the index, which is the file that the user gave if it lists devices. */
static bool
read_index (struct snapshot *snapshot, struct diag *diag)
{
  if (!is_folder (snapshot->path))
    {
      if (!ini_file_read (&snapshot->index, snapshot->path, diag))
        return false;
      if (ini_file_section (&snapshot->index, "device_list")->name)
        return true;
      ini_file_fini (&snapshot->index);
    }
  char *path = find_index (snapshot->path);
  bool ok = path ? ini_file_read (&snapshot->index, path, diag)
                 : diag_error (diag, "not a snapshot: the folder has neither "
                                     "snapshot.ini nor contents.ini");
  free (path);
  return ok;
}

static bool
read_metadata (struct snapshot *snapshot, struct diag *diag)
{
  const char *name = ini_file_text (
      ini_file_section (&snapshot->index, "trace"), "metadata");
  if (!name)
    return diag_error_in (diag, snapshot->index.path,
                          "no metadata in [trace], so the snapshot was saved "
                          "without trace");
  char *path = ini_file_resolve (&snapshot->index, name);
  bool ok = ini_file_read (&snapshot->metadata, path, diag);
  free (path);
  return ok;
}

/* Return the core that SOURCE traced, or NULL.  */
static const struct device *
core_of (const struct snapshot *snapshot, const struct device *source)
{
  const struct ini_section *pairs
      = ini_file_section (&snapshot->metadata, "core_trace_sources");
  for (size_t i = 0; i < pairs->entries.n; i++)
    if (strcasecmp (pairs->entries.items[i].value, source->name) == 0)
      return devices_find (&snapshot->devices, pairs->entries.items[i].key);
  return NULL;
}

/* Return whether SOURCE wrote to the buffer called NAME.  If the metadata
   does not say, every source did.  */
static bool
wrote_to (const struct snapshot *snapshot, const struct device *source,
          const char *name)
{
  const struct ini_section *pairs
      = ini_file_section (&snapshot->metadata, "source_buffers");
  bool found = pairs->entries.n == 0;
  for (size_t i = 0; i < pairs->entries.n; i++)
    {
      const struct ini_entry *pair = &pairs->entries.items[i];
      const char *list = pair->value;
      if (strcasecmp (pair->key, source->name) == 0)
        for (char *item; (item = ini_file_next_item (&list)); free (item))
          found |= strcasecmp (item, name) == 0;
    }
  return found;
}

/* Tell ROUTER of the sources that wrote to the buffer called NAME.  */
static bool
declare_sources (const struct snapshot *snapshot, struct router *router,
                 const char *name, bool is_bare, struct diag *diag)
{
  /* Who has each ID.  An idle source may keep an ID that another uses.  */
  const struct device *owners[UNNAMED_ID + 1] = { 0 };
  for (size_t i = 0; i < snapshot->devices.all.n; i++)
    {
      const struct device *source = snapshot->devices.all.items[i];
      enum stream_kind kind = device_stream_kind (source);
      if (kind == STREAM_UNKNOWN || !wrote_to (snapshot, source, name))
        continue;
      const struct device *core = core_of (snapshot, source);
      struct stream_info info = { .input = snapshot->path, .cpu = -1 };
      if (!device_describe (source, core, snapshot->capture->options, &info,
                            diag))
        return false;

      int id = is_bare ? UNNAMED_ID : info.trace_id;
      if (!is_bare && (id < 0 || id > TRACE_ID_MAX))
        continue;
      if (owners[id] && device_stream_kind (owners[id]) == STREAM_INSTRUCTIONS)
        {
          if (kind == STREAM_INSTRUCTIONS)
            diag_warn (diag,
                       "%s and %s cannot be told apart in %s; the trace is "
                       "taken as the first one's",
                       owners[id]->name, source->name, name);
          continue;
        }
      owners[id] = source;
      router_declare (router, (unsigned)id, kind, &info,
                      core && core->memory.dumps.n
                          ? &core->memory.view
                          : &snapshot->devices.common.view);
    }
  return true;
}

/* This stands for the format "probe", which our GDB script gives to the file
   of a probe.  Its wrapping is detected.  */
#define WRAPPING_OF_PROBE N_WRAPPING_KINDS

/* Set *KIND to the wrapping of the buffer SECTION.  */
static bool
buffer_wrapping (const struct snapshot *snapshot,
                 const struct ini_section *section, enum wrapping_kind *kind,
                 struct diag *diag)
{
  const char *format = ini_file_text (section, "format");
  if (!format || strcasecmp (format, "coresight") == 0)
    *kind = WRAPPING_FRAMES;
  else if (strcasecmp (format, "source_data") == 0)
    *kind = WRAPPING_BARE;
  else if (strcasecmp (format, "dstream_coresight") == 0)
    *kind = WRAPPING_DSTREAM;
  else if (strcasecmp (format, "probe") == 0)
    *kind = WRAPPING_OF_PROBE;
  else
    return diag_error_in (
        diag, snapshot->metadata.path,
        "[%s] has the unknown format '%s'; the formats are "
        "coresight, source_data, dstream_coresight and probe",
        section->name, format);
  return true;
}

/* Feed ROUTER the file NAME, one of a buffer's, through *UNWRAPPER.  Make that
   one for KIND if this is the first file.  */
static bool
read_buffer_file (struct snapshot *snapshot, const char *name,
                  enum wrapping_kind kind, struct router *router,
                  struct unwrapper **unwrapper, struct diag *diag)
{
  char *path = ini_file_resolve (&snapshot->metadata, name);
  struct input in = { .fd = -1 };
  struct stat status;
  /* Opening a pipe might never return.  */
  bool ok = stat (path, &status) == 0 && S_ISREG (status.st_mode)
                ? input_init (&in, path, diag)
                : diag_error_in (diag, path,
                                 "the trace buffer is missing, or no file");
  if (ok && !*unwrapper)
    {
      /* A buffer is read out in whole frames; a probe starts anywhere.  */
      struct wrapping wrapping = { .kind = kind };
      bool is_probe = kind == WRAPPING_OF_PROBE;
      if (is_probe || kind == WRAPPING_DSTREAM)
        ok = detect_wrapping (&in, is_probe ? NULL : &kind, &wrapping, diag);
      if (ok)
        *unwrapper = (is_probe ? detect_unwrapper_new : unwrapper_new) (
            wrapping, router_receiver (router));
    }
  ok = ok && buffer_pump (snapshot->capture, &in, *unwrapper, router, diag);
  input_fini (&in);
  free (path);
  return ok;
}

/* Read the buffer that the metadata describes in the section ID.  */
static bool
read_buffer (struct snapshot *snapshot, const char *id, struct diag *diag)
{
  const struct ini_section *section
      = ini_file_section (&snapshot->metadata, id);
  const char *name = ini_file_text (section, "name");
  const char *files = ini_file_text (section, "file");
  enum wrapping_kind kind = WRAPPING_FRAMES;
  if (!files)
    return diag_error_in (diag, snapshot->metadata.path,
                          "the buffer [%s] has no file", id);
  if (!buffer_wrapping (snapshot, section, &kind, diag))
    return false;

  /* Without devices, the streams have to speak for themselves.  */
  struct router *router = router_new (
      snapshot->capture, snapshot->path,
      snapshot->devices.all.n ? NULL : &snapshot->devices.common.view,
      &snapshot->findings);
  struct unwrapper *unwrapper = NULL;
  name = name ? name : id;
  /* A probe's file may turn out to be bare.  */
  bool ok
      = declare_sources (snapshot, router, name, kind == WRAPPING_BARE, diag)
        && (kind != WRAPPING_OF_PROBE
            || declare_sources (snapshot, router, name, true, diag));
  for (char *file; ok && (file = ini_file_next_item (&files)); free (file))
    ok = read_buffer_file (snapshot, file, kind, router, &unwrapper, diag);
  if (unwrapper)
    {
      ok = ok && buffer_finish (unwrapper, router, diag);
      unwrapper->destroy (unwrapper);
    }
  router_free (router);
  return ok;
}

static bool
read_buffers (struct snapshot *snapshot, struct diag *diag)
{
  const char *ids = ini_file_text (
      ini_file_section (&snapshot->metadata, "trace_buffers"), "buffers");
  if (!ids)
    return diag_error_in (diag, snapshot->metadata.path,
                          "no buffers in [trace_buffers]");
  bool ok = true;
  for (char *id; ok && (id = ini_file_next_item (&ids)); free (id))
    ok = read_buffer (snapshot, id, diag);
  return ok;
}

bool
capture_read_snapshot (struct capture *capture, const char *path,
                       struct diag *diag)
{
  const char *former = diag_set_file (diag, path);
  struct snapshot snapshot = { .capture = capture, .path = path };
  buffer_check_options (capture, diag);
  bool ok = read_index (&snapshot, diag) && read_metadata (&snapshot, diag)
            && devices_read (&snapshot.devices, &snapshot.index,
                             capture->images, diag)
            && read_buffers (&snapshot, diag);
  ok = buffer_conclude (capture, ok, &snapshot.findings,
                        "the snapshot has no instruction trace",
                        "save one while an ETM, PTM or ETE is enabled", diag);
  devices_fini (&snapshot.devices);
  ini_file_fini (&snapshot.metadata);
  ini_file_fini (&snapshot.index);
  diag_set_file (diag, former);
  return ok;
}
