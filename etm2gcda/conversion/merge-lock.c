/* The lock of a trace profile.  The profile itself is replaced by a rename,
   which would leave a lock on it behind, so the lock is on a hidden file
   beside it.  That file exists only while it is held.  */

#include "config.h"

#include "etm2gcda/conversion/merge-lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gcov-io/support/paths.h"

struct merge_lock
{
  char *path;
  int fd;
};

/* Return whether FD is still the file called PATH.  */
static bool
is_named (int fd, const char *path)
{
  struct stat opened, named;
  return fstat (fd, &opened) == 0 && lstat (path, &named) == 0
         && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* Return a descriptor that holds the lock on PATH, or -1.  */
static int
lock_file (const char *path)
{
  for (;;)
    {
      int fd = open (path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC,
                     DEFFILEMODE);
      /* Another user's lock file may be read-only to us.  */
      if (fd < 0 && errno == EACCES)
        fd = open (path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
      if (fd < 0)
        return -1;
      bool is_locked = TEMP_FAILURE_RETRY (flock (fd, LOCK_EX)) == 0;
      /* The holder that we waited for has removed the file.  */
      if (is_locked && is_named (fd, path))
        return fd;
      int cause = errno;
      close (fd);
      errno = cause;
      if (!is_locked)
        return -1;
    }
}

struct merge_lock *
merge_lock_take (const char *path, struct diag *diag)
{
  char *real = realpath (path, NULL);
  const char *file = real ? real : path, *base = paths_base_name (file);
  char *name = xasprintf ("%.*s.%s.lock", (int)(base - file), file, base);
  free (real);
  int fd = lock_file (name);
  if (fd < 0)
    {
      diag_error_in (diag, name,
                     "cannot lock the profile for the merge: %s; write the "
                     "sum under another name",
                     strerror (errno));
      free (name);
      return NULL;
    }
  struct merge_lock *lock = xmalloc (sizeof *lock);
  *lock = (struct merge_lock){ name, fd };
  return lock;
}

void
merge_lock_release (struct merge_lock *lock)
{
  if (!lock)
    return;
  unlink (lock->path);
  close (lock->fd);
  free (lock->path);
  free (lock);
}
