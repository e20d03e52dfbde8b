/* Follow one segment of a stream through the code.  */

#include "config.h"

#include "etm2gcda/decode/fast/walk.h"

#include <string.h>

#include "etm2gcda/decode/fast/legs.h"

/* One call of walk_segment.  */
struct walk
{
  struct walk_state *state;
  const struct walk_setting *setting;
  struct tables *tables;
  const uint8_t *data_end;
  const uint8_t *after_return; /* The end of the last Exception Return.  */
  uint64_t delta;
  uint32_t node;        /* Where the walk is, from WALK_BODY on.  */
  uint64_t valid_until; /* The timestamp at which its place may change.  */
  struct walk_result result;
};

static const struct node *
here (const struct walk *walk)
{
  return &walk->tables->graph.nodes.items[walk->node];
}

static void
move_to (struct walk *walk, uint32_t node)
{
  walk->node = tables_make_room (walk->tables, node);
}

static void
move_nowhere (struct walk *walk)
{
  move_to (walk, graph_nowhere (&walk->tables->graph, here (walk)->place));
}

static bool
stop (struct walk *walk)
{
  walk->state->phase = WALK_STOPPED;
  return false;
}

static bool
contradict (struct walk *walk, const char *cause)
{
  walk->result.contradiction = cause;
  return stop (walk);
}

/* Return the place of the current context.  */
static struct place
choose_place (struct walk *walk)
{
  struct walk_state *state = walk->state;
  const struct walk_setting *setting = walk->setting;
  struct place place
      = { NULL, state->is_64_bit, setting->dialect.wait_has_atom,
          setting->dialect.return_stack, setting->dialect.is_trusted };
  walk->valid_until = UINT64_MAX;
  if (state->has_context)
    place.space = memory_view_select (setting->view, &state->context,
                                      state->timestamp, &walk->valid_until);

  unsigned used = INHERIT_MODE;
  if (setting->view->select)
    used |= INHERIT_CONTEXT_ID | INHERIT_VMID | INHERIT_TIMESTAMP;
  state->relied |= used & ~state->stated;
  if (!(state->stated & INHERIT_TIMESTAMP))
    state->relied_until = MIN (state->relied_until, walk->valid_until);
  return place;
}

/* Stay at the same address, but in the place of the current context.  */
static void
change_place (struct walk *walk)
{
  if (walk->state->phase < WALK_BODY)
    return;
  struct spot spot = graph_spot (&walk->tables->graph, walk->node);
  spot.place = choose_place (walk);
  move_to (walk, graph_find (&walk->tables->graph, spot));
}

static void
take_context (struct walk *walk, const struct packet *packet)
{
  struct walk_state *state = walk->state;
  struct trace_context *context = &state->context;
  state->has_context = true;
  state->is_64_bit = packet->context & CONTEXT_64_BIT;
  context->exception_level = packet->context & CONTEXT_LEVEL;
  context->non_secure = packet->context & CONTEXT_NON_SECURE;
  state->stated |= INHERIT_MODE;
  if (packet->context & CONTEXT_HAS_VMID)
    {
      context->vmid = packet->vmid;
      context->has_vmid = true;
      state->stated |= INHERIT_VMID;
    }
  if (packet->context & CONTEXT_HAS_ID)
    {
      context->context_id = packet->context_id;
      context->has_context_id = true;
      state->stated |= INHERIT_CONTEXT_ID;
    }
  change_place (walk);
}

static void
take_timestamp (struct walk *walk, const struct packet *packet)
{
  struct walk_state *state = walk->state;
  uint64_t before = state->timestamp;
  bool was_inherited = !(state->stated & INHERIT_TIMESTAMP);
  state->timestamp = (state->timestamp_is_whole ? 0 : before & ~packet->mask)
                     | packet->value;
  state->timestamp_is_whole = false;
  state->stated |= INHERIT_TIMESTAMP;
  if (was_inherited || state->timestamp < before
      || state->timestamp >= walk->valid_until)
    change_place (walk);
}

