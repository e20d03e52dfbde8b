/* Follow the evaluations of decisions through one stream, and count their
   paths.

   Between two terms the code may call a function, which may evaluate the same
   decision; or an exception may come, after which another task may run.  So an
   evaluation belongs to one frame of one thread of control.  Wherever it is in
   doubt which frame goes on, the evaluations are dropped: a path that is not
   counted leaves outcomes undecided, whereas a wrong one would cover them.  */

#include "config.h"

#include "etm2gcda/decode/path-counter.h"

enum
{
  /* These bound the memory.  Beyond them, evaluations are dropped.  */
  MAX_FRAMES = 4096,
  MAX_SUSPENDED = 64
};

/* An evaluation that has begun and not ended.  */
struct evaluation
{
  const struct image *image;
  uint64_t first_addr; /* The decision's first branch has this link address. */
  uint64_t next_addr;  /* The evaluation waits for the branch at this one.  */
  uint64_t branches;   /* This is its path so far, as a profile has it.  */
  size_t n_frames;     /* Its thread had this many RETURN_ADDRS.  */
};

/* A thread of control, or an exception's handler.  All zeros is one that is
   inside no evaluation.  */
struct thread
{
  VEC (struct evaluation) evaluations; /* The innermost is last.  */
  /* The load addresses to which the calls since the outermost evaluation began
     are to return.  */
  VEC (uint64_t) return_addrs;
};

/* A thread that an exception has interrupted, and what it is known by.  */
struct suspended_thread
{
  struct thread thread;
  uint64_t resume_addr;
  const struct address_space *space;
  uint32_t context_id;
};

/* What the address of the next step may mean.  */
enum transfer
{
  TRANSFER_NONE,
  TRANSFER_RETURN, /* It is where a call returns to.  */
  TRANSFER_RESUME  /* It is where a suspended thread goes on.  */
};

/* What is known of the last instruction of a block.  */
struct block_role
{
  bool is_known, is_watched;
  struct watched_branch branch;
};

/* The paths of one image that have ended and are not committed.  */
struct image_paths
{
  const struct image *image;
  struct pair_map paths; /* The keys are those of a profile's PATHS.  */
};

struct path_counter
{
  struct path_watch *watch;
  struct profile *profile;
  VEC (struct block_role) roles; /* The index is the block's number.  */
  VEC (struct image_paths) pending;

  struct thread current;
  uint32_t context_id; /* This is 0 if the trace has none.  */
  enum transfer transfer;
  VEC (struct suspended_thread) suspended; /* The oldest is first.  */
};

static void
thread_fini (struct thread *thread)
{
  VEC_FINI (&thread->evaluations);
  VEC_FINI (&thread->return_addrs);
}

/* Drop the evaluations of every thread.  */
static void
forget_threads (struct path_counter *counter)
{
  thread_fini (&counter->current);
  while (counter->suspended.n)
    thread_fini (&counter->suspended.items[--counter->suspended.n].thread);
}

struct path_counter *
path_counter_new (struct path_watch *watch, struct profile *profile)
{
  struct path_counter *counter = xcalloc (1, sizeof *counter);
  counter->watch = watch;
  counter->profile = profile;
  return counter;
}

void
path_counter_free (struct path_counter *counter)
{
  if (!counter)
    return;
  forget_threads (counter);
  for (size_t i = 0; i < counter->pending.n; i++)
    pair_map_fini (&counter->pending.items[i].paths);
  VEC_FINI (&counter->roles);
  VEC_FINI (&counter->pending);
  VEC_FINI (&counter->suspended);
  free (counter);
}

/* A return has arrived at ADDR.  If the latest call was not to return there,
   as after longjmp or a throw, nothing tells which frames are left.  */
static void
return_to (struct thread *thread, uint64_t addr)
{
  if (thread->return_addrs.n == 0
      || thread->return_addrs.items[--thread->return_addrs.n] != addr)
    thread->evaluations.n = thread->return_addrs.n = 0;
  while (thread->evaluations.n
         && thread->evaluations.items[thread->evaluations.n - 1].n_frames
                > thread->return_addrs.n)
    thread->evaluations.n--;
}

/* Control has come to ADDR of SPACE from an exception.  If just one thread was
   suspended there, go on with it.  If several were, any of them may have gone
   on, so none keeps its evaluations.  */
static void
resume_at (struct path_counter *counter, const struct address_space *space,
           uint64_t addr)
{
  struct suspended_thread *all = counter->suspended.items;
  size_t found = NO_INDEX;
  thread_fini (&counter->current);
  for (size_t i = 0; i < counter->suspended.n; i++)
    if (all[i].resume_addr == addr && all[i].space == space
        && all[i].context_id == counter->context_id)
      {
        if (found != NO_INDEX)
          {
            thread_fini (&all[found].thread);
            thread_fini (&all[i].thread);
          }
        found = i;
      }
  if (found == NO_INDEX)
    return;
  counter->current = all[found].thread;
  memmove (&all[found], &all[found + 1],
           (--counter->suspended.n - found) * sizeof *all);
}

static void
arrive (struct path_counter *counter, const struct address_space *space,
        uint64_t addr)
{
  if (counter->transfer == TRANSFER_RETURN)
    return_to (&counter->current, addr);
  else if (counter->transfer == TRANSFER_RESUME)
    resume_at (counter, space, addr);
  counter->transfer = TRANSFER_NONE;
}

