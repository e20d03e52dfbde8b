/* Follow the evaluations of decisions through one stream, and count their
   paths.

   Between two terms the code may call a function, which may evaluate the same
   decision; or an exception may come, after which another task may run.  So an
   evaluation belongs to one frame of one thread of control.  Wherever it is in
   doubt which frame goes on, the evaluations are dropped: a path that is not
   counted leaves outcomes undecided, whereas a wrong one would cover them.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/path-counter.h"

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

/* What the address of the next range may mean.  */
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

/* The paths of one image that have ended in the current segment.  */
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

/* Return the branch that ends BLOCK if it is watched, and otherwise NULL.  */
static const struct watched_branch *
find_watched (struct path_counter *counter, const struct cached_block *block)
{
  while (counter->roles.n <= block->number)
    VEC_PUSH (&counter->roles, (struct block_role){ 0 });
  struct block_role *role = &counter->roles.items[block->number];
  if (!role->is_known)
    role->is_watched
        = counter->watch->find (counter->watch, block->image,
                                cached_block_last_addr (block), &role->branch);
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

/* The watched BRANCH, which ends BLOCK, has been TAKEN or not.  */
static void
take_branch (struct path_counter *counter, const struct cached_block *block,
             const struct watched_branch *branch, bool taken)
{
  struct thread *thread = &counter->current;
  uint64_t addr = cached_block_last_addr (block);
  if (addr == branch->first_addr)
    {
      if (thread->evaluations.n == MAX_FRAMES)
        thread_fini (thread);
      VEC_PUSH (&thread->evaluations,
                (struct evaluation){ block->image, addr, addr, 1,
                                     thread->return_addrs.n });
    }
  if (thread->evaluations.n == 0)
    return;

  /* If the innermost evaluation waits for another branch, the one that has
     come here was dropped, or began before the trace.  */
  struct evaluation *evaluation
      = &thread->evaluations.items[thread->evaluations.n - 1];
  if (evaluation->next_addr != addr || evaluation->image != block->image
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
path_counter_range (struct path_counter *counter, const struct element *range,
                    const struct cached_block *last)
{
  struct thread *thread = &counter->current;
  arrive (counter, range->space, range->start);
  if (last->last.kind == INSN_DIRECT && !last->last.is_call
      && last->may_fall_through)
    {
      const struct watched_branch *branch = find_watched (counter, last);
      if (branch)
        take_branch (counter, last, branch, range->last_executed);
    }
  else if (!range->last_executed)
    return;
  else if (range->last_is_eret)
    counter->transfer = TRANSFER_RESUME;
  else if (last->last.is_return)
    counter->transfer = TRANSFER_RETURN;
  else if (last->last.is_call && thread->return_addrs.n == MAX_FRAMES)
    thread_fini (thread);
  else if (last->last.is_call && thread->evaluations.n)
    VEC_PUSH (&thread->return_addrs, last->end);
}

void
path_counter_exception (struct path_counter *counter,
                        const struct element *exception,
                        const uint64_t *resume_addr)
{
  if (resume_addr)
    {
      arrive (counter, exception->space, *resume_addr);
      /* All the blocked tasks of an RTOS wait at one address, those too that
         blocked before the trace began.  */
      if (counter->current.return_addrs.n
          && (strcmp (exception->name, "pendsv") == 0
              || strcmp (exception->name, "svc") == 0))
        thread_fini (&counter->current);
      if (counter->suspended.n == MAX_SUSPENDED)
        {
          struct suspended_thread *all = counter->suspended.items;
          thread_fini (&all->thread);
          memmove (all, all + 1, --counter->suspended.n * sizeof *all);
        }
      VEC_PUSH (&counter->suspended,
                (struct suspended_thread){ counter->current, *resume_addr,
                                           exception->space,
                                           counter->context_id });
      counter->current = (struct thread){ 0 };
    }
  thread_fini (&counter->current);
  /* If the handler is not traced, the next range is the thread's again.  */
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
path_counter_element (struct path_counter *counter,
                      const struct element *element)
{
  switch (element->type)
    {
    case ELEMENT_CONTEXT:
      if (element->context.has_context_id
          && element->context.context_id != counter->context_id)
        {
          counter->context_id = element->context.context_id;
          thread_fini (&counter->current);
        }
      break;
    case ELEMENT_EXCEPTION_RETURN:
    case ELEMENT_TRACE_ON:
      counter->transfer = TRANSFER_RESUME;
      break;
    case ELEMENT_TRANSACTION:
    case ELEMENT_NO_SYNC:
    case ELEMENT_END:
    case ELEMENT_RANGE_NO_PATH:
    case EVENT_OVERFLOW:
    case EVENT_SOURCE:
    case EVENT_Q:
      forget_threads (counter);
      break;
    default:
      break;
    }
}

void
path_counter_end_segment (struct path_counter *counter,
                          const struct open_segment *segment)
{
  for (; counter->pending.n; counter->pending.n--)
    {
      struct image_paths *pending
          = &counter->pending.items[counter->pending.n - 1];
      if (segment->has_begun && !segment_retracts (segment, pending->image))
        pair_map_add (&profile_image (counter->profile, pending->image)->paths,
                      &pending->paths);
      pair_map_fini (&pending->paths);
    }
  if (segment->is_retracted_whole || segment->n_blamed)
    forget_threads (counter);
}