/* Return the code address of PACKET, and enter it in the history.  */
static uint64_t
expand_address (struct walk_state *state, const struct packet *packet)
{
  uint64_t addr
      = (state->history[packet->base] & ~packet->mask) | packet->value;
  if (packet->mask == UINT32_MAX && addr >> 32)
    {
      state->relied |= INHERIT_MODE & ~state->stated;
      addr = state->is_64_bit ? addr : packet->value;
    }
  history_add (state->history, addr);
  return addr;
}

static inline bool
arrive (struct walk *walk, uint64_t addr)
{
  struct arrival *arrival
      = tables_arrival_slot (walk->tables, walk->node, addr);
  if (LIKELY (arrival->from))
    {
      arrival->count += walk->delta;
      walk->node = arrival->to;
      return true;
    }
  arrival = tables_add_arrival (walk->tables, walk->node, addr);
  if (!arrival)
    return contradict (
        walk, "the trace gave an address that the code had not reached");
  arrival->count += walk->delta;
  move_to (walk, arrival->to);
  return true;
}

/* The return stack lacks the target of the branch that the walk awaits.  */
static bool
miss_return (struct walk *walk)
{
  struct walk_state *state = walk->state;
  state->relied |= INHERIT_STACK & ~state->stated;
  if (!state->stack.is_partial && !here (walk)->place.is_trusted)
    return contradict (walk, "atoms came where an address was due");
  move_to (walk, graph_lost (&walk->tables->graph, here (walk)->place, NULL));
  return true;
}

/* No address has followed an indirect branch, so it went to the address on
   top of the return stack.  */
static inline bool
pop_return (struct walk *walk)
{
  struct return_stack *stack = &walk->state->stack;
  /* A call has pushed already, but the trace unit compared before that.  */
  unsigned above = walk->tables->graph.nodes.items[here (walk)->addr].is_call;
  if (stack->depth <= above)
    return miss_return (walk);
  uint64_t *slot = &stack->addrs[(stack->top - above) % RETURN_STACK_SIZE];
  uint64_t addr = *slot;
  *slot = stack->addrs[stack->top-- % RETURN_STACK_SIZE];
  stack->depth--;
  return arrive (walk, addr);
}

/* Follow the atom packet HEADER, whatever that takes.  */
static bool
take_atoms (struct walk *walk, unsigned header)
{
  struct tables *tables = walk->tables;
  struct return_stack *stack = &walk->state->stack;
  while (header)
    {
      struct step *step = &tables->rows[header - HEADER_ATOMS][walk->node];
      bool is_new = step->next == 0;
      const char *cause
          = is_new ? tables_fill_step (tables, walk->node, header) : NULL;
      if (cause)
        return contradict (walk, cause);

      struct detour detour = { .next = (uint32_t)step->next };
      if (step->next < 0)
        detour = tables->detours.items[~step->next];
      step->count += (uint32_t)walk->delta;
      walk->node = detour.next;
      header = detour.rest;
      if (is_new)
        move_to (walk, walk->node);

      if (detour.action == STACK_PUSH)
        return_stack_push (stack, detour.return_addr);
      else if (detour.action >= STACK_POP && !pop_return (walk))
        return false;
      else if (detour.action == STACK_LOSE)
        *stack = (struct return_stack){ .is_partial = true };
    }
  return true;
}

/* An exception has the preferred return address ADDR.  */
static bool
take_exception (struct walk *walk, uint64_t addr)
{
  enum
  {
    /* M-profile gives an address from here up where it has none to return
       to: for tail chaining, and in lockup.  */
    M_SPECIAL_PAGE = 0xeffffffeU >> 4
  };
  const struct dialect *dialect = &walk->setting->dialect;
  bool is_real = !dialect->is_m_profile || addr >> 4 < M_SPECIAL_PAGE;
  struct graph *graph = &walk->tables->graph;
  bool awaits = here (walk)->kind == NODE_AWAIT;
  bool ok = true;
  if (is_real && awaits && dialect->return_stack
      && !walk->state->exception_at_target)
    ok = pop_return (walk);
  else if (awaits && dialect->is_trusted && !walk->state->exception_at_target)
    /* OpenCSD goes on from the instruction after the branch.  */
    move_to (walk, graph_block (graph, here (walk)->place,
                                graph->nodes.items[here (walk)->addr].end));
  else if (is_real && (awaits || walk->state->exception_at_target))
    ok = arrive (walk, addr);
  if (!ok)
    return false;

  if (is_real && node_is_block (here (walk))
      && !graph_cut (graph, walk->node, addr, walk->delta)
      && !dialect->is_trusted)
    return contradict (walk, "an exception came at an address that the code "
                             "had not reached");
  move_nowhere (walk);
  return true;
}

