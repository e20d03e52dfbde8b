/* A thermostat for a Cortex-M4.  A timer interrupt samples the temperature,
   and the main loop switches the heater.  The room is simulated.  */

#include <stdbool.h>
#include <stdint.h>

/* Temperatures are in tenths of a degree.  */
enum
{
  TOO_COLD = 195,
  TOO_WARM = 205,
  SENSOR_LIMIT = 850,
  N_SAMPLES = 500
};

struct systick
{
  uint32_t control, reload, value;
};

/* The linker is told where these are.  */
extern volatile struct systick systick;
extern char stack_top[];

static volatile int room = 150;
static volatile unsigned n_samples;
static volatile bool heating, faulty;

static void
on_tick (void)
{
  if (heating)
    room += 3;
  else
    room -= 1;
  n_samples++;
}

static void
control (int temperature)
{
  if (temperature > SENSOR_LIMIT)
    {
      heating = false;
      faulty = true;
    }
  else if (!heating && temperature < TOO_COLD)
    heating = true;
  else if (heating && temperature > TOO_WARM)
    heating = false;
}

static void
halt (void)
{
  for (;;)
    __asm__ volatile("wfi");
}

static void
on_reset (void)
{
  systick.reload = 2000;
  systick.control = 7;
  for (unsigned seen = 0; seen < N_SAMPLES; seen++)
    {
      while (n_samples == seen)
        __asm__ volatile("wfi");
      control (room);
    }
  systick.control = 0;
  halt ();
}

const struct
{
  char *stack;
  void (*handlers[15]) (void);
} vectors __attribute__ ((section (".vectors")))
= { stack_top, { [0] = on_reset, [14] = on_tick } };
