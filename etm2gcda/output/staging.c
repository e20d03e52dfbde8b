/* Output files that appear together and whole, or not at all.  Each is
   written under a temporary name beside its own, and renamed at the end.
   What cannot be renamed over, such as a pipe or a device, is spooled and
   copied at the end.  */

#include "config.h"

#include "etm2gcda/output/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "etm2gcda/output/overwrite.h"
#include "gcov-io/support/paths.h"
#include "gcov-io/support/string-table.h"

struct staged_file
{
  char *path;      /* As the user gave it.  */
  char *target;    /* PATH with its links followed.  */
  char *temporary; /* NULL for a spooled file, and after the rename.  */
  FILE *stream;    /* A spool stays open; others until the next call.  */
  bool is_fifo;
};

struct staging
{
  VEC (struct staged_file) files;
  VEC (char *) folders; /* Those that were made, parents first.  */
  struct string_table targets;
  /* Signals that would end the program wait while there are temporaries.  */
  sigset_t held, former_mask;
};

struct staging *
staging_new (void)
{
  static const int endings[] = { SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ };
  struct staging *staging = xcalloc (1, sizeof *staging);
  sigemptyset (&staging->held);
  for (size_t i = 0; i < ARRAY_SIZE (endings); i++)
    {
      struct sigaction action;
      if (sigaction (endings[i], NULL, &action) == 0
          && action.sa_handler == SIG_DFL)
        sigaddset (&staging->held, endings[i]);
    }
  pthread_sigmask (SIG_SETMASK, NULL, &staging->former_mask);
  return staging;
}

static void
hold_signals (struct staging *staging)
{
  pthread_sigmask (SIG_BLOCK, &staging->held, NULL);
}

static bool
is_interrupted (const struct staging *staging)
{
  sigset_t pending;
  sigpending (&pending);
  sigandset (&pending, &pending, &staging->held);
  return !sigisemptyset (&pending);
}

void
staging_free (struct staging *staging)
{
  if (!staging)
    return;
  for (size_t i = 0; i < staging->files.n; i++)
    {
      struct staged_file *file = &staging->files.items[i];
      if (file->stream)
        fclose (file->stream);
      if (file->temporary)
        unlink (file->temporary);
      free (file->temporary);
      free (file->target);
      free (file->path);
    }
  for (size_t i = staging->folders.n; i-- > 0;)
    {
      rmdir (staging->folders.items[i]);
      free (staging->folders.items[i]);
    }
  VEC_FINI (&staging->files);
  VEC_FINI (&staging->folders);
  string_table_fini (&staging->targets);
  sigset_t former_mask = staging->former_mask;
  free (staging);
  pthread_sigmask (SIG_SETMASK, &former_mask, NULL);
}

static bool
cannot_write (const char *path, struct diag *diag)
{
  return diag_error_in (diag, strcmp (path, "-") ? path : "standard output",
                        "cannot write: %s", strerror (errno ? errno : EIO));
}

/* Check the latest file's stream, and close it unless it is a spool.  */
static bool
close_latest (struct staging *staging, struct diag *diag)
{
  if (is_interrupted (staging))
    return diag_error_in (diag, NULL, "interrupted; no output was changed");
  if (staging->files.n == 0)
    return true;
  struct staged_file *file = &staging->files.items[staging->files.n - 1];
  if (!file->stream)
    return true;
  bool ok = fflush (file->stream) == 0 && !ferror (file->stream);
  if (ok && file->temporary)
    {
      ok = fclose (file->stream) == 0;
      file->stream = NULL;
    }
  return ok || cannot_write (file->path, diag);
}

/* Open a temporary beside FILE's target.  It keeps the permissions of
   EXISTING, if that is not NULL.  */
static void
open_temporary (struct staged_file *file, const struct stat *existing,
                size_t number)
{
  int folder_length = (int)(paths_base_name (file->target) - file->target);
  for (unsigned attempt = 0; !file->stream; attempt++)
    {
      char *name = xasprintf ("%.*s.etm2gcda-%ld-%zu-%u.tmp", folder_length,
                              file->target, (long)getpid (), number, attempt);
      file->stream = fopen (name, "wxe");
      if (file->stream)
        file->temporary = name;
      else
        free (name);
      if (!file->stream && errno != EEXIST)
        return;
    }
  if (existing)
    fchmod (fileno (file->stream), existing->st_mode & ACCESSPERMS);
}

bool
staging_is_descriptor (const char *path)
{
  return strcmp (path, "-") == 0 || strncmp (path, "/dev/std", 8) == 0
         || strncmp (path, "/dev/fd/", 8) == 0;
}

char *
staging_find_target (const char *path, bool follow)
{
  char *target = follow ? realpath (path, NULL) : NULL;
  if (target)
    return target;
  char *folder = paths_folder (path), *real_folder = realpath (folder, NULL);
  target = real_folder ? paths_join (real_folder, paths_base_name (path))
                       : xstrdup (path);
  free (real_folder);
  free (folder);
  return target;
}

/* Like staging_open.  Unless PATH IS_GIVEN by the user, a link, a pipe or a
   device there is replaced rather than written through.  */
static FILE *
open_staged (struct staging *staging, const char *path, bool is_given,
             struct diag *diag)
{
  if (!close_latest (staging, diag)
      || (is_given && !staging_is_descriptor (path)
          && !overwrite_check (path, diag)))
    return NULL;
  hold_signals (staging);

