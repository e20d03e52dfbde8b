/* A whole file in memory.  */

#include "config.h"

#include "gcov-io/support/whole-file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gcov-io/support/decompress.h"

enum
{
  PIPE_LIMIT = 1 << 30,
  MAX_DECOMPRESSED_SIZE = 1 << 30,
  READ_SIZE = 1 << 16,
  /* A copy is safe from whatever rewrites the file, and one of this size costs
     little more than a mapping.  */
  COPY_LIMIT = 256 << 10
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

bool
whole_file_check_status (const struct stat *before, const struct stat *now,
                         const char *path, struct diag *diag)
{
  return (now->st_size == before->st_size
          && now->st_mtim.tv_sec == before->st_mtim.tv_sec
          && now->st_mtim.tv_nsec == before->st_mtim.tv_nsec)
         || diag_error_in (diag, path,
                           "the file changed during the run; give a copy "
                           "that no build overwrites");
}

bool
whole_file_read_at (int fd, const struct stat *status, uint8_t *buffer,
                    uint64_t offset, uint64_t size, const char *path,
                    struct diag *diag)
{
  ssize_t got = 1;
  for (uint64_t done = 0; done < size && got > 0; done += got)
    got = TEMP_FAILURE_RETRY (
        pread (fd, buffer + done, size - done, (off_t)(offset + done)));
  struct stat now;
  if (got < 0 || fstat (fd, &now) != 0)
    return diag_error_in (diag, path, "%s", strerror (errno));
  if (got == 0)
    now.st_size = -1;
  return whole_file_check_status (status, &now, path, diag);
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

  if (status.st_size <= COPY_LIMIT)
    {
      uint8_t *copy = xmalloc (status.st_size);
      *file = (struct whole_file){ copy, status.st_size, false };
      if (whole_file_read_at (fd, &status, copy, 0, file->size, path, diag))
        return true;
      whole_file_fini (file);
      return false;
    }

  /* The mapping is writable and private, because libelf converts some data in
     place.  */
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

bool
whole_file_decompress (struct whole_file *file, const char *path,
                       struct diag *diag)
{
  if (compression_of (file->data, file->size) == COMPRESSION_NONE)
    return true;
  size_t size;
  const char *subject = diag_set_file (diag, path);
  uint8_t *plain = decompress_all (file->data, file->size,
                                   MAX_DECOMPRESSED_SIZE, &size, diag);
  diag_set_file (diag, subject);
  whole_file_fini (file);
  if (plain)
    *file = (struct whole_file){ plain, size, false };
  return plain != NULL;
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
