/* The kernel's records of tasks and their mappings.  */

#include "config.h"

#include "testsuite/perfgen/perfgen.h"

#include <stdlib.h>
#include <string.h>

enum
{
  MISC_EXEC_OR_OUT = 1 << 13,
  MISC_MMAP_BUILD_ID = 1 << 14,
  MISC_BUILD_ID_SIZE = 1 << 15,
  BUILD_ID_SIZE = 20
};

bool
has_times (const struct gen *gen)
{
  return !gen->set.timeless;
}

bool
has_cpus (const struct gen *gen)
{
  return !gen->set.per_thread || gen->set.hw_ids;
}

struct ring *
record_ring (struct gen *gen)
{
  return &gen->rings[gen->set.per_thread ? 0 : gen->cpu];
}

struct ring *
aux_ring (struct gen *gen)
{
  return &gen->rings[gen->set.per_thread ? 0 : gen->buffer];
}

void
put_origin (struct gen *gen, struct bytes *to, bool with_cpu)
{
  gen->time += 25 * (uint64_t)GEN_TICK;
  put_pair (gen, to, gen->pid, gen->tid);
  if (has_times (gen))
    PUT_WORDS (gen, to, gen->time);
  if (with_cpu && has_cpus (gen))
    put_pair (gen, to, gen->cpu, 0);
}

void
record_emit (struct gen *gen, uint32_t type, uint16_t misc, struct bytes *body)
{
  bool is_of_trace = type == 11 || type == 12 || type == 21;
  put_origin (gen, body, is_of_trace || !gen->set.command);
  PUT_WORDS (gen, body,
             (is_of_trace ? GEN_MAIN_ID : GEN_DUMMY_ID)
                 + (gen->set.command ? gen->cpu : 0));
  put_record (gen, &record_ring (gen)->records, type, misc, body);
}

void
record_comm (struct gen *gen, const char *name, bool is_exec)
{
  struct bytes body = { 0 };
  char cut[16];
  snprintf (cut, sizeof cut, "%s", name);
  put_pair (gen, &body, gen->pid, gen->tid);
  put_text (&body, cut);
  record_emit (gen, 3, is_exec ? MISC_EXEC_OR_OUT : 0, &body);
}

static void
record_task (struct gen *gen, uint32_t type, uint32_t pid, uint32_t tid)
{
  struct bytes body = { 0 };
  put_pair (gen, &body, pid, gen->pid);
  put_pair (gen, &body, tid, gen->tid);
  PUT_WORDS (gen, &body, gen->time);
  record_emit (gen, type, 0, &body);
}

void
record_fork (struct gen *gen, uint32_t pid, uint32_t tid)
{
  record_task (gen, 7, pid, tid);
}

void
record_exit (struct gen *gen)
{
  record_task (gen, 4, gen->pid, gen->tid);
}

void
record_switch (struct gen *gen, uint32_t pid, uint32_t tid)
{
  struct bytes body = { 0 };
  /* A command's switch records do not name the other thread.  */
  uint32_t type = gen->set.command ? 14 : 15;
  if (!gen->set.command)
    put_pair (gen, &body, pid, tid);
  record_emit (gen, type, MISC_EXEC_OR_OUT, &body);
  if (!gen->set.command)
    put_pair (gen, &body, gen->pid, gen->tid);
  gen->pid = pid;
  gen->tid = tid;
  record_emit (gen, type, 0, &body);
}

void
put_hex (struct bytes *to, const char *text)
{
  for (; text[0] && text[1]; text += 2)
    {
      uint8_t byte = strtoul ((char[]){ text[0], text[1], 0 }, NULL, 16);
      put_bytes (to, &byte, 1);
    }
}

/* Append the build ID TEXT in a field of its full size.  */
static void
put_build_id (struct bytes *to, const char *text)
{
  if (strlen (text) / 2 > BUILD_ID_SIZE)
    emu_die ("build ID %s is too long", text);
  put_hex (to, text);
  put_bytes (to, NULL, BUILD_ID_SIZE - strlen (text) / 2);
}

static void
list_build_id (struct gen *gen, uint16_t mode, const char *path,
               const char *text)
{
  struct bytes body = { 0 };
  put_number (gen, &body, 4, UINT32_MAX);
  put_build_id (&body, text);
  put_bytes (&body, (uint8_t[4]){ strlen (text) / 2 }, 4);
  put_text (&body, strstr (path, "[kernel") ? "[kernel.kallsyms]" : path);
  put_bytes (&body, NULL, -body.size % 8);
  put_record (gen, &gen->build_ids, 67, mode | MISC_BUILD_ID_SIZE, &body);
}

void
record_mmap (struct gen *gen, bool is_kernel, uint64_t start, uint64_t end,
             uint64_t offset, const char *path, const char *build_id)
{
  struct bytes body = { 0 };
  uint16_t misc = is_kernel ? GEN_MODE_KERNEL : GEN_MODE_USER;
  bool has_id = strcmp (build_id, "-") != 0;
  bool has_own_id = has_id && gen->set.mmap_ids && !is_kernel;
  if (has_id && !has_own_id)
    list_build_id (gen, misc, path, build_id);
  if (!is_kernel)
    {
      offset -= start % gen->set.page;
      start -= start % gen->set.page;
      end += -end % gen->set.page;
    }

  put_pair (gen, &body, is_kernel ? UINT32_MAX : gen->pid,
            is_kernel ? 0 : gen->tid);
  PUT_WORDS (gen, &body, start, end - start, offset);
  if (has_own_id)
    {
      put_bytes (&body, (uint8_t[4]){ strlen (build_id) / 2 }, 4);
      put_build_id (&body, build_id);
    }
  else if (!is_kernel)
    PUT_WORDS (gen, &body, 0, gen->inode, 0);
  /* Readable, executable and private.  */
  if (!is_kernel)
    put_pair (gen, &body, 5, 2);
  put_text (&body, path);
  record_emit (gen, is_kernel ? 1 : 10, misc | has_own_id * MISC_MMAP_BUILD_ID,
               &body);
}