/* The branch at ADDR was taken, and none before it.  */
static bool
take_source_address (struct walk *walk, uint64_t addr)
{
  struct graph *graph = &walk->tables->graph;
  if (here (walk)->kind == NODE_AWAIT && walk->setting->dialect.return_stack
      && !pop_return (walk))
    return false;
  for (;;)
    {
      uint32_t node = graph_pass_open (graph, walk->node, 0);
      const struct node *block = &graph->nodes.items[node];
      if (block->kind >= NODE_UNMAPPED)
        {
          move_to (walk, graph_block (graph, block->place, addr));
          return take_atoms (walk, HEADER_ONE_E);
        }
      /* Arm's models send IS1 source addresses for A32 code too.  */
      uint64_t last = (block->end - block->last_size) | 1;
      bool is_taken = last == (addr | 1);
      if (last > (addr | 1))
        return contradict (walk, "a source address is not that of a branch");
      if (!take_atoms (walk, is_taken ? HEADER_ONE_E : HEADER_ONE_N))
        return false;
      if (is_taken)
        return true;
    }
}

/* Return whether the packet at BYTES shows that nothing is being traced. While
   a filter holds trace off, cores still send sync sequences, with the address
   that they have reached unseen.  */
static bool
is_idle (const struct walk *walk, const uint8_t *bytes)
{
  struct packet packet = { .type = PACKET_TIMESTAMP };
  for (int i = 0; i < 2 && packet.type == PACKET_TIMESTAMP; i++)
    {
      bytes += packet.size;
      if (bytes >= walk->data_end)
        return true;
      packet_parse (&packet, bytes, &walk->setting->dialect);
    }
  return packet.type == PACKET_ZEROS || packet.type == PACKET_RESTART;
}

/* Follow the address ADDR, whose packet ends at AFTER.  */
static bool
take_address (struct walk *walk, uint64_t addr, const uint8_t *after)
{
  struct walk_state *state = walk->state;
  if (state->in_exception)
    {
      state->in_exception = false;
      return state->phase < WALK_BODY || take_exception (walk, addr);
    }
  switch (state->phase)
    {
    case WALK_SEEK_ADDRESS:
      state->phase = WALK_BODY;
      move_to (walk,
               graph_block (&walk->tables->graph, choose_place (walk), addr));
      return true;
    case WALK_TAIL_ADDRESS:
      if (node_is_block (here (walk)) && is_idle (walk, after))
        return stop (walk);
      return arrive (walk, addr) && stop (walk);
    default:
      return arrive (walk, addr);
    }
}

static void
take_trace_info (struct walk *walk)
{
  struct walk_state *state = walk->state;
  memset (state->history, 0, sizeof state->history);
  state->timestamp_is_whole = true;
  if (state->phase >= WALK_BODY)
    {
      /* The trace unit empties its stack, but it may have just popped it.  */
      bool awaits = here (walk)->kind == NODE_AWAIT;
      state->stack.depth = awaits ? MIN (state->stack.depth, 2) : 0;
      state->stack.is_partial &= awaits || here (walk)->kind == NODE_LOST;
      state->stated |= awaits ? 0 : INHERIT_STACK;
    }
  if (state->phase == WALK_SEEK_INFO || state->phase == WALK_TAIL_INFO)
    state->phase++;
}

