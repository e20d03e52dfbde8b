/* The settings of the modelled trace unit, and the registers that tell a
   decoder of them.  */

#include "config.h"

#include "testsuite/emulator/encoder.h"

#include <string.h>

enum
{
  CONFIGR_RES1 = 1 << 0,
  CONFIGR_BB = 1 << 3,
  CONFIGR_CCI = 1 << 4,
  CONFIGR_CID = 1 << 6,
  CONFIGR_VMID = 1 << 7,
  CONFIGR_TS = 1 << 11,
  CONFIGR_RS = 1 << 12
};

bool
encoder_config_set (struct encoder_config *config, const char *option)
{
  const struct
  {
    const char *prefix;
    bool *flag;
    uint32_t *number;
  } fields[] = {
    { "return-stack=", &config->return_stack, NULL },
    { "branch-broadcast=", &config->branch_broadcast, NULL },
    { "timestamps=", &config->timestamps, NULL },
    { "cycle-counts=", &config->cycle_counts, NULL },
    { "untidy=", &config->untidy, NULL },
    { "beyond-opencsd=", &config->beyond_opencsd, NULL },
    { "context-id=", NULL, &config->context_id },
    { "vmid=", NULL, &config->vmid },
    { "sync=", NULL, &config->sync_period },
    { "overflow=", NULL, &config->overflow_period },
    { "seed=", NULL, &config->seed },
  };

  for (size_t i = 0; i < EMU_COUNT_OF (fields); i++)
    {
      size_t length = strlen (fields[i].prefix);
      if (strncmp (option, fields[i].prefix, length) != 0)
        continue;
      uint64_t value = emu_number (option + length);
      if (fields[i].flag)
        *fields[i].flag = value;
      if (fields[i].number)
        *fields[i].number = value;
      return true;
    }
  return false;
}

void
encoder_config_print_registers (const struct encoder_config *config, FILE *out)
{
  unsigned configr = CONFIGR_RES1 | config->branch_broadcast * CONFIGR_BB
                     | config->cycle_counts * CONFIGR_CCI
                     | (config->context_id != 0) * CONFIGR_CID
                     | (config->vmid != 0) * CONFIGR_VMID
                     | config->timestamps * CONFIGR_TS
                     | config->return_stack * CONFIGR_RS;
  fprintf (out, "TRCCONFIGR=0x%08x\n", configr);
  if (config->core == ENCODER_CORTEX_M)
    fputs ("TRCIDR0=0x280006e1\nTRCIDR1=0x4100f421\nTRCIDR2=0x00000004\n",
           out);
  else
    fputs ("TRCIDR0=0x28000ea1\nTRCIDR1=0x4100f403\nTRCIDR2=0x00000488\n",
           out);
  fputs ("TRCIDR8=0x00000000\n", out);
}
