/* Typical trace units of the common cores.  */

#include "config.h"

#include "etm2gcda/capture/cores.h"

#include <string.h>
#include <strings.h>

/* A design of trace unit, and the cores that have it or one that is decoded
   alike.  The first row of each protocol and profile is the typical one.  */
struct family
{
  const char *cores; /* Each name is followed by a space.  */
  struct trace_unit unit;
};

/* ETMCR has timestamps on, which does no harm to a stream without them.  */
#define ETM3(protocol, profile, arch, idr, ccer)                              \
  {                                                                           \
    protocol, profile, arch,                                                  \
        { [REG_ETMCR] = 0x10000000,                                           \
          [REG_ETMIDR] = (idr),                                               \
          [REG_ETMCCER] = (ccer) },                                           \
        0                                                                     \
  }
#define ETM4(protocol, profile, arch, idr0, idr1, idr2, devarch)              \
  {                                                                           \
    protocol, profile, arch,                                                  \
        { [REG_TRCCONFIGR] = 1,                                               \
          [REG_TRCIDR0] = (idr0),                                             \
          [REG_TRCIDR1] = (idr1),                                             \
          [REG_TRCIDR2] = (idr2),                                             \
          [REG_TRCDEVARCH] = (devarch) },                                     \
        0                                                                     \
  }

static const struct family families[] = {
  { "cortex-m0plus ", { PROTOCOL_MTB, CORE_M, 6, { 0 }, 0 } },
  { "cortex-m3 cortex-m4 ",
    ETM3 (PROTOCOL_ETMV3, CORE_M, 7, 0x4114f250, 0x18541800) },
  { "cortex-m23 ", ETM3 (PROTOCOL_ETMV3, CORE_M, 8, 0x4114f250, 0x18541800) },
  { "cortex-m33 cortex-m35p cortex-m52 cortex-m55 cortex-m85 ",
    ETM4 (PROTOCOL_ETMV4, CORE_M, 8, 0x280006e1, 0x4100f454, 0x4, 0) },
  { "cortex-m7 ",
    ETM4 (PROTOCOL_ETMV4, CORE_M, 7, 0x080006e1, 0x4100f401, 0x4, 0) },
  { "cortex-r4 cortex-r5 ",
    ETM3 (PROTOCOL_ETMV3, CORE_R, 7, 0x4104f230, 0x000009ba) },
  { "cortex-r52 cortex-r82 ",
    ETM4 (PROTOCOL_ETMV4, CORE_R, 8, 0x28000ea1, 0x4100f420, 0x488, 0) },
  { "cortex-a5 cortex-a7 ",
    ETM3 (PROTOCOL_ETMV3, CORE_A, 7, 0x410cf250, 0x344008f2) },
  { "cortex-a8 ", ETM3 (PROTOCOL_ETMV3, CORE_A, 7, 0x410cf230, 0x000008a2) },
  { "cortex-a12 cortex-a15 cortex-a17 ",
    ETM3 (PROTOCOL_PTM, CORE_A, 7, 0x411cf312, 0x34c01ac2) },
  { "cortex-a9 ", ETM3 (PROTOCOL_PTM, CORE_A, 7, 0x411cf301, 0x000008ea) },
  { "cortex-a32 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 ",
    ETM4 (PROTOCOL_ETMV4, CORE_A, 8, 0x28000ea1, 0x4100f403, 0x488, 0) },
  { "cortex-a55 cortex-a65 cortex-a75 cortex-a76 cortex-a77 cortex-a78 "
    "cortex-x1 neoverse-e1 neoverse-n1 neoverse-v1 ",
    ETM4 (PROTOCOL_ETMV4, CORE_A, 8, 0x28000ea1, 0x4100f420, 0x20001088, 0) },
  { "cortex-a510 cortex-a520 cortex-a710 cortex-a715 cortex-a720 cortex-a725 "
    "cortex-x2 cortex-x3 cortex-x4 cortex-x925 neoverse-n2 neoverse-n3 "
    "neoverse-v2 neoverse-v3 ",
    ETM4 (PROTOCOL_ETE, CORE_A, 8, 0x28000ea1, 0x4100fff0, 0xc0001088,
          0x47705a13) },
};

/* Return whether FAMILY has the core NAME, with or without its "cortex-".  */
static bool
has_core (const struct family *family, const char *name)
{
  const char *const brand = "cortex-";
  size_t length = strlen (name);
  for (const char *core = family->cores; *core;
       core += strcspn (core, " ") + 1)
    {
      const char *end = strchr (core, ' ');
      size_t full = (size_t)(end - core);
      bool branded = strncmp (core, brand, strlen (brand)) == 0;
      if ((length == full || (branded && length == full - strlen (brand)))
          && strncasecmp (end - length, name, length) == 0)
        return true;
    }
  return false;
}

bool
cores_find (const char *name, struct trace_unit *unit)
{
  for (size_t i = 0; i < ARRAY_SIZE (families); i++)
    if (has_core (&families[i], name))
      {
        *unit = families[i].unit;
        unit->stated_regs
            = 1U << (trace_unit_is_v4 (unit) ? REG_TRCIDR1 : REG_ETMIDR);
        return true;
      }
  return false;
}

struct trace_unit
cores_typical (enum trace_protocol protocol, enum core_profile profile)
{
  struct trace_unit typical = { .protocol = protocol };
  if (profile == CORE_UNKNOWN)
    profile = CORE_A;
  for (size_t i = 0; i < ARRAY_SIZE (families); i++)
    {
      const struct trace_unit *unit = &families[i].unit;
      if (unit->protocol == protocol && unit->core_profile == profile)
        return *unit;
      if (unit->protocol == protocol && !typical.arch)
        typical = *unit;
    }
  typical.core_profile = profile;
  return typical;
}

void
cores_print (FILE *out)
{
  for (size_t i = 0; i < ARRAY_SIZE (families); i++)
    for (const char *core = families[i].cores; *core;
         core += strcspn (core, " ") + 1)
      fprintf (out, "%-13.*s %s\n", (int)strcspn (core, " "), core,
               trace_protocol_name (families[i].unit.protocol));
}