/* Return the branch that ends STEP if it is watched, and otherwise NULL.  */
static const struct watched_branch *
find_watched (struct path_counter *counter, const struct path_step *step)
{
  while (counter->roles.n <= step->block_number)
    VEC_PUSH (&counter->roles, (struct block_role){ 0 });
  struct block_role *role = &counter->roles.items[step->block_number];
  if (!role->is_known)
    role->is_watched = counter->watch->find (
        counter->watch, step->image, step->last_link_addr, &role->branch);
  role->is_known = true;
  return role->is_watched ? &role->branch : NULL;
}

static void
count_path (struct path_counter *counter, const struct evaluation *evaluation)
{
  size_t i = 0;
  while (i < counter->pending.n
         && counter->pending.items[i].image != evaluation->image)
    i++;
  if (i == counter->pending.n)
    VEC_PUSH (&counter->pending,
              (struct image_paths){ .image = evaluation->image });
  ++*pair_map_at (&counter->pending.items[i].paths, evaluation->first_addr,
                  evaluation->branches);
}

/* The watched BRANCH, which ends STEP, has been TAKEN or not.  */
static void
take_branch (struct path_counter *counter, const struct path_step *step,
             const struct watched_branch *branch, bool taken)
{
  struct thread *thread = &counter->current;
  uint64_t addr = step->last_link_addr;
  if (addr == branch->first_addr)
    {
      if (thread->evaluations.n == MAX_FRAMES)
        thread_fini (thread);
      VEC_PUSH (&thread->evaluations,
                (struct evaluation){ step->image, addr, addr, 1,
                                     thread->return_addrs.n });
    }
  if (thread->evaluations.n == 0)
    return;

  /* If the innermost evaluation waits for another branch, the one that has
     come here was dropped, or began before the trace.  */
  struct evaluation *evaluation
      = &thread->evaluations.items[thread->evaluations.n - 1];
  if (evaluation->next_addr != addr || evaluation->image != step->image
      || evaluation->n_frames != thread->return_addrs.n)
    return;
  bool has_room = evaluation->branches <= UINT64_MAX / 2;
  evaluation->branches = evaluation->branches << 1 | taken;
  evaluation->next_addr = branch->next_addrs[taken];
  if (has_room && evaluation->next_addr == PATH_END)
    count_path (counter, evaluation);
  if (!has_room || evaluation->next_addr == PATH_END)
    thread->evaluations.n--;
}

void
path_counter_step (struct path_counter *counter, const struct path_step *step)
{
  struct thread *thread = &counter->current;
  arrive (counter, step->space, step->start);
  if (step->last->kind == INSN_DIRECT && !step->last->is_call
      && step->may_fall_through)
    {
      const struct watched_branch *branch = find_watched (counter, step);
      if (branch)
        take_branch (counter, step, branch, step->last_executed);
    }
  else if (!step->last_executed)
    return;
  else if (step->last_is_eret)
    counter->transfer = TRANSFER_RESUME;
  else if (step->last->is_return)
    counter->transfer = TRANSFER_RETURN;
  else if (step->last->is_call && thread->return_addrs.n == MAX_FRAMES)
    thread_fini (thread);
  else if (step->last->is_call && thread->evaluations.n)
    VEC_PUSH (&thread->return_addrs, step->end);
}

void
path_counter_exception (struct path_counter *counter,
                        const struct address_space *space,
                        const uint64_t *resume_addr, bool may_yield)
{
  if (resume_addr)
    {
      arrive (counter, space, *resume_addr);
      /* All the blocked tasks of an RTOS wait at one address, those too that
         blocked before the trace began.  */
      if (counter->current.return_addrs.n && may_yield)
        thread_fini (&counter->current);
      if (counter->suspended.n == MAX_SUSPENDED)
        {
          struct suspended_thread *all = counter->suspended.items;
          thread_fini (&all->thread);
          memmove (all, all + 1, --counter->suspended.n * sizeof *all);
        }
      VEC_PUSH (&counter->suspended,
                (struct suspended_thread){ counter->current, *resume_addr,
                                           space, counter->context_id });
      counter->current = (struct thread){ 0 };
    }
  thread_fini (&counter->current);
  /* If the handler is not traced, the next step is the thread's again.  */
  counter->transfer = TRANSFER_RESUME;
}

void
path_counter_gap (struct path_counter *counter, bool is_callee)
{
  if (!is_callee)
    forget_threads (counter);
  else if (counter->transfer == TRANSFER_NONE)
    counter->transfer = TRANSFER_RETURN;
}

void
path_counter_resume (struct path_counter *counter)
{
  counter->transfer = TRANSFER_RESUME;
}

void
path_counter_context (struct path_counter *counter, uint32_t context_id)
{
  if (context_id != counter->context_id)
    thread_fini (&counter->current);
  counter->context_id = context_id;
}

void
path_counter_commit (struct path_counter *counter)
{
  for (size_t i = 0; i < counter->pending.n; i++)
    {
      struct image_paths *pending = &counter->pending.items[i];
      if (pending->paths.n)
        pair_map_add (&profile_image (counter->profile, pending->image)->paths,
                      &pending->paths);
      pair_map_fini (&pending->paths);
    }
}

void
path_counter_drop (struct path_counter *counter, const struct image *image)
{
  for (size_t i = 0; i < counter->pending.n; i++)
    if (!image || counter->pending.items[i].image == image)
      pair_map_fini (&counter->pending.items[i].paths);
  forget_threads (counter);
}