  struct stat status;
  bool exists = is_given ? stat (path, &status) == 0
                         : lstat (path, &status) == 0
                               && (S_ISREG (status.st_mode)
                                   || S_ISDIR (status.st_mode));
  bool spooled = (is_given && staging_is_descriptor (path))
                 || (exists && !S_ISREG (status.st_mode));
  VEC_PUSH (&staging->files,
            (struct staged_file){
                .path = xstrdup (path),
                .target = spooled ? xstrdup (path)
                                  : staging_find_target (path, is_given),
                .is_fifo = exists && S_ISFIFO (status.st_mode) });
  struct staged_file *file = &staging->files.items[staging->files.n - 1];

  size_t n_targets = staging->targets.strings.n;
  if (!spooled
      && string_table_add (&staging->targets, file->target) < n_targets)
    {
      diag_error_in (diag, path, "two outputs have this name; change one");
      return NULL;
    }
  if (exists && S_ISDIR (status.st_mode))
    errno = EISDIR;
  else if (spooled)
    file->stream = tmpfile ();
  else
    open_temporary (file, exists ? &status : NULL, staging->files.n);
  if (!file->stream)
    cannot_write (path, diag);
  return file->stream;
}

FILE *
staging_open (struct staging *staging, const char *path, struct diag *diag)
{
  return open_staged (staging, path, true, diag);
}

size_t
staging_count (const struct staging *staging)
{
  return staging->files.n;
}

const char *
staging_path (const struct staging *staging, size_t index)
{
  return staging->files.items[index].path;
}

static bool
write_staged (struct staging *staging, const char *path, bool is_given,
              const void *data, size_t size, struct diag *diag)
{
  FILE *stream = open_staged (staging, path, is_given, diag);
  if (stream && size && fwrite (data, 1, size, stream) != size)
    return cannot_write (path, diag);
  return stream && close_latest (staging, diag);
}

bool
staging_write (struct staging *staging, const char *path, const void *data,
               size_t size, struct diag *diag)
{
  return write_staged (staging, path, true, data, size, diag);
}

bool
staging_write_within (struct staging *staging, const char *path,
                      const void *data, size_t size, struct diag *diag)
{
  return write_staged (staging, path, false, data, size, diag);
}

bool
staging_make_folder (struct staging *staging, const char *path,
                     struct diag *diag)
{
  struct stat status;
  hold_signals (staging);
  for (const char *end = path; *end;)
    {
      end = strchrnul (end + 1, '/');
      char *folder = xstrndup (path, end - path);
      if (mkdir (folder, ACCESSPERMS) == 0)
        {
          VEC_PUSH (&staging->folders, folder);
          continue;
        }
      int cause = errno == EEXIST ? ENOTDIR : errno;
      bool ok = stat (folder, &status) == 0 && S_ISDIR (status.st_mode);
      if (!ok)
        diag_error_in (diag, folder, "cannot make this folder: %s",
                       strerror (cause));
      free (folder);
      if (!ok)
        return false;
    }
  return true;
}

/* Wait until FD takes data, or for a moment if it is -1.  Return false if a
   held signal comes first.  */
static bool
await_reader (const struct staging *staging, int fd)
{
  enum
  {
    PATIENCE_MS = 50
  };
  struct pollfd watch = { .fd = fd, .events = POLLOUT };
  while (!is_interrupted (staging))
    if (poll (&watch, 1, PATIENCE_MS) != 0 || fd < 0)
      return true;
  errno = EINTR;
  return false;
}

/* Copy FILE's spool to its place.  */
static bool
unspool (struct staging *staging, struct staged_file *file, struct diag *diag)
{
  int fd;
  do
    fd = strcmp (file->path, "-") == 0
             ? dup (STDOUT_FILENO)
             : open (file->path, O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC);
  while (fd < 0 && errno == ENXIO && file->is_fifo
         && await_reader (staging, -1));

  /* A pipe that is ready takes this much without blocking.  */
  char buffer[PIPE_BUF];
  bool ok = fd >= 0 && fseek (file->stream, 0, SEEK_SET) == 0;
  for (size_t size;
       ok && (size = fread (buffer, 1, sizeof buffer, file->stream));)
    for (size_t done = 0; ok && done < size;)
      {
        ssize_t count = await_reader (staging, fd)
                            ? write (fd, buffer + done, size - done)
                            : -1;
        ok = count >= 0 || errno == EAGAIN;
        done += count > 0 ? (size_t)count : 0;
      }
  ok = (ok && !ferror (file->stream)) || cannot_write (file->path, diag);
  if (fd >= 0)
    close (fd);
  return ok;
}

bool
staging_commit (struct staging *staging, struct diag *diag)
{
  /* Pipes and devices can still fail, so they go before any rename.  */
  if (!close_latest (staging, diag))
    return false;
  for (size_t i = 0; i < staging->files.n; i++)
    if (!staging->files.items[i].temporary
        && !unspool (staging, &staging->files.items[i], diag))
      return false;
  if (!close_latest (staging, diag))
    return false;

  for (size_t i = 0; i < staging->files.n; i++)
    {
      struct staged_file *file = &staging->files.items[i];
      if (file->temporary && rename (file->temporary, file->target) != 0)
        return cannot_write (file->path, diag);
      free (file->temporary);
      file->temporary = NULL;
    }
  while (staging->folders.n)
    free (staging->folders.items[--staging->folders.n]);
  return true;
}