static void
take_restart (struct walk *walk, const struct packet *packet)
{
  struct walk_state *state = walk->state;
  if (packet->mask)
    expand_address (state, packet);
  else
    {
      state->stack = (struct return_stack){ 0 };
      state->stated |= INHERIT_STACK;
    }
  if (state->phase >= WALK_BODY)
    move_nowhere (walk);
}

/* Trace was lost, and with it perhaps a change of context.  */
static bool
take_loss (struct walk *walk, const struct packet *packet)
{
  /* In a tail, the next segment sees this packet too.  */
  walk->result.overflowed
      = packet->type == PACKET_OVERFLOW && walk->state->phase <= WALK_BODY;
  walk->state->has_context = false;
  walk->state->stated |= INHERIT_MODE;
  return walk->state->phase == WALK_SEEK_INFO || stop (walk);
}

/* Follow PACKET, which starts at BYTES.  Return whether to go on.  */
static bool
take_packet (struct walk *walk, const struct packet *packet,
             const uint8_t *bytes)
{
  struct walk_state *state = walk->state;
  bool counting = state->phase >= WALK_BODY;
  if (state->phase == WALK_SEEK_INFO && packet->type != PACKET_TRACE_INFO
      && packet->type != PACKET_OVERFLOW)
    return true;
  if (packet->has_context)
    take_context (walk, packet);
  if (state->in_exception && packet->type != PACKET_ADDRESS
      && packet->type != PACKET_OTHER && packet->type != PACKET_OVERFLOW)
    return contradict (walk, "an exception packet lacks its address");

  switch (packet->type)
    {
    case PACKET_ATOMS:
      return !counting || take_atoms (walk, *bytes);
    case PACKET_ADDRESS:
      return take_address (walk, expand_address (state, packet),
                           bytes + packet->size);
    case PACKET_SOURCE_ADDRESS:
      expand_address (state, packet);
      return !counting || take_source_address (walk, state->history[0]);
    case PACKET_EXCEPTION:
      state->in_exception = true;
      /* An exception return never goes by the return stack.  */
      state->exception_at_target = packet->at_target
                                   || (bytes == walk->after_return && counting
                                       && here (walk)->kind == NODE_AWAIT
                                       && walk->setting->dialect.return_stack);
      return true;
    case PACKET_EXCEPTION_RETURN:
      walk->after_return = bytes + packet->size;
      /* On M-profile the branch may have been shown going to EXC_RETURN.  */
      if (counting && here (walk)->kind == NODE_UNMAPPED
          && walk->setting->dialect.is_m_profile)
        move_nowhere (walk);
      return true;
    case PACKET_RESTART:
      take_restart (walk, packet);
      return true;
    case PACKET_TRACE_INFO:
      take_trace_info (walk);
      return true;
    case PACKET_TIMESTAMP:
      take_timestamp (walk, packet);
      return true;
    case PACKET_OVERFLOW:
    case PACKET_DISCARD:
      return take_loss (walk, packet);
    case PACKET_SPECULATION:
      return contradict (walk, "a packet is one of speculative trace, which "
                               "needs --reg=TRCIDR8=DEPTH");
    case PACKET_IMPOSSIBLE:
      return contradict (walk, "a packet is impossible for this trace unit");
    default:
      return true;
    }
}

/* Return the byte after the zeros at BYTES and the sync sequence that they
   end in; DATA_END if they reach it; or NULL if they are neither.  */
static const uint8_t *
skip_zeros (const uint8_t *bytes, const uint8_t *data_end)
{
  const uint8_t *last = bytes;
  while (last < data_end && *last == 0)
    last++;
  return last == data_end                                 ? last
         : *last == 0x80 && last - bytes >= SYNC_SIZE - 1 ? last + 1
                                                          : NULL;
}

/* Follow the packet at BYTES.  Return the byte after it, or BYTES if the walk
   stops without it.  */
