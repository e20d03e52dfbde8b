/* Convert the timestamps of trace to the time of perf's records.  See
   time_zero in perf_event_open(2).  */

#include "config.h"

#include "etm2gcda/capture/perf/clock.h"

enum
{
  SHIFT_MAX = 32
};

bool
perf_clock_read (struct perf_clock *clock, struct cursor body,
                 struct diag *diag)
{
  uint8_t is_narrow = false;
  if (!cursor_u64 (&body, &clock->shift, diag)
      || !cursor_u64 (&body, &clock->multiplier, diag)
      || !cursor_u64 (&body, &clock->zero, diag))
    return false;
  /* The rest came with Linux 5.10.  */
  if (cursor_left (&body)
      && !(cursor_u64 (&body, &clock->base_ticks, diag)
           && cursor_u64 (&body, &clock->mask, diag)
           && cursor_skip (&body, 1, diag)
           && cursor_u8 (&body, &is_narrow, diag)))
    return false;
  if (!is_narrow)
    clock->mask = UINT64_MAX;
  if (clock->shift > SHIFT_MAX || clock->multiplier > UINT32_MAX)
    *clock = (struct perf_clock){ 0 };
  return true;
}

uint64_t
perf_clock_time (const struct perf_clock *clock, uint64_t ticks)
{
  ticks = clock->base_ticks + ((ticks - clock->base_ticks) & clock->mask);
  uint64_t whole = ticks >> clock->shift;
  uint64_t rest = ticks - (whole << clock->shift);
  return clock->zero + whole * clock->multiplier
         + (rest * clock->multiplier >> clock->shift);
}

uint64_t
perf_clock_ticks (const struct perf_clock *clock, uint64_t nanoseconds)
{
  /* Less one, for the rounding of the time that this is added to; and few
     enough that the shift does not overflow.  */
  uint64_t span = MIN (nanoseconds - (nanoseconds > 0), UINT32_MAX);
  return (span << clock->shift) / clock->multiplier;
}
