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
  CONFIGR_RS = 1 << 12,
  ETMCR_BROADCAST = 1 << 8,
  ETMCR_ENABLE = 1 << 11,
  ETMCR_CYCLE_ACCURATE = 1 << 12,
  ETMCR_CONTEXT_ID_32 = 3 << 14,
  ETMCR_TIMESTAMPS = 1 << 28,
  ETMCR_RETURN_STACK = 1 << 29,
  ETMCR_VMID = 1 << 30
};

static enum encoder_protocol
protocol_named (const char *name)
{
  static const char *const names[] = { [ENCODER_ETMV4] = "etmv4",
                                       [ENCODER_ETMV3] = "etmv3",
                                       [ENCODER_PTM] = "ptm",
                                       [ENCODER_MTB] = "mtb" };
  for (size_t i = 0; i < EMU_COUNT_OF (names); i++)
    if (strcmp (name, names[i]) == 0)
      return i;
  emu_die ("unknown protocol '%s'", name);
}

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
    { "timestamp-period=", &config->timestamps, &config->timestamp_period },
    { "speculation=", &config->speculation, NULL },
    { "untidy=", &config->untidy, NULL },
    { "beyond-opencsd=", &config->beyond_opencsd, NULL },
    { "context-id=", NULL, &config->context_id },
    { "vmid=", NULL, &config->vmid },
    { "sync=", NULL, &config->sync_period },
    { "overflow=", NULL, &config->overflow_period },
    { "seed=", NULL, &config->seed },
  };

  const char *protocol = emu_option_value (option, "protocol");
  if (protocol)
    {
      config->protocol = protocol_named (protocol);
      return true;
    }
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

static void
print_etm4_registers (const struct encoder_config *config, FILE *out)
{
  unsigned configr = CONFIGR_RES1 | config->branch_broadcast * CONFIGR_BB
                     | config->cycle_counts * CONFIGR_CCI
                     | (config->context_id != 0) * CONFIGR_CID
                     | (config->vmid != 0) * CONFIGR_VMID
                     | config->timestamps * CONFIGR_TS
                     | config->return_stack * CONFIGR_RS;
  fprintf (out, "TRCCONFIGR=0x%08x\n", configr);
  if (config->speculation)
    fputs ("TRCIDR0=0x080006e1\nTRCIDR1=0x4100f401\nTRCIDR2=0x00000004\n",
           out);
  else if (config->core == ENCODER_CORTEX_M)
    fputs ("TRCIDR0=0x280006e1\nTRCIDR1=0x4100f421\nTRCIDR2=0x00000004\n",
           out);
  else
    fputs ("TRCIDR0=0x28000ea1\nTRCIDR1=0x4100f403\nTRCIDR2=0x00000488\n",
           out);
  fprintf (out, "TRCIDR8=0x%08x\n", config->speculation);
}

static void
print_etm3_registers (const struct encoder_config *config, FILE *out)
{
  unsigned etmcr = ETMCR_ENABLE | config->branch_broadcast * ETMCR_BROADCAST
                   | config->cycle_counts * ETMCR_CYCLE_ACCURATE
                   | (config->context_id != 0) * ETMCR_CONTEXT_ID_32
                   | config->timestamps * ETMCR_TIMESTAMPS
                   | config->return_stack * ETMCR_RETURN_STACK
                   | (config->vmid != 0) * ETMCR_VMID;
  fprintf (out, "ETMCR=0x%08x\n", etmcr);
  if (config->protocol == ENCODER_PTM)
    fputs ("ETMIDR=0x411cf312\nETMCCER=0x34c01ac2\n", out);
  else if (config->core == ENCODER_CORTEX_M)
    fputs ("ETMIDR=0x4114f250\nETMCCER=0x18541800\n", out);
  else
    fputs ("ETMIDR=0x410cf250\nETMCCER=0x344008f2\n", out);
}

void
encoder_config_print_registers (const struct encoder_config *config, FILE *out)
{
  if (config->protocol == ENCODER_ETMV4)
    print_etm4_registers (config, out);
  else if (config->protocol != ENCODER_MTB)
    print_etm3_registers (config, out);
}