static const uint8_t *
step_packet (struct walk *walk, const struct segment *segment,
             const uint8_t *bytes)
{
  struct packet packet;
  packet_parse (&packet, bytes, &walk->setting->dialect);
  const uint8_t *next = packet.type == PACKET_ZEROS
                            ? skip_zeros (bytes, segment->data_end)
                            : bytes + packet.size;
  bool crosses
      = segment->at_sync && bytes <= segment->end && next > segment->end;
  if (!next)
    contradict (walk, "a sync sequence is broken");
  else if (next > segment->data_end
           || (crosses && walk->state->phase != WALK_BODY
               && packet.type == PACKET_ZEROS))
    stop (walk);
  else if (crosses && packet.type != PACKET_ZEROS)
    contradict (walk, "a sync sequence cuts a packet short");
  else if (crosses)
    {
      walk->state->phase = WALK_TAIL_INFO;
      return next;
    }
  else if (take_packet (walk, &packet, bytes) || !walk->result.contradiction)
    return next;
  return bytes;
}

/* Follow a packet or more from BYTES, and return the first that is left.  */
static const uint8_t *
advance (struct walk *walk, const struct segment *segment,
         const uint8_t *bytes)
{
  struct walk_state *state = walk->state;
  if (state->phase != WALK_BODY || state->in_exception || walk->delta != 1
      || segment->end - bytes <= RUN_LONGEST_PACKET)
    return step_packet (walk, segment, bytes);

  struct run run
      = { bytes,
          walk->node,
          state->history,
          walk->setting->dialect.return_stack ? &state->stack : NULL,
          state->is_64_bit,
          walk->setting->dialect.cycles_have_commit };
  if (!run.stack)
    legs_run (&run, walk->tables, segment->end - RUN_LONGEST_PACKET);
  unsigned rest
      = run_packets (&run, walk->tables, segment->end - RUN_LONGEST_PACKET);
  walk->node = run.node;
  if (rest)
    return run.bytes + take_atoms (walk, rest);
  return run.bytes > bytes ? run.bytes : step_packet (walk, segment, bytes);
}

struct walk_result
walk_segment (const struct walk_setting *setting, struct walk_state *state,
              struct segment segment, int delta)
{
  struct walk walk = { .state = state,
                       .setting = setting,
                       .tables = setting->tables,
                       .data_end = segment.data_end,
                       .delta = (uint64_t)(int64_t)delta };
  const uint8_t *bytes = segment.start;
  const uint8_t *limit = segment.at_sync ? segment.data_end : segment.end;
  if (state->phase == WALK_BODY)
    {
      move_to (&walk, graph_find (&walk.tables->graph, state->spot));
      change_place (&walk);
    }

  while (bytes < limit && state->phase != WALK_STOPPED)
    {
      const uint8_t *from = bytes;
      bool is_blind = state->phase == WALK_BODY && !state->has_context;
      bytes = advance (&walk, &segment, bytes);
      walk.result.n_blind
          += is_blind && !state->has_context ? bytes - from : 0;
    }

  if (state->phase > WALK_BODY)
    stop (&walk);
  if (state->phase == WALK_BODY)
    state->spot = graph_spot (&walk.tables->graph, walk.node);
  walk.result.stop = bytes;
  return walk.result;
}

bool
walk_tail_ends (const struct dialect *dialect, const uint8_t *sync,
                const uint8_t *data_end)
{
  bool has_info = false, in_exception = false;
  for (const uint8_t *bytes = sync; bytes && data_end - bytes >= PACKET_MAX;)
    {
      struct packet packet;
      packet_parse (&packet, bytes, dialect);
      if (packet.type == PACKET_IMPOSSIBLE || packet.type == PACKET_OVERFLOW
          || (packet.type == PACKET_ADDRESS && has_info && !in_exception))
        return true;
      has_info |= packet.type == PACKET_TRACE_INFO;
      if (packet.type == PACKET_ADDRESS || packet.type == PACKET_EXCEPTION)
        in_exception = packet.type == PACKET_EXCEPTION;
      bytes = packet.type == PACKET_ZEROS ? skip_zeros (bytes, data_end)
                                          : bytes + packet.size;
    }
  return false;
}
