/* libdwarf's handles, in its release 20210528 or 0.x to 2.x.

   We hand libdwarf its sections through the object access interface, so it
   never meets compression or relocations.  It finds an entry's unit by
   walking a list, and keeps every unit's abbreviations for good.  So each of
   its handles sees only a window of .debug_info, a few units long, and is
   closed when too many are open.  */

#include "config.h"

#include "etm2gcda/source/dwarf-handles.h"

#include <elf.h>

#include "etm2gcda/source/libdwarf-request.h"

enum
{
  /* These trade time for memory on programs of thousands of units.  Neither
     changes a result.  */
  WINDOW_UNITS = 32,
  MAX_OPEN_WINDOWS = 16,
  /* libdwarf sees the sections before this one.  */
  N_SHOWN_SECTIONS = DEBUG_RANGES
};

/* The object access interface.  Section 0 is ELF's null section.  */

static struct section_bytes
shown_bytes (const struct window *window, section_number number)
{
  struct section_bytes bytes = { 0 };
  if (number > 0)
    bytes = window->reader->sections->of[number - 1];
  if (number == DEBUG_INFO + 1)
    bytes = (struct section_bytes){ bytes.data + window->start,
                                    window->end - window->start };
  return bytes;
}

static int
get_section_info (void *data, section_number number, access_section *section,
                  int *error)
{
  const struct window *window = data;
  size_t size = shown_bytes (window, number).size;
  const char *name = size ? debug_section_name (
                         number - 1, window->reader->sections->is_split)
                          : "";
  unsigned type = size ? SHT_PROGBITS : SHT_NULL;
  (void)error;
#ifdef DW_LIBDWARF_VERSION_MAJOR
  *section
      = (access_section){ .as_name = name, .as_type = type, .as_size = size };
#else
  *section = (access_section){ .name = name, .type = type, .size = size };
#endif
  return DW_DLV_OK;
}

static int
load_section (void *data, section_number number, Dwarf_Small **bytes,
              int *error)
{
  (void)error;
  *bytes = (Dwarf_Small *)shown_bytes (data, number).data;
  return *bytes ? DW_DLV_OK : DW_DLV_NO_ENTRY;
}

static byte_order
get_byte_order (void *data)
{
  const struct window *window = data;
#ifdef DW_LIBDWARF_VERSION_MAJOR
  return window->reader->sections->big_endian ? DW_END_big : DW_END_little;
#else
  return window->reader->sections->big_endian ? DW_OBJECT_MSB : DW_OBJECT_LSB;
#endif
}

static Dwarf_Small
get_word_size (void *data)
{
  const struct window *window = data;
  return window->reader->sections->is_64_bit ? 8 : 4;
}

static Dwarf_Unsigned
get_section_count (void *data)
{
  (void)data;
  return N_SHOWN_SECTIONS + 1;
}

#ifdef DW_LIBDWARF_VERSION_MAJOR
/* libdwarf refuses sizes and offsets that are not below this.  */
static Dwarf_Unsigned
get_file_size (void *data)
{
  const struct window *window = data;
  Dwarf_Unsigned size = sizeof (Elf64_Shdr) * get_section_count (data);
  for (int i = 0; i < N_DEBUG_SECTIONS; i++)
    size += window->reader->sections->of[i].size;
  return size;
}

static const Dwarf_Obj_Access_Methods_a access_methods = {
  .om_get_section_info = get_section_info,
  .om_get_byte_order = get_byte_order,
  .om_get_length_size = get_word_size,
  .om_get_pointer_size = get_word_size,
  .om_get_filesize = get_file_size,
  .om_get_section_count = get_section_count,
  .om_load_section = load_section,
};
#else
static const Dwarf_Obj_Access_Methods access_methods = {
  .get_section_info = get_section_info,
  .get_byte_order = get_byte_order,
  .get_length_size = get_word_size,
  .get_pointer_size = get_word_size,
  .get_section_count = get_section_count,
  .load_section = load_section,
};
#endif

struct dwarf_reader *
dwarf_reader_new (const struct debug_sections *sections,
                  const unit_headers *headers,
                  const struct debug_sections *supplement)
{
  struct dwarf_reader *reader = xmalloc (sizeof *reader);
  size_t n_windows = (headers->n + WINDOW_UNITS - 1) / WINDOW_UNITS;
  struct window *windows = xcalloc (n_windows, sizeof *windows);
  *reader = (struct dwarf_reader){ sections, supplement, headers,
                                   windows,  n_windows,  0 };
  for (size_t i = 0; i < n_windows; i++)
    {
      size_t last = MIN ((i + 1) * WINDOW_UNITS, headers->n) - 1;
      windows[i] = (struct window){ reader,
                                    headers->items[i * WINDOW_UNITS].start,
                                    headers->items[last].end,
                                    { &windows[i], &access_methods },
                                    NULL };
    }
  return reader;
}

void
dwarf_reader_trim (struct dwarf_reader *reader, bool wholly)
{
  if (!wholly && reader->n_open <= MAX_OPEN_WINDOWS)
    return;
  for (size_t i = 0; i < reader->n_windows; i++)
    if (reader->windows[i].handle)
      {
#ifdef DW_LIBDWARF_VERSION_MAJOR
        dwarf_object_finish (reader->windows[i].handle);
#else
        Dwarf_Error error;
        dwarf_object_finish (reader->windows[i].handle, &error);
#endif
        reader->windows[i].handle = NULL;
      }
  reader->n_open = 0;
}

void
dwarf_reader_free (struct dwarf_reader *reader)
{
  if (!reader)
    return;
  dwarf_reader_trim (reader, true);
  free (reader->windows);
  free (reader);
}

bool
request_fail (const struct request *request, const char *problem)
{
  return debug_section_fail (request->window->reader->sections, DEBUG_INFO,
                             request->offset, problem, request->diag);
}

bool
request_ok (struct request *request, int status)
{
  if (status == DW_DLV_OK)
    return true;
  if (status == DW_DLV_NO_ENTRY || !request->error)
    return request_fail (request,
                         "something that the entry refers to is missing");
  request_fail (request, dwarf_errmsg (request->error));
  dwarf_dealloc_error (request->window->handle, request->error);
  request->error = NULL;
  return false;
}

bool
request_begin (struct request *request, struct dwarf_reader *reader,
               size_t unit, uint64_t offset, Dwarf_Die *entry,
               struct diag *diag)
{
  struct window *window = &reader->windows[unit / WINDOW_UNITS];
  *request = (struct request){ .window = window,
                               .header = &reader->headers->items[unit],
                               .offset = offset,
                               .diag = diag };
  if (!window->handle)
    {
      /* We free all that we are given.  Tracking it would double the time. */
      dwarf_set_de_alloc_flag (0);
      Dwarf_Debug handle;
      if (!request_ok (request,
                       dwarf_object_init_b (&window->access, NULL, NULL,
                                            DW_GROUPNUMBER_ANY, &handle,
                                            &request->error)))
        return false;
      window->handle = handle;
      reader->n_open++;
    }
  return request_ok (request,
                     dwarf_offdie_b (window->handle, offset - window->start,
                                     true, entry, &request->error));
}
