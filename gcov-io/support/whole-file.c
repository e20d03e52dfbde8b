/* A whole file in memory.  */

#include "config.h"

#include "gcov-io/support/whole-file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum
{
  PIPE_LIMIT = 1 << 30,
  READ_SIZE = 1 << 16
};

static bool
read_to_end (struct whole_file *file, int fd, const char *path,
             struct diag *diag)
{
  VEC (uint8_t) bytes = { 0 };
  ssize_t got;
  do
    {
      VEC_RESERVE (&bytes, bytes.n + READ_SIZE);
      got = TEMP_FAILURE_RETRY (read (fd, bytes.items + bytes.n, READ_SIZE));
      bytes.n += got > 0 ? (size_t)got : 0;
    }
  while (got > 0 && bytes.n <= PIPE_LIMIT);

  if (got == 0)
    {
      *file = (struct whole_file){ bytes.items, bytes.n, false };
      return true;
    }
  diag_error_in (diag, path, "%s",
                 got < 0 ? strerror (errno)
                         : "more than 1 GiB in a pipe; save it to a file");
  VEC_FINI (&bytes);
  return false;
}

static bool
load (struct whole_file *file, int fd, const char *path, bool only_regular,
      struct diag *diag)
{
  struct stat status;
  *file = (struct whole_file){ 0 };
  if (fd < 0 || fstat (fd, &status) != 0)
    return diag_error_in (diag, path, "%s", strerror (errno));
  if (!S_ISREG (status.st_mode) && only_regular)
    return diag_error_in (diag, path, "not a regular file");
  if (!S_ISREG (status.st_mode) || status.st_size == 0)
    return read_to_end (file, fd, path, diag);

  /* Writable and private, because libelf converts some data in place.  */
  void *data = mmap (NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_NORESERVE, fd, 0);
  if (data == MAP_FAILED)
    return diag_error_in (diag, path, "%s", strerror (errno));
  *file = (struct whole_file){ data, (size_t)status.st_size, true };
  return true;
}

static bool
load_and_close (struct whole_file *file, int fd, const char *path,
                bool only_regular, struct diag *diag)
{
  bool ok = load (file, fd, path, only_regular, diag);
  if (fd >= 0)
    close (fd);
  return ok;
}

bool
whole_file_map (struct whole_file *file, const char *path, struct diag *diag)
{
  return load_and_close (file, open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK),
                         path, true, diag);
}

bool
whole_file_read (struct whole_file *file, const char *path, struct diag *diag)
{
  if (strcmp (path, "-") == 0)
    return load (file, STDIN_FILENO, path, false, diag);
  return load_and_close (file, open (path, O_RDONLY | O_CLOEXEC), path, false,
                         diag);
}

void
whole_file_fini (struct whole_file *file)
{
  if (file->mapped)
    munmap ((void *)file->data, file->size);
  else
    free ((void *)file->data);
  *file = (struct whole_file){ 0 };
}
